"""The drill page in Chromium, with real mouse events."""

import random

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.coaching.drills.due import positions_for
from speedstats.library.practice import Sheet, read_rounds
from speedstats.solver import solve_view
from speedstats.ui.scope import Scope
from tests.coaching.test_drills_memory import answer
from tests.playing.browsing import Player
from tests.support import at, left, run_of

WALL = [".*.*.", ".....", "....."]


def next_round(player):
    """The new round's message, and the boxes of its marks by look."""
    player.restart("Space")
    message = [message for message in player.received if message["op"] == "round"][-1]
    return message, {mark["look"]: mark["box"] for mark in message["marks"]}


def cell_with(risk, message, box, *, inside=True):
    """A cell chosen from only what the page was sent."""
    left, top, width, height = box
    return next(
        (x, y)
        for y, row in enumerate(solve_view(message["view"], message["mines"]).probabilities)
        for x, chance in enumerate(row)
        if chance == risk and (left <= x < left + width and top <= y < top + height) == inside
    )


def test_a_drill_is_completed_and_stores_no_game(page, serve, library):
    library.add(run_of(WALL, at(0, left(0, 2)), at(ms, left(1, 0))) for ms in (800, 900))
    before = library.disk.table.read_bytes()
    server = serve("drill", "--kind", "losses", "--seed", 1)
    player = Player(page, server.url, "intro")

    message, boxes = next_round(player)
    player.do(*cell_with(0, message, boxes["place"], inside=False))
    expect(page.locator("#remark")).to_contain_text("outside the box")
    player.do(*cell_with(0, message, boxes["place"]))
    player.reaches("answered")
    unanswered = player.received[1:-2]
    assert [(one["view"], one["marks"]) for one in unanswered] == [(message["view"], message["marks"])] * 3
    expect(page.locator("#remark")).to_be_empty()
    assert set("".join(message["view"])) == set("_.12")
    assert page.inner_text("#headline") == "Correct"
    expect(page.locator("#summary")).to_contain_text("1-2-1 Look at the numbers with a ring: 1, 2, 1")
    expect(page.locator("#summary")).to_contain_text("In the game you took")

    message, boxes = next_round(player)
    player.do(*cell_with(1, message, boxes["place"]))
    player.reaches("done")
    assert (page.inner_text("#headline"), page.inner_text("#sentence")) == (
        "Wrong",
        "That cell was sure to be a mine.",
    )
    expect(page.locator("#summary")).to_contain_text(
        "The cell with a star had to be a mine. The numbers with"
    )
    assert page.locator("#marks .star").bounding_box() == page.locator("#marks .wrong").bounding_box()
    expect(page.locator("#score")).to_contain_text("You have finished")
    expect(page.locator("#totals")).to_contain_text("1 of 2")
    assert next_round(player)[0]["round"] == 1
    server.interrupt()
    assert library.disk.table.read_bytes() == before
    assert not list(library.disk.inbox.glob("*"))


def test_what_is_due_links_to_its_game_and_is_set_only_while_it_is_due(page, site, library):
    library.add(run_of(WALL, at(0, left(0, 2)), at(800, left(1, 0))))
    run_id, sheet = library.find("last")["id"], Sheet(library.disk)
    (drill,) = positions_for(Scope(library), "losses", 1, random.Random(0)).drills
    for day in range(5):  # so slow that no answer here is
        sheet.add(answer(day, ms=10**6, spot=drill.spot))
    sheet.add(answer(5, False, spot=drill.spot))
    player = Player(page, f"{site.root}/drill?token={site.app.door.token}", "intro")
    expect(page.locator("#kinds [aria-current]")).to_have_text("Due today 1")
    message, boxes = next_round(player)
    player.do(*cell_with(0, message, boxes["place"]))
    player.reaches("done")
    expect(page.locator("#next")).to_be_hidden()
    address = page.get_attribute("#its-game", "href")
    assert (address, site.fetch(address).status) == (f"/games/{run_id}?at=0.0", 200)

    page.click("#history")
    expect(page.locator(".lead")).to_contain_text("Nothing is due today. 1 position comes back")
    for come_back in (page.go_back, page.reload):
        come_back()
        player.reaches("intro")
        expect(page.locator("#notice")).to_contain_text("Nothing is due today.")
        expect(page.locator("#kinds [aria-current]")).to_have_text("1.5 clicks")


def test_with_no_replays_the_trainer_is_offered_and_completed(page, serve, library):
    server = serve("drill", "--count", 2)
    player = Player(page, server.url, "intro")
    expect(page.locator("#notice")).to_contain_text("no replays yet")

    _, boxes = next_round(player)
    player.do(*boxes["flag"][:2], "+right")
    player.do(*boxes["number"][:2], "+left -left -right")
    player.reaches("answered")
    assert page.inner_text("#headline") == "A 1.5 click"
    ms = page.inner_text("#summary b")

    _, boxes = next_round(player)
    player.do(*boxes["flag"][:2], "+right -right")
    player.reaches("done")
    expect(page.locator("#sentence")).to_contain_text("right button too early")
    assert page.locator("#totals b").all_inner_texts() == ["1 of 2", ms]
    assert "no replays yet" in server.interrupt()
    assert [one.right for one in read_rounds(library.disk).rounds] == [True, False]
    assert not len(library)


def test_the_trainer_names_a_release_off_the_board_whichever_button_is_first(page, serve):
    player = Player(page, serve("drill", "--kind", "one-five").url, "intro")
    for releases in ("-left -right", "-right -left"):
        _, boxes = next_round(player)
        player.do(*boxes["flag"][:2], "+right")
        player.do(*boxes["number"][:2], "+left")
        player.do(-2, 2, releases)
        player.reaches("answered")
        expect(page.locator("#sentence")).to_contain_text("You let go outside the board")


def test_a_library_of_wins_is_told_why_and_what_to_do(page, serve, library):
    library.add(run_of(WALL, left(0, 2), left(0, 0), left(2, 0), left(4, 0)))
    server = serve("drill", "--kind", "losses")
    Player(page, server.url, "intro")
    expect(page.locator("#notice")).to_contain_text("All your replays are wins")
    expect(page.locator("#notice")).to_contain_text("It saves your lost games too")
    assert "speedstats drill --kind hesitations" in server.interrupt()


@pytest.mark.parametrize("options", [{"kind": "chess"}, {"count": 0}, {"levle": "expert"}, {"level": "hard"}])
def test_a_drill_that_cannot_be_is_refused(options):
    with pytest.raises(ss.SpeedstatsError):
        ss.drill(**options)
