"""What the coach hands back."""

from dataclasses import asdict, dataclass
from html import escape
from typing import Any

from speedstats.analysis.summary import counted, percent, seconds
from speedstats.career.intervals import Estimate


@dataclass(frozen=True)
class Moment:
    """A place in a stored replay that shows the habit."""

    id: str
    at_s: float
    shows: str

    @property
    def command(self) -> str:
        return f"speedstats replay {self.id} --at {seconds(max(self.at_s, 0))}"


@dataclass(frozen=True, kw_only=True)
class Advice:
    topic: str
    """`hesitation`, `wasted_left`, `wasted_right`, `wasted_chord`, `unused_flags`, `taken_back`, `one_five`,
    `detours` or `needless_guesses`."""
    pattern: str | None = None
    title: str
    cost_s: Estimate | None = None
    """Estimated seconds per whole game. None for guesses, which cost wins and not time."""
    wins_lost: Estimate | None = None
    """The estimated share of wins that needless guesses throw away."""
    cases: int
    games: int
    """The games in which there was a case."""
    evidence: str
    method: str
    practice: str
    moment: Moment

    @property
    def cost(self) -> str:
        if lost := self.wins_lost:
            ends = f"{percent(lost.low)} to {percent(lost.high)}"
            return f"they throw away about {percent(lost.value)} of your wins ({ends})"
        assert self.cost_s
        return "about {:.2f} s a game ({:.2f} to {:.2f})".format(*asdict(self.cost_s).values())

    def sentences(self) -> dict[str, str]:
        sample = f"Sample: {counted(self.cases, 'case')} in {counted(self.games, 'game')}."
        return {
            "Evidence": f"{self.evidence} {sample}",
            "Estimate": self.method,
            "Practise": self.practice,
            "Watch": self.moment.shows,
        }

    def to_dict(self) -> dict[str, Any]:
        """Flat figures, so that a list of these makes a table."""
        record = asdict(self)
        for key in ("cost_s", "wins_lost"):
            ends = record[key] or {}
            record |= {key: ends.get("value"), f"{key}_low": ends.get("low"), f"{key}_high": ends.get("high")}
        record["moment"]["command"] = self.moment.command
        return record


@dataclass(frozen=True, repr=False)
class Coaching:
    level: str | None
    games: int
    summary: str
    """What was looked at, or why there is no advice."""
    advice: list[Advice]
    """The costliest first."""

    def headed(self) -> list[tuple[str, Advice]]:
        return [(f"{n}. {one.title}: {one.cost}", one) for n, one in enumerate(self.advice, 1)]

    def __repr__(self) -> str:
        return "\n".join([self.summary, *(heading for heading, _ in self.headed())])

    def _repr_html_(self) -> str:
        parts = [f"<p>{escape(self.summary)}</p>"]
        for heading, one in self.headed():
            lines = [f"<b>{topic}.</b> {escape(text)}" for topic, text in one.sentences().items()]
            parts.append(f"<h4>{escape(heading)}</h4><p>{'<br>'.join(lines)}")
            parts.append(f" <code>{escape(one.moment.command)}</code></p>")
        return "".join(parts)
