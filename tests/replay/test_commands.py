import io
import json
import shutil
import sys

import pytest

import speedstats as ss

RUN = {
    "player": "Ada",
    "board": ["*..", "...", "..*"],
    "events": [
        {"t_ms": 0, "type": "left", "x": 2, "y": 0},
        {"t_ms": 500, "type": "right_down", "x": 0, "y": 0},
        {"t_ms": 600, "type": "left_down", "x": 1, "y": 1},
        {"t_ms": 640, "type": "left_up", "x": 1, "y": 1},
        {"t_ms": 660, "type": "right_up", "x": 1, "y": 1},
        {"t_ms": 900, "type": "left", "x": 0, "y": 2},
    ],
}


@pytest.fixture
def log(tmp_path):
    def write(name="run.json", **changes):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(RUN | changes), encoding="utf-8")
        return path

    return write


def test_one_file_gets_a_summary(cli, log):
    done = cli("analyze", log())
    assert done.status == 0
    for text in (
        "won in 0.90 s",
        "2.22 3BV/s",
        "3BV 2",
        "Clicks 4",
        "Wasted clicks 1",
        "1.5 clicks 1",
        "custom boards are not",
    ):
        assert text in " ".join(done.out.split())


def test_less_common_figures_wait_behind_details(cli, log):
    assert "RQP" not in cli("analyze", log()).out
    assert "RQP 0.4" in cli("analyze", log(), "--details").out


def test_json_has_the_file_and_every_column(cli, log):
    path = log()
    (record,) = cli("analyze", path, "--json").records
    assert record == {"file": str(path), **ss.analyze(path).to_dict()}
    assert set(ss.COLUMNS) <= set(record)


def test_board_and_clicks_follow_the_summary(cli, log):
    out = cli("analyze", log(), "--board", "--clicks").out
    assert "#1.\n121\n.1_\n" in out
    assert ["0.640", "chord", "(1.5)", "1", "1", "wasted"] in [line.split() for line in out.splitlines()]


def test_a_folder_gets_a_table_and_foreign_files_are_passed_over(cli, log, tmp_path):
    log("a.json"), log("deep/b.json")
    (tmp_path / "notes.txt").write_text("practise more")
    (tmp_path / "settings.json").write_text('{"skin": 3}')
    (tmp_path / "empty.txt").touch()
    done = cli("analyze", tmp_path)
    assert (done.status, done.err) == (0, "")
    assert [line.split()[0] for line in done.out.splitlines()] == ["Level", "Custom", "Custom"]


def test_a_broken_replay_in_a_folder_is_reported(cli, log, tmp_path):
    log()
    (tmp_path / "cut.avf").write_bytes(b"4")
    done = cli("analyze", tmp_path, "--json")
    assert (done.status, len(done.records), len(done.errors)) == (1, 1, 1)


def test_wildcards_are_expanded_and_brackets_are_not(cli, log, tmp_path):
    log("[best] a.json"), log("[best] b.json"), log("b c.json")
    assert len(cli("analyze", tmp_path / "[best]*.json", "--json").records) == 2
    assert "no file has a name like this" in cli("analyze", tmp_path / "*.avf").errors[0]


def test_a_bad_file_is_one_line_and_the_others_are_still_analysed(cli, log):
    bad = log("bad.json", board=["*..", ".."])
    done = cli("analyze", bad, "missing.avf", log(), "--json")
    assert (done.status, len(done.records)) == (1, 1)
    assert len(done.err.splitlines()) == 2
    assert done.errors[0].startswith(f"error: {bad}: board row 2: ")


def test_a_board_link_gets_the_boards_figures_alone(cli):
    (record,) = cli("analyze", "https://example.org/#/?b=0303&m=g2", "--json").records
    assert (record["bbbv"], record["mines"]) == (2, 2)
    assert "time_s" not in record


def test_a_dash_is_standard_input(cli, log, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(log().read_bytes())))
    assert cli("analyze", "-", "--json").records[0]["time_s"] == 0.9


def test_a_name_cannot_steer_the_terminal(cli, log):
    out = cli("analyze", log(player="\x1b[2J[bold]x\n")).out
    assert r"\x1b[2J[bold]x\n" in out


def test_metrics_explains_every_column_or_the_ones_named(cli):
    assert [record["name"] for record in cli("metrics", "--json").records] == list(ss.COLUMNS)
    assert "3BV solved / time" in cli("metrics", "3bv/s").out
    assert cli("metrics", "luck").status == 2


@pytest.mark.parametrize("suffix", ["json", "rawvf", "EVF"])
def test_convert_keeps_the_time(cli, log, tmp_path, suffix):
    out = tmp_path / f"out.{suffix}"
    done = cli("convert", log(), out)
    assert done.status == 0
    assert ("the new file" in done.err) == (suffix != "json")
    assert ss.analyze(out).time_s == 0.9


def test_convert_refuses_an_unknown_format_and_its_own_input(cli, log, tmp_path):
    path = log()
    before = shutil.copy(path, tmp_path / "before")
    assert cli("convert", path, tmp_path / "out.avf").status == 2
    assert cli("convert", path, path).status == 2
    assert path.read_bytes() == before.read_bytes()


def test_the_real_flagging_game(cli, corpus):
    out = cli("analyze", corpus / "formats/expert_flagging.avf").out
    for text in ("47.21 s", "3BV 212", "1.5 clicks 61"):
        assert text in " ".join(out.split())
