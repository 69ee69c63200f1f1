"""One game's figures in words, for the terminal, notebooks and pages."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from speedstats.game.levels import CUSTOM, LEVELS
from speedstats.language import N_, _, joined, ngettext, pgettext
from speedstats.metrics import COLUMNS, Column, rates
from speedstats.ui.blocks import Block, Note, Table
from speedstats.ui.names import column_label, label_with_unit, level_name
from speedstats.ui.numbers import figure, minute, number, percent, seconds, sentences, side_by_side

if TYPE_CHECKING:
    from speedstats.analysis.pauses import Pauses
    from speedstats.replay.references import StandIn

Figures = Mapping[str, Any]
Line = tuple[str, str, str]
"""A label, the figure that matters most, and what goes with it."""

_HEADLINES = {
    "won": N_("{board}, won in {time} s"),
    "lost": N_("{board}, lost after {time} s"),
    "unfinished": N_("{board}, unfinished after {time} s"),
}
_RESULTS = {"won": N_("won"), "lost": N_("lost"), "unfinished": N_("unfinished")}
_CLICKS = {"left": N_("left click"), "right": N_("right click"), "chord": N_("chord")}
_UNRANKABLE = {
    "lost": N_("the game was lost"),
    "unfinished": N_("the game was not finished"),
    "no_time": N_("it took no time"),
    "custom": N_("custom boards are not ranked"),
    "no_guess": N_("the board was dealt to need no guess"),
    "known_board": N_("the board was known or chosen beforehand"),
    "assisted": N_("the game was played with aids"),
    "efficiency": N_("the game was played for efficiency, and not for time"),
    "other_mode": N_("the game was not played in standard mode"),
    "unknown_bbbv": N_("its 3BV is unknown"),
    "low_bbbv": N_("3BV {bbbv} is below {least}, the least for {level}"),
}


def describe(
    f: Figures,
    warnings: Sequence[str] = (),
    *,
    details: bool = True,
    board: Sequence[str] = (),
    click_table: Sequence[Figures] = (),
) -> list[Block]:
    """A game or a bare board, under its `headline`. `details` are the figures that few players look for."""
    heads = ">" + pgettext("a moment in a game", "Time"), _("Click"), ">x", ">y", _("Effect")
    return [
        Table(("", "", ""), lines(f, details=details) if f.get("result") else [_board_line(f)], strong=1),
        *(Note(joined(" ", _("warning:"), warning)) for warning in warnings),
        Table(("",), [(row,) for row in board]),
        Table(heads, [*map(_click_cells, click_table)]),
    ]


def board_title(f: Figures) -> str:
    if f["level"] != CUSTOM or f["width"] is None:
        return level_name(f["level"])
    return _("Custom {width}x{height}/{mines}").format_map(f)


def headline_by_clicks(f: Figures) -> str:
    n = f["clicks"]
    texts = {
        "won": ngettext("{board}, won in {n} click", "{board}, won in {n} clicks", n),
        "lost": ngettext("{board}, lost after {n} click", "{board}, lost after {n} clicks", n),
        "unfinished": ngettext("{board}, stopped after {n} click", "{board}, stopped after {n} clicks", n),
    }
    return texts[f["result"]].format(board=board_title(f), n=number(n, 0))


def headline(f: Figures) -> str:
    if not f.get("result"):
        return _("{level} board").format(level=board_title(f))
    if f.get("game_mode") == "efficiency" and f.get("clicks"):
        return headline_by_clicks(f)
    return _(_HEADLINES[f["result"]]).format(board=board_title(f), time=seconds(f["time_s"]))


def byline(f: Figures) -> str:
    """Who, when and in which program, as far as that is known."""
    zone = " UTC" if f["utc_offset_min"] == 0 else ""
    when = f["started_at"] and minute(f["started_at"]) + zone
    return side_by_side(filter(None, (f["player"], when, f["program"])))


def result_name(result: str) -> str:
    return _(_RESULTS[result])


def click_name(kind: str) -> str:
    return _(_CLICKS[kind])


def yes_or_no(answer: bool) -> str:
    return _("yes") if answer else _("no")


def with_seconds(time: str) -> str:
    return _("{time} s").format(time=time)


def moment(t_ms: int) -> str:
    return number(t_ms / 1000, 3)


def how_cells_are_named() -> str:
    return _("Cells are (column, row), counted from 0 at the top left.")


def speed(bbbv_per_s: float | None) -> str:
    return _("{speed} 3BV/s").format(speed=number(bbbv_per_s))


def why_not_rankable(f: Figures) -> str | None:
    """Why a ranking would not take this time, or None if it would."""
    code = rates.unrankable_code(f["result"], f["time_s"], f["level"], f["bbbv"], f["game_mode"])
    if code != "low_bbbv":
        return code and _(_UNRANKABLE[code])
    least = LEVELS[f["level"]].least_bbbv
    return _(_UNRANKABLE[code]).format(bbbv=number(f["bbbv"], 0), least=least, level=level_name(f["level"]))


def stand_in(swap: StandIn) -> str:
    text = (
        _("Your best game ({asked} s) has no replay. This is your best game with a replay: {id} ({time} s).")
        if swap.which == "best"
        else _(
            "Your last game ({asked} s) has no replay. This is your last game with a replay: {id} ({time} s)."
        )
    )
    return text.format(
        asked=seconds(swap.asked["time_s"]), id=swap.used["id"], time=seconds(swap.used["time_s"])
    )


def _named(f: Figures, *keys: str) -> list[str]:
    """Figures that players know by their short names, such as STNB."""
    return [f"{column_label(COLUMNS[key])} {figure(key, f[key])}" for key in keys if f[key] is not None]


def _board_line(f: Figures) -> Line:
    parts = (
        ngettext("{n} opening", "{n} openings", f["openings"]).format(n=number(f["openings"], 0)),
        ngettext("{n} island", "{n} islands", f["islands"]).format(n=number(f["islands"], 0)),
        *_named(f, "zini", "hzini"),
    )
    return _("Board"), _named(f, "bbbv")[0], side_by_side(parts)


def lines(f: Figures, *, details: bool = True) -> list[Line]:
    """The summary of a replayed game. `details` are the figures that few players look for."""
    pace = [_("{n} clicks/s").format(n=number(f["clicks_per_s"]))] if f["clicks_per_s"] else []
    pace += _named(f, "stnb")
    style = [_("with flags (FL)") if f["play_style"] == "FL" else _("no flags (NF)")]
    if details:
        pace += _named(f, "rqp")
        pace += [mouse_path(f["path_px"])] if f["path_px"] else []
        style.append(_("{share} of clicks were useful").format(share=percent(f["correctness"])))
        style += _named(f, "throughput")
    why_not = why_not_rankable(f)
    return [
        (_("Time"), with_seconds(seconds(f["time_s"])), _progress(f)),
        (_("Speed"), speed(f["bbbv_per_s"]), side_by_side(pace)),
        _board_line(f),
        (_("Efficiency"), percent(f["ioe"]), side_by_side(style)),
        (_("Clicks"), number(f["clicks"], 0), _by_button(f["left_clicks"], f["right_clicks"], f["chords"])),
        _wasted_line(f),
        *_one_five_lines(f, details),
        (_("Rankable"), yes_or_no(not why_not), why_not or ""),
    ]


def mouse_path(path_px: float) -> str:
    return _("the mouse moved {n} pixels").format(n=number(path_px, 0))


def _progress(f: Figures) -> str:
    if f["result"] == "won":
        return ""
    text = (
        _("{solved} of {bbbv} 3BV solved. At this speed, a win takes about {time} s.")
        if f["estimated_time_s"]
        else _("{solved} of {bbbv} 3BV solved.")
    )
    return text.format(solved=f["bbbv_solved"], bbbv=f["bbbv"], time=number(f["estimated_time_s"]))


def _by_button(left: int, right: int, chords: int) -> str:
    text = ngettext("{left} left, {right} right, {n} chord", "{left} left, {right} right, {n} chords", chords)
    return text.format(left=number(left, 0), right=number(right, 0), n=number(chords, 0))


def _wasted_line(f: Figures) -> Line:
    kinds = _by_button(f["wasted_left"], f["wasted_right"], f["wasted_chords"])
    return _("Wasted clicks"), number(f["wasted_clicks"], 0), kinds if f["wasted_clicks"] else ""


def _one_five_lines(f: Figures, details: bool) -> Iterator[Line]:
    label, count = _("1.5 clicks"), f["one_five_clicks"]
    if count is None:
        yield label, _("unknown"), _("This replay does not record when the buttons go down and up.")
        return
    use = [_("{n} of them useful").format(n=number(f["one_five_effective"], 0))] if count else []
    if count and f["one_five_rate"] is not None:
        use.append(_("used for {share} of flag-chord pairs").format(share=percent(f["one_five_rate"])))
    yield label, number(count, 0), side_by_side(use)
    for key, text in (
        ("one_five_ms", _("From flag to chord, a 1.5 click took {n} ms.")),
        ("flag_chord_ms", _("From flag to chord, two separate clicks took {n} ms.")),
    ):
        if details and f[key] is not None:
            yield "", "", text.format(n=number(f[key], 0))


def explanation(column: Column) -> tuple[str, str]:
    """A column's name with its unit, and what it means."""
    better = {"lower": _("Lower is better."), "higher": _("Higher is better."), None: None}[column.better]
    return label_with_unit(column), sentences(_(column.meaning), better)


def _click_cells(click: Figures) -> tuple[str, ...]:
    kind = _("chord (1.5)") if click["one_five"] else click_name(click["kind"])
    return moment(click["t_ms"]), kind, str(click["x"]), str(click["y"]), click_effect(click)


def click_effect(click: Figures) -> str:
    """For a row of the click table."""
    if click["effect"] == "open":
        n = click["opened"]
        text = (
            ngettext("opens {n} cell, 3BV +{bbbv}", "opens {n} cells, 3BV +{bbbv}", n)
            if click["bbbv"]
            else ngettext("opens {n} cell", "opens {n} cells", n)
        )
        return text.format(n=number(n, 0), bbbv=click["bbbv"])
    return {
        "flag": _("puts a flag"),
        "question mark": _("puts a question mark"),
        "unmark": _("takes the mark away"),
        "blast": _("hits a mine"),
        "wasted": pgettext("a click", "wasted"),
    }[click["effect"]]


def pauses(found: Pauses) -> str:
    n = len(found.spans_ms)
    text = ngettext(
        "{n} pause of {least} s or more ({total} s)", "{n} pauses of {least} s or more ({total} s in all)", n
    )
    return text.format(
        n=number(n, 0), least=number(found.least_ms / 1000, 1), total=number(found.total_ms / 1000, 1)
    )
