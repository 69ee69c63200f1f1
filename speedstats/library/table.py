"""Reading and writing runs.parquet."""

from dataclasses import dataclass
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from speedstats.errors import LibraryError, in_file
from speedstats.formats.saving import when_free
from speedstats.library.disk import Disk
from speedstats.library.schema import PANDAS_METADATA, SCHEMA, VERSION, to_table
from speedstats.library.settings import check_version

_KEY = b"speedstats"
_UNIQUE = ("id", "file_name", "replay", "game_key", "site_id")


class Ledger(msgspec.Struct, frozen=True):
    """What must change together with the rows, and so is kept in the same file's metadata."""

    version: int = VERSION
    last_commit: int = 0
    removed: list[dict[str, Any]] = []
    """Enough of each removed run to know it again."""
    copies: list[str] = []
    """Digests of the kept replays that are another form of a stored game."""


@dataclass(frozen=True)
class Table:
    runs: pa.Table
    ledger: Ledger


def empty_table() -> Table:
    return Table(to_table([]), Ledger())


def read_table(disk: Disk) -> Table:
    with in_file(disk.table):
        try:
            data = when_free(disk.table.read_bytes)  # at once, so that no writer waits for this reader
        except FileNotFoundError:
            return empty_table()
        try:
            file = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
            document = (file.schema_arrow.metadata or {})[_KEY]
            check_version(document)
            runs = file.read().replace_schema_metadata()
            if runs.schema == SCHEMA:
                return Table(runs, msgspec.json.decode(document, type=Ledger))
        except (pa.ArrowException, OSError, KeyError, ValueError, msgspec.DecodeError):
            pass
        raise LibraryError(
            "the table is damaged", "run `speedstats rebuild` to make it again from the kept files"
        )


def write_table(disk: Disk, table: Table) -> Table:
    runs = table.runs.sort_by("started_at")
    with disk.writing(disk.table) as file:
        file.write(parquet(runs, {_KEY: msgspec.json.encode(table.ledger)}))
    return Table(runs, table.ledger)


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
