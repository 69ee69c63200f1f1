"""`--lang` and `lang=`, with a catalogue of the test's own in which every sentence begins in Chinese."""

import gettext
import warnings

import pytest
from matplotlib import font_manager

import speedstats as ss
from speedstats.language import speaking
from speedstats.ui import lettering

MARK = "中文"


class Marked(gettext.NullTranslations):
    def gettext(self, message):
        return MARK + message


@pytest.fixture(autouse=True)
def catalogue(monkeypatch):
    def translation(_domain, _folder, languages, fallback):
        return Marked() if languages == ["zh"] else gettext.NullTranslations()

    monkeypatch.setattr(gettext, "translation", translation)


@pytest.fixture
def only_matplotlibs_fonts(monkeypatch):
    """Gives what finds the other fonts, as if they were not installed yet."""
    faces, finder = font_manager.fontManager.ttflist, font_manager.findSystemFonts
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [f for f in faces if "mpl-data" in f.fname])
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda *_, **__: [])
    forget_fonts()
    yield finder
    forget_fonts()


def forget_fonts():
    for value in vars(lettering).values():
        if hasattr(value, "cache_clear"):
            value.cache_clear()


@pytest.mark.parametrize("command", [["report"], ["replay", "last", "--html"]])
def test_a_page_is_in_the_language_that_is_asked_for(cli, library, samples, tmp_path, command):
    cli("import", samples / "beginner_fl_won.rawvf")
    out = tmp_path / "page.html"
    result = cli(*command, out, "--lang", "zh", "--json")
    assert result.records == [{"out": str(out)}] and "Glyph" not in result.err  # matplotlib's word for a box
    assert MARK in out.read_text("utf-8")
    assert cli(*command, out).status == 0 and MARK not in out.read_text("utf-8")


@pytest.mark.parametrize("command", [["report", "a.html"], ["replay", "last"], ["demo"]])
def test_an_unknown_language_is_one_line(cli, command):
    result = cli(*command, "--lang", "klingon")
    assert result.status == 2 and len(result.errors) == 1 and "zh (中文)" in result.err


def test_python_takes_lang(library):
    assert MARK in ss.report(library.runs(), lang="zh_CN") and MARK not in ss.report(library.runs())
    assert MARK in ss.viewer(ss.sample_run(), lang="zh", clicks=False).html
    with pytest.raises(ss.SpeedstatsError, match="does not have the language"):
        ss.report(library.runs(), lang=5)


def test_a_report_says_once_that_no_font_has_chinese(cli, samples, tmp_path, only_matplotlibs_fonts):
    cli("import", samples / "run.json")
    result = cli("report", tmp_path / "page.html", "--lang", "zh")
    assert result.status == 0 and "Glyph" not in result.err
    assert result.err.count("No installed font") == 1 and "Noto Sans CJK" in result.err


def test_a_plot_that_needs_no_chinese_font_misses_none(only_matplotlibs_fonts, caplog):
    with warnings.catch_warnings(action="error"):
        ss.plot_pace(ss.sample_run()).draw_without_rendering()
        assert lettering.literal("Zoë · Жора")[1]["fontfamily"] == ["DejaVu Sans"]
    assert "findfont" not in caplog.text


def test_a_font_that_was_installed_after_matplotlib_is_used(only_matplotlibs_fonts, monkeypatch, caplog):
    monkeypatch.setattr(font_manager, "findSystemFonts", only_matplotlibs_fonts)
    if not any(word in path for path in font_manager.findSystemFonts() for word in ("CJK", "msyh", "wqy")):
        pytest.skip("there is no Chinese font")
    with warnings.catch_warnings(action="error"):
        assert lettering.literal(MARK)[0] == MARK
        with speaking("zh"):
            ss.plot_pace(ss.sample_run()).draw_without_rendering()
    assert "findfont" not in caplog.text


def test_the_terminal_follows_the_language_that_was_chosen_in_the_app(site, cli):
    assert MARK not in cli("runs").err
    assert MARK in cli("runs", "--since", "then", "--lang", "zh").err
    assert MARK in site.fetch("/language", {"lang": "zh", "back": "/?lang=zh"}).text
    assert MARK in cli("runs").err and MARK in cli("--help").out
    assert MARK not in cli("runs", "--lang", "en").err
