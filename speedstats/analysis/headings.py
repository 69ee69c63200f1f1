"""The headings of the time account: their sums over games, and how two sides differ under each.

`Sums` has seconds and cases for each of `COLUMNS`. An axis before those holds games, or variants of a mean.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from speedstats.solver.knowledge import PLAIN
from speedstats.solver.patterns import EASIEST_FIRST

Floats = NDArray[np.float64]
Sums = Floats
Mask = NDArray[np.bool_]
ClickArrays = Mapping[str, NDArray[Any]]
Factor = Literal["moves", "rhythm", "wasted", "pauses", "start", "boards"]

PATTERNS = [pattern for pattern in EASIEST_FIRST if pattern not in PLAIN]
FAR_CELLS = 3
READS = (
    *("click", "t_ms", "x", "y", "kind", "opened", "bbbv", "one_five", "reach", "detour", "verdict", "risk"),
    *("opening_click", "role", "idle", "needed", "needed_pattern", "in_start"),
    *("start_ms", "hand_ms", "extra_ms", "pause_ms"),
)
"""The columns of the click table that the headings need."""

_NEAR = ("left_clicks", "flagging", "chording", "one_five")
HAND = (*_NEAR, "far", "detours")
IDLE = ("unused_flags", "taken_back")
WASTED = ("wasted_left", "wasted_right", "wasted_chord")
_HESITATIONS = tuple(f"hesitation {pattern}" for pattern in PATTERNS)
PAUSES = ("easy_pauses", "searching", *_HESITATIONS, "guess_pauses")
PARTS = (*HAND, *IDLE, *WASTED, *PAUSES, "start")
"""Their seconds add up to the time."""
COLUMNS = (*PARTS, "edge_clicks", "flags", "joined", "timed_pairs", "needless_guesses")

# The powers of 3BV that seconds and cases grow with, within one player's wins. Rounded from the cup's games.
_POWERS = {
    (*_NEAR, "flags", "joined", "timed_pairs"): (0.7, 0.85),
    WASTED: (0.5, 0.55),
    ("edge_clicks",): (0.0, 0.0),
    COLUMNS: (0.3, 0.3),
}
_GROWTH = np.array([next(power for of, power in _POWERS.items() if name in of) for name in COLUMNS]).T


class Heading(NamedTuple):
    factor: Factor | None
    """The one that it lies under. None for a factor, and for a figure that is no part of the tree."""
    columns: tuple[str, ...]
    unit: Literal["cases", "seconds", "each"]
    """Of its figure: cases a game, seconds a game, or seconds a case. Less is better."""
    without: tuple[str, ...] = ()


FACTORS: tuple[Factor, ...] = ("moves", "rhythm", "wasted", "pauses", "start")
HEADINGS = {
    "moves": Heading(None, HAND, "cases"),
    "paying_flags": Heading("moves", HAND, "cases", ("edge_clicks",)),
    **{name: Heading("moves", (name,), "cases") for name in ("edge_clicks", *IDLE)},
    "rhythm": Heading(None, HAND, "each"),
    **{name: Heading("rhythm", (name,), "each") for name in _NEAR},
    "pointer_speed": Heading("rhythm", ("far",), "each"),
    "path": Heading("rhythm", ("far",), "cases"),
    "detours": Heading("rhythm", ("detours",), "cases"),
    "click_mix": Heading("rhythm", ("flags",), "cases"),
    "wasted": Heading(None, WASTED, "cases"),
    **{name: Heading("wasted", (name,), "cases") for name in WASTED},
    "pauses": Heading(None, PAUSES, "seconds"),
    **{name: Heading("pauses", (name,), "each" if name in _HESITATIONS else "seconds") for name in PAUSES},
    "hesitation": Heading(None, _HESITATIONS, "each"),
    "start": Heading(None, ("start",), "seconds"),
    "needless_guesses": Heading(None, ("needless_guesses",), "cases"),
}


@dataclass(frozen=True)
class Difference:
    """One heading on two sides."""

    heading: str
    gap_s: float
    a: float | None
    """Its figure, or None with no case to measure."""
    b: float | None
    parts: tuple["Difference", ...] = ()
    """What lies under it, the largest loss first."""


def as_arrays(clicks: Mapping[str, Any]) -> ClickArrays:
    """From lists, or from Arrow's columns."""
    kinds = dict.fromkeys(("reach", "detour", "risk", "one_five"), float)
    return {name: np.asarray(np.asarray(clicks[name]), kinds.get(name)) for name in READS}


def columns_of(clicks: ClickArrays) -> dict[str, tuple[Mask, NDArray[Any]]]:
    """For each column, which clicks are its cases, and the milliseconds that each click gives it."""
    kind, role, needed = clicks["kind"], clicks["role"], clicks["needed"]
    timed, left, right, opens = ~clicks["in_start"], kind == "left", kind == "right", clicks["opened"] > 0
    useful, wasted, chord = timed & (role == "useful"), timed & (role == "wasted"), ~left & ~right
    flag, detour = useful & ~opens, useful & (clicks["detour"] > 0)
    far = useful & ~detour & (clicks["reach"] > FAR_CELLS)
    near, edge = useful & ~detour & ~far, useful & left & opens & (clicks["bbbv"] == 0)
    pair = near & chord & np.roll(flag, 1) & (clicks["reach"] < 2)
    hand = {
        **{"left_clicks": near & opens & ~chord, "flagging": near & flag, "one_five": pair & opens},
        **{"chording": near & chord & opens & ~pair, "far": far, "detours": detour},
        **{"edge_clicks": edge, "flags": flag},
        "joined": pair & (clicks["one_five"] == 1),
        "timed_pairs": pair & (clicks["one_five"] >= 0),
        "needless_guesses": timed & ~clicks["opening_click"] & (clicks["verdict"] == "needless_guess"),
    }
    unused = timed & (clicks["idle"] == "unused")
    extra = {"unused_flags": unused, "taken_back": timed & (role == "idle_flag") & ~unused}
    extra |= {"wasted_left": wasted & left, "wasted_right": wasted & right, "wasted_chord": wasted & chord}
    pause_ms, easy, away = clicks["pause_ms"], needed == "easy", far | detour
    stops = {"easy_pauses": easy & ~away, "searching": easy & away, "guess_pauses": needed == "guess"}
    found = {name: (cases, cases * clicks["hand_ms"]) for name, cases in hand.items()}
    found |= {name: (cases, cases * clicks["extra_ms"]) for name, cases in extra.items()}
    found |= {name: (where & (pause_ms > 0), where * pause_ms) for name, where in stops.items()}
    hard = (needed == "pattern").nonzero()[0]
    for name, pattern in zip(_HESITATIONS, PATTERNS, strict=True):
        where = np.zeros_like(easy)
        where[hard[clicks["needed_pattern"][hard] == pattern]] = True
        found[name] = where & opens & timed, where * pause_ms
    return found | {"start": (~timed, clicks["start_ms"])}


def sums_of(clicks: ClickArrays) -> Sums:
    """A row for each game."""
    firsts, found = (clicks["click"] == 0).nonzero()[0], columns_of(clicks)
    cases, ms = (
        np.array([np.add.reduceat(found[name][part], firsts, dtype=np.float64) for name in COLUMNS]).T
        for part in (0, 1)
    )
    return np.stack([ms / 1000, cases], axis=1)


def seconds(sums: Sums, *columns: str) -> Floats:
    """With no column, the whole time."""
    return np.asarray(sums[..., 0, [COLUMNS.index(name) for name in columns or PARTS]].sum(-1))


def cases(sums: Sums, *columns: str) -> Floats:
    return np.asarray(sums[..., 1, [COLUMNS.index(name) for name in columns]].sum(-1))


def tally(sums: Sums, heading: str) -> tuple[Floats, Floats]:
    """A heading's figure as a fraction, so that games can be added up."""
    _, columns, unit, without = HEADINGS[heading]
    amount = cases(sums, *columns) - cases(sums, *without) if unit == "cases" else seconds(sums, *columns)
    return amount, cases(sums, *columns) if unit == "each" else np.ones_like(amount)


def figure(sums: Sums, heading: str) -> float | None:
    amount, out_of = tally(sums, heading)
    return float(amount / out_of) if out_of else None


def on_boards(sums: Sums, bbbv: Floats | float, to_bbbv: float) -> Sums:
    """As if played on boards of another 3BV. More 3BV takes longer, but less than in proportion."""
    return np.asarray(sums * (to_bbbv / np.asarray(bbbv, np.float64))[..., None, None] ** _GROWTH)


def in_time(sums: Sums, time_s: Floats | float) -> Sums:
    """The same cases and the same shares, in a game of that time."""
    scale = _over(np.asarray(time_s, np.float64), seconds(sums))
    return np.stack([sums[..., 0, :] * scale[..., None], sums[..., 1, :]], axis=-2)


def differences(a: Sums, b: Sums) -> dict[str, Floats]:
    """A's seconds less B's, under each factor and each heading below it. Each level adds up to the gap."""
    found = {
        name: seconds(a, name) - seconds(b, name) for name in (*IDLE, *WASTED, *PAUSES, "start")
    } | _hand(a, b)
    for factor in FACTORS[:-1]:
        found[factor] = np.sum([found[name] for name in under(factor)], axis=0)
    return found


def tree(a: Sums, b: Sums, boards: Difference | None = None) -> list[Difference]:
    """The factors, the largest loss first. Under them, what makes no difference is left out."""
    gaps = differences(a, b)

    def among(names: Iterable[str], *more: Difference) -> list[Difference]:
        found = [
            Difference(name, float(gaps[name]), figure(a, name), figure(b, name), tuple(among(under(name))))
            for name in names
            if name in FACTORS or abs(gaps[name]) > 1e-9
        ]
        return sorted([*found, *more], key=lambda one: -one.gap_s)

    return among(FACTORS, *filter(None, [boards]))


def under(factor: str) -> list[str]:
    return [name for name, heading in HEADINGS.items() if heading.factor == factor]


def _hand(a: Sums, b: Sums) -> dict[str, Floats]:
    """Hand time is clicks times their pace, and that pace is each kind's share times its own pace."""
    n_a, n_b = cases(a, *HAND), cases(b, *HAND)
    clicks, pace = (n_a + n_b) / 2, (_over(seconds(a, *HAND), n_a) + _over(seconds(b, *HAND), n_b)) / 2
    per_a, per_b = (_over(side, n[..., None, None]) for side, n in ((a, n_a), (b, n_b)))
    gap, both = (per_a - per_b) * clicks[..., None, None], per_a + per_b

    def beyond(column: str, *usual: str) -> Floats:
        """What is left of its gap if each case more had taken as long as the `usual` ones on both sides."""
        return seconds(gap, column) - cases(gap, column) * _over(seconds(both, *usual), cases(both, *usual))

    found = {name: beyond(name, name) for name in _NEAR}
    found |= {"pointer_speed": beyond("far", "far"), "detours": beyond("detours", *_NEAR)}
    found["path"] = beyond("far", *_NEAR) - found["pointer_speed"]
    found["click_mix"] = seconds(gap, *HAND) - np.sum(list(found.values()), axis=0)
    other = n_a - n_b - cases(a, "edge_clicks") + cases(b, "edge_clicks")
    other = other * (cases(both, "flags") > 0)  # with no flag, every click is for a 3BV or an edge
    return found | {"paying_flags": other * pace, "edge_clicks": (n_a - n_b - other) * pace}


def _over(amount: Floats, out_of: Floats) -> Floats:
    return np.asarray(amount / np.where(out_of > 0, out_of, np.inf))
