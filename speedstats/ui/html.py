"""Pages: templates that keep users' text as text, and their scripts and words."""

import base64
import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import TypedDict

import jinja2
from markupsafe import Markup

from speedstats.errors import UsageError, printable, quoted
from speedstats.language import LANGUAGES, _, message, ngettext, pgettext, speaking, translated
from speedstats.ui.blocks import Block, more_like_this, telling

_PACKAGE = Path(__file__).parent.parent


def _visible(value: object) -> object:
    """Control characters in a name could turn the text around it, or fail to encode."""
    return (
        printable(translated(value)) if isinstance(value, str) and not hasattr(value, "__html__") else value
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(sorted(_PACKAGE.glob("*/templates"))),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


@cache
def static_files() -> dict[str, Path]:
    """Each feature's scripts and styles. They share one set of names, as its templates do."""
    return {file.name: file for file in sorted(_PACKAGE.glob("*/static/*"))}


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def drawn(
    blocks: Iterable[Block],
    *,
    level: int = 2,
    address: Callable[[str], str | None] | None = None,
    link_for: Callable[[object], tuple[str, str] | None] | None = None,
) -> Markup:
    """An answer as part of a page, of the report or of a notebook. blocks.html says what the options are."""
    values = {"level": level, "address": address, "link_for": link_for, "more_like_this": more_like_this}
    return Markup(render("blocks.html", blocks=blocks, telling=telling, **values))


def in_language(lang: str | None) -> AbstractContextManager[None]:
    """Speak the language that a user named, such as "zh" or "zh-CN". None leaves it as it is."""
    if lang is None:
        return nullcontext()
    code = str(lang).lower().replace("_", "-").partition("-")[0]
    if code not in LANGUAGES:
        known = ", ".join(f"{code} ({name})" for code, name in LANGUAGES.items())
        raise UsageError(
            message("speedstats does not have the language {text}", text=quoted(lang)),
            message("choose one of these: {languages}", languages=known),
        )
    return speaking(code)


_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')
_LITERAL = r'\s*("(?:[^"\\]|\\.)*")'
_TEXT = re.compile(rf"\b_\({_LITERAL}")
_PLURAL = re.compile(rf"\bngettext\({_LITERAL},{_LITERAL}")


class Plural(TypedDict):
    forms: list[str]
    form_of: list[int]
    """For each count under 200. Above that, a language's rule goes by the last two digits."""


class Catalogue(TypedDict):
    """By the English text, or its singular."""

    texts: dict[str, str]
    plurals: dict[str, Plural]


def catalogue(source: str) -> Catalogue:
    """What this JavaScript says, in the current language."""
    texts = map(json.loads, _TEXT.findall(source))
    plurals = (map(json.loads, pair) for pair in _PLURAL.findall(source))
    return {
        "texts": {text: _(text) for text in texts},
        "plurals": {one: _plural(one, many) for one, many in plurals},
    }


def _plural(one: str, many: str) -> Plural:
    said = [ngettext(one, many, n) for n in range(200)]
    forms = list(dict.fromkeys(said))
    return {"forms": forms, "form_of": [forms.index(text) for text in said]}


def modules_of(script: str) -> dict[str, str]:
    """The source of a script and of all that it imports, by name."""
    modules: dict[str, str] = {}
    waiting = [script]
    while waiting:
        if (module := waiting.pop()) not in modules:
            modules[module] = static_text(module)
            waiting += _IMPORT.findall(modules[module])
    return modules


def app_page(name: str, data: Mapping[str, object], **values: object) -> str:
    """The template NAME.html with NAME.css, and NAME.js with all that it imports."""
    modules = modules_of(f"{name}.js")
    return render(
        f"{name}.html",
        style=Markup(static_text("app.css") + static_text(f"{name}.css")),
        imports={"imports": {module: _url(source) for module, source in modules.items()}},
        main=f"{name}.js",
        catalogue=catalogue("".join(modules.values())),
        data=data,
        **values,
    )


def _url(source: str) -> str:
    # A module in a data: URL has no folder, so it finds the others through the import map.
    encoded = base64.b64encode(_IMPORT.sub(r'from "\1"', source).encode()).decode()
    return f"data:text/javascript;base64,{encoded}"


def static_text(name: str) -> str:
    return static_files()[name].read_text(encoding="utf-8")
