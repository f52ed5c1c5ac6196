"""Messages: all that a person reads, kept as a template and its values until the reader's language is known."""

import re
import sys
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache
from pathlib import PurePath
from string import Formatter
from typing import Any, TypeAlias

from affray.grammar import FIELD, Noun
from affray.languages import ENGLISH, Language, current_language

Value: TypeAlias = "str | int | float | tuple[Value, ...] | None"
MAX_TEXT = 1_000_000
"""Characters in one message. A template in somebody else's export could otherwise ask for any amount of memory."""
MAX_FIELDS, MAX_FORM = 100, 200
METRES_A_FOOT = 0.3
"""Ten feet are 3 m, as the games have it."""
_NAME = "name:"


class Message(str):
    """A text that can be translated. Make one with `message`.

    It is a `str` that holds the English, so it serves as a key, in a comparison and in JSON. `+` keeps it
    translatable. An f-string, `join` and the other methods of `str` give plain English.
    """

    domain: str
    """The package whose catalogue has it."""
    template: str
    values: Mapping[str, Value] | None
    """None for a text that is shown as it stands, braces too."""
    context: str
    """Tells apart two senses of one English word, as gettext's `msgctxt` does."""

    def __new__(
        cls, domain: str, template: str, values: Mapping[str, Value] | None = None, context: str = ""
    ) -> "Message":
        """Make a message of any package's."""
        self = super().__new__(cls, template if values is None else _fill(template, values, ENGLISH))
        self.domain, self.template, self.values, self.context = domain, template, values, context
        return self

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Message, (self.domain, self.template, self.values, self.context)

    def __str__(self) -> str:
        """Stay a message, so that `str(error)` can still be translated."""
        return self

    def __add__(self, other: str) -> str:
        return joined((self, other), "") if isinstance(other, str) else NotImplemented

    def __radd__(self, other: str) -> str:
        return joined((other, self), "") if isinstance(other, str) else NotImplemented


CONSTANTS: dict[tuple[str, str, str], Message] = {}
"""The messages without values, by domain, context and text. Those made on import go into the catalogues."""


def message(template: str, /, **values: object) -> str:
    """Mark a text for translation: `message("{who} has no {weapon}", who=ctx.actor, weapon=name)`.

    Give a whole sentence or a whole label, and never a piece of one as a value. The catalogue is that of the
    package which calls it.

    | In the template | Gives |
    |---|---|
    | `{n:round|rounds}` | The number with its noun: "1 round", "3 rounds". |
    | `{n:?hits|hit}` | The form that agrees with a number, or with the length of a list. |
    | `{names}`, `{names:or}` | A list, as "Ann, Bob and Orc 1 to 8", or with "or". |
    | `{names:, }` | A list with just that between its items. |
    | `{name!c}` | The value with a capital first letter. |
    | `{n:+}`, `{n:,}`, `{n:.2f}` | A number, as Python formats it. Otherwise a fraction has one decimal. |
    """
    domain = domain_of(sys._getframe(1).f_globals)
    if values:
        return Message(domain, template, {name: _value(each) for name, each in values.items()})
    known = CONSTANTS.get((domain, "", template)) if type(template) is str else None
    return constant(domain, template) if known is None else known


def constant(domain: str, text: str, context: str = "") -> Message:
    """Return a package's text, which has no values or none yet, as a message."""
    if type(text) is Message:
        return text
    key = (domain, context, text)
    if (known := CONSTANTS.get(key)) is None:
        known = CONSTANTS[key] = Message(domain, text, None, context)
    return known


def domain_of(module: Mapping[str, Any]) -> str:
    """Return the name of the catalogue for a module's globals: that of its package, or else of its file."""
    package: str = module.get("__package__") or ""
    return package.partition(".")[0] or PurePath(module.get("__file__", "")).stem


def filled(template: str, values: Mapping[str, object]) -> Message:
    """Give values to a template that was declared without them. One that is plain text stays English."""
    domain = template.domain if isinstance(template, Message) else ""
    return Message(domain, template[:], {name: _value(each) for name, each in values.items()})


def proper_name(name: str, *, feminine: bool, article: str) -> str:
    """Return somebody's name, with what a translation needs to agree with it."""
    return Message("", name[:], None, f"{_NAME}{'f' * feminine}:{article}") if feminine or article else name


def as_plural(name: str) -> str:
    """Return a name such as "Archers", marked as a plural."""
    flags, article = _marks(name)
    return Message("", name[:], None, f"{_NAME}{flags}p:{article}")


def is_name(text: object) -> bool:
    """Tell whether a text is a user's own, or comes from `proper_name`."""
    return text.context.startswith(_NAME) if type(text) is Message else isinstance(text, str)


def agreeing(label: str, name: str) -> str:
    """Return a label, such as a condition, in the form that goes with somebody's name."""
    if type(label) is not Message:
        return label
    # A status makes several for each combatant, so the English, which is the label's, is not worked out again.
    agreed = str.__new__(Message, label)
    vars(agreed).update(
        domain="", template="{label:~name}", values={"label": label, "name": name}, context=""
    )
    return agreed


def joined(items: Iterable[object], separator: str = ", ") -> str:
    """Do as `separator.join` does, and keep the items translatable."""
    return Message("", f"{{items:{separator or '+'}}}", {"items": _value(items)})


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Join items as a sentence does, with "and" or "or". Three or more numbered in a row are "Orc 1 to 8"."""
    return joined(items, conjunction)


def placed(place: str, fault: str) -> str:
    """Put a place, such as a file or a key, before a fault, or before each of several that are joined as lines."""
    several = (
        type(fault) is Message and fault.template == "{items:\n}" and fault.values and fault.values["items"]
    )
    if isinstance(several, tuple):
        return joined((placed(place, str(each)) for each in several), "\n")
    return message("{place}: {fault}", place=place, fault=fault) if place else fault


def translated(text: str) -> str:
    """Return a message in the reader's language. Any other text, such as a user's own, is returned as it is."""
    language = current_language() if type(text) is Message else ENGLISH
    return text[:] if language is ENGLISH else language.grammar.finished(_render(text, language))


def forms_of(text: Message, language: Language) -> list[str]:
    """Return each spelling that a language's catalogue gives for a text with no values, in each of its forms."""
    found = language.translate(text.domain, text.context, text.template)
    nouns = (
        [Noun(feminine, count) for feminine in (False, True) for count in (1, 2)]
        if "{:" in found
        else [Noun()]
    )
    forms = (each for noun in nouns for each in _agreed(found, noun, language).split("|"))
    return [] if found == text.template else list(dict.fromkeys(forms))


def _value(value: object) -> Value:
    if isinstance(value, Enum):
        return _value(value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    return tuple(map(_value, value)) if isinstance(value, Iterable) else str(value)


def _render(text: str, language: Language, noun: Noun | None = None) -> str:
    if type(text) is not Message or language is ENGLISH or not (text.domain or text.values):
        return text[:]
    template = language.translate(text.domain, text.context, text.template)
    if template is not text.template:
        template = language.grammar.template(template)
    if text.values is not None:
        return _fill(template, text.values, language, noun)
    shown = _agreed(template, noun or Noun(), language)
    # What follows a bar is a further spelling, which may be typed and is never shown.
    return shown if "|" in text.template else shown.partition("|")[0]


def _agreed(label: str, noun: Noun, language: Language) -> str:
    return re.sub(r"\{:([?~>][^{}]*)}", lambda field: _agreement(field[1], noun, language), label)


def _agreement(form: str, noun: Noun, language: Language) -> str:
    if form[0] == ">":
        return form[1:] * noun.has_object
    if form == "~":
        return language.grammar.ending(noun)
    genders = form.removeprefix("?").split("/") if form[0] == "?" else [form]
    words = genders[-1 if noun.feminine else 0].split("|")
    return words[min(language.plural(noun.number), len(words) - 1)]


def _noun(value: Value, language: Language) -> Noun:
    """Return how words agree with a number, a name or a list."""
    if type(value) is Message and value.template in ("{items:and}", "{items:, }") and value.values:
        value = value.values.get("items")
    if isinstance(value, tuple):
        nouns = [_noun(each, language) for each in value]
        # A number in a list is one item: "line 2", not "lines 2".
        count = sum(
            1 if isinstance(each, int | float) else noun.number
            for each, noun in zip(value, nouns, strict=True)
        )
        return Noun(bool(nouns) and all(each.feminine for each in nouns), count)
    if not isinstance(value, str):
        return Noun(number=2 if value is None else value)
    flags, article = _marks(value)
    noun = Noun("f" in flags, 2 if "p" in flags else 1, article)
    return language.grammar.noun(value, noun) if is_name(value) else Noun()


def _marks(name: str) -> tuple[str, str]:
    flags, _, article = (name.context[len(_NAME) :] if type(name) is Message else "").partition(":")
    return flags, article


@lru_cache(maxsize=4096)
def parsed(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    """Take a template apart, into runs of text that are each followed by a field's name, form and conversion."""
    parts = tuple(Formatter().parse(template))
    # Each field and each separator multiplies the work, so somebody else's export is held to few and short.
    if len(parts) > MAX_FIELDS or any(len(form or "") > MAX_FORM for _, _, form, _ in parts):
        raise ValueError("a template has too many fields, or too long a form")  # not shown
    return parts


def _fill(template: str, values: Mapping[str, Value], language: Language, noun: Noun | None = None) -> str:
    parts: list[str] = []
    length, mark = 0, "" if language is ENGLISH else FIELD
    for text, name, form, conversion in parsed(template):
        # A name is looked up whole, so a stored template gets no way into attributes.
        value, form = "" if name is None else values.get(name, "?"), form or ""
        if form == "~" or form[:1] == "?":
            shown = _agreement(form, _noun(value, language) if name else noun or Noun(), language)
        elif form[:1] == "~":
            shown = mark + _format(value, "", language, _noun(values.get(form[1:], ""), language))
        elif form == ">":
            shown = mark + _format(value, "", language, Noun(has_object=True))
        elif form[:1] == "@":
            owner = _noun(values.get(form[1:], ""), language) if form[1:] else None
            shown = mark + language.grammar.determined(_format(value, "", language).replace(FIELD, ""), owner)
        elif name is None:
            shown = ""
        else:
            shown = mark + _format(repr(value) if conversion == "r" else value, form, language, noun)
        if (length := length + len(shown)) > MAX_TEXT:
            raise ValueError(f"a message holds at most {MAX_TEXT:,} characters")  # not shown
        first = len(shown) - len(shown.lstrip(FIELD)) + 1 if conversion == "c" else 0
        parts += (text, shown[:first].upper() + shown[first:])
    return "".join(parts)


def _format(value: Value, form: str, language: Language, noun: Noun | None = None) -> str:
    if "|" in form:
        # A word that stands for a number is plural.
        count = len(value) if isinstance(value, tuple) else value if isinstance(value, int | float) else 2
        return f"{_format(count if isinstance(value, tuple) else value, '', language)} " + _agreement(
            form, Noun(number=count), language
        )
    if isinstance(value, str):
        article = type(value) is Message and not value.domain and _noun(value, language).article
        return f"{article} {FIELD}{value[:]}" if article else _render(value, language, noun)
    if isinstance(value, tuple):
        return _list([_format(each, "", language, noun) for each in value], form or "and", language)
    if form == "metres" and isinstance(value, int | float):
        value, form = value * METRES_A_FOOT, ""
    if isinstance(value, float) and not form:
        return language.grammar.number(f"{round(value, 1):g}")
    return language.grammar.number(format(value, "" if value is None or re.search(r"\d{3}", form) else form))


def _copies_in_order(items: list[str]) -> list[str]:
    """Bring numbered copies together, at the place of the first, and sort them by number."""
    first: dict[str, int] = {}
    keys = []
    for place, item in enumerate(items):
        stem, _, number = item.rpartition(" ")
        numbered = stem and number.isdecimal() and len(number) < 9
        keys.append((first.setdefault(stem, place), int(number)) if numbered else (place, 0))
    return [item for _, item in sorted(zip(keys, items, strict=True))]


def _list(items: list[str], form: str, language: Language) -> str:
    if form not in ("and", "or"):
        return ("" if form == "+" else language.grammar.separator(form)).join(items)

    def pair(template: str, first: str, last: str) -> str:
        return _fill(_render(template, language)[:], {"first": first, "last": last}, language)

    runs: list[list[str]] = []
    for item in _copies_in_order(items) if form == "and" else items:
        stem, _, number = item.rpartition(" ")
        numbered = runs and form == "and" and number.isdecimal() and len(number) < 9
        runs[-1].append(item) if numbered and runs[-1][-1] == f"{stem} {int(number) - 1}" else runs.append(
            [item]
        )

    def span(run: list[str]) -> str:
        stem, _, first = run[0].rpartition(" ")
        return pair(_TO, f"{language.grammar.several(stem)} {first}", run[-1].split()[-1])

    *others, last = [each for run in runs for each in ([span(run)] if run[2:] else run)] or [""]
    return pair(_AND if form == "and" else _OR, ", ".join(others), last) if others else last


_AND, _OR, _TO = message("{first} and {last}"), message("{first} or {last}"), message("{first} to {last}")
