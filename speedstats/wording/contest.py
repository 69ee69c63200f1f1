"""A contest's rules, table and decisions, as sentences."""

from speedstats.contests.decisions import Decision
from speedstats.contests.games import SentGame
from speedstats.contests.results import Placed, State
from speedstats.contests.rules import Rules
from speedstats.contests.scoring import LevelScore
from speedstats.language import _, ngettext, pgettext
from speedstats.views.contest import Contest
from speedstats.wording.findings import check_name
from speedstats.wording.names import level_name, mode_name
from speedstats.wording.numbers import listed, minute, number, seconds, sentences, side_by_side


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


def about_checks() -> str:
    return _(
        "A mark is a reason to look, and no proof. A marked game counts until the organiser excludes it. "
        "A false replay can pass the open checks, because the game programs keep their own checks secret."
    )


def all_notes(contest: Contest) -> list[str]:
    return [*rule_sentences(contest.rules), own_note() if contest.is_own else about_checks()]


def entrant(placed: Placed) -> str:
    if placed.rank is None:
        return placed.name
    text = _("{rank}. {name}, {total} s")
    return text.format(rank=placed.rank, name=placed.name, total=seconds(placed.total_s))


def heads(rules: Rules) -> list[str]:
    """Those of numbers begin with `>`."""
    levels = (f">{level_name(level)}" for level in rules.levels)
    return [">" + _("Rank"), _("Name"), *levels, ">" + _("Total"), _("Checks")]


def row(placed: Placed, rules: Rules) -> list[str]:
    times = (*map(placed.level_s, rules.levels), placed.total_s)
    return [number(placed.rank, 0), placed.name, *map(seconds, times), status(placed)]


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
