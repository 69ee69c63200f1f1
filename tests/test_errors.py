import errno
import json
import pickle

import msgspec
import pytest

from speedstats import SpeedstatsError, read, write
from tests.formats.games import game, patched
from tests.formats.test_json_run import BAD, document
from tests.formats.test_reading import FILES
from tests.library.games import folder_of, history, row
from tests.made_up_language import english_in, made_up_text
from tests.system import failing_to_read

# The keys and values of a JSON run, and what the samples quote.
AS_WRITTEN = """board Board events type format version extra cell_size cellSize easy today tap
true false move left right chord preflag standard assisted efficiency other mouse run""".split()


def english_left(text):
    return english_in(made_up_text(text)) - set(AS_WRITTEN)


def sent_by_a_worker(value):
    return pickle.loads(pickle.dumps(value))


def error_of(action, *args):
    with pytest.raises(SpeedstatsError) as caught:
        action(*args)
    return caught.value


def test_error_from_a_worker_process_can_still_be_translated(library, tmp_path, monkeypatch):
    files = {"1.avf": FILES["avf"][:140], "2.avf": b"\x89PNG" + bytes(40)}
    monkeypatch.chdir(folder_of(tmp_path, files))
    sent = [error.line for error in sent_by_a_worker(library.add(*files).errors)]
    assert sent[0] == "1.avf: byte 140: the end of the file is missing; copy or save the file again"
    assert [english_left(line) for line in sent] == [set(), set()]
    assert sent[1].hint.code == "import_file"


def test_error_with_its_own_arguments_survives_pickling(library):
    raised = error_of(library.read, *library.add(history(row(2))).ids)
    error = sent_by_a_worker(raised)
    assert (str(error), error.line.hint.code) == (str(raised), "runs")
    assert not english_left(error.line)


@pytest.mark.parametrize("start", BAD)
def test_no_fault_of_a_json_run_leaves_english(start):
    assert not english_left(sent_by_a_worker(error_of(read, BAD[start])).line)


@pytest.mark.parametrize("kind", ["avf", "rmv 2", "mvf 0.97", "evf 3", "evf 4"])
def test_no_fault_of_a_binary_replay_leaves_english(kind):
    data, lines = FILES[kind], set()
    for offset in range(len(data)):
        try:
            read(patched(data, offset, b"\xfd"))
        except SpeedstatsError as error:
            lines.add(error.line)
    assert lines and not set().union(*map(english_left, lines))


@pytest.mark.parametrize("name", ["ENOENT", "EACCES", "EISDIR", "ENOTDIR", "ENAMETOOLONG", "ENOSPC", "EROFS"])
def test_common_system_error_has_our_own_words(name, monkeypatch):
    failing_to_read(monkeypatch, "1.avf", OSError(getattr(errno, name), "Their words"))
    assert not english_left(error_of(read, "1.avf").line)


def test_rare_system_error_keeps_the_systems_words(monkeypatch):
    failing_to_read(monkeypatch, "1.avf", OSError(errno.EIO, "Their words"))
    assert "(Their words)" in str(error_of(read, "1.avf"))


@pytest.mark.parametrize("format", ["rawvf", "evf"])
def test_warnings_can_be_translated_and_stored(format, tmp_path):
    run = game((0, "left", 70.5, 70), (9.25, "left", 8, 8), extra={"mouse": "old"}, left_chord=True)
    warnings = [*read(document(cellSize=16)).warnings, *write(run, tmp_path / f"game.{format}")]
    assert len(warnings) > 4 and not any(map(english_left, sent_by_a_worker(warnings)))
    assert (
        json.loads(json.dumps(warnings)) == json.loads(msgspec.json.encode([*map(str, warnings)])) == warnings
    )
