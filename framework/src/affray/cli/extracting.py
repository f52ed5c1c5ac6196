"""`affray plugins messages`: a package's texts, as the template of a gettext catalogue."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType

from babel.messages import Catalog
from babel.messages.pofile import write_po

from affray.messages import CONSTANTS, domain_of, parsed


def catalogue_template(module: ModuleType) -> bytes:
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
    texts = [
        (text, "", [(each.relative_to(file.parent).as_posix(), line)])
        for each in files
        for text, line in (_in_template(each) if each.suffix == ".html" else _in_python(each))
    ]
    texts += [(text, context, []) for owner, context, text in sorted(CONSTANTS) if owner == domain]
    for text, context, places in texts:
        if _has_words(text):
            catalog.add(text, locations=places, context=context or None).flags.clear()
    write_po(written := BytesIO(), catalog, width=110, include_lineno=False)
    return written.getvalue()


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
    """Tell whether there is anything to translate. Some languages put a space before a colon or a % sign."""
    with suppress(ValueError):
        template = "".join(
            text + (form if form and "|" in form else "") for text, _, form, _ in parsed(template)
        )
    return bool(re.search(r"[^\W\d]|[:;?%]", template))
