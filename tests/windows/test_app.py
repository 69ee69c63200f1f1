import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import speedstats as ss
from speedstats.web import shortcut

ROOT = Path(__file__).parents[2]


def test_a_shortcut_keeps_chinese_paths(desk, monkeypatch):
    monkeypatch.setattr(shortcut, "folder", lambda: desk)
    monkeypatch.setenv("SPEEDSTATS_START_FILE", str(shutil.copy(ROOT / "start-windows.bat", desk)))
    link = shortcut.make_shortcut(ss.Library())
    assert link == desk / "speedstats (成绩).lnk"
    for text in (f'--library "{desk / "成绩"}"', str(desk)):
        assert text.encode("utf-16-le") in link.read_bytes()


@pytest.mark.parametrize("stub", [False, True])
def test_with_no_python_the_start_file_says_where_to_get_it(desk, stub):
    shutil.copytree(ROOT / "tools/starting", desk / "tools/starting")
    shutil.copy(ROOT / "start-windows.bat", desk)
    if stub:  # as the Microsoft Store's ends
        (desk / "python.bat").write_text("@exit /b 9009\n")
    system = Path(os.environ["SYSTEMROOT"], "system32")
    done = subprocess.run(
        [system / "cmd.exe", "/c", r".\start-windows.bat"],
        input=b"\r\n",
        capture_output=True,
        timeout=60,
        env=os.environ | {"PATH": str(system), "LOCALAPPDATA": str(desk)},
    )
    assert done.returncode == 1 and done.stdout.count(b"https://www.python.org/downloads/") == 2
    assert "需要 Python".encode() in done.stdout


def test_the_start_file_finds_a_python_that_is_only_in_the_registry(desk, monkeypatch):
    import winreg

    from tools.starting import start

    python, place = sys.executable, r"Software\Python\PythonCore\speedstats-test"
    monkeypatch.setattr(os, "get_exec_path", list)
    monkeypatch.setattr(sys, "executable", str(desk / "gone.exe"))
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{place}\InstallPath") as key:
        winreg.SetValueEx(key, "ExecutablePath", 0, winreg.REG_SZ, python)
    try:
        assert python in [found.path for found in start.installed_pythons()]
    finally:
        for name in (rf"{place}\InstallPath", place):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, name)
