"""Real boards and wins. With SPEEDSTATS_EVERY_BOARD set, all of the boards and more wins are tried."""

import csv
import os

import pytest

import speedstats as ss

EVERY = bool(os.environ.get("SPEEDSTATS_EVERY_BOARD"))


@pytest.fixture(scope="module")
def known(corpus):
    with (corpus / "career/least_clicks.csv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table))
    assert len(rows) == 2000
    return [(corpus / "career/replays" / row["file"], int(row["least_clicks"])) for row in rows]


def test_the_least_is_matched_and_proven_and_its_plan_wins(known):
    for file, least in known[:: 1 if EVERY else 20]:
        found = ss.least_clicks(file)
        game = ss.analyze(found.to_run())
        assert (found.least_clicks, found.proven, game.result, game.clicks) == (least, True, "won", least), (
            file
        )


def test_the_losses_of_a_win_are_its_clicks_less_the_least(known):
    for file, least in known[:: 20 if EVERY else 200]:
        game = ss.analyze(file)
        judged = ss.lost_clicks(game)
        assert (game.result, judged.unjudged, judged.total) == ("won", 0, game.clicks - least), file
        assert all(lost.clicks > 0 for lost in judged.lost), file
