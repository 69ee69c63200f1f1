"""The commands of the coach: `profile`, `coach` and `practice`."""

from typing import Annotated

from speedstats.errors import UsageError
from speedstats.language import N_, _, message
from speedstats.ui import terminal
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
    from speedstats.coaching import profile_text
    from speedstats.coaching.scoped import profile_for
    from speedstats.ui import scope_text
    from speedstats.ui.numbers import sentences

    if scope_text.own_runs(scope).empty:
        return
    with terminal.progress_bar(_("Looking at your games")) as progress:
        found = profile_for(scope, games=games, goal_s=goal, rival=rival, split=split, progress=progress)
    if out:  # first, as a closed pipe ends the command
        from speedstats.coaching.plots import plot_profile

        terminal.picture(lambda: plot_profile(found), out)
    if found.why_none:
        terminal.note(profile_text.headline(found))
        return
    if as_json:
        terminal.note(profile_text.basis(found))
        for record in found.to_dicts():
            terminal.emit(record)
        return
    terminal.say(profile_text.title(found), bold=True)
    terminal.wrapped(profile_text.headline(found))
    terminal.wrapped(profile_text.basis(found))
    for part in profile_text.parts(found):
        terminal.say()
        terminal.table([part.heading, *(f">{head}" for head in profile_text.heads(found)), ""], part.rows)
        if part.practice:
            terminal.paragraphs({_("Practise"): part.practice})
        if details:
            terminal.paragraphs({_("Details").ljust(8): sentences(part.meaning, part.details)})
    terminal.say()
    terminal.wrapped(sentences(profile_text.caution(), profile_text.method(found) if details else None))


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
    from speedstats.coaching import text
    from speedstats.coaching.scoped import advice_for, advice_records
    from speedstats.coaching.terminal import say_how_to_train, say_whether_it_worked
    from speedstats.library.home import default_folder
    from speedstats.ui import scope_text

    if scope_text.own_runs(scope).empty:
        return
    with terminal.progress_bar(_("Looking at your games")) as progress:
        found = advice_for(scope, games=games, top=top, progress=progress)
    say_whether_it_worked(scope, details=details, as_json=as_json)
    if as_json:
        terminal.note(text.summary(found))
        for record in advice_records(found):
            terminal.emit(record)
        return
    terminal.wrapped(text.summary(found))
    if details:
        terminal.wrapped(text.summary_details(found))
    if strength := text.strength(found):
        terminal.say()
        terminal.wrapped(strength)
    for advice, tip in zip(found.advice, text.tips(found), strict=True):
        terminal.say()
        terminal.say(tip.heading, bold=True)
        terminal.paragraphs(tip.lines)
        terminal.say(f"{'':10}{tip.command}")  # never wrapped, so that it can be copied
        say_how_to_train(advice, found.level, scope, games)
        if details:
            terminal.paragraphs({_("Details").ljust(8): tip.details})
    if found.advice:
        terminal.say()
        terminal.wrapped(_("Cells are (column, row), counted from 0 at the top left."))
    if found.compared:
        terminal.note(message("Your profile compares your moves, rhythm and pauses.").settled_by("profile"))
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
    from speedstats.coaching import focus
    from speedstats.coaching.focus import practice_for
    from speedstats.coaching.terminal import show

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
    else:
        show(found, details=details)
