import re
from datetime import datetime

import pytest

from speedstats import Board, read
from tests.formats.games import EVENTS, START, game, named, patched, refusal
from tools.encoders import avf

FIRST_RECORD = bytes((3, 0, 1, 70, 0, 0, 0, 70))


@pytest.mark.parametrize("version", ["0.52.3", "0.49.5", "0.45 DEBUG"])
def test_every_version_gives_the_same_run(version):
    extra = {"claimed": {"time_s": 1.25, "bbbv": 2}}
    assert read(avf(game(), version=version)) == game(program=f"Minesweeper Arbiter {version}", extra=extra)


@pytest.mark.parametrize("spoil_check", [False, True])
def test_custom_board_with_a_first_click_far_right(spoil_check):
    board = Board.from_rows(["*" + "." * 39, "." * 40])
    run = game((0, "left_down", 600, 8), (0, "left_up", 600, 8), (300_000, "move", 5, 5), board=board)
    data = avf(run)
    found = read(data.replace(b"|B", b"|HS|B") if spoil_check else data)
    assert (found.board, found.events) == (board, run.events)


@pytest.mark.parametrize("ms", [0, 81, 660])
def test_doubled_digit_of_the_milliseconds_is_dropped(ms):
    start = START.replace(microsecond=1000 * ms)
    assert read(avf(game(started_at=start))).started_at == start


def test_time_may_have_a_decimal_comma():
    assert read(avf(game()).replace(b"T2.25", b"T2,25")).extra["claimed"]["time_s"] == 1.25


@pytest.mark.parametrize("marks", [False, True])
def test_bracket_in_the_shifted_name_is_not_the_info_text(marks):
    data = avf(game(player="ˆ]©: <a>", question_marks=marks), encoding="cp1252")
    assert data.count(b"[0|") == 2
    assert (read(data).question_marks, read(data).started_at) == (marks, datetime(2026, 3, 1, 19, 4, 11))


def test_default_name_is_no_name():
    assert read(avf(game(player=None))).player is None


@pytest.mark.parametrize(
    ("code", "name"), [(11, "shift_left_down"), (21, "left_up"), (145, "right_up"), (193, "middle_up")]
)
def test_rare_codes(code, name):
    data = avf(game())
    assert named(read(patched(data, data.index(FIRST_RECORD) + 16, bytes([code]))))[2] == (100, name, 62, 77)


def test_second_255_does_not_end_the_events():
    run = game(*EVENTS[:2], (255_000, "move", 1, 1), (256_000, "move", 2, 2))
    assert read(avf(run)).events == run.events


def test_freesweeper_adds_milliseconds_after_the_checksum_mark():
    data = patched(avf(game()), 0, b"\0\x0a\x01").replace(b"T2.25", b"T1.257")
    data = re.sub(b"cs=.*", b"cs=" + bytes(10) + b"\xf7" + bytes(17) + b"\rAda\rFreeSweeper R10", data)
    run = read(data)
    assert (run.events.t_ms[-1], run.extra["claimed"]["time_s"]) == (1257, 1.257)
    assert (run.player, run.program, run.game_mode) == ("Ada", "FreeSweeper R10", "assisted")


def test_unknown_code_is_refused_at_its_byte():
    data = avf(game())
    at = data.index(FIRST_RECORD) + 8
    assert refusal(patched(data, at, b"\x07")).startswith(
        f"byte {at}: the file has an unknown mouse event (code 7)"
    )


def test_first_press_may_be_stamped_after_its_release():
    data = avf(game())
    assert read(patched(data, data.index(FIRST_RECORD) + 4, b"\x01")).events == game().events


def test_saolei_practice_page_has_its_own_version_and_last_line():
    data = re.sub(b"RealTime.*", b"Skin: 1.0\rsaolei.online\rsaolei.wang Online0", avf(game()))
    run = read(patched(data, 0, b"\x02"))
    assert (run.events, run.player, run.program) == (game().events, None, "saolei.wang Online")
