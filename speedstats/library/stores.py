"""A library's small files. Damage to what the user entered is an error; to a cache it costs only time."""

import hashlib
import zlib
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from speedstats.errors import LibraryError, in_file
from speedstats.files import replacing, save, when_free
from speedstats.language import Message, message
from speedstats.library.disk import Disk
from speedstats.library.schema import VERSION

T = TypeVar("T")


class NewerLibraryError(LibraryError):
    """A newer release wrote the library, so this one must leave it alone."""


class Versioned(msgspec.Struct):
    version: int = VERSION


def check_not_newer(version: int) -> None:
    if version > VERSION:
        cause = message("a newer speedstats made this library (schema version {version})", version=version)
        raise NewerLibraryError(cause, message("upgrade speedstats"))


def parsed(document: bytes, kind: type[T]) -> T:
    """The library's JSON, also as Notepad saves it. Any damage is a `msgspec.DecodeError`."""
    try:
        return msgspec.json.decode(document.removeprefix(BOM_UTF8), type=kind)
    except (UnicodeError, RecursionError) as error:
        raise msgspec.DecodeError(str(error)) from None


@dataclass(frozen=True)
class JsonFile(Generic[T]):
    """A kind of file that holds what the user entered. `cause` and `remedy` are said of a damaged one."""

    holds: type[T]
    cause: Message
    remedy: Message
    indented: bool = False
    under_lock: bool = True
    """Its writer holds the library's lock."""

    def read(self, path: Path) -> T | None:
        """None if there is no such file."""
        with in_file(path):
            try:
                document = when_free(path.read_bytes)
                check_not_newer(parsed(document, Versioned).version)  # before trying to understand the rest
                return parsed(document, self.holds)
            except FileNotFoundError:
                return None
            except msgspec.DecodeError:
                raise LibraryError(self.cause, self.remedy) from None

    def required(self, path: Path) -> T:
        """For a file whose loss is damage too."""
        if (value := self.read(path)) is None:
            raise LibraryError(self.cause, self.remedy, file=str(path))
        return value

    def write(self, disk: Disk, path: Path, value: T) -> None:
        """A file that cannot be understood is first copied to `backup`, as a person may still read it."""
        try:
            self.read(path)
        except LibraryError:
            with in_file(path):
                old = path.read_bytes()
            save(disk.backup / "damaged" / f"{path.stem}.{hashlib.sha256(old).hexdigest()[:12]}.json", old)
        document = msgspec.json.encode(value)
        with replacing(path, draft=disk.draft if self.under_lock else None, durable=True) as draft:
            draft.write_bytes(msgspec.json.format(document) + b"\n" if self.indented else document)


def read_cached(path: Path, holds: type[T]) -> T | None:
    """What can be worked out again. None if it is missing or damaged."""
    with suppress(OSError, ValueError, zlib.error, msgspec.DecodeError):
        return msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=holds)
    return None


def write_cached(path: Path, value: object) -> None:
    """zlib's checksum tells a damaged or half-written file, so this needs no lock, and may fail."""
    with suppress(OSError, OverflowError):  # JSON can hold a number that MessagePack cannot
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.compress(msgspec.msgpack.encode(value), 0))
