"""The script that fits the yardstick, on simulated entries."""

import msgspec
import numpy as np
import pytest

import speedstats as ss
from speedstats.coaching.habits import FACTORS
from speedstats.coaching.yardstick import Yardstick, shipped
from tests.coaching.players import games
from tools import make_yardstick


def test_entries_become_lines_with_credit_and_no_name(tmp_path):
    for number in range(8):
        (folder := tmp_path / "entries" / f"entry{number}").mkdir(parents=True)
        player = {"name": f"Someone{number}", "think_ms": 50 + 40 * number, "lucky": True}
        for index, run in enumerate(games(5, "beginner", **player)):
            ss.write(run, folder / f"{index}.json")
    out = tmp_path / "lines.json"
    make_yardstick.main([str(tmp_path / "entries"), "--credit", "Our club", "--out", str(out)])
    text = out.read_text(encoding="utf-8")
    fitted = msgspec.json.decode(text, type=Yardstick)
    assert (fitted.credit, fitted.players, "Someone" in text, "entry" in text) == (
        "Our club",
        8,
        False,
        False,
    )
    lines = fitted.field("beginner", "FL").figures
    # These players differ in their time to think, and not in their moves.
    assert abs(lines["moves"].slope) < 0.1 < 0.7 < lines["rhythm"].slope


def test_too_few_players_write_nothing(tmp_path):
    with pytest.raises(SystemExit):
        make_yardstick.main([str(tmp_path), "--credit", "Nobody", "--out", str(tmp_path / "lines.json")])
    assert not (tmp_path / "lines.json").exists()


@pytest.mark.parametrize("field", shipped().fields, ids=lambda field: f"{field.level} {field.style}")
def test_the_shipped_factors_add_up_to_the_pace_on_any_board(field):
    pace, log_bbbv = np.array([-1.1]), np.array([field.log_bbbv + 0.2])
    usual = field.usual_pace(pace, log_bbbv)
    total = sum(field.read(field.figures[name], usual, log_bbbv)[0] for name in FACTORS)
    assert total == pytest.approx(pace, abs=1e-4)
