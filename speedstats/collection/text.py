"""The library's imports and players, and what an import, an undo or a removal did."""

from collections.abc import Iterator, Sequence

from speedstats.language import Message, _, message, ngettext, nmessage
from speedstats.library import ImportSummary
from speedstats.library.imports import PastImport, UndoneImport
from speedstats.library.names import NameGroup
from speedstats.library.owners import Change
from speedstats.library.schema import Row
from speedstats.replay.text import headline
from speedstats.ui.blocks import Block, GameLink, Lead, Table, Text
from speedstats.ui.names import level_name, player_name
from speedstats.ui.numbers import day, listed, number, percent, seconds, sentences

_MOST_NAMES = 10


def describe_import(summary: ImportSummary, *, rival: bool, with_ids: bool = True) -> list[Block]:
    """`with_ids` is for a front where a best cannot lead to its game."""
    return [
        Lead(imported(summary)),
        Text([*_import_notes(summary, rival=rival)]),
        Text([GameLink(new_best(best, with_id=with_ids), best["id"]) for best in summary.new_bests]),
    ]


def describe_imports(imports: Sequence[PastImport]) -> list[Block]:
    rows = [
        (str(one.id), day(one.imported_at), f"{one.runs:,}", f"{one.mine:,}", _source(one)) for one in imports
    ]
    return [Table((">" + _("Id"), _("Date"), ">" + _("Games"), ">" + _("Yours"), _("From")), rows)]


def _source(past: PastImport) -> str:
    return _("Played in speedstats") if past.source == "speedstats play" else past.source


def describe_players(players: Sequence[Row]) -> list[Block]:
    heads = _("Name"), _("Whose"), ">" + _("Games"), ">" + _("Spellings"), _("First game"), _("Last game")
    rows = [
        (
            player_name(row["player"]),
            owner_name(row["owner"]),
            f"{row['runs']:,}",
            str(len(row["spellings"]) or ""),
            day(row["first"]),
            day(row["last"]),
        )
        for row in players
    ]
    return [Table(heads, rows)]


def imported(summary: ImportSummary) -> str:
    """The answer to "did it work?"."""
    s, held = summary, len(summary.questions)
    failed = s.failed - sum(len(question.doubts) for question in s.questions)
    counts = {
        "merged": ngettext(
            "{n:,} game now has both its replay and its history row.",
            "{n:,} games now have both their replay and their history row.",
            s.merged,
        ),
        "duplicates": ngettext(
            "{n:,} game was already there.", "{n:,} games were already there.", s.duplicates
        ),
        "removed": ngettext(
            "{n:,} game stays out, because you removed it.",
            "{n:,} games stay out, because you removed them.",
            s.removed,
        ),
        "failed": ngettext(
            "{n:,} file or row could not be read.", "{n:,} files or rows could not be read.", failed
        ),
    }
    added = ngettext("Added {n:,} game.", "Added {n:,} games.", s.added).format(n=s.added)
    waiting = ngettext("{n:,} table waits for your answer.", "{n:,} tables wait for your answer.", held)
    numbers = {"merged": s.merged, "duplicates": s.duplicates, "removed": s.removed, "failed": failed}
    told = (text.format(n=n) for key, text in counts.items() if (n := numbers[key]))
    return sentences(added, *told, waiting.format(n=held) if held else None)


def _import_notes(summary: ImportSummary, *, rival: bool) -> Iterator[str]:
    if total := sum(summary.skipped.values()):
        other = _("other")
        kinds = listed(f"{count:,} {kind or other}" for kind, count in summary.skipped.items())
        text = ngettext(
            "Skipped {n:,} file that has no games: {kinds}.",
            "Skipped {n:,} files that have no games: {kinds}.",
            total,
        )
        yield text.format(n=total, kinds=kinds)
    if summary.skipped and not (summary.ids or summary.duplicates or summary.removed or summary.failed):
        yield _("To see why a file was skipped, import that file alone.")
    for name in summary.read_anew:
        yield _("You imported {file} before, with other settings. The new ones now count.").format(file=name)
    if n := summary.withdrawn:
        text = ngettext(
            "{n:,} game from the earlier import was replaced.",
            "{n:,} games from the earlier import were replaced.",
            n,
        )
        yield text.format(n=n)
    if summary.read_anew or summary.withdrawn:
        yield message("You can take this import back.").settled_by("undo_import", id=summary.import_id)
    yield from _owners(summary, rival)


def _owners(summary: ImportSummary, rival: bool) -> Iterator[str]:
    """Whose the games are, wherever that is not simply the user."""
    names = sorted(summary.rivals)
    names_shown = some_names(names)
    if rival and names:
        yield _("These games are a rival's: {names}").format(names=names_shown)
    elif n := summary.owners.get("rival"):
        told = nmessage(
            "{n:,} of these games is a rival's ({names}), so it does not count as yours.",
            "{n:,} of these games are a rival's ({names}), so they do not count as yours.",
            n,
            names=names_shown,
        )
        is_whole = summary.import_id and len(summary.owners) == 1
        yield told.settled_by("claim", id=summary.import_id) if is_whole else told.settled_by("players")
    if rival and (n := summary.owners.get("me")):
        yield nmessage(
            "{n:,} game was yours already, and stays yours. You can give an earlier import to a rival.",
            "{n:,} games were yours already, and stay yours. You can give an earlier import to a rival.",
            n,
        ).settled_by("give_away", id="ID")
    if n := summary.owners.get("unknown"):
        yield waiting(n).settled_by("players")


def waiting(n: int) -> Message:
    return nmessage(
        "{n:,} game counts for no best until you say whose it is.",
        "{n:,} games count for no best until you say whose they are.",
        n,
    )


def some_names(names: Sequence[str]) -> str:
    return listed([*map(player_name, names[:_MOST_NAMES]), *["..."] * bool(names[_MOST_NAMES:])])


def owner_name(owner: str) -> str:
    return {"me": _("yours"), "rival": _("rival"), "unknown": _("not said yet")}[owner]


def given(change: Change, *, rival: bool) -> str:
    return _now_whose(change.games, rival) if change.games else _("No game has changed its owner.")


def chosen(own: int, others: int) -> str:
    """What became of the games that waited."""
    return sentences(*(_now_whose(n, rival) for n, rival in ((own, False), (others, True)) if n))


def _now_whose(n: int, rival: bool) -> str:
    if rival:
        return ngettext("{n:,} game is now a rival's.", "{n:,} games are now a rival's.", n).format(n=n)
    return ngettext("{n:,} game is now yours.", "{n:,} games are now yours.", n).format(n=n)


def new_best(best: Row, *, with_id: bool = True) -> str:
    text = sentences(
        _("New {level} best: {time} s ({id}).") if with_id else _("New {level} best: {time} s."),
        _("Your old best was {old} s.") if best["previous_s"] else None,
    )
    times = {"time": seconds(best["time_s"]), "old": seconds(best["previous_s"])}
    return text.format(level=level_name(best["level"]), id=best["id"], **times)


def game_in_a_line(game: Row) -> str:
    """For a game that was saved a moment ago."""
    text = _("{game}. 3BV {bbbv}, {speed} 3BV/s, efficiency {efficiency}.")
    figures = {
        "bbbv": number(game["bbbv"], 0),
        "speed": number(game["bbbv_per_s"]),
        "efficiency": percent(game["ioe"]),
    }
    n = game["one_five_clicks"]
    technique = _("1.5 clicks: {n}.").format(n=n) if n else None
    return sentences(text.format(game=headline(game), **figures), technique)


def undone(past: UndoneImport) -> str:
    out, staying, back = past.taken_out, past.runs - past.taken_out, past.brought_back
    stay = ngettext(
        "{n:,} game stays, because another import has it too.",
        "{n:,} games stay, because another import has them too.",
        staying,
    )
    came = ngettext(
        "{n:,} game from an earlier import is back.", "{n:,} games from an earlier import are back.", back
    )
    return sentences(
        _("Import {id} ({source}) is taken back.").format(id=past.id, source=_source(past)),
        ngettext("{n:,} game left the library.", "{n:,} games left the library.", out).format(n=out),
        stay.format(n=staying) if staying > 0 else None,
        came.format(n=back) if back else None,
    )


def removed(ids: Sequence[str], games: Sequence[Row] = ()) -> Message:
    """It names the `games`, if they are given."""
    told = nmessage(
        "Removed {n:,} game. You can bring it back.",
        "Removed {n:,} games. You can bring them back.",
        len(ids),
    )
    if len(games) == 1:
        told = message("Removed this game: {game}. You can bring it back.", game=headline(games[0]))
    return told.settled_by("restore", ids=" ".join(ids))


def marked(ids: Sequence[str], counted: bool | None, note: str | None, games: Sequence[Row] = ()) -> str:
    """It names the `games` with their ids, as `pb:expert` may mean another game now."""
    n = len(ids)
    counting = {
        None: "",
        True: ngettext("{n:,} game is counted.", "{n:,} games are counted.", n),
        False: ngettext("{n:,} game is not counted.", "{n:,} games are not counted.", n),
    }[counted]
    noting = None if note is None else _("The note is saved.") if note.strip() else _("The note is gone.")
    return "  ".join([*(f"{g['id']}  {headline(g)}" for g in games), sentences(counting.format(n=n), noting)])


def whose_question(names: int) -> str:
    return _("Is this name yours?") if names == 1 else _("Which of these names are yours?")


def name_question(group: NameGroup) -> str:
    if group.owner == "unknown":
        return whose_question(len(group.names))
    text = _("Are these names one player? If so, we show them all as {name}.")
    if not group.spelled_alike:
        text = _("Are all these names yours? If so, we show them all as {name}.")
    return text.format(name=group.names[0])


def restored(ids: Sequence[str]) -> str:
    if not ids:
        return _("There is no removed game to bring back.")
    return ngettext("Brought back {n:,} game.", "Brought back {n:,} games.", len(ids)).format(n=len(ids))


def rebuilt(games: int, zone: str) -> str:
    text = ngettext(
        "Read {n:,} game again. Your time zone is {zone}.",
        "Read {n:,} games again. Your time zone is {zone}.",
        games,
    )
    return text.format(n=games, zone=zone)
