"""Getting games back out: the table as Parquet or CSV, or the original replays."""

import codecs
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from speedstats.errors import UsageError, in_file, quoted
from speedstats.files import replacing, safe_name, save
from speedstats.formats.overwriting import check_replaceable
from speedstats.formats.sources import suffix
from speedstats.formats.spreadsheet import write_csv
from speedstats.language import message
from speedstats.library import originals, queries
from speedstats.library.disk import Disk
from speedstats.library.table import parquet


def export(disk: Disk, runs: pa.Table, out: Path, *, force: bool = False) -> int:
    """Write these runs where `out` says, and give their number."""
    _check_outside(disk, out)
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


def _check_outside(disk: Disk, out: Path) -> None:
    own_folders = disk.table.parent, disk.files, disk.cache, disk.clicks
    if any(out.resolve().is_relative_to(own.resolve()) for own in own_folders):
        raise UsageError(
            message("this place is inside the library"), message("choose another place"), file=str(out)
        )


def check_for_clicks(disk: Disk, out: Path, *, force: bool) -> None:
    """Before the clicks are worked out, which may take minutes."""
    _check_outside(disk, out)
    if out.is_dir() or out.suffix.lower() not in (".parquet", ".csv"):
        raise UsageError(message("clicks are saved as a table"), message("give a .csv or a .parquet file"))
    check_replaceable(out, force=force)


def write_clicks(clicks: pa.Table, out: Path) -> None:
    from pyarrow import csv

    with replacing(out) as draft, draft.open("wb") as file:
        if out.suffix.lower() == ".parquet":
            pq.write_table(clicks, file)
        else:  # all its text is ours, so none needs quotes, or can be a formula
            file.write(codecs.BOM_UTF8 + ",".join(clicks.column_names).encode() + b"\n")
            csv.write_csv(clicks, file, csv.WriteOptions(include_header=False, quoting_style="none"))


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
