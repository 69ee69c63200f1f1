"""The public names and the commands' options are a promise to every script that uses them."""

import inspect
import pkgutil
import shlex
from importlib import import_module
from pathlib import Path

import pytest
import typer
from typer.core import TyperOption

import speedstats as ss
from speedstats.cli import build

app = typer.main.get_command(build())
PINNED = Path(__file__).parent / "fixtures/surface.txt"
# Reachable, but there for the package's own use; docs/python.md says so.
INTERNAL = {
    "SpeedstatsError.line",
    *("Board.lone", "Board.neighbours", "Board.opening_cells", "Board.opening_zeros", "Game.feed"),
    *(
        "Analysis.replay",
        "Library.disk",
        "Library.select",
        "Filters.of",
        "Standing.own_rows",
        "Standing.own_names",
        "Standing.has_history",
        "Advice.measured",
        "Moment.seen",
    ),
}
# What public functions return. Scripts read these, though they never import them.
RESULTS = {
    "analysis.comparison": "GapSplit Stretch",
    "analysis.judging": "Move",
    "analysis.losses": "Loss",
    "analysis.reviewing": "Hesitation",
    "career.chance": "RecordChance",
    "career.intervals": "Estimate",
    "career.overview": "Progress StyleForm",
    "career.records": "Total",
    "career.skill": "BoardFit SpeedSplit Trend",
    "career.stamina": "SittingEffects",
    "career.technique": "OneFiveCareer OneFiveHabit",
    "coaching.advice": "Advice Moment",
    "contests.leaderboard": "Leaderboard",
    "game.engine": "Click",
    "library.queries": "Filters",
    "library.spellings": "NameGroup",
    "library.undoing": "PastImport UndoneImport",
    "metrics.columns": "Column",
    "metrics.one_five": "OneFiveClick",
    "ranking.places": "Goal Neighbour Place",
    "samples": "NotebookCopies",
    "solver.position": "Certainty",
    "web.viewer": "Viewer",
}
FILTERS = {"--level", "--style", "--player", "--program", "--result", "--since", "--until", "--library"}
FILTERS |= {"--time", "--bbbv"}


def parameters(function):
    """Names, order and plain defaults, without the annotations, whose spelling varies with Python."""
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if not p.name.startswith("_")
    ]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def members(name, kind):
    for member in sorted({*vars(kind), *getattr(kind, "__dataclass_fields__", ())}):
        found = getattr(kind, member, None)
        if not member.startswith("_") and f"{name}.{member}" not in INTERNAL:
            is_called = inspect.isfunction(found) or inspect.ismethod(found)
            yield f"{name}.{member}" + (parameters(found) if is_called else "")


def surface():
    for name in ss.__all__:
        value = getattr(ss, name)
        yield name + (parameters(value) if inspect.isfunction(value) else "")
        if inspect.isclass(value):
            yield from members(name, value)
    for module, names in RESULTS.items():
        for name in names.split():
            yield from members(name, getattr(import_module(f"speedstats.{module}"), name))
    game = ss.analyze(ss.sample_run())
    for made in (game, ss.Library("unmade")):
        attributes = (f"{type(made).__name__}.{name}" for name in vars(made) if name[0] != "_")
        yield from (name for name in attributes if name not in INTERNAL)
    for name, command in app.commands.items():
        yield f"speedstats {name}"
        yield from (f"speedstats {name} {option}" for option in options(command))


def options(command):
    return [
        flag for p in command.params if isinstance(p, TyperOption) for flag in (*p.opts, *p.secondary_opts)
    ]


def test_the_surface_is_the_pinned_one():
    """A signature that gains optional parameters at its end gets a new line, and keeps its old one."""
    lines = set(surface())
    pinned = set(PINNED.read_text(encoding="utf-8").splitlines())
    assert {line for line in pinned - lines if not any(extends(line, new) for new in lines)} == set()
    assert lines - pinned == set()


def extends(old, new):
    return new.startswith(f"{old[:-1]}, ") and all("=" in added for added in new[len(old) :].split(","))


def test_no_public_name_is_also_a_module():
    assert not set(ss.__all__) & {module.name for module in pkgutil.iter_modules(ss.__path__)}


@pytest.mark.parametrize("name", app.commands)
def test_every_help_has_an_example_that_parses(cli, name):
    text = " ".join(cli(name, "--help").out.split())
    example = shlex.split(text.partition("Example: ")[2])
    assert example[:2] == ["speedstats", name]
    app.commands[name].make_context(name, example[2:])
    assert all(option.help for option in app.commands[name].params if isinstance(option, TyperOption))


@pytest.mark.parametrize(
    "name", ["runs", "export", "bests", "progress", "report", "rank", "leaderboard", "coach", "drill"]
)
def test_commands_that_read_the_library_share_the_filters(name):
    assert set(options(app.commands[name])) >= FILTERS


def test_every_command_that_ends_by_itself_has_json():
    assert [name for name, command in app.commands.items() if "--json" not in options(command)] == [
        "app",
        "drill",
        "play",
    ]
