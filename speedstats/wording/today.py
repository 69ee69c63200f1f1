"""The latest sitting, in sentences."""

from speedstats.career.form import FORM_GAMES
from speedstats.language import Message, _, message, ngettext
from speedstats.views.bests import WhyNoWins
from speedstats.views.today import Game, LatestSitting, SittingWins
from speedstats.wording.bests import no_wins
from speedstats.wording.names import level_name
from speedstats.wording.numbers import day, difference, number, seconds, sentences
from speedstats.wording.run import result_name


def sitting_summary(sitting: LatestSitting) -> str:
    minutes = max(round(sitting.minutes), 1)
    when = ngettext(
        "You played for {minutes} minute on {day}, from {time}.",
        "You played for {minutes} minutes on {day}, from {time}.",
        minutes,
    ).format(minutes=number(minutes, 0), day=day(sitting.started_at), time=f"{sitting.started_at:%H:%M}")
    # Most players save only their wins, so "5 of 5" would pass for a win rate.
    if sitting.wins == sitting.games:
        won = ngettext("You won {wins} game.", "You won {wins} games.", sitting.wins)
    else:
        won = ngettext("You won {wins} of {games} game.", "You won {wins} of {games} games.", sitting.games)
    return sentences(when, won.format(wins=number(sitting.wins, 0), games=number(sitting.games, 0)))


def level_and_style(level: str, style: str | None) -> str:
    name = level_name(level)
    return _("{level} ({style})").format(level=name, style=style) if style else name


def beside_usual(wins: SittingWins) -> str:
    if wins.usual_s is None:
        return _("We need more wins to know your usual time.")
    if not (gap := difference(wins.median_s, wins.usual_s)):
        return _("The same as usual")
    text = _("{time} s faster than usual") if gap < 0 else _("{time} s slower than usual")
    return text.format(time=number(abs(gap)))


def sitting_explained() -> str:
    return _(
        "A break of more than 30 minutes ends a sitting. We take the middle time of its wins. "
        "Your usual time is the middle time of up to {n} wins before it, on the same level and style. "
        "A few wins can be faster or slower by luck."
    ).format(n=FORM_GAMES)


def outcome(game: Game) -> str:
    """An early loss is no good time, so only a win shows one."""
    if game.result == "won":
        return seconds(game.time_s)
    return result_name(game.result).capitalize()


def no_bests(why: WhyNoWins) -> Message:
    if why == "no_win":
        return no_wins(why)
    return message(
        "A ranking would accept none of your wins. It needs a standard game with a known 3BV."
    ).settled_by("runs")


def unchecked() -> str:
    return _("Not checked for a ranking: no 3BV")


def no_sitting() -> str:
    return _("None of your games has a time of day. Play a game or add replays to see your sittings.")
