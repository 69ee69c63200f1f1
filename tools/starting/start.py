"""What the start files run: set up this copy if it needs it, and then start the app.

It runs before anything is installed, so it uses the standard library alone and says everything in both
languages. Only the dependencies are installed. The code runs from this copy, so an update counts at once.
"""

import errno
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
WINDOWS = sys.platform == "win32"
HOME = ROOT / ".environment"
LOG = HOME / "pip.log"
START_FILE = ROOT / ("start-windows.bat" if WINDOWS else "start-mac-linux.command")
LEAST = (3, 11)
BEST = (3, 14)
"""The newest Python for which the readers of RAR and 7z have wheels."""
BEST_NAME = "Python {}.{}".format(*BEST)

_SET_MIRROR = f"{'py' if WINDOWS else 'python3'} -m pip config set global.index-url"
OTHER_WAYS = (
    "If downloads are slow or blocked, as they often are in China, use the portable copy for Windows "
    f"(see README.md), or give pip the address of a PyPI mirror near you:\n  {_SET_MIRROR} ADDRESS",
    "如果下载很慢或连不上（在中国大陆很常见），请改用 Windows 免安装版（见 README.zh.md），"
    f"或者为 pip 设置国内的 PyPI 镜像：\n  {_SET_MIRROR} 镜像地址",
)
DISK_FULL = (
    "The disk is full. Free 1 GB, and start again.",
    "磁盘已满。请腾出 1 GB 空间，然后重新启动 speedstats。",
)
BAD_FOLDER = (
    "speedstats cannot use this folder. Move the folder to your Documents, and start it there.",
    "speedstats 无法使用这个文件夹。请把它移到“文档”里，再从那里启动。",
)
CAUSES = {
    # What pip's last error holds, and what it means. The first that fits is said.
    r"Errno (28|122)\]|WinError 112\]": DISK_FULL,
    r"Long Path|WinError 206\]|File name too long": (
        "This folder's path is too long. Move the folder nearer to the top of the disk, and start it there.",
        "这个文件夹的路径太长。请把它移到靠近磁盘根目录的地方，再从那里启动。",
    ),
    r"CERTIFICATE_VERIFY_FAILED|certificate verify failed": (
        "The download site's certificate was refused. Check the computer's date, and any proxy or antivirus.",
        "下载网站的证书没有通过验证。请检查电脑的日期，以及代理或杀毒软件。",
    ),
    r"(?i)Could not fetch URL|HTTP error|timed out|connection|incomplete.?(read|download)|match the hashes": (
        f"The download failed. Check your internet connection, and start again. {OTHER_WAYS[0]}",
        f"下载失败。请检查网络连接，然后重新启动 speedstats。{OTHER_WAYS[1]}",
    ),
    r"Errno 13\]|WinError (5|32)\]": (
        "A file could not be written. Close speedstats if it is running, check your antivirus, "
        "and start again.",
        "有文件无法写入。请关闭正在运行的 speedstats，检查杀毒软件，然后重新启动 speedstats。",
    ),
}


class Failure(Exception):
    """Its arguments are what to say, in English and in Chinese."""


class NoWheel(Failure):
    """Trying again would not help."""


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


@dataclass(frozen=True)
class Python:
    path: str
    version: tuple[int, ...]
    has_wheels: bool
    """pyarrow has none for 32 bits, or for Windows on ARM64."""
    free_threaded: bool
    has_venv: bool

    @property
    def has_readers(self) -> bool:
        return self.version <= BEST and not self.free_threaded

    @property
    def rank(self) -> tuple[bool, bool, bool, int]:
        """The lowest is the best. The further a version is from BEST, the fewer wheels it has."""
        return not self.has_venv, not self.has_readers, self.free_threaded, abs(self.version[1] - BEST[1])


_DESCRIBE = """
import importlib.util, json, sys, sysconfig
print(json.dumps([
    sys.version_info[:2],
    sys.maxsize > 2**32 and sysconfig.get_platform() != "win-arm64",
    bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    bool(importlib.util.find_spec("ensurepip")),
]))
"""


def installed_pythons() -> Iterator[Python]:
    on_path = (
        str(file)
        for folder in os.get_exec_path()
        for file in _files(folder)
        if re.fullmatch(r"python(3(\.\d+t?)?)?(\.exe)?", file.name)
        # Apple's own is too old, or only an offer to install Xcode.
        and (sys.platform, str(file)) != ("darwin", "/usr/bin/python3")
    )
    for path in dict.fromkeys([sys.executable, *_registered(), *on_path]):
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            said = subprocess.check_output(
                [path, "-c", _DESCRIBE], input=b"", stderr=subprocess.DEVNULL, timeout=30
            )
            version, *facts = json.loads(said)
            yield Python(path, tuple(version), *facts)


def _files(folder: str) -> list[Path]:
    try:
        return sorted(Path(folder).iterdir())
    except OSError:
        return []


def _registered() -> list[str]:
    """Python's installer does not put it on the PATH unless it is asked to."""
    paths: list[str] = []
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            access = winreg.KEY_READ | winreg.KEY_WOW64_64KEY
            with suppress(OSError), winreg.OpenKey(hive, r"Software\Python\PythonCore", 0, access) as core:
                for index in range(winreg.QueryInfoKey(core)[0]):
                    name = rf"{winreg.EnumKey(core, index)}\InstallPath"
                    with suppress(OSError), winreg.OpenKey(core, name, 0, access) as key:
                        paths.append(winreg.QueryValueEx(key, "ExecutablePath")[0])
    return paths


def best_python() -> Python:
    usable = [python for python in installed_pythons() if python.version >= LEAST and python.has_wheels]
    if not usable:
        raise Failure(
            "speedstats cannot be installed on a 32-bit Python, or on Windows' ARM64 one. "
            f"Install {BEST_NAME} from https://www.python.org/downloads/ and start again. "
            'On Windows choose "Windows installer (64-bit)", even on an ARM computer.',
            "speedstats 无法安装在 32 位的 Python 或 Windows 的 ARM64 版 Python 上。"
            f"请从 https://www.python.org/downloads/ 安装 {BEST_NAME}，然后重新启动 speedstats。"
            "在 Windows 上请选择“Windows installer (64-bit)”，ARM 电脑也一样。",
        )
    return min(usable, key=lambda python: python.rank)


def cause_of_failure(log: str) -> Failure:
    """pip ends with the same words whether a package has no wheel or the index gave no answer."""
    last = log[max(log.rfind(" ERROR: "), log.rfind(" error: "), 0) :]
    lacking = re.search(r"No matching distribution found for ([\w.-]+)|ResolutionImpossible", last)
    if lacking:
        last = "\n".join(re.findall(r"Could not fetch URL \S+ (?!404 ).*", log))
    for pattern, words in CAUSES.items():
        if re.search(pattern, last):
            return Failure(*words)
    if lacking:
        name = lacking[1] or "a package"
        return NoWheel(
            f"There is no ready-made build of {name} for this Python and system. Install {BEST_NAME}, "
            "and start again. If you have it, your system is too old or your PyPI mirror is out of date.",
            f"{lacking[1] or '某个组件'} 没有适合这个 Python 和系统的现成版本。请安装 {BEST_NAME}，"
            "然后重新启动 speedstats。如果已经装了它，那就是系统太旧，或者 PyPI 镜像没有更新。",
        )
    return Failure(
        f"pip failed for the reason that it gives above. Its whole log is {LOG}",
        f"pip 出错了，原因见上方。完整的日志在 {LOG}",
    )


class Environment:
    def __init__(self, name: str) -> None:
        self.folder = HOME / name
        self.python = self.folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
        self.record = self.folder / "installed.txt"
        """The requirements that are settled. An interrupted set-up has no record."""

    def is_whole(self) -> bool:
        """The Python that it was made from may have been removed since, or replaced by another version."""
        return self.record.exists() and succeeds(
            self.python, "-c", "import importlib.util as u, sys; sys.exit(not u.find_spec('pip'))"
        )

    def create(self, python: Python) -> None:
        say(
            "Setting up speedstats. This needs the internet and takes a few minutes. Later starts are quick.",
            "正在安装 speedstats。需要联网，大约几分钟。以后启动会很快。",
        )
        say("[1/2] Preparing Python {}.{}...".format(*python.version), "[1/2] 正在准备 Python……")
        if self.folder.exists():
            shutil.rmtree(self.folder)
        if succeeds(python.path, "-m", "venv", self.folder):
            return
        if shutil.disk_usage(HOME).free < 50 * 2**20:
            raise Failure(*DISK_FULL)
        raise Failure(
            "Python could not be prepared. Install Python again. On Debian or Ubuntu, install python3-venv.",
            "无法准备 Python。请重新安装 Python。在 Debian 或 Ubuntu 上，请安装 python3-venv。",
        )

    def fill(self) -> Path:
        """Install what it lacks, and give its Python. Each reader is tried alone, on any Python."""
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        readers = project["optional-dependencies"]["archives"]
        needed = [line for line in project["dependencies"] if line.partition(";")[0] not in readers]
        settled = self.record.read_text("utf-8").splitlines() if self.record.exists() else []
        if not set(needed) <= set(settled):
            say(
                "[2/2] Downloading and installing. The last part shows nothing for a minute or two...",
                "[2/2] 正在下载并安装。最后一步会有一两分钟没有显示……",
            )
            say(*OTHER_WAYS)
            self.record.unlink(missing_ok=True)
            self._install(*needed)
            self.record.write_text("\n".join(settled := needed), "utf-8")
        for reader in readers:
            if reader not in settled and self._settle(reader):
                self.record.write_text("\n".join(settled := [*settled, reader]), "utf-8")
        return self.python

    def _settle(self, reader: str) -> bool:
        """Whether the next start can leave this reader alone."""
        try:
            self._install(reader)
        except NoWheel:
            say(
                f"That error does not stop speedstats: {reader} has no ready-made build for this Python. "
                f"You may have to unpack RAR or 7z archives yourself. {BEST_NAME} reads both on most "
                "computers, and the start file takes it once it is installed.",
                f"上面的错误不影响启动：{reader} 没有适合这个 Python 的现成版本，RAR 或 7z 压缩包可能需要先"
                f"自己解压。在多数电脑上 {BEST_NAME} 两种都能读取，装好后启动文件会自动改用它。",
            )
        except Failure as failure:
            say(*failure.args)
            say(
                f"speedstats starts without the archive reader {reader}, and tries again next time.",
                f"speedstats 这次不带解压组件 {reader} 启动，下次会再试。",
            )
            return False
        return True

    def _install(self, *requirements: str) -> None:
        LOG.write_bytes(b"")
        options = ("--only-binary=:all:", "--disable-pip-version-check", "--no-warn-script-location")
        if not succeeds(
            self.python, "-m", "pip", "install", *options, "--no-input", "--log", LOG, *requirements
        ):
            raise cause_of_failure(LOG.read_text("utf-8", "replace"))
        LOG.unlink()


def set_up() -> Path:
    """A Python without the readers serves until a better one is installed, and that one's set-up is done."""
    best, makeshift = Environment("python"), Environment("other")
    if best.is_whole():
        return best.fill()
    python, has_makeshift = best_python(), makeshift.is_whole()
    if not python.has_readers:
        if not has_makeshift:
            makeshift.create(python)
        return makeshift.fill()
    try:
        best.create(python)
        best.fill()
    except Failure as failure:
        if not has_makeshift:
            raise
        say(*failure.args)
        return makeshift.fill()
    shutil.rmtree(makeshift.folder, ignore_errors=True)
    return best.python


def run_app(python: Path, arguments: list[str]) -> int:
    say(
        "speedstats is opening in your browser. Keep this window open while you use it.",
        "speedstats 即将在浏览器中打开。使用时请不要关闭这个窗口。",
    )
    command = [str(python), "-m", "speedstats", "app", *arguments]
    os.environ.update(PYTHONPATH=str(ROOT), SPEEDSTATS_START_FILE=str(START_FILE))
    if not WINDOWS:
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the app too, which ends in its own time
    return subprocess.run(command).returncode


def main() -> int:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    try:
        with one_at_a_time():
            python = set_up()
        return run_app(python, sys.argv[1:])
    except Failure as failure:
        say("The set-up did not finish.", "安装没有完成。")
        say(*failure.args)
    except OSError as error:
        print(error, file=sys.stderr)
        say(*(DISK_FULL if error.errno == errno.ENOSPC else BAD_FOLDER))
    except KeyboardInterrupt:
        say("The set-up was stopped. The next start does it again.", "安装已中止。下次启动时会重新安装。")
    return 1


if __name__ == "__main__":
    sys.exit(main())
