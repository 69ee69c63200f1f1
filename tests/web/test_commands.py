import json
import re
import webbrowser
from types import SimpleNamespace

import pytest

from tests.system import leave_pictures_blank


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """test_report.py looks at them."""
    leave_pictures_blank(monkeypatch)


@pytest.fixture
def browser(monkeypatch):
    """A desktop whose browser only notes what it is asked to open."""
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    return SimpleNamespace(opened=opened)


def test_a_report_follows_the_filters_and_says_so(cli, library, samples, tmp_path):
    library.add(samples / "run.json", samples / "beginner_nf_won.mvf")
    assert cli("report", tmp_path / "out.html", "--level", "beginner").status == 0
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "Only: Beginner" in page
    assert "Personal bests" in page
    assert "sum of the three" not in page.lower()
    assert "<h2>Beginner" in page
    assert "<h2>Expert" not in page


def test_a_report_of_no_games_says_what_to_do(cli, library, samples, tmp_path):
    out = tmp_path / "out.html"
    assert "speedstats import" in cli("report", out).err
    assert "speedstats import" in out.read_text(encoding="utf-8")
    library.add(samples / "run.json")
    assert "Leave one out" in cli("report", out, "--since", "2040").err
    assert "Leave one out" in out.read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["bests", "bests --history", "bests --by-3bv", "progress"])
def test_the_terminal_says_what_a_filter_leaves_and_claims_no_personal_best(cli, library, samples, command):
    library.add(samples / "run.json", samples / "expert_nf_won.avf")
    assert "Only:" not in cli(*command.split()).out
    said = cli(*command.split(), "--bbbv", "1", "999", "--since", "2001").out
    assert said.startswith("Only: from 2001, 3BV from 1 to 999")
    assert not re.search(r"your (records|best)|, best \d|You still need", said)
    assert "Only:" not in cli(*command.split(), "--since", "2001", "--json").out


def test_the_table_by_3bv_follows_the_metric(cli, tmp_path):
    rows = ["2025-03-01,expert,50,150,300", "2025-03-02,expert,60,150,200"]
    (tmp_path / "log.csv").write_text("\n".join(["date,level,time,3bv,clicks", *rows]), encoding="utf-8")
    cli("import", tmp_path / "log.csv")
    assert json.loads(cli("bests", "--by-3bv", "--json").out)["time_s"] == 50
    best = json.loads(cli("bests", "--by-3bv", "--metric", "ioe", "--json").out)
    assert (best["time_s"], best["ioe"], best["wins"]) == (60, 0.75, 2)
    assert "75%" in cli("bests", "--by-3bv", "--metric", "ioe").out


def test_the_demo_opens_a_page_called_simulated_and_leaves_the_library_alone(cli, library, browser, tmp_path):
    out = tmp_path / "demo.html"
    assert cli("demo", "--out", out).status == 0
    assert browser.opened == [out.as_uri()]
    assert "This career is simulated" in out.read_text(encoding="utf-8")
    assert "in a made-up ranking" in out.read_text(encoding="utf-8")
    assert not library.folder.exists()


def test_a_report_ranks_in_the_table_given_or_else_the_saved_one(cli, library, samples, tmp_path):
    out, table = tmp_path / "out.html", tmp_path / "cup.csv"
    table.write_text("Name,Expert\n<b>Ada</b>,20\nBo,900\n", encoding="utf-8")
    library.add(samples / "run.json")
    cli("report", out)
    assert "<h2>Ranking" not in out.read_text(encoding="utf-8")
    cli("rank", table, "--save", "club")
    assert cli("report", out).status == 0
    assert "number 2 of 3 in club" in out.read_text(encoding="utf-8")
    assert cli("report", out, "--ranking", table).status == 0
    assert "number 2 of 3 in cup" in (page := out.read_text(encoding="utf-8"))
    assert "&lt;b&gt;Ada" in page


def test_a_report_names_a_row_of_the_ranking_that_it_could_not_read(cli, library, samples, tmp_path):
    out, table = tmp_path / "out.html", tmp_path / "cup.csv"
    table.write_text("Name,Expert\nAda,20\nBo,900\nCy,4x.1\n", encoding="utf-8")
    library.add(samples / "run.json")
    outcome = cli("report", out, "--ranking", table)
    assert outcome.status == 1
    assert "4x.1" in outcome.errors[0]
    assert "number 2 of 3" in out.read_text(encoding="utf-8")


def test_copying_the_notebooks_again_keeps_an_edited_one(cli, tmp_path):
    folder = tmp_path / "笔记"
    assert len(cli("notebooks", folder).out.splitlines()) == 7
    (folder / "progress.ipynb").write_bytes(b"mine")
    (folder / "technique.ipynb").unlink()
    again = cli("notebooks", folder)
    assert (folder / "progress.ipynb").read_bytes() == b"mine"
    assert (folder / "technique.ipynb").exists()
    assert again.err.count("kept") == 1


def test_notebooks_need_a_folder(cli, tmp_path):
    (tmp_path / "file").touch()
    outcome = cli("notebooks", tmp_path / "file")
    assert outcome.status == 1
    assert outcome.errors[0].endswith("this is a file; give a folder")
