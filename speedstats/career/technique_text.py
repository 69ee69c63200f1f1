"""The 1.5 click over a career, in sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.career.technique import OneFiveHabit, known_saving_ms
from speedstats.language import _, ngettext
from speedstats.ui.numbers import number, percent, sentences

if TYPE_CHECKING:
    from speedstats.career.progress import Progress


def one_five(p: Progress) -> tuple[str, str]:
    assert p.one_five
    now, then = p.one_five.recent or p.one_five.overall, p.one_five.early
    source = ngettext(
        "This is from your last {games} replay with flags.",
        "This is from your last {games} replays with flags.",
        now.games,
    ).format(games=number(now.games, 0))
    before = None
    if then and number(then.per_game, 1) != number(now.per_game, 1):
        before = _("At the start it was {count}.").format(count=number(then.per_game, 1))
    if not now.per_game:
        return sentences(_("You make no 1.5 clicks in a game."), before), source
    use = _("In a game with flags, you use the 1.5 click about {count} times.").format(
        count=number(now.per_game, 1)
    )
    details = [source, *_shares(now)]
    if then and then.per_game:
        early = _("In your first {games} replays with flags, these two numbers were {rate} and {effective}.")
        details.append(
            early.format(games=then.games, rate=percent(then.rate), effective=percent(then.effective))
        )
    habit = p.one_five.overall if known_saving_ms(now) is None else now
    if (ms := known_saving_ms(habit)) is None:
        return sentences(use, before), sentences(*details)
    saves = (
        _("A 1.5 click is about {ms} ms faster than a flag and then a chord.")
        if ms >= 0
        else _("A 1.5 click is about {ms} ms slower than a flag and then a chord.")
    ).format(ms=number(abs(ms), 0))
    details.append(_("We timed both ways in {games} games.").format(games=number(habit.compared, 0)))
    if habit is now and then and (was := known_saving_ms(then)) is not None:
        text = (
            _("At the start, a 1.5 click was about {ms} ms faster.")
            if was >= 0
            else _("At the start, a 1.5 click was about {ms} ms slower.")
        )
        details.append(text.format(ms=number(abs(was), 0)))
    return sentences(use, before, saves), sentences(*details)


def _shares(habit: OneFiveHabit) -> tuple[str, str]:
    rate = _("When you flag and then chord, you use a 1.5 click {rate} of the time.")
    effective = _("{effective} of your 1.5 clicks open something.")
    return (
        "" if habit.rate is None else rate.format(rate=percent(habit.rate)),
        effective.format(effective=percent(habit.effective)),
    )
