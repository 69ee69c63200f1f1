"""What `profile` and `coach` hand back: numbers and codes. Their English fields are worded when read."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Literal

from speedstats.analysis.headings import Difference
from speedstats.career.intervals import Estimate, flat, is_sure
from speedstats.coaching import profile_text, text
from speedstats.coaching.yardstick import Outside
from speedstats.language import ENGLISH, speaking
from speedstats.ui.html import drawn
from speedstats.ui.numbers import seconds

Whom = Literal["faster", "field", "goal", "rival", "earlier", "best"]


@dataclass(frozen=True)
class Habit:
    """A heading under a factor."""

    figure: str
    cost_s: Estimate
    """Seconds a game, beside the others. A gain is below 0."""
    yours: float | None
    theirs: float | None
    behind: float | None
    """The cost in standard deviations of the field. None where there is no field."""

    @property
    def sure(self) -> bool:
        return is_sure(self.cost_s)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | flat("cost_s", self.cost_s) | {"sure": self.sure}


@dataclass(frozen=True)
class FactorCost:
    factor: str
    cost_s: Estimate
    yours: float | None
    theirs: float | None
    habits: list[Habit]
    """The costliest first. They add up to the factor."""

    @property
    def difference(self) -> Difference:
        parts = tuple(Difference(one.figure, one.cost_s.value, one.yours, one.theirs) for one in self.habits)
        return Difference(self.factor, self.cost_s.value, self.yours, self.theirs, parts)


@dataclass(frozen=True)
class Others:
    """Whom the player is compared with."""

    whom: Whom
    goal_s: float | None = None
    rival: str | None = None
    split: str | None = None
    game_s: float | None = None
    """Their usual time."""
    style: str | None = None
    wins: int | None = None
    """Of a rival, the earlier self or the best games."""
    players: int | None = None
    """In the field."""
    credit: str | None = None
    outside: Outside | None = None
    """The time that was asked for is beyond the field's."""


@dataclass(frozen=True, repr=False)
class Profile:
    level: str | None
    style: str | None
    wins: int
    game_s: float | None
    """The usual time, as Progress shows it."""
    others: Others
    factors: list[FactorCost] = field(default_factory=list)
    """The costliest first. They add up to `game_s` less the others'."""
    why_none: Literal["few_wins", "few_of_theirs", "no_field"] | None = None
    shares_s: dict[str, tuple[float, float]] = field(default_factory=dict)
    """Where each side's time goes."""
    in_place_of: tuple[str, str | None] | None = None
    """The main level and style, if they had too few replays."""

    def to_dicts(self) -> list[dict[str, Any]]:
        """A record for each factor."""
        shared = {"level": self.level, "style": self.style, "wins": self.wins, "game_s": self.game_s}
        return [
            {"factor": one.factor, **flat("cost_s", one.cost_s), "yours": one.yours, "theirs": one.theirs}
            | shared
            | {"others": asdict(self.others), "habits": [habit.to_dict() for habit in one.habits]}
            for one in self.factors
        ]

    def __repr__(self) -> str:
        return "\n".join([profile_text.headline(self), *profile_text.causes(self)])

    def _repr_html_(self) -> str:
        return drawn(profile_text.describe(self), level=3)


def _in_english(worded: Callable[[Any], str]) -> Any:
    return property(speaking(ENGLISH)(worded))


@dataclass(frozen=True)
class Moment:
    """A place in a stored replay that shows a habit."""

    id: str
    heading: str
    click: int
    x: int
    y: int
    at_s: float
    """Of the click before."""
    took_s: float
    """What the account gives this click under the heading."""

    shows = _in_english(text.shows)

    @property
    def command(self) -> str:
        return f"speedstats replay {self.id} --at {seconds(self.at_s)}"


@dataclass(frozen=True, kw_only=True)
class Advice:
    figure: str
    """Its heading, which `work_on` takes."""
    others: Others
    yours: float | None
    theirs: float | None
    cost_s: Estimate | None = None
    """All the seconds of a game under the heading. None for guesses, which cost wins and not time."""
    excess_s: Estimate | None = None
    """How many more than on the other side: the habit's cost in the profile."""
    wins_lost: Estimate | None = None
    cases: int
    games: int
    """Those in which there was a case."""
    moment: Moment
    rough: bool = False
    """A first impression, from few games."""
    beside: tuple[float, float] | None = None
    """On both sides, what decides the remedy: the flags, the share of 1.5 clicks, or the pauses."""

    title = _in_english(text.title)
    evidence = _in_english(text.evidence)
    method = _in_english(text.method)
    practice = _in_english(text.practice)

    @property
    def topic(self) -> str:
        return self.figure.partition(" ")[0]

    @property
    def pattern(self) -> str | None:
        return self.figure.partition(" ")[2] or None

    @property
    def field_s(self) -> float | None:
        return self.cost_s.value - self.excess_s.value if self.cost_s and self.excess_s else None

    def to_dict(self) -> dict[str, Any]:
        """Flat figures, so that a list of these makes a table."""
        keys = "topic pattern title yours theirs cases games evidence method practice rough field_s"
        record = {key: getattr(self, key) for key in keys.split()}
        for key in ("cost_s", "wins_lost", "excess_s"):
            record |= flat(key, getattr(self, key))
        return record | {"moment": {k: getattr(self.moment, k) for k in ("id", "at_s", "shows", "command")}}


@dataclass(frozen=True)
class Strength:
    """The habit that surely gains most."""

    topic: str
    pattern: str | None
    excess_s: Estimate


@dataclass(frozen=True)
class Change:
    """A habit that is surely not what it was."""

    figure: str
    since: date
    then: float
    now: float
    cost_s: float
    """Seconds a game. A gain is below 0."""


@dataclass(frozen=True, repr=False)
class Coaching:
    profile: Profile
    advice: list[Advice] = field(default_factory=list)
    """The largest excess first."""
    strength: Strength | None = None
    changes: list[Change] = field(default_factory=list)
    guesses: float | None = None
    """Needless ones in a win, if the other side makes fewer."""

    @property
    def level(self) -> str | None:
        return self.profile.level

    @property
    def games(self) -> int:
        return self.profile.wins

    def to_dicts(self) -> list[dict[str, Any]]:
        """A record for each piece of advice."""
        shared = {
            "game_s": self.profile.game_s,
            "strength": self.strength and asdict(self.strength) | flat("excess_s", self.strength.excess_s),
            "outside": self.profile.others.outside,
            "changes": [asdict(one) | {"since": one.since.isoformat()} for one in self.changes],
        }
        return [
            {"rank": n, "level": self.level} | one.to_dict() | shared for n, one in enumerate(self.advice, 1)
        ]

    def __repr__(self) -> str:
        return "\n".join(
            [repr(self.profile), *(text.heading(one, n) for n, one in enumerate(self.advice, 1))]
        )

    def _repr_html_(self) -> str:
        return drawn(text.describe(self), level=3)
