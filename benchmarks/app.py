"""Serving Games, Today and Progress on 100,000 runs, beside `import pandas`, and the memory that visits take.

The library changes before each request, so no kept answer is used. The app is running already.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks import careers
from benchmarks.harness import ROOT, Timer, best_times, process, verdict
from speedstats import Library

_TARGETS = (
    ("/games", 0.5),
    ("/games?sort=bbbv_per_s&page=2000", 0.5),
    ("/", 1),
    ("/progress", 4),
)
_PAGES = ("/", "/games", "/games/last", "/progress", "/coach", "/ranking", "/contest", "/play", "/library")
_WAITING = 202
_browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))


def _fetch(url: str) -> tuple[int, bytes]:
    with _browser.open(url) as response:
        return response.status, response.read()


def _served(url: str, library: Library) -> Timer:
    def timer() -> float:
        library.restore(*library.remove("last"))
        start = time.perf_counter()
        while (answer := _fetch(url))[0] == _WAITING:  # a page that says "please wait" is not the page
            pass
        seconds = time.perf_counter() - start
        # Work left in the background would slow `import pandas`.
        while b"data-waiting" in answer[1] or b"data-later" in answer[1]:
            time.sleep(0.5)
            answer = _fetch(url)
        return seconds

    return timer


def _resident_mb(root: str, pid: int, visits: int) -> float:
    """After so many more visits to each page."""
    for path in _PAGES * visits:
        while _fetch(root + path)[0] == _WAITING:
            pass
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        library = Library(careers.library_of(Path(name, "library"), 100_000))
        command = [
            sys.executable,
            "-m",
            "speedstats",
            "app",
            "--no-browser",
            "--library",
            str(library.folder),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT) as app:
            try:
                assert app.stdout
                root, _, token = app.stdout.readline().strip().partition("/?")
                _fetch(f"{root}/pulse?{token}")
                for path, most in _TARGETS:
                    ours, pandas = best_times(_served(root + path, library), process("-c", "import pandas"))
                    yield verdict(f"serving {path} on 100,000 runs / import pandas", ours, pandas, most)
                early, late = (_resident_mb(root, app.pid, visits) for visits in (10, 190))
                yield verdict("memory after 200 visits to each page / after 10", late, early, 1.2, "MB")
            finally:
                app.terminate()
