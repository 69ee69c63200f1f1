"""What the start files run: set up this copy if it needs it, and then start the app.

It runs before anything is installed, so it uses the standard library alone and says everything in both
languages. Only the dependencies are installed. The code runs from this copy, so an update counts at once.
"""

import errno
import io
import os
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
WINDOWS = sys.platform == "win32"
HOME = ROOT / ".environment"
VENV = HOME / "python"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
INSTALLED = HOME / "installed.txt"
"""Written last, so a set-up that was interrupted has none."""
START_FILE = ROOT / ("start-windows.bat" if WINDOWS else "start-mac-linux.command")


class Failure(Exception):
    """Its arguments are what to say, in English and in Chinese."""


def say(english: str, chinese: str) -> None:
    print(f"\n{english}\n{chinese}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}  # pip prints our path, which the code page may lack
    try:
        return subprocess.run(command, stdout=sys.stderr, env=env).returncode == 0
    except OSError:
        return False


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """An impatient second double-click waits for the first. The system unlocks if the process dies."""
    HOME.mkdir(exist_ok=True)
    with (HOME / "lock").open("ab") as file:
        if not _lock(file.fileno()):
            say("The set-up is running in another window. Please wait.", "另一个窗口正在安装，请稍候。")
            while not _lock(file.fileno()):
                time.sleep(0.5)
        yield


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EAGAIN)  # some drives have no locks at all
    return True


def set_up() -> None:
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    # The Python that it was made from may have been removed since, or replaced by another version.
    whole = INSTALLED.exists() and succeeds(
        PYTHON, "-c", "import importlib.util as u, sys; sys.exit(not u.find_spec('pip'))"
    )
    if whole and INSTALLED.read_text("utf-8").splitlines() == needed:
        return
    say(
        "Setting up speedstats. This needs the internet and takes a few minutes. Later starts are quick.",
        "正在安装 speedstats。需要联网，大约几分钟。以后启动会很快。",
    )
    INSTALLED.unlink(missing_ok=True)
    say("[1/2] Preparing Python...", "[1/2] 正在准备 Python……")
    if not whole:
        if VENV.exists():
            shutil.rmtree(VENV)
        if not succeeds(sys.executable, "-m", "venv", VENV):
            raise Failure(
                "Python could not be prepared. Install Python again. "
                "On Debian or Ubuntu, install python3-venv.",
                "无法准备 Python。请重新安装 Python。在 Debian 或 Ubuntu 上，请安装 python3-venv。",
            )
    say(
        "[2/2] Downloading and installing. The last part shows nothing for a minute or two...",
        "[2/2] 正在下载并安装。最后一步会有一两分钟没有显示……",
    )
    options = ("--prefer-binary", "--disable-pip-version-check", "--no-warn-script-location", "--no-input")
    if not succeeds(PYTHON, "-m", "pip", "install", *options, *needed):
        raise Failure(
            "The set-up did not finish. Check your internet connection and free disk space. "
            "Then double-click the start file again.",
            "安装没有完成。请检查网络连接和磁盘空间，然后再次双击启动文件。",
        )
    INSTALLED.write_text("".join(f"{line}\n" for line in needed), "utf-8")


def run_app(arguments: list[str]) -> int:
    say(
        "speedstats is opening in your browser. Keep this window open while you use it.",
        "speedstats 即将在浏览器中打开。使用时请不要关闭这个窗口。",
    )
    command = [str(PYTHON), "-m", "speedstats", "app", *arguments]
    os.environ.update(PYTHONPATH=str(ROOT), SPEEDSTATS_START_FILE=str(START_FILE))
    if not WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the app too, which ends in its own time
    return subprocess.run(command).returncode


def main() -> int:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    try:
        with one_at_a_time():
            set_up()
        return run_app(sys.argv[1:])
    except Failure as failure:
        say(*failure.args)
    except OSError as error:
        print(error, file=sys.stderr)
        say(
            "speedstats cannot use this folder. Move the folder to your Documents, and start it there.",
            "speedstats 无法使用这个文件夹。请把它移到“文档”里，再从那里启动。",
        )
    except KeyboardInterrupt:
        say("The set-up was stopped. The next start does it again.", "安装已中止。下次启动时会重新安装。")
    return 1


if __name__ == "__main__":
    sys.exit(main())
