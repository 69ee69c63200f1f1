"""Long work, and what a page shows when it fails."""

import os
import threading
import time

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.language import message
from speedstats.ui.jobs import Cancelled, apart
from tests.coaching.players import games


@pytest.mark.parametrize(
    ("path", "module"),
    [("/coach", "coaching.pages"), ("/drill?kind=losses&seed=1", "coaching.drills.pages")],
)
def test_a_slow_failure_stays_for_its_page_and_is_tried_again_later(site, library, monkeypatch, path, module):
    may_fail, tries = threading.Event(), []

    def failing(work, progress):
        tries.append(work)
        if len(tries) > 1:
            return work(progress)
        may_fail.wait(30)
        raise ss.SpeedstatsError(message("it went wrong"))

    monkeypatch.setattr(f"speedstats.{module}.apart", failing)
    library.add(games(1, "beginner"))
    assert site.fetch(path).status == 202
    may_fail.set()
    for _ in ("the waiting page's look", "its reload"):
        answer = site.fetch(path)
        assert (answer.status, "it went wrong" in answer.text, len(tries)) == (422, True, 1)
    monkeypatch.setattr("speedstats.ui.jobs._LEFT_AFTER_S", 0)
    while (answer := site.fetch(path)).status == 202:
        pass
    assert (answer.status, len(tries)) == (200, 2)


def test_a_drill_of_no_known_kind_ends_in_its_error(site, browser, library, monkeypatch):
    monkeypatch.setattr("speedstats.ui.visit._PATIENCE_S", 0)  # or a fast computer would show no waiting page
    library.add(games(1, "beginner"))
    with browser.new_context() as context:
        page = site.open(context.new_page(), "/drill?kind=bogus&seed=1")
        expect(page.locator("#problem")).to_contain_text("is not a kind of drill")


def test_work_apart_whose_process_dies_gets_one_line():
    with pytest.raises(ss.SpeedstatsError, match="stopped before its work was done"):
        apart(lambda _progress: os._exit(1), lambda *_: None)


def test_work_apart_is_in_another_process_and_its_error_comes_back():
    def fail(_progress):
        raise ss.SpeedstatsError(message("in {pid}", pid=os.getpid()), message("go on"))

    with pytest.raises(ss.SpeedstatsError, match=f"in (?!{os.getpid()};)[0-9]+"):
        apart(fail, lambda *_: None)


def test_work_apart_tells_its_progress_and_ends_when_cancelled():
    def endless(progress):
        progress(1, 2)
        time.sleep(3600)

    def cancel(*counts):
        if counts == (1, 2):
            raise Cancelled

    with pytest.raises(Cancelled):
        apart(endless, cancel)
