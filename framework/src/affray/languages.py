"""The reader's language, and the gettext catalogues that each package has for it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from gettext import NullTranslations, translation
from importlib.util import find_spec
from pathlib import Path

from affray.folders import own_folder
from affray.grammar import GRAMMARS, Grammar

HOST_DOMAIN = "affray"


class Language:
    """One language's catalogues. Whatever they lack is left in English."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.grammar = GRAMMARS.get(code.partition("_")[0]) or Grammar()
        self._catalogues: dict[str, NullTranslations] = {}

    def translate(self, domain: str, context: str, template: str) -> str:
        """Look a template up in its package's catalogue."""
        if not (domain and template):
            return template
        catalogue = self._catalogue(domain)
        return catalogue.pgettext(context, template) if context else catalogue.gettext(template)

    def entries(self, domain: str, context: str) -> dict[str, str]:
        """Return all of a package's translations that have a context, by their English."""
        found: dict[str, str] = {}
        catalogue: NullTranslations | None = self._catalogue(domain)
        start = context + "\x04"
        while catalogue:
            # gettext has no public way to list a catalogue.
            texts = getattr(catalogue, "_catalog", {}).items()
            found = {key[len(start) :]: each for key, each in texts if key[: len(start)] == start} | found
            catalogue = getattr(catalogue, "_fallback", None)
        return found

    def plural(self, number: float) -> int:
        """Return which of a word's forms goes with a number, by the `Plural-Forms` of the host's catalogue."""
        rule = None if self is ENGLISH else getattr(self._catalogue(HOST_DOMAIN), "plural", None)
        return int(rule(int(number)) if rule else number != 1)

    def _catalogue(self, domain: str) -> NullTranslations:
        if domain not in self._catalogues:
            self._catalogues[domain] = chain = NullTranslations()
            found = (translation(domain, each, [self.code], fallback=True) for each in _folders(domain))
            if real := [each for each in found if type(each) is not NullTranslations]:
                chain = self._catalogues[domain] = real[0]
            for other in real[1:]:
                chain.add_fallback(other)
        return self._catalogues[domain]


def _folders(domain: str) -> list[Path]:
    """Return where a catalogue may be: among the user's own files, and then in its package. Nothing is imported."""
    if not re.fullmatch(r"[\w -]+", domain):
        return []
    spec = find_spec(domain) if domain.isidentifier() and not domain.startswith("_") else None
    packages = map(Path, (spec and spec.submodule_search_locations) or ())
    return [folder / "locale" for folder in (own_folder("config"), *packages)]


def known_languages() -> list[str]:
    """Return the codes of the languages that the host or the user has a catalogue in, after English."""
    files = (file for folder in _folders(HOST_DOMAIN) for file in folder.glob("*/*/*.mo"))
    return ["en", *sorted({file.parents[1].name for file in files} - {"en"})]


def nearest_language(wanted: str) -> str | None:
    """Return the known language for a code such as "fr", "FR", "fr-CA" or "fr_BE.UTF-8"."""
    language, region, *_ = [*re.split("[-_.@]", wanted.strip()), ""]
    codes, known = (f"{language.lower()}_{region.upper()}", language.lower()), known_languages()
    return next((each for each in codes if each in known), None)


def system_language() -> str:
    """Return the language of the user's computer, or English if there is no catalogue for it."""
    import locale

    given = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    # Windows sets none of those, and names its locales as "French_Canada".
    wanted = (
        given.split(":") if given else [locale.normalize(locale.setlocale(locale.LC_CTYPE).partition("_")[0])]
    )
    return next(filter(None, map(nearest_language, wanted)), "en")


def other_languages() -> tuple[Language, ...]:
    """Return the languages besides English, all of which may be typed whichever is shown."""
    return _other_languages(os.environ.get("AFFRAY_HOME"))


@lru_cache(maxsize=4)
def _other_languages(home: str | None) -> tuple[Language, ...]:
    return tuple(_language(code, home) for code in known_languages()[1:])


ENGLISH = Language("en")
_chosen: ContextVar[str] = ContextVar("language", default="")


def current_language() -> Language:
    """Return the language that `in_language` has chosen, or else that of `AFFRAY_LANG`."""
    code = _chosen.get() or os.environ.get("AFFRAY_LANG", "en")
    return ENGLISH if code in ("", "en") else _language(code, os.environ.get("AFFRAY_HOME"))


@lru_cache(maxsize=32)
def _language(code: str, home: str | None) -> Language:
    return Language(code)


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Have what is shown within a `with` block be in a language, such as "fr"."""
    token = _chosen.set(code)
    try:
        yield
    finally:
        _chosen.reset(token)
