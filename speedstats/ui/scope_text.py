"""Whose games and which games an answer covers."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from speedstats.filters import Filters
from speedstats.language import N_, Message, _, message
from speedstats.ui import terminal
from speedstats.ui.names import level_name
from speedstats.ui.numbers import listed, sentences
from speedstats.ui.scope import Scope, WhyEmpty

if TYPE_CHECKING:
    import pandas as pd

_MOST_NAMES_SHOWN = 6
_FILTERS = {
    "style": N_("{value} games"),
    "player": N_('player "{value}"'),
    "program": N_('program "{value}"'),
    "since": N_("from {value}"),
    "until": N_("up to {value}"),
    "time": N_("times from {least} to {most} s"),
    "bbbv": N_("3BV from {least} to {most}"),
    "where": N_("games where {value}"),
}
_NO_MOST = {"time": N_("times of {least} s or more"), "bbbv": N_("3BV of {least} or more")}
_RESULTS = {"won": N_("won games"), "lost": N_("lost games"), "unfinished": N_("unfinished games")}


def _filter(key: str, value: Any) -> str:
    if key == "level":
        return level_name(value)
    if key == "result":
        return _(_RESULTS[value])
    if isinstance(value, str):
        return _(_FILTERS[key]).format(value=value)
    least, most = value
    texts = _FILTERS if most < sys.float_info.max else _NO_MOST
    return _(texts[key]).format(least=f"{least:g}", most=f"{most:g}")


def only(filters: Filters) -> str:
    """The filters in a few words, to stand by a heading. It is empty with none."""
    said = listed(_filter(key, value) for key, value in filters.given().items())
    return said and _("Only: {filters}").format(filters=said)


def limits(filters: Filters) -> str:
    """What the filters do to the meaning of trend and form."""
    if filters.by_time:
        return _("These games were chosen by their time. So they cannot show your trend or your form.")
    return sentences(
        _('Here, "the start" is the start of this period.') if filters.since else None,
        _('Here, "now" is the end of this period.') if filters.until else None,
    )


def may_not_be_bests() -> str:
    return _("These are the best of the chosen games. Your personal bests may be better.")


def no_games(why: WhyEmpty) -> Message:
    return {
        "no_games": message("The library has no games yet. Import your replays first.").settled_by("import"),
        "filtered_out": message("No game fits these filters. Leave one out.").settled_by("runs"),
        "only_rivals": message("No game here counts as yours. Say which are yours.").settled_by("players"),
        "not_counted": message("You marked all these games as not counted.").settled_by("runs"),
    }[why]


def whose(runs: pd.DataFrame) -> Message | None:
    return several_names(runs["player"].dropna().unique().tolist())


def several_names(names: Sequence[str]) -> Message | None:
    """For personal statistics that cover more than one name."""
    if len(names) < 2:
        return None
    shown = listed([*sorted(names)[:_MOST_NAMES_SHOWN], *["..."] * (len(names) > _MOST_NAMES_SHOWN)])
    return message(
        "These games have {n} different names: {names}. If a name is not yours, give its games to a rival.",
        n=len(names),
        names=shown,
    ).settled_by("players")


def note_no_games(scope: Scope) -> None:

    terminal.note(no_games(scope.why_empty()))


def own_runs(scope: Scope) -> pd.DataFrame:
    """The runs that personal statistics cover, after a word on whose they are or why there are none."""

    runs = scope.own_runs()
    if not len(runs):
        note_no_games(scope)
    elif note := whose(runs):
        terminal.note(note)
    return runs
