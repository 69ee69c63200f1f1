"""Metasweeper's `history.db`: an SQLite file with a row a game, most of which hold their replay."""

import csv
import io
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from speedstats.errors import FormatError, SpeedstatsError, UnknownFormatError, in_file
from speedstats.formats import evf, fields
from speedstats.game.limits import MAX_BYTES, check_bytes
from speedstats.language import message

ROWS_LABEL = "games without a replay.csv"

_ZLIB = b"\x78"
_WON, _LOST, _RESTARTED = 6, 5, 0
_RESULTS = {_WON: "won", _LOST: "lost"}
_LEVELS = {3: "beginner", 4: "intermediate", 5: "expert", 6: "custom"}
_COPIED = {"column": "width", "row": "height", "mine_num": "mines", "rtime": "time_s"}
_COPIED |= {"bbbv": "bbbv", "bbbv_solved": "bbbv_solved"}
_OTHERS = ("replay_id", "game_state", "level", "mode", "is_fair", "nf", "start_time")


def members(source: str | bytes) -> Iterator[tuple[str, bytes | SpeedstatsError]]:
    """Each game's label and EVF, or why it has none; then a CSV of the games that kept no replay."""
    with in_file(source if isinstance(source, str) else None), tempfile.TemporaryDirectory() as folder:
        # Even to read, SQLite may write beside a database.
        copy = Path(folder, "history.db")
        if isinstance(source, str):
            shutil.copyfile(source, copy)
            for suffix in ("-wal", "-journal"):
                with suppress(FileNotFoundError):
                    shutil.copyfile(source + suffix, f"{copy}{suffix}")
        else:
            copy.write_bytes(source)
        try:
            with closing(sqlite3.connect(copy)) as database:
                yield from _games(database)
        except (sqlite3.Error, UnicodeDecodeError) as error:  # its message may quote the damage
            raise FormatError(
                message("the database is damaged ({detail})", detail=str(error)),
                message("close Metasweeper and try again, or use a backup"),
            ) from None


def _games(database: sqlite3.Connection) -> Iterator[tuple[str, bytes | SpeedstatsError]]:
    database.text_factory = lambda text: text.decode(errors="replace")
    is_table = database.execute("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'history'")
    present = (
        {row[1] for row in database.execute("PRAGMA table_info(history)")} if is_table.fetchone() else set()
    )
    if not {"replay_id", "raw_data", "game_state"} <= present:
        raise UnknownFormatError(
            message("this database is not a history of a current Metasweeper"),
            message("give Metasweeper's history.db"),
        )
    names = [name for name in (*_OTHERS, *_COPIED) if name in present]
    listed = ", ".join(f'"{name}"' for name in names)
    query = (
        "SELECT length(raw_data), CASE WHEN length(raw_data) <= ? THEN CAST(raw_data AS BLOB) END, "
        f"{listed} FROM history ORDER BY replay_id"
    )
    bare = []
    for size, packed, *cells in database.execute(query, (MAX_BYTES,)):
        game = dict(zip(names, cells, strict=True))
        if not size:
            bare.append(_row(game))
            continue
        replay: bytes | SpeedstatsError
        try:
            check_bytes(size)
            replay = _unpack(packed)
        except SpeedstatsError as error:
            replay = error
        yield f"game {game['replay_id']}.evf", replay
    if bare:
        yield ROWS_LABEL, _as_csv(bare)


def _unpack(data: bytes) -> bytes:
    if not data.startswith(_ZLIB):
        return data
    stream = zlib.decompressobj()
    with suppress(zlib.error):
        replay = stream.decompress(data, MAX_BYTES + 1)
        check_bytes(len(replay))
        if stream.eof:
            return replay
    raise FormatError(message("this game's replay is damaged"), message("restore history.db from a backup"))


def _row(game: dict[str, Any]) -> dict[str, Any]:
    state, mode, start = game["game_state"], game.get("mode") or 0, game.get("start_time")
    game_mode = evf.game_mode(mode) if isinstance(mode, int) else "other"
    unfair = state not in (_WON, _LOST, _RESTARTED) or (state == _WON and game.get("is_fair") == 0)
    when = fields.unix_us(int(start)) if isinstance(start, int) else {}
    return {
        "program": "Metasweeper",
        "started_at": f"{when['started_at'].isoformat()}Z" if when else None,
        "level": _LEVELS.get(game.get("level", 0)),
        "game_mode": "assisted" if unfair and game_mode != "known_board" else game_mode,
        "result": _RESULTS.get(state, "unfinished"),
        "play_style": {0: "FL", 1: "NF"}.get(game.get("nf", -1)),
        **{key: game.get(name) for name, key in _COPIED.items()},
        "logs_every_game": "true",
    }


def _as_csv(rows: list[dict[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()
