"""The game's items, and the words in which players write them. The files are read when a sheet first has items."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from affray import fold, spellings
from affray_adnd.labels import declare_labels


@cache
def _file(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def entries() -> dict[str, dict[str, Any]]:
    """Return the keys of each item by its name."""
    idle = {name: {"sort": "gear"} for name in _file("words")["no_bearing"]}
    declare_labels(idle, _file("words")["coins"])
    return _declared("items") | idle


@cache
def properties() -> dict[str, dict[str, Any]]:
    """Return the keys of each property that a weapon may have."""
    return _declared("properties")


def _declared(file: str) -> dict[str, Any]:
    rows = _file(file)
    powers = [each for keys in rows.values() for each in keys.get("powers", ())]
    effects = [each for power in powers for each in power.get("effects", ())]
    names = (each.get("name", "").removesuffix(" 2") for each in (*powers, *effects))
    declare_labels(rows, (keys.get("not_played", "") for keys in rows.values()), names)
    declare_labels(name.removeprefix("scroll of ") for name in rows)
    return rows


def _singular(word: str) -> str:
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=[a-z]{2}[^s])s$|(?<=au)x$", "", fold(word))


@cache
def _synonyms() -> dict[str, list[str]]:
    same = _file("words")["same"]
    return {
        _singular(other): [*map(_singular, ours.split())]
        for ours, others in same.items()
        for other in others.split()
    }


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(_singular, _file("words")[name].split()))


def words_of(text: str) -> frozenset[str]:
    """Return the words that tell one item from another, whatever their order, number, spelling or language."""
    words = (_singular(word) for word in re.findall(r"[^\W\d_]+", text))
    return frozenset(each for word in words for each in _synonyms().get(word, [word])) - _listed("empty")


@cache
def _by_words() -> dict[frozenset[str], str]:
    return {
        words_of(each): name for name, keys in entries().items() for each in (*keys.get("also", ()), name)
    }


@cache
def _by_translated_words() -> dict[frozenset[str], str]:
    return {words_of(each): name for name in entries() for each in spellings(name)}


def name_of(text: str) -> str:
    """Return our name for an item, or "" if there is no such item."""
    words = words_of(text)
    bare = words - _listed("containers")
    # A vial of healing is a potion, and a flask of holy water is holy water.
    tries = (words, bare, bare | {"potion"} if bare != words else bare, bare - {"magic"})
    found = (table().get(each) for table in (_by_words, _by_translated_words) for each in tries)
    return next(filter(None, found), "")


@cache
def _coins() -> dict[frozenset[str], str]:
    entries()  # It declares their labels.
    coins = _file("words")["coins"]
    return {words_of(each): name for name, others in coins.items() for each in (name, *others)}


def coin_named(text: str) -> str:
    """Return our name for a coin, or "" if the text names none."""
    return _coins().get(words_of(text.replace(".", "")), "")


def nearest(text: str) -> str:
    """Return the item of which a text may be a slip of the pen, or ""."""
    from difflib import get_close_matches

    typed = text.lower().strip()
    return next((each for each in get_close_matches(typed, entries(), n=1, cutoff=0.9) if each != typed), "")


def sort_named(text: str, *, among: bool = False) -> str:
    """Return the sort of item that a text is the name of or, with `among`, that one of its words is."""
    words = words_of(text)
    sorts = ("potion", "ointment", "scroll", "wand", "staff", "rod", "ring", "flask")
    return next((sort for sort in sorts if sort in words and (among or len(words) == 1)), "")


def foe_named(text: str) -> str:
    """Return the sort of foe that a weapon is better against, or "" if the words are not plain enough."""
    words = [
        word
        for word in re.split(r"[\s'’]+", text.lower())
        if word and _singular(word) not in _listed("foe_fillers")
    ]
    typed = "".join(map(_singular, words))
    for sort, others in _file("words")["foes"].items():
        if typed in ("".join(map(_singular, each.split())) for each in (sort, *others)):
            return str(sort)
    return words[0].removesuffix("s") if len(words) == 1 and words[0].isalpha() else ""


def is_container(text: str) -> bool:
    """Tell whether a text names only what something comes in."""
    return words_of(text) <= _listed("containers")


def is_mundane(text: str) -> bool:
    """Tell whether a text names only ordinary gear."""
    words = words_of(text)
    return words <= _listed("gear") | _listed("containers") | _listed("qualities") and not words <= _listed(
        "qualities"
    )
