from collections import defaultdict

import numpy as np
import pytest

from speedstats import EventType, Game, read
from speedstats.formats.rmv import recorded_cells
from speedstats.game.engine import cells_under
from tests.formats.games import EVENTS, game, named, outcome, patched, refusal
from tools.encoders import rmv

both_versions = pytest.mark.parametrize("version", [1, 2])
# What follows the mouse events: the end event, five more bytes and the checksum.
TAIL = 4 + 5 + 18


def with_last_event(data, record):
    at = 22 if data[5] == 1 else 24
    size = int.from_bytes(data[at : at + 4], "big") + len(record)
    return patched(data[:-TAIL] + record + data[-TAIL:], at, size.to_bytes(4, "big"))


@pytest.mark.parametrize(("version", "release"), [(1, "4.0.0"), (2, "5.0.0")])
def test_run_is_whole_with_its_first_press_added_and_its_date_in_utc(version, release):
    assert read(rmv(game(), version)) == game(
        program=f"Vienna MineSweeper {release}",
        utc_offset_min=0,
        utc_only=True,
        extra={"claimed": {"time_s": 1.25, "bbbv": 2, "result": "won"}},
    )


@both_versions
def test_positions_are_signed_and_short_moves_add_up(version):
    moves = [(10, "move", -20, -70), (20, "move", -28, -63), (275, "move", -21, -71), (531, "move", -21, -70)]
    run = game(*EVENTS[:2], *moves)
    assert read(rmv(run, version)).events == run.events


@both_versions
def test_flags_at_the_start_stand_before_the_first_press(version):
    run = read(rmv(game((0, "preflag", 40, 8), *EVENTS), version))
    assert named(run)[:2] == [(0, "preflag", 40, 8), (0, "left_down", 70, 70)]


def test_version_2_has_its_own_cell_size():
    run = game((0, "preflag", 60, 12), (0, "left_down", 100, 100), (0, "left_up", 100, 100), cell_size=24)
    assert (read(rmv(run)).cell_size, outcome(read(rmv(run)))) == (24, outcome(run))


@pytest.mark.parametrize("mode", ["standard", "known_board", "assisted", "no_guess", "other"])
def test_mode_and_marks_are_read(mode):
    run = read(rmv(game(game_mode=mode, question_marks=True)))
    assert (run.game_mode, run.question_marks) == (mode, True)


@both_versions
def test_invalid_utf8_is_replaced_and_its_bytes_kept(version):
    run = read(rmv(game(), version).replace(b"Ada", b"A\xffa"))
    assert (run.player, run.extra["player_bytes"]) == ("A\ufffda", "41ff61")


def test_old_name_is_never_utf8_even_if_it_could_be():
    assert "毛".encode("gbk").decode() == "ë"
    assert read(rmv(game(player="毛"), 1, encoding="gbk")).player == "毛"


def test_program_0_is_named_by_an_extension():
    extension = b"\0\x01\x0aclone_name\x04Mine"
    data = rmv(game()).replace(b"\x02\0\x10\0\0", b"\x02\0\x10" + extension)
    assert read(patched(patched(data, 6, b"\0"), 22, bytes((0, len(extension))))).program == "Mine 5.0.0"


def test_cell_events_and_timestamp_changes_are_not_mouse_events():
    data = with_last_event(rmv(game(), 1), b"\0\1\2\3\4" + bytes((20, 1, 0)))
    assert read(data).events == game().events
    assert list(recorded_cells(data)) == [(10, 20, 1, 0)]


@pytest.mark.parametrize(("version", "code"), [(1, 8), (1, 28), (2, 0), (2, 29)])
def test_code_of_no_version_or_of_the_other_is_refused(version, code):
    data = rmv(game(), version)
    message = refusal(with_last_event(data, bytes((code, 0, 0))))
    assert message.startswith(f"byte {len(data) - TAIL}: the file has an unknown mouse event (code {code})")


def test_other_versions_are_refused_by_name():
    assert 'does not know version "3"' in refusal(patched(rmv(game()), 5, b"\3"))
    assert "old UMF format" in refusal(patched(rmv(game()), 0, b"*umf"))


def engine_changes(run):
    """For each of the file's own mouse events, the numbers that it opens and the flags that it changes."""
    engine = Game(run.board, question_marks=run.question_marks)
    added = int(np.count_nonzero(run.events.type == EventType.PREFLAG)) + 1
    cells = cells_under(run, np.arange(len(run.events))).tolist()
    for index, (kind, cell) in enumerate(zip(run.events.type.tolist(), cells, strict=True)):
        engine.step(kind, cell, index + 1 - added)
    changes = {}
    for click in engine.clicks:
        if click.mark:
            changes[click.event] = {click.cell: click.mark == "flag"}
        elif click.opened:
            changes[click.event] = {cell: str(run.board.numbers[cell]) for cell in click.opened}
    flagged = {cell for event, change in changes.items() if event <= 0 for cell in change}
    return flagged, {event: change for event, change in changes.items() if event > 0}


def recorded_changes(data, width, flagged):
    changes = defaultdict(dict)
    for event, code, column, row in recorded_cells(data):
        cell = row * width + column
        if 18 <= code <= 26:
            changes[event][cell] = str(code - 18)
        elif code == 13 or (code in (11, 12) and cell in flagged):
            changes[event][cell] = code == 13
            flagged = flagged | {cell} if code == 13 else flagged - {cell}
    return changes


def test_engine_opens_and_flags_what_each_real_file_recorded(corpus):
    files = sorted((corpus / "formats").glob("*.rmv"))
    assert len(files) == 11
    for file in files:
        run = read(file)
        flagged, ours = engine_changes(run)
        assert ours == recorded_changes(file.read_bytes(), run.board.width, flagged), file.name
