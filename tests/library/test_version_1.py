"""Every release opens the library in tests/fixtures, whose files are never made again."""

import shutil
from pathlib import Path

import pytest

from speedstats import Library, rank, saved_ranking
from tests.library.games import counts, stored, win

SOURCES = ["arbiter_stats_csv", "evf", "json", "json", "mvf"]


@pytest.fixture
def old(tmp_path):
    return Library(shutil.copytree(Path(__file__).parents[1] / "fixtures" / "library_v1", tmp_path / "old"))


def test_it_opens_with_its_runs_rival_and_zone(old):
    assert list(old.runs()["source"].sort_values()) == SOURCES
    assert (old.rivals, old.zone) == (("Simulated Rival",), "Europe/Warsaw")
    assert old.find("pb:beginner")["time_s"] == 2.5
    assert old.read("pb:beginner").player == "Simulated Ada"


def test_it_knows_its_games_and_its_removal(old, samples):
    summary = old.add(samples / "beginner_nf_won.mvf", samples / "typed.json", win(2.5), win(9))
    assert (counts(summary), summary.removed) == ((1, 0, 2, 0), 1)
    old.restore()
    assert len(old) == len(SOURCES) + 2


def test_it_is_rebuilt_from_its_originals_with_the_same_ids(old):
    before = {id: (run["time_s"], run["started_at"]) for id, run in stored(old).items()}
    old.disk.table.unlink()
    assert old.rebuild() == []
    assert {id: (run["time_s"], run["started_at"]) for id, run in stored(old).items()} == before


def test_its_saved_ranking_opens(old):
    table = saved_ranking("club", old)
    assert (table.names, table.nf, rank(table, (2, 12, 40)).rank) == (["Made-up A", "Made-up B"], True, 2)
