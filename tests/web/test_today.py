import re
import threading
from dataclasses import replace
from html import unescape

import pytest
from playwright.sync_api import expect

from speedstats.coaching import pages
from speedstats.ui.numbers import number, seconds
from speedstats.ui.visit import link_for
from tests.coaching.players import games


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_today_follows_the_library_from_empty_to_practice(library, site, page, lang):
    *earlier, latest = games(13, unused_flag_rate=0.5, lucky=True)
    site.open(page, f"/?lang={lang}")
    expect(page.locator("#welcome")).to_be_visible()
    library.add(earlier)
    expect(page.locator("#bests")).to_have_css("display", "flex")
    expect(page.locator("[data-practise]")).to_be_visible()
    page.evaluate("window.notReloaded = true")
    library.add(latest)
    expect(page.locator(f"#game-{library.find('last')['id']}")).to_be_visible()
    assert page.evaluate("window.notReloaded")
    expect(page.locator("[data-later]")).to_have_count(0)  # newer advice would replace the link in mid-click
    page.locator("[data-practise]").click()
    page.wait_for_selector("body[data-state=ready]")


def test_the_figures_are_the_terminals_and_do_not_wait_for_the_coach(library, site, cli, monkeypatch):
    library.add(games(12, "beginner", lucky=True))
    finish = threading.Event()
    monkeypatch.setattr(pages, "apart", lambda *_: finish.wait())
    text = unescape(site.fetch("/?style=FL").text)
    finish.set()
    assert "data-later" in text
    (best,) = cli("bests", "--json", "--style", "FL").records
    assert f'href="/games/{best["id"]}">{seconds(best["time_s"])}<' in text
    (progress,) = cli("progress", "--json", "--style", "FL").records
    assert progress["findings"]["Trend"].startswith(re.search(r'id="trend">.*?<p>(.+?)</p>', text, re.S)[1])
    (before,) = cli("progress", "--json", "--style", "FL", "--until", "2025-01-01 10:30").records
    assert f"data-usual>{number(before['quartiles_s'][1])}<" in text


def test_a_library_of_rivals_says_what_to_do(library, site):
    library.add([replace(game, player="Kim") for game in games(2, "beginner")], rival=True)
    assert 'href="/library#names"' in site.fetch("/").text


def test_wins_with_no_3bv_are_shown_as_not_checked(library, site, tmp_path):
    def shown():
        cards = site.fetch("/").text.split('id="bests"')[1].split("</section>")[0]
        return re.findall(r">(\d+\.\d+)<|(data-unchecked)", cards)

    (tmp_path / "a.csv").write_text("Level,Time,Mode\nExpert,61.5,\nExpert,70,\nExpert,40,No guess\n")
    (note,) = library.add(tmp_path / "a.csv").warnings
    assert shown() == [("61.50", ""), ("", "data-unchecked")]
    assert "40.00" in site.fetch(link_for(note)[0]).text
    (tmp_path / "b.csv").write_text("Level,Time,3BV\nExpert,65.25,150\n")
    library.add(tmp_path / "b.csv")
    assert shown() == [("65.25", ""), ("61.50", ""), ("", "data-unchecked")]
