"""What to ask about a table that can be read in several ways, with a few rows as each answer reads them."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, get_args

from speedstats.analysis.intake import Contents, Original
from speedstats.errors import SpeedstatsError
from speedstats.formats.histories import History, HistoryOptions, read_history
from speedstats.formats.tables import find_table, workbook
from speedstats.formats.text import decode_text, text_head, wide_encoding
from speedstats.game.levels import LEVELS
from speedstats.language import Message
from speedstats.library.schema import Row

Topic = Literal["encoding", "time_s", "level", "day_first", "time_ms", "result"]

ENCODINGS = ("gb18030", "big5", "cp932", "cp949", "cp1252", "cp1250", "cp1251")
_TOPICS: dict[str, Topic] = {
    "time_s": "time_s",
    "level": "level",
    "day_first": "day_first",
    "day_is_first": "day_first",
    "time_ms": "time_ms",
    "result": "result",
}
_SHOWN = ("started_at", "level", "time_s", "result", "bbbv", "player")
_ROWS_SHOWN = 3
_MOST_COLUMNS = 40
_HEAD_BYTES = 2**16


@dataclass(frozen=True)
class Answer:
    value: str | bool | None
    """A level, a heading, an encoding, or whether the day is first. None reads the table as it was read."""
    options: HistoryOptions
    rows: list[Row]
    """A few games as it reads them, without what a later question decides. For an encoding, their `text`."""
    loses_rows: bool = False


@dataclass(frozen=True)
class Question:
    topic: Topic
    answers: list[Answer]


def topic_of(doubt: str) -> Topic | None:
    """The question that would settle an error or a warning."""
    hint = doubt.hint if isinstance(doubt, Message) else None
    return _TOPICS.get(str(hint.values.get("key", hint.code))) if hint else None


def question_about(table: Original, contents: Contents, answered: Collection[Topic] = ()) -> Question | None:
    """The first thing to ask, if some answer would give other games than `contents` has."""
    if any(account.game_key for account in contents.accounts[:1]):
        return None
    doubts = [*(problem.line for problem in contents.problems), *contents.warnings]
    raised = set(map(topic_of, doubts))
    topics = [topic for topic in get_args(Topic) if topic in raised]
    if not (topics or contents.accounts):
        return None
    if "encoding" not in answered and (question := _about_encoding(table, contents)):
        return question
    questions = (_about(topic, table) for topic in topics if topic not in answered)
    return next(filter(None, questions), None)


def _head(data: bytes) -> bytes:
    """Each answer reads the table again, so a long one is cut."""
    if len(data) <= _HEAD_BYTES or workbook.recognises(data) or wide_encoding(data):
        return data
    return data[: data.rfind(b"\n", 0, _HEAD_BYTES) + 1] or data


def _read(data: bytes, options: HistoryOptions) -> History | None:
    with suppress(SpeedstatsError):
        return history if (history := read_history(data, options)).rows else None
    return None


def _reading(data: bytes, options: HistoryOptions, topic: Topic) -> tuple[dict[int, Row], bool]:
    """The games by line, and whether rows were lost. What a later question decides is assumed and hidden."""
    trials: dict[tuple[str, ...], HistoryOptions] = {(): options}
    if topic != "day_first" and options.day_first is None:
        trials["started_at",] = replace(options, day_first=True)
    for hidden, trial in trials.items():
        for level in (trial.level,) if trial.level or topic == "level" else (None, "expert"):
            if history := _read(data, replace(trial, level=level)):
                unknown = (*hidden, *(("level",) if level != trial.level else ()))
                shown = [key for key in _SHOWN if key not in unknown]
                rows = {r.line: {k: r.figures[k] for k in shown if r.figures.get(k)} for r in history.rows}
                return rows, bool(history.problems)
    return {}, False


def _ways(topic: Topic, data: bytes, options: HistoryOptions) -> Iterator[tuple[str | bool, HistoryOptions]]:
    if topic == "level":
        yield from ((level, replace(options, level=level)) for level in LEVELS)
    elif topic == "day_first":
        yield from ((first, replace(options, day_first=first)) for first in (True, False))
    else:
        others = {key: name for key, name in options.columns.items() if (topic, key) != ("time_ms", "time_s")}
        for heading in _headings(data, options):
            if heading not in others.values():
                yield heading, replace(options, columns={**others, topic: heading})


def _has_several_cells(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _headings(data: bytes, options: HistoryOptions) -> list[str]:
    with suppress(SpeedstatsError):
        for is_header in (_has_several_cells, any):  # a title above the table has one cell
            if table := find_table(data, is_header, options.sheet, encoding=options.encoding):
                return list(dict.fromkeys(filter(None, table.header.cells[:_MOST_COLUMNS])))
    return []


def _about(topic: Topic, table: Original) -> Question | None:
    data, options = _head(table.data), table.options
    now, loses_now = _reading(data, options, topic)
    ways: list[tuple[str | bool | None, HistoryOptions, dict[int, Row], bool]] = []
    for value, way in _ways(topic, data, options):
        rows, loses = _reading(data, way, topic)
        is_no_better = topic in ("result", "time_ms") and loses > loses_now
        if topic == "time_ms":  # the same column in another unit
            is_no_better |= any(
                abs(r["time_s"] * 1000 - now.get(n, r)["time_s"]) > 1 for n, r in rows.items()
            )
        if rows and not is_no_better:
            ways.append((value, way, rows, loses))
    if all(rows == now for _, _, rows, _ in ways):
        return None
    if now and all(rows != now for _, _, rows, _ in ways):
        ways.insert(0, (None, options, now, loses_now))
    # The rows that the answers read differently are the ones that help to choose.
    lines = sorted({line for _, _, rows, _ in ways for line in rows})
    lines.sort(key=lambda line: all(rows.get(line) == ways[0][2].get(line) for _, _, rows, _ in ways))
    answers = [
        Answer(value, way, [rows[line] for line in lines if line in rows][:_ROWS_SHOWN], loses)
        for value, way, rows, loses in ways
    ]
    return Question(topic, answers)


def _about_encoding(table: Original, contents: Contents) -> Question | None:
    """A code page is only ever guessed. That matters for a name, and for a table that could not be read."""
    data, options = table.data, table.options
    names = (account.figures.get("player") or "" for account in contents.accounts)
    if options.encoding or (contents.accounts and not contents.problems and all(map(str.isascii, names))):
        return None
    if workbook.recognises(data) or text_head(data) is None or wide_encoding(data) or _text(data, "utf-8"):
        return None
    texts = {encoding: text for encoding in ENCODINGS if (text := _text(data, encoding))}
    guess, head = decode_text(data), _head(data)
    answers: dict[tuple[str, ...], Answer] = {}
    for encoding, text in sorted(texts.items(), key=lambda item: item[1] != guess):
        way = replace(options, encoding=encoding)
        lines = tuple(line[:120] for line in text.split("\n") if not line.isascii())[:_ROWS_SHOWN]
        if contents.accounts or _reading(head, way, "encoding")[0] or _about("time_s", _with(table, way)):
            answers.setdefault(lines, Answer(encoding, way, [{"text": line} for line in lines]))
    if all(texts[str(answer.value)] == guess for answer in answers.values()):
        return None
    return Question("encoding", list(answers.values()))


def _with(table: Original, options: HistoryOptions) -> Original:
    return Original(table.name, table.data, options=options)


def _text(data: bytes, encoding: str) -> str:
    try:
        return decode_text(data, encoding=encoding)
    except SpeedstatsError:
        return ""
