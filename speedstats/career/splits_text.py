"""The words for splits, and for the map of slow places."""

from collections.abc import Sequence
from math import isclose

from speedstats.career.bests_text import level_and_style
from speedstats.career.splits import LEAST_BBBV, PARTS, USUAL_WINS, Splits
from speedstats.career.splits_map import SlowMap
from speedstats.language import Message, _, message, ngettext
from speedstats.ui.blocks import Block, Details, GameLink, Lead, Note, Table, Text
from speedstats.ui.numbers import difference, number, percent

_NAMES = [f"{100 * n // PARTS}-{100 * (n + 1) // PARTS}%" for n in range(PARTS)]
_LEAST_EDGE = 0.03


def no_wins() -> Message:
    return message(
        "Splits need a win with a replay and a 3BV of {least} or more. There is none among these games.",
        least=LEAST_BBBV,
    )


def no_wins_like() -> Message:
    return message(
        "There are no splits for this game. It needs a 3BV of {least} or more, "
        "and so does a replayed win of its level and style.",
        least=LEAST_BBBV,
    )


def describe(found: Splits, edge: str | None = None) -> list[Block]:
    """The player's own, or one game beside them."""
    if found.game_s is not None:
        return _of_a_game(found, found.game_s)
    usual, best = found.usual_s.sum(), found.best_s.sum()
    lead = _("{level}: your best splits add up to {best} s. Your usual ones add up to {usual} s.")
    rows: list[tuple[str | GameLink, ...]] = [
        (name, number(usual_s), GameLink(number(best_s), id), number(difference(usual_s, best_s)))
        for name, usual_s, best_s, id in zip(_NAMES, found.usual_s, found.best_s, found.best_ids, strict=True)
    ]
    rows.append((_("Sum"), number(usual), number(best), number(difference(usual, best))))
    return [
        Lead(
            lead.format(
                level=level_and_style(found.level, found.style), best=number(best), usual=number(usual)
            )
        ),
        Table((_("3BV done"), ">" + _("Usual (s)"), ">" + _("Best (s)"), ">" + _("To gain (s)")), rows),
        Text([edge]),
        Note(_basis(found)),
        _method(),
    ]


def _of_a_game(found: Splits, times: Sequence[float]) -> list[Block]:
    each = zip(_NAMES, [*times, *[None] * PARTS], found.usual_s, found.best_s, found.best_ids, strict=False)
    rows: list[tuple[str | GameLink, ...]] = [
        (name, *_beside(time_s, usual_s), GameLink(number(best_s), id), _gold(time_s, best_s))
        for name, time_s, usual_s, best_s, id in each
    ]
    whole = sum(times) if len(times) == PARTS else None
    rows.append((_("Sum"), *_beside(whole, found.usual_s.sum()), number(found.best_s.sum()), ""))
    heads = _("This game (s)"), _("Usual (s)"), _("Gap (s)"), _("Best (s)")
    return [
        Lead(_against_usual(times, found)),
        Text(_won_and_lost([*map(difference, times, found.usual_s)])),
        Table((_("3BV done"), *(">" + head for head in heads), ""), rows, strong=3),
        Note(_basis(found)),
        _method(),
    ]


def _beside(time_s: float | None, usual_s: float) -> tuple[str, str, str]:
    gap = None if time_s is None else difference(time_s, usual_s)
    return number(time_s), number(usual_s), number(gap, signed=True)


def _gold(time_s: float | None, best_s: float) -> str:
    """Only a game that is not among the wins can beat them."""
    if time_s is not None and isclose(time_s, best_s):
        return _("your best")
    return _("faster than your best") if time_s is not None and time_s < best_s else ""


def _against_usual(times: Sequence[float], found: Splits) -> str:
    if not times:
        return _("This game ended before its first split.")
    gap = difference(sum(times), found.usual_s[: len(times)].sum())
    faster, slower = (
        (
            _("This game was {gap} s faster than your usual for such a board."),
            _("This game was {gap} s slower than your usual for such a board."),
        )
        if len(times) == PARTS
        else (
            _("At {done}, it was {gap} s faster than your usual."),
            _("At {done}, it was {gap} s slower than your usual."),
        )
    )
    return (faster if gap <= 0 else slower).format(gap=number(abs(gap)), done=percent(len(times) / PARTS))


def _won_and_lost(gaps: list[float]) -> list[str]:
    if len(gaps) < 2:
        return []
    won, lost = _("It gained most at {split}: {gap} s."), _("It lost most at {split}: {gap} s.")
    return [
        text.format(split=_NAMES[gaps.index(gap)], gap=number(abs(gap)))
        for text, gap in ((won, min(*gaps, 0)), (lost, max(*gaps, 0)))
        if gap
    ]


def _basis(found: Splits) -> str:
    text = ngettext(
        "Usual and best are estimates for a 3BV of {bbbv}, from {n:,} {style} win.",
        "Usual and best are estimates for a 3BV of {bbbv}, from {n:,} {style} wins.",
        found.wins,
    )
    return text.format(bbbv=found.bbbv, n=found.wins, style=found.style)


def _method() -> Details:
    lines = [
        _("A split is a quarter of a game's 3BV."),
        _("More 3BV takes longer. So we first change the times of each win to the same 3BV."),
        _("Usual is the middle of the last {n} wins. Best is the fastest of all.").format(n=USUAL_WINS),
    ]
    return Details([Text(lines)])


def edge(found: SlowMap) -> str | None:
    if found.edge is None or abs(found.edge) < _LEAST_EDGE:
        return None
    text = _("A click at the edge of the board takes you {share} more time than a click inside.")
    if found.edge < 0:
        text = _("A click at the edge of the board takes you {share} less time than a click inside.")
    return text.format(share=percent(abs(found.edge)))
