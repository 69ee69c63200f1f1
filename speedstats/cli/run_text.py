"""What `analyze` prints: a summary for one run, a table for many."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from speedstats.analysis import Analysis, analyze_board, summary, tables
from speedstats.analysis.summary import UNKNOWN, Figures, number, percent, seconds
from speedstats.cli import output
from speedstats.game import Board, Run
from speedstats.metrics import Column

RUN_HEADS = (
    "Level",
    "Result",
    ">Time",
    ">3BV",
    ">3BV/s",
    ">Eff",
    ">Clicks",
    ">Wasted",
    ">1.5",
    "Style",
    "Rankable",
)


@dataclass(frozen=True)
class Report:
    """All that is printed about one file, without the events that it came from."""

    figures: Figures
    warnings: Sequence[str] = ()
    details: dict[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return {**self.figures, **self.details, "warnings": self.warnings}


def report(found: Run | Board, *, board: bool, clicks: bool) -> Report:
    if isinstance(found, Board):
        return Report(analyze_board(found), details={"board": found.view()} if board else {})
    game = Analysis(found)
    details: dict[str, Any] = {"board": game.view()} if board else {}
    if clicks:
        details["click_table"] = tables.click_rows(game.replay)
    return Report(game.figures() | {"why_not_rankable": game.why_not_rankable}, game.warnings, details)


def show(reports: Sequence[tuple[str, Report]]) -> None:
    if len(reports) > 1 and not any(report.details for _, report in reports):
        output.table((*RUN_HEADS, "File"), [(*run_cells(report.figures), name) for name, report in reports])
        return
    for index, (name, report) in enumerate(reports):
        if index:
            output.say()
        _show_one(name, report)


def show_stored(rows: Iterable[Figures], sorted_by: Column) -> None:
    """Rows of the library. A metric that they are sorted by is shown even if it usually is not."""
    usual = ("id", "started_at", "level", "result", "time_s", "bbbv", "bbbv_per_s", "ioe", "clicks", "player")
    extra = [] if sorted_by.name in usual else [sorted_by]

    def cells(f: Figures) -> tuple[object, ...]:
        when = f"{f['started_at']:%Y-%m-%d %H:%M}" if f["started_at"] else UNKNOWN
        values = [
            UNKNOWN if (v := f[c.name]) is None else number(v) if c.type == "float" else v for c in extra
        ]
        return f["id"], when, *run_cells(f), *values, "yes" if f["replay"] else "no", f["player"] or ""

    output.table(
        ("Id", "Started", *RUN_HEADS, *(f">{c.label}" for c in extra), "Replay", "Player"), map(cells, rows)
    )


def run_cells(f: Figures) -> tuple[str, ...]:
    """A run, or a bare board, under `RUN_HEADS`."""
    result, clicks, effective = f.get("result"), f.get("clicks"), f.get("clicks_effective")
    solved = f.get("bbbv_solved")
    return (
        summary.board_title(f),
        result or "board",
        seconds(f.get("time_s")),
        ("" if result == "won" or solved is None else f"{solved}/") + number(f["bbbv"], 0),
        number(f.get("bbbv_per_s")),
        percent(f.get("ioe")),
        number(clicks, 0),
        number(None if clicks is None or effective is None else clicks - effective, 0),
        number(f.get("one_five_clicks"), 0),
        f.get("play_style") or UNKNOWN,
        UNKNOWN if result is None else "yes" if f["rankable"] else "no",
    )


def _show_one(name: str, report: Report) -> None:
    f = report.figures
    played = "result" in f
    output.say(summary.headline(f) if played else f"{summary.board_title(f)} board", bold=True)
    output.say(name)
    if played and (byline := summary.byline(f)):
        output.say(byline)
    output.say()
    output.table(("", "", ""), summary.lines(f) if played else [summary.board_line(f)], strong=1)
    if "board" in report.details:
        output.say()
        for row in report.details["board"]:
            output.say(row)
    if "click_table" in report.details:
        output.say()
        output.table(
            (">Time", "Click", ">x", ">y", "Effect"), map(_click_cells, report.details["click_table"])
        )


def _click_cells(click: Figures) -> tuple[object, ...]:
    effect = click["effect"]
    if effect == "open":
        effect = f"opens {summary.counted(click['opened'], 'cell')}" + (
            f", 3BV +{click['bbbv']}" if click["bbbv"] else ""
        )
    kind = "chord (1.5)" if click["one_five"] else click["kind"]
    return f"{click['t_ms'] / 1000:.3f}", kind, click["x"], click["y"], effect
