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
    has_object: bool = False
    """A target follows the verb, which may need a preposition before it."""


class Grammar:
    """A language that needs only its catalogue."""

    def template(self, text: str) -> str:
        """Give a translation the punctuation that is hard to type."""
        return text

    def separator(self, text: str) -> str:
        """Rewrite what stands between the items of a list."""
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

    def several(self, name: str) -> str:
        """Return a name as it stands before the numbers of several copies: the "Orc" of "Orc 1 to 8"."""
        return name

    def ending(self, noun: Noun) -> str:
        """Return what a regular adjective takes."""
        return ""

    def determined(self, label: str, owner: Noun | None) -> str:
        """Return the label of a thing with its owner's possessive or, with no owner, its definite article."""
        return label

    def finished(self, text: str) -> str:
        """Join each value to the words before it."""
        return text.replace(FIELD, "")


class French(Grammar):
    """Gives "d'Aldric", "du Troll", "l'Ogre", "1 234,5" and the spaces that may not end a line."""

    _VOWEL = "[aeiouàâäéèêëîïôöùûüœæ]|h(?:omm|um|ydr|ipp|[eé]l[eéè]|ect|ug|uil|eur|ypn|erb|ab|orr|éroïn|amad)"
    _DETERMINED = r"(?:les?|la|une?|des?|du|son|sa|ses) |[ld]['’]"
    _SINGULAR = "bras|corps|dos|faux|harnois|carquois|croix|voix|noix|kriss?|souris|poids|repos"
    _FEMININE = (
        r"\w*(?:e|[tsx]ion|[ie]té|[au]té)|faux|croix|voix|noix|souris|main|dent|peau|mort|eau|fleur|peur"
        "|(?:puant|chal|horr|lent|vap|terr)eur"
    )
    _MASCULINE = (
        r"\w*(?:\w[^r]age|isme|scope|phage|aire)|sabre|cimeterre|glaive|tentacule|souffle|philtre|charme|casque|heaume|sceptre"
        "|grimoire|membre|cône|globe|symbole|diadème|livre|cierge|phylactère|scarabée|coude|crâne|ventre|sable|contrôle"
        "|silence|voile|projectile|monstre|songe"
    )
    _CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}  # noqa: RUF012

    def template(self, text: str) -> str:
        return re.sub(r"(?<=«) | (?=[:;!?%»](?![^{]*}))", "\xa0", text)

    def separator(self, text: str) -> str:
        return f"\xa0{text}" if text in ("; ", ": ") else text

    def number(self, text: str) -> str:
        return text.replace(",", "\xa0").replace(".", ",")

    def article(self, noun: Noun) -> str:
        return "les" if noun.number > 1 else "la" if noun.feminine else "le"

    def noun(self, name: str, known: Noun) -> Noun:
        own = re.match("(?:le|la|les)(?= )", name, re.IGNORECASE)
        word, numbered = own[0].lower() if own else known.article, name.rpartition(" ")[2].isdecimal()
        number = 2 if word == "les" and not numbered else known.number
        article = "les" if known.number > 1 else known.article
        return Noun(known.feminine or word == "la", number, "" if own or numbered else article)

    def several(self, name: str) -> str:
        """Gives "les Rats géants" and "les Chevaux de guerre"."""

        def plural(found: re.Match[str]) -> str:
            word = found[0]
            if re.fullmatch(r"(?i).*[sxz]|demi|semi|.", word):
                return word
            if re.fullmatch("(?i).*al(?<!chacal)(?<!narval)(?<!serval)", word):
                return f"{word[:-1]}ux"
            return word + ("x" if re.fullmatch("(?i).*(?:au|(?<!bl)eu)|hibou", word) else "s")

        name = re.sub("(?i)^(?:l[ae]s? |l['’])", "", name.replace(FIELD, ""))
        head, *rest = re.split(r"([ -](?:(?:de|du|des|à|au|aux|en|sans)[ -]|d['’])| ?[(,])", name, maxsplit=1)
        return "les " + re.sub(r"[^\W\d]+", plural, head) + "".join(rest)

    def ending(self, noun: Noun) -> str:
        return "e" * noun.feminine + "s" * (noun.number >= 2)

    def determined(self, label: str, owner: Noun | None) -> str:
        """The first word gives the gender, so that a user's own weapon needs no mark. A capital is a proper name."""
        if not label[:1].islower() or re.match(self._DETERMINED, label):
            return label
        head, hyphen, _ = label.split()[0].partition("-")
        if head[-1] in "sx" and not re.fullmatch(self._SINGULAR, head):
            return f"{'les' if owner is None else 'leurs' if owner.number >= 2 else 'ses'} {label}"
        # A compound, such as "lance-flammes", is masculine.
        feminine = re.fullmatch(self._FEMININE, head) and not (hyphen or re.fullmatch(self._MASCULINE, head))
        if owner is None:
            return f"{'la' if feminine else 'le'} {FIELD}{label}"
        his = "sa" if feminine and not re.match(self._VOWEL, label) else "son"
        return f"{'leur' if owner.number >= 2 else his} {label}"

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
