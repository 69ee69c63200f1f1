"""Decisions through corrected, late and joined entries, and from one contest to the next."""

from datetime import timedelta

import pytest

import speedstats as ss
from tests.contests.entries import RULES, archive, cup, game, lasting
from tests.library.games import NOON, folder_of
from tools.encoders import avf


def timed(number, seconds, player="Ada G1", **changes):
    return lasting(game(number, player, **changes), seconds)


ADA = [(1, 20), (2, 30), (3, 40)]


@pytest.fixture
def entries(tmp_path):
    return cup(tmp_path, ada=[timed(*one) for one in ADA], bo=[timed(4, 28, "Bo G1"), timed(5, 29, "Bo G1")])[
        0
    ]


@pytest.fixture
def score(tmp_path):
    (tmp_path / "rules.toml").write_text(RULES, encoding="utf-8")
    return lambda *paths, **options: ss.contest(*paths, rules=tmp_path / "rules.toml", token="G1", **options)


def totals(contest):
    return {placed.entry.name: placed.total_s for placed in contest.entrants}


@pytest.mark.parametrize("player", ["Ada G1", "Ada Lovelace G1"])
@pytest.mark.parametrize(("excluded", "total"), [("ada.zip!1.avf", 55), ("ada.zip", 120)])
def test_an_exclusion_outlives_a_corrected_archive(score, entries, player, excluded, total):
    score(entries).exclude(excluded, reason="sped up")
    (entries / "ada.zip").unlink()
    folder_of(entries, {"again.zip": archive(*(timed(*one, player) for one in [(6, 25), *ADA]))})
    assert totals(score(entries)) == {"again.zip": total, "bo.zip": 57}
    assert totals(score(entries).undecide("again.zip"))["again.zip"] == 45


@pytest.mark.parametrize("other", ["Ada G1", "Bo G1"])
def test_an_exclusion_holds_when_another_archive_of_its_name_comes(score, tmp_path, other):
    files = {"a/replays.zip": archive(timed(1, 20)), "b/replays.zip": archive(timed(2, 30, other))}
    a, b = (folder_of(tmp_path, files) / name for name in files)
    score(a).exclude("replays.zip", reason="late")
    assert (totals(score(a, b)), totals(score(b))) == (
        {"a/replays.zip": 120, "b/replays.zip": 90},
        {"replays.zip": 90},
    )


def test_each_named_contest_has_its_own_decisions(cli, score, entries):
    score(entries, name="Trial").exclude("ada.zip", reason="a trial")
    assert [totals(score(entries, name=name))["ada.zip"] for name in ("trial", "Real", None)] == [120, 50, 50]
    assert [record["total_s"] for record in cli("contest", entries, "--name", "Trial", "--json").records] == [
        57,
        120,
    ]
    assert "no entries" in cli("contest", "--name", "Trial").errors[0]


def test_a_copy_is_excluded_for_its_copier_alone(score, entries):
    folder_of(entries, {"cy.zip": archive(timed(1, 20, "Cy G1"), timed(7, 35, "Cy G1"))})
    assert len(score(entries).entry("ada.zip").games_in("marked")) == 1
    contest = score(entries).exclude("cy.zip!1.avf", reason="copied")
    assert (totals(contest), contest.entry("ada.zip").findings) == (
        {"ada.zip": 50, "bo.zip": 57, "cy.zip": 95},
        [],
    )
    (entries / "cy.zip").unlink()
    assert totals(score(entries))["ada.zip"] == 50


@pytest.fixture
def overlapping(score, tmp_path):
    """Two pairs of games overlap. The faster pair is a day late."""
    starts = [
        NOON,
        NOON + timedelta(seconds=5),
        NOON + timedelta(days=1),
        NOON + timedelta(days=1, seconds=5),
    ]
    games = [
        timed(n, time, started_at=start)
        for n, time, start in zip((1, 2, 3, 4), (40, 41, 20, 21), starts, strict=True)
    ]
    return score(cup(tmp_path, ada=games)[0], until="2025-03-01")


def test_a_game_that_is_left_out_waits_for_no_decision(overlapping):
    assert [one.time_s for one in overlapping.entry("ada.zip").games_in("marked")] == [40, 41]


def test_admitting_an_entry_or_one_check_waives_no_rule(overlapping):
    numbers = [one.id for one in overlapping.entrants[0].games]
    assert totals(overlapping.admit("ada.zip", reason="two computers")) == {"ada.zip": 81}
    assert totals(overlapping.admit(*numbers, reason="two computers", check="overlap")) == {"ada.zip": 81}


def test_admitting_one_game_can_waive_a_rule_and_the_results_name_it(overlapping, tmp_path):
    contest = overlapping.admit("ada.zip!3.avf", reason="wrong clock")
    assert (totals(contest), contest.to_dicts()[0]["decisions"][0]["waives"]) == (
        {"ada.zip": 60},
        ["outside_dates"],
    )
    ss.save_contest(contest, tmp_path / "results.html")
    assert "The rule on the dates is waived" in (tmp_path / "results.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("names", [("Beg", "Int", "Exp"), ("1 初级", "2 中级", "3 高级")])
def test_a_players_folders_for_the_levels_are_one_entry(score, tmp_path, names):
    files = {f"{name}/1.avf": avf(timed(*one)) for name, one in zip(names, ADA, strict=True)}
    assert totals(score(folder_of(tmp_path / "Ada", files))) == {"Ada": 50}


def test_a_late_loose_replay_joins_its_player(score, entries):
    folder_of(entries, {"late.avf": avf(timed(6, 22, "ada g1"))})
    assert totals(score(entries)) == {"ada.zip": 42, "bo.zip": 57}


def test_entries_can_be_joined_parted_and_renamed(cli, score, entries):
    folder_of(entries, {"more.zip": archive(timed(6, 22, "A. L. G1"))})
    score(entries).exclude("more.zip!1.avf", reason="checking").join("ada.zip", "more.zip").rename(
        "ada.zip", "艾达"
    )
    assert [(one.name, one.total_s) for one in score(entries).entrants] == [("艾达", 50), ("Bo", 57)]
    assert totals(score(entries).undecide("ada.zip"))["ada.zip"] == 42
    records = cli("contest", entries, "--part", "ada.zip", "--rename", "bo.zip", "Bob", "--json").records
    assert {record["player"] for record in records} == {"艾达", "Bob", "A. L. G1"}
