from datetime import date, datetime

import pytest

from speedstats.formats.tables import CellError, DayOrderError, day_orders, stamp
from tests.formats.terminal import refused


@pytest.mark.parametrize(
    "text",
    [
        "2025-01-31T21:05",
        "2025/1/31 21:05",
        "31.01.2025 21:05",
        "1/31/25 9:05 PM",
        "31 January 2025, 21:05",
        "Fri, Jan 31st, 2025 at 9:05 p.m.",
        "janv. 31 2025 09:05 PM",
        "31 de enero de 2025, 21:05",
        "31 января 2025 г., 21:05",
        "31-Jan-25 21:05",
        "2025年 1月 31日, 21:05",
        "2025/1/31 下午9:05",
        "Yesterday, 21:05",
        "昨天 21:05",
        "31/01/2025 9:05 CH",
        "31.01.2025 21:05 Sa",
    ],
)
def test_a_date_is_read_in_every_usual_spelling(text):
    assert stamp(text, today=date(2025, 2, 1)) == (datetime(2025, 1, 31, 21, 5), 60, None, False)


def test_twelve_is_the_first_hour_of_each_half_day():
    assert [stamp(f"2025-01-31 12:05 {half}").moment.hour for half in ("AM", "PM")] == [0, 12]


def test_a_zone_is_kept_beside_the_wall_clock():
    assert stamp("2025-01-31T09:00:01.5-03:30") == (datetime(2025, 1, 31, 9, 0, 1, 500000), 1, -210, False)
    assert stamp("2025-01-31T09:00:01Z")[2:] == (0, True)


@pytest.mark.parametrize(
    ("zone", "minutes"), [("+00:00", 0), (" GMT+8", 480), ("+0545", 345), (" -3:30", -210)]
)
def test_an_offset_is_read_in_every_usual_spelling(zone, minutes):
    assert stamp(f"2025-01-31 09:00{zone}")[2:] == (minutes, False)


def test_a_spreadsheets_count_of_days_is_a_date():
    assert stamp("45688.375").moment == datetime(2025, 1, 31, 9)


def test_the_order_of_day_and_month_is_never_guessed():
    with refused(DayOrderError, match="--day-first / --month-first"):
        stamp("01/02/2025")
    assert [stamp("01/02/2025", order).moment.month for order in (True, False)] == [2, 1]


def test_a_column_shows_each_order_that_one_of_its_dates_must_have():
    assert day_orders(["01/02/2025", "13/02/2025 09:00"]) == {True}
    assert day_orders(["01/02/2025", "02/13/2025"]) == {False}
    assert day_orders(["13/02/2025", "02/13/2025"]) == {True, False}
    assert day_orders(["2025-01-13 09:00"]) == set()


@pytest.mark.parametrize(
    "text",
    [
        "Today, 09:00",
        "2025-02-30",
        "1 jui 2025",
        "1601-01-01",
        "2025-01-31 25:00",
        "31 January",
        "soon",
        "2025-01-31 09:00+24:00",
    ],
)
def test_what_is_no_sure_date_is_refused(text):
    with pytest.raises(CellError):
        stamp(text)
