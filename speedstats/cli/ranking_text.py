"""What `rank` and `leaderboard` print."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.cli import output
from speedstats.formats.rankings import SCORES
from speedstats.language import _, joined, ngettext
from speedstats.ranking import Standing
from speedstats.wording import ranking as wording
from speedstats.wording.numbers import UNKNOWN, number, seconds

if TYPE_CHECKING:
    from speedstats.ranking.replayed import Leaderboard


def show_standing(standing: Standing, *, details: bool) -> None:
    output.say(wording.headline(standing), bold=True)
    if sentences := wording.sentences(standing):
        output.paragraphs(sentences)
    if standing.levels and standing.place not in standing.levels.values():
        output.say()
        level, *figures = wording.level_heads()
        output.table((level, *(f">{head}" for head in figures)), wording.level_rows(standing))
    if notes := wording.notes(standing):
        output.say()
    for note in notes:
        output.say(note)
    if details:
        output.say()
        output.say(_("How is this worked out?"), bold=True)
        for text in wording.details(standing):
            output.wrapped(text)


def show_leaderboard(board: Leaderboard, *, details: bool, as_json: bool) -> None:
    if as_json:
        for player in board.players:
            output.emit(player)
    elif board.players:
        rows = [
            (number(p["rank"], 0), p["name"], *(seconds(p[key]) for key in SCORES)) for p in board.players
        ]
        output.table((">" + _("Rank"), _("Name"), *(f">{wording.score_name(key)}" for key in SCORES)), rows)
    if not board.players:
        output.note(_("No replay here counts. It must be a win that rankings accept, with a player's name."))
    if n := len(board.left_out):
        output.note(ngettext("{n:,} replay does not count:", "{n:,} replays do not count:", n).format(n=n))
    for replay in board.left_out:
        which = _("{file} ({player}, {time} s)").format(
            file=replay.game["file_name"],
            player=replay.player or UNKNOWN,
            time=seconds(replay.game["time_s"]),
        )
        output.note(joined(": ", f"  {which}", wording.why_turned_down(replay)))
    if board.findings:
        from speedstats.cli.contest_text import show_findings

        output.note(_("These games are worth a look. A mark is no proof, and changes no place."))
        for name, findings in board.findings.items():
            output.note(name or UNKNOWN)
            show_findings(findings, output.note, details=details)
