"""Remake the gallery and its pictures from the samples: `python -m tools.make_gallery`."""

from dataclasses import dataclass
from pathlib import Path

import speedstats as ss

DOCS = Path(__file__).parent.parent / "docs"

_SETUP = """import speedstats as ss

runs = ss.sample_library().runs()  # your own: ss.Library().runs()
game = ss.analyze(ss.sample_run())  # your own: ss.analyze("game.avf")
ranking = ss.sample_ranking()  # made up; a real one: ss.read_ranking("ranking.csv")"""


@dataclass(frozen=True)
class Exhibit:
    name: str
    question: str
    reading: str
    code: str
    """Both printed and run, so that the page cannot differ from its picture."""


EXHIBITS = (
    Exhibit(
        "progress",
        "Am I getting faster?",
        "Each dot is a win, and the steps are the record. The line is form: the median of the last 100 wins\n"
        "of one style, with their middle half as a band. It stops where you did not play for a long time.\n"
        "A second style gets a line with 50 wins, if they are recent or a tenth of all wins.",
        'ss.plot_progress(runs, "expert")',
    ),
    Exhibit(
        "efficiency",
        "Am I clicking smarter?",
        "The same picture works for any metric, over dates or games.",
        'ss.plot_progress(runs, "expert", metric="ioe", by="game")',
    ),
    Exhibit(
        "levels",
        "Which level is moving?",
        "`speedstats progress --out progress.png` draws this one.",
        "ss.plot_levels(runs)",
    ),
    Exhibit(
        "time_vs_bbbv",
        "Was it me or the board?",
        "A low time at the left had an easy board. A dot under a line beat that 3BV/s.",
        'ss.plot_time_vs_bbbv(runs, "expert")',
    ),
    Exhibit(
        "distributions",
        "Am I getting steadier?",
        "A period with a narrow spread is a steady one.",
        'ss.plot_distributions(runs, "expert")',
    ),
    Exhibit(
        "best_grid",
        "Which 3BV has a soft record?",
        "The best time at each 3BV. A pale cell has a low 3BV/s, and is the easiest to beat.",
        'ss.plot_best_grid(runs, "intermediate")',
    ),
    Exhibit(
        "one_five",
        "Is the 1.5 click becoming a habit?",
        "The simulated player learns it in the middle of the year.",
        'ss.plot_one_five(runs, "expert")',
    ),
    Exhibit("calendar", "When do I play?", "Games per day, on every level.", "ss.plot_calendar(runs)"),
    Exhibit(
        "pace",
        "Where did this game stall?",
        "Solved 3BV against the clock, with the 1.5 clicks and any long pauses.",
        "ss.plot_pace(game)",
    ),
    Exhibit(
        "path",
        "Where did the pointer go?",
        "The path over the board, and the clicks that changed nothing.",
        "ss.plot_path(game)",
    ),
    Exhibit(
        "field",
        "Where would I stand?",
        "The totals of a made-up ranking. A table that lists only some ranks is drawn as an estimated curve.",
        "ss.plot_field(ss.rank(ranking, runs))",
    ),
    Exhibit(
        "rank_history",
        "Am I climbing?",
        "Each record's rank in the table as it stands. `speedstats rank TABLE --out rank.png` draws both.",
        "ss.plot_rank_history(ranking, runs)",
    ),
    Exhibit(
        "comparison",
        "Where did the faster run gain?",
        "Where the line rises, A is losing time. `speedstats compare A B --out race.png` draws this one.\n"
        "Two runs on one board also get a map; `plot_race` and `plot_time_map` draw one panel each.",
        'ss.plot_comparison(ss.compare(game, "sample_replays/expert_nf_won.avf"))',
    ),
)

_INTRODUCTION = f"""# Gallery

Every picture here shows **simulated** games. `speedstats report career.html` puts your own on one page that
needs no other file, and `speedstats demo` shows that page for the simulated career.

```python
{_SETUP}
```

A table from `Library.runs(since=...)` remembers its filters, and each plot says so. Rows that you pick with
pandas are taken as your whole career. `speedstats.views.series` has the numbers behind each career picture.

The notebooks are [progress](../../notebooks/progress.ipynb), [one run](../../notebooks/one_run.ipynb),
[technique](../../notebooks/technique.ipynb), [clicks](../../notebooks/clicks.ipynb),
[coaching](../../notebooks/coaching.ipynb), [ranking](../../notebooks/ranking.ipynb) and
[a contest](../../notebooks/contest.ipynb). The `notebook` extra installs JupyterLab."""


def page() -> str:
    parts = [_INTRODUCTION]
    for exhibit in EXHIBITS:
        image = f"![A plot](../pictures/{exhibit.name}.png)"
        parts += [f"## {exhibit.question}", exhibit.reading, f"```python\n{exhibit.code}\n```", image]
    return "\n\n".join(parts) + "\n"


def main() -> None:
    names: dict[str, object] = {}
    exec(_SETUP, names)
    for exhibit in EXHIBITS:
        figure = eval(exhibit.code, names)
        figure.text(0.99, 0.98, "Simulated games", ha="right", va="top", color="grey", fontsize=9)
        ss.save_plot(figure, DOCS / "pictures" / f"{exhibit.name}.png")
    (DOCS / "reference/gallery.md").write_text(page(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
