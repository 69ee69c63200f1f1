"""The command on whose games are whose."""

from __future__ import annotations

import re
import sys
from typing import TYPE_CHECKING, Annotated

from speedstats.cli import output, scope_text
from speedstats.cli.options import AsJson, LibraryFolder, option
from speedstats.language import N_, _, message
from speedstats.views.scope import Scope
from speedstats.wording.numbers import day

if TYPE_CHECKING:
    from speedstats.library import Library

Names = list[str] | None


def players(
    rival: Annotated[Names, option("--rival", "NAME", N_("This name is someone else's."))] = None,
    mine: Annotated[Names, option("--mine", "NAME", N_("This name is yours."))] = None,
    same: Annotated[
        Names,
        option("--same", "NAME", N_("These names are one player. The first one is shown. Give two or more.")),
    ] = None,
    apart: Annotated[
        Names, option("--apart", "NAME", N_("Show this player's names one by one again."))
    ] = None,
    join: Annotated[
        bool, option("--join", None, N_("Show names that are spelled alike as one player."))
    ] = False,
    rename: Annotated[
        tuple[str, str] | None, option("--rename", "NAME NEW", N_("Show this name as a new one."))
    ] = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.library import Library
    from speedstats.wording.library import owner_name, player_name

    store = Library(library)
    for names, change in (
        (apart, store.part_names),
        (same, store.join_names),
        (rival, store.mark_rivals),
        (mine, store.mark_mine),
    ):
        if names:
            change(*names)
    if rename:
        store.rename(*rename)
    for group in store.name_questions() if join else ():
        if group.spelled_alike:
            store.join_names(*group.names)
    is_a_person = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if is_a_person and not (as_json or apart or same or rival or mine or join or rename):
        _ask(store)
    rows = store.players()
    if not rows:
        scope_text.note_no_games(Scope(store))
    elif as_json:
        for row in rows:
            output.emit(row)
    else:
        output.table(
            (_("Name"), _("Whose"), ">" + _("Games"), ">" + _("Spellings"), _("First game"), _("Last game")),
            [
                (
                    *(player_name(r["player"]), owner_name(r["owner"]), f"{r['runs']:,}"),
                    *(len(r["spellings"]) or "", day(r["first"]), day(r["last"])),
                )
                for r in rows
            ],
        )
        if any(group.spelled_alike for group in store.name_questions()):
            output.note(message("Some names are spelled alike. You can show them as one.").settled_by("join"))


def _ask(library: Library) -> None:
    from speedstats.wording.library import name_question

    while questions := library.name_questions():
        group = questions[0]
        numbered = {str(number): name for number, name in enumerate(group.names, 1)}
        for number, name in numbered.items():
            output.say(f"{number:>3}  {name}")
        output.say(name_question(group), bold=True)
        if group.owner == "unknown":
            output.say(_("Type their numbers, or 0 for none. To answer later, press Enter."))
            typed = re.findall(r"\d+", sys.stdin.readline())
            if not typed or not {*typed} <= {"0", *numbered}:
                return
            library.choose_mine(*(numbered[number] for number in typed if number != "0"))
            continue
        output.say(_("Type y for yes, or n for no. To answer later, press Enter."))
        answer = sys.stdin.readline().strip().lower()[:1]
        if answer not in ("y", "n"):
            return
        (library.join_names if answer == "y" else library.part_names)(*group.names)
