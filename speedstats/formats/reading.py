"""From a path or bytes to runs and boards. The format is recognised by content, never by name."""

import os
from collections.abc import Callable, Iterator
from types import ModuleType

from speedstats.errors import (
    FormatError,
    SpeedstatsError,
    UnknownFormatError,
    UsageError,
    at_byte,
    impossible_name,
    in_file,
)
from speedstats.files import typed_path
from speedstats.formats import avf, boards, evf, evfs, fields, json_run, mvf, rawvf, rmv
from speedstats.formats.text import text_head
from speedstats.formats.unread import explained
from speedstats.game import Board, Run
from speedstats.game.limits import MAX_BYTES, check_bytes
from speedstats.language import message, nmessage

Source = str | os.PathLike[str] | bytes | bytearray | memoryview

# Formats with a firm signature come first. Each module has `recognises` and `read`.
_FORMATS: dict[str, ModuleType] = {
    "rmv": rmv,
    "avf": avf,
    "json": json_run,
    "rawvf": rawvf,
    "board": boards,
    "mvf": mvf,
    "evf": evf,
}
FORMAT_SUFFIXES = {name: f".{name}" for name in _FORMATS}
REPLAY_SUFFIXES = frozenset({".avf", ".fsvf", ".rmv", ".mvf", ".mvr", ".evf", ".evfs", ".rawvf"})
"""A file named like this is meant as a replay, so failing to read it is worth saying."""
ONLY_A_BOARD = message("this is only a board, with no game played on it")


def source_name(source: object) -> str | None:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else None


def load(source: Source) -> bytes:
    """The bytes of a file, within the size limit. A board link stands for itself."""
    if isinstance(source, bytes | bytearray | memoryview):
        check_bytes(len(source))
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise UsageError(
            message("{kind} is not a file", kind=type(source).__name__), message("give a path or bytes")
        )
    if isinstance(source, str):
        if "m=" in source and boards.is_link(source):
            return source.encode(errors="replace")
        if source.lower().startswith(("http://", "https://", "minesweeper.online/")):
            raise web_address_error()
    try:
        # pathlib would add a twentieth to the time of a replay.
        with open(typed_path(source), "rb") as file:  # noqa: PTH123
            size = os.fstat(file.fileno()).st_size
            check_bytes(size)
            data = file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except (ValueError, RuntimeError):
        raise impossible_name() from None
    check_bytes(len(data))
    return data


def web_address_error() -> FormatError:
    return FormatError(
        message("speedstats does not open web pages"),
        message(
            "copy the game's result or your table of games into a file and import it, "
            "or give a board link that has ?b= and &m="
        ),
    )


def parse(data: bytes) -> Run | Board:
    """The one run, or the bare board, in these bytes."""
    return identify(data)[1]


def identify(data: bytes) -> tuple[str, Run | Board]:
    """The name of the format, and what `parse` gives."""
    failure = None
    for name, module in _FORMATS.items():
        if module.recognises(data):
            reader: Callable[[bytes], Run | Board] = module.read
            try:
                return name, reader(data)
            except SpeedstatsError as error:  # some formats have no signature, so another may still fit
                failure = failure or error
    if failure is None and (text := text_head(data, len(data))) is not None and not text.strip():
        raise UnknownFormatError(message("the file is empty"), fields.COPY_AGAIN, place=at_byte(0))
    raise failure or UnknownFormatError(
        message("this is not a replay that speedstats knows, or most of it is missing"),
        message(
            "choose an AVF, RMV, MVF, EVF, RAWVF or JSON replay, "
            "or import the file if it is an archive or a list of games"
        ).settled_by("import_file"),
        place=at_byte(0),
    )


def split(data: bytes) -> Iterator[tuple[str | None, bytes]]:
    """The games in a file: each one of a container with its label, or the file itself with none."""
    if evfs.recognises(data):
        yield from evfs.entries(data)
    else:
        yield None, data


def read_any(source: Source) -> Run | Board:
    """The one run or bare board in a file."""
    with in_file(source_name(source)):
        games = list(split(load(source)))
        if len(games) > 1:
            cause = nmessage("this file has {n} game", "this file has {n} games", len(games))
            raise FormatError(
                cause, message("import the file, and then choose one game").settled_by("import_file")
            )
        with explained(source_name(source), games[0][1]):
            return parse(games[0][1])


def as_run(found: Run | Board) -> Run:
    if isinstance(found, Board):
        raise FormatError(ONLY_A_BOARD, message("choose a replay"), place=message("events"))
    return found


def read(source: Source) -> Run:
    """The run in a replay file or its bytes."""
    with in_file(source_name(source)):
        return as_run(read_any(source))


def read_all(source: Source) -> list[Run]:
    """Every run in a file, which may be an EVFS of many."""
    name = source_name(source)
    runs = []
    with in_file(name):
        for label, data in split(load(source)):
            with in_file(member_name(name, label)), explained(name, data):
                runs.append(as_run(parse(data)))
    return runs


def member_name(file: str | None, label: str | None) -> str | None:
    """How a game inside a container is named to the user."""
    return f"{file}!{label}" if file and label else file or label


def read_board(source: Source) -> Board:
    """The board of a board file, a board link or a replay."""
    found = read_any(source)
    return found if isinstance(found, Board) else found.board
