"""A player's progress in sentences, shared by the command and the report."""

from collections.abc import Iterator

import pandas as pd

from speedstats.analysis.summary import counted, percent, seconds, several_names
from speedstats.career import selection
from speedstats.career.chance import RecordChance
from speedstats.career.intervals import Estimate
from speedstats.career.overview import Progress
from speedstats.career.records import Total
from speedstats.career.skill import LEAST_DAYS, LEAST_GAMES, SpeedSplit, Trend
from speedstats.career.stamina import SittingEffects
from speedstats.career.technique import OneFiveCareer
from speedstats.errors import UsageError
from speedstats.game.levels import level_title

_OUT_OF_REACH = 1e-5
_UNCLEAR = "too few games to say"


def findings(progress: Progress) -> dict[str, str]:
    """A sentence or two for each topic that the games can speak to, the most telling first."""
    if not isinstance(progress, Progress):
        raise UsageError(f"{type(progress).__name__} has no findings", "give what `progress` returns")
    return dict(_findings(progress))


def _findings(p: Progress) -> Iterator[tuple[str, str]]:
    if p.quartiles_s is None:
        yield "Form", _no_wins(p)
    else:
        yield "Trend", _trend(p.trend, p.career_trend)
        q1, median, q3 = p.quartiles_s
        spread = f"; half took {q1:.2f} to {q3:.2f} s" if p.recent_wins >= 4 else ""
        recent = (
            "Your one win took"
            if p.wins == 1
            else f"The median of your last {counted(p.recent_wins, 'win')} is"
        )
        yield "Form", f"{recent} {median:.2f} s{spread}."
    if p.split:
        yield "Speed", _split(p.split)
    if p.record_chance:
        yield "Next record", _record(p.record_chance)
    if p.one_five:
        yield "1.5 clicks", _one_five(p.one_five)
    if sitting := _sittings(p.sitting_effects):
        yield "Sittings", sitting
    if rate := p.win_rate:
        yield (
            "Win rate",
            f"{rate.value:.1%} of {p.logged_games:,} logged games ({rate.low:.1%} to {rate.high:.1%}).",
        )
    else:
        yield "Win rate", "unknown: it takes an unfiltered log of every game, losses included."
    if p.undated:
        dated = f" Left out of form and trend: {counted(p.left_out, 'dated win')}." * bool(p.left_out)
        yield "Dates", f"These wins have no dates, so they are taken to be listed oldest first.{dated}"
    elif p.left_out:
        yield (
            "Dates",
            f"Left out of form and trend for want of a believable date: {counted(p.left_out, 'win')}.",
        )


def _interval(change: Estimate) -> str:
    return f"95% interval {change.low:+.1%} to {change.high:+.1%}"


def _no_wins(p: Progress) -> str:
    games = counted(p.games, "game")
    if p.unranked_wins:
        return (
            f"No rankable win in {games} yet, which takes a standard game of known 3BV. "
            f"--all counts the {counted(p.unranked_wins, 'other win')}."
        )
    return f"No win in {games} yet. Form and trend are measured on wins, so come back with one."


def _trend(recent: Trend, career: Trend) -> str:
    if recent.change is None and recent.days:
        return (
            f"Too few games to say: your last {recent.games:,} wins span {recent.days} days of play, and it "
            f"takes {LEAST_DAYS} to tell skill from a good day."
        )
    if recent.change is None:
        return f"Too few games to say: it takes {LEAST_GAMES} wins of known 3BV, and you have {recent.games}."
    spans = [(f"your last {recent.games:,} wins", recent, recent.change)]
    if career.change and career.games > recent.games:
        spans.append((f"all {career.games:,} wins", career, career.change))
    spans.sort(key=lambda span: span[1].verdict == _UNCLEAR)  # what is known comes first
    (span, first, change), *others = spans
    text = (
        f"{first.verdict.capitalize()}: over {span}, board-adjusted time changed by an "
        f"estimated {change.value:+.1%} ({_interval(change)})."
    )
    if first.verdict == _UNCLEAR:  # beside hundreds of wins, "too few" alone would read as a fault
        text += " Times that vary this much take more."
    if first.days == 1 and first.verdict in ("improving", "slowing"):
        text += " That is only 1 day of play, so it may be passing form."
    for span, other, change in others:
        verdict = "unclear" if other.verdict == _UNCLEAR else other.verdict
        text += f" Over {span}, {change.value:+.1%} ({change.low:+.1%} to {change.high:+.1%}): {verdict}."
    return text


def _split(split: SpeedSplit) -> str:
    def change(pair: tuple[float, float]) -> str:
        return f"{pair[1] / pair[0] - 1:+.0%}"

    speed, clicks, ioe = split.bbbv_per_s, split.clicks_per_s, split.ioe
    return (
        f"From {split.games[0]:,} earlier wins to {split.games[1]:,} later ones, 3BV/s went from "
        f"{speed[0]:.2f} to {speed[1]:.2f} ({change(speed)}): {change(clicks)} from click speed "
        f"({clicks[0]:.2f} to {clicks[1]:.2f} a second) and {change(ioe)} from efficiency "
        f"({percent(ioe[0])} to {percent(ioe[1])})."
    )


def _rounded(count: float) -> str:
    return "over 100,000" if count > 1e5 else f"{float(f'{count:.2g}'):,.0f}"


def _odds(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.1 else f"1 in {_rounded(1 / chance)}"


def _record(record: RecordChance) -> str:
    best, wins = seconds(record.best_s), record.wins_for_even_odds
    if record.chance.value < _OUT_OF_REACH:
        return f"At this form, {best} s is out of reach: the estimated chance is under 1 in 100,000 wins."
    return (
        f"At this form, your next win has an estimated {_odds(record.chance.value)} chance to beat {best} s. "
        f"Even odds take about {_rounded(wins.value)} win{'s' * (wins.value > 1)} "
        f"(95% interval {_rounded(wins.low)} to {_rounded(wins.high)})."
    )


def _one_five(career: OneFiveCareer) -> str:
    now, then = career.recent or career.overall, career.early
    games = f"your {'last ' * bool(then)}{counted(now.games, 'flagging replay')}"
    if not now.per_game:
        before = f" (was {then.per_game:.1f} a game)" if then and then.per_game else ""
        return f"None in {games}{before}."

    def was(key: str, form: str) -> str:
        before = getattr(then, key, None)
        return "" if before is None else f" (was {form.format(before)})"

    parts = [f"{now.per_game:.1f} a game{was('per_game', '{:.1f}')} in {games}"]
    if now.rate is not None:
        parts.append(f"{percent(now.rate)} of flag-chord pairs{was('rate', '{:.0%}')}")
    text = f"{', '.join(parts)}; {percent(now.effective)} open something{was('effective', '{:.0%}')}."
    if (habit := now if now.saving else career.overall).saving:
        before = f" (was {then.saving})" if habit is now and then and then.saving else ""
        both = f"{'all ' * (habit is not now)}{habit.compared:,} games with both"
        text += f" One is {habit.saving} than a separate flag and chord{before}, in {both}."
    else:
        text += (
            f" Too few games ({habit.compared}) also have a separate flag and chord to say what one saves."
        )
    return text


def _sittings(effects: SittingEffects) -> str:
    def sentence(name: str, when: str, change: Estimate | None) -> str:
        if change is None:
            return ""
        if change.low <= 0 <= change.high:
            return f"No clear {name} {when} ({_interval(change)})."
        how = "slower" if change.value > 0 else "faster"
        return f"You are {abs(change.value):.1%} {how} {when} ({_interval(change)})."

    warm_up = sentence("warm-up effect", "in the first 10 minutes", effects.warm_up)
    return f"{warm_up} {sentence('fatigue', 'after an hour', effects.fatigue)}".strip()


def names_note(runs: pd.DataFrame) -> str | None:
    """A sentence for when the statistics cover more than one name."""
    return several_names(selection.own(runs)["player"].dropna().unique().tolist())


def total_sentence(total: Total) -> str:
    if total.total_s is None:
        *others, last = map(level_title, total.missing)
        return f"No sum yet: it needs a win on {', '.join(others)}{' and ' * bool(others)}{last}."
    label = "" if total.beginner == "beginner" else " (with Beginner 9x9)"
    return f"Sum of the three levels{label}: {seconds(total.total_s)} s"
