"""From the organiser's paths to the games in each archive, folder or loose file."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.contests.games import SentGame, observe, observe_all
from speedstats.errors import FileError, SpeedstatsError, in_file
from speedstats.files import typed_path
from speedstats.formats import reading
from speedstats.formats.archives.archive import ARCHIVE_SUFFIXES, is_named_as_part
from speedstats.formats.sources import Found, Skipped, find_all, is_plainly_foreign, suffix, wildcard_matches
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
