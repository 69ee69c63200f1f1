"""A file that comes again: as it was, with more in it, or with other options."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from dataclasses import replace as replace_options

import pyarrow as pa
from msgspec.structs import replace

from speedstats.analysis.intake import Contents, Original, digest_of, examine
from speedstats.formats.histories.model import HistoryOptions
from speedstats.library import originals, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Key, Reading, WholeFile


@dataclass(frozen=True)
class Arrival:
    """A file on its way into the library."""

    original: Original
    contents: Contents
    origin: str | None = None
    extends: Key | None = None
    """The reading that has its older rows. `original` then holds only the heading and the new rows."""
    file: WholeFile | None = None
    corrects: HistoryOptions | None = None
    """The options of a reading that the user says was wrong, even in which column has the times."""


def said(options: HistoryOptions | None) -> HistoryOptions:
    """The part of the options that a user gives."""
    return (options or HistoryOptions()).said()


def asked(reading: Reading) -> HistoryOptions:
    return said(reading.file.asked if reading.file else reading.options)


def unguessed(readings: Iterable[Reading]) -> HistoryOptions | None:
    """What the user had said of a table, if it is read by an earlier release's guess."""
    return next((reading.unguessed for reading in readings if reading.unguessed), None)


def is_asked_alike(reading: Reading, original: Original) -> bool:
    return asked(reading) == said(original.options)


def whole_file(original: Original, contents: Contents) -> WholeFile | None:
    """What a later import needs to know this file by, if it is of a kind that grows."""
    first, size = contents.accounts[0], len(original.data)
    if first.game_key:
        return WholeFile(contents.digest, size) if first.figures["result"] == "unfinished" else None
    # A bad row must be named at every import, so such a file is always read whole.
    settled = None if contents.problems else contents.settled
    heading, options = contents.heading or 0, said(original.options)
    return WholeFile(
        contents.digest,
        size,
        options,
        heading,
        settled,
        first.logs_every_game,
        [*map(str, contents.warnings)],
    )


def earlier_forms(candidates: dict[Key, Reading], original: Original) -> dict[Key, Reading]:
    """The readings of these bytes, or of the same file when it was shorter. The fullest is last."""
    data, digest = memoryview(original.data), digest_of(original.data, original.options.sheet)
    sizes = {key: reading.file.size if reading.file else len(data) for key, reading in candidates.items()}
    found, start, hashed = {}, hashlib.sha256(), 0
    for key in sorted((key for key in candidates if sizes[key] <= len(data)), key=sizes.__getitem__):
        reading = candidates[key]
        start.update(data[hashed : sizes[key]])
        hashed = sizes[key]
        known = reading.file.digest if reading.file else reading.member.partition(".")[0]
        if known in (digest, start.hexdigest()[: len(known)]):
            found[key] = reading
    # A history with its newest game first grows at the top. Trying one is enough, as it extends the rest.
    named_alike = [key for key, r in candidates.items() if r.file and original.name.endswith(r.name)]
    for key in named_alike[-1:]:
        if key not in found and new_rows_first(candidates[key], original.data):
            found[key] = candidates[key]
    return found


def new_rows_first(reading: Reading, data: bytes) -> bytes:
    if (
        (file := reading.file)
        and file.heading
        and (end := file.heading + len(data) - file.size) > file.heading
    ):
        return (
            data[file.heading : end] if digest_of(data[: file.heading] + data[end:]) == file.digest else b""
        )
    return b""


def standing_histories(journal: Journal) -> dict[Key, Reading]:
    return {key: reading for key, reading in journal.histories.items() if key in journal.standing}


def claim(reading: Reading) -> tuple[object, ...]:
    """Two readings with the same claim say the same."""
    digest = reading.file.digest if reading.file else reading.member
    return digest, reading.origin, reading.logs_every_game, repr(asked(reading)) if reading.options else None


def prepared(
    disk: Disk, journal: Journal, earlier: dict[Key, Reading], original: Original
) -> Original | Arrival:
    """A history to be read whole, with the options that it had before, or else only what is new in it."""
    key, base = list(earlier.items())[-1]
    is_same = base.file is None or base.file.size == len(original.data)
    answers = unguessed(journal.readings[older] for older in sorted(journal.with_older_rows([key])))
    if answers and not is_same:  # a guess is no answer for new rows
        return replace(original, options=original.options.over(answers))
    # Only a user who names the very same file again can mean "forget what I said about it".
    if said(original.options) == HistoryOptions() and not (original.named and is_same):
        kept = {"saved_on": original.options.saved_on, "sheet": original.options.sheet}
        original = replace(original, options=replace_options(asked(base), **kept))  # type: ignore[arg-type]
    elif _corrects_another(journal, earlier, key, original):
        return original
    if not (base.file and is_asked_alike(base, original)):
        return original
    no_rows = Contents(base.file.digest, "", [], [])
    nothing_new = Arrival(original, no_rows, extends=key, file=base.file)
    if key not in journal.active:  # a fuller file has taken its place
        return nothing_new if is_same else original
    if not (base.file.settled and _are_sound(disk, journal, journal.with_older_rows([key]))):
        return original
    return nothing_new if is_same else _new_rows(key, base, base.file, original) or original


def answered_before(journal: Journal, runs: pa.Table, name: str, arrival: Arrival) -> Arrival:
    """A table in doubt, read with the answers that it had before it was edited or named again."""
    original, histories = arrival.original, standing_histories(journal)
    forms = earlier_forms(histories, original).keys() | {
        key for key, r in histories.items() if r.name == name
    }
    for keys in reversed([keys for keys in journal.tables().values() if not forms.isdisjoint(keys)]):
        options = original.options.over(
            unguessed(histories[key] for key in keys) or asked(histories[keys[-1]])
        )
        if options == original.options:
            continue
        contents = examine(answered := replace(original, options=options))
        # Another table may be saved under the same name, as a web site's exports are.
        times = schema.with_ids(runs.select(["id", "time_s"]), journal.ids_at(keys))["time_s"].to_pylist()
        shared = Counter(times) & Counter(account.figures["time_s"] for account in contents.accounts)
        if times and 2 * shared.total() >= len(times):
            return replace_options(arrival, original=answered, contents=contents)
    return arrival


def _corrects_another(journal: Journal, earlier: dict[Key, Reading], base: Key, original: Original) -> bool:
    """Even a reading that is replaced for now counts, because an undo can bring it back."""
    settled = {key for older in journal.with_older_rows([base]) for key in journal.readings[older].replaces}
    return not all(
        is_asked_alike(reading, original) for key, reading in earlier.items() if key not in settled
    )


def _are_sound(disk: Disk, journal: Journal, keys: Iterable[Key]) -> bool:
    members = {journal.readings[key].member for key in keys}
    return originals.sound_members(disk, journal, members) == members


def _new_rows(key: Key, base: Reading, file: WholeFile, original: Original) -> Arrival | None:
    data = original.data
    if not (rows := new_rows_first(base, data)):
        if not data[: file.size].endswith(b"\n"):  # the last row was half written
            return None
        rows = data[file.size :]
    options = replace_options(file.settled or original.options, saved_on=original.options.saved_on)
    tail = replace(original, data=data[: file.heading] + rows, options=options, named=True)
    contents = examine(tail)
    if (
        contents.problems
        or contents.doubts
        or not contents.accounts
        or not set(contents.warnings) <= set(file.warnings)
    ):
        return None
    if contents.accounts[0].logs_every_game > file.logs_every_game:  # the first loss changes every row
        return None
    grown = replace(file, digest=digest_of(data), size=len(data))
    return Arrival(tail, contents, extends=key, file=grown)
