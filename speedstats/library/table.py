"""Reading and writing runs.parquet."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec.structs import replace

from speedstats.errors import LibraryError, in_file
from speedstats.formats.saving import when_free
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.schema import PANDAS_METADATA, SCHEMA, VERSION, reader, to_table
from speedstats.library.settings import check_version
from speedstats.library.spellings import with_one_name

_KEY = b"speedstats"
_UNIQUE = ("id", "file_name", "replay", "game_key", "site_id")


class Ledger(msgspec.Struct, frozen=True):
    """What must change together with the rows, and so is kept in the same file's metadata."""

    version: int = VERSION
    last_commit: int = 0
    zone: str | None = None
    aliases: dict[str, str] = {}
    """For each id that was joined to another, the run's id."""
    spellings: dict[str, str] = {}
    """For each name that is shown as another, that other. The rows keep the names as they were spelled."""
    removed: bytes | list[dict[str, Any]] = []
    """The removed runs as Parquet, so that an undo reads no original. Version 1 listed a few columns."""


@dataclass(frozen=True)
class RunTable:
    runs: pa.Table
    removed: pa.Table
    ledger: Ledger

    @cached_property
    def shown(self) -> pa.Table:
        """The runs, with one name for each player."""
        return with_one_name(self.runs, self.ledger.spellings)

    @property
    def all_runs(self) -> pa.Table:
        return pa.concat_tables([self.runs, self.removed])


def empty_table() -> RunTable:
    return RunTable(to_table([]), to_table([]), Ledger())


def read_table(disk: Disk) -> RunTable:
    with in_file(disk.table):
        try:
            data = when_free(disk.table.read_bytes)  # at once, so that no writer waits for this reader
        except FileNotFoundError:
            return empty_table()
        try:
            file = pq.ParquetFile(reader(data), page_checksum_verification=True)
            document = (file.schema_arrow.metadata or {})[_KEY]
            check_version(document)
            ledger = msgspec.json.decode(document, type=Ledger)
            runs = file.read().replace_schema_metadata()
            if ledger.version == 1:
                runs = runs.append_column("origin", pa.nulls(runs.num_rows, pa.string()))
            if runs.schema == SCHEMA:
                return RunTable(runs, _removed(ledger), ledger)
        except (pa.ArrowException, OSError, KeyError, ValueError, msgspec.DecodeError):
            pass
        raise LibraryError(
            message("the table of games is damaged"),
            message("rebuild it, and no game is lost").settled_by("rebuild"),
        )


def _removed(ledger: Ledger) -> pa.Table:
    if isinstance(ledger.removed, list):
        return to_table(ledger.removed)
    file = pq.ParquetFile(reader(ledger.removed), page_checksum_verification=True)
    return file.read().replace_schema_metadata()


def write_table(disk: Disk, table: RunTable) -> None:
    ledger = replace(table.ledger, removed=bytes(parquet(table.removed)) if table.removed.num_rows else [])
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
