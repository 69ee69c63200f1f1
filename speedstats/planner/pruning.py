"""Dropping the states that another state beats, whatever is chorded later."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from speedstats.planner.table import Masks, Table
from speedstats.planner.work import Work

Indices = NDArray[np.intp]

_MIXERS = np.cumprod(np.full(128, 0x9E3779B97F4A7C15, np.uint64))
_BLOCK = 256


def prune(table: Table, counters: tuple[int, ...], work: Work) -> tuple[Table, Indices]:
    """The states that are worth keeping, and where each stood in the table."""
    table = _in_one_form(table, counters)
    distinct = _cheapest_of_equals(table)
    work.spend(len(distinct) ** 2 // 2)
    table = table.only(distinct)
    unbeaten = _unbeaten(table)
    return table.only(unbeaten), distinct[unbeaten]


def _in_one_form(table: Table, counters: tuple[int, ...]) -> Table:
    """Sort the chains and each counter's bits, so that states with the same future look the same."""
    credits = table.credits
    for bits in counters:
        credits = credits & (2**64 - 1 ^ bits) | _lowest(bits).take(np.bitwise_count(credits & bits))
    chains = np.sort(table.chains, axis=0)
    return Table(table.cost, credits, chains[-max(int(chains.any(axis=1).sum()), 1) :])


@lru_cache(maxsize=4096)
def _lowest(bits: int) -> Masks:
    """None of these bits, the lowest one, the lowest two, and so on."""
    return np.cumsum([0, *(1 << bit for bit in range(64) if bits >> bit & 1)], dtype=np.uint64)


def _cheapest_of_equals(table: Table) -> Indices:
    order = np.lexsort((table.cost, table.credits + _MIXERS[: len(table.chains)] @ table.chains))
    _, credits, chains = table.only(order)
    differs = np.ones(len(order), bool)
    differs[1:] = (credits[1:] != credits[:-1]) | (chains[:, 1:] != chains[:, :-1]).any(axis=0)
    return order[differs]


def _unbeaten(table: Table) -> Indices:
    cost, credits, chains = table
    has = np.bitwise_or.reduce(chains, axis=0) | credits
    order = np.argsort(cost * 128 - np.bitwise_count(has), kind="stable")
    cost, credits, chains = table.only(order)
    has = has[order]
    lacks = ~has
    above = (cost - cost[0]).clip(0, 100).astype(np.uint8)
    keep = np.ones(len(order), bool)
    for start in range(0, len(order), _BLOCK):
        end = start + _BLOCK
        need = np.bitwise_count(has[start:end, None] & lacks[:end]) + above[:end]
        states, rivals = np.divmod(np.flatnonzero(need <= above[start:end, None]), need.shape[1])
        states += start
        earlier = rivals < states
        states, rivals = states[earlier], rivals[earlier]
        margin = cost[states] - cost[rivals] - np.bitwise_count(credits[states] & ~credits[rivals])
        keep[states[_chain_lead(chains.take(states, axis=1), chains.take(rivals, axis=1)) <= margin]] = False
    return order[keep]


def _chain_lead(ours: Masks, theirs: Masks) -> NDArray[np.int32]:
    """The most that our chains can ever save over theirs."""
    rows = np.arange(len(theirs), dtype=np.uint16)[:, None, None]
    best = (np.bitwise_count(ours & ~theirs[:, None]).astype(np.uint16) * 64 + rows).min(axis=0)
    missing = best >> 6
    matched = missing < np.bitwise_count(ours)
    used = np.bitwise_or.reduce(matched.astype(np.uint64) << (best & 63), axis=0)
    lead: NDArray[np.int32] = (missing + matched).sum(axis=0, dtype=np.int32) - np.bitwise_count(used)
    return lead
