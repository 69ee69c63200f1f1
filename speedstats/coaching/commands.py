"""The commands of the coach: `profile`, `coach` and `practice`."""

from typing import Annotated

from speedstats.errors import UsageError
from speedstats.language import N_, _, message
from speedstats.ui import terminal as output
from speedstats.ui.options import AsJson, Details, PictureOut, option, scoped
from speedstats.ui.scope import Scope


@scoped
def profile(
    scope: Scope,
    goal: Annotated[
        float | None, option("--goal", "SECONDS", N_("Compare with players who usually take this time."))
    ] = None,
    rival: Annotated[
        str | None, option("--rival", "NAME", N_("Compare with this player in your library."))
    ] = None,
    split: Annotated[
        str | None, option("--split", "DATE", N_("Compare with your own games before this date."))
    ] = None,
    games: Annotated[int, option("--games", "N", N_("Look at your last N wins. Default: 200."), min=1)] = 200,
    out: PictureOut = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching import profile_text as wording
    from speedstats.coaching.scoped import profile_for
    from speedstats.ui import scope_text
    from speedstats.ui.numbers import sentences

    if scope_text.own_runs(scope).empty:
        return
    with output.progress_bar(_("Looking at your games")) as progress:
        found = profile_for(scope, games=games, goal_s=goal, rival=rival, split=split, progress=progress)
    if out:  # first, as a closed pipe ends the command
        from speedstats.coaching.plots import plot_profile

        output.picture(lambda: plot_profile(found), out)
    if found.why_none:
        output.note(wording.headline(found))
        return
    if as_json:
        output.note(wording.basis(found))
        for record in found.to_dicts():
            output.emit(record)
        return
    output.say(wording.title(found), bold=True)
    output.wrapped(wording.headline(found))
    output.wrapped(wording.basis(found))
    for part in wording.parts(found):
        output.say()
        output.table([part.heading, *(f">{head}" for head in wording.heads(found)), ""], part.rows)
        if part.practice:
            output.paragraphs({_("Practise"): part.practice})
        if details:
            output.paragraphs({_("Details").ljust(8): sentences(part.meaning, part.details)})
    output.say()
    output.wrapped(sentences(wording.caution(), wording.method(found) if details else None))


@scoped
def coach(
    scope: Scope,
    games: Annotated[
        int, option("--games", "N", N_("Look at your last N replays. Default: 200."), min=1)
    ] = 200,
    top: Annotated[int, option("--top", "N", N_("Give at most N pieces of advice. Default: 5."), min=1)] = 5,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching import terminal
    from speedstats.coaching import text as wording
    from speedstats.coaching.scoped import advice_for, advice_records
    from speedstats.library.home import default_folder
    from speedstats.ui import scope_text

    if scope_text.own_runs(scope).empty:
        return
    with output.progress_bar(_("Looking at your games")) as progress:
        found = advice_for(scope, games=games, top=top, progress=progress)
    terminal.say_whether_it_worked(scope, details=details, as_json=as_json)
    if as_json:
        output.note(wording.summary(found))
        for record in advice_records(found):
            output.emit(record)
        return
    output.wrapped(wording.summary(found))
    if details:
        output.wrapped(wording.summary_details(found))
    if strength := wording.strength(found):
        output.say()
        output.wrapped(strength)
    for advice, tip in zip(found.advice, wording.tips(found), strict=True):
        output.say()
        output.say(tip.heading, bold=True)
        output.paragraphs(tip.lines)
        output.say(f"{'':10}{tip.command}")  # never wrapped, so that it can be copied
        terminal.say_how_to_train(advice, found.level, scope, games)
        if details:
            output.paragraphs({_("Details").ljust(8): tip.details})
    if found.advice:
        output.say()
        output.wrapped(_("Cells are (column, row), counted from 0 at the top left."))
    if found.compared:
        output.note(message("Your profile compares your moves, rhythm and pauses.").settled_by("profile"))
    if found.advice and scope.library.folder != default_folder().absolute():
        where = message("To watch a replay, name this library too.")
        output.note(where.settled_by("library", folder=scope.library.folder))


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
    from speedstats.coaching import focus, terminal
    from speedstats.coaching.focus import practice_for

    if stop and work_on is not None:
        raise UsageError(message("--work-on and --stop do not go together"), message("choose one of the two"))
    if stop or work_on is not None:
        focus.work_on(work_on, scope.filters.level, library=scope.library, runs=scope.own_runs(), games=games)
    with output.progress_bar(_("Looking at your games")) as progress:
        found = practice_for(scope, progress)
    for problem in found.problems:
        output.warn(problem)
    if as_json:
        output.emit(found.to_dict())
    else:
        terminal.show(found, details=details)
