"""A contest's results and findings in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from speedstats.contests.contest import Contest
from speedstats.contests.decisions import Decision
from speedstats.contests.findings import Check, Finding, by_check
from speedstats.contests.games import SentGame
from speedstats.contests.results import Placed, State
from speedstats.contests.rules import Rules
from speedstats.contests.scoring import LevelScore
from speedstats.errors import quoted
from speedstats.language import _, ngettext, pgettext, translated
from speedstats.ui.names import level_name, mode_name
from speedstats.ui.numbers import UNKNOWN, listed, minute, number, seconds, sentences, side_by_side


def check_name(check: Check) -> str:
    return {
        "unreadable": _("A file cannot be read"),
        "same_game": _("The same game in two entries"),
        "same_board": _("The same board twice"),
        "too_fast": _("Faster than real players"),
        "false_win": _("The stated win is not a win"),
        "false_time": _("The stated time is wrong"),
        "false_bbbv": _("The stated 3BV is wrong"),
        "overlap": _("Two games at the same time"),
        "stamps": _("The clock does not fit the game"),
        "few_events": _("Very little mouse movement"),
        "program": _("A program that is not allowed"),
        "mode": _("A mode that is not allowed"),
        "editable": _("A file that anyone can edit"),
        "several_names": _("Several names in one entry"),
        "too_few_games": _("Too few games"),
        "no_token": _("No token"),
        "outside_dates": _("Outside the dates"),
        "sent_twice": _("Sent twice"),
    }[check]


def heading(findings: Sequence[Finding]) -> str:
    """For the findings of one check in one entry."""
    name = check_name(findings[0].check)
    n = len(findings) if findings[0].leaves_out else sum(len(finding.games) for finding in findings)
    text = ngettext("{check} ({n:,} game)", "{check} ({n:,} games)", n)
    return text.format(check=name, n=n) if n else name


def headings(findings: Iterable[Finding]) -> str:
    return side_by_side(map(heading, by_check(findings).values()))


def more(n: int) -> str:
    return ngettext("There is {n:,} more like this.", "There are {n:,} more like this.", n).format(n=n)


def evidence(finding: Finding) -> str:
    found, other = finding.evidence, finding.other.file if finding.other else None
    times = {key: seconds(value) for key, value in found.items() if key.endswith("_s")}
    match finding.check:
        case "unreadable":
            return translated(found["problem"])
        case "same_game":
            return _("It has the same board and the same clicks as {file}.").format(file=other)
        case "same_board" if found["turned"]:
            return _("It has the board of {file}, turned or mirrored.").format(file=other)
        case "same_board":
            return _("It has the same board as {file}.").format(file=other)
        case "too_fast":
            return _too_fast(found)
        case "false_win":
            return _("The file says that the game was won, but its clicks do not win. It does not count.")
        case "false_time":
            return _("The file says {claimed_s} s, but its clicks take {time_s} s.").format_map(times)
        case "false_bbbv":
            return _("The file says 3BV {claimed:g}, but its board has 3BV {bbbv}.").format_map(found)
        case "overlap":
            return _("For {overlap_s} s, it ran at the same time as {file}.").format(file=other, **times)
        case "stamps":
            return _("The game takes {time_s} s, but its start and end are {stamped_s} s apart.").format_map(
                times
            )
        case "few_events":
            text = _("Mouse events: {events:,}, for 3BV {bbbv}. Real games have over {least} for each 3BV.")
            return text.format_map(found)
        case "program":
            return _("Its program is: {program}.").format(program=found["program"] or UNKNOWN)
        case "mode":
            return _("Its mode is: {mode}.").format(mode=mode_name(found["mode"]))
        case "editable":
            return _("It is plain text, or was converted. Ask for the file that the game itself saved.")
        case "several_names":
            return _("Most games have the name {player}. Others have {names}.").format(
                player=quoted(found["player"], 80), names=listed(quoted(name, 80) for name in found["names"])
            )
        case "too_few_games" if found["level"]:
            text = _("{level}: the rules count {needed} games, and this entry has {games}.")
            return text.format_map({**found, "level": level_name(found["level"])})
        case "too_few_games":
            return _("This entry has no replay.")
        case "no_token" if found["player"]:
            return _("{token} is not in the name {player}, or in a token field.").format(
                player=quoted(found["player"], 80), token=found["token"]
            )
        case "no_token":
            return _("It has no player's name.")
        case "outside_dates" if found["started_at"]:
            return _("It was played on {date}.").format(date=minute(found["started_at"]))
        case "outside_dates":
            return _("It has no date.")
        case "sent_twice":
            return _("It is the same game as {file}, and counts only once.").format(file=other)


def _too_fast(found: Mapping[str, Any]) -> str:
    return {
        "clicks": _("It has {clicks} effective clicks in {value} ms. Real players need over {limit} ms."),
        "moves": _("The mouse crosses {value} cells a second. Real players stay under {limit}."),
        "presses": _("A left click lasts about {value} ms. Real players' clicks last over {limit} ms."),
    }[found["what"]].format_map({**found, "value": number(found["value"], int(found["what"] == "moves"))})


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
