"""The names that a library's games are shown under, and what the user can say of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.errors import LibraryError, UsageError, quoted
from speedstats.filters import Filters
from speedstats.formats.fields import UNNAMED_RIVAL
from speedstats.language import message
from speedstats.library import commits, queries, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Manifest, Said, Whose
from speedstats.library.names import NameGroup, open_questions
from speedstats.library.owners import Change
from speedstats.library.schema import Row
from speedstats.library.table import RunTable

_MOST_LETTERS = 200


def _of(runs: pa.Table, column: str, value: str | None) -> pa.Table:
    return runs.filter(schema.is_in(runs[column], [value]))


def games_by_name(runs: pa.Table) -> dict[Whose, Counter[str]]:
    """Each owner's named games."""
    runs = runs.select(["owner", "player"]).drop_null()
    counted = {whose: pc.value_counts(_of(runs, "owner", whose)["player"]) for whose in get_args(Whose)}
    return {
        whose: Counter({n["values"]: n["counts"] for n in one.to_pylist()}) for whose, one in counted.items()
    }


def listed(runs: pa.Table) -> list[Row]:
    """The user's names first. A name that both they and a rival have is listed for each."""
    rows = []
    for whose in ("me", "unknown", "rival"):
        theirs = _of(runs.select(["owner", "player", "spelling", "started_at"]), "owner", whose)
        for name, _ in Counter(theirs["player"].to_pylist()).most_common():
            games = _of(theirs, "player", name)
            first, last = pc.min_max(games["started_at"]).as_py().values()
            spelled = [name, *sorted(set(queries.names(games, "spelling")) - {name})] if name else []
            row = {"player": name, "runs": games.num_rows, "first": first, "last": last}
            rows.append(row | {"rival": whose != "me", "owner": whose, "spellings": spelled})
    return rows


def questions(table: RunTable) -> list[NameGroup]:
    games = games_by_name(table.runs)
    for names in games.values():
        del names[UNNAMED_RIVAL]
    apart = [commit.apart for commit in table.outline.standing_commits.values() if commit.apart]
    return open_questions({str(whose): names for whose, names in games.items()}, apart)


def checked_name(name: str) -> str:
    if (text := str(name).encode(errors="replace").decode().strip()) and len(text) <= _MOST_LETTERS:
        return text
    raise UsageError(message("this cannot be a name"), message("type 1 to 200 letters"))


def _shown(runs: pa.Table, texts: Iterable[str]) -> list[str]:
    """The name that each text means: one that is shown, a game's own, or a part of either."""
    known, chosen = queries.names(runs), []
    for text in texts:
        named = runs.select(["player", "spelling"])
        found = (
            [text] if text in known else queries.names(queries.select(named, Filters(player=text or "\0")))
        )
        if len(found) != 1:
            many = message("more than one name is like {name}", name=quoted(text))
            cause = many if found else message("no name is like {name}", name=quoted(text))
            raise UsageError(cause, message("give one whole name").settled_by("players"))
        chosen += found
    return list(dict.fromkeys(chosen))


def mark(disk: Disk, names: Sequence[str], whose: Whose) -> Change:
    with commits.transaction(disk) as library:
        return library.say([Said(whose, names=_shown(library.table.all_runs, names))])


def choose_mine(disk: Disk, names: Sequence[str]) -> Change:
    with commits.transaction(disk) as library:
        runs = library.table.all_runs
        mine = _shown(runs, names)
        others = [name for name in games_by_name(runs)["unknown"] if name not in mine]
        return library.say(
            [Said("me", names=mine, among="unknown"), Said("rival", names=others, among="unknown")],
            apart=mine[:1],  # so it is not asked next whether all the user's names are theirs
        )


def join(disk: Disk, names: Sequence[str]) -> Change:
    with commits.transaction(disk) as library:
        runs, journal = library.table.all_runs, library.journal
        if len(names := _shown(runs, names)) < 2:
            raise UsageError(message("it takes two names to join them"), message("give another name"))
        games = games_by_name(runs)
        # Where a name is both the user's and a rival's, the other names tell which is meant.
        sides = sorted(games, key=lambda whose: -sum(name in games[whose] for name in names))
        whose, *others = (next(side for side in sides if name in games[side]) for name in names)
        first = _of(_of(runs.select(["owner", "player", "commit"]), "owner", whose), "player", names[0])
        imports = sorted(set(filter(None, map(journal.import_of, pc.unique(first["commit"]).to_pylist()))))
        return library.say(
            [
                Said(None if side == whose else whose, names[0], names=[name], among=side, rests_on=imports)
                for name, side in zip(names[1:], others, strict=True)
            ]
        )


def part(disk: Disk, names: Sequence[str]) -> Change:
    with commits.transaction(disk) as library:
        runs = library.table.all_runs
        shown = _shown(runs, names)
        if not shown[1:]:
            spelled = queries.names(_of(runs.select(["player", "spelling"]), "player", shown[0]), "spelling")
            return library.say([Said(name="", names=shown)], apart=list(dict.fromkeys([*shown, *spelled])))
        mine = [name for name in shown if name in games_by_name(runs)["me"]]
        return library.say([Said("unknown", names=mine, among="me")] if mine[1:] else [], apart=shown)


def rename(disk: Disk, name: str, to: str, among: Whose | None) -> Change:
    with commits.transaction(disk) as library:
        runs = library.table.all_runs
        (name,) = _shown(runs, [name])
        if not among and sum(name in names for names in games_by_name(runs).values()) > 1:
            cause = message("both you and a rival have the name {name}", name=quoted(name))
            raise UsageError(cause, message("give the rival's import a name first").settled_by("name_import"))
        return library.say([Said(name=checked_name(to), names=[name], among=among)])


def take_back(disk: Disk, id: int) -> None:
    """A second time changes nothing."""
    with commits.transaction(disk) as library:
        commit = library.journal.commits.get(id)
        if not commit or commit.import_id or not (commit.said or commit.apart):
            raise LibraryError(
                message("there is no such change to take back"), message("say anew whose the games are")
            )
        if id in library.journal.standing_commits:
            library.commit(Manifest(undone=id))
