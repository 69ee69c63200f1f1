"""The start files, in a copy whose app only prints what it was given. Nothing is downloaded."""

import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tools.starting import start as starting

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


def start(copy, *args, **settings):
    env = {"PATH": str(copy.parent / "bin"), "PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1"}
    env["PIP_FIND_LINKS"] = copy.parent.as_uri()
    env |= settings
    return subprocess.run(
        [copy / SCRIPT, *args], input="\n", capture_output=True, encoding="utf-8", env=env, timeout=300
    )


def need(copy, version, *readers):
    needed = [f"needed>={version}", *(f"{reader}; python_version < '3'" for reader in readers)]
    (copy / "pyproject.toml").write_text(
        f"[project]\ndependencies = {needed}\noptional-dependencies.archives = {list(readers)}"
    )


def pretend(copy, name, lie):
    """A Python on the PATH that describes itself falsely. Its environments borrow pip, to save seconds."""
    python = copy.parent / "bin" / name
    script = (
        f"import runpy, sys; sys.executable = '{python}'; del sys.argv[0]; "
        "runpy.run_path(sys.argv[0], run_name='__main__')"
    )
    make_venv = (
        "import os, pip, sys, sysconfig, venv; venv.create(sys.argv[1], symlinks=True); "
        "os.symlink(pip.__path__[0], sysconfig.get_path('purelib', 'venv', dict(base=sys.argv[1])) + '/pip')"
    )
    python.write_text(f"""#!/bin/sh
case $1 in
  -c) exec "{sys.executable}" -c "import sys, sysconfig; {lie}; exec(sys.argv[1])" "$2";;
  -m) [ "$2" = venv ] && exec "{sys.executable}" -c "{make_venv}" "$3";;
  *) exec "{sys.executable}" -c "{script}" "$@";;
esac
""")
    python.chmod(0o755)


def version(minor):
    return f"sys.version_info = (3, {minor}, 0)"


@pytest.fixture
def busy_index():
    """pip's settings for an index that serves nothing."""

    class Busy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(503)

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.serve_forever).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield {"PIP_NO_INDEX": "0", "PIP_INDEX_URL": address, "PIP_RETRIES": "0"}
        server.shutdown()


def release(copy, version, name="needed"):
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": f"{name}.py,,\n",
    }
    with zipfile.ZipFile(copy.parent / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", f"VERSION = {version}")
        for file, text in files.items():
            wheel.writestr(f"{name}-{version}.dist-info/{file}", text)


@pytest.mark.slow
@needs_a_shell
def test_a_failed_set_up_is_done_again_and_an_update_gets_its_dependencies(copy):
    (copy.parent / "bin/python3").symlink_to(Path(sys.executable).resolve())
    need(copy, 1)
    failed = start(copy)
    assert failed.returncode == 1 and "did not finish" in failed.stderr and "安装没有完成" in failed.stderr
    assert "no ready-made build of needed" in failed.stderr and "download failed" not in failed.stderr
    assert "Press Enter" in failed.stdout

    release(copy, 1)
    first = start(copy, "--port", "5")
    assert first.stdout == "app --port 5 1\n" and "[2/2]" in first.stderr
    again = start(copy)
    assert again.stdout == "app 1\n" and "Setting up" not in again.stderr

    need(copy, 20)
    release(copy, 20)
    assert start(copy).stdout == "app 20\n"


@pytest.mark.slow
@needs_a_shell
def test_a_reader_never_stops_the_start_and_a_better_python_takes_over_once_it_is_set_up(copy, busy_index):
    pretend(copy, "python3", version(30))
    need(copy, 1, "rar", "seven")
    release(copy, 1)
    release(copy, 1, "seven")
    offline = start(copy, **busy_index)
    assert offline.stdout == "app 1\n" and "without the archive reader rar, and tries again" in offline.stderr
    assert list(copy.glob(".environment/other/lib/*/site-packages/seven.py"))
    assert "rar has no ready-made build" in start(copy).stderr
    assert "rar" not in start(copy).stderr

    pretend(copy, "python3.12", version(12))
    failed = start(copy, **busy_index, PIP_FIND_LINKS="")
    assert failed.stdout == "app 1\n" and "The download failed" in failed.stderr
    release(copy, 2)
    moved = start(copy)
    assert moved.stdout == "app 2\n" and "Preparing Python 3.12" in moved.stderr
    assert not (copy / ".environment/other").exists()


ARM64 = "sysconfig.get_platform = lambda: 'win-arm64'"
FREE_THREADED = "sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1"


@needs_a_shell
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (version(11), version(15)),
        (version(14), version(12)),
        (version(15), version(16)),
        (version(15), version(10)),
        (version(15), f"{version(14)}; {ARM64}"),
        (version(15), f"{version(14)}; sys.maxsize = 2**31 - 1"),
        (version(11), f"{FREE_THREADED}; {version(14)}"),
        (version(15), f"{version(14)}; sys.modules['ensurepip'] = None"),
        (version(15), "sys.exit(9009)"),
    ],
)
def test_it_prefers_a_python_on_which_everything_works(copy, better, worse, monkeypatch):
    pretend(copy, "python3", worse)
    pretend(copy, "python3.99", better)
    monkeypatch.setenv("PATH", str(copy.parent / "bin"))
    monkeypatch.setattr(sys, "executable", str(copy.parent / "bin/python3"))
    assert Path(starting.best_python().path).name == "python3.99"


@needs_a_shell
def test_with_only_an_arm64_python_it_says_which_to_get(copy):
    pretend(copy, "python3", ARM64)
    done = start(copy)
    assert done.returncode == 1 and done.stderr.count("Windows installer (64-bit)") == 2
    assert "Setting up" not in done.stderr


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 2]\nHINT: this system does not have Windows Long Path support enabled", "too long"),
        ("Could not install packages due to an OSError: [WinError 5] 拒绝访问。", "could not be written"),
        ("Exception:\nReadTimeoutError: HTTPSConnectionPool: Read timed out.", "PyPI mirror near you"),
        ("THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE", "download failed"),
        ("No matching distribution found for pyarrow>=16", "no ready-made build of pyarrow"),
        (
            "x\nCould not fetch URL /a/: [SSL: CERTIFICATE_VERIFY_FAILED]\n"
            "0 ERROR: No matching distribution found for a",
            "certificate",
        ),
        ("Something new", "the reason that it gives above"),
    ],
)
def test_a_failure_is_told_by_pips_last_error_and_not_by_what_it_got_over(error, cause):
    log = "0 WARNING: Retrying after connection broken\n0 Could not fetch URL /b/: 404 Client Error\n"
    assert cause in starting.cause_of_failure(f"{log}0 ERROR: {error}\n").args[0]


@needs_a_shell
@pytest.mark.parametrize("old", [False, True])
def test_with_no_python_or_an_old_one_it_says_where_to_get_it(copy, old):
    if old:
        pretend(copy, "python3", version(10))
    done = start(copy)
    assert done.returncode == 1 and done.stdout.count("https://www.python.org/downloads/") == 2
    assert "needs Python" in done.stdout and "需要 Python" in done.stdout and "Press Enter" in done.stdout


def test_they_ask_for_the_projects_python_and_have_their_systems_line_ends():
    least = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"][2:]
    batch, script = (ROOT / "start-windows.bat").read_bytes(), (ROOT / SCRIPT).read_bytes()
    for text in (batch, script):
        assert f">= ({least.replace('.', ', ')})".encode() in text
    assert (ROOT / "tools/starting/no_python.txt").read_text("utf-8").count(f"Python {least}") == 2
    assert (ROOT / "tools/starting/no_python.txt").read_text("utf-8").count(starting.BEST_NAME) == 2
    assert "{}.{}".format(*starting.LEAST) == least
    assert b"\r" not in script and not re.search(b"(?<!\r)\n", batch)
