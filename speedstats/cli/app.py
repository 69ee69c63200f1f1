"""The list of commands."""

import click

from speedstats._version import __version__
from speedstats.cli import career, coaching, library, pages, playing, ranking, replays, reviewing, viewing


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_InOrder,
    commands=[
        command
        for group in (replays, viewing, library, career, pages, ranking, playing, reviewing, coaching)
        for command in group.commands.commands.values()
    ],
    invoke_without_command=True,
    epilog="Example: speedstats analyze game.avf",
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
@click.version_option(__version__, message="speedstats %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """Replay, measure and improve timed Minesweeper games."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())
