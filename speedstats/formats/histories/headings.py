"""Which column of a table holds what, by its usual headings."""

from collections.abc import Iterable, Mapping

from speedstats.errors import UsageError, quoted
from speedstats.formats.tables import heading_key
from speedstats.language import message

COUNTS = (
    *("width", "height", "mines", "bbbv_solved", "openings", "islands", "zini", "hzini"),
    *("left_clicks", "right_clicks", "chords", "left_effective", "right_effective", "chords_effective"),
    *("clicks_effective", "one_five_clicks", "one_five_effective"),
)
AMOUNTS = ("path_px", "one_five_rate", "one_five_ms", "flag_chord_ms", "bbbv_per_s")
DATES = ("started_at", "clock", "ended_at")
DATE_PARTS = ("year", "month", "day", "hour", "minute", "second")

# A key is a heading too. Of two headings for one key, the earlier here wins.
_HEADINGS = {
    "time_s": "rtime, time/s, duration, seconds, secs, game time, real time, time taken, time in seconds, "
    "elapsed, best time, 用时, 耗时, 成绩, 用時, time, 时间, 時間",
    "time_ms": "duration ms, milliseconds",
    "started_at": "date time, date/time, date and time, timestamp, played at, played on, played, date, "
    "date played, when, datum, fecha, 日期时间, 日期",
    "clock": "started, start time, start, time of day, clock, 开始时间",
    "ended_at": "end time, ended, finished at, end, 结束时间, 完成时间",
    "level": "difficulty, lvl, 级别, 难度, 等级, 級別, 難度",
    "game_mode": "mode, 模式",
    "result": "outcome, event, won, win, complete, completed, finished, cleared, win/loss, w/l, status, "
    "结果, 胜负, 是否完成",
    "player": "name, player name, 玩家, 姓名",
    "program": "software, 软件",
    "width": "cols, columns, 宽, 宽度",
    "height": "rows, 高, 高度",
    "mines": "mine count, bombs, 雷数",
    "bbbv": "3bv, bv, total 3bv",
    "bbbv_solved": "solved 3bv, 3bv solved, solved, completed 3bv, 已解3bv",
    "bbbv_per_s": "3bv/s, 3bvs, bbbvs, bv/s, bvs",
    "ioe": "eff, efficiency, 效率",
    "play_style": "style, 风格, 玩法",
    "nf": "no flag, no flags, 盲扫",
    "clicks": "cl, total clicks, 点击, 点击数, 点击次数",
    "clicks_effective": "effective clicks, ce, 有效点击",
    "left_clicks": "lcl, left, 左键",
    "right_clicks": "rcl, right, 右键",
    "chords": "dcl, double clicks, double, middle, chord, 双击",
    "left_effective": "leff, left effective clicks, effective left",
    "right_effective": "reff, right effective clicks, effective right",
    "chords_effective": "deff, double effective clicks, effective chords",
    "openings": "ops, op, 空",
    "islands": "isl, 岛",
    "zini": "gzini",
    "hzini": "human zini",
    "path_px": "path, 路径",
    "one_five_clicks": "1.5 clicks",
    "minute": "min",
    "second": "sec",
    **dict.fromkeys(("year", "month", "day", "hour", "utc_offset_min", "logs_every_game"), ""),
    **dict.fromkeys(("site_id", "stamp_step_s"), ""),
    **dict.fromkeys(("one_five_effective", "one_five_rate", "one_five_ms", "flag_chord_ms"), ""),
}
_KEYS = {
    heading_key(heading): (rank, key)
    for key, others in _HEADINGS.items()
    for rank, heading in enumerate((key, *others.split(", ")))
    if heading
}
_TIME_OF_DAY = ("time", "时间", "時間")


def key_of(heading: str) -> str | None:
    return _KEYS.get(heading_key(heading), (0, None))[1]


def find_columns(
    headings: list[str], chosen: Mapping[str, str], ignored: Iterable[str] = ()
) -> dict[str, int]:
    """Each key's column. What the user has `chosen` comes before the usual headings."""
    names = [heading_key(heading) for heading in headings]
    columns = {
        _chosen_key(key): names.index(heading_key(heading))
        for key, heading in chosen.items()
        if heading_key(heading) in names
    }
    taken = {*columns.values(), *(n for n, name in enumerate(names) if name in map(heading_key, ignored))}
    known = sorted((_KEYS[name], index) for index, name in enumerate(names) if name in _KEYS)
    for (_, key), index in known:
        if index in taken:
            continue
        if key == "time_s" and names[index] in _TIME_OF_DAY and columns.keys() & {"time_s", "time_ms"}:
            key = "clock"  # beside a duration
        columns.setdefault(key, index)
    if (
        "time_s" not in columns
        and "time_ms" not in columns
        and "second" in columns
        and "minute" not in columns
    ):
        columns["time_s"] = columns.pop("second")
    return columns


def _chosen_key(name: str) -> str:
    if key := key_of(name):
        return key
    raise UsageError(
        message("{name} is not a column of a history", name=quoted(name)),
        message(
            "use a name such as these: {choices}", choices="time_s, started_at, level, result, bbbv, clicks"
        ),
    )
