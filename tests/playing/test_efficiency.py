"""Playing for efficiency."""

import re

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.language import _, speaking
from speedstats.playing import live
from speedstats.playing.messages import NewGame
from tests.limits import set_limit
from tests.playing.browsing import Player
from tests.replay.test_hindsight import ONE_BY_ONE
from tests.support import at, left, run_of


def prepare(**asked):
    return live.prepare(NewGame(size=(8, 8, 10), way="efficiency", **asked), None, None)


def test_the_board_allows_the_efficiency_wherever_the_first_click_is():
    deal = prepare(efficiency=160, bbbv=(15, 64), seed="7")
    for cell in range(64):
        board = deal.for_first_click(cell)
        assert not board.layout[cell]
        assert board.bbbv >= 15
        assert ss.least_clicks(board).best_ioe >= 1.6


def test_an_efficiency_out_of_reach_is_refused_with_one_that_can_be_dealt(monkeypatch):
    set_limit(monkeypatch, cells_tried_for_efficiency=64 * 300)
    with pytest.raises(ss.SpeedstatsError, match="allows 900% efficiency") as refusal:
        prepare(efficiency=900, seed="1")
    offered = int(re.search(r"try (\d+)%", str(refusal.value))[1])
    assert ss.least_clicks(prepare(efficiency=offered, seed="2").board).best_ioe >= offered / 100 > 1.3


def test_no_deal_for_efficiency_is_standard():
    asked = ({}, {"efficiency": 120}, {"no_guess": True}, {"seed": "1"})
    assert [prepare(**one).game_mode for one in asked] == ["efficiency"] * 4
    with pytest.raises(ss.SpeedstatsError, match="no-guess"):
        prepare(efficiency=120, no_guess=True)


@pytest.mark.parametrize(
    "asked", [{"efficiency": 1.5}, {"efficiency": 5}, {"efficiency": 150, "way": "path"}]
)
def test_a_wrong_efficiency_is_refused(asked):
    with pytest.raises(ss.SpeedstatsError, match="efficiency"):
        ss.play(**asked)


def test_such_a_win_is_marked_and_holds_no_record_even_after_a_rebuild(library, cli):
    run = ss.least_clicks(ss.deal(8, 8, 10, seed=1)).to_run()
    library.add(run.replace(game_mode="efficiency"))
    library.rebuild()
    row = library.find("last")
    assert (row["game_mode"], row["rankable"]) == ("efficiency", False)
    assert cli("analyze", "last").out.splitlines()[0] == f"Beginner, won in {row['clicks']} clicks"
    assert ss.bests(library.runs()).empty
    assert ss.analyze(run.replace(game_mode="standard")).rankable


def test_such_wins_are_placed_by_efficiency_and_not_by_time(library, site):
    for wasted, ms in ((0, 9000), (2, 1000)):
        clicks = at(0, left(1, 0)), *[left(1, 0)] * wasted, at(ms, left(3, 0))
        library.add(run_of(["*.*."], *clicks).replace(game_mode="efficiency"))
    for game in library.runs().itertuples():
        shown = re.sub(r"\s*(<[^>]*>\s*)+", " ", site.fetch(f"/games/{game.id}").text)
        assert f"By efficiency {1 if game.time_s > 5 else 2} of 2 wins" in shown
        assert "By time" not in shown


def test_a_format_with_no_such_mode_keeps_the_game_out_of_records(tmp_path):
    ss.write(ONE_BY_ONE.replace(game_mode="efficiency"), tmp_path / "game.evf")
    assert ss.read(tmp_path / "game.evf").game_mode == "other"


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_clicks_are_counted_and_then_the_lost_ones_are_marked(page, serve, library, lang):
    server = serve("play", "--level", "3x1/1", "--way", "efficiency")
    player = Player(page, f"{server.url}&lang={lang}")
    expect(page.locator("#efficiency")).to_be_visible()
    expect(page.locator("#clock")).to_have_text("0")
    player.do(1, 0)  # the mine is on one side of it
    player.do(1, 0)
    expect(page.locator("#clock")).to_have_text("2")
    player.do(0, 0)
    with speaking(lang):
        expect(page.locator("#count-label")).to_have_text(_("Lost clicks"))
        assert page.text_content("#clock-label") == _("Clicks")
    server.interrupt()
    run = library.read("last")
    found = ss.lost_clicks(run)
    assert run.game_mode == "efficiency"
    assert page.locator("#hindsight-lines b").all_inner_texts() == ["1", str(found.total)]
    assert page.locator("#marks .slip").count() == len(found.lost) >= 2
