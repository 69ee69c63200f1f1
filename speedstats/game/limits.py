"""How large an input may be. Readers check these before they allocate anything."""

from speedstats.errors import FileSizeError, GameError, LimitError
from speedstats.language import Message, message, nmessage

MAX_BYTES = 64 * 2**20
MAX_SIDE = 255
MAX_EVENTS = 2_000_000
MAX_ROWS = 2_000_000


def too_large(file: str | None = None) -> FileSizeError:
    cause = message("the file is larger than the limit of 64 MiB")
    return FileSizeError(cause, message("check that it is the right file"), file=file)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large()


def check_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        cause = message("a {width}x{height} board has no cells", width=width, height=height)
        raise GameError(cause, message("use at least one row and one column"))
    if width > MAX_SIDE or height > MAX_SIDE:
        cause = message(
            "a {width}x{height} board is larger than the limit of 255x255", width=width, height=height
        )
        raise LimitError(cause, message("use a smaller board"))


def uneven_row(cells: int, width: int) -> tuple[Message, Message]:
    """The cause and the remedy, for a drawn board whose row is too long or too short."""
    cause = nmessage(
        "this row has {n} cell, but the board is {width} wide",
        "this row has {n} cells, but the board is {width} wide",
        cells,
        width=width,
    )
    return cause, message("make all rows the same length")


def check_events(count: int) -> None:
    if count > MAX_EVENTS:
        cause = message("the game has more mouse events than the limit of 2 million")
        raise LimitError(cause, message("record fewer mouse moves"), place=message("events"))


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        cause = message("the table has more rows than the limit of 2 million")
        place = message("row {row}", row=MAX_ROWS + 1)
        raise LimitError(cause, message("split the table into several files"), place=place)
