"""Options that several commands share, declared once so that they are alike."""

import functools
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from speedstats.errors import UsageError, quoted
from speedstats.filters import Filters
from speedstats.language import N_, message
from speedstats.ui.languages import in_language
from speedstats.ui.scope import Scope


def option(flags: str, value: str | None, help: str, **settings: Any) -> Any:
    """`value` names what follows the flag, as in `--top N`. A path is checked where it is used."""
    return typer.Option(flags, metavar=value, help=help, readable=False, **settings)


def argument(name: str, help: str) -> Any:
    return typer.Argument(metavar=name, help=help, readable=False)


def _known_encoding(name: str | None) -> str | None:
    if name is not None:
        from speedstats.formats.text import check_encoding

        check_encoding(name)
    return name


def picture_file(path: Path | None) -> Path | None:
    """A wrong name is refused before the command does its work."""
    if path:
        from speedstats.ui.plots import picture_format

        picture_format(path)
    return path


ONE_GAME = N_(
    "A replay file, or a game in your library: its id, last, or a best such as pb:expert or pb:expert:nf."
)
MANY_GAMES = N_(
    "Replay files or folders, or games in your library: an id, last, or a best such as pb:expert."
)
PICTURE = N_("Also save a picture, as .png, .svg or .pdf.")

AsJson = Annotated[bool, option("--json", None, N_("Print JSON, for other programs to read."))]
Details = Annotated[
    bool, option("--details", None, N_("Also show how this is worked out, and how sure it is."))
]
AllWins = Annotated[bool, option("--all", None, N_("Also count wins that a ranking would not accept."))]
Force = Annotated[bool, option("--force", None, N_("Replace the file, whatever is in it."))]
NoBrowser = Annotated[bool, option("--no-browser", None, N_("Do not open the browser."))]
PictureOut = Annotated[Path | None, option("--out", "PICTURE", PICTURE, callback=picture_file)]
Beginner = Annotated[
    Literal["8x8", "9x9"], option("--beginner", "8x8|9x9", N_("The size of Beginner. Default: 8x8."))
]
LibraryFolder = Annotated[
    Path | None, option("--library", "FOLDER", N_("Use the library in this folder, and not your usual one."))
]
Encoding = Annotated[
    str | None,
    option(
        "--encoding",
        "NAME",
        N_("The table's encoding, such as gbk or big5. Use it if the names look wrong."),
        callback=_known_encoding,
    ),
]

_FILTERS: dict[str, tuple[Any, str, str]] = {
    "level": (str, "LEVEL", N_("Only this level: beginner, beginner_9x9, intermediate, expert or custom.")),
    "style": (str, "FL|NF", N_("Only games with flags (FL), or without flags (NF).")),
    "player": (str, "NAME", N_("Only this player. A part of the name is enough.")),
    "program": (str, "NAME", N_("Only games from this program. A part of the name is enough.")),
    "result": (str, "RESULT", N_("Only games with this result: won, lost or unfinished.")),
    "since": (str, "DATE", N_("Only games from this year, month or day on, such as 2025-03.")),
    "until": (str, "DATE", N_("Only games up to the end of this year, month or day.")),
    "time": (tuple[float, float], "LEAST MOST", N_("Only games with a time in this range, in seconds.")),
    "bbbv": (tuple[int, int], "LEAST MOST", N_("Only games with a 3BV in this range.")),
    "where": (str, "FORMULA", N_('Only games for which this is true, such as "ioe > 1 and bbbv < 130".')),
}


def pairs(texts: Iterable[str] | None, example: str) -> dict[str, str]:
    """The values of an option that is given as KEY=VALUE."""
    split = [text.partition("=") for text in texts or ()]
    for key, _, value in split:
        if not value:
            cause = message("{text} needs an = and a second part", text=quoted(key))
            raise UsageError(cause, message("write it like {example}", example=example))
    return {key.strip(): value for key, _, value in split}


def _speak(context: typer.Context, lang: str | None) -> None:
    """`context.obj` outlasts the command, so that its error is in that language too."""
    if lang:
        context.obj.enter_context(in_language(lang))


def with_lang(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--lang`, the language of what it makes and says."""

    @functools.wraps(command)
    def wrapper(lang: str | None = None, **options: Any) -> None:
        command(**options)

    text = N_("The language: en for English, or zh for Chinese. Default: the one that you chose in the app.")
    kind = Annotated[str | None, option("--lang", "LANG", text, callback=_speak, is_eager=True)]
    added = inspect.Parameter("lang", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
    return _taking(wrapper, [*inspect.signature(command).parameters.values(), added])


def _taking(wrapper: Callable[..., None], parameters: list[inspect.Parameter]) -> Callable[..., None]:
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper


def scoped(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--library` and the filters, which it receives as a `Scope`, its first parameter."""

    @functools.wraps(command)
    def wrapper(library: Path | None = None, **options: Any) -> None:
        from speedstats.library import Library

        filters = {key: value for key in _FILTERS if (value := options.pop(key))}
        command(Scope(Library(library), Filters(**filters)), **options)

    shared: dict[str, Any] = {"library": LibraryFolder}
    for key, (kind, value, text) in _FILTERS.items():
        shared[key] = Annotated[
            kind | None, option(f"--{key}", value, text, rich_help_panel=N_("Choose games"))
        ]
    own = list(inspect.signature(command).parameters.values())[1:]
    added = [
        inspect.Parameter(k, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=a)
        for k, a in shared.items()
    ]
    return _taking(wrapper, [*own, *added])
