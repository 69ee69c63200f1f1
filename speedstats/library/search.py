"""The files of an import: which it has to read, and which of them the next import may pass over."""

import os
from collections import Counter
from pathlib import Path

from speedstats.errors import SpeedstatsError
from speedstats.formats.sources import Found, Skipped, find_all, no_replays
from speedstats.library import merge
from speedstats.library.disk import Disk
from speedstats.library.import_summary import ImportSummary
from speedstats.library.journal import Journal
from speedstats.library.seen import SeenFile, read_seen, stamp_of, write_seen


class Search:
    """With `use_seen`, a file that an earlier import read as it is now is counted, and not read."""

    def __init__(self, disk: Disk, copies: Path | None, *, use_seen: bool) -> None:
        self._disk, self._copies, self._use_seen = disk, copies, use_seen
        self._inbox = f"{disk.inbox}{os.sep}"
        self._folders: dict[str, tuple[dict[bytes, SeenFile], list[Found]]] = {}
        self._faultless: dict[str, SeenFile] = {}
        self.libraries: list[Disk] = []
        """Other libraries among the files, which are merged and not read."""
        self.skipped: Counter[str] = Counter()

    def name(self, path: str) -> str:
        return Path(path).relative_to(self._copies).as_posix() if self._copies else path

    def origin(self, path: str, name: str) -> str | None:
        """The outermost archive, or else the folder. Bytes, a link and a game just played have none."""
        place = os.path.abspath(path)  # noqa: PTH100 - a Path keeps ".."
        if not os.path.exists(path) or place.startswith(self._inbox):  # noqa: PTH110
            return None
        if self._copies:  # a file that was dropped alone came from no known folder
            outer = self.name(path)
            return outer if name != outer else outer.rpartition("/")[0] or None
        origin = place if name != path else os.path.dirname(place)  # noqa: PTH120 - a Path is slower
        return origin.encode(errors="replace").decode()

    def unread(self, source: str, journal: Journal, summary: ImportSummary) -> list[Found]:
        """The files to read for a path. Its errors, and the games of the other files, go to the summary."""
        items = [item for item in find_all(source) if not _is_among(item, self._disk.own_paths)]
        others = merge.libraries_among(
            item.path for item in items if isinstance(item, Found) and not item.named
        )
        if others:
            self.libraries += others
            theirs = tuple(path for other in others for path in other.own_paths)
            items = [item for item in items if not _is_among(item, theirs)]
        summary.errors += [item for item in items if isinstance(item, SpeedstatsError)]
        self.skipped.update(item.kind for item in items if isinstance(item, Skipped))
        files = [item for item in items if isinstance(item, Found)]
        if not others and all(isinstance(item, Skipped) for item in items):
            summary.errors.append(no_replays(self.name(source)))
        if self._copies or not self._use_seen or all(file.named for file in files):
            return files
        known, unread = self._folders[source] = read_seen(self._disk, source, journal), list[Found]()
        for file in files:
            last = known.get(os.fsencode(file.path))
            if last and last.stamp and last.stamp == stamp_of(file.path):
                summary.duplicates += last.games
                self.skipped.update(last.skipped)
            else:
                unread.append(file)
        return unread

    def begin(self, path: str) -> None:
        """Before the file is read, so that a change while it is read shows next time."""
        self._faultless[path] = SeenFile(stamp_of(path))

    def count(self, path: str, games: int) -> None:
        if file := self._faultless.get(path):
            file.games += games

    def skip(self, path: str, skipped: Skipped) -> None:
        self.skipped[skipped.kind] += 1
        if file := self._faultless.get(path):
            file.skipped[skipped.kind] = file.skipped.get(skipped.kind, 0) + 1

    def forget(self, path: str) -> None:
        """The next import must read it again."""
        self._faultless.pop(path, None)

    def remember(self, journal: Journal) -> None:
        for source, (known, files) in self._folders.items():
            paths = (file.path for file in files if file.path in self._faultless)
            read = {os.fsencode(path): self._faultless[path] for path in paths}
            if read and self._disk.table.exists():
                write_seen(self._disk, source, known | read, journal)


def _is_among(item: Found | Skipped | SpeedstatsError, own_paths: tuple[str, ...]) -> bool:
    """Whether it is a library's own file. The user may name one all the same."""
    if isinstance(item, SpeedstatsError) or (isinstance(item, Found) and item.named):
        return False
    return os.path.abspath(item.path if isinstance(item, Found) else item.name).startswith(own_paths)  # noqa: PTH100
