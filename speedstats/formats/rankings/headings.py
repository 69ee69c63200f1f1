"""Which column of a ranking is which."""

import re
from collections.abc import Mapping

from speedstats.errors import FormatError, UsageError, at_line, one_of, quoted
from speedstats.formats.rankings.model import SCORES, score_title
from speedstats.formats.tables import TextTable, heading_key
from speedstats.language import message

_NAMES = {
    "rank": "rank ranking pos position place no # nr 排名 名次 排行 序号",
    "name": "name player playername nickname nick user username 姓名 名字 玩家 选手 昵称 用户 雷友",
    "beginner": "beginner beg begin b easy 初级 初級 初",
    "intermediate": "intermediate int inter i medium 中级 中級 中",
    "expert": "expert exp e hard advanced 高级 高級 高",
    "total": "total sum overall combined 总计 總計 总和 合计 总 总分",
    "score": "time score best result seconds 时间 時間 成绩 成績 用时",
}
_KEYS = {word: key for key, words in _NAMES.items() for word in words.split()}
_TIME_WORDS = re.compile(r"^best|(?:best|time|score|时间|時間|成绩|成績|用时|纪录)+$|\d+[x×]\d+")


def key_of(heading: str) -> str | None:
    """`Expert`, `EXP (s)`, `Expert time` and `高级成绩` are all `expert`."""
    word = heading_key(heading) if len(heading) < 60 else ""
    return _KEYS.get(word) or _KEYS.get(_TIME_WORDS.sub("", word))


def is_header(cells: list[str], chosen: Mapping[str, str]) -> bool:
    words = {heading_key(cell) for cell in cells[:300] if len(cell) < 200}
    if any(heading_key(heading) in words for heading in chosen.values()):
        return True
    keys = [key_of(cell) for cell in cells[:300] if cell]
    known = set(keys) - {None}
    # A title can be one such word; a header has two, unless it is a table of one column.
    return bool(known & {*SCORES, "score"}) and (len(known) > 1 or len(cells) == 1)


def check_chosen(chosen: Mapping[str, str]) -> None:
    for key in chosen:
        if key not in ("rank", "name", *SCORES):
            raise UsageError(
                message("{name} is not a column of a ranking", name=quoted(key)),
                one_of(("rank", "name", *SCORES)),
            )


def find_columns(table: TextTable, chosen: Mapping[str, str], level: str | None) -> dict[str, int]:
    """Each key's column. `chosen` maps keys to headings, and `level` says what a plain `Time` is."""
    line, headings = table.header
    place = at_line(line)
    words = [heading_key(heading) for heading in headings]
    columns = {}
    for key, heading in chosen.items():
        if heading_key(heading) not in words:
            cause = message("there is no column {heading}", heading=quoted(heading))
            remedy = one_of(headings, typed_by_user=True)
            raise FormatError(cause, remedy, place=place)
        columns[key] = words.index(heading_key(heading))
    for index, heading in enumerate(headings):
        found = key_of(heading)
        if found is None or found in chosen or index in columns.values():
            continue
        first = columns.setdefault(found, index)
        # A level's heading may be repeated over its time and its date or 3BV/s.
        if found in SCORES and first != index and not (first + 1 == index and words[first] == words[index]):
            cause = message(
                "both {first} and {second} may be the {level} time",
                first=quoted(headings[first]),
                second=quoted(heading),
                level=score_title(found),
            )
            remedy = message("give them different headings, and say which one it is")
            raise FormatError(cause, remedy.settled_by("columns", key=found, heading="HEADING"), place=place)
    score = columns.pop("score", None)
    levels = [key for key in SCORES if key in columns]
    if score is not None and not levels:
        if level is None:
            cause = message("{heading} may be one level or the total", heading=quoted(headings[score]))
            remedy = message("say which it is").settled_by(
                "level_or_column", key="total", heading=headings[score]
            )
            raise FormatError(cause, remedy, place=place)
        columns[level] = score
    return _unheaded(table, columns) | columns


def _unheaded(table: TextTable, columns: Mapping[str, int]) -> dict[str, int]:
    """The rank and the name, where the columns before the scores have no heading."""
    found: dict[str, int] = {}
    first_score = min((index for key, index in columns.items() if key in SCORES), default=0)
    for index in (index for index in range(first_score) if not table.header.cells[index]):
        cells = [row.cells[index] for row in table.rows[:20] if index < len(row.cells) and row.cells[index]]
        numbers = [cell.rstrip(".") for cell in cells if cell.rstrip(".").isdecimal()]
        if cells and "0" not in numbers:  # a column from 0 is an index that pandas wrote
            found.setdefault("rank" if 2 * len(numbers) > len(cells) else "name", index)
    return found
