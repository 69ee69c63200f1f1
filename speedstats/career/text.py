"""A player's progress in sentences. Each finding is an answer, and apart from it, how that was worked out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from speedstats.career.bests_text import board_name, no_wins, titled
from speedstats.career.chance import LEAST_TRUSTED
from speedstats.career.form import FORM_GAMES
from speedstats.career.intervals import Estimate
from speedstats.career.selection import records
from speedstats.career.skill import LEAST_PER_PERIOD, UNCLEAR
from speedstats.career.technique import OneFiveHabit, known_saving_ms
from speedstats.career.trend_text import ends, explained, interval, verdicts
from speedstats.filters import Filters
from speedstats.language import N_, Message, _, message, ngettext
from speedstats.ui.blocks import Block, Details, Lead, Note, Table, Topics
from speedstats.ui.names import level_name
from speedstats.ui.numbers import day, number, percent, seconds, sentences
from speedstats.ui.scope_text import limits, only

if TYPE_CHECKING:
    from speedstats.career.progress import Progress, StyleForm, Topic

_MOST_WINS_TOLD = 100_000
_LEAST_FOR_SPREAD = 4
_FEW_WINS = 30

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
    # Games that were chosen by their time have no wins in a row, and no first win under a barrier.
    tables = (
        []
        if p.chosen_by_time
        else [*titled(_("Averages"), _averages(p)), *titled(_("Barriers"), _barriers(p))]
    )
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


def _of_style(p: Progress, form: StyleForm, text: str) -> str:
    """For a player of two styles, the text under its style's name."""
    if len(p.styles) < 2 or not text:
        return text
    return _("{style}: {finding}").format(style=form.style or _("Style unknown"), finding=text)


def _trend(p: Progress) -> Said:
    if p.chosen_by_time:
        return _("We cannot tell a trend from games chosen by their time. Remove the filter on time."), _(
            "The filter hides your slower or faster wins, so the rest can look steady while you improve."
        )
    answers, ranges, current = [], [], p.current_styles
    for form in p.styles:
        both = form.trends if form in current else [form.career_trend]
        if form is current[0]:
            answers.append(_of_style(p, form, sentences(*verdicts(form))))
        elif form in current and both[0].verdict != UNCLEAR:
            answers.append(_of_style(p, form, verdicts(form)[0]))
        ranges.append(_of_style(p, form, sentences(*map(interval, both))))
    return sentences(*answers), explained(*ranges, apart=len(p.styles) > 1)


def trend_in_brief(styles: Sequence[StyleForm], filters: Filters) -> Insight | None:
    """The most telling trend of the main style, where the games can show one."""
    if not styles or filters.by_time:
        return None
    details = explained(interval(styles[0].trends[0]), apart=len(styles) > 1)
    return Insight(_("Trend"), verdicts(styles[0])[0], details)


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
        *([_of_style(p, form, text) for text in _usual(p, form)] for form in p.current_styles), strict=True
    )
    both = _("Averages such as Ao5 count FL and NF wins together.") if len(p.styles) > 1 else None
    return sentences(*answers), sentences(*details, both)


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
    if count < _FEW_WINS:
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
    return _of_style(p, p.styles[0], answer), method.format(before=before, after=after)


def _roughly(count: float) -> str:
    """To two digits, as an estimate deserves no more."""
    if count > _MOST_WINS_TOLD:
        return f">{number(_MOST_WINS_TOLD, 0)}"
    step = 10 ** max(len(str(int(count))) - 2, 0)
    return number(int(count / step + 0.5) * step, 0)


def _next_record(p: Progress) -> Said:
    if not p.record_chance:
        return _("We cannot tell the chance of a record from games chosen by their time."), ""
    best, chance = seconds(p.record_chance.best_s), p.record_chance.chance.value
    wins, known = p.record_chance.wins_for_even_odds, sum(form.career_trend.games for form in p.styles)
    method = _("This is an estimate from your last {n} wins. If you improve, the record will come sooner.")
    if len(p.styles) > 1:
        method = _(
            "This is an estimate from up to {n} recent wins of each style. "
            "Each style counts as often as you play it now. If you improve, the record will come sooner."
        )
    method = method.format(n=min(FORM_GAMES, known))
    doubts = sentences(
        _("This is a rough estimate from only {n} wins.").format(n=known) if known < _FEW_WINS else None,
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


def _one_five(p: Progress) -> Said:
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
    details = [source, *_one_five_shares(now)]
    if then and then.per_game:
        early = _("In your first {games} replays with flags, these two numbers were {rate} and {effective}.")
        details.append(
            early.format(games=then.games, rate=percent(then.rate), effective=percent(then.effective))
        )
    habit = p.one_five.overall if known_saving_ms(now) is None else now
    if (ms := known_saving_ms(habit)) is None:
        saves = ngettext(
            "We cannot tell yet how much time 1.5 clicks save you. Only {n} game uses both ways.",
            "We cannot tell yet how much time 1.5 clicks save you. Only {n} games use both ways.",
            habit.compared,
        ).format(n=habit.compared)
        if not habit.compared:
            saves = _("We cannot tell yet how much time 1.5 clicks save you. No game uses both ways.")
        return sentences(use, before, saves), sentences(*details)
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


def _one_five_shares(habit: OneFiveHabit) -> tuple[str, str]:
    rate = _("When you flag and then chord, you use a 1.5 click {rate} of the time.")
    effective = _("{effective} of your 1.5 clicks open something.")
    return (
        "" if habit.rate is None else rate.format(rate=percent(habit.rate)),
        effective.format(effective=percent(habit.effective)),
    )


def _sittings(p: Progress) -> Said:
    answers, details = [], [_("We compare with minutes 10 to 60 of the same sitting.")]
    if change := p.sitting_effects.warm_up:
        slower = _("You are about {change} slower in your first 10 minutes.")
        faster = _("You are about {change} faster in your first 10 minutes.")
        answers.append(_effect(change, slower, faster, _("We see no sign that you need to warm up.")))
        text = _("In the first 10 minutes, we are 95% sure your time changes by {low} to {high}.")
        details.append(text.format(**ends(change)))
    if change := p.sitting_effects.fatigue:
        slower = _("You are about {change} slower after an hour of play.")
        faster = _("You are about {change} faster after an hour of play.")
        answers.append(_effect(change, slower, faster, _("We see no sign that you get tired after an hour.")))
        text = _("After an hour, we are 95% sure your time changes by {low} to {high}.")
        details.append(text.format(**ends(change)))
    return sentences(*answers), sentences(*details)


def _effect(change: Estimate, slower: str, faster: str, unclear: str) -> str:
    text = slower if change.low > 0 else faster if change.high < 0 else unclear
    return text.format(change=percent(abs(change.value), 1))


def _win_rate(p: Progress) -> Said:
    if not (rate := p.win_rate):
        answer = _("We cannot tell your win rate. We need a log of all your games, with the lost ones too.")
        return answer, _("Most players save only their wins. A filter on result or style also hides games.")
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
    "next_record": (N_("Next record"), _next_record),
    "one_five": (N_("1.5 clicks"), _one_five),
    "sittings": (N_("Sittings"), _sittings),
    "win_rate": (N_("Win rate"), _win_rate),
    "dates": (N_("Dates"), _dates),
}
