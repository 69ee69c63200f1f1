"""Real replays against their known figures."""

import csv
from collections import Counter
from datetime import datetime, timedelta

import pytest

from speedstats import SpeedstatsError, analyze
from speedstats.analysis.intake import Original
from speedstats.library import contents
from tests.library.archives import cup_entries

NOT_FIGURES = ("file", "same_in", "source")
# ms_toollib's names for our figures.
PEER_KEYS = {
    "bbbv": "bbbv",
    "bbbv_solved": "bbbv_solved",
    "left": "left_clicks",
    "right": "right_clicks",
    "double": "chords",
    "rce": "right_effective",
    "op": "openings",
    "isl": "islands",
    "zini": "zini",
    "hzini": "hzini",
}


def rows(path):
    with path.open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table))


def compared(folder):
    """For each row of the folder's expected.csv: the file, and each figure as (found, expected)."""
    with (folder / "expected.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            game = analyze(folder / row["file"])
            yield (
                row["file"],
                {
                    key: (getattr(game, key), parsed(text))
                    for key, text in row.items()
                    if key not in NOT_FIGURES
                },
            )


def parsed(text):
    return (text or None) if not text[:1].isdigit() else float(text)


def differences(games, but=None):
    return [
        (file, key, *pair)
        for file, pairs in games.items()
        for key, pair in pairs.items()
        if key != but and pair[0] != pair[1]
    ]


def test_career_has_arbiters_figures(corpus):
    games = dict(compared(corpus / "career"))
    assert len(games) == 2000
    assert differences(games, but="path_px") == []
    paths = [pairs["path_px"] for pairs in games.values()]
    assert sum(found == pytest.approx(known, abs=2, rel=0.01) for found, known in paths) >= 0.99 * len(games)


def test_every_format_gives_its_known_figures(corpus):
    games = dict(compared(corpus / "formats"))
    assert len(games) == 38
    assert differences(games) == []


def test_broken_files_are_refused_in_one_line_that_names_them(corpus):
    files = sorted((corpus / "broken").iterdir())
    assert len(files) == 5
    for file in files:
        with pytest.raises(SpeedstatsError) as refusal:
            analyze(file)
        (line,) = str(refusal.value).splitlines()
        assert file.name in line


def test_each_archive_of_the_cup_gives_all_its_replays(corpus):
    entries = rows(corpus / "cup" / "expected.csv")
    assert Counter(row["entry"].rpartition(".")[2] for row in entries) == {"zip": 22, "rar": 15, "7z": 3}
    for row in entries:
        path = str(cup_entries(corpus) / row["entry"])
        items = list(contents.unpack_file(Original(path, b"")))
        assert [item for item in items if isinstance(item, SpeedstatsError)] == []
        replays = [item for item in items if isinstance(item, Original) and item.name.endswith(".avf")]
        assert len(replays) == int(row["replays"]), row["entry"]
        assert all(replay.name.startswith(f"{path}!") for replay in replays)


def test_the_cup_is_stored_whole_and_apart_from_another_players_history(corpus, library):
    assert library.add(cup_entries(corpus)).errors == []
    assert len(library) == 12_750
    assert library.add(corpus / "career" / "stats_csv.csv").errors == []
    assert len(library) == 21_025


def test_evf_that_a_peer_wrote_gives_the_peers_figures(corpus):
    known = rows(corpus / "peer_written" / "expected.csv")
    assert len(known) == 24
    for row in known:
        game = analyze(corpus / "peer_written" / row["file"])
        assert {key: str(getattr(game, ours)) for key, ours in PEER_KEYS.items()} == {
            key: row[key] for key in PEER_KEYS
        }, row["file"]
        won = row["is_completed"] == "True"
        assert (game.result, game.time_s) == ("won" if won else "lost", int(row["rtime_ms"]) / 1000)
        # The peer does not count a fatal click as effective.
        assert game.left_effective + game.chords_effective == int(row["lce"]) + int(row["dce"]) + (not won)
        started_at = datetime(1970, 1, 1) + timedelta(microseconds=int(row["start_time"]))
        assert (game.player, game.run.started_at) == (row["player_identifier"], started_at)


def test_llamasweepers_rawvf_is_won_in_the_time_that_it_states(corpus):
    (file,) = (corpus / "peer_written").glob("*.rawvf")
    game = analyze(file)
    assert (game.result, game.time_s, game.level, list(game.warnings)) == ("won", 13.6, "beginner_9x9", [])


@pytest.mark.parametrize(
    ("name", "count"),
    [("sitting.evfs", 6), ("history.db", 6), ("metasweeper_stats.csv", 3), ("metasweeper_textstats.csv", 6)],
)
def test_a_peers_file_of_many_games_gives_the_peers_figures(corpus, library, name, count):
    known = {
        (int(row["rtime_ms"]) / 1000, int(row["bbbv"]), int(row["left"]), row["is_completed"] == "True")
        for row in rows(corpus / "peer_written" / "expected.csv")
    }
    assert library.add(corpus / "peer_written" / name).errors == []
    runs = library.runs()
    stored = set(zip(runs["time_s"], runs["bbbv"], runs["left_clicks"], runs["result"] == "won", strict=True))
    assert (len(runs), len(stored), stored - known) == (count, count, set())
