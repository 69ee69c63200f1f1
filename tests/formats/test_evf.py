import pytest

from speedstats import read, read_all
from speedstats.errors import FormatError
from tests.formats.evf_files import RECORDS, evf, evfs
from tests.formats.games import BOARD, START, game, named, outcome, patched, refusal


@pytest.mark.parametrize("version", range(5))
def test_every_version_starts_its_clock_at_the_first_opening(version):
    run = read(evf(version))
    assert outcome(run) == outcome(game())
    assert (run.board, run.player, run.program, run.game_mode) == (
        BOARD,
        "Ada",
        "Metasweeper 3.2",
        "standard",
    )
    assert (run.started_at, run.utc_only) == (START, True)
    assert run.extra == {
        "claimed": {"time_s": 1.25, "bbbv": 2, "result": "won"},
        "country": "PL",
    }  # no token, no device id


def test_version_2_labelled_0_is_read():
    assert read(patched(evf(2), 0, b"\0")) == read(evf(2))


def test_checksum_may_be_absent():
    assert read(evf(3)[:-33] + b"\xff") == read(evf(3))
    assert read(evf(4)[:-34] + b"\0\0") == read(evf(4))


def test_converted_file_has_two_more_strings():
    assert read(evf(4, summary=0xE8)) == read(evf(4))


@pytest.mark.parametrize("start", [b"1772391851", b"1.3.2026.19:04:11:000"])
def test_converted_dates_are_told_by_shape(start):
    assert read(evf(3, start=start)).started_at == START


@pytest.mark.parametrize(
    ("codes", "names"),
    [
        ((2, 9), "left_down right_down"),
        ((4, 9), "right_down left_down"),
        ((2, 9, 3, 9), "left_down right_down left_up left_down"),
        ((9,), "left_down right_down"),
        ((10, 11, 10, 12, 12, 11), "left_down right_down left_up middle_down middle_up right_up"),
        ((8, 1), "preflag move"),
    ],
)
def test_codes_that_depend_on_the_buttons_held(codes, names):
    run = read(evf(4, [(code, 0, 8, 8) for code in codes]))
    assert [event[1] for event in named(run)] == names.split()


@pytest.mark.parametrize(
    "record", [b"\x52\x07", b"\x6f\x07\0\0", b"\xc8\x07\x27\x10" + bytes(8), b"\xc9\x07\x27\x10ok\0"]
)
def test_other_records_only_move_the_clock(record):
    assert read(evf(4, more=record)).events.t_ms.tolist() == [0, *(ms + 7 for _, ms, _, _ in RECORDS[1:])]


@pytest.mark.parametrize(
    ("summary", "mode", "expected"),
    [
        (0xA0, 1, "known_board"),
        (0xA0, 5, "no_guess"),
        (0xA0, 10, "assisted"),
        (0xA0, 11, "assisted"),
        (0xA0, 65535, "other"),
        (0x80, 0, "assisted"),
        (0x00, 0, "standard"),
    ],
)
def test_mode_and_the_fair_bit_of_a_win(summary, mode, expected):
    assert read(evf(4, summary=summary, mode=mode)).game_mode == expected


def test_set_bit_means_question_marks_on():
    assert [read(evf(3, settings=bits)).question_marks for bits in (0x80, 0x60)] == [True, False]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (evf(4, more=b"\x0d"), "the file has an unknown mouse event (code 13)"),
        (evf(3, [(13, 0, 0, 0)]), "the file has an unknown mouse event (code 13)"),
        (evf(4) + b"x", f"byte {len(evf(4))}: the file is damaged"),
        (patched(evf(4), 6, b"\x0b"), '10 mines, but the file says "11"'),
        (evf(3, RECORDS[::-1]), "event 2: the time goes back"),
    ],
    ids=["code", "old code", "surplus", "mines", "time"],
)
def test_damage_is_named(data, cause):
    assert cause in refusal(data)


def test_container_gives_each_game():
    assert [run.player for run in read_all(evfs(evf(4), evf(4, name=b"Bo")))] == ["Ada", "Bo"]
    assert read(evfs(evf(3))) == read(evf(3))
    with pytest.raises(FormatError, match="this file has 2 games; import the file"):
        read(evfs(evf(4), evf(4)))


def test_damaged_game_of_a_container_is_named(tmp_path):
    path = tmp_path / "day.evfs"
    path.write_bytes(evfs(evf(4), evf(4)[:-1]))
    assert refusal(path).startswith(f"{path}!game1: byte ")
