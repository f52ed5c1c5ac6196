"""The `--json` option and the printing of a plugin's look-up commands."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps


def json_or_text(command: Callable[..., tuple[Mapping[str, object], str]]) -> Callable[..., None]:
    """Give a Typer command the option `--json`, and print what it returns.

    The command returns a document and a text. The text is printed or, with `--json`, the document:

        @app.command()
        @json_or_text
        def double(number: int):
            return {"double": 2 * number}, message("Twice {n} is {twice}.", n=number, twice=2 * number)
    """
    # Imported here, so that a program with no commands does not load Typer.
    from affray.cli.options import Json
    from affray.cli.output import print_json, print_text

    @wraps(command)
    def printing(*arguments: object, as_json: bool = False, **options: object) -> None:
        document, text = command(*arguments, **options)
        if as_json:
            print_json(document)
        else:
            print_text(text)

    # Typer reads a command's options from its signature and its annotations.
    own = inspect.signature(command, eval_str=True).parameters.values()
    flag = inspect.Parameter("as_json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Json)
    vars(printing)["__signature__"] = inspect.Signature([*own, flag])
    printing.__annotations__ = {**command.__annotations__, "as_json": Json, "return": None}
    return printing
