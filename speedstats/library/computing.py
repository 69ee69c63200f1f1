"""An expression's value in each row of a table. What is unknown stays null, and so is what has no value."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any, get_args

import pyarrow as pa
import pyarrow.compute as pc

from speedstats import expressions
from speedstats.errors import UsageError, one_of, quoted
from speedstats.filters import period
from speedstats.game import GameMode, Result
from speedstats.game.levels import parse_level
from speedstats.language import message
from speedstats.library.journal import Whose
from speedstats.library.schema import scalar
from speedstats.metrics.columns import known_column

Values = Any
"""An Arrow array, or a scalar that stands for every row."""

_NUMBER, _TEXT, _DATE, _BOOL = pa.float64(), pa.string(), pa.timestamp("us"), pa.bool_()


def _floor_divide(a: Values, b: Values) -> Values:
    return pc.floor(_divide(a, b))


def _divide(a: Values, b: Values) -> Values:
    return pc.divide(a, _only(b, pc.cast(b, _BOOL)))


def _only(values: Values, kept: Values) -> Values:
    return pc.if_else(kept, values, pa.nulls(1, values.type)[0])


def _finite(values: Values) -> Values:
    return _only(values, pc.is_finite(values))


def _round(values: Values, decimals: Values = None) -> Values:
    """A half rounds up, as everywhere else."""
    scale = scalar(1, _NUMBER) if decimals is None else pc.power(scalar(10, _NUMBER), decimals)
    return _divide(pc.round(pc.multiply(values, scale), round_mode="half_towards_infinity"), scale)


def _log(values: Values, base: Values = None) -> Values:
    return pc.ln(values) if base is None else _divide(pc.ln(values), _finite(pc.ln(base)))


_ARITHMETIC: dict[type, Callable[..., Values]] = {
    ast.Add: pc.add,
    ast.Sub: pc.subtract,
    ast.Mult: pc.multiply,
    ast.Div: _divide,
    ast.FloorDiv: _floor_divide,
    ast.Mod: lambda a, b: pc.subtract(a, pc.multiply(b, _floor_divide(a, b))),
    ast.Pow: pc.power,
    ast.USub: pc.negate,
    ast.UAdd: lambda values: values,
}
_COMPARISONS: dict[type, Callable[..., Values]] = {
    ast.Eq: pc.equal,
    ast.Lt: pc.less,
    ast.LtE: pc.less_equal,
    ast.Gt: pc.greater,
    ast.GtE: pc.greater_equal,
}
_OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Eq, ast.NotIn: ast.In}
_MIRRORED: dict[type, type] = {
    ast.Lt: ast.Gt,
    ast.LtE: ast.GtE,
    ast.Gt: ast.Lt,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
}
_MANY = range(2, expressions.MOST_CHARACTERS)
# Each with how many values it takes, and a use of it.
_FUNCTIONS: dict[str, tuple[Callable[..., Values], range | tuple[int, ...], str]] = {
    "abs": (pc.abs, (1,), "abs(time_s - 60)"),
    "min": (partial(pc.min_element_wise, skip_nulls=False), _MANY, "min(ioe, 1)"),
    "max": (partial(pc.max_element_wise, skip_nulls=False), _MANY, "max(ioe, 1)"),
    "sqrt": (pc.sqrt, (1,), "sqrt(bbbv)"),
    "log": (_log, (1, 2), "log(time_s)"),
    "log10": (pc.log10, (1,), "log10(time_s)"),
    "exp": (pc.exp, (1,), "exp(ioe)"),
    "round": (_round, (1, 2), "round(time_s, 1)"),
    "floor": (pc.floor, (1,), "floor(time_s)"),
    "ceil": (pc.ceil, (1,), "ceil(time_s)"),
    "year": (pc.year, (1,), "year(started_at)"),
    "month": (pc.month, (1,), "month(started_at)"),
    "weekday": (partial(pc.day_of_week, count_from_zero=False), (1,), "weekday(started_at)"),
    "hour": (pc.hour, (1,), "hour(started_at)"),
}
_OF_DATES = ("year", "month", "weekday", "hour")
_CHOICES = {
    "result": get_args(Result),
    "play_style": ("FL", "NF"),
    "game_mode": get_args(GameMode),
    "owner": get_args(Whose),
}


def figure(text: str, columns: Mapping[str, Values], rows: int) -> Values:
    """As floats. A column's whole name needs no quotes, whatever is in it."""
    tree = ast.Name(text) if text in columns else expressions.parsed(text)
    return _in_each_row(_Computer(text, columns).number(tree), rows)


def condition(text: str, columns: Mapping[str, Values], rows: int) -> Values:
    """Null where it cannot be told."""
    return _in_each_row(_Computer(text, columns).truth(expressions.parsed(text)), rows)


def columns_of(table: pa.Table) -> dict[str, Values]:
    return {name: table[name] for name in table.column_names if name != "commit"}


def _in_each_row(values: Values, rows: int) -> Values:
    return pa.repeat(values, rows) if isinstance(values, pa.Scalar) else values


@dataclass(frozen=True)
class _Computer:
    text: str
    columns: Mapping[str, Values]

    def value(self, node: ast.expr) -> Values:
        """Of one of our four types. Text is in small letters, so that their case never matters."""
        match node:
            case ast.Name(name):
                return self._column(name)
            case ast.Constant(bool(truth)):
                return scalar(truth, _BOOL)
            case ast.Constant(str(text)):
                return pc.utf8_lower(scalar(text, _TEXT))
            case ast.Constant(float() | None as number):
                return scalar(number, _NUMBER)
            case ast.UnaryOp(ast.Not(), operand):
                return pc.invert(self.truth(operand))
            case ast.UnaryOp(sign, operand):
                return _ARITHMETIC[type(sign)](self.number(operand))
            case ast.BinOp(left, sign, right):
                return _finite(_ARITHMETIC[type(sign)](self.number(left), self.number(right)))
            case ast.BoolOp(word, parts):
                return reduce(
                    pc.and_kleene if isinstance(word, ast.And) else pc.or_kleene, map(self.truth, parts)
                )
            case ast.IfExp(test, body, other):
                return pc.if_else(self.truth(test), self.number(body), self.number(other))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
            case ast.Compare(first, signs, others):
                sides = [_Side(side, self) for side in (first, *others)]
                return reduce(pc.and_kleene, map(self._compared, sides, map(type, signs), sides[1:]))
        raise expressions.unreadable(self.text)

    def number(self, node: ast.expr) -> Values:
        """True counts as 1."""
        values = self.value(node)
        if values.type not in (_NUMBER, _BOOL):
            remedy = message("look at the list of figures").settled_by("metrics")
            raise UsageError(message("{name} is not a number", name=_shown(node)), remedy)
        return values.cast(_NUMBER)

    def truth(self, node: ast.expr) -> Values:
        if (values := self.value(node)).type != _BOOL:
            if isinstance(node, ast.Constant):
                raise expressions.unreadable(self.text)
            remedy = message("compare it with something, as in {example}", example="ioe > 0.9")
            raise UsageError(message("{text} is not true or false", text=_shown(node)), remedy)
        return values

    def _column(self, name: str) -> Values:
        if (key := expressions.key_of(name, self.columns)) not in self.columns:
            if known_column(name):
                cause = message("{name} is not known for these games", name=quoted(name))
                raise UsageError(cause, message("use another figure"))
            raise expressions.no_such_figure(name, self.columns)
        values = self.columns[key]
        if pa.types.is_integer(values.type) or pa.types.is_floating(values.type):
            return _finite(values.cast(_NUMBER, safe=False))
        return pc.utf8_lower(values) if values.type == _TEXT else values

    def _call(self, name: str, arguments: list[ast.expr]) -> Values:
        if name.lower() not in _FUNCTIONS:
            remedy = one_of(_FUNCTIONS)
            raise UsageError(message("there is no function called {name}", name=quoted(name)), remedy)
        function, counts, example = _FUNCTIONS[name.lower()]
        of_dates = name.lower() in _OF_DATES
        values = list(map(self.value if of_dates else self.number, arguments))
        if len(values) not in counts or (of_dates and values[0].type != _DATE):
            cause = message("{name} cannot take these values", name=quoted(name))
            raise UsageError(cause, message("write it like {example}", example=example))
        return _finite(function(*values).cast(_NUMBER))

    def _compared(self, a: "_Side", sign: type, b: "_Side") -> Values:
        if sign in _OPPOSITES:
            return pc.invert(self._compared(a, _OPPOSITES[sign], b))
        if sign is ast.In:
            return self._contained(a, b)
        sign = ast.Eq if sign is ast.Is else sign
        if isinstance(a.node, ast.Constant) and not isinstance(b.node, ast.Constant):
            a, sign, b = b, _MIRRORED[sign], a
        match b.node:
            case ast.Constant(None) if sign is ast.Eq:
                return pc.is_null(a.values)
            case ast.Constant(str(day)) if a.values.type == _DATE:
                return _beside_period(a.values, sign, day)
            case ast.Constant(str(word)) if sign is ast.Eq and isinstance(a.node, ast.Name):
                b = _Side(ast.Constant(_spelled(word, expressions.key_of(a.node.id, self.columns))), self)
            case ast.Name(word) if (
                a.values.type == _TEXT and expressions.key_of(word, self.columns) not in self.columns
            ):
                remedy = message("put text in quotes, as in {example}", example=repr(word[:40]))
                raise UsageError(message("there is no figure called {name}", name=quoted(word)), remedy)
        if {a.values.type, b.values.type} <= {_NUMBER, _BOOL}:
            return _COMPARISONS[sign](a.values.cast(_NUMBER), b.values.cast(_NUMBER))
        if a.values.type != b.values.type:
            raise _unlike(a, b)
        return _COMPARISONS[sign](a.values, b.values)

    def _contained(self, a: "_Side", b: "_Side") -> Values:
        if isinstance(b.node, ast.Tuple | ast.List) and b.node.elts:
            return reduce(pc.or_kleene, (self._compared(a, ast.Eq, _Side(one, self)) for one in b.node.elts))
        if isinstance(b.node, ast.Constant):  # as in `level in ("expert")`
            return self._compared(a, ast.Eq, b)
        if isinstance(a.node, ast.Constant) and a.values.type == b.values.type == _TEXT:
            return pc.match_substring(b.values, a.values.as_py())
        raise UsageError(
            message("the formula {text} cannot be read", text=quoted(self.text)),
            message("write it like {example}", example="bbbv in (100, 101) or 'Ada' in player"),
        )


@dataclass
class _Side:
    """Of a comparison. It is computed at most once, though a chain or a list compares it again."""

    node: ast.expr
    computer: _Computer

    @cached_property
    def values(self) -> Values:
        return self.computer.value(self.node)


def _beside_period(dates: Values, sign: type, day: str) -> Values:
    """A year, month or day counts whole, as it does for the other filters."""
    start, end = (scalar(moment, _DATE) for moment in period(day))
    if sign is ast.Eq:
        return pc.and_(pc.greater_equal(dates, start), pc.less(dates, end))
    compare = pc.less if sign in (ast.Lt, ast.LtE) else pc.greater_equal
    return compare(dates, start if sign in (ast.Lt, ast.GtE) else end)


def _spelled(word: str, key: str) -> str:
    """A word that the column never holds is a slip, and would match no game, or with `!=` every game."""
    if key == "level":
        return parse_level(word)
    if key in _CHOICES and word.lower() not in map(str.lower, _CHOICES[key]):
        remedy = one_of(_CHOICES[key])
        raise UsageError(message("{text} is not possible here", text=quoted(word)), remedy)
    return word


def _unlike(a: _Side, b: _Side) -> UsageError:
    example = "started_at >= '2025-03'" if _DATE in (a.values.type, b.values.type) else "level == 'expert'"
    return UsageError(
        message("{a} cannot be compared with {b}", a=_shown(a.node), b=_shown(b.node)),
        message("put only text and dates in quotes, as in {example}", example=example),
    )


def _shown(node: ast.expr) -> str:
    return quoted(re.sub(r"(?<=\d)\.0\b", "", ast.unparse(node)))
