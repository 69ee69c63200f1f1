import csv
from datetime import timedelta
from importlib import import_module

import pytest

import speedstats as ss
from speedstats.contests.entries import read_parcels
from tests.contests.entries import RULES, archive, cup, found, game, lasting
from tests.contests.test_checks import assert_no_check_marks_one_in_a_hundred
from tests.library.archives import cup_entries
from tests.library.games import NOON, folder_of, history, row
from tools.encoders import avf


def table(contest):
    return [(placed.rank, placed.entry.name, placed.total_s) for placed in contest.entrants]


def timed(*seconds, first=1, player="Ada G1"):
    return [lasting(game(number, player), time) for number, time in enumerate(seconds, first)]


def test_the_best_games_count_and_a_missing_or_slower_one_counts_as_the_limit(tmp_path):
    entries, rules = cup(
        tmp_path,
        a=timed(30, 20, 21),
        b=timed(20, first=4),
        c=timed(20, 70, first=5),
        d=timed(40, 41, first=7),
    )
    contest = ss.contest(entries, rules=rules)
    assert table(contest) == [(1, "a.zip", 41), (2, "b.zip", 80), (2, "c.zip", 80), (4, "d.zip", 81)]
    assert found(contest) == [("too_few_games", "b.zip")]


def test_two_entries_of_one_player_are_told_apart(tmp_path):
    entries, rules = cup(tmp_path, a=timed(20), b=timed(21, first=2), c=timed(22, first=3, player="Bo G1"))
    contest = ss.contest(entries, rules=rules, token="G1")
    assert [placed.name for placed in contest.entrants] == ["Ada (a.zip)", "Ada (b.zip)", "Bo"]


def test_games_that_cannot_count_are_told(tmp_path, samples):
    others = [(samples / name).read_bytes() for name in ("expert_fl_lost.avf", "expert_nf_won.avf")]
    entries, rules = cup(tmp_path, a=[*others, game(1)])
    rules.write_text(RULES + f"least_bbbv = {game(1).board.bbbv + 1}")
    [record] = ss.contest(entries, rules=rules).to_dicts()
    assert (record["total_s"], record["unused"]) == (120, {"not_won": 1, "other_level": 1, "low_bbbv": 1})


@pytest.mark.parametrize(("last_start_s", "total"), [(7200 - 21, 41), (7200 - 20, 50)])
def test_games_must_start_and_end_within_the_best_hours(tmp_path, last_start_s, total):
    times = {-9000: 15, 0: 20, 600: 30, last_start_s: 21}
    games = [
        lasting(game(n, started_at=NOON + timedelta(seconds=at)), times[at]) for n, at in enumerate(times)
    ]
    entries, rules = cup(tmp_path, a=games)
    rules.write_text("within_hours = 2\n" + RULES)
    [placed] = ss.contest(entries, rules=rules).entrants
    assert (placed.total_s, placed.score.window[0]) == (total, NOON)


def test_a_single_folder_has_archives_folders_and_loose_replays(tmp_path, library):
    entries, rules = cup(tmp_path, a=timed(20, 20))
    loose = {
        "1.avf": game(4, "Cy G1"),
        "2.avf": game(5, "G1 cy"),
        "3.avf": game(6, "Cy"),
        "4.avf": game(7, "Di G1"),
    }
    files = {name: avf(run) for name, run in (loose | {"b/deep/1.avf": game(3)}).items()}
    folder_of(entries, files | {"notes.txt": b"hello", "cup.png": b"", ".hidden/1.avf": avf(game(8))})
    contest = ss.contest(entries, rules=rules, token="G1")
    sizes = {placed.entry.name: len(placed.games) for placed in contest.entrants}
    assert (sizes, contest.other_files) == ({"a.zip": 2, "b": 1, "Cy G1": 3, "Di G1": 1}, 2)
    assert ("no_token", "3.avf") in found(contest)
    assert contest.read("b/deep/1.avf").board == game(3).board
    assert not library.folder.exists()


def test_several_paths_are_one_entry_each_even_with_one_name(tmp_path, monkeypatch):
    monkeypatch.chdir(folder_of(tmp_path, {"a/x.zip": archive(game(1)), "b/x.zip": archive(game(2))}))
    for paths, names in (
        (["a", "b"], {"a", "b"}),
        (["*/x.zip"], {"a/x.zip", "b/x.zip"}),
        (["a/x.zip"], {"x.zip"}),
    ):
        assert {placed.entry.name.replace("\\", "/") for placed in ss.contest(*paths).entrants} == names


def test_a_bad_archive_costs_only_its_own_entry(tmp_path, cli):
    entries, rules = cup(tmp_path, a=timed(20, 20), c=[*timed(30, 30, first=3), b"\0" * 50])
    (entries / "b.zip").write_bytes(archive(game(5))[:200])
    done = cli("contest", entries, "--rules", rules, "--json")
    places = [(record["rank"], record["entry"], record["total_s"]) for record in done.records]
    assert places == [(1, "a.zip", 40), (2, "c.zip", 60), (None, "b.zip", None)]
    assert [(f["check"], f["file"]) for r in done.records for f in r["findings"]] == [
        ("unreadable", "c.zip!3.avf"),
        ("unreadable", "b.zip"),
    ]
    assert done.status == 1 and "error: b.zip: the archive is damaged" in done.err


@pytest.mark.parametrize(("name", "cause"), [("nothing", "no such file"), (".", "no replays here")])
def test_a_path_with_no_entries_is_an_error(tmp_path, cli, name, cause):
    [error] = cli("contest", tmp_path / name).errors
    assert cause in error


def test_with_no_path_the_library_is_scored_and_told_what_to_beat(tmp_path, cli, library):
    assert "no games yet" in cli("contest").err
    library.add(history(row(5), row(9, NOON + timedelta(hours=1))), lasting(game(3), 7))
    library.add(lasting(game(4, "Bo"), 6), rival=True)
    (tmp_path / "rules.toml").write_text(RULES + "[expert]\nbest = 1\nmost_s = 100")
    out = cli("contest", "--rules", tmp_path / "rules.toml").out
    assert "Your sum is 112.00 s." in out and "Beat your 7.00 s" in out and "Any win under 100 s" in out
    assert "open checks" not in out


def test_the_real_cup_has_its_published_sums_and_few_marks(corpus, monkeypatch):
    parcels = read_parcels([cup_entries(corpus)])  # once for both, as this is nearly all of the work
    monkeypatch.setattr(import_module("speedstats.contests.contest"), "read_parcels", lambda *_: parcels)
    assert_no_check_marks_one_in_a_hundred(cup_entries(corpus))
    records = ss.contest(cup_entries(corpus), rules="golden-sheep", token="G34125").to_dicts()
    with (corpus / "cup/expected.csv").open(encoding="utf-8") as file:
        published = {
            line.pop("entry"): {k: float(v) for k, v in line.items()} for line in csv.DictReader(file)
        }
    assert {r["entry"]: {key: r[key] for key in published[r["entry"]]} for r in records} == published
    assert [r["entry"] for r in records for f in r["findings"] if f["check"] == "no_token"] == [
        "entry_40.zip"
    ]
