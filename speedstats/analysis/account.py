"""Where one game's time went. Each millisecond goes to one click, under one heading."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import Literal

from speedstats.analysis.click_columns import PARTS, Clicks
from speedstats.analysis.judging import Move
from speedstats.game import Board, Click, Replay
from speedstats.solver.knowledge import PLAIN

Role = Literal["useful", "wasted", "idle_flag"]
Idle = Literal["unused", "taken_back"]
Need = Literal["easy", "pattern", "guess"]


def account_columns(played: Replay, moves: Sequence[Move]) -> Clicks:
    """Each click's role, what it needed, and its parts of the time."""
    idle = _idle_flags(played)
    roles: list[Role] = [
        "useful" if click.opened else "idle_flag" if what else "useful" if click.mark else "wasted"
        for click, what in zip(played.clicks, idle, strict=True)
    ]
    needed, patterns = _needs(played, moves)
    parts = _parts(played, moves, [index for index, role in enumerate(roles) if role == "useful"], needed)
    return {"role": roles, "idle": idle, "needed": needed, "needed_pattern": patterns, **parts}


def unchorded_flags(board: Board, clicks: Iterable[Click]) -> tuple[list[int], dict[int, int]]:
    """The clicks whose flags served no chord: those that were taken back, and by cell those that stand."""
    waiting: dict[int, int] = {}
    taken_back = []
    for index, click in enumerate(clicks):
        if click.mark == "flag":
            waiting[click.cell] = index
        elif click.mark and click.cell in waiting:
            taken_back.append(waiting.pop(click.cell))
        elif waiting and click.kind == "chord" and click.opened:
            for cell in board.neighbours[click.cell]:
                waiting.pop(cell, None)
    return taken_back, waiting


def _idle_flags(played: Replay) -> list[Idle | None]:
    """What became of each flag that served no chord, and could not have if the game had gone on."""
    board, around = played.run.board, played.run.board.neighbours
    idle: list[Idle | None] = [None if c.mark in (None, "flag") else "taken_back" for c in played.clicks]
    taken_back, waiting = unchorded_flags(board, played.clicks)
    for index in taken_back:
        idle[index] = "taken_back"
    for flag, index in waiting.items():
        if all(board.layout[c] or played.game.is_open(c) for near in around[flag] for c in around[near]):
            idle[index] = "unused"
    return idle


def _needs(played: Replay, moves: Sequence[Move]) -> tuple[list[Need], list[str | None]]:
    """A move is read before its flags go down, so the clicks that lead to it share what it needed."""
    clicks = played.clicks
    needed: list[Need] = ["easy"] * len(clicks)
    patterns: list[str | None] = [None] * len(clicks)
    for move in moves:
        if move.pattern in PLAIN and not move.opening_click:
            continue
        pattern = None if move.opening_click else move.pattern
        index = move.click
        while index == move.click or not clicks[index].opened:
            needed[index], patterns[index] = "pattern" if pattern else "guess", pattern
            index -= 1
    return needed, patterns


def _parts(played: Replay, moves: Sequence[Move], useful: list[int], needed: list[Need]) -> Clicks:
    """Cut the game into gaps, from one useful click to the next, and divide each."""
    count, times = len(played.clicks), [max(t_ms, 0) for t_ms in played.click_ms]
    start, hand, extra, pause = parts = [[0] * count for _ in PARTS]
    first = next(index for index, click in enumerate(played.clicks) if click.opened)
    start[first] = times[first]  # some clocks start before a cell is open
    in_start = [True] * (first + 1) + [False] * (count - first - 1)
    ends = useful[useful.index(first) :]
    gaps = [(a, b, times[b] - times[a]) for a, b in pairwise(ends)]
    at_random = {move.click for move in moves if move.opening_click}
    clean = [ms for a, b, ms in gaps if b == a + 1 and b not in at_random]
    usual = median(clean or [ms for *_, ms in gaps] or [0])
    most_hand = round(2 * usual)

    def less_extra(before: int, after: int, ms: int) -> int:
        """Give the clicks between these their equal shares. A click made in passing is free."""
        others = after - before - 1
        added = int(min(max(ms - usual, 0), others * usual))
        extra[before + 1 : after] = [(added + place) // others for place in range(others)]
        return ms - added

    for before, index, ms in gaps:
        if index in at_random:
            start[index], in_start[before + 1 : index + 1] = ms, [True] * (index - before)
            continue
        left = ms if index == before + 1 else less_extra(before, index, ms)
        if left > most_hand:
            hand[index], pause[index] = most_hand, left - most_hand
        else:
            hand[index] = left
    if played.game.result == "unfinished":  # no move follows the last wait, so no hard one is blamed for it
        last_easy = count - 1 - needed[::-1].index("easy")
        pause[last_easy] += less_extra(ends[-1], count, played.time_ms - times[ends[-1]])
    return dict(zip(PARTS, parts, strict=True), in_start=in_start)
