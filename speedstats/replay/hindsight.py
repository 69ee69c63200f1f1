"""The best plan and the lost clicks of a game, as a page draws them."""

from typing import cast

from speedstats.analysis import Analysis
from speedstats.analysis.efficiency import LostClicks
from speedstats.planner import LostClick, PlannedClick
from speedstats.replay import clicks_text
from speedstats.replay.clicks import opened_by_better
from speedstats.replay.frames import frames
from speedstats.replay.marks import Better, Mark, Step, ring
from speedstats.replay.page_data import Frames, Hindsight, Plan


def hindsight_data(game: Analysis, found: LostClicks) -> Hindsight:
    board, least = game.board, found.least

    def step(click: PlannedClick) -> Step:
        return Step(type=click.type, cell=click.y * board.width + click.x)

    def mark(lost: LostClick) -> Mark:
        opened = opened_by_better(game.replay, lost)
        return Mark(
            t_ms=lost.t_ms,
            click=lost.index,
            text=clicks_text.lost_click(lost),
            rings=[ring(board, (lost.x, lost.y), "played")],
            better=Better(steps=[*map(step, lost.better)], opens=[*opened], looks="".join(opened.values())),
        )

    def plan() -> Plan:
        run = cast(Frames, frames(Analysis(least.to_run())))
        return Plan(run=run, steps=[*map(step, least.plan)], texts=clicks_text.plan_steps(least))

    return Hindsight(
        lines=clicks_text.lines(game, found),
        note=clicks_text.note(found),
        lost=[*map(mark, found.lost)],
        plan=plan() if least.plan else None,
    )
