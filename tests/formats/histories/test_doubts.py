"""Tables as people really keep them give the games that were meant, or a doubt that names the cause."""

from datetime import date, datetime, time, timedelta
from io import BytesIO

import openpyxl
import pytest

from speedstats.formats.histories import HistoryOptions, read_history
from tests.formats.histories.saved_forms import BV_DISTRIBUTION, TEXTSTATS, TEXTSTATS_ROW
from tests.formats.histories.test_reading import pick
from tests.formats.terminal import shown


def read(text, **options):
    data = text.encode() if isinstance(text, str) else text
    return read_history(data, HistoryOptions(**{"level": "expert", "saved_on": date(2026, 6, 1), **options}))


def dated(*days, **options):
    return read("Date;Time;3BV\n" + "".join(f"{day};70.5;140\n" for day in days), **options)


def doubt(history):
    (only,) = history.doubts
    return shown(only.error.line)


def days(history):
    return [day and day.date().isoformat() for (day,) in pick(history, "started_at")]


def sheet(heading, values, shown, score=False):
    book, out = openpyxl.Workbook(), BytesIO()
    book.active.append([heading, "3BV", *["Score"] * score])
    for line, value in enumerate(values, 2):
        book.active.append([value, 140, *[95.2] * score])
        book.active.cell(line, 1).number_format = shown
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "written", ["2 марта 2025, 10:15", "March 2, 2025, 10:15 AM", "2025年 3月 2日, 10:15"]
)
def test_a_dates_commas_need_no_quotes(written):
    history = read(BV_DISTRIBUTION.replace("2025/03/02 10:15", written))
    assert history.rows == read(BV_DISTRIBUTION).rows


def test_a_time_split_at_its_decimal_comma_is_not_joined_to_the_date():
    history = read("Date,Time\n2025-03-02,1:02,35\n")
    assert (history.rows, len(history.problems)) == ([], 1)


@pytest.mark.parametrize(
    "written", ["7-Mar", "Mar 7 21:00", "7.3.", "3月7日", "March 2025", "2025/NaN/07 09:00"]
)
def test_a_game_with_part_of_a_date_is_undated(written):
    history = dated(written, "2025-03-08")
    assert days(history) == [None, "2025-03-08"]
    assert f'"{written}" are not complete' in "".join(history.warnings)


def test_a_two_digit_year_is_the_number_that_varies_least():
    history = dated("23/11/02", "23/12/19", "24/01/27")
    assert days(history) == ["2023-11-02", "2023-12-19", "2024-01-27"]
    assert history.doubts == []
    history = dated("02/11/23", "19/12/23", "21/01/24")
    assert (days(history), history.doubts) == (["2023-11-02", "2023-12-19", "2024-01-21"], [])


@pytest.mark.parametrize("written", [["23/11/22"], ["14/03/21", "22/05/21"]])
def test_a_year_that_may_be_first_or_last_is_in_doubt(written):
    assert doubt(dated(*written)).endswith("(--year-first / --day-first)")


def test_the_order_of_a_date_can_be_given():
    assert days(dated("23/11/22", year_first=True)) == ["2023-11-22"]
    history = dated("23/11/02", "23/12/19", day_first=True)
    assert (days(history), history.doubts) == (["2002-11-23", "2019-12-23"], [])


def test_a_word_in_a_date_that_is_not_understood_is_named():
    written = "2025-03-06 7:04", "2025-03-07 7:04 ptg", "2025-03-08 7:04 ptg"
    assert doubt(dated(*written)).startswith('line 3: the word "ptg"')
    assert [len(dated(*written, odd_rows=answer).rows) for answer in ("keep", "skip")] == [3, 1]


def test_the_usual_words_of_a_date_give_no_doubt():
    usual = ("Fri, Jan 31st, 2025 at 9:05 p.m.", "31 января 2025 г., 21:05", "2025年1月31日 星期五")
    assert dated(*usual, "2025-01-31T09:00:00Z", "Today, 09:00", "31 de enero de 2025").doubts == []


@pytest.mark.parametrize(
    ("level", "cells", "unit", "expected"),
    [
        ("expert", ["71250", "69.004", "58120"], "ms", [71.25, 69.004, 58.12]),
        ("beginner", ["950", "1100"], "ms", [0.95, 1.1]),
        ("beginner", ["350", "412"], "cs", [3.5, 4.12]),
        ("expert", ["1.35", "1.3", "2", "1:42"], "min.sec", [95, 90, 120, 102]),
        ("intermediate", ["0.5", "0.75"], "min", [30, 45]),
        ("expert", ["0:49:00", "1:15:00"], "h:min", [49, 75]),
    ],
)
def test_times_in_another_unit_are_in_doubt_until_it_is_given(level, cells, unit, expected):
    text = "Time;3BV\n" + "".join(f"{cell};9\n" for cell in cells)
    assert f"--unit {unit} /" in doubt(read(text, level=level))
    history = read(text, level=level, unit=unit)
    assert ([time for (time,) in pick(history, "time_s")], history.doubts) == (expected, [])


def test_a_column_of_milliseconds_can_be_named():
    history = read("Time,3BV\n71250,140\n69004,150\n", columns={"time_ms": "Time"})
    assert (pick(history, "time_s"), history.doubts) == ([(71.25,), (69.004,)], [])


def with_column(*cells, heading="Wynik", **options):
    return read(f"Time;3BV;{heading}\n" + "".join(f"70;140;{cell}\n" for cell in cells), **options)


@pytest.mark.parametrize("heading", ["Wynik", ""])
@pytest.mark.parametrize("cells", [("won", "LOST"), ("Gewonnen", "verloren"), ("胜利", "失败")])
def test_words_for_won_and_lost_are_results_under_any_heading(cells, heading):
    history = with_column(*cells, heading=heading)
    assert (pick(history, "result"), history.doubts) == ([("won",), ("lost",)], [])


@pytest.mark.parametrize(
    "cells",
    [("yes", "no"), ("no", "yes"), ("1", "0"), ("x", ""), ("", "lost"), ("100%", "45%"), ("tak", "nie") * 2],
)
def test_any_other_column_that_could_tell_wins_from_losses_is_in_doubt(cells):
    (only,) = with_column(*cells).doubts
    way = next(way for way in only.ways if way.value == cells[0])
    history = with_column(*cells, **{key: getattr(way.options, key) for key in ("columns", "won")})
    assert (pick(history, "result")[:2], history.doubts) == ([("won",), ("lost",)], [])
    assert with_column(*cells, ignored=("wynik",)).doubts == []


@pytest.mark.parametrize(
    "cells", [("old", "new"), ("yes", "yes"), ("0", "0"), ("3", "4") * 2, ("", "", "", "nice")]
)
def test_a_column_of_other_things_is_not_asked_about(cells):
    assert with_column(*cells).doubts == []


def test_a_note_that_says_lost_is_no_win():
    assert doubt(with_column("nice", "slow", "tired", "lost")).startswith(
        "line 5: this row would count as a win"
    )


@pytest.mark.parametrize(
    ("values", "shown"),
    [([time(0, 49), time(1, 15)], "h:mm"), ([timedelta(minutes=49), timedelta(minutes=75)], "[h]:mm")],
)
def test_a_time_that_a_spreadsheet_took_for_hours_and_minutes_is_read_as_typed(values, shown):
    assert pick(read(sheet("Time", values, shown)), "time_s") == [(49,), (75,)]


@pytest.mark.parametrize("clock", [time(19, 30), time(0, 49)])
def test_a_time_of_day_in_a_workbook_is_not_taken_for_the_games_time(clock):
    assert "may be the time of day" in doubt(read(sheet("Time", [clock], "h:mm", score=True)))


@pytest.mark.parametrize(
    "text",
    [
        "No.,Time\n1,70\n2,72\nStreuung,1.4\nTop 5,71\n",
        ",Time\n,70\n,72\nMean,71\nStreuung,1.4\nTop 5,71\n",
        "Date,Time\n2025-03-07,70\nToday,72\nMean,71\nStreuung,1.4\nTop 5,71\n",
    ],
)
def test_totals_of_any_name_are_left_out_and_named(text):
    history = read(text)
    assert pick(history, "time_s") == [(70,), (72,)]
    assert '"Streuung, Top 5", look like totals' in history.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "Note,Time\n,70\nPB,62\n",
        "No.,Time,Date\n1,70,\nfinal,62,2025-03-07\n",
        "Level,Time\nExp,70\nExp,62\n",
    ],
)
def test_a_game_that_begins_with_a_word_is_still_a_game(text):
    assert pick(read(text), "time_s") == [(70,), (62,)]


@pytest.mark.parametrize(("cell", "cause"), [("1.4", "1.4 s is too fast"), ("62350", "62350 s is very slow")])
def test_a_win_that_nobody_could_make_is_in_doubt(cell, cause):
    assert doubt(read(f"Time,3BV\n70,140\n{cell},140\n71,140\n")).startswith(f"line 3: a win in {cause}")


def test_rows_made_ready_for_later_games_are_no_problem():
    history = read("No.;Time;3BV;3BV/s\n1;70;140;#WERT!\n2;;;#ДЕЛ/0!\n3;;;\n;;;#DIV/0!\n4;;140;#DIV/0!\n")
    assert ([row.line for row in history.rows], [bad.place for bad in history.problems]) == ([2], ["line 6"])


def test_a_style_may_stand_under_mode_or_beside_the_level():
    text = "Level,Mode,Time,3BV\nExp,Flag,70,140\nExp,NG NF,70,140\n"
    text += "Hard (NF),,70,140\n中级盲扫,,30,50\nEasy,,5,9\n"
    assert pick(read(text), "level", "game_mode", "play_style") == [
        ("expert", "standard", "FL"),
        ("expert", "no_guess", "NF"),
        ("expert", "standard", "NF"),
        ("intermediate", "standard", "NF"),
        ("beginner", "standard", None),
    ]


def test_easy_and_hard_alone_do_not_make_a_table_one_of_minesweeper():
    history = read("Difficulty,Time\nEasy,200\nHard,900\n", level=None)
    assert (history.rows, history.is_plain) == ([], False)


def test_metasweepers_textstats_are_its_own_and_a_guess_that_cannot_lose_is_an_aid():
    row = TEXTSTATS_ROW.format("guessable no guess,win", 12)
    assert read(TEXTSTATS + row).format == "arbiter_textstats"
    history = read(TEXTSTATS + row.replace(",410,", ",410.62871,"))
    assert history.format == "metasweeper_textstats"
    assert pick(history, "program", "game_mode") == [("Metasweeper", "assisted")]


@pytest.mark.parametrize("name", ["metasweeper_stats.csv", "metasweeper_textstats.csv"])
def test_what_metasweeper_wrote_is_labelled_as_its_own(corpus, name):
    history = read((corpus / "peer_written" / name).read_bytes(), level=None)
    assert set(pick(history, "program")) == {("Metasweeper",)}
    assert datetime(2026, 2, 9, 22, 13, 39, 350000) in [row.figures["started_at"] for row in history.rows]
