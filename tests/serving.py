import signal
import subprocess
import sys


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
        _, err = self.process.communicate(timeout=30)
        assert self.process.returncode == 0, err
        assert "Traceback" not in err
        return err

    def kill(self):
        self.process.kill()
        return self.process.communicate()[1]
