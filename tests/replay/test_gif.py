import numpy as np
import pytest
from PIL import Image, ImageSequence

import speedstats as ss
from speedstats.replay import gif
from tests.library.games import as_bytes, loss, win

LEFT, TOP, SIDE = 6, 28, 32


def frames_of(run, tmp_path):
    """Each frame as a browser shows it, with the milliseconds that it stays."""
    ss.save_gif(run, tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as picture:
        assert picture.info["loop"] == 0
        return [(np.array(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(picture)]


def shows(frame, x, y, look):
    colours = np.frombuffer(gif.PALETTE, np.uint8).reshape(-1, 3)
    cell = frame[TOP + y * SIDE :, LEFT + x * SIDE :][:SIDE, :SIDE]
    return (cell == colours[gif.tile(look, SIDE)]).all()


def test_a_gif_takes_as_long_as_the_game_and_ends_on_the_won_board(tmp_path):
    first, *played, last = frames_of(win(2.5), tmp_path)
    assert sum(shown_ms for _, shown_ms in played) == 2500
    assert shows(first[0], 4, 2, "_")
    assert shows(played[0][0], 4, 2, ".")
    assert shows(played[-1][0], 5, 7, "_")
    assert shows(last[0], 5, 7, "#")


def test_the_clock_runs_and_the_pointer_moves(tmp_path):
    _, *played, last = (frame for frame, _ in frames_of(win(1), tmp_path))
    assert len({frame[:TOP, :80].tobytes() for frame in played}) == 10
    assert not shows(played[0], 0, 0, ".")
    assert shows(last, 0, 0, ".")


def test_a_loss_shows_its_mines(tmp_path):
    last, _ = frames_of(loss(0.2), tmp_path)[-1]
    assert shows(last, 5, 7, "*")


def test_a_long_game_has_fewer_frames_a_second_and_no_frame_too_short_for_a_browser(tmp_path):
    ss.save_gif(win(900.01), tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as picture:
        times = [frame.info["duration"] for frame in ImageSequence.Iterator(picture)][1:-1]
    assert len(times) <= 1500
    assert min(times) >= 20
    assert sum(times) == pytest.approx(900_010, abs=10)


def test_the_command_saves_the_same_gif_as_python(cli, tmp_path):
    (tmp_path / "run.json").write_bytes(as_bytes(win(1)))
    outcome = cli("replay", tmp_path / "run.json", "--gif", tmp_path / "a.gif", "--json")
    ss.save_gif(tmp_path / "run.json", tmp_path / "b.gif")
    assert outcome.records == [{"out": str(tmp_path / "a.gif")}]
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()


@pytest.mark.parametrize(("name", "more", "told"), [("run.json", (), ".gif"), ("a.gif", ("--at", 1), "--at")])
def test_a_wrong_name_or_option_writes_nothing(cli, tmp_path, name, more, told):
    (tmp_path / "run.json").write_bytes(before := as_bytes(win(1)))
    (error,) = cli("replay", tmp_path / "run.json", "--gif", tmp_path / name, *more).errors
    assert told in error
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]
