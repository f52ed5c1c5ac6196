"""Helpers for a plugin's tests: a tiny fight with scripted dice, and the conformance check."""

from affray.testing import sparring
from affray.testing.conformance import check_conformance
from affray.testing.pseudo_language import install_pseudo_language, untranslated
from affray.testing.tiny import Outcome, TinyFight, tiny_fight

__all__ = [
    "Outcome",
    "TinyFight",
    "check_conformance",
    "install_pseudo_language",
    "sparring",
    "tiny_fight",
    "untranslated",
]
