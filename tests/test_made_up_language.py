"""Every command and page in a made-up language. No English may be left but the user's own text."""

import html
import re
import shlex
import shutil

import matplotlib.text
import pytest
import typer

import speedstats as ss
from speedstats.cli import build
from speedstats.language import speaking
from tests.made_up_language import english_in, in_made_up_language

COMMANDS = typer.main.get_command(build()).commands
OWN_TEXT = ("speedstats simulator", "Simulated Flagger", "ranking")
WORKING = """
analyze run.json --details --board --clicks
analyze run.json lost.rawvf pb:expert
analyze board.mbf
review run.json lost.rawvf --moves --details
compare run.json pb:expert --details
clicks lost.rawvf --moves --plan --details
clicks run.json lost.rawvf board.mbf
solve lost.rawvf
convert run.json out.evf
replay last --ghost pb:expert --html out.html
import run.json lost.rawvf ranking.csv nothing.avf
import own.csv --level expert --unit ms
imports
imports --undo 1
runs --limit 3 --sort path_px
players
remove last
remove --undo
export out.csv
rebuild
bests
bests --history --by-3bv
bests --since 2099
progress --details --split 2025-07
report out.html --ranking ranking.csv
coach --games 20 --details
practice --work-on wasted_clicks --games 5 --details
profile --games 20 --details --level intermediate
profile --games 20 --goal 5 --out out.png
profile --games 20 --split 2025-07 --details
rank ranking.csv --details
rank ranking.csv --times 2 15 -
leaderboard
contest --rules weekly --details
contest run.json lost.rawvf --token 7 --since 2099 --details --out out.html
notebooks my_folder
"""
FAILING = """
nonsense
bests --nonsense
bests --top 0
bests --level nonsense
runs --since nonsense
analyze nothing.avf
analyze own.csv
import own.csv --level expert
convert
rank
"""


@pytest.fixture
def made_up(sample_career, library, samples, tmp_path, monkeypatch):
    shutil.copytree(sample_career.folder, library.folder)
    lost, board = next(samples.glob("*lost*")), next(samples.glob("*.mbf"))
    ss.convert(lost, tmp_path / "lost.rawvf")
    for name, sample in (
        ("run.json", "run.json"),
        ("ranking.csv", "made_up_ranking.csv"),
        ("board.mbf", board),
    ):
        shutil.copy(samples / sample, tmp_path / name)
    (tmp_path / "own.csv").write_text("Time\n61500\n62500\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    own = [
        *OWN_TEXT,
        "nonsense",
        *ss.sample_ranking().names,
        *ss.Library().runs()["player"].dropna().unique(),
    ]
    with in_made_up_language():
        yield sorted([*own, ss.read(lost).player, '"Time"'], key=len, reverse=True)
    if library.disk.clicks.exists():  # so that each game is reviewed once
        shutil.copytree(library.disk.clicks, sample_career.disk.clicks, dirs_exist_ok=True)


def page_text(page):
    return html.unescape(re.sub(r"<(script|style|code)\b.*?</\1>|<[^<>]*>", " ", page, flags=re.DOTALL))


@pytest.mark.parametrize("line", [*WORKING.split("\n")[1:-1], *FAILING.split("\n")[1:-1]])
def test_a_command_and_what_it_draws(cli, made_up, line, tmp_path, monkeypatch):
    drawn, draw = [], matplotlib.text.Text.draw

    def drawing(text, renderer):
        drawn.append(text.get_text())
        text.set_text("")  # the fonts need not have this alphabet
        draw(text, renderer)

    monkeypatch.setattr(matplotlib.text.Text, "draw", drawing)
    result = cli(*shlex.split(line))
    pages = [page_text(page.read_text(encoding="utf-8")) for page in tmp_path.glob("*.html")]
    assert result.out or result.err
    assert (result.status != 0) == (f"\n{line}\n" in FAILING or "nothing.avf" in line)
    # A remedy may list what can be typed, and that is the same in every language.
    typed = {*ss.game.LEVELS, "custom", "ms", "cs"} if result.status else set()
    assert english_in("\n".join([result.out, result.err, *pages, *drawn]), *made_up) - typed == set()


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help(cli, made_up, name):
    *lines, example = cli(*filter(None, [name, "--help"])).out.strip().splitlines()
    described = [re.sub(r"^  \S+( / \S+)?( \S+)*  ", "", line) for line in lines]
    assert english_in("\n".join([*described, example.partition("speedstats")[0]])) == set()


def test_the_figures_are_explained(cli, made_up):
    assert english_in(cli("metrics").out) <= set(ss.Library().runs().columns)


@pytest.mark.parametrize(
    "line", ["analyze run.json", "review lost.rawvf", "progress", "coach --games 20", "rank ranking.csv"]
)
def test_json_is_english(cli, made_up, line):
    records = cli(*shlex.split(line), "--json").records
    with speaking("en"):
        assert cli(*shlex.split(line), "--json").records == records != []
