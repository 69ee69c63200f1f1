"""The standard board sizes, and what a ranked time needs on each."""

from dataclasses import dataclass

from speedstats.errors import UsageError, one_of, quoted
from speedstats.language import N_, message

CUSTOM = "custom"


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    title: str
    width: int
    height: int
    mines: int
    least_bbbv: int


LEVELS = {
    level.name: level
    for level in (
        Level("beginner", N_("Beginner"), 8, 8, 10, 2),
        Level("beginner_9x9", N_("Beginner 9x9"), 9, 9, 10, 2),
        Level("intermediate", N_("Intermediate"), 16, 16, 40, 30),
        Level("expert", N_("Expert"), 30, 16, 99, 100),
    )
}
_BY_SIZE = {
    (*sides, level.mines): level.name
    for level in LEVELS.values()
    for sides in ((level.width, level.height), (level.height, level.width))
}
_SHORT_NAMES = {
    "beg": "beginner",
    "8x8": "beginner",
    "9x9": "beginner_9x9",
    "int": "intermediate",
    "exp": "expert",
    "cus": CUSTOM,
}


def level_of(width: int, height: int, mines: int) -> str:
    """A level comes from the size, never from a file's label."""
    return _BY_SIZE.get((width, height, mines), CUSTOM)


def level_title(level: str) -> str:
    return LEVELS[level].title if level in LEVELS else N_("Custom")


def parse_level(text: str) -> str:
    """The level that a person means by `Expert`, `exp` or `9x9`."""
    word = str(text).strip().lower().replace("-", "_").replace(" ", "_")
    word = _SHORT_NAMES.get(word, word)
    if word not in LEVELS and word != CUSTOM:
        remedy = one_of([*LEVELS, CUSTOM])
        raise UsageError(message("{text} is not a level", text=quoted(text)), remedy)
    return word


def ranked_levels(beginner: str) -> dict[str, str]:
    """Each level that counts, and the ranking's name for it."""
    if (level := parse_level(beginner)) not in ("beginner", "beginner_9x9"):
        raise UsageError(
            message("{text} is not a size of Beginner", text=quoted(beginner)), message("use 8x8 or 9x9")
        )
    return {level: "beginner", "intermediate": "intermediate", "expert": "expert"}
