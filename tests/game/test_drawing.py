from xml.etree import ElementTree

from tests.support import left, play, right, run_of


def drawn(thing):
    """The texts, mines and flags in a picture."""
    picture = ElementTree.fromstring(thing._repr_svg_())
    texts = [text.text for text in picture.findall("{*}text")]
    return texts, len(picture.findall("{*}circle")), len(picture.findall("{*}path"))


def test_board_and_run_draw_every_number_and_mine():
    run = run_of(["*.*..."])
    assert drawn(run) == drawn(run.board) == (["2", "1"], 2, 0)


def test_game_draws_only_what_the_player_sees():
    game = play(["*.*.*."], left(1, 0), right(0, 0), right(5, 0) * 2, left(2, 0), question_marks=True)
    assert drawn(game) == (["2", "?"], 1, 1)
