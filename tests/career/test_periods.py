from datetime import datetime

import pandas as pd
import pytest

import speedstats as ss
from speedstats.career.selection import records
from tests.career.careers import career, runs_of
from tests.library.games import history, row


def test_a_period_has_a_row_for_each_style():
    runs = runs_of(
        [50, 40, 60, 90, 45, 30],
        started_at=pd.to_datetime(
            ["2023-05-01", "2023-05-02", "2023-06-01", "2023-06-02", "2024-01-01", None]
        ),
        play_style=["NF", "NF", "NF", "FL", "NF", "NF"],
        wasted_clicks=[10, 11, 18, None, 5, 5],
        bbbv_per_s=[3, 4, 2, 1, 3, 3],
    )
    years = ss.periods(runs)
    assert records(years[["period", "style", "wins", "share", "best_s", "usual_s", "wasted_clicks"]]) == [
        dict(
            zip(("period", "style", "wins", "share", "best_s", "usual_s", "wasted_clicks"), one, strict=True)
        )
        for one in [
            ("2023", "FL", 1, 0.25, 90, 90, None),
            ("2023", "NF", 3, 0.75, 40, 50, 13),
            ("2024", "NF", 1, 1, 45, 45, 5),
            (None, "NF", 1, 1, 30, 30, 5),
        ]
    ]
    assert years.loc[1, ["level", "best_id", "bbbv_per_s"]].tolist() == ["expert", "g1", 3]
    months = ss.periods(runs, per="month")["period"].dropna()
    assert months.tolist() == ["2023-05", "2023-06", "2023-06", "2024-01"]
    assert ss.periods(runs, "beginner").columns.equals(years.columns)
    with pytest.raises(ss.SpeedstatsError, match="use year or month"):
        ss.periods(runs, per="week")


def test_the_terminal_and_the_page_list_the_same_periods(cli, library, site):
    library.add(history(*(row(4 + month / 10, datetime(2023, month, 1, 12)) for month in (1, 2, 3))))
    listed = cli("progress", "--per", "month", "--json").records
    assert listed == records(ss.periods(library.runs(), per="month"))
    assert [one["period"] for one in listed] == ["2023-01", "2023-02", "2023-03"]
    assert "2023-02" in cli("progress", "--per", "month").out
    assert "<td>2023-02</td>" in site.fetch("/progress").text
    assert "<td>2023-02</td>" not in site.fetch("/progress?per=year").text


def test_a_long_career_is_shown_by_year():
    shown = ss.progress(career(("2021-01", 500, 60)))._repr_html_()
    assert "Year by year" in shown and "<td>2022</td>" in shown
