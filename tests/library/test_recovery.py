import json
import os

import pyarrow.parquet as pq
import pytest

from speedstats import SpeedstatsError
from speedstats.library import originals
from speedstats.library.journal import Manifest
from tests.library.games import folder_of, history, row, snapshot, stored, times, version_of, win, wins


@pytest.fixture
def games(library, tmp_path):
    """A folder whose two games are the library's first commit. A third game is its second."""
    library.add(folder_of(tmp_path / "games", wins(1, 2)))
    library.add(win(3))
    return tmp_path / "games"


@pytest.mark.parametrize(
    "damage",
    [lambda data, id: b"", lambda data, id: data[:-100], lambda data, id: data.replace(id, id.upper())],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_table_is_named_and_rebuilt_with_the_same_ids(library, games, damage):
    library.remove("pb:beginner")
    before = stored(library)
    library.disk.table.write_bytes(damage(library.disk.table.read_bytes(), next(iter(before)).encode()))
    for action in (library.runs, lambda: library.add(win(4))):
        with pytest.raises(SpeedstatsError, match=r"runs\.parquet.*damaged.*rebuild"):
            action()
    assert library.rebuild() == []
    assert stored(library) == before


def test_a_deleted_table_comes_back_by_itself(library, games):
    before = stored(library)
    library.disk.table.unlink()
    assert stored(library) == before


def test_damaged_originals_are_named_and_their_rows_stay(library, games):
    before = stored(library)
    (library.disk.files / "000001.zip").write_bytes(b"rubbish")
    (error,) = library.rebuild()
    assert "000001.zip" in str(error)
    assert stored(library) == before


@pytest.mark.parametrize("table_too", [False, True])
def test_lost_originals_come_back_with_another_import(library, games, tmp_path, table_too):
    ids = stored(library).keys()
    (library.disk.files / "000001.zip").unlink()
    if table_too:
        library.disk.table.unlink()
    library.add(games)
    library.export(tmp_path / "out")
    assert set(snapshot(tmp_path / "out").values()) == set(wins(1, 2, 3).values())
    # With no table, nothing tells that the missing file had only these games.
    assert (len(library.rebuild()), library.rebuild(accept_gaps=True), library.rebuild()) == (
        table_too,
        [],
        [],
    )
    assert stored(library).keys() == ids


def test_a_removal_outlives_its_lost_original(library, games):
    library.remove("pb:beginner")
    (library.disk.files / "000001.zip").unlink()
    library.rebuild()
    library.add(games)
    assert times(library) == [2, 3]


@pytest.mark.parametrize("where", ["settings", "table"])
def test_a_newer_library_is_refused_untouched(library, games, where):
    version = version_of(library) + 1
    newer = json.dumps({"version": version, "zone": [], "removed": 0})
    if where == "settings":
        library.disk.settings.write_text(newer, encoding="utf-8")
    else:
        table = pq.read_table(library.disk.table)
        pq.write_table(table.replace_schema_metadata({"speedstats": newer}), library.disk.table)
    before = snapshot(library.folder)
    for action in (
        library.runs,
        library.rebuild,
        lambda: library.add(win(4)),
        lambda: library.remove("last"),
    ):
        with pytest.raises(SpeedstatsError, match=f"schema version {version}.*upgrade"):
            action()
    assert snapshot(library.folder) == before


def test_damaged_settings_are_named(library, games):
    library.disk.settings.write_bytes(b"{")
    with pytest.raises(SpeedstatsError, match=r"settings\.json.*damaged"):
        library.runs()


def test_one_bad_byte_anywhere_in_a_commit_costs_one_replay_at_most(library, games):
    path, before = library.disk.files / "000001.zip", stored(library)
    sound, places = path.read_bytes(), [run["replay"] for run in before.values()]
    members = [place.partition("/")[2] for place in places if place.startswith(path.name)]
    manifest, costs = originals.read_manifest(library.disk, path.name, Manifest), set()
    for at in range(len(sound)):
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 0x88]) + sound[at + 1 :])
        assert originals.read_manifest(library.disk, path.name, Manifest) == manifest
        costs.add(len(members) - len(originals.read_members(library.disk, path.name, members)))
    assert (len(manifest.kept), costs) == (2, {0, 1})


@pytest.mark.parametrize("table_too", [False, True])
def test_a_damaged_replay_is_named_and_comes_back_with_its_file(library, games, tmp_path, table_too):
    path, ids = library.disk.files / "000001.zip", stored(library).keys()
    status, data = path.stat(), (games / "1.json").read_bytes()
    path.write_bytes(path.read_bytes().replace(data, data[:-1] + b"?"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))  # a failing disk leaves the date
    if table_too:
        library.disk.table.unlink()
    (error,) = library.rebuild()
    assert "copy of 1.json is damaged or missing; import that file again" in str(error)
    assert times(library) == [1, 2, 3][table_too:]
    library.add(games)
    assert (library.rebuild(), stored(library).keys()) == ([], ids)
    assert library.export(tmp_path / "out") == 3


def test_a_damaged_history_comes_back_with_its_file(library):
    data, path = history(row(2), row(3)), library.disk.files / "000001.zip"
    library.add(data)
    before = stored(library)
    path.write_bytes(path.read_bytes().replace(b"BEG,2", b"BEG,9"))
    assert library.add(data).duplicates == 2
    library.disk.table.unlink()
    assert stored(library) == before


def test_deleted_settings_come_back_from_the_journal(library, games):
    library.rebuild(zone="Asia/Tokyo")
    library.mark_rivals("Simulated Ada")
    library.disk.settings.unlink()
    assert (library.zone, library.rivals) == ("Asia/Tokyo", ("Simulated Ada",))
