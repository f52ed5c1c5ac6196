"""`affray plugins messages` and `translate`: a package's texts, and its gettext catalogues."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from importlib import import_module
from io import BytesIO
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType

import typer
from babel import UnknownLocaleError
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from affray.cli.app import app
from affray.cli.help import plugin_commands, translate_help
from affray.engine.plugins.sheets import Model
from affray.errors import AffrayError
from affray.folders import own_folder
from affray.messages import CONSTANTS, domain_of, message, parsed, placed
from affray.spelling import match
from affray.table.files.plugins import installed


def package_of(typed: str) -> ModuleType:
    """Return the module of a plugin, or of the host, with the help of its commands marked for translation."""
    found = installed()
    name = match(typed, ["affray", *found], message("plugin"))
    if name == "affray":
        translate_help(typer.main.get_command(app))
        return sys.modules[name]
    if found[name].commands:
        plugin_commands(found[name])
    if bestiary := found[name].bestiary:
        for each in bestiary:
            bestiary.label(each.name)
    return sys.modules[found[name].module]


def po_text(catalog: Catalog) -> bytes:
    """Write a catalogue. It has no dates, line numbers or folded lines, so that it changes only with its texts."""
    write_po(written := BytesIO(), catalog, width=0, include_lineno=False, ignore_obsolete=True)
    unset = rb'(?m)^"(?:POT?-\w+-Date|Report-Msgid-Bugs-To|Last-Translator|Language-Team|Generated-By): .*\n'
    return re.sub(unset, b"", written.getvalue())


def update_catalogue(module: ModuleType, code: str) -> tuple[Path, list[str]]:
    """Bring a package's `.po` file up to date, compile it, and return it with what is missing or wrong in it."""
    template = catalogue_template(module)
    domain = str(template.project)
    home = Path(import_module(domain).__file__ or "").parent if module.__package__ else own_folder("config")
    file = home / "locale" / code / "LC_MESSAGES" / f"{domain}.po"
    try:
        catalog = Catalog(code, project=domain, header_comment="", fuzzy=False)
        old = read_po(BytesIO(file.read_bytes()), abort_invalid=True) if file.exists() else Catalog()
    except (PoFileError, UnknownLocaleError, ValueError) as error:
        raise AffrayError(placed(str(file), str(error))) from None
    faults = []
    for entry in list(template)[1:]:
        known = old.get(entry.id, entry.context)
        text = str(known.string) if known else ""
        new = catalog.add(entry.id, text, entry.locations, context=entry.context)
        new.user_comments, new.flags = known.user_comments if known else [], set()
        if fault := fault_in(str(entry.id), text) or (
            known and known.fuzzy and message("it is marked as fuzzy")
        ):
            faults.append(placed(repr(entry.id), fault))
            # gettext leaves a fuzzy one out, so that the English is shown.
            new.flags = {"fuzzy"} if text else set()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(po_text(catalog))
    file.with_suffix(".mo").write_bytes(compiled(file.read_bytes()))
    return file, faults


def compiled(po: bytes) -> bytes:
    """Return the `.mo` file for a `.po` file."""
    catalog = read_po(BytesIO(po))
    catalog.creation_date = catalog.revision_date = datetime(2000, 1, 1, tzinfo=UTC)
    write_mo(written := BytesIO(), catalog)
    return written.getvalue()


def fault_in(english: str, translation: str) -> str | None:
    """Say why a translation cannot stand for its English, if it cannot."""

    def names(template: str) -> set[str]:
        fields = [(name, form or "") for _, name, form, _ in parsed(template) if name]
        return {name for name, _ in fields} | {form[1:] for _, form in fields if form[1:] and form[0] in "~@"}

    if not translation:
        return message("it has no translation")
    try:
        wanted = names(english)
    except ValueError:
        return None
    try:
        given = names(translation)
    except ValueError:
        return message("its braces do not match")
    odd = sorted(wanted ^ given)
    return message("only one of the two has {names}", names=[f"{{{each}}}" for each in odd]) if odd else None


def catalogue_template(module: ModuleType) -> Catalog:
    """Return the texts that a package or a file gives to `message`, and those that it declares when imported."""
    domain, file = domain_of(vars(module)), Path(module.__file__ or "")
    files = [file]
    if module.__package__:
        package = import_module(domain)
        file = Path(package.__file__ or "")
        files = sorted([*file.parent.rglob("*.py"), *file.parent.rglob("templates/*.html")])
        for found in walk_packages(package.__path__, f"{domain}."):
            # A module that needs an extra which is not installed declares nothing on import.
            with suppress(ImportError):
                _ = found.name.endswith("__main__") or import_module(found.name)
    catalog = Catalog(project=domain, header_comment="", fuzzy=False)
    # Listing a model's keys marks them.
    for model in _subclasses(Model):
        model.typed_words()
    texts = [
        (text, "", [(each.relative_to(file.parent).as_posix(), line)])
        for each in files
        for text, line in (_in_template(each) if each.suffix == ".html" else _in_python(each))
    ]
    texts += [(text, context, []) for owner, context, text in sorted(CONSTANTS) if owner == domain]
    for text, context, places in texts:
        # A call of `message` on one value alone is there for a translation to add to it.
        if _has_words(text) or (places and re.fullmatch(r"\{\w+(:\W+)?}", text)):
            catalog.add(text, locations=places, context=context or None).flags.clear()
    return catalog


def _subclasses(model: type[Model]) -> list[type[Model]]:
    return [each for child in model.__subclasses__() for each in (child, *_subclasses(child))]


def _in_template(file: Path) -> Iterator[tuple[str, int]]:
    # Jinja comes with the extra that serves the pages.
    with suppress(ImportError):
        from jinja2 import Environment
        from jinja2.ext import extract_from_ast

        for line, _, texts in extract_from_ast(Environment().parse(file.read_text("utf-8")), ["message"]):
            if text := texts[0] if isinstance(texts, tuple) else texts:
                yield text, line


def _in_python(file: Path) -> Iterator[tuple[str, int]]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Call(ast.Name("message") | ast.Attribute(attr="message"), [first]):
                yield from ((text, node.lineno) for text in _literals(first))


def _literals(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp(body=one, orelse=other):
            return _literals(one) + _literals(other)
    return []


def _has_words(template: str) -> bool:
    """Tell whether there is anything to translate. Some languages put a space before a colon, or have other quotes."""
    with suppress(ValueError):
        template = "".join(
            text + (form if form and "|" in form else "") for text, _, form, _ in parsed(template)
        )
    return bool(re.search(r"[^\W\d]|[:;?%\"]", template))
