"""The cup's click table, the first time and again, and reading one game among 25,000."""

import shutil
import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from benchmarks import careers
from benchmarks.harness import Timer, best_times, loop, python, verdict
from speedstats import Library, analyze

# Each process's peak is counted, as if all peaked at once.
_FIRST_TIME = """
import loky, resource, sys, time
from speedstats import Library
start = time.perf_counter()
Library(sys.argv[1]).click_table()
seconds = time.perf_counter() - start
own, worker = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
print(seconds, own + worker * (loky.cpu_count() - 1))
"""


def _timer(work: Callable[[], object]) -> Timer:
    return lambda: timeit.timeit(work, number=1)


def _table(work: Path, games: int) -> Iterator[bool]:
    library = Library(work / "library")
    library.add(replays := careers.cup_replays(work / "cup", games))
    seconds, kilobytes = map(float, python("-c", _FIRST_TIME, library.folder).split())
    reviews = loop("our_review", replays)()
    yield verdict(
        f"click table of {len(library):,} games / reviewing them in one loop", seconds, reviews, 0.7
    )
    yield verdict("its processes' memory together", kilobytes / 1024, 1000, 1, "MB")

    library.click_table().to_parquet(copy := work / "clicks.parquet")
    again, plain = best_times(_timer(library.click_table), _timer(lambda: pd.read_parquet(copy)))
    yield verdict("the same again / pandas.read_parquet of the same rows", again, plain, 3)


def _one_game(library: Library, level: str) -> bool:
    """The median game of the level, by its clicks."""
    runs = library.runs(level).sort_values("clicks")
    id = runs["id"].iloc[len(runs) // 2]
    shutil.rmtree(folder := library.folder.with_name("one"), ignore_errors=True)
    library.export(folder, level=level, time=(seconds := library.find(id)["time_s"], seconds))
    game = library.read(id)
    file = next(file for file in folder.iterdir() if analyze(file).board == game.board)
    read, analysed = best_times(_timer(lambda: library.read(id)), _timer(lambda: analyze(file).figures()))
    what = f"read one {level} game among {len(library):,} / its analyze with every figure"
    return verdict(what, read * 1000, analysed * 1000, 3, "ms")


def run(cup_games: int = 12_750, copies: int = 13) -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        yield from _table(work, cup_games)
        library = Library(work / "career")
        library.add(careers.more_replays(work / "copies", copies))
        yield from (_one_game(library, level) for level in ("beginner", "expert"))
