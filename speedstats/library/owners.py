"""Whose each game is, and the name that it is shown under.

An import says whose its games are, and the user can say otherwise of an import, a name or chosen games.
Owners follow from playing all of that through in order, so an undo leaves them as if it had never been.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from speedstats.formats.fields import UNNAMED_RIVAL, is_placeholder
from speedstats.library import schema
from speedstats.library.journal import Journal, Manifest, Said, Whose
from speedstats.library.names import alike, is_like
from speedstats.library.schema import Row

_MAIN_SHARE = 2 / 3  # of the first import's games, for their player to be the user without a question


class Owner(NamedTuple):
    whose: Whose
    name: str | None

    @property
    def shown(self) -> str | None:
        return self.name or (UNNAMED_RIVAL if self.whose == "rival" else None)

    @classmethod
    def of(cls, row: Row) -> "Owner":
        return cls(row["owner"], None if row["player"] == UNNAMED_RIVAL else row["player"])


_ME = Owner("me", None)


class Change(NamedTuple):
    """What saying something of owners or names did."""

    id: int
    """What `Library.take_back` takes."""
    games: int
    """How many have another owner or name now."""


@dataclass
class _Lot:
    """Games that always have one owner: of one commit and one spelling, and chosen by id together."""

    commit: int
    spelling: str | None
    chosen_in: tuple[int, ...]
    games: int
    owner: Owner = _ME
    is_said: bool = False


class Owners:
    """The owners of some runs, which need only their `id`, `commit`, `spelling` and `in_history`."""

    def __init__(self, runs: pa.Table, journal: Journal) -> None:
        self._runs, self._journal = runs, journal
        self._said = [
            (id, said)
            for id, commit in journal.standing_commits.items()
            for said in commit.said
            if not (said.rests_on and all(_is_gone(journal, one, said) for one in said.rests_on))
        ]
        self._lots, self._lot_of_run = self._sorted_into_lots()
        self._here: list[_Lot] = []
        self._known: defaultdict[str, dict[Whose, Owner]] = defaultdict(dict)  # by spelling
        self._my_names: set[str] = set()
        self._rivals_names: set[str] = set()
        self._of_import: defaultdict[int | None, list[Said]] = defaultdict(list)
        self._play_through()

    def _sorted_into_lots(self) -> tuple[list[_Lot], pa.ChunkedArray]:
        runs, run_of = self._runs, self._journal.aliases.get
        chosen: defaultdict[str, tuple[int, ...]] = defaultdict(tuple)
        for place, (_, said) in enumerate(self._said):
            for id in said.ids or ():
                chosen[run_of(id, id)] += (place,)
        choices = {choice: str(place) for place, choice in enumerate(dict.fromkeys([(), *chosen.values()]))}
        choice = schema.id_array(choices[one] for one in chosen.values()) if chosen else schema.id_array("0")
        parts = [
            pc.cast(runs["commit"], pa.string()),
            pc.take(choice, pc.index_in(runs["id"], schema.id_array(chosen))),
            runs["spelling"],
        ]
        keys = pc.binary_join_element_wise(*parts, schema.scalar(" ", pa.string()), null_handling="replace")
        counted, by_place, lots = pc.value_counts(keys), list(choices), []
        for key, games in zip(*(field.to_pylist() for field in counted.flatten()), strict=True):
            commit, place, spelling = key.split(" ", 2)
            lots.append(_Lot(int(commit or 0), spelling or None, by_place[int(place or 0)], games))
        return lots, pc.index_in(keys, counted.field("values"))

    def _play_through(self) -> None:
        lots, said = defaultdict(list), defaultdict(list)
        for lot in self._lots:
            lots[lot.commit].append(lot)
        for place, (commit, one) in enumerate(self._said):
            said[commit].append((place, one))
        for commit in sorted({*lots, *said}):
            self._arrive(self._journal.commits.get(commit) or Manifest(), lots[commit])
            for place, one in said[commit]:
                self._apply(place, one)
            if said[commit]:
                self._known.clear()
                self._my_names.clear()
                self._learn(self._here)

    def _arrive(self, commit: Manifest, lots: list[_Lot]) -> None:
        is_first = (
            lots and commit.whose == "unknown" and all(lot.owner.whose == "rival" for lot in self._here)
        )
        if is_first:
            self._my_names.update(self._main_names(commit.import_id))
        for lot in lots:
            lot.owner = self.arriving(commit, lot.spelling)
            lot.is_said = bool(self._of_import[commit.import_id])
        self._here += lots
        self._learn(lots)

    def _main_names(self, import_id: int | None) -> list[str]:
        """The spellings of the one player whose games an import mostly has."""
        games: Counter[str] = Counter()
        for lot in self._lots:
            if self._journal.import_of(lot.commit) == import_id and (name := _a_name(lot.spelling)):
                games[name] += lot.games * (name not in self._known)
        groups = [*alike(games), *([name] for name in games)]
        return next((g for g in groups if sum(games[name] for name in g) > _MAIN_SHARE * games.total()), [])

    def _learn(self, lots: Iterable[_Lot]) -> None:
        """Later games go where those of their spelling went. Games that were picked out count last."""
        for lot in sorted(lots, key=lambda lot: bool(lot.chosen_in)):
            if lot.spelling and not (lot.chosen_in and lot.spelling in self._known):
                self._known[lot.spelling][lot.owner.whose] = lot.owner
                if lot.owner.whose == "me":
                    self._my_names.update(filter(None, map(_a_name, (lot.spelling, lot.owner.name))))

    def arriving(self, commit: Manifest, spelling: str | None) -> Owner:
        """The owner of a new game with this name, in a commit of this import."""
        owner = self._by_name(commit, spelling)
        for said in self._of_import[commit.import_id]:
            if said.among in (None, owner.whose):
                owner = _changed(owner, said, spelling)
        return owner

    def _by_name(self, commit: Manifest, spelling: str | None) -> Owner:
        known, name = self._known.get(spelling or "", {}), _a_name(spelling)
        rival = known.get("rival", Owner("rival", name)) if name else Owner("rival", spelling)
        if commit.whose == "rival":
            return Owner("rival", commit.name) if commit.name else rival
        if "me" in known or not name:
            return known.get("me", Owner("me", spelling))
        if rival.name in self._rivals_names:
            return rival
        if any(is_like(name, mine) for mine in self._my_names):
            return Owner("me", name)
        if "rival" in known and self._my_names:
            return rival
        return known.get(commit.whose, Owner(commit.whose, name))

    def _apply(self, place: int, said: Said) -> None:
        names = set(said.names or ())
        for lot in self._here:
            if (
                (said.ids is None or place in lot.chosen_in)
                and (said.names is None or lot.owner.shown in names)
                and said.among in (None, lot.owner.whose)
                and (said.of_import is None or said.of_import == self._journal.import_of(lot.commit))
            ):
                lot.owner = _changed(lot.owner, said, lot.spelling)
                lot.is_said |= bool(said.whose)
        if said.of_import and said.ids is None:  # a watched folder goes on
            self._of_import[said.of_import].append(said)
        if said.whose:
            self._rivals_names = (
                self._rivals_names | names if said.whose == "rival" else self._rivals_names - names
            )

    def columns(self) -> dict[str, pa.ChunkedArray]:
        owners, place = [lot.owner for lot in self._lots], self._lot_of_run
        if following := self._following_replays():
            places = {owner: len(owners) + n for n, owner in enumerate(dict.fromkeys(following.values()))}
            theirs = schema.array([places[owner] for owner in following.values()], pa.int32())
            found = pc.index_in(self._runs["id"], schema.id_array(following))
            owners, place = [*owners, *places], pc.coalesce(pc.take(theirs, found), place)
        rows = schema.to_table(
            [{"owner": o.whose, "rival": o.whose != "me", "player": o.shown} for o in owners]
        )
        return {name: rows[name].take(place) for name in ("owner", "rival", "player")}

    def _following_replays(self) -> dict[str, Owner]:
        """A history with no names is the list of the player whose replays it has."""
        others = [n for n, lot in enumerate(self._lots) if lot.spelling and lot.owner.whose != "me"]
        listed = self._runs["in_history"]
        if not (others and pc.any(pc.and_(listed, schema.is_in(self._lot_of_run, others))).as_py()):
            return {}
        ids, places = (column.filter(listed).to_pylist() for column in (self._runs["id"], self._lot_of_run))
        lot_of = {id: self._lots[place] for id, place in zip(ids, places, strict=True)}
        following: dict[str, Owner] = {}
        for keys in self._journal.tables().values():
            if any(self._journal.readings[key].names for key in keys):
                continue
            lots = {id: lot_of[id] for id in self._journal.ids_at(keys) if id in lot_of}
            if owner := _main_owner(lot.owner for lot in lots.values() if lot.spelling and not lot.chosen_in):
                following |= {id: owner for id, lot in lots.items() if _may_follow(lot, owner)}
        return following


def _is_gone(journal: Journal, id: int, said: Said) -> bool:
    """An import that is given away takes its name from the user's games, as one that is taken back does."""
    return id in journal.undone or (
        said.among == "me"
        and not said.whose
        and journal.is_rivals_import(id)
        and journal.commits[id].whose != "rival"
    )


def _a_name(spelling: str | None) -> str | None:
    return None if is_placeholder(spelling) else spelling


def _changed(owner: Owner, said: Said, spelling: str | None) -> Owner:
    return Owner(said.whose or owner.whose, owner.name if said.name is None else said.name or spelling)


def _main_owner(owners: Iterable[Owner]) -> Owner | None:
    """The commonest of those who are not the user, if the user has fewer than half."""
    counts = Counter(owners)
    others = Counter({owner: count for owner, count in counts.items() if owner.whose != "me"})
    return others.most_common(1)[0][0] if 2 * others.total() > counts.total() else None


def _may_follow(lot: _Lot, owner: Owner) -> bool:
    if lot.spelling or lot.owner.name:
        return False
    return owner.whose == "rival" if lot.owner.whose == "rival" else not lot.is_said


def with_owners(runs: pa.Table, journal: Journal) -> pa.Table:
    for name, column in Owners(runs, journal).columns().items():
        runs = schema.with_column(runs, name, column)
    return runs


def of_journal(journal: Journal) -> pa.Table:
    """A row for each run with no more than what its owner follows from. No original is read."""
    rows: dict[str, Row] = {}
    for key, reading in journal.active.items():
        for line, id in zip(reading.ids, journal.ids([reading]), strict=True):
            row = rows.setdefault(id, {"id": id, "commit": journal.carried.get(key, key[0])})
            row["spelling"] = row.get("spelling") or reading.names.get(line)
            row["in_history"] = row.get("in_history") or bool(line)
    return schema.to_table(list(rows.values()))


def giving(said: Said) -> list[Said]:
    """Games that come back from a rival do not keep that rival's name."""
    return [replace(said, name="", among="rival"), said] if said.whose == "me" else [said]


def saying(owners: Mapping[str, tuple[Whose | None, str | None]], of_import: int | None = None) -> list[Said]:
    """What gives each of these runs its owner and its name. None leaves either as it is."""
    ids = defaultdict(list)
    for id, owner in owners.items():
        ids[owner].append(id)
    return [
        Said(whose, name, some, of_import) for (whose, name), some in ids.items() if whose or name is not None
    ]
