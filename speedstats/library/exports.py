"""Getting games back out: the table as Parquet or CSV, or the original replays."""

import re
from pathlib import Path

import pyarrow as pa

from speedstats.errors import UsageError, in_file, quoted
from speedstats.files import safe_name, save
from speedstats.formats.overwriting import check_replaceable
from speedstats.formats.sources import suffix
from speedstats.formats.spreadsheet import write_csv
from speedstats.language import message
from speedstats.library import originals, queries
from speedstats.library.disk import Disk
from speedstats.library.table import parquet


def export(disk: Disk, runs: pa.Table, out: Path, *, force: bool = False) -> int:
    """Write these runs where `out` says, and give their number."""
    if any(
        out.resolve().is_relative_to(own.resolve()) for own in (disk.table.parent, disk.files, disk.cache)
    ):
        raise UsageError(
            message("this place is inside the library"), message("choose another place"), file=str(out)
        )
    rows_only = runs.drop_columns("origin")  # it is a path of this computer
    ending = "" if out.is_dir() else out.suffix.lower()
    if ending in (".parquet", ".csv"):
        check_replaceable(out, force=force)
    if ending == ".parquet":
        save(out, bytes(parquet(rows_only)))
    elif ending == ".csv":
        rows = (row.values() for batch in rows_only.to_batches(5000) for row in batch.to_pylist())
        write_csv(out, rows_only.column_names, rows)
    elif re.fullmatch(r"\.[a-z]{2,7}", ending):
        raise UsageError(
            message("games cannot be saved as {ending}", ending=quoted(ending)),
            message("give a .csv file, a .parquet file or a folder"),
            file=str(out),
        )
    else:
        return _write_replays(disk, queries.with_replay(runs), out)
    return int(runs.num_rows)


def _write_replays(disk: Disk, runs: pa.Table, folder: Path) -> int:
    """Each replay under its own name. Where another file has that name, the run's id is added."""
    rows = {row["replay"]: row for row in runs.select(["id", "replay", "file_name"]).to_pylist()}
    for place, data in originals.read_replays(disk, list(rows)):
        ending = suffix(place)
        stem = safe_name(rows[place]["file_name"].lstrip(". "))
        stem = (stem[: -len(ending)] if stem.lower().endswith(ending) else stem)[:60] or "run"
        target, copy = folder / f"{stem}{ending}", 0
        with in_file(folder):
            while target.exists() and target.read_bytes() != data:
                target = folder / f"{stem} {rows[place]['id']}{'+' * copy}{ending}"
                copy += 1
        save(target, data)
    return len(rows)
