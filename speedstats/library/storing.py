"""One commit of an import: deciding which run each game is, and recording that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from dataclasses import replace as replace_field
from functools import cached_property

from msgspec.structs import replace

from speedstats.analysis.intake import Contents, Original
from speedstats.formats.reading import FORMAT_SUFFIXES
from speedstats.library import clocks, folding, matching, originals, rereading, schema
from speedstats.library.commits import Transaction
from speedstats.library.journal import Key, Manifest, Reading
from speedstats.library.rereading import Arrival
from speedstats.library.schema import Row
from speedstats.library.spellings import with_one_name

_ARCHIVE = re.compile(r"\.(zip|rar|7z|evfs)!", re.IGNORECASE)


@dataclass
class Stored:
    """What one commit did."""

    outcomes: list[tuple[str, str]] = field(default_factory=list)
    """For each game: its run's id, and `added`, `merged`, `duplicates` or `removed`."""
    import_id: int | None = None
    players: set[str] = field(default_factory=set)
    read_anew: list[str] = field(default_factory=list)
    """The files whose earlier reading, with other options, is replaced."""
    withdrawn: int = 0
    """Runs that only a replaced reading told of."""


def file_name(original: Original) -> str:
    """The last part of a name, which is all that is the file's own. It is a label, never a path."""
    name = original.name.replace("\\", "/").rpartition("/")[2]
    inner = name.rpartition("!")[2] if _ARCHIVE.search(name) else name
    return inner.encode(errors="replace").decode()


def store(library: Transaction, batch: Sequence[Arrival], heading: Manifest, *, rival: bool) -> Stored:
    """Store each game as a new run or as part of the run that it is. `heading` names the import."""
    number, before = library.next_commit, library.journal
    decisions = _Decisions(library, batch)
    done, rivals = decisions.done, _rivals(decisions.done.players, library) if rival else []
    manifest = replace(heading, import_id=heading.import_id or number, kept=decisions.kept, rivals=rivals)
    at_hand = {(number, place): contents for place, contents in enumerate(decisions.contents)}
    reader = replace_field(library.reader(), at_hand=at_hand)
    table = library.table
    if manifest.kept:
        table = folding.advance(table, before, before.then(number, manifest), reader)
    touched = {id for id, _ in done.outcomes}
    pairs = clocks.same_games(
        with_one_name(table.all_runs, before.spellings), [*library.settings.rivals, *rivals], touched
    )
    joined = _joined(list(pairs), done, before.removed)
    if not (manifest.kept or joined or set(rivals).difference(library.settings.rivals)):
        return done
    if joined or not manifest.kept:
        unjoined, manifest = before.then(number, manifest), replace(manifest, joined=joined)
        table = folding.advance(table, unjoined, before.then(number, manifest), reader)
    if any(reading.replaces for reading in manifest.kept):
        left = schema.without(library.table.runs, [*table.all_runs["id"].to_pylist(), *joined])
        done.withdrawn = left.num_rows
    library.write(number, manifest, decisions.members, table)
    done.import_id = manifest.import_id
    return done


def _rivals(names: set[str], library: Transaction) -> list[str]:
    return sorted({library.journal.spellings.get(name, name) for name in names})


def _joined(pairs: list[tuple[str, str]], done: Stored, removed: set[str]) -> dict[str, str]:
    """Make one run of each pair, under the id that the user has known longer."""
    new = {id for id, outcome in done.outcomes if outcome == "added"} if pairs else set()
    joined = {}
    for pair in pairs:
        older, newer = sorted(pair, key=new.__contains__)
        if newer in new or removed.isdisjoint(pair):  # else the user has already removed the double
            joined[newer] = older
    # Each pair counts once as merged: at the game that this import brought, if there is one.
    untold, brought = set(joined.values()), {joined[id] for id in new.intersection(joined)}
    for place, (id, outcome) in enumerate(done.outcomes if joined else ()):
        run = joined.get(id, id)
        if run in untold and (id in joined or run not in brought):
            untold.remove(run)
            done.outcomes[place] = run, "removed" if run in removed else "merged"
        else:
            done.outcomes[place] = run, outcome
    return joined


class _Decisions:
    """The readings that a batch of files makes, and the bytes that must be kept for them."""

    def __init__(self, library: Transaction, batch: Sequence[Arrival]) -> None:
        self.done = Stored()
        self.kept: list[Reading] = []
        self.contents: list[Contents] = []
        self.members: dict[str, bytes] = {}
        self._journal = journal = library.journal
        self._runs, zone = library.table.all_runs, library.settings.zone
        self._sound = originals.sound_members(library.disk, journal, (_member(a.contents) for a in batch))
        self._histories = rereading.histories(journal.standing)
        self._unfinished: dict[str, dict[Key, Reading]] = {}  # by the file's name
        for key, reading in journal.standing.items():
            if reading.file and not reading.options:
                self._unfinished.setdefault(reading.name, {})[key] = reading
        self._claims = {_claim(reading) for reading in journal.active.values()}
        self._ids = {*self._runs["id"].to_pylist(), *journal.aliases}
        games = [{a.line: matching.identity(a, zone) for a in file.contents.accounts} for file in batch]
        incoming = [row for rows in games for row in rows.values()]
        self._matcher = matching.Matcher(matching.candidates(self._runs, incoming))
        for arrival, rows in zip(batch, games, strict=True):
            self._matcher.next_file()
            self._decide(arrival, rows)

    def _decide(self, arrival: Arrival, rows: dict[int, Row]) -> None:
        original, contents, journal = arrival.original, arrival.contents, self._journal
        older = [
            journal.readings[key] for key in sorted(journal.with_older_rows(filter(None, [arrival.extends])))
        ]
        for id in journal.ids(older):
            self._matcher.take(id)
            self.done.outcomes.append((id, "removed" if id in journal.removed else "duplicates"))
        if not rows and arrival.extends not in journal.active:
            return
        replaced = {} if arrival.extends else self._replaced(original, rows)
        known = self._known_replay(rows[0], contents) if 0 in rows else self._known_lines(replaced, original)
        for id in known.values():
            self._matcher.take(id)
        names = {a.line: name for a in contents.accounts if (name := a.figures["player"])}
        self.done.players.update(names.values(), *((reading.names or {}).values() for reading in older))
        reading = Reading(
            _member(contents) if rows else older[-1].member,
            file_name(original),
            {line: self._run_of(row, known.get(line), contents.digest, line) for line, row in rows.items()},
            original.logs_every_game,
            None if 0 in rows else original.options,
            original.player,
            names,
            arrival.origin,
            file=arrival.file or rereading.whole_file(original, contents),
            extends=arrival.extends,
            replaces=sorted(replaced),
        )
        self._keep(reading, arrival, replaced)

    def _keep(self, reading: Reading, arrival: Arrival, replaced: dict[Key, Reading]) -> None:
        kept_before = not reading.ids or reading.member in self._sound
        active = [earlier for key, earlier in replaced.items() if key in self._journal.active]
        if reading.options and not all(rereading.is_asked_alike(r, arrival.original) for r in active):
            self.done.read_anew.append(arrival.original.name)
        elif kept_before and _claim(reading) in self._claims:
            return
        self._claims.add(_claim(reading))
        self.kept.append(replace(reading, kept_before=kept_before))
        self.contents.append(arrival.contents)
        if not kept_before:
            self.members[reading.member] = arrival.original.data
            self._sound.add(reading.member)

    def _replaced(self, original: Original, rows: dict[int, Row]) -> dict[Key, Reading]:
        """The earlier readings of this file, but for those of a history's other time columns."""
        if 0 in rows:
            halves = self._unfinished.get(file_name(original))
            found = rereading.earlier_forms(halves, original) if halves else {}
            return {key: r for key, r in found.items() if r.file and r.file.size < len(original.data)}
        journal, found = self._journal, rereading.earlier_forms(self._histories, original)
        alike = [key for key in found if self._has_same_times(key, original, rows)]
        keys = journal.with_older_rows(alike)
        keys.update(*(journal.readings[key].replaces for key in list(keys)))
        return {key: reading for key, reading in self._histories.items() if key in keys}

    def _has_same_times(self, key: Key, original: Original, rows: dict[int, Row]) -> bool:
        """A column may be found by itself at one import and named at the next."""
        reading = self._journal.readings[min(self._journal.with_older_rows([key]))]
        if rereading.asked(reading).columns.get("time_s") == original.options.columns.get("time_s"):
            return True
        lines = dict(zip(self._journal.ids([reading]), reading.ids, strict=True))
        runs = schema.with_ids(self._runs, lines).select(["id", "time_s"]).to_pylist()
        shared = [(run, rows[lines[run["id"]]]) for run in runs if lines[run["id"]] in rows]
        return bool(shared) and all(matching.is_same_time(*pair) for pair in shared)

    def _known_replay(self, row: Row, contents: Contents) -> dict[int, str]:
        """An earlier release made one run of one-click games on the same cell. Their files stay that run."""
        if not matching.is_one_click(row):
            return {}
        id = self._run_of_member.get(_member(contents))
        return {0: self._journal.aliases.get(id, id)} if id else {}

    @cached_property
    def _run_of_member(self) -> dict[str, str]:
        return {
            reading.member: reading.ids[0] for reading in self._journal.active.values() if 0 in reading.ids
        }

    def _known_lines(self, replaced: dict[Key, Reading], original: Original) -> dict[int, str]:
        """A line that is read as before stays the run that it was, whatever a later reader makes of it."""
        for key, reading in reversed(replaced.items()):
            is_shifted = rereading.new_rows_first(reading, original.data)
            if key in self._journal.active and not reading.extends and not is_shifted:
                ids = self._journal.ids([reading]) if rereading.is_asked_alike(reading, original) else []
                return dict(zip(reading.ids, ids, strict=False))
        return {}

    def _run_of(self, row: Row, known: str | None, digest: str, line: int) -> str:
        old = None if known else self._matcher.find(row)
        if known:
            id, outcome = known, "duplicates"
        elif old is None:
            id, outcome = self._new_id(row, digest, line), "added"
            self._matcher.put(row | {"id": id})
        else:
            id, new = old["id"], matching.merged(old, row)
            had_both, has_both = (bool(run["game_key"] and run["in_history"]) for run in (old, new))
            outcome = "merged" if has_both and not had_both else "duplicates"
            self._matcher.put(new)
        self._matcher.take(id)
        self.done.outcomes.append((id, "removed" if id in self._journal.removed else outcome))
        return id

    def _new_id(self, row: Row, digest: str, line: int) -> str:
        """The same game from the same bytes gets the same id in every library."""
        seed = f"{digest} {line} {row['level']} {row['time_s']}"
        if line:  # two readings of one row may be two games
            seed += f" {row['result']} {row['started_at']} {row['bbbv']}"
        while (id := matching.new_id(seed)) in self._ids:
            seed += "+"
        self._ids.add(id)
        return id


def _member(contents: Contents) -> str:
    return contents.digest + FORMAT_SUFFIXES.get(contents.format, ".history")


def _claim(reading: Reading) -> tuple[object, ...]:
    """Two readings with the same claim say the same, so the second is not worth a commit."""
    digest = reading.file.digest if reading.file else reading.member
    options = repr(rereading.asked(reading)) if reading.options else None
    return digest, reading.origin, reading.player, reading.logs_every_game, options
