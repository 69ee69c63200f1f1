"""How large an input may be. Readers check these before they allocate anything."""

from speedstats.errors import FileSizeError, GameError, LimitError

MAX_BYTES = 64 * 2**20
MAX_SIDE = 255
MAX_EVENTS = 2_000_000
MAX_ROWS = 2_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise FileSizeError("the file is larger than the limit of 64 MiB", "check that it is the right file")


def check_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise GameError(f"a board of {width}x{height} has no cells", "give at least one row and one column")
    if width > MAX_SIDE or height > MAX_SIDE:
        raise LimitError(f"a board of {width}x{height} is over the limit of 255x255", "use a smaller board")


def check_events(count: int) -> None:
    if count > MAX_EVENTS:
        cause = "there are more events than the limit of 2 million"
        raise LimitError(cause, "log fewer pointer moves", place="events")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        cause = "there are more rows than the limit of 2 million"
        raise LimitError(cause, "split the table into several files", place=f"row {MAX_ROWS + 1}")
