"""A player's progress in sentences. Each finding is an answer, and apart from it, how that was worked out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from speedstats.career import periods_text, trend_text
from speedstats.career.bests_text import board_name, no_wins, titled
from speedstats.career.chance_text import next_record
from speedstats.career.form import FEW_WINS
from speedstats.career.intervals import Estimate
from speedstats.career.selection import records
from speedstats.career.skill import LEAST_PER_PERIOD
from speedstats.career.stamina import matters
from speedstats.career.technique_text import one_five
from speedstats.career.trend_text import ends
from speedstats.career.turns import Turns
from speedstats.filters import Filters
from speedstats.language import N_, Message, _, message, ngettext
from speedstats.ui.blocks import Block, Details, Lead, Note, Table, Topics
from speedstats.ui.names import level_name
from speedstats.ui.numbers import day, number, percent, seconds, sentences
from speedstats.ui.scope_text import limits, only

if TYPE_CHECKING:
    from speedstats.career.progress import Progress, StyleForm, Topic

_LEAST_FOR_SPREAD = 4

Said = tuple[str, str]
"""An answer and its details."""


@dataclass(frozen=True)
class Insight:
    title: str
    answer: str
    details: str = ""


def describe(p: Progress, chosen: Iterable[Topic] | None = None) -> list[Block]:
    """One level: the headline first and the details last. By default, on every sound topic."""
    found = told(p, p.filters.sound(p.topics) if chosen is None else chosen)
    methods = {one.title: one.details for one in found if one.details}
    tables: list[Block] = []
    # Games that were chosen by their time have no usual time, no wins in a row and no first under a barrier.
    if not p.chosen_by_time:
        if p.periods["period"].nunique() > 1:
            tables += titled(periods_text.title(p.per), periods_text.table(p.periods, p.per))
            methods[periods_text.title(p.per)] = periods_text.explained()
        style = p.styles[0].style if p.styles else None
        tables += titled(
            _("Averages ({style})").format(style=style) if style else _("Averages"), _averages(p)
        )
        tables += titled(_("Barriers"), _barriers(p))
    if tables and len(p.averages):
        methods[_("Averages")] = _(
            "Ao5 is the average of 5 wins in a row. Ao5 and Ao12 leave out the best and the worst time. "
            "Ao100 leaves out the 5 best and the 5 worst."
        )
    return [
        Lead(_headline(p)),
        Note(p.size and _("This is {size}, the custom size that you play most.").format(size=p.size)),
        Topics({one.title: one.answer for one in found}),
        *tables,
        Details([Topics(methods)]),
    ]


def describe_filters(filters: Filters) -> list[Block]:
    """Said once, before all the levels."""
    return [Lead(only(filters)), Note(limits(filters))]


def told(progress: Progress, chosen: Iterable[Topic]) -> list[Insight]:
    return [Insight(_(title), *tell(progress)) for title, tell in map(_TOPICS.__getitem__, chosen)]


def _headline(p: Progress) -> str:
    name = board_name(p.level, p.size)
    if not p.wins:
        return name
    text = ngettext("{level}: {wins} win, best {time} s", "{level}: {wins} wins, best {time} s", p.wins)
    if p.narrowed:  # the best of some wins need not be the player's
        text = ngettext(
            "{level}: {wins} chosen win, {time} s",
            "{level}: {wins} chosen wins, best of these {time} s",
            p.wins,
        )
    return text.format(level=name, wins=number(p.wins, 0), time=seconds(p.best_s))


def _averages(p: Progress) -> Table:
    columns = [
        (">" + _("Ao{n}").format(n=row["average"][2:]), number(row["current_s"]), number(row["best_s"]))
        for row in records(p.averages)
    ]
    return _sideways((_("Average"), _("Now"), _("Best")), columns)


def _barriers(p: Progress) -> Table:
    columns = [
        (">" + _("sub-{time}").format(time=row["under_s"]), number(row["wins"], 0), day(row["first_at"]))
        for row in records(p.barriers)
    ]
    return _sideways((_("Time"), _("Wins"), _("First win")), columns)


def _sideways(names: Sequence[str], columns: Sequence[Sequence[str]]) -> Table:
    """Three lines high, so that a level fits on one screen."""
    heads, *rows = zip(names, *columns, strict=True)
    return Table(heads, rows if columns else [])


def split_too_thin(level: str) -> Message:
    return message(
        "{level}: we cannot compare your speed. We need {n} wins with click counts on each side of the date.",
        level=level_name(level),
        n=LEAST_PER_PERIOD,
    )


def _of_style(form: StyleForm, text: str, *, apart: bool) -> str:
    """For a player of two styles, the text under its style's name."""
    if not apart or not text:
        return text
    return _("{style}: {finding}").format(style=form.style or _("Style unknown"), finding=text)


def _trend(p: Progress) -> Said:
    if p.chosen_by_time:
        return _("We cannot tell a trend from games chosen by their time. Remove the filter on time."), _(
            "The filter hides your slower or faster wins, so the rest can look steady while you improve."
        )
    return trend_told(p.current_styles, p.turns, apart=len(p.styles) > 1)


def trend_told(styles: Sequence[StyleForm], turns: Turns, *, apart: bool = False) -> Said:
    """The main style's trend, the breaks and the change of style, and then any other style that has one."""
    if not styles:
        return "", ""
    main, *others = styles[0], *(form for form in styles[1:] if form.trend.is_known)
    answer = sentences(
        _of_style(main, trend_text.story(main.trend), apart=apart),
        trend_text.turns_told(turns),
        *(_of_style(form, trend_text.story(form.trend, brief=True), apart=apart) for form in others),
    )
    ranges = (_of_style(form, trend_text.interval(form.trend), apart=apart) for form in (main, *others))
    return answer, trend_text.explained(*ranges, apart=apart)


def _form(p: Progress) -> Said:
    if p.quartiles_s is None and p.unranked_wins:
        return no_wins("none_rankable"), ""
    if p.quartiles_s is None:
        text = ngettext(
            "You have no win in {games} game yet.", "You have no win in {games} games yet.", p.games
        )
        return sentences(text.format(games=number(p.games, 0)), _("Come back after your first win.")), ""
    if p.wins == 1 and not p.narrowed:
        return _("Your one win took {time} s.").format(time=seconds(p.best_s)), ""
    answers, details = zip(
        *(
            [_of_style(form, text, apart=len(p.styles) > 1) for text in _usual(p, form)]
            for form in p.current_styles
        ),
        strict=True,
    )
    return sentences(*answers), sentences(*details)


def _usual(p: Progress, form: StyleForm) -> Said:
    low, median, high = map(number, form.quartiles_s)
    count = form.recent_wins
    usual = _("Your usual time is now {time} s.")
    spread = _("Half of your last {n} wins took from {low} to {high} s.")
    if p.narrowed:
        usual = _("In the wins that fit your filters, your usual time is {time} s.")
        spread = _("Half of the last {n} took from {low} to {high} s.")
    answer = [usual.format(time=median)]
    if count >= _LEAST_FOR_SPREAD and form is p.styles[0]:
        answer.append(spread.format(n=count, low=low, high=high))
    if count < FEW_WINS:
        few = ngettext("This is from only {n} win.", "This is from only {n} wins.", count)
        answer.append(few.format(n=count))
    if not form.usual_s or p.chosen_by_time:
        return sentences(*answer), ""
    method = _(
        "This is the middle time of your last {n} wins. "
        "We are 95% sure your true usual time is from {low} to {high} s."
    )
    return sentences(*answer), method.format(
        n=count, low=number(form.usual_s.low), high=number(form.usual_s.high)
    )


def _speed(p: Progress) -> Said:
    assert p.split

    def went(changed: str, stayed: str, pair: tuple[float, float], show: Callable[[float], str]) -> str:
        before, after = map(show, pair)
        growth = pair[1] / pair[0] - 1
        change = percent(growth, signed=percent(growth) != percent(0))
        return (stayed if before == after else changed).format(before=before, after=after, change=change)

    answer = sentences(
        went(
            _("Your 3BV/s went from {before} to {after} ({change})."),
            _("Your 3BV/s stayed at {after}."),
            p.split.bbbv_per_s,
            number,
        ),
        went(
            _("Your clicks per second went from {before} to {after} ({change})."),
            _("Your clicks per second stayed at {after}."),
            p.split.clicks_per_s,
            number,
        ),
        went(
            _("Your efficiency went from {before} to {after} ({change})."),
            _("Your efficiency stayed at {after}."),
            p.split.ioe,
            percent,
        ),
    )
    before, after = (number(games, 0) for games in p.split.games)
    method = _(
        "We compared {before} earlier wins with {after} later wins. "
        "3BV/s is clicks per second times efficiency."
    )
    return _of_style(p.styles[0], answer, apart=len(p.styles) > 1), method.format(before=before, after=after)


def _sittings(p: Progress) -> Said:
    answers, details = [], [_("We compare with minutes 10 to 60 of the same sitting.")]
    if change := p.sitting_effects.warm_up:
        slower = _("You are about {change} slower in your first 10 minutes.")
        faster = _("You are about {change} faster in your first 10 minutes.")
        answers.append(_effect(change, slower, faster))
        text = _("In the first 10 minutes, we are 95% sure your time changes by {low} to {high}.")
        details.append(text.format(**ends(change)))
    if change := p.sitting_effects.fatigue:
        slower = _("You are about {change} slower after an hour of play.")
        faster = _("You are about {change} faster after an hour of play.")
        answers.append(_effect(change, slower, faster))
        text = _("After an hour, we are 95% sure your time changes by {low} to {high}.")
        details.append(text.format(**ends(change)))
    return sentences(*answers), sentences(*details)


def _effect(change: Estimate, slower: str, faster: str) -> str:
    text = slower if change.value > 0 else faster
    return text.format(change=percent(abs(change.value), 1)) if matters(change) else ""


def _win_rate(p: Progress) -> Said:
    rate = p.win_rate
    assert rate
    answer = ngettext("You won {rate} of {games} game.", "You won {rate} of {games} games.", p.logged_games)
    details = _(
        "We count only games from a log that keeps every game. "
        "We are 95% sure your true win rate is from {low} to {high}."
    )
    return (
        answer.format(rate=percent(rate.value, 1), games=number(p.logged_games, 0)),
        details.format(low=percent(rate.low, 1), high=percent(rate.high, 1)),
    )


def _dates(p: Progress) -> Said:
    if p.undated:
        order = _("These wins have no dates. We assume that the oldest one is listed first.")
        left_out = ngettext(
            "Trend and form leave out {wins} win that has a date.",
            "Trend and form leave out {wins} wins that have a date.",
            p.left_out,
        )
    else:
        order = ""
        left_out = ngettext(
            "Trend and form leave out {wins} win. Its date is missing or looks wrong.",
            "Trend and form leave out {wins} wins. Their dates are missing or look wrong.",
            p.left_out,
        )
    return sentences(order, left_out.format(wins=number(p.left_out, 0)) if p.left_out else None), ""


# In English, the titles are the keys of `findings`.
_TOPICS: dict[Topic, tuple[str, Callable[[Progress], Said]]] = {
    "trend": (N_("Trend"), _trend),
    "form": (N_("Form"), _form),
    "speed": (N_("Speed"), _speed),
    "next_record": (N_("Next record"), next_record),
    "one_five": (N_("1.5 clicks"), one_five),
    "sittings": (N_("Sittings"), _sittings),
    "win_rate": (N_("Win rate"), _win_rate),
    "dates": (N_("Dates"), _dates),
}
