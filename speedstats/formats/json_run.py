"""The JSON run, our own format: it holds everything that a `Run` does."""

import difflib
import re
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta

from speedstats.errors import FormatError, LimitError, UnknownFormatError, quoted
from speedstats.formats import stamps
from speedstats.formats.text import decode_text, text_head
from speedstats.game import Board, Events, EventType, GameMode, Run
from speedstats.game.limits import check_events

FORMAT = "speedstats-run"
VERSION = 1

_TYPES = {event_type.name.lower(): event_type.value for event_type in EventType}
_NAMES = list(_TYPES)
# A parsed value takes many times the room of its text, and only the events have a use for more.
_MOST_BESIDE_EVENTS = 4 * 2**20
_MOST_DEPTH = 64
_KINDS = {
    "float": "a number",
    "int": "a whole number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
}

T = TypeVar("T")


class Event(msgspec.Struct, gc=False):
    """One mouse event."""

    t_ms: Annotated[float, Meta(description="Milliseconds from any zero; never decreases")]
    type: Annotated[str, Meta(extra_json_schema={"enum": _NAMES})]
    x: Annotated[float, Meta(description="From the board's left edge; a cell is cell_size wide")]
    y: Annotated[float, Meta(description="From the board's top edge")]


class SpeedstatsRun(msgspec.Struct, kw_only=True):
    """One recorded game of Minesweeper."""

    format: Literal["speedstats-run"] = "speedstats-run"
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    player: str | None = None
    program: str | None = None
    started_at: Annotated[str, Meta(description="ISO 8601; Z means that only UTC is known")] | None = None
    game_mode: GameMode = "standard"
    question_marks: bool = False
    left_chord: Annotated[bool, Meta(description="A left click on an open cell is a chord")] = False
    cell_size: Annotated[float, Meta(gt=0, description="A cell's side in the unit of x and y")] = 1
    start_ms: Annotated[float, Meta(description="The clock's zero, if not the first opened cell")] | None = (
        None
    )
    extra: Annotated[dict[str, Any], Meta(description="Whatever else the source recorded")] | None = None
    board: Annotated[list[str], Meta(description="Rows from the top: * is a mine and . is safe")]
    events: list[Event]


class _Outline(msgspec.Struct):
    """Enough to tell whether the rest is worth decoding."""

    format: msgspec.Raw = msgspec.Raw()
    version: msgspec.Raw = msgspec.Raw()
    board: msgspec.Raw = msgspec.Raw()
    events: msgspec.Raw = msgspec.Raw()


def schema() -> dict[str, Any]:
    """The JSON Schema of the JSON run."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(SpeedstatsRun)}


def recognises(data: bytes) -> bool:
    """A run under a comment or a code fence counts too, so that its error points at that line."""
    head = (text_head(data) or "").lstrip()
    return head.startswith("{") or (head.startswith(("//", "/*", "#", "```")) and '"board"' in head)


def read(data: bytes) -> Run:
    text = decode_text(data).encode(errors="replace")
    if not re.search(rb'(?i)"(?:board|events|speedstats-run)"', text):
        raise UnknownFormatError(
            "this JSON is not a run", 'a run needs "board" and "events"', place="top level"
        )
    _check_outline(_decode(text, _Outline), len(text))
    warnings = _near_misses(_decode(text, dict[str, msgspec.Raw]))
    try:
        found = _decode(text, SpeedstatsRun)
    except FormatError as error:
        if warnings and "is missing" in error.cause:
            error.remedy = warnings[0]
        raise
    _check_depth(found.extra)
    when = stamps.parse_stamp(found.started_at or "")
    if found.started_at and not when:
        cause = f"{quoted(found.started_at)} is not a date and time"
        raise FormatError(cause, "write it like 2026-03-01T19:04:11+01:00", place="started_at")
    return Run(
        Board.from_rows(found.board),
        _events(found.events),
        cell_size=found.cell_size,
        start_ms=found.start_ms,
        question_marks=found.question_marks,
        left_chord=found.left_chord,
        game_mode=found.game_mode,
        player=found.player,
        program=found.program,
        extra=found.extra or {},
        warnings=warnings,
        **when,
    )


def _check_outline(outline: _Outline, size: int) -> None:
    if size - len(outline.events) > _MOST_BESIDE_EVENTS:
        raise LimitError(
            "all but the events is over the limit of 4 MiB", 'keep less in "extra"', place="top level"
        )
    if len(outline.format) and bytes(outline.format).strip() != b'"%s"' % FORMAT.encode():
        raise UnknownFormatError("this JSON is not a run", f'its format must be "{FORMAT}"', place="format")
    version = bytes(outline.version).strip()
    if version.isdigit() and (len(version) > 9 or int(version) > VERSION):
        cause = f"version {quoted(version.decode())} is newer than this speedstats reads"
        raise FormatError(cause, "upgrade speedstats", place="version")


def _check_depth(extra: Any) -> None:
    level = [extra]
    for _ in range(_MOST_DEPTH):
        boxes = [value for value in level if isinstance(value, dict | list)]
        level = [item for box in boxes for item in (box.values() if isinstance(box, dict) else box)]
    if level:
        raise _too_deep("extra")


def _too_deep(place: str) -> LimitError:
    return LimitError(
        f"values are nested deeper than the limit of {_MOST_DEPTH}", "flatten them", place=place
    )


def _decode(text: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except RecursionError:
        raise _too_deep("top level") from None
    except msgspec.ValidationError as error:
        raise _wrong_value(str(error)) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        found = re.search(r"malformed: (.*) \(byte (\d+)\)", str(error))
        offset = int(found[2]) if found else len(text)
        before = text[text.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="replace")
        line, column = text.count(b"\n", 0, offset) + 1, len(before) + 1
        cause = f"this is not valid JSON ({found[1]})" if found else "the file is cut off"
        remedy = "check the commas, quotes and brackets there" if found else "copy or save it again"
        raise FormatError(cause, remedy, place=f"line {line}, column {column}") from None


def _wrong_value(message: str) -> FormatError:
    """msgspec's message in a player's words."""
    cause, _, path = message.partition(" - at `$.")
    place = path.rstrip("`") or "top level"
    if missing := re.fullmatch("Object missing required field `(.*)`", cause):
        return FormatError(f'"{missing[1]}" is missing', "add it", place=place)
    cause = re.sub(
        "`(.*?)`", lambda word: " or ".join(_KINDS.get(kind, kind) for kind in word[1].split(" | ")), cause
    )
    remedy = f"use one of {', '.join(get_args(GameMode))}" if place == "game_mode" else "correct that value"
    return FormatError(cause[:1].lower() + cause[1:200], remedy, place=place)


def _near_misses(document: dict[str, msgspec.Raw]) -> tuple[str, ...]:
    known = SpeedstatsRun.__struct_fields__
    unknown = [key for key in document if key not in known and len(key) < 40][:50]
    guesses = ((key, difflib.get_close_matches(key.lower(), known, 1, 0.8)) for key in unknown)
    return tuple(
        f'the key {quoted(key)} is ignored: did you mean "{close[0]}"?' for key, close in guesses if close
    )


def _events(events: list[Event]) -> Events:
    check_events(len(events))
    types = [_TYPES.get(event.type.lower(), -1) for event in events]
    if -1 in types:
        index = types.index(-1)
        cause = f"{quoted(events[index].type)} is not a known event"
        raise FormatError(cause, f"use one of {', '.join(_NAMES)}", place=f"events[{index}].type")
    return Events([e.t_ms for e in events], types, [e.x for e in events], [e.y for e in events])


def write(run: Run) -> bytes:
    """A run as JSON, with a line for each row and each event."""
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "player": run.player,
        "program": run.program,
        "started_at": stamps.iso_stamp(run),
        "game_mode": None if run.game_mode == "standard" else run.game_mode,
        "question_marks": run.question_marks or None,
        "left_chord": run.left_chord or None,
        "cell_size": None if run.cell_size == 1 else _short(run.cell_size),
        "start_ms": None if run.start_ms is None else _short(run.start_ms),
        "extra": dict(run.extra) or None,
    }
    try:
        lines = [f'  "{k}": {msgspec.json.encode(v).decode()}' for k, v in fields.items() if v is not None]
    except (TypeError, ValueError) as error:
        raise FormatError(
            f"it cannot be written as JSON ({error})", "keep to plain values", place="extra"
        ) from None
    rows = [f'"{row}"' for row in run.board.rows()]
    events = [
        f'{{"t_ms":{_short(t_ms)},"type":"{_NAMES[event_type]}","x":{_short(x)},"y":{_short(y)}}}'
        for t_ms, event_type, x, y in run.events
    ]
    for key, items in (("board", rows), ("events", events)):
        lines.append(f'  "{key}": [\n    ' + ",\n    ".join(items) + "\n  ]")
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _short(number: float) -> float:
    return int(number) if number == int(number) else float(number)
