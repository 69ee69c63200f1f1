import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from speedstats.career import charts, series
from tests.career.careers import runs_of
from tests.coaching.players import games


@pytest.fixture
def played(library):
    library.add(games(30, "beginner", lucky=True))
    return library.runs()


def drawn(page, name):
    page.locator(f"#{name}").scroll_into_view_if_needed()
    page.wait_for_selector(f"#{name}[data-drawn]")
    return page.locator(f"#{name} .graph")


def point_at(page, plot, x, y):
    place = """(plot, [x, y]) => {
        const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
        return [box.x + xaxis._offset + xaxis.d2p(x), box.y + yaxis._offset + yaxis.d2p(y)];
    }"""
    page.mouse.move(*plot.evaluate(place, [x, y]))
    return plot.locator(".hovertext")


def press(page):
    page.mouse.down()
    page.mouse.up()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_dot_opens_its_game_and_a_day_its_games(played, site, page, lang):
    site.open(page, f"/progress?lang={lang}&style=FL")
    best = played.loc[played["time_s"].idxmin()]
    hover = point_at(page, drawn(page, "times"), str(best["started_at"]), best["time_s"])
    expect(hover).to_contain_text(str(best["started_at"].date()))
    press(page)
    page.wait_for_url(f"**/games/{best['id']}")
    page.go_back()
    expect(point_at(page, drawn(page, "calendar"), 0, 3)).to_contain_text("2025-01-02")  # a Thursday
    press(page)
    page.wait_for_url("**/games?style=FL&since=2025-01-02&until=2025-01-02")


def test_the_keyboard_reads_zooms_and_opens_and_the_theme_is_followed(played, site, page):
    plot = drawn(site.open(page, "/progress"), "times")
    assert plot.locator("svg").first.bounding_box()["width"] > 1000
    page.emulate_media(color_scheme="dark")
    expect(plot.locator("svg").first).to_have_css("background-color", "rgb(27, 33, 43)")
    plot.press("End")
    expect(page.locator("#times output")).to_contain_text("2025-01-02")
    plot.press("+")
    expect(page.locator("#times button")).to_be_visible()
    plot.press("Escape")
    expect(page.locator("#times button")).to_be_hidden()
    point_at(page, plot, "2025-01-01 05:00", played["time_s"].min())
    page.mouse.down()
    point_at(page, plot, "2025-01-01 15:00", played["time_s"].median())
    page.mouse.up()
    page.click("#times button")  # it shows only after a zoom
    plot.press("ArrowLeft")
    plot.press("+")
    expect(page.locator("#times button")).to_be_visible()
    zoom = plot.evaluate("plot => plot.layout.xaxis.range")
    plot.press("Enter")
    page.wait_for_url(f"**/games/{played[played['rankable']]['id'].iloc[-2]}")
    page.go_back()
    assert drawn(page, "times").evaluate("plot => plot.layout.xaxis.range") == zoom
    expect(page.locator("#times button")).to_be_visible()


def test_findings_and_dots_are_the_terminals_for_the_same_filters(played, site, cli):
    text = site.fetch("/progress?level=beginner&since=2025-01-01+05:00").text
    (told,) = cli("progress", "--json", "--level", "beginner", "--since", "2025-01-01 05:00").records
    assert all(answer in unescape(text) for answer in told["findings"].values())
    wins = json.loads(re.search(r'application/json">(.*?)</script>', text)[1])["data"][0]
    assert (len(wins["y"]), min(wins["y"])) == (told["wins"], told["best_s"])
    assert "Only: from 2025-01-01 05:00" in text


def test_any_filter_gets_a_page(played, site):
    good = ("level=expert", "time_most=900", "by=game&metric=ioe", "metric=zini", "until=2025-01-01+00:00")
    expected = dict.fromkeys((*good, "result=lost"), 200)
    expected |= dict.fromkeys(("by=moon", "per=week"), 400)
    assert {query: site.fetch(f"/progress?{query}").status for query in expected} == expected
    assert "no figure called" in site.fetch("/progress?metric=nothing").text.partition('id="faults"')[2]
    assert "Only: 3BV of 3 or more" in site.fetch("/progress?bbbv_least=3").text


def test_a_style_alone_keeps_the_main_level_and_no_card_is_empty(library, site, tmp_path):
    rows = "expert,50,150,NF\n" * 6 + "expert,60,150,FL\n" + "intermediate,40,50,FL\n" * 2
    (tmp_path / "times.csv").write_text("level,time,3bv,style\n" + rows)
    library.add(tmp_path / "times.csv")
    text = site.fetch("/progress?style=FL").text
    assert "Expert: 1 chosen win" in text
    assert re.search(r'id="records">.*href="/games/', text, re.S)
    assert 'id="calendar"' not in text


def test_an_empty_library_says_how_to_fill_it(site):
    assert re.search(r'class="card empty">.*href="/library"', site.fetch("/progress").text)


def test_wins_with_no_3bv_are_drawn_when_every_win_is_counted(library, site, tmp_path):
    (tmp_path / "times.csv").write_text("level,time\n" + "expert,50\n" * 6)
    library.add(tmp_path / "times.csv")
    text = site.fetch("/progress").text
    assert 'name="all_wins"' in text and 'id="times"' not in text
    assert 'id="times"' in site.fetch("/progress?all_wins=on").text


def test_a_label_stays_text():
    assert charts.tip("<b>R&D</b>", "2") == "&lt;b&gt;R&amp;D&lt;/b&gt;<br>2"


def test_a_win_off_the_scale_can_still_be_opened():
    found = series.progress_series(runs_of([50, 51, 52] * 9 + [900]))
    figure = charts.progress_chart(found, "times", "").figure
    edge = figure["data"][-1]
    assert edge["customdata"] == ["/games/g27"]
    assert edge["y"][0] < figure["layout"]["yaxis"]["range"][1] < 900


def test_plotlys_script_may_be_kept(site):
    assert "max-age" in site.fetch("/plotly.min.js").headers["Cache-Control"]


def test_the_report_is_saved_for_the_same_filters_in_the_pages_language(played, site, page):
    site.open(page, "/progress?lang=zh&until=2025-01-01+02:00")
    language = page.locator("html").get_attribute("lang")
    page.click("#report")
    with page.expect_download(timeout=90_000) as saving:
        page.click("#save-report", timeout=90_000)
    report = saving.value.path().read_text("utf-8")
    assert f'<html lang="{language}"' in report
    assert "2025-01-01 02:00" in report
