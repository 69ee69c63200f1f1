import json

import pytest

from speedstats import SpeedstatsError
from tests.library.games import counts, folder_of, history, row, stored, times, win, wins, zipped
from tests.limits import set_limit


def test_an_import_of_many_commits_is_taken_back_whole(library, tmp_path, monkeypatch):
    set_limit(monkeypatch, games_in_a_commit=2)
    library.add(win(9))
    before, games = stored(library), folder_of(tmp_path, wins(1, 2, 3, 4, 5))
    id = library.add(games).import_id
    newest = library.imports()[0]
    assert (newest.id, newest.source, newest.runs) == (id, str(games), 5)
    assert library.undo_import(id).taken_out == 5
    assert (stored(library), len(library.imports())) == (before, 1)
    assert counts(library.add(games)) == (5, 0, 0, 0)


def test_a_run_that_another_import_has_stays(library, tmp_path):
    for folder, files in (("a", wins(1, 2)), ("b", wins(2, 3))):
        library.add(folder_of(tmp_path / folder, files))
    assert library.undo_import(1).taken_out == 1
    assert set(library.runs()["origin"]) == {str(tmp_path / "b")}
    assert [library.read(id).player for id in stored(library)] == ["Simulated Ada"] * 2


def test_taking_back_a_replay_leaves_its_history_row_as_it_was(library):
    library.add(history(row(2)))
    before = stored(library)
    library.undo_import(library.add(win(2)).import_id)
    assert stored(library) == before


def test_taking_back_an_import_of_rivals_unmarks_their_names(library):
    library.add(win(3))
    library.undo_import(library.add(win(2), rival=True).import_id)
    assert (library.rivals, times(library)) == ((), [3])


def test_an_import_is_taken_back_only_once(library):
    library.undo_import(library.add(win(2)).import_id)
    with pytest.raises(SpeedstatsError, match='no import "1"'):
        library.undo_import(1)


def test_a_run_knows_its_folder_or_its_outermost_archive(library, tmp_path):
    inner = zipped({"in.zip": zipped(wins(2))})
    library.add(folder_of(tmp_path, {"a/1.json": wins(1)["1.json"], "out.zip": inner}), win(3))
    origins = {run["time_s"]: run["origin"] for run in stored(library).values()}
    assert origins == {1: str(tmp_path / "a"), 2: str(tmp_path / "out.zip"), 3: None}


def test_the_command_lists_the_newest_first_and_takes_one_back(cli, library, tmp_path):
    for folder, files in (("a", wins(1, 2)), ("b", wins(2, 3, 4))):
        cli("import", folder_of(tmp_path / folder, files))
    listed = map(json.loads, cli("imports", "--json").out.splitlines())
    assert [(past["id"], past["source"], past["runs"]) for past in listed] == [
        (2, str(tmp_path / "b"), 3),
        (1, str(tmp_path / "a"), 2),
    ]
    assert "2 games left the library" in cli("imports", "--undo", "2").out
    assert times(library) == [1, 2]


def test_every_file_that_is_not_read_is_counted_at_every_import(cli, library, tmp_path):
    foreign = {
        "a.png": b"",
        "b.PNG": b"",
        "notes.txt": b"tea\n",
        "c.zip": zipped({"d.jpg": b"", "README": b"?"}),
    }
    folder_of(tmp_path, wins(1) | foreign)
    for _ in range(2):
        assert library.add(tmp_path).skipped == {".png": 2, ".txt": 1, ".jpg": 1, "": 1}
    assert "Skipped 5 files that have no games: 2 .png," in cli("import", tmp_path).out
