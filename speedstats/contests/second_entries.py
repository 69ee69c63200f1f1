"""A second entry from the same player. The organiser says whether it replaces the first."""

from collections import defaultdict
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
    apart, by_player = kept.decisions.read().apart, defaultdict(list)
    for placed in sorted(entrants, key=lambda placed: (is_loose(placed.entry), came_at(placed.entry))):
        if player := player_key(placed.entry.player, token):
            by_player[player].append(placed)
    pairs = (
        [(a, b) for a, b in combinations(theirs, 2) if {a.entry.name, b.entry.name} not in apart]
        for theirs in by_player.values()
    )
    return [theirs[0] for theirs in pairs if theirs]


def keep_both(kept: KeptContest, first: Entry, second: Entry) -> None:
    pair = frozenset([first.name, second.name])
    kept.decisions.change(lambda old: replace(old, apart=[*old.apart, pair]))


def replace_entry(
    kept: KeptContest, old: Entry, new: Entry, entries: Sequence[Entry], token: str | None
) -> None:
    kept.decisions.change(lambda decisions: handed_over(decisions, old, new, entries, token))
    kept.remove(old.paths)
