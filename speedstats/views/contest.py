"""Who wins this contest? And with no entries: how would my own games do?"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from speedstats.contests.admission import admission
from speedstats.contests.checks import check_entries
from speedstats.contests.decisions import Decision, Verdict, change_decisions, read_decisions
from speedstats.contests.entries import Entry, entries_of
from speedstats.contests.games import SentGame
from speedstats.contests.parcels import Parcel, read_parcels, replay_of
from speedstats.contests.results import Placed, place, ranked
from speedstats.contests.rules import Rules, read_rules
from speedstats.errors import FileError, LibraryError, SpeedstatsError, UsageError, quoted
from speedstats.game import Run
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.importing import NO_REPLAYS_HERE
from speedstats.library.queries import Day, Filters
from speedstats.views.scope import Scope, WhyEmpty
from speedstats.workers import OnProgress

if TYPE_CHECKING:
    import pandas as pd

_FROM_A_ROW = ["program", "game_mode", "level", "result", "time_s", "bbbv", "started_at", "id"]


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
        """These games do not count. The name of an entry stands for all its games."""
        return self._decide(games, "exclude", checked_reason(reason))

    def admit(self, *games: str, reason: str) -> "Contest":
        """These games count, whatever was found. The name of an entry stands for its marked games."""
        return self._decide(games, "admit", checked_reason(reason))

    def undecide(self, *games: str) -> "Contest":
        """Take back the decisions on these games, or on these entries."""
        return self._decide(games, None, "")

    def _decide(self, names: Sequence[str], verdict: Verdict | None, reason: str) -> "Contest":
        if self.is_own:
            raise UsageError(message("a decision is about a game in an entry"), message("give the entries"))
        changes = {
            game.id: verdict
            and Decision(verdict, reason, tuple(f.check for f in placed.findings_of[game.id]))
            for name in names
            for placed, game in self._meant(name, verdict)
        }
        change_decisions(self.library.disk, changes)
        entries = [placed.entry for placed in self.entrants]
        return replace(self, entrants=_entrants(entries, self.rules, self.library))

    def _meant(self, name: str, verdict: Verdict | None) -> list[tuple[Placed, SentGame]]:
        for placed in self.entrants:
            if placed.entry.name == name:
                if games := placed.games_in("marked") if verdict == "admit" else placed.games:
                    return [(placed, game) for game in games]
                cause = message("no game of {entry} waits for a decision", entry=quoted(name))
                raise UsageError(cause, message("give a game's number or its file's name"))
        return [self.find(name)]

    def __repr__(self) -> str:
        return f"<Contest of {len(self.entrants)} entries, by the rules {self.rules.name!r}>"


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
) -> Contest:
    """Score a tournament, and check its games. `rules` is "golden-sheep", "weekly" or a TOML file.

    Several archives or folders are one entry each. A single folder has an entry for each archive or folder
    in it, and for each player of its loose replays. With no path, the library's own games are scored.
    """
    library = Library() if library is None else library
    chosen = read_rules(rules or "golden-sheep").given(token, since, until)
    if not paths:
        return own_contest(library, chosen)
    results = scored(read_parcels(paths, progress), chosen, library)
    if not results.entrants:
        raise FileError(NO_REPLAYS_HERE, message("check the folder"), file=os.fspath(paths[0]))
    return results


def scored(parcels: Sequence[Parcel], rules: Rules, library: Library, title: str | None = None) -> Contest:
    other_files = sum(parcel.other_files for parcel in parcels if not parcel.is_entry)
    entrants = _entrants(entries_of(parcels, rules.token), rules, library)
    return Contest(rules, entrants, library, title, other_files)


def _entrants(entries: Sequence[Entry], rules: Rules, library: Library) -> list[Placed]:
    decisions = read_decisions(library.disk)
    checked = zip(entries, check_entries(entries, rules), strict=True)
    return ranked([place(entry, games, findings, rules, decisions) for entry, (games, findings) in checked])


def own_contest(library: Library, rules: Rules) -> Contest:
    """Games from a history count too. Drills, and other modes that the rules do not allow, do not."""
    rows = library.select(Filters(), mine=True).select([*_FROM_A_ROW, "file_name", "spelling"]).to_pylist()
    games = [
        SentGame(
            file=row.pop("file_name") or row["id"], player=row.pop("spelling"), game_key=row["id"], **row
        )
        for row in rows
        if row["time_s"] is not None and (row["game_mode"] or "standard") in rules.modes
    ]
    if not rows:
        return Contest(rules, [], library, is_own=True, why_empty=Scope(library).why_empty())
    entry = Entry(library.folder.name, games)
    return Contest(rules, ranked([place(entry, *admission(games, rules), rules, {})]), library, is_own=True)
