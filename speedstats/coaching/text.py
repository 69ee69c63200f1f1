"""The coach's advice: what a habit costs, why we say so, and what to practise."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from speedstats.analysis.headings import HEADINGS
from speedstats.coaching import profile_text
from speedstats.coaching.wins import LEAST_WINS
from speedstats.language import N_, _, ngettext
from speedstats.replay import account_text
from speedstats.solver.knowledge import CHAIN, MINE_COUNT, REDUCED
from speedstats.ui.blocks import Block, Details, Heading, Note, Text
from speedstats.ui.numbers import number, percent, sentences

if TYPE_CHECKING:
    from speedstats.coaching.results import Advice, Change, Coaching, Moment

_PRACTICE = {
    "paying_flags": N_(
        "Before you flag, count what the chord opens. If it is only one cell, click that cell."
    ),
    "edge_clicks": N_("Click first where an opening is likely. The numbers around it then need no click."),
    "unused_flags": N_("Choose the chord first. Flag only the mines that it needs."),
    "taken_back": N_("Flag a mine only when you are sure. Wait until the mouse is on it."),
    "left_clicks": N_("Read a group of safe cells at once. Then click them in one run."),
    "flagging": N_("Place each flag on the way to its chord, without stopping on the mine."),
    "chording": N_("When you flag, see every number that the flag completes. Then chord them in one run."),
    "one_five": N_("Choose the number before you flag, so that the flag and its chord are one movement."),
    "pointer_speed": N_("Put your eyes on the target first. Then move the mouse there in one stroke."),
    "path": N_("Finish an area before you leave it. Go on along its edge."),
    "detours": N_("Find the next move with your eyes. Then move the mouse once."),
    "wasted_left": N_("Click each cell once. Do not click on cells that an opening has just cleared."),
    "wasted_right": N_("Wait until the mouse is on the mine. Then press."),
    "wasted_chord": N_("Chord only where you see a cell that will open. Do not chord to test a number."),
    "easy_pauses": N_("Read the next move while your hand makes this one."),
    "searching": N_("Choose your next area during the last clicks of this one."),
    f"hesitation {CHAIN}": N_("Open the easy cells nearby first. They often shorten the chain."),
    f"hesitation {MINE_COUNT}": N_("Count the mines that are left while you open the last easy cells."),
    "guess_pauses": N_("When you see that you must guess, guess at once."),
    "needless_guesses": N_("Before you guess, open the safe cells nearby."),
}
_SHOWS = {
    "paying_flags": N_("Here, could fewer clicks do the work of your move on {cell}?"),
    "edge_clicks": N_("Here you click {cell}. An opening beside it would have opened it."),
    "unused_flags": N_("Here you flag {cell}, and no chord uses that flag."),
    "taken_back": N_("Here the flag on {cell} goes on and off again."),
    "path": N_("Here you jump to {cell}."),
    "detours": N_("Here your mouse goes far out of its way before your move on {cell}."),
    "wasted_left": N_("Here your left click on {cell} changes nothing."),
    "wasted_right": N_("Here your right click on {cell} changes nothing."),
    "wasted_chord": N_("Here your chord on {cell} opens nothing."),
    "needless_guesses": N_("Here you guess on {cell}. Logic could give the answer."),
}
_SHAPES = {
    "1-1": N_(
        "Look for a 1 whose closed cells all touch a second 1. The other cells of the second 1 are safe."
    ),
    "1-2": N_("The cell that touches only the 2 is a mine. The cells that touch only the 1 are safe."),
    "1-2-1": N_("Along a wall, the mines are in front of the 1s. The cell in front of the 2 is safe."),
    "1-2-2-1": N_("Along a wall, the mines are in front of the 2s. The cells in front of the 1s are safe."),
}
_NOT_KNOWN_S = 1  # a player who stops this long at each case does not know the pattern by sight
_FEWER_ONE_FIVES, _MORE_PAUSES = 0.2, 1.25


def describe(coaching: Coaching, actions: Callable[[Advice], Iterable[Block]] | None = None) -> list[Block]:
    """`actions` gives what a front offers under each piece of advice."""
    blocks = profile_text.opening(coaching.profile)
    for rank, one in enumerate(coaching.advice, 1):
        offered = actions(one) if actions else [Text([shows(one.moment), one.moment.command])]
        blocks += [*piece(one, rank), *offered]
    return [*blocks, *remarks(coaching), *closing(coaching)]


def piece(advice: Advice, rank: int | None = None) -> list[Block]:
    return [Heading(heading(advice, rank)), Text([evidence(advice), practice(advice)])]


def remarks(coaching: Coaching) -> list[Block]:
    strength, guesses = coaching.strength, coaching.guesses
    lines = [
        *map(_change, coaching.changes),
        _("Your strength: {title}. There you gain {time} s a game.").format(
            title=account_text.name(" ".join(filter(None, (strength.topic, strength.pattern)))),
            time=number(-strength.excess_s.value),
        )
        if strength
        else None,
        _("You make about {count} guesses a game that logic could settle.").format(count=number(guesses, 1))
        if guesses
        else None,
    ]
    return [
        Text([no_advice(coaching)]),
        Heading(_("Also worth knowing") if any(lines) else None),
        Text(lines),
    ]


def closing(coaching: Coaching) -> list[Block]:
    """The profile's, with how sure each piece of advice is."""
    sure = Text([sentences(f"{rank}. {method(one)}") for rank, one in enumerate(coaching.advice, 1)])
    return [
        Details([*block.blocks, sure]) if isinstance(block, Details) else block
        for block in profile_text.closing(coaching.profile)
    ]


def no_advice(coaching: Coaching) -> str | None:
    if coaching.advice or not coaching.profile.factors:
        return None
    if coaching.games < LEAST_WINS:
        return _("No habit stands out yet. You may still have one.")
    return _("No single habit surely costs you more than it costs the other side.")


def in_brief(coaching: Coaching) -> list[Block]:
    """The first piece of advice, or why there is none."""
    if not coaching.advice:
        return [Text([no_advice(coaching) or profile_text.headline(coaching.profile)])]
    return [*piece(coaching.advice[0]), Note(profile_text.basis(coaching.profile))]


def title(advice: Advice) -> str:
    return account_text.name(advice.figure)


def heading(advice: Advice, rank: int | None = None) -> str:
    if advice.wins_lost:
        cost = _("you lose about {share} of the games that you could win")
        cost = cost.format(share=percent(advice.wins_lost.value))
    else:
        cost = _("perhaps {time} s lost in a game") if advice.rough else _("{time} s lost in a game")
        cost = cost.format(time=number(advice.excess_s.value if advice.excess_s else None))
    text = _("{title}: {cost}").format(title=title(advice), cost=cost)
    return f"{rank}. {text}" if rank else text


def evidence(advice: Advice) -> str:
    name, (ours, theirs) = advice.figure, advice.beside or (0, 0)
    if advice.theirs is None:
        text = _("You make about {count} guesses a game that logic could settle.")
        return text.format(count=number(advice.yours, 1))
    text = {
        "cases": _("You have {yours} in a game, against {theirs} for {others}."),
        "seconds": _("They take you {yours} in a game, against {theirs} for {others}."),
        "each": _("Each takes you {yours}, against {theirs} for {others}."),
    }[HEADINGS[name].unit].format(
        yours=account_text.figure(name, advice.yours),
        theirs=account_text.figure(name, advice.theirs),
        others=profile_text.other_side(advice.others),
    )
    more = None
    if name == "paying_flags":
        more = _("Of these, {yours} are flags, against {theirs}.")
        more = more.format(yours=number(ours, 0), theirs=number(theirs, 0))
    elif _lacks_one_fives(advice):
        more = _("You use the 1.5 click for {yours} of them, against {theirs}.")
        more = more.format(yours=percent(ours), theirs=percent(theirs))
    elif HEADINGS[name].factor == "wasted" and theirs > _MORE_PAUSES * ours:
        more = _(
            "You also pause less, so you may click while you think. Then only part of this can be saved."
        )
    return sentences(text, more)


def _lacks_one_fives(advice: Advice) -> bool:
    ours, theirs = advice.beside or (0, 0)
    return advice.figure == "one_five" and ours <= theirs - _FEWER_ONE_FIVES


def practice(advice: Advice) -> str:
    ours, theirs = advice.beside or (0, 0)
    if _lacks_one_fives(advice):
        return _("Keep the right button down after the flag. Slide to the number, and click the left button.")
    if advice.figure == "paying_flags" and ours < theirs:
        return _("Look for the flag whose chord opens three cells or more, in place of a left click on each.")
    if advice.figure in _PRACTICE or not advice.pattern:
        return _(_PRACTICE[advice.figure])
    shape = advice.pattern.removeprefix(REDUCED)
    drill = _("Drill it on positions from your own games, until you see it without stopping.")
    if (advice.yours or 0) < _NOT_KNOWN_S:
        return drill
    first = _("Subtract the known mines from each number. Then you see a {shape}.").format(shape=shape)
    return sentences(None if shape == advice.pattern else first, shape_rule(shape), drill)


def shape_rule(shape: str) -> str:
    return _(_SHAPES[shape])


def method(advice: Advice) -> str:
    ends, shown = (advice.excess_s, account_text.signed) if advice.excess_s else (advice.wins_lost, percent)
    assert ends
    span = _("{name}: very likely between {low} and {high}.")
    found = ngettext(
        "We found this {cases} times, in {games} game.",
        "We found this {cases} times, in {games} games.",
        advice.games,
    )
    return sentences(
        span.format(name=title(advice), low=shown(ends.low), high=shown(ends.high)),
        found.format(cases=number(advice.cases, 0), games=number(advice.games, 0)),
        _("We added up the risks in all these games, won and lost.") if advice.wins_lost else None,
    )


def _change(change: Change) -> str:
    text = (
        _("Better than in {month}: {title}, from {then} to {now}. That gains {time} s a game.")
        if change.cost_s < 0
        else _("Worse than in {month}: {title}, from {then} to {now}. That costs {time} s a game.")
    )
    return text.format(
        month=f"{change.since:%Y-%m}",
        title=account_text.name(change.figure),
        then=account_text.figure(change.figure, change.then),
        now=account_text.figure(change.figure, change.now),
        time=number(abs(change.cost_s)),
    )


def shows(moment: Moment) -> str:
    if moment.heading in _SHOWS:
        text = _(_SHOWS[moment.heading])
    elif HEADINGS[moment.heading].factor == "pauses":
        text = _("Here you stop for {time} s before your click on {cell}.")
    else:
        text = _("Here your click on {cell} takes {time} s.")
    return text.format(cell=f"({moment.x}, {moment.y})", time=number(moment.took_s))


def example(moment: Moment) -> str:
    """Under the board."""
    return _("{title}: {cost}").format(title=account_text.name(moment.heading), cost=shows(moment))
