"""The table's columns, and building it from Python values."""

import json
import struct
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from speedstats.metrics import COLUMNS, Column, rates

VERSION = 3

Row = dict[str, Any]

# fmt: off
_OWN_COLUMNS = (
    Column("source", "text", "Source", "The format that the figures come from"),
    Column("file_name", "text", "File", "The name that the file had"),
    Column("logs_every_game", "bool", "Full log", "The game is in a source that lists losses too"),
    Column("in_history", "bool", "In a history", "A history lists the game"),
    Column("replay", "text", "Replay", "Where under files/ the replay is; null for a game with none"),
    Column("game_key", "text", "Game key", "A fingerprint of the mines and the board-changing clicks"),
    Column("stamp_step_s", "int", "Date step", "How finely started_at is known; 0 for a replay", "s"),
    Column("site_id", "text", "Site id", "A web site's own number for the game"),
    Column("origin", "text", "Origin", "The folder or archive that the file came from"),
    Column("spelling", "text", "Own name", "The name that the game itself carries"),
    Column("owner", "text", "Owner", "Whose game it is: me, rival, or unknown until you say"),
    Column("rival", "bool", "Not yours", "The owner is not you, so the game counts for none of your bests"),
    Column("counted", "bool", "Counted", "False once you mark the game to stay out of bests and statistics"),
    Column("note", "text", "Note", "Your own note on the game"),
)
# fmt: on
MARKED = {"counted": True, "note": None}
"""The columns that a mark sets, and what they are without one."""
TABLE_COLUMNS = {
    "id": Column("id", "text", "Id", "Names the run; it never changes"),
    **COLUMNS,
    **{column.name: column for column in _OWN_COLUMNS},
}

# Arrow's type, and the pandas types that keep an integer column integral where it has nulls.
_TYPES = {
    "int": (pa.int64(), "int64", "Int64"),
    "float": (pa.float64(), "float64", "float64"),
    "text": (pa.string(), "unicode", "object"),
    "bool": (pa.bool_(), "bool", "bool"),
    "datetime": (pa.timestamp("us"), "datetime", "datetime64[us]"),
}
SCHEMA = pa.schema(
    [
        *((column.name, _TYPES[column.type][0]) for column in TABLE_COLUMNS.values()),
        ("commit", pa.int64()),  # the one that first brought the game; it never leaves the library
    ]
)
PANDAS_METADATA = json.dumps(
    {
        "index_columns": [],
        "column_indexes": [],
        "columns": [
            {
                "name": name,
                "field_name": name,
                "pandas_type": types[1],
                "numpy_type": types[2],
                "metadata": None,
            }
            for name, types in ((column.name, _TYPES[column.type]) for column in TABLE_COLUMNS.values())
        ],
        "pandas_version": "2.2.0",
    }
)


def reader(data: bytes) -> pa.BufferReader:
    """It reads a copy. An Arrow thread that lets go of Python's bytes at exit aborts the process."""
    copy = pa.BufferOutputStream()
    copy.write(data)
    return pa.BufferReader(copy.getvalue())


def to_table(rows: Sequence[Row], schema: pa.Schema = SCHEMA) -> pa.Table:
    """Rows as a table; a missing key is null.

    They go through JSON because pyarrow imports pandas whenever it is handed a Python value, and
    that would double the time of most commands.
    """
    lines = msgspec.json.Encoder().encode_lines(rows or [{}])
    table = pa.json.read_json(
        reader(lines),
        pa.json.ReadOptions(use_threads=False, block_size=max(len(lines), 2**16)),
        pa.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore"),
    )
    return table.slice(0, len(rows))


def array(values: Sequence[Any], type: pa.DataType) -> pa.Array:
    """`pyarrow.array`, without pandas."""
    if not values:
        return pa.nulls(0, type)
    return to_table([{"value": value} for value in values], pa.schema([("value", type)]))[0].chunk(0)


def id_array(ids: Iterable[str]) -> pa.Array:
    """`array`, quick enough for all the ids of a career."""
    text = " ".join(ids).encode()
    ends = pa.py_buffer(struct.pack("=2i", 0, len(text)))
    return pc.utf8_split_whitespace(pa.StringArray.from_buffers(1, ends, pa.py_buffer(text))).flatten()


def scalar(value: Any, type: pa.DataType) -> pa.Scalar:
    return array([value], type)[0]


def with_column(table: pa.Table, name: str, values: pa.Array | pa.ChunkedArray) -> pa.Table:
    return table.set_column(table.column_names.index(name), name, values)


def with_every_column(table: pa.Table) -> pa.Table:
    """Rows of another release in today's columns. What they lack is worked out from them, or else null."""
    columns = {field.name: table[field.name] for field in table.schema if field in SCHEMA}
    for field in SCHEMA:
        if field.name not in columns and field.name not in rates.FROM_FIGURES:
            columns[field.name] = pa.repeat(scalar(MARKED.get(field.name), field.type), table.num_rows)
    for name, (_, formula, inputs) in rates.FROM_FIGURES.items():
        if name not in columns:
            values = map(formula, *(columns[key].to_pylist() for key in inputs))
            columns[name] = array(list(values), SCHEMA.field(name).type)
    return pa.Table.from_arrays([columns[name] for name in SCHEMA.names], schema=SCHEMA)


def needs_originals(stored: pa.Schema) -> bool:
    """Whether rows with these columns lack any that `with_every_column` cannot work out."""
    return any(field not in stored and field.name not in {*rates.FROM_FIGURES, *MARKED} for field in SCHEMA)


def is_in(column: pa.ChunkedArray, values: Iterable[Any]) -> pa.ChunkedArray:
    return pc.is_in(column, array(list(values), column.type))


def without(table: pa.Table, ids: Iterable[str]) -> pa.Table:
    leaving = pc.is_in(table["id"], id_array(ids))
    return table.filter(pc.invert(leaving)) if pc.any(leaving).as_py() else table  # a filter copies it all


def with_ids(table: pa.Table, ids: Iterable[str]) -> pa.Table:
    return table.filter(pc.is_in(table["id"], id_array(ids)))
