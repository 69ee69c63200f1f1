"""What `rank` and `leaderboard` print."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.analysis.summary import UNKNOWN, counted, number, seconds
from speedstats.cli import output
from speedstats.formats.rankings import SCORES
from speedstats.ranking import Standing, wording

if TYPE_CHECKING:
    from speedstats.ranking.replayed import Leaderboard


def show_standing(standing: Standing) -> None:
    output.say(wording.headline(standing), bold=True)
    if sentences := wording.sentences(standing):
        output.paragraphs(sentences)
    if standing.levels and standing.place not in standing.levels.values():
        output.say()
        output.table(
            ("Level", *(f">{head}" for head in wording.LEVEL_HEADS[1:])), wording.level_rows(standing)
        )
    if standing.notes:
        output.say()
    for note in standing.notes:
        output.say(note)


def show_leaderboard(board: Leaderboard, *, as_json: bool) -> None:
    if as_json:
        for player in board.players:
            output.emit(player)
    elif board.players:
        rows = [
            (number(p["rank"], 0), p["name"], *(seconds(p[key]) for key in SCORES)) for p in board.players
        ]
        output.table((">Rank", "Name", *(f">{key.title()}" for key in SCORES)), rows)
    if not board.players:
        output.note("No replay here is a rankable win with a player's name.")
    if board.turned_down:
        output.note(f"Turned down: {counted(len(board.turned_down), 'replay')}")
    for run in board.turned_down:
        output.note(f"  {run['file']} ({run['player'] or UNKNOWN}, {seconds(run['time_s'])} s): {run['why']}")
