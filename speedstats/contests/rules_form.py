"""A contest's own rules as the fields of a form. They are kept, and checked, as the text of a rules file."""

import tomllib
import unicodedata
from contextlib import suppress
from typing import Any, get_args

from multidict import MultiMapping

from speedstats.contests.rules import BUILT_IN, LevelRule, as_toml, built_in_text
from speedstats.contests.store import ContestSettings
from speedstats.errors import SpeedstatsError
from speedstats.game import LEVELS, GameMode
from speedstats.language import _, translated
from speedstats.ui.names import level_name

Fields = dict[str, str | list[str]]

FORM = "form"
"""`Settings.rules`, when the own rules were typed in the fields."""
MODES = get_args(GameMode)


def labels() -> dict[str, str]:
    return {
        "best": _("Games that count"),
        "least_bbbv": _("Least 3BV"),
        "most_s": _("Seconds for a missing game"),
        "within_hours": _("Within this many hours"),
    }


def fields_of(settings: ContestSettings) -> Fields:
    """Also of rules with a mistake, so that it can be put right."""
    try:
        top = tomllib.loads(built_in_text(settings.rules) if settings.rules in BUILT_IN else _text(settings))
        return {
            **{
                f"{level}.{key}": str(top.get(level, {}).get(key, "")).removesuffix(".0")
                for level in LEVELS
                for key in LevelRule.__struct_fields__
            },
            "within_hours": str(top.get("within_hours", "")).removesuffix(".0"),
            "programs": ", ".join(top.get("programs", ())),
            "modes": top.get("modes", ["standard"]),
        }
    except (SpeedstatsError, tomllib.TOMLDecodeError):
        return fields_of(ContestSettings())


def _text(settings: ContestSettings) -> str:
    return settings.own_rules if settings.rules == FORM else as_toml(settings.as_rules())


def text_of(form: MultiMapping[Any]) -> str:
    """A level counts if it has a number of games. With no mode ticked, standard games do."""

    def typed(key: str) -> str:
        return unicodedata.normalize("NFKC", str(form.get(key, ""))).strip()

    levels = {
        level: {key: _number(typed(f"{level}.{key}")) for key in LevelRule.__struct_fields__}
        for level in LEVELS
        if _number(typed(f"{level}.best"))
    }
    programs = [name.strip() for name in typed("programs").replace("、", ",").split(",") if name.strip()]
    hours, modes = _number(typed("within_hours")), form.getall("modes", [])
    return as_toml({"within_hours": hours, "programs": programs, "modes": modes, "levels": levels})


def _number(text: str) -> float | str:
    """What is none stays text, for the reader of the rules to name."""
    with suppress(ValueError, OverflowError):
        number = float(text.replace(",", "."))
        return int(number) if number == int(number) else number
    return text


def problem(error: SpeedstatsError, settings: ContestSettings) -> str:
    """A mistake in the form is named by its field, and not by the file's key."""
    level, _dot, key = str(error.place).rpartition(".")
    if settings.rules == FORM and key in labels():
        error.place = f"{level_name(level)} / {labels()[key]}" if level else labels()[key]
    elif settings.rules == FORM and not any(f"[{name}]" in settings.own_rules for name in LEVELS):
        return _("Type how many games count, for one level or more.")
    return translated(error.line)
