"""The portable copy as a player has it: unpacked, in the folder that SPEEDSTATS_PORTABLE names."""

import json
import os
import re
import shutil
import subprocess
import urllib.request
import zipfile
from pathlib import Path
from urllib.parse import urljoin

import pytest

from speedstats.formats.reading import split
from tests.library.archives import rar5, seven_zip

SYSTEM = Path(os.environ["SYSTEMROOT"], "system32")


@pytest.fixture
def copy(desk, monkeypatch):
    """No Python is on PATH, and the variables lead to a broken one."""
    if not (folder := os.environ.get("SPEEDSTATS_PORTABLE")):
        pytest.skip("SPEEDSTATS_PORTABLE is not set")
    for packages in (desk / "other", desk / "other/Python311/site-packages", desk):
        packages.mkdir(parents=True, exist_ok=True)
        for name in ("typer.py", "usercustomize.py"):
            (packages / name).write_text("import os; os._exit(9)")
    for name in ("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"):
        monkeypatch.setenv(name, str(desk / "other"))
    monkeypatch.setenv("PATH", str(SYSTEM))
    return Path(folder)


def python(copy, *arguments):
    command = [copy / "python/python.exe", *arguments]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def double_click(start_file, options=""):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = f'{SYSTEM / "cmd.exe"} /c ""{start_file}" {options}"'
    return subprocess.Popen(command, creationflags=subprocess.CREATE_NO_WINDOW, **pipes)  # a hidden console


def test_it_imports_rar_and_7z_and_serves_the_games(copy, desk, samples):
    with zipfile.ZipFile(samples / "career.zip") as career:
        days = [career.read(name) for name in career.namelist()[:10]]
    for first, (ending, pack) in enumerate({"rar": rar5, "7z": seven_zip}.items()):
        members = {f"第{number}天.evfs": day for number, day in enumerate(days[first::2])}
        (desk / f"比赛.{ending}").write_bytes(pack(members))
    summary = json.loads(python(copy, "-m", "speedstats", "import", "比赛.rar", "比赛.7z", "--json"))
    assert (summary["added"], summary["failed"]) == (sum(len(list(split(day))) for day in days), 0)

    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    with double_click(copy / "start-windows.bat", "--no-browser") as window:
        url = next((line.decode().strip() for line in window.stdout if line.startswith(b"http")), None)
        assert url, window.stderr.read()

        def page(address, form=None):
            return browser.open(urljoin(url, address), form, timeout=120).read().decode()

        try:
            assert "<title>Today" in page("")
            assert "<title>Progress" in page("/progress")
            assert "3BV" in page(re.search(r'href="(/games/\w+)"', page("/games"))[1])
        finally:
            page("/quit", b"")
        assert b"Traceback" not in window.communicate(timeout=60)[1]
    assert window.returncode == 0


def test_its_workers_take_a_share_and_see_only_its_own_files(copy):
    script = """
import json, os, sys
from speedstats.workers import Workers
with Workers(1) as workers:
    print(json.dumps(dict(seen for _, seen in workers.map(lambda _: (os.getpid(), sys.path), range(200)))))
"""
    paths = json.loads(python(copy, "-c", script))
    assert len(paths) == 2
    assert all(Path(folder).is_relative_to(copy) for path in paths.values() for folder in path)


@pytest.mark.parametrize(
    ("unpacked", "english", "chinese"),
    [((), "Extract All", "全部解压缩"), (("python*", "*.dll"), "Unpack the ZIP file again", "重新解压")],
    ids=["inside the zip", "half unpacked"],
)
def test_a_copy_that_is_not_whole_says_so_in_both_languages(copy, desk, unpacked, english, chinese):
    for pattern in unpacked:
        (desk / "python").mkdir(exist_ok=True)
        for file in (copy / "python").glob(pattern):
            shutil.copy(file, desk / "python")
    with double_click(shutil.copy(copy / "start-windows.bat", desk)) as window:
        said = window.communicate(b"\r\n", timeout=60)[0].decode()
    assert window.returncode == 1 and english in said
    assert chinese in said or chinese.encode().decode("cp437") in said  # Wine's cmd reads any script so
