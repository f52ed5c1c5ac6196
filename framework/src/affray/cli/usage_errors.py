"""Typer's errors for a mistyped command, put in messages like every other error."""

import re

import typer
from pydantic import ValidationError

from affray.cli.help import usage
from affray.errors import AffrayError
from affray.messages import filled, joined, message, placed
from affray.spelling import did_you_mean, suggest
from affray.validation_errors import complaint

# Typer gives these only as English sentences. One that is not here is shown as Typer words it.
_SENTENCES = {
    r"Missing command\.": message("A command is needed."),
    r"Missing (argument|option) '(?P<name>.+?)'.*": message("{name} is needed."),
    r"No such command '(?P<command>.*?)'\..*": message('There is no command "{command}".'),
    r"No such option: (?P<option>.+?)( \(Possible .*)?": message("There is no option {option}."),
    r"Got unexpected extra argument\(s\) \((?P<words>.*)\)": message('The command has no use for "{words}".'),
    r"Option '(?P<name>.+)' requires an argument\.": message("{name} needs a value."),
    r"Option '(?P<name>.+)' does not take a value\.": message("{name} takes no value."),
}


def usage_error(error: typer.TyperException) -> AffrayError:
    """Return the error to show: the fault, how the command is typed, and where to find its help."""
    if (ctx := getattr(error, "ctx", None)) is None:
        return AffrayError(_fault(error))
    more = message('"{command}" tells more.', command=f"{ctx.command_path} --help")  # not shown
    return AffrayError(joined([_fault(error), usage(ctx), more], "\n"))


def _fault(error: typer.TyperException) -> str:
    if isinstance(error, typer.BadParameter) and error.message:
        return _bad_value(error)
    for pattern, template in _SENTENCES.items():
        if found := re.fullmatch(pattern, error.format_message(), re.DOTALL):
            return filled(template, found.groupdict()) + _nearest(error, found.groupdict())
    return error.format_message()


def _nearest(error: typer.TyperException, typed: dict[str, str]) -> str:
    ctx = getattr(error, "ctx", None)
    if ctx and "command" in typed:
        return did_you_mean(typed["command"], ctx.command.list_commands(ctx))
    return did_you_mean(typed.get("option", ""), getattr(error, "possibilities", None) or ())


def _bad_value(error: typer.BadParameter) -> str:
    param, cause = error.param, error.message
    if isinstance(error.__cause__, ValidationError):
        details = error.__cause__.errors()[0]
        cause, given = complaint(details | {"loc": ()}), str(details["input"])
        if param and (choices := param.type_descriptor.choices):
            known = [str(getattr(choice, "value", choice)) for choice in choices]
            cause = message('"{given}" is not allowed.', given=given) + suggest(given, known)
    hint = error.param_hint or (param.get_error_hint() if param else "")
    return placed((hint if isinstance(hint, str) else " / ".join(hint)).replace("'", ""), cause)
