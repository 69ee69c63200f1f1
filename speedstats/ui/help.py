"""Help and usage errors in plain words, and in the user's language. Typer's own are neither."""

from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from speedstats.errors import UsageError, quoted
from speedstats.language import Message, _, message
from speedstats.ui import terminal


def _spelling(parameter: Any) -> str:
    flags = [] if isinstance(parameter, TyperArgument) else [*parameter.opts, *parameter.secondary_opts]
    return f"{' / '.join(flags)} {parameter.metavar or ''}".strip()


def _show(context: Any, usage: str, sections: dict[str, dict[str, str]]) -> None:
    terminal.wrapped(_(context.command.help))
    terminal.say()
    terminal.say(_("Usage: {command}").format(command=f"{context.command_path} {usage}".strip()))
    for title, rows in sections.items():
        if rows:
            terminal.say()
            terminal.say(title, bold=True)
            terminal.paragraphs({f"  {name}": _(text) for name, text in rows.items()})
    terminal.say()
    terminal.say(_("Example: {command}").format(command=context.command.epilog))


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = {_spelling(p): p.help or "" for p in self.params if isinstance(p, TyperArgument)}
        sections = {_("What to give"): arguments}
        for option in self.params:
            if isinstance(option, TyperOption):
                title = _(option.rich_help_panel) if option.rich_help_panel else _("Options")
                sections.setdefault(title, {})[_spelling(option)] = option.help or ""
        _show(ctx, " ".join(arguments), sections)


class Commands(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, dict[str, str]] = {}
        for name, command in self.commands.items():
            sections.setdefault(_(getattr(command, "rich_help_panel", "")), {})[name] = command.help or ""
        sections[_("Options")] = {
            _spelling(p): p.help or "" for p in self.params if isinstance(p, TyperOption)
        }
        _show(ctx, "COMMAND --help", sections)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            cause = message("there is no command {name}", name=quoted(args[0]))
            raise UsageError(cause, message("see `{command} --help`", command=ctx.command_path))
        return super().resolve_command(ctx, args)


def misuse(error: typer.TyperException) -> UsageError:
    """Typer's kinds of usage error are private, so they are told apart by what they carry."""
    context, parameter = getattr(error, "ctx", None), getattr(error, "param", None)
    if option := getattr(error, "option_name", None):
        unknown = message("there is no option {option}", option=option)
        wrong = message("{option} has too few or too many values", option=option)
        cause = unknown if hasattr(error, "possibilities") else wrong
    elif parameter is None:
        cause = message("there are more names than this command takes")
    elif hasattr(error, "param_type"):
        cause = message("{name} is missing", name=_spelling(parameter))
    else:
        cause = _wrong_value(parameter)
    command = context.command_path if context else "speedstats"
    return UsageError(cause, message("see `{command} --help`", command=command))


def _wrong_value(parameter: Any) -> Message:
    name, least, most = parameter.opts[0], parameter.min, parameter.max
    if most is not None:
        return message(
            "{name} needs a whole number from {least} to {most}", name=name, least=least, most=most
        )
    if least is not None:
        return message("{name} needs a whole number, {least} or more", name=name, least=least)
    return message("{name} cannot take this value", name=_spelling(parameter))
