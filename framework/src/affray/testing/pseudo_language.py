"""A made-up language with no Latin letter, in which whatever has escaped translation stands out."""

import re
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from io import BytesIO
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from affray.folders import own_folder
from affray.messages import parsed

CODE = "qps"
_LETTERS = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
# Dice, the name of a rule, a path or an address, and an option of the command line.
_NO_LANGUAGE = re.compile(r"\b\d*[dD][\d%][\w%!<>=]*|\S*\w[./\\]\w\S*[a-z]\S*|--[a-z-]+")


def install_pseudo_language(*plugins: str) -> str:
    """Write its catalogues for the host and some plugins, and return its code, for `in_language` or `AFFRAY_LANG`.

    They hold what `affray plugins messages` lists. They go among the user's own files, so set `AFFRAY_HOME` first.
    """
    folder = own_folder("config") / "locale" / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("affray", *plugins):
        domain, compiled = _compiled(name)
        (folder / f"{domain}.mo").write_bytes(compiled)
    return CODE


@cache
def _compiled(name: str) -> tuple[str, bytes]:
    # In a new process, which has seen no text but those that the package declares.
    command = [sys.executable, "-m", "affray", "plugins", "messages", name]
    english = read_po(BytesIO(subprocess.run(command, check=True, capture_output=True).stdout))
    catalog = Catalog(fuzzy=False)
    for entry in list(english)[1:]:
        catalog.add(entry.id, _disguised(str(entry.id)), context=entry.context)
    write_mo(compiled := BytesIO(), catalog)
    return str(english.project), compiled.getvalue()


def _disguised(template: str) -> str:
    with suppress(ValueError):
        if any(name for _, name, _, _ in parsed(template)):
            return "".join(_field(*part) for part in parsed(template))
    return template.translate(_LETTERS)


def _field(text: str, name: str | None, form: str | None, conversion: str | None) -> str:
    text = text.translate(_LETTERS).replace("{", "{{").replace("}", "}}")
    form = form.translate(_LETTERS) if form and "|" in form else form
    return text + (
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{form}' if form else ''}}}" if name else ""
    )


def untranslated(shown: str, given: Iterable[str] = ()) -> list[str]:
    """Return the lines of a text that have English in them. Words that the user has `given` may stay."""
    theirs = {word.lower() for text in given for word in re.findall("[A-Za-z]+", text)}

    def english(line: str) -> list[str]:
        return [
            word
            for word in re.findall("[A-Za-z]{2,}", _NO_LANGUAGE.sub(" ", line))
            if word.lower() not in theirs
        ]

    return list(
        dict.fromkeys(
            f"{line.strip()}  <- {' '.join(found)}" for line in shown.splitlines() if (found := english(line))
        )
    )
