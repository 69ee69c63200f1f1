"""The checks that leave a game out or mark it. docs/reference/methods.md has the figures behind them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, get_args

from speedstats.contests.entries import Entry, plain, player_key
from speedstats.contests.games import BURST_CLICKS, SentGame
from speedstats.contests.rules import Rules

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


def has_token(game: SentGame, token: str | None) -> bool:
    if not token or plain(token) in plain(game.player):
        return True
    return bool(game.token_field and game.token_field.has(token, plain))


def admission(games: Iterable[SentGame], rules: Rules) -> tuple[list[SentGame], list[Finding]]:
    """Each game of an entry once, and the findings. Of two copies, one that breaks no rule is kept."""
    start, end = rules.dates
    needs_date = bool(rules.since or rules.until or rules.within_hours)

    def broken(game: SentGame) -> Iterator[Finding]:
        if not has_token(game, rules.token):
            yield about(game, "no_token", player=game.player, token=rules.token)
        if not start <= game.started_at < end if game.started_at else needs_date:
            yield about(game, "outside_dates", started_at=game.started_at)

    kept: dict[str, SentGame] = {}
    findings = []
    for game, faults in sorted(((game, [*broken(game)]) for game in games), key=lambda pair: len(pair[1])):
        first = kept.setdefault(game.game_key, game)
        findings += faults if first is game else [Finding("sent_twice", game.file, {}, other=first)]
    return list(kept.values()), findings


MOST_STAMP_GAP_MS = 100
LEAST_EVENTS_PER_BBBV = 10
LEAST_BURST_MS = 900
MOST_CELLS_PER_S = 32
LEAST_PRESS_MS = 30
_MOST_OVERLAP_S = 1  # some formats have whole seconds


def check_entries(
    entries: Sequence[Entry], rules: Rules, excluded: Collection[str] = ()
) -> list[tuple[list[SentGame], list[Finding]]]:
    """For each entry: its games without the copies, and what every check finds.

    A game whose number is `excluded` no longer marks the one that it may have copied.
    """
    checked = [admission(entry.games, rules) for entry in entries]
    boards = defaultdict(list)
    for games, _ in checked:
        for game in games:
            boards[game.board_key].append(game)
    for entry, (games, findings) in zip(entries, checked, strict=True):
        findings += [Finding("unreadable", e.file or entry.name, {"problem": e.line}) for e in entry.errors]
        findings += [*_other_names(entry, games, rules.token), *_overlaps(games)]
        for game in games:
            findings += [
                *_repeats(game, boards, excluded),
                *_claims(game),
                *_hand(game),
                *_origin(game, rules),
            ]
        findings.sort(key=lambda finding: CHECKS.index(finding.check))
    return checked


def _repeats(
    game: SentGame, boards: Mapping[bytes | None, Sequence[SentGame]], excluded: Collection[str]
) -> Iterator[Finding]:
    """Both games are marked: nothing in them tells which is the copy."""
    alike = boards[game.board_key]
    if excluded and game.id not in excluded and alike[1:]:
        alike = [other for other in alike if other.id not in excluded]
    if len(alike) < 2:
        return
    if twin := next(
        (other for other in alike if other.game_key == game.game_key and other is not game), None
    ):
        yield about(game, "same_game", twin)
    else:
        other = alike[alike[0] is game]
        yield about(game, "same_board", other, turned=other.turn != game.turn)


def _claims(game: SentGame) -> Iterator[Finding]:
    if game.false_win:
        yield about(game, "false_win", result=game.result)
    if game.claimed_time_s is not None and abs(game.claimed_time_s - game.time_s) > 0.0005:
        yield about(game, "false_time", claimed_s=game.claimed_time_s, time_s=game.time_s)
    if game.claimed_bbbv is not None and game.claimed_bbbv != game.bbbv:
        yield about(game, "false_bbbv", claimed=game.claimed_bbbv, bbbv=game.bbbv)
    if game.stamped_ms is not None and abs(game.stamped_ms - round(game.time_s * 1000)) > MOST_STAMP_GAP_MS:
        yield about(game, "stamps", stamped_s=game.stamped_ms / 1000, time_s=game.time_s)


def _hand(game: SentGame) -> Iterator[Finding]:
    if game.result == "won" and game.events and game.events < LEAST_EVENTS_PER_BBBV * (game.bbbv or 0):
        yield about(game, "few_events", events=game.events, bbbv=game.bbbv, least=LEAST_EVENTS_PER_BBBV)
    if not (pace := game.pace):
        return
    if pace.burst_ms is not None and pace.burst_ms < LEAST_BURST_MS:
        yield about(
            game, "too_fast", what="clicks", value=pace.burst_ms, limit=LEAST_BURST_MS, clicks=BURST_CLICKS
        )
    elif pace.cells_per_s > MOST_CELLS_PER_S:
        yield about(game, "too_fast", what="moves", value=round(pace.cells_per_s, 1), limit=MOST_CELLS_PER_S)
    elif pace.press_ms is not None and pace.press_ms < LEAST_PRESS_MS:
        yield about(game, "too_fast", what="presses", value=round(pace.press_ms, 1), limit=LEAST_PRESS_MS)


def _origin(game: SentGame, rules: Rules) -> Iterator[Finding]:
    if rules.programs and not any(plain(program) in plain(game.program) for program in rules.programs):
        yield about(game, "program", program=game.program)
    if game.game_mode not in rules.modes:
        yield about(game, "mode", mode=game.game_mode)
    if game.editable:
        yield about(game, "editable")


def _other_names(entry: Entry, games: Sequence[SentGame], token: str | None) -> Iterator[Finding]:
    """Said once for the entry: players often change their names."""
    usual = player_key(entry.usual_name, token)
    if others := [game for game in games if game.player and player_key(game.player, token) != usual]:
        names = list(dict.fromkeys((game.player or "").strip() for game in others))
        yield Finding("several_names", others[0].file, {"player": entry.usual_name, "names": names}, others)


def _overlaps(games: Sequence[SentGame]) -> Iterator[Finding]:
    """A UTC stamp is not compared with a wall clock. Clone's one stamp may be the start or the end."""
    in_utc = ((game.in_zone("UTC").dates, game) for game in games)  # summer time repeats an hour
    dated = [(*dates, game) for dates, game in in_utc if dates and "clone" not in plain(game.program)]
    latest: dict[bool, tuple[datetime, SentGame]] = {}
    found: dict[str, Finding] = {}
    for start, end, game in sorted(dated, key=lambda row: row[0]):
        is_utc = game.utc_offset_min is not None
        busy_until, earlier = latest.get(is_utc, (start, game))
        if (shared_s := (min(busy_until, end) - start).total_seconds()) > _MOST_OVERLAP_S:
            for one, other in ((earlier, game), (game, earlier)):
                found.setdefault(one.game_key, about(one, "overlap", other, overlap_s=round(shared_s, 3)))
        if end >= busy_until:
            latest[is_utc] = end, game
    yield from found.values()
