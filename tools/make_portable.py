"""Build the copy for Windows that needs nothing installed: `python -m tools.make_portable OUT.zip`.

It runs on Linux and needs micromamba, which fetches the rest. docs/releasing.md describes the result.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent
PACKED = ROOT / "tools/portable"
# Not "speedstats": unpacked in the profile folder, that would be the library, and be deleted with the copy.
FOLDER = "speedstats-app"
START_FILE = "start-windows.bat"
PACKAGES = "python/Lib/site-packages"

# These two are the newest that Wine 8 can run, so that the copy which is handed out is the one tested.
PYTHON = "3.11"
PYDANTIC = "pydantic<2.7.2"  # typer reads the command line with it
# pip would judge markers for this machine. Older releases of uv do not call Windows' processor AMD64.
UV = "uv>=0.13.15"

READERS = {"RAR": "unrar", "7z": "py7zr"}
MOST_BYTES = 200_000_000
LONGEST_PATH = 140  # Windows allows 259 characters, and the rest are for the player's folder
UNUSED = (
    *"*.pdb tcl*.dll tk*.dll DLLs/_tkinter.pyd".split(),
    *"bin conda-meta etc include lib libs Library Scripts share Tools".split(),
    *(f"Lib/{name}" for name in "idlelib lib2to3 test tkinter turtledemo".split()),
    *(f"Lib/site-packages/{name}" for name in ("bin", "share", "**/tests", "pyarrow/include", "**/*.lib")),
    "Lib/site-packages/*.dist-info/direct_url.json",  # it names a folder of this machine
    "**/__pycache__",
)


class Failure(Exception):
    """One line, with the cause and the remedy."""


def run(step: str, *command: str | Path) -> None:
    print(f"{step}...", file=sys.stderr, flush=True)
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.returncode:
        print(done.stdout, file=sys.stderr)
        raise Failure(f"{step} failed; mend what is reported above, and build again")


def remove(folder: Path, *patterns: str) -> None:
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def fetch_python(step: str, folder: Path, *arguments: str) -> None:
    channel = ("--override-channels", "-c", "conda-forge")
    run(step, "micromamba", "create", "-y", "-p", folder, *channel, f"python={PYTHON}", *arguments)


def add_python(copy: Path) -> list[str]:
    """Gives the lines of its parts in the list of licences."""
    home = copy / "python"
    fetch_python("Fetching Python for Windows", home, "--platform", "win-64")
    remove(home, "Lib/site-packages/*")  # pip and its helpers
    # Windows looks beside python.exe before it looks in the folders of any other Python.
    for library in home.glob("Library/bin/*.dll"):
        library.replace(home / library.name)
    # With this file, Python ignores the registry, PYTHONHOME, PYTHONPATH and the user's own packages.
    search_path = home / f"python{PYTHON.replace('.', '')}._pth"
    search_path.write_text("DLLs\nLib\nLib\\site-packages\n", "ascii")
    lines = []
    for record in home.glob("conda-meta/*.json"):
        part = json.loads(record.read_bytes())
        texts = Path(part["extracted_package_dir"], "info/licenses")
        if any(texts.glob("*")):
            shutil.copytree(texts, copy / "licences" / part["name"], dirs_exist_ok=True)
        lines.append(f"{part['name']} {part['version']} (conda-forge): {part['license']}")
    return lines


def add_packages(copy: Path, builder: Path, work: Path) -> None:
    run("Fetching uv", builder, "-m", "pip", "install", UV)
    uv = (builder, "-m", "uv")
    run("Building speedstats", *uv, "build", "--wheel", "--out-dir", work, ROOT)
    [wheel] = work.glob("*.whl")
    windows = ("--python-platform", "x86_64-pc-windows-msvc", "--only-binary", ":all:")
    target = ("--target", copy / PACKAGES)
    run("Fetching the dependencies", *uv, "pip", "install", *windows, *target, wheel, PYDANTIC)


def add_wheel_licences(copy: Path) -> list[str]:
    """Gives their lines in the list of licences."""
    lines = []
    for package in distributions(path=[str(copy / PACKAGES)]):
        texts = [
            file
            for file in package.files or []
            if file.parts[0].endswith(".dist-info")
            and any(word in "/".join(file.parts[1:]).lower() for word in ("licen", "copying", "notice"))
        ]
        if not texts:
            raise Failure(f"{package.name} comes with no licence; use a release of it that has one")
        for file in texts:
            path = copy.joinpath("licences", package.name, *(p for p in file.parts[1:] if p != "licenses"))
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.locate(), path)
        lines.append(f"{package.name} {package.version} (PyPI)")
    return lines


def add_notices(copy: Path, lines: list[str]) -> None:
    # The RAR reader's wheel holds UnRAR, but not its licence.
    shutil.copyfile(PACKED / "unrar-licence.txt", copy / "licences/UnRAR.txt")
    heading = (
        "This copy was made from the packages below. Their licences are in this folder, under their names.\n"
        "Each has its source code where it came from, but for Microsoft's runtime libraries.\n"
    )
    text = "\n".join([heading, *sorted(lines, key=str.lower), ""])
    (copy / "licences/README.txt").write_text(text, "utf-8", newline="\r\n")


def pack(copy: Path, out: Path, level: int | None = None) -> None:
    """Write the zip, unless the copy would let a player down."""
    for kind, module in READERS.items():
        if not (copy / PACKAGES / module / "__init__.py").is_file():
            raise Failure(f"the {kind} reader is missing; pyproject.toml must ask for it on Windows")
    # The start file comes last, so that it cannot be started while the rest is being unpacked.
    files = sorted(filter(Path.is_file, copy.rglob("*")), key=lambda path: (path.name == START_FILE, path))
    seen = set()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in files:
            name = path.relative_to(copy.parent).as_posix()
            if len(name) > LONGEST_PATH:
                raise Failure(f"{name} has over {LONGEST_PATH} characters; leave it out with UNUSED")
            if name.lower() in seen:
                raise Failure(f"Windows takes {name} for another file; leave one out with UNUSED")
            seen.add(name.lower())
            archive.write(path, name, compresslevel=level)
    if (size := out.stat().st_size) >= MOST_BYTES:
        raise Failure(f"the zip is too large, at {size / 1e6:.0f} MB; leave more out with UNUSED")


def build(out: Path, work: Path, level: int | None) -> None:
    copy, builder = work / FOLDER, work / "builder/bin/python"
    fetch_python("Fetching Python for this machine", work / "builder", "pip")
    parts = add_python(copy)
    add_packages(copy, builder, work)
    add_notices(copy, parts + add_wheel_licences(copy))
    remove(copy / "python", *UNUSED)
    # For a quick first start. Unpacking shifts the files' times, so the bytecode must not depend on them.
    options = ("-q", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", copy)
    run("Compiling", builder, "-I", "-m", "compileall", *options, copy / "python/Lib")
    shutil.copyfile(PACKED / START_FILE, copy / START_FILE)
    pack(copy, out, level)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.make_portable", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT.zip", help="the file to write or replace")
    parser.add_argument("--quick", action="store_true", help="compress less, for a copy that is only tested")
    given = parser.parse_args(arguments)
    out = given.out
    try:
        if out.suffix.lower() != ".zip" or out.is_dir():
            raise Failure(f"{out} is not a zip file's name; give one such as speedstats-windows.zip")
        if os.name == "nt" or not shutil.which("micromamba"):
            raise Failure("Python for Windows is fetched by micromamba, on Linux; install it there")
        out.parent.mkdir(parents=True, exist_ok=True)
        # The draft is beside the zip, so that a failed build leaves an earlier one whole.
        with tempfile.TemporaryDirectory(dir=out.parent) as drafts, tempfile.TemporaryDirectory() as work:
            build(draft := Path(drafts, out.name), Path(work), 1 if given.quick else None)
            draft.replace(out)
    except Failure as failure:
        sys.exit(f"error: {failure}")
    except OSError as error:
        sys.exit(f"error: {error}; choose a folder that you can write to, and keep 2 GB free")
    print(f"{out}: {out.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
