"""`affray plugins new`: a package that installs, and whose tests pass, as it is."""

import re
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from string import Template

from affray.errors import AffrayError
from affray.messages import message, placed


def write_package(typed: str, *, system: bool, taken: Collection[str]) -> Path:
    """Write a plugin's package into a new folder here, and return it."""
    name = typed.lower().replace("-", "_").removeprefix("affray_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or len(name) > 40:
        raise AffrayError(
            message(
                'A plugin\'s name is up to 40 plain letters, digits and underscores, and not "{typed}".',
                typed=typed,
            )
        )
    if name in (*taken, "affray", "sparring"):
        raise AffrayError(message('The name "{name}" is taken.', name=name))
    folder, kind = Path(f"affray-{name.replace('_', '-')}"), "system" if system else "module"

    def from_template(template: str) -> str:
        text = files("affray.cli").joinpath(f"scaffold/{template}.txt").read_text(encoding="utf-8")
        return Template(text).substitute(name=name, package=folder.name)

    sparring = files("affray").joinpath("testing/sparring.py").read_text(encoding="utf-8")
    rules = (
        sparring.replace("sparring", name).replace("Sparring", name.capitalize())
        if system
        else from_template("module.py")
    )
    contents = {
        "pyproject.toml": from_template("pyproject.toml"),
        "README.md": from_template("README.md"),
        f"src/affray_{name}/__init__.py": rules,
        f"tests/test_{name}.py": from_template(f"test_{kind}.py"),
    }
    try:
        folder.mkdir()
        for path, text in contents.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise AffrayError(placed(str(folder), f"{error.strerror}.")) from None
    return folder
