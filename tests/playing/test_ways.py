"""The ways of playing: ordinary games with one habit marked and counted."""

import numpy as np
import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.analysis import headings
from speedstats.analysis.clicks import clicks_of
from speedstats.playing import live as deals
from speedstats.playing.live import LiveGame
from speedstats.playing.messages import CELL_SIZE, NewGame
from tests.coaching.players import games
from tests.playing.browsing import Player
from tests.support import chord, left, right, run_of


def live(run, way):
    playing = LiveGame(deals.known(run.board), NewGame(way=way))
    x, y = (np.floor(axis * CELL_SIZE / run.cell_size) for axis in (run.events.x, run.events.y))
    playing.feed(
        np.column_stack([run.events.t_ms - run.events.t_ms[0], run.events.type, x, y]).astype(int).tolist()
    )
    return playing


def test_each_way_counts_what_the_coach_counts():
    (run,) = games(1, lucky=True, wasted_click_rate=0.2, unused_flag_rate=0.3, detour_rate=0.2)
    review = ss.review(run)
    (sums,) = headings.sums_of(headings.as_arrays(clicks := clicks_of(review.game.replay)))
    figures = review.game.to_dict()
    counts = [len(live(run, way).count.slips) for way in ("wasted", "flags", "path")]
    assert min(counts) > 0
    assert counts == [
        figures["clicks"] - figures["clicks_effective"],
        headings.cases(sums, "unused_flags"),
        sum(map(bool, clicks["detour"])),
    ]


def test_a_flag_is_marked_when_it_is_taken_back_or_past_use_and_not_before():
    rows = ["*......*.", "........*"]

    def slips(*actions):
        return live(run_of(rows, *actions), "flags").count.slips

    assert slips(left(1, 0), right(0, 0)) == []
    assert slips(left(1, 0), right(0, 0), right(0, 0)) == [(0, "taken_back")]
    assert slips(left(1, 0), right(0, 0), chord(1, 0)) == []
    assert slips(left(3, 0), right(0, 0), left(0, 1)) == [(0, "unused_flags")]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_wasted_click_is_marked_at_once_in_an_ordinary_game(page, serve, library, lang):
    server = serve("play", "--level", "expert", "--way", "wasted")
    player = Player(page, f"{server.url}&lang={lang}")
    expect(page.locator("#count")).to_have_text("0")
    player.do(3, 2)
    player.do(3, 2)
    expect(page.locator("#count")).to_have_text("1")
    mark, board = page.locator("#marks .slip").bounding_box(), page.locator("#board").bounding_box()
    assert (mark["x"] - board["x"], mark["y"] - board["y"]) == pytest.approx((72, 48), abs=1)
    page.once("dialog", lambda dialog: dialog.accept())
    page.select_option("#way", "usual")
    expect(page.locator("#counted")).to_be_hidden()
    expect(page.locator("#marks .slip")).to_have_count(0)
    server.interrupt()
    assert (library.read("last").game_mode, library.read("last").extra["way"]) == ("standard", "wasted")


def test_an_unknown_way_is_refused():
    with pytest.raises(ss.SpeedstatsError, match="not a way of playing"):
        ss.play(way="backwards")
