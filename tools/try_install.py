"""Install speedstats as a stranger would, outside the checkout, and use each part that needs a packed file.

`python -m tools.try_install` tries a wheel built here. Its argument, such as a git+file:// address, is tried
instead. With `--oldest`, each dependency is held at its lower bound.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_replays"
COMMANDS: tuple[tuple[tuple[object, ...], str, str], ...] = (
    # The arguments, a file that they must write or "" for the output, and what that must hold.
    (("analyze", SAMPLES / "run.json"), "", "3BV/s"),
    (("import", SAMPLES / "career.zip"), "", "New Expert best"),
    (("progress", "--out", "progress.svg"), "progress.svg", "<svg"),
    (("report", "report.html"), "report.html", "<style>"),
    (("report", "chinese.html", "--lang", "zh"), "chinese.html", "个人最好成绩"),  # the wheel has the .mo
    (("rank", SAMPLES / "made_up_ranking.csv"), "", "would be number"),
    (("demo", "--no-browser", "--out", "demo.html"), "demo.html", "simulated"),
    (("notebooks", "notebooks"), "notebooks/progress.ipynb", "speedstats"),
    (("replay", "last", "--html", "replay.html"), "replay.html", "viewer.js"),
)


def oldest() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [dependency.replace(">=", "==") for dependency in project["dependencies"]]


def main(source: str | None, pins: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        if source is None:
            subprocess.run(
                [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", work, ROOT], check=True
            )
            source = str(next(work.glob("*.whl")))
        venv.create(work / "env", with_pip=True)
        scripts = work / "env" / ("Scripts" if os.name == "nt" else "bin")
        subprocess.run(
            [scripts / "python", "-m", "pip", "install", "-q", "--no-compile", source, *pins], check=True
        )
        env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
        env |= {"SPEEDSTATS_LIBRARY": str(work / "library"), "PYTHONUTF8": "1"}
        for arguments, file, expected in COMMANDS:
            out = subprocess.check_output([scripts / "speedstats", *map(str, arguments)], cwd=work, env=env)
            _expect(arguments[0], expected, (work / file).read_bytes() if file else out)
        command = [str(scripts / "speedstats"), "play", "--no-browser"]
        with subprocess.Popen(command, cwd=work, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                _expect("play", "play.js", direct.open(server.stdout.readline().strip(), timeout=30).read())
            finally:
                server.terminate()


def _expect(command: object, text: str, output: bytes) -> None:
    if text.encode() not in output:
        sys.exit(f"{command}: {text!r} is missing from what it made")
    print(f"{command}: works", flush=True)


if __name__ == "__main__":
    given = [argument for argument in sys.argv[1:] if argument != "--oldest"]
    main(next(iter(given), None), oldest() if "--oldest" in sys.argv else [])
