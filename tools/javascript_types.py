"""Write the JavaScript's types from Python's: python -m tools.javascript_types"""

from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from speedstats.playing import messages
from speedstats.replay import page_data
from speedstats.ui import bundle

TARGET = Path(bundle.__file__).parent / "static" / "server.d.ts"

_PLAIN = {int: "number", float: "number", str: "string", bytes: "string", bool: "boolean", NoneType: "null"}
_CARRIED = (
    bundle.Catalogue,
    page_data.ViewerData,
    page_data.PlayData,
    page_data.DrillData,
    page_data.MouseData,
    page_data.Pace,
)


def declarations() -> str:
    classes: dict[str, type] = {}
    lines = [f"type {name} = {_written(getattr(messages, name), classes)};" for name in ("Message", "Reply")]
    for carried in _CARRIED:
        _written(carried, classes)
    done: set[str] = set()
    while waiting := sorted(classes.keys() - done):
        for name in waiting:
            lines += [f"interface {name} {{", *(f"  {f};" for f in _fields(classes[name], classes)), "}"]
        done.update(waiting)
    body = "".join(f"  {line}\n" for line in lines)
    return f"// Made by: python -m tools.javascript_types\n\ndeclare namespace Server {{\n{body}}}\n"


def _fields(kind: Any, classes: dict[str, type]) -> list[str]:
    optional = getattr(kind, "__optional_keys__", ())
    if kind in get_args(messages.Message):  # the page may leave out what has a default
        optional = [field.name for field in msgspec.structs.fields(kind) if not field.required]
    tag = [f'op: "{kind.__struct_config__.tag}"'] if issubclass(kind, msgspec.Struct) else []
    hints = get_type_hints(kind).items()
    return tag + [f"{name}{'?' * (name in optional)}: {_written(hint, classes)}" for name, hint in hints]


def _written(hint: Any, classes: dict[str, type]) -> str:
    """The type in TypeScript. Each class that it names is added to `classes`."""
    origin = get_origin(hint)
    if hint in _PLAIN:
        return _PLAIN[hint]
    if origin is None:
        if hint is Any or classes.setdefault(hint.__name__, hint) is not hint:
            raise TypeError(f"{hint} needs a type with a name of its own")
        return hint.__name__
    if origin is Literal:
        return " | ".join(msgspec.json.encode(value).decode() for value in get_args(hint))
    parts = [_written(part, classes) for part in get_args(hint)]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    return {list: "Array<{}>", tuple: "[{}]", dict: "Record<{}>"}[origin].format(", ".join(parts))


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
