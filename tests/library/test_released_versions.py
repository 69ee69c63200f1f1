"""Every release opens the libraries in tests/fixtures, whose files are never made again."""

import shutil
from pathlib import Path

import pytest

from speedstats import Library, rank, saved_ranking
from tests.library.games import CLOCKLESS, NOON, counts, history, row, snapshot, stored, times, win

SOURCES = ["arbiter_stats_csv", "evf", "json", "json", "mvf"]


def copy_of(name, tmp_path):
    return Library(shutil.copytree(Path(__file__).parents[1] / "fixtures" / name, tmp_path / "old"))


@pytest.fixture
def old(tmp_path):
    return copy_of("library_v1", tmp_path)


def games(library):
    keys = ("level", "result", "time_s", "started_at", "player", "replay")
    return {id: [run[key] for key in keys] for id, run in stored(library).items()}


@pytest.mark.parametrize(
    ("name", "runs"), [("library_v1", 5), ("library_v1_corrected", 10), ("library_v2", 7)]
)
def test_every_run_is_there_before_and_after_a_rebuild(tmp_path, name, runs):
    library = copy_of(name, tmp_path)
    files, before, rivals = snapshot(library.folder), games(library), library.rivals
    assert (len(before), snapshot(library.folder)) == (runs, files)
    for _ in range(2):
        assert (library.rebuild(), games(library), library.rivals) == ([], before, rivals)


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
