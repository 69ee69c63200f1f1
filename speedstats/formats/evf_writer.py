"""Writing EVF 4."""

import re
import struct

import numpy as np

from speedstats._version import __version__
from speedstats.errors import FormatError
from speedstats.formats import evf, fields
from speedstats.formats.fields import PixelEvent, PixelLog, lost_extras, pixel_log
from speedstats.game import EventType, Replay
from speedstats.language import message

_MODES = {"standard": 0, "known_board": 1, "assisted": 2, "no_guess": 5}
_OTHER_BUTTON: dict[int, int] = {
    EventType.LEFT_DOWN: EventType.RIGHT_DOWN,
    EventType.RIGHT_DOWN: EventType.LEFT_DOWN,
}


def write(played: Replay) -> tuple[bytes, list[str]]:
    """The file, and what it could not hold."""
    run, log = played.run, pixel_log(played)
    events = _with_plain_buttons(played, log)
    if max(events[-1][0] - events[0][0], played.time_ms) >= 2**32:
        raise FormatError(
            message("EVF cannot hold a game of more than 49 days"), message("save it as .json instead")
        )
    losses = log.losses + lost_extras(played, ("country",) if _country(played) != b"XX" else ())
    notes = f"speedstats {__version__}"
    if lead := int(played.clock_ms([played.first_event])[0]):
        notes += f" clock_lead_ms={lead}"
        losses.append(
            message(
                "other programs will show a time that differs by {ms} ms",
                ms=abs(lead),
            )
        )
    if toggles := [str(index) for index, event in enumerate(events) if event[1] == EventType.TOGGLE_MARKS]:
        notes += f" toggle_marks={','.join(toggles)}"
        losses.append(
            message("other programs will not see that question marks were turned on or off in the game")
        )
    if run.left_chord or (run.events.type == EventType.SHIFT_LEFT_DOWN).any():
        losses.append(message("in the new file, chords with only the left button become middle clicks"))
    if run.started_at and not run.utc_only:
        unknown = message("the time zone is not known, so the new file takes the time of day as UTC")
        dropped = message("the new file leaves out the time zone")
        losses.append(unknown if run.utc_offset_min is None else dropped)
    strings = (run.program or "", notes, "utf-8", run.player or "", "", "")
    parts = (
        _header(played, log.cell_size),
        *(text.replace("\0", "").encode(errors="replace") + b"\0" for text in strings),
        b"\0\0",  # no device id
        np.packbits(np.frombuffer(run.board.layout, np.uint8)).tobytes(),
        b"\0\0",  # no custom metrics
        _records(events, run.board.width * log.cell_size, run.board.height * log.cell_size),
        b"\0\0\0",  # the end of the events, and no checksum
    )
    return b"".join(parts), losses


def _country(played: Replay) -> bytes:
    country = played.run.extra.get("country")
    return country.encode() if isinstance(country, str) and re.fullmatch("[A-Z]{2}", country) else b"XX"


def _header(played: Replay, cell_size: int) -> bytes:
    """The official bit is never set: a converted file proves nothing."""
    run, board = played.run, played.run.board
    summary = evf.CONVERTED
    summary |= evf.WON * (played.game.result == "won") | evf.FAIR * (run.game_mode != "assisted")
    summary |= evf.NO_FLAGS * (not any(click.mark for click in played.clicks))
    start = fields.utc_us(run)
    return struct.pack(
        ">5BHBHHI2sQQ",
        *(4, summary, evf.MARKS_ON * run.question_marks, board.height, board.width, board.mines, cell_size),
        *(_MODES.get(run.game_mode, evf.NO_RULES), board.bbbv, played.time_ms, _country(played)),
        *(start, start and start + 1000 * played.time_ms),
    )


def _with_plain_buttons(played: Replay, log: PixelLog) -> list[PixelEvent]:
    """EVF has no chord with the left button alone: release off the board, then click the middle one."""
    chords = {click.event for click in played.clicks if click.kind == "chord"}
    events: list[PixelEvent] = []
    right_down = False
    for index, (t_ms, event_type, x, y) in log.events:
        if event_type in (EventType.RIGHT_DOWN, EventType.RIGHT_UP):
            right_down = event_type == EventType.RIGHT_DOWN
        if event_type == EventType.LEFT_UP and index in chords and not right_down:
            events += [(t_ms, event_type, -1, -1), (t_ms, EventType.MIDDLE_DOWN, x, y)]
            event_type = EventType.MIDDLE_UP
        events.append(
            (t_ms, EventType.LEFT_DOWN if event_type == EventType.SHIFT_LEFT_DOWN else event_type, x, y)
        )
    return events


def _records(events: list[PixelEvent], right: int, bottom: int) -> bytes:
    records = bytearray()
    last_ms, last_x, last_y = events[0][0], 0, 0
    down: set[int] = set()
    for t_ms, event_type, x, y in events:
        if not (0 <= x < right and 0 <= y < bottom):
            x, y = right, bottom
        while t_ms - last_ms > 255:
            gap = min(t_ms - last_ms, 65535)
            records += struct.pack(">BH", evf.FILLER, gap)
            last_ms += gap
        code = evf.PREFLAG if event_type == EventType.PREFLAG else event_type + 1
        if event_type == EventType.TOGGLE_MARKS:
            code = EventType.MOVE + 1
        elif event_type in _OTHER_BUTTON:
            if down == {_OTHER_BUTTON[event_type]}:  # as Metasweeper itself records a chord
                code = evf.SECOND_PRESS
            down.add(event_type)
        elif event_type - 1 in _OTHER_BUTTON:
            down.discard(event_type - 1)
        records += struct.pack(">BBhh", code, t_ms - last_ms, x - last_x, y - last_y)
        last_ms, last_x, last_y = t_ms, x, y
    return bytes(records)
