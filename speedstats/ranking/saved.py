"""Rankings that a library keeps under a name."""

import re
from itertools import chain, count

import msgspec
import numpy as np

from speedstats.errors import LibraryError, UsageError, in_file, quoted
from speedstats.formats.reading import Source
from speedstats.language import message
from speedstats.library import Library, commits
from speedstats.library.settings import decoded, read_settings
from speedstats.ranking.table import Floats, Ranking, as_ranking

_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)\w[\w-]{0,59}")


class _Saved(msgspec.Struct):
    names: list[str]
    times: dict[str, list[float | None]]
    ranks: list[float | None] | None
    nf: bool
    version: int = 1

    def __post_init__(self) -> None:
        columns = [*self.times.values(), *([] if self.ranks is None else [self.ranks])]
        if any(len(column) != len(self.names) for column in columns):
            raise ValueError("the columns differ in length")


def save_ranking(ranking: Ranking | Source, name: str, library: Library | None = None) -> None:
    """Keep a ranking in the library, where it becomes the default for `rank` and the report."""
    if not _NAME.fullmatch(name := name.lower()):
        raise UsageError(
            message("{name} cannot be the name of a ranking", name=quoted(name)),
            message("use only letters, digits, - and _"),
        )
    ranking, disk = as_ranking(ranking), (Library() if library is None else library).disk
    times = {key: column.tolist() for key, column in ranking.times.items()}
    saved = _Saved(
        ranking.names, times, None if ranking.ranks is None else ranking.ranks.tolist(), ranking.nf
    )
    with commits.transaction(disk) as locked:
        with disk.writing(disk.rankings / f"{name}.json") as file:
            file.write(msgspec.json.encode(saved))
        locked.change_settings(ranking=name)


def saved_ranking(name: str | None = None, library: Library | None = None) -> Ranking | None:
    """The ranking saved under this name, or with no name the default one. None if there is none."""
    disk = (Library() if library is None else library).disk
    settings = read_settings(disk)
    name = (name or (settings and settings.ranking) or "").lower()
    path = disk.rankings / f"{name}.json"
    if not (_NAME.fullmatch(name) and path.is_file()):
        return None
    with in_file(path):
        try:
            saved = decoded(path.read_bytes(), _Saved)
        except msgspec.DecodeError:
            raise LibraryError(
                message("this saved ranking is damaged"),
                message("save it again from its file").settled_by("save_ranking"),
            ) from None
    times = {key: _floats(column) for key, column in saved.times.items()}
    return Ranking(name, saved.names, times, None if saved.ranks is None else _floats(saved.ranks), saved.nf)


def saved_names(library: Library) -> list[str]:
    return sorted(path.stem for path in library.disk.rankings.glob("*.json") if _NAME.fullmatch(path.stem))


def free_name(title: str, library: Library) -> str:
    """A name like this title, which a ranking can have and none has."""
    stem, taken = re.sub(r"\W+", "-", title.lower()).strip("-")[:50] or "ranking", saved_names(library)
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if _NAME.fullmatch(name) and name not in taken)


def forget_ranking(name: str, library: Library) -> None:
    with commits.transaction(library.disk) as locked:
        if name in saved_names(library):
            with in_file(path := library.disk.rankings / f"{name}.json"):
                path.unlink()
        if locked.settings.ranking == name:
            locked.change_settings(ranking=next(iter(saved_names(library)), None))


def _floats(values: list[float | None]) -> Floats:
    return np.array(values, np.float64)
