"""The charts that are grids of squares: the calendar, and the best time for each 3BV."""

from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

import numpy as np

from speedstats.language import _
from speedstats.views.dots import limits
from speedstats.views.series import GRID_ACROSS, BestGrid, Calendar
from speedstats.web.app.charts import Chart, Json, Link, axis, chart, tip
from speedstats.wording import captions
from speedstats.wording.numbers import number, seconds

_WEEKS, _ROWS_A_YEAR = 54, 8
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
    title, years = _("When do I play?"), found.years[::-1]
    if found.busiest is None:
        return Chart("calendar", title, captions.no_dates(), None)
    squares, address = {}, games(since="DAY", until="DAY")
    for index, year in enumerate(years):
        first = date(year, 1, 1)
        for passed in range((date(year, 12, 31) - first).days + 1):
            one = first + timedelta(passed)
            week, weekday = divmod(passed + first.weekday(), 7)
            count = found.days.get(one, 0)
            link = address.replace("=DAY", f"={one}") if count else None
            squares[week, index * _ROWS_A_YEAR + weekday] = Square(
                count, tip(captions.game_count(count), str(one)), link
            )
    # One marathon day would otherwise leave all the rest pale.
    most = max(float(np.quantile(list(found.days.values()), 0.95)), 2)
    shades = [[0, "--page"], [0.5 / most, "--page"], [0.5 / most, "--faint"], [1, "--accent"]]
    rows = len(years) * _ROWS_A_YEAR - 1
    months = {"tickvals": [(n + 0.5) * 53 / 12 for n in range(12)], "ticktext": list(range(1, 13))}
    named = {"tickvals": [n * _ROWS_A_YEAR + 3 for n in range(len(years))], "ticktext": years}
    return chart(
        "calendar",
        title,
        captions.calendar_notes(found),
        [_heatmap(squares, _WEEKS, rows, zmin=0, zmax=most, colorscale=shades)],
        xaxis=axis(_("Month. Each column is a week, with Monday at the top."), **months, **_BARE),
        yaxis=axis("", range=[rows - 0.5, -0.5], **named, **_BARE),
        meta="by address",
        height=70 + 16 * rows,
    )
