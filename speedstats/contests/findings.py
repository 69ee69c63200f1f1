"""What a check has to say about a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from speedstats.contests.games import SentGame

# The gravest come first, and this is the order in which they are shown.
Check = Literal[
    "unreadable",
    "same_game",
    "same_board",
    "too_fast",
    "false_win",
    "false_time",
    "false_bbbv",
    "overlap",
    "stamps",
    "few_events",
    "program",
    "mode",
    "editable",
    "several_names",
    "too_few_games",
    "no_token",
    "outside_dates",
    "sent_twice",
]
CHECKS: tuple[Check, ...] = get_args(Check)
LEAVING_OUT: frozenset[Check] = frozenset({"no_token", "outside_dates", "sent_twice"})
"""The other checks only mark a game, which counts until the organiser excludes it."""


@dataclass(frozen=True, slots=True)
class Finding:
    check: Check
    file: str
    evidence: Mapping[str, Any]
    games: Sequence[SentGame] = ()
    """Those that a decision would be about. There are none for a file that is unreadable, or a mere copy."""
    other: SentGame | None = None
    """The game that it has in common, or clashes with."""

    @property
    def leaves_out(self) -> bool:
        return self.check in LEAVING_OUT

    def to_dict(self) -> dict[str, Any]:
        evidence = {**self.evidence, **({"other_file": self.other.file} if self.other else {})}
        return {
            "check": self.check,
            "file": self.file,
            "evidence": evidence,
            "games": [game.id for game in self.games if game.id],
        }


def about(game: SentGame, check: Check, other: SentGame | None = None, **evidence: Any) -> Finding:
    return Finding(check, game.file, evidence, (game,), other)


def by_check(findings: Iterable[Finding]) -> dict[Check, list[Finding]]:
    """So that a point is made once for an entry, however many of its games it concerns."""
    groups: dict[Check, list[Finding]] = {check: [] for check in CHECKS}
    for finding in findings:
        groups[finding.check].append(finding)
    return {check: group for check, group in groups.items() if group}
