"""The clock, the disk and the painter, changed outside speedstats so that no test need know their callers."""

import builtins
import os
import threading
import time
from pathlib import Path


class Clock:
    """Simulated time for the test's thread. A sleep passes at once, and then `on_sleep` is called."""

    def __init__(self, monkeypatch):
        self.now, self.on_sleep = 0.0, lambda: None
        thread, monotonic, sleep = threading.current_thread(), time.monotonic, time.sleep
        start = monotonic()

        def read():
            if threading.current_thread() is not thread:
                return monotonic()
            self.now += 0.005  # work takes time too
            return start + self.now

        def skip(seconds):
            if threading.current_thread() is not thread:
                return sleep(seconds)
            self.now += seconds
            assert self.now < 600, "it would wait for ever"
            return self.on_sleep()

        monkeypatch.setattr(time, "monotonic", read)
        monkeypatch.setattr(time, "sleep", skip)


def before_reading(monkeypatch, action):
    """`action(path)` is called for each file that is about to be read. It may wait, or raise."""
    real = builtins.open

    def opening(file, mode="r", *args, **options):
        if mode == "rb" and isinstance(file, str | os.PathLike):
            action(Path(file))
        return real(file, mode, *args, **options)

    monkeypatch.setattr(builtins, "open", opening)


def failing_to_read(monkeypatch, name, error):
    def fail(path):
        if path.name == name:
            raise error

    before_reading(monkeypatch, fail)


def leave_pictures_blank(monkeypatch):
    """Figures are still made. Painting them takes as long again, and the test looks at none."""

    def save(_figure, file, **_options):
        write = getattr(file, "write", None) or Path(file).write_bytes
        write(b"blank")

    monkeypatch.setattr("matplotlib.figure.Figure.savefig", save)
