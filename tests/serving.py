import os
import signal
import subprocess
import sys

from tests.forks import command, with_environment
from tests.waiting import PATIENCE_S, soon


class Server:
    """A real `speedstats` process that serves a page at `url`."""

    def __init__(self, args, env):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "speedstats", *map(str, args)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=env,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.kill()

    def interrupt(self):
        """Press Ctrl-C, expect a clean end, and give what went to standard error."""
        self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))
        _, err = self.process.communicate(timeout=PATIENCE_S)
        assert self.process.returncode == 0, err
        assert "Traceback" not in err
        return err

    def kill(self):
        if self.process.returncode is not None:
            return ""
        self.process.kill()
        return self.process.communicate()[1]


class ForkedServer:
    """The same, for a test that is about the page and not about the start."""

    def __init__(self, args, env, forks, folder):
        out, self._err = folder / "out", folder / "err"
        out.touch()
        self.process = forks.Process(target=with_environment, args=(env, command, [*map(str, args)], folder))
        self.process.start()
        soon(lambda: b"\n" in out.read_bytes() or not self.process.is_alive())
        self.url = out.read_text("utf-8").strip()
        assert self.url.startswith("http://127.0.0.1:"), self.kill()

    def interrupt(self):
        os.kill(self.process.pid, signal.SIGINT)
        err = self._ended()
        assert self.process.exitcode == 0, err
        assert "Traceback" not in err
        return err

    def kill(self):
        self.process.kill()
        return self._ended()

    def _ended(self):
        self.process.join(PATIENCE_S)
        return self._err.read_text("utf-8")
