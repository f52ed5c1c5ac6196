"""What a catalogue cannot hold: how a language writes numbers, agrees, and joins a value to the words before it."""

import re
from typing import NamedTuple

FIELD = "\ufdd0"
"""Stands before each value until a text is finished. Unicode keeps this code for such uses."""


class Noun(NamedTuple):
    """What words must agree with."""

    feminine: bool = False
    number: float = 1
    article: str = ""


class Grammar:
    """A language that needs only its catalogue."""

    def template(self, text: str) -> str:
        """Give a translation the punctuation that is hard to type."""
        return text

    def number(self, text: str) -> str:
        """Rewrite a number that Python has formatted."""
        return text

    def article(self, noun: Noun) -> str:
        """Return the article of a common noun that is somebody's name."""
        return ""

    def noun(self, name: str, known: Noun) -> Noun:
        """Return how a name agrees, given what is known of its bearer."""
        return known._replace(article="")

    def ending(self, noun: Noun) -> str:
        """Return what a regular adjective takes."""
        return ""

    def finished(self, text: str) -> str:
        """Join each value to the words before it."""
        return text.replace(FIELD, "")


class French(Grammar):
    """Gives "d'Aldric", "du Troll", "l'Ogre", "1 234,5" and the spaces that may not end a line."""

    _VOWEL = "[aeiouàâäéèêëîïôöùûüœæ]|h(?:omm|um|ydr|ipp|[eé]l[eéè]|ect|ug|uil|eur|ypn|erb|ab|orr|éroïn|amad)"
    _CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}  # noqa: RUF012

    def template(self, text: str) -> str:
        return re.sub(r"(?<=«) | (?=[:;!?%»](?![^{]*}))", "\xa0", text)

    def number(self, text: str) -> str:
        return text.replace(",", "\xa0").replace(".", ",")

    def article(self, noun: Noun) -> str:
        return "les" if noun.number > 1 else "la" if noun.feminine else "le"

    def noun(self, name: str, known: Noun) -> Noun:
        own = re.match("(?:le|la|les)(?= )", name, re.IGNORECASE)
        word, numbered = own[0].lower() if own else known.article, name.rpartition(" ")[2].isdecimal()
        number = 2 if word == "les" and not numbered else known.number
        return Noun(known.feminine or word == "la", number, "" if own or numbered else known.article)

    def ending(self, noun: Noun) -> str:
        return "e" * noun.feminine + "s" * (noun.number >= 2)

    def finished(self, text: str) -> str:
        def contracted(found: re.Match[str]) -> str:
            both = self._CONTRACTED[found[1].lower(), found[2].lower()]
            return f"{both.capitalize() if found[1][0].isupper() else both} "

        if FIELD not in text:
            return text
        text = re.sub(
            rf"(?i)\b(?:(d|qu|l|n|s|jusqu|lorsqu|puisqu)e|(l)a) {FIELD}+(?={self._VOWEL})", r"\1\2'", text
        )
        text = re.sub(rf"(?i)\b(de|à) {FIELD}+(les?) ", contracted, text)
        text = re.sub(rf"(^|[.!?] |\n){FIELD}+l(?=(?:e|a|es) |')", r"\1L", text)
        return super().finished(text)


GRAMMARS: dict[str, Grammar] = {"fr": French()}
