"""The manual's commands and examples work as they are written, on files with the names that they use."""

import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
import typer

import speedstats as ss
from speedstats.cli import build
from speedstats.language import LANGUAGES
from speedstats.views import series
from tests.library.games import history, row
from tools import make_gallery, make_screenshots, translations

app = typer.main.get_command(build())
ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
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
    monkeypatch.setattr("speedstats.web.starting.open_page", lambda *_, **__: None)
    monkeypatch.setattr("speedstats.library.watch._looks", lambda stop: range(2))
    monkeypatch.setattr("webbrowser.open", lambda url: False)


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
    api = (ROOT / "docs/reference/python.md").read_text(encoding="utf-8")
    assert [name for name in ss.__all__ if not re.search(rf"\b{name}\b", api) and name != "__version__"] == []
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in app.commands if not re.search(rf"(speedstats |`){name}\b", manual)] == []


@pytest.mark.parametrize(("name", "lang"), [("README.md", "en"), ("README.zh.md", "zh")])
def test_the_readme_shows_what_is_printed(name, lang, cli, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    figures = cli("analyze", Path("sample_replays/run.json").as_posix(), "--lang", lang).out
    exec(blocks(ROOT / name, "python"), {})
    assert blocks(ROOT / name, "text") == f"{figures}\n{capsys.readouterr().out}"


def test_the_readmes_have_the_same_commands():
    assert blocks(ROOT / "README.md", "sh|bat") == blocks(ROOT / "README.zh.md", "sh|bat")


def test_the_guides_name_the_same_buttons_as_the_app_does():
    english, chinese = (
        (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("guide.md", "guide.zh.md")
    )
    assert len(english.split()) < 3000
    labels = set(re.findall(r"\*\*(.+?)\*\*", english))
    known = [text for text in translations.read("zh") if text.id in labels]
    assert labels == {text.id for text in known}
    assert set(re.findall(r"\*\*(.+?)\*\*", chinese)) <= {text.string for text in known}


def test_every_picture_is_made_by_a_script():
    made = {f"{language}/{name}.png" for language in LANGUAGES for name in make_screenshots.NAMES}
    made |= {f"{exhibit.name}.png" for exhibit in make_gallery.EXHIBITS}
    folder = ROOT / "docs/pictures"
    assert {path.relative_to(folder).as_posix() for path in folder.rglob("*.png")} == made


def test_the_index_leads_to_every_page():
    index = (ROOT / "docs/README.md").read_text(encoding="utf-8")
    assert {*re.findall(r"([\w.]+\.md)\)", index), "README.md"} == {page.name for page in PAGES} - {
        "README.zh.md"
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_modules_that_the_manual_names_are_there(page):
    text = page.read_text(encoding="utf-8")
    for name in re.findall(r"(?:`|from )(speedstats(?:\.[a-z_]+){2,})[` ]", text):
        assert pkgutil.resolve_name(name)


def test_the_numbers_behind_a_picture_name_their_games(sample_career):
    runs = sample_career.runs()
    assert set() < set(series.time_and_bbbv(runs, "expert").dots.ids) <= set(runs["id"])
