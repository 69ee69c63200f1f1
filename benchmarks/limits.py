"""How soon an input past a limit is refused, under a cap on memory.

The times are the processor's, which a busy machine does not stretch.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import oversized
from benchmarks.harness import ROOT, best_times, verdict

CAP_BYTES = 10**9
REFUSAL_S = 2


def _capped(what: int, library: Path, *args: object) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-m", "speedstats", *map(str, args), "--library", library],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        cwd=ROOT,
        preexec_fn=lambda: resource.setrlimit(what, (CAP_BYTES, CAP_BYTES)),
    )


def _refusal(command: str, file: Path) -> float:
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with _capped(resource.RLIMIT_AS, file.parent / "library", *command.split(), file) as process:
        _, said = process.communicate()
    # Running out of memory is one line too, but it names no file.
    if process.returncode != 1 or not said.startswith(f"error: {file}") or said.count("\n") > 1:
        sys.exit(f"{file.name} was not refused:\n{said[:1000]}")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start


def _seconds_of(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _app_refusals(library: Path) -> Iterator[tuple[str, float]]:
    """The app is running already, so its start does not count."""
    # Each of its threads reserves addresses that it never uses, so the cap is on what it can write to.
    with _capped(resource.RLIMIT_DATA, library, "app", "--no-browser") as process:
        try:
            url = urlsplit(process.stdout.readline().strip())
            headers = {"Cookie": f"speedstats-{url.port}={url.query.removeprefix('token=')}"}

            def ask(path: str, kind: str = "", body: bytes | None = None) -> tuple[str, str | None]:
                with closing(HTTPConnection(url.hostname, url.port)) as connection:
                    method = "GET" if body is None else "POST"
                    connection.request(method, path, body, headers | {"Content-Type": kind})
                    response = connection.getresponse()
                    return response.read().decode(), response.getheader("Location")

            for label, (make, words) in oversized.REQUESTS.items():
                requests, start = make(), _seconds_of(process.pid)
                for request in requests:
                    page, location = ask(*request)
                while location and 'id="import-running"' in (page := ask(location)[0]):
                    time.sleep(0.2)
                if words not in page:
                    sys.exit(f"{label} was not refused:\n{page.partition('<main')[2][:1000]}")
                yield label, _seconds_of(process.pid) - start
        finally:
            process.terminate()


def run() -> Iterator[bool]:
    times = {}
    with tempfile.TemporaryDirectory() as name:
        for label, (command, make) in oversized.FILES.items():
            (file := Path(name, label)).write_bytes(make())
            (times[label],) = best_times(partial(_refusal, command, file), rounds=2)
            file.unlink()
        in_the_app = dict(_app_refusals(Path(name, "library")))
    for what, some in (("refusals", times), ("refusals by the app", in_the_app)):
        slowest = max(some, key=some.__getitem__)
        yield verdict(f"the slowest of {len(some)} {what} ({slowest})", some[slowest], REFUSAL_S, 1)
