"""What an organiser has decided in one contest. A decision follows its game and its entrant."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from speedstats.contests.entries import Entry, joined, player_key
from speedstats.contests.games import SentGame
from speedstats.language import message
from speedstats.library import migrations
from speedstats.library.disk import Disk
from speedstats.library.schema import VERSION
from speedstats.library.stores import JsonFile

Verdict = Literal["exclude", "admit"]

_SAMPLE = 16


class Decision(Struct, frozen=True):
    verdict: Verdict
    reason: str
    checks: tuple[str, ...] = ()
    """What admitting the game settles. It does not excuse what is found later."""

    def settles(self, check: str) -> bool:
        return self.verdict == "exclude" or check in self.checks


class Entrant(Struct, frozen=True):
    """Who sent an entry, as they are known again when its archive is renamed, corrected or joined."""

    entry: str
    player: str | None
    sample: frozenset[str]
    """The keys of some games that no other entry had."""
    others: frozenset[str]
    """The entries that had some of the same games, and so may be taken for it."""


class Decided(Struct, frozen=True):
    number: str
    game_key: str | None = None
    checks: tuple[str, ...] = ()


class Ruling(Struct, frozen=True):
    """One verdict on some games of one entry."""

    verdict: Verdict
    reason: str
    games: list[Decided]
    entrant: Entrant | None = None
    """With none, the games are known only by their numbers, until the contest is next scored."""
    is_of_entry: bool = False
    """It holds for the entry's later games too."""


class Decisions(Struct, frozen=True):
    """Each list is oldest first, and the later counts."""

    version: int = VERSION
    rulings: list[Ruling] = []
    joins: list[list[Entrant]] = []
    names: list[tuple[Entrant, str]] = []
    apart: list[frozenset[str]] = []
    """Entries with one player's name, which the organiser keeps both."""


_FILE = JsonFile(
    Decisions,
    message("the organiser's decisions in this file are damaged"),
    message("put back a backup, or delete the file and decide again"),
)


@dataclass(frozen=True)
class DecisionFile:
    disk: Disk
    path: Path

    @classmethod
    def unnamed(cls, disk: Disk) -> "DecisionFile":
        return cls(disk, disk.contests / "decisions.json")

    def read(self) -> Decisions:
        migrations.migrate_contests(self.disk)
        return _FILE.read(self.path) or Decisions()

    def change(self, change: Callable[[Decisions], Decisions]) -> None:
        self.read()  # it may need the lock itself
        with self.disk.locked():
            _FILE.write(self.disk, self.path, change(self.read()))


def entrant_of(entry: Entry, entries: Sequence[Entry]) -> Entrant:
    others = [other for other in entries if other is not entry and not other.keys.isdisjoint(entry.keys)]
    own = entry.keys.difference(*(other.keys for other in others))
    return Entrant(
        entry.name,
        entry.usual_name,
        frozenset(sorted(own)[:_SAMPLE]),
        frozenset(other.name for other in others),
    )


def entry_of(entrant: Entrant, entries: Iterable[Entry], token: str | None) -> Entry | None:
    """The one with most of their games, or else with their player's name, or else their archive's."""

    def likeness(entry: Entry) -> tuple[int, bool, bool]:
        is_named = bool(entrant.player) and player_key(entrant.player, token) == player_key(
            entry.usual_name, token
        )
        return len(entrant.sample & entry.keys), is_named, entry.name == entrant.entry

    best = max(
        (e for e in entries if e.name == entrant.entry or e.name not in entrant.others),
        key=likeness,
        default=None,
    )
    if best is None:
        return None
    games, is_named, has_its_name = likeness(best)
    return (
        best if 2 * games > len(entrant.sample) or is_named or (has_its_name and not entrant.sample) else None
    )


def as_decided(entries: Sequence[Entry], decisions: Decisions, token: str | None) -> list[Entry]:
    """The entries, joined and named as the organiser said."""
    entries = list(entries)
    for entrants in decisions.joins:
        found = (
            entry_of(one, [e for e in entries if e.keys & one.sample or not one.sample], token)
            for one in entrants
        )
        if len(parts := list({id(entry): entry for entry in found if entry}.values())) > 1:
            entries = [*(e for e in entries if all(e is not part for part in parts)), joined(parts)]
    for entrant, name in decisions.names:
        entry = entry_of(entrant, entries, token)
        entries = [other.called(name) if other is entry else other for other in entries]
    return entries


def _ruled(
    ruling: Ruling, entries: Sequence[Entry], token: str | None
) -> list[tuple[Entry, SentGame, Decided]]:
    """The games that a ruling is about now."""
    if not ruling.entrant:
        by_number = {one.number: one for one in ruling.games}
        return [(e, game, by_number[game.id]) for e in entries for game in e.games if game.id in by_number]
    by_key = {one.game_key: one for one in ruling.games}
    holders = [entry for entry in entries if not entry.keys.isdisjoint(by_key)]
    theirs = entry_of(ruling.entrant, holders, token)
    # An excluded game does not come back in a second archive that lies beside the first.
    player = (
        ruling.verdict == "exclude" and not ruling.is_of_entry and player_key(ruling.entrant.player, token)
    )
    again = (e for e in holders if player and player_key(e.usual_name, token) == player)
    later = [entry for entry in again if entry is not theirs and entry.name not in ruling.entrant.others]
    return [
        (entry, game, by_key.get(game.game_key) or Decided(game.id, game.game_key))
        for entry in filter(None, [theirs, *later])
        for game in entry.games
        if ruling.is_of_entry or game.game_key in by_key
    ]


def in_force(decisions: Decisions, entries: Sequence[Entry], token: str | None) -> dict[str, Decision]:
    """By the number of the game."""
    return {
        game.id: Decision(ruling.verdict, ruling.reason, decided.checks)
        for ruling in decisions.rulings
        for _, game, decided in _ruled(ruling, entries, token)
    }


def anchored(decisions: Decisions, entries: Sequence[Entry]) -> Decisions:
    """Games that were known only by their numbers get their entrants, so that their decisions follow them."""
    rulings = []
    for ruling in decisions.rulings:
        found = [] if ruling.entrant else _ruled(ruling, entries, None)
        for name in dict.fromkeys(entry.name for entry, _, _ in found):
            own = [
                (entry, replace(decided, game_key=game.game_key))
                for entry, game, decided in found
                if entry.name == name
            ]
            rulings.append(
                replace(ruling, games=[one for _, one in own], entrant=entrant_of(own[0][0], entries))
            )
        met = {decided.number for _, _, decided in found}
        if rest := [one for one in ruling.games if one.number not in met]:
            rulings.append(replace(ruling, games=rest))
    return replace(decisions, rulings=rulings)


def handed_over(
    decisions: Decisions, old: Entry, new: Entry, entries: Sequence[Entry], token: str | None
) -> Decisions:
    """For when `new` takes the place of `old`. While both were there, each was told from the other."""
    heir = entrant_of(new, [entry for entry in entries if entry is not old])
    rulings = [
        replace(ruling, entrant=heir)
        if any(entry is old for entry, _, _ in _ruled(ruling, entries, token))
        else ruling
        for ruling in decisions.rulings
    ]
    names = [(heir if entry_of(one, entries, token) is old else one, name) for one, name in decisions.names]
    apart = [pair for pair in decisions.apart if old.name not in pair]
    return replace(decisions, rulings=rulings, names=names, apart=apart)


def without(
    decisions: Decisions, games: Collection[str], entries: Sequence[Entry], token: str | None
) -> Decisions:
    """With none on the games of these numbers."""
    rulings = []
    for ruling in decisions.rulings:
        now = _ruled(ruling, entries, token)
        gone = {decided for _, game, decided in now if game.id in games}
        rest = [
            one
            for one in dict.fromkeys([*ruling.games, *(decided for *_, decided in now)])
            if one not in gone
        ]
        if not gone:
            rulings.append(ruling)
        elif rest and not (ruling.is_of_entry and len(gone) == len({decided for *_, decided in now})):
            rulings.append(replace(ruling, games=rest, is_of_entry=False))
    return replace(decisions, rulings=rulings)
