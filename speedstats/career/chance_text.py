"""The chance of a record, in sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.career.chance import LEAST_TRUSTED
from speedstats.career.form import FEW_WINS, FORM_GAMES
from speedstats.language import _, ngettext
from speedstats.ui.numbers import number, percent, seconds, sentences

if TYPE_CHECKING:
    from speedstats.career.progress import Progress

_MOST_WINS_TOLD = 100_000


def _roughly(count: float) -> str:
    """To two digits, as an estimate deserves no more."""
    if count > _MOST_WINS_TOLD:
        return f">{number(_MOST_WINS_TOLD, 0)}"
    step = 10 ** max(len(str(int(count))) - 2, 0)
    return number(int(count / step + 0.5) * step, 0)


def next_record(p: Progress) -> tuple[str, str]:
    if not p.record_chance:
        return _("We cannot tell the chance of a record from games chosen by their time."), ""
    best, chance = seconds(p.record_chance.best_s), p.record_chance.chance.value
    wins, known = p.record_chance.wins_for_even_odds, sum(form.trend.games for form in p.styles)
    method = _("This is an estimate from your last {n} wins. If you improve, the record will come sooner.")
    if len(p.styles) > 1:
        method = _(
            "This is an estimate from up to {n} recent wins of each style. "
            "Each style counts as often as you play it now. If you improve, the record will come sooner."
        )
    method = method.format(n=min(FORM_GAMES, known))
    doubts = sentences(
        _("This is a rough estimate from only {n} wins.").format(n=known) if known < FEW_WINS else None,
        _("This is only for wins that fit your filters. Your personal best may be faster.")
        if p.narrowed
        else None,
    )
    if chance < LEAST_TRUSTED:
        answer = _("Your next win has only a very small chance to beat {time} s.").format(time=best)
        small = _(
            "We give no number, as our estimate is under 1 in {wins} wins. "
            "For real players, estimates this small were too low."
        )
        return sentences(answer, doubts), sentences(small.format(wins=_roughly(1 / LEAST_TRUSTED)), method)
    if chance >= 0.1:
        odds = _("Your next win has about a {chance} chance to beat {time} s.")
    else:
        odds = _("Your next win has about a 1 in {wins} chance to beat {time} s.")
    even = ngettext(
        "You have a 50% chance to do it in about {wins} win.",
        "You have a 50% chance to do it in about {wins} wins.",
        int(wins.value),
    )
    span = _(
        "If you play as you do now, a 50% chance takes from {low} to {high} wins. We are 95% sure of this."
    )
    return (
        sentences(
            odds.format(chance=percent(chance), wins=_roughly(1 / chance), time=best),
            even.format(wins=_roughly(wins.value)),
            doubts,
        ),
        sentences(method, span.format(low=_roughly(wins.low), high=_roughly(wins.high))),
    )
