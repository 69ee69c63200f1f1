"""Paths as users type them, and saving a file so that a failure leaves the old one whole."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from speedstats.errors import impossible_name, in_file


def typed_path(typed: str | os.PathLike[str]) -> str:
    """The path with `~` expanded. It stays text: a Path mangles a link's slashes, and raises on `~a.csv`."""
    path = os.path.expanduser(typed)  # noqa: PTH111
    # PowerShell hands over 'D:\My games\' as D:\My games"
    if path.endswith('"') and not os.path.lexists(path):
        path = path[:-1]
        return path + "\\" if path.endswith(":") else path
    return path


def safe_name(name: str) -> str:
    """One step of a path, as Windows too can hold it. It cannot lead out of its folder.

    >>> [safe_name(name) for name in ("a?b.avf", "nul.avf", "../x", "..", "扫雷.avf")]
    ['a_b.avf', '_nul.avf', '.._x', '_', '扫雷.avf']
    """
    from pathvalidate import sanitize_filename

    safe = sanitize_filename(
        name.encode(errors="replace").decode().rstrip(". "),
        "_",
        platform="windows",
        reserved_name_handler=lambda error: f"_{error.reserved_name}",
    )
    return safe or "_"


_BUSY_WAIT_S = 10

T = TypeVar("T")


def save(path: str | os.PathLike[str], data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(
    path: str | os.PathLike[str], *, draft: Path | None = None, durable: bool = False
) -> Iterator[Path]:
    """A draft to write, by default beside the file, which takes the file's place only when it is whole.

    `durable` waits for the disk, so that not even a power cut loses it. That is slow for many small files.
    """
    if "\0" in str(path):
        raise impossible_name(str(path))
    target = Path(typed_path(path))
    draft = draft or target.parent / f".{os.getpid()}.{target.name[-80:]}"
    with in_file(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            if durable:
                sync(draft)
            when_free(lambda: draft.replace(target))
            if durable:
                with suppress(OSError):  # Windows cannot open a folder, and has no need to
                    sync(target.parent, os.O_RDONLY)
        finally:
            with suppress(OSError):
                draft.unlink()


def sync(path: Path, flags: int = os.O_RDWR) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def when_free(action: Callable[[], T]) -> T:
    """Retry while Windows refuses because a reader, an indexer or a virus scanner has the file open."""
    deadline = time.monotonic() + _BUSY_WAIT_S
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.05)
    return action()
