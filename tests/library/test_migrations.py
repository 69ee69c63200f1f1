"""Every release opens the libraries in tests/fixtures, whose files are never made again."""

import itertools
import json
import os
import shutil
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from speedstats import Library, contest, practice, rank, saved_ranking, work_on
from tests.contests.entries import kept_in
from tests.library.dying import KILLED, die_at
from tests.library.games import (
    CLOCKLESS,
    NOON,
    counts,
    folder_of,
    history,
    rounds,
    row,
    snapshot,
    stored,
    times,
    win,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
SHOWN = json.loads((FIXTURES / "shown.json").read_bytes())
GIVEN_BACK = {
    "library_v2_whole": [[9, "Simulated Ada", False], [12.12, None, False], [90, "Simulated Ada", False]]
}
SOURCES = ["arbiter_stats_csv", "evf", "json", "json", "mvf"]


def copy_of(name, tmp_path):
    return Library(shutil.copytree(FIXTURES / name, tmp_path / "old"))


@pytest.fixture
def old(tmp_path):
    return copy_of("library_v1", tmp_path)


def games(library):
    keys = ("level", "result", "time_s", "started_at", "player", "replay")
    return {id: [run[key] for key in keys] for id, run in stored(library).items()}


def shown(library):
    return {id: [run["time_s"], run["player"], run["rival"]] for id, run in stored(library).items()}


def check_whole(library, name):
    """Each run is as the released version showed it. The only others are those that it had merged."""
    now = shown(library)
    assert {id: now.get(id) for id in SHOWN[name]} == SHOWN[name]
    assert sorted(run for id, run in now.items() if id not in SHOWN[name]) == GIVEN_BACK.get(name, [])


@pytest.mark.parametrize("name", SHOWN)
def test_every_run_is_there_before_and_after_a_rebuild(tmp_path, name):
    library = copy_of(name, tmp_path)
    check_whole(library, name)
    before, rivals = games(library), library.rivals
    for _ in range(2):
        assert (library.rebuild(), games(library), library.rivals) == ([], before, rivals)


@pytest.mark.parametrize("name", SHOWN)
def test_what_the_migration_changes_is_in_the_backup(tmp_path, name):
    library = copy_of(name, tmp_path)
    before = {path.relative_to(library.folder): data for path, data in snapshot(library.folder).items()}
    assert len(library)
    (backup,) = library.disk.backup.iterdir()
    assert {
        path: next(f / path for f in (backup, library.folder) if (f / path).exists()).read_bytes()
        for path in before
    } == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["library_v1", "library_v2_whole"])
def test_a_kill_at_any_point_of_the_migration_loses_nothing(tmp_path, name):
    # The larger library has some 200 steps, three to a file. Every fourth still meets each of the three.
    stride = 1 if name == "library_v1" or os.environ.get("SPEEDSTATS_EVERY_KILL") else 4
    for step in itertools.count(0, stride):
        library = copy_of(name, tmp_path)
        status = die_at(step, library, "", "len(library)")
        check_whole(library, name)
        assert len(snapshot(library.disk.backup)) == len(snapshot(FIXTURES / name / "files")) + 2
        if step % 10 == 0 or status != KILLED:
            assert library.rebuild() == []
            check_whole(library, name)
        shutil.rmtree(library.folder)
        if status != KILLED:
            break
    assert (status, step > 30) == (0, True)


def test_the_caches_that_the_click_table_replaces_are_deleted(tmp_path):
    library = copy_of("library_v2_whole", tmp_path)
    (old := library.disk.cache / "reviews-0.2.0-3").mkdir(parents=True)
    (old / "game").write_bytes(b"")
    assert len(library) and not old.exists()


def test_every_other_store_opens(tmp_path):
    library = copy_of("library_v2_whole", tmp_path)
    assert library.rebuild() == []
    first, second = rounds(library)
    assert (first.lesson, second.lesson, library.find(first.spot.run_id)["time_s"]) == ("1-2-1", "aim", 5)
    assert (practice(library).worked.focus.level, saved_ranking(library=library).title) == (
        "beginner",
        "club",
    )
    results = contest(name="Club cup", library=library)
    assert [placed["total_s"] for placed in results.to_dicts()] == [8.26, 16.79]
    assert [past.id for past in library.imports()][-4:] == [8, 7, 2, 1]
    library.restore()
    assert 3 in times(library)
    assert 7 not in times(library)


@pytest.mark.parametrize(("stored_as", "figure"), [("pauses", "pauses"), ("wasted_clicks", "wasted")])
def test_an_old_focus_goes_on_and_is_kept_when_another_is_chosen(tmp_path, stored_as, figure):
    library = copy_of("library_v2_whole", tmp_path)
    old = library.disk.practice / "focus.json"
    old.write_bytes(old.read_bytes().replace(b'"pauses"', f'"{stored_as}"'.encode()))
    focus = practice(library).worked.focus
    assert (focus.figure, focus.style, focus.at.day, len(focus.chosen_by)) == (figure, "NF", 29, 4)
    work_on("rhythm", library=library)
    found = practice(library)
    assert (found.worked.focus.figure, [one.focus.at for one in found.earlier]) == ("rhythm", [focus.at])


def test_an_old_decision_holds_wherever_it_did_and_then_follows_its_game(tmp_path):
    library = copy_of("library_v2_whole", tmp_path)
    kept = kept_in(library)
    entries, rules = shutil.copytree(kept.entries, tmp_path / "entries"), tmp_path / "rules.toml"
    rules.write_text(kept.settings().own_rules, encoding="utf-8")

    def reasons(**options):
        records = contest(entries, rules=rules, library=library, **options).to_dicts()
        return [decision["reason"] for record in records for decision in record["decisions"]]

    assert reasons(name="A new cup") == []
    assert reasons() == reasons(name="Club cup") == ["seen on video", "late"]
    (entries / "bo.zip").rename(entries / "bo, corrected.zip")
    assert reasons() == reasons(name="Club cup") == ["seen on video", "late"]
    assert len(list(library.disk.backup.rglob("decisions.json"))) == 1


def test_a_merged_old_library_brings_its_contests_decisions(library, tmp_path):
    library.add(copy_of("library_v2_whole", tmp_path).folder)
    assert [record["total_s"] for record in contest(name="Club cup").to_dicts()] == [8.26, 16.79]


def guessed_tables(library, folder):
    with zipfile.ZipFile(library.disk.files / "000021.zip") as commit:
        kept = json.loads(commit.read("manifest.json"))["kept"]
        return folder_of(folder, {reading["name"]: commit.read(reading["member"]) for reading in kept})


def test_an_old_guess_is_its_tables_answer_until_the_table_is_named_or_grows(tmp_path):
    library = copy_of("library_v2_whole", tmp_path)
    folder, before = guessed_tables(library, tmp_path / "tables"), games(library)
    library.disk.table.unlink()
    assert (counts(library.add(folder)), games(library)) == ((0, 0, 8, 0), before)
    assert len(library.add(*folder.iterdir()).questions) == 4
    assert library.add(folder / "ms.csv", unit="ms").withdrawn == 2
    assert ({71.23, 71230} & set(times(library)), library.rebuild()) == ({71.23}, [])
    with (folder / "outcome.csv").open("a", encoding="utf-8") as table:
        table.write("Expert,30.5,2025-01-19,no\n")
    assert [question.doubts[0].topic for question in library.add(folder).questions] == ["result"]


def test_tables_that_are_now_read_otherwise_stay_as_they_were_stored(tmp_path):
    library = copy_of("library_v2_guesses", tmp_path)
    before = pq.read_table(library.disk.table).select(["id", "result", "time_s", "started_at", "player"])
    library.disk.table.unlink()
    assert library.rebuild() == []
    assert pq.read_table(library.disk.table).select(before.column_names).to_pylist() == before.to_pylist()


def test_old_marks_and_joins_go_on_for_later_games(tmp_path):
    library = copy_of("library_v2_whole", tmp_path)
    (mine,), (theirs,) = (
        library.add(win(t, player=name)).ids for t, name in ((40, "simulated ada G1"), (41, "Made-up Cy"))
    )
    assert [shown(library)[id][1:] for id in (mine, theirs)] == [
        ["Simulated Ada", False],
        ["Made-up Cy", True],
    ]


def test_a_missing_old_commit_is_named_and_its_games_stay(tmp_path):
    library = copy_of("library_v2_whole", tmp_path)
    for name in ("000005.zip", "000007.zip"):
        (library.disk.files / name).rename(tmp_path / name)
    assert [Path(error.file).name for error in library.rebuild()] == ["000005.zip", "000007.zip"]
    assert {id: shown(library).get(id) for id in SHOWN["library_v2_whole"]} == SHOWN["library_v2_whole"]
    assert 3 not in times(library)
    (tmp_path / "000007.zip").rename(library.disk.files / "000007.zip")
    assert (library.rebuild(accept_gaps=True), library.find("pb:beginner")["rival"]) == ([], False)
    check_whole(library, "library_v2_whole")


@pytest.mark.parametrize("name", SHOWN)
def test_an_old_library_is_merged_without_being_changed(library, tmp_path, name):
    old = copy_of(name, tmp_path)
    before = snapshot(old.folder)
    assert (library.add(old.folder).errors, snapshot(old.folder)) == ([], before)
    # That one was a row of totals, which only the old table has.
    assert shown(library) == {id: run for id, run in shown(old).items() if run[0] != 1.41}


@pytest.mark.parametrize("name", SHOWN)
def test_old_games_gain_their_wasted_clicks(tmp_path, name):
    runs = copy_of(name, tmp_path).runs()
    known = runs[runs["clicks_effective"].notna() & runs["clicks"].notna()]
    assert known["wasted_clicks"].tolist() == (known["clicks"] - known["clicks_effective"]).tolist()
    assert runs["wasted_clicks"].count() == len(known)


@pytest.mark.parametrize("column", ["ioe", "wasted_clicks", "zini"])
def test_a_table_whose_columns_are_out_of_date_is_made_anew(library, column):
    library.add(win(2), history(row(3)))
    before = stored(library)
    pq.write_table(pq.read_table(library.disk.table).drop_columns(column), library.disk.table)
    assert stored(library) == before


def test_version_1s_corrections_are_in_its_journal(tmp_path):
    library = copy_of("library_v1_corrected", tmp_path)
    before = games(library)
    library.rebuild()
    library.disk.table.unlink()
    library.disk.settings.unlink()
    # That one was a row of totals, which is no longer taken for a game.
    assert games(library) == {id: game for id, game in before.items() if 1.41 not in game}
    assert (library.find("h55n")["result"], library.rivals) == ("lost", ("Anonymous",))


def test_version_1s_doubles_are_joined_when_one_of_them_is_imported_again(tmp_path):
    library = copy_of("library_v1_corrected", tmp_path)
    assert counts(library.add(history(row(2, clicks=2)))) == (0, 1, 0, 0)
    assert (len(library), library.find("kyfu")) == (9, library.find("iqqs"))
    assert library.read("iqqs").started_at == NOON != CLOCKLESS


def test_an_import_of_version_1_can_be_taken_back(old):
    latest = old.imports()[0]
    assert old.undo_import(latest.id).taken_out == latest.runs > 0
    assert len(old) == len(SOURCES) - latest.runs


def test_version_2_keeps_its_undo_and_its_removal(tmp_path):
    library = copy_of("library_v2", tmp_path)
    library.disk.table.unlink()
    library.restore()
    assert times(library) == [2, 3, 5, 6, 20.5, 30.5, 31.5, 70.5]


def test_it_opens_with_its_runs_rival_and_zone(old):
    assert list(old.runs()["source"].sort_values()) == SOURCES
    assert (old.rivals, old.zone) == (("Simulated Rival",), "Europe/Warsaw")
    assert old.find("pb:beginner")["time_s"] == 2.5
    assert old.read("pb:beginner").player == "Simulated Ada"


def test_it_knows_its_games_and_its_removal(old, samples):
    summary = old.add(samples / "beginner_nf_won.mvf", samples / "typed.json", win(2.5), win(9))
    assert (counts(summary), summary.removed) == ((1, 0, 2, 0), 1)
    old.restore()
    assert len(old) == len(SOURCES) + 2


def test_it_is_rebuilt_from_its_originals_with_the_same_ids(old):
    before = {id: (run["time_s"], run["started_at"]) for id, run in stored(old).items()}
    old.disk.table.unlink()
    assert old.rebuild() == []
    assert {id: (run["time_s"], run["started_at"]) for id, run in stored(old).items()} == before


def test_its_saved_ranking_opens(old):
    table = saved_ranking("club", old)
    assert (table.names, table.nf, rank(table, (2, 12, 40)).rank) == (["Made-up A", "Made-up B"], True, 2)


@pytest.mark.parametrize("number", [3, 16, 17], ids=["taken back", "merged into", "merged"])
def test_an_old_commit_that_comes_after_the_migration_gives_the_same_games(tmp_path, number):
    library, name = copy_of("library_v2_whole", tmp_path), f"{number:06}.zip"
    (library.disk.files / name).rename(tmp_path / name)
    assert len(library)
    (tmp_path / name).rename(library.disk.files / name)
    runs = [*SHOWN["library_v2_whole"].values(), *GIVEN_BACK["library_v2_whole"]]
    assert times(library) == sorted(time for time, *_ in runs)


def test_games_that_version_1_merged_go_back_to_their_own_players(tmp_path):
    assert sorted(shown(copy_of("library_v1_merged", tmp_path)).values()) == [
        [3, "Simulated Ada", False],
        [4, "Made-up Bo", True],
        [4, "Simulated Ada", False],
        [5, "Made-up Bo", True],
        [6, "Made-up Bo", True],
        [6, "Simulated Ada", False],
    ]
