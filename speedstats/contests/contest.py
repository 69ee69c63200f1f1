"""Who wins this contest? And with no entries: how would my own games do?"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace as replace_field

from speedstats.contests import decisions, text
from speedstats.contests.checks import Finding, admission, check_entries
from speedstats.contests.decisions import Decided, DecisionFile, Decisions, Ruling, Verdict
from speedstats.contests.entries import Entry, Parcel, entries_of, read_parcels, replay_of
from speedstats.contests.games import SentGame
from speedstats.contests.results import Placed, place, ranked
from speedstats.contests.rules import BUILT_IN, Rules, read_rules
from speedstats.contests.store import ContestSettings, KeptContest, contest_named, new_contest
from speedstats.errors import LibraryError, SpeedstatsError, UsageError, one_of, quoted
from speedstats.filters import Day
from speedstats.formats.provenance import WITH_TOKEN_FIELD, TokenField, token_field
from speedstats.formats.sources import no_replays
from speedstats.game import Run
from speedstats.language import message
from speedstats.library import Library, originals
from speedstats.library.players import checked_name
from speedstats.ui.scope import Scope, WhyEmpty
from speedstats.workers import OnProgress

if TYPE_CHECKING:
    import pandas as pd

_FROM_A_ROW = [
    "program",
    "game_mode",
    "level",
    "result",
    "time_s",
    "bbbv",
    "started_at",
    "utc_offset_min",
    "id",
]


@dataclass(frozen=True, repr=False)
class Contest:
    """A scored tournament. A decision is kept in the library, and gives the contest scored again."""

    rules: Rules
    entrants: list[Placed]
    """In the order of their ranks."""
    library: Library
    title: str | None = None
    other_files: int = 0
    """Loose files that are no replays."""
    is_own: bool = False
    """These are the library's own games, scored by their stored figures. No replay was checked."""
    why_empty: WhyEmpty | None = None
    _sent: Sequence[Entry] = ()
    """The entries before the organiser joined or renamed any."""
    _file: DecisionFile | None = None

    @property
    def errors(self) -> list[SpeedstatsError]:
        return [error for placed in self.entrants for error in placed.entry.errors]

    def to_dicts(self) -> list[dict[str, Any]]:
        """What `--json` prints."""
        return [placed.to_dict() for placed in self.entrants]

    def to_frame(self) -> "pd.DataFrame":
        """The results, a row for each entry. `marked` counts the games that wait for a decision."""
        import pandas as pd

        columns = ["rank", "entry", "player", "total_s", *(f"{level}_s" for level in self.rules.levels)]
        table = pd.DataFrame(self.to_dicts(), columns=columns).astype({"rank": "Int64"})
        return table.assign(marked=[len(placed.games_in("marked")) for placed in self.entrants])

    def find(self, game: str) -> tuple[Placed, SentGame]:
        """The game with this id, or whose file's name is or ends with this."""
        name = str(game).strip().replace("\\", "/")
        games = [(placed, one) for placed in self.entrants for one in placed.games]
        found = [(placed, one) for placed, one in games if name in (one.id, one.file)] or [
            (placed, one) for placed, one in games if one.file.endswith((f"/{name}", f"!{name}"))
        ]
        if len(found) == 1:
            return found[0]
        if found:
            cause = message("several games have this name")
            raise LibraryError(cause, message("give the number of the game"), file=name)
        cause = message("this contest has no such game or entry")
        raise LibraryError(cause, message("give a game's number or its file's name"), file=name)

    def read(self, game: str) -> Run:
        """A game, to watch or to analyse."""
        _, found = self.find(game)
        return self.library.read(found.id) if self.is_own else replay_of(found)

    def exclude(self, *games: str, reason: str) -> "Contest":
        """These games do not count. The name of an entry stands for all its games, later ones too."""
        return self._decide(games, "exclude", checked_reason(reason))

    def admit(self, *games: str, reason: str, check: str | None = None) -> "Contest":
        """These games count, whatever was found; or with `check`, whatever that one check found.

        The name of an entry stands for its marked games, and waives no rule.
        """
        return self._decide(games, "admit", checked_reason(reason), check)

    def undecide(self, *games: str) -> "Contest":
        """Take back the decisions on these games, or on these entries."""
        return self._decide(games, None, "")

    def join(self, *entries: str) -> "Contest":
        """These entries are one player's. The first gives its name."""
        if len(set(entries)) < 2:
            raise UsageError(message("it takes two entries to join them"), message("give another entry"))
        entrants = [decisions.entrant_of(self.entry(name).entry, self._entries) for name in entries]
        return self._changed(lambda old: replace_field(old, joins=[*old.joins, entrants]))

    def part(self, entry: str) -> "Contest":
        """Undo `join` for this entry."""
        whole = [self.entry(entry).entry]

        def is_its(entrants: list[decisions.Entrant]) -> bool:
            return any(one.sample & whole[0].keys or one.entry == entry for one in entrants)

        return self._changed(
            lambda old: replace_field(old, joins=[one for one in old.joins if not is_its(one)])
        )

    def is_joined(self, entry: str) -> bool:
        """Whether `part` has anything to undo."""
        return self.entry(entry).entry.paths not in [sent.paths for sent in self._sent]

    def rename(self, entry: str, name: str) -> "Contest":
        """Put right the name that an entry's player is shown under. "" gives back the replays' own."""
        named = (
            decisions.entrant_of(self.entry(entry).entry, self._entries),
            name.strip() and checked_name(name),
        )
        return self._changed(lambda old: replace_field(old, names=[*old.names, named]))

    def entry(self, name: str) -> Placed:
        for placed in self.entrants:
            if placed.entry.name == name:
                return placed
        remedy = one_of((e.name for e in self._entries), typed_by_user=True)
        raise LibraryError(message("this contest has no such game or entry"), remedy, file=name)

    @property
    def _entries(self) -> list[Entry]:
        return [placed.entry for placed in self.entrants]

    def _changed(self, change: Callable[[Decisions], Decisions]) -> "Contest":
        if not self._file:
            raise UsageError(message("a decision is about a game in an entry"), message("give the entries"))
        self._file.change(change)
        return replace(self, entrants=_entrants(self._sent, self.rules, self._file))

    def _decide(
        self, names: Sequence[str], verdict: Verdict | None, reason: str, check: str | None = None
    ) -> "Contest":
        meant = [self._meant(name, verdict, check) for name in names] if self._file else []
        numbers, entries, token = (
            {game.number for _, games, _ in meant for game in games},
            self._entries,
            self.rules.token,
        )
        by_entry: dict[tuple[str, bool], list[Decided]] = {}
        for name, games, is_whole in meant:
            by_entry.setdefault((name, is_whole), []).extend(games)
        rulings = [
            Ruling(verdict, reason, games, decisions.entrant_of(self.entry(name).entry, entries), is_whole)
            for (name, is_whole), games in by_entry.items()
            if verdict and games
        ]

        def change(old: Decisions) -> Decisions:
            # One game of an excluded entry can be let in, and the rest of it stays excluded.
            kept = old if verdict == "admit" else decisions.without(old, numbers, entries, token)
            return replace_field(kept, rulings=[*kept.rulings, *rulings])

        return self._changed(change)

    def _meant(
        self, name: str, verdict: Verdict | None, check: str | None
    ) -> tuple[str, list[Decided], bool]:
        """The entry, the games with the checks that admitting settles, and whether it is all of the entry."""
        is_entry = any(entry.name == name for entry in self._entries)
        if not is_entry:
            placed, game = self.find(name)
            games = [game]
        elif (placed := self.entry(name)) and verdict != "admit":
            games = placed.games
        elif not (games := placed.waiting_in(f for f in placed.findings if _is_settled(f, check, True))):
            cause = message("no game of {entry} waits for a decision", entry=quoted(name))
            raise UsageError(cause, message("give a game's number or its file's name"))
        decided = []
        for game in games:
            earlier = placed.decisions.get(game.id)
            found = (one.check for one in placed.findings_of[game.id] if _is_settled(one, check, is_entry))
            checks = [*(earlier.checks if earlier else ()), *found] if verdict == "admit" else []
            decided.append(Decided(game.id, game.game_key, tuple(dict.fromkeys(checks))))
        return placed.entry.name, decided, is_entry and verdict == "exclude"

    def __repr__(self) -> str:
        return f"<Contest of {len(self.entrants)} entries, by the rules {self.rules.name!r}>"

    def _repr_html_(self) -> str:
        from speedstats.ui.html import drawn

        return drawn(text.describe(self), level=4)


def _is_settled(finding: Finding, check: str | None, is_entry: bool) -> bool:
    return finding.check == check if check else not (is_entry and finding.leaves_out)


def checked_reason(reason: str) -> str:
    if words := str(reason or "").encode(errors="replace").decode().split():
        return " ".join(words)
    raise UsageError(
        message("a decision needs a reason"), message("say why, in a few words").settled_by("reason")
    )


def contest(
    *paths: str | os.PathLike[str],
    rules: str | os.PathLike[str] | None = None,
    token: str | None = None,
    since: Day = None,
    until: Day = None,
    library: Library | None = None,
    progress: OnProgress | None = None,
    name: str | None = None,
    zone: str | None = None,
) -> Contest:
    """Score a tournament, and check its games. `rules` is "golden-sheep", "weekly" or a TOML file.

    Several archives or folders are one entry each. A single folder has an entry for each archive or folder
    in it, and for each player of its loose replays. With no path, the library's own games are scored.

    `name` is the contest whose decisions count, as in the app. It keeps the rules, the token and the dates
    that it was first given, for whenever none are, and with no path its entries in the app are scored.
    `zone` is the time zone of the dates, such as "Asia/Shanghai". By default it is the library's.
    """
    library = Library() if library is None else library
    kept = contest_named(library.disk, name := checked_name(name)) if name else None
    chosen = kept.settings().as_rules() if kept else read_rules(BUILT_IN[0])
    if rules:
        chosen = (
            read_rules(rules).given(chosen.token, chosen.since, chosen.until, chosen.zone)
            if kept
            else read_rules(rules)
        )
    chosen = chosen.given(token, since, until, zone)
    if not (paths or name):
        return own_contest(library, chosen)
    if not (paths or (kept and any(kept.entries.iterdir()))):
        cause = message("the app has no entries of a contest called {name}", name=quoted(name))
        raise UsageError(cause, message("give the entries"))
    parcels = read_parcels(paths or [kept.entries] if kept else paths, progress)
    if not entries_of(parcels, None):
        raise no_replays(os.fspath(paths[0]) if paths else name)
    if name and not kept:
        kept = new_contest(library.disk, ContestSettings.of(name, chosen))
    return scored(parcels, chosen, library, kept)


def scored(
    parcels: Sequence[Parcel], rules: Rules, library: Library, kept: KeptContest | None = None
) -> Contest:
    """With the decisions of a kept contest, or else those that were made with no name."""
    rules = rules.given(zone=(zone := rules.zone or library.zone))
    parcels = [replace(parcel, games=[game.in_zone(zone) for game in parcel.games]) for parcel in parcels]
    other_files = sum(parcel.other_files for parcel in parcels if not parcel.is_entry)
    sent, file = (
        entries_of(parcels, rules.token),
        kept.decisions if kept else DecisionFile.unnamed(library.disk),
    )
    if decisions.anchored(stored := file.read(), sent) != stored:
        file.change(lambda old: decisions.anchored(old, sent))
    title = kept.settings().title if kept else None
    return Contest(rules, _entrants(sent, rules, file), library, title, other_files, _sent=sent, _file=file)


def _entrants(sent: Sequence[Entry], rules: Rules, file: DecisionFile) -> list[Placed]:
    entries = decisions.as_decided(sent, stored := file.read(), rules.token)
    decided = decisions.in_force(stored, entries, rules.token)
    excluded = {number for number, decision in decided.items() if decision.verdict == "exclude"}
    checked = zip(entries, check_entries(entries, rules, excluded), strict=True)
    return ranked([place(entry, games, findings, rules, decided) for entry, (games, findings) in checked])


def own_contest(library: Library, rules: Rules) -> Contest:
    """Games from a history count too. Drills, and other modes that the rules do not allow, do not."""
    rules = rules.given(zone=(zone := rules.zone or library.zone))
    rows = Scope(library).table().select([*_FROM_A_ROW, "file_name", "spelling"]).to_pylist()
    fields = _token_fields(library) if rules.token else {}
    games = [
        SentGame(
            file=row.pop("file_name") or row["id"],
            player=row.pop("spelling"),
            game_key=row["id"],
            token_field=fields.get(row["id"]),
            **row,
        ).in_zone(zone)
        for row in rows
        if row["time_s"] is not None and (row["game_mode"] or "standard") in rules.modes
    ]
    if not rows:
        return Contest(rules, [], library, is_own=True, why_empty=Scope(library).why_empty())
    entry = Entry(library.folder.name, games)
    return Contest(rules, ranked([place(entry, *admission(games, rules), rules, {})]), library, is_own=True)


def _token_fields(library: Library) -> dict[str, TokenField | None]:
    """By the game's id. They are read from the replays, as the table never has them."""
    table = Scope(library).table().select(["id", "source", "replay"])
    rows = {
        row["replay"]: row for row in table.to_pylist() if row["replay"] and row["source"] in WITH_TOKEN_FIELD
    }
    return {
        rows[where]["id"]: token_field(rows[where]["source"], data)
        for where, data in originals.read_replays(library.disk, rows)
    }
