import pytest

from speedstats import SpeedstatsError
from tests.support import at, left, measure, right

BOARD = [".*."]
WIN = at(0, left(0, 0)) + at(1500, left(2, 0))
TRUE = {"time_s": 1.5, "bbbv": 2, "bbbv_solved": 2, "left_clicks": 2, "right_clicks": 0, "chords": 0}


@pytest.mark.parametrize("key", TRUE)
def test_false_claim_is_reported_and_never_used(key):
    game = measure(BOARD, WIN, extra={"claimed": TRUE | {key: 7}})
    (warning,) = game.warnings
    assert "the file says 7" in warning and f"its clicks give {TRUE[key]}" in warning
    assert getattr(game, key) == TRUE[key]


def test_claimed_time_is_checked_to_the_millisecond():
    assert len(measure(BOARD, WIN, extra={"claimed": {"time_s": 1.501}}).warnings) == 1


@pytest.mark.parametrize("claimed", [TRUE, "fast", [1], {"time_s": "1"}, {"bbbv": None}, {"bbbv": 10**400}])
def test_true_or_senseless_claims_need_no_warning(claimed):
    assert measure(BOARD, WIN, extra={"claimed": claimed}).warnings == []


def test_readers_warnings_are_passed_on():
    assert measure(BOARD, WIN, warnings=("odd header",)).warnings == ["odd header"]


def test_clock_that_starts_late_is_reported():
    (warning,) = measure(BOARD, WIN, start_ms=1000).warnings
    assert "start_ms" in warning


def test_clicks_that_mostly_miss_hint_at_cell_size():
    (warning,) = measure(BOARD, left(0, 0), left(40, 8), right(24, 8)).warnings
    assert "cell_size" in warning
    with pytest.raises(SpeedstatsError, match="cell_size"):
        measure(BOARD, left(8, 8), left(40, 8))


def test_unfinished_log_that_left_chord_would_win_hints_at_it():
    (warning,) = measure(["*..*"], left(1, 0), right(0, 0), left(1, 0)).warnings
    assert "left_chord" in warning


def test_plain_unfinished_log_gets_no_hint():
    assert measure(["*..*"], left(1, 0), left(1, 0), left(9, 9)).warnings == []
