"""The coach's advice beside the field: who the others are, what they lose, and the player's strength."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.coaching.profile_text import factor_strength
from speedstats.language import N_, _
from speedstats.replay.review_text import pattern_name
from speedstats.solver.knowledge import CHAIN, MINE_COUNT
from speedstats.ui.numbers import difference, number, sentences

if TYPE_CHECKING:
    from speedstats.coaching.advice import Advice, Coaching

_STRENGTHS = {
    "hesitation": N_("short pauses at a {pattern}"),
    CHAIN: N_("short pauses at long chains of logic"),
    MINE_COUNT: N_("short pauses to count the mines"),
    "wasted_left": N_("little time lost to wasted left clicks"),
    "wasted_right": N_("little time lost to wasted right clicks"),
    "wasted_chord": N_("little time lost to chords that open nothing"),
    "unused_flags": N_("little time lost to unused flags"),
    "taken_back": N_("little time lost to flags that you remove again"),
    "detours": N_("little time lost to extra mouse trips"),
    "one_five": N_("few missed 1.5 clicks"),
}


def whom_compared(coaching: Coaching) -> str | None:
    if not coaching.compared or not (coaching.advice or coaching.strength):
        return None
    whom = {
        None: _("The others are players of your speed."),
        "slower": _(
            "We have no figures for players as slow as you. The others are the slowest that we know."
        ),
        "faster": _(
            "We have no figures for players as fast as you. The others are the fastest that we know."
        ),
    }[coaching.compared.outside]
    excesses = [one.excess_s for one in coaching.advice if one.excess_s]
    if excesses and all(excess.low <= 0 for excess in excesses):
        whom = sentences(whom, _("None of these habits clearly costs you more time than it costs them."))
    return sentences(_("The order comes from a comparison with others, and not from an experiment."), whom)


def strength(coaching: Coaching) -> str | None:
    if not (found := coaching.strength):
        return None
    if found.topic not in _STRENGTHS:
        what = factor_strength(found.topic)
    else:
        what = _(_STRENGTHS.get(found.pattern or "") or _STRENGTHS[found.topic])
    said = _("Your strength: {what}. Here you gain about {time} s a game on the others.").format(
        what=what.format(pattern=pattern_name(found.pattern)), time=number(-found.excess_s.value)
    )
    return sentences(said, _("This may be chance.") if found.excess_s.high >= 0 else None)


def shown_excess_s(advice: Advice) -> float:
    """0 where there are no others to compare with."""
    if not advice.cost_s or advice.field_s is None:
        return 0
    return difference(advice.cost_s.value, advice.field_s)


def their_cost(advice: Advice) -> str:
    assert advice.excess_s
    if advice.excess_s.low > 0:
        text = _("They lose about {time} s a game to this.")
    elif shown_excess_s(advice) > 0:
        text = _("They lose about {time} s a game to this. The difference may be chance.")
    else:
        text = _("They lose about {time} s a game to this. You are no worse, but you can still save time.")
    return text.format(time=number(advice.field_s))


def excess_ends(advice: Advice) -> str | None:
    if not (excess := advice.excess_s):
        return None
    return _("Your cost less theirs is very likely between {low} s and {high} s.").format(
        low=number(excess.low, signed=True), high=number(excess.high, signed=True)
    )
