"""The practice command."""

from typing import Annotated

from speedstats.cli import output
from speedstats.cli.options import AsJson, Details, option, scoped
from speedstats.errors import UsageError
from speedstats.language import N_, _, message
from speedstats.views.scope import Scope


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
    from speedstats.cli import practice_text
    from speedstats.views import focus
    from speedstats.views.practice import practice_for

    if stop and work_on is not None:
        raise UsageError(message("--work-on and --stop do not go together"), message("choose one of the two"))
    if stop or work_on is not None:
        focus.work_on(
            work_on, scope.filters.get("level"), library=scope.library, runs=scope.own_runs(), games=games
        )
    with output.progress_bar(_("Looking at your games")) as progress:
        found = practice_for(scope, progress)
    for problem in found.problems:
        output.warn(problem)
    if as_json:
        output.emit(found.to_dict())
    else:
        practice_text.show(found, details=details)
