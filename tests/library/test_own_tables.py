"""Tables that people make themselves, and the ways in which they could be misread."""

from io import BytesIO

import openpyxl
import pytest

from tests.library.games import history, row, stored


def book(**sheets):
    made, out = openpyxl.Workbook(), BytesIO()
    made.active.append(["Notes"])
    for name, times in sheets.items():
        sheet = made.create_sheet(name)
        for cells in (["Date", "Time"], *((day, time) for day, time in times)):
            sheet.append(cells)
    made.save(out)
    return out.getvalue()


def games(library):
    return sorted((run["level"], run["time_s"]) for run in stored(library).values())


@pytest.mark.parametrize("level", [None, "expert"])
def test_each_sheet_is_read_as_the_level_that_it_is_named_for(library, level):
    data = book(Beginner=[("2025-01-13", 4)], Expert=[("2025-01-13", 90)])
    assert library.add(data, level=level).errors == []
    assert games(library) == [("beginner", 4), ("expert", 90)]


def test_the_same_line_and_time_on_two_sheets_are_two_games_through_a_rebuild(library):
    data = book(Spring=[("2025-03-13", 90)], Summer=[("2025-06-13", 90)])
    assert (library.add(data, level="expert").added, library.add(data, level="expert").duplicates) == (2, 2)
    before = stored(library)
    library.disk.table.unlink()
    assert (len(before), stored(library)) == (2, before)


@pytest.mark.parametrize("heading", ["Won?", "Finished", "WIN!"])
def test_a_loss_is_no_best_however_its_column_is_headed(library, heading):
    summary = library.add(f"Time,3BV,{heading}\n95,150,yes\n31,160,no\n".encode(), level="expert")
    assert ([best["time_s"] for best in summary.new_bests], summary.warnings) == ([95], [])


def test_unused_columns_and_a_missing_3bv_are_warned_of(cli, tmp_path):
    (tmp_path / "mine.csv").write_bytes(b"Time,Mouse\n95,old\n91,new\n")
    done = cli("import", tmp_path / "mine.csv", "--level", "expert")
    assert done.status == 0
    assert '"Mouse" are not used' in done.err
    assert "count every win (--all)" in done.err


def test_a_time_that_may_be_of_day_is_refused_until_a_column_is_chosen(library):
    table = b"Date,Time,Score\n2025-01-13,19:30,95.2\n"
    assert '"Time" may be the time of day' in library.add(table, level="expert").errors[0].cause
    library.add(table, level="expert", columns={"time_s": "Score"})
    (run,) = stored(library).values()
    assert (run["time_s"], run["started_at"].hour) == (95.2, 19)


def test_minutes_are_not_taken_for_seconds(library):
    options = {"level": "expert", "columns": {"time_s": "Time (min)"}}
    assert "is in minutes" in library.add(b"Time (min),3BV\n1.45,140\n", **options).errors[0].cause
    library.add(b"Time (min),3BV\n1:45,140\n", **options)
    assert games(library) == [("expert", 105)]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (b"Day,Mine\n1,95\n", 'game\'s time: "Day, Mine"'),
        (b"Rank,Name,Time\n1,A,40\n", "this is a ranking"),
        (b"Rank,Name,Expert,Total\n1,A,40,60\n", "this is a ranking"),
    ],
)
def test_a_refusal_says_what_the_table_has(library, table, words):
    assert words in str(library.add(table, level="expert").errors[0])


def test_a_corrected_row_names_the_run_that_it_leaves_behind(library, tmp_path):
    (file := tmp_path / "mine.csv").write_bytes(b"Time,3BV\n19,150\n80,150\n")
    wrong, _ = library.add(file, level="expert").ids
    file.write_bytes(b"Time,3BV\n91,150\n80,150\n")
    (warning,) = library.add(file, level="expert").warnings
    assert warning.hint == ("remove", {"ids": wrong})


def test_an_export_replaces_an_earlier_one_but_never_a_history(cli, library, tmp_path):
    (file := tmp_path / "stats.csv").write_bytes(data := history(row(2)))
    library.add(file)
    assert (cli("export", file).status, file.read_bytes()) == (1, data)
    assert [cli("export", tmp_path / "all.csv").status for _ in range(2)] == [0, 0]


def test_bests_says_when_a_faster_win_does_not_count(cli, library):
    library.add(b"Time,3BV\n88,150\n85,\n", level="expert")
    assert "1 faster win is left out" in cli("bests").err
