"""What every command has in common."""

import pkgutil
import shlex

import pytest
import typer
from typer.core import TyperOption

import speedstats as ss
from speedstats.cli import build

app = typer.main.get_command(build())
FILTERS = {"--level", "--style", "--player", "--program", "--result", "--since", "--until", "--library"}
FILTERS |= {"--time", "--bbbv", "--where"}


def options(command):
    return [
        flag for p in command.params if isinstance(p, TyperOption) for flag in (*p.opts, *p.secondary_opts)
    ]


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
