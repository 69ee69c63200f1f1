import io

import pytest

from tests.formats.rankings.saved_forms import FORMS, rows_of
from tests.library.games import as_bytes, folder_of, win
from tests.support import at, left, run_of
from tests.system import leave_pictures_blank

TIMES = ("--times", 3, 20, 70)
WINS = ("beginner_fl_won.rawvf", "intermediate_fl_won.rmv", "run.json", "expert_nf_won.avf")


@pytest.fixture
def table(samples):
    return samples / "made_up_ranking.csv"


def standing(cli, *args):
    outcome = cli("rank", *args, "--json")
    assert outcome.status == 0, outcome.err
    return outcome.records[0]


def test_typed_times_get_a_place_neighbours_and_gaps(cli, table):
    out = cli("rank", table, *TIMES).out
    assert "You would be number 26 of 61 in made_up_ranking. Your total is 93.00 s." in out
    assert "Number 25 is Made-up player 25, with 92.79 s" in out
    assert "You need to be 0.21 s faster" in out


def test_the_method_is_shown_only_on_request(cli, table):
    assert "ten players" not in cli("rank", table, *TIMES).out
    assert "ten players" in cli("rank", table, *TIMES, "--details").out


def test_an_empty_library_says_how_to_rank_typed_times(cli, table):
    assert "--times BEG INT EXP" in cli("rank", table).err


def test_rows_can_be_pasted_on_standard_input(cli, table, monkeypatch):
    (data,) = FORMS["pasted, no tabs"](rows_of(table))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
    assert standing(cli, "-", *TIMES)["rank"] == 26


@pytest.mark.parametrize("args", [(), ("https://example.invalid/ranking",)])
def test_without_a_table_it_says_how_to_save_one(cli, args):
    assert "Ctrl-S" in cli("rank", *args).errors[0]


def test_typed_times_know_the_librarys_own_names(cli, library, table, tmp_path):
    library.add(folder_of(tmp_path, {"a.json": as_bytes(win(3, player="made-up PLAYER 01"))}))
    found = standing(cli, table, *TIMES)
    assert (found["rank"], found["of"]) == (25, 60)
    assert "not counted twice" in found["notes"][0]


def test_an_nf_list_leaves_out_games_with_flags_and_says_so(cli, library, samples, table):
    library.add(*(samples / name for name in WINS))
    assert standing(cli, table)["levels"]["expert"]["time_s"] == 46.718
    found = standing(cli, table, "--nf")
    assert found["levels"]["expert"]["time_s"] == 60.65
    assert any("Expert win in 46.718 s does not count" in note and "NF" in note for note in found["notes"])


def test_a_win_under_the_least_3bv_is_left_out_and_named(cli, library, table, tmp_path):
    one_opening = run_of(["." * 8] * 6 + ["**......", "*" * 8], at(500, left(0, 0)), start_ms=0)
    library.add(folder_of(tmp_path, {"a.json": as_bytes(one_opening), "b.json": as_bytes(win(3))}))
    found = standing(cli, table)
    assert found["levels"]["beginner"]["time_s"] == 3
    assert "Your Beginner win in 0.50 s does not count: 3BV" in found["notes"][0]


def test_9x9_counts_only_when_asked_and_is_then_named(cli, library, samples, table):
    library.add(samples / "beginner_9x9_nf_won.json")
    found = standing(cli, table)
    assert found["levels"] == {}
    assert "--beginner 9x9" in found["notes"][0]
    found = standing(cli, table, "--beginner", "9x9")
    assert list(found["levels"]) == ["beginner"]
    assert "your 9x9 time" in found["notes"][0]


def test_one_run_is_ranked_on_its_level_unless_it_was_lost(cli, samples, table):
    faster = sum(float(row[4]) < 46.718 for row in rows_of(table))
    assert standing(cli, table, "--run", samples / "run.json")["rank"] == faster + 1
    assert "was lost" in standing(cli, table, "--run", samples / "expert_fl_lost.avf")["notes"][0]


def test_a_saved_table_is_the_default_and_survives_a_rebuild(cli, library, samples, table):
    library.add(samples / "run.json")
    before = standing(cli, table, *TIMES, "--save", "Club") | {"table": "club"}
    assert cli("rebuild").status == 0
    assert standing(cli, *TIMES) == standing(cli, "club", *TIMES) == before


def test_rank_reads_the_table_that_leaderboard_writes(cli, samples, tmp_path):
    names = ("Learner", "Non-flagger")
    aliases = [arg for name in names for arg in ("--alias", f"Simulated {name}=Simulated Flagger")]
    entries = folder_of(tmp_path / "entries", {"a.json": as_bytes(win(1, player="=Simulated Ada"))})
    files = [samples / name for name in (*WINS, "expert_fl_lost.avf")]
    board = cli("leaderboard", entries, *files, *aliases, "--json", "--out", tmp_path / "club.csv")
    first, second = board.records
    assert (first["rank"], first["expert"], second["rank"]) == (1, 46.718, None)
    assert "expert_fl_lost.avf (Simulated Flagger, 44.67 s): the game was lost" in board.err
    found = standing(cli, tmp_path / "club.csv", "--times", 2, 100, 300)
    assert (found["rank"], found["of"], found["above"]["time_s"]) == (2, 2, first["total"])
    assert found["levels"]["beginner"]["above"]["name"] == "=Simulated Ada"


def test_the_real_career_stands_8th_of_57_and_in_the_national_top_ten(cli, library, corpus):
    library.add(corpus / "career/stats_csv.csv")
    cup = standing(cli, corpus / "rankings/cup_2021.csv")
    assert (cup["total_s"], cup["rank"], cup["of"]) == (49.41, 8, 57)
    national = standing(cli, corpus / "rankings/national_2013_sparse.csv")
    assert (national["estimate"], national["rank_range"]) == (True, [2, 10])


@pytest.fixture(
    params=[
        "Name,Total\n許功蓋,60\n",
        "<table><tr><td>Name<td>Total<tr><td>許功蓋<td>60",
        "許功蓋 2 13 45 60",
    ]
)
def big5(request, tmp_path):
    (tmp_path / "club.txt").write_bytes(request.param.encode("big5"))
    return tmp_path / "club.txt"


def test_a_named_encoding_gives_the_names_as_written(cli, big5):
    assert standing(cli, big5, *TIMES, "--encoding", "Big5", "--save", "club")["above"]["name"] == "許功蓋"
    assert standing(cli, *TIMES)["above"]["name"] == "許功蓋"
    assert "save it again" in cli("rank", *TIMES, "--encoding", "big5").err


def test_the_report_reads_its_ranking_in_the_named_encoding(cli, big5, samples, tmp_path, monkeypatch):
    leave_pictures_blank(monkeypatch)
    cli("import", *(samples / name for name in WINS))
    page = tmp_path / "career.html"
    assert cli("report", page, "--ranking", big5, "--encoding", "big5").status == 0
    assert "許功蓋" in page.read_text(encoding="utf-8")
    assert "--ranking" in cli("report", page, "--encoding", "big5").err


@pytest.mark.parametrize(
    ("name", "status", "says"),
    [("big6", 2, "no encoding called"), ("hex", 2, "no encoding called"), ("utf-8", 1, "not written in")],
)
def test_an_unknown_or_wrong_encoding_is_one_plain_error(cli, big5, name, status, says):
    outcome = cli("rank", big5, *TIMES, "--encoding", name)
    assert (outcome.status, outcome.err.count("\n")) == (status, 1)
    assert says in outcome.err
