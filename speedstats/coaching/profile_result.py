"""What `profile` hands back: numbers and codes."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from speedstats.career.intervals import Estimate, flat, is_sure
from speedstats.coaching import profile_text
from speedstats.coaching.advice import Factor, Outside

_CLEAR_SPREADS = 0.5

Verdict = Literal["worse", "better"]
Whom = Literal["field", "goal", "rival", "earlier"]
WhyNoProfile = Literal["few_wins", "few_of_theirs", "no_field"]


@dataclass(frozen=True)
class Habit:
    """A figure under a factor."""

    figure: str
    yours: float
    theirs: float
    behind: float | None
    """How much worse yours is, in standard deviations of the field. None if neither way is better."""
    sure: bool
    """Whether the difference is more than chance."""

    @property
    def verdict(self) -> Verdict | None:
        """Many games make a small difference sure, so it must also be large enough to matter."""
        if not self.sure or self.behind is None or abs(self.behind) < _CLEAR_SPREADS:
            return None
        return "worse" if self.behind > 0 else "better"


@dataclass(frozen=True)
class FactorCost:
    factor: Factor
    cost_s: Estimate
    """Estimated seconds a game, beside the others. A gain is below 0."""
    yours: float
    theirs: float
    habits: list[Habit]
    """The furthest behind first."""

    @property
    def sure(self) -> bool:
        return is_sure(self.cost_s)

    @property
    def verdict(self) -> Verdict | None:
        return None if not self.sure else "worse" if self.cost_s.value > 0 else "better"


@dataclass(frozen=True)
class Others:
    """Whom the player is compared with."""

    whom: Whom
    goal_s: float | None = None
    rival: str | None = None
    split: str | None = None
    game_s: float | None = None
    """Their usual time on boards like the player's."""
    style: str | None = None
    wins: int | None = None
    """Of a rival or the earlier self."""
    players: int | None = None
    """In the field."""
    credit: str | None = None
    outside: Outside | None = None
    """The player, or the goal, is beyond the field. The others are then at its nearest end."""


@dataclass(frozen=True, repr=False)
class Profile:
    level: str | None
    style: str | None
    wins: int
    game_s: float | None
    """The usual time of these wins."""
    others: Others
    factors: list[FactorCost] = field(default_factory=list)
    """The costliest first."""
    why_none: WhyNoProfile | None = None

    def to_dicts(self) -> list[dict[str, Any]]:
        """A record for each factor."""
        shared = {"level": self.level, "style": self.style, "wins": self.wins, "game_s": self.game_s}
        return [
            {
                "factor": one.factor,
                **flat("cost_s", one.cost_s),
                "yours": one.yours,
                "theirs": one.theirs,
                **shared,
                "others": asdict(self.others),
                "habits": [asdict(habit) for habit in one.habits],
            }
            for one in self.factors
        ]

    def __repr__(self) -> str:
        return profile_text.in_brief(self)

    def _repr_html_(self) -> str:
        return profile_text.html(self)
