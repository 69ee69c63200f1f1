"""The sheets of an .xlsx workbook, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from speedstats.errors import FileSizeError, FormatError
from speedstats.formats.archives import zips
from speedstats.language import message

# A sheet's XML is some ten times its table as text.
MAX_UNPACKED_BYTES = 256 * 2**20
_MAX_COLUMNS = 256
_MAX_ROWS = 2**20


def recognises(data: bytes) -> bool:
    try:
        return (
            data.startswith(zips.SIGNATURES) and "xl/workbook.xml" in zips.opened(io.BytesIO(data)).namelist()
        )
    except FormatError:
        return False


def sheets(data: bytes) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """Each sheet's numbered rows, by its name. A formula gives the value that it last showed."""
    import openpyxl

    unpacked = _unpacked(data)
    # It warns of styles and extensions, which are not read. Rows are parsed later, and on any thread,
    # so a filter for the length of this call would not do.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")
    try:
        book = openpyxl.load_workbook(unpacked, read_only=True, data_only=True)
    except Exception as error:  # openpyxl has no error of its own for damage
        raise _damaged() from error
    return {sheet.title: _rows(sheet) for sheet in book.worksheets}


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook with nothing packed. openpyxl would unpack a part whole, whatever size it states."""
    archive, out = zips.opened(io.BytesIO(data)), io.BytesIO()
    parts = {info.filename: info for info in archive.infolist()}
    if sum(info.file_size for info in parts.values()) > MAX_UNPACKED_BYTES:
        raise FileSizeError(
            message("the workbook is too large: more than 256 MiB when unpacked"),
            message("save the table as CSV"),
        )
    try:
        with zipfile.ZipFile(out, "w") as plain:
            for name, info in parts.items():
                plain.writestr(zipfile.ZipInfo(name), zips.read_member(archive, info))
    except FormatError:
        raise _damaged() from None
    return out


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
    if isinstance(value, time | timedelta) and (typed := _as_typed(value, cell.number_format.lower())):
        return typed
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    if isinstance(value, float):
        return f"{value * 100:.13g}%" if "%" in cell.number_format else f"{value:.15g}"
    return str(value)


def _as_typed(value: time | timedelta, shown: str) -> str | None:
    """A spreadsheet takes 0:58 for hours and minutes. Only its column can tell whether it is."""
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    minutes, rest = divmod(value, timedelta(minutes=1))
    return f"{minutes // 60}:{minutes % 60:02}" if "h" in shown and "ss" not in shown and not rest else None


def _damaged() -> FormatError:
    return FormatError(
        message("the workbook is damaged"),
        message("open it in your spreadsheet program, and save it again or save it as CSV"),
    )
