"""A library on two computers, in a folder that syncs."""

import errno
import shutil
from pathlib import Path

import pandas as pd
import pytest

from speedstats import Library, SpeedstatsError
from tests.library.games import counts, history, practise, rounds, row, snapshot, stored, times, win


@pytest.fixture
def laptop(library, tmp_path):
    library.add(win(1))
    return Library(shutil.copytree(library.folder, tmp_path / "laptop"))


@pytest.mark.parametrize("number", [2, 3, 4, 5])
def test_a_missing_commit_is_named_and_changes_no_game(cli, library, tmp_path, number):
    library.add(win(1))
    library.add(win(2, player="Made-up Bo"), history(row(3)), rival=True)
    library.remove("pb:beginner")
    library.add(win(4), win(5))
    library.give("pb:beginner", rival=True)
    before, name = stored(library), f"00000{number}.zip"
    (library.disk.files / name).rename(tmp_path / name)
    for _ in range(2):
        done = cli("rebuild")
        assert (done.status, [name in line for line in done.errors], stored(library)) == (1, [True], before)
    assert name in library.add(win(1)).warnings[0]
    (tmp_path / name).rename(library.disk.files / name)
    assert (stored(library), library.rebuild(), stored(library)) == (before, [], before)


def test_a_missing_import_can_be_taken_back(library):
    library.add(win(1))
    library.add(win(2), history(row(3)))
    (library.disk.files / "000002.zip").unlink()
    assert (library.undo_import(2).taken_out, times(library)) == (2, [1])


def test_a_late_commit_counts_as_soon_as_it_is_there(library, laptop):
    laptop.add(win(2))
    laptop.add(win(3))
    for name, expected in (("000003.zip", [1, 3]), ("000002.zip", [1, 2, 3])):
        shutil.copy(laptop.disk.files / name, library.disk.files)
        assert times(library) == expected


def test_an_older_table_catches_up(library, laptop):
    library.add(win(2), win(3))
    library.remove("pb:beginner")
    shutil.copy(laptop.disk.table, library.disk.table)
    assert (times(library), counts(library.add(win(2)))) == ([2, 3], (0, 0, 1, 0))


@pytest.mark.parametrize("copy", ["000002 (conflicted copy 2025-03-01).zip", "000002-LAPTOP.zip"])
@pytest.mark.parametrize("keeps_its_name", [True, False])
def test_both_computers_commits_count(library, laptop, copy, keeps_its_name):
    ids = [*library.add(win(2), win(4)).ids, *laptop.add(history(row(2), row(3))).ids]
    laptop.remove("pb:beginner")
    if not keeps_its_name:
        (library.disk.files / "000002.zip").rename(library.disk.files / copy)
    shutil.copy(laptop.disk.files / "000002.zip", library.disk.files / (copy if keeps_its_name else ""))
    shutil.copy(laptop.disk.files / "000003.zip", library.disk.files)
    shutil.copy(laptop.disk.table, library.disk.table.with_stem("runs-LAPTOP"))
    assert [library.find(id)["time_s"] for id in ids] == [2, 4, 2, 3]
    assert sorted(pd.read_parquet(library.folder / "runs")["time_s"]) == [2, 3, 4]
    assert (library.read(ids[1]).player, library.rebuild()) == ("Simulated Ada", [])
    library.undo_import(next(past.id for past in library.imports() if past.source == "-"))
    assert times(library) == [2, 4]


def test_a_second_copy_of_a_commit_or_of_a_drill_doubles_nothing(library):
    library.add(history(row(2), row(2)))
    practise(library)
    for file in [*library.disk.files.iterdir(), *library.disk.practice.iterdir()]:
        shutil.copy(file, file.with_stem(f"{file.stem} (1)"))
    assert (times(library), library.rebuild(), len(library.imports())) == ([2, 2], [], 1)
    assert len(rounds(library)) == 1


def test_a_copy_is_read_without_being_written_to(library, laptop):
    (laptop.disk.files / "000001.zip").touch()
    before = snapshot(laptop.folder)
    assert (times(laptop), snapshot(laptop.folder)) == ([1], before)


def test_a_removal_that_failed_on_a_full_disk_stays_undone(library, monkeypatch):
    def full(draft, target):
        if target == library.disk.table:
            raise OSError(errno.ENOSPC, "full")
        return replace(draft, target)

    replace = Path.replace
    library.add(win(1))
    with monkeypatch.context() as patch, pytest.raises(SpeedstatsError, match="disk is full"):
        patch.setattr(Path, "replace", full)
        library.remove("last")
    library.add(win(2))
    assert (library.rebuild(), times(library)) == ([], [1, 2])
