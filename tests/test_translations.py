"""Whatever is marked for translation reaches the translator, and comes back compiled."""

import ast
import gettext
import re

import pytest

from speedstats.web.bundle import catalogue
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


def marked(source, passed_on=None):
    """Each call's line, name and texts. The texts are None unless they are all literal."""
    for call in ast.walk(ast.parse(source)):
        name = isinstance(call, ast.Call) and ast.unparse(call.func).removeprefix("language.")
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
    scripts = (translations.PACKAGE / "web" / "static").glob("*.js")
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
