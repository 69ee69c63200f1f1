"""These tests run on Windows Python alone. `.ci/windows` gives them one, under Wine."""

import json
import os
import subprocess
import sys

import pytest

collect_ignore_glob = [] if sys.platform == "win32" else ["test_*.py"]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The working folder, which holds the library too."""
    folder = tmp_path / "我的 录像"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SPEEDSTATS_LIBRARY", str(folder / "成绩"))
    monkeypatch.setenv("SPEEDSTATS_DEBUG", "1")
    return folder


@pytest.fixture
def speedstats(desk):
    """Runs a command in a process of its own, and gives its JSON. It must end cleanly."""

    def run(*args, status=0, **env):
        done = subprocess.run(
            [sys.executable, "-m", "speedstats", *map(str, args)],
            input=b"",
            capture_output=True,
            timeout=300,
            env=os.environ | env,
        )
        assert done.returncode == status, done.stderr
        assert b"Traceback" not in done.stderr and b"\x1b" not in done.stdout + done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()] if "--json" in args else None

    return run
