import json
from contextlib import contextmanager

import pytest

import speedstats as ss
from tests.coaching.players import games
from tests.limits import set_limit
from tools.planted import wins


@pytest.fixture
def flagger(library):
    library.add(wins(14, unused_flag_rate=0.5))
    return library


def test_the_advice_ends_in_a_replay_command_that_works(cli, flagger, tmp_path):
    out = cli("coach").out
    assert "1. Flags that no chord uses: " in out
    _label, _, *command = next(line for line in out.splitlines() if "speedstats replay" in line).split()
    assert cli(*command, "--html", tmp_path / "moment.html").status == 0
    assert (tmp_path / "moment.html").exists()


def test_the_method_and_the_interval_wait_behind_details(cli, flagger, tmp_path):
    for command in ("coach", "profile"):
        brief, full = (" ".join(cli(command, *more).out.split()) for more in ([], ["--details"]))
        assert brief.startswith("You are ") and brief.count("not an experiment") == 1
        for detail in ("very likely between", "Golden Sheep Cup"):
            assert detail in full and detail not in brief
    lines = cli("profile", "--json", "--out", tmp_path / "me.png").records
    assert lines == json.loads(json.dumps(ss.profile(flagger).to_dicts()))
    cli("profile", "--heading", "unused_flags", "--out", tmp_path / "career.png")
    assert all((tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in ("me.png", "career.png"))
    assert cli("profile", "--heading", "luck", "--out", tmp_path / "no.png").status == 2


def test_json_is_a_line_for_each_piece_of_advice(cli, flagger):
    record = cli("coach", "--json", "--games", 12).records[0]
    assert (record["rank"], record["level"], record["topic"]) == (1, "intermediate", "unused_flags")
    assert 0 < record["cost_s_low"] < record["cost_s"] < record["cost_s_high"]
    assert (record["games"], record["wins_lost"]) == (12, None)


def test_with_nothing_to_coach_from_it_says_why(cli, library):
    assert "no games yet" in cli("coach").err
    library.add(games(2, lucky=True))
    assert "We looked at 2 wins" in " ".join(cli("coach").out.split())
    assert "No game fits" in cli("coach", "--level", "expert").err
    assert cli("coach", "--games", 0).status == 2


def test_the_report_has_the_advice_and_outlives_lost_replays(cli, flagger, tmp_path):
    page = tmp_path / "career.html"
    cli("report", page)
    assert ">1. Flags that no chord uses" in page.read_text(encoding="utf-8")
    assert '<button class="watch">' in page.read_text(encoding="utf-8")
    (flagger.disk.files / "000001.zip").write_bytes(b"damaged")
    outcome = cli("report", page)
    assert (outcome.status, len(outcome.errors)) == (1, 1)
    assert '<button class="watch">' not in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [["coach"], ["drill", "--kind", "hesitations", "--no-browser"]])
def test_a_terminal_shows_how_many_games_have_been_reviewed(cli, library, monkeypatch, command):
    library.add(games(3, "beginner", lucky=True, style="NF"))
    set_limit(monkeypatch, clicks_in_a_task=1)
    told = []

    @contextmanager
    def bar(what):
        yield lambda done, total: told.append((what, done, total))

    monkeypatch.setattr("speedstats.ui.terminal.progress_bar", bar)
    monkeypatch.setattr("speedstats.web.starting.open_page", lambda *_, **__: None)
    assert cli(*command).status == 0
    assert told == [("Looking at your games", done, 3) for done in (1, 2, 3)]
