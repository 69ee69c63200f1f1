import csv
import io
import zipfile
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from lxml import html
from playwright.sync_api import expect

from tests.library.games import NOON, history, loss, row, times, win
from tests.support import rounded
from tests.waiting import follow

NAME = '<b id="bold">雷</b>'


@pytest.fixture
def career(library):
    """Sixty wins with no replay, a day apart, and then three games with one."""
    library.add(
        history(*(row(10 + day / 4, NOON - timedelta(60 - day), bbbv=2 + day % 9) for day in range(60)))
    )
    library.add(win(2), win(3, NOON + timedelta(hours=1), NAME), loss(1, NOON + timedelta(hours=2)))
    return library


def listed(site, query):
    return html.fromstring(site.fetch(f"/games?{query}").text).xpath("//tbody/tr")


def ids(site, query):
    return [line.xpath(".//input/@value")[0] for line in listed(site, query)]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_games_are_sorted_ticked_across_pages_removed_and_brought_back(site, page, career, lang):
    site.open(page, f"/games?lang={lang}")
    expect(page.locator("td.of-player").nth(1)).to_have_text(NAME)
    follow(page, "#sort-time_s")
    expect(page.locator("td.of-time_s").first).to_have_text("2.00")
    page.locator("tbody input").first.check()
    expect(page.locator("#compare")).to_be_disabled()
    follow(page, "#next")
    expect(page.locator("tbody tr")).to_have_count(13)
    page.locator("tbody input").first.press("Space")
    expect(page.locator("#compare")).to_be_enabled()
    expect(page.locator("#race")).to_be_disabled()
    before = times(career)
    follow(page, "#remove")
    expect(page.locator("#total")).to_have_text("61")
    assert set(before) - set(times(career)) == {2, 22}
    follow(page, ".notice button")
    expect(page.locator("#total")).to_have_text("63")
    assert times(career) == before

    expect(page.locator("[name=own]")).to_be_hidden()
    page.select_option("[name=sort]", "")
    page.fill("[name=own]", "time_s * 2")
    page.fill("[name=where]", "time_s < 11")
    expect(page.locator(".formula-help")).to_contain_text("wasted_clicks")
    page.click(".filters button")
    expect(page.locator("#total")).to_have_text("7")
    expect(page.locator("td.of-own").first).to_have_text("21.50")

    page.select_option("[name=sort]", "time_s")
    page.select_option("[name=replay]", "1")
    follow(page, ".filters button")
    expect(page.locator("#total")).to_have_text("3")
    for index in (1, 0):
        page.locator("tbody input").nth(index).check()
    page.click("#race")
    expect(page.frame_locator("#viewer").locator("#ghost")).to_contain_text("2.00")


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("", ()),
        ("sort=bbbv_per_s&reverse=1&result=won", ("--sort", "3BV/s", "--reverse", "--result", "won")),
        ("time_least=11&time_most=15,5&bbbv_least=4&bbbv_most=7", ("--time", 11, 15.5, "--bbbv", 4, 7)),
        ("where=bbbv<7&sort=&own=-bbbv_per_s*bbbv", ("--where", "bbbv<7", "--sort", "-bbbv_per_s*bbbv")),
        ("since=2025-03-01&until=2025-03-01", ("--since", "2025-03-01", "--until", "2025-03-01")),
        ("player=ada&level=beginner&style=NF", ("--player", "ada", "--level", "beginner", "--style", "NF")),
    ],
)
def test_the_list_equals_the_terminals(site, career, cli, query, options):
    records = cli("runs", *options, "--json").records
    assert records
    pages = [f"{query}&page={n}" for n in (1, 2)[: 1 + (len(records) > 50)]]
    assert [id for page in pages for id in ids(site, page)] == [record["id"] for record in records]
    for line, record in zip(listed(site, query), records, strict=False):
        shown = [cell.text_content().strip() for cell in line[5:9]]
        speed, efficiency = rounded(record["bbbv_per_s"], 2), rounded(100 * record["ioe"], 0) + "%"
        assert shown == [rounded(record["time_s"], 2), str(record["bbbv"]), speed, efficiency]


def test_every_column_sorts_and_is_then_shown(site, career):
    for key in html.fromstring(site.fetch("/games").text).xpath("//select[@name='sort']/option/@value"):
        (line, *_) = listed(site, f"sort={key}&own=ioe*2&since=2025-03")
        assert line.find_class(f"of-{key or 'own'}")


def test_a_page_past_the_end_is_the_last(site, career):
    assert ids(site, "page=inf") == ids(site, "page=2") != ids(site, "page=-1") == ids(site, "")


def test_ticked_games_or_the_whole_list_are_exported(site, career):
    def exported(*request):
        table = site.fetch(*request).body.decode("utf-8-sig")
        return [line["id"] for line in csv.DictReader(io.StringIO(table))]

    ticked = ids(site, "")[1:4]
    assert exported("/games/export", {"id": ticked[::-1], "kind": "csv"}) == ticked
    for order in ("sort=bbbv_per_s&reverse=1", "sort=&own=bbbv*time_s"):
        (address,) = html.fromstring(site.fetch(f"/games?{order}").text).xpath(
            "//a[contains(@href, '.csv')]/@href"
        )
        assert exported(address)[:50] == ids(site, order)
    replays = site.fetch("/games/export", {"id": ticked, "kind": "zip"}).body
    assert len(zipfile.ZipFile(io.BytesIO(replays)).namelist()) == 2
    assert len(site.fetch("/games.csv?result=won&replay=1").text.splitlines()) == 3


def test_an_undo_with_no_game_named_brings_none_back(site, career):
    career.remove("last")
    assert (site.fetch("/games/restore", {}).status, len(career)) == (400, 62)


def test_bad_input_gets_a_page_that_says_what_to_do(site, career):
    for path, form, told in [
        ("/games.csv?since=March", None, "write it like 2025"),
        ("/games.exe", None, "csv, parquet, zip"),
        ("/games.zip?until=2025-02", None, "export them as a table"),
        ("/games/compare", {"id": "last"}, "exactly two"),
        ("/games/race", {"id": ids(site, "")[2:4]}, "no replay"),
    ]:
        answer = site.fetch(path, form)
        assert (answer.status in (400, 422), told in answer.text) == (True, True), path


@pytest.mark.parametrize("path", ["/games", "/progress", "/coach", "/progress/splits", "/drill"])
def test_a_bad_filter_is_marked_in_its_form_and_the_others_hold(site, career, path):
    while (answer := site.fetch(f"{path}?since=March&where=luck>1&level=beginner")).status == 202:
        pass
    page = html.fromstring(answer.text)
    assert page.xpath("//*[@aria-invalid]/@value") == ["March", "luck>1"]
    assert "write it like 2025" in page.get_element_by_id("faults").text_content()
    assert page.xpath("//select[@name='level']/option[@selected]/@value") == ["beginner"]


def test_a_range_the_wrong_way_round_and_a_wrong_formula_are_told_in_plain_words(site, career):
    page = html.fromstring(site.fetch("/games?time_least=60&time_most=50&sort=&own=luck").text)
    assert page.xpath("//*[@aria-invalid]/@value") == ["luck", "60", "50"]
    told = page.get_element_by_id("faults").text_content()
    assert told.count("the least time is above the most") == told.count("no figure called") == 1
    assert page.get_element_by_id("total").text == "63"


@pytest.mark.parametrize("day", ["2025年3月1日", "2025 年 3 月", "２０２５－０３－０１", "2025年3月1号"])
def test_a_chinese_date_is_taken(site, career, day):
    assert ids(site, urlencode({"since": day})) == ids(site, "since=2025-03-01") != ids(site, "")


def test_ticks_belong_to_their_list_and_remove_names_what_it_took(site, page, career):
    site.open(page, "/games?replay=1")
    boxes = page.locator("tbody input")
    for index in (1, 2):
        boxes.nth(index).check()
    follow(page, "#race")
    page.go_back()
    expect(page.locator("tbody input:checked")).to_have_count(2)
    page.reload()
    expect(page.locator("tbody input:checked")).to_have_count(2)

    page.select_option("[name=result]", "lost")
    follow(page, ".filters button")
    expect(page.locator("#remove")).to_be_disabled()
    page.go_back()
    expect(page.locator("[name=result]")).to_have_value("")
    page.go_forward()
    expect(boxes).to_have_count(1)
    boxes.check()
    follow(page, "#remove")
    expect(page.locator(".problems li")).to_have_text(["2025-03-01, Beginner, lost after 1.00 s"])
    assert len(career) == 62
    for told in ("Brought back 1 game.", "There is no removed game to bring back."):
        follow(page, ".notice button")
        expect(page.locator(".notice")).to_contain_text(told)
        page.go_back()
    assert len(career) == 63


def test_an_arriving_game_waits_for_a_filter_that_is_being_typed(site, page, career):
    site.open(page, "/games")
    page.fill("[name=since]", "2025-0")
    career.add(win(4, NOON + timedelta(hours=3)))
    for _ in range(3):
        page.wait_for_event("response", lambda response: response.url.endswith("/pulse"))
    expect(page.locator("[name=since]")).to_have_value("2025-0")
    page.fill("[name=since]", "")
    expect(page.locator("#total")).to_have_text("64")


def test_an_empty_list_says_how_to_fill_it(site, library):
    assert "Import your replays first" in site.fetch("/games").text
    library.add(win(2))
    assert "Leave one out" in site.fetch("/games?level=expert").text
