"""What `compare` prints."""

from speedstats.analysis.comparison import Comparison
from speedstats.metrics import COLUMNS
from speedstats.replay import race_text as wording
from speedstats.replay.summary import turning_points
from speedstats.replay.text import headline
from speedstats.ui import terminal as output
from speedstats.ui.names import column_label
from speedstats.ui.numbers import figure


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
