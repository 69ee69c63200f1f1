import threading
from html import unescape

import pytest
from playwright.sync_api import expect

import speedstats as ss
from tests.coaching.players import games
from tools.planted import wins


@pytest.fixture
def flagger(library):
    library.add(wins(14, unused_flag_rate=0.5))
    return library


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_from_the_picture_down_to_an_example_and_its_practice(flagger, site, page, lang):
    site.open(page, f"/coach?lang={lang}")
    first = page.locator(".advice").first
    expect(first).to_be_visible()
    found = ss.coach(flagger)
    expect(page.locator(".advice")).to_have_count(len(found.advice))
    under = page.locator(".tree details > div").first
    expect(under).to_be_hidden()
    page.locator(".tree summary").first.click()
    expect(under).to_be_visible()
    page.locator("[name=goal]").fill("12,5")
    page.locator("[name=goal]").press("Enter")
    picture = page.locator("#profile img[src*=goal]")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert "12.5" in picture.get_attribute("alt")
    practise = first.locator("[data-practise]").get_attribute("href")
    assert practise == "/play?level=intermediate&way=flags"
    first.locator("[data-example]").click()
    moment = found.advice[0].moment
    expect(page.frame_locator("#viewer").locator("#caption .ringed")).to_have_text(
        f"({moment.x}, {moment.y})"
    )
    expect(page.locator("#account .tree")).to_be_visible()


def fetched(site, address):
    while (answer := site.fetch(address)).status == 202:
        assert "<progress" in answer.text
    return unescape(answer.text)


def test_the_advice_is_the_terminals_for_the_same_filters(flagger, site, cli):
    page = fetched(site, "/coach?style=FL&time_most=900&heading=wasted")
    records = cli("coach", "--json", "--style", "FL", "--time", 0, 900).records
    assert page.count('class="card advice"') == len(records) > 0
    assert page.count("not an experiment") == page.count("profile.png?style=FL&time_most=900&heading") == 1
    for record in records:
        for key in ("title", "evidence", "method", "practice"):
            assert record[key] in page
    for query, cause in (("goal=soon", "is not a number"), ("split=then", "is not a date")):
        page = fetched(site, f"/coach?{query}")
        assert cause in page and 'name="goal"' in page and 'class="card advice"' in page


def test_with_nothing_to_coach_from_it_says_what_to_do(site, library):
    assert "Import your replays first" in site.fetch("/coach").text
    library.add(games(1, "beginner"))
    assert "No game fits these filters" in site.fetch("/coach?level=expert").text
    assert 'id="faults"' in fetched(site, "/coach?level=hard")


def test_games_that_arrive_during_a_review_wait_for_it(site, library, monkeypatch):
    finish, reviews = threading.Event(), []

    def held(work, progress):
        reviews.append(work)
        finish.wait(30)
        return work(progress)

    monkeypatch.setattr("speedstats.coaching.pages.apart", held)
    for game in games(3, "beginner", lucky=True, style="NF"):
        library.add(game)
        assert site.fetch("/coach").status == 202
    assert len(reviews) == 1
    finish.set()
    while (answer := site.fetch("/coach")).status == 202:
        pass
    assert ("We looked at 3 wins" in answer.text, len(reviews)) == (True, 2)
