"""`--help` in the reader's language. Typer lays it out, and is handed texts that are already translated."""

import re
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

import typer
from typer.core import TyperArgument, TyperGroup, TyperOption

from affray.cli.options import JSON_HELP
from affray.errors import PluginError
from affray.languages import HOST_DOMAIN
from affray.messages import constant, domain_of, message, translated

if TYPE_CHECKING:
    from typer._click import Command, Context, HelpFormatter

    from affray.engine.plugins.plugin import Plugin

_IN_EVERY_GROUP = (
    JSON_HELP,
    message("Show this message and exit."),
    message("[OPTIONS]"),
    message("COMMAND [ARGS]..."),
)
"""The host translates these, so that a plugin's catalogue need not."""


def plugin_commands(plugin: "Plugin") -> TyperGroup:
    """Load a plugin's own commands."""
    path, _, name = (plugin.commands or "").partition(":")
    try:
        group = typer.main.get_group(getattr(module := import_module(path), name))
    except Exception as error:
        raise PluginError(
            message(
                "The commands of the plugin {plugin} failed to load: {error}", plugin=plugin.name, error=error
            )
        ) from error
    group.name = plugin.name
    translate_help(group, domain_of(vars(module)))
    return group


def translate_help(command: "Command", domain: str = HOST_DOMAIN, *, subcommands: bool = True) -> None:
    """Translate the help of a command and its subcommands. This also marks each text for a package's catalogue."""
    # The methods that are replaced below show that it has been done.
    if "get_usage" in vars(command):
        return
    vars(command).update(get_usage=usage, format_help=partial(_format_help, command))
    _translate(
        command,
        domain,
        "help",
        "short_help",
        "epilog",
        "rich_help_panel",
        "options_metavar",
        "subcommand_metavar",
    )
    ctx = typer.Context(command)
    for param in command.get_params(ctx):
        assert isinstance(param, TyperArgument | TyperOption)
        takes_value = isinstance(param, TyperOption) and not param.is_flag
        if not param.metavar and (takes_value or isinstance(param, TyperArgument)):
            choices = takes_value and re.fullmatch(r"<(.*\|.*)>", param.display_type_rich(ctx=ctx) or "")
            param.metavar = choices[1] if choices else param.name.upper()
        # A word in capitals stands for a value, and any other is typed as it is.
        _translate(
            param,
            domain,
            "help",
            "rich_help_panel",
            *["metavar"] * bool(re.search("[A-Z]{2}", param.metavar or "")),
        )
        # Python's names of types, such as <bool>, are kept out of the help.
        shown = param.metavar if takes_value else None
        vars(param)["display_type_rich"] = lambda ctx, shown=shown: shown
    for each in command.commands.values() if subcommands and isinstance(command, TyperGroup) else ():
        translate_help(each, domain)


def _translate(owner: object, domain: str, *attributes: str) -> None:
    for name in attributes:
        if isinstance(text := getattr(owner, name, None), str) and text:
            setattr(
                owner, name, translated(constant(HOST_DOMAIN if text in _IN_EVERY_GROUP else domain, text))
            )


def usage(ctx: "Context") -> str:
    """Return the line that shows how a command is typed."""
    words = [ctx.command_path, *ctx.command.collect_usage_pieces(ctx)]
    return translated(message("Usage: {words: }", words=words))


def _format_help(command: "Command", ctx: "Context", formatter: "HelpFormatter") -> None:
    from typer import rich_utils

    rich_utils.ARGUMENTS_PANEL_TITLE = translated(message("Arguments"))
    rich_utils.OPTIONS_PANEL_TITLE = translated(message("Options"))
    rich_utils.COMMANDS_PANEL_TITLE = translated(message("Commands"))
    rich_utils.DEFAULT_STRING = translated(message("[default: {value}]", value="{}"))
    rich_utils.REQUIRED_LONG_STRING = translated(message("[required]"))
    type(command).format_help(command, ctx, formatter)
