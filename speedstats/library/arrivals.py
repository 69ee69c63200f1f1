"""Noticing new files in a folder, once the game has finished writing them.

The folder is looked at by its name. The system's notices would follow it when it is renamed, end in
silence with a share or a stick, and on Windows hold it open, so that it could not be moved or ejected.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from speedstats.errors import SpeedstatsError
from speedstats.formats.reading import read
from speedstats.formats.sources import listing as listing_of
from speedstats.game import replay
from speedstats.library.originals import Stamp
from speedstats.library.seen import stamp_of

_QUIET_S = 0.4
_PATIENCE_S = 10.0
_REST = 200  # times as long as a look took, so that a large folder costs no more than a small one
_MOST_REST_S = 60.0
_MOST_QUICK_REST_S = 3.0


class _Listing(NamedTuple):
    stamp: Stamp | None
    is_steady: bool
    """It was listed twice with this stamp. A clock is too coarse to tell what came just after the first."""
    files: dict[str, Stamp]
    folders: list[str]


class _Waiting(NamedTuple):
    stamp: Stamp
    since: float
    is_doubted: bool = False


class Arrivals:
    """What comes into one folder, at any depth. Paths that begin with one of `left_out` do not count."""

    def __init__(self, folder: str, left_out: tuple[str, ...]) -> None:
        self.folder, self._left_out = folder, left_out
        self._listings: dict[str, _Listing] = {}
        self._waiting: dict[str, _Waiting] = {}
        self._has_begun = False
        self._began_at = self._first_came_at = self._last_came_at = 0.0
        self._quick_at = self._thorough_at = 0.0

    def look(self) -> list[str]:
        """First the folder itself, and then the files that came together. An OSError if it is not there."""
        is_first, changed = not self._listings, self._changed()
        now = time.monotonic()
        if is_first:
            self._began_at = now
            return []
        if not self._waiting or now - self._last_came_at >= _QUIET_S:
            self._first_came_at = now
        for path in {*changed, *self._waiting}:
            if (stamp := stamp_of(path)) is None:
                self._waiting.pop(path, None)
            elif path not in self._waiting:
                self._waiting[path], self._last_came_at = _Waiting(stamp, now), now
            elif stamp != self._waiting[path].stamp:
                self._waiting[path] = _Waiting(stamp, now)
        are_more_coming = now - self._last_came_at < _QUIET_S and now - self._first_came_at < _PATIENCE_S
        settled = [] if are_more_coming else list(self._settled(now))
        if self._has_begun:
            return settled
        self._has_begun = not self._waiting or now - self._began_at > _PATIENCE_S
        return [self.folder] if self._has_begun else []

    def _settled(self, now: float) -> Iterator[str]:
        self._first_came_at = now
        for path, (stamp, since, is_doubted) in sorted(self._waiting.items()):
            if now - since < (_PATIENCE_S if is_doubted else _QUIET_S):
                continue
            is_old = time.time() - stamp[1] / 1e9 > _PATIENCE_S  # a copy gets its date once it is whole
            if is_doubted or is_old or _is_whole(path):
                del self._waiting[path]
                if listing := self._listings.get(os.path.dirname(path)):  # noqa: PTH120
                    listing.files[path] = stamp
                yield path
            else:
                self._waiting[path] = _Waiting(stamp, now, is_doubted=True)

    def _changed(self) -> list[str]:
        """A new file changes its folder's stamp. One that is written over shows only in a thorough look."""
        start = time.monotonic()
        is_thorough = start >= self._thorough_at
        if start < self._quick_at and not (is_thorough or self._waiting):
            return []
        listings, changed, folders = {}, [], [self.folder]
        for folder in folders:
            listing = before = self._listings.get(folder)
            stamp = stamp_of(folder)
            if is_thorough or not (listing and listing.is_steady and listing.stamp == stamp):
                listing = _Listing(stamp, bool(before and before.stamp == stamp), *self._entries(folder))
                known = before.files if before else {}
                changed += [path for path, one in listing.files.items() if known.get(path) != one]
            listings[folder] = listing
            folders += listing.folders
        is_unchanged = all(listing is self._listings.get(folder) for folder, listing in listings.items())
        self._listings = listings
        rest = _REST * (time.monotonic() - start)
        if is_thorough:
            self._thorough_at = start + min(rest, _MOST_REST_S)
        elif is_unchanged:  # thousands of folders take their time too
            self._quick_at = start + min(rest, _MOST_QUICK_REST_S)
        return changed

    def _entries(self, folder: str) -> tuple[dict[str, Stamp], list[str]]:
        """The files and the folders that an import would look into."""
        above = {os.path.realpath(one) for one in Path(folder).parents if one.is_relative_to(self.folder)}
        try:
            found = listing_of(folder, above)
        except OSError:
            if folder == self.folder:
                raise
            return {folder: (0, 0)}, []  # its import says what is wrong
        files = {}
        for file in found.files:
            if not file.path.startswith(self._left_out):
                with suppress(OSError):  # it has just gone
                    status = file.stat()  # on Windows the listing has it already
                    files[file.path] = status.st_size, status.st_mtime_ns
        folders = (inner.path for inner in found.folders if not inner.name.startswith("."))
        return files, [path for path in folders if not f"{path}{os.sep}".startswith(self._left_out)]


def _is_whole(path: str) -> bool:
    """Half of a text replay reads as an unfinished game, so only a result proves that it is all there."""
    try:
        return replay(read(path)).game.result != "unfinished"
    except SpeedstatsError:
        return False
