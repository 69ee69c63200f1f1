"""Practice over time: what trains a figure, and whether it worked."""

from collections.abc import Sequence

from speedstats.career.bests_text import level_and_style
from speedstats.coaching.effect import LEAST_WINS, MOST_WINS
from speedstats.coaching.focus import Worked
from speedstats.coaching.trainings import Training
from speedstats.language import N_, _, ngettext, pgettext
from speedstats.replay.account_text import decimals, figure, name
from speedstats.ui.blocks import Block, Details, Heading, Note, Table, Text
from speedstats.ui.numbers import day, difference, sentences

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
    "worse": N_("Worse"),
    "no_change_yet": N_("No change yet"),
    "too_few_games": N_("Too few games"),
}


def training_name(training: Training) -> str:
    return _(_TRAININGS[training.kind]) if training.kind in _TRAININGS else _("Practise this pattern")


def verdict(worked: Worked) -> str:
    return sentences(_("Did it work?"), _(_VERDICTS[worked.effect.verdict]))


def describe(worked: Worked) -> list[Block]:
    focus, effect = worked.focus, worked.effect
    level = level_and_style(focus.level, focus.style)
    wins = [ngettext("{n} win", "{n} wins", n).format(n=n) for n in (effect.wins_before, effect.wins_since)]
    return [
        Heading(verdict(worked)),
        Table(("", *_periods()), [(name(focus.figure), *_figures(worked)), ("", *wins)]),
        Text([why(worked)]),
        Note(_("You chose this on {day}, for {level}.").format(day=day(focus.at), level=level)),
        Details([Text([method(worked)])]),
    ]


def describe_earlier(earlier: Sequence[Worked]) -> list[Block]:
    rows = [
        (
            name(one.focus.figure),
            level_and_style(one.focus.level, one.focus.style),
            f"{day(one.focus.at)} – {day(one.focus.until)}",
            *_figures(one),
            _("No change") if one.effect.verdict == "no_change_yet" else _(_VERDICTS[one.effect.verdict]),
        )
        for one in earlier
    ]
    return [Heading(_("Earlier choices") if rows else None), Table(("", "", "", *_periods(), ""), rows)]


def _periods() -> list[str]:
    return [">" + pgettext("a column of figures", "Before"), ">" + pgettext("a column of figures", "Since")]


def _figures(worked: Worked) -> list[str]:
    return [figure(worked.focus.figure, value) for value in (worked.effect.before, worked.effect.since)]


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
    if effect.verdict == "worse":
        return _("The loss is too large to be luck.")
    if effect.not_new:
        return _("It was already about this when you chose it.")
    return _("We see no gain that is more than luck. Keep practising.")


def _change(worked: Worked) -> str | None:
    effect, heading = worked.effect, worked.focus.figure
    if not effect.change or effect.before is None or effect.since is None:
        return None
    gap = difference(effect.since, effect.before, decimals(heading))
    change, low, high = (
        figure(heading, one, signed=True) for one in (gap, effect.change.low, effect.change.high)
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
