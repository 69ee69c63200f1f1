"""A game that was sent in, with all that the rules and the checks ask of it. Workers do this part."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speedstats.analysis.checks import claim
from speedstats.analysis.figures import Analysis
from speedstats.analysis.intake import Original, chunks, examine, is_large
from speedstats.errors import SpeedstatsError, in_file
from speedstats.formats import provenance, reading
from speedstats.formats.sources import is_worth_reporting
from speedstats.game import Board, EventType, Replay, game_key
from speedstats.game.engine import false_win
from speedstats.library.settings import wall_clock
from speedstats.workers import Workers

BURST_CLICKS = 10
_LEAST_PRESSES = 5
_FIRST_REACH_S = 0.5  # a game of two clicks would otherwise have any speed


class Pace(Struct, frozen=True, gc=False):
    """How fast the hand was. A game with too few clicks to tell has None."""

    burst_ms: int | None
    """The shortest time from an effective click to the tenth after it."""
    cells_per_s: float
    """The straight way from each effective click to the next, over the time plus half a second."""
    press_ms: float | None
    """The median time for which the left button stays down."""


class SentGame(Struct, frozen=True, gc=False):
    file: str
    player: str | None
    program: str | None
    game_mode: str | None
    level: str
    result: str
    time_s: float
    bbbv: int | None
    started_at: datetime | None
    game_key: str
    play_style: str | None = None
    utc_offset_min: int | None = None
    """That of `started_at`. With none, it is on the player's clock, whose zone is not known."""
    id: str = ""
    """The same for this game in this entry, however often it is scored. `entries` gives it."""
    path: str = ""
    """The file on the disk that is this game, or holds it."""
    # The rest is known only from a replay.
    board_key: bytes | None = None
    """The same for a board that is turned or mirrored."""
    turn: int = 0
    """Which of the eight ways round it lies."""
    claimed_time_s: float | None = None
    claimed_bbbv: float | None = None
    false_win: bool = False
    stamped_ms: int | None = None
    events: int | None = None
    pace: Pace | None = None
    editable: bool = False
    token_field: provenance.TokenField | None = None

    @property
    def dates(self) -> tuple[datetime, datetime] | None:
        """When it started and ended."""
        if self.started_at is None:
            return None
        return self.started_at, self.started_at + timedelta(seconds=min(self.time_s, 10**9))

    def in_zone(self, zone: str) -> "SentGame":
        """With its start on that zone's clock, if the file tells the moment."""
        if self.started_at is None or self.utc_offset_min is None:
            return self
        started_at, offset = wall_clock(self.started_at - timedelta(minutes=self.utc_offset_min), zone)
        return replace(self, started_at=started_at, utc_offset_min=offset)


Outcome = SentGame | list[SpeedstatsError]
"""A file's game, or else its faults. One that is simply something else has none."""


def observe_all(originals: Iterable[Original], workers: Workers) -> Iterator[tuple[Original, Outcome]]:
    for chunk, outcomes in workers.map(_observe_chunk, chunks(originals), is_large):
        yield from zip(chunk, outcomes, strict=True)


def _observe_chunk(chunk: list[Original]) -> list[Outcome]:
    return [observe(original) for original in chunk]


def observe(original: Original) -> Outcome:
    try:
        with in_file(original.name):
            format, found = reading.identify(original.data)
            if not isinstance(found, Board):
                return _sent(original, format, Analysis(found))
    except SpeedstatsError as error:
        if not is_worth_reporting(original.name, error, named=original.named):
            return []
    return examine(original).problems  # in the words of an import


def _sent(original: Original, format: str, game: Analysis) -> SentGame:
    run = game.run
    board_key, turn = _board_key(run.board)
    return SentGame(
        original.name.encode(errors="replace").decode(),
        run.player,
        run.program,
        run.game_mode,
        game.level,
        game.result,
        game.time_s,
        game.bbbv,
        run.started_at,
        game_key(game.replay),
        game.play_style,
        utc_offset_min=0 if run.utc_only else run.utc_offset_min,
        board_key=board_key,
        turn=turn,
        claimed_time_s=claim(run, "time_s"),
        claimed_bbbv=claim(run, "bbbv"),
        false_win=bool(false_win(game.replay)),
        stamped_ms=provenance.stamped_ms(format, original.data, run.started_at),
        events=len(run.events),
        pace=_pace(game.replay),
        editable=provenance.is_editable(format, original.data),
        token_field=provenance.token_field(format, original.data),
    )


def _board_key(board: Board) -> tuple[bytes, int]:
    mines = np.frombuffer(board.layout, np.uint8).reshape(board.height, board.width)
    ways = [side[::down, ::across] for side in (mines, mines.T) for down in (1, -1) for across in (1, -1)]
    width, layout, turn = min((way.shape[1], way.tobytes(), turn) for turn, way in enumerate(ways))
    return hashlib.sha256(b"%d " % width + layout).digest()[:16], turn


def _pace(played: Replay) -> Pace:
    events, first = played.run.events, played.first_event
    # Flags from before the first opening have no times of their own in most formats.
    clicks = [(c.event, c.cell) for c in played.clicks if (c.opened or c.mark) and c.event >= first]
    at, cells = np.array(clicks).T
    times = events.t_ms[at]
    rows, columns = np.divmod(cells, played.run.board.width)
    way = np.hypot(rows[1:] - rows[:-1], columns[1:] - columns[:-1]).sum()
    bursts = times[BURST_CLICKS:] - times[:-BURST_CLICKS]

    types = events.type[first : played.last_event + 1]
    left = first + ((types == EventType.LEFT_DOWN) | (types == EventType.LEFT_UP)).nonzero()[0]
    downs, ups = left[:-1], left[1:]
    presses = np.sort((events.t_ms[ups] - events.t_ms[downs])[events.type[downs] < events.type[ups]])
    return Pace(
        round(bursts.min()) if bursts.size else None,
        float(way / (played.time_ms / 1000 + _FIRST_REACH_S)),
        float(presses[presses.size // 2]) if presses.size >= _LEAST_PRESSES else None,
    )
