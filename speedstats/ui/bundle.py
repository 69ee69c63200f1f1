"""A page's scripts and styles, with the words that the scripts say."""

import base64
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TypedDict

from markupsafe import Markup

from speedstats.language import _, ngettext
from speedstats.ui.html import render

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


@cache
def static_files() -> dict[str, Path]:
    """Each feature's scripts and styles. They share one set of names, as its templates do."""
    return {file.name: file for file in sorted(Path(__file__).parent.parent.glob("*/static/*"))}


def static_text(name: str) -> str:
    return static_files()[name].read_text(encoding="utf-8")
