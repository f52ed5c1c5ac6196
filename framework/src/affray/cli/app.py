"""The `affray` application: its commands, and the plugins' own under their names."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from affray.cli import catalogue, playing
from affray.cli.importing import import_
from affray.cli.odds import odds
from affray.cli.options import Db, Json, RealDice, Seed
from affray.cli.roll import show_roll
from affray.cli.simulate import simulate
from affray.errors import PluginError


class _WithPlugins(TyperGroup):
    """Looks among the plugins only for a command that is not the host's."""

    def list_commands(self, ctx: Any) -> list[str]:
        from affray.table.loading import installed

        plugins, _ = installed().usable()
        theirs = [name for name, plugin in plugins.items() if plugin.commands and name not in self.commands]
        return [*self.commands, *theirs]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        from affray.table.loading import installed

        plugin = installed().get(cmd_name)
        if plugin is None or not plugin.commands:
            return None
        module, _, name = plugin.commands.partition(":")
        try:
            group = typer.main.get_group(getattr(import_module(module), name))
        except Exception as error:
            raise PluginError(f"The commands of the plugin {cmd_name} failed to load: {error}") from error
        group.name = cmd_name
        return group


app = typer.Typer(
    cls=_WithPlugins, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown"
)


@app.callback()
def affray(db: Db = None) -> None:
    """A combat engine for tabletop role-playing games. Begin with `affray demo`."""


for _command in (playing.demo, playing.run, playing.start):
    app.command()(_command)
# A line or an expression may begin with a minus sign, or hold one: "amend -1".
_WITH_MINUS = {"ignore_unknown_options": True}
app.command(context_settings=_WITH_MINUS)(playing.do)
for _report in (playing.status, playing.log, catalogue.fights, catalogue.rules, catalogue.plugins):
    app.command()(_report)


@app.command(context_settings=_WITH_MINUS)
def roll(
    expression: Annotated[list[str], typer.Argument(help="Such as d20+5 or 4d6kh3.", metavar="EXPR")],
    seed: Seed = None,
    dice: RealDice = None,
    as_json: Json = False,
) -> None:
    """Roll dice."""
    show_roll(" ".join(expression), seed, dice, as_json)


app.command(context_settings=_WITH_MINUS)(odds)
app.command()(simulate)
app.command("import")(import_)
