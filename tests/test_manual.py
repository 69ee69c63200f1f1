"""The manual's commands and examples work as they are written, on files with the names that they use."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
import typer

import speedstats as ss
from speedstats.cli.app import build
from tests.library.games import history, row

app = typer.main.get_command(build())
ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The gallery is made by running its own examples, and takes too long to repeat here.
RUN_PAGES = [page for page in PAGES if page.name != "gallery.md"]


def commands(page):
    lines = re.findall(r"^ *speedstats ([a-z]+\b.*)$", blocks(page, "sh|console"), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def blocks(page, kinds):
    text = page.read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"^ *```(?:{kinds})\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL))


@pytest.fixture
def desk(tmp_path, samples, library, monkeypatch):
    """A player's folder and library. No page is served, no folder watched and no browser opened."""
    folder = tmp_path / "desk"
    shutil.copytree(samples, folder / "sample_replays")
    for name in ("replays", "Arbiter", "entries"):
        shutil.copytree(samples, folder / name, ignore=shutil.ignore_patterns("*.zip", "*.csv"))
    monkeypatch.chdir(folder)
    shutil.copy(samples / "expert_nf_won.avf", "game.avf")
    shutil.make_archive("old", "zip", "replays")
    for name in ("ranking.csv", "page1.html", "page2.html"):
        shutil.copy(samples / "made_up_ranking.csv", name)
    Path("stats_csv.csv").write_bytes(history(row(4.5)))
    Path("position.txt").write_text("\n".join(["_________"] * 8 + ["1________"]), encoding="utf-8")
    Path("BVDistribution.csv").write_text(
        "Index,Time,NF,3BV,3BV/s,Eff,Date,Id,Link,Complete\n1,61.5,0,150,2.44,85%,2025/01/31 09:00,1,x,1\n"
    )
    book = openpyxl.Workbook()
    for cells in (["Tag", "Zeit"], ["2025-01-31 10:00", 70.5]):
        book.active.append(cells)
    book.save("zeiten.xlsx")
    library.add("replays")
    monkeypatch.setattr(
        "speedstats.web.playing.server.serve", lambda activity, *_, **__: activity.page_data()
    )
    monkeypatch.setattr("speedstats.library.watching.new_files", lambda folders, stop: [folders])
    monkeypatch.setattr("speedstats.web.pages.open_browser", lambda url: False)


@pytest.mark.parametrize("page", [page for page in RUN_PAGES if commands(page)], ids=lambda page: page.name)
def test_commands_succeed(page, desk, cli):
    for command in commands(page):
        done = cli(*command)
        assert (command, done.status, done.errors) == (command, 0, [])


@pytest.mark.parametrize(
    "page", [page for page in RUN_PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, desk):
    names = {"__name__": "example"}
    exec(blocks(page, "python"), names)
    assert len(names) > 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def test_every_public_name_and_command_is_in_the_manual():
    api = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in ss.__all__ if not re.search(rf"\b{name}\b", api) and name != "__version__"] == []
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in app.commands if not re.search(rf"(speedstats |`){name}\b", manual)] == []
