"""The JSON run, our own format: it holds everything that a `Run` does."""

import difflib
import re
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta

from speedstats.errors import FormatError, LimitError, UnknownFormatError, at_line, one_of, quoted
from speedstats.formats import fields
from speedstats.formats.text import decode_text, text_head
from speedstats.game import Board, Events, EventType, GameMode, Run
from speedstats.game.limits import check_events
from speedstats.language import Message, message

FORMAT = "speedstats-run"
VERSION = 1

_TYPES = {event_type.name.lower(): event_type.value for event_type in EventType}
_NAMES = list(_TYPES)
# A parsed value takes many times the room of its text, and only the events have a use for more.
_MOST_BESIDE_EVENTS = 4 * 2**20
_MOST_DEPTH = 64
_TOP = message("top level")
_NOT_A_RUN = message("this JSON file is not a replay")
_NUMBER = message("write a number, with no quotes")
_TEXT = message("write text in double quotes")
_YES_OR_NO = message("write true or false, with no quotes")
# What each key should hold.
_REMEDIES = {
    **dict.fromkeys(("t_ms", "x", "y", "start_ms"), _NUMBER),
    **dict.fromkeys(("player", "program"), _TEXT),
    **dict.fromkeys(("question_marks", "left_chord"), _YES_OR_NO),
    "version": message("write {value}", value=VERSION),
    "format": message("write {value}", value=quoted(FORMAT)),
    "cell_size": message("write a number above 0, such as 16"),
    "started_at": message("write it like {example}", example='"2026-03-01T19:04:11+01:00"'),
    "game_mode": one_of(get_args(GameMode)),
    "type": one_of(_NAMES),
    "board": message("write a list of rows, such as {example}", example='["*..", "..."]'),
    "events": message('write a list of events, each with "t_ms", "type", "x" and "y"'),
    "extra": message("write names with plain values, such as {example}", example='{"mouse": "new"}'),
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
        raise UnknownFormatError(_NOT_A_RUN, message('a replay needs "board" and "events"'), place=_TOP)
    _check_outline(_decode(text, _Outline), len(text))
    keys = _decode(text, dict[str, msgspec.Raw])
    near_misses = _near_misses(keys)
    for key in ("board", "events"):
        if key not in keys:
            remedy = next((said for meant, said in near_misses if meant == key), _REMEDIES[key])
            raise FormatError(message("{key} is missing", key=quoted(key)), remedy, place=_TOP)
    found = _decode(text, SpeedstatsRun)
    _check_depth(found.extra)
    when = fields.parse_stamp(found.started_at or "")
    if found.started_at and not when:
        cause = message("{text} is not a date and time", text=quoted(found.started_at))
        raise FormatError(cause, _REMEDIES["started_at"], place="started_at")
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
        warnings=tuple(said for _, said in near_misses),
        **when,
    )


def _check_outline(outline: _Outline, size: int) -> None:
    if size - len(outline.events) > _MOST_BESIDE_EVENTS:
        cause = message("without its events, the file is still larger than the limit of 4 MiB")
        raise LimitError(cause, message('put less in "extra"'), place=_TOP)
    if len(outline.format) and bytes(outline.format).strip() != b'"%s"' % FORMAT.encode():
        raise UnknownFormatError(_NOT_A_RUN, _REMEDIES["format"], place="format")
    version = bytes(outline.version).strip()
    if version.isdigit() and (len(version) > 9 or int(version) > VERSION):
        raise fields.unknown_version(version.decode(), "version")


def _check_depth(extra: Any) -> None:
    level = [extra]
    for _ in range(_MOST_DEPTH):
        boxes = [value for value in level if isinstance(value, dict | list)]
        level = [item for box in boxes for item in (box.values() if isinstance(box, dict) else box)]
    if level:
        raise _too_deep("extra")


def _too_deep(place: str) -> LimitError:
    cause = message("there are more levels of brackets than the limit of {most}", most=_MOST_DEPTH)
    return LimitError(cause, message("use fewer levels"), place=place)


def _decode(text: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except RecursionError:
        raise _too_deep(_TOP) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _fault(text, error) from None


def _fault(text: bytes, error: Exception) -> FormatError:
    """msgspec gives the place only at the end of its text, as a path or an offset. No word of it is read."""
    if isinstance(error, msgspec.ValidationError):
        path = re.search(r"`\$\.([\w.\[\]]+)`$", str(error))
        key = re.findall("[a-z_]+", path[1])[-1] if path else ""
        remedy = _REMEDIES.get(key, message("correct it, or leave it out"))
        return FormatError(
            message("this value is wrong or not complete"), remedy, place=path[1] if path else _TOP
        )
    found = re.search(r"(\d+)\)$", str(error))
    offset = int(found[1]) if found else len(text)
    before = text[text.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="replace")
    place = at_line(text.count(b"\n", 0, offset) + 1, len(before) + 1)
    if not found:
        return FormatError(fields.CUT_OFF, fields.COPY_AGAIN, place=place)
    remedy = message("check the commas, quotes and brackets there")
    return FormatError(message("this is not correct JSON"), remedy, place=place)


def _near_misses(document: dict[str, msgspec.Raw]) -> list[tuple[str, Message]]:
    """For each misspelled key, the one that was meant and a warning."""
    known = SpeedstatsRun.__struct_fields__
    unknown = [key for key in document if key not in known and len(key) < 40][:50]
    return [
        (meant, message("{key} is not used: did you mean {meant}?", key=quoted(key), meant=quoted(meant)))
        for key in unknown
        for meant in difflib.get_close_matches(key.lower(), known, 1, 0.8)
    ]


def _events(events: list[Event]) -> Events:
    check_events(len(events))
    types = [_TYPES.get(event.type.lower(), -1) for event in events]
    if -1 in types:
        index = types.index(-1)
        cause = message("{text} is not a known event", text=quoted(events[index].type))
        raise FormatError(cause, _REMEDIES["type"], place=f"events[{index}].type")
    return Events([e.t_ms for e in events], types, [e.x for e in events], [e.y for e in events])


def write(run: Run) -> bytes:
    """A run as JSON, with a line for each row and each event."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "player": run.player,
        "program": run.program,
        "started_at": fields.iso_stamp(run),
        "game_mode": None if run.game_mode == "standard" else run.game_mode,
        "question_marks": run.question_marks or None,
        "left_chord": run.left_chord or None,
        "cell_size": None if run.cell_size == 1 else _short(run.cell_size),
        "start_ms": None if run.start_ms is None else _short(run.start_ms),
        "extra": dict(run.extra) or None,
    }
    try:
        lines = [f'  "{k}": {msgspec.json.encode(v).decode()}' for k, v in head.items() if v is not None]
    except (TypeError, ValueError) as error:
        raise FormatError(
            message("a value cannot be saved as JSON"), _REMEDIES["extra"], place="extra"
        ) from error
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
