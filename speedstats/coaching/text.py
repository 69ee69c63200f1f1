"""The coach's advice: what a habit costs, why we say so, and what to practise."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from speedstats.analysis.pointer import DETOUR_CELLS
from speedstats.coaching.excess_text import excess_ends, shown_excess_s, their_cost, whom_compared
from speedstats.coaching.excess_text import strength as strength
from speedstats.coaching.profile_text import source
from speedstats.coaching.thresholds import FEW_GAMES, ONE_GESTURE_MS
from speedstats.language import N_, _, ngettext
from speedstats.replay.review_text import pattern_name
from speedstats.solver.knowledge import CHAIN, MINE_COUNT, REDUCED
from speedstats.ui.html import render
from speedstats.ui.names import level_name
from speedstats.ui.numbers import chance, number, percent, seconds, sentences

if TYPE_CHECKING:
    from speedstats.coaching.advice import Advice, Coaching, Moment


class Tip(NamedTuple):
    """One piece of advice, as any front draws it."""

    heading: str
    lines: dict[str, str]
    """Sentences by their labels."""
    command: str
    details: str
    """For "How is this worked out?"."""


class _Lesson(NamedTuple):
    title: str
    how_often: str
    practice: str
    method: str = ""


_LESSONS = {
    "wasted_left": _Lesson(
        N_("Wasted left clicks"),
        N_("You waste about {count} left clicks in a game."),
        N_("Click each cell once. After an opening, look before you click beside it."),
        N_("We compared your easy moves with and without a wasted click."),
    ),
    "wasted_right": _Lesson(
        N_("Wasted right clicks"),
        N_("You waste about {count} right clicks in a game."),
        N_("Wait until the mouse is on the mine. Then press."),
        N_("We compared your easy moves with and without a wasted click."),
    ),
    "wasted_chord": _Lesson(
        N_("Chords that open nothing"),
        N_("About {count} chords in a game open nothing."),
        N_("Look before you chord. The number must have all its flags, and a closed cell beside it."),
        N_("We compared your easy moves with and without a wasted chord."),
    ),
    "unused_flags": _Lesson(
        N_("Flags that no chord uses"),
        N_("You place about {count} flags in a game that no chord uses."),
        N_("Choose the chord first. Flag only the mines that it needs. A few NF games help you learn this."),
        N_(
            "We compared your easy moves with and without an unused flag. "
            "A flag can also help you remember a mine. We cannot measure that."
        ),
    ),
    "taken_back": _Lesson(
        N_("Flags that you remove again"),
        N_("You spend about {count} clicks in a game on flags that you remove again."),
        N_("Flag a mine only when you are sure. Wait until the mouse is on it."),
        N_("We compared your easy moves with and without these clicks. Each flag takes two clicks."),
    ),
    "detours": _Lesson(
        N_("Extra mouse trips"),
        N_("Your mouse goes far out of its way about {count} times in a game."),
        N_(
            "Find the next move with your eyes. Then move the mouse once. Finish an area before you leave it."
        ),
    ),
    "one_five": _Lesson(
        N_("Missed 1.5 clicks"),
        N_("About {count} times in a game, you flag and then chord with two full clicks."),
        N_("Keep the right button down after the flag. Slide to the number, and click the left button."),
    ),
    "needless_guesses": _Lesson(
        N_("Needless guesses"),
        N_("About {count} times in a game, you guess where logic can give the answer."),
        N_("Before you guess, open the safe cells nearby. Guess quickly only when you are near a record."),
    ),
}
_SHAPES = {
    "1-1": N_(
        "Look for a 1 whose closed cells all touch a second 1. The other cells of the second 1 are safe."
    ),
    "1-2": N_("The cell that touches only the 2 is a mine. The cells that touch only the 1 are safe."),
    "1-2-1": N_("Along a wall, the mines are in front of the 1s. The cell in front of the 2 is safe."),
    "1-2-2-1": N_("Along a wall, the mines are in front of the 2s. The cells in front of the 1s are safe."),
}


def summary(coaching: Coaching) -> str:
    """Whether there is advice, and from which games."""
    n, level = coaching.games, coaching.level and level_name(coaching.level)
    if not n:
        have = (
            _("You have no {level} replay for the coach.")
            if level
            else _("You have no replay for the coach.")
        )
        return sentences(
            have.format(level=level),
            _("Games with no replay do not count. Games on a known board or with help do not count."),
        )
    surer = _("With {least} replays or more, the answer is surer.").format(least=FEW_GAMES)
    if coaching.rough:
        looked = (
            ngettext("We looked at only {n} {level} replay.", "We looked at only {n} {level} replays.", n)
            if level
            else ngettext("We looked at only {n} replay.", "We looked at only {n} replays.", n)
        )
        answer = (
            _("Here is a first impression. The real costs are often smaller.")
            if coaching.advice
            else _("No habit stands out yet. You may still have one.")
        )
        return sentences(answer, looked.format(n=n, level=level), surer, whom_compared(coaching))
    looked = (
        _("We looked at your last {n} {level} replays.")
        if level
        else _("We looked at your last {n} replays.")
    )
    answer = (
        _("Here is what to practise.")
        if coaching.advice
        else _("We found no habit that clearly costs you time.")
    )
    looked = looked.format(n=number(n, 0), level=level)
    return sentences(answer, looked, surer if n < FEW_GAMES else None, whom_compared(coaching))


def summary_details(coaching: Coaching) -> str:
    if coaching.game_s is None:
        return ""
    games = _(
        "You won {wins} of these games. You played {flagless} without flags. "
        "Each cost is an estimate for a whole game of about {time} s."
    ).format(
        wins=number(coaching.wins, 0), flagless=number(coaching.flagless, 0), time=number(coaching.game_s, 1)
    )
    if not coaching.compared:
        return sentences(
            games, _("We have no other players for this level, so the largest cost comes first.")
        )
    order = _("The habit that costs you most beyond what it costs the others comes first.")
    return sentences(games, order, source(coaching.compared.players, coaching.compared.credit))


def tips(coaching: Coaching) -> list[Tip]:
    return [
        Tip(
            _("{rank}. {title}: {cost}").format(rank=rank, title=title(one), cost=cost_beside_others(one)),
            {_("Why"): evidence(one)}
            | ({_("Others"): their_cost(one)} if one.excess_s else {})
            | ({_("How sure"): how_sure(one)} if one.rough else {})
            | {_("Practise"): practice(one), _("Watch"): shows(one.moment)},
            command(one.moment),
            sentences(None if one.rough else how_sure(one), excess_ends(one), method(one)),
        )
        for rank, one in enumerate(coaching.advice, 1)
    ]


def cost_beside_others(advice: Advice) -> str:
    if not advice.cost_s or (excess_s := shown_excess_s(advice)) <= 0:
        return cost(advice)
    return _("about {time} s a game, {excess} s more than others").format(
        time=number(advice.cost_s.value), excess=number(excess_s)
    )


def in_brief(coaching: Coaching) -> str:
    return "\n".join(
        filter(None, [summary(coaching), strength(coaching), *(tip.heading for tip in tips(coaching))])
    )


def html(coaching: Coaching) -> str:
    return render(
        "notebook-coaching.html", summary=summary(coaching), strength=strength(coaching), tips=tips(coaching)
    )


def title(advice: Advice) -> str:
    if advice.pattern is None:
        return _(_LESSONS[advice.topic].title)
    if advice.pattern == CHAIN:
        return _("Pauses at long chains of logic")
    if advice.pattern == MINE_COUNT:
        return _("Pauses to count the mines")
    return _("Pauses at a {pattern}").format(pattern=pattern_name(advice.pattern))


def cost(advice: Advice) -> str:
    if advice.cost_s:
        return _("about {time} s a game").format(time=number(advice.cost_s.value))
    assert advice.wins_lost
    return _("you lose about {share} of the games that you could win").format(
        share=percent(advice.wins_lost.value)
    )


def how_sure(advice: Advice) -> str:
    if advice.cost_s:
        ends = (
            _("Not sure. In these games it probably cost between {low} s and {high} s.")
            if advice.rough
            else _("The real cost is very likely between {low} s and {high} s.")
        ).format(low=number(advice.cost_s.low), high=number(advice.cost_s.high))
    else:
        assert advice.wins_lost
        ends = (
            _("Not sure. In these games the share was probably between {low} and {high}.")
            if advice.rough
            else _("The real share is very likely between {low} and {high}.")
        ).format(low=percent(advice.wins_lost.low), high=percent(advice.wins_lost.high))
    found = ngettext(
        "We found this {cases} times, in {games} game.",
        "We found this {cases} times, in {games} games.",
        advice.games,
    )
    return sentences(ends, found.format(cases=number(advice.cases, 0), games=number(advice.games, 0)))


def evidence(advice: Advice) -> str:
    measured = advice.measured
    if advice.pattern:
        texts = [
            _("You make about {count} of these moves in a game."),
            _("Each one takes you {each} s. An easy move takes you {quick} s."),
        ]
    else:
        texts = [_(_LESSONS[advice.topic].how_often)]
        if advice.topic == "needless_guesses":
            texts.append(_("The risk of each guess is about {risk}."))
        elif advice.topic != "one_five":
            texts.append(_("Each one costs about {each} s. This counts only your easy moves."))
        elif measured.quick_s is None:
            texts.append(_("That takes you {each} s."))
        else:
            texts.append(_("That takes you {each} s. Your 1.5 clicks take {quick} s."))
    return sentences(*texts).format(
        count=number(measured.per_game, 1),
        each=number(measured.each_s),
        quick=number(measured.quick_s),
        risk=chance(measured.risk),
    )


def method(advice: Advice) -> str:
    if advice.topic == "needless_guesses":
        return _guess_method(advice)
    if advice.topic == "one_five":
        return _one_five_method(advice)
    easy = _("An easy move needs only one number at a time.")
    if advice.pattern:
        compared = _("We compared these moves with your easy moves in the same game.")
        return sentences(compared, easy, _("The time for mouse travel and other clicks is not counted."))
    if advice.topic == "detours":
        trip = _(
            "An extra trip adds {cells} cells or more to the way between two clicks. A curve does not count. "
            "We compared your easy moves with and without an extra trip."
        )
        searching = _("If you move the mouse while you look for a move, you will save less.")
        return sentences(trip.format(cells=DETOUR_CELLS), easy, searching)
    return sentences(
        _(_LESSONS[advice.topic].method),
        easy,
        _("If you click while you think, you will save less."),
    )


def _guess_method(advice: Advice) -> str:
    return sentences(
        _("A guess with a 25% risk loses one game in four."),
        _("Most of your replays are wins, so we worked out the lost games from the risks in your wins.")
        if advice.measured.from_wins
        else _("We added up the risks in all these games, won and lost."),
        _("Guesses in the first {time} s do not count, because a new game costs little then.").format(
            time=number(advice.measured.start_s, 1)
        ),
        _("A guess can also save time. We do not measure that."),
    )


def _one_five_method(advice: Advice) -> str:
    if advice.measured.quick_s is None:
        how = _(
            "This is a rough estimate, because you make too few 1.5 clicks. "
            "We assume that each one saves a right click. That click takes you {time} s."
        ).format(time=number(advice.measured.right_click_s))
    else:
        how = _("We compared your 1.5 clicks with your two full clicks, from the flag to the chord.")
    late = _("A chord does not count if it comes more than {time} s after its flag.")
    return sentences(how, late.format(time=number(ONE_GESTURE_MS / 1000, 1)))


def practice(advice: Advice) -> str:
    if advice.pattern is None:
        return _(_LESSONS[advice.topic].practice)
    if advice.pattern == CHAIN:
        return _(
            "Open the easy cells nearby first. They often shorten the chain. Learn the shapes that repeat."
        )
    if advice.pattern == MINE_COUNT:
        return _("Count the mines that are left before the ending, while you open the last easy cells.")
    shape = advice.pattern.removeprefix(REDUCED)
    first = (
        _("Learn the {shape} by its shape.")
        if shape == advice.pattern
        else _("Subtract the known mines from each number. Then you see a {shape}.")
    )
    return sentences(first.format(shape=shape), shape_rule(shape))


def shape_rule(shape: str) -> str:
    return _(_SHAPES[shape])


def shows(moment: Moment) -> str:
    seen = moment.seen
    text = {
        "hesitation": _("Here you wait {time} s before your move on {cell}."),
        "one_five": _("Here you flag {cell} and let go. The chord comes {time} s later."),
        "needless_guesses": _(
            "Here you guess on {cell}, with a risk of {risk}. Logic could give the answer."
        ),
        "wasted_left": ngettext(
            "Here you waste {n} left click before your move on {cell}.",
            "Here you waste {n} left clicks before your move on {cell}.",
            seen.cases,
        ),
        "wasted_right": ngettext(
            "Here you waste {n} right click before your move on {cell}.",
            "Here you waste {n} right clicks before your move on {cell}.",
            seen.cases,
        ),
        "wasted_chord": ngettext(
            "Here you waste {n} chord before your move on {cell}.",
            "Here you waste {n} chords before your move on {cell}.",
            seen.cases,
        ),
        "unused_flags": ngettext(
            "Here you place {n} unused flag before your move on {cell}.",
            "Here you place {n} unused flags before your move on {cell}.",
            seen.cases,
        ),
        "taken_back": _("Here a flag that you remove again delays your move on {cell}."),
        "detours": _("Here your mouse goes far out of its way before your move on {cell}."),
    }[seen.topic]
    return text.format(
        n=seen.cases, cell=f"({seen.x}, {seen.y})", time=number(seen.took_s), risk=chance(seen.risk)
    )


def command(moment: Moment) -> str:
    return f"speedstats replay {moment.id} --at {seconds(max(moment.at_s, 0))}"
