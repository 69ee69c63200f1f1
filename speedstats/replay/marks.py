"""The moments that the viewer's timeline marks. A new kind is one more function in `KINDS`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Literal, NotRequired, TypedDict

import numpy as np

from speedstats.analysis import Analysis
from speedstats.analysis.judging import Move
from speedstats.analysis.pauses import find_pauses
from speedstats.analysis.review import Review
from speedstats.game import Board, ClickKind, EventType, Replay
from speedstats.language import N_, _
from speedstats.replay import review_text
from speedstats.ui.numbers import chance, number, seconds

_TITLES = {
    "won": N_("Won in {time} s"),
    "lost": N_("Lost after {time} s"),
    "unfinished": N_("Stopped after {time} s"),
}

Role = Literal["played", "safer", "misflagged"]


class Ring(TypedDict):
    """A cell that a sentence is about."""

    cell: int
    name: str
    """As a sentence writes it."""
    role: Role


class Step(TypedDict):
    type: ClickKind
    cell: int


class Better(TypedDict):
    """Clicks in order, and the cells that they open."""

    steps: list[Step]
    opens: list[int]
    looks: str
    """What each of those then shows."""


class Mark(TypedDict):
    t_ms: int
    text: str
    end_ms: NotRequired[int]
    """Makes it a stretch of time."""
    click: NotRequired[int]
    """Its position among the clicks. The board rings that click's cell."""
    rings: NotRequired[list[Ring]]
    """A mark with rings is worth reading to the end, and its caption goes before the others."""
    better: NotRequired[Better]
    """What to play in its place. Such a mark stops just before its click, and is told only when chosen."""


class Ending(TypedDict):
    """What the last moment shows."""

    title: str
    text: str
    """Why the game was lost, if it was."""
    rings: list[Ring]
    risk: str | None
    """Of the fatal click, if there was one and it was counted."""


class Kind(TypedDict):
    """One lane of the timeline."""

    key: str
    label: str
    colour: str
    """Its name in the style sheet, which has it for each theme."""
    shape: Literal["diamond", "cross", "dot", "bar", "triangle", "square"]
    marks: list[Mark]
    pending: NotRequired[bool]
    """Its marks are still being worked out."""


class ButtonTiming(TypedDict):
    """One 1.5 click on the game's clock. A release that the log does not hold is None."""

    right_down: int
    left_down: int
    chord: int
    left_up: int | None
    right_up: int | None


def _at_click(played: Replay, index: int, text: str) -> Mark:
    return {"t_ms": played.click_ms[index], "click": index, "text": text}


def one_five_clicks(game: Analysis) -> Kind | None:
    if game.one_five_clicks is None:
        return None
    played, times = game.replay, game.replay.click_ms
    text = _("1.5 click, {n} ms from flag to chord")
    marks = [
        _at_click(played, index, text.format(n=number(times[index] - times[click.one_five], 0)))
        for index, click in enumerate(played.clicks)
        if click.one_five is not None
    ]
    return Kind(key="one_five", label=_("1.5 clicks"), colour="good", shape="diamond", marks=marks)


def wasted_clicks(game: Analysis) -> Kind:
    names = {"left": _("Wasted left click"), "right": _("Wasted right click"), "chord": _("Wasted chord")}
    marks = [
        _at_click(game.replay, index, names[click.kind])
        for index, click in enumerate(game.replay.clicks)
        if not click.effective
    ]
    return Kind(key="wasted", label=_("Wasted"), colour="bad", shape="cross", marks=marks)


def pauses(game: Analysis) -> Kind:
    marks = [
        Mark(t_ms=start, end_ms=end, text=_("Pause of {time} s").format(time=number((end - start) / 1000)))
        for start, end in find_pauses(game.replay).spans_ms
    ]
    return Kind(key="pause", label=_("Pauses"), colour="gold", shape="bar", marks=marks)


KINDS: tuple[Callable[[Analysis], Kind | None], ...] = (one_five_clicks, wasted_clicks, pauses)
"""Each gives None for a run whose log cannot show it."""


def timeline_marks(game: Analysis) -> list[Kind]:
    return [kind for find in KINDS if (kind := find(game))]


def review_marks(review: Review) -> list[Kind]:
    """The guesses and the blunders."""
    played = review.game.replay

    def mark(move: Move) -> Mark:
        text = review_text.caption(move)
        return {**_at_click(played, move.click, text), "rings": _rings(played.run.board, move, text)}

    def marks(*verdicts: str) -> list[Mark]:
        return [mark(move) for move in review.moves if move.counts_as in verdicts]

    guesses = marks("forced_guess", "needless_guess", "early_guess")
    return [
        Kind(key="guess", label=_("Guesses"), colour="accent", shape="dot", marks=guesses),
        Kind(key="blunder", label=_("Mistakes"), colour="mistake", shape="triangle", marks=marks("blunder")),
    ]


def ending(review: Review) -> Ending:
    game, loss = review.game, review.loss
    title = _(_TITLES[game.result]).format(time=seconds(game.time_s))
    if loss is None:
        return Ending(title=title, text="", rings=[], risk=None)
    board, text = game.board, review_text.loss(loss)
    if (move := loss.move) is None:
        first = ring(board, board.xy(game.replay.clicks[-1].cell), "played")
        return Ending(title=title, text=text, rings=[first], risk=chance(board.mines / len(board.layout)))
    rings = _rings(board, move, text)
    if loss.beside:
        rings.append(ring(board, loss.beside, "misflagged" if loss.cause == "wrong_flag" else "safer"))
    return Ending(title=title, text=text, rings=rings, risk=None if move.risk is None else chance(move.risk))


def example_marks(game: Analysis, click: int, text: str) -> Kind:
    """From the click before to this one, with both ringed."""
    played, board = game.replay, game.board
    before, cell = (board.xy(played.clicks[index].cell) for index in (click - 1, click))
    rings = [ring(board, cell, "played"), *([ring(board, before, "safer")] if before != cell else [])]
    start_ms = max(played.click_ms[click - 1], 0)
    mark = Mark(t_ms=start_ms, end_ms=played.click_ms[click] + 1, text=text, rings=rings)
    return Kind(key="example", label=_("Example"), colour="accent", shape="bar", marks=[mark])


def _rings(board: Board, move: Move, text: str) -> list[Ring]:
    """The cell that was played, and the safest one if the text names it."""
    rings = [ring(board, (move.x, move.y), "played")]
    if move.safest and str(move.safest) in text and move.safest != (move.x, move.y):
        rings.append(ring(board, move.safest, "safer"))
    return rings


def ring(board: Board, cell: tuple[int, int], role: Role) -> Ring:
    return Ring(cell=cell[1] * board.width + cell[0], name=str(cell), role=role)


def button_timings(game: Analysis) -> list[ButtonTiming]:
    """When each button went down and came up, in each 1.5 click."""
    if not game.one_five_clicks:
        return []
    played, types = game.replay, game.run.events.type
    clock = played.clock_ms()

    def events_of(*wanted: EventType) -> list[int]:
        found: list[int] = np.isin(types, wanted).nonzero()[0].tolist()
        return found

    def first_ms(events: list[int], since: int) -> int | None:
        index = bisect_left(events, since)
        return int(clock[events[index]]) if index < len(events) else None

    left_downs = events_of(EventType.LEFT_DOWN, EventType.SHIFT_LEFT_DOWN, EventType.LEFT)
    left_ups, right_ups = events_of(EventType.LEFT_UP, EventType.LEFT), events_of(EventType.RIGHT_UP)
    return [
        ButtonTiming(
            right_down=played.click_ms[click.one_five],
            left_down=int(clock[left_downs[bisect_right(left_downs, click.event) - 1]]),
            chord=t_ms,
            left_up=first_ms(left_ups, click.event),
            right_up=first_ms(right_ups, click.event),
        )
        for click, t_ms in zip(played.clicks, played.click_ms, strict=True)
        if click.one_five is not None
    ]
