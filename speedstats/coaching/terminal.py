"""What `practice` prints, and what `coach` shows of it."""

import re

from speedstats.coaching import focus_text
from speedstats.coaching.advice import Advice
from speedstats.coaching.drills import history_text
from speedstats.coaching.focus import PracticeSoFar, Worked, did_it_work
from speedstats.coaching.habits import figure_for
from speedstats.coaching.trainings import TRAININGS
from speedstats.errors import SpeedstatsError
from speedstats.language import _
from speedstats.ui import terminal
from speedstats.ui.scope import Scope


def show(found: PracticeSoFar, *, details: bool) -> None:
    if found.worked:
        _show_worked(found.worked, details)
    else:
        terminal.wrapped(focus_text.invitation())
        terminal.say("  speedstats coach")
    terminal.say()
    terminal.show(history_text.describe(found.due, found.patterns, by_day=details), details=details)
    if found.due.today or not found.patterns:
        terminal.say("  speedstats drill")


def _show_worked(worked: Worked, details: bool) -> None:
    terminal.say(f"{_('Did it work?')} {focus_text.verdict(worked)}", bold=True)
    terminal.say(focus_text.figure_name(worked.focus.figure))
    terminal.wrapped(focus_text.chosen(worked))
    terminal.table(("", ">", ""), focus_text.before_and_since(worked))
    terminal.wrapped(focus_text.why(worked))
    if worked.has_baseline:
        terminal.say(f"  {_training(worked.focus.figure, worked.focus.level)}")
    if details:
        terminal.wrapped(focus_text.method(worked))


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


def _training(figure: str, level: str | None) -> str:
    place, kind = TRAININGS[figure]
    if place == "play":
        return _command(place, way=kind, level=None if level == "custom" else level)
    return _command(place, kind=kind, level=None if kind in ("aim", "one-five") else level)


def say_whether_it_worked(scope: Scope, *, details: bool, as_json: bool) -> None:
    """For `coach`. Its JSON is a line for each piece of advice, so there this is a remark beside it."""
    try:
        with terminal.progress_bar(_("Looking at your games")) as progress:
            worked = did_it_work(scope.library, progress)
    except SpeedstatsError as error:  # the advice does not need it
        terminal.warn(error)
        return
    if worked and as_json:
        terminal.note(f"{_('Did it work?')} {focus_text.verdict(worked)}")
    elif worked:
        _show_worked(worked, details)
        terminal.say()


def say_how_to_train(advice: Advice, level: str | None, scope: Scope, games: int) -> None:
    """For `coach`: the commands that go with one piece of advice, never wrapped."""
    figure = figure_for(advice.topic, advice.pattern)
    chosen = {"level": level} | scope.filters.typed() | {"games": None if games == 200 else games}
    rows = (
        (_("Train"), _training(figure, level)),
        (_("Follow"), _command("practice", work_on=figure, **chosen)),
    )
    terminal.table(("", ""), [(label.ljust(8), command) for label, command in rows])
