"""A second entry from the same player. The organiser says whether it replaces the first."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from speedstats.contests.decisions import handed_over
from speedstats.contests.entries import Entry, player_key
from speedstats.contests.kept import KeptContest, came_at
from speedstats.contests.parcels import is_entry
from speedstats.contests.results import Placed


def is_loose(entry: Entry) -> bool:
    """Late replays add to an entry, and never replace it."""
    return not any(map(is_entry, entry.paths))


def unanswered(
    kept: KeptContest, entrants: Sequence[Placed], token: str | None
) -> list[tuple[Placed, Placed]]:
    """The earlier and the later entry. One pair for each player, as its answer changes the others."""
    apart, pairs, asked = kept.decisions.read().apart, [], set[str]()
    in_order = sorted(entrants, key=lambda placed: (is_loose(placed.entry), came_at(placed.entry)))
    for a, b in combinations(in_order, 2):
        player = _names(a.entry, token) & _names(b.entry, token)
        if player and asked.isdisjoint(player) and {a.entry.name, b.entry.name} not in apart:
            pairs.append((a, b))
            asked |= player
    return pairs


def _names(entry: Entry, token: str | None) -> set[str]:
    """A player who was renamed still sends replays with the old name."""
    return {player_key(name, token) for name in (entry.usual_name, entry.given_name)} - {""}


def keep_both(kept: KeptContest, first: Entry, second: Entry) -> None:
    pair = frozenset([first.name, second.name])
    kept.decisions.change(lambda old: replace(old, apart=[*old.apart, pair]))


def replace_entry(
    kept: KeptContest, old: Entry, new: Entry, entries: Sequence[Entry], token: str | None
) -> None:
    kept.decisions.change(lambda decisions: handed_over(decisions, old, new, entries, token))
    kept.remove(old.paths)
