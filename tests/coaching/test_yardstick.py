"""The script that fits the yardstick, on simulated entries."""

import msgspec
import pytest

import speedstats as ss
from speedstats.analysis import headings
from speedstats.coaching.yardstick import Yardstick, shipped
from tests.coaching.players import games
from tools import make_yardstick


def test_entries_become_lines_with_credit_and_no_name(tmp_path):
    for number in range(8):
        (folder := tmp_path / "entries" / f"entry{number}").mkdir(parents=True)
        player = {"name": f"Someone{number}", "think_ms": 50 + 40 * number, "lucky": True}
        for index, run in enumerate(games(7, "beginner", **player)):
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
    field = fitted.field("beginner", "FL")
    slow, fast = (field.at(time_s * field.time_s, field.bbbv)[0] for time_s in (1.2, 0.8))
    # These players differ in their time to think, and not in their moves.
    gaps = headings.differences(slow, fast)
    assert abs(gaps["moves"]) < 0.1 * gaps["rhythm"]


def test_too_few_players_write_nothing(tmp_path):
    with pytest.raises(SystemExit):
        make_yardstick.main([str(tmp_path), "--credit", "Nobody", "--out", str(tmp_path / "lines.json")])
    assert not (tmp_path / "lines.json").exists()


@pytest.mark.parametrize("field", shipped().fields, ids=lambda field: f"{field.level} {field.style}")
def test_the_shipped_lines_add_up_to_any_time_on_any_board(field):
    for times in (0.1, 1.1, 9):
        game, _ = field.at(times * field.time_s, 1.2 * field.bbbv)
        assert headings.seconds(game) == pytest.approx(times * field.time_s)
        assert game.min() >= 0
