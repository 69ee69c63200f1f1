import io
from datetime import datetime, time

import openpyxl
import pytest

from speedstats.errors import FileSizeError, FormatError
from speedstats.formats.tables import find_table, heading_key, workbook


def table_of(data):
    return find_table(data, lambda cells: "time" in map(heading_key, cells))


def saved_workbook():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["My games"],
        [],
        ["Time", "Date", "Eff"],
        [time(0, 1, 2, 350000), datetime(2025, 1, 31, 9), 0.85],
    ):
        sheet.append(row)
    sheet["C4"].number_format = "0%"
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_separator_encoding_title_and_blank_rows_change_nothing(separator, encoding):
    text = 'My games\r\n\r\nName|TIME (s)\r\n||\r\n模拟玩家| "1,5"\r\n'.replace("|", separator)
    assert table_of(text.encode(encoding)).rows == [(5, ["模拟玩家", "1,5"])]


def test_a_sep_line_names_the_separator():
    assert table_of(b"sep=~\nName~Time\na,b~1").rows == [(3, ["a,b", "1"])]


def test_a_lone_column_keeps_its_decimal_commas():
    assert table_of(b"Time\n38,39\n").rows == [(2, ["38,39"])]


def test_a_cell_may_span_lines_but_a_stray_quote_swallows_no_row():
    table = table_of(b'Time,Note\n1,"a\nb"\n2,"oops\n3,fine\n')
    assert table.rows == [(2, ["1", "a\nb"]), (4, ["2", "oops"]), (5, ["3", "fine"])]


def test_a_workbook_gives_the_first_sheet_with_the_header():
    assert table_of(saved_workbook()).rows == [(4, ["00:01:02.350000", "2025-01-31 09:00:00", "85%"])]


def test_a_workbook_is_measured_unpacked(monkeypatch):
    data = saved_workbook()
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", len(data))
    with pytest.raises(FileSizeError):
        table_of(data)


def test_a_damaged_workbook_is_named_as_such():
    with pytest.raises(FormatError, match="workbook is damaged"):
        table_of(saved_workbook().replace(b"[Content_Types]", b"[Content_Typos]"))


def test_stray_quotes_far_apart_make_no_cell_of_the_rows_between():
    table = table_of(b'Time,Note\n1,"oops\n\n' + b"2,fine\n" * 60 + b'3,a 24"\n')
    assert [row.line for row in table.rows] == [2, *range(4, 65)]


def test_an_endless_cell_is_refused_with_its_line():
    with pytest.raises(FormatError, match="line 3: a cell is too long"):
        table_of(b"Time,Note\n1,a\n2," + b"x" * 200_000)
