from datetime import timedelta

import pytest
from lxml import html
from playwright.sync_api import expect

from tests.library.games import NOON, history, loss, row, win

DAY = timedelta(1)


def text_of(site, path, id):
    answer = site.fetch(path)
    assert answer.status == 200
    return " ".join(html.fromstring(answer.text).get_element_by_id(id).text_content().split())


def id_of(library, time_s):
    return library.runs(time=(time_s, time_s)).id.item()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_game_is_watched_reviewed_and_saved(site, page, library, lang):
    library.add(loss(3))
    site.open(page, f"/games/last?at=2.5&lang={lang}")
    viewer = page.frame_locator("#viewer")
    expect(viewer.locator("#time")).to_have_text("2.50")
    assert viewer.locator("#keys kbd", has_text="Esc").count() == 0
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(
            "() => Math.abs(viewer.offsetHeight - viewer.contentDocument.body.offsetHeight) <= 1"
            " && document.documentElement.scrollWidth <= innerWidth"
        )
    moment = page.locator("#review a[data-at]").first
    moment.click()
    at_ms = round(float(moment.get_attribute("data-at")) * 1000)
    page.wait_for_function("ms => viewer.contentWindow.viewer.transport.ms === ms", arg=at_ms)
    with page.expect_download() as saved:
        page.click("#save-viewer")
    assert saved.value.path().read_text(encoding="utf-8").count("<h1>") == 1
    page.click("#save-gif")
    with page.expect_download() as saved:
        page.click("#download")
    assert saved.value.suggested_filename.endswith(".gif")
    assert saved.value.path().read_bytes().startswith(b"GIF89a")


def test_its_figures_review_and_comparison_are_the_terminals(site, library, cli):
    library.add(win(2), win(3, NOON + DAY), loss(1, NOON - DAY))
    a, b, lost = (id_of(library, time_s) for time_s in (3, 2, 1))
    page = html.fromstring(site.fetch(f"/games/{lost}").text)
    for command, xpath in (("analyze", "//*[@id='figures']//td/b"), ("review", "//*[@id='review']/dl/dd")):
        printed = " ".join(cli(command, lost).out.split())
        shown = [node.text_content() for node in page.xpath(xpath)]
        assert len(shown) >= 3
        assert [text for text in shown if text not in printed] == []
    printed = " ".join(cli("compare", a, b, "--details").out.split())
    page = html.fromstring(site.fetch("/games/compare", {"id": [a, b]}).text)
    shown = [" ".join(cell.text for cell in line) for line in page.xpath("//tbody/tr")]
    assert shown[0] == "Time 3.00 2.00 +1.00"
    assert [
        text
        for text in shown + page.xpath("//*[@id='verdict']//*[self::h2 or self::p]/text()")
        if text not in printed
    ] == []
    assert site.fetch(f"/games/{a}/compare/{b}/race.png").body.startswith(b"\x89PNG")


def test_the_terminal_too_says_that_a_race_across_levels_is_not_fair(cli, samples):
    said = cli("compare", samples / "beginner_nf_won.mvf", samples / "run.json").out
    assert "not a fair race" in " ".join(said.split())


def test_a_win_is_placed_among_its_players_rankable_wins(site, library):
    library.add(win(5), win(4, NOON + DAY), win(3, NOON + 2 * DAY), win(6, NOON + 3 * DAY), loss(1))
    library.add(win(2, game_mode="known_board"))
    library.add(win(1.5, player="Simulated Bo"), rival=True)
    places = {
        time_s: text_of(site, f"/games/{id_of(library, time_s)}", "place") for time_s in (1, 1.5, 2, 3, 4, 6)
    }
    assert "This is your best Beginner time. By time1of 4 wins" in places[3]
    assert "when you played it. By time2of 4 wins" in places[4]
    assert "your games By time4of 4 wins" in places[6]
    assert "their best Beginner time in your library. By time1of 1 win" in places[1.5]
    assert "would not accept this win" in places[2]
    assert "Only a win has a place." in places[1]


def test_a_game_with_no_replay_shows_the_figures_that_it_has(site, library):
    library.add(history(row(1.5, NOON - DAY)), win(2))
    figures = text_of(site, "/games/pb:beginner", "all-figures")
    assert figures.startswith("Time1.50")
    assert ("Clicks7" in figures, "1.5 clicks" in figures) == (True, False)
    assert text_of(site, "/games/pb:beginner", "instead") == "Watch your 2.00 s game instead."
    assert "A took 0.50 s less than B." in text_of(site, "/games/pb:beginner/compare/last", "verdict")
    assert "has no replay" in text_of(site, "/games/last/viewer?ghost=pb:beginner", "ghost-stand-in")
    assert "no replay" in text_of(site, f"/games/{id_of(library, 1.5)}", "no-replay")


@pytest.mark.parametrize(
    ("path", "status"),
    [("zzz", 404), ("pb:expert", 404), ("last?ghost=zzz", 404), ("last?at=soon", 400), ("last?at=nan", 400)],
)
def test_a_wrong_address_gets_a_page_that_says_so(site, library, path, status):
    library.add(win(2))
    answer = site.fetch(f"/games/{path}")
    assert (answer.status, 'id="problem"' in answer.text) == (status, True)
