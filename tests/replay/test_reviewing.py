import gettext

import pytest

import speedstats as ss
from speedstats.language import speaking
from tests.library.games import as_bytes, history, row
from tests.support import left, run_of


@pytest.fixture
def saved(tmp_path):
    def save(content, name="雷.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def lost(saved):
    return saved(as_bytes(run_of(["*.", ".."], left(1, 1), left(1, 0), left(0, 0))), "lost.json")


def test_solve_shows_the_chances_and_explains_the_certain_cells(cli, saved):
    position = saved("_____\n11111\n")
    out = cli("solve", position, "--mines", 2).out
    assert "0: 50% 50% safe 50% 50%" in " ".join(out.split())
    assert "(2, 0) is safe. The 1-1 pattern at (1, 1) (0, 1) shows this." in out
    (record,) = cli("solve", position, "--mines", 2, "--json").records
    assert record["probabilities"] == [[0.5, 0.5, 0, 0.5, 0.5], [None] * 5]


def test_solve_takes_a_moment_of_a_run_or_the_one_before_its_loss(cli, lost):
    assert cli("solve", lost, "--at", 0, "--json").records[0]["probabilities"] == [[1 / 3] * 2, [1 / 3, None]]
    assert cli("solve", lost, "--json").records[0]["probabilities"] == [[0.5, None], [0.5, None]]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("__\n_4", ["--mines", 3], "cell (1, 1): this 4 does not fit"),
        ("__\n_", ["--mines", 1], "line 2, column 2"),
        ("__\n_z", ["--mines", 1], 'line 2, column 2: "z" is not a cell'),
        ("__\n_1", [], "how many mines the whole board has (--mines N)"),
        (("_" * 41 + "\n" + "_2" * 20 + "_\n") * 20, ["--mines", 400], "too hard to count exactly"),
    ],
    ids=["contradiction", "ragged", "unknown", "no total", "too hard"],
)
def test_a_bad_position_is_one_line_that_names_the_file(cli, saved, text, options, words):
    outcome = cli("solve", saved(text), *options)
    (line,) = outcome.errors
    assert (bool(outcome.status), outcome.out) == (True, "")
    assert "雷.txt" in line
    assert words in line


def test_review_tells_the_loss_and_goes_on_after_a_bad_file(cli, lost, saved):
    outcome = cli("review", saved(b"\0rubbish", "bad.avf"), lost)
    assert (outcome.status, len(outcome.errors)) == (1, 1)
    assert "A forced guess at (0, 0) lost the game" in " ".join(outcome.out.split())
    assert "2 forced guesses" in outcome.out


def test_review_tells_luck_as_a_chance_and_pluck_only_in_the_details(cli, lost):
    out = cli("review", lost).out
    assert "the chance to come this far was 67%" in out
    assert "Pluck" not in out
    assert "Pluck 0.18" in " ".join(cli("review", lost, "--details").out.split())


def test_sentences_follow_the_language_and_json_stays_english(lost):
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return message.replace("lost", "LOST")

    review = ss.review(lost)
    english = review.to_dict(), review.game.to_dict()
    with speaking(Shouting()):
        assert "LOST" in review.loss.sentence
        assert "LOST" in repr(review.game)
        assert (review.to_dict(), review.game.to_dict()) == english


def test_solve_names_the_best_guess_and_rounds_as_the_picture_does(cli, saved):
    position = saved("___\n_1_\n___\n")
    assert "The lowest risk is 13%, for example at (0, 0)." in cli("solve", position, "--mines", 1).out
    assert ">13<" in ss.solve(position, 1)._repr_svg_()


def test_compare_gives_the_gap_first_and_then_its_causes(cli, samples):
    games = samples / "run.json", samples / "expert_nf_won.avf"
    out = cli("compare", *games).out
    assert out.split("\n\n")[1].startswith("A took 13.932 s less than B.")
    assert "A gains 14.30 s with fewer useful clicks" in out
    assert "Throughput" not in out
    assert "Throughput" in cli("compare", *games, "--details").out
    assert "+" not in cli("compare", games[0], games[0]).out.split("A - B")[1]


def test_review_as_json_holds_each_move(cli, lost):
    (record,) = cli("review", lost, "--json").records
    keys = ("t_ms", "x", "y", "risk", "least_risk", "verdict")
    assert [[move[key] for key in keys] for move in record["moves"]] == [
        [200, 1, 0, 1 / 3, 1 / 3, "forced_guess"],
        [400, 0, 0, 0.5, 0.5, "forced_guess"],
    ]
    assert record["pluck"] == pytest.approx(0.1761, abs=1e-4)


def test_a_history_row_is_refused_as_it_has_no_replay(cli, library):
    library.add(history(row(3)))
    outcome = cli("review", library.runs()["id"].iloc[0])
    assert outcome.status == 1
    assert "so it has no replay" in outcome.errors[0]
