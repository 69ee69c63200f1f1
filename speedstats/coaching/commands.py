"""The commands of the coach: `profile`, `coach` and `practice`."""

import re
from typing import TYPE_CHECKING, Annotated, Any

from speedstats.errors import SpeedstatsError, UsageError
from speedstats.language import N_, _, message
from speedstats.ui import terminal
from speedstats.ui.blocks import Block, Heading, Table, Text
from speedstats.ui.options import AsJson, Details, PictureOut, option, scoped
from speedstats.ui.scope import Scope

if TYPE_CHECKING:
    from speedstats.coaching.focus import Worked
    from speedstats.coaching.results import Advice

Goal = Annotated[
    float | None, option("--goal", "SECONDS", N_("Compare with players who usually take this time."))
]
Rival = Annotated[str | None, option("--rival", "NAME", N_("Compare with this player in your library."))]
Split = Annotated[str | None, option("--split", "DATE", N_("Compare with your own games before this date."))]
Beside = Annotated[
    str | None,
    option("--beside", "SIDE", N_("Compare with players of your speed (field) or your best games (best).")),
]
Games = Annotated[int, option("--games", "N", N_("Look at your last N wins. Default: 200."), min=1)]


@scoped
def profile(
    scope: Scope,
    goal: Goal = None,
    rival: Rival = None,
    split: Split = None,
    beside: Beside = None,
    games: Games = 200,
    heading: Annotated[
        str | None, option("--heading", "FIGURE", N_("With --out: draw this figure over your career."))
    ] = None,
    out: PictureOut = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching import profile_text
    from speedstats.coaching.profile import profile
    from speedstats.ui import scope_text

    if heading and not out:
        raise UsageError(message("--heading draws a picture"), message("name its file with --out"))
    if (runs := scope_text.own_runs(scope)).empty:
        return
    sides: dict[str, Any] = {"goal_s": goal, "rival": rival, "split": split, "beside": beside}
    with terminal.progress_bar(_("Looking at your games")) as progress:
        chosen: dict[str, Any] = {"level": scope.filters.level, "runs": runs, "progress": progress}
        found = profile(scope.library, games=games, **chosen, **sides)
        if out:  # first, as a closed pipe ends the command
            from speedstats.coaching.plots import plot_heading, plot_profile

            terminal.picture(
                lambda: plot_heading(heading, scope.library, **chosen) if heading else plot_profile(found),
                out,
            )
    if as_json or found.why_none:
        terminal.note(profile_text.basis(found) or profile_text.headline(found))
        for record in found.to_dicts():
            terminal.emit(record)
    else:
        terminal.show(profile_text.describe(found), details=details)


@scoped
def coach(
    scope: Scope,
    goal: Goal = None,
    rival: Rival = None,
    split: Split = None,
    beside: Beside = None,
    games: Games = 200,
    top: Annotated[int, option("--top", "N", N_("Give at most N pieces of advice. Default: 3."), min=1)] = 3,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching import focus_text, profile_text, text
    from speedstats.coaching.focus import did_it_work
    from speedstats.coaching.scoped import advice_for
    from speedstats.library.home import default_folder
    from speedstats.ui import scope_text

    if scope_text.own_runs(scope).empty:
        return
    with terminal.progress_bar(_("Looking at your games")) as progress:
        sides = {"goal_s": goal, "rival": rival, "split": split, "beside": beside}
        found, worked = advice_for(scope, progress, games=games, top=top, **sides), None
        try:
            worked = did_it_work(scope.library, progress)[0]
        except SpeedstatsError as error:  # the advice does not need it
            terminal.warn(error)
    if as_json:
        if worked:
            terminal.note(focus_text.verdict(worked))
        terminal.note(text.no_advice(found) or profile_text.headline(found.profile))
        for record in found.to_dicts():
            terminal.emit(record)
        return

    def commands(advice: "Advice") -> list[Block]:
        chosen = {"level": found.level} | scope.filters.typed() | {"games": None if games == 200 else games}
        rows = (
            (_("Watch"), advice.moment.command),
            (_("Train"), _training(advice.figure, found.level)),
            (_("Follow"), _command("practice", work_on=advice.figure, **chosen)),
        )
        return [Text([text.shows(advice.moment)]), Table(("", ""), rows)]

    if worked:
        terminal.show(_worked(worked), details=details)
        terminal.say()
    terminal.show(text.describe(found, commands), details=details)
    if found.advice and scope.library.folder != default_folder().absolute():
        where = message("To watch a replay, name this library too.")
        terminal.note(where.settled_by("library", folder=scope.library.folder))


@scoped
def practice(
    scope: Scope,
    work_on: Annotated[
        str | None,
        option("--work-on", "FIGURE", N_("Follow this figure from now on. The coach gives its name.")),
    ] = None,
    stop: Annotated[bool, option("--stop", None, N_("Stop following the figure."))] = False,
    games: Annotated[
        int,
        option(
            "--games", "N", N_("With --work-on: how many replays the coach looked at. Default: 200."), min=1
        ),
    ] = 200,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching import focus, focus_text
    from speedstats.coaching.drills import history_text
    from speedstats.coaching.focus import practice_for

    if stop and work_on is not None:
        raise UsageError(message("--work-on and --stop do not go together"), message("choose one of the two"))
    if stop or work_on is not None:
        focus.work_on(work_on, scope.filters.level, library=scope.library, runs=scope.own_runs(), games=games)
    with terminal.progress_bar(_("Looking at your games")) as progress:
        found = practice_for(scope, progress)
    for problem in found.problems:
        terminal.warn(problem)
    if as_json:
        terminal.emit(found.to_dict())
        return
    chosen = _worked(found.worked) if found.worked else [Text([focus_text.invitation(), "speedstats coach"])]
    drills = [
        Heading(_("Drills")),
        *history_text.describe(found.due, found.patterns, by_day=details),
        Text(["speedstats drill" if found.due.today or not found.patterns else None]),
    ]
    terminal.show([*chosen, *focus_text.describe_earlier(found.earlier), *drills], details=details)


def _worked(worked: "Worked") -> list[Block]:
    from speedstats.coaching.focus_text import describe

    *answer, method = describe(worked)
    training = _training(worked.focus.figure, worked.focus.level) if worked.has_baseline else None
    return [*answer, Text([training]), method]


def _training(figure: str, level: str | None) -> str:
    from speedstats.coaching.trainings import TRAININGS

    place, kind = TRAININGS[figure]
    if place == "play":
        return _command(place, way=kind, level=None if level == "custom" else level)
    return _command(place, kind=kind, level=None if kind in ("aim", "one-five") else level)


def _command(*words: object, **options: object) -> str:
    """Double quotes suit every shell."""
    typed = ["speedstats", *words]
    for name, value in options.items():
        if value is not None:
            typed += [f"--{name.replace('_', '-')}", *(value if isinstance(value, tuple) else [value])]
    return " ".join(map(_as_typed, map(str, typed)))


def _as_typed(word: str) -> str:
    """A formula takes either kind of quotes around its text."""
    return word if re.fullmatch(r"[\w./:+-]+", word) else '"' + word.replace('"', "'") + '"'
