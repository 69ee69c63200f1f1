"""A contest's results as a file: one page to post, or a table."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from speedstats.contests import checks_text
from speedstats.contests import text as wording
from speedstats.contests.contest import Contest
from speedstats.errors import UsageError
from speedstats.files import save
from speedstats.formats.overwriting import check_replaceable
from speedstats.formats.spreadsheet import Sheet, write_csv, write_workbook
from speedstats.language import ENGLISH, _, message, speaking
from speedstats.ui import names
from speedstats.ui.bundle import static_text
from speedstats.ui.html import drawn, render
from speedstats.ui.languages import in_language

FOR_TEMPLATES: dict[str, Any] = {"wording": wording, "found": checks_text}


def checked_format(path: str | os.PathLike[str], *, force: bool) -> str:
    """The ending of a file that the results may be saved to."""
    ending = Path(path).suffix.lower()
    if ending not in (".html", ".htm", ".csv", ".xlsx"):
        cause = message("results cannot be saved as this kind of file")
        raise UsageError(cause, message("end the name with .html, .csv or .xlsx"), file=str(path))
    if ending in (".csv", ".xlsx"):
        check_replaceable(path, force=force)
    return ending


def save_contest(
    contest: Contest, path: str | os.PathLike[str], *, lang: str | None = None, force: bool = False
) -> None:
    """Save the results as `.html`, `.csv` or `.xlsx`. `lang` is "en" or "zh".

    `force` replaces a table or a workbook that is no export of ours.
    """
    ending = checked_format(path, force=force)
    with in_language(lang):
        if ending == ".csv":
            with speaking(ENGLISH):  # as in every CSV of ours, so that programs know the columns
                heads = _heads(contest)
            write_csv(path, heads, _places(contest))
        elif ending == ".xlsx":
            write_workbook(path, _sheets(contest))
        else:
            save(path, results_html(contest).encode())


def results_html(contest: Contest) -> str:
    style = "".join(map(static_text, ("app.css", "site.css", "site-contest.css")))
    return render("contest-results.html", contest=contest, style=style, drawn=drawn, **FOR_TEMPLATES)


def _heads(contest: Contest) -> list[str]:
    heads = [head.removeprefix(">") for head in wording.heads(contest.rules)]
    return [*heads, _("Entry"), _("Decisions")]


def _places(contest: Contest) -> Iterator[Sequence[object]]:
    for placed in contest.entrants:
        times = *map(placed.level_s, contest.rules.levels), placed.total_s
        decisions = " / ".join(wording.decided(decision) for decision, _games in placed.decided)
        checks = wording.own_note() if contest.is_own else wording.status(placed)
        yield placed.rank, placed.name, *times, checks, placed.entry.name, decisions


def _counted(contest: Contest) -> Iterator[Sequence[object]]:
    """A missing game has a row too, so that a player's rows add up to their total."""
    for placed in contest.entrants:
        for name, level in placed.score.levels.items() if placed.score else ():
            whose = placed.name, names.level_name(name)
            for game in level.games:
                yield *whose, game.time_s, level.counts_as(game), game.bbbv, game.started_at, game.file
            for _missing in range(level.missing):
                yield *whose, None, level.rule.most_s, None, None, _("A missing game")


def _sheets(contest: Contest) -> Iterator[Sheet]:
    yield _("Results"), _heads(contest), _places(contest)
    yield (
        _("Counted games"),
        (_("Name"), _("Level"), _("Time"), _("Counts as"), "3BV", _("Date"), _("File")),
        _counted(contest),
    )
    yield (
        _("Checks"),
        (_("Name"), _("Check"), _("State"), _("File"), _("Evidence")),
        (
            (
                placed.name,
                checks_text.check_name(f.check),
                wording.state_name(placed.state(f)),
                f.file,
                checks_text.evidence(f),
            )
            for placed in contest.entrants
            for f in placed.findings
        ),
    )
    yield (
        _("Decisions"),
        (_("Name"), _("File"), _("Decision")),
        (
            (placed.name, game.file, wording.decided(decision))
            for placed in contest.entrants
            for decision, games in placed.decided
            for game in games
        ),
    )
    yield _("Rules"), (wording.title(contest),), ([text] for text in wording.all_notes(contest))
