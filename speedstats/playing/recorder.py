"""Storing played games without making play wait, and without losing one if the library is busy."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from speedstats.errors import SpeedstatsError, in_file
from speedstats.files import save
from speedstats.formats import json_run
from speedstats.game import Run
from speedstats.library import Library
from speedstats.library.schema import Row


class Storing(NamedTuple):
    written: "Future[Path]"
    """Done when the game is on disk, where a kill cannot lose it."""
    outcome: "Future[Row]"
    """The run's `id` and any new `best`, or the `error` that kept it out of the table."""


class Recorder:
    """Each game goes to the library's inbox at once, and from there into the table."""

    def __init__(self, library: Library, report: Callable[[SpeedstatsError], None]) -> None:
        self._library, self._report = library, report
        # Two threads, so that waiting for the library's lock never holds up the next game's file.
        self._writer, self._importer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        if left := sorted(library.disk.inbox.glob("[!.]*.json")):  # by a speedstats that was killed
            self._importer.submit(self._reported, lambda: self._import(left))

    def store(self, run: Run, folder: str | None) -> Storing:
        """The `folder` gets a copy."""
        written = self._writer.submit(self._write, run, folder)
        return Storing(
            written, self._importer.submit(self._reported, lambda: self._import([written.result()]))
        )

    def close(self) -> None:
        self._writer.shutdown()
        self._importer.shutdown()

    def _write(self, run: Run, folder: str | None) -> Path:
        data = json_run.write(run)
        name = f"{run.started_at:%Y-%m-%d_%H-%M-%S}_{run.board.level}_{secrets.token_hex(3)}.json"
        if folder:
            try:
                save(Path(folder, name), data)
            except SpeedstatsError as error:
                self._report(error)
        save(self._library.disk.inbox / name, data)
        return self._library.disk.inbox / name

    def _import(self, files: list[Path]) -> Row:
        with in_file(None):
            summary = self._library.add(files, logs_every_game=True)
        failed = {error.file for error in summary.errors}
        for file in (file for file in files if str(file) not in failed):
            with suppress(OSError):  # if it stays, the next start finds it to be a duplicate
                file.unlink()
        if summary.errors:
            raise summary.errors[0]
        return {"id": next(iter(summary.ids), None), "best": next(iter(summary.new_bests), None)}

    def _reported(self, work: Callable[[], Row]) -> Row:
        try:
            return work()
        except SpeedstatsError as error:
            self._report(error)
            return {"error": error}
