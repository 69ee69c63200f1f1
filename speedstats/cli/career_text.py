"""What `bests` and `progress` print."""

import pandas as pd

from speedstats import career
from speedstats.analysis.summary import UNKNOWN, counted, number, percent, seconds
from speedstats.career.overview import Progress
from speedstats.career.selection import metric_column, records, wins
from speedstats.career.wording import total_sentence
from speedstats.cli import output
from speedstats.game.levels import level_title
from speedstats.wording.numbers import day


def _title(level: str, size: str | None) -> str:
    return f"{level_title(level)} {size or ''}".strip()


def show_bests(runs: pd.DataFrame, top: int, *, total: bool, all_wins: bool, as_json: bool) -> None:
    overall, styled = (
        records(career.bests(runs, by_style=by, top=top, all_wins=all_wins)) for by in (False, True)
    )
    summed = career.best_total(runs, all_wins=all_wins)
    rows = []
    for best in overall:
        styles = {
            row["style"]: row
            for row in styled
            if (row["level"], row["size"]) == (best["level"], best["size"])
        }
        if as_json:
            output.emit(
                best | {"styles": styles, "total_s": summed.total_s, "total_beginner": summed.beginner}
            )
        title = _title(best["level"], best["size"])
        if len(styles) == 1 and next(iter(styles.values()))["wins"] == best["wins"]:
            rows.append((title, next(iter(styles)), best))
        else:
            rows += [(title, "all", best), *(("", style, row) for style, row in styles.items())]
    if as_json:
        return
    output.table(
        (
            "Level",
            "Style",
            ">Time",
            ">3BV",
            "Date",
            "Id",
            ">Best 3BV/s",
            ">Best eff",
            f">Mean of {top}",
            ">Wins",
        ),
        [
            (
                *(title, style, seconds(row["time_s"]), number(row["bbbv"], 0)),
                *(day(row["started_at"]), row["id"], number(row["bbbv_per_s"]), percent(row["ioe"])),
                *(number(row["mean_of_best_s"]), f"{row['wins']:,}"),
            )
            for title, style, row in rows
        ],
        strong=2,
    )
    if total:
        output.say()
        output.say(total_sentence(summed), bold=True)


def note_faster_wins(runs: pd.DataFrame) -> None:
    best = wins(runs).groupby("level")["time_s"].min()
    every = wins(runs, all_wins=True)
    if faster := int((every["time_s"] < every["level"].map(best).astype(float)).sum()):
        output.note(f"Left out as not rankable: {counted(faster, 'faster win')}. --all counts every win.")


def show_history(runs: pd.DataFrame, level: str, metric: str, *, all_wins: bool, as_json: bool) -> None:
    column = metric_column(metric)
    rows = records(career.record_history(runs, level, metric, all_wins=all_wins, dateless=True))
    show = seconds if column.name == "time_s" else number
    cells = [
        (
            day(r["started_at"]),
            show(r[column.name]),
            show(r["gain"]),
            number(r["bbbv"], 0),
            r["win_number"],
            r["id"],
        )
        for r in rows
    ]
    heads = ("Date", f">{column.label}", ">Gain", ">3BV", ">Win", "Id")
    output.section(f"{level_title(level)} records", heads, cells, rows if as_json else None)


def show_per_bbbv(runs: pd.DataFrame, level: str, *, all_wins: bool, as_json: bool) -> None:
    rows = records(career.best_per_bbbv(runs, level, all_wins=all_wins))
    cells = [
        (
            r["bbbv"],
            seconds(r["time_s"]),
            number(r["bbbv_per_s"]),
            r["wins"],
            day(r["started_at"]),
            r["id"],
        )
        for r in rows
    ]
    heads = (">3BV", ">Time", ">3BV/s", ">Wins", "Date", "Id")
    output.section(f"{level_title(level)} bests by 3BV", heads, cells, rows if as_json else None)


def show_progress(p: Progress) -> None:
    best = f", best {seconds(p.best_s)} s" if p.wins else ""
    output.say(f"{_title(p.level, p.size)}: {counted(p.wins, 'win')}{best}", bold=True)
    lines = career.findings(p)
    if len(p.averages):
        lines["Averages"] = ", ".join(
            f"{row['average']} {row['current_s']:.2f} (best {row['best_s']:.2f})"
            for row in records(p.averages)
        )
    output.paragraphs(lines)
    if len(p.barriers):
        rows = records(p.barriers)
        output.say()
        output.table(
            ("Barrier", *(f">sub-{row['under_s']}" for row in rows)),
            [
                ("Wins", *(f"{row['wins']:,}" for row in rows)),
                ("First", *(day(row["first_at"]) if row["wins"] else UNKNOWN for row in rows)),
            ],
        )
    output.say()
