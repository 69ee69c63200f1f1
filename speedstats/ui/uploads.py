"""Files that the user dropped on a page, streamed into a temporary folder under their own names."""

import asyncio
import os
import shutil
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from urllib.parse import unquote

import filelock
from aiohttp import BodyPartReader, web
from aiohttp.http import HttpProcessingError

from speedstats.errors import FileError, LimitError, SpeedstatsError, UsageError, file_error
from speedstats.files import safe_name
from speedstats.formats.archives.opening import SIGNATURES
from speedstats.formats.sources import is_plainly_foreign
from speedstats.game.limits import MAX_BYTES
from speedstats.language import message, translated
from speedstats.library.contents import SQLITE
from speedstats.ui.visit import Visit, post, unreadable_form

MOST_DROP_BYTES = 8 * 2**30
MOST_DROP_FILES = 500_000
_MOST_DROPS = 8
_CHUNK_BYTES = 2**18
_PREFIX = "speedstats-upload-"
_PARQUET = b"PAR1"  # another library's table may be of any size
_LOCK = "speedstats.lock"


@dataclass
class Drop:
    """What was dropped at one time. As a context manager, it deletes the copies at the end."""

    folder: Path = field(default_factory=lambda: Path(tempfile.mkdtemp(prefix=_PREFIX)))
    errors: list[SpeedstatsError] = field(default_factory=list)
    """The files that could not be copied."""
    size: int = 0
    files: int = 0
    in_question: bool = False
    """It is all here, and waits for the user's answer."""

    def __post_init__(self) -> None:
        # The system frees the lock of a killed app, which tells its copies from those of one that runs.
        self._lock = filelock.FileLock(self.folder / _LOCK, timeout=0, thread_local=False)
        self._lock.acquire()

    @property
    def paths(self) -> list[Path]:
        """The dropped files and folders. Show only their names: the rest of the path is temporary."""
        return sorted(path for path in self.folder.iterdir() if path.name != _LOCK)

    def discard(self) -> None:
        self._lock.release()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self) -> "Drop":
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()


_WAITING = web.AppKey("drops", dict[str, Drop])


def _clear_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # such as the lock's Timeout, or the folder of another user
            # One with no copy yet may be about to get its lock.
            if not folder.is_symlink() and any(path.name != _LOCK for path in folder.iterdir()):
                Drop(folder).discard()


def is_copying(visit: Visit) -> bool:
    return any(not drop.in_question for drop in visit.request.config_dict[_WAITING].values())


def dropped(visit: Visit) -> Drop:
    """The files of the form that `drop` in drop.html sent. They are now the caller's to discard."""
    if (drop := visit.request.config_dict[_WAITING].pop(visit.form.get("drop", ""), None)) is None:
        raise UsageError(message("the files are no longer here"), message("go back and drop them again"))
    return drop


def keep_for_answer(visit: Visit, drop: Drop) -> None:
    """Hand back what `dropped` gave, so that the same form can be sent again."""
    drop.in_question = True
    visit.request.config_dict[_WAITING][str(visit.form["drop"])] = drop


def _free_place(folder: Path, label: str) -> Path:
    first = folder.joinpath(*map(safe_name, label.split("/")))
    first.parent.mkdir(parents=True, exist_ok=True)
    others = (first.with_stem(f"{first.stem} ({n})") for n in count(2))
    return next(place for place in others if not place.exists()) if first.exists() else first


def _too_much() -> LimitError:
    return LimitError(
        message("one drop can have at most 8 GiB and 500,000 files"), message("drop fewer files at a time")
    )


async def _copy(part: BodyPartReader, drop: Drop, label: str) -> None:
    """Of a file past the limit, only enough is kept for its reader to refuse it in the usual words."""
    place = _free_place(drop.folder, label)
    room, head = 0 if "/" in label and is_plainly_foreign(label) else MAX_BYTES + 1, b""
    with place.open("xb") as file:
        while not part.at_eof():
            chunk = await part.read_chunk(_CHUNK_BYTES)
            head += chunk[: 16 - len(head)]
            is_container = room and head.startswith((*SIGNATURES, SQLITE, _PARQUET))
            drop.size += file.write(chunk if is_container else chunk[: room - file.tell()])
            if drop.size > MOST_DROP_BYTES:
                raise _too_much()
            await asyncio.sleep(0)  # a game may be under way
    with suppress(ValueError, OverflowError, OSError):  # "Today" in a table is the day that it was saved
        os.utime(place, (saved := int(part.name or "") / 1000, saved))


async def _take(part: BodyPartReader, drop: Drop) -> None:
    if part.filename is None:
        raise unreadable_form()
    label = unquote(part.filename)
    drop.files += 1
    if drop.files > MOST_DROP_FILES:
        raise _too_much()
    if part.name == "unreadable":
        remedy = message("close any program that has it open, and drop it again")
        drop.errors.append(FileError(message("the browser could not open this"), remedy, file=label))
        return
    try:
        await _copy(part, drop, label)
    except ConnectionError:
        raise
    except OSError as error:
        if not error.filename:  # it was opened, and a part of a file must not pass for the whole
            raise file_error(error, label) from None
        drop.errors.append(file_error(error, label))


async def receive(request: web.Request) -> web.Response:
    """Some files of a drop. Each part has a path for its file name, and its file's time for its name."""
    waiting, key = request.config_dict[_WAITING], request.match_info["drop"]
    if key not in waiting:
        waiting[key] = Drop()
        for forgotten in list(waiting)[:-_MOST_DROPS]:
            waiting.pop(forgotten).discard()
    drop = waiting[key]
    try:
        if request.content_type != "multipart/form-data":
            raise ValueError(request.content_type)
        async for part in await request.multipart():
            if isinstance(part, BodyPartReader):
                await _take(part, drop)
        return web.Response(status=204)
    except SpeedstatsError as error:
        problem = error
    except (ValueError, ConnectionError, HttpProcessingError, web.RequestPayloadError):
        problem = unreadable_form()
    waiting.pop(key, None)
    await asyncio.to_thread(drop.discard)
    return web.Response(status=422, text=translated(problem.line))


def announce(visit: Visit) -> web.Response:
    """The page says how much is coming, so that too much is refused before any of it is copied."""
    if visit.number("bytes", 0) > MOST_DROP_BYTES or visit.number("files", 0) > MOST_DROP_FILES:
        return web.Response(status=422, text=translated(_too_much().line))
    return web.Response(status=204)


def discard(visit: Visit) -> web.Response:
    if drop := visit.request.config_dict[_WAITING].pop(visit.request.match_info["drop"], None):
        drop.discard()
    return web.Response(status=204)


def set_up(site: web.Application) -> None:
    async def clean_up(_site: web.Application) -> None:
        for drop in site[_WAITING].values():
            drop.discard()

    site[_WAITING] = {}
    site.on_cleanup.append(clean_up)
    threading.Thread(target=_clear_abandoned, daemon=True).start()  # gigabytes must not delay the start


routes = [
    post("/uploads", announce),
    web.post("/uploads/{drop}", receive),
    post("/uploads/{drop}/discard", discard),
]
