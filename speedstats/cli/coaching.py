"""The coach command."""

from typing import Annotated

from speedstats.cli import output, scope_text
from speedstats.cli.options import AsJson, Details, option, scoped
from speedstats.language import N_, _, message
from speedstats.views.scope import Scope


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
    from speedstats.cli import practice_text
    from speedstats.library.home import default_folder
    from speedstats.views.coaching import advice_for, advice_records
    from speedstats.wording import coaching as wording

    if scope_text.own_runs(scope).empty:
        return
    with output.progress_bar(_("Looking at your games")) as progress:
        found = advice_for(scope, games=games, top=top, progress=progress)
    practice_text.say_whether_it_worked(scope, details=details, as_json=as_json)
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
        practice_text.say_how_to_train(advice, found.level, scope, games)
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
