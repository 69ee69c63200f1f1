"""Each entry's sum of best games, and its place by the rules and the decisions."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from heapq import nsmallest
from operator import attrgetter
from typing import Any, Literal

from speedstats.contests.checks import CHECKS, Finding
from speedstats.contests.decisions import Decision
from speedstats.contests.entries import Entry, without_token
from speedstats.contests.games import SentGame
from speedstats.contests.rules import LevelRule, Rules

WhyUnused = Literal["not_won", "other_level", "low_bbbv"]


@dataclass(frozen=True)
class LevelScore:
    rule: LevelRule
    games: list[SentGame]
    """The best, fastest first."""

    @property
    def missing(self) -> int:
        return self.rule.best - len(self.games)

    def counts_as(self, game: SentGame) -> float:
        return min(game.time_s, self.rule.most_s)

    @property
    def sum_s(self) -> float:
        return round(sum(map(self.counts_as, self.games)) + self.missing * self.rule.most_s, 3)

    @property
    def to_beat(self) -> SentGame | None:
        """The game that a better one would push out. With none, any win under `most_s` lowers the sum."""
        return None if self.missing or self.games[-1].time_s >= self.rule.most_s else self.games[-1]


@dataclass(frozen=True)
class Score:
    levels: dict[str, LevelScore]
    window: tuple[datetime, datetime] | None = None
    """The best hours, under rules that count only so many."""

    @property
    def total_s(self) -> float:
        return round(sum(level.sum_s for level in self.levels.values()), 3)


def why_unused(game: SentGame, rules: Rules) -> WhyUnused | None:
    if game.result != "won":
        return "not_won"
    if game.level not in rules.levels:
        return "other_level"
    return "low_bbbv" if (game.bbbv or 0) < rules.levels[game.level].least_bbbv else None


def score(games: Iterable[SentGame], rules: Rules) -> Score:
    wins = [game for game in games if not why_unused(game, rules)]
    if not rules.within_hours:
        return Score(_levels(wins, rules))
    return min(_windows(wins, rules, timedelta(hours=rules.within_hours)), key=_merit)


def _merit(found: Score) -> tuple[float, int]:
    return found.total_s, sum(level.missing for level in found.levels.values())


def _levels(wins: Sequence[SentGame], rules: Rules) -> dict[str, LevelScore]:
    return {
        level: LevelScore(
            rule, nsmallest(rule.best, (w for w in wins if w.level == level), attrgetter("time_s"))
        )
        for level, rule in rules.levels.items()
    }


def _windows(wins: Sequence[SentGame], rules: Rules, length: timedelta) -> Iterable[Score]:
    """The best hours begin as some game does. A game must start and end within them.

    One with no date is here only because the organiser admitted it, and counts in any hours.
    """
    undated = [win for win in wins if not win.dates]
    dated = sorted(((*dates, win) for win in wins if (dates := win.dates)), key=lambda row: row[0])
    starts = [start for start, _, _ in dated]
    for first, opening in enumerate(starts):
        closing = opening + length
        inside = [win for _, end, win in dated[first : bisect_right(starts, closing)] if end <= closing]
        yield Score(_levels(inside + undated, rules), (opening, closing))
    if not dated:
        yield Score(_levels(undated, rules))


State = Literal["marked", "left_out", "noted", "decided"]
"""A `marked` game waits for a decision. What is `noted` is about no one game."""

_ALWAYS_IN_JSON = ("beginner", "intermediate", "expert")


@dataclass(frozen=True, repr=False)
class Placed:
    """An entry with its score. One with no game that could be read has neither a score nor a rank."""

    entry: Entry
    name: str
    """The player's, without the token. If several entries have it, the entry's name follows."""
    games: list[SentGame]
    """Each once."""
    findings: list[Finding]
    decisions: dict[str, Decision]
    unused: Mapping[WhyUnused, int]
    score: Score | None
    rank: int | None = None

    @property
    def total_s(self) -> float | None:
        return self.score.total_s if self.score else None

    def level_s(self, level: str) -> float | None:
        return self.score.levels[level].sum_s if self.score and level in self.score.levels else None

    @cached_property
    def counted(self) -> list[SentGame]:
        return [game for level in self.score.levels.values() for game in level.games] if self.score else []

    @cached_property
    def counted_ids(self) -> set[str]:
        return {game.id for game in self.counted}

    @property
    def undecided(self) -> list[Finding]:
        """Those that bear on the sum come first."""
        is_open = {"marked", "noted"}
        findings = (
            f
            for f in self.findings
            if (state := self.state(f)) in is_open or (f.leaves_out and state != "decided")
        )
        return sorted(findings, key=lambda finding: self.counted_ids.isdisjoint(g.id for g in finding.games))

    @cached_property
    def left_out(self) -> set[str]:
        """The games that break a rule which the organiser has not waived."""
        return _left_out(self.findings, self.decisions)

    def waiting_in(self, findings: Iterable[Finding]) -> list[SentGame]:
        """A game that is left out anyway waits for no decision on its marks."""
        games = ((one, game) for one in findings for game in _unsettled(one, self.decisions))
        return list({g.id: g for one, g in games if one.leaves_out or g.id not in self.left_out}.values())

    def state(self, finding: Finding) -> State:
        if finding.games and not _unsettled(finding, self.decisions):
            return "decided"
        if finding.leaves_out or (finding.games and not self.waiting_in([finding])):
            return "left_out"
        return "marked" if finding.games else "noted"

    def games_in(self, state: State) -> list[SentGame]:
        """Those that are marked, or left out, and that the organiser has not decided on."""
        return self.waiting_in(finding for finding in self.findings if self.state(finding) == state)

    @cached_property
    def findings_of(self) -> dict[str, list[Finding]]:
        """By the id of the game."""
        found: dict[str, list[Finding]] = {game.id: [] for game in self.games}
        for finding in self.findings:
            for game in finding.games:
                found[game.id].append(finding)
        return found

    @property
    def decided(self) -> list[tuple[Decision, list[SentGame]]]:
        """The games that have one verdict for one reason, together. `checks` are the rules that it waives."""
        groups: dict[Decision, list[SentGame]] = {}
        for game in self.games:
            if decision := self.decisions.get(game.id):
                broken = {one.check for one in self.findings_of[game.id] if one.leaves_out}
                waived = tuple(
                    check for check in decision.checks if check in broken and decision.verdict == "admit"
                )
                groups.setdefault(Decision(decision.verdict, decision.reason, waived), []).append(game)
        return list(groups.items())

    def to_dict(self) -> dict[str, Any]:
        levels = self.score.levels if self.score else {}
        return {
            "rank": self.rank,
            "entry": self.entry.name,
            "player": self.entry.player,
            "total_s": self.total_s,
            **{f"{level}_s": self.level_s(level) for level in (*_ALWAYS_IN_JSON, *levels)},
            "replays": len(self.entry.games),
            "unused": dict(self.unused),
            "other_files": self.entry.other_files,
            "window": self.score and self.score.window,
            "counted": [_record(game) for game in self.counted],
            "to_beat": {name: level.to_beat and _record(level.to_beat) for name, level in levels.items()},
            "findings": [finding.to_dict() | {"state": self.state(finding)} for finding in self.findings],
            "decisions": [
                {"game": game.id, "file": game.file, "verdict": decision.verdict, "reason": decision.reason}
                | {"waives": list(decision.checks)}
                for decision, games in self.decided
                for game in games
            ],
        }

    def __repr__(self) -> str:
        return f"<Placed {self.rank}: {self.name!r}, {self.total_s} s>"


def _record(game: SentGame) -> dict[str, Any]:
    return {key: getattr(game, key) for key in ("id", "file", "level", "time_s", "bbbv", "started_at")}


def _unsettled(finding: Finding, decisions: Mapping[str, Decision]) -> list[SentGame]:
    return [g for g in finding.games if not (g.id in decisions and decisions[g.id].settles(finding.check))]


def _left_out(findings: Iterable[Finding], decisions: Mapping[str, Decision]) -> set[str]:
    return {game.id for finding in findings if finding.leaves_out for game in _unsettled(finding, decisions)}


def place(
    entry: Entry,
    games: list[SentGame],
    findings: list[Finding],
    rules: Rules,
    decisions: Mapping[str, Decision],
) -> Placed:
    own = {game.id: decisions[game.id] for game in games if game.id in decisions}
    out = {id for id, decision in own.items() if decision.verdict == "exclude"}
    out |= _left_out(findings, own)
    scored = score((game for game in games if game.id not in out), rules) if games else None
    short = {name: level for name, level in scored.levels.items() if level.missing} if scored else {}
    too_few = [
        Finding(
            "too_few_games", entry.name, {"level": name, "games": len(level.games), "needed": level.rule.best}
        )
        for name, level in short.items()
    ]
    if not games and not entry.errors:
        too_few = [Finding("too_few_games", entry.name, {"level": None, "games": 0})]
    return Placed(
        entry,
        without_token(entry.player or entry.name, rules.token),
        games,
        sorted([*findings, *too_few], key=lambda finding: CHECKS.index(finding.check)),
        own,
        Counter(why for game in games if (why := why_unused(game, rules))),
        scored,
    )


def ranked(entrants: Sequence[Placed]) -> list[Placed]:
    """The lowest sum wins, and equal sums share a rank."""
    ranks: dict[float, int] = {}
    in_order = sorted(entrants, key=lambda placed: (placed.score is None, placed.total_s, placed.entry.name))
    uses = Counter(placed.name for placed in entrants)
    return [
        replace(
            placed,
            name=placed.name if uses[placed.name] == 1 else f"{placed.name} ({placed.entry.name})",
            rank=ranks.setdefault(placed.score.total_s, position) if placed.score else None,
        )
        for position, placed in enumerate(in_order, 1)
    ]
