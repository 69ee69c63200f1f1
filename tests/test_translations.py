"""Whatever is marked for translation reaches the translator, and comes back compiled."""

import ast
import gettext
import re

import pytest
from rich.cells import cell_len

from speedstats.errors import FormatError, at_line
from speedstats.language import LANGUAGES, message, speaking, translated
from speedstats.ui.bundle import catalogue
from speedstats.ui.numbers import listed, sentences
from tools import translations

LITERAL_ARGUMENTS = {"message": 1, "N_": 1, "nmessage": 2, "ngettext": 2, "pgettext": 2}
# These hold a text that `N_` marked elsewhere. Check that a new one does before you add it.
MARKED_ELSEWHERE = {
    "COLUMNS[key].label",
    "level.title",
    "level_title",
    "_OTHER_SIZE[key]",
    "_REMARKS[remark.code]",
}
PASSED_ON = {"cells.py": "fault", "figures.py": "fault", "notation.py": "text", "table.py": "text"}


def name_of(function):
    match function:
        case ast.Name(name) | ast.Attribute(ast.Name("language"), name):
            return name
    return None


def marked(source, passed_on=None):
    """Each call's line, name and texts. The texts are None unless they are all literal."""
    for call in ast.walk(ast.parse(source)):
        name = isinstance(call, ast.Call) and name_of(call.func)
        # `_` may take a variable, for what `N_` has marked.
        if name in LITERAL_ARGUMENTS or (
            name == "_" and isinstance(call.args[0], ast.Constant | ast.JoinedStr | ast.BinOp)
        ):
            texts = call.args[: LITERAL_ARGUMENTS.get(name, 1)]
            given = ast.unparse(getattr(texts[0], "func", texts[0]))
            if name == "message" and given in (*MARKED_ELSEWHERE, passed_on):
                continue
            literal = texts and all(isinstance(text, ast.Constant) for text in texts)
            yield call.lineno, name, [text.value for text in texts] if literal else None


@pytest.fixture(scope="module")
def calls():
    return [
        (f"{path.relative_to(translations.PACKAGE)}:{line}", name, texts)
        for path in translations.PACKAGE.rglob("*.py")
        # These two hand on what others have marked.
        if path.name not in ("language.py", "bundle.py")
        for line, name, texts in marked(path.read_text("utf-8"), PASSED_ON.get(path.name))
    ]


@pytest.fixture(scope="module")
def found():
    return translations.extract()


@pytest.mark.parametrize(
    "call",
    ['message(f"{x} won")', "N_(x)", 'nmessage("a win", x, 2)', 'ngettext("a" + x, "b", 2)', '_(f"{x}")'],
)
def test_a_text_that_is_not_literal_is_noticed(call):
    assert [texts for *_, texts in marked(call)] == [None]


def test_only_literal_text_is_marked(calls):
    assert [place for place, _, texts in calls if texts is None] == []


def test_babel_finds_every_text_in_the_python(calls, found):
    def is_found(name, texts):
        return found.get(texts[1], texts[0]) if name == "pgettext" else found.get(texts[0])

    assert [(place, texts) for place, name, texts in calls if texts and not is_found(name, texts)] == []


def test_pages_carry_the_same_texts_that_babel_finds_in_the_javascript(found):
    scripts = translations.PACKAGE.glob("*/static/*.js")
    carried = catalogue("".join(path.read_text("utf-8") for path in scripts))
    in_scripts = [entry for entry in found if any(file.endswith(".js") for file, _ in entry.locations)]
    assert {*carried["texts"], *carried["plurals"]} == {
        e.id[0] if e.pluralizable else e.id for e in in_scripts
    }


@pytest.fixture
def small(tmp_path):
    (tmp_path / "web" / "templates").mkdir(parents=True)
    (tmp_path / "a.py").write_text('nmessage("{n} win", "{n} wins", 2)\npgettext("button", "Left")', "utf-8")
    (tmp_path / "web" / "a.js").write_text('_("Saved as {id}", { id });', "utf-8")
    (tmp_path / "web" / "templates" / "a.html").write_text(
        "{% trans %}Hi\n  {{ who }}{% endtrans %}", "utf-8"
    )
    return translations.extract(tmp_path)


def translate(found, locales, texts):
    translations.update("zh", found, locales)
    path = locales / "zh" / "LC_MESSAGES" / "speedstats.po"
    po = path.read_text("utf-8")
    for english, made in texts.items():
        po = re.sub(rf'({re.escape(english)}"\nmsgstr\S*) ""', rf'\1 "{made}"', po)
    path.write_text(po, "utf-8")
    translations.update("zh", found, locales)
    return gettext.translation("speedstats", locales, ["zh"])


def test_a_language_is_started_kept_and_compiled(small, tmp_path):
    texts = {"{n} wins": "{n} 胜", "Left": "左键", "Saved as {id}": "已存为 {id}", "Hi %(who)s": "%(who)s 好"}
    chinese = translate(small, tmp_path, texts)
    assert [
        chinese.ngettext("{n} win", "{n} wins", 1),
        chinese.pgettext("button", "Left"),
        chinese.gettext("Saved as {id}"),
        chinese.gettext("Hi %(who)s"),
    ] == list(texts.values())


def test_a_translation_with_a_wrong_placeholder_is_refused(small, tmp_path):
    with pytest.raises(SystemExit, match="Saved as"):
        translate(small, tmp_path, {"Saved as {id}": "已存为 {编号}"})


def test_a_language_with_one_plural_form_keeps_the_number(small, tmp_path):
    with pytest.raises(SystemExit, match="wins"):
        translate(small, tmp_path, {"{n} wins": "胜"})


def test_an_empty_fuzzy_or_absent_translation_is_noticed(small, tmp_path):
    translate(small, tmp_path, {"{n} wins": "{n} 胜", "Left": "左键", "Saved as {id}": "已存为 {id}"})
    catalog = translations.read("zh", tmp_path)
    catalog.get("Left", "button").flags.add("fuzzy")
    catalog.delete("Saved as {id}")
    left = {text.id for text in translations.untranslated(catalog, small)}
    assert left == {"Left", "Saved as {id}", "Hi %(who)s"}


def test_a_po_file_keeps_no_text_that_is_gone_and_names_nobody(small, tmp_path):
    translate(small, tmp_path, {"Saved as {id}": "已存为 {id}"})
    small.delete("Saved as {id}")
    translations.update("zh", small, tmp_path)
    assert not re.search("已存为|@|FULL NAME", translations.po_file("zh", tmp_path).read_text("utf-8"))


def test_the_languages_on_offer_are_those_that_have_a_translation():
    assert {"en", *translations.languages()} == set(LANGUAGES)


@pytest.mark.parametrize("language", translations.languages())
class TestEachLanguage:
    def test_every_text_is_translated(self, language, found):
        left = [text.id for text in translations.untranslated(translations.read(language), found)]
        assert left == [], "run `python -m tools.translations`, and see docs/translating.md"

    def test_the_mo_file_is_compiled_from_the_po_file(self, language):
        stored = translations.po_file(language).with_suffix(".mo").read_bytes()
        is_fresh = stored == translations.compiled(translations.read(language))
        assert is_fresh, "run `python -m tools.translations`"

    def test_options_commands_and_tags_are_kept(self, language):
        def typed(text):
            last = text if isinstance(text, str) else text[-1]
            return sorted(re.findall(r"--[a-z][a-z-]*|`[^`]*`|</?[a-z]+>", last))

        entries = [entry for entry in translations.read(language) if entry.id and entry.string]
        assert [entry.id for entry in entries if typed(entry.id) != typed(entry.string)] == []


def test_chinese_is_joined_with_its_own_punctuation():
    error = FormatError(message("the file is damaged"), message("choose a file"), place=at_line(3), file="a")
    with speaking("zh"):
        assert sentences("一。", None, "二。") == "一。二。"
        assert listed(["初级", "高级"]) == "初级、高级"
        assert translated(error.line) == "a：第 3 行：文件已损坏；请选择文件"
    assert sentences("One.", "Two.") == "One. Two."
    assert str(error) == "a: line 3: the file is damaged; choose a file"


def test_the_chinese_uses_the_players_own_words():
    not_theirs = "死猜|过早猜雷|盘面|1\\.5 ?击|左击|右击|标雷接双击|玩法|总成绩|地雷"
    assert re.findall(not_theirs, translations.po_file("zh").read_text(encoding="utf-8")) == []


def test_chinese_fills_the_terminals_width_and_no_more(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    *lines, _example = cli("analyze", "--help", "--lang", "zh").out.splitlines()
    assert 57 <= max(map(cell_len, lines)) < 60
