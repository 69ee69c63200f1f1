"""What the viewer tells: who leads, which cells its words mean, and how the game ended."""

import re

import pytest

import speedstats as ss
from speedstats.analysis.review import review
from speedstats.replay.marks import ending, review_marks
from tests.support import at, chord, left, right, run_of, whole_left

BOARD = ["*.*", "...", "*.."]
WALL = ["*..*.", ".....", "....."]
RED, GREEN, GOLD = "b91c1c", "00795a", "a15c00"


@pytest.fixture
def watch(page, tmp_path):
    def show(run, ghost=None, at_s=0):
        ss.viewer(run, ghost, at_s=at_s).save(tmp_path / "run.html")
        page.goto((tmp_path / "run.html").as_uri())

    return show


def pixel(page, canvas, x, y):
    """The colour at a position measured in cells, or None where nothing is drawn."""
    *colour, opacity = page.evaluate(
        """([id, x, y]) => {
            const { side } = viewer.board;
            const pen = document.getElementById(id).getContext("2d");
            return [...pen.getImageData(x * side, y * side, 1, 1).data];
        }""",
        [canvas, x, y],
    )
    return bytes(colour).hex() if opacity else None


def ring(page, x, y):
    """The colour at the right of a cell's ring."""
    return pixel(page, "overlay", x + 0.5 + 0.66, y + 0.5)


def win(*times_ms):
    cells = [(1, 1), (1, 0), (0, 1), (2, 2)]
    return run_of(BOARD, *(at(t_ms, left(*cell)) for t_ms, cell in zip(times_ms, cells, strict=True)))


def gap_at(page, t_ms):
    page.evaluate("(ms) => viewer.transport.seek(ms)", t_ms)
    return page.inner_text("#gap")


def test_the_gap_follows_the_clock_between_clicks(page, watch):
    watch(win(0, 1000, 2000, 9000), win(0, 3000, 4000, 5000))
    assert [gap_at(page, t_ms) for t_ms in (-100, 500, 1500, 2500, 4500, 6000, 8000, 9000)] == [
        "No gap",
        "No gap",
        "0.50 s ahead",
        "1.50 s ahead",
        "2.00 s ahead",
        "1.00 s behind",
        "3.00 s behind",
        "4.00 s behind",
    ]
    assert page.inner_text("#ghost-solved") == "It finished at 5.00 s."
    assert page.locator(".note").count() == 0


def test_a_race_that_is_won_ends_on_the_gap_between_the_times(page, watch):
    watch(win(0, 3000, 4000, 5000), win(0, 1000, 8000, 9000), at_s=99)
    assert page.inner_text("#gap") == "4.00 s ahead"


def test_a_real_run_is_behind_once_its_ghost_has_finished(page, cli, library, corpus, tmp_path):
    folder = corpus / "career" / "replays" / "intermediate"
    library.add(folder)
    out = tmp_path / "race.html"
    cli("replay", folder / "1412.avf", "--ghost", "pb:intermediate", "--at", 13, "--html", out)
    page.goto(out.as_uri())
    assert page.inner_text("#ghost-solved") == "It finished at 12.38 s."
    assert page.inner_text("#gap") == "0.76 s behind"
    assert gap_at(page, 13_860) == "1.48 s behind"


def test_a_race_between_levels_says_so(page, watch, samples):
    watch(win(0, 1, 2, 3), samples / "expert_fl_won.evf")
    assert "different levels: Custom 3x3/3 and Expert." in page.inner_text("#levels")


def test_only_its_owners_page_says_which_game_stands_in_for_a_best(
    cli, site, library, samples, tmp_path, monkeypatch
):
    replay, table, out = samples / "run.json", tmp_path / "old.csv", tmp_path / "race.html"
    said = "Your best game (41.50 s) has no replay."
    table.write_text("date,level,time,3bv,result\n2020-01-02 10:00:00,expert,41.50,150,won\n")
    assert cli("import", replay, table).status == 0
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    games = ["pb:expert", "--ghost", "pb:expert", "--no-clicks"]
    cli("replay", *games, "--no-browser")
    (own,) = tmp_path.glob("*.html")
    assert own.read_text("utf-8").count(said) == 2
    assert said in cli("replay", *games, "--html", out).err
    for saved in (out.read_text("utf-8"), site.fetch("/games/pb:expert/viewer.html?ghost=pb:expert").text):
        assert "So far" in saved
        assert re.findall(r"\bYour? [^<]{20}|\byour? [^<]{20}", saved) == []


def guess_then(*actions):
    """A safe move, so that the opening is over, and at 3 s a guess at (1, 0)."""
    return run_of(WALL, at(0, left(0, 2)), at(2000, left(2, 0)), at(3000, left(1, 0)), *actions)


def test_each_cell_that_a_caption_names_has_a_ring(page, watch, samples):
    game = ss.analyze(samples / "expert_fl_won.evf")
    move = next(m for m in review(game).moves if m.counts_as in ("early_guess", "needless_guess"))
    watch(game, at_s=move.t_ms / 1000)
    assert page.inner_text("#caption .ringed") == str(move.safest)
    assert (ring(page, move.x, move.y), ring(page, *move.safest)) == (RED, GREEN)
    page.keyboard.press("Home")
    assert ring(page, *move.safest) is None


def test_no_real_caption_or_loss_names_a_cell_without_a_ring(corpus):
    named = 0
    for path in (corpus / "formats").glob("*.[ae]vf"):
        reviewed = review(path)
        for said in [ending(reviewed), *(mark for kind in review_marks(reviewed) for mark in kind["marks"])]:
            cells = set(re.findall(r"\(\d+, \d+\)", said["text"]))
            assert cells <= {ring["name"] for ring in said["rings"]}
            named += len(cells)
    assert named


@pytest.mark.parametrize("last_ms", [3500, 90_000])
def test_a_caption_outlasts_later_clicks_and_a_fast_replay(page, watch, last_ms):
    page.clock.install()
    wasted = (at(t_ms, whole_left(0, 2)) for t_ms in (3100, 3200))
    watch(guess_then(*wasted, at(last_ms, right(0, 0))), at_s=2.9)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.select_option("#speed", "8")
    page.click("#play")
    page.clock.run_for(3000)
    assert "guess. The risk was" in page.inner_text("#caption")
    assert ring(page, 1, 0) == RED
    page.clock.run_for(4000)
    assert "guess" not in page.inner_text("#caption")
    assert ring(page, 1, 0) != RED


def test_a_caption_that_runs_out_does_not_take_the_plan_away(page, watch):
    page.clock.install()
    watch(guess_then(at(3500, right(0, 0))), at_s=2.9)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.click("#play")
    page.clock.run_for(1000)
    assert "guess" in page.inner_text("#caption")
    page.click("#plan")
    page.clock.run_for(10_000)
    assert page.is_visible("#plan-words")


def test_a_loss_rings_its_wrong_flag_and_shows_the_risk_on_the_board(page, watch):
    page.add_init_script("""window.written = [];
        const pen = CanvasRenderingContext2D.prototype, { fillText } = pen;
        pen.fillText = function (...given) { written.push(given[0]); fillText.apply(this, given); };""")
    run = run_of(WALL, left(0, 2), right(1, 0), chord(0, 1))
    watch(run)
    assert not [text for text in page.evaluate("written") if "Risk" in text]
    assert page.is_hidden("#result")
    page.keyboard.press("End")
    assert "Risk 50%" in page.evaluate("written")
    assert page.inner_text("#result").startswith("Lost after")
    assert page.locator("#loss .ringed").all_inner_texts()[:2] == ["(1, 0)", "(0, 1)"]
    assert ring(page, 1, 0) == GOLD
    assert "Cells are (column, row), counted from 0" in page.inner_text("aside")


def test_a_win_looks_won_and_only_at_its_end(page, watch):
    def looks():
        frame = page.evaluate("getComputedStyle(document.getElementById('layers')).borderColor")
        return page.evaluate("viewer.board.rows()")[0], page.inner_text("#mines"), frame == "rgb(0, 121, 90)"

    watch(win(0, 1000, 2000, 3000), at_s=99)
    assert looks() == ("#2#", "0", True)
    assert page.inner_text("#result") == "Won in 3.00 s"
    page.keyboard.press("ArrowLeft")
    assert looks() == ("_2_", "3", False)
    assert page.is_hidden("#result")


def test_the_page_and_the_board_follow_a_change_of_theme(page, watch):
    watch(win(0, 1000, 2000, 3000))
    for theme, closed, body in (("dark", "4d596c", "18, 22, 29"), ("light", "b4bfd0", "243, 245, 248")):
        page.evaluate("""() => { window.changed = new Promise((done) =>
            matchMedia("(prefers-color-scheme: dark)").onchange = () => setTimeout(done)); }""")
        page.emulate_media(color_scheme=theme)
        page.evaluate("changed")
        assert pixel(page, "board", 0.5, 0.5) == closed
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == f"rgb({body})"


def test_on_a_phone_nothing_is_cut_off_and_the_controls_stay_put(page, watch, samples):
    page.set_viewport_size({"width": 390, "height": 800})
    watch(samples / "expert_fl_lost.avf", samples / "expert_fl_won.evf")
    before = page.locator("#scrub").bounding_box()
    page.keyboard.press("End")
    assert page.inner_text("#caption")
    assert page.locator("#scrub").bounding_box() == before
    too_wide = """() => [...document.querySelectorAll("html, #stage, #words, #controls, .card")]
        .filter((node) => node.scrollWidth > Math.min(node.clientWidth, 390)).map((node) => node.id)"""
    assert page.evaluate(too_wide) == []
