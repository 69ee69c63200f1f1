"""What is saved replaces nothing that would be lost, and has no path of this computer."""

import html
import io
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import speedstats as ss
from tests.contests.entries import archive, game
from tests.library.games import folder_of

RELEASED = Path(__file__).parent / "fixtures/released_exports"
TABLES = [
    ("export", ".csv"),
    ("export", ".parquet"),
    ("contest --out", ".csv"),
    ("contest --out", ".xlsx"),
    ("contest --lang zh --out", ".xlsx"),
    ("contest --rules weekly --out", ".csv"),
    ("leaderboard --out", ".csv"),
]


@pytest.fixture
def one_game(library, samples):
    library.add(samples / "beginner_fl_won.rawvf")


def assert_kept_until_forced(cli, *command):
    file = command[-1]
    before = file.read_bytes()
    refused = cli(*command)
    (error,) = refused.errors
    assert (refused.status, file.read_bytes()) == (1, before)
    assert file.name in error and "--force" in error
    assert cli(*command, "--force").status == 0 and file.read_bytes() != before


@pytest.mark.parametrize("ending", [".json", ".rawvf", ".evf"])
def test_a_replay_is_replaced_only_by_the_same_game(cli, samples, tmp_path, ending):
    out = tmp_path / f"game{ending}"
    for _ in range(2):
        assert cli("convert", samples / "expert_nf_won.avf", out).status == 0
    assert_kept_until_forced(cli, "convert", samples / "beginner_fl_won.rawvf", out)


def test_every_sample_can_be_converted_twice(samples, tmp_path):
    for sample in samples.glob("*_won.*"):
        for ending in [".json", ".rawvf", ".evf"] * 2:
            ss.convert(sample, tmp_path / f"{sample.name}{ending}")


def test_python_keeps_a_file_that_is_no_replay(tmp_path):
    (out := tmp_path / "settings.json").write_text("{}")
    for write in (ss.write, ss.convert):
        with pytest.raises(ss.SpeedstatsError, match="not the same game"):
            write(game(1), out)
    assert out.read_text() == "{}"
    ss.convert(game(1), out, force=True)
    ss.write(game(1, player="Renamed"), out)
    assert ss.read(out).player == "Renamed"


@pytest.mark.usefixtures("one_game")
@pytest.mark.parametrize(("command", "ending"), TABLES)
def test_a_table_replaces_only_an_export_of_this_release_or_the_last(cli, tmp_path, command, ending):
    (out := tmp_path / f"table{ending}").touch()
    for _ in range(2):
        assert cli(*command.split(), out).status == 0
    for released in RELEASED.glob(f"*{ending}"):
        shutil.copy(released, out)
        assert cli(*command.split(), out).status == 0
    theirs = pd.DataFrame({"Rank": [1], "Name": ["Ada"], "Paid": [True]})
    match ending:
        case ".csv":
            theirs.to_csv(out, index=False, encoding="utf-8-sig")
        case ".xlsx":
            theirs.to_excel(out, sheet_name="Results")
        case _:
            theirs.to_parquet(out)
    assert_kept_until_forced(cli, *command.split(), out)
    for data in (b"one line", b"PAR1", b"PK\3\4", (RELEASED / "contest.xlsx").read_bytes()[:-99]):
        out.write_bytes(data)
        assert_kept_until_forced(cli, *command.split(), out)


@pytest.mark.usefixtures("one_game")
def test_an_export_that_the_user_worked_on_is_theirs(cli, tmp_path):
    for name in ("games.csv", "leaderboard.csv", "contest.csv"):
        table = pd.read_csv(RELEASED / name).assign(notes="good")
        table.to_csv(tmp_path / name, index=False, encoding="utf-8-sig")
        assert_kept_until_forced(cli, "contest", "--out", tmp_path / name)
    book = openpyxl.load_workbook(RELEASED / "contest.xlsx")
    book.properties.lastModifiedBy = "Ada"  # as Excel does
    book.save(tmp_path / "cup.xlsx")
    assert_kept_until_forced(cli, "contest", "--out", tmp_path / "cup.xlsx")


@pytest.mark.usefixtures("one_game")
def test_python_needs_force_for_another_table(library, tmp_path):
    out = tmp_path / "table.csv"
    for write in (
        library.export,
        ss.leaderboard(library).write,
        lambda path, **options: ss.save_contest(ss.contest(), path, **options),
    ):
        out.write_text("Date,Time\n")
        with pytest.raises(ss.SpeedstatsError, match="already exists"):
            write(out)
        write(out, force=True)
        assert "Simulated Learner" in out.read_text(encoding="utf-8")


@pytest.mark.usefixtures("one_game")
def test_a_saved_frame_and_the_table_of_another_library_are_no_exports(cli, library, tmp_path):
    pd.read_parquet(RELEASED / "games.parquet").to_parquet(out := tmp_path / "games.parquet")
    assert_kept_until_forced(cli, "export", out)
    shutil.copy(library.disk.table, out)
    assert_kept_until_forced(cli, "export", out)


def test_a_contest_refuses_before_it_saves_or_decides_anything(cli, tmp_path):
    (tmp_path / "b.csv").write_text("mine")
    refused = cli("contest", "nowhere", "--out", tmp_path / "a.html", "--out", tmp_path / "b.csv")
    assert "b.csv" in refused.errors[0] and not (tmp_path / "a.html").exists()


def everything_in(file):
    if file.suffix == ".parquet":
        return pd.read_parquet(file).to_csv() + file.read_bytes().decode("latin-1")
    data = file.read_bytes()
    if file.suffix == ".xlsx":
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            data = b"".join(map(parts.read, parts.namelist()))
    return html.unescape(data.decode("latin-1"))


def test_nothing_saved_has_a_path_of_this_computer(cli, tmp_path, monkeypatch):
    home, out = tmp_path / "SECRET" / "cup", tmp_path / "out"
    files = {f"{who}/entry/games.zip": archive(game(n), game(3), b"cut") for n, who in enumerate("ab", 1)}
    folder_of(home, files | {"rules.toml": b"[beginner]\nbest = 2\nmost_s = 60\n"})
    (home / "ranking.csv").write_text("Name,Beginner\nBo,5\nCy,50\nDi,fast\n")
    with closing(sqlite3.connect(home / "a/entry/history.db")) as database:
        database.execute("create table other (x)")
    ss.write(game(4), replay := home / "game.json")
    monkeypatch.setenv("SPEEDSTATS_LIBRARY", str(home / "library"))
    cli("import", home / "a", replay)
    entries = home / "a/entry", home / "b/entry", home / "gone*.zip", home / "gone.zip"
    commands = {
        ("contest", *entries, "--rules", home / "rules.toml", "--out"): "html csv xlsx",
        ("contest", "--out"): "html csv xlsx",
        ("leaderboard", home / "a", "--out"): "csv",
        ("export",): "csv parquet",
        ("convert", replay): "json rawvf evf",
        ("replay", replay, "--ghost", replay, "--html"): "html",
        ("replay", replay, "--gif"): "gif",
        ("analyze", replay, "--plot"): "png svg pdf",
        ("compare", replay, "last", "--out"): "svg",
        ("rank", home / "ranking.csv", "--out"): "svg",
        ("report", "--ranking", home / "ranking.csv"): "html",
    }
    for number, (command, endings) in enumerate(commands.items()):
        for ending in endings.split():
            cli(*command, file := out / f"{number}.{ending}")
            assert "SECRET" not in everything_in(file), (command, ending)


def test_entries_of_one_name_are_told_apart_and_keep_their_games_ids(tmp_path, monkeypatch):
    paths = ["ada/cup.zip", "1/bo/cup.zip", "2/bo/cup.zip"]
    monkeypatch.chdir(folder_of(tmp_path, {path: archive(game(n)) for n, path in enumerate(paths, 1)}))
    entries = {placed.entry.name: placed for placed in ss.contest(*paths).entrants}
    assert set(entries) == {"ada/cup.zip", "bo/cup.zip", "bo/cup.zip (2)"}
    assert entries["bo/cup.zip"].games[0].id == "650044855850"  # the last release's, on which decisions hang
