import os
import subprocess
import sys

import pytest

import speedstats as ss


def python(*args, **env):
    return subprocess.run([sys.executable, *map(str, args)], capture_output=True, env=os.environ | env)


def test_the_module_prints_its_version():
    assert python("-m", "speedstats", "--version").stdout.split() == [b"speedstats", ss.__version__.encode()]


@pytest.mark.parametrize("args", [["analyze"], ["analyse", "x"], ["analyze", "x", "--fast"]])
def test_wrong_usage_is_one_line_and_status_2(cli, args):
    done = cli(*args)
    assert (done.status, done.out, len(done.err.splitlines())) == (2, "", 1)


@pytest.mark.parametrize("command", ["--help", "analyze"])
def test_light_commands_load_neither_pandas_nor_matplotlib(samples, command):
    loaded = python("-X", "importtime", "-m", "speedstats", command, samples / "run.json").stderr
    assert b" typer\n" in loaded.replace(b"\r", b"")
    assert b"pandas" not in loaded
    assert b"matplotlib" not in loaded


@pytest.mark.parametrize("code_page", ["cp1252", "cp936"])
def test_a_console_that_lacks_a_character_is_no_crash(samples, tmp_path, code_page):
    ss.write(ss.read(samples / "run.json").replace(player="王 Murański 😀"), tmp_path / "named.json")
    done = python("-m", "speedstats", "analyze", tmp_path / "named.json", PYTHONIOENCODING=code_page)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Mura" in done.stdout


def test_a_closed_pipe_ends_quietly(samples):
    command = [sys.executable, "-m", "speedstats", "analyze", "--clicks", str(samples / "run.json")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_no_librarys_warning_or_log_reaches_a_player():
    code = (
        "import atexit, logging, warnings; from speedstats.cli import main\n"
        "atexit.register(warnings.warn, 'raw')\n"
        "atexit.register(logging.getLogger('matplotlib').warning, 'raw')\n"
        "atexit.register(logging.getLogger('speedstats.web').error, 'ours')\n"
        "main(['--version'])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr == "ours\n"
