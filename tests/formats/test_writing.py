import pytest

from speedstats import SpeedstatsError, convert, read, write
from tests.formats.games import game, outcome
from tools.encoders import avf


@pytest.mark.parametrize("name", ["new/game.JSON", "game.rawvf", "~扫雷.evf"])
def test_name_chooses_the_format_and_no_draft_is_left(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    convert(avf(game()), name)
    assert outcome(read(tmp_path / name)) == outcome(game())
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / name]


@pytest.mark.parametrize("format", ["rawvf", "evf"])
def test_each_loss_is_a_warning(format, tmp_path):
    run = game((0, "left", 70.5, 70), (9.25, "left", 8, 8), (20, "move", 0, 0), extra={"mouse": "old"})
    warnings = "\n".join(write(run, tmp_path / f"game.{format}"))
    for loss in ("milliseconds", "whole pixels", "whole click", "after the game ended", "data: mouse"):
        assert loss in warnings
    assert write(run, tmp_path / "game.json") == []


@pytest.mark.parametrize(
    ("run", "name", "cause"),
    [
        (game(), "game.avf", 'cannot be saved as "avf"'),
        (game(extra={"a": object()}), "game.json", "cannot be saved as JSON"),
        (game((0, "move", 0, 0)), "game.evf", "no cell is opened"),
        ("game.avf", "game.json", "str is not a Run"),
    ],
)
def test_refused_write_leaves_the_old_file(run, name, cause, tmp_path):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(SpeedstatsError, match=cause):
        write(run, tmp_path / name)
    assert (tmp_path / name).read_bytes() == b"old"


@pytest.mark.parametrize("path", [None, "a\0b.json"])
def test_impossible_name_is_our_error(path):
    with pytest.raises(SpeedstatsError, match="no file can have this name" if path else "is not a file"):
        write(game(), path)
