"""Where a library keeps things, and writing them so that a crash leaves the old file or the new."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from speedstats.errors import LibraryError, in_file
from speedstats.files import replacing, sync, when_free
from speedstats.language import message

_LOCK_WAIT_S = 600


@dataclass(frozen=True)
class Disk:
    folder: Path

    @property
    def table(self) -> Path:
        return self.folder / "runs" / "runs.parquet"

    @property
    def clicks(self) -> Path:
        return self.folder / "clicks"

    @property
    def files(self) -> Path:
        return self.folder / "files"

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    @property
    def seen(self) -> Path:
        return self.cache / "seen"

    @property
    def language(self) -> Path:
        return self.cache / "language.txt"

    @property
    def inbox(self) -> Path:
        """Games just played, until they are in the table."""
        return self.folder / "inbox"

    @property
    def rankings(self) -> Path:
        return self.folder / "rankings"

    @property
    def contests(self) -> Path:
        return self.rankings / "contests"

    @property
    def practice(self) -> Path:
        """The rounds of the drills, and what the player works on."""
        return self.folder / "practice"

    @property
    def settings(self) -> Path:
        return self.folder / "settings.json"

    @property
    def backup(self) -> Path:
        return self.folder / "backup"

    @property
    def draft(self) -> Path:
        """What the holder of the lock is writing. Not in runs/ or files/, which others read whole."""
        return self.folder / "draft"

    @property
    def incoming(self) -> Path:
        """What `staging` made, until all of it is in its place."""
        return self.folder / "incoming"

    @property
    def brought(self) -> Path:
        """Lists the libraries that were brought over from an earlier place."""
        return self.folder / "brought_over.txt"

    @property
    def is_library(self) -> bool:
        return self.table.exists() or any(self.files.glob("[0-9]*.zip"))

    @cached_property
    def own_paths(self) -> tuple[str, ...]:
        """How the paths of the library's own files begin. A user may keep replays beside them."""
        folders = (self.files, self.cache, self.table.parent, self.practice, self.rankings, self.backup)
        files = (self.settings, self.folder / "lock", self.incoming, self.brought, self.clicks / "clicks-")
        return (*(f"{folder}{os.sep}" for folder in folders), *map(str, files))

    @contextmanager
    def locked(self, wait_s: float | None = None) -> Iterator[None]:
        """The right to write. The system takes it back if the process dies."""
        import filelock

        with in_file(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                with filelock.FileLock(self.folder / "lock", timeout=wait_s or _LOCK_WAIT_S):
                    self._take_in()
                    yield
            except filelock.Timeout:
                raise LibraryError(
                    message("another speedstats is writing to this library"),
                    message("try again when it is done"),
                ) from None

    @contextmanager
    def writing(self, target: Path) -> Iterator[BinaryIO]:
        """A file that takes the target's place once it is whole and on the disk. It needs the lock."""
        with replacing(target, draft=self.draft, durable=True) as draft, draft.open("wb") as file:
            yield file

    @contextmanager
    def staging(self) -> Iterator["Disk"]:
        """An empty library whose files then all take their places in this one, or none. It needs the lock.

        The files that they replace go to `backup`. After a kill, the next holder of the lock goes on.
        """
        draft = self.incoming.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        (staged := draft / f"{datetime.now():%Y-%m-%d %H-%M-%S}").mkdir(parents=True)
        try:
            yield Disk(staged)
            for file in _files_in(staged):
                sync(file)
            when_free(lambda: draft.replace(self.incoming))
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        self._take_in()

    def set_aside(self, file: Path) -> None:
        _move(file, self.backup / file.name)

    def _take_in(self) -> None:
        for staged in self.incoming.glob("*"):
            for file in _files_in(staged):
                if (place := self.folder / file.relative_to(staged)).exists():
                    _move(place, self.backup / file.relative_to(self.incoming))
                _move(file, place)
        shutil.rmtree(self.incoming, ignore_errors=True)


def _files_in(folder: Path) -> list[Path]:
    """The settings come first, as their version keeps an older speedstats out."""
    return sorted((path for path in folder.rglob("*") if path.is_file()), key=lambda path: len(path.parts))


def _move(file: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    when_free(lambda: file.replace(place))
