"""Which column of a table holds what: by its usual headings, or as a known program writes it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from speedstats.errors import UsageError, quoted
from speedstats.formats.histories import values
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.tables import TextTable, heading_key, word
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


SITE = "minesweeper.online"
SITE_HEADINGS = ["Index", "Time", "NF", "3BV", "3BV/s", "Eff", "Date"]

OWN_KEYS = ("id", "owner", "spelling", "counted", "note")

_ARBITER = "Minesweeper Arbiter"
_OPENMS_LEVELS = {"1": "beginner_8x8", "2": "intermediate", "3": "expert"}
# Three digits after a mark may be thousands, and a spreadsheet may add two zeros.
_FRACTION = re.compile(r"[.,](?!\d{3}$|0+$)\d+$")
_EFFECTIVE = ("left_effective", "right_effective", "chords_effective")


@dataclass(frozen=True)
class Layout:
    """How to read one table."""

    format: str
    columns: Mapping[str, int]
    program: str | None = None
    parsers: Mapping[str, Callable[[str], Any]] = field(default_factory=dict)
    """For the keys whose cells this format writes in its own way."""
    blanks: Mapping[str, Any] = field(default_factory=dict)
    """What an empty cell means, where it is not "unknown"."""
    required: tuple[str, ...] = ()
    whole_rows: bool = False
    """The program fills every column, so a short row was cut off."""
    dates_the_end: bool = False
    utc_only: bool = False
    may_log_losses: bool = True
    is_our_export: bool = False

    @property
    def is_arbiters(self) -> bool:
        return self.program == _ARBITER


def layout_of(table: TextTable, columns: dict[str, int], options: HistoryOptions) -> Layout:
    names = [heading_key(heading) for heading in table.header.cells]
    if "level" not in columns and "game_mode" in columns and _holds_levels(table, columns["game_mode"]):
        columns["level"] = columns.pop("game_mode")
    if {"bbbvs", "lcl", "mode", *DATE_PARTS[:4]} <= set(names):
        return _stats_csv(table, columns, names)
    if {"event", "solved3bv", "doubleclicks", *DATE_PARTS} <= set(names):
        # Metasweeper copies the header. Arbiter counts a path in whole pixels, and Metasweeper does not.
        paths = table.column(columns["path_px"]) if "path_px" in columns else []
        is_copy = _mostly([_FRACTION.search(path) is not None for path in paths if path != "0"])
        return Layout(
            "metasweeper_textstats" if is_copy else "arbiter_textstats",
            _without(columns, "level") if {"width", "height", "mines"} <= columns.keys() else columns,
            "Metasweeper" if is_copy else _ARBITER,
            parsers={"result": values.ending},
            blanks={"game_mode": "other"},
            required=("result", "bbbv"),
            whole_rows=True,
            dates_the_end=True,
        )
    if {"3bv", "solved", "est", "middle", "started"} <= set(names):
        return Layout(
            "minesweeper_x", columns, "Minesweeper X", required=("bbbv", "bbbv_solved"), whole_rows=True
        )
    blanks = {"nf": "FL"}
    if {"time", "nf", "3bv", "3bv/s", "eff", "date"} <= set(names):
        if "id" in names and "link" in names:
            columns["site_id"] = names.index("id")
            return Layout("bv_distribution", columns, SITE, required=("bbbv",), whole_rows=True)
        if "level" not in columns:
            return Layout("site_table", columns, SITE, blanks=blanks, required=("bbbv",))
    # Our own export holds whichever games were saved, unless it says otherwise.
    if ours := "rankable" in names:
        columns |= {key: names.index(key) for key in OWN_KEYS if key in names}
    parsers = {}
    if "result" not in columns:
        columns |= _results_by_their_words(table, columns, options)
    elif (won := options.won) is not None:
        parsers["result"] = lambda text: "won" if word(text) == word(won) else "lost"
        blanks["result"] = "lost" if won else "won"
    return Layout(
        "table", columns, parsers=parsers, blanks=blanks, may_log_losses=not ours, is_our_export=ours
    )


def _results_by_their_words(
    table: TextTable, columns: dict[str, int], options: HistoryOptions
) -> dict[str, int]:
    """A column of nothing but words such as won and lost has the results, whatever its heading."""
    ignored = set(map(heading_key, options.ignored))
    for index, heading in enumerate(table.headings[:256]):
        if index not in columns.values() and heading_key(heading) not in ignored:
            words = set(table.column(index))
            if any(map(values.is_a_loss, words)) and all(map(values.result_named, words)):
                return {"result": index}
    return {}


def _stats_csv(table: TextTable, columns: dict[str, int], names: list[str]) -> Layout:
    columns["level"] = names.index("mode")
    columns = _without(columns, "game_mode", "bbbv_per_s")
    layout = Layout(
        "arbiter_stats_csv", columns, _ARBITER, required=("bbbv",), whole_rows=True, dates_the_end=True
    )
    if _mostly([cell in _OPENMS_LEVELS for cell in table.column(columns["level"])]):
        return replace(
            layout,
            format="openms_stats_csv",
            program=None,
            columns=_without(columns, *_EFFECTIVE),
            # Its NF allows flags that were taken back, so only a game with no right click is surely NF.
            parsers={
                "level": lambda text: _OPENMS_LEVELS.get(text) or values.level(text),
                "play_style": lambda text: "FL" if values.play_style(text) == "FL" else None,
            },
            utc_only=True,
        )
    if "bbbv" in columns:
        pairs = zip(table.column(columns["bbbv"]), table.column(names.index("bbbvs")), strict=True)
        if _mostly([bbbv == rate for bbbv, rate in pairs]):
            return replace(layout, format="metasweeper_stats_csv", program="Metasweeper")
    return layout


def _holds_levels(table: TextTable, index: int) -> bool:
    return _mostly([values.level_in(cell) is not None for cell in table.column(index)[:200] if cell])


def _mostly(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def _without(columns: Mapping[str, int], *keys: str) -> dict[str, int]:
    return {key: index for key, index in columns.items() if key not in keys}
