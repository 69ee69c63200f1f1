import sqlite3
import zlib
from contextlib import closing
from datetime import datetime

import pytest

from speedstats.errors import FileSizeError, FormatError, UnknownFormatError
from speedstats.formats.histories import HistoryOptions, metasweeper, read_history
from speedstats.game.limits import MAX_BYTES


@pytest.fixture
def path(tmp_path):
    return tmp_path / "history.db"


@pytest.fixture
def add_games(path):
    """Adds lost games to a database that stays open, as it does while Metasweeper runs."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute(
            "CREATE TABLE history (replay_id INTEGER PRIMARY KEY, raw_data, game_state, "
            '"row", "column", mine_num, rtime, start_time, bbbv, bbbv_solved)'
        )
        insert = "INSERT INTO history VALUES (NULL, ?, 5, 16, 30, 99, 7.125, 1700000000000000, 150, 12)"
        yield lambda *replays: database.executemany(insert, [(replay,) for replay in replays])


def test_replays_come_unpacked_from_an_open_database_that_is_left_as_it_was(path, add_games):
    add_games(b"\x04plain", zlib.compress(b"\x04packed"))
    before = {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in path.parent.iterdir()}
    assert list(metasweeper.members(str(path))) == [
        ("game 1.evf", b"\x04plain"),
        ("game 2.evf", b"\x04packed"),
    ]
    assert {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in path.parent.iterdir()} == before


def test_a_bad_replay_costs_only_its_own_game(path, add_games):
    add_games(zlib.compress(b"\x04cut short")[:-5], zlib.compress(bytes(MAX_BYTES + 1), 1), b"\x04")
    assert [type(found) for _, found in metasweeper.members(str(path))] == [FormatError, FileSizeError, bytes]


def test_games_with_no_replay_come_as_a_history(path, add_games):
    add_games(None)
    ((_, table),) = metasweeper.members(str(path))
    history = read_history(table, HistoryOptions())
    (row,) = history.rows
    assert history.logs_every_game and row.utc_only
    assert [row.figures[key] for key in ("level", "result", "time_s", "started_at")] == [
        *("expert", "lost", 7.125),
        datetime(2023, 11, 14, 22, 13, 20),
    ]


def test_another_programs_database_is_unknown_and_a_broken_one_is_damaged(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE history (url, visited)")
    data = path.read_bytes()
    with pytest.raises(UnknownFormatError):
        list(metasweeper.members(data))
    with pytest.raises(FormatError, match="damaged"):
        list(metasweeper.members(data[:16] + b"\xff" * 200))
