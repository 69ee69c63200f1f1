import zipfile

import pytest

from speedstats import read
from speedstats.analysis.intake import Original
from speedstats.formats.text import decode_guess, decode_text
from speedstats.library.contents import unpack_file
from tests.formats.evf_files import evf
from tests.formats.games import game
from tests.library.archives import cup_entries
from tests.library.games import as_bytes
from tools.encoders import avf, mvf, rmv

NAMES = {
    "utf-8": ["Zoë 王 Иван"],
    "gbk": ["王小明", "张三", "王琪琪", "琪琪", "李琪", "Li 李", "Tom王", "扫雷abc"],
    "big5": ["陳小明", "林志玲", "許志安"],
    "cp1250": ["Muszyński", "Kamiński", "Paweł", "Łukasz", "Wiśniewski", "Dvořák", "Jiří"],
    "cp1251": ["Анна Петрова", "Иван", "Олег", "Сергей", "Дмитрий"],
    "cp1252": ["José", "Müller", "Jääskeläinen", "Muñoz", "Conceição", "Søren", "Lebœuf"],
}
MISREAD = {"gbk": ["马超", "韩雪"], "cp1250": ["Wałęsa"], "cp1252": ["Größe"]}


def as_text(format, name, encoding):
    return as_bytes(game(player=name), format).decode().encode(encoding)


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


@pytest.mark.parametrize("name", ["韩雪", "董洁"])
def test_a_short_gbk_name_in_a_replay_is_not_taken_for_big5(name):
    assert read(FILES["avf"](name, "gbk")).player == name


@pytest.mark.parametrize("encoding", [encoding for encoding in NAMES if encoding != "big5"])
@pytest.mark.parametrize("format", FILES)
def test_every_format_decodes_the_name_and_keeps_guessed_bytes(format, encoding):
    name = NAMES[encoding][0]
    run = read(FILES[format](name, encoding))
    assert run.player == name
    guessed = encoding != "utf-8" and format != "json"
    assert run.extra.get("player_bytes") == (name.encode(encoding).hex() if guessed else None)


@pytest.mark.parametrize(("encoding", "name"), [(key, name) for key in MISREAD for name in MISREAD[key]])
def test_a_name_too_short_to_guess_still_keeps_its_bytes(encoding, name):
    assert read(FILES["avf"](name, encoding)).extra["player_bytes"] == name.encode(encoding).hex()


@pytest.mark.parametrize("rows", [1, 300])
@pytest.mark.parametrize(("encoding", "name"), [("gbk", "张三"), ("big5", "林志玲"), ("cp1251", "Олег")])
def test_a_tables_only_name_is_read_however_late_and_often_it_comes(encoding, name, rows):
    table = "Player,Level,Time\n" + "Ada,Expert,70.5\n" * 2000 + f"{name},Expert,61.2\n" * rows
    assert decode_text(table.encode(encoding)) == table


@pytest.mark.parametrize("title", ["扫雷成绩" * 20, "扫雷成绩" * 20 + "a", "我的 Minesweeper 成绩"])
def test_utf16_may_begin_with_a_long_chinese_title(title):
    assert decode_text(f"{title}\n61.2\n".encode("utf-16")) == f"{title}\n61.2\n"


def test_a_table_is_long_enough_to_tell_cp1252():
    table = "Name,Total\n" + "".join(f"{name},60\n" for name in NAMES["cp1252"] + MISREAD["cp1252"])
    assert decode_text(table.encode("cp1252")) == table


@pytest.mark.parametrize(
    ("file", "encoding"),
    [
        ("beginner_gbk_name.avf", "gbk"),
        ("clone_2007_r2.mvf", "cp1250"),
    ],
)
def test_real_names_in_a_code_page_read_rightly(corpus, file, encoding):
    run = read(corpus / "formats" / file)
    assert run.player == bytes.fromhex(run.extra["player_bytes"]).decode(encoding)


@pytest.mark.parametrize("file", ["v1_utf8_name.rmv", "v3_no_guess.evf", "v4_long_pause.evf"])
def test_real_names_in_utf8_read_rightly(corpus, file):
    data = (corpus / "formats" / file).read_bytes()
    name = read(data).player
    assert not name.isascii() and name.encode() in data


@pytest.mark.parametrize("entry", ["entry_14.rar", "entry_40.zip"])
def test_real_names_with_full_width_brackets_read_rightly(corpus, entry):
    files = unpack_file(Original(str(cup_entries(corpus) / entry), b""))
    runs = (read(file.data) for file in files if file.name.endswith(".avf"))
    run = next(run for run in runs if "player_bytes" in run.extra)
    assert run.player == bytes.fromhex(run.extra["player_bytes"]).decode("gbk")


def test_real_zip_paths_read_rightly(corpus):
    paths = []
    for entry in (corpus / "cup" / "entries").glob("*.zip"):
        with zipfile.ZipFile(entry) as archive:
            unmarked = [info for info in archive.infolist() if not info.flag_bits & 0x800]
        paths += [info.filename.encode("cp437") for info in unmarked if not info.filename.isascii()]
    assert len(paths) > 1000
    for path in paths:
        is_utf8 = path.decode(errors="replace").encode() == path
        assert decode_guess(path) == path.decode("utf-8" if is_utf8 else "gbk")


@pytest.mark.parametrize("text", ["★Tom★", "O´Neil", "Åх", "ＡＢＣ", "?!?!", "a_b_c_", "ID3 é", "Tom王", ""])
def test_utf8_and_ascii_are_never_taken_for_anything_else(text):
    assert decode_guess(text.encode()) == decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_long_latin_path_keeps_its_two_chinese_characters(encoding):
    path = "比赛/Exp_FL_61.20_3BV=150_3BVs=2.45_Made Up Player (Somewhere).avf"
    assert decode_guess(path.encode(encoding)) == path


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("format", ["json", "rawvf"])
def test_file_saved_by_notepad_reads_like_a_clean_one(format, encoding, line_end):
    clean = as_bytes(game(player="Zoë 王 Åх"), format)
    assert read(clean.decode().replace("\n", line_end).encode(encoding)) == read(clean)
