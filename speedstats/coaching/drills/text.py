"""What a drill asks, and what it says of an answer."""

from collections.abc import Sequence
from datetime import date

from speedstats.analysis.headings import PATTERNS
from speedstats.coaching.drills.choice import Drill
from speedstats.coaching.drills.due import Positions, Score, WhyNoDrills
from speedstats.coaching.drills.memory import SINGLE_NUMBER, Card
from speedstats.coaching.drills.positions import FORCED_GUESS, DrillPosition, Feedback
from speedstats.coaching.drills.trainers import Outcome
from speedstats.coaching.text import shape_rule
from speedstats.language import N_, _, ngettext
from speedstats.library.practice import Round
from speedstats.replay.review_text import pattern_name
from speedstats.replay.text import Line, with_seconds
from speedstats.solver.knowledge import CHAIN, FULL, MINE_COUNT, REDUCED, SATISFIED
from speedstats.ui.numbers import chance, listed, number, seconds, sentences

_MISTAKES = {
    "misread": N_("You lost here, because you misread the numbers."),
    "slip": N_("You lost here, probably because the mouse slipped."),
    "wrong_flag": N_("You lost here, because you chorded with a wrong flag."),
    "needless_guess": N_("You lost here to a needless guess."),
    "poor_guess": N_("You lost here to a guess with a risk of {risk}. Another cell had less risk."),
    "lucky": N_("You made a needless guess here, with a risk of {risk}. It was no mine."),
    "pause": N_("You paused here for {time} s."),
}
_VERDICTS = {
    "safe": N_("That move was sure to be safe."),
    "mine": N_("That cell was sure to be a mine."),
    "best_guess": N_("Your guess had a risk of {risk}. No cell was clearly better."),
    "poor_guess": N_("Your guess had a risk of {risk}."),
    "many_guesses": N_("That chord made {guesses} guesses at once."),
}
_PROOFS = {
    FULL: N_("The number with a ring has no other place for its mines."),
    SATISFIED: N_("The number with a ring already has all its mines."),
    CHAIN: N_("Several numbers together show this. No single pattern does."),
    MINE_COUNT: N_("The numbers alone do not show this. The number of mines left does."),
}
_FAULTS = {
    "no_flag": N_(
        "That was a left click, and there was no flag yet. First press the right button on the mine."
    ),
    "left_first": N_("The left button went down first, so you got no flag. Press the right button first."),
    "flag_off_board": N_("You pressed the right button outside the board. Press it on the mine."),
    "flag_on_open_cell": N_("You pressed the right button on an open cell. Press it on the mine."),
    "flag_on_wrong_cell": N_("The flag went on the wrong cell. Flag the red cell."),
    "released_early": N_(
        "You let go of the right button too early, after {ms} ms. Keep it down until the chord."
    ),
    "other_chord": N_(
        "That was a different kind of chord. Flag, keep the right button down, and click the left one."
    ),
    "chord_off_board": N_("You let go outside the board, so there was no chord. Let go on the blue 1."),
    "chord_on_flag": N_("The chord was on the flag. Slide to the number before you let go."),
    "chord_on_wrong_cell": N_("The chord was on the wrong cell, so it opened nothing. Let go on the blue 1."),
    "chord_on_closed_cell": N_("The chord was on a closed cell, so it opened nothing. Let go on the blue 1."),
}
_NO_DRILLS = {
    "no_replays": N_("You have no replays yet. Import or play some games first."),
    "filtered_out": N_("No replay fits these filters."),
    "only_wins": N_("All your replays are wins, so there is no loss to practise."),
    "losses_filtered_out": N_("No lost game fits these filters."),
    "no_losses": N_("Your latest replays have no loss that you could avoid."),
    "no_hesitations": N_("Your latest replays have no long pause at a pattern."),
    "no_such_pause": N_("Your latest replays have no long pause at this pattern."),
    "no_guesses": N_("Your latest replays have no needless guess."),
    "none_due": N_("Nothing is due today."),
    "neither": N_("Your latest replays have no loss that you could avoid, and no long pause at a pattern."),
}


def _time(ms: float) -> str:
    return seconds(ms / 1000)


def _ms(ms: float) -> str:
    return _("{time} ms").format(time=number(ms, 0))


def no_drills(why: WhyNoDrills) -> str:
    return sentences(
        _("There are no positions to practise."),
        _(_NO_DRILLS[why]),
        _("You can still practise the 1.5 click."),
    )


def notice(found: Positions) -> str:
    """Why the positions are not all that was asked for, and what to do instead. Empty if they are."""
    if not found.only_wins:
        return no_drills(found.why_none) if found.why_none else ""
    if found.drills:
        instead = _("These positions are your long pauses instead.")
    elif found.why_none == "only_wins":
        instead = _("You can practise your long pauses instead, or the 1.5 click.")
    else:
        instead = sentences(_(_NO_DRILLS["no_hesitations"]), _("You can still practise the 1.5 click."))
    return sentences(
        _(_NO_DRILLS["only_wins"]),
        _("Most players save only their wins."),
        instead,
        _("To practise losses, play some games in speedstats. It saves your lost games too."),
    )


def commands(found: Positions) -> list[str]:
    """For the terminal: how to do what the notice suggests."""
    pauses = _("To practise your pauses: {command}").format(command="speedstats drill --kind hesitations")
    play = _("To play: {command}").format(command="speedstats play")
    return [pauses, play] if found.why_none == "only_wins" else [play] if found.only_wins else []


def lesson_name(lesson: str) -> str:
    names = {
        FORCED_GUESS: _("forced guess"),
        SINGLE_NUMBER: _("single number"),
        "one-five": _("1.5 clicks"),
        "aim": _("Aim"),
    }
    return names.get(lesson) or pattern_name(lesson)


def kind_names() -> dict[str | None, str]:
    return {
        None: _("Losses and pauses"),
        "losses": _("Losses"),
        "hesitations": _("Pauses"),
        "guesses": _("Needless guesses"),
        "one-five": _("1.5 clicks"),
        "aim": _("Aim"),
    }


def introduction(kind: str | None) -> tuple[str, str]:
    """The heading and the task, before the first round."""
    if kind == "one-five":
        return _("The 1.5 click"), _(
            "Flag a mine, and keep the right button down. Move to a number, and click the left button. "
            "We measure the time from the flag to the chord."
        )
    if kind == "aim":
        return _("Aim"), sentences(
            aim_task(), _("There is nothing to think about. This trains only your hand.")
        )
    heading = _("Your pauses at: {pattern}") if kind in PATTERNS else _("Positions from your games")
    if kind == "due":
        heading = _("Positions that you missed or were slow at")
    return heading.format(pattern=pattern_name(kind)), _(
        "Open a safe cell inside the box. A lucky guess does not count. "
        "The clock starts when you see the board. The board may be turned or mirrored."
    )


def task(position: DrillPosition) -> str:
    if position.least_risk:
        return _("You must guess. Open the cell in the box that has the least risk.")
    return _("Open a cell in the box that is sure to be safe.")


def outside_the_box() -> str:
    return _("That was outside the box, so it does not count. The clock runs on.")


def headline(feedback: Feedback) -> str:
    return _("Correct") if feedback.right else _("Wrong")


def verdict(feedback: Feedback) -> str:
    texts = [_(_VERDICTS[feedback.verdict])]
    if feedback.verdict == "best_guess" and feedback.hit_mine:
        texts.append(_("It was a mine, but that is only bad luck."))
    elif feedback.verdict in ("poor_guess", "many_guesses"):
        texts.append(
            _("The best cell had a risk of {least}.")
            if feedback.least_risk
            else _("Another cell was sure to be safe.")
        )
        if not feedback.hit_mine:
            texts.append(_("You were lucky to hit no mine."))
    return sentences(*texts).format(
        risk=chance(feedback.risk), least=chance(feedback.least_risk), guesses=feedback.guesses
    )


def why_wrong(feedback: Feedback, *, chord: bool = False) -> str:
    """What the player could have seen. The page puts a star on the lesson's cell."""
    if feedback.pattern is None:
        one = _("Open only one cell when you must guess.") if feedback.guesses > 1 else None
        return sentences(_("No cell was sure to be safe. The cell with a star had the least risk."), one)
    if feedback.verdict != "mine":
        texts = [_("You did not need to guess. The cell with a star was safe.")]
    elif chord:
        texts = [_("A flag was on the wrong cell, so the chord opened the mine with a star.")]
    else:
        texts = [_("The cell with a star had to be a mine.")]
    if feedback.pattern in _PROOFS:
        return sentences(*texts, _(_PROOFS[feedback.pattern]))
    shape = feedback.pattern.removeprefix(REDUCED)
    seen = (
        _("The numbers with a ring are a {shape}.")
        if shape == feedback.pattern
        else _("Subtract the known mines from the numbers with a ring. Then you see a {shape}.")
    )
    then = _("From there, single numbers lead to the star.") if feedback.roundabout else None
    return sentences(*texts, seen.format(shape=shape), shape_rule(shape), then)


def story(drill: Drill) -> str:
    """What happened there in the game."""
    spot = drill.spot
    return _(_MISTAKES.get(spot.cause, "")).format(risk=chance(spot.risk), time=_time(spot.pause_ms or 0))


def answer_lines(drill: Drill, feedback: Feedback, ms: int, *, chord: bool = False) -> list[Line]:
    numbers = listed(str(drill.position.board.numbers[cell]) for cell in feedback.numbers)
    change = (
        _("In the game you took {time} s. Now you were {change} s faster.")
        if ms <= drill.original_ms
        else _("In the game you took {time} s. Now you were {change} s slower.")
    ).format(time=_time(drill.original_ms), change=_time(abs(drill.original_ms - ms)))
    ringed = numbers and _("Look at the numbers with a ring: {numbers}.").format(numbers=numbers)
    why = [] if feedback.right else [(_("Why"), "", why_wrong(feedback, chord=chord))]
    return [
        *why,
        (_("Pattern"), lesson_name(feedback.lesson), ringed),
        (_("Time"), with_seconds(_time(ms)), change if feedback.right else ""),
        (_("Game"), "", story(drill)),
    ]


def comes_back(played: Round, card: Card | None, today: date) -> list[Line]:
    """When the position of this round is set again, and why."""
    if card is None:
        return []
    if card.due is None:
        text = _("You have learned this position. It will not come back.")
    elif (days := (card.due - today).days) > 0:
        text = ngettext("This position comes back in {n} day.", "This position comes back in {n} days.", days)
        text = text.format(n=days)
    else:
        slow = _("That was correct, but slow.") if played.slow else None
        text = sentences(slow, _("This position comes back today, turned or mirrored."))
    return [(_("Repeat"), "", text)]


def not_saved(reason: str) -> str:
    return _("This round is not saved yet. We try again after the next one. {reason}").format(reason=reason)


def aim_task() -> str:
    return _("Click the numbered cells in order, as fast as you can. The clock starts at the first one.")


def aim_answer(ms: int | None) -> tuple[str, str, list[Line]]:
    """The headline, the sentence and the figures. `ms` is None for a miss."""
    if ms is None:
        return _("Wrong cell"), _("Go a little slower, until you hit every cell."), []
    return _("You hit every cell"), "", [(_("Click to click"), _ms(ms), "")]


def one_five_task() -> str:
    return _("Flag the red cell, and keep the right button down. Slide to the blue 1. Click the left button.")


def one_five_headline(outcome: Outcome) -> str:
    if outcome.ms is None:
        return _("Not a 1.5 click")
    return _("A wasted 1.5 click") if outcome.fault else _("A 1.5 click")


def one_five_fault(outcome: Outcome) -> str:
    return _(_FAULTS[outcome.fault]).format(ms=number(outcome.held_ms, 0)) if outcome.fault else ""


def one_five_lines(outcome: Outcome) -> list[Line]:
    return [] if outcome.ms is None else [(_("Flag to chord"), _ms(outcome.ms), "")]


def score_lines(score: Score, missed: Sequence[str]) -> list[Line]:
    """`missed` are the patterns that were answered wrongly."""
    lines = [(_("Correct"), _("{right} of {rounds}").format(right=score.right, rounds=score.rounds), "")]
    if score.usual_ms is not None and score.original_ms is not None:
        before = _("In the games you took {time} s.").format(time=number(score.original_ms / 1000))
        lines.append((_("Usual time"), with_seconds(number(score.usual_ms / 1000)), before))
    elif score.usual_ms is not None:
        best = _("Your best was {time} ms.").format(time=number(score.best_ms, 0))
        lines.append((_("Usual time"), _ms(score.usual_ms), best))
    if missed:
        lines.append((_("Practise"), "", listed(map(lesson_name, missed))))
    return lines
