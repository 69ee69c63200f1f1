"""One player under many names: which names are likely to be one."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal

from speedstats.formats.text import folded

# Players add their province in brackets, and the number of each tournament that they enter.
_ADDED = re.compile(r"\(.*?(\)|$)|\[.*?\]|【.*?】|\b[a-z]{0,3}\d{3,}\w*|\d+")
_LEAST_LIKENESS = 0.93  # one slip in a long name; short names that differ by a letter are two people


@dataclass(frozen=True)
class NameGroup:
    """Names that may be one player's."""

    names: tuple[str, ...]
    """The name to show comes first."""
    spelled_alike: bool
    """If not, all that they share is their owner."""
    owner: Literal["me", "rival", "unknown"] = "me"
    """With "unknown" the question is another: which of these names are the user's?"""


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", _ADDED.sub(" ", folded(name)))) or (folded(name),)


def _are_alike(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    if sorted(a) == sorted(b):  # family name first or last
        return True
    likeness = SequenceMatcher(None, "".join(a), "".join(b))
    return likeness.quick_ratio() >= _LEAST_LIKENESS and likeness.ratio() >= _LEAST_LIKENESS


@lru_cache(maxsize=2**14)
def is_like(a: str, b: str) -> bool:
    """Whether two names are surely one player's. "Player 1" and "Player 2" are not."""
    numbers = [re.findall(r"(?<!\d)\d\d?(?!\d)", name) for name in (a, b)]
    return _are_alike(_words(a), _words(b)) and (numbers[0] == numbers[1] or not all(numbers))


def alike(games: Mapping[str, int]) -> list[list[str]]:
    """The groups among these names, each with its plainest name first. `games` counts each name's games."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for name in sorted(games, key=lambda name: -len(_words(name))):
        words = _words(name)
        homes = [known for known in groups if _are_alike(known, words)][:1]
        # A part of a name is that player's only if it is a part of no other name.
        homes = homes or [known for known in groups if set(words) < set(known)]
        groups.setdefault(homes[0] if len(homes) == 1 else words, []).append(name)
    return [plainest_first(names, games) for names in groups.values() if names[1:]]


def plainest_first(names: Collection[str], games: Mapping[str, int]) -> list[str]:
    return sorted(names, key=lambda name: (bool(_ADDED.search(folded(name))), -games[name], name))


def open_questions(
    games: Mapping[str, Mapping[str, int]], apart: Collection[Collection[str]]
) -> list[NameGroup]:
    """What the user has not answered yet, from each owner's games by name.

    `apart` holds the groups that they said are several players.
    """

    def is_open(names: Collection[str]) -> bool:
        return len(names) > 1 and not any(set(names) <= set(known) for known in apart)

    own, waiting = games["me"], games["unknown"]
    groups = [NameGroup(tuple(sorted(waiting, key=lambda name: -waiting[name])), False, "unknown")] * bool(
        waiting
    )
    groups += [NameGroup(tuple(names), True) for names in alike(own) if is_open(names)]
    groups += [NameGroup(tuple(names), True, "rival") for names in alike(games["rival"]) if is_open(names)]
    if groups or not is_open(own) or any(set(known) <= own.keys() for known in apart):
        return groups
    return [NameGroup(tuple(plainest_first(own, games["me"])), False)]
