"""The notebooks, the gallery and the sample career that they show."""

import re
import tomllib
import zipfile

import nbformat
import pytest

import speedstats as ss
from tools import make_career, make_gallery
from tools.run_notebooks import FOLDER, execute

NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def assert_each_plot_shows_once(notebook):
    for cell in code_cells(notebook):
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert len(pictures) == len(re.findall(r"ss\.plot_|\.plot\.", cell.source)), cell.source
        assert not [output for output in cell.outputs if output.get("name") == "stderr"]


@each_notebook
def test_a_notebook_runs_as_it_is_and_leaves_the_library_alone(path, tmp_path, library):
    assert_each_plot_shows_once(execute(nbformat.read(path, 4), tmp_path))
    assert not library.folder.exists()


def test_changing_one_line_runs_each_notebook_on_a_library_of_one_game(tmp_path, library):
    """In one kernel, which forgets its names between them. The test above gives each a new one."""
    library.add(ss.sample_run())
    together, firsts = nbformat.read(NOTEBOOKS[0], 4), []
    together.cells = []
    for path in NOTEBOOKS:
        first, *rest = code_cells(nbformat.read(path, 4))
        first.source, changed = re.subn(r".*# for your own games: ", "", first.source)
        assert changed == 1
        firsts.append(first)
        together.cells += [first, *rest, nbformat.v4.new_code_cell("%reset -f")]
    assert_each_plot_shows_once(execute(together, tmp_path))
    for first in firsts:
        assert re.search("1 rankable wins in 1 games|Simulated Flagger", str(first.outputs)), first.source


@each_notebook
def test_a_notebook_is_saved_with_its_pictures_and_uses_only_public_names(path):
    notebook = nbformat.read(path, 4)
    assert_each_plot_shows_once(notebook)
    code = "\n".join(cell.source for cell in code_cells(notebook))
    assert re.findall(r".*import.*", code) == ["import speedstats as ss"]
    assert set(re.findall(r"\bss\.(\w+)", code)) <= set(ss.__all__)
    assert "speedstats-sample-" not in path.read_text(encoding="utf-8")


def test_the_wheel_carries_every_notebook_and_the_samples():
    project = tomllib.loads((FOLDER.parent / "pyproject.toml").read_text(encoding="utf-8"))
    carried = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    names = [f"notebooks/{path.name}" for path in FOLDER.glob("*.ipynb")]
    names += ["sample_replays/career.zip", "sample_replays/run.json", "sample_replays/made_up_ranking.csv"]
    assert carried == {name: f"speedstats/bundled/{name}" for name in names}


def test_the_gallery_is_what_the_tool_makes():
    assert (make_gallery.DOCS / "reference/gallery.md").read_text(encoding="utf-8") == make_gallery.page()
    assert all((make_gallery.DOCS / "pictures" / f"{one.name}.png").exists() for one in make_gallery.EXHIBITS)


def test_the_sample_career_is_what_the_tool_makes_and_the_samples_are_small(samples):
    with zipfile.ZipFile(samples / "career.zip") as archive:
        assert len(archive.namelist()) == make_career.SITTINGS
        for name, data in map(make_career.sitting_file, (0, 21, make_career.SITTINGS - 1)):
            assert archive.read(name) == data
    assert sum(path.stat().st_size for path in samples.iterdir()) < 3_000_000


def test_the_simulated_player_improves_learns_the_one_five_click_and_logs_losses(sample_career):
    runs = sample_career.runs()
    assert set(runs["player"]) == {"Simulated Improver"}
    assert set(runs["play_style"]) == {"FL", "NF"}
    assert len(ss.sittings(runs)) == make_career.SITTINGS
    for level in ("beginner", "intermediate", "expert"):
        standing = ss.progress(runs, level)
        assert standing.trend.verdict == "improving"
        assert standing.one_five.early.rate < 0.2 < 0.7 < standing.one_five.recent.rate
        assert standing.win_rate.value < 1
