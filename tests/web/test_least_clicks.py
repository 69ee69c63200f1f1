"""The least clicks in the app: on a game's page, and over a career."""

import threading

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.career import least_clicks
from speedstats.replay import planning
from speedstats.ui.jobs import Cancelled
from tests.coaching.players import games
from tests.replay.test_hindsight import ONE_BY_ONE, RING
from tests.support import left, run_of


@pytest.fixture
def solver_may_end(monkeypatch):
    """The solver works in a thread, and ends only once this is set."""
    may_end = threading.Event()

    def held(work, progress):
        while not may_end.wait(0.02):
            progress(0, 0)
        return work(progress)

    monkeypatch.setattr(planning, "apart", held)
    return may_end


def test_the_replay_is_shown_before_its_lost_clicks_are_found(site, page, library, solver_may_end):
    library.add(ONE_BY_ONE)
    frame = site.open(page, "/games/last").frame_locator("#viewer")
    expect(frame.locator("#clicks")).to_have_text("8")
    expect(frame.locator("#plan")).to_be_disabled()
    solver_may_end.set()
    expect(frame.locator("#kind-lost b")).to_have_text("3")
    expect(frame.locator("#plan")).to_be_enabled()


def test_work_that_no_page_asks_for_stops_and_can_start_again(site, library, solver_may_end):
    library.add(ONE_BY_ONE)
    assert site.fetch("/games/last/clicks").status == 202
    job = site.app.jobs.get(("lost clicks", (False, library.find("last")["replay"])))
    job.asked_at -= 60
    assert isinstance(job.outcome.exception(timeout=30), Cancelled)
    solver_may_end.set()
    while (answer := site.fetch("/games/last/clicks")).status == 202:
        pass
    assert answer.text.count("1 click lost.") == 3


def test_a_saved_viewer_carries_its_lost_clicks(site, library):
    library.add(ONE_BY_ONE)
    assert "1 click lost." in site.fetch("/games/last/viewer.html").text


def test_clicks_above_the_least_are_found_on_demand_and_kept(library, monkeypatch):
    library.add([ONE_BY_ONE, run_of(RING, left(0, 0), left(1, 1))])
    assert not list(library.disk.cache.glob("least*"))
    with pytest.raises(ss.SpeedstatsError, match="with_clicks_above_least"):
        ss.plot_progress(library.runs(), metric="clicks_above_least")
    told = []
    runs = ss.with_clicks_above_least(library.runs(), library=library, progress=lambda *n: told.append(n))
    above = runs.set_index("result")["clicks_above_least"]
    assert (above["won"], above.isna()["lost"], told) == (3, True, [(1, 1)])
    monkeypatch.setattr(least_clicks, "find_least_clicks", None)
    assert ss.with_clicks_above_least(library.runs(), library=library).equals(runs)


def test_a_least_that_is_not_proven_gives_no_figure(library, monkeypatch):
    library.add(ONE_BY_ONE)
    monkeypatch.setattr(least_clicks, "find_least_clicks", lambda board: ss.least_clicks(board, work_limit=0))
    assert ss.with_clicks_above_least(library.runs(), library=library)["clicks_above_least"].isna().all()


def test_progress_plots_the_clicks_above_the_least(site, library, cli, tmp_path):
    played = list(games(6, "beginner", lucky=True))
    library.add(played)
    best = min(ss.analyze(run).clicks - ss.least_clicks(run).least_clicks for run in played)
    while (answer := site.fetch("/progress?metric=clicks_above_least")).status == 202:
        pass
    assert f"6 wins, best {best}" in answer.text
    cli("progress", "--metric", "clicks_above_least", "--out", tmp_path / "clicks.svg")
    assert "Clicks above the least" in (tmp_path / "clicks.svg").read_text(encoding="utf-8")


def test_the_list_of_games_marks_one_played_for_efficiency(site, library):
    library.add(ONE_BY_ONE)
    assert "for efficiency" not in site.fetch("/games").text
    library.add(run_of(RING, left(0, 0), left(1, 1), game_mode="efficiency"))
    assert "for efficiency" in site.fetch("/games").text
