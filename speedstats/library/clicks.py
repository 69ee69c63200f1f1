"""The click table of stored games. A game's rows are worked out when first asked for, and then kept."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

import pyarrow as pa

from speedstats.analysis.click_columns import CLICK_COLUMNS
from speedstats.analysis.clicks import clicks_of
from speedstats.errors import SpeedstatsError, UsageError, in_file, one_of, quoted
from speedstats.formats import reading
from speedstats.game import replay
from speedstats.language import message
from speedstats.library import click_files, originals, schema
from speedstats.library.click_files import FILE_ROWS, SCHEMA, ClickFile, Game, Rows, games_of
from speedstats.library.disk import Disk
from speedstats.library.table import read_table
from speedstats.workers import OnProgress, Workers

FROM_RUNS = ["id", "replay", "level", "clicks"]
_TASK_CLICKS = 3000  # a fifth of a second, so a few games start no second process
_LOCK_WAIT_S = 30
_CANNOT_WRITE = (OSError, SpeedstatsError)  # a library that is read-only or full still answers
_BY_GAME = pa.schema([(field.name, pa.list_(field.type)) for field in SCHEMA])

Task = list[tuple[Game, bytes]]


def checked_columns(columns: str | Iterable[str] | None) -> list[str]:
    """`id` always comes first."""
    names = CLICK_COLUMNS if columns is None else [columns] if isinstance(columns, str) else list(columns)
    for name in map(str, names):
        if name not in CLICK_COLUMNS:
            near = get_close_matches(name, CLICK_COLUMNS) or CLICK_COLUMNS
            raise UsageError(
                message("the click table has no column {name}", name=quoted(name)),
                one_of(near),
            )
    return list(dict.fromkeys(["id", *names]))


def click_table(
    disk: Disk, library: pa.Table, runs: pa.Table, columns: Sequence[str], progress: OnProgress | None = None
) -> pa.Table:
    """The clicks of these of the library's runs, in their order. A run with no replay has none."""
    wanted, files = games_of(runs), click_files.listed(disk)
    parts, damaged = _stored(files, wanted, columns)
    is_whole = sum(len(part.games) for part in parts) == len(wanted)
    if files and not (is_whole and click_files.is_tidy(files, games_of(library))):
        # The lock also waits for a process that is replacing files.
        with suppress(*_CANNOT_WRITE), disk.locked(_LOCK_WAIT_S):
            click_files.write(disk, [], damaged)
            click_files.tidy(disk, games_of(read_table(disk).runs))
            if (now := click_files.listed(disk)) != files:
                parts, _ = _stored(now, wanted, columns)
    if missing := wanted.keys() - {game for part in parts for game in part.games}:
        new = schema.with_ids(runs.select(FROM_RUNS), (game.partition(" ")[0] for game in missing))
        parts += _worked_out(disk, new, columns, progress)
    if not parts:
        return pa.Table.from_batches([], SCHEMA).select(columns)
    return Rows.joined(parts).of(wanted).table


def _stored(
    files: Iterable[ClickFile], wanted: Iterable[Game], columns: Sequence[str]
) -> tuple[list[Rows], list[Path]]:
    """What the files have of these games, and the files that turned out to be damaged."""
    left, parts, damaged = set(wanted), [], []
    for file in files:
        if left.isdisjoint(file.games):
            continue
        if rows := file.read(left, columns):
            parts.append(rows)
            left.difference_update(rows.games)
        else:
            damaged.append(file.path)
    return parts, damaged


def _worked_out(
    disk: Disk, runs: pa.Table, columns: Sequence[str], progress: OnProgress | None
) -> list[Rows]:
    """On all cores. The work is stored as it goes, and also when it is interrupted."""
    parts: list[Rows] = []
    unsaved: list[Rows] = []
    done = 0
    try:
        with Workers() as workers:
            # Most questions are about one level, whose games then lie together.
            for _, rows in workers.map(_rows_of, _tasks(disk, runs.sort_by("level"))):
                parts.append(Rows(rows.table.select(columns), rows.games))
                unsaved.append(rows)
                if sum(part.table.num_rows for part in unsaved) >= FILE_ROWS:
                    full, unsaved = unsaved, []
                    _save(disk, full)
                if progress:
                    progress(done := done + len(rows.games), runs.num_rows)
    finally:
        if unsaved:
            _save(disk, unsaved)
    return parts


def _tasks(disk: Disk, runs: pa.Table) -> Iterator[Task]:
    places: dict[Game, str] = {}
    size = 0
    for (game, place), clicks in zip(games_of(runs).items(), runs["clicks"].to_pylist(), strict=True):
        if size >= _TASK_CLICKS:
            yield _task(disk, places)
            places, size = {}, 0
        places[game], size = place, size + (clicks or 0)
    yield _task(disk, places)


def _task(disk: Disk, places: dict[Game, str]) -> Task:
    replays = dict(originals.read_replays(disk, places.values()))
    return [(game, replays[place]) for game, place in places.items()]


def _rows_of(task: Task) -> Rows:
    lines, games = [], {}
    for game, data in task:
        id = game.partition(" ")[0]
        with in_file(id):
            clicks = clicks_of(replay(reading.read(data)))
        games[game] = len(clicks["click"])
        lines.append(clicks | {"id": [id] * games[game]})
    lists = schema.to_table(lines, _BY_GAME).columns
    return Rows(pa.Table.from_arrays([one.combine_chunks().flatten() for one in lists], schema=SCHEMA), games)


def _save(disk: Disk, parts: Sequence[Rows]) -> None:
    """Meanwhile another process may have stored some of these games, or removed them."""
    with suppress(*_CANNOT_WRITE), disk.locked(_LOCK_WAIT_S):
        games, rows = games_of(read_table(disk).runs), Rows.joined(parts)
        stored = click_files.tidy(disk, games)
        if new := [game for game in rows.games if game in games and game not in stored]:
            click_files.write(disk, [rows.of(new)])
