"""The time account in words: its headings, one game's, and the differences between two sides."""

from collections.abc import Sequence

from speedstats.analysis import Analysis, headings
from speedstats.analysis.clicks import clicks_of
from speedstats.analysis.headings import HEADINGS, Difference
from speedstats.language import N_, _
from speedstats.replay.review_text import pattern_name
from speedstats.replay.text import with_seconds
from speedstats.solver.knowledge import CHAIN, MINE_COUNT
from speedstats.ui.blocks import Block, Details, Text, Tree
from speedstats.ui.numbers import UNKNOWN, number

_NAMES = {
    "moves": N_("Useful clicks"),
    "paying_flags": N_("Clicks, flags and chords for the 3BV"),
    "edge_clicks": N_("Left clicks that solve no 3BV"),
    "unused_flags": N_("Flags that no chord uses"),
    "taken_back": N_("Clicks on flags that are removed again"),
    "rhythm": N_("Hand speed"),
    "left_clicks": N_("Left clicks nearby"),
    "flagging": N_("Flags nearby"),
    "chording": N_("Chords with no new flag"),
    "one_five": N_("Chords straight after a flag"),
    "pointer_speed": N_("Speed of long jumps"),
    "far": N_("Long jumps"),
    "path": N_("Number of long jumps"),
    "detours": N_("Extra mouse trips"),
    "click_mix": N_("Mix of clicks (flags)"),
    "wasted": N_("Wasted clicks"),
    "wasted_left": N_("Wasted left clicks"),
    "wasted_right": N_("Wasted right clicks"),
    "wasted_chord": N_("Chords that open nothing"),
    "pauses": N_("Pauses"),
    "easy_pauses": N_("Pauses at easy moves nearby"),
    "searching": N_("Pauses to find the next place"),
    "hesitation": N_("Pauses at any pattern"),
    f"hesitation {CHAIN}": N_("Pauses at long chains of logic"),
    f"hesitation {MINE_COUNT}": N_("Pauses to count the mines"),
    "guess_pauses": N_("Pauses before a guess"),
    "start": N_("Finding the first opening"),
    "boards": N_("Boards (3BV)"),
    "needless_guesses": N_("Needless guesses"),
}
_CAUSES = {
    "moves": (N_("{time} s to more useful clicks"), N_("{time} s with fewer useful clicks")),
    "rhythm": (N_("{time} s to a slower hand"), N_("{time} s with a faster hand")),
    "wasted": (N_("{time} s to wasted clicks"), N_("{time} s on wasted clicks")),
    "pauses": (N_("{time} s to pauses"), N_("{time} s with fewer pauses")),
    "start": (N_("{time} s to a slower start"), N_("{time} s with a quicker start")),
    "boards": (N_("{time} s to more 3BV"), N_("{time} s with less 3BV")),
}
SHARES = {
    "moves": (*headings.HAND, *headings.IDLE),
    "wasted": headings.WASTED,
    "pauses": headings.PAUSES,
    "start": ("start",),
}
"""One side's time. Its number of clicks and their speed come apart only beside another side."""


def name(heading: str) -> str:
    if heading in _NAMES:
        return _(_NAMES[heading])
    return _("Pauses at a {pattern}").format(pattern=pattern_name(heading.partition(" ")[2]))


def share_name(share: str) -> str:
    return _("Clicks and flags") if share == "moves" else name(share)


def decimals(heading: str) -> int:
    return {"cases": 1, "seconds": 2, "each": 3}[HEADINGS[heading].unit] if heading in HEADINGS else 0


def figure(heading: str, value: float | None, *, signed: bool = False) -> str:
    text = number(value, decimals(heading), signed=signed)
    return text if value is None or decimals(heading) < 2 else with_seconds(text)


def signed(gap_s: float) -> str:
    return with_seconds(number(gap_s, signed=bool(round(gap_s, 2))))


def adding_up(parts_s: Sequence[float]) -> list[float]:
    """In hundredths, so that a reader who adds them gets the whole. The nearest to a half give way."""
    shown = [round(100 * part) for part in parts_s]
    missing = round(100 * float(number(sum(parts_s)).replace(",", ""))) - sum(shown)
    step = 1 if missing > 0 else -1
    for index in sorted(range(len(shown)), key=lambda i: step * (shown[i] - 100 * parts_s[i]))[
        : abs(missing)
    ]:
        shown[index] += step
    return [part / 100 for part in shown]


def shown_gaps(factors: Sequence[Difference]) -> list[float]:
    return adding_up([one.gap_s for one in factors])


def causes(factors: Sequence[Difference], loses: str, gains: str, least_s: float = 0.01) -> list[str]:
    """A sentence on the two largest losses, and one on the two largest gains. The larger side comes first."""
    gaps = sorted(zip(shown_gaps(factors), factors, strict=True), key=lambda pair: -abs(pair[0]))
    told = []
    for gained in dict.fromkeys(gap_s < 0 for gap_s, _one in gaps if abs(gap_s) >= least_s):
        first, *more = (
            _(_CAUSES[one.heading][gained]).format(time=number(abs(gap_s)))
            for gap_s, one in gaps
            if (gap_s < 0) == gained and abs(gap_s) >= least_s
        )
        both = _("{one}, and {other}").format(one=first, other=more[0]) if more else first
        told.append((gains if gained else loses).format(causes=both))
    return told


def tree(factors: Sequence[Difference], a: str, b: str) -> Tree:
    def row(one: Difference, gap_s: float) -> list[str]:
        return [name(one.heading), figure(one.heading, one.a), figure(one.heading, one.b), signed(gap_s)]

    rows = [
        (row(one, gap_s), [row(part, part.gap_s) for part in one.parts if round(part.gap_s, 2)])
        for one, gap_s in zip(factors, shown_gaps(factors), strict=True)
    ]
    return Tree(("", a, b, _("Time lost")), rows)


def describe(game: Analysis) -> list[Block]:
    """Where one game's time went."""
    if not game.time_s or not any(click.opened for click in game.replay.clicks):
        return []
    (sums,) = headings.sums_of(headings.as_arrays(clicks_of(game.replay)))
    times = adding_up([float(headings.seconds(sums, *columns)) for columns in SHARES.values()])

    def row(label: str, time_s: float, *columns: str) -> list[str]:
        counted = set(columns).isdisjoint(headings.PAUSES)
        count = number(float(headings.cases(sums, *columns)), 0) if counted else UNKNOWN
        return [label, count, with_seconds(number(time_s))]

    rows = []
    for (share, columns), time_s in zip(SHARES.items(), times, strict=True):
        parts = {one: float(headings.seconds(sums, one)) for one in columns if one != share}
        shown = [one for one in parts if parts[one] or (share != "pauses" and headings.cases(sums, one))]
        rows.append((row(share_name(share), time_s, *columns), [row(name(x), parts[x], x) for x in shown]))
    return [Tree(("", _("Clicks"), _("Time")), rows), Details([Text(method()[:-1])])]


def method() -> list[str]:
    return [
        _(
            "Each millisecond has one heading. A useful click opens cells, or places a flag that a chord "
            "uses. Its hand time is at most twice the usual time between clicks in that game. "
            "The rest is a pause."
        ),
        _("A wasted click costs at most one usual click. One made in passing is free."),
        _("A long jump goes more than {cells} cells.").format(cells=headings.FAR_CELLS),
        _("The figures are for one game, or for one click. The times lost add up to the gap."),
    ]
