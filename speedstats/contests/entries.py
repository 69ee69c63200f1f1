"""From the organiser's archives, folders and loose replays to entries: all that one player sent."""

import hashlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as replace_field
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.contests.games import SentGame, observe, observe_all
from speedstats.errors import FileError, SpeedstatsError, in_file
from speedstats.files import typed_path
from speedstats.formats import reading
from speedstats.formats.archives.archive import ARCHIVE_SUFFIXES, is_named_as_part
from speedstats.formats.sources import Found, Skipped, find_all, is_plainly_foreign, suffix, wildcard_matches
from speedstats.formats.text import folded
from speedstats.game import Run
from speedstats.language import message
from speedstats.library import contents
from speedstats.workers import OnProgress, Workers


@dataclass
class Parcel:
    """One archive, folder or loose file, and what was in it."""

    name: str
    """What the results call it. They are posted, so it is never a path."""
    key: str
    """What its games' ids are made from, on which the organiser's decisions hang."""
    path: str
    is_entry: bool
    named: bool = False
    games: list[SentGame] = field(default_factory=list)
    errors: list[SpeedstatsError] = field(default_factory=list)
    other_files: int = 0

    def name_of(self, path: str) -> str:
        """What the results call a file in it."""
        return self.name + path.removeprefix(self.path.rstrip("/\\")).replace("\\", "/")

    def add_error(self, error: SpeedstatsError) -> None:
        """The system names a file by its path."""
        if error.file and error.file.startswith(self.path) and Path(error.file).is_relative_to(self.path):
            error.file = self.name_of(error.file)
        self.errors.append(error.with_traceback(None))


def find_parcels(paths: Sequence[str | os.PathLike[str]]) -> list[Parcel]:
    """Several paths are one parcel each. A single folder has one for each thing in it."""
    meant = {os.path.realpath(path): path for typed in paths for path in _meant(typed)}
    found, named = list(meant.values()), True
    if len(paths) == 1 and found == [typed_path(paths[0])]:
        with in_file(found[0]):
            if os.path.isdir(found[0]):  # noqa: PTH112 - a Path raises on an impossible name
                found, named = sorted(str(inner) for inner in Path(found[0]).iterdir()), False
            elif not os.path.exists(found[0]):  # noqa: PTH110
                reading.load(found[0])  # for its error
    places = [Path(os.path.abspath(path)) for path in found]  # noqa: PTH100 - "." has a name
    taken, shown = Counter(place.name for place in places), Counter[str]()
    parcels = []
    for place, path in zip(places, found, strict=True):
        if named or not (place.name.startswith(".") or place.name == "__MACOSX"):
            name = key = place.name
            if taken[name] > 1:
                name, key = f"{place.parent.name}/{name}".lstrip("/"), path
            shown[name] += 1
            name += f" ({shown[name]})" if shown[name] > 1 else ""
            parcels.append(Parcel(_as_text(name), _as_text(key), path, is_entry(path), named))
    return parcels


def _as_text(name: str) -> str:
    return name.encode(errors="replace").decode()


def _meant(typed: str | os.PathLike[str]) -> list[str]:
    """Windows shells leave wildcards to us."""
    path = typed_path(typed)
    if os.path.lexists(path):
        return [path]
    return wildcard_matches(path, recursive=False) or [path]


def is_entry(path: str) -> bool:
    return os.path.isdir(path) or suffix(path) in ARCHIVE_SUFFIXES or is_named_as_part(path)  # noqa: PTH112


def read_parcels(paths: Sequence[str | os.PathLike[str]], progress: OnProgress | None = None) -> list[Parcel]:
    """Read on all cores. What cannot be read goes to its own parcel's `errors`, and costs no other."""
    return read_into(find_parcels(paths), progress)


def read_into(parcels: list[Parcel], progress: OnProgress | None = None) -> list[Parcel]:
    files = [(parcel, file) for parcel in parcels for file in _files(parcel)]
    origins: dict[int, tuple[Parcel, str]] = {}

    def originals() -> Iterator[Original]:
        for done, (parcel, file) in enumerate(files):
            blank = Original(parcel.name_of(file.path), b"", file.named)
            for item in contents.unpack_file(blank, file.path):
                if progress:
                    progress(done, len(files))
                if isinstance(item, Original):
                    origins[id(item)] = parcel, file.path
                    yield item
                else:
                    _pass_over(parcel, item)

    with Workers() as workers:
        for original, outcome in observe_all(originals(), workers):
            parcel, path = origins.pop(id(original))
            if isinstance(outcome, SentGame):
                parcel.games.append(replace(outcome, path=path))
            else:
                parcel.errors += outcome
                parcel.other_files += not outcome
    return parcels


def _files(parcel: Parcel) -> Iterator[Found]:
    if not parcel.named and not os.path.isdir(parcel.path):  # noqa: PTH112
        readable = os.path.isfile(parcel.path) and not is_plainly_foreign(parcel.path)  # noqa: PTH113
        items: Iterable[Found | Skipped | SpeedstatsError] = [
            Found(parcel.path, parcel.is_entry) if readable else Skipped(parcel.path)
        ]
    else:
        items = find_all(parcel.path)
    for item in items:
        if isinstance(item, Found):
            yield item
        else:
            _pass_over(parcel, item)


def _pass_over(parcel: Parcel, item: Skipped | SpeedstatsError) -> None:
    if isinstance(item, Skipped):
        parcel.other_files += 1
    else:
        parcel.add_error(item)


def replay_of(game: SentGame) -> Run:
    """Read again from the entry, as no replay is kept in memory."""
    name = Path(game.path).name
    for item in contents.unpack_file(Original(name, b""), game.path):
        if isinstance(item, Original) and game.file.endswith(_as_text(item.name.removeprefix(name))):
            found = observe(item)
            if isinstance(found, SentGame) and found.game_key == game.game_key:
                return reading.read(item.data)
    raise FileError(
        message("this game is no longer in its entry"), message("score the contest again"), file=game.file
    )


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
