"""Practice over time: what trains a figure, and whether it worked."""

from speedstats.career.bests_text import level_and_style
from speedstats.coaching.effect import LEAST_WINS, MOST_WINS
from speedstats.coaching.focus import Worked
from speedstats.coaching.profile_text import IN_A_GAME, decimals_for, figure_value
from speedstats.coaching.profile_text import figure_name as figure_name
from speedstats.coaching.trainings import TRAININGS, Training
from speedstats.language import N_, _, ngettext, pgettext
from speedstats.ui.numbers import UNKNOWN, day, difference, sentences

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


def _as_told(worked: Worked) -> tuple[float, int]:
    """What turns the effect's figures into those that are told, and their decimals."""
    figure, effect = worked.focus.figure, worked.effect
    scale = (worked.bbbv or 0) if figure in IN_A_GAME else 1
    known = [scale * value for value in (effect.before, effect.since) if value is not None]
    return scale, decimals_for(figure, *known or [0])


def before_and_since(worked: Worked) -> list[tuple[str, str, str]]:
    """Each with its label, its figure and its number of wins."""
    effect, (scale, decimals) = worked.effect, _as_told(worked)
    periods = (
        (pgettext("a column of figures", "Before"), effect.before, effect.wins_before),
        (pgettext("a column of figures", "Since"), effect.since, effect.wins_since),
    )
    return [
        (
            label,
            UNKNOWN if value is None else figure_value(worked.focus.figure, scale * value, decimals),
            ngettext("{n} win", "{n} wins", n).format(n=n),
        )
        for label, value, n in periods
    ]


def _change(worked: Worked) -> str | None:
    effect, (scale, decimals) = worked.effect, _as_told(worked)
    if not effect.change or effect.before is None or effect.since is None:
        return None
    gap = difference(scale * effect.since, scale * effect.before, decimals)
    change, low, high = (
        figure_value(worked.focus.figure, value, decimals, change=True)
        for value in (gap, scale * effect.change.low, scale * effect.change.high)
    )
    text = _("The estimated change is {change}. It is very likely between {low} and {high}.")
    return text.format(change=change, low=low, high=high)


def method(worked: Worked) -> str:
    return sentences(
        _("A figure that looks worst was often unlucky too, and then improves by itself."),
        _('So "before" leaves out the games that the coach looked at when you chose.'),
        _("It uses up to {most} other wins from before your choice."),
        _("If there are fewer than {least}, your first wins after the choice are added."),
        _("You must also beat the games that the coach looked at. We allow for good and bad days."),
        _change(worked),
        _("This shows whether you changed. It cannot show why."),
    ).format(most=MOST_WINS, least=LEAST_WINS)


def invitation() -> str:
    return _("Choose one thing to work on. We then show you whether it gets better in your games.")
