"""RAWVF, the text replays that converters, FreeSweeper and LlamaSweeper write."""

import re
from array import array
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

from speedstats.errors import FormatError, at_line, quoted
from speedstats.formats import fields
from speedstats.formats.fields import player_name, program_name
from speedstats.formats.text import decode_name, decode_text, numbered_lines, text_head, wide_encoding
from speedstats.game import Board, Events, EventType, GameMode, Run
from speedstats.game.limits import check_events, check_size
from speedstats.language import message

TYPES = {
    "mv": EventType.MOVE,
    "lc": EventType.LEFT_DOWN,
    "lr": EventType.LEFT_UP,
    "rc": EventType.RIGHT_DOWN,
    "rr": EventType.RIGHT_UP,
    "mc": EventType.MIDDLE_DOWN,
    "mr": EventType.MIDDLE_UP,
    "sc": EventType.SHIFT_LEFT_DOWN,
    "mt": EventType.TOGGLE_MARKS,
}
_CHEAT_OPTIONS = ("superflag", "lives", "autoflag", "lawnmower", "elmartechnique", "nonomouse")
_CLAIMS = {
    "time": "time_s",
    "bbbv": "bbbv",
    "solved3bv": "bbbv_solved",
    "lclicks": "left_clicks",
    "rclicks": "right_clicks",
    "dclicks": "chords",
}
_HEADER_KEY = re.compile(r"^[ \t]*(rawvf_version|width|height)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_NUMBER = r"-?\d{1,9}(?:\.\d+)?"
_MOUSE = re.compile(
    rf"(-?)(\d{{1,12}})(?:[.,](\d{{1,9}}))?\s+({'|'.join(TYPES)})\b[-\d\s]*+(?:\(\s*({_NUMBER})[\s,]+({_NUMBER})\s*\))?",
    re.ASCII,
)
# What the board showed, and the analyser's remarks: all of it follows from the mouse events.
_DERIVED = re.compile(
    r"(?:-?[\d.,]+\s+)?(?:start|won|lost|boom|blast|nonstandard|number[0-8]|pressed(?:qm)?|closed|flag"
    r"|questionmark|solved 3bv|s[xy])\b|events:"
)
_MOST_HEADER_LINES = 1000
# Minesweeper X's clock can step back by a few ms. A longer step is a fault in the file.
_MOST_SLIP_MS = 20

Lines = Iterator[tuple[int, str]]


def recognises(data: bytes) -> bool:
    keys = {key.lower() for key in _HEADER_KEY.findall((text_head(data) or "").replace("\r", "\n"))}
    return "rawvf_version" in keys or len(keys) == 2


def read(data: bytes) -> Run:
    # Converters copy a name's bytes as they are, so only the name may be in a code page.
    is_wide = wide_encoding(data) is not None
    text = decode_text(data if is_wide else data.decode("latin-1").encode())
    _check_length(text)
    lines = numbered_lines(text)
    header = _header(lines)
    if header.get("level", "").lower() == "marathon":
        cause = message("speedstats cannot read a marathon, which has several boards")
        raise FormatError(cause, message("choose a single game"), place="Level")
    board = _board(lines, _whole(header, "width"), _whole(header, "height"))
    player, name_bytes = player_name(header.get("player", "").encode("utf-8" if is_wide else "latin-1"))
    program = " ".join(filter(None, (header.get("program"), header.get("version"))))
    claimed: dict[str, Any] = {
        ours: _claim(header[key]) for key, ours in _CLAIMS.items() if _claim(header.get(key, ""))
    }
    if "clone" in program.lower() and "right_clicks" in claimed:  # counted in its own way, as in an MVF
        claimed["right_presses"] = claimed.pop("right_clicks")
    events, ends_won = _events(lines)
    if ends_won or header.get("status", "").lower() in ("won", "win"):
        claimed["result"] = "won"
    extra: dict[str, Any] = ({"claimed": claimed} if claimed else {}) | name_bytes
    stated = header.get("mines", "")
    wrong_count = stated and stated != str(board.mines)
    return Run(
        board,
        events,
        cell_size=_whole(header, "squaresize") if header.get("squaresize") else 16,
        start_ms=0,
        question_marks=_is_on(header.get("marks") or header.get("questionmarks", "")),
        left_chord=_is_on(header.get("superclick", "")),
        game_mode=_game_mode(header),
        player=player,
        program=program_name(decode_name(program.encode("utf-8" if is_wide else "latin-1"))[0]),
        extra=extra,
        warnings=(fields.wrong_mine_count(stated, board.mines),) if wrong_count else (),
        **_start(header, events),
    )


def _start(header: dict[str, str], events: Events) -> fields.When:
    """A game saved from minesweeper.online is stamped at its end.

    Its address tells it. Its program would not do, as a file that we wrote from it has that too.
    """
    when = fields.parse_stamp(header.get("timestamp", ""))
    if "started_at" in when and "minesweeper.online" in header.get("url", "").lower():
        last_s = float(events.t_ms[-1]) / 1000 if len(events) else 0
        time_s = _claim(header.get("time", "")) or last_s
        if not 0 <= time_s < 10**9:
            return {}
        when["started_at"] -= timedelta(seconds=time_s)
    return when


def _check_length(text: str) -> None:
    """Counted ahead, as reading two million lines takes seconds. The skipped ones have a limit too."""
    check_events(text.count("\n") // 2)
    plain = text.encode(errors="replace").lower().replace(b"\t", b" ")
    check_events(sum(plain.count(f" {code}".encode()) for code in TYPES))


def _header(lines: Lines) -> dict[str, str]:
    header: dict[str, str] = {}
    for _, line in islice(lines, _MOST_HEADER_LINES):
        key, _, value = line.partition(":")
        key = key.strip().lower()
        if key == "board":
            return header
        header[key] = value.strip(" \t")
    cause = message('the file has no "Board:" line')
    raise FormatError(
        cause, message("choose the replay itself, not a report about it"), place=message("header")
    )


def _whole(header: dict[str, str], key: str) -> int:
    value = header.get(key, "")
    if not re.fullmatch("[0-9]{1,9}", value) or not int(value):
        cause = (
            message("{text} is not a whole number above 0", text=quoted(value))
            if value
            else message("this line is missing")
        )
        raise FormatError(
            cause, message('write a line such as "{key}: 16"', key=key.title()), place=key.title()
        )
    return int(value)


def _claim(value: str) -> float | None:
    if not re.fullmatch("[0-9]{1,9}([.,][0-9]+)?", value):
        return None
    return int(value) if value.isdigit() else float(value.replace(",", "."))


def _is_on(value: str) -> bool:
    return value.lower() not in ("", "off", "0", "no", "false")


def _game_mode(header: dict[str, str]) -> GameMode:
    mode = header.get("mode", "").lower()
    if "cheat" in mode or "lucky" in mode or any(_is_on(header.get(key, "")) for key in _CHEAT_OPTIONS):
        return "assisted"
    if re.search(r"\bng\b|no.?guess", mode):
        return "no_guess"
    return "known_board" if "upk" in mode else "standard" if mode in ("", "classic", "standard") else "other"


def _board(lines: Lines, width: int, height: int) -> Board:
    check_size(width, height)
    rows = []
    for number, row in islice(lines, height):
        if len(row) != width or ":" in row:
            cause = message(
                "{text} is not a row of a board that is {width} wide", text=quoted(row), width=width
            )
            raise FormatError(
                cause, message('make the board match "Width" and "Height"'), place=at_line(number)
            )
        rows.append(bytes(char == "*" for char in row))
    if len(rows) < height:
        raise FormatError(
            fields.CUT_OFF, fields.COPY_AGAIN, place=message("board row {row}", row=len(rows) + 1)
        )
    return Board(width, height, b"".join(rows))


def _events(lines: Lines) -> tuple[Events, bool]:
    """The mouse events, and whether a line among them says that the game is won."""
    won = False
    t_ms, types, x, y = array("d"), array("B"), array("d"), array("d")
    for number, line in lines:
        line = line.lower()
        found = _MOUSE.match(line)
        if found is None:
            if derived := _DERIVED.match(line):
                won |= derived[0].endswith("won")
                continue
            cause = message("{text} is not a known event", text=quoted(line))
            remedy = message(
                "write a time, one of these codes, and (x y): {choices}", choices=" ".join(TYPES)
            )
            raise FormatError(cause, remedy, place=at_line(number))
        sign, seconds, fraction, code, px, py = found.groups()
        if px is None and code != "mt":
            cause = message("{text} does not say where the mouse is", text=quoted(line))
            remedy = message(
                "copy the file again, or add the place in pixels, as in {example}", example="0.45 lc (72 60)"
            )
            raise FormatError(cause, remedy, place=at_line(number))
        fraction = (fraction or "").ljust(3, "0")
        time = float(f"{sign}{seconds}{fraction[:3]}.{fraction[3:]}")
        if t_ms and time < t_ms[-1] - _MOST_SLIP_MS:
            before, after = f"{t_ms[-1] / 1000:.3f}", f"{time / 1000:.3f}"
            cause = message("the time goes back from {before} to {after} s", before=before, after=after)
            raise FormatError(cause, message("put the events in order of time"), place=at_line(number))
        t_ms.append(max(time, t_ms[-1]) if t_ms else time)
        types.append(TYPES[code])
        x.append(float(px or -1))
        y.append(float(py or -1))
    return Events(t_ms, types, x, y), won
