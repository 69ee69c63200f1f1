"""The least clicks that clear a board whose mines are known, by the method of DOMS, by qqwref.

A plan is a set of cells to chord. A chain is a group of chords and closed zeros that touch, which one left
click starts. A lone number is a closed one with no closed zero beside it. At any point of a game, then:

    cost = chords + unflagged mines beside them + chains with no open cell
           + lone numbers that no chord opens + wrong flags

1. `chords` drops each candidate that another one, or left clicks, can replace: about a third on Expert. It
   orders the rest in bands, as the work grows by about 1.35 for each mine, lone number, opening or link
   that is half decided.
2. `sweep` decides them one by one, and each step doubles the `table` of states. A state has its cost, its
   credits (flagged mines and closed lone numbers, each of which makes a later chord a click cheaper), and
   what each unfinished chain still reaches.
3. `pruning` drops a state B if some A is cheaper by at least the most that B could still save: a click for
   each credit that only B has, and the price of turning B's chains into A's. That price may be too high,
   which only keeps a state too many. It must never be too low.
4. `plan` walks each chain, and the engine plays the result, which must win in that many clicks. The proof
   may use half of the `work` limit. If it fails, the rest improves ZiNi's chords, a strip at a time.
"""

from speedstats.planner.lost import LostClick, Reason, find_lost_clicks
from speedstats.planner.plan import LeastClicks, PlannedClick, find_least_clicks
from speedstats.planner.work import WORK_LIMIT

__all__ = [
    "WORK_LIMIT",
    "LeastClicks",
    "LostClick",
    "PlannedClick",
    "Reason",
    "find_least_clicks",
    "find_lost_clicks",
]
