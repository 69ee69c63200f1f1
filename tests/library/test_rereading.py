"""A history that comes again: with other options, or with more rows."""

import csv
from datetime import timedelta

import pytest

from speedstats.analysis import intake
from tests.library.games import NOON, counts, folder_of, history, row, snapshot, stored, times, win

ENDINGS = b"Level,Time,Date,Udane\nExpert,70.5,2025-03-01,1\nExpert,20.5,2025-03-02,0\n"
DAYS = b"Level,Time,Date\nExpert,70.5,03/04/2025\nExpert,71.5,05/04/2025\n"
ROWS = [row(2 + n, NOON + timedelta(minutes=n)) for n in range(6)]


def assert_rebuilds_alike(library):
    before = list(stored(library).values())
    assert (library.rebuild(), list(stored(library).values())) == ([], before)
    library.disk.table.unlink()
    assert list(stored(library).values()) == before


def test_a_correction_replaces_the_earlier_reading_until_it_is_undone(library):
    kept, _ = library.add(ENDINGS, ignore="Udane").ids
    before = stored(library)
    summary = library.add(ENDINGS, columns={"result": "Udane"})
    assert (summary.added, summary.withdrawn, summary.read_anew, summary.ids[0]) == (1, 1, ["-"], kept)
    assert list(library.runs()["result"]) == ["won", "lost"]
    assert_rebuilds_alike(library)
    assert library.undo_import(summary.import_id).brought_back == 1
    assert stored(library) == before


def test_a_corrected_date_is_not_the_run_that_was_removed(library):
    library.remove(*library.add(DAYS, day_first=False).ids)
    assert library.add(DAYS, day_first=True).added == 2
    assert list(library.runs()["started_at"].dt.month) == [4, 4]
    assert_rebuilds_alike(library)


def test_another_time_column_adds_its_games(library):
    data = b"Date,Morning,Evening\n2025-03-01,70.5,80.5\n"
    for column in ("Morning", "Evening"):
        library.add(data, level="expert", columns={"time_s": column})
    library.add(data, level="intermediate", columns={"time_s": "Morning"})
    assert library.runs()[["level", "time_s"]].values.tolist() == [["expert", 80.5], ["intermediate", 70.5]]
    assert_rebuilds_alike(library)


def test_naming_the_time_column_that_was_found_is_no_other_column(library):
    library.add(DAYS, day_first=False)
    library.add(DAYS, day_first=True, columns={"time_s": "Time"})
    assert list(library.runs()["started_at"].dt.month) == [4, 4]


@pytest.mark.parametrize("more", [b"", b"Expert,72.5,06/04/2025\n"], ids=["same", "grown"])
def test_a_correction_outlives_an_import_of_its_folder(library, tmp_path, more):
    library.add(folder_of(tmp_path, {"own.csv": DAYS}) / "own.csv", day_first=True)
    assert counts(library.add(folder_of(tmp_path, {"own.csv": DAYS + more}))) == (len(more) > 0, 0, 2, 0)
    assert set(library.runs()["started_at"].dt.month) == {4}


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
def test_of_a_grown_history_only_the_new_rows_are_read_and_kept(library, tmp_path, monkeypatch, order):
    def reading(lines, **options):
        return reader((seen.append(line.strip()) or line for line in lines), **options)

    reader, seen = csv.reader, []
    monkeypatch.setattr(csv, "reader", reading)
    for count in (2, 4, 6):
        folder_of(tmp_path, {"stats.csv": history(*ROWS[:count][::order])})
        assert counts(library.add(tmp_path / "stats.csv")) == (2, 0, count - 2, 0)
        assert set(seen).intersection(ROWS) == set(ROWS[count - 2 : count])
        seen.clear()
    assert sum(data.count(ROWS[0].encode()) for data in snapshot(library.folder).values()) == 1
    assert_rebuilds_alike(library)
    before = snapshot(library.folder)
    assert counts(library.add(tmp_path / "stats.csv")) == (0, 0, 6, 0)
    assert snapshot(library.folder) == before


def test_a_new_row_that_repeats_an_old_one_is_another_game(library):
    library.add(history(row(2)))
    assert counts(library.add(history(row(2), row(2)))) == (1, 0, 1, 0)


def test_the_older_rows_stay_while_the_grown_file_stands(library):
    library.add(history(*ROWS[:2]))
    library.add(history(*ROWS[:3]))
    assert library.undo_import(1).taken_out == 0
    assert library.undo_import(2).taken_out == 3


def test_a_half_written_last_row_gives_way_to_the_whole(library):
    data = b"Date,Level,Time\n2025-03-01,Expert,70.5\n2025-03-02,Expert,71.25\n"
    library.add(data[:-4])
    library.add(data)
    assert times(library) == [70.5, 71.25]
    assert_rebuilds_alike(library)


def test_a_bad_new_row_is_named_by_its_line_in_the_whole_file(library):
    library.add(history(*ROWS[:3]))
    (error,) = library.add(history(*ROWS[:4], ROWS[4].replace("6.00", "soon"))).errors
    assert ("line 6" in str(error), times(library)) == (True, [2, 3, 4, 5])


def test_a_later_reader_does_not_respell_a_name(library, monkeypatch):
    library.add(win(2, player="Simulated Bo"), rival=True)
    figures = intake.Analysis.figures
    monkeypatch.setattr(intake.Analysis, "figures", lambda game: figures(game) | {"player": "Respelled"})
    library.disk.table.unlink()
    assert library.runs()[["player", "rival"]].values.tolist() == [["Simulated Bo", True]]


def test_an_undo_does_not_bring_back_what_a_later_import_corrected(library, tmp_path):
    short = DAYS[: DAYS.index(b"Expert,71.5")]
    for place, (data, day_first) in enumerate([(DAYS, True), (short, False), (short, True), (DAYS, True)]):
        library.add(folder_of(tmp_path / str(place), {"own.csv": data}), day_first=day_first)
    library.undo_import(3)
    assert list(library.runs()["started_at"].dt.month) == [4, 4]
