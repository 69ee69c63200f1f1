"""The career on one page that needs no other file."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd
from markupsafe import Markup
from matplotlib.figure import Figure

from speedstats._version import __version__
from speedstats.analysis import Analysis
from speedstats.career import bests_text, periods_text
from speedstats.career.bbbv_plots import plot_best_grid, plot_time_vs_bbbv
from speedstats.career.plots import plot_calendar, plot_distributions, plot_one_five, plot_progress
from speedstats.career.text import describe, told
from speedstats.coaching import profile_text
from speedstats.coaching import text as coaching_words
from speedstats.coaching.examples import marked
from speedstats.coaching.results import Coaching
from speedstats.errors import UsageError
from speedstats.files import save
from speedstats.language import N_, _, message, ngettext, translated
from speedstats.library import Library
from speedstats.metrics import find_column
from speedstats.ranking import text as ranking_words
from speedstats.ranking.plots import plot_field, plot_rank_history
from speedstats.ranking.table import Ranking
from speedstats.replay.viewer import viewer_html
from speedstats.ui.blocks import Block, Details, Lead, Note, Text, Topics
from speedstats.ui.bundle import static_text
from speedstats.ui.html import drawn, render
from speedstats.ui.languages import in_language
from speedstats.ui.names import level_name
from speedstats.ui.numbers import day, number
from speedstats.ui.pictures import Picture, picture
from speedstats.ui.scope_text import limits, only
from speedstats.web.summary import CareerReport, Chart, LevelReport, career_report, games_to_watch

__all__ = ["report"]

_COMMAND = re.compile("`(speedstats [^`]*)`")
_CHARTS: dict[Chart, tuple[str, Callable[..., Figure]]] = {
    "times": (N_("Am I getting faster?"), plot_progress),
    "spread": (N_("How steady are my times?"), plot_distributions),
    "time_vs_bbbv": (N_("How much does the board change my time?"), plot_time_vs_bbbv),
    "best_grid": (N_("What is the best time at each 3BV?"), plot_best_grid),
    "efficiency": (N_("Am I getting more efficient?"), partial(plot_progress, metric="ioe")),
    "one_five": (N_("How often do I use the 1.5 click?"), plot_one_five),
}


@dataclass(frozen=True)
class Lesson:
    blocks: Sequence[Block]
    viewer: str | None
    """A whole page, paused at the moment to watch. None if the replay is not at hand."""


@dataclass(frozen=True)
class Opening:
    """What the reader sees first."""

    title: str
    blocks: Sequence[Block]
    picture: Picture


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: Sequence[Block]
    pictures: Sequence[Picture] = ()
    lessons: Sequence[Lesson] = ()
    after: Sequence[Block] = ()


def _chart(career: CareerReport, level: LevelReport, chart: Chart) -> Picture:
    question, plot = _CHARTS[chart]
    options = {"tall": chart == "best_grid", "all_wins": career.all_wins}
    return picture(_(question), plot, career.runs, level.progress.level, **options)


def _opening(career: CareerReport) -> Opening | None:
    if not career.sheet.bests.levels:
        return None
    title = _("Best of the chosen games") if career.filters.partial else _("Personal bests")
    total = bests_text.total_sentence(career.sheet.bests.total, career.filters)
    blocks: list[Block] = [bests_text.bests_in_brief(career.sheet.bests), Lead(total)]
    return Opening(title, blocks, _chart(career, career.levels[0], "times"))


def _sections(
    career: CareerReport, ranking: Ranking | None, beginner: str, coaching: Section | None
) -> Iterator[Section]:
    yield _findings(career)
    if career.sheet.bests.levels:
        blocks = bests_text.describe(career.sheet, career.filters, ids=False)
        if n := career.sheet.bests.faster_left_out:
            left_out = ngettext(
                "{n} faster win is left out, because a ranking would not accept it.",
                "{n} faster wins are left out, because a ranking would not accept them.",
                n,
            )
            blocks.append(Note(left_out.format(n=n)))
        yield Section("bests", _("Bests"), blocks)
    if ranking is not None:
        yield _ranking(career, ranking, beginner)
    if coaching:
        yield coaching
    yield from (_level(career, level) for level in career.levels)
    if career.days:
        yield _activity(career)


def _findings(career: CareerReport) -> Section:
    main, *others = career.levels
    findings = told(main.progress, main.leading)
    for other in others:
        title = level_name(other.progress.level)
        findings += [replace(finding, title=title) for finding in told(other.progress, other.leading)]
    lead = _("Your main level is {level}.")
    if career.filters:
        lead = _("This is about {level}.") if not others else _("In these games, your main level is {level}.")
    lead = lead.format(level=level_name(main.progress.level)) if findings else ""
    answers = Topics({one.title: one.answer for one in findings})
    methods = Topics({one.title: one.details for one in findings if one.details})
    return Section(
        "findings", _("Findings"), [Lead(lead), Note(limits(career.filters)), answers, Details([methods])]
    )


def _ranking(career: CareerReport, ranking: Ranking, beginner: str) -> Section:
    standing = career.standing
    assert standing
    pictures = [picture(_("Where would I stand?"), plot_field, standing)]
    if standing.has_history:
        pictures.append(
            picture(_("Am I climbing?"), plot_rank_history, ranking, career.runs, beginner=beginner)
        )
    chosen = Note(_("This counts only the chosen games.") if career.filters.partial else None)
    blocks = [chosen, *ranking_words.describe(standing, ranking.warnings)]
    return Section("ranking", _("Ranking"), blocks, pictures)


def _coaching(coaching: Coaching, library: Library | None) -> Section:
    lessons: list[Lesson] = []
    for advice, run in zip(coaching.advice, games_to_watch(coaching, library), strict=True):
        game, at = Analysis(run) if run else None, advice.moment
        viewer = viewer_html(game, at_s=at.at_s, example=marked(game, at.heading, at.click)) if game else None
        blocks = [*coaching_words.piece(advice, len(lessons) + 1), Text([coaching_words.shows(at)])]
        lessons.append(Lesson(blocks, viewer))
    opening = [*profile_text.opening(coaching.profile), *profile_text.figures(coaching.profile)]
    after = [*coaching_words.remarks(coaching), *coaching_words.closing(coaching)]
    return Section("coaching", _("Coaching"), opening, lessons=lessons, after=after)


def _level(career: CareerReport, level: LevelReport) -> Section:
    p = level.progress
    *answer, details = describe(p, level.rest)
    title = _("Latest new bests among these games") if career.filters.partial else _("Latest records")
    records = bests_text.records_table(find_column("time_s"), level.latest_records, ids=False)
    in_the_opening = "times" if level is career.levels[0] else None
    pictures = [_chart(career, level, chart) for chart in level.charts if chart != in_the_opening]
    if career.months is not None and level is career.levels[0]:
        answer += bests_text.titled(_("The latest months"), periods_text.table(career.months, "month"))
    blocks = [*answer, *bests_text.titled(title, records), details]
    return Section(p.level.replace("_", "-"), level_name(p.level), blocks, pictures)


def _activity(career: CareerReport) -> Section:
    lead = ngettext(
        "You played in {count} sitting. A break of more than 30 minutes ends a sitting.",
        "You played in {count} sittings. A break of more than 30 minutes ends a sitting.",
        career.sittings,
    ).format(count=number(career.sittings, 0))
    # Games that a filter leaves out would make breaks where there were none.
    calendar = picture(_("When do I play?"), plot_calendar, career.runs, tall=True)
    return Section(
        "activity",
        _("Activity"),
        [Lead(lead if career.sittings and not career.filters else None)],
        [calendar],
    )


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
    library: Library | None = None,
    lang: str | None = None,
) -> str:
    """A career as one self-contained HTML page, also saved to `path` if given.

    With a `ranking` it shows your standing there, as `rank` would, and with `coaching` that advice.
    The games that the advice says to watch are put into the page from `library`, by default your own.
    `note` stands at its top. `lang` is "en" or "zh".
    """
    if not isinstance(ranking, Ranking | None):
        cause = message("{kind} is not a ranking", kind=type(ranking).__name__)
        raise UsageError(cause, message("give what `read_ranking` returns"))
    if not isinstance(coaching, Coaching | None):
        cause = message("{kind} is not coaching", kind=type(coaching).__name__)
        raise UsageError(cause, message("give what `coach` returns"))
    if not isinstance(library, Library | None):
        cause = message("{kind} is not a library", kind=type(library).__name__)
        raise UsageError(cause, message("give a `Library`"))
    if path is not None and (
        not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in (".html", ".htm")
    ):
        file = str(path) if isinstance(path, str | os.PathLike) else None
        raise UsageError(message("a report is a web page"), message("end its name with .html"), file=file)
    with in_language(lang):
        career = career_report(runs, ranking=ranking, beginner=beginner, all_wins=all_wins)
        advice = _coaching(coaching, library) if coaching and coaching.games else None
        watchable = advice and any(lesson.viewer for lesson in advice.lessons)
        page = render(
            "report-saved.html",
            name=str(career.names[0]) if career.names else "",
            extent=_extent(career),
            only=only(career.filters),
            note=note or ("" if career.levels else bests_text.nothing_to_show()),
            opening=_opening(career),
            sections=list(_sections(career, ranking, beginner, advice)) if career.levels else [],
            script=Markup(static_text("report.js")) if watchable else "",
            drawn=partial(drawn, level=3),
            translated=translated,
            split_commands=_COMMAND.split,
            version=__version__,
        )
    if path is not None:
        save(path, page.encode())
    return page
