import re
from concurrent.futures import Future
from dataclasses import replace
from html import unescape
from unittest.mock import MagicMock

import pytest
from lxml import html
from playwright.sync_api import expect

from tests.coaching.players import games
from tests.collection.test_import_pages import drop
from tests.support import rounded
from tools.planted import wins


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_today_follows_the_library_from_empty_to_practice(library, site, page, lang):
    *earlier, latest = wins(13, unused_flag_rate=0.5)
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
    worker = MagicMock()
    worker.__enter__().submit.return_value = Future()  # it never answers
    monkeypatch.setattr("loky.ProcessPoolExecutor", lambda *_, **__: worker)
    text = unescape(site.fetch("/?style=FL").text)
    assert "data-later" in text
    (best,) = cli("bests", "--json", "--style", "FL").records
    assert float(re.search(f'href="/games/{best["id"]}">([0-9.]+)<', text)[1]) == best["time_s"]
    (progress,) = cli("progress", "--json", "--style", "FL").records
    assert progress["findings"]["Trend"].startswith(re.search(r'id="trend">.*?<p>(.+?)</p>', text, re.S)[1])
    (before,) = cli("progress", "--json", "--style", "FL", "--until", "2025-01-01 10:30").records
    assert f"data-usual>{rounded(before['quartiles_s'][1], 2)}<" in text


def test_a_library_of_rivals_says_what_to_do(library, site):
    library.add([replace(game, player="Kim") for game in games(2, "beginner")], rival=True)
    assert 'href="/library#names"' in site.fetch("/").text


def test_wins_with_no_3bv_are_shown_as_not_checked(library, site, tmp_path):
    def shown():
        cards = site.fetch("/").text.split('id="bests"')[1].split("</section>")[0]
        return re.findall(r">(\d+\.\d+)<|(data-unchecked)", cards)

    done = drop(site, {"a.csv": b"Level,Time,Mode\nExpert,61.5,\nExpert,70,\nExpert,40,No guess\n"})
    assert shown() == [("61.50", ""), ("", "data-unchecked")]
    (link,) = html.fromstring(done.text).xpath("//*[@id='warnings']//a/@href")
    assert "40.00" in site.fetch(link).text
    (tmp_path / "b.csv").write_text("Level,Time,3BV\nExpert,65.25,150\n")
    library.add(tmp_path / "b.csv")
    assert shown() == [("65.25", ""), ("61.50", ""), ("", "data-unchecked")]
