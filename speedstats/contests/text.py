"""A contest's results and a leaderboard, in words and as blocks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from speedstats.contests.checks import Finding, by_check
from speedstats.contests.checks_text import check_name, evidence, heading, line, what_and_where
from speedstats.contests.decisions import Decision
from speedstats.contests.games import SentGame
from speedstats.contests.results import LevelScore, Placed, State
from speedstats.contests.rules import Rules
from speedstats.formats.rankings import LEVEL_KEYS, SCORES
from speedstats.language import _, joined, ngettext, pgettext
from speedstats.replay.text import why_not_rankable
from speedstats.ui.blocks import Block, Details, GameLink, Heading, Items, Lead, Line, Note, Table, Tag, Text
from speedstats.ui.names import level_name, mode_name
from speedstats.ui.numbers import UNKNOWN, listed, minute, number, seconds, sentences, side_by_side

if TYPE_CHECKING:
    from speedstats.contests.contest import Contest
    from speedstats.contests.leaderboard import Leaderboard


def describe(contest: Contest, *, details: bool = False) -> list[Block]:
    """`details` adds every finding, and the counted games."""
    return [
        *summary(contest, title(contest)),
        *(_to_beat_next(contest) if contest.is_own else [places(contest, with_entries=True)]),
        *(block for placed in contest.entrants for block in _entry(placed, contest, details=details)),
        Note(_how_checked(contest)),
        Details([_other_rules(contest)]),
    ]


def summary(contest: Contest, title: str | None = None) -> list[Block]:
    return [
        Lead(joined(": ", title, headline(contest))),
        Text([waiting(contest), hours(contest.rules), other_files(contest.other_files)]),
    ]


def _other_rules(contest: Contest) -> Text:
    """The summary has the hours."""
    return Text([text for text in rule_sentences(contest.rules) if text != hours(contest.rules)])


def rules_and_checks(contest: Contest) -> list[Block]:
    """For a page. It has a summary only if it has entrants."""
    rules = _other_rules(contest) if contest.entrants else Text(rule_sentences(contest.rules))
    return [rules, Note(_how_checked(contest))]


def places(contest: Contest, *, with_entries: bool = False) -> Table:
    """`with_entries` is for a front where a name cannot lead to its entry."""

    def cells(placed: Placed) -> list[str]:
        times = map(seconds, (*map(placed.level_s, contest.rules.levels), placed.total_s))
        entry = [placed.entry.name] * with_entries
        return [number(placed.rank, 0), placed.name, *times, *entry, status(placed)]

    *before, checks = heads(contest.rules)
    columns = [*before, *[_("Entry")] * with_entries, checks]
    return Table(columns, [*map(cells, contest.entrants)], strong=len(before) - 1)


def _to_beat_next(contest: Contest) -> Iterator[Block]:
    for placed in contest.entrants:
        rows = [
            (
                level_name(name),
                seconds(level.sum_s),
                to_beat(level),
                level.to_beat.id if level.to_beat else "",
            )
            for name, level in (placed.score.levels.items() if placed.score else ())
        ]
        yield Table((_("Level"), ">" + _("Sum"), _("What to beat next"), _("Game")), rows)
        yield Text([window(placed)])


def _entry(placed: Placed, contest: Contest, *, details: bool) -> Iterator[Block]:
    found = findings(placed, every=details, with_ids=True)
    if not contest.is_own and (found or placed.decisions or details):
        yield Heading(joined(": ", placed.entry.name, placed.name))
    yield from (items for items, _about in (*found, *decisions(placed, with_ids=True)))
    if details:
        yield Text([sent(placed), None if contest.is_own else window(placed)])
        for level in placed.score.levels if placed.score else ():
            yield from counted(placed, level, with_files=True)


def findings(
    placed: Placed, *, every: bool = False, with_ids: bool = False
) -> list[tuple[Items, list[Finding]]]:
    """Those of each state and check, with what a form beside them decides on. `decisions` has the decided.

    `with_ids` is for a front where a decision takes a game's number.
    """

    def lines(finding: Finding) -> Iterator[Line]:
        if not finding.games:
            yield what_and_where(finding)
        for n, game in enumerate(finding.games):
            tags = [Tag(_("In the sum"))] * (game.id in placed.counted_ids)
            yield _game(game, with_ids), game.file if n else what_and_where(finding), *tags

    shown = [
        one for one in (placed.findings if every else placed.undecided) if placed.state(one) != "decided"
    ]
    return [
        (Items(joined(": ", state_name(state), heading(group)), [*chain(*map(lines, group))]), group)
        for state in dict.fromkeys(map(placed.state, shown))
        for group in by_check(one for one in shown if placed.state(one) == state).values()
    ]


def decisions(placed: Placed, *, with_ids: bool = False) -> list[tuple[Items, list[SentGame]]]:
    """Each verdict with its reason, and the games that it is about."""

    def said(game: SentGame) -> Line:
        found = sentences(*map(evidence, placed.findings_of[game.id]))
        return _game(game, with_ids), joined(": ", game.file, found)

    return [(Items(decided(decision), [*map(said, games)]), games) for decision, games in placed.decided]


def _game(game: SentGame, with_id: bool) -> Line:
    return game.id if with_id else GameLink(game_name(game), game.id)


def counted(placed: Placed, name: str, *, own: bool = False, with_files: bool = False) -> list[Block]:
    """The games in one level's sum. `with_files` is for a front where a time cannot lead to its game."""
    assert placed.score
    level, marked = placed.score.levels[name], {game.id for game in placed.games_in("marked")}

    def cells(game: SentGame) -> list[str | GameLink]:
        capped = f" → {seconds(level.rule.most_s)}" if game.time_s > level.rule.most_s else ""
        state = _("Marked") if game.id in marked else _("Admitted") if game.id in placed.decisions else ""
        time = GameLink(seconds(game.time_s) + capped, game.id, game.file)
        return [time, number(game.bbbv, 0), played_at(game), state, *([game.id, game.file] * with_files)]

    columns = [">" + _("Time"), ">3BV", _("Date"), "", *([_("Game"), _("File")] * with_files)]
    return [
        Heading(joined(": ", level_name(name), seconds(level.sum_s))),
        Text([to_beat(level) if own else None]),
        Table(columns, [*map(cells, level.games)], strong=3),
        Text([None if own else missing(level)]),
    ]


def describe_leaderboard(board: Leaderboard) -> list[Block]:
    rows = [(number(p["rank"], 0), p["name"], *(seconds(p[key]) for key in SCORES)) for p in board.players]
    levels = (f">{level_name(key)}" for key in LEVEL_KEYS)
    return [Table((">" + _("Rank"), _("Name"), *levels, ">" + _("Total")), rows)]


def leaderboard_remarks(board: Leaderboard) -> Iterator[Block]:
    """What does not count, and what the checks find."""
    if not board.players:
        yield Note(_("No replay here counts. It must be a win that rankings accept, with a player's name."))
    n = len(board.left_out)
    text = ngettext("{n:,} replay does not count:", "{n:,} replays do not count:", n)
    yield Items(text.format(n=n), [*map(_left_out, board.left_out)], folds=False)
    if board.findings:
        yield Note(_("These games are worth a look. A mark is no proof, and changes no place."))
    for name, findings in board.findings.items():
        yield Heading(name or UNKNOWN)
        for group in by_check(findings).values():
            what = joined(": ", _("Left out") if group[0].leaves_out else None, heading(group))
            yield Items(what, [*map(line, group)])


def _left_out(game: SentGame) -> str:
    which = _("{file} ({player}, {time} s)").format(
        file=game.file, player=game.player or UNKNOWN, time=seconds(game.time_s)
    )
    if why := why_not_rankable(asdict(game)):
        return joined(": ", which, why)
    if not game.player:
        return joined(": ", which, _("it has no player's name"))
    return joined(": ", which, _("this ranking uses the other size of Beginner")).settled_by("beginner")


def rules_name(name: str) -> str:
    return {"golden-sheep": _("Golden Sheep Cup"), "weekly": _("Weekly contest")}.get(
        name, name or _("Contest")
    )


def title(contest: Contest) -> str:
    return contest.title or rules_name(contest.rules.name)


def headline(contest: Contest) -> str:
    leaders = [placed for placed in contest.entrants if placed.rank == 1]
    if not leaders:
        return _("No entry has a game yet.")
    total = seconds(leaders[0].total_s)
    if contest.is_own:
        return _("Your sum is {total} s.").format(total=total)
    if not any(placed.counted for placed in contest.entrants):
        return _("No game counts by these rules, so nobody is first.")
    text = ngettext("{names} is first, with {total} s.", "{names} are first, with {total} s.", len(leaders))
    return text.format(names=listed(placed.name for placed in leaders), total=total)


def waiting(contest: Contest) -> str | None:
    """Whether the table may still change."""
    marked = [
        game.id in placed.counted_ids for placed in contest.entrants for game in placed.games_in("marked")
    ]
    if not (n := len(marked)):
        return None
    games = ngettext(
        "{n:,} marked game waits for the organiser.", "{n:,} marked games wait for the organiser.", n
    )
    counted = ngettext("{n:,} marked game is in a sum.", "{n:,} marked games are in the sums.", sum(marked))
    return sentences(
        games.format(n=n), counted.format(n=sum(marked)) if any(marked) else _("No marked game is in a sum.")
    )


def rule_sentences(rules: Rules) -> list[str]:
    texts = [_("The lowest sum wins.")]
    for level, rule in rules.levels.items():
        values = {"level": level_name(level), "n": rule.best, "bbbv": rule.least_bbbv}
        if rule.least_bbbv:
            best = ngettext(
                "{level}: the best win with a 3BV of {bbbv} or more.",
                "{level}: the best {n} wins with a 3BV of {bbbv} or more.",
                rule.best,
            )
        else:
            best = ngettext("{level}: the best win.", "{level}: the best {n} wins.", rule.best)
        slower = _("A missing or slower game counts as {most:g} s.").format(most=rule.most_s)
        texts.append(sentences(best.format_map(values), slower))
    optional = (
        (hours(rules), "{value}"),
        (rules.token, _("The player's name, or the replay's token field, must have {value} in it.")),
        (rules.since, _("Games count from {value} on.")),
        (rules.until, _("Games count up to the end of {value}.")),
        (
            (rules.since or rules.until) and rules.zone,
            _("The time zone is {value}. A replay that names no zone counts by the player's own clock."),
        ),
        (listed(rules.programs), _("Programs that are allowed: {value}.")),
        (
            rules.modes != ("standard",) and listed(map(mode_name, rules.modes)),
            _("Modes that are allowed: {value}."),
        ),
    )
    return texts + [text.format(value=value) for value, text in optional if value]


def hours(rules: Rules) -> str | None:
    if not rules.within_hours:
        return None
    text = _("No replay shows when a player signed up. So we count each player's best {hours:g} hours.")
    return text.format(hours=rules.within_hours)


def _how_checked(contest: Contest) -> str:
    if contest.is_own:
        return own_note()
    return _(
        "A mark is a reason to look, and no proof. A marked game counts until the organiser excludes it. "
        "A false replay can pass the open checks, because the game programs keep their own checks secret."
    )


def all_notes(contest: Contest) -> list[str]:
    return [*rule_sentences(contest.rules), _how_checked(contest)]


def entrant(placed: Placed) -> str:
    if placed.rank is None:
        return placed.name
    text = _("{rank}. {name}, {total} s")
    return text.format(rank=placed.rank, name=placed.name, total=seconds(placed.total_s))


def heads(rules: Rules) -> list[str]:
    """Those of numbers begin with `>`."""
    levels = (f">{level_name(level)}" for level in rules.levels)
    return [">" + _("Rank"), _("Name"), *levels, ">" + _("Total"), _("Checks")]


def status(placed: Placed) -> str:
    verdicts = [decision.verdict for decision in placed.decisions.values()]
    copies = sum(finding.check == "sent_twice" for finding in placed.findings)
    counts = (
        (_("{n:,} marked"), len(placed.games_in("marked"))),
        (_("{n:,} left out"), len(placed.games_in("left_out")) + copies),
        (_("{n:,} excluded"), verdicts.count("exclude")),
        (_("{n:,} admitted"), verdicts.count("admit")),
    )
    noted = dict.fromkeys(check_name(f.check) for f in placed.findings if placed.state(f) == "noted")
    return side_by_side([*noted, *(text.format(n=n) for text, n in counts if n)]) or _(
        "Passes the open checks"
    )


def state_name(state: State) -> str:
    return {
        "marked": _("Marked"),
        "left_out": _("Left out"),
        "noted": pgettext("a finding that needs no decision", "Note"),
        "decided": _("Decided"),
    }[state]


def decided(decision: Decision) -> str:
    if decision.verdict == "exclude":
        return _("Excluded by the organiser. Reason: {reason}").format(reason=decision.reason)
    waived = {
        "no_token": _("The rule on the token is waived."),
        "outside_dates": _("The rule on the dates is waived."),
    }
    admitted = _("Admitted by the organiser. Reason: {reason}").format(reason=decision.reason)
    return sentences(*(text for check, text in waived.items() if check in decision.checks), admitted)


def game_name(game: SentGame) -> str:
    return _("{level}, {time} s").format(level=level_name(game.level), time=seconds(game.time_s))


def played_at(game: SentGame) -> str:
    return minute(game.started_at)


def sent(placed: Placed) -> str:
    """What the entry holds, so that no file goes unmentioned."""
    counts = (
        (_("Lost or not finished: {n:,}."), placed.unused.get("not_won")),
        (_("At other levels: {n:,}."), placed.unused.get("other_level")),
        (_("With too low a 3BV: {n:,}."), placed.unused.get("low_bbbv")),
    )
    return sentences(
        _("Games: {n:,}.").format(n=len(placed.entry.games)),
        *(text.format(n=n) for text, n in counts if n),
        other_files(placed.entry.other_files),
    )


def other_files(n: int) -> str | None:
    return _("Files that are not replays: {n:,}.").format(n=n) if n else None


def window(placed: Placed) -> str | None:
    if not (placed.score and placed.score.window):
        return None
    start, end = map(minute, placed.score.window)
    return _("The best hours are from {start} to {end}.").format(start=start, end=end)


def missing(level: LevelScore) -> str | None:
    text = ngettext(
        "{n} game is missing, and counts as {most:g} s.",
        "{n} games are missing, and each counts as {most:g} s.",
        level.missing,
    )
    return text.format(n=level.missing, most=level.rule.most_s) if level.missing else None


def to_beat(level: LevelScore) -> str:
    if game := level.to_beat:
        text = _("Beat your {time} s of {date}.")
        return text.format(time=seconds(game.time_s), date=played_at(game))
    return sentences(
        missing(level), _("Any win under {most:g} s lowers your sum.").format(most=level.rule.most_s)
    )


def own_note() -> str:
    return _("These are your own games. We did not check their replays.")
