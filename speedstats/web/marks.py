"""The moments that the viewer's timeline marks. A new kind is one more function in `KINDS`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Literal, NotRequired, TypedDict

import numpy as np

from speedstats.analysis import Analysis
from speedstats.analysis.pauses import find_pauses
from speedstats.analysis.reviewing import Review
from speedstats.game import EventType, Replay
from speedstats.language import _
from speedstats.wording.numbers import number
from speedstats.wording.review import caption


class Mark(TypedDict):
    t_ms: int
    text: str
    end_ms: NotRequired[int]
    """Makes it a stretch of time."""
    click: NotRequired[int]
    """Its position among the clicks. The board rings that click's cell."""


class Kind(TypedDict):
    """One lane of the timeline."""

    key: str
    label: str
    colour: str
    shape: Literal["diamond", "cross", "dot", "bar", "triangle"]
    marks: list[Mark]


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
    return Kind(key="one_five", label=_("1.5 clicks"), colour="#00795a", shape="diamond", marks=marks)


def wasted_clicks(game: Analysis) -> Kind:
    names = {"left": _("Wasted left click"), "right": _("Wasted right click"), "chord": _("Wasted chord")}
    marks = [
        _at_click(game.replay, index, names[click.kind])
        for index, click in enumerate(game.replay.clicks)
        if not click.effective
    ]
    return Kind(key="wasted", label=_("Wasted"), colour="#c2410c", shape="cross", marks=marks)


def pauses(game: Analysis) -> Kind:
    marks = [
        Mark(t_ms=start, end_ms=end, text=_("Pause of {time} s").format(time=number((end - start) / 1000)))
        for start, end in find_pauses(game.replay).spans_ms
    ]
    return Kind(key="pause", label=_("Pauses"), colour="#e69f00", shape="bar", marks=marks)


KINDS: tuple[Callable[[Analysis], Kind | None], ...] = (one_five_clicks, wasted_clicks, pauses)
"""Each gives None for a run whose log cannot show it."""


def timeline_marks(game: Analysis) -> list[Kind]:
    return [kind for find in KINDS if (kind := find(game))]


def review_marks(review: Review) -> list[Kind]:
    """The guesses and the blunders."""

    def marks(*verdicts: str) -> list[Mark]:
        return [
            _at_click(review.game.replay, m.click, caption(m)) for m in review.moves if m.verdict in verdicts
        ]

    guesses = marks("forced_guess", "needless_guess", "early_guess")
    return [
        Kind(key="guess", label=_("Guesses"), colour="#0068a3", shape="dot", marks=guesses),
        Kind(key="blunder", label=_("Mistakes"), colour="#b91c1c", shape="triangle", marks=marks("blunder")),
    ]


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
