"""From what a user typed to the files meant: folders at any depth, and wildcards."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from speedstats.errors import FileError, FileSizeError, SpeedstatsError, UnknownFormatError, file_error
from speedstats.formats.reading import REPLAY_SUFFIXES

# Never a replay or a history, and often large: not worth opening inside a folder.
_FOREIGN_SUFFIXES = frozenset(
    ".7z .avi .bmp .chm .dll .doc .docx .exe .gif .ico .iso .jpeg .jpg .lnk .mkv .mov .mp3 .mp4 .pdf .png "
    ".py .pyc .rar .svg .wav .webp".split()
)


@dataclass(frozen=True, slots=True)
class Found:
    path: str
    named: bool
    """The user named this very file, so it is an error if it is of no use."""


def suffix(name: str) -> str:
    return name[name.rfind(".") :].lower()


def is_plainly_foreign(name: str) -> bool:
    # macOS leaves a `._` twin beside each file that it copies or zips.
    return suffix(name) in _FOREIGN_SUFFIXES or name.replace("\\", "/").rpartition("/")[2].startswith("._")


def is_worth_reporting(name: str, error: SpeedstatsError, *, named: bool = False) -> bool:
    """Whether the user named this file, or it failed as a replay and is not simply something else."""
    return (
        named or suffix(name) in REPLAY_SUFFIXES or not isinstance(error, UnknownFormatError | FileSizeError)
    )


def find_files(pattern: str | os.PathLike[str]) -> Iterator[Found | SpeedstatsError]:
    """The files that a path, a folder or a wildcard stands for. Windows shells leave wildcards to us."""
    text = os.path.expanduser(pattern)  # noqa: PTH111 - a Path would mangle a link's slashes
    if os.path.isdir(text):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        yield from _walk(text)
    elif os.path.lexists(text) or "=" in text or "://" in text or not any(char in text for char in "*?"):
        yield Found(text, named=True)
    else:
        # Brackets are common in the names of replays, and no wildcard on Windows.
        matches = sorted(glob.glob(text.replace("[", "[[]"), recursive=True))  # noqa: PTH207
        if not matches:
            yield FileError("nothing matches this pattern", "check the folder and the ending", file=text)
        found = (
            item for match in matches for item in (_walk(match) if Path(match).is_dir() else _file(match))
        )
        yield from dict.fromkeys(found)


def _file(path: str) -> Iterator[Found]:
    if not is_plainly_foreign(path):
        yield Found(path, named=False)


def _walk(folder: str) -> Iterator[Found | SpeedstatsError]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield file_error(error, folder)
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            if not entry.name.startswith("."):
                yield from _walk(entry.path)
        elif entry.is_file():
            yield from _file(entry.path)
