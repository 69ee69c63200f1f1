from html import unescape

import pytest
from playwright.sync_api import expect

import speedstats as ss
from speedstats.coaching import profile_text as wording
from speedstats.language import speaking
from tests.coaching.players import games


@pytest.fixture
def rivals(library):
    library.add(
        games(10, "beginner", lucky=True) + games(10, "beginner", lucky=True, think_ms=40, name="Ann")
    )
    library.mark_rivals("Ann")
    return library


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_coach_page_starts_with_the_profile_and_compares(rivals, site, page, lang):
    def shows(**comparison):
        found = ss.profile(rivals, **comparison)
        with speaking(lang):
            expect(page.locator("#profile h2")).to_have_text(wording.title(found))
            expect(page.locator(".factor h3")).to_have_text([part.heading for part in wording.parts(found)])

    site.open(page, f"/coach?lang={lang}")
    shows()
    page.locator("[name=goal]").fill("3,5")
    page.locator("[name=goal]").press("Enter")
    shows(goal_s=3.5)
    page.locator("form:has([name=rival]) button").click()
    shows(rival="Ann")
    picture = page.locator("#profile img")
    assert "rival=Ann" in picture.get_attribute("src")
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_a_comparison_that_cannot_be_made_keeps_the_page_and_its_form(rivals, site):
    for query, cause in (("goal=soon", "is not a number"), ("split=then", "is not a date")):
        while (answer := site.fetch(f"/coach?{query}")).status == 202:
            pass
        assert cause in unescape(answer.text)
        assert 'name="goal"' in answer.text and 'id="looked-at"' in answer.text
