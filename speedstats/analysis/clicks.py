"""Every column of one game's click table."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from operator import sub
from typing import Any

from speedstats.analysis.account import account_columns
from speedstats.analysis.click_columns import Clicks
from speedstats.analysis.judging import Move, judge
from speedstats.analysis.pointer import pointer_columns
from speedstats.game import EventType, Replay
from speedstats.metrics.clicks import solved_by_click
from speedstats.metrics.one_five import shows_button_timing

_MARK_EFFECTS = {"flag": "flag", "question": "question mark", "none": "unmark", None: "wasted"}


def clicks_of(played: Replay, moves: Sequence[Move] | None = None) -> Clicks:
    """All but `id`. Give the review's `moves` if they are at hand, as judging takes most of the time."""
    moves = list(judge(played)) if moves is None else moves
    clicks = plain_columns(played) | account_columns(played, moves) | pointer_columns(played)
    return clicks | _distances(clicks) | _pairs(played, clicks) | _moves(played, moves)


def plain_columns(played: Replay) -> Clicks:
    """The columns of the click table that need no review."""
    board, clicks, times = played.run.board, played.clicks, played.click_ms
    on_clock, is_timed = [t_ms if t_ms > 0 else 0 for t_ms in times], shows_button_timing(played)
    return {
        "click": list(range(len(clicks))),
        "t_ms": times,
        "gap_ms": list(map(sub, on_clock, [0, *on_clock])),
        "kind": [click.kind for click in clicks],
        "x": [click.cell % board.width for click in clicks],
        "y": [click.cell // board.width for click in clicks],
        "effect": (effects := _effects(played)),
        "effective": [effect != "wasted" for effect in effects],
        "opened": [len(click.opened) for click in clicks],
        "bbbv": solved_by_click(board, clicks),
        "one_five": [click.one_five is not None if is_timed else None for click in clicks],
    }


def _effects(played: Replay) -> list[str]:
    effects = ["open" if click.opened else _MARK_EFFECTS[click.mark] for click in played.clicks]
    if played.game.result == "lost":
        effects[-1] = "blast"
    return effects


def _distances(clicks: Clicks) -> Clicks:
    cells = list(zip(clicks["x"], clicks["y"], strict=True))
    distance = [None, *map(dist, cells, cells[1:])]
    reach: list[float | None] = [None] * len(cells)
    for before, index in pairwise(index for index, role in enumerate(clicks["role"]) if role == "useful"):
        reach[index] = dist(cells[before], cells[index])
    return {"distance": distance, "reach": reach}


def _pairs(played: Replay, clicks: Clicks) -> Clicks:
    """A pair is a flag, and straight after it a chord beside it."""
    run, times = played.run, played.click_ms
    pair_ms: list[int | None] = [None] * len(times)
    held_ms = pair_ms.copy()
    if clicks["one_five"][0] is not None and "chord" in clicks["kind"]:
        types, t_ms = run.events.type.astype("u1").tobytes(), run.events.t_ms.data
        for index, (flag, chord) in enumerate(pairwise(played.clicks), 1):
            if (
                flag.mark == "flag"
                and chord.kind == "chord"
                and chord.cell in run.board.neighbours[flag.cell]
            ):
                pair_ms[index] = times[index] - times[index - 1]
                if not run.left_chord:
                    release = types.find(EventType.RIGHT_UP, flag.event, chord.event)
                    held_ms[index] = round(t_ms[chord.event if release < 0 else release] - t_ms[flag.event])
    return {"pair_ms": pair_ms, "held_ms": held_ms}


def _moves(played: Replay, moves: Sequence[Move]) -> Clicks:
    names = "move_ms", "verdict", "pattern", "risk", "least_risk", "safest_x", "safest_y", "opening_click"
    rows: list[tuple[Any, ...]] = [(*[None] * 7, False)] * len(played.clicks)
    before = next(t_ms for click, t_ms in zip(played.clicks, played.click_ms, strict=True) if click.opened)
    for move in moves:
        x, y = move.safest or (None, None)
        ms, before = move.t_ms - before, move.t_ms
        rows[move.click] = (
            ms,
            move.verdict,
            move.pattern,
            move.risk,
            move.least_risk,
            x,
            y,
            move.opening_click,
        )
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


def moves_in(clicks: Clicks) -> list[Move]:
    """The review's moves, back from the table."""
    return [
        Move(
            **{name: clicks[name][index] for name in Move.__struct_fields__ if name != "safest"},
            safest=None if (x := clicks["safest_x"][index]) is None else (x, clicks["safest_y"][index]),
        )
        for index, ms in enumerate(clicks["move_ms"])
        if ms is not None
    ]
