"""A contest's rules, from a small TOML file."""

import os
import re
import tomllib
from collections.abc import Mapping
from datetime import date, datetime
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from speedstats.errors import FormatError, LimitError, UsageError, at_line, in_file, one_of, quoted
from speedstats.files import typed_path
from speedstats.filters import Day, period
from speedstats.formats.reading import load
from speedstats.formats.text import decode_text
from speedstats.game import LEVELS, GameMode
from speedstats.language import Message, message
from speedstats.library.settings import find_zone

BUILT_IN = ("golden-sheep", "weekly")
# Rules take under 1,000 characters, and tomllib's time and memory grow with the square of a key's length.
_MOST_CHARACTERS = 10_000
_WIDEST_CHARACTER = 4  # bytes
_PLAIN_SPACES = str.maketrans("\xa0\u3000", "  ")  # from a web page or a Chinese keyboard


class LevelRule(Struct, frozen=True):
    best: int
    """How many games count."""
    most_s: float
    """What a missing or slower game counts as."""
    least_bbbv: int = 0


class Rules(Struct, frozen=True):
    name: str
    levels: dict[str, LevelRule]
    token: str | None = None
    since: str | None = None
    until: str | None = None
    within_hours: float | None = None
    programs: tuple[str, ...] = ()
    """A part of the name of each program that is allowed. With none, any is."""
    modes: tuple[GameMode, ...] = ("standard",)
    zone: str | None = None
    """The time zone of the dates. With none, it is the library's."""

    def given(
        self, token: str | None = None, since: Day = None, until: Day = None, zone: str | None = None
    ) -> "Rules":
        """With the organiser's own token, dates and time zone, where there are any."""
        typed = {"token": token, "since": since, "until": until, "zone": zone}
        texts = {key: str(value or "").strip() for key, value in typed.items()}
        rules = replace(self, **{key: text for key, text in texts.items() if text})
        if rules.zone:
            find_zone(rules.zone)
        start, end = rules.dates
        if start >= end:
            raise UsageError(
                message("the contest ends before it starts"), message("check its first and last dates")
            )
        return rules

    @property
    def dates(self) -> tuple[datetime, datetime]:
        """The first moment at which a game may start, and the first at which it may not."""
        return (
            period(self.since)[0] if self.since else datetime.min,
            period(self.until)[1] if self.until else datetime.max,
        )


# For each key, its type and what to write.
_Keys = Mapping[str, tuple[Any, Message]]
_TEXT = str, message("write a text in quotes")
_DAY = str, message("write it like 2025, 2025-03 or 2025-03-31")
_ZONE = str, message("use a name such as Asia/Shanghai")
_TABLE = dict, message("write the level in square brackets, on a line of its own")
_TOP: _Keys = {
    "name": _TEXT,
    "token": _TEXT,
    "since": _DAY,
    "until": _DAY,
    "zone": _ZONE,
    "within_hours": (Annotated[float, Meta(gt=0, le=10**4)], message("write a number above 0, such as 2")),
    "programs": (tuple[str, ...], message("write a list like {example}", example='["Arbiter"]')),
    "modes": (
        Annotated[tuple[GameMode, ...], Meta(min_length=1)],
        message("write a list like {example}", example='["standard", "no_guess"]'),
    ),
    **dict.fromkeys(LEVELS, _TABLE),
}
_LEVEL: _Keys = {
    "best": (Annotated[int, Meta(ge=1, le=10**4)], message("write how many games count, such as 5")),
    "most_s": (
        Annotated[float, Meta(gt=0, le=10**6)],
        message("write the seconds that a missing game counts as, such as 60"),
    ),
    "least_bbbv": (Annotated[int, Meta(ge=0)], message("write the least 3BV, such as 30")),
}


def read_rules(source: str | os.PathLike[str]) -> Rules:
    """The built-in rules of this name, or those in this file."""
    name = os.fspath(source)
    if name.lower() in BUILT_IN:
        return parse_rules(built_in_text(name.lower()), name)
    if not os.path.lexists(typed_path(name)):
        remedy = message("give a rules file, or one of these: {choices}", choices=", ".join(BUILT_IN))
        raise UsageError(message("there are no rules called {name}", name=quoted(name, 200)), remedy)
    with in_file(name):
        _check_length(len(data := load(name)) // _WIDEST_CHARACTER)
        return parse_rules(decode_text(data), Path(name).stem)


def _check_length(characters: int) -> None:
    if characters > _MOST_CHARACTERS:
        cause = message("the rules are longer than the limit of 10,000 characters")
        raise LimitError(cause, message("check that it is the right file"))


def built_in_text(name: str) -> str:
    return (files(__package__) / f"{name}.toml").read_text(encoding="utf-8")


def parse_rules(text: str, name: str) -> Rules:
    """`name` is for rules that give none."""
    _check_length(len(text))
    top = _checked(_document(text.translate(_PLAIN_SPACES)), _TOP)
    levels = {level: _level(top.pop(level), level) for level in LEVELS if level in top}
    if not levels:
        remedy = message("add a level, such as {example}", example="[expert]")
        raise FormatError(message("these rules count no level"), remedy)
    return Rules(**{"name": name, **top}, levels=levels).given()


def as_toml(rules: Rules | Mapping[str, Any]) -> str:
    """What `parse_rules` reads back. Texts, numbers and lists of them are written as in JSON."""

    def lines(values: Mapping[str, Any]) -> list[str]:
        return [f"{key} = {msgspec.json.encode(value).decode()}" for key, value in values.items() if value]

    top = msgspec.to_builtins(rules)
    levels = (["", f"[{level}]", *lines(rule)] for level, rule in top.pop("levels").items())
    return "\n".join([*lines(top), *(line for level in levels for line in level), ""])


def _document(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        raise FormatError(
            message("{text} cannot be read as a rule", text=quoted(lines[line - 1].strip())),
            message("give each key once, like {number} or {text}", number="best = 5", text='token = "G123"'),
            place=at_line(line),
        ) from None


def _level(table: Mapping[str, Any], level: str) -> LevelRule:
    values = _checked(table, _LEVEL, f"{level}.")
    for key in ("best", "most_s"):
        if key not in values:
            raise FormatError(message("this key is missing"), _LEVEL[key][1], place=f"{level}.{key}")
    return LevelRule(**values)


def _checked(table: Mapping[str, Any], keys: _Keys, above: str = "") -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        if key not in keys:
            remedy = one_of(keys)
            if key in _TOP:
                remedy = message("move it above the first level")
            place = above + (key if key.isidentifier() and len(key) < 40 else quoted(key))
            raise FormatError(message("the rules have no such key here"), remedy, place=place)
        kind, remedy = keys[key]
        try:
            if keys[key] is _DAY:
                period(value := str(value) if isinstance(value, date | int) else value)
            values[key] = msgspec.convert(value, kind)
            if keys[key] is _ZONE and value:
                find_zone(value)
        except (msgspec.ValidationError, UsageError):
            cause = message("{text} is not possible here", text=quoted(value))
            raise FormatError(cause, remedy, place=above + key) from None
    return values
