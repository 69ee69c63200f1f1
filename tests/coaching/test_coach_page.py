import threading
from html import unescape

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.game import LEVELS
from tests.coaching.players import games


@pytest.fixture
def flagger(library):
    library.add(games(14, unused_flag_rate=0.5, lucky=True))
    return library


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_advice_leads_to_its_example_and_its_practice(flagger, site, page, lang):
    site.open(page, f"/coach?lang={lang}")
    first = page.locator(".advice").first
    expect(first).to_be_visible()
    found = ss.coach(flagger)
    moment = found.advice[0].moment
    expect(page.locator(".advice")).to_have_count(len(found.advice))
    example = first.locator("[data-example]").get_attribute("href")
    assert example == f"/games/{moment.id}?at={moment.command.split()[-1]}"
    expect(first.locator(".how p")).to_be_hidden()
    first.locator(".how summary").press("Enter")
    expect(first.locator(".how p")).to_be_visible()
    first.locator("[data-practise]").click()
    page.wait_for_selector("body[data-state=ready]")
    assert page.evaluate("play.board.width") == LEVELS[found.level].width


def test_the_advice_is_the_terminals_for_the_same_filters(flagger, site, cli):
    while (answer := site.fetch("/coach?style=FL&time_most=900")).status == 202:
        assert "<progress" in answer.text
    records = cli("coach", "--json", "--style", "FL", "--time", 0, 900).records
    assert answer.text.count('class="card advice"') == len(records) > 0
    assert answer.text.count("Cells are (column, row)") == 1
    for record in records:
        for key in ("title", "evidence", "method", "practice"):
            assert record[key] in unescape(answer.text)


def test_with_nothing_to_coach_from_it_says_what_to_do(site, library):
    assert "Import your replays first" in site.fetch("/coach").text
    library.add(games(1, "beginner"))
    assert "No game fits these filters" in site.fetch("/coach?level=expert").text
    assert site.fetch("/coach?level=hard").status == 400


def test_games_that_arrive_during_a_review_wait_for_it(site, library, monkeypatch):
    finish, reviews = threading.Event(), []

    def held(work, progress):
        reviews.append(work)
        finish.wait(30)
        return work(progress)

    monkeypatch.setattr("speedstats.coaching.pages.apart", held)
    for game in games(3, "beginner"):
        library.add(game)
        assert site.fetch("/coach").status == 202
    assert len(reviews) == 1
    finish.set()
    while (answer := site.fetch("/coach")).status == 202:
        pass
    assert ("only 3 Beginner replays" in answer.text, len(reviews)) == (True, 2)
