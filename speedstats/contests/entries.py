"""Entries: an archive or a folder each, or one player's loose replays."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace

from speedstats.contests.games import SentGame
from speedstats.contests.parcels import Parcel
from speedstats.errors import SpeedstatsError


@dataclass(frozen=True)
class Entry:
    name: str
    games: Sequence[SentGame]
    errors: Sequence[SpeedstatsError] = ()
    other_files: int = 0
    """Those that are no replays, such as pictures."""
    paths: Sequence[str] = ()
    """The files and folders that hold it, and no other entry."""

    @cached_property
    def player(self) -> str | None:
        """The name on most of its games."""
        return _usual_name(self.games)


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
    return "".join(unicodedata.normalize("NFKC", name or "").casefold().split())


def player_key(name: str | None, token: str | None) -> str:
    return plain(name).replace(plain(token), "")


def without_token(name: str, token: str | None) -> str:
    rest = re.sub(re.escape(token), " ", name, flags=re.IGNORECASE) if token else name
    return " ".join(rest.split()) or name


def entries_of(parcels: Sequence[Parcel], token: str | None) -> list[Entry]:
    """A loose file that cannot be read has no player to go to, so it stands alone."""
    entries, by_player = [], defaultdict(list)
    for parcel in parcels:
        if parcel.is_entry:
            games = numbered(parcel.games, parcel.key)
            entries.append(Entry(parcel.name, games, parcel.errors, parcel.other_files, [parcel.path]))
            continue
        if parcel.errors:
            entries.append(Entry(parcel.name, [], parcel.errors, paths=[] if parcel.games else [parcel.path]))
        for game in parcel.games:
            by_player[player_key(game.player, token)].append(game)
    owners = Counter(path for games in by_player.values() for path in {game.path for game in games})
    for games in by_player.values():
        name = _usual_name(games) or "?"
        name += " (2)" * any(entry.name == name for entry in entries)
        entries.append(
            Entry(name, numbered(games, name), paths=[g.path for g in games if owners[g.path] == 1])
        )
    return entries
