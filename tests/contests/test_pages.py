import io
from datetime import timedelta

import openpyxl
import pytest

import speedstats as ss
from speedstats.contests.store import ContestSettings, kept_contests, new_contest
from tests.contests.entries import RULES, archive, cup, game, lasting
from tests.library.games import NOON, folder_of
from tests.site import running
from tests.waiting import follow


@pytest.fixture
def entries(tmp_path):
    ada = [lasting(game(n, "<i>Ada G1"), time) for n, time in ((1, 0.5), (2, 30), (3, 40))]
    return cup(tmp_path, ada=ada, bo=[lasting(game(n, "Bo G1"), time) for n, time in ((4, 25), (5, 26))])[0]


@pytest.fixture
def kept(entries, library):
    contest = new_contest(library.disk, ContestSettings("Club", "own", RULES, "G1"))
    contest.add(entries.iterdir())
    return contest


def totals(page):
    page.wait_for_selector("#places")
    page.wait_for_load_state()
    return page.locator("#places b").all_inner_texts()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_an_organiser_drops_entries_watches_decides_and_comes_back(library, page, entries, lang):
    with running(library) as site:
        site.open(page, f"/contest?lang={lang}")
        page.fill("[name=title]", "Club")
        page.select_option("[name=rules]", "form")
        page.click("[data-fill] >> nth=1")
        assert page.input_value("[name='expert.best']") == "2"
        for name, text in (("best", "２"), ("most_s", "60")):
            page.fill(f"[name='beginner.{name}']", text)
        for name in ("intermediate.best", "expert.best", "within_hours"):
            page.fill(f"[name='{name}']", "")
        page.set_input_files("[data-pick=files]", sorted(entries.iterdir()))
        assert totals(page) == ["30.50", "51.00"]
        follow(page, "#summary a >> text=<i>Ada")
        follow(page, "#findings a")
        page.frame_locator("#viewer").locator("canvas").first.wait_for()
        page.fill("[name=reason]", "sped up")
        follow(page, "[value=exclude]")
        page.wait_for_selector("[value=undecide]")
        page.goto("about:blank")
    with running(library) as site:
        site.open(page, f"/contest?lang={lang}")
        follow(page, "#contests >> text=Club")
        assert totals(page) == ["51.00", "70.00"]
        with page.expect_download() as saved:
            page.click("#save a")
        assert "sped up" in saved.value.path().read_text(encoding="utf-8")
        page.goto("about:blank")
    assert len(library) == 0


def test_the_app_and_the_terminal_share_their_decisions(site, kept, cli):
    cli("contest", "--name", "Club", "--exclude", "ada.zip!1.avf", "--reason", "sped up")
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


def test_an_imported_game_has_no_entry_read_again(site, kept, library, monkeypatch):
    while site.fetch(f"/contest/{kept.id}").status == 202:
        pass
    monkeypatch.setattr(type(kept), "read", lambda *_: 1 / 0)
    library.add(game(9, "Me"))
    assert 'id="places"' in site.fetch(f"/contest/{kept.id}").text


def test_the_players_own_games_are_scored(site, library):
    assert "no games yet" in site.fetch("/contest/mine/weekly").text
    library.add(lasting(game(1), 7))
    assert "Your sum is 2117.00 s." in site.fetch("/contest/mine/golden-sheep").text


def scored(library):
    return [(one.name, one.total_s) for one in ss.contest(name="Club", library=library).entrants]


@pytest.mark.parametrize(
    ("answer", "after"),
    [
        ("replace", [("Bo", 51), ("<i>Ada", 80)]),
        ("join", [("<i>Ada", 50), ("Bo", 51)]),
        ("both", [("<i>Ada (ada (2).zip)", 20.5), ("Bo", 51), ("<i>Ada (ada.zip)", 70)]),
    ],
)
def test_a_second_archive_is_asked_about_and_an_exclusion_holds(site, page, kept, tmp_path, answer, after):
    again = archive(lasting(game(1, "<i>Ada G1"), 0.5), lasting(game(6, "<i>Ada G1"), 20))
    site.open(page, f"/contest/{kept.id}")
    page.set_input_files("[data-pick=files]", folder_of(tmp_path / "late", {"ada.zip": again}) / "ada.zip")
    page.wait_for_selector(".second")
    site.fetch(f"/contest/{kept.id}/decide", {"verdict": "exclude", "games": "ada.zip!1.avf", "reason": "no"})
    page.click(f".second [value={answer}]")
    page.wait_for_selector(".second", state="detached")
    assert scored(site.app.library) == after


def test_a_second_archive_escapes_no_earlier_decision(site, page, kept, library, tmp_path):
    first = ss.contest(name="Club", library=library)
    first.exclude("ada.zip!1.avf", reason="sped up").rename("ada.zip", "艾达")
    kept.add(folder_of(tmp_path / "late", {"new.zip": archive(lasting(game(1, "<i>Ada G1"), 0.5))}).iterdir())
    assert scored(library) == [("Bo", 51), ("艾达", 70), ("<i>Ada", 120)]
    site.open(page, f"/contest/{kept.id}").click("[value=replace]")
    assert page.wait_for_selector(".notice") and scored(library) == [("Bo", 51), ("艾达", 120)]


def test_admit_settles_only_the_check_that_it_stands_under(site, page, library, tmp_path):
    midnight = NOON.replace(hour=0) + timedelta(days=1)
    games = [lasting(game(n, started_at=midnight + timedelta(seconds=s)), 30) for n, s in ((1, -5), (2, 5))]
    kept = new_contest(library.disk, ContestSettings("Club", "own", RULES, until=str(NOON.date())))
    kept.add(cup(tmp_path, ada=games)[0].iterdir())
    site.open(page, f"/contest/{kept.id}/entry?name=ada.zip")
    form = page.locator("form:has([value=overlap])")
    form.locator("[name=reason]").fill("two windows")
    form.get_by_text("Admit", exact=True).click()
    page.wait_for_selector("[value=undecide]")
    assert scored(library) == [("Ada G1", 90)]


def test_each_players_folder_of_levels_is_one_entry(site, page, kept, tmp_path):
    for n, name in ((6, "Cy"), (8, "Di")):
        files = {f"{level}.zip": archive(game(n + k, f"{name} G1")) for k, level in enumerate(["Beg", "Int"])}
        site.open(page, f"/contest/{kept.id}")
        page.set_input_files("[data-pick=folder]", folder_of(tmp_path / name, files))
        page.wait_for_selector(f"#places >> text={name}")
    assert sorted(path.name for path in kept.entries.iterdir()) == ["Cy", "Di", "ada.zip", "bo.zip"]


def test_entries_are_joined_renamed_and_parted_once_each(site, kept, library):
    def twice(action, **form):
        first, second = (
            site.fetch(f"/contest/{kept.id}/{action}", {"name": "ada.zip", **form}) for _ in "12"
        )
        assert (second.status, second.url) == (200, first.url)

    twice("second", other="bo.zip", answer="join")
    assert scored(library) == [("<i>Ada", 25.5)]
    twice("part")
    twice("rename", player="艾达")
    assert scored(library) == [("艾达", 30.5), ("Bo", 51)]
    twice("remove")
    twice("delete")
    assert list(library.disk.contests.iterdir()) == []


def test_a_contest_from_the_terminal_keeps_its_zone_and_asks_for_its_entries(site, entries, library):
    ss.contest(entries, name="Club", zone="Asia/Shanghai", library=library)
    text = site.fetch(f"/contest/{kept_contests(library.disk)[0].id}").text
    assert "drop the same entries here" in text and "<option selected>Asia/Shanghai" in text


def test_own_games_are_scored_by_the_form_and_a_mistake_names_its_field(site, library):
    library.add(lasting(game(1), 7))
    address = "/contest/mine/form?expert.best=&beginner.best=2&beginner.most_s="
    assert "Your sum is 16.50 s." in site.fetch(f"{address}9,5").text
    assert "Beginner / Seconds for a missing game: " in site.fetch(f"{address}soon").text
