"""What the coach hands back: numbers and codes. Its English fields are worded when they are read."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from speedstats.career.intervals import Estimate, flat
from speedstats.coaching import text
from speedstats.language import ENGLISH, speaking

Topic = Literal[
    "hesitation",
    "wasted_left",
    "wasted_right",
    "wasted_chord",
    "unused_flags",
    "taken_back",
    "detours",
    "one_five",
    "needless_guesses",
]
Factor = Literal["moves", "rhythm", "pauses"]
Outside = Literal["slower", "faster"]


@dataclass(frozen=True)
class Seen:
    """What happens at a moment."""

    topic: Topic
    x: int
    y: int
    took_s: float
    cases: int = 1
    risk: float | None = None


@dataclass(frozen=True)
class Moment:
    """A place in a stored replay that shows the habit."""

    id: str
    at_s: float
    seen: Seen

    @property
    @speaking(ENGLISH)
    def shows(self) -> str:
        return text.shows(self)

    @property
    def command(self) -> str:
        return text.command(self)


@dataclass(frozen=True)
class Measured:
    """The figures that a cost comes from. Each topic has only some of them."""

    per_game: float
    each_s: float | None = None
    """What one case costs, or for a pattern and a flag with its chord, what it takes."""
    quick_s: float | None = None
    """What a plain move or a 1.5 click takes in its place. None with too few 1.5 clicks to time."""
    right_click_s: float | None = None
    """What a 1.5 click is then taken to save."""
    risk: float | None = None
    start_s: float | None = None
    """Guesses before this time are left out."""
    from_wins: bool = False
    """Whether the lost games were estimated from the risks in the wins."""


@dataclass(frozen=True, kw_only=True)
class Advice:
    topic: Topic
    pattern: str | None = None
    cost_s: Estimate | None = None
    """Estimated seconds per whole game. None for guesses, which cost wins and not time."""
    wins_lost: Estimate | None = None
    """The estimated share of wins that needless guesses throw away."""
    cases: int
    games: int
    """The games in which there was a case."""
    measured: Measured
    moment: Moment
    rough: bool = False
    """A first impression, from few games."""
    field_s: float | None = None
    """What the same habit costs players of this speed. None where there is no field, and for guesses."""
    excess_s: Estimate | None = None
    """`cost_s` less `field_s`."""

    @property
    @speaking(ENGLISH)
    def title(self) -> str:
        return text.title(self)

    @property
    @speaking(ENGLISH)
    def evidence(self) -> str:
        return text.evidence(self)

    @property
    @speaking(ENGLISH)
    def method(self) -> str:
        return text.method(self)

    @property
    @speaking(ENGLISH)
    def practice(self) -> str:
        return text.practice(self)

    def to_dict(self) -> dict[str, Any]:
        """Flat figures, so that a list of these makes a table."""
        keys = "topic pattern title cost_s wins_lost cases games evidence method practice rough field_s"
        record = {key: getattr(self, key) for key in keys.split()}
        record["moment"] = {key: getattr(self.moment, key) for key in ("id", "at_s", "shows", "command")}
        for key in ("cost_s", "wins_lost", "excess_s"):
            record |= flat(key, getattr(self, key))
        return record


@dataclass(frozen=True)
class Strength:
    """A habit that costs this player less than players of their speed, or else their best factor."""

    topic: Topic | Factor
    pattern: str | None
    excess_s: Estimate
    """Below 0."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | flat("excess_s", self.excess_s)


@dataclass(frozen=True)
class Compared:
    """The field that the advice is ranked against."""

    players: int
    credit: str
    outside: Outside | None
    """The player is beyond its speeds, and is compared with its nearest end."""


@dataclass(frozen=True, repr=False)
class Coaching:
    level: str | None
    games: int
    wins: int
    flagless: int
    game_s: float | None
    """The time of a whole game, which the costs are for. None with no game to coach from."""
    advice: list[Advice]
    """The largest excess over the field first, or with no field, the costliest."""
    rough: bool = False
    """The games were too few to be sure of anything, so any advice is a first impression."""
    strength: Strength | None = None
    compared: Compared | None = None

    def __repr__(self) -> str:
        return text.in_brief(self)

    def _repr_html_(self) -> str:
        return text.html(self)
