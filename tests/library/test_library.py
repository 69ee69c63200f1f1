import csv
import re
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest

from speedstats import SpeedstatsError
from tests.library.games import as_bytes, folder_of, loss, snapshot, stored, times, version_of, win, wins


def test_reading_an_empty_library_makes_no_folder(library):
    assert (len(library), len(library.runs()), library.players()) == (0, 0, [])
    assert not library.folder.exists()


def test_a_removed_run_stays_out_until_it_is_restored(library, tmp_path):
    library.add(folder_of(tmp_path, wins(1, 2)))
    before = stored(library)
    ids = library.remove("pb:beginner")
    assert library.add(tmp_path).removed == 1
    library.disk.table.unlink()
    assert library.rebuild() == []
    assert library.add(as_bytes(win(1), "rawvf")).removed == 1
    assert times(library) == [2]
    assert library.restore(ids[0][:6]) == ids
    library.rebuild()
    assert stored(library) == before


def test_removing_nothing_known_removes_nothing(library):
    library.add(win(1))
    with pytest.raises(SpeedstatsError, match="no such"):
        library.remove("last", "zzzz")
    assert times(library) == [1]


def test_rebuild_gives_the_same_rows(library, samples):
    library.add(p for p in samples.iterdir() if p.suffix not in (".zip", ".md", ".mbf", ".csv"))
    before = stored(library)
    assert library.rebuild() == []
    assert stored(library) == before


def test_every_name_is_the_owners_until_marked(library):
    library.add(win(3), win(2, player="simulated ada"), win(1, player="Simulated Bo"), win(4, player=None))
    assert len(library.runs(mine=True)) == 4
    library.mark_rivals("bo")
    library.rebuild()
    assert sorted(library.runs(mine=True)["time_s"]) == [2, 3, 4]
    assert library.find("pb:beginner")["time_s"] == 2
    assert list(library.runs(player="Bo", mine=True)["rival"]) == [True]
    library.mark_mine("Simulated Bo")
    assert library.find("pb:beginner")["time_s"] == 1
    with pytest.raises(SpeedstatsError, match="more than one name is like"):
        library.mark_rivals("ada")


def test_a_rivals_nameless_games_do_not_take_the_owners(library):
    library.add(win(2, player=None))
    library.add(win(1, player=None), rival=True)
    library.rebuild()
    assert list(library.runs(mine=True)["time_s"]) == [2]


def test_only_utc_sources_follow_the_librarys_zone(library):
    library.add(as_bytes(win(1, utc_offset_min=0), "evf"), win(2))
    library.rebuild(zone="Asia/Tokyo")
    dates = {
        run["time_s"]: (run["started_at"].hour, run["utc_offset_min"]) for run in stored(library).values()
    }
    assert dates == {1: (21, 540), 2: (12, None)}
    assert library.read("pb:beginner").started_at.hour == 21
    with pytest.raises(SpeedstatsError, match="not a time zone"):
        library.rebuild(zone="Mars/Olympus")
    assert library.zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"level": "beginner"}, [1, 2, 3, 4]),
        ({"level": "expert"}, []),
        ({"style": "fl"}, []),
        ({"result": "lost"}, [3]),
        ({"player": "ADA"}, [1, 2, 4]),
        ({"program": "clone"}, [2]),
        ({"since": "2025"}, [2, 3]),
        ({"until": "2024"}, [1]),
        ({"until": "2025-02"}, [1, 2]),
        ({"since": "2025-02-28", "until": "2025-02-28"}, [2]),
    ],
)
def test_filters_choose_rows(library, filters, expected):
    february = win(2, datetime(2025, 2, 28, 23, 59), program="A Clone")
    library.add(win(1, datetime(2024, 12, 31, 23, 59)), february, loss(3), win(4, None))
    assert list(library.runs(**filters)["time_s"]) == expected


@pytest.mark.parametrize("key", ["level", "style", "result", "since"])
def test_a_senseless_filter_is_refused(library, key):
    with pytest.raises(SpeedstatsError, match="nonsense"):
        library.runs(**{key: "nonsense"})


def test_a_run_is_named_by_id_prefix_last_or_pb(library):
    ids = library.add(win(2, datetime(2025, 5, 1)), win(1), loss(0.5), win(3, None)).ids
    found = [library.find(name)["id"] for name in ("last", "pb:beginner", ids[2][:7].upper(), ids[3])]
    assert found == ids
    with pytest.raises(SpeedstatsError, match="no such rankable"):
        library.find("pb:expert")


def test_a_prefix_of_two_ids_is_refused(library):
    firsts = [id[0] for id in library.add(win(n) for n in range(1, 18)).ids]
    with pytest.raises(SpeedstatsError, match="ids begin like this"):
        library.find(max(firsts, key=firsts.count))


def test_exported_replays_are_the_originals(library, samples, tmp_path):
    library.add(p for p in samples.iterdir() if p.suffix not in (".zip", ".md", ".mbf", ".csv"))
    assert library.export(tmp_path) == library.export(tmp_path) == 12
    assert len(snapshot(tmp_path)) == 12
    assert all(data == (samples / path.name).read_bytes() for path, data in snapshot(tmp_path).items())


def test_export_overwrites_no_other_file_of_the_same_name(library, tmp_path):
    library.add(win(1), win(2))
    library.export(folder_of(tmp_path, {"run.json": b"mine"}))
    assert set(snapshot(tmp_path).values()) == {b"mine", *wins(1, 2).values()}


def test_an_exported_table_is_filtered_and_typed(library, tmp_path):
    library.add(win(1), loss(2))
    library.export(tmp_path / "wins.parquet", result="won")
    expected = library.runs(result="won").drop(columns="origin")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "wins.parquet"), expected)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1"])
def test_a_name_like_a_formula_stays_text_in_csv(library, tmp_path, name):
    library.add(win(1, player=name, utc_offset_min=-300))
    library.export(tmp_path / "out.csv")
    (run,) = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (run["player"], run["utc_offset_min"]) == (f"'{name}", "-300")


@pytest.mark.parametrize("out", ["runs", "runs/runs.parquet", "runs/more.csv", "files"])
def test_nothing_is_exported_into_the_librarys_own_folders(library, out):
    library.add(win(1))
    before = snapshot(library.folder)
    with pytest.raises(SpeedstatsError, match="inside the library"):
        library.export(library.folder / out)
    assert snapshot(library.folder) == before


def test_the_docs_give_every_column_and_the_schema_version(library):
    library.add(win(1))
    docs = Path(__file__).parents[2] / "docs/reference"
    page, metrics = ((docs / name).read_text(encoding="utf-8") for name in ("library.md", "metrics.md"))
    listed = re.findall(r"^\| `(\w+)` \|", page.partition("## Columns")[2], re.MULTILINE)
    linked = re.findall(r"^\| `(\w+)` \|", metrics.partition("## Columns")[2], re.MULTILINE)
    assert sorted(listed + linked) == sorted(library.runs().columns)
    assert f"schema version is **{version_of(library)}**" in page


def test_a_row_names_its_run(library):
    library.add(win(5), win(7))
    row = library.runs().iloc[-1]
    assert library.read(row) == library.read(library.find(row["id"])) == library.read(row["id"])
    assert library.read(row) != library.read(library.runs().iloc[0])
