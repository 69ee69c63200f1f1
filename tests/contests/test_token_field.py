import struct

import pytest

import speedstats as ss
from tests.contests.entries import game
from tests.formats.evf_files import evf
from tests.library.games import folder_of
from tools.encoders import rmv

FIELD = "hush77, ｇ34125，other".encode()


def in_evf(version, **options):
    return evf(version, **options).replace(b"secret", FIELD)


def in_rmv(version, section, old, new):
    """With one section longer."""
    data = bytearray(rmv(game(1, "Ada"), version).replace(old, new, 1))
    at = (10 if version == 1 else 12) + 2 * section
    struct.pack_into(">H", data, at, struct.unpack_from(">H", data, at)[0] + len(new) - len(old))
    return bytes(data)


PLAYER = b"\0\x01\x03Ada", b"\0\x04\x03Ada\0\0" + bytes([len(FIELD)]) + FIELD
FILES = {
    "evf 2": lambda: in_evf(2),
    "evf 3": lambda: in_evf(3),
    "evf 4": lambda: in_evf(4),
    "converted evf": lambda: in_evf(4, summary=0xE8),
    "rmv 1": lambda: in_rmv(1, 2, *PLAYER),
    "rmv 2": lambda: in_rmv(2, 1, *PLAYER),
    "old rmv": lambda: in_rmv(1, 0, b"#NICK:#", b"#NICK:hush77,G34125#"),
}


@pytest.fixture(params=FILES)
def ada(request, tmp_path):
    return folder_of(
        tmp_path / "ada", {"1.rmv" if "rmv" in request.param else "1.evf": FILES[request.param]()}
    )


def test_a_whole_token_in_the_field_counts_in_an_entry_and_in_ones_own_games(ada, library):
    library.add(ada)
    for paths in ([ada], []):
        for token, left_out in (("G34125", 0), ("G3412", 1)):
            (placed,) = ss.contest(*paths, token=token, library=library).entrants
            assert (len(placed.games), len(placed.left_out)) == (1, left_out)


def test_the_field_is_never_shown(ada, tmp_path):
    contest = ss.contest(ada, token="G9")
    ss.save_contest(contest, tmp_path / "cup.html")
    (placed,) = contest.entrants
    shown = placed.entry, placed.findings, contest.to_dicts(), vars(contest.read(placed.games[0].id))
    assert "hush77" not in repr(shown) + (tmp_path / "cup.html").read_text(encoding="utf-8")
