"""clicks/: the click table as a few Parquet files. It follows from the replays, so a loss costs only time.

A file never changes. Its name has its checksum, and its metadata lists its games. Readers need no lock.
"""

import os
import re
import zlib
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from speedstats._version import __version__
from speedstats.analysis.click_columns import CLICK_COLUMNS, RULES
from speedstats.errors import SpeedstatsError
from speedstats.library.disk import Disk
from speedstats.library.table import DAMAGE

FILE_ROWS = 2**18
"""About 5 MB. A kill loses the work of one file at most, and a removal writes one anew."""
_GROUP_ROWS = 2**14
_MOST_SMALL_FILES = 6
_KEY = b"speedstats clicks"
_NAME = re.compile(r"clicks-([0-9a-f]{8}).*\.parquet")  # a folder that syncs may add to a name

_ARROW_TYPES = {"str": "string", "boolean": "bool"}
_TYPES = {name: _ARROW_TYPES.get(dtype, dtype.lower()) for name, dtype, _ in CLICK_COLUMNS.values()}
# Without this, pandas would turn whole numbers into floats where some are null.
_FOR_PANDAS = [
    {"name": name, "field_name": name, "pandas_type": _TYPES[name], "numpy_type": dtype, "metadata": None}
    for name, dtype, _ in CLICK_COLUMNS.values()
    if dtype != "str"
]
SCHEMA = pa.schema(
    _TYPES.items(),
    {"pandas": msgspec.json.encode({"index_columns": [], "column_indexes": [], "columns": _FOR_PANDAS})},
)
_EDITION = f"{__version__} {RULES} {zlib.crc32(repr(_TYPES).encode())}"

Game = str
"""A run's id and its replay's name, which is a hash of the replay."""


def games_of(runs: pa.Table) -> dict[Game, str]:
    """Each run that has a replay, with the replay's place."""
    ids, places = runs["id"].to_pylist(), runs["replay"].to_pylist()
    return {f"{id} {place.partition('/')[2]}": place for id, place in zip(ids, places, strict=True) if place}


@dataclass(frozen=True)
class Rows:
    """The clicks of whole games."""

    table: pa.Table
    games: dict[Game, int]
    """In the order of the rows, with the number of each one's clicks."""

    @staticmethod
    def joined(parts: Sequence["Rows"]) -> "Rows":
        games = {game: count for part in parts for game, count in part.games.items()}
        return Rows(pa.concat_tables([part.table for part in parts]), games)

    def of(self, games: Iterable[Game]) -> "Rows":
        """These games, in this order."""
        chosen = {game: self.games[game] for game in games}
        if list(chosen) == list(self.games):
            return self
        return Rows(_take(self.table, _positions(self.games, chosen)), chosen)


def _positions(games: dict[Game, int], chosen: Collection[Game]) -> np.ndarray:
    """The rows of the chosen games, among those of all."""
    sizes = np.fromiter(games.values(), np.int64, len(games))
    number = dict(zip(games, range(len(games)), strict=True))
    picked = np.fromiter(map(number.__getitem__, chosen), np.int64, len(chosen))
    counts = sizes[picked]
    return np.asarray(np.repeat(sizes.cumsum()[picked] - counts.cumsum(), counts) + np.arange(counts.sum()))


def _take(table: pa.Table, positions: np.ndarray) -> pa.Table:
    """Arrow would load pandas to look at a NumPy array."""
    return table.take(pa.Array.from_buffers(pa.int64(), len(positions), [None, pa.py_buffer(positions)]))


@dataclass(frozen=True)
class ClickFile:
    path: Path
    games: dict[Game, int]
    """None are listed for a file that is damaged or out of date."""

    def read(self, games: Collection[Game], columns: Sequence[str] = SCHEMA.names) -> Rows | None:
        """These of its games, in its own order. None if it is damaged or gone."""
        with suppress(*DAMAGE):
            with pa.OSFile(os.fsencode(self.path)) as file:
                data = file.read_buffer()
            if self.path.name.startswith(_name_for(data)):
                chosen = {game: count for game, count in self.games.items() if game in games}
                positions = _positions(self.games, chosen)
                group, place = np.divmod(positions, _GROUP_ROWS)
                is_read = np.bincount(group) > 0
                table = pq.ParquetFile(pa.BufferReader(data)).read_row_groups(
                    is_read.nonzero()[0].tolist(), columns
                )
                if table.num_rows > len(positions):
                    table = _take(table, (is_read.cumsum()[group] - 1) * _GROUP_ROWS + place)
                return Rows(table.replace_schema_metadata(SCHEMA.metadata), chosen)
        return None


def _name_for(data: pa.Buffer) -> str:
    return f"clicks-{zlib.crc32(data):08x}"


def listed(disk: Disk) -> list[ClickFile]:
    paths = sorted(path for path in disk.clicks.glob("*.parquet") if _NAME.fullmatch(path.name))
    return [ClickFile(path, _games_in(path)) for path in paths]


def _games_in(path: Path) -> dict[Game, int]:
    with suppress(*DAMAGE), pa.OSFile(os.fsencode(path)) as file:
        packed = (pq.read_metadata(file).metadata or {})[_KEY]
        edition, games = msgspec.json.decode(packed, type=tuple[str, bytes])
        if edition == _EDITION:
            return msgspec.msgpack.decode(zlib.decompress(games), type=dict[Game, int])
    return {}


def write(disk: Disk, parts: Sequence[Rows], instead_of: Iterable[Path] = ()) -> None:
    """It needs the lock. The old files go first, so that no other program ever counts a click twice."""
    if parts:
        rows, out = Rows.joined(parts), pa.BufferOutputStream()
        games = zlib.compress(msgspec.msgpack.encode(rows.games), 1)  # its checksum tells damage
        table = rows.table.replace_schema_metadata(
            SCHEMA.metadata | {_KEY: msgspec.json.encode((_EDITION, games))}
        )
        pq.write_table(table, out, _GROUP_ROWS, compression="zstd", write_statistics=False)
    for path in instead_of:
        path.unlink(missing_ok=True)
    if parts:
        data = out.getvalue()
        with disk.writing(disk.clicks / f"{_name_for(data)}.parquet") as file:
            file.write(data)


def is_tidy(files: Iterable[ClickFile], games: Collection[Game]) -> bool:
    """Whether the files hold only these games, and each once."""
    left = set(games)
    for file in files:
        if not file.games or not left.issuperset(file.games):
            return False
        left.difference_update(file.games)
    return True


def tidy(disk: Disk, games: Collection[Game]) -> set[Game]:
    """Keep only these games, each once, and join small files. Gives the stored ones. It needs the lock."""
    files, stored = listed(disk), set[Game]()
    small = [file for file in files if sum(file.games.values()) < FILE_ROWS // 2]
    joining = {file.path for file in small} if len(small) > _MOST_SMALL_FILES else set()
    parts, replaced = [], []
    for file in files:
        kept = {game for game in file.games if game in games and game not in stored}
        if not kept or len(kept) < len(file.games) or file.path in joining:
            replaced.append(file.path)
            if not (kept and (rows := file.read(kept))):
                continue
            parts.append(rows)
        stored |= kept
        if sum(part.table.num_rows for part in parts) >= FILE_ROWS // 2:
            write(disk, parts, replaced)
            parts, replaced = [], []
    write(disk, parts, replaced)
    return stored


def follow(disk: Disk, before: pa.Table, runs: pa.Table) -> None:
    """Take out the games that a commit took away. It needs the lock. What fails is done at the next use."""
    stayed = pc.is_in(before["replay"].drop_null(), runs["replay"].combine_chunks())
    if not pc.all(stayed).as_py():
        with suppress(OSError, SpeedstatsError):
            tidy(disk, games_of(runs))
