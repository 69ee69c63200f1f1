import re
from collections import Counter
from datetime import date, datetime

import pytest

from speedstats import COLUMNS
from speedstats.errors import FormatError, UnknownFormatError
from speedstats.formats.histories import HistoryOptions, read_history
from tests.formats.histories.saved_forms import (
    BV_DISTRIBUTION,
    MINESWEEPER_X,
    PANELS,
    SITE_ROWS,
    STATS_CSV,
    TEXTSTATS,
    TEXTSTATS_ROW,
    WIN,
)
from tests.formats.terminal import refused, shown


def read(text, **options):
    return read_history(text.encode(), HistoryOptions(**options))


def pick(history, *keys):
    assert history.problems == []
    return [tuple(row.figures.get(key) for key in keys) for row in history.rows]


def test_an_arbiter_row_starts_its_time_before_its_stamp_and_zero_zini_is_unknown():
    history = read(STATS_CSV + WIN)
    assert (history.format, history.logs_every_game) == ("arbiter_stats_csv", False)
    assert pick(history, "started_at", "level", "mines", "clicks", "play_style", "islands", "zini") == [
        (datetime(2024, 1, 1, 23, 59, 57, 500000), "beginner", 10, 15, "NF", 0, None)
    ]


def test_a_history_that_went_through_a_spreadsheet_gives_the_same_games():
    saved = "My wins\n\n" + (STATS_CSV + WIN).upper().replace(",", ";").replace(".", ",")
    history = read_history(saved.encode("utf-16"), HistoryOptions())
    assert [row.figures for row in history.rows] == [read(STATS_CSV + WIN).rows[0].figures]


def test_the_look_alikes_of_arbiter_are_told_apart():
    assert pick(read(STATS_CSV + WIN.replace("2.00", "11")), "program") == [("Metasweeper",)]
    uploads = read(STATS_CSV + WIN.replace("BEG", "2"))
    assert pick(uploads, "level", "left_effective", "play_style") == [("intermediate", None, "FL")]
    assert uploads.rows[0].utc_only


@pytest.mark.parametrize(
    "bad",
    [
        WIN[:30] + "\n",
        WIN.replace("5.50", "5,50"),
        WIN.replace("5.50", "-5"),
        WIN.replace("5.50", ""),
        WIN.replace("2024", "9024"),
        WIN.replace("2,1,", "31,2,", 1),
        WIN.replace("BEG", "HUGE"),
        WIN.replace(",12,", ",9999999999,"),
        WIN.replace(",12,", ",3,"),
        WIN.replace("700", "inf"),
    ],
)
def test_a_bad_row_is_reported_by_line_and_the_rest_are_read(bad):
    history = read(STATS_CSV + WIN + "\n" + bad + WIN)
    assert [row.line for row in history.rows] == [2, 5]
    assert [problem.place for problem in history.problems] == ["line 4"]


def test_textstats_gives_modes_and_results_and_takes_the_level_from_the_size():
    games = (("Classic,WIN", 12), ("strong no guess,blast", 3), ("lucky mode,reset", 3))
    history = read(TEXTSTATS + "".join(TEXTSTATS_ROW.format(*game) for game in games))
    assert pick(history, "game_mode", "result", "level") == [
        ("standard", "won", "beginner_9x9"),
        ("no_guess", "lost", "beginner_9x9"),
        ("assisted", "unfinished", "beginner_9x9"),
    ]
    assert history.logs_every_game
    assert read(TEXTSTATS).rows == []


def test_a_minesweeper_x_game_is_won_when_all_its_3bv_is_solved():
    assert pick(read(MINESWEEPER_X), "result", "width", "started_at") == [
        ("lost", 30, datetime(2021, 8, 3, 13, 2, 3)),
        ("won", 8, datetime(2021, 12, 4, 0, 2, 3)),
    ]


def test_bv_distribution_needs_a_level_and_keeps_the_sites_numbers():
    text = BV_DISTRIBUTION
    assert ("--level" in shown(read(text).doubts[0].error.line), read(text).is_plain) == (True, True)
    history = read(text, level="beginner")
    assert pick(history, "level", "result", "play_style", "bbbv_solved", "ioe") == [
        ("beginner_9x9", "won", "NF", 17, 0.85),
        ("beginner_9x9", "lost", "FL", None, 0.6),
    ]
    assert [(row.site_id, row.stamp_step_s) for row in history.rows] == [("71", 60), ("72", 60)]


@pytest.mark.parametrize(
    "header", ["", "#\tTime\tNF\t3BV\t3BV/s\tEff\tDate\n", "#\tZeit\t\t3BV\t3BV/s\tEff\tDatum\n"]
)
def test_the_sites_table_is_read_with_or_without_its_header(header):
    history = read(header + SITE_ROWS, level="expert", saved_on=date(2025, 3, 4))
    assert pick(history, "result", "play_style", "started_at") == [
        ("won", "NF", datetime(2025, 3, 2, 10, 15)),
        ("lost", "FL", datetime(2025, 3, 4, 9, 30)),
    ]


def test_each_copied_panel_is_a_game():
    history = read(PANELS, level="expert", saved_on=date(2025, 3, 4))
    assert pick(history, "player", "started_at", "result", "time_s", "clicks", "clicks_effective") == [
        ("Simulated Ada", datetime(2025, 3, 2, 10, 15), "lost", 30.25, 50, 45),
        ("Simulated Bo", datetime(2025, 3, 4, 11), "won", 70, 175, 150),
    ]
    assert not history.logs_every_game


def test_chinese_headings_tell_the_duration_from_the_date():
    text = "时间,难度,用时,结果\n2025年3月2日 10:15,高级,1:02.35,胜利\n"
    history = read_history(text.encode("gbk"), HistoryOptions())
    assert pick(history, "started_at", "level", "time_s") == [(datetime(2025, 3, 2, 10, 15), "expert", 62.35)]


def test_the_user_names_the_columns_that_are_not_known():
    options = {"level": "expert", "columns": {"time_s": "zeit", "started_at": "Tag"}}
    assert pick(read("Tag;Zeit\n13.02.2025;61,5\n", **options), "time_s") == [(61.5,)]
    with pytest.raises(FormatError, match='there is no column "Tag"'):
        read("Tage;Zeit\n13.02.2025;61,5\n", **options)


def test_dates_that_read_both_ways_are_in_doubt_until_something_settles_them():
    text = "Date,Time,Level\n01/02/2025,61.5,Expert\n"
    assert re.search(r"line 2.*--day-first", shown(read(text).doubts[0].error.line))
    assert pick(read(text, day_first=False), "started_at") == [(datetime(2025, 1, 2),)]
    assert pick(read(text + "13/02/2025,60,Expert\n"), "started_at")[0] == (datetime(2025, 2, 1),)


def test_a_total_under_the_table_is_no_game_but_a_note_beside_a_game_is_harmless():
    text = "Note,Time,Date\nbest,50,2025-01-31\n,70,2025-01-31\nAverage,60,\n"
    assert pick(read(text, level="expert"), "time_s") == [(50,), (70,)]


def test_our_own_columns_read_back():
    figures = {
        **{
            "player": "=Simulated",
            "started_at": datetime(2025, 3, 2, 10, 15, 1, 5000),
            "utc_offset_min": -300,
        },
        **{"level": "custom", "width": 5, "height": 4, "mines": 3, "game_mode": "known_board"},
        **{"result": "unfinished", "time_s": 1.234, "bbbv": 6, "bbbv_solved": 2, "one_five_ms": 80.5},
    }
    cells = (str(figures.get(key, "")).replace("=", "'=") for key in COLUMNS)
    assert read(f"{','.join(COLUMNS)}\n{','.join(cells)}\n").rows[0].figures == figures


@pytest.mark.parametrize(
    "data",
    [
        b"",
        bytes(range(256)),
        b"Time flies, they say.\nTime, and again.\n",
        b"file,level,time_s,bbbv\na.avf,expert,50,120\n",
        b"RawVF_Version: Rev5\nTime: 3.1\n3BV: 9\n",
    ],
)
def test_what_is_not_a_list_of_games_is_unknown(data):
    with refused(UnknownFormatError, match="no replay or list of games") as refusal:
        read_history(data, HistoryOptions())
    assert "--column" not in shown(refusal.value.line)


def test_a_real_arbiter_history_is_read_whole(corpus):
    history = read_history((corpus / "career/stats_csv.csv").read_bytes(), HistoryOptions())
    assert Counter(pick(history, "level")) == {
        ("beginner",): 3346,
        ("intermediate",): 1086,
        ("expert",): 3843,
    }
    types = {"int": int, "float": float, "text": str, "datetime": datetime}
    assert all(
        type(value) is types[COLUMNS[key].type] for row in history.rows for key, value in row.figures.items()
    )


def test_a_real_minesweeper_x_history_has_its_losses(corpus):
    history = read_history((corpus / "histories/minesweeper_x_stats.txt").read_bytes(), HistoryOptions())
    assert Counter(pick(history, "result")) == {("won",): 17, ("lost",): 256}
    assert history.logs_every_game


def test_a_game_number_that_a_spreadsheet_rounded_is_unknown():
    numbers = ("4171234567", "4171234567.0", "4.171.234.000", "4.17E+09")
    text = "time_s;level;site_id\n" + "".join(f"50;expert;{number}\n" for number in numbers)
    assert [row.site_id for row in read(text).rows] == ["4171234567", "4171234567", "4171234000", None]


def test_a_time_of_day_that_cannot_be_read_is_not_taken_for_midnight():
    history = read("Date,Started,Time,Level\n2025-01-31,noon,50,Expert\n")
    assert (history.rows, [problem.place for problem in history.problems]) == ([], ["line 2"])


def test_an_exported_date_stays_as_coarse_as_it_was():
    text = "started_at,time_s,level,stamp_step_s\n2025-01-31T09:00:00,50,expert,60\n"
    assert read(text).rows[0].stamp_step_s == 60


def test_a_garbled_ending_does_not_pass_for_an_unfinished_game():
    history = read(TEXTSTATS + TEXTSTATS_ROW.format("Classic,<b>WIN</b>", 12))
    assert (history.rows, [problem.place for problem in history.problems]) == ([], ["line 2"])


def test_a_name_copied_from_a_page_is_the_name_as_typed():
    assert pick(read("Player,Time\nSimulated\xa0Ada,50\n", level="expert"), "player") == [("Simulated Ada",)]


def test_a_ranking_is_no_list_of_games():
    with refused(UnknownFormatError, match="this is a ranking.*speedstats rank"):
        read("Rank,Name,Time,3BV\n1,Simulated,30.1,120\n")
