"""The rankings that a library keeps under a name, and which ranking a command means."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace as replace_field

from speedstats.errors import FormatError, LibraryError, SpeedstatsError, UsageError, in_file, quoted
from speedstats.files import safe_name
from speedstats.formats.reading import Source
from speedstats.formats.sources import find_files
from speedstats.language import message
from speedstats.library import Library, commits
from speedstats.library.disk import Disk
from speedstats.library.settings import read_settings
from speedstats.library.stores import JsonFile
from speedstats.ranking.doubts import OddRows
from speedstats.ranking.table import Floats, Ranking, as_ranking, read_ranking, with_pages
from speedstats.replay import references
from speedstats.ui.scope import Scope


class _Saved(msgspec.Struct):
    names: list[str]
    times: dict[str, list[float | None]]
    ranks: list[float | None] | None
    nf: bool
    version: int = 1
    own_names: tuple[str, ...] = ()
    plus_one: bool = False
    saved_ns: int | None = None
    """When its rows were saved. A file that does not say goes by its own date."""

    def __post_init__(self) -> None:
        columns = [*self.times.values(), *([] if self.ranks is None else [self.ranks])]
        if any(len(column) != len(self.names) for column in columns):
            raise ValueError("the columns differ in length")


_FILE = JsonFile(
    _Saved,
    message("this saved ranking is damaged"),
    message("save it again from its file").settled_by("save_ranking"),
)


class Undo(NamedTuple):
    """What brings a ranking back as it was."""

    name: str
    before: str
    after: str
    """The digests of its file. `after` is empty if it was deleted."""


def save_ranking(
    ranking: Ranking | Source, name: str, library: Library | None = None, names: Iterable[str] = ()
) -> None:
    """Keep a ranking in the library, where it becomes the default for `rank` and the report.

    `names` are yours in the table. With none, a ranking that is saved again keeps those that it had.
    """
    if not _is_a_name(name := name.lower()):
        raise UsageError(
            message("{name} cannot be the name of a ranking", name=quoted(name)),
            message("use only letters, digits, - and _"),
        )
    ranking, disk = as_ranking(ranking), (Library() if library is None else library).disk
    with commits.transaction(disk) as locked:
        own_names = _tidy(names) or ranking.own_names
        with suppress(LibraryError):  # there is none yet, or this mends a damaged one
            own_names = own_names or _read(disk, name).own_names
        _write(disk, name, replace_field(_as_saved(ranking), own_names=own_names))
        locked.change_settings(ranking=name)


def saved_ranking(name: str | None = None, library: Library | None = None) -> Ranking | None:
    """The ranking saved under this name, or with no name the default one. None if there is none."""
    disk = (Library() if library is None else library).disk
    settings = read_settings(disk)
    name = (name or (settings and settings.ranking) or "").lower()
    return _as_ranking(name, _read(disk, name)) if _exists(disk, name) else None


def saved_names(library: Library) -> list[str]:
    return sorted(path.stem for path in library.disk.rankings.glob("*.json") if _is_a_name(path.stem))


def free_name(title: str, library: Library) -> str:
    """A name like this title, which a ranking can have and none has."""
    stem, taken = _stem(title) or "ranking", saved_names(library)
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if _is_a_name(name) and name not in taken)


def keep_own_names(name: str, names: Iterable[str], library: Library) -> tuple[str, ...]:
    with commits.transaction(disk := library.disk):
        _write(disk, name, saved := replace_field(_read(disk, name), own_names=_tidy(names)))
        return saved.own_names


def add_pages(name: str, more: Ranking, library: Library) -> tuple[Ranking, Undo]:
    with commits.transaction(disk := library.disk) as locked:
        ranking = with_pages(_as_ranking(name, _read(disk, name)), more)
        before = _back_up(disk, name)
        _write(disk, name, _as_saved(ranking))
        locked.change_settings(ranking=name)
        return ranking, Undo(name, before, _digest(disk, name))


def rename_ranking(name: str, title: str, library: Library) -> str:
    """Gives the new name, which is as like the title as a name can be."""
    with commits.transaction(disk := library.disk) as locked:
        _check_exists(disk, name)
        if not _is_a_name(new := _stem(title)):
            cause = message("{name} cannot be the name of a ranking", name=quoted(title))
            raise UsageError(cause, message("use only letters, digits, - and _"))
        if new != name and _exists(disk, new):
            cause = message("you already have a ranking called {name}", name=new)
            raise UsageError(cause, message("choose another name"))
        with in_file(path := _path(disk, name)):
            path.replace(_path(disk, new))
        if locked.settings.ranking == name:
            locked.change_settings(ranking=new)
        return new


def forget_ranking(name: str, library: Library) -> Undo:
    with commits.transaction(disk := library.disk) as locked:
        _check_exists(disk, name)
        before = _back_up(disk, name)
        with in_file(path := _path(disk, name)):
            path.unlink()
        if locked.settings.ranking == name:
            locked.change_settings(ranking=_latest(library))
        return Undo(name, before, "")


def restore_ranking(undo: Undo, library: Library) -> str:
    """Gives its name. That is a new one if the old name holds something newer, which must not be lost."""
    with commits.transaction(disk := library.disk) as locked:
        name = undo.name
        copies = (disk.backup / "rankings").glob("*.json")
        if not (copy := next((one for one in copies if one.stem == f"{name}.{undo.before}"), None)):
            raise UsageError(message("there is nothing to undo"), message("choose a ranking from the list"))
        if _exists(disk, name) and _digest(disk, name) not in (undo.before, undo.after):
            name = free_name(name, library)
        with in_file(copy):
            copy.replace(_path(disk, name))
        locked.change_settings(ranking=_latest(library))
        return name


def not_saved(name: str) -> LibraryError:
    cause = message("you have no ranking called {name}", name=quoted(name))
    return LibraryError(cause, message("it may have been renamed or deleted"))


def _stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:50]


def _tidy(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, [names] if isinstance(names, str) else names)))


def _path(disk: Disk, name: str) -> Path:
    return disk.rankings / f"{name}.json"


def _is_a_name(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w-]{0,59}", name)) and safe_name(name) == name


def _exists(disk: Disk, name: str) -> bool:
    return _is_a_name(name) and _path(disk, name).is_file()


def _check_exists(disk: Disk, name: str) -> None:
    if not _exists(disk, name):
        raise not_saved(name)


def _read(disk: Disk, name: str) -> _Saved:
    _check_exists(disk, name)
    with in_file(path := _path(disk, name)):
        saved = _FILE.required(path)
        return replace_field(saved, saved_ns=saved.saved_ns or path.stat().st_mtime_ns)


def _write(disk: Disk, name: str, saved: _Saved) -> None:
    _FILE.write(disk, _path(disk, name), saved)


def _digest(disk: Disk, name: str) -> str:
    with in_file(path := _path(disk, name)):
        return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


def _back_up(disk: Disk, name: str) -> str:
    digest, folder = _digest(disk, name), disk.backup / "rankings"
    with in_file(folder):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy2(_path(disk, name), folder / f"{name}.{digest}.json")  # with its date
    return digest


def _latest(library: Library) -> str | None:
    dates = {}
    for name in saved_names(library):
        with suppress(LibraryError):  # a damaged one cannot be the default
            dates[name] = _read(library.disk, name).saved_ns or 0
    return max(dates, key=dates.__getitem__, default=None)


def _as_saved(ranking: Ranking) -> _Saved:
    return _Saved(
        ranking.names,
        {key: column.tolist() for key, column in ranking.times.items()},
        None if ranking.ranks is None else ranking.ranks.tolist(),
        ranking.nf,
        own_names=ranking.own_names,
        plus_one=ranking.plus_one,
        saved_ns=time.time_ns(),
    )


def _as_ranking(name: str, saved: _Saved) -> Ranking:
    times = {key: _floats(column) for key, column in saved.times.items()}
    ranks = None if saved.ranks is None else _floats(saved.ranks)
    return Ranking(
        name, saved.names, times, ranks, saved.nf, own_names=saved.own_names, plus_one=saved.plus_one
    )


def _floats(values: list[float | None]) -> Floats:
    return np.array(values, np.float64)


_SAVE_A_PAGE = message(
    "open the ranking in your browser, "
    'save each page with Ctrl-S as "Webpage, Complete", and give those files'
).settled_by("save_ranking")


def chosen_ranking(
    scope: Scope,
    names: Sequence[str],
    *,
    plus_one: bool = False,
    nf: bool = False,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    odd_rows: OddRows | None = None,
    ignore_ranks: bool = False,
    all_styles: bool = False,
) -> Ranking:
    """The ranking in these files, or the one saved under this name, or with no name the one saved last.

    Files after the name of a saved ranking are more pages of it.
    """
    nf = nf or scope.filters.given().get("style") == "NF"
    if any("://" in name for name in names):
        raise FormatError(message("speedstats does not download rankings"), _SAVE_A_PAGE)
    saved = None
    if names_saved_ranking(names):
        saved = saved_ranking(next(iter(names), None), scope.library)
    if saved is not None:
        saved, names = replace(saved, nf=saved.nf or nf), names[1:]
        if not names and (plus_one or columns or encoding or odd_rows or ignore_ranks):
            raise UsageError(
                message("a saved ranking keeps the times and names that it was saved with"),
                message("save it again from its file, with these settings").settled_by("save_ranking"),
            )
        if not names:
            return saved
        plus_one, nf = plus_one or saved.plus_one, saved.nf
    elif not names:
        raise UsageError(message("you have not saved a ranking yet"), _SAVE_A_PAGE)
    sources: list[str | bytes] = []
    for found in (found for name in names for found in find_files(name)):
        if isinstance(found, SpeedstatsError):
            raise found
        sources.append(references.load("-") if found.path == "-" else found.path)
    with in_file(names[0]):
        level = scope.filters.level
        ranking = read_ranking(
            *sources,
            plus_one=plus_one,
            nf=nf,
            level=level,
            columns=columns,
            encoding=encoding,
            odd_rows=odd_rows,
            ignore_ranks=ignore_ranks,
            all_styles=all_styles,
        )
        return ranking if saved is None else with_pages(saved, ranking)


def names_saved_ranking(names: Sequence[str]) -> bool:
    """Whether the first of these is no file, and so can only be a saved ranking."""
    return not names or (names[0] != "-" and not os.path.lexists(names[0]))
