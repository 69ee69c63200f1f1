"""What Play and Drills show is in force after Back, Forward and a reload, and in spite of gestures."""

import json

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.library.practice import read_rounds
from tests.coaching.test_drill_page import next_round
from tests.playing.browsing import Player

# As Edge, 360 and Sogou can: when the right button goes up after a drag, the browser acts.
GESTURES = """{
  let from = null;
  window.gesture = () => history.back();
  addEventListener("mousedown", (event) => { if (event.button === 2) from = event; }, true);
  document.addEventListener("mouseup", (event) => {
    if (event.button !== 2 || Math.hypot(event.x - from.x, event.y - from.y) < 10) return;
    addEventListener("mouseup", () => gesture(), { once: true });
  });
}"""


def arrive(page, site, path, state="ready"):
    """From another page, which Back leads to."""
    site.open(page, "/drill/history")
    return Player(page, site.root + path, state)


def give_board(player, rows):
    text = json.dumps({"board": rows, "events": []})
    player.page.set_input_files(
        "#file", {"name": "b.json", "mimeType": "text/plain", "buffer": text.encode()}
    )
    player.sees(["_" * len(row) for row in rows])
    player.reaches("ready")


def lose(player, board):
    player.do(*board.xy(board.layout.index(1)))
    player.reaches("lost")
    expect(player.page.locator("#game-page")).to_be_visible()


def lit(page):
    return page.locator("#levels [aria-pressed=true]")


def test_the_choices_hold_after_back_forward_a_reload_and_a_restored_page(page, site, library):
    page.set_viewport_size({"width": 1366, "height": 650})
    player = arrive(page, site, "/play?level=beginner&way=wasted")
    page.get_by_role("button", name="Expert").click()
    page.select_option("#way", "efficiency")
    page.click("#more")
    page.check("#no_guess")
    for field, value in (("#least", "100"), ("#seed", "7")):
        page.fill(field, value)
        page.keyboard.press("Enter")
    page.click("#more")
    board = ss.deal_no_guess(30, 16, 99, seed=7, first_click=(3, 3), bbbv=(100, 65025))

    def start():
        player.reaches("ready")
        expect(lit(page)).to_have_text("Expert")
        shown = [page.input_value(field) for field in ("#way", "#least", "#seed")]
        assert (shown, page.is_checked("#no_guess")) == (["efficiency", "100", "7"], True)
        player.do(3, 3)
        player.reaches("playing")

    start()
    place = page.locator("#board").bounding_box()
    lose(player, board)
    assert page.locator("#board").bounding_box() == place
    for part in ("#board", "#headline", "#game-page", "#summary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.click("#game-page")
    page.wait_for_url("**/games/*")
    page.go_back()
    start()
    page.reload()
    start()
    with page.expect_event("load"):  # as from the back-forward cache, which is off in tests
        page.evaluate(
            "setTimeout(() => dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true})))"
        )
    player.reaches("ready")
    page.evaluate("history.back()")
    page.wait_for_url("**/drill/history")
    page.go_forward()
    start()
    lose(player, board)
    runs = [library.read(run_id) for run_id in library.runs()["id"]]
    assert [(run.game_mode, run.board) for run in runs] == [("efficiency", board)] * 4


def test_the_same_board_an_option_and_a_replay_do_what_the_page_shows(page, site, library):
    player = arrive(page, site, "/play?way=efficiency")
    board = ss.deal(8, 8, 10, seed=1)
    give_board(player, board.rows())
    page.reload()
    player.reaches("ready")
    assert page.input_value("#file").endswith("b.json")
    lose(player, board)

    entries = page.evaluate("history.length")
    for _ in range(2):
        page.click("#watch")
        expect(page.frame_locator("#viewer").locator("#scrub")).to_be_visible()
        page.click("#close")
        expect(page.frame_locator("#viewer").locator("#scrub")).to_have_count(0)
    assert page.evaluate("history.length") == entries

    page.get_by_role("button", name="Expert").click()
    player.reaches("ready")
    page.click("#again")
    player.sees(["_" * 8] * 8)
    expect(lit(page)).to_have_text("Beginner")
    player.do(*board.xy(board.numbers.index(1)))
    player.reaches("playing")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.select_option("#way", "usual")
    expect(page.locator("#way")).to_have_value("efficiency")
    assert "ends the game" in asked[0]
    lose(player, board)
    assert library.runs()[["game_mode", "clicks"]].to_numpy().tolist() == [["efficiency", n] for n in (1, 2)]
    expect(page.locator("#tally")).to_contain_text("Best efficiency")
    player.restart()
    expect(lit(page)).to_have_text("Expert")
    page.evaluate("history.back()")
    page.wait_for_url("**/drill/history")


@pytest.fixture
def gestures(page):
    page.add_init_script(GESTURES)
    return page.locator("#gestures")


def one_five(player, mine, number):
    player.do(*mine, "+right")
    player.do(*number, "+left -left -right")


def test_a_game_outlasts_gestures_and_the_player_is_told(page, gestures, site, library):
    player = arrive(page, site, "/play")
    give_board(player, ["*.*.*.*.", "........", "*.*.*.*."])
    page.reload()
    player.reaches("ready")
    place = page.locator("#board").bounding_box()
    player.do(0, 1)
    player.reaches("playing")
    for x in (0, 2):
        one_five(player, (x, 0), (x, 1))
        expect(gestures).to_be_visible()
        assert all(browser in gestures.inner_text() for browser in ("Edge", "360", "Sogou"))
        assert page.locator("#board").bounding_box() == place
        page.click("#gestures-close")

    page.evaluate("() => { window.gesture = () => location.reload() }")
    page.once("dialog", lambda dialog: dialog.dismiss())
    one_five(player, (4, 0), (4, 1))
    expect(gestures).to_be_visible()
    player.do(6, 0)
    game = player.stored(library)
    assert (game.result, game.right_effective, len(library)) == ("lost", 3, 1)


def test_the_trainer_outlasts_gestures_and_a_second_back_leaves(page, gestures, site, library):
    player = arrive(page, site, "/drill?kind=one-five", "intro")
    page.reload()
    player.reaches("intro")
    for _ in range(2):
        boxes = next_round(player)[1]
        one_five(player, boxes["flag"][:2], boxes["number"][:2])
        player.reaches("answered")
        expect(gestures).to_be_visible()
        page.click("#gestures-close")
    assert [one.right for one in read_rounds(library.disk).rounds] == [True, True]
    expect(page.locator("#round")).to_have_text("2/10")
    page.evaluate("history.back()")
    page.wait_for_url("**/drill/history")
