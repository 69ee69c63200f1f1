"""Quit during an import, and the copies that a killed app leaves."""

import threading
from types import SimpleNamespace
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from speedstats import Library
from tests.collection.test_import_pages import drop, upload
from tests.site import running
from tests.system import before_reading
from tests.waiting import follow, soon


def test_quit_asks_while_an_import_runs_and_does_not_say_that_it_is_saved(site, monkeypatch):
    go_on = threading.Event()
    before_reading(monkeypatch, lambda path: path.name == "a.avf" and go_on.wait(20))
    upload(site, {"a.avf": b"a"}).close()
    assert 'id="quit-question"' in site.fetch("/quit", {}).text  # while the files are copied
    path = site.fetch("/library/import", {"drop": "one"}).url.removeprefix(site.root)
    assert f'href="{path}"' in site.fetch("/quit", {}).text and not site.app.door.stop.is_set()
    last = site.fetch("/quit", {"anyway": "yes"}).text
    go_on.set()
    assert "not finished" in last and "saved" not in last and site.app.door.stop.is_set()


def test_quit_asks_while_a_table_waits_for_its_answer(site, page):
    drop(site, {"list.csv": b"Time,3BV\n99.5,150\n"})
    follow(site.open(page), "text=Quit")
    follow(page, "text=Do not quit")
    page.click("[data-answer=expert] button")
    page.wait_for_selector("#import-done")
    follow(page, "text=Quit")
    assert "Your games are saved" in page.inner_text("body")
    # The page before it may have asked for the pulse while the app was stopping.
    page.errors[:] = [error for error in page.errors if "net::ERR_" not in error]


def test_a_start_clears_the_uploads_of_a_killed_app_and_of_no_other(serve, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    killed, opener = serve("app"), build_opener(ProxyHandler({}), HTTPCookieProcessor())
    opener.open(killed.url).close()
    with running(Library(tmp_path / "running")) as site:
        upload(site, {"running.avf": b"a"}).close()
        upload(
            SimpleNamespace(_opener=opener, root=killed.url.partition("/?")[0]), {"killed.avf": b"a"}
        ).close()
        killed.kill()
        with running(Library(tmp_path / "third")):
            soon(lambda: len(list(temporary.iterdir())) == 1)
        assert [path.name for path in temporary.rglob("*.avf")] == ["running.avf"]
