import json
import re
from datetime import datetime
from pathlib import Path

import jsonschema
import pytest

from speedstats import EventType, read
from speedstats.formats import json_run
from tests.formats.games import game, named, outcome, refusal

DOCS = Path(__file__).parents[2] / "docs"
CLICK = {"t_ms": 0, "type": "left", "x": 1, "y": 0}


def document(**changes):
    return json.dumps({"board": ["*.", ".."], "events": [CLICK], **changes}).encode()


def test_board_and_events_are_enough():
    run = read(document())
    assert (run.board.rows(), named(run), run.cell_size) == (["*.", ".."], [(0, "left", 1, 0)], 1)
    assert (run.start_ms, run.started_at, run.warnings) == (None, None, ())


def test_near_miss_of_a_key_warns_and_another_unknown_key_does_not():
    warnings = read(document(cellSize=16, mood="calm")).warnings
    assert warnings == ('"cellSize" is not used: did you mean "cell_size"?',)


@pytest.mark.parametrize(
    ("zone", "offset", "utc_only"), [("", None, False), ("-03:30", -210, False), ("Z", 0, True)]
)
def test_date_is_the_wall_clock_beside_its_offset(zone, offset, utc_only):
    run = read(document(started_at=f"2026-03-01T19:04:11{zone}"))
    assert run.started_at == datetime(2026, 3, 1, 19, 4, 11)
    assert (run.utc_offset_min, run.utc_only) == (offset, utc_only)


BAD = {
    'top level: "events" is missing; write a list': b'{"board": ["*."], "playr": "Ada"}',
    "game_mode: this value is wrong": document(game_mode="`$.board`"),
    'events[0].type: "tap" is not a known event': document(events=[CLICK | {"type": "tap"}]),
    "events[0].x: this value is wrong or not complete; write a number": document(events=[CLICK | {"x": "1"}]),
    'events[0]: this value is wrong or not complete; write a list of events, each with "t_ms"': document(
        events=[{"type": "left", "x": 0, "y": 0}]
    ),
    "event 2: the time goes back": document(events=[CLICK, CLICK | {"t_ms": -1}]),
    "event 1: a time or a position is too large": document(events=[CLICK | {"x": 1e300}]),
    "board row 2: this row has 1 cell,": document(board=["*.", "."]),
    'board row 1: "x" is not a cell': document(board=["x."]),
    "board: this value is wrong or not complete; write a list": document(board="*."),
    "a 256x1 board is larger than the limit": document(board=["." * 256]),
    'version: speedstats does not know version "2"': document(version=2, board=7),
    "format: this JSON file is not a replay": document(format="chess"),
    "top level: this JSON file is not a replay": b'{"name": "settings"}',
    'top level: "board" is missing; "Board" is not used': document().replace(b"board", b"Board"),
    "cell_size: this value is wrong or not complete; write a number above 0": document(cell_size=0),
    "game_mode: this value is wrong or not complete; use one of these: standard": document(game_mode="easy"),
    'started_at: "today" is not a date': document(started_at="today"),
    "extra: there are more levels of brackets": document(extra={"a": "?"}).replace(
        b'"?"', b"[" * 99 + b"]" * 99
    ),
    "top level: without its events, the file is still larger": document(extra={"a": "x" * 2**22}),
    "line 2, column 15: this is not correct JSON": '{"board": [],\n"player": "王" "events": []}'.encode(),
    "line 1, column 1: this is not correct JSON": b"// my first game\n" + document(),
    "line 1, column 31: the end of the file is missing": document()[:30],
}


@pytest.mark.parametrize("start", BAD)
def test_fault_is_named_with_its_place(start):
    assert refusal(BAD[start]).startswith(start)


@pytest.fixture
def schema():
    return json.loads((DOCS / "run.schema.json").read_text(encoding="utf-8"))


def test_published_schema_is_current(schema):
    assert schema == json_run.schema(), "docs/testing.md says how to write it again"


def test_schema_accepts_what_we_write(schema):
    events = [(0.5, kind.name, 1.5, -2) for kind in EventType]
    full = game(*events, question_marks=True, left_chord=True, game_mode="other", program="x", extra={"a": 1})
    for data in (json_run.write(full), json_run.write(game()), document()):
        jsonschema.validate(json.loads(data), schema)


@pytest.mark.parametrize("change", [{"events": [CLICK | {"type": "tap"}]}, {"version": 2}, {"board": "*."}])
def test_schema_refuses_what_we_refuse(schema, change):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(document(**change)), schema)


def test_examples_in_the_manual_are_the_wins_it_says(tmp_path, monkeypatch):
    manual = (DOCS / "reference/formats.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search("```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert outcome(read("game.json"))[0] == "won"
    assert outcome(read(re.search("```json\n(.*?)```", manual, re.DOTALL)[1].encode()))[:2] == ("won", 750)
