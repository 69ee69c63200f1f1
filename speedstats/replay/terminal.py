"""What `analyze` and `runs` print: a summary for one game, a table for many."""

from collections.abc import Iterable, Sequence

from speedstats.language import _, pgettext
from speedstats.metrics import Column
from speedstats.replay import text as wording
from speedstats.replay.summary import GameSummary
from speedstats.replay.text import Figures
from speedstats.ui import terminal as output
from speedstats.ui.names import column_label
from speedstats.ui.numbers import UNKNOWN, figure, minute, number, percent, seconds


def show(games: Sequence[tuple[str, GameSummary]], *, details: bool) -> None:
    if len(games) > 1 and not details and not any(game.extras for name, game in games):
        output.table((*_heads(), _("File")), [(*_cells(game.figures), name) for name, game in games])
        return
    for index, (name, game) in enumerate(games):
        if index:
            output.say()
        _show_one(name, game, details)


def show_stored(rows: Iterable[Figures], sorted_by: Column) -> None:
    """Rows of the library. A metric that they are sorted by is shown even if it usually is not."""
    from speedstats.ui.names import player_name

    usual = ("id", "started_at", "level", "result", "time_s", "bbbv", "bbbv_per_s", "ioe", "clicks", "player")
    extra = [] if sorted_by.name in usual else [sorted_by]

    def cells(f: Figures) -> tuple[object, ...]:
        values = [_value(column.name, f[column.name]) for column in extra]
        return (
            f["id"],
            minute(f["started_at"]),
            *_cells(f),
            *values,
            wording.yes_or_no(f["replay"]),
            player_name(f["player"]) if f["player"] else "",
        )

    extra_heads = (">" + column_label(column) for column in extra)
    output.table((_("Id"), _("Started"), *_heads(), *extra_heads, _("Replay"), _("Player")), map(cells, rows))


def _value(key: str, value: object) -> object:
    if isinstance(value, bool):
        return wording.yes_or_no(value)
    return figure(key, value) if value is None or isinstance(value, float) else value


def _heads() -> tuple[str, ...]:
    figures = _("Time"), _("3BV"), _("3BV/s"), _("Eff"), _("Clicks"), _("Wasted"), "1.5"
    return _("Level"), _("Result"), *(">" + head for head in figures), _("Style"), _("Rankable")


def _cells(f: Figures) -> tuple[str, ...]:
    """A game, or a bare board, under `_heads`."""
    result, clicks, effective = f.get("result"), f.get("clicks"), f.get("clicks_effective")
    solved = f.get("bbbv_solved")
    return (
        wording.board_title(f),
        wording.result_name(result) if result else _("board"),
        seconds(f.get("time_s")),
        ("" if result == "won" or solved is None else f"{solved}/") + number(f["bbbv"], 0),
        number(f.get("bbbv_per_s")),
        percent(f.get("ioe")),
        number(clicks, 0),
        number(None if clicks is None or effective is None else clicks - effective, 0),
        number(f.get("one_five_clicks"), 0),
        f.get("play_style") or UNKNOWN,
        UNKNOWN if result is None else wording.yes_or_no(f["rankable"]),
    )


def _show_one(name: str, game: GameSummary, details: bool) -> None:
    f = game.figures
    title = wording.headline(f) if game.played else _("{level} board").format(level=wording.board_title(f))
    output.say(title, bold=True)
    output.say(name)
    if game.played and (byline := wording.byline(f)):
        output.say(byline)
    output.say()
    lines = wording.lines(f, details=details) if game.played else [wording.board_line(f)]
    output.table(("", "", ""), lines, strong=1)
    if "board" in game.extras:
        output.say()
        for row in game.extras["board"]:
            output.say(row)
    if "click_table" in game.extras:
        output.say()
        heads = ">" + pgettext("a moment in a game", "Time"), _("Click"), ">x", ">y", _("Effect")
        output.table(heads, map(_click_cells, game.extras["click_table"]))


def _click_cells(click: Figures) -> tuple[object, ...]:
    kind = _("chord (1.5)") if click["one_five"] else wording.click_name(click["kind"])
    return number(click["t_ms"] / 1000, 3), kind, click["x"], click["y"], wording.click_effect(click)
