"""The career on one page that needs no other file."""

import base64
import io
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from speedstats import plots
from speedstats._version import __version__
from speedstats.coaching.advice import Coaching
from speedstats.errors import UsageError
from speedstats.formats.saving import save
from speedstats.language import N_, _, message, ngettext, translated
from speedstats.metrics import find_column
from speedstats.ranking import Ranking
from speedstats.views.report import CareerReport, Chart, LevelReport, career_report
from speedstats.web.pages import render
from speedstats.wording import bests
from speedstats.wording import coaching as coaching_words
from speedstats.wording import ranking as ranking_words
from speedstats.wording.bests import Listing
from speedstats.wording.career import Finding, told
from speedstats.wording.names import level_name
from speedstats.wording.numbers import day, number, seconds, sentences
from speedstats.wording.scope import several_names

__all__ = ["report"]

# Small, so that the lettering can still be read when a phone shrinks the picture.
_WIDTH, _HEIGHT, _DPI = 4.8, 2.9, 150
_LEAST_GAP_PX = 5
_COMMAND = re.compile("`(speedstats [^`]*)`")
_CHARTS: dict[Chart, tuple[str, Callable[..., Figure]]] = {
    "times": (N_("Am I getting faster?"), plots.plot_progress),
    "spread": (N_("How steady are my times?"), plots.plot_distributions),
    "time_vs_bbbv": (N_("How much does the board change my time?"), plots.plot_time_vs_bbbv),
    "best_grid": (N_("What is my best at each 3BV?"), plots.plot_best_grid),
    "efficiency": (N_("Am I getting more efficient?"), partial(plots.plot_progress, metric="ioe")),
    "one_five": (N_("How often do I use the 1.5 click?"), plots.plot_one_five),
}


@dataclass(frozen=True)
class Picture:
    question: str
    source: str


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    lead: str = ""
    findings: Sequence[Finding] = ()
    listings: Sequence[Listing] = ()
    pictures: Sequence[Picture] = ()
    tips: Sequence[coaching_words.Tip] = ()
    details: Sequence[str] = ()
    """How the whole section is worked out."""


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
    if any(left.x1 + _LEAST_GAP_PX > right.x0 for left, right in pairwise(boxes)):
        for label in labels[-2::-2]:
            label.set_visible(False)


def _sections(
    career: CareerReport, ranking: Ranking | None, beginner: str, coaching: Coaching | None
) -> Iterator[Section]:
    yield _findings(career)
    if career.bests.levels:
        listing = bests.bests_listing(career.bests).without_ids()
        yield Section("bests", _("Bests"), bests.total_sentence(career.bests.total), listings=[listing])
    if ranking is not None:
        yield _ranking(career, ranking, beginner)
    if coaching and coaching.games:
        yield _coaching(coaching)
    yield from (_level(career, level) for level in career.levels)
    if career.days:
        yield _activity(career)


def _findings(career: CareerReport) -> Section:
    main, *others = career.levels
    findings = told(main.progress, main.leading)
    for other in others:
        title = level_name(other.progress.level)
        findings += [replace(finding, title=title) for finding in told(other.progress, other.leading)]
    lead = _("Your main level is {level}.").format(level=level_name(main.progress.level))
    if main.progress.wins:
        lead = sentences(lead, _("Your best is {time} s.").format(time=seconds(main.progress.best_s)))
    return Section("findings", _("Findings"), lead, findings)


def _ranking(career: CareerReport, ranking: Ranking, beginner: str) -> Section:
    standing = career.standing
    assert standing
    findings = [Finding(*said) for said in ranking_words.sentences(standing).items()]
    findings += [Finding(_("Note"), note) for note in ranking_words.notes(standing)]
    findings += [Finding(_("The table"), warning) for warning in ranking.warnings]
    listing = Listing(_("By level"), ranking_words.level_heads(), ranking_words.level_rows(standing))
    pictures = [picture(_("Where would I stand?"), plots.plot_field, standing)]
    if career.has_rank_history:
        pictures.append(
            picture(_("Am I climbing?"), plots.plot_rank_history, ranking, career.runs, beginner=beginner)
        )
    lead, details = ranking_words.headline(standing), ranking_words.details(standing)
    return Section("ranking", _("Ranking"), lead, findings, [listing], pictures, details=details)


def _coaching(coaching: Coaching) -> Section:
    lead, tips = coaching_words.summary(coaching), coaching_words.tips(coaching)
    details = list(filter(None, [coaching_words.summary_details(coaching)]))
    return Section("coaching", _("Coaching"), lead, tips=tips, details=details)


def _level(career: CareerReport, level: LevelReport) -> Section:
    p = level.progress
    wins = ngettext(
        "You have {wins} win. Your best is {time} s.", "You have {wins} wins. Your best is {time} s.", p.wins
    )
    lead = sentences(
        wins.format(wins=number(p.wins, 0), time=seconds(p.best_s)) if p.wins else None,
        _("This is {size}, the custom size that you play most.").format(size=p.size) if p.size else None,
    )
    records = bests.records_listing(_("Latest records"), find_column("time_s"), level.latest_records)
    listings = records.without_ids(), bests.barriers_listing(p), bests.averages_listing(p)
    pictures = [
        picture(_(question), plot, career.runs, p.level, all_wins=career.all_wins)
        for question, plot in (_CHARTS[chart] for chart in level.charts)
    ]
    return Section(
        p.level.replace("_", "-"), level_name(p.level), lead, told(p, level.rest), listings, pictures
    )


def _activity(career: CareerReport) -> Section:
    lead = ngettext(
        "You played in {count} sitting. A break of more than 30 minutes ends a sitting.",
        "You played in {count} sittings. A break of more than 30 minutes ends a sitting.",
        career.sittings,
    ).format(count=number(career.sittings, 0))
    calendar = picture(_("When do I play?"), plots.plot_calendar, career.runs, tall=True)
    return Section("activity", _("Activity"), lead if career.sittings else "", pictures=[calendar])


def _extent(career: CareerReport) -> str:
    games = len(career.runs)
    first, last = career.days or (None, None)
    if first is None:
        text = ngettext("{games} game", "{games} games", games)
    elif first == last:
        text = ngettext("{games} game on {first}", "{games} games on {first}", games)
    else:
        text = _("{games} games, from {first} to {last}")
    return text.format(games=number(games, 0), first=day(first), last=day(last))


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
    if not isinstance(ranking, Ranking | None):
        cause = message("{kind} is not a ranking", kind=type(ranking).__name__)
        raise UsageError(cause, message("give what `read_ranking` returns"))
    if not isinstance(coaching, Coaching | None):
        cause = message("{kind} is not coaching", kind=type(coaching).__name__)
        raise UsageError(cause, message("give what `coach` returns"))
    if path is not None and (
        not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in (".html", ".htm")
    ):
        raise UsageError(
            message("a report is a web page"), message("end its name with .html"), file=str(path)
        )
    career = career_report(runs, ranking=ranking, beginner=beginner, all_wins=all_wins)
    page = render(
        "report.html",
        name=str(career.names[0]) if career.names else "",
        extent=_extent(career),
        notes=list(filter(None, (note, several_names(career.names))))
        if career.levels
        else [note or bests.nothing_to_show()],
        sections=list(_sections(career, ranking, beginner, coaching)) if career.levels else [],
        averages_explained=bests.averages_explained(),
        translated=translated,
        split_commands=_COMMAND.split,
        version=__version__,
    )
    if path is not None:
        save(path, page.encode())
    return page
