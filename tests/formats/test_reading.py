import random
import re

import pytest

from speedstats import SpeedstatsError, read, read_all
from speedstats.formats.reading import identify, split
from tests.formats.evf_files import evf, evfs
from tests.formats.games import game, outcome, patched, refusal
from tests.library.games import as_bytes
from tests.limits import MOST_FILE_BYTES, set_limit
from tools.encoders import MVF_GENERATIONS, avf, mvf, rmv

BINARY = {
    "avf": avf(game()),
    **{f"rmv {version}": rmv(game(), version) for version in (1, 2)},
    **{f"mvf {generation}": mvf(game(), generation=generation) for generation in MVF_GENERATIONS},
    **{f"evf {version}": evf(version) for version in range(5)},
    "evfs": evfs(evf(4)),
}
FILES = BINARY | {format: as_bytes(game(), format) for format in ("json", "rawvf")}


@pytest.mark.parametrize("kind", FILES)
def test_format_is_recognised_by_content_not_by_name(kind, tmp_path):
    path = tmp_path / "扫雷.rmv"
    path.write_bytes(FILES[kind])
    label, data = next(split(FILES[kind]))
    assert ("evfs" if label else identify(data)[0]) == kind.split()[0]
    assert outcome(read(path)) == outcome(game())


@pytest.mark.parametrize("kind", BINARY)
def test_every_cut_is_refused_with_a_place_or_loses_nothing(kind):
    data = BINARY[kind]
    whole = read(data)
    for size in range(len(data)):
        try:
            run = read(data[:size])
        except SpeedstatsError as error:
            assert error.place and error.remedy, size
        else:  # only AVF ends in text that nothing needs: the program's version and copyright
            assert kind == "avf" and size >= data.index(b"Arbiter") + len("Arbiter"), size
            assert run.replace(program=whole.program) == whole, size


@pytest.mark.parametrize("kind", FILES)
def test_damaged_bytes_raise_only_our_error(kind):
    data, dice = FILES[kind], random.Random(kind)
    refused = 0
    for offset in range(len(data)):
        try:
            outcome(read(patched(data, offset, bytes([dice.choice((0, 1, 255, dice.randrange(256)))]))))
        except SpeedstatsError as error:
            assert len(str(error).splitlines()) == 1
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b" \r\n", "the file is empty"),
        ("\r\n".encode("utf-16"), "the file is empty"),
        (b"\xef\xbb\xbf", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "this is not a replay"),
        (bytes(100), "this is not a replay"),
        (b"Dear diary", "this is not a replay"),
        (FILES["avf"][:140], "the end of the file is missing"),
    ],
    ids=range(8),
)
def test_message_has_file_place_cause_and_remedy(data, cause, tmp_path):
    path = tmp_path / "game.avf"
    path.write_bytes(data)
    assert re.fullmatch(rf"{re.escape(str(path))}: byte \d+: {cause}.*; \w.*", refusal(path))


def test_what_is_not_a_file_is_refused(tmp_path):
    assert refusal(tmp_path / "gone.avf").startswith(f"{tmp_path / 'gone.avf'}: there is no such file")
    assert refusal(tmp_path).startswith(f"{tmp_path}: ")
    assert "no file can have this name" in refusal("a\0b")
    assert "int is not a file" in refusal(7)


def test_oversized_file_is_refused(tmp_path):
    with (tmp_path / "big.avf").open("wb") as file:
        file.truncate(MOST_FILE_BYTES + 1)
    assert "big.avf: the file is larger than the limit of 64 MiB" in refusal(tmp_path / "big.avf")


@pytest.mark.parametrize("kind", FILES)
def test_every_reader_has_the_limit_on_events(kind, monkeypatch):
    assert len(read_all(FILES[kind])) == 1
    set_limit(monkeypatch, events=5)
    assert "more mouse events than the limit" in refusal(FILES[kind])
