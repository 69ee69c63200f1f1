"""A career's series as plotly figures. Colours are named as in the style sheet, which knows the theme."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from speedstats.career import captions
from speedstats.career.form import FORM_GAMES
from speedstats.career.selection import Floats
from speedstats.career.series import (
    GRID_ACROSS,
    ROWS_A_YEAR,
    WEEKS,
    BestGrid,
    Calendar,
    Distributions,
    Dots,
    OneFiveSeries,
    Places,
    ProgressSeries,
    TimeAndBbbv,
    calendar_squares,
)
from speedstats.language import _
from speedstats.metrics import Column
from speedstats.ui.dots import MOST_DOTS, broken, limits, spread_out
from speedstats.ui.names import column_label, label_with_unit
from speedstats.ui.numbers import SHARES, number, seconds, side_by_side

Json = dict[str, Any]
Link = Callable[..., str]
"""The address of the games that fit some more filters."""

_MOST_AT_THE_EDGE = 300
# Dates are written in digits, which read alike in every language.
_DATE_TICKS = [
    {"dtickrange": [None, 86_399_999], "value": "%H:%M\n%Y-%m-%d"},
    {"dtickrange": [86_400_000, 2_000_000_000], "value": "%Y-%m-%d"},
    {"dtickrange": [2_000_000_000, None], "value": "%Y-%m"},
]


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    notes: str
    figure: Json | None
    """With none, `notes` says why. A trace's `hovertext` is of each point, and `customdata` its address."""


def chart(name: str, title: str, notes: Iterable[str | None], traces: list[Json], **layout: Any) -> Chart:
    return Chart(name, title, side_by_side(filter(None, notes)), {"data": traces, "layout": layout})


def label(text: str) -> str:
    """Plotly reads HTML in its labels."""
    return escape(text, quote=False)


def tip(*lines: str) -> str:
    return "<br>".join(map(label, filter(None, lines)))


def axis(title: str, **more: Any) -> Json:
    return {"title": {"text": label(title)}, **more}


def progress_chart(found: ProgressSeries, name: str, title: str) -> Chart:
    column, dots, y = found.column, found.dots, found.dots.values
    if not len(y):
        return Chart(
            name, title, captions.why_nothing(found.subject, captions.lacking(column_label(column))), None
        )
    x, across = _along(dots, found.by_date)

    def says(at: int) -> str:
        return _figure(column, y[at])

    traces = _wins(dots, x, says)
    keep: list[float] = []
    for line in (line for line in found.form if np.isfinite(line.median).sum() > 1):
        at, q1, median, q3 = broken(line.stretches, x[line.at], line.q1, line.median, line.q3)
        colour, usual = _colours(dots, line.style)[1], ""
        if not keep:  # the dots' key tells the colours apart, and a second band would hide the first
            usual = _("Usual (last {n} wins)").format(n=number(min(FORM_GAMES, len(line.at)), 0))
            traces.append(_band(at, q1, q3, colour))
        traces.append(_line(at, median, colour, usual))
        keep.append(line.median[-1])
    if found.best is not None:
        steps, partial = found.best_steps, found.subject.filters.partial
        record = _("Best of these so far") if partial else _("Record")
        traces += [
            _line(np.r_[x[steps], x[-1]], y[np.r_[steps, steps[-1]]], "--bad", record, shape="hv", width=1.5),
            _points(dots, steps, x, says, "", color="--bad", size=7),
        ]
        keep.append(y[steps[-1]])
    ends = limits(y, *keep)
    traces.append(_off_scale(dots, x, says, ends))
    best, undated = captions.best_note(found), captions.undated(found.left_out)
    notes = captions.win_count(len(y)), best, *_unseen(y, ends), undated
    return chart(name, title, notes, traces, xaxis=across, yaxis=_upright(column, range=ends))


def one_five_chart(found: OneFiveSeries) -> Chart:
    dots, y = found.dots, found.dots.values
    x, across = _along(dots, found.by_date)
    traces = _wins(dots, x, lambda at: _named(_("1.5 clicks"), number(y[at], 0)))
    if len(y) > 1:
        at, done, opening = broken(found.stretches, x, found.done, found.opening)
        average = _("Average of the last {n}").format(n=number(min(FORM_GAMES, len(y)), 0))
        traces += [
            _line(at, done, "--accent", average),
            _line(at, opening, "--bad", _("Those that open something"), dash="dot"),
        ]
    ends = limits(y, 0, 1, found.done.max())
    notes = captions.win_count(len(y)), _("only games with flags"), *_unseen(y, ends)
    upright = axis(_("1.5 clicks per game"), range=ends)
    return chart(
        "one-five", _("How often do I use the 1.5 click?"), notes, traces, xaxis=across, yaxis=upright
    )


def spread_chart(found: Distributions, games: Link) -> Chart:
    """A bar for the middle half of each period's wins, and a mark for the usual one."""
    styles, column = found.dots.styles, found.column
    traces: list[Json] = []
    width = 0.72 / max(len(styles), 1)
    names = [captions.period_name(period, found.kind) for period in found.periods]
    for place, style in enumerate(styles):
        boxes, colour = [box for box in found.boxes if box.style == style], _colours(found.dots, style)[1]
        x = [box.period + width * (place - (len(styles) - 1) / 2) for box in boxes]
        half = _("Middle half")
        bars: Json = {"type": "bar", "x": x, "base": [b.q1 for b in boxes], "y": [b.q3 - b.q1 for b in boxes]}
        key = half if len(styles) < 2 else _named(style or _("Style unknown"), half)
        bars |= {"width": 0.9 * width, "name": label(key), "hoverinfo": "skip"}
        tips, links = [], []
        for box in boxes:
            q1, median, q3 = (captions.figure_value(one, column) for one in (box.q1, box.median, box.q3))
            since, until = found.periods[box.period].days or (None, None)
            when, wins = f"{since} – {until}" if since else "", captions.win_count(box.wins)
            tips.append(tip(_named(_("Usual"), median), _named(half, f"{q1}–{q3}"), wins, when))
            chosen = {"level": found.subject.level, "result": "won"} | ({"style": style} if style else {})
            links.append(games(since=since, until=until, **chosen) if since else None)
        usual: Json = {"x": x, "y": [box.median for box in boxes], "hovertext": tips, "customdata": links}
        mark = {"color": colour, "size": 10, "symbol": "diamond"}
        traces += [
            bars | {"marker": {"color": colour, "opacity": 0.3}},
            usual | {"mode": "markers", "marker": mark, "name": label(_("Usual")), "showlegend": not place},
        ]
    margin = max(0.6, (5 - len(names)) / 2)
    across = axis(
        captions.period_axis(found.kind, found.years),
        tickvals=list(range(len(names))),
        ticktext=[tip(*name.split("\n")) for name in names],
        range=[-margin, len(names) - 1 + margin],
    )
    notes = captions.win_count(len(found.dots)), captions.undated(found.left_out)
    title = _("How steady are my times?") if column.name == "time_s" else _("How steady am I?")
    return chart("spread", title, notes, traces, xaxis=across, yaxis=_upright(column), barmode="overlay")


def bbbv_chart(found: TimeAndBbbv) -> Chart:
    dots, x, y, best = found.dots, found.bbbv, found.dots.values, found.best
    assert best is not None

    def says(at: int) -> str:
        return _("{time} s on 3BV {bbbv}").format(time=seconds(y[at]), bbbv=number(x[at], 0))

    earlier = len(y) - found.recent
    drawn, key = spread_out(earlier, MOST_DOTS), _("Earlier wins") if found.recent else _("Win")
    traces = [_points(dots, drawn, x, says, key, color="--dot", **_crowded(len(drawn)))]
    if found.recent:
        key = _("Last {n} wins").format(n=found.recent)
        traces.append(_points(dots, np.arange(earlier, len(y)), x, says, key, color="--ink", size=5))
    key = _("Best of these") if found.subject.filters.partial else _("Best")
    traces.append(_points(dots, np.array([best]), x, says, key, color="--bad", size=14, symbol="star"))
    ends = limits(y, y[best])
    traces.append(_off_scale(dots, x, says, ends))
    notes = captions.win_count(len(y)), *_unseen(y, ends)
    title = _("How much does the board change my time?")
    return chart("bbbv", title, notes, traces, xaxis=axis("3BV"), yaxis=axis(_("Time (s)"), range=ends))


def _named(name: str, value: str) -> str:
    return _("{name}: {value}").format(name=name, value=value)


def _figure(column: Column, value: float) -> str:
    if column.name == "time_s":
        return f"{seconds(value)} {_(column.unit)}"
    return _named(column_label(column), captions.figure_value(value, column))


def _upright(column: Column, **more: Any) -> Json:
    return axis(label_with_unit(column), tickformat=".0%" if column.name in SHARES else "", **more)


def _unseen(y: Floats, ends: tuple[float, float]) -> tuple[str | None, str | None]:
    return captions.thinned(len(y)), captions.off_scale(y, *ends)


def _along(dots: Dots, by_date: bool) -> tuple[Floats, Json]:
    """Each dot's place on the horizontal axis, and that axis. A date is wall-clock milliseconds."""
    if by_date:
        places = dots.dates.astype("datetime64[ms]").astype(np.float64)
        return places, axis("", type="date", tickformatstops=_DATE_TICKS, nticks=9)
    return dots.numbers.astype(np.float64), axis(_("Win number"), tickformat=",d")


def _colours(dots: Dots, style: str | None) -> tuple[str, str]:
    """Of a style's dots and of its line."""
    if style == "NF":
        return "--dot-nf", "--good"
    return ("--shade", "--quiet") if style is None and len(dots.styles) > 1 else ("--dot", "--accent")


def _crowded(count: int) -> Json:
    crowd = np.log10(max(count, 1)), (1, 2.5, 3.7)
    return {
        "size": float(np.interp(*crowd, (9, 6, 4))),
        "opacity": float(np.interp(*crowd, (0.9, 0.6, 0.45))),
    }


def _wins(dots: Dots, x: Floats, says: Callable[[int], str]) -> list[Json]:
    drawn, traces = spread_out(len(dots), MOST_DOTS), []
    for style, every in dots.styles.items():
        key = _("Win") if len(dots.styles) == 1 else style or _("Style unknown")
        marker = _crowded(len(drawn)) | {"color": _colours(dots, style)[0]}
        traces.append(_points(dots, np.intersect1d(every, drawn), x, says, key, **marker))
    return traces


def _points(dots: Dots, at: Places, x: Floats, says: Callable[[int], str], key: str, **marker: Any) -> Json:
    days = ["" if day == "NaT" else day for day in np.datetime_as_string(dots.dates[at], "D").tolist()]
    return {
        "mode": "markers",
        "x": _plain(x[at]),
        "y": _plain(dots.values[at]),
        "hovertext": [tip(says(one), day) for one, day in zip(at.tolist(), days, strict=True)],
        "customdata": [f"/games/{id}" for id in dots.ids[at]],
        "marker": marker,
        **_key(key),
    }


def _off_scale(dots: Dots, x: Floats, says: Callable[[int], str], ends: tuple[float, float]) -> Json:
    """Arrowheads at the edge, so that these games can be opened too."""
    low, high = ends
    beyond = np.flatnonzero((dots.values < low) | (dots.values > high))
    at, inset = beyond[spread_out(len(beyond), _MOST_AT_THE_EDGE)], (high - low) / 80
    heads = np.where(dots.values[at] > high, "triangle-up", "triangle-down").tolist()
    edge = _plain(dots.values[at].clip(low + inset, high - inset))
    return _points(dots, at, x, says, "", color="--quiet", size=7, symbol=heads) | {"y": edge}


def _line(x: Floats, y: Floats, colour: str, key: str, **line: Any) -> Json:
    style = {"color": colour, "width": 2.2} | line
    return {"mode": "lines", "x": _plain(x), "y": _plain(y), "line": style, "hoverinfo": "skip", **_key(key)}


def _band(x: Floats, low: Floats, high: Floats, colour: str) -> Json:
    """A closed outline for each stretch, as plotly would fill across a gap between two lines."""
    known = np.flatnonzero(np.isfinite(low))
    parts = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    outline = (
        np.concatenate([np.r_[there[part], back[part[::-1]], np.nan] for part in parts])
        for there, back in ((x, x), (low, high))
    )
    return _line(next(outline), next(outline), colour, _("Middle half"), width=0) | {
        "fill": "toself",
        "fillcolor": colour,
        "opacity": 0.2,
    }


def _key(text: str) -> Json:
    return {"name": label(text), "showlegend": bool(text)}


def _plain(values: Floats) -> Sequence[float | None]:
    """JSON has no NaN."""
    return [None if value != value else value for value in values.round(4).tolist()]


_BARE = {"showgrid": False, "showline": False, "ticks": ""}


class Square(NamedTuple):
    z: float | None = None
    hovertext: str = ""
    customdata: str | None = None
    text: str = ""


def _heatmap(squares: dict[tuple[int, int], Square], across: int, rows: int, **more: object) -> Json:
    places = list(product(range(across), range(rows)))
    filled = zip(*(squares.get(place, Square()) for place in places), strict=True)
    x, y = zip(*places, strict=True)
    look = {"type": "heatmap", "xgap": 2, "ygap": 2, "hoverongaps": False, "showscale": False}
    return look | {"x": x, "y": y} | dict(zip(Square._fields, filled, strict=True)) | more


def best_grid_chart(found: BestGrid) -> Chart:
    assert found.fastest
    tens = sorted({cell.bbbv // GRID_ACROSS for cell in found.cells})

    def place(bbbv: int) -> tuple[int, int]:
        return bbbv % GRID_ACROSS, tens.index(bbbv // GRID_ACROSS)

    squares = {}
    for cell in found.cells:
        says = _("{time} s on 3BV {bbbv}").format(time=seconds(cell.time_s), bbbv=number(cell.bbbv, 0))
        hover = tip(says, f"{number(cell.bbbv_per_s)} 3BV/s", captions.win_count(cell.wins))
        squares[place(cell.bbbv)] = Square(
            cell.bbbv_per_s or 0, hover, f"/games/{cell.id}", seconds(cell.time_s)
        )
    low, high = limits(np.array([square.z for square in squares.values()]))
    lettering = {"texttemplate": "%{text}", "textfont": {"color": "--ink", "size": 12}}
    shades = {"zmin": low, "zmax": high, "colorscale": [[0, "--pale"], [1, "--deep"]]}
    x, y = place(found.fastest.bbbv)
    frame = {"x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5, "line": {"color": "--bad"}}
    units = list(range(GRID_ACROSS))
    rows = {"tickvals": list(range(len(tens))), "ticktext": [str(ten * GRID_ACROSS) for ten in tens]}
    return chart(
        "best-grid",
        _("What is the best time at each 3BV?"),
        (_("bluer is a higher 3BV/s"), _("the fastest has a red frame")),
        [_heatmap(squares, GRID_ACROSS, len(tens), **lettering, **shades)],
        xaxis=axis(_("Last digit of the 3BV"), tickvals=units, ticktext=[f"+{n}" for n in units], **_BARE),
        yaxis=axis("3BV", range=[len(tens) - 0.5, -0.5], **rows, **_BARE),
        shapes=[frame],
        meta="by row",
        height=70 + 28 * len(tens),
    )


def calendar_chart(found: Calendar, games: Link) -> Chart:
    """For a calendar that has a day of play."""
    title, years = _("When do I play?"), found.years[::-1]
    squares, address = {}, games(since="DAY", until="DAY")
    for day, week, row in calendar_squares(years):
        count = found.days.get(day, 0)
        link = address.replace("=DAY", f"={day}") if count else None
        squares[week, row] = Square(count, tip(captions.game_count(count), str(day)), link)
    most = found.darkest
    shades = [[0, "--page"], [0.5 / most, "--page"], [0.5 / most, "--faint"], [1, "--accent"]]
    rows = len(years) * ROWS_A_YEAR - 1
    months = {"tickvals": [(n + 0.5) * 53 / 12 for n in range(12)], "ticktext": list(range(1, 13))}
    named = {"tickvals": [n * ROWS_A_YEAR + 3 for n in range(len(years))], "ticktext": years}
    return chart(
        "calendar",
        title,
        captions.calendar_notes(found),
        [_heatmap(squares, WEEKS, rows, zmin=0, zmax=most, colorscale=shades)],
        xaxis=axis(_("Month. Each column is a week, with Monday at the top."), **months, **_BARE),
        yaxis=axis("", range=[rows - 0.5, -0.5], **named, **_BARE),
        meta="by address",
        height=70 + 16 * rows,
    )
