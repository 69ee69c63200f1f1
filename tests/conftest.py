import gc
import json
import os
import shutil
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from speedstats import Library, sample_library
from speedstats.cli import run
from speedstats.formats import archives
from tests.forks import CAN_FORK, fork_context, with_environment
from tests.serving import ForkedServer, Server
from tests.waiting import PATIENCE_S

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# As `speedstats.cli.main` does: the search for cycles would take a tenth of the time.
gc.set_threshold(50_000)

_browsing, _browsers = ExitStack(), []

QUICK = "not slow"
# Each of these runs the product many times over.
_LONG = (
    "tests/fuzz/",
    "tests/library/test_any_sequence.py",
    "tests/library/test_commits.py",
    "tests/test_manual.py::test_commands_succeed",
    "tests/test_manual.py::test_python_examples_run",
    "tests/test_notebooks.py",
    "tests/web/test_report.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """Whoever chooses tests, by path, -k or -m, gets the slow ones among them too."""
    config.addinivalue_line("markers", "slow: runs long, or needs a browser, pip or the corpus")
    option = config.option
    if not (option.file_or_dir or option.keyword or option.markexpr):
        option.markexpr = QUICK
    # Not in addopts, as Windows Python under Wine has no xdist.
    if getattr(option, "dist", None) == "load":
        option.dist = "worksteal"


def _in_a_browser(item):
    return item is not None and "chromium" in item.fixturenames


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Browser tests in a row share one browser."""
    items.sort(key=_in_a_browser)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright keeps an event loop going, which would clash with other tests' own."""
    try:
        return (yield)
    finally:
        if not _in_a_browser(nextitem):
            _browsing.close()


def pytest_collection_finish():
    gc.freeze()


def pytest_itemcollected(item):
    if {"chromium", "corpus"} & set(item.fixturenames) or item.nodeid.startswith(_LONG):
        item.add_marker("slow")


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == QUICK:
        terminalreporter.line("Left out: the slow tests, such as those in a browser. To run them: -m slow")


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent.parent / "sample_replays"


@pytest.fixture(scope="session")
def corpus():
    """The folder of real files. If it is named but missing, that is a failure and not a skip."""
    folder = os.environ.get("SPEEDSTATS_CORPUS")
    if not folder:
        pytest.skip("SPEEDSTATS_CORPUS is not set")
    assert Path(folder).is_dir(), f"SPEEDSTATS_CORPUS names no folder: {folder}"
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def sample_career():
    """The simulated player's year, imported once. A test that changes it takes a copy."""
    return sample_library()


@pytest.fixture(autouse=True)
def library(tmp_path_factory, monkeypatch):
    """The default library, empty and temporary, so that no test touches the user's own."""
    monkeypatch.setenv("SPEEDSTATS_LIBRARY", str(tmp_path_factory.mktemp("home") / "library"))
    return Library()


@pytest.fixture(autouse=True)
def one_core(request, monkeypatch):
    """A worker takes a second to start, which is more than most tests take.

    Tests on the corpus keep theirs, as does any process that a test starts. See also test_workers.py.
    """
    if "corpus" not in request.fixturenames:
        monkeypatch.setattr("loky.cpu_count", lambda: 1)


@pytest.fixture
def no_readers(monkeypatch):
    """As on a Python for which the readers of RAR and 7z have no wheels."""
    for name in ("rars", "seven_zips"):
        monkeypatch.delattr(archives, name, raising=False)
        monkeypatch.delitem(sys.modules, f"{archives.__name__}.{name}", raising=False)
    for name in ("unrar.cffi", "py7zr"):
        monkeypatch.setitem(sys.modules, name, None)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def errors(self):
        return [line for line in self.err.splitlines() if line.startswith(("error: ", "错误："))]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line in this process. A fault in speedstats is raised, not summed up."""
    monkeypatch.setenv("SPEEDSTATS_DEBUG", "1")

    def invoke(*args):
        status = run([str(arg) for arg in args])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def chromium():
    """The path of a real Chromium. CI sets SPEEDSTATS_BROWSER_TESTS, which makes its absence a failure."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        assert not os.environ.get("SPEEDSTATS_BROWSER_TESTS"), "browser tests are required: install chromium"
        pytest.skip("there is no chromium on PATH")
    return path


@pytest.fixture
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    if not _browsers:
        expect.set_options(timeout=PATIENCE_S * 1000)
        playwright = _browsing.enter_context(sync_playwright())
        # The shell has no window to furnish for each test, and takes a third of the time.
        path = shutil.which("chromium-headless-shell") or chromium
        _browsers.append(playwright.chromium.launch(executable_path=path))
        _browsing.callback(_browsers.clear)
    return _browsers[0]


@pytest.fixture
def page(request, browser):
    """A new page. An error in its console fails the test."""
    # These then stop after the page is closed, so that none of its requests is cut off.
    for server in {"site", "serve"} & set(request.fixturenames):
        request.getfixturevalue(server)
    context = browser.new_context(viewport={"width": 1280, "height": 900}, locale="en-US")
    page = context.new_page()
    page.set_default_timeout(PATIENCE_S * 1000)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    yield page
    context.close()
    assert page.errors == []


@pytest.fixture(scope="session")
def forks():
    return fork_context() if CAN_FORK else None


@pytest.fixture
def site(library, forks, monkeypatch):
    """The app in this process. Its long work is still done in others."""
    import loky

    from tests.site import running  # here, as most tests need no server

    def forking(count, initializer, initargs, **options):
        if "env" in options:  # a worker of `Workers`, which only loky's own start can give that
            return pool(count, initializer=initializer, initargs=initargs, **options)
        first = dict(os.environ), initializer, *initargs
        return pool(count, context=forks, initializer=with_environment, initargs=first)

    pool = loky.ProcessPoolExecutor
    monkeypatch.setattr(loky, "ProcessPoolExecutor", forking)
    with running(library) as started:
        yield started


@pytest.fixture
def serve(request, library, tmp_path_factory):
    """`serve("play", ...)` starts that command on the test's library, as if there were no desktop."""
    forks = request.getfixturevalue("forks") if _in_a_browser(request.node) else None
    servers = []

    def start(*args, browser=False):
        desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "TERM")
        env = {key: value for key, value in os.environ.items() if key not in desktop}
        args = args if browser else [*args, "--no-browser"]
        servers.append(
            ForkedServer(args, env, forks, tmp_path_factory.mktemp("server")) if forks else Server(args, env)
        )
        return servers[-1]

    yield start
    for said in [server.kill() for server in servers]:
        assert "Traceback" not in said
