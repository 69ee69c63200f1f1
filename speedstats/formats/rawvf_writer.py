"""Writing RAWVF."""

from speedstats.formats import fields
from speedstats.formats.fields import lost_extras, pixel_log
from speedstats.formats.rawvf import TYPES
from speedstats.game import EventType, Replay
from speedstats.language import message

_CODES: dict[int, tuple[str, ...]] = {event_type: (code,) for code, event_type in TYPES.items()}
_CODES[EventType.PREFLAG] = ("rc", "rr")
_CELL_SIZE = 16  # other readers assume it, whatever SquareSize says
_MODES = {"standard": "classic", "no_guess": "Classic NG", "known_board": "upk", "assisted": "cheat"}


def write(played: Replay) -> tuple[bytes, list[str]]:
    """The file, and what it could not hold."""
    run, log = played.run, pixel_log(played, _CELL_SIZE)
    board, result = run.board, played.game.result
    header = {
        "RawVF_Version": "Rev6.1",
        "Program": run.program,
        "Player": run.player,
        "Timestamp": fields.iso_stamp(run),
        "Level": board.level.removesuffix("_9x9"),
        "Width": board.width,
        "Height": board.height,
        "Mines": board.mines,
        "Marks": "on" if run.question_marks else "off",
        "SuperClick": "On" if run.left_chord else None,
        "SquareSize": log.cell_size,
        "Mode": _MODES.get(run.game_mode, "other"),
        "Time": _seconds(played.time_ms),
        "BBBV": board.bbbv,
        "Status": None if result == "unfinished" else result,
    }
    lines = [
        f"{key}: {' '.join(str(value).splitlines())}" for key, value in header.items() if value is not None
    ]
    lines += ["Board:", *(row.replace(".", "0") for row in board.rows()), "Events:"]
    counted = {click.event for click in played.clicks}
    for index, (t_ms, event_type, x, y) in log.events:
        # A preflag that did nothing must not become a right click that does.
        codes = ("mv",) if event_type == EventType.PREFLAG and index not in counted else _CODES[event_type]
        cell = f"{x // log.cell_size + 1} {y // log.cell_size + 1}"
        lines += [f"{_seconds(t_ms)} {code} {cell} ({x} {y})" for code in codes]
    losses = log.losses + lost_extras(played)
    if (run.events.type == EventType.PREFLAG).any():
        losses.append(message("in the new file, flags that were there at the start become right clicks"))
    return "\n".join([*lines, ""]).encode(errors="replace"), losses


def _seconds(t_ms: int) -> str:
    return f"{'-' if t_ms < 0 else ''}{abs(t_ms) // 1000}.{abs(t_ms) % 1000:03}"
