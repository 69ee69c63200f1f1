"""One commit of an import: deciding which run each game is, and recording that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from dataclasses import replace as replace_field
from functools import cached_property

import pyarrow.compute as pc
from msgspec.structs import replace

from speedstats.analysis.intake import Account, Contents, Original
from speedstats.formats.fields import UNNAMED_RIVAL
from speedstats.formats.reading import FORMAT_SUFFIXES
from speedstats.library import fold, marks, matching, originals, owners, reimport, same_game, schema
from speedstats.library.commits import Transaction
from speedstats.library.journal import Journal, Key, Manifest, Mark, Reading, Whose
from speedstats.library.owners import Owner
from speedstats.library.reimport import Arrival
from speedstats.library.schema import Row

_OTHERS: dict[str | None, Whose] = {"rival": "rival", "unknown": "unknown"}
_ARCHIVE = re.compile(r"\.(zip|rar|7z|evfs)!", re.IGNORECASE)


@dataclass
class Stored:
    """What one commit did."""

    outcomes: list[tuple[str, str]] = field(default_factory=list)
    """For each game: its run's id, and `added`, `merged`, `duplicates` or `removed`."""
    import_id: int | None = None
    read_anew: list[str] = field(default_factory=list)
    """The files whose earlier reading, with other options, is replaced."""
    withdrawn: int = 0
    """Runs that only a replaced reading told of."""


def file_name(original: Original) -> str:
    """The last part of a name, which is all that is the file's own. It is a label, never a path."""
    name = original.name.replace("\\", "/").rpartition("/")[2]
    inner = name.rpartition("!")[2] if _ARCHIVE.search(name) else name
    return inner.encode(errors="replace").decode()


def store(library: Transaction, batch: Sequence[Arrival], heading: Manifest) -> Stored:
    """Store each game as a new run or as part of the run that it is. `heading` names the import."""
    before, manifest = library.journal, library.numbered(heading)
    manifest = replace(manifest, import_id=heading.import_id or manifest.id)
    decisions = _Decisions(library, batch, manifest)
    said = [*owners.saying(decisions.inherited, manifest.import_id), *owners.saying(decisions.given)]
    done, manifest = decisions.done, replace(manifest, kept=decisions.kept, said=said, marks=decisions.marks)
    at_hand = {(manifest.id, place): contents for place, contents in enumerate(decisions.contents)}
    reader = replace_field(library.reader(), at_hand=at_hand)
    table, after = library.table, before.then(manifest)
    if manifest.kept:
        table = fold.advance(table, before, after, reader)
    pairs = same_game.with_wrong_clocks(table.all_runs, {id for id, _ in done.outcomes})
    if joined := _joined(list(pairs), done, before.removed):
        manifest = replace(manifest, joined=joined)
        table = fold.advance(table, after, before.then(manifest), reader)
    elif not manifest.kept:
        return done
    if any(reading.replaces for reading in manifest.kept):
        left = schema.without(library.table.runs, [*table.all_runs["id"].to_pylist(), *joined])
        done.withdrawn = left.num_rows
    library.write(manifest, decisions.members, table)
    done.import_id = manifest.import_id
    return done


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

    def __init__(self, library: Transaction, batch: Sequence[Arrival], commit: Manifest) -> None:
        self.done = Stored()
        self.kept: list[Reading] = []
        self.contents: list[Contents] = []
        self.members: dict[str, bytes] = {}
        self.inherited: dict[str, tuple[Whose | None, str | None]] = {}
        """The owners that rows have from their table, whatever the import was told."""
        self.given: dict[str, tuple[Whose | None, str | None]] = {}
        self.marks: list[Mark] = []
        self._journal = journal = library.journal
        self._commit, self._runs, zone = commit, library.table.all_runs, library.settings.zone
        self._sound = originals.sound_members(library.disk, journal, (member_of(a.contents) for a in batch))
        self._histories = reimport.standing_histories(journal)
        self._replays = stored_replays(journal)
        self._unfinished: dict[str, dict[Key, Reading]] = {}  # by the file's name
        for key, reading in journal.standing.items():
            if reading.file and not reading.options:
                self._unfinished.setdefault(reading.name, {})[key] = reading
        self._claims = self._claims_like(batch)
        self._had = {*self._runs["id"].to_pylist(), *journal.aliases}
        self._ids = set(self._had)
        self._usual: dict[str | None, Owner] = {}
        games = [{a.line: matching.identity(a, zone) for a in file.contents.accounts} for file in batch]
        ours = {commit.id, *(id for id, one in journal.commits.items() if one.import_id == commit.import_id)}
        incoming = [row for rows in games for row in rows.values()]
        self._known = same_game.KnownGames(self._runs, journal, incoming, ours)
        for arrival, rows in zip(batch, games, strict=True):
            self._known.next_file()
            self._decide(arrival, rows)

    @cached_property
    def _owners(self) -> owners.Owners:
        return owners.Owners(self._runs, self._journal)

    def _arriving(self, spelling: str | None) -> Owner:
        # Not `functools.cache`: its reference to self would keep a whole batch's files until a collection.
        if spelling not in self._usual:
            self._usual[spelling] = self._owners.arriving(self._commit, spelling)
        return self._usual[spelling]

    def _claims_like(self, batch: Sequence[Arrival]) -> set[tuple[object, ...]]:
        """What imports that were told the same owner have claimed. To say it again is not worth a commit."""
        members, commits = {member_of(arrival.contents) for arrival in batch}, self._journal.commits
        return {
            reimport.claim(reading)
            for (id, _), reading in self._journal.active.items()
            if (reading.options or reading.member in members)
            and (commits[id].whose == "rival") == (self._commit.whose == "rival")
        }

    def _decide(self, arrival: Arrival, rows: dict[int, Row]) -> None:
        original, contents, journal = arrival.original, arrival.contents, self._journal
        older = sorted(journal.with_older_rows(filter(None, [arrival.extends])))
        for id in (older_ids := journal.ids_at(older)):
            self._known.take(id)
            self.done.outcomes.append((id, "removed" if id in journal.removed else "duplicates"))
        if not rows and arrival.extends not in journal.active:
            return
        replaced = {} if arrival.extends else self._replaced(arrival, rows)
        earlier = [] if 0 in rows else older_ids or journal.ids(replaced.values())
        again = {} if earlier or 0 in rows else self._saved_again(arrival, rows)
        earlier = earlier or list(again.values())
        is_given = bool(earlier) and original.named and self._commit.whose == "rival"
        had = {} if is_given else self._owners_of(earlier)
        self._give_owners(contents.accounts, rows, set(had.values()))
        known = self._known_runs(arrival, rows, replaced, earlier, again)
        ids = {line: self._run_of(row, known.get(line), contents.digest, line) for line, row in rows.items()}
        for line, id in ids.items():
            owner, usual = had.get(id) or Owner.of(rows[line]), self._arriving(rows[line]["spelling"])
            if owner != usual:
                self.inherited[id] = None if owner.whose == usual.whose else owner.whose, owner.name
        exported = {ids[account.line]: account.exported for account in contents.accounts if account.exported}
        self.marks += marks.of_export({id: row for id, row in exported.items() if id not in self._had})
        if is_given:
            self.given |= dict.fromkeys([*earlier, *ids.values()], ("rival", self._commit.name))
        if 0 not in rows:
            self._known.new_listings.append(same_game.Listing(file_name(original), list(ids.values())))
        reading = Reading(
            member_of(contents) if rows else journal.readings[older[-1]].member,
            file_name(original),
            ids,
            original.logs_every_game,
            None if 0 in rows else original.options,
            {line: row["spelling"] for line, row in rows.items() if row["spelling"]},
            arrival.origin,
            file=arrival.file or reimport.whole_file(original, contents),
            extends=arrival.extends,
            replaces=sorted(replaced),
            unguessed=None if original.named else reimport.unguessed(replaced.values()),
        )
        self._keep(reading, arrival, replaced)

    def _saved_again(self, arrival: Arrival, rows: dict[int, Row]) -> dict[int, str]:
        if self._commit.whose == "rival" or not pc.any(self._runs["rival"]).as_py():
            return {}
        for account in arrival.contents.accounts:
            rows[account.line]["spelling"] = account.figures.get("player") or None
        return self._known.saved_again(file_name(arrival.original), rows)

    def _owners_of(self, ids: list[str]) -> dict[str, Owner]:
        """A table that comes again keeps its owners. If all is the user's, there is nothing to keep."""
        if not ids or not (self._commit.whose == "rival" or pc.any(self._runs["rival"]).as_py()):
            return {}
        rows = schema.with_ids(self._runs.select(["id", "owner", "player"]), ids).to_pylist()
        return {row["id"]: Owner.of(row) for row in rows}

    def _give_owners(self, accounts: list[Account], rows: dict[int, Row], earlier: set[Owner]) -> None:
        """A row's owner is as the import says, unless its table says otherwise or had another before."""
        sides, names = {owner.whose for owner in earlier}, {owner.name for owner in earlier}
        side, its_name = sides.pop() if len(sides) == 1 else None, names.pop() if len(names) == 1 else None
        if side == "me" and self._commit.whose != "rival":
            side = None  # a name that is new in it may be another's
        for account in accounts:
            spelling = account.figures.get("player") or None
            whose, name = self._arriving(spelling)
            if exported := account.exported:
                whose = _OTHERS.get(exported.owner, whose)
                name = name if exported.name in (None, spelling, UNNAMED_RIVAL) else exported.name
            elif side:
                whose, name = side, name if spelling else its_name
            rows[account.line] |= {
                "owner": whose,
                "player": name,
                "spelling": spelling,
                "commit": self._commit.id,
            }

    def _known_runs(
        self,
        arrival: Arrival,
        rows: dict[int, Row],
        replaced: dict[Key, Reading],
        earlier: list[str],
        again: dict[int, str],
    ) -> dict[int, str]:
        """The run of each line that its own figures cannot tell."""
        if 0 in rows:  # the same bytes are the same run, even if a mended reader gives them another key
            stored = self._replays.get(member_of(arrival.contents))
            return {0: self._journal.ids([stored])[0]} if stored else {}
        known = again | self._known_lines(replaced, arrival.original)
        for account in arrival.contents.accounts:
            if account.exported and (id := account.exported.id):
                run = self._known.rows.get(self._journal.aliases.get(id, id))
                if run and matching.is_same_time(run, rows[account.line]):
                    known.setdefault(account.line, run["id"])
        for id in known.values():
            self._known.take(id)
        rest = {line: row for line, row in rows.items() if line not in known} if known else rows
        return known | self._known.overlapping(file_name(arrival.original), rest, earlier if replaced else ())

    def _keep(self, reading: Reading, arrival: Arrival, replaced: dict[Key, Reading]) -> None:
        kept_before = not reading.ids or reading.member in self._sound
        active = [earlier for key, earlier in replaced.items() if key in self._journal.active]
        if reading.options and not all(reimport.is_asked_alike(r, arrival.original) for r in active):
            self.done.read_anew.append(arrival.original.name)
        elif kept_before and reimport.claim(reading) in self._claims:
            return
        self._claims.add(reimport.claim(reading))
        self.kept.append(replace(reading, kept_before=kept_before))
        self.contents.append(arrival.contents)
        if not kept_before:
            self.members[reading.member] = arrival.original.data
            self._sound.add(reading.member)

    def _replaced(self, arrival: Arrival, rows: dict[int, Row]) -> dict[Key, Reading]:
        """The earlier readings of this file, but for those of a history's other time columns."""
        original = arrival.original
        if 0 in rows:
            halves = self._unfinished.get(file_name(original))
            found = reimport.earlier_forms(halves, original) if halves else {}
            return {key: r for key, r in found.items() if r.file and r.file.size < len(original.data)}
        journal, found = self._journal, reimport.earlier_forms(self._histories, original)
        alike = [key for key in found if self._has_same_times(key, arrival, rows)]
        keys = journal.with_older_rows(alike)
        keys.update(*(journal.readings[key].replaces for key in list(keys)))
        return {key: reading for key, reading in self._histories.items() if key in keys}

    def _has_same_times(self, key: Key, arrival: Arrival, rows: dict[int, Row]) -> bool:
        """A column may be found by itself at one import and named at the next."""
        reading = self._journal.readings[min(self._journal.with_older_rows([key]))]
        meant = [
            options.columns.get("time_s")
            for options in (arrival.original.options, arrival.corrects)
            if options
        ]
        if reimport.asked(reading).columns.get("time_s") in meant:
            return True
        lines = dict(zip(self._journal.ids([reading]), reading.ids, strict=True))
        runs = schema.with_ids(self._runs, lines).select(["id", "time_s"]).to_pylist()
        shared = [(run, rows[lines[run["id"]]]) for run in runs if lines[run["id"]] in rows]
        return bool(shared) and all(matching.is_same_time(*pair) for pair in shared)

    def _known_lines(self, replaced: dict[Key, Reading], original: Original) -> dict[int, str]:
        """A line that is read as before stays the run that it was, whatever a later reader makes of it."""
        for key, reading in reversed(replaced.items()):
            is_shifted = reimport.new_rows_first(reading, original.data)
            if key in self._journal.active and not reading.extends and not is_shifted:
                ids = self._journal.ids([reading]) if reimport.is_asked_alike(reading, original) else []
                return dict(zip(reading.ids, ids, strict=False))
        return {}

    def _run_of(self, row: Row, known: str | None, digest: str, line: int) -> str:
        old = self._known.rows.get(known) if known else self._known.find(row)
        if old:
            id, new = str(old["id"]), matching.merged(old, row)
            had_both, has_both = (bool(run["game_key"] and run["in_history"]) for run in (old, new))
            outcome = "merged" if has_both and not had_both else "duplicates"
            self._known.put(new)
        elif known:
            id, outcome = known, "duplicates"
        else:
            id, outcome = self._new_id(row, digest, line), "added"
            self._known.put(row | {"id": id})
        self._known.take(id)
        self.done.outcomes.append((id, "removed" if id in self._journal.removed else outcome))
        return id

    def _new_id(self, row: Row, digest: str, line: int) -> str:
        self._ids.add(id := matching.new_id(row, digest, line, self._ids))
        return id


def stored_replays(journal: Journal) -> dict[str, Reading]:
    """By the member that has their bytes."""
    return {reading.member: reading for reading in journal.active.values() if 0 in reading.ids}


def member_of(contents: Contents) -> str:
    return contents.digest + FORMAT_SUFFIXES.get(contents.format, ".history")
