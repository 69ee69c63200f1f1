import json

import pyarrow.parquet as pq
import pytest

from speedstats import SpeedstatsError
from tests.library.games import folder_of, snapshot, stored, times, win, wins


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
        with pytest.raises(SpeedstatsError, match=r"runs\.parquet.*damaged.*speedstats rebuild"):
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
    assert library.rebuild() == []
    assert stored(library).keys() == ids


def test_a_removal_outlives_its_lost_original(library, games):
    library.remove("pb:beginner")
    (library.disk.files / "000001.zip").unlink()
    library.rebuild()
    library.add(games)
    assert times(library) == [2, 3]


@pytest.mark.parametrize("where", ["settings", "table"])
def test_a_newer_library_is_refused_untouched(library, games, where):
    newer = json.dumps({"version": 2, "zone": [], "removed": 0})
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
        with pytest.raises(SpeedstatsError, match=r"schema version 2.*upgrade"):
            action()
    assert snapshot(library.folder) == before


def test_damaged_settings_are_named(library, games):
    library.disk.settings.write_bytes(b"{")
    with pytest.raises(SpeedstatsError, match=r"settings\.json.*damaged"):
        library.runs()
