"""The 1.5 click: flag with the right button, keep it down, slide to a number and chord with the left."""

from dataclasses import dataclass
from itertools import compress, count, pairwise
from statistics import median

from speedstats.game import EventType, Replay
from speedstats.metrics.rates import ratio

_PRESSES_OF: dict[int, tuple[int, ...]] = {
    EventType.LEFT_UP: (EventType.LEFT_DOWN, EventType.SHIFT_LEFT_DOWN),
    EventType.RIGHT_UP: (EventType.RIGHT_DOWN,),
    EventType.MIDDLE_UP: (EventType.MIDDLE_DOWN,),
}
_PRESSES = frozenset().union(*_PRESSES_OF.values())
_RIGHT_PRESSES = frozenset({EventType.RIGHT_DOWN, EventType.RIGHT})


@dataclass(frozen=True, slots=True)
class OneFiveClick:
    """One 1.5 click."""

    t_ms: int
    """When the flag went down, on the game's clock."""
    flag: tuple[int, int]
    chord: tuple[int, int]
    duration_ms: int
    """From the flag to the chord."""
    effective: bool
    """Whether the chord opened anything."""


@dataclass(frozen=True, slots=True)
class OneFiveUse:
    """How a run used the 1.5 click. All is None where the log cannot show button timing."""

    clicks: int | None = None
    effective: int | None = None
    rate: float | None = None
    one_five_ms: float | None = None
    flag_chord_ms: float | None = None


def one_five_records(played: Replay) -> list[OneFiveClick]:
    """Each 1.5 click of a run, in order."""
    clicks, times, xy = played.clicks, played.click_ms, played.run.board.xy
    return [
        OneFiveClick(
            times[flag], xy(clicks[flag].cell), xy(chord.cell), t_ms - times[flag], bool(chord.opened)
        )
        for chord, t_ms in zip(clicks, times, strict=True)
        if (flag := chord.one_five) is not None
    ]


def pair_gaps(played: Replay) -> tuple[list[int], list[int]]:
    """Milliseconds from flag to chord in each pair: those done as a 1.5 click, and the others.

    A pair is a placed flag whose next counted click is a chord on a neighbour.
    """
    around = played.run.board.neighbours
    joined: list[int] = []
    separate: list[int] = []
    for index, (flag, chord) in enumerate(pairwise(played.clicks)):
        if flag.mark == "flag" and chord.kind == "chord" and chord.cell in around[flag.cell]:
            gaps = joined if chord.one_five == index else separate
            gaps.append(played.click_ms[index + 1] - played.click_ms[index])
    return joined, separate


def shows_button_timing(played: Replay) -> bool:
    """False for a log of whole clicks, or of right presses whose releases take no time."""
    events = played.run.events
    types, times = events.type[: played.last_event + 1].data, events.t_ms.data
    seen, before = set(), None
    for event in compress(count(), types):  # in a recorded game, the first release settles it
        presses = _PRESSES_OF.get(types[event])
        if presses and (before is None or types[before] not in presses or times[before] != times[event]):
            return True
        seen.add(types[event])
        before = event
    if seen.isdisjoint(_PRESSES_OF):
        return not seen.isdisjoint(_PRESSES)
    return seen.isdisjoint(_RIGHT_PRESSES)


def one_five_use(played: Replay) -> OneFiveUse:
    """The count of 1.5 clicks, their share of the pairs, and the median time of each kind of pair."""
    if not shows_button_timing(played):
        return OneFiveUse()
    opened = [bool(click.opened) for click in played.clicks if click.one_five is not None]
    joined, separate = pair_gaps(played)
    rate = ratio(len(joined), len(joined) + len(separate))
    one_five_ms, flag_chord_ms = (float(median(gaps)) if gaps else None for gaps in (joined, separate))
    return OneFiveUse(len(opened), sum(opened), rate, one_five_ms, flag_chord_ms)
