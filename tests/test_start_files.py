"""The start files, in a copy whose app only prints what it was given. Nothing is downloaded."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPT = "start-mac-linux.command"
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="tests/windows has the batch file")


@pytest.fixture
def copy(tmp_path):
    folder = tmp_path / "扫雷 (1)"
    shutil.copytree(ROOT / "tools/starting", folder / "tools/starting")
    shutil.copy(ROOT / SCRIPT, folder)
    (folder / "speedstats").mkdir()
    (folder / "speedstats/__main__.py").write_text("import sys, needed; print(*sys.argv[1:], needed.VERSION)")
    (tmp_path / "bin").mkdir()
    for tool in ("dirname", "cat", "uname"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    return folder


def start(copy, *args):
    env = {"PATH": str(copy.parent / "bin"), "PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1"}
    env["PIP_FIND_LINKS"] = copy.parent.as_uri()
    return subprocess.run(
        [copy / SCRIPT, *args], input="\n", capture_output=True, encoding="utf-8", env=env, timeout=300
    )


def need(copy, version):
    (copy / "pyproject.toml").write_text(f'[project]\ndependencies = ["needed>={version}"]')


def release(copy, version):
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: needed\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "needed.py,,\n",
    }
    with zipfile.ZipFile(copy.parent / f"needed-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("needed.py", f"VERSION = {version}")
        for name, text in files.items():
            wheel.writestr(f"needed-{version}.dist-info/{name}", text)


@pytest.mark.slow
@needs_a_shell
def test_a_failed_set_up_is_done_again_and_an_update_gets_its_dependencies(copy):
    (copy.parent / "bin/python3").symlink_to(Path(sys.executable).resolve())
    need(copy, 1)
    failed = start(copy)
    assert failed.returncode == 1 and "did not finish" in failed.stderr and "安装没有完成" in failed.stderr
    assert "Press Enter" in failed.stdout

    release(copy, 1)
    first = start(copy, "--port", "5")
    assert first.stdout == "app --port 5 1\n" and "[2/2]" in first.stderr
    again = start(copy)
    assert again.stdout == "app 1\n" and "Setting up" not in again.stderr

    need(copy, 20)
    release(copy, 20)
    assert start(copy).stdout == "app 20\n"


@needs_a_shell
@pytest.mark.parametrize("old", [False, True])
def test_with_no_python_or_an_old_one_it_says_where_to_get_it(copy, old):
    if old:
        pretend = "import sys; sys.version_info = (3, 10, 9)"
        (python := copy.parent / "bin/python3").write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}; $2"\n'
        )
        python.chmod(0o755)
    done = start(copy)
    assert done.returncode == 1 and done.stdout.count("https://www.python.org/downloads/") == 2
    assert "needs Python" in done.stdout and "需要 Python" in done.stdout and "Press Enter" in done.stdout


def test_they_ask_for_the_projects_python_and_have_their_systems_line_ends():
    least = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"][2:]
    batch, script = (ROOT / "start-windows.bat").read_bytes(), (ROOT / SCRIPT).read_bytes()
    for text in (batch, script):
        assert f">= ({least.replace('.', ', ')})".encode() in text
    assert (ROOT / "tools/starting/no_python.txt").read_text("utf-8").count(f"Python {least}") == 2
    assert b"\r" not in script and not re.search(b"(?<!\r)\n", batch)
