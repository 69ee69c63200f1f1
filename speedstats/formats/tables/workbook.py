"""The sheets of an .xlsx workbook, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from speedstats.errors import FileSizeError, FormatError

# A sheet's XML is some ten times its table as text.
MAX_UNPACKED_BYTES = 256 * 2**20
_MAX_COLUMNS = 256
_MAX_ROWS = 2**20


def recognises(data: bytes) -> bool:
    if not data.startswith(b"PK\x03\x04"):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "xl/workbook.xml" in archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def sheets(data: bytes) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """Each sheet's numbered rows. A formula gives the value that it last showed."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise FileSizeError("the workbook unpacks to more than 256 MiB", "save the table as CSV")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Exception as error:  # openpyxl has no error of its own for damage
        raise _damaged() from error
    return (_rows(sheet) for sheet in book.worksheets)


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some writers state too few rows
    try:
        for line, cells in enumerate(sheet.iter_rows(), 1):
            if line > _MAX_ROWS:
                raise _damaged()
            yield line, [_text(cell) for cell in cells[:_MAX_COLUMNS]]
    except Exception as error:
        raise _damaged() from error


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        shown = cell.number_format.lower()
        if value.time() == time() and "h" not in shown:
            return value.date().isoformat()
        to_the_minute = "s" not in shown and not value.second and not value.microsecond
        return value.isoformat(" ", "minutes" if to_the_minute else "auto")
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    if isinstance(value, float):
        return f"{value * 100:.13g}%" if "%" in cell.number_format else f"{value:.15g}"
    return str(value)


def _damaged() -> FormatError:
    return FormatError("the workbook is damaged", "open it in a spreadsheet and save it again, or as CSV")
