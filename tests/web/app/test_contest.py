import io

import openpyxl
import pytest

from speedstats.contests.kept import Settings, kept_contests, new_contest
from tests.contests.entries import RULES, archive, cup, game, lasting
from tests.library.games import folder_of
from tests.web.app.conftest import running


@pytest.fixture
def entries(tmp_path):
    ada = [lasting(game(n, "<i>Ada G1"), time) for n, time in ((1, 0.5), (2, 30), (3, 40))]
    return cup(tmp_path, ada=ada, bo=[lasting(game(n, "Bo G1"), time) for n, time in ((4, 25), (5, 26))])[0]


@pytest.fixture
def kept(entries, library):
    contest = new_contest(library.disk, Settings("Club", "own", RULES, "G1"))
    contest.add(entries.iterdir())
    return contest


def totals(page):
    page.wait_for_selector("#places")
    return page.locator("#places b").all_inner_texts()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_an_organiser_drops_entries_watches_decides_and_comes_back(library, page, entries, lang):
    with running(library) as site:
        site.open(page, f"/contest?lang={lang}")
        page.fill("[name=title]", "Club")
        page.select_option("[name=rules]", "own")
        page.fill("#own-rules", RULES)
        page.set_input_files("[data-pick=files]", sorted(entries.iterdir()))
        assert totals(page) == ["30.50", "51.00"]
        page.click("#summary a >> text=<i>Ada")
        page.click("#findings a")
        page.frame_locator("#viewer").locator("canvas").first.wait_for()
        page.fill("[name=reason]", "sped up")
        page.click("[value=exclude]")
        page.wait_for_selector("[value=undecide]")
        page.goto("about:blank")
    with running(library) as site:
        site.open(page, f"/contest?lang={lang}")
        page.click("#contests >> text=Club")
        assert totals(page) == ["51.00", "70.00"]
        with page.expect_download() as saved:
            page.click("#save a")
        assert "sped up" in saved.value.path().read_text(encoding="utf-8")
        page.goto("about:blank")
    assert len(library) == 0


def test_the_app_and_the_terminal_share_their_decisions(site, kept, cli):
    cli("contest", kept.entries, "--exclude", "ada.zip!1.avf", "--reason", "sped up")
    site.fetch(f"/contest/{kept.id}/decide", {"verdict": "undecide"})  # a form waits for the reading
    book = openpyxl.load_workbook(io.BytesIO(site.fetch(f"/contest/{kept.id}/results.xlsx").body))
    assert [row[1].value for row in book["Results"]] == ["Name", "Bo", "<i>Ada"]
    assert (
        site.fetch(f"/contest/{kept.id}/decide", {"verdict": "admit", "games": "bo.zip!1.avf"}).status == 400
    )


def test_a_mistake_in_the_rules_is_named_and_loses_nothing(site, kept):
    refused = site.fetch(f"/contest/{kept.id}/settings", {"rules": "own", "own_rules": "[expert]\nbets = 2"})
    assert refused.status == 422 and "expert.bets" in refused.text and "[expert]\nbets = 2" in refused.text
    assert kept.settings().own_rules == RULES


def test_an_entry_with_a_name_that_is_taken_replaces_nothing(kept, tmp_path):
    same = (kept.entries / "ada.zip").read_bytes()
    late = folder_of(tmp_path / "late", {"ada.zip": same, "bo.zip": archive(game(7))})
    assert kept.add(late.iterdir()) == ["bo (2).zip"]


def test_an_entry_and_a_contest_can_be_removed(site, kept, library):
    site.fetch(f"/contest/{kept.id}/remove", {"name": "ada.zip"})
    assert [path.name for path in kept.entries.iterdir()] == ["bo.zip"]
    site.fetch(f"/contest/{kept.id}/delete", {})
    assert kept_contests(library.disk) == [] and site.fetch(f"/contest/{kept.id}").status == 404


def test_importing_the_librarys_own_folder_takes_no_entry(kept, library):
    assert library.add(library.folder.parent).added == 0


def test_the_players_own_games_are_scored(site, library):
    assert "no games yet" in site.fetch("/contest/mine/weekly").text
    library.add(lasting(game(1), 7))
    assert "Your sum is 2117.00 s." in site.fetch("/contest/mine/golden-sheep").text
