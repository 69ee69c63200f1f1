"""Reading a player's own figure or condition, such as `ioe > 1 and bbbv < 130`.

The text becomes a tree by Python's syntax, and is never run. `library/computing.py` gives its value.
"""

import ast
import difflib
import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from speedstats.errors import UsageError, quoted
from speedstats.language import message
from speedstats.metrics import Column
from speedstats.metrics.columns import column_names, known_column

MOST_CHARACTERS = 500
MOST_DEPTH = 30

_TEXT = re.compile(r"""("[^"]*"|'[^']*'|[“”＂][^“”＂]*[“”＂]|[‘’＇][^‘’＇]*[‘’＇]|「[^」]*」)""")
# What the keys give while Chinese is being typed.
_KEYS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "。、《》【】−–×÷",
    "./<>[]--*/",
)
_TOKEN = re.compile(
    r"""(?P<name>(?:3bv|clicks)/s\b|3bvs?\b|[^\W\d]\w*)
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)
      (?P<percent>%(?!\s*(?!(?:and|or|if|else)\b)[\w(.]))?
    | \*\* | // | [<>=!]= | <> | && | \|\| | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS = {
    **{sign: sign for sign in "+ - * / // % ** < <= > >= == != ( ) [ ] ,".split()},
    **{"=": "==", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "^": "**"},
    **{"&": "and", "&&": "and", "|": "or", "||": "or", "!": "not", "~": "not"},
}
_WORDS = {word.lower(): word for word in "and or not in is if else None True False".split()}
_WORDS |= {
    "null": "None",
    "3bv": "bbbv",
    "3bvs": "bbbv_per_s",
    "3bv/s": "bbbv_per_s",
    "clicks/s": "clicks_per_s",
}


@lru_cache(64)
def parsed(text: str) -> ast.expr:
    """Its numbers are all floats, so no power can grow without end."""
    if len(text) > MOST_CHARACTERS:
        cause = message("the formula has more than {n} characters", n=MOST_CHARACTERS)
        raise UsageError(cause, message("make it simpler"))
    tokens, brackets = list(_tokens(text)), 0
    for token in tokens:
        brackets += (token in ("(", "[")) - (token in (")", "]"))
        _check_depth(brackets)
    if brackets:
        cause = message("the brackets in {text} are not in pairs", text=quoted(text))
        raise UsageError(cause, message("add the one that is missing"))
    try:
        tree = ast.parse(" ".join(tokens), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise unreadable(text) from None
    level, depth = [tree], 0
    while level := [
        part for node in level for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)
    ]:
        _check_depth(depth := depth + 1)
    return tree


def _check_depth(depth: int) -> None:
    if depth > MOST_DEPTH:
        cause = message("the formula is more than {n} steps deep", n=MOST_DEPTH)
        raise UsageError(cause, message("make it simpler"))


def unreadable(text: str) -> UsageError:
    remedy = message("write it like {example}", example="ioe > 0.9 and bbbv / time_s > 2")
    return UsageError(message("the formula {text} cannot be read", text=quoted(text)), remedy)


def _tokens(text: str) -> Iterator[str]:
    """Each as Python spells it. What is in quotes stays as it was typed, backslashes too."""
    if text != text.encode(errors="replace").decode():
        raise unreadable(text)
    for place, part in enumerate(_TEXT.split(text)):
        if place % 2:
            yield repr(part[1:-1])
            continue
        for found in _TOKEN.finditer(part.translate(_KEYS).replace("……", "^").replace("——", "_")):
            if name := found["name"]:
                yield _WORDS.get(name.lower(), name)
            elif number := found["number"]:
                yield repr(min(float(number) / (100 if found["percent"] else 1), 1e308))
            elif found[0] in _SIGNS:
                yield _SIGNS[found[0]]
            elif found[0] in "\"'“”‘’「」":
                cause = message("the quotes in {text} are not in pairs", text=quoted(text))
                raise UsageError(cause, message("add the one that is missing"))
            else:
                cause = message("a formula cannot have the sign {sign}", sign=quoted(found[0]))
                raise UsageError(cause, unreadable(text).remedy)


def key_of(name: str, columns: Collection[str]) -> str:
    """The column that a name means: the table's own, or a figure by another of its names."""
    figure = None if name in columns else known_column(name)
    return figure.name if figure else name


def keys_in(text: str, columns: Collection[str] = ()) -> set[str]:
    """The columns that a figure or a condition is made from, whether or not they exist."""
    if text in columns or known_column(text):
        return {key_of(text, columns)}
    nodes = list(ast.walk(parsed(text)))
    functions = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {key_of(n.id, columns) for n in nodes if isinstance(n, ast.Name) and n not in functions}


def own_figure(text: str) -> Column:
    """It is named by its text, in a table too."""
    return Column(text, "float", text, "", better="higher")


def is_own(column: Column) -> bool:
    return not column.meaning


def no_such_figure(name: str, columns: Collection[str]) -> UsageError:
    keys = {word: one.name for word, one in column_names().items() if one.name in columns}
    keys |= {key.lower(): key for key in columns}
    # Swapped letters come first: to difflib, ieo is as near to ios as to ioe.
    swapped = [word for word in keys if sorted(word) == sorted(name.lower())]
    nearest = swapped or difflib.get_close_matches(name.lower(), keys, 1, cutoff=0.4)
    remedy = message("look at the list of figures").settled_by("metrics")
    if nearest:
        remedy = message("did you mean {name}?", name=keys[nearest[0]]).settled_by("metrics")
    return UsageError(message("there is no figure called {name}", name=quoted(name)), remedy)
