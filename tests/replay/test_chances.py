from itertools import accumulate

import pytest

import speedstats as ss
from speedstats.replay import frames as chances
from tests.support import left, measure, run_of

WALL = ["*..*.", ".....", "....."]


def unpacked(frames):
    """For each position: the clicks made, the chances by cell, and the chance elsewhere."""
    steps, changes = ({k: list(accumulate(v)) for k, v in frames[t].items()} for t in ("steps", "changes"))
    for made, elsewhere in zip(steps["clicks"], steps["elsewhere"], strict=True):
        named = zip(changes["clicks"], changes["cell"], frames["percents"], strict=True)
        yield made, {cell: percent for clicks, cell, percent in named if clicks <= made}, elsewhere


@pytest.fixture
def watch(page, tmp_path):
    def show(run, at_s):
        ss.viewer(run, at_s=at_s).save(tmp_path / "run.html")
        page.goto((tmp_path / "run.html").as_uri())

    return show


def test_each_position_has_the_solvers_chances(samples):
    game = ss.analyze(samples / "expert_fl_won.evf")
    _, *positions = unpacked(chances.chance_frames(game.replay))
    assert len(positions) == sum(bool(click.opened) for click in game.replay.clicks)
    for made, named, elsewhere in positions:
        rows = ss.solve(game, at_s=game.replay.click_ms[made - 1] / 1000).probabilities
        closed = {cell: p for cell, p in enumerate(p for row in rows for p in row) if p is not None}
        assert [named.get(cell, elsewhere) for cell in closed] == [
            *map(chances.whole_percent, closed.values())
        ]


def test_a_loss_keeps_the_position_before_the_fatal_click():
    frames = chances.chance_frames(measure(WALL, left(0, 2), left(0, 0)).replay)
    assert list(unpacked(frames)) == [(0, {}, 13), (1, {0: 50, 1: 50, 2: 0, 3: 50, 4: 50}, 0)]


def test_the_key_shows_a_safe_cell_in_green(page, watch):
    colour = """() => {
        const canvas = document.getElementById("overlay"), side = canvas.width / 5;
        return [...canvas.getContext("2d").getImageData(2.15 * side, 0.15 * side, 1, 1).data];
    }"""
    watch(run_of(WALL, left(0, 2), left(0, 0)), 0)
    assert page.evaluate(colour) == [0, 0, 0, 0]
    page.keyboard.press("p")
    assert page.evaluate(colour) == [0x6E, 0xE7, 0xB7, 255]
    assert page.is_hidden("#no-chances")


def test_guesses_blunders_and_the_loss_are_told(page, watch):
    watch(run_of(WALL, left(0, 2), left(1, 0), left(0, 0)), 0)
    page.click("#kind-guess button:last-child")
    assert page.inner_text("#caption") == "This was an early guess. The risk was 50%. (2, 0) was safe."
    page.click("#kind-blunder button:last-child")
    assert page.inner_text("#caption").startswith("This was a mistake. The risk was 100%.")
    assert "The numbers showed that (0, 0) was a mine" in page.inner_text("#loss")


def test_what_was_not_counted_is_said_and_not_drawn(page, watch, monkeypatch):
    monkeypatch.setattr(chances, "MOST_WORK_A_RUN", 1)
    monkeypatch.setattr("speedstats.analysis.judging.MOST_WORK_A_RUN", 1)
    watch(run_of(WALL, left(0, 2), left(1, 0)), 0)
    assert page.is_visible("#not-exact")
    assert page.is_hidden("#no-chances")
    page.keyboard.press("p")
    assert page.is_visible("#no-chances")
