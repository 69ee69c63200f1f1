"""What `compare` prints."""

from speedstats.analysis.comparison import Comparison
from speedstats.cli import output
from speedstats.metrics import COLUMNS
from speedstats.views.one_game import turning_points
from speedstats.wording import comparison as wording
from speedstats.wording.columns import figure
from speedstats.wording.names import column_label
from speedstats.wording.run import headline


def show(comparison: Comparison, a_name: str, b_name: str, *, details: bool) -> None:
    games = ("A", comparison.a, a_name), ("B", comparison.b, b_name)
    output.table(("", "", ""), [(letter, headline(game.figures()), name) for letter, game, name in games])
    output.say()
    output.say(wording.gap(comparison.gap_s), bold=True)
    causes = wording.causes(split) if (split := comparison.split) else []
    for sentence in (*causes, *map(wording.turning_point, turning_points(comparison))):
        output.say(sentence)
    output.say()
    figures = wording.figures(comparison.a.figures(), comparison.b.figures(), details=details)
    rows = [
        (column_label(COLUMNS[key]), figure(key, a), figure(key, b), figure(key, gap, signed=True))
        for key, (a, b, gap) in figures.items()
    ]
    output.table(("", ">A", ">B", ">A - B"), rows)
    if details and split:
        output.say()
        output.wrapped(wording.method())
