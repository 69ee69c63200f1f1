"""From what a user typed to the files meant: folders at any depth, and wildcards."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from speedstats.errors import FileError, FileSizeError, SpeedstatsError, UnknownFormatError, file_error
from speedstats.files import typed_path
from speedstats.formats.reading import REPLAY_SUFFIXES
from speedstats.language import message

NO_REPLAYS_HERE = message("there are no replays here")
# Never a replay or a history, and often large: not worth opening inside a folder.
_FOREIGN_SUFFIXES = frozenset(
    ".avi .bmp .chm .dll .doc .docx .exe .gif .ico .iso .jpeg .jpg .lnk .mkv .mov .mp3 .mp4 .pdf .png "
    ".py .pyc .svg .wav .webp".split()
)


@dataclass(frozen=True, slots=True)
class Found:
    path: str
    named: bool
    """The user named this very file, so it is an error if it is of no use."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file that was passed over, as nothing of ours."""

    name: str
    """Its path, or `outer!inner` for a member of an archive."""

    @property
    def kind(self) -> str:
        """Its ending, such as ".png", or "" if it has none."""
        # The twin of a replay is no replay, and must not be counted as one.
        return "" if _is_twin(self.name) else suffix(self.name)


def no_replays(folder: str | None) -> FileError:
    return FileError(NO_REPLAYS_HERE, message("check the folder"), file=folder)


def suffix(name: str) -> str:
    _, dot, ending = name.rpartition(".")
    return f".{ending.lower()}" if dot and ending.isalnum() else ""


def _is_twin(name: str) -> bool:
    """macOS leaves a `._` twin beside each file that it copies or zips."""
    return name.replace("\\", "/").rpartition("/")[2].startswith("._") or "!._" in name


def is_plainly_foreign(name: str) -> bool:
    return suffix(name) in _FOREIGN_SUFFIXES or _is_twin(name)


def is_worth_reporting(name: str, error: SpeedstatsError, *, named: bool = False) -> bool:
    """Whether the user named this file, or it failed as a replay and is not simply something else."""
    return (
        named or suffix(name) in REPLAY_SUFFIXES or not isinstance(error, UnknownFormatError | FileSizeError)
    )


def find_files(pattern: str | os.PathLike[str]) -> Iterator[Found | SpeedstatsError]:
    """The files that a path, a folder or a wildcard stands for. Windows shells leave wildcards to us."""
    return (item for item in find_all(pattern) if not isinstance(item, Skipped))


def find_all(pattern: str | os.PathLike[str]) -> Iterator[Found | Skipped | SpeedstatsError]:
    """What `find_files` gives, and each file that it passes over."""
    text = typed_path(pattern)
    if os.path.isdir(text):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        yield from _folder(text)
    elif os.path.lexists(text) or "=" in text or "://" in text or not any(char in text for char in "*?"):
        yield Found(text, named=True)
    else:
        matches = wildcard_matches(text)
        if not matches:
            yield FileError(
                message("no file has a name like this"), message("check the name and the folder"), file=text
            )
        found = (
            item for match in matches for item in (_folder(match) if Path(match).is_dir() else [_file(match)])
        )
        yield from dict.fromkeys(found)


def wildcard_matches(pattern: str, *, recursive: bool = True) -> list[str]:
    """Brackets are common in the names of replays, and no wildcard on Windows."""
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=recursive))  # noqa: PTH207


def _file(path: str) -> Found | Skipped:
    """A pipe or a broken link is no file to read."""
    readable = os.path.isfile(path) and not is_plainly_foreign(path)  # noqa: PTH113 - a Path is slower
    return Found(path, named=False) if readable else Skipped(path)


class Listing(NamedTuple):
    """What is in one folder, in the order of the names."""

    files: list[os.DirEntry[str]]
    """Those worth opening."""
    folders: list[os.DirEntry[str]]
    """Those to go on into."""
    others: list[os.DirEntry[str]]


def listing(folder: str, visited: set[str]) -> Listing:
    """One step of every walk. It adds to `visited`, the real places that the walk must not enter again."""
    with os.scandir(folder) as entries:
        found, inner = Listing([], [], []), []
        for entry in sorted(entries, key=lambda entry: entry.name):
            try:
                if entry.is_dir():
                    inner.append(entry)
                    continue
                is_worth_opening = entry.is_file() and not is_plainly_foreign(entry.name)
            except OSError:
                is_worth_opening = False
            (found.files if is_worth_opening else found.others).append(entry)
    if inner:  # a Windows junction passes for a folder, and may lead back to one above it
        here = Path(os.path.realpath(folder))
        visited.update(map(str, (here, *here.parents)))
    for entry in inner:
        real = os.path.realpath(entry.path)
        if os.path.islink(entry) or real in visited:  # noqa: PTH114 - Path.is_symlink may raise
            found.others.append(entry)
        else:
            found.folders.append(entry)
            visited.add(real)
    return found


def _folder(top: str) -> Iterator[Found | Skipped | SpeedstatsError]:
    errors, visited, ahead = [], set[str](), [(top, False)]
    while ahead:
        folder, is_hidden = ahead.pop()
        try:
            files, folders, others = listing(folder, visited)
        except OSError as error:
            errors.append(file_error(error, folder))
            continue
        yield from (Skipped(file.path) if is_hidden else Found(file.path, named=False) for file in files)
        yield from (Skipped(other.path) for other in others)
        ahead += [(inner.path, is_hidden or inner.name.startswith(".")) for inner in reversed(folders)]
    yield from errors
