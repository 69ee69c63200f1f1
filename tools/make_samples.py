"""Remake the files in sample_replays/: `python -m tools.make_samples`."""

import random
import struct
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from speedstats import analyze
from speedstats.formats.writing import encode
from speedstats.game import Board, Events, EventType, Result, Run, deal
from tools import encoders
from tools.simulator import Player, simulate

FOLDER = Path(__file__).parent.parent / "sample_replays"

FLAGGER = Player(name="Simulated Flagger", one_five_share=0.9, think_ms=140)
NON_FLAGGER = Player(name="Simulated Non-flagger", style="NF", pointer_speed=1.2, think_ms=100)
LEARNER = Player(
    name="Simulated Learner",
    one_five_share=0.1,
    pointer_speed=0.7,
    think_ms=350,
    pattern_ms=900,
    wasted_click_rate=0.2,
    unused_flag_rate=0.25,
    detour_rate=0.1,
    needless_guess_rate=0.02,
    misread_rate=0.03,
)


@dataclass(frozen=True)
class Sample:
    name: str
    level: str | tuple[int, int, int]
    player: Player
    result: Result
    started_at: str


SAMPLES = (
    Sample("run.json", "expert", FLAGGER, "won", "2026-03-01 19:04:11"),
    Sample("beginner_fl_won.rawvf", "beginner", LEARNER, "won", "2026-01-05 17:42:30"),
    Sample("beginner_nf_won.mvf", "beginner", NON_FLAGGER, "won", "2026-01-11 09:15:02"),
    Sample("beginner_9x9_nf_won.json", "beginner_9x9", NON_FLAGGER, "won", "2026-01-17 21:30:48"),
    Sample("intermediate_fl_won.rmv", "intermediate", FLAGGER, "won", "2026-01-24 14:08:19"),
    Sample("intermediate_nf_lost.evf", "intermediate", NON_FLAGGER, "lost", "2026-01-30 20:51:07"),
    Sample("intermediate_fl_unfinished.json", "intermediate", LEARNER, "unfinished", "2026-02-03 12:26:55"),
    Sample("expert_nf_won.avf", "expert", NON_FLAGGER, "won", "2026-02-09 22:13:40"),
    Sample("expert_fl_lost.avf", "expert", FLAGGER, "lost", "2026-02-14 18:37:23"),
    Sample("expert_fl_won.evf", "expert", FLAGGER, "won", "2026-02-20 19:59:36"),
    Sample("custom_fl_won.rmv", (20, 12, 45), LEARNER, "won", "2026-02-25 16:20:14"),
)

_ENCODERS: dict[str, Callable[[Run], bytes]] = {"avf": encoders.avf, "rmv": encoders.rmv, "mvf": encoders.mvf}
_GIVE_UP_S = 25


def play(sample: Sample) -> Run:
    """The first seed's game that ends as the sample should, with a good part of the board solved."""
    started_at = datetime.fromisoformat(sample.started_at)
    give_up_s = _GIVE_UP_S if sample.result == "unfinished" else float("inf")
    runs = (
        simulate(
            sample.level, sample.player, f"{sample.name} {n}", started_at=started_at, give_up_s=give_up_s
        )
        for n in count()
    )
    fitting = (g for g in map(analyze, runs) if g.result == sample.result and 3 * g.bbbv_solved >= g.bbbv)
    return next(fitting).run.replace(utc_offset_min=60)


def typed() -> Run:
    """A log short enough to type: whole clicks, in columns and rows."""
    board = Board.from_rows([".....", ".....", "*....", "...*.", ".*..."])
    clicks = [
        (0, EventType.LEFT, 4, 0),
        (900, EventType.RIGHT, 0, 2),
        (1300, EventType.CHORD, 1, 2),
        (2100, EventType.RIGHT, 3, 3),
        (2500, EventType.CHORD, 4, 2),
        (3000, EventType.CHORD, 4, 3),
        (3700, EventType.LEFT, 2, 4),
        (4200, EventType.LEFT, 0, 4),
    ]
    return Run(board, Events.of(clicks), player="Simulated Typist")


def mbf(board: Board) -> bytes:
    mines = bytes(part for cell, mine in enumerate(board.layout) if mine for part in board.xy(cell))
    return struct.pack(">BBH", board.width, board.height, board.mines) + mines


def made_up_ranking(players: int = 60) -> bytes:
    """Totals from 45 to 220 s, thin at both ends as a club's are, each shared unevenly among the levels."""
    draw = random.Random("made_up_ranking.csv").random
    shares = sorted([0, 1, *((draw() + draw()) / 2 for _ in range(players - 2))])
    lines = ["Rank,Name,Beginner,Intermediate,Expert,Total"]
    for rank, share in enumerate(shares, 1):
        total = round(4500 * (220 / 45) ** share)
        beginner, intermediate = round(total * (0.02 + 0.025 * draw())), round(total * (0.19 + 0.07 * draw()))
        hundredths = (beginner, intermediate, total - beginner - intermediate, total)
        lines.append(f"{rank},Made-up player {rank:02}," + ",".join(f"{h / 100:.2f}" for h in hundredths))
    return "".join(f"{line}\n" for line in lines).encode()


def sample_files() -> dict[str, bytes]:
    """Each sample's name and contents."""
    runs = {sample.name: play(sample) for sample in SAMPLES} | {"typed.json": typed()}
    files = {name: _encode(run, name.rpartition(".")[2]) for name, run in runs.items()}
    files["expert_board.mbf"] = mbf(deal(30, 16, 99, seed="expert_board.mbf"))
    return files | {"made_up_ranking.csv": made_up_ranking()}


def _encode(run: Run, format: str) -> bytes:
    return _ENCODERS[format](run) if format in _ENCODERS else encode(run, format)[0]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, data in sample_files().items():
        (FOLDER / name).write_bytes(data)
        print(f"{name}: {len(data):,} bytes")


if __name__ == "__main__":
    main()
