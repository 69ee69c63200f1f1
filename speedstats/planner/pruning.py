"""Dropping the states that another state beats, whatever is chorded later."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from speedstats.planner.steps import ALL_BITS
from speedstats.planner.table import Masks, Table
from speedstats.planner.work import PER_CHAIN_PAIR, TooHardError, Work

Indices = NDArray[np.intp]

# So many states meet their rivals at a time, which keeps the arrays in the processor's cache.
_BLOCK = 128
_EARLIER = np.tri(_BLOCK, k=-1, dtype=bool)
_FAR_BEHIND = 128  # with 64 bits on top, this still fits in a byte
_MOST_CHAIN_PAIRS = 20_000_000  # about 200 MB


def prune(table: Table, counters: tuple[int, ...], work: Work) -> tuple[Table, Indices]:
    """The states that are worth keeping, and where each stood in the table.

    A rival beats a state if it is cheaper by at least the most that the state could still save over it.
    """
    cost, credits, chains = table = _in_one_form(table, counters)
    assets = np.bitwise_or.reduce(chains, initial=0) | credits
    # Only an earlier state may beat a later one, so that one of two equals stays.
    kept = (cost * 128 - np.bitwise_count(assets)).argsort(kind="stable")
    kept = kept[_unbeaten(table.only(kept), assets[kept], work)]
    return table.only(kept), kept


def _in_one_form(table: Table, counters: tuple[int, ...]) -> Table:
    """Sort each counter's bits and the chains, so that states with the same future look the same."""
    cost, credits, chains = table
    for bits in counters:
        credits = credits & (ALL_BITS ^ bits) | _lowest(bits).take(np.bitwise_count(credits & bits))
    chains = np.sort(chains, axis=0)
    return Table(cost, credits, chains[chains.any(axis=1)])


@lru_cache(maxsize=4096)
def _lowest(bits: int) -> Masks:
    """None of these bits, the lowest one, the lowest two, and so on."""
    masks = [0]
    while rest := bits ^ masks[-1]:
        masks.append(masks[-1] | rest & -rest)
    return np.array(masks, np.uint64)


def _unbeaten(table: Table, assets: Masks, work: Work) -> NDArray[np.bool_]:
    """Every pair gets a quick test, which ignores how the reach is divided among chains. Few pass it."""
    cost, credits, chains = table
    behind = np.minimum(cost - cost[0], _FAR_BEHIND).astype(np.uint8)
    lacks = ~assets
    keep = np.ones(len(cost), bool)
    for start in range(0, len(cost), _BLOCK):
        end = min(start + _BLOCK, len(cost))
        standing = keep[:end].nonzero()[0]
        work.spend((end - start) * len(standing))
        needed = np.bitwise_count(assets[start:end, None] & lacks[standing])
        needed += behind[standing]
        passes = needed <= behind[start:end, None]
        passes[:, start - end :] &= _EARLIER[: end - start, : end - start]
        rows, columns = np.divmod(np.flatnonzero(passes), len(standing))
        states: Indices = rows + start
        rivals: Indices = standing[columns]

        if (chain_pairs := len(states) * len(chains) ** 2) > _MOST_CHAIN_PAIRS:
            raise TooHardError
        work.spend(PER_CHAIN_PAIR * chain_pairs)
        lead = _chain_lead(chains.take(states, axis=1), chains.take(rivals, axis=1))
        lead += np.bitwise_count(credits[states] & ~credits[rivals])
        keep[states[lead <= cost[states] - cost[rivals]]] = False
    return keep


def _chain_lead(ours: Masks, theirs: Masks) -> NDArray[np.int16]:
    """For each pair of states, the most that our chains could save over theirs.

    It is the price of turning ours into theirs: a click to give up a reach, and a click to join two chains.
    To split a chain is free, as each part then counts as paid for.
    """
    same = ours == theirs[:, None]
    same[1:] &= (theirs[1:] != theirs[:-1])[:, None]  # a chain cancels one twin, and not two
    same[:, 1:] &= ours[1:] != ours[:-1]
    ours, theirs = ours * ~same.any(axis=0), theirs * ~same.any(axis=1)
    parts = (ours & theirs[:, None]).astype(bool).sum(axis=1, dtype=np.int16)
    given_up = np.bitwise_count(ours & ~np.bitwise_or.reduce(theirs, initial=0))
    lead: NDArray[np.int16] = (given_up + parts - (parts > 0)).sum(axis=0, dtype=np.int16)
    return lead
