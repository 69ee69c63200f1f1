"""gettext, in the language of whoever is asking.

`_` and `ngettext` translate at once. An error or a warning is often made far from its reader, as in a
worker process, so it is a `Message`: English now, and translated when a front shows it.
"""

from __future__ import annotations

import gettext
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

DOMAIN = "speedstats"
LOCALES = Path(__file__).parent / "locale"
LANGUAGES = {"en": "English", "zh": "中文"}
"""Each by the name that its own readers know."""
ENGLISH = gettext.NullTranslations()

_current = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str | gettext.NullTranslations) -> Iterator[None]:
    """Use this language, such as "zh", in this thread or task. One with no translation is English."""
    if isinstance(language, str):
        language = gettext.translation(DOMAIN, LOCALES, [language], fallback=True)
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(text: str) -> str:
    return _current.get().gettext(text) if text else text


def ngettext(one: str, many: str, n: int) -> str:
    return _current.get().ngettext(one, many, n)


def pgettext(context: str, text: str) -> str:
    """For a word that means two things, such as "left"."""
    return _current.get().pgettext(context, text)


def N_(text: str) -> str:
    """Marks a constant for translation. Pass it through `_` where it is shown."""
    return text


class Hint(NamedTuple):
    """The setting or action that settles a message. Each front offers it in its own way."""

    code: str
    values: Mapping[str, object]


class Message(str):
    """English text that remembers how it was made, so that `translated` can make it again."""

    forms: tuple[str, ...] = ()
    """The text, or its singular and plural. It is empty for what `joined` makes."""
    values: Mapping[str, Any] = {}
    hint: Hint | None = None

    def settled_by(self, code: str, **values: object) -> Message:
        copy = _made(self.forms, self.values)
        copy.hint = Hint(code, values)
        return copy


def message(text: str, /, **values: object) -> Message:
    """`values` fill the `{names}` in the text. One that is itself a message is translated too."""
    return _made((text,), values)


def nmessage(one: str, many: str, n: int, /, **values: object) -> Message:
    return _made((one, many), {"n": n, **values})


def joined(separator: str, *parts: str | None) -> Message:
    """Whole messages and users' text side by side, such as a file's name and a warning about it."""
    given = {f"p{place}": part for place, part in enumerate(parts) if part}
    return _made((), {"separator": separator, **given})


def _made(forms: tuple[str, ...], values: Mapping[str, Any]) -> Message:
    made = Message(_filled(forms, values, ENGLISH))
    made.forms, made.values = forms, values
    made.hint = next((v.hint for v in values.values() if isinstance(v, Message) and v.hint), None)
    return made


def _filled(forms: tuple[str, ...], values: Mapping[str, Any], language: gettext.NullTranslations) -> str:
    filling = {
        k: _filled(v.forms, v.values, language) if isinstance(v, Message) else v for k, v in values.items()
    }
    if not forms:
        separator: str = filling.pop("separator")
        punctuation = {
            ": ": language.pgettext("after a file or a place", ": "),
            "; ": language.pgettext("between a cause and its remedy", "; "),
        }
        return punctuation.get(separator, separator).join(filling.values())
    text = language.ngettext(forms[0], forms[1], values["n"]) if forms[1:] else language.gettext(forms[0])
    return text.format_map(filling) if filling else text


def translated(text: str) -> str:
    """A message in the current language. Any other text is the user's own, and stays."""
    return _filled(text.forms, text.values, _current.get()) if isinstance(text, Message) else text
