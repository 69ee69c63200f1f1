"""What `contest` and `leaderboard` print."""

from collections.abc import Callable, Iterable

from speedstats.contests import text as said
from speedstats.contests import text as wording
from speedstats.contests.contest import Contest
from speedstats.contests.findings import Finding, by_check
from speedstats.contests.leaderboard import Leaderboard
from speedstats.contests.leaderboard_text import left_out
from speedstats.contests.results import Placed
from speedstats.formats.rankings import LEVEL_KEYS, SCORES
from speedstats.language import _, joined, ngettext, translated
from speedstats.ui import terminal as output
from speedstats.ui.names import level_name
from speedstats.ui.numbers import UNKNOWN, number, seconds
from speedstats.ui.scope_text import no_games

_EXAMPLES = 3


def show(contest: Contest, *, details: bool, as_json: bool) -> None:
    if contest.why_empty:
        output.note(no_games(contest.why_empty))
    elif as_json:
        for record in contest.to_dicts():
            output.emit(record)
    else:
        output.say(joined(": ", wording.title(contest), wording.headline(contest)), bold=True)
        output.say()
        (_own if contest.is_own else _table)(contest)
        for placed in contest.entrants:
            _entrant(placed, contest, details=details)
        output.say()
        for text in _notes(contest, details=details):
            output.wrapped(text)


def _table(contest: Contest) -> None:
    *heads, checks = wording.heads(contest.rules)
    rows = ((wording.row(placed, contest.rules), placed.entry.name) for placed in contest.entrants)
    output.table(
        [*heads, _("Entry"), checks],
        [(*row[:-1], entry, row[-1]) for row, entry in rows],
        strong=len(heads) - 1,
    )


def _own(contest: Contest) -> None:
    if score := contest.entrants[0].score:
        rows = [
            (
                level_name(name),
                seconds(level.sum_s),
                wording.to_beat(level),
                level.to_beat.id if level.to_beat else "",
            )
            for name, level in score.levels.items()
        ]
        output.table((_("Level"), ">" + _("Sum"), _("What to beat next"), _("Game")), rows)
        if window := wording.window(contest.entrants[0]):
            output.say(window)


def _entrant(placed: Placed, contest: Contest, *, details: bool) -> None:
    findings = placed.findings if details else placed.undecided
    if not (findings or placed.decisions or details):
        return
    output.say()
    if not contest.is_own:
        output.say(joined(": ", placed.entry.name, placed.name), bold=True)
    show_findings(findings, output.say, details=details)
    for decision, games in placed.decided:
        output.say(f"  {wording.decided(decision)}")
        _some([f"{game.id}  {game.file}" for game in games], output.say, details=details)
    if details:
        output.say(f"  {wording.sent(placed)}")
        heads = _("Game"), _("Level"), ">" + _("Time"), ">3BV", _("Date"), _("File")
        rows = [
            (g.id, level_name(g.level), seconds(g.time_s), number(g.bbbv, 0), wording.played_at(g), g.file)
            for g in placed.counted
        ]
        if rows:
            output.table(heads, rows)


def show_findings(findings: Iterable[Finding], say: Callable[[str], None], *, details: bool) -> None:
    for check, group in by_check(findings).items():
        say(
            "  "
            + translated(joined(": ", _("Left out") if group[0].leaves_out else None, said.heading(group)))
        )
        is_about_entry = check in ("unreadable", "too_few_games")
        lines = [
            "  ".join(
                [game.id for game in finding.games[:1] if game.id]
                + [translated(joined(": ", None if is_about_entry else finding.file, said.evidence(finding)))]
            )
            for finding in group
        ]
        _some(lines, say, details=details)


def _some(lines: list[str], say: Callable[[str], None], *, details: bool) -> None:
    if not details and len(lines) > _EXAMPLES + 1:
        lines = [*lines[:_EXAMPLES], f"{said.more(len(lines) - _EXAMPLES)} (--details)"]
    for line in lines:
        say(f"    {line}")


def _notes(contest: Contest, *, details: bool) -> list[str]:
    notes = [
        *(wording.rule_sentences(contest.rules) if details else [wording.hours(contest.rules)]),
        wording.other_files(contest.other_files),
        wording.waiting(contest),
        wording.own_note() if contest.is_own else wording.about_checks(),
    ]
    return [note for note in notes if note]


def show_leaderboard(board: Leaderboard, *, details: bool, as_json: bool) -> None:
    if as_json:
        for player in board.players:
            output.emit(player)
    elif board.players:
        rows = [
            (number(p["rank"], 0), p["name"], *(seconds(p[key]) for key in SCORES)) for p in board.players
        ]
        levels = (f">{level_name(key)}" for key in LEVEL_KEYS)
        output.table((">" + _("Rank"), _("Name"), *levels, ">" + _("Total")), rows)
    if not board.players:
        output.note(_("No replay here counts. It must be a win that rankings accept, with a player's name."))
    if n := len(board.left_out):
        output.note(ngettext("{n:,} replay does not count:", "{n:,} replays do not count:", n).format(n=n))
    for which, why in map(left_out, board.left_out):
        output.note(joined(": ", f"  {which}", why))
    if board.findings:
        output.note(_("These games are worth a look. A mark is no proof, and changes no place."))
        for name, findings in board.findings.items():
            output.note(name or UNKNOWN)
            show_findings(findings, output.note, details=details)
