"""Practice over time in the app: rounds that outlast a kill, what is due, and whether it worked."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.library.practice import read_rounds
from tests.coaching.test_drill_page import WALL, cell_with, next_round
from tests.coaching.test_drills_effect import played
from tests.playing.browsing import Player
from tests.support import at, left, run_of


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_miss_outlasts_a_kill_and_comes_back(serve, site, page, library, lang):
    library.add(run_of(WALL, at(0, left(0, 2)), at(800, left(1, 0))))
    server = serve("drill", "--kind", "losses")
    player = Player(page, server.url, "intro")
    message, boxes = next_round(player)
    player.do(*cell_with(1, message, boxes["place"]))
    player.reaches("done")
    server.process.kill()
    expect(page.locator("#due")).to_have_text("1")

    site.open(page, f"/?lang={lang}")
    page.click("#drills .button")
    player.reaches("intro")
    message, boxes = next_round(player)
    player.do(*cell_with(0, message, boxes["place"]))
    player.reaches("done")
    first, second = read_rounds(library.disk).rounds
    assert (first.right, second.right, first.spot == second.spot, first.turn != second.turn) == (
        False,
        True,
        True,
        True,
    )
    expect(page.locator("#due")).to_have_text(str(int(second.slow)))
    page.click("#history")
    expect(page.locator("tbody tr")).to_have_count(len(ss.practice(library).patterns))


def test_a_round_that_cannot_be_stored_says_so(site, page, library):
    library.folder.mkdir(exist_ok=True)
    library.disk.practice.write_text("in the way", encoding="utf-8")
    player = Player(page, f"{site.root}/drill?kind=aim&token={site.app.door.token}", "intro")
    for mark in next_round(player)[0]["marks"]:
        player.do(*mark["box"][:2])
    player.reaches("answered")
    expect(page.locator("#headline")).to_have_class("won")
    expect(page.locator("#unsaved")).to_contain_text("not saved yet")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_figure_is_chosen_at_the_coach_and_followed_in_today(site, page, library, lang):
    library.add(played(5, datetime(2025, 1, 1), 0.5))
    site.open(page, f"/coach?lang={lang}")
    page.select_option("#focus select", "wasted")
    page.click("#focus button")
    page.wait_for_selector("#focus [data-verdict=too_few_games]")
    soon = datetime.now() + timedelta(minutes=1)
    library.add(played(12, soon, 0.5, seed=100) + played(14, soon + timedelta(hours=2), 0, seed=200))
    site.open(page, "/")
    page.wait_for_selector("#practice [data-verdict=better]")
    assert page.get_attribute("[data-practise]", "href") == "/play?level=beginner&way=wasted"
    page.click("#stop-working")
    expect(page.locator("#verdict")).to_have_count(0)
    assert ss.practice(library).worked is None


def test_with_nothing_to_show_the_pages_say_so(site):
    assert "You have not done a drill yet." in site.fetch("/drill/history").text
    assert "Nothing is due today." in site.fetch("/drill?kind=due").text
    assert site.fetch("/coach/work-on", {"figure": "luck"}).status == 400
    assert site.fetch("/play?way=backwards").status == 400
