import csv

import openpyxl
import pytest

import speedstats as ss
from tests.contests.entries import cup, game, lasting


@pytest.fixture
def entries(tmp_path):
    """Ada leads by a game that is sped up. Bo's best has no token."""
    ada = [lasting(game(n, "=1+1 G1"), time) for n, time in ((1, 0.5), (2, 30), (3, 40))]
    bo = [lasting(game(n, "<b>王</b>\x07 G1"), time) for n, time in ((4, 25), (5, 26))]
    return cup(tmp_path, ada=ada, bo=[*bo, lasting(game(6, "<b>王</b>\x07"), 20)])


@pytest.fixture
def score(entries):
    return lambda **options: ss.contest(entries[0], rules=entries[1], token="G1", **options)


def totals(contest):
    return [(placed.entry.name, placed.total_s) for placed in contest.entrants]


def test_a_marked_game_counts_until_it_is_excluded_and_the_decision_is_kept(score):
    assert totals(score()) == [("ada.zip", 30.5), ("bo.zip", 51)]
    decided = score().exclude("ada.zip!1.avf", reason="sped up")
    assert totals(decided) == totals(score()) == [("bo.zip", 51), ("ada.zip", 70)]
    assert totals(score().undecide("ada.zip")) == totals(score()) == [("ada.zip", 30.5), ("bo.zip", 51)]


def test_admitting_a_game_excuses_only_what_was_found(score):
    assert totals(score().admit("bo.zip!3.avf", reason="forgot it"))[1] == ("bo.zip", 45)
    assert totals(score(until="2025-03-01 17:30"))[1] == ("bo.zip", 51)


def test_an_entry_stands_for_its_games(score):
    [finding] = score().admit("ada.zip", reason="watched it").to_dicts()[0]["findings"]
    assert (finding["check"], finding["state"]) == ("too_fast", "decided")
    assert totals(score().exclude("ada.zip", reason="not entered"))[1] == ("ada.zip", 120)


def test_the_terminal_decides_by_the_number_that_it_shows(entries, cli, score):
    command = "contest", entries[0], "--rules", entries[1], "--token", "G1"
    number = score().find("ada.zip!1.avf")[1].id
    assert f"{number}  ada.zip!1.avf: It has 10 effective clicks" in cli(*command).out
    assert "needs a reason" in cli(*command, "--exclude", number).errors[0]
    assert "several games" in cli(*command, "--exclude", "1.avf", "--reason", "x").errors[0]
    assert (
        "no such game" in cli(*command, "--exclude", number, "--exclude", "9.avf", "--reason", "x").errors[0]
    )
    assert totals(score())[0] == ("ada.zip", 30.5)
    cli(*command, "--exclude", number, "--reason", "sped up")
    assert "Excluded by the organiser. Reason: sped up" in cli(*command).out
    assert cli(*command, "--undecide", number, "--json").records[0]["decisions"] == []


def test_damaged_decisions_are_not_overwritten(score, library):
    contest = score().exclude("ada.zip!1.avf", reason="sped up")
    (path := library.disk.contests / "decisions.json").write_text("{")
    with pytest.raises(ss.SpeedstatsError, match="damaged"):
        contest.admit("bo.zip!3.avf", reason="forgot it")
    assert path.read_text() == "{"


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_page_has_the_table_the_counted_games_and_the_decisions(score, tmp_path, lang):
    ss.save_contest(score().exclude("ada.zip!1.avf", reason="<i>fast"), tmp_path / "out.html", lang=lang)
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("&lt;b&gt;王", "&lt;i&gt;fast", "70.00", "40.00", f'lang="{lang}'))
    assert not any(text in page for text in ("<b>王", "<script", "genuine", str(tmp_path)))


def test_a_name_stays_text_in_a_spreadsheet(score, tmp_path):
    contest = score().admit("ada.zip", reason="watched it")
    for name in ("out.csv", "out.xlsx"):
        ss.save_contest(contest, tmp_path / name)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        first = next(csv.DictReader(file))
    assert (first["Name"], first["Total"]) == ("'=1+1", "30.5") and "watched it" in first["Decisions"]
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [cell.value for cell in book["Results"][2]][:4] == [1, "=1+1", 30.5, 30.5]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} & {"f", "e"} == set()
    assert book["Counted games"].max_row == 5


def test_a_wrong_ending_is_refused_before_the_work(cli):
    assert ".html, .csv or .xlsx" in cli("contest", "nowhere", "--out", "out.pdf").errors[0]


def test_the_terminal_opens_a_game_to_watch(entries, cli, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", opened.append)
    cli("contest", entries[0], "--watch", "bo.zip!2.avf")
    [page] = tmp_path.glob("speedstats-replay-*.html")
    assert opened == [page.as_uri()] and "26.00" in page.read_text(encoding="utf-8")
