"""Practice over time: what trains a figure, whether it worked, and what is due."""

from speedstats.coaching.drills_memory import INTERVALS, SLOW_TIMES, History, Stretch
from speedstats.coaching.effect import LEAST_WINS, MOST_WINS
from speedstats.coaching.trainings import TRAININGS, Training
from speedstats.language import N_, _, ngettext, pgettext
from speedstats.views.drills import Due
from speedstats.views.focus import Worked
from speedstats.wording.drills import lesson_name
from speedstats.wording.habits import FIGURES, IN_A_GAME
from speedstats.wording.numbers import UNKNOWN, day, listed, number, percent, sentences
from speedstats.wording.review import pattern_name
from speedstats.wording.today import level_and_style

_TRAININGS = {
    "wasted": N_("Play with wasted clicks marked"),
    "flags": N_("Play with unused flags marked"),
    "path": N_("Play with extra mouse trips marked"),
    "efficiency": N_("Play for efficiency"),
    "aim": N_("Practise your aim"),
    "one-five": N_("Practise the 1.5 click"),
    "guesses": N_("Practise where you guessed"),
    "hesitations": N_("Practise your pauses"),
}
_VERDICTS = {
    "better": N_("Better"),
    "no_change_yet": N_("No change yet"),
    "too_few_games": N_("Too few games"),
}


def figure_name(figure: str) -> str:
    if figure in FIGURES:
        return _(FIGURES[figure])
    return _("Pause at: {pattern}").format(pattern=pattern_name(figure.partition(" ")[2]))


def figure_names() -> dict[str, str]:
    return {figure: figure_name(figure) for figure in TRAININGS}


def training_name(training: Training) -> str:
    return _(_TRAININGS[training.kind]) if training.kind in _TRAININGS else _("Practise this pattern")


def chosen(worked: Worked) -> str:
    focus = worked.focus
    level = level_and_style(focus.level, focus.style)
    return _("You chose this on {day}, for {level}.").format(day=day(focus.at), level=level)


def verdict(worked: Worked) -> str:
    return _(_VERDICTS[worked.effect.verdict])


def why(worked: Worked) -> str:
    """What the verdict means, or what to do next."""
    effect, n = worked.effect, worked.wins_needed
    only = _("Only wins with this pattern count.") if worked.focus.figure.startswith("hesitation ") else None
    if not worked.has_baseline:
        more = ngettext(
            "First win {n} more game in your usual way.", "First win {n} more games in your usual way.", n
        )
        return sentences(more.format(n=n), only, _("That shows where you start. Then begin to practise."))
    if effect.verdict == "too_few_games":
        return sentences(ngettext("You need {n} more win.", "You need {n} more wins.", n).format(n=n), only)
    if effect.verdict == "better":
        return _("The gain is too large to be luck.")
    if worked.is_worse:
        return _("There is no gain. So far, it is worse than before.")
    if effect.not_new:
        return _("You were already about this good when you chose it.")
    return _("We see no gain that is more than luck. Keep practising.")


def _value(worked: Worked, value: float | None, *, signed: bool = False) -> str:
    figure = worked.focus.figure
    if value is None:
        return UNKNOWN
    if figure in IN_A_GAME:
        value *= worked.bbbv or 0
        return number(value, 2 if abs(value) < 1 else 1, signed=signed)
    if figure in ("paying_flags", "one_five", "pauses"):
        return percent(value - (figure == "pauses" and not signed), signed=signed)
    if figure in ("moves", "pointer_speed"):
        return number(value, 2 if figure == "moves" else 1, signed=signed)
    return _("{time} s").format(time=number(value, 3, signed=signed))


def before_and_since(worked: Worked) -> list[tuple[str, str, str]]:
    """Each with its label, its figure and its number of wins."""
    effect = worked.effect
    periods = (
        (pgettext("a column of figures", "Before"), effect.before, effect.wins_before),
        (pgettext("a column of figures", "Since"), effect.since, effect.wins_since),
    )
    return [
        (label, _value(worked, value), ngettext("{n} win", "{n} wins", n).format(n=n))
        for label, value, n in periods
    ]


def method(worked: Worked) -> str:
    change = worked.effect.change
    return sentences(
        _("A figure that looks worst was often unlucky too, and then improves by itself."),
        _('So "before" leaves out the games that the coach looked at when you chose.'),
        _("It uses up to {most} other wins from before your choice."),
        _("If there are fewer than {least}, your first wins after the choice are added."),
        _("You must also beat the games that the coach looked at. We allow for good and bad days."),
        _("The estimated change is {change}. It is very likely between {low} and {high}.").format(
            change=_value(worked, change.value, signed=True),
            low=_value(worked, change.low, signed=True),
            high=_value(worked, change.high, signed=True),
        )
        if change
        else None,
        _("This shows whether you changed. It cannot show why."),
    ).format(most=MOST_WINS, least=LEAST_WINS)


def invitation() -> str:
    return _("Choose one thing to work on. We then show you whether it gets better in your games.")


def due_today(due: Due) -> str:
    if not due.today:
        return _("Nothing is due today.")
    return ngettext("{n} position is due today.", "{n} positions are due today.", due.today).format(
        n=due.today
    )


def due_summary(due: Due) -> str:
    n, learned = due.on_next_day, due.learned
    later = ngettext("{n} position comes back on {day}.", "{n} positions come back on {day}.", n)
    done = ngettext("You have learned {n} position.", "You have learned {n} positions.", learned)
    return sentences(
        due_today(due),
        later.format(n=n, day=day(due.next_day)) if n else None,
        done.format(n=learned) if learned else None,
    )


def due_explained() -> str:
    return _(
        "A position comes back on the same day if you miss it, or take over {times} times your usual time. "
        "After each good answer it waits longer: {days} days. After the last one it is learned."
    ).format(times=SLOW_TIMES, days=listed(map(str, INTERVALS[1:])))


def no_rounds() -> str:
    return _("You have not done a drill yet.")


def heads() -> tuple[str, str, str]:
    return _("Rounds"), _("Correct"), _("Usual time")


def cells(stretch: Stretch) -> tuple[str, str, str]:
    time = (
        _("{time} s").format(time=number(stretch.usual_ms / 1000))
        if stretch.usual_ms is not None
        else UNKNOWN
    )
    return number(stretch.rounds, 0), percent(stretch.accuracy), time


def history_name(history: History) -> str:
    return lesson_name(history.lesson)
