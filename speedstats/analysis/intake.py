"""From a file's bytes to the games that it tells of. This is the work that an import shares among cores."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from speedstats.analysis.figures import Analysis, all_figures
from speedstats.errors import GameError, SpeedstatsError, UnknownFormatError, in_file
from speedstats.formats import reading
from speedstats.formats.histories import HistoryOptions, read_history
from speedstats.formats.histories.model import Doubt, Exported
from speedstats.formats.sources import is_worth_reporting
from speedstats.game import Board, Run, game_key
from speedstats.game.engine import false_win
from speedstats.language import message
from speedstats.workers import Workers

_CHUNK_BYTES = 2**20
_CHUNK_FILES = 128
_LARGE_BYTES = 2**22
_CELLS_TOGETHER = 2**16  # a tiny file can hold a huge board, which takes some MB while it is measured


class Original(Struct, frozen=True):
    """A replay or a history, as it came."""

    name: str
    data: bytes
    named: bool = True
    """The user named this very file, so it is an error if it is of no use."""
    logs_every_game: bool = False
    options: HistoryOptions = HistoryOptions()


class Account(Struct, frozen=True):
    """One game, as one file tells it."""

    figures: dict[str, Any]
    """All of a replay's figures, or those that a history row gives."""
    utc_only: bool
    logs_every_game: bool
    game_key: str | None = None
    """A replay's fingerprint. A history row has none."""
    line: int = 0
    stamp_step_s: int = 0
    site_id: str | None = None
    exported: Exported | None = None


class Contents(Struct, frozen=True):
    digest: str
    format: str
    accounts: list[Account]
    problems: list[SpeedstatsError]
    warnings: list[str] = []
    heading: int | None = None
    settled: HistoryOptions | None = None
    """With `heading`, how further rows of a history would read."""
    doubts: list[Doubt] = []
    """While there is one, the accounts are only a guess."""
    false_win: GameError | None = None
    """Why an import refuses this replay. It still has its account, as a library may have it already."""


def digest_of(data: bytes, sheet: str | None = None) -> str:
    content = hashlib.sha256(data)
    content.update((sheet or "").encode(errors="replace"))  # each sheet counts as a file
    return content.hexdigest()[:32]


def examine(original: Original) -> Contents:
    """The games in a file. What could not be used is in `problems`, not raised."""
    return _examine_chunk([original])[0]


def _examine_chunk(originals: list[Original]) -> list[Contents]:
    """Each step is taken for all the files before the next, so its code stays in the processor's cache."""
    digests = [digest_of(original.data, original.options.sheet) for original in originals]
    done: dict[int, Contents] = {}
    formats: dict[int, str] = {}
    runs: dict[int, Run] = {}
    for index, original in enumerate(originals):
        try:
            if found := _replay_in(original):
                formats[index], runs[index] = found
            else:
                done[index] = _history(original, digests[index])
        except SpeedstatsError as error:
            done[index] = _failed(original, digests[index], error)
    while runs:
        games: dict[int, Analysis] = {}
        cells = 0
        while runs and cells < _CELLS_TOGETHER:
            index, run = runs.popitem()
            cells += len(run.board.layout)
            try:
                games[index] = Analysis(run)
            except SpeedstatsError as error:
                done[index] = _failed(originals[index], digests[index], error)
        for (index, game), figures in zip(games.items(), all_figures(games.values()), strict=True):
            every_game = originals[index].logs_every_game
            account = Account(figures, game.run.utc_only, every_game, game_key(game.replay))
            refusal = _false_win(game, originals[index])
            done[index] = Contents(digests[index], formats[index], [account], [], false_win=refusal)
    return [_named(done[index], original) for index, original in enumerate(originals)]


def _false_win(game: Analysis, original: Original) -> GameError | None:
    if cause := false_win(game.replay):
        remedy = message("copy or save the file again, or see where the game stops").settled_by("analyze")
        return GameError(cause, remedy, file=original.name)
    return None


def _replay_in(original: Original) -> tuple[str, Run] | None:
    """The format and the run, or None for a file that may be a history."""
    try:
        format, found = reading.identify(original.data)
    except UnknownFormatError:
        if not original.data or original.name.lower().endswith((*reading.REPLAY_SUFFIXES, ".json")):
            raise
        return None
    if isinstance(found, Board):
        remedy = message("you can analyze it, but not import it").settled_by("analyze")
        raise UnknownFormatError(reading.ONLY_A_BOARD, remedy)
    return format, found


def _failed(original: Original, digest: str, error: SpeedstatsError) -> Contents:
    reported = is_worth_reporting(original.name, error, named=original.named)
    return Contents(digest, "", [], [error.with_traceback(None)] if reported else [])


def _named(contents: Contents, original: Original) -> Contents:
    for problem in contents.problems:
        problem.file = original.name
    return contents


def _history(original: Original, digest: str) -> Contents:
    with in_file(original.name):
        history = read_history(original.data, original.options)
    if not (history.is_plain or original.named):
        return Contents(digest, "", [], [])
    for doubt in history.doubts:
        doubt.error.file = original.name
    accounts = [
        Account(
            row.figures,
            row.utc_only,
            history.logs_every_game,
            line=row.line,
            stamp_step_s=row.stamp_step_s,
            site_id=row.site_id,
            exported=row.exported,
        )
        for row in history.rows
    ]
    return Contents(
        digest,
        history.format,
        accounts,
        history.problems,
        history.warnings,
        history.heading,
        history.settled,
        history.doubts,
    )


def examine_all(originals: Iterable[Original], workers: Workers) -> Iterator[tuple[Original, Contents]]:
    """Each file with its games, in order."""
    for chunk, outcomes in workers.map(_examine_chunk, chunks(originals), is_large):
        yield from zip(chunk, outcomes, strict=True)


def is_large(chunk: list[Original]) -> bool:
    """Whether a chunk takes so much memory that no more should be read until it is done."""
    return len(chunk[-1].data) > _LARGE_BYTES


def chunks(originals: Iterable[Original]) -> Iterator[list[Original]]:
    """Groups large enough to be worth sending to a worker, and small enough to share evenly."""
    chunk: list[Original] = []
    size = 0
    for original in originals:
        chunk.append(original)
        size += len(original.data)
        if size >= _CHUNK_BYTES or len(chunk) >= _CHUNK_FILES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
