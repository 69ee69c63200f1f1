"""Replays from a computer whose clock was wrong, and the history rows that have their true dates."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.library import queries, schema
from speedstats.library.matching import WRONG_CLOCK, has_wrong_clock, is_same_time
from speedstats.library.schema import Row

_FIRST_REPLAYS = datetime(2003, 1, 1)  # no program recorded a game before this
# Level, time and 3BV alone agree by chance for about one in sixty of other people's games.
_AGREEING = ("level", "result", "bbbv", "left_clicks", "right_clicks", "chords")
_COLUMNS = ("id", "time_s", "started_at", "in_history", *_AGREEING)


def same_games(runs: pa.Table, rivals: Iterable[str], touched: Collection[str]) -> Iterator[tuple[str, str]]:
    """The ids of each replay with an impossible date and of its one row, if either is `touched`."""
    dated = runs.select([*_COLUMNS, "player", "game_key"]).filter(runs["started_at"].is_valid())
    bounds = schema.array([_FIRST_REPLAYS, datetime.now() + WRONG_CLOCK], pa.timestamp("us"))
    impossible = pc.or_(pc.less(dated["started_at"], bounds[0]), pc.greater(dated["started_at"], bounds[1]))
    replays = queries.own(dated.filter(pc.and_not(impossible, dated["in_history"])), rivals)
    if not replays.num_rows:
        return
    rows = queries.own(dated.filter(pc.and_not(dated["game_key"].is_null(), impossible)), rivals)
    alike: defaultdict[tuple[object, ...], list[Row]] = defaultdict(list)
    for row in rows.select(_COLUMNS).drop_null().to_pylist():
        alike[tuple(row[key] for key in _AGREEING)].append(row)
    claims = defaultdict(list)
    for replay in replays.to_pylist():
        fitting = [row for row in alike[tuple(replay[key] for key in _AGREEING)] if is_same_time(row, replay)]
        if len(fitting) == 1 and has_wrong_clock(replay, fitting[0]["started_at"]):
            claims[fitting[0]["id"]].append(replay["id"])
    for row_id, (replay_id, *others) in claims.items():
        if not others and (row_id in touched or replay_id in touched):
            yield replay_id, row_id
