"""The profile in words."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from speedstats.coaching.thresholds import FEW_GAMES, LEAST_WINS
from speedstats.language import N_, _, ngettext, pgettext
from speedstats.replay.review_text import pattern_name
from speedstats.replay.text import with_seconds
from speedstats.solver.knowledge import CHAIN, MINE_COUNT
from speedstats.ui.html import render
from speedstats.ui.names import level_name, player_name
from speedstats.ui.numbers import number, percent, sentences

if TYPE_CHECKING:
    from speedstats.coaching.profile_result import FactorCost, Habit, Profile, Verdict

IN_A_GAME = {
    "flags": N_("Flags in a game"),
    "wasted_clicks": N_("Wasted clicks in a game"),
    "wasted_left": N_("Wasted left clicks in a game"),
    "wasted_right": N_("Wasted right clicks in a game"),
    "wasted_chord": N_("Wasted chords in a game"),
    "unused_flags": N_("Unused flags in a game"),
    "taken_back": N_("Clicks on removed flags in a game"),
    "path": N_("Mouse path in a game (cells)"),
    "detours": N_("Extra mouse trips in a game"),
    "needless_guesses": N_("Needless guesses in a game"),
}
"""Those that are told as players count them, and not per 3BV."""
_NAMES = IN_A_GAME | {
    "moves": N_("Effective clicks per 3BV"),
    "rhythm": N_("Usual time between clicks"),
    "pauses": N_("Time added by stops"),
    "paying_flags": N_("Flags that a chord uses"),
    "one_five": N_("Use of the 1.5 click"),
    "pointer_speed": N_("Mouse speed (cells a second)"),
    "hesitation": N_("Pause at any pattern"),
    f"hesitation {CHAIN}": N_("Pause at a long chain of logic"),
    f"hesitation {MINE_COUNT}": N_("Pause to count the mines"),
}
_SHARES = ("paying_flags", "one_five", "pauses")


def figure_name(figure: str) -> str:
    if figure in _NAMES:
        return _(_NAMES[figure])
    return _("Pause at a {pattern}").format(pattern=pattern_name(figure.partition(" ")[2]))


def decimals_for(figure: str, *values: float) -> int:
    """The same for all the values that stand side by side."""
    if figure in IN_A_GAME or figure == "pointer_speed":
        return 2 if max(values) < 1 else 1 if min(values) < 100 else 0
    return 3 if figure == "rhythm" else 2


def figure_value(figure: str, value: float, decimals: int, *, change: bool = False) -> str:
    if figure in _SHARES:
        # Pauses are a factor of the time, and are told as what they add to it.
        return percent(value - 1 if figure == "pauses" and not change else value, signed=change)
    text = number(value, decimals, signed=change)
    return with_seconds(text) if figure.startswith(("rhythm", "hesitation")) else text


_SHORT_GAME_S = 30


class FactorLine(NamedTuple):
    """A figure of the player's beside the others'."""

    label: str
    yours: str
    theirs: str
    verdict: str = ""


class Part(NamedTuple):
    """One factor, as any front draws it."""

    heading: str
    meaning: str
    rows: list[FactorLine]
    """The factor's own figure, then each habit under it."""
    practice: str | None
    details: str


class _Factor(NamedTuple):
    name: str
    meaning: str
    worse: str
    better: str
    strength: str
    practice: str


_FACTORS = {
    "moves": _Factor(
        N_("Moves"),
        N_("How few moves you use."),
        N_("You use more moves."),
        N_("You use fewer moves."),
        N_("few moves"),
        N_("Look for the chord that opens the most cells. Click first where an opening is likely."),
    ),
    "rhythm": _Factor(
        N_("Rhythm"),
        N_("How fast your hand is when you know what to do."),
        N_("You click more slowly."),
        N_("You click faster."),
        N_("a fast hand"),
        N_("Make each easy move without a second look. To learn this, play small boards as fast as you can."),
    ),
    "pauses": _Factor(
        N_("Pauses"),
        N_("How much you stop."),
        N_("You stop more."),
        N_("You stop less."),
        N_("few stops"),
        N_("Look for the next move while your hand makes this one. If you are stuck, play on nearby."),
    ),
}
_MANY_FLAGS = N_("Flag a mine only if its chord opens several cells. Otherwise use left clicks.")
_NF_MOVES = N_("Click first where an opening is likely. The numbers around it then need no click.")
_CUP = N_("The 9th Golden Sheep Cup")


def title(profile: Profile) -> str:
    others = profile.others
    return {
        "field": {
            None: _("You beside players of your speed"),
            "slower": _("You beside the slowest players that we know"),
            "faster": _("You beside the fastest players that we know"),
        }[others.outside],
        "goal": _("The way to {goal} s"),
        "rival": _("You beside {name}"),
        "earlier": _("You now, beside you before {date}"),
    }[others.whom].format(goal=f"{others.goal_s or 0:g}", name=player_name(others.rival), date=others.split)


def heads(profile: Profile) -> tuple[str, str]:
    """Over the player's figures, and over the others'."""
    if profile.others.whom == "earlier":
        return pgettext("a column of figures", "Now"), pgettext("a column of figures", "Before")
    theirs = _("Rival") if profile.others.whom == "rival" else _("Others")
    return pgettext("a column of figures", "You"), theirs


def headline(profile: Profile) -> str:
    """The answer: the largest cost and the largest gain that are more than chance."""
    if profile.why_none:
        return _why_none(profile)
    sure = [one for one in profile.factors if one.sure]
    if not sure:
        return _("We see no clear difference.")
    texts = []
    if (worst := sure[0]).cost_s.value > 0:
        cost = _("That costs you about {time} s a game.").format(time=_time(profile, worst.cost_s.value))
        texts += [_(_FACTORS[worst.factor].worse), cost]
    if (best := sure[-1]).cost_s.value < 0:
        gain = _("That gains you about {time} s a game.").format(time=_time(profile, -best.cost_s.value))
        texts += [_(_FACTORS[best.factor].better), gain]
    return sentences(*texts)


def _why_none(profile: Profile) -> str:
    if profile.why_none == "no_field":
        return _(
            "We have no other players for this level. You can compare with a rival or your earlier games."
        )
    need = _("A profile needs {least} wins with a replay, on one level and in one style.")
    if profile.why_none == "few_wins":
        have = _("You have {n} from {date} on.") if profile.others.split else _("You have {n}.")
    else:
        have = _("You have {theirs} before {date}.") if profile.others.split else _("{name} has {theirs}.")
    others = profile.others
    return sentences(need, have).format(
        least=LEAST_WINS,
        n=profile.wins,
        theirs=others.wins,
        name=player_name(others.rival),
        date=others.split,
    )


def basis(profile: Profile) -> str:
    """Which games these are, and how fast the others are where that differs."""
    if profile.why_none or not profile.level:
        return ""
    n = profile.wins
    games = (
        ngettext(
            "From your last {n} {level} win without flags.",
            "From your last {n} {level} wins without flags.",
            n,
        )
        if profile.style == "NF"
        else ngettext(
            "From your last {n} {level} win with flags.", "From your last {n} {level} wins with flags.", n
        )
    )
    return sentences(
        games.format(n=number(n, 0), level=level_name(profile.level)),
        _("Your usual time is {time} s.").format(time=_time(profile, profile.game_s)),
        _others(profile),
        _("With {least} wins or more, the answer is surer.").format(least=FEW_GAMES)
        if n < FEW_GAMES
        else None,
    )


def _others(profile: Profile) -> str:
    others, texts = profile.others, []
    if others.outside:
        texts.append(
            _("We have no figures for players this slow. The slowest take about {time} s on your boards.")
            if others.outside == "slower"
            else _(
                "We have no figures for players this fast. The fastest take about {time} s on your boards."
            )
        )
    elif others.whom == "goal":
        texts.append(_("The others usually take {time} s on boards like yours."))
    elif others.whom == "rival":
        texts.append(_("On boards like yours, {name} takes about {time} s."))
    elif others.whom == "earlier":
        texts.append(_("Before, boards like these took you about {time} s."))
    if others.goal_s and profile.game_s and profile.game_s <= others.goal_s:
        texts.append(_("You have already reached this goal."))
    if others.style != profile.style:
        texts.append(
            _("Those games are without flags.") if others.style == "NF" else _("Those games are with flags.")
        )
    return sentences(*texts).format(time=_time(profile, others.game_s), name=player_name(others.rival))


def credit_name(credit: str) -> str:
    return _(_CUP) if credit == _CUP else credit


def source(players: int, credit: str) -> str:
    text = _("The figures of other players are fitted to {n} players. Their games are from: {source}.")
    return text.format(n=players, source=credit_name(credit))


def caution() -> str:
    return _("This is a comparison, and not an experiment. The seconds are estimates.")


def method(profile: Profile) -> str:
    if profile.why_none:
        return ""
    others = profile.others
    return sentences(
        _("Your time per 3BV is the product of three factors: moves, rhythm and pauses."),
        _("The others are as fast as you, so your costs and gains add up to nothing.")
        if others.whom == "field" and not others.outside
        else _("The costs and gains add up to the difference between the two usual times."),
        _(
            "Moves are your effective clicks per 3BV. Rhythm is the middle time between them. "
            "Pauses are all the time beyond that rhythm."
        ),
        _("A pause at a pattern is the time of that move beyond that of an easy move."),
        _("Your usual time here is an average, so it can differ from the middle time on other pages."),
        source(others.players, others.credit)
        if others.players and others.credit
        else _("We compared with {n} wins.").format(n=number(others.wins, 0)),
    )


def parts(profile: Profile) -> list[Part]:
    return [_part(profile, one) for one in profile.factors]


def _part(profile: Profile, one: FactorCost) -> Part:
    words, cost = _FACTORS[one.factor], one.cost_s
    if one.sure:
        heading = _("{factor}: you lose {time} s") if cost.value > 0 else _("{factor}: you gain {time} s")
    elif cost.value > 0:
        heading = _("{factor}: perhaps you lose {time} s")
    else:
        heading = _("{factor}: perhaps you gain {time} s")
    practice = _(words.practice)
    if one.factor == "moves" and profile.style == "NF":
        practice = _(_NF_MOVES)
    elif any(habit.figure == "flags" and habit.yours > habit.theirs for habit in one.habits):
        practice = _(_MANY_FLAGS)
    gains = {other.factor for other in profile.factors if other.verdict == "better"}
    if one.factor == "rhythm" and "moves" in gains:
        price = _("Players who use fewer moves often click more slowly, so a part of this is your style.")
        practice = sentences(practice, price)
    return Part(
        heading.format(factor=_(words.name), time=_time(profile, abs(cost.value))),
        _(words.meaning),
        [_row(one.factor, one), *(_row(habit.figure, habit, habit.verdict) for habit in one.habits)],
        practice if cost.value > 0 and (one.sure or one is profile.factors[0]) else None,
        _estimate(profile, one),
    )


def _estimate(profile: Profile, one: FactorCost) -> str:
    """A gain is told as a gain, as in the heading, and not as a cost below 0."""
    cost = one.cost_s
    if cost.value > 0:
        text = _("The estimated cost is {time} s a game. It is very likely between {low} s and {high} s.")
        low, high = cost.low, cost.high
    else:
        text = _("The estimated gain is {time} s a game. It is very likely between {low} s and {high} s.")
        low, high = -cost.high, -cost.low
    return text.format(
        time=_time(profile, abs(cost.value)), low=_time(profile, low), high=_time(profile, high)
    )


def _row(figure: str, both: FactorCost | Habit, verdict: Verdict | None = None) -> FactorLine:
    decimals = decimals_for(figure, both.yours, both.theirs)
    yours, theirs = (figure_value(figure, value, decimals) for value in (both.yours, both.theirs))
    said = {"worse": _("worse"), "better": _("better"), None: ""}[verdict]
    return FactorLine(figure_name(figure), yours, theirs, said)


def factor_strength(factor: str) -> str:
    return _(_FACTORS[factor].strength)


def in_brief(profile: Profile) -> str:
    lines = [title(profile), headline(profile), basis(profile), *(part.heading for part in parts(profile))]
    return "\n".join(filter(None, lines))


def html(profile: Profile) -> str:
    return render(
        "notebook-profile.html",
        title=title(profile),
        lead=sentences(headline(profile), basis(profile)),
        heads=heads(profile),
        parts=parts(profile),
        method=sentences(caution(), method(profile)),
    )


def _time(profile: Profile, time_s: float | None) -> str:
    """These are estimates, and in a long game their hundredths would mean nothing."""
    return number(time_s, 2 if (profile.game_s or 0) < _SHORT_GAME_S else 1)
