"""The simulated games and the notebooks that come with speedstats."""

import atexit
import os
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from speedstats.errors import FileError, UsageError, in_file
from speedstats.files import save, typed_path
from speedstats.formats import read
from speedstats.game import Run
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.settings import Settings, write_settings

__all__ = ["copy_notebooks", "sample_entries", "sample_library", "sample_run"]

_PACKAGE = Path(__file__).parent


@dataclass(frozen=True)
class NotebookCopies:
    ready: list[Path]
    """Notebooks that are now as speedstats ships them."""
    kept: list[Path]
    """Files of the same name that differ, and were left alone."""


def bundled(name: str) -> Path:
    """A wheel holds these files inside the package, and a checkout beside it."""
    for root in (_PACKAGE / "bundled", _PACKAGE.parent):
        if (root / name).exists():
            return root / name
    raise FileError(
        message("this part of speedstats is missing"), message("install speedstats again"), file=name
    )


def sample_run() -> Run:
    """A simulated expert win with many 1.5 clicks."""
    return read(bundled("sample_replays/run.json"))


def sample_library() -> Library:
    """A new library of one simulated player's year, in a temporary folder that goes when Python ends."""
    library = Library(_temporary_folder())
    with library.disk.locked():
        write_settings(library.disk, Settings(zone="UTC"))  # the same dates on every machine
    if errors := library.add(bundled("sample_replays/career.zip")).errors:
        raise errors[0]
    return library


def sample_entries() -> Path:
    """A temporary folder of entries for a contest: each quarter of the simulated year is one."""
    folder = _temporary_folder()
    with zipfile.ZipFile(bundled("sample_replays/career.zip")) as career, in_file(folder):
        sittings = career.namelist()
        for place, name in enumerate(sittings):
            career.extract(name, folder / f"Quarter {1 + 4 * place // len(sittings)}")
    return folder


def _temporary_folder() -> Path:
    with in_file(None):
        folder = tempfile.mkdtemp(prefix="speedstats-sample-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def copy_notebooks(folder: str | os.PathLike[str]) -> NotebookCopies:
    """Copy the notebooks into a folder. A file that is already there is never overwritten."""
    if not isinstance(folder, str | os.PathLike):
        raise UsageError(
            message("{kind} is not a folder's name", kind=type(folder).__name__), message("give a path")
        )
    place = Path(typed_path(folder))
    copies = NotebookCopies([], [])
    with in_file(folder):
        if place.is_file():
            raise FileError(message("this is a file"), message("give a folder"))
        for source in sorted(bundled("notebooks").glob("*.ipynb")):
            target, data = place / source.name, source.read_bytes()
            if not os.path.lexists(target):
                save(target, data)
            same = target.is_file() and target.read_bytes() == data
            (copies.ready if same else copies.kept).append(target)
    return copies
