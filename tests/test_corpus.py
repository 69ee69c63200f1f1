"""Real replays against their known figures."""

import csv

import pytest

from speedstats import SpeedstatsError, analyze

NOT_FIGURES = ("file", "same_in", "source")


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
