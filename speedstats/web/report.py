"""The career on one page that needs no other file. `SECTIONS` lists what it holds, in order."""

import base64
import io
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from speedstats import career, plots
from speedstats._version import __version__
from speedstats.analysis.summary import UNKNOWN, counted, number, percent, seconds
from speedstats.career import selection
from speedstats.career.overview import Progress
from speedstats.career.wording import names_note, total_sentence
from speedstats.coaching.advice import Coaching
from speedstats.errors import UsageError
from speedstats.formats.saving import save
from speedstats.game.levels import CUSTOM, level_title
from speedstats.ranking import Ranking, rank, wording
from speedstats.web.pages import render
from speedstats.wording.coaching import tips

__all__ = ["report"]

NO_GAMES = (
    "There are no games to report on. Add yours with `speedstats import FOLDER`, or leave out a filter."
)
_LEADING_TOPICS = ("Trend", "Form", "Speed", "Next record", "1.5 clicks")
_RECORDS_SHOWN = 6
_LEAST_FOR_DETAIL = 5  # wins; with fewer, one picture says all there is
# Small, so that the lettering can still be read when a phone shrinks the picture.
_WIDTH, _HEIGHT, _DPI = 4.8, 2.9, 150
_COMMAND = re.compile("`(speedstats [^`]*)`")


@dataclass(frozen=True)
class Table:
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Picture:
    question: str
    source: str


@dataclass(frozen=True)
class Section:
    title: str
    lead: str = ""
    sentences: Mapping[str, str] = field(default_factory=dict)
    tables: Sequence[Table] = ()
    pictures: Sequence[Picture] = ()
    parts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """More sentences, under headings of their own."""


@dataclass(frozen=True, eq=False)
class Career:
    """What each section is made from."""

    runs: pd.DataFrame
    levels: Sequence[Progress]
    """The main level first."""
    all_wins: bool
    ranking: Ranking | None
    beginner: str
    coaching: Coaching | None


def picture(
    question: str, plot: Callable[..., Figure], *args: Any, tall: bool = False, **options: Any
) -> Picture:
    """A plot as part of the page. `tall` gives room to one that takes only the height it needs."""
    figure = Figure(figsize=(_WIDTH, _HEIGHT * (3 if tall else 1)), facecolor="white")
    ax = figure.add_axes((0, 0, 1, 1))
    plot(*args, ax=ax, **options)
    _thin_labels(ax)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=_DPI, bbox_inches="tight", metadata={"Software": None})
    return Picture(question, "data:image/png;base64," + base64.b64encode(file.getvalue()).decode())


def _thin_labels(ax: Axes) -> None:
    """Labels that fit a full-size plot can collide on a narrow one."""
    labels = ax.get_xticklabels()
    boxes = [label.get_window_extent() for label in labels]
    if any(left.x1 > right.x0 for left, right in pairwise(boxes)):
        for label in labels[-2::-2]:
            label.set_visible(False)


def _day(moment: object) -> str:
    return UNKNOWN if moment is None else f"{moment:%Y-%m-%d}"


def _leading(main: Progress) -> dict[str, str]:
    return {topic: text for topic, text in career.findings(main).items() if topic in _LEADING_TOPICS}


def _findings(c: Career) -> Iterator[Section]:
    main, *others = c.levels
    sentences = _leading(main)
    for level in others:
        found = career.findings(level)
        sentences[level_title(level.level)] = found.get("Trend", found["Form"])
    best = f" Your best is {seconds(main.best_s)} s." if main.wins else ""
    yield Section("Findings", f"Your main level is {level_title(main.level)}.{best}", sentences)


def _bests(c: Career) -> Iterator[Section]:
    rows = [
        (
            f"{level_title(row['level'])} {row['size'] or ''} {row['style'] or ''}",
            *(seconds(row["time_s"]), number(row["bbbv"], 0), _day(row["started_at"])),
            *(number(row["bbbv_per_s"]), percent(row["ioe"]), number(row["mean_of_best_s"])),
            f"{row['wins']:,}",
        )
        for row in _best_rows(c)
    ]
    if rows:
        heads = (
            "Level",
            "Time (s)",
            "3BV",
            "Date",
            "Best 3BV/s",
            "Best efficiency",
            "Mean of best 10",
            "Wins",
        )
        total = total_sentence(career.best_total(c.runs, all_wins=c.all_wins))
        yield Section("Bests", total, tables=[Table("", heads, rows)])


def _best_rows(c: Career) -> Iterator[dict[str, Any]]:
    """Each level's bests, followed by those of each style where both were played."""
    overall, styled = (
        selection.records(career.bests(c.runs, by_style=by, all_wins=c.all_wins)) for by in (False, True)
    )
    for best in overall:
        styles = [row for row in styled if (row["level"], row["size"]) == (best["level"], best["size"])]
        yield from [best, *styles] if len(styles) > 1 else [best]


def _ranking(c: Career) -> Iterator[Section]:
    if c.ranking is None:
        return
    standing = rank(c.ranking, c.runs, beginner=c.beginner)
    remarks = {"Note": " ".join(standing.notes), "The table": "; ".join(c.ranking.warnings)}
    sentences = wording.sentences(standing) | {topic: text for topic, text in remarks.items() if text}
    rows = wording.level_rows(standing)
    pictures = [picture("Where would I stand?", plots.plot_field, standing)]
    if c.ranking.main in standing.levels or standing.overall:
        pictures.append(
            picture("Am I climbing?", plots.plot_rank_history, c.ranking, c.runs, beginner=c.beginner)
        )
    tables = [Table("By level", wording.LEVEL_HEADS, rows)] if rows else []
    yield Section("Ranking", f"{wording.headline(standing)}.", sentences, tables, pictures)


def _coaching(c: Career) -> Iterator[Section]:
    if c.coaching and c.coaching.games:
        parts = {
            tip.heading: tip.lines | {"": f"`{tip.command}`"} for tip in tips(c.coaching)
        }
        yield Section("Coaching", c.coaching.summary, parts=parts)


def _levels(c: Career) -> Iterator[Section]:
    for p in c.levels:
        wins = counted(p.wins, "win" if c.all_wins else "rankable win")
        lead = f"{wins}, the best in {seconds(p.best_s)} s." if p.wins else ""
        if p.level == CUSTOM:
            lead += " Of the custom boards, this is the size played most."
        tables = [table for table in _level_tables(c, p) if table.rows]
        said = _leading(p) if p is c.levels[0] else {}
        sentences = {topic: text for topic, text in career.findings(p).items() if topic not in said}
        yield Section(level_title(p.level), lead, sentences, tables, list(_level_pictures(c, p)))


def _level_tables(c: Career, p: Progress) -> Iterator[Table]:
    history = career.record_history(c.runs, p.level, all_wins=c.all_wins, dateless=True).tail(_RECORDS_SHOWN)
    records = [
        (_day(r["started_at"]), seconds(r["time_s"]), seconds(r["gain"]), number(r["bbbv"], 0))
        for r in reversed(selection.records(history))
    ]
    yield Table("Latest records", ("Date", "Time (s)", "Gain (s)", "3BV"), records)
    barriers = [
        (f"sub-{r['under_s']}", f"{r['wins']:,}", _day(r["first_at"])) for r in selection.records(p.barriers)
    ]
    yield Table("Barriers", ("Barrier", "Wins", "First"), barriers)
    averages = [
        (r["average"], number(r["current_s"]), number(r["best_s"])) for r in selection.records(p.averages)
    ]
    yield Table("Averages", ("Average", "Now (s)", "Best (s)"), averages)


def _level_pictures(c: Career, p: Progress) -> Iterator[Picture]:
    def drawn(question: str, plot: Callable[..., Figure], **options: Any) -> Picture:
        return picture(question, plot, c.runs, p.level, all_wins=c.all_wins, **options)

    if p.wins:
        yield drawn("Am I getting faster?", plots.plot_progress)
    if p.wins < _LEAST_FOR_DETAIL:
        return
    yield drawn("How steady are my times?", plots.plot_distributions)
    if p.fit:
        yield drawn("How much of a time is the board?", plots.plot_time_vs_bbbv)
        yield drawn("What is my best at each 3BV?", plots.plot_best_grid)
    if p.split:
        yield drawn("Am I clicking smarter?", plots.plot_progress, metric="ioe")
    if p.one_five and p.one_five.overall.per_game:
        yield drawn("Is the 1.5 click becoming a habit?", plots.plot_one_five)


def _activity(c: Career) -> Iterator[Section]:
    if c.runs["started_at"].notna().any():
        sittings = len(career.sittings(c.runs))
        lead = f"{counted(sittings, 'sitting')}; a pause of over 30 minutes ends one." if sittings else ""
        calendar = picture("When do I play?", plots.plot_calendar, c.runs, tall=True)
        yield Section("Activity", lead, pictures=[calendar])


SECTIONS: tuple[Callable[[Career], Iterator[Section]], ...] = (
    _findings,
    _bests,
    _ranking,
    _coaching,
    _levels,
    _activity,
)


def _extent(runs: pd.DataFrame) -> str:
    dates = runs["started_at"][~selection.stray_dates(runs["started_at"])].dropna()
    days = dict.fromkeys(map(_day, (dates.min(), dates.max()))) if len(dates) else {}
    return ", ".join(filter(None, (counted(len(runs), "game"), " to ".join(days))))


def report(
    runs: pd.DataFrame,
    path: str | os.PathLike[str] | None = None,
    *,
    ranking: Ranking | None = None,
    beginner: str = "8x8",
    coaching: Coaching | None = None,
    all_wins: bool = False,
    note: str = "",
) -> str:
    """A career as one self-contained HTML page, also saved to `path` if given.

    With a `ranking` it shows your standing there, as `rank` would, and with `coaching` that advice.
    `note` stands at its top.
    """
    runs = selection.own(runs)
    if not isinstance(ranking, Ranking | None):
        raise UsageError(f"{type(ranking).__name__} is not a ranking", "give what `read_ranking` returns")
    if not isinstance(coaching, Coaching | None):
        raise UsageError(f"{type(coaching).__name__} is not coaching", "give what `coach` returns")
    if path is not None and (
        not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in (".html", ".htm")
    ):
        raise UsageError("a report is a web page", "end its name with .html", file=str(path))
    main = selection.main_level(runs)
    levels = sorted(selection.levels_played(runs), key=lambda level: level != main)
    whole = Career(
        runs,
        [career.progress(runs, level, all_wins=all_wins) for level in levels],
        all_wins,
        ranking,
        beginner,
        coaching,
    )
    names = runs["player"].value_counts().index
    page = render(
        "report.html",
        name=str(names[0]) if len(names) else "",
        extent=_extent(runs),
        notes=list(filter(None, (note, names_note(runs)))) if levels else [note or NO_GAMES],
        sections=[section for make in SECTIONS for section in make(whole)] if levels else [],
        split_commands=_COMMAND.split,
        version=__version__,
    )
    if path is not None:
        save(path, page.encode())
    return page
