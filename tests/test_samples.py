import re
from dataclasses import replace
from functools import cache
from statistics import mean

import numpy as np
import pytest

import speedstats as ss
from speedstats import EventType
from tools.make_samples import SAMPLES, sample_files
from tools.simulator import Player, simulate

NAMES = [sample.name for sample in SAMPLES]
LUCKY = Player(lucky=True)
FLAWLESS = replace(LUCKY, wasted_click_rate=0, slip_rate=0, needless_guess_rate=0, unused_flag_rate=0)


@cache
def games(player, level="intermediate", seeds=8):
    return [ss.analyze(simulate(level, player, seed)) for seed in range(seeds)]


def average(key, player):
    return mean(getattr(game, key) for game in games(player))


@pytest.mark.parametrize("name", [name for name in NAMES if name != "run.json"])
def test_a_sample_is_what_its_name_says(samples, name):
    game = ss.analyze(samples / name)
    assert f"{game.level}_{game.play_style.lower()}_{game.result}" == name.partition(".")[0]


@pytest.mark.parametrize("name", [*NAMES, "typed.json"])
def test_a_sample_is_labelled_simulated_and_reads_without_warnings(samples, name):
    game = ss.analyze(samples / name)
    assert game.player.startswith("Simulated ")
    assert game.warnings == []


def test_run_json_is_an_expert_win_with_many_one_five_clicks(samples):
    game = ss.analyze(samples / "run.json")
    assert (game.level, game.result, game.rankable) == ("expert", "won", True)
    assert game.one_five_clicks >= 30


def test_the_typed_log_wins_with_whole_clicks(samples):
    game = ss.analyze(samples / "typed.json")
    assert (game.result, game.time_s, game.clicks, game.correctness) == ("won", 4.2, 8, 1)
    assert game.one_five_clicks is None


def test_the_bare_board_is_expert(samples):
    assert ss.read_board(samples / "expert_board.mbf").level == "expert"


def test_samples_are_different_games_on_different_days(samples):
    runs = [ss.read(samples / name) for name in NAMES]
    assert len({run.board for run in runs}) == len({run.started_at.date() for run in runs}) == len(NAMES)


def test_the_samples_are_what_the_tool_makes_and_the_readme_lists(samples):
    files = sample_files()
    assert [name for name, data in files.items() if (samples / name).read_bytes() != data] == []
    readme = (samples / "README.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(.+?)`", readme, re.MULTILINE)) == set(files)
    assert sum(map(len, files.values())) < 900_000


def test_the_seed_decides_the_game():
    first, again, other = (simulate("expert", LUCKY, seed) for seed in (1, 1, 2))
    assert first == again and first.board != other.board


def test_players_with_one_seed_share_a_board():
    assert simulate("expert", LUCKY, 1).board == simulate("expert", Player(style="NF"), 1).board


def test_a_run_has_whole_pixels_and_milliseconds_and_opens_at_zero():
    game = ss.analyze(simulate("expert", LUCKY, 1))
    events = game.run.events
    assert all((column % 1 == 0).all() for column in (events.t_ms, events.x, events.y))
    assert game.replay.zero_ms == 0
    assert 17 <= np.median(np.diff(events.t_ms[events.type == EventType.MOVE])) <= 23


@pytest.mark.parametrize("level", ["expert", (1, 1, 0), (9, 1, 3), (5, 5, 24), (6, 6, 25)])
@pytest.mark.parametrize("style", ["FL", "NF"])
def test_a_lucky_player_always_wins(level, style):
    careless = replace(LUCKY, style=style, slip_rate=0.2, misread_rate=0.5, needless_guess_rate=0.2)
    assert {game.result for game in games(careless, level, 4)} == {"won"}


def test_without_luck_some_guesses_lose():
    assert {game.result for game in games(replace(FLAWLESS, lucky=False, misread_rate=0))} == {"won", "lost"}


@pytest.mark.parametrize("knob", ["needless_guess_rate", "misread_rate", "slip_rate"])
def test_carelessness_loses_games(knob):
    careful = replace(FLAWLESS, lucky=False, misread_rate=0)
    wins = [
        sum(game.result == "won" for game in games(player, seeds=20))
        for player in (careful, replace(careful, **{knob: 0.8}))
    ]
    assert wins[1] < wins[0]


def test_a_flawless_player_wastes_no_click():
    assert {game.correctness for game in games(FLAWLESS)} == {1}


def test_a_no_flag_player_neither_flags_nor_chords():
    player = replace(LUCKY, style="NF", unused_flag_rate=1, wasted_click_rate=0.5)
    assert {(game.right_clicks, game.chords) for game in games(player)} == {(0, 0)}


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_the_one_five_share_is_the_measured_rate(share):
    assert average("one_five_rate", replace(FLAWLESS, one_five_share=share)) == pytest.approx(share, abs=0.1)


@pytest.mark.parametrize(
    ("knob", "value", "figure"),
    [
        ("pointer_speed", 0.5, "time_s"),
        ("think_ms", 400, "time_s"),
        ("pattern_ms", 2500, "time_s"),
        ("wasted_click_rate", 0.6, "clicks"),
        ("unused_flag_rate", 0.6, "right_clicks"),
        ("detour_rate", 0.4, "path_px"),
    ],
)
def test_a_knob_raises_its_figure(knob, value, figure):
    assert average(figure, replace(LUCKY, **{knob: value})) > 1.15 * average(figure, LUCKY)


def test_giving_up_leaves_the_game_unfinished():
    game = ss.analyze(simulate("expert", LUCKY, 1, give_up_s=10))
    assert game.result == "unfinished"
    assert 10 <= game.time_s < 14
