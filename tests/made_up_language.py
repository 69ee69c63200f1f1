"""A language in which every translated letter is Greek, so that any English left over stands out."""

import gettext
import re

from speedstats.language import speaking, translated

_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2
)
_KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)\w|<[^<>]*>|&\w+;)")
# What a user types, names of files, and the terms that players of every language leave as they are.
_NOT_ENGLISH = re.compile(
    r"""speedstats\ (drill|play|practice)(\ --[\w-]+\ ("[^"]*"|[\w-]+))+
    | speedstats(\ [a-z]+)? | --[\w-]+ | `[^`]*` | pip\ install\ \w+ | jupyter\ lab | pb:[\w:]+
    | FILE.html | \b[A-Z][A-Z_]+\b | \b\w+_\w+\b | ZiNi | 3BV(/s)?
    | \b[a-p][a-z2-7]{11}\b | \S*[/\\]\S+ | \S+\.[a-z7]{2,7}\b | game\ \d+""",
    re.VERBOSE,
)


class MadeUp(gettext.NullTranslations):
    def gettext(self, message):
        parts = _KEPT.split(message)
        return "".join(part if place % 2 else part.translate(_GREEK) for place, part in enumerate(parts))

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


def english_in(text, *own_texts):
    """The words of two letters or more that no translation made, but for the user's own."""
    for own in own_texts:
        text = re.sub(re.escape(str(own)) + r"(?!\.[a-z])", " ", text)  # a file's name stays whole
    return set(re.findall("[A-Za-z]{2,}", _NOT_ENGLISH.sub(" ", text)))


def in_made_up_language():
    return speaking(MadeUp())


def made_up_text(message):
    """An error's `line` or a warning, as a front would show it."""
    with in_made_up_language():
        return translated(message)
