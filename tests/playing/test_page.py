"""The play page in Chromium, with real mouse events."""

import json
import re

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.game import EventType, deal
from speedstats.replay.text import headline
from speedstats.ui.numbers import seconds
from tests.playing.browsing import Player
from tests.waiting import soon

ROWS = ["*...*", ".....", "*...*", ".....", "*...*"]
CLOSED = ["_____"] * 5


@pytest.fixture
def board_file(tmp_path):
    path = tmp_path / "board.json"
    path.write_text(
        json.dumps({"board": ROWS, "events": [{"t_ms": 0, "type": "left", "x": 1, "y": 1}]}), "utf-8"
    )
    return path


def test_a_seeded_game_is_won_lost_stored_and_replayed(page, serve, library, cli, tmp_path):
    name = "</script><img src=x onerror=alert(1)>Žofia"
    saved = tmp_path / "hry [ž]"
    server = serve("play", "--level", "5x5/4", "--seed", 1, "--player", name, "--save", saved)
    player = Player(page, server.url)
    board = deal(5, 5, 4, seed=1)
    player.do(0, 0)
    player.sees(["..2__", "..2__", "..1__", "111__", "_____"])
    player.do(3, 1, "+right -right")
    player.do(2, 2, "+left +right -left -right")
    player.do(1, 4, "+right")
    player.do(1, 3, "+left -left -right")
    player.sees(["..2__", "..2#_", "..12_", "1111_", "1#1__"])
    assert page.inner_text("#mines-left") == "2"
    for x, y in [(4, 0), (4, 1), (4, 2), (3, 4), (4, 4)]:
        player.do(x, y)
    player.reaches("won")
    won = player.stored(library)
    assert (won.right_effective, won.chords_effective, won.one_five_effective) == (2, 2, 1)
    assert (won.board, won.player, won.game_mode, won.rankable) == (board, name, "known_board", False)
    assert page.inner_text("#mines-left") == "0"
    final = ["..2#2", "..2#2", "..122", "1111#", "1#111"]
    player.sees(final)

    page.keyboard.press("r")
    viewer = page.frame_locator("#viewer")
    expect(viewer.locator("header")).to_contain_text(name)
    frame = page.frames[1]
    frame.wait_for_function("() => window.viewer && document.hasFocus()")
    frame.wait_for_function(
        "rows => `${viewer.board.rows()}` === `${rows}`", arg=final
    )  # it plays to the end
    page.keyboard.press("Home")
    assert frame.evaluate("viewer.board.rows()") != final
    scrub = viewer.locator("#scrub")
    scrub.fill(scrub.get_attribute("max"))
    assert frame.evaluate("viewer.board.rows()") == final
    assert viewer.locator("img").count() == 0
    page.evaluate(
        """() => addEventListener("message", () => (window.focused = document.activeElement.tagName))"""
    )
    page.keyboard.press("Escape")
    expect(page.locator("#watching")).to_be_hidden()
    assert page.evaluate("window.focused") == "BODY"  # so that the very next key is the game's

    player.restart("Space")
    player.do(*board.xy(board.layout.index(0)))
    player.do(*board.xy(board.layout.rindex(1)))
    player.reaches("lost")
    lost = player.stored(library)
    assert lost.result == "lost"
    assert page.locator("#tally dd").all_inner_texts() == ["2", "50%", seconds(won.time_s), "-"]
    assert sorted(ss.analyze(file).result for file in saved.iterdir()) == ["lost", "won"]
    assert cli("replay", "last", "--html", tmp_path / "last.html").status == 0
    assert headline(lost.figures()) in (tmp_path / "last.html").read_text("utf-8")


def test_a_wrong_flag_still_counts_after_a_loss_as_in_the_replay(page, serve, board_file):
    player = Player(page, serve("play", "--board", board_file).url)
    player.do(1, 1)
    player.do(2, 2, "+right -right")
    player.do(0, 0)
    player.reaches("lost")
    assert page.inner_text("#mines-left") == "5"
    page.keyboard.press("r")
    page.frames[1].wait_for_function("() => window.viewer?.transport.clicks === 3")
    assert page.frames[1].inner_text("#mines") == "5"


def test_no_button_sticks_and_every_way_to_chord_works(page, serve, library, board_file):
    player = Player(page, serve("play", "--board", board_file, "--question-marks", "--left-chord").url)
    assert page.inner_text("#note") == "This board is known, so the game does not count for records."
    player.do(1, 1, "+left")
    assert player.pressed() == 1
    player.do(1, 1, "+right")
    assert player.pressed() == 9
    player.do(-8, 1, "-left -right")
    player.do(0, 0, "+left")
    page.evaluate("dispatchEvent(new Event('blur'))")  # a headless window never loses the focus by itself
    page.wait_for_function("() => !play.board.pressed.size")
    player.do(0, 0, "-left")
    player.do(4, 4, "+right -right +right -right")
    player.sees([*CLOSED[:4], "____?"])

    for x, y, buttons in [(1, 0, "+left -left"), (0, 0, "+right -right"), (1, 0, "+middle -middle")]:
        player.do(x, y, buttons)
    player.reaches("playing")
    player.sees(["#1.1_", "22.2_", "_1.1_", "_2.2_", "_1.1?"])
    player.do(4, 0, "+right -right")
    player.do(3, 0)
    player.do(0, 2, "+right -right")
    page.keyboard.down("Shift")
    player.do(1, 2)
    page.keyboard.up("Shift")
    player.sees(["#1.1#", "22.22", "#1.1_", "22.2_", "_1.1?"])
    player.do(4, 3)
    game = player.stored(library)
    assert (game.result, game.left_clicks, game.chords, game.chords_effective) == ("won", 2, 3, 3)
    assert EventType.MOVE in game.run.events.type


def test_abandoned_games_and_a_closed_tab_are_stored(page, serve, library, board_file):
    player = Player(page, serve("play", "--board", board_file).url)
    player.restart()  # nothing was opened, so this is no game
    for y, key in enumerate(["F2", "Space", "a"]):
        player.do(1, y)
        player.reaches("playing")
        player.restart(key)
        player.sees(CLOSED)
    player.do(1, 3)
    player.reaches("playing")
    page.close()
    soon(lambda: len(library) == 4)
    assert list(library.runs().result) == ["unfinished"] * 4


def test_the_page_says_when_the_server_goes_away_and_ctrl_c_loses_nothing(page, serve, library, board_file):
    server = serve("play", "--board", board_file)
    player = Player(page, server.url)
    player.do(1, 1)
    player.do(0, 0)
    player.reaches("lost")
    player.restart()
    player.do(1, 2)
    player.reaches("playing")
    server.interrupt()
    expect(page.locator("#gone")).to_contain_text("speedstats has stopped")
    assert sorted(library.runs().result) == ["lost", "unfinished"]


def test_options_deal_what_they_ask_for_or_say_why_not(page, serve, board_file):
    player = Player(page, serve("play").url)
    page.click("#more")
    page.fill("#mines", "480")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("cannot have 480 mines")
    page.fill("#text", "<b>no board</b>")
    page.keyboard.press("Enter")
    player.reaches("refused")
    assert page.locator("#problem *").count() == 0
    expect(page.locator("#problem")).to_contain_text("not a board link")
    page.fill("#text", re.search(r"\?b=\S+\w", page.inner_text("#problem"))[0])
    page.keyboard.press("Enter")
    player.sees(["_" * 9] * 9)
    page.set_input_files("#file", board_file)
    player.sees(CLOSED)
    expect(page.locator("#problem")).to_be_hidden()
    page.get_by_role("button", name="Intermediate").click()
    player.reaches("ready")  # a size is remembered only once it has been dealt
    page.locator("#cell").fill("32")
    page.reload()
    player.reaches("ready")
    assert page.locator("#board").bounding_box()["width"] == 16 * 32
    assert page.inner_text("#note") == ""


def test_no_guess_play_is_stored_as_such_and_can_be_switched_off(page, serve, library):
    server = serve("play", "--level", "intermediate", "--no-guess")
    player = Player(page, server.url)
    expect(page.locator("#note")).to_contain_text("needs no guess")
    player.do(0, 0)
    player.reaches("playing")
    assert page.evaluate("play.board.cells[0]") == "."
    page.click("#more")
    page.once("dialog", lambda dialog: dialog.accept())
    page.uncheck("#no_guess")
    expect(page.locator("#note")).to_have_text("")
    server.interrupt()
    assert library.runs()["game_mode"].tolist() == ["no_guess"]


def test_same_board_is_that_of_the_result_shown_and_each_try_is_a_game(page, serve, library):
    server = serve("play", "--level", "16x16/200")
    player = Player(page, server.url)
    player.do(0, 0)
    player.reaches("playing")
    for x in range(1, 16):
        player.do(x, 0)
    board = player.stored(library).board
    player.restart()
    player.do(5, 5)
    player.reaches("playing")
    player.restart()  # abandoned, so the first game's result is still shown
    for _ in range(2):
        page.click("#again")
        player.reaches("ready")
        player.do(*board.xy(board.layout.index(1)))
        player.reaches("lost")
        game = player.stored(library)
        assert (game.board, game.time_s) == (board, 0)
    assert list(library.runs().result) == ["lost", "unfinished", "lost", "lost"]
    assert page.inner_text("#sitting-boards") == "Custom 16x16/200, known boards"


def test_the_level_and_its_sitting_outlast_a_reload_and_a_refused_size(page, serve):
    Player(page, (first := serve("play", "--level", "intermediate")).url)
    first.interrupt()
    player = Player(page, serve("play").url)
    assert page.evaluate("play.board.width") == 16
    player = Player(page, serve("play", "--level", "expert").url)
    for level, games in (("Intermediate", 1), ("Expert", 2)):
        page.get_by_role("button", name=level).click()
        for _ in range(games):
            player.reaches("ready")
            player.do(3, 3)
            player.reaches("playing")
            page.keyboard.press("Space")
        expect(page.locator("#sitting-boards")).to_have_text(level)
        expect(page.locator("#tally dd").first).to_have_text(str(games))
    page.get_by_role("button", name="Intermediate").click()
    player.reaches("ready")
    page.click("#more")
    page.fill("#mines", "256")
    page.keyboard.press("Enter")
    player.reaches("refused")
    page.reload()
    player.reaches("ready")
    assert (page.evaluate("play.board.width"), page.inner_text("#mines-left")) == (16, "40")
    expect(page.locator("#sitting-boards")).to_have_text("Intermediate")
    assert page.locator("#tally dd").all_inner_texts() == ["1", "0%", "-", "-"]


# Messages to the server wait while `window.delayed` is a list.
SLOW_SERVER = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  if (window.delayed) delayed.push(() => send.call(this, data));
  else send.call(this, data);
};
window.catchUp = () => { for (const go of delayed) go(); window.delayed = null; };"""


def test_a_long_deal_shows_progress_and_keeps_the_first_click_off_the_clock(page, serve, library, board_file):
    page.add_init_script(SLOW_SERVER)
    player = Player(page, serve("play", "--board", board_file).url)
    page.evaluate("window.delayed = []")
    page.keyboard.press("F2")
    player.do(1, 1)
    expect(page.locator("#waiting")).to_contain_text(re.compile(r"Looking for a board\.\.\. ([2-9]|\d\d) s"))
    dealt_ms = page.evaluate("catchUp(), performance.now()")
    player.reaches("playing")
    expect(page.locator("#waiting")).to_be_hidden()
    player.sees(["_____", "_2___", *CLOSED[2:]])
    player.do(0, 0)
    ended_ms = page.evaluate("performance.now()")
    game = player.stored(library)
    assert game.left_clicks == 2
    assert 1000 * game.time_s <= ended_ms - dealt_ms + 1

    player.restart()  # a no-guess board keeps the player waiting at the first click
    page.evaluate("window.delayed = []")
    player.do(1, 1)
    expect(page.locator("#waiting progress")).to_be_visible()
    page.evaluate("catchUp()")
    expect(page.locator("#waiting")).to_be_hidden()


def test_the_advice_for_a_3bv_range_works_and_space_ticks_a_checkbox(page, serve):
    player = Player(page, serve("play", "--level", "expert").url)
    page.click("#more")
    page.fill("#least", "400")
    page.keyboard.press("Enter")
    player.reaches("refused")
    advice = re.search(r"try (\d+) to (\d+)", page.inner_text("#problem"))
    for field, value in zip(("#least", "#most"), advice.groups(), strict=True):
        page.fill(field, value)
        page.keyboard.press("Enter")
    player.reaches("ready")
    expect(page.locator("#problem")).to_be_hidden()

    page.focus("#question_marks")
    page.keyboard.press("Space")
    expect(page.locator("#question_marks")).to_be_checked()
