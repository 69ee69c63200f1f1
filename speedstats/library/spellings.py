"""One player under many names: which names are likely to be one, and showing them as one."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.library import schema

# Players add their province in brackets, and the number of each tournament that they enter.
_ADDED = re.compile(r"\(.*?(\)|$)|\[.*?\]|【.*?】|\b[a-z]{0,3}\d{3,}\w*|\d+")
_LEAST_LIKENESS = 0.93  # one slip in a long name; short names that differ by a letter are two people


@dataclass(frozen=True)
class NameGroup:
    """Names that may be one player's."""

    names: tuple[str, ...]
    """The name to show comes first."""
    spelled_alike: bool
    """If not, all that they share is that none is a rival's."""


def _plain(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if not unicodedata.combining(c))


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", _ADDED.sub(" ", _plain(name)))) or (_plain(name).strip(),)


def _are_alike(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    if sorted(a) == sorted(b):  # family name first or last
        return True
    likeness = SequenceMatcher(None, "".join(a), "".join(b))
    return likeness.quick_ratio() >= _LEAST_LIKENESS and likeness.ratio() >= _LEAST_LIKENESS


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
    return sorted(names, key=lambda name: (bool(_ADDED.search(_plain(name))), -games[name], name))


def open_questions(
    games: Mapping[str, int], rivals: Collection[str], apart: Collection[Collection[str]]
) -> list[NameGroup]:
    """What the user has not answered yet. `apart` holds the groups that they said are several players."""

    def is_open(names: Collection[str]) -> bool:
        return len(names) > 1 and not any(set(names) <= set(known) for known in apart)

    own = {name: count for name, count in games.items() if name not in rivals}
    others = {name: count for name, count in games.items() if name in rivals}
    groups = [NameGroup(tuple(names), True) for names in (*alike(own), *alike(others)) if is_open(names)]
    if groups or not is_open(own) or any(set(known) <= own.keys() for known in apart):
        return groups
    return [NameGroup(tuple(plainest_first(own, games)), False)]


def with_one_name(runs: pa.Table, spellings: Mapping[str, str]) -> pa.Table:
    if not spellings:
        return runs
    spelled, shown = (schema.array(list(names), pa.string()) for names in (spellings, spellings.values()))
    player = pc.coalesce(pc.take(shown, pc.index_in(runs["player"], spelled)), runs["player"])
    return runs.set_column(runs.column_names.index("player"), "player", player)
