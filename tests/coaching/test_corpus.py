"""The coach never contradicts itself, for the real career and for each entry of the cup."""

from html import unescape

import pytest

import speedstats as ss
from speedstats.career.form import main_form
from speedstats.ui.numbers import number


def assert_one_account(library):
    found, profile = ss.coach(library), ss.profile(library)
    assert found.profile == profile
    assert sum(one.cost_s.value for one in profile.factors) == pytest.approx(
        profile.game_s - profile.others.game_s
    )
    habits = {habit.figure: (factor, habit) for factor in profile.factors for habit in factor.habits}
    assert len(found.advice) <= 3
    for advice in (one for one in found.advice if one.excess_s):
        factor, habit = habits[advice.figure]
        assert advice.excess_s == habit.cost_s
        assert min(factor.cost_s.value, habit.cost_s.value, habit.yours - habit.theirs) > 0
    if not profile.in_place_of:
        main = main_form(library.runs())
        assert (main.level, main.style, main.usual_s) == (profile.level, profile.style, profile.game_s)
    return found


def assert_the_pages_agree(site, found):
    def text(path):
        while (answer := site.fetch(path)).status == 202 or "data-later" in answer.text:
            pass
        return " ".join(unescape(answer.text).split())

    for page in map(text, ("/coach", "/today/practice")):
        assert f"is {found.profile.game_s:.2f} s" in page
        assert page.index(found.advice[0].evidence) <= min(
            page.find(one.evidence) % len(page) for one in found.advice
        )


def test_the_career_has_one_usual_time_and_one_first_advice(corpus, library, site):
    library.add(corpus / "career/replays/expert", corpus / "career/stats_csv.csv")
    found = assert_one_account(library)
    assert (found.level, found.profile.style, found.profile.game_s) == ("expert", "NF", pytest.approx(51.77))
    assert_the_pages_agree(site, found)
    assert "usual time is now 51.77 s" in site.fetch("/progress").text
    report = unescape(ss.report(library.runs(), coaching=found, library=library))
    assert "usual time is now 51.77 s" in report and f">1. {found.advice[0].title}" in report


@pytest.mark.parametrize("first", range(4))
def test_each_entry_of_the_cup_gets_one_account(corpus, tmp_path, first):
    entries = sorted((corpus / "cup/entries").iterdir())[first::4]
    assert len(entries) == 10
    for entry in entries:
        (library := ss.Library(tmp_path / entry.name)).add(entry)
        found = assert_one_account(library)
        assert found.advice
        assert f" {number(found.profile.game_s)} s" in ss.progress(library.runs(), found.level)._repr_html_()
        if entry.stem == "entry_15":
            assert (found.profile.factors[0].factor, found.advice[0].topic) == ("wasted", "wasted_chord")
