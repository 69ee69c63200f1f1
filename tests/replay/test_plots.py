import subprocess
import sys
import warnings

import nbformat
import pytest
from nbclient import NotebookClient

import speedstats as ss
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


def drawn_name(name):
    (text,) = (text for text in ss.plot_pace(game(player=name)).axes[0].texts if "Zo" in text.get_text())
    return text


def test_a_character_that_no_font_has_is_announced():
    with pytest.warns(UserWarning, match="No installed font"):
        assert "Zoë?" in drawn_name("Zoë\U000e0fff").get_text()


def test_a_character_that_the_usual_font_lacks_comes_from_another():
    text = drawn_name("Zo\u24b6")  # a circled A, which matplotlib's own STIX fonts have
    assert "Zo\u24b6" in text.get_text()
    assert len(text.get_fontfamily()) == 2


def test_a_drawing_warns_of_what_a_player_can_mend_and_not_of_old_calls(cli, tmp_path, monkeypatch):
    class OldCall(UserWarning, DeprecationWarning):
        pass

    def saving(*_, **__):
        warnings.warn("'oneOf' deprecated", OldCall, stacklevel=1)
        warnings.warn("constrained_layout not applied", stacklevel=1)

    monkeypatch.setattr("matplotlib.figure.Figure.savefig", saving)
    ss.write(game(player="Zoë\U000e0fff"), tmp_path / "run.json")
    line, _saved = cli("analyze", tmp_path / "run.json", "--plot", tmp_path / "run.png").err.splitlines()
    assert line.startswith("warning: No installed font has")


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
