"""Large inputs made from the real career and the real cup, in a temporary folder."""

import csv
from pathlib import Path

from benchmarks.harness import corpus, python
from speedstats.analysis.figures import analyze
from speedstats.analysis.intake import Original
from speedstats.game import game_key
from speedstats.library.contents import unpack_file

_HUNDREDTHS = 4  # where an AVF event record keeps them
_LAPS = 13  # more would reach years that no history can have


def more_replays(folder: Path, times: int) -> Path:
    """Each real replay many times. A last click that is a hundredth later makes each copy another game."""
    for index, file in enumerate(sorted((corpus() / "career/replays").rglob("*.avf"))):
        data = bytearray(file.read_bytes())
        last_event = data.index(b"\1\0\0\0\0\0\0\0" * 6, len(data) - 400) - 8
        for copy in range(times):
            data[last_event + _HUNDREDTHS] += 1
            (folder / str(copy)).mkdir(exist_ok=True, parents=True)
            (folder / str(copy) / f"{index}.avf").write_bytes(data)
    return folder


def cup_replays(folder: Path, count: int) -> Path:
    """This many different games, taken evenly from all the cup's entries, in a folder for each level."""
    games = {}
    for entry in sorted((corpus() / "cup/entries").iterdir()):
        for file in unpack_file(Original(str(entry), b"")):
            if isinstance(file, Original) and file.name.endswith(".avf"):
                game = analyze(file.data)
                games[game_key(game.replay)] = game.level, file.data
    different = list(games.values())
    for index in range(count):
        level, data = different[index * len(different) // count]
        (folder / level).mkdir(exist_ok=True, parents=True)
        (folder / level / f"{index}.avf").write_bytes(data)
    return folder


def history_of(history: Path, runs: int) -> Path:
    """The real history, repeated in earlier years and at other hours until it has this many runs."""
    with (corpus() / "career/stats_csv.csv").open(encoding="ascii", newline="") as file:
        head, *rows = csv.reader(file)
    with history.open("w", encoding="ascii", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(head)
        for index in range(runs):
            later, lap = divmod(index // len(rows), _LAPS)
            day, month, year, hour, *rest = rows[index % len(rows)]
            writer.writerow([day, month, int(year) - 4 * lap, (int(hour) + later) % 24, *rest])
    return history


def library_of(folder: Path, runs: int) -> Path:
    python("-m", "speedstats", "import", history_of(folder.with_suffix(".csv"), runs), "--library", folder)
    return folder
