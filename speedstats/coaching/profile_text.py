"""The profile in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.career.bests_text import level_and_style
from speedstats.coaching.wins import LEAST_WINS
from speedstats.language import N_, _, ngettext, pgettext
from speedstats.replay import account_text
from speedstats.ui.blocks import Block, Details, Lead, Note, Text
from speedstats.ui.names import level_name, player_name
from speedstats.ui.numbers import difference, number, seconds, sentences

if TYPE_CHECKING:
    from speedstats.coaching.results import Others, Profile

_CUP = N_("The 9th Golden Sheep Cup")
_TOLD_SHARE = 0.01


def describe(profile: Profile) -> list[Block]:
    return [*opening(profile), *figures(profile), *closing(profile)]


def opening(profile: Profile) -> list[Block]:
    return [Lead(headline(profile)), Text([sentences(*causes(profile))]), *grounds(profile)]


def grounds(profile: Profile) -> list[Block]:
    return [Text([basis(profile)]), Note(_limit(profile))]


def figures(profile: Profile) -> list[Block]:
    return [account_text.tree([one.difference for one in profile.factors], *sides(profile))]


def closing(profile: Profile) -> list[Block]:
    if not profile.factors:
        return []
    others, span = profile.others, _("{name}: very likely between {low} and {high}.")
    ends = [
        span.format(
            name=account_text.name(one.factor),
            low=account_text.signed(one.cost_s.low),
            high=account_text.signed(one.cost_s.high),
        )
        for one in profile.factors
        if one.factor != "boards"
    ]
    method = [
        _(
            "Your replays give the shares, and we state them on your usual time. "
            "Both sides are brought to boards of your 3BV. Games far slower than usual are left out."
        ),
        *account_text.method(),
        others.credit
        and _("The other players are a fit to {n} entrants of {source}.").format(
            n=others.players, source=credit_name(others.credit)
        ),
        sentences(*ends),
    ]
    caution = _("This is a comparison, not an experiment. Changing one habit can move the others.")
    return [Note(caution), Details([Text(method)])]


def headline(profile: Profile) -> str:
    others = profile.others
    if profile.game_s is None or others.game_s is None:
        return _why_none(profile)
    gap_s = difference(profile.game_s, others.game_s)
    ahead, behind = {
        "faster": [_("You are {gap} s behind players who take {time} s.")] * 2,
        "field": [_("You beside other players who take {time} s.")] * 2,
        "goal": [_("You are already {gap} s under {goal} s."), _("To reach {goal} s you need {gap} s.")],
        "rival": [_("You are {gap} s faster than {name}."), _("You are {gap} s behind {name}.")],
        "earlier": [
            _("You are {gap} s faster than before {day}."),
            _("You are {gap} s slower than before {day}."),
        ],
        "best": [_("Your best games are {gap} s faster than your usual game.")] * 2,
    }[others.whom]
    return (behind if gap_s > 0 else ahead).format(gap=number(abs(gap_s)), **_values(others))


def _values(others: Others) -> dict[str, str | None]:
    goal = seconds(others.goal_s).rstrip("0").removesuffix(".")
    name = others.rival and player_name(others.rival)
    return {"time": number(others.game_s), "goal": goal, "name": name, "day": others.split}


def _why_none(profile: Profile) -> str:
    level = profile.level and level_name(profile.level)
    if profile.why_none == "no_field":
        text = _("We know no other players on this level. Compare with your best games, a date or a rival.")
    elif profile.why_none == "few_of_theirs":
        text = _("The other side needs {least} {level} wins with a replay.")
    elif profile.wins:
        text = _("You need {least} {level} wins with a replay. You have {n}.")
    else:
        text = (
            _("You have no {level} win with a replay here.")
            if level
            else _("You have no win with a replay here.")
        )
        text = sentences(text, _("Games on a known board or with help do not count."))
    return text.format(level=level, least=LEAST_WINS, n=profile.wins)


def causes(profile: Profile) -> list[str]:
    factors, least_s = [one.difference for one in profile.factors], _TOLD_SHARE * (profile.game_s or 0)
    return account_text.causes(factors, _("You lose {causes}."), _("You gain {causes}."), max(least_s, 0.01))


def basis(profile: Profile) -> str | None:
    if not (profile.factors and profile.level):
        return None
    n, others = profile.wins, profile.others
    usual = _("Your usual time on {level} is {time} s.")
    looked = ngettext("We looked at {n:,} win with a replay.", "We looked at {n:,} wins with a replay.", n)
    return sentences(
        usual.format(level=level_and_style(profile.level, profile.style), time=number(profile.game_s)),
        looked.format(n=n),
        _("The other side plays {style}.").format(style=others.style)
        if others.style != profile.style
        else None,
    )


def _limit(profile: Profile) -> str | None:
    if not profile.factors:
        return None
    others, main = profile.others, profile.in_place_of
    beyond = None
    if others.whom == "best" and others.outside:
        beyond = _("We know no players who are 10% faster than you.")
    elif others.whom == "faster" and others.outside == "slower":
        beyond = _("These are the slowest players that we know.")
    elif others.outside:
        beyond = _("We know no players of that speed, so we scale the nearest ones to it.")
    return sentences(
        main and _("You have too few replays on {level}.").format(level=level_and_style(*main)),
        _("This is a first impression, from few games.") if profile.wins < LEAST_WINS else None,
        beyond,
    )


def sides(profile: Profile) -> tuple[str, str]:
    """Short, for the heads of columns."""
    you, values = _("You"), _values(profile.others)
    return {
        "rival": (you, values["name"] or ""),
        "earlier": (_("Now"), pgettext("a column of figures", "Before")),
        "best": (_("Usual game"), _("Best games")),
    }.get(profile.others.whom, (you, _("Others")))


def other_side(others: Others) -> str:
    """Within a sentence."""
    text = {
        "rival": "{name}",
        "earlier": _("your games before {day}"),
        "best": _("your best games"),
        "goal": _("players who take {goal} s"),
    }.get(others.whom, _("players who take {time} s"))
    return text.format(**_values(others))


def credit_name(credit: str) -> str:
    return _(_CUP) if credit == _CUP else credit
