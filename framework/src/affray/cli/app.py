"""The `affray` application: its commands, and the plugins' own under their names."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer
from typer.core import TyperGroup

from affray.cli import campaign as between
from affray.cli import playing, posting, rules_and_plugins
from affray.cli.bestiary import bestiary
from affray.cli.help import plugin_commands, translate_help
from affray.cli.importing import import_
from affray.cli.odds import odds
from affray.cli.options import Db
from affray.cli.roll import roll
from affray.cli.serve import serve
from affray.cli.simulate import simulate
from affray.errors import AffrayError
from affray.languages import known_languages, nearest_language, system_language
from affray.messages import message
from affray.spelling import suggest

if TYPE_CHECKING:
    from typer._click import Command, Context


class _WithPlugins(TyperGroup):
    """The host's commands. The plugins are searched only for a command that is not among them."""

    def parse_args(self, ctx: "Context", args: list[str]) -> list[str]:
        """Take the options that are for every command after it as well as before."""
        first: list[str] = []
        rest: list[str] = []
        words = iter(args)
        for word in words:
            option, equals, value = word.partition("=")
            if option in ("--load", "--campaign", "--lang"):
                first += [option, value if equals else next(words, "")]
            else:
                rest += [word, *words] if word == "--" else [word]
        # Before anything is parsed, since help and errors come of parsing.
        given = dict(zip(first[::2], first[1::2], strict=True))
        if not ctx.resilient_parsing:
            _choose_language(given.get("--lang", os.environ.get("AFFRAY_LANG") or system_language()))
        translate_help(self, subcommands=False)
        with _reworded_errors():
            return super().parse_args(ctx, first + rest)

    def invoke(self, ctx: "Context") -> object:
        with _reworded_errors():
            return super().invoke(ctx)

    def list_commands(self, ctx: "Context") -> list[str]:
        from affray.table.files.plugins import installed

        plugins, _ = installed().usable()
        theirs = [name for name, plugin in plugins.items() if plugin.commands and name not in self.commands]
        return [*self.commands, *theirs]

    def get_command(self, ctx: "Context", cmd_name: str) -> "Command | None":
        if command := self.commands.get(cmd_name):
            translate_help(command)
            return command
        from affray.table.files.plugins import installed

        plugin = installed().get(cmd_name)
        return plugin_commands(plugin) if plugin and plugin.commands else None


def _choose_language(typed: str) -> None:
    """Take a code such as "fr", "FR" or "fr-CA". A region without a catalogue uses that of its language."""
    if not (code := nearest_language(typed)):
        raise AffrayError(
            message('There is no language "{code}".', code=typed) + suggest(typed, known_languages())
        )
    # In the environment, so that the server's threads and the simulator's processes have it too.
    os.environ["AFFRAY_LANG"] = code


@contextmanager
def _reworded_errors() -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        # With no arguments, Typer prints the help and raises this.
        if type(error).__name__ == "NoArgsIsHelpError":
            raise
        from affray.cli.usage_errors import usage_error

        raise usage_error(error) from None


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
    lang: Annotated[
        str | None, typer.Option(help="The language of all that is shown. Also AFFRAY_LANG.", metavar="CODE")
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
    "Games": [bestiary, rules_and_plugins.rules, rules_and_plugins.plugins],
}
for _panel, _commands in PANELS.items():
    for _command in _commands:
        # A line or an expression may hold a minus sign: "amend -1".
        _settings = {"ignore_unknown_options": _command in (playing.do, roll, odds)}
        app.command(_command.__name__.rstrip("_"), rich_help_panel=_panel, context_settings=_settings)(
            _command
        )
