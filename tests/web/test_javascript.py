"""Python and the JavaScript agree: on types, on rounding and on the language."""

import gettext
import json
import random
from typing import get_args, get_type_hints

import msgspec
import pytest

import speedstats as ss
from speedstats.coaching.drills.due import Positions
from speedstats.coaching.drills.practice import Practice
from speedstats.language import speaking
from speedstats.playing.games import Games
from speedstats.playing.options import Options
from speedstats.replay import page_data
from speedstats.ui import numbers
from tests.made_up_language import MadeUp, english_in
from tools import javascript_types

WORDS = """() => [document.title, document.body.innerText, ...[...document.querySelectorAll("*")].flatMap(
    (node) => [node.title, node.ariaLabel, node.ariaValueText, node.placeholder])].join(" ")"""


def data_in(html):
    return json.loads(html.split('id="data">')[1].split("</script>")[0])


def assert_is(data, kind):
    """Converting checks each type, and drops any key that the type lacks."""
    assert json.loads(json.dumps(msgspec.convert(data, kind))) == data


def test_the_javascripts_types_are_pythons():
    written = javascript_types.TARGET.read_text("utf-8")
    assert written == javascript_types.declarations(), "run: python -m tools.javascript_types"


@pytest.mark.parametrize(("ghost", "kind"), [("expert_fl_lost.avf", 0), ("expert_fl_won.evf", 1)])
def test_the_viewers_data_has_its_type(samples, ghost, kind):
    data = data_in(ss.viewer(samples / "expert_fl_lost.avf", samples / ghost, at_s=1).html)
    hints = get_type_hints(page_data.ViewerData)
    hints["ghost"] = get_args(hints["ghost"])[kind]
    assert data.keys() == hints.keys()
    for key, hint in hints.items():
        assert_is(data[key], hint)


def test_the_other_pages_data_has_its_type():
    games = Games(None, Options({"size": (8, 8, 10), "seed": "1", "no_guess": False}))
    practice = Practice(Positions([]), 3, random.Random(1))
    for data, kind in (
        (games.page_data(with_options=True), page_data.PlayData),
        (practice.page_data(), page_data.DrillData),
    ):
        assert_is(json.loads(json.dumps(data)), kind)


@pytest.fixture
def visit(page, tmp_path):
    def show(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        page.goto((tmp_path / "page.html").as_uri())

    return show


@pytest.fixture
def open_in(page, site, monkeypatch):
    """Open a page of the app in some language, with a WebSocket that the test speaks for."""
    page.add_init_script("window.WebSocket = class { constructor() { window.socket = this; } send() {} }")

    def show(language, path):
        monkeypatch.setattr("speedstats.web.site.speaking", lambda _asked: speaking(language))
        site.open(page, path)

    return show


def test_numbers_round_as_in_python(page, open_in):
    values = [n / 1000 for n in range(-1100, 1100, 5)] + [
        1.005,
        2.675,
        29 / 40,
        1234.5,
        -0.001,
        1 / 3,
        999.9995,
    ]
    open_in("en", "/play")
    shown = page.evaluate(
        """async (values) => {
            const { number, percent, seconds } = await import("/static/numbers.js");
            return values.map((value) => [number(value), number(value, 0), percent(value), seconds(value)]);
        }""",
        values,
    )
    assert shown == [
        [numbers.number(v), numbers.number(v, 0), numbers.percent(v), numbers.seconds(v)] for v in values
    ]


def test_plurals_follow_the_languages_own_rule(page, open_in):
    class ThreeForms(gettext.NullTranslations):
        def ngettext(self, one, many, n):
            return "{n} a" if n == 1 else "{n} b" if 2 <= n % 10 <= 4 and n % 100 // 10 != 1 else "{n} c"

    open_in(ThreeForms(), "/play")
    said = page.evaluate("""async () => {
        const { ngettext } = await import("/static/language.js");
        return [1, 2, 5, 101, 1012, 1022].map((n) => ngettext("The time of your last {n} win", "", n));
    }""")
    assert said == ["1 a", "2 b", "5 c", "101 c", "1012 c", "1022 b"]


def test_a_saved_viewer_speaks_the_language_that_it_was_made_in(page, visit, samples):
    game = ss.analyze(samples / "expert_fl_lost.avf")
    with speaking(MadeUp()):
        visit(ss.viewer(game, game, at_s=999).html)
    assert page.get_attribute("html", "lang") == MadeUp().gettext("en")
    assert english_in(page.evaluate(WORDS), game.player, game.program) == set()


@pytest.mark.parametrize("path", ["/play", "/drill"])
def test_the_other_pages_leave_no_english(page, open_in, path):
    open_in(MadeUp(), path)
    sitting = {"op": "sitting", "games": 3, "wins": 2, "best_s": 1, "ao5_s": None, "times_s": [1, 2]}
    sitting |= {"boards": "1", "win_rate": 2 / 3}
    stored = {"op": "stored", "replay": None, "id": "1", "best": {"time_s": 1, "previous_s": 2}}
    page.evaluate(
        """(replies) => {
            socket.onopen();
            for (const reply of replies) socket.onmessage({ data: JSON.stringify(reply) });
            socket.onclose({});
            for (const node of document.querySelectorAll("[hidden]")) node.hidden = false;
        }""",
        [sitting, stored],
    )
    assert page.inner_text("#gone")
    assert english_in(page.evaluate(WORDS), MadeUp().gettext("speedstats"), "English") == set()
