import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import speedstats as ss
from speedstats.ui.lettering import literal
from tests.support import at, left, one_five, run_of

ROWS = ["*..", "...", "..*"]


def game(**options):
    return run_of(
        ROWS,
        at(0, left(2, 0)),
        at(100, left(2, 0)),
        at(200, one_five((0, 0), (1, 0))),
        at(3000, left(0, 2)),
        **options,
    )


def marks(figure):
    return {line.get_label(): line.get_xydata().tolist() for line in figure.axes[0].lines}


def test_the_pace_ends_at_the_time_and_marks_each_one_five_click():
    drawn = marks(ss.plot_pace(game()))
    assert drawn["3BV solved"][-1] == [3, 2]
    assert drawn["1.5 clicks (1)"] == [[0.2, 1]]


def test_a_pause_is_a_wait_well_over_the_usual_one():
    clicks = [at(t_ms, left(x, 0)) for x, t_ms in enumerate((0, 200, 400, 2400, 2600))]
    labels = ss.plot_pace(run_of([".....", "*****"], *clicks)).axes[0].get_legend_handles_labels()[1]
    assert "1 pause of 0.8 s or more (2.0 s)" in labels


def test_a_wasted_click_is_marked_on_its_cell():
    assert marks(ss.plot_path(game()))["1 wasted click"] == [[2.5, 0.5]]


def test_a_game_of_one_click_can_be_drawn():
    assert ss.plot_run(run_of(["..*"], at(0, left(0, 0))))._repr_png_().startswith(b"\x89PNG")


def test_a_name_is_not_read_as_mathematics():
    figure = ss.plot_pace(game(player=r"$\nope$"))
    figure.draw_without_rendering()
    assert any(r"$\nope$" in text.get_text() for text in figure.axes[0].texts)


def test_a_character_that_no_font_has_is_announced():
    with pytest.warns(UserWarning, match="No installed font"):
        assert literal("Zoë\U000e0fff")[0] == "Zoë?"


def test_a_character_that_the_usual_font_lacks_comes_from_another():
    text, properties = literal("a\u24b6")  # a circled A, which matplotlib's own STIX fonts have
    assert text == "a\u24b6"
    assert len(properties["fontfamily"]) == 2


@pytest.mark.parametrize(("suffix", "start"), [("PNG", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_analyze_writes_the_format_that_the_name_asks_for(cli, samples, tmp_path, suffix, start):
    picture = tmp_path / f"run.{suffix}"
    done = cli("analyze", samples / "beginner_fl_won.rawvf", "--plot", picture, "--json")
    assert (done.status, len(done.records)) == (0, 1)
    assert picture.read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("files", "name", "remedy"),
    [
        (["run.json"], "run.avf", ".png, .svg or .pdf"),
        (["run.json", "typed.json"], "run.png", "a single replay"),
        (["expert_board.mbf"], "run.png", "give a replay"),
    ],
)
def test_a_picture_that_cannot_be_made_leaves_the_file_alone(cli, samples, tmp_path, files, name, remedy):
    (tmp_path / name).write_bytes(b"mine")
    done = cli("analyze", *(samples / file for file in files), "--plot", tmp_path / name)
    assert done.status == 2
    assert remedy in done.err
    assert (tmp_path / name).read_bytes() == b"mine"


def test_drawing_a_run_loads_neither_pyplot_nor_pandas(samples):
    code = (
        "import sys; from speedstats import plot_run; plot_run(sys.argv[1])._repr_png_();"
        "sys.exit(bool({'pandas', 'matplotlib.pyplot'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code, samples / "run.json"]).returncode == 0


def test_a_figure_shows_once_in_jupyter_with_or_without_the_inline_backend(samples):
    draw = f"import speedstats as ss\nss.plot_pace({str(samples / 'run.json')!r})"
    cells = [nbformat.v4.new_code_cell(code) for code in (draw, f"%matplotlib inline\n{draw}")]
    for cell in NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute().cells:
        assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1
