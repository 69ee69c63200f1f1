"""Noticing new files in a folder, once the game has finished writing them."""

import threading
import time
from collections.abc import Iterator

from speedstats.errors import FileError, SpeedstatsError
from speedstats.formats.finding import is_plainly_foreign
from speedstats.formats.reading import read
from speedstats.game import replay
from speedstats.library.seen import Stamp, stamp_of

_QUIET_S = 0.4
_PATIENCE_S = 10.0


def new_files(folders: list[str], stop: threading.Event | None = None) -> Iterator[list[str]]:
    """The folders themselves, as soon as they are being watched, and then each file that settles."""
    import watchfiles

    waiting: dict[str, tuple[Stamp | None, float]] = {}
    started = False
    try:
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=200,
            rust_timeout=200,
            yield_on_timeout=True,
            stop_event=stop,
        ):
            if not started:
                started = True
                yield folders
            waiting |= {path: (None, 0.0) for _, path in changes if not is_plainly_foreign(path)}
            for path in sorted(waiting):
                stamp, now = stamp_of(path), time.monotonic()
                if stamp is None:
                    del waiting[path]
                elif stamp != waiting[path][0]:
                    waiting[path] = stamp, now
                elif (quiet := now - waiting[path][1]) >= _QUIET_S and (
                    quiet >= _PATIENCE_S or _is_whole(path)
                ):
                    del waiting[path]
                    yield [path]
    except FileNotFoundError:
        raise FileError(
            "there is no such folder to watch", "check the name", file=", ".join(folders)
        ) from None


def _is_whole(path: str) -> bool:
    """Half of a text replay reads as an unfinished game, so only a result proves that it is all there."""
    try:
        return replay(read(path)).game.result != "unfinished"
    except SpeedstatsError:
        return False
