import pytest

from speedstats.formats import read
from speedstats.formats.text import decode_guess, decode_path, decode_text
from speedstats.formats.writing import encode
from tests.formats.evf_files import evf
from tests.formats.games import game
from tools.encoders import avf, mvf, rmv

NAMES = {
    "utf-8": ["Zoë 王 Иван"],
    "gbk": ["王小明", "张三", "王琪琪", "琪琪", "Tom王", "扫雷abc"],
    "cp1250": ["Muszyński", "Paweł", "Łukasz", "Wałęsa", "Wiśniewski", "Dvořák", "Jiří"],
    "cp1251": ["Анна Петрова", "Иван", "Олег", "Сергей", "Дмитрий"],
    "cp1252": ["José", "Müller", "Muñoz", "Conceição", "Søren", "Jääskeläinen", "Größe", "Lebœuf"],
}


def as_text(format, name, encoding):
    return encode(game(player=name), format)[0].decode().encode(encoding)


FILES = {
    "avf": lambda name, encoding: avf(game(player=name), encoding=encoding),
    "rmv": lambda name, encoding: rmv(game(player=name), 1, encoding=encoding),
    "mvf": lambda name, encoding: mvf(game(player=name), encoding=encoding),
    "old mvf": lambda name, encoding: mvf(game(player=name), generation="0.96", encoding=encoding),
    "evf": lambda name, encoding: evf(3, name=name.encode(encoding)),
    "rawvf": lambda name, encoding: as_text("rawvf", name, encoding),
    "json": lambda name, encoding: as_text("json", name, encoding),
}


@pytest.mark.parametrize(("encoding", "name"), [(key, name) for key in NAMES for name in NAMES[key]])
def test_code_page_is_guessed_from_the_name(encoding, name):
    assert decode_guess(name.encode(encoding)) == name


@pytest.mark.parametrize("encoding", NAMES)
@pytest.mark.parametrize("format", FILES)
def test_every_format_decodes_the_name_and_keeps_guessed_bytes(format, encoding):
    name = NAMES[encoding][0]
    run = read(FILES[format](name, encoding))
    assert run.player == name
    guessed = encoding != "utf-8" and format != "json"
    assert run.extra.get("player_bytes") == (name.encode(encoding).hex() if guessed else None)


@pytest.mark.parametrize("name", ["李琪", "Li 李"])
def test_a_name_too_short_to_guess_still_keeps_its_bytes(name):
    assert read(FILES["avf"](name, "gbk")).extra["player_bytes"] == name.encode("gbk").hex()


@pytest.mark.parametrize("text", ["★Tom★", "O´Neil", "Åх", "ＡＢＣ", "?!?!", "a_b_c_", ""])
def test_utf8_and_ascii_are_never_taken_for_anything_else(text):
    assert decode_guess(text.encode()) == decode_path(text.encode()) == decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_long_latin_path_keeps_its_two_chinese_characters(encoding):
    path = "比赛/Exp_FL_61.20_3BV=150_3BVs=2.45_Made Up Player (Somewhere).avf"
    assert decode_path(path.encode(encoding)) == path


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("format", ["json", "rawvf"])
def test_file_saved_by_notepad_reads_like_a_clean_one(format, encoding, line_end):
    clean = encode(game(player="Zoë 王 Åх"), format)[0]
    assert read(clean.decode().replace("\n", line_end).encode(encoding)) == read(clean)
