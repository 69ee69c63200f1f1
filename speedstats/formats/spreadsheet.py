"""Writing CSV and workbooks that a spreadsheet opens safely."""

import csv
import io
import os
from collections.abc import Iterable, Sequence

from speedstats.errors import printable
from speedstats.files import replacing, save

Sheet = tuple[str, Sequence[str], Iterable[Sequence[object]]]
"""Its title, its heads and its rows."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: str | os.PathLike[str], heads: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Text that would run as a formula gets an apostrophe. The byte-order mark tells Excel it is UTF-8."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(heads)
        writer.writerows(map(_as_text, row) for row in rows)


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value


def write_workbook(path: str | os.PathLike[str], sheets: Iterable[Sheet]) -> None:
    import openpyxl
    from openpyxl.styles import Font
    from rich.cells import cell_len

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, heads, rows in sheets:
        sheet = book.create_sheet(title)
        for row in (heads, *rows):
            sheet.append([_cell_text(value) if isinstance(value, str) else value for value in row])
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    # Otherwise a name such as =1+1 would be a formula, now or when edited.
                    cell.data_type, cell.quotePrefix = "s", True
                elif isinstance(cell.value, float):
                    cell.number_format = "0.00#"
            column[0].font = Font(bold=True)
            widest = max(cell_len(str(cell.value)) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(widest + 2, 100)
        sheet.freeze_panes = "A2"
    book.save(out := io.BytesIO())
    save(path, out.getvalue())


def _cell_text(text: str) -> str:
    """XML cannot hold a control character, nor these two."""
    return printable(text).translate({0xFFFE: "?", 0xFFFF: "?"})
