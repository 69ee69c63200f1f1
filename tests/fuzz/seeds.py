"""Sound files of each kind, for the fuzzer to damage: our own, and the corpus's where it is at hand."""

import json
import os
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

from speedstats import EventType, analyze
from speedstats.contests.rules import BUILT_IN, built_in_text
from tests.formats.evf_files import evf
from tests.formats.histories import saved_forms as histories
from tests.formats.rankings import saved_forms as rankings
from tests.formats.test_boards import EMOJI, FILE
from tests.formats.test_positions import BOXED
from tests.formats.test_reading import FILES
from tests.fuzz import stored
from tests.fuzz.requests import requests
from tests.library.archives import method, rar3, rar5, seven_zip
from tests.library.games import zipped

SAMPLES = Path(__file__).parents[2] / "sample_replays"


def _real(pattern, most_bytes=100_000):
    corpus = os.environ.get("SPEEDSTATS_CORPUS")
    files = sorted(Path(corpus).glob(pattern)) if corpus else []
    return [file.read_bytes() for file in files if file.stat().st_size <= most_bytes]


def replays():
    own = [file.read_bytes() for file in sorted(SAMPLES.glob("*_*_*.*")) if file.suffix != ".csv"]
    # The small ones count thrice, as damage to them is far more likely to hit something that matters.
    small = [*FILES.values(), (SAMPLES / "typed.json").read_bytes()]
    return [*small * 3, *own, *_real("formats/*.[!c]*")]


def boards():
    mbf = (SAMPLES / "expert_board.mbf").read_bytes()
    link = b"https://example.org/#/solve?b=0303&m=g2"
    return [mbf, mbf.hex(" ").encode(), bytes((3, 3, 0, 2, 2, 2, 0, 0)), FILE.encode(), EMOJI.encode(), link]


def positions():
    """Each follows its mine total, on a line of its own."""
    game = analyze(SAMPLES / "intermediate_fl_won.rmv")
    views = ["\n".join(game.game_at(game.time_s * share).view()) for share in (0.1, 0.5, 0.9)]
    own = [f"40\n{view}" for view in views] + [f"2\n{BOXED}", "2\n```\n_____\n11211\n.....\n```\n"]
    return [text.encode() for text in own] + [b"10\n" + data for data in _real("../positions/*.txt")]


def histories_():
    real = _real("histories/*") + _real("career/stats_csv.csv", 2**20)
    return [*histories.FILES.values(), *(b"\n".join(data.split(b"\n")[:12]) for data in real)]


_GAMES = {"a.avf": FILES["avf"], "玩家/b.json": FILES["json"], "c.csv": histories.FILES["stats_csv"]}


def archives():
    return [zipped(_GAMES), zipped({"inner.zip": zipped(_GAMES)}), _database()]


def rars():
    """Only the corpus has packed ones."""
    solid = rar3(_GAMES, flags=8), rar5({"old/": b""} | _GAMES, flags=4)
    real = sorted(_real("cup/entries/*.rar", 300_000), key=len)[:2]
    return [rar3(_GAMES), rar5(_GAMES), *solid, rar5({"inner.rar": rar3(_GAMES)})] * 2 + real


def seven_zips():
    """7-Zip packs the header too. Damage reaches more of one that is not packed."""
    methods = ("COPY", "LZMA", "LZMA2", "X86 LZMA2", "DEFLATE", "BZIP2", "PPMD", "ZSTD")
    chains = [[method(name) for name in one.split()] for one in methods]
    return [seven_zip(_GAMES), *(seven_zip(_GAMES, packed_header=False, filters=chain) for chain in chains)]


def rules():
    top = 'name = "杯"\ntoken = "G1"\nsince = 2025-03-01\nuntil = "2025-03"\nwithin_hours = 1.5\n'
    lists = 'programs = ["Arbiter"]\nmodes = ["standard", "no_guess"]\n'
    own = f"{top}{lists}[beginner]\nbest = 2\nmost_s = 60.5\nleast_bbbv = 2\n"
    return [text.encode() for text in (own, own, *map(built_in_text, BUILT_IN))]


def _database():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA page_size=512")
        database.execute(
            "CREATE TABLE history (replay_id INTEGER PRIMARY KEY, raw_data, game_state, level, mode, nf, "
            '"row", "column", mine_num, rtime, start_time, bbbv, bbbv_solved)'
        )
        database.executemany(
            "INSERT INTO history VALUES (NULL, ?, 5, 5, 0, 1, 16, 30, 99, 7.125, 1700000000000000, 150, 12)",
            [(evf(4),), (zlib.compress(evf(3)),), (None,)],
        )
        database.commit()
        return database.serialize()


def rankings_():
    rows = rankings.rows_of(SAMPLES / "made_up_ranking.csv")[:8]
    sparse = b"rank,total\n1,40.5\n10,55\n100,80.25\n"
    return [*(form(rows)[-1] for form in rankings.FORMS.values()), sparse, *_real("rankings/*")]


def messages():
    """Each is a page's whole visit, a message a line."""

    def mouse(t_ms, x, y, *types):
        return {"op": "mouse", "game": 1, "events": [[t_ms, int(kind), 16 * x, 16 * y] for kind in types]}

    left, right = (EventType.LEFT_DOWN, EventType.LEFT_UP), (EventType.RIGHT_DOWN, EventType.RIGHT_UP)
    clicks = [
        mouse(5, 1, 1, EventType.MOVE, *left),
        mouse(300, 0, 0, *right),
        mouse(700, 2, 2, right[0], *left, right[1]),
        *(mouse(900 + 10 * x, x, 0, *left) for x in range(4)),
    ]
    openers = [
        {"op": "new", "size": [9, 9, 10], "bbbv": [2, 70], "seed": "1", "question_marks": True},
        {"op": "new", "size": [5, 4, 2], "seed": "x", "no_guess": True, "left_chord": True},
        {"op": "new", "board": "text", "text": "?b=0303&m=g2"},
        {"op": "new", "board": "file", "file": "AwMAAgICAAA="},
        {"op": "next", "trainer": True},
        {"op": "next", "trainer": False, "left_chord": True},
    ]
    again = {"op": "new", "board": "again"}
    visits = ([first, *clicks, again if first["op"] == "new" else first] for first in openers)
    return ["\n".join(map(json.dumps, visit)).encode() for visit in visits]


def expressions():
    texts = (
        "ioe > 0.5 and 1 <= bbbv < 130 or not rankable",
        "level in ('expert', 'beg') and 'ada' in player and style != \"NF\"",
        "'2024' < started_at <= '2025-03-01' and hour(started_at) not in [0, 1] and zini is not None",
        "round(max(bbbv_per_s * ioe, 0.1, -time_s) ** 1.7, 2) / log(clicks % 7 + 2, 2) // 1",
        "sqrt(abs(3BV/s - 2)) if result == 'won' else wasted_clicks / exp(1e2)",
        "（效率＞＝90％）＆player＝“Ada”",
    )
    return [text.encode() for text in texts]


_KINDS = {
    "replays": replays,
    "boards": boards,
    "positions": positions,
    "histories": histories_,
    "archives": archives,
    "rankings": rankings_,
    "messages": messages,
    "rars": rars,
    "seven_zips": seven_zips,
    "rules": rules,
    "expressions": expressions,
    "requests": requests,
}


@cache
def seeds(kind):
    if store := (stored.STORES | stored.CACHES).get(kind):
        return [store.read(stored.made().library)]
    return _KINDS[kind]()
