import shutil

import pytest

from speedstats import Library, save_ranking, saved_ranking
from tests.library.games import (
    counts,
    folder_of,
    history,
    practise,
    rounds,
    row,
    snapshot,
    stored,
    times,
    win,
    zipped,
)

TABLE = b"Dauer;Date\n61,5;01/02/2025\n"


@pytest.fixture
def other(tmp_path):
    other = Library(tmp_path / "laptop" / "library")
    other.add(win(2), win(3, player="ada G1"), win(4))
    other.add(win(1, player="Made-up Bo"), rival=True)
    other.undo_import(other.add(win(5)).import_id)
    other.remove(*other.runs(time=(4, 4))["id"])
    other.join_names("Simulated Ada", "ada G1")
    other.add(TABLE, level="expert", columns={"time_s": "Dauer"}, day_first=True)
    for rows in ([row(2)], [row(2), row(6)]):
        other.add(folder_of(tmp_path / "arbiter", {"stats_csv.csv": history(*rows)}))
    practise(other)
    save_ranking(b"Name,Beg,Int,Exp\nMade-up A,1.5,11,39\n", "club", other)
    return other


def games(library):
    return {id: run | {"replay": bool(run["replay"])} for id, run in stored(library).items()}


@pytest.mark.parametrize("place", [".", ".."], ids=["the library", "a folder that has it"])
def test_all_that_it_holds_and_decided_comes_along(cli, library, other, place):
    before = snapshot(other.folder)
    (record,) = cli("import", (other.folder / place).resolve(), "--json").records
    assert (record["added"], record["removed"], record["errors"]) == (5, 1, [])
    assert (games(library), snapshot(other.folder)) == (games(other), before)
    assert (len(rounds(library)), saved_ranking("club").names) == (1, ["Made-up A"])
    shutil.rmtree(other.folder)
    library.disk.table.unlink()
    library.restore()
    assert (library.rebuild(), times(library)) == ([], [1, 2, 3, 4, 6, 61.5])


def test_its_tables_are_known_again_with_their_options(library, other, tmp_path):
    library.add(other.folder)
    files = {"stats_csv.csv": history(row(2), row(6), row(7)), "own.csv": TABLE + b"62,5;02/02/2025\n"}
    assert counts(library.add(folder_of(tmp_path / "later", files))) == (2, 0, 3, 0)


def test_games_of_both_are_one_and_a_second_merge_adds_nothing(library, other):
    library.add(history(row(3), row(8)))
    assert counts(library.add(other.folder)) == (4, 0, 1, 0)
    again = library.add(other.folder)
    assert (counts(again), again.import_id, times(library)) == ((0, 0, 5, 0), None, [1, 2, 3, 6, 8, 61.5])


def test_it_is_one_import_that_can_be_taken_back(library, other):
    library.add(win(4), win(9))
    before = stored(library)
    id = library.add(other.folder).import_id
    assert 4 not in times(library)
    library.undo_import(id)
    assert stored(library) == before


def test_a_friends_library_takes_nothing_from_me(library, other):
    library.add(win(1), win(4))
    library.add(other.folder, rival="Made-up Cy")
    runs = library.runs()
    assert (sorted(runs[~runs["rival"]]["time_s"]), library.rivals) == ([1, 4], ("Made-up Cy",))
    assert rounds(library) == []


def test_an_old_backup_brings_back_nothing_that_was_removed_or_undone(other, tmp_path):
    backup = shutil.copytree(other.folder, tmp_path / "backup")
    other.undo_import(2)
    other.remove("pb:beginner")
    other.restore(*Library(backup).restore())
    before = stored(other)
    other.add(backup)
    assert stored(other) == before


def test_a_packed_library_is_refused_with_the_way_out(library, other):
    files = {path.relative_to(other.folder).as_posix(): data for path, data in snapshot(other.folder).items()}
    summary = library.add(zipped({name: data for name, data in files.items() if name.startswith("files")}))
    assert (len(library), "import its whole folder" in str(summary.errors[0])) == (0, True)
