"""Install speedstats as a stranger would, outside the checkout, and use each part that needs a packed file.

`python -m tools.try_install` tries a wheel built here. Its argument, such as git+file:///path/to/clone, is
tried instead. With `--oldest`, each dependency is held at its lower bound. Dependencies come from wheels
alone, for the Python that runs this. With `--brief`, it only analyzes, imports, draws and serves.
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_replays"
COMMANDS: tuple[tuple[tuple[object, ...], str, str], ...] = (
    # The arguments, a file that they must write or "" for the output, and what that must hold.
    (("analyze", SAMPLES / "run.json"), "", "3BV/s"),
    (("import", SAMPLES / "career.zip"), "", "New Expert best"),
    (("progress", "--out", "progress.svg"), "progress.svg", "<svg"),
    (("report", "chinese.html", "--lang", "zh"), "chinese.html", "个人最好成绩"),  # the wheel has the .mo
    (("report", "empty.html", "--since", "2099"), "empty.html", "<style>"),
    (("rank", SAMPLES / "made_up_ranking.csv"), "", "would be number"),
    (("demo", "--no-browser", "--out", "demo.html"), "demo.html", "simulated"),
    (("contest", SAMPLES / "career.zip", "--out", "cup.html"), "cup.html", "Simulated Improver"),
    (("contest", "--rules", "weekly", "--lang", "zh"), "", "周赛"),
    (("notebooks", "notebooks"), "notebooks/progress.ipynb", "speedstats"),
    (("replay", "last", "--html", "replay.html"), "replay.html", "viewer.js"),
)


def oldest() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [dependency.replace(">=", "==") for dependency in project["dependencies"]]


def main(source: str | None, pins: list[str], *, brief: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        # pip would take half a minute over what uv does in a few seconds.
        pip = [sys.executable, "-m", "pip"]
        subprocess.run([*pip, "install", "-q", "--target", work / "uv", "uv"], check=True)

        def uv(*arguments: str | Path) -> None:
            subprocess.run([work / "uv/bin/uv", "-q", *arguments], check=True)

        if source is None:
            uv("build", "--wheel", "--python", sys.executable, "--out-dir", work, ROOT)
        else:
            subprocess.run([*pip, "wheel", "-q", "--no-deps", "-w", work, source], check=True)
        [wheel] = work.glob("*.whl")
        uv("venv", "--python", sys.executable, env := work / "env")
        uv("pip", "install", "--python", env, "--only-binary", ":all:", wheel, *pins)
        uv("pip", "check", "--python", env)  # unlike pip, uv installs a package that forbids this Python
        _use(env / ("Scripts" if os.name == "nt" else "bin") / "speedstats", work, brief)


def _use(speedstats: Path, work: Path, brief: bool) -> None:
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    env |= {"SPEEDSTATS_LIBRARY": str(work / "library"), "PYTHONUTF8": "1"}
    for arguments, file, expected in COMMANDS[: 3 if brief else None]:
        out = subprocess.check_output([speedstats, *map(str, arguments)], cwd=work, env=env)
        _expect(arguments[0], expected, (work / file).read_bytes() if file else out)
    _import_archives(speedstats, work, env)
    if not brief:
        with _serving([speedstats, "play"], work, env) as fetch:
            _expect("play", "play.js", fetch(""))
    with _serving([speedstats, "app"], work, env) as fetch:
        _expect("app", "排行榜", page := fetch(""))
        linked = re.findall(r'(?:src|href)="(/[^"]+\.(?:js|css))', page.decode())
        _expect("app's scripts and styles", "{", b"".join(map(fetch, linked)))


def _import_archives(speedstats: Path, work: Path, env: dict[str, str]) -> None:
    """A reader that is there finds these cut off. One that is not must be named, and cost nothing else."""
    (folder := work / "archives").mkdir()
    (folder / "cut.rar").write_bytes(b"Rar!\x1a\x07\1\0")
    (folder / "cut.7z").write_bytes(b"7z\xbc\xaf\x27\x1c\0\4")
    said = subprocess.run([speedstats, "import", folder], env=env, capture_output=True).stderr
    for name, kind, package in (("cut.rar", "RAR", "unrar"), ("cut.7z", "7z", "py7zr")):
        has_reader = any(work.glob(f"env/**/site-packages/{package}"))
        cause = "the archive is damaged" if has_reader else f"the {kind} reader is missing"
        _expect(f"{kind} {'with' if has_reader else 'without'} its reader", f"{name}: {cause}", said)


@contextmanager
def _serving(command: list[Path | str], work: Path, env: dict[str, str]) -> Iterator[Callable[[str], bytes]]:
    """What a Chinese browser gets at an address, where "" is the printed one. An error status raises."""
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    browser.addheaders = [("Accept-Language", "zh-CN")]
    with subprocess.Popen([*command, "--no-browser"], cwd=work, env=env, stdout=subprocess.PIPE) as server:
        try:
            printed = server.stdout.readline().decode().strip()
            yield lambda address: browser.open(urljoin(printed, address), timeout=60).read()
        finally:
            server.terminate()


def _expect(command: object, text: str, output: bytes) -> None:
    if text.encode() not in output:
        sys.exit(f"{command}: {text!r} is missing from what it made")
    print(f"{command}: works", flush=True)


if __name__ == "__main__":
    given = [argument for argument in sys.argv[1:] if argument not in ("--oldest", "--brief")]
    main(next(iter(given), None), oldest() if "--oldest" in sys.argv else [], brief="--brief" in sys.argv)
