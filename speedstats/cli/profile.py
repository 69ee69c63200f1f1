"""The profile command."""

from typing import Annotated

from speedstats.cli import output, scope_text
from speedstats.cli.options import AsJson, Details, PictureOut, option, scoped
from speedstats.language import N_, _
from speedstats.views.scope import Scope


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
    from speedstats.views.profile import profile_for
    from speedstats.wording import profile as wording
    from speedstats.wording.numbers import sentences

    if scope_text.own_runs(scope).empty:
        return
    with output.progress_bar(_("Looking at your games")) as progress:
        found = profile_for(scope, games=games, goal_s=goal, rival=rival, split=split, progress=progress)
    if out:  # first, as a closed pipe ends the command
        from speedstats import plots

        output.picture(lambda: plots.plot_profile(found), out)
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
