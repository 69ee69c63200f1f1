"""What the checks find, in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from speedstats.contests.checks import Check, Finding, by_check
from speedstats.errors import quoted
from speedstats.language import _, joined, ngettext, translated
from speedstats.ui.names import level_name, mode_name
from speedstats.ui.numbers import UNKNOWN, listed, minute, number, seconds, side_by_side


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


def line(finding: Finding) -> str:
    """With the game's number, which a decision takes."""
    return joined("  ", finding.games[0].id if finding.games else None, what_and_where(finding))


def what_and_where(finding: Finding) -> str:
    is_about_entry = finding.check in ("unreadable", "too_few_games")
    return joined(": ", None if is_about_entry else finding.file, evidence(finding))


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
