"""The checks that leave a game out: the token, the dates, and being sent twice."""

from collections.abc import Iterable, Iterator

from speedstats.contests.entries import plain
from speedstats.contests.findings import Finding, about
from speedstats.contests.games import SentGame
from speedstats.contests.rules import Rules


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
