"""Entries: all that one player sent, in archives, folders or loose replays."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from dataclasses import replace as replace_field
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec.structs import replace

from speedstats.contests.games import SentGame
from speedstats.contests.parcels import Parcel, is_entry, read_parcels
from speedstats.errors import SpeedstatsError
from speedstats.formats.text import folded

_A_LEVEL = re.compile(r"(?<![a-z])(beg|int|exp)(inner|ermediate|ert)?(?![a-z])|[初中高][级級]", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    name: str
    games: Sequence[SentGame]
    errors: Sequence[SpeedstatsError] = ()
    other_files: int = 0
    """Those that are no replays, such as pictures."""
    paths: Sequence[str] = ()
    """The files and folders that hold it, and no other entry."""
    given_name: str | None = None
    """The player's name, as the organiser has put it right."""

    @cached_property
    def usual_name(self) -> str | None:
        """The name on most of its games."""
        return _usual_name(self.games)

    @property
    def player(self) -> str | None:
        return self.given_name or self.usual_name

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(game.game_key for game in self.games)

    def called(self, name: str) -> "Entry":
        return replace_field(self, given_name=name or None)


def joined(parts: Sequence[Entry], name: str | None = None) -> Entry:
    """One entry, under the first one's name. Each game keeps its number."""
    return Entry(
        name or parts[0].name,
        [game for part in parts for game in part.games],
        [error for part in parts for error in part.errors],
        sum(part.other_files for part in parts),
        [path for part in parts for path in part.paths],
    )


def numbered(games: Iterable[SentGame], entry: str) -> list[SentGame]:
    def with_id(game: SentGame) -> SentGame:
        digest = hashlib.sha256(f"{entry}\0{game.game_key}".encode(errors="replace")).digest()
        return replace(game, id=str(10**11 + int.from_bytes(digest) % (9 * 10**11)))

    return [*map(with_id, games)]


def _usual_name(games: Iterable[SentGame]) -> str | None:
    names = Counter(name for game in games if (name := (game.player or "").strip()))
    return names.most_common(1)[0][0] if names else None


@lru_cache(4096)
def plain(name: str | None) -> str:
    """Without the differences that a keyboard makes: letter case, spaces, and full-width letters."""
    return folded(name or "", keep_accents=True).replace(" ", "")


def player_key(name: str | None, token: str | None) -> str:
    return plain(name).replace(plain(token), "")


def without_token(name: str, token: str | None) -> str:
    rest = re.sub(re.escape(token), " ", name, flags=re.IGNORECASE) if token else name
    return " ".join(rest.split()) or name


def entries_of(parcels: Sequence[Parcel], token: str | None) -> list[Entry]:
    """A loose file that cannot be read has no player to go to, so it stands alone."""
    sent = [
        Entry(
            parcel.name, numbered(parcel.games, parcel.key), parcel.errors, parcel.other_files, [parcel.path]
        )
        for parcel in parcels
        if parcel.is_entry
    ]
    entries, by_player = _with_levels_joined(sent, token), defaultdict(list)
    for parcel in (parcel for parcel in parcels if not parcel.is_entry):
        if parcel.errors:
            entries.append(Entry(parcel.name, [], parcel.errors, paths=[] if parcel.games else [parcel.path]))
        for game in parcel.games:
            by_player[player_key(game.player, token)].append(game)
    owners = Counter(path for games in by_player.values() for path in {game.path for game in games})
    for player, games in by_player.items():
        name = _usual_name(games) or "?"
        name += " (2)" * any(entry.name == name for entry in entries)
        loose = Entry(name, numbered(games, name), paths=[g.path for g in games if owners[g.path] == 1])
        theirs = [
            n for n, entry in enumerate(entries) if player and player_key(entry.usual_name, token) == player
        ]
        if len(theirs) == 1:
            entries[theirs[0]] = joined([entries[theirs[0]], loose])
        else:
            entries.append(loose)
    return entries


def sent_by_level(paths: Sequence[Path], token: str | None) -> Entry | None:
    """The one entry that these make, if they are one player's `Beg`, `Int` and `Exp`."""
    parts = [path for path in paths if is_entry(str(path)) and path.name != "__MACOSX"]
    if not parts or not all(_A_LEVEL.search(path.stem) for path in parts):
        return None
    parcels = read_parcels([*parts, parts[0]])  # with one path, a folder would be taken for many entries
    entries = entries_of(parcels, token)
    return None if entries[1:] else entries[0]


def _with_levels_joined(entries: list[Entry], token: str | None) -> list[Entry]:
    """One player's folders or archives that are named for different levels are one entry."""
    groups: dict[object, list[Entry]] = {}
    for entry in entries:
        place, level = Path(entry.paths[0]).absolute(), _A_LEVEL.search(Path(entry.paths[0]).stem)
        # The rest of the name counts, as several players with no name may each send a file for a level.
        key = level and (place.parent, _A_LEVEL.sub("", place.stem).casefold().strip("0123456789 ._-"))
        groups.setdefault(key or entry.name, []).append(entry)
    found = []
    for parts in groups.values():
        players = {player_key(part.usual_name, token) for part in parts if part.games}
        folder = Path(parts[0].paths[0]).absolute().parent.name.encode(errors="replace").decode()
        is_all = len(parts) == len(entries) and folder != "entries"
        found += [joined(parts, folder if is_all else None)] if parts[1:] and len(players) <= 1 else parts
    return found
