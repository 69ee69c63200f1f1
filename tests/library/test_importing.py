import shutil

import pandas as pd
import pytest

import speedstats as ss
from tests.formats.evf_files import evfs
from tests.library.games import as_bytes, counts, folder_of, loss, snapshot, stored, times, win, wins, zipped
from tests.limits import MOST_FILE_BYTES, set_limit
from tests.system import before_reading


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The test's files that imports read."""
    paths = []
    before_reading(monkeypatch, lambda path: path.is_relative_to(tmp_path) and paths.append(path))
    return paths


def test_a_stored_row_has_the_figures_of_its_replay(library, samples):
    library.add(samples / "expert_nf_won.avf")
    (run,) = stored(library).values()
    figures = ss.analyze(samples / "expert_nf_won.avf").figures()
    assert {key: run[key] for key in figures} == figures


def test_plain_pandas_reads_the_table_with_proper_types(library, samples):
    assert counts(
        library.add(p for p in samples.iterdir() if p.suffix not in (".zip", ".md", ".mbf", ".csv"))
    ) == (12, 0, 0, 0)
    frame = pd.read_parquet(library.folder / "runs")
    assert len(frame) == 12
    assert frame["one_five_clicks"].isna().any()
    types = [str(frame[key].dtype) for key in ("one_five_clicks", "time_s", "rankable", "started_at")]
    assert types == ["Int64", "float64", "bool", "datetime64[us]"]


@pytest.mark.parametrize("format", ["json", "rawvf", "evf"])
def test_a_game_converted_to_another_format_is_one_run(library, samples, format):
    paths = [path for path in samples.iterdir() if "_" in path.name and path.suffix not in (".mbf", ".csv")]
    library.add(paths)
    before = stored(library).keys()
    assert counts(library.add(as_bytes(ss.read(path), format) for path in paths)) == (0, 0, 10, 0)
    assert stored(library).keys() == before


def test_a_renamed_copy_or_another_name_and_date_is_the_same_run(library, tmp_path):
    files = {
        "a.json": as_bytes(win(2)),
        "b.json": as_bytes(win(2)),
        "c.json": as_bytes(win(2, None, "Other")),
    }
    assert counts(library.add(folder_of(tmp_path, files))) == (1, 0, 2, 0)


def test_two_games_on_one_board_are_two_runs(library):
    assert counts(library.add(win(2), win(2.001), loss(2))) == (3, 0, 0, 0)


def test_folders_are_read_at_any_depth_and_left_as_they_were(library, tmp_path):
    folder_of(tmp_path / "扫雷" / "é [1]", wins(1, 2))
    before = snapshot(folder_of(tmp_path, wins(3)))
    library.add(tmp_path)
    assert times(library) == [1, 2, 3]
    assert snapshot(tmp_path) == before


def test_foreign_files_in_a_folder_are_passed_over(library, tmp_path):
    foreign = {
        "shot.png": b"\x89PNG",
        "arbiter.exe": b"MZ\0",
        "arbiter.ini": b"[Options]\nSound=0\n",
        "prices.csv": b"item,price\ntea,3\n",
        "package.json": b'{"name": "x"}',
        "empty.txt": b"",
        "._1.avf": b"\0\5\x16\7",
        "photos.zip": zipped({"a.jpg": b"\xff\xd8"}),
    }
    assert counts(library.add(folder_of(tmp_path, foreign | wins(1)))) == (1, 0, 0, 0)
    assert library.add(tmp_path / "prices.csv").failed == 1


def test_a_library_inside_the_imported_folder_is_passed_over(tmp_path):
    library = ss.Library(folder_of(tmp_path, wins(1)) / "library")
    library.add(tmp_path)
    assert counts(library.add(tmp_path)) == (0, 0, 1, 0)


def test_a_bad_file_is_reported_every_time_and_the_rest_are_stored(library, tmp_path, samples):
    folder_of(tmp_path, wins(1) | {"cut.avf": (samples / "expert_nf_won.avf").read_bytes()[:900]})
    for _ in range(2):
        (error,) = library.add(tmp_path).errors
        assert "cut.avf" in str(error)
    assert times(library) == [1]


def test_a_second_import_reads_only_what_changed(library, tmp_path, opened):
    library.add(folder_of(tmp_path, wins(1, 2)))
    opened.clear()
    before = snapshot(library.folder)
    assert counts(library.add(tmp_path)) == (0, 0, 2, 0)
    assert (opened, snapshot(library.folder)) == ([], before)
    (tmp_path / "2.json").write_bytes(as_bytes(win(22)))
    assert counts(library.add(tmp_path)) == (1, 0, 1, 0)
    assert opened == [tmp_path / "2.json"]


def test_the_cache_can_be_deleted(library, tmp_path):
    library.add(folder_of(tmp_path, wins(1, 2)))
    shutil.rmtree(library.folder / "cache")
    assert counts(library.add(tmp_path)) == (0, 0, 2, 0)


def test_a_zips_names_are_labels_and_never_paths(library, tmp_path):
    names = ["../../up.json", "/root.json", "C:\\dir\\drive.json", "nul.json", "a?b.json"]
    data = zipped({name: as_bytes(win(n + 1)) for n, name in enumerate(names)})
    assert library.add(folder_of(tmp_path, {"old.zip": data}) / "old.zip").added == 5
    library.export(tmp_path / "deep" / "out")
    written = {path.relative_to(tmp_path).as_posix() for path in snapshot(tmp_path)}
    safe = ("up", "root", "drive", "_nul", "a_b")
    assert written == {"old.zip", *(f"deep/out/{name}.json" for name in safe)}


def test_the_size_limit_holds_after_unpacking(library):
    summary = library.add(zipped({"big.avf": bytes(MOST_FILE_BYTES + 1)} | wins(1)))
    assert counts(summary) == (1, 0, 0, 1)
    assert "big.avf" in str(summary.errors[0])
    assert "64 MiB" in str(summary.errors[0])


def test_zips_are_opened_two_deep(library):
    inner = zipped(wins(2) | {"third.zip": zipped(wins(3))})
    (error,) = library.add(zipped(wins(1) | {"second.zip": inner})).errors
    assert times(library) == [1, 2]
    assert "inside two other archives" in str(error)


def test_a_cut_zip_is_reported(library):
    (error,) = library.add(zipped(wins(1))[:-30]).errors
    assert "damaged or not complete" in str(error)


def test_an_evfs_gives_each_game_and_logs_every_game(library):
    library.add(evfs(as_bytes(win(1), "evf"), as_bytes(loss(2), "evf")), win(3))
    logged = {run["time_s"]: run["logs_every_game"] for run in stored(library).values()}
    assert logged == {1: True, 2: True, 3: False}


def test_a_cut_evfs_keeps_its_whole_games(library):
    assert counts(library.add(evfs(as_bytes(win(1), "evf"), as_bytes(win(2), "evf"))[:-20])) == (1, 0, 0, 1)


def test_a_large_import_commits_in_batches(library, tmp_path, monkeypatch):
    set_limit(monkeypatch, games_in_a_commit=50)
    assert counts(library.add(folder_of(tmp_path, wins(*range(1, 141))), win(1))) == (140, 0, 1, 0)
    assert len(list(library.disk.files.iterdir())) == 3
    assert times(library) == list(range(1, 141))


def test_only_a_faster_win_of_ones_own_is_a_new_best(library):
    library.add(win(5))
    assert library.add(win(6), loss(1)).new_bests == []
    assert library.add(win(2, player="Simulated Bo"), rival=True).new_bests == []
    (best,) = library.add(win(4)).new_bests
    assert (best["level"], best["time_s"], best["previous_s"]) == ("beginner", 4, 5)


def test_arbiters_own_store_fails_an_import_only_when_it_is_named(library, tmp_path):
    summary = library.add(folder_of(tmp_path, wins(1) | {"stats.dat": bytes(range(200))}))
    assert (summary.errors, "Save Stats CSV" in summary.warnings[0]) == ([], True)
    assert "Save Stats CSV" in str(library.add(tmp_path / "stats.dat").errors[0])


def test_a_named_table_with_only_headings_says_so(library, tmp_path):
    folder = folder_of(tmp_path / "games", {"empty.csv": b"Date,Level,Time,3BV\n"})
    named = library.add(folder / "empty.csv")
    assert named.warnings == [f"{folder / 'empty.csv'}: this table has headings, but no games under them"]
    assert not named.skipped and not named.errors
    assert library.add(folder).skipped == {".csv": 1}
