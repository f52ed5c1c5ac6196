"""The `affray` application: its commands, and the plugins' own under their names."""

import os
import re
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from affray.cli import campaign as between
from affray.cli import catalogue, playing, posting
from affray.cli.bestiary import bestiary
from affray.cli.importing import import_
from affray.cli.odds import odds
from affray.cli.options import Db
from affray.cli.roll import roll
from affray.cli.serve import serve
from affray.cli.simulate import simulate
from affray.errors import PluginError


class _WithPlugins(TyperGroup):
    """Looks among the plugins only for a command that is not the host's."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Take the options that are for every command after it as well as before."""
        first: list[str] = []
        rest: list[str] = []
        words = iter(args)
        for word in words:
            if word.partition("=")[0] in ("--load", "--campaign"):
                first += [word] if "=" in word else [word, next(words, "")]
            else:
                rest += [word, *words] if word == "--" else [word]
        return super().parse_args(ctx, first + rest)

    def list_commands(self, ctx: Any) -> list[str]:
        from affray.table.files.plugins import installed

        plugins, _ = installed().usable()
        theirs = [name for name, plugin in plugins.items() if plugin.commands and name not in self.commands]
        return [*self.commands, *theirs]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _without_type_names(self, ctx)
        super().format_help(ctx, formatter)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in self.commands:
            return _without_type_names(self.commands[cmd_name], ctx)
        from affray.table.files.plugins import installed

        plugin = installed().get(cmd_name)
        if plugin is None or not plugin.commands:
            return None
        module, _, name = plugin.commands.partition(":")
        try:
            group = typer.main.get_group(getattr(import_module(module), name))
        except Exception as error:
            raise PluginError(f"The commands of the plugin {cmd_name} failed to load: {error}") from error
        group.name = cmd_name
        return _without_type_names(group, ctx)


def _without_type_names(command: Any, ctx: Any) -> Any:
    """Keep Python's names of types, such as <bool>, out of a command's help."""
    for param in command.get_params(ctx):
        takes_value = param.param_type_name == "option" and not param.is_flag
        choices = re.fullmatch(r"<(.*\|.*)>", param.display_type_rich(ctx=ctx) or "")
        shown = (param.metavar or (choices[1] if choices else param.name.upper())) if takes_value else None
        param.metavar = shown or param.metavar
        param.display_type_rich = lambda ctx, shown=shown: shown
    for each in getattr(command, "commands", {}).values():
        _without_type_names(each, ctx)
    return command


app = typer.Typer(
    cls=_WithPlugins, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown"
)


@app.callback()
def affray(
    db: Db = None,
    load: Annotated[
        list[str] | None,
        typer.Option(
            help="A house rule's Python file, to run and to add to the rules. Also AFFRAY_LOAD.",
            metavar="FILE.py",
        ),
    ] = None,
    campaign: Annotated[
        str | None,
        typer.Option(help="Another campaign than the current one. Also AFFRAY_CAMPAIGN.", metavar="NAME"),
    ] = None,
) -> None:
    """A combat engine for tabletop role-playing games. Begin with `affray demo`."""
    if load:
        # In the environment, so that the simulator's other processes have them too.
        os.environ["AFFRAY_LOAD"] = os.pathsep.join([os.environ.get("AFFRAY_LOAD", ""), *load])


PANELS: dict[str, list[Callable[..., None]]] = {
    "Fights": [
        playing.demo,
        playing.run,
        playing.start,
        playing.play,
        playing.do,
        playing.status,
        posting.log,
        posting.report,
        serve,
    ],
    "Dice and chances": [roll, odds, simulate],
    "Between fights": [import_, between.roster, between.campaign, between.fights],
    "Games": [bestiary, catalogue.rules, catalogue.plugins],
}
for _panel, _commands in PANELS.items():
    for _command in _commands:
        # A line or an expression may hold a minus sign: "amend -1".
        _settings = {"ignore_unknown_options": _command in (playing.do, roll, odds)}
        app.command(_command.__name__.rstrip("_"), rich_help_panel=_panel, context_settings=_settings)(
            _command
        )
