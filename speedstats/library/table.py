"""Reading and writing runs.parquet."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec.structs import replace

from speedstats.errors import LibraryError, in_file
from speedstats.files import when_free
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Manifest
from speedstats.library.schema import (
    PANDAS_METADATA,
    SCHEMA,
    VERSION,
    needs_originals,
    reader,
    to_table,
    with_every_column,
)
from speedstats.library.stores import Versioned, check_not_newer, parsed

_KEY = b"speedstats"
_UNIQUE = ("id", "file_name", "replay", "game_key", "site_id")


class Ledger(msgspec.Struct, frozen=True):
    """What must change together with the rows, and so is kept in the same file's metadata."""

    version: int = VERSION
    fingerprint: str = ""
    """Of the zips that the rows came from."""
    outlines: bytes = b""
    """Those commits in outline, packed."""
    zone: str | None = None
    aliases: dict[str, str] = {}
    """For each id that was joined to another, the run's id."""
    stale: list[str] = []
    """Runs whose rows must be worked out again."""
    removed: bytes = b""
    """The removed runs as Parquet, so that an undo reads no original."""


class OlderTable(Exception):
    """An earlier release wrote the table, so the library must be migrated first."""


@dataclass(frozen=True)
class RunTable:
    runs: pa.Table
    removed: pa.Table
    ledger: Ledger

    @property
    def all_runs(self) -> pa.Table:
        return pa.concat_tables([self.runs, self.removed])

    @cached_property
    def outline(self) -> Journal:
        """The journal that the table came from, without its readings."""
        packed = self.ledger.outlines
        kind = tuple[dict[int, Manifest], dict[int, str]]
        return Journal(*msgspec.msgpack.decode(zlib.decompress(packed), type=kind) if packed else ({}, {}))


def packed_outline(journal: Journal) -> bytes:
    outlines = {id: manifest.outline() for id, manifest in journal.commits.items()}
    return zlib.compress(msgspec.msgpack.encode((outlines, journal.files)), 1)


def empty_table() -> RunTable:
    return RunTable(to_table([]), to_table([]), Ledger())


def read_rows(data: bytes) -> tuple[pa.Table, bytes]:
    """The rows of a Parquet file of ours, and its ledger's JSON."""
    file = pq.ParquetFile(reader(data), page_checksum_verification=True)
    return file.read().replace_schema_metadata(), (file.schema_arrow.metadata or {}).get(_KEY, b"")


DAMAGE = (pa.ArrowException, OSError, KeyError, ValueError, zlib.error, msgspec.DecodeError)


def read_table(disk: Disk) -> RunTable:
    with in_file(disk.table):
        try:
            data = when_free(disk.table.read_bytes)  # at once, so that no writer waits for this reader
        except FileNotFoundError:
            return empty_table()
        try:
            return _table_in(data)
        except DAMAGE:
            raise LibraryError(
                message("the table of games is damaged"),
                message("rebuild it, and no game is lost").settled_by("rebuild"),
            ) from None


def _table_in(data: bytes) -> RunTable:
    runs, document = read_rows(data)
    check_not_newer(version := parsed(document, Versioned).version)
    if version < VERSION:
        raise OlderTable
    ledger = parsed(document, Ledger)
    zlib.decompress(ledger.outlines or zlib.compress(b""))  # its checksum tells damage
    removed = read_rows(ledger.removed)[0] if ledger.removed else runs.slice(0, 0)
    if runs.schema == removed.schema == SCHEMA:
        return RunTable(runs, removed, ledger)
    if needs_originals(runs.schema) or needs_originals(removed.schema):
        ledger = replace(ledger, stale=[*runs["id"].to_pylist(), *removed["id"].to_pylist()])
    return RunTable(with_every_column(runs), with_every_column(removed), ledger)


def write_table(disk: Disk, table: RunTable) -> None:
    for copy in disk.table.parent.glob("runs?*.parquet"):  # from a sync: other programs would read it too
        with suppress(OSError):
            disk.set_aside(copy)
    ledger = replace(table.ledger, removed=bytes(parquet(table.removed)) if table.removed.num_rows else b"")
    with disk.writing(disk.table) as file:
        file.write(parquet(table.runs, {_KEY: msgspec.json.encode(ledger)}))


def parquet(runs: pa.Table, metadata: dict[bytes, bytes] | None = None) -> memoryview:
    """Rows as a Parquet file that pandas reads with the right types."""
    out = pa.BufferOutputStream()
    repeating = [
        field.name
        for field in SCHEMA
        if field.name not in _UNIQUE and field.type in (pa.string(), pa.int64())
    ]
    pq.write_table(with_pandas_types(runs, metadata), out, use_dictionary=repeating, write_page_checksum=True)
    return memoryview(out.getvalue())


def with_pandas_types(runs: pa.Table, metadata: dict[bytes, bytes] | None = None) -> pa.Table:
    return runs.replace_schema_metadata({b"pandas": PANDAS_METADATA, **(metadata or {})})
