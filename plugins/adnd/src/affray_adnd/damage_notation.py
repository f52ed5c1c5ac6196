"""Damage and attack routines as modules print them: `2-8`, `1-3/1-3/1-6`, `2 claws (1d4) and 1 bite (1d8)`."""

import re
from typing import NamedTuple

from affray import PHYSICAL, dice_for_range, joined, kind_called, message
from affray_adnd.gear import Weapon, weapon_called

MAX_ATTACKS = 20
MAX_DAMAGE = 1000

_TERM = r"(?:\d*d\d+|\d+(?![\dd]| ?- ?\d))"
_DICE = re.compile(rf"(?:(\d+) ?- ?(\d+)(?![\dd])|(\d*d\d+|\d+))((?: ?[+-] ?{_TERM})*)", re.IGNORECASE)
_BY_WEAPON = re.compile(r"(or )?(as |by |par |selon )?(l')?(weapon|arme)s?( type)?( ?\+ ?\d+)?", re.I)
ROLLED = r"(?:\d{0,3}[dD]\d{1,3}|\d{1,3} ?- ?\d{1,3})(?: ?[+-] ?\d{1,3}\b)?"
"""A pattern for dice or a range, with any bonus."""
NOTHING = re.compile(r"nil|none|n[./]?a\.?|aucune?|-", re.IGNORECASE)


def range_to_dice(low: int, high: int) -> str:
    """Return the dice of a range: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if not low <= high <= MAX_DAMAGE:
        raise ValueError(
            message(
                "{low}-{high} is no range of damage: it must rise, to at most {most}",
                low=low,
                high=high,
                most=MAX_DAMAGE,
            )
        )
    return dice_for_range(low, high)


def maximum(dice: str) -> int:
    """Return the most that a sum of dice and numbers can come to."""
    most = 0
    for sign, number, sides in re.findall(r"([+-]?)(\d+)(?:d(\d+))?", dice):
        most += -int(number) if sign == "-" else int(number) * int(sides or 1)
    return most


def leading_dice(text: str) -> tuple[str, str] | None:
    """Read the dice or the range that a text begins with, and return them with the rest."""
    if not (found := _DICE.match(text)):
        return None
    low, high, dice, more = found.groups()
    dice = (dice or range_to_dice(int(low), int(high))) + more.replace(" ", "")
    dice = re.sub(r"(?<!\d)d", "1d", dice.lower())
    if re.search(r"d0|\d{5}", dice) or maximum(dice.replace("-", "+")) > MAX_DAMAGE:
        raise ValueError(
            message(
                '"{dice}": dice need faces, and may come to at most {most}', dice=found[0], most=MAX_DAMAGE
            )
        )
    return dice, text[found.end() :].strip()


def only_dice(text: object) -> str:
    """Read dice or a range, with nothing after them."""
    found = leading_dice(str(text).strip())
    if not found or found[1]:
        raise ValueError(message('"{text}" is not damage such as 1d8, 2d4+1 or 2-7', text=text))
    return found[0]


def split(text: str, separator: str) -> list[str]:
    """Split at a pattern, but not within brackets."""
    parts, start, seen, depth = [], 0, 0, 0
    has_brackets = "(" in text or "[" in text
    for found in re.finditer(separator, text, re.IGNORECASE):
        if has_brackets:
            depth, seen = depth + _depth(text[seen : found.start()]), found.start()
        if depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip(" ,") for part in (*parts, text[start:]) if part.strip(" ,")]


def bracketed(text: str, place: int) -> bool:
    """Tell whether a place in a text lies within brackets."""
    return _depth(text[:place]) > 0


def _depth(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


_OR = r"\b(?:or|ou)\b"
_KIND = r"(?:de |d')?(?:fire|cold|acid|electric|lightning|poison|feu|froid|foudre)"
_OF_DAMAGE = PHYSICAL | {"fire", "cold", "lightning", "acid", "sound", "holy"}
_SINGULARS = {"hooves": "hoof", "antennae": "antenna", "feet": "foot", "lashes": "lash", "touches": "touch"}
_AND = r"[/,&]|\b(?:and|et)\b"


class Attacks(NamedTuple):
    """What `#AT` says."""

    number: float
    names: tuple[str, ...] = ()
    damage: str = ""
    """The damage, where it is printed among the attacks."""


def read_attacks(text: str, notes: list[str]) -> Attacks:
    """Read `2`, `3/2`, `2 claws/1 bite` or `1 bite (1d10) and 2 claws (1d8)`."""
    if NOTHING.fullmatch(text):
        return Attacks(0)
    if re.fullmatch(r"[135]/2|[012][.,]5", text):
        return Attacks(int(text[0]) / 2 if "/" in text else int(text[0]) + 0.5)
    # Square brackets only group a routine, and "1 x tusk/bite (2d4)" is one attack with two names.
    text = re.sub(r"(?<=\d x )([^\W\d]+)(?:/[^\W\d]+)+(?= \([^/)]*\))", r"\1", re.sub(r"[][]", "", text))
    choices = split(re.sub(r"^(\d+)/1$", r"\1", text).replace("and/or", "or"), _OR) or [""]
    first = next((choice for choice in choices if re.search(rf"\({ROLLED}", choice)), choices[0])
    others = choices[1:]
    names: list[str] = []
    damages: list[str] = []
    # A comma may be lost between one attack's bracket and the next attack.
    for part in split(first, rf"{_AND}|(?<=\)) (?:\+ |plus )?(?=\d+ [^\W\d]+ ?\()"):
        found = re.fullmatch(
            r"(\d{1,3})? ?(?:x )?([^\W\d][^(]*?)? ?(?:\(([^)]*)\)?)?((?<![^\W\d])\W.*)?", part
        )
        if not found or re.match(r"\.\d", found[4] or "") or not _is_attack(found, alone=part == first):
            raise ValueError(message('cannot read "{text}" as a number of attacks', text=text))
        number, name, inside = int(found[1] or 1), (found[2] or "").lower(), found[3] or ""
        name = _SINGULARS.get(name, name.removesuffix("s")) if number > 1 else name
        others += [found[4]] if found[4] else []
        listed = split(inside, _AND)
        if re.match(rf"{ROLLED}|\d+(?: ?hp|/\d| \w+ \+)", inside) or (name and inside.isdigit()):
            damages += _each_damage(inside, number, others)
        else:
            weapon = weapon_called(name) if name else None
            damages += [weapon.damage if weapon else re.sub(r"[\W\d]+", " ", inside or name) or "?"] * number
            if not name and len(listed) == number:
                names += listed
                continue
            others += [inside] if inside else []
        names += [name] * number
    if len(names) > MAX_ATTACKS:
        raise ValueError(message("a routine has at most {most} attacks", most=MAX_ATTACKS))
    if others:
        notes.append(
            message(
                '#AT "{text}" is read as {attacks}',
                text=text,
                attacks=first if len(choices) > 1 else len(names),
            )
        )
    printed = any(each[:1].isdigit() for each in damages) and "(" in first
    return Attacks(len(names), tuple(names), "/".join(damages) if printed else "")


def _is_attack(found: re.Match[str], *, alone: bool) -> bool:
    """Tell whether a part of `#AT` is an attack. A lone word is not, and neither are dice."""
    if re.match(r"d\d", found[2] or "", re.IGNORECASE):
        return False
    return bool(found[1] or found[3] or (found[2] and not alone))


def _each_damage(inside: str, number: int, others: list[str]) -> list[str]:
    """Read the bracket after some attacks: the damage of each in turn, or of them all."""
    first, *choices = split(inside, f"{_OR}|;")
    listed = split(first, "[/,]")
    if len(listed) == number > 1:
        others += choices
    else:
        others += choices + listed[1:]
        listed = listed[:1] * number
    return [re.sub(_AND, "plus", each) for each in listed]


def read_routine(text: str, attacks: Attacks | None, notes: list[str]) -> tuple[Weapon, ...] | None:
    """Read damage as a routine of attacks. It is None if it is left to a weapon."""
    if NOTHING.fullmatch(text):
        # An attack that does no damage may still bring poison or paralysis.
        return read_routine("0", attacks, notes) if attacks and attacks.number else ()
    if len(by_dice := re.split(r"(?i)[,;]? ?\b\d[\d+-]* ?(?:HD|DV) ?: ?", text)) > 1 and not by_dice[0]:
        if by_dice[2:]:
            notes.append(message('damage "{text}" is read as {damage}', text=text, damage=by_dice[1]))
        text = by_dice[1]
    # In "a, b, or c" the commas part choices too.
    number = None if attacks is None else max(int(attacks.number), 1)
    listed = (re.search(rf", {_OR}", text) and text.count(",") > 1) or (number == 1 and re.search(_OR, text))
    between = f"{_OR}|," if listed else _OR
    choices = [choice for choice in split(text, between) if not _BY_WEAPON.fullmatch(choice)]
    if not choices:
        return None
    fitting = [choice for choice in choices if len(split(choice, _AND)) == number]
    choice = (fitting or choices)[0]
    doubts = [choice] if len(choices) > 1 else []
    routine = [each for part in split(choice, _AND) for each in _attacks_in(part, doubts)]
    if not routine or len(routine) > MAX_ATTACKS:
        raise ValueError(
            message('"{text}": a routine has from 1 to {most} attacks', text=text, most=MAX_ATTACKS)
        )
    if shared := re.search(r"\(([+-]\d{1,2})\)$", choice):
        routine = [each._replace(damage=each.damage + shared[1]) for each in routine]
    routine = [each._replace(large=each.damage) for each in routine]

    one_weapon = number == 1 or (number is None and any(each.speed for each in routine))
    if len(routine) == 2 and "/" in choice and one_weapon:
        routine = [max(routine, key=_is_named)._replace(damage=routine[0].damage, large=routine[1].damage)]
        doubts.append(choice)
    elif len(routine) > 1 and len(routine) != number:
        doubts.append(choice)
    if number:
        routine = ([routine[0]] * (number - len(routine)) + routine)[:number]
    if doubts:
        notes.append(message('damage "{text}" is read as {damage}', text=text, damage=describe(routine)))
    names = attacks.names if attacks and len(attacks.names) == len(routine) else [""] * len(routine)
    return tuple(_called(each, name) for each, name in zip(routine, names, strict=True))


def _is_named(attack: Weapon) -> bool:
    return bool(attack.name)


def _attacks_in(part: str, doubts: list[str]) -> list[Weapon]:
    """Read one part of a routine, which `(x2)` may repeat."""
    part = re.sub(r"(?i)(?<=\d) ?(?:hp|hit points?|points?|pts?)\b", "", part)
    part = re.sub(rf"^(\d\d?) ?x ?({ROLLED})", r"\2 (x\1)", part)
    if named := re.fullmatch(rf"([^\W\d]{{2}}[^\d(:]*?):? \(?({ROLLED})\)?", part):
        part = f"{named[2]} ({named[1]})"
    if not (found := leading_dice(part)):
        if any(map(str.isdigit, part)):
            raise ValueError(
                message(
                    'cannot read "{text}" as damage: begin with dice or a range, such as 1d8 or 2-8',
                    text=part,
                )
            )
        doubts.append(part)
        return [Weapon("", "0", "0", printed=True, rider=part)]
    dice, rest = found
    if rest[:1].isalnum() and not part.removesuffix(rest).endswith(" ") and not re.fullmatch(r"x ?\d+", rest):
        raise ValueError(message('cannot read "{text}" as damage', text=part))
    # In "1d6 + 2d4 fire" the second dice are of another kind, and may be resisted or saved against.
    if re.match(_KIND, rest, re.IGNORECASE) and (extra := re.fullmatch(r"(.+)\+(\d+d\d+)", dice)):
        dice, rest = extra[1], f"{extra[2]} {rest}"
    times, name = 1, ""
    if repeated := re.search(r"\(?\bx ?(\d{1,2})\b\)?", rest):
        times, rest = int(repeated[1]), rest.replace(repeated[0], "").strip()
        doubts += [] if "(" in repeated[0] else [part]
    if inside := re.match(r"\(([^)]*)\)", rest):
        explicit = leading_dice(inside[1]) if "d" in inside[1] else None
        if explicit and not explicit[1]:
            dice, rest = explicit[0], rest[inside.end() :]
        elif re.fullmatch(r"[^\W\d][^\d]*|[+-]\d{1,2}", inside[1]):
            name, rest = inside[1].lower() if inside[1][0].isalpha() else "", rest[inside.end() :]
    kinds, rest = _leading_kind(rest.strip())
    rider = re.sub(r"^each\b", "", rest).strip(" +()").removeprefix("plus ")
    attack = Weapon("", dice, dice, printed=True, rider=rider, kinds=kinds | _leading_kind(name)[0])
    return [_called(attack, name)] * times


def _leading_kind(text: str) -> tuple[frozenset[str], str]:
    """Read the kind in `2d6 fire`, and return it with the rest. After "+", or of poison, it is a rider instead."""
    found = re.match(r"(?i)(?:de |d'|of )?([^\W\d]+)(?: damage| dmg)?(?= ?(?:$|\+|plus |each\b))", text)
    kind = found and kind_called(found[1])
    if not found or kind not in _OF_DAMAGE:
        return frozenset(), text
    return frozenset([kind]), text[found.end() :].strip()


def _called(attack: Weapon, name: str) -> Weapon:
    """Name an attack. One named after a weapon takes its speed, length and ranges."""
    if attack.name or not name or _BY_WEAPON.fullmatch(name):
        return attack
    if weapon := weapon_called(name):
        return as_printed(weapon, attack)
    return attack._replace(name=name)


def as_printed(weapon: Weapon, attack: Weapon) -> Weapon:
    """Return a weapon with the damage, the rider and the kinds that a stat block prints for it."""
    kinds = weapon.kinds | attack.kinds
    return weapon._replace(
        damage=attack.damage, large=attack.large, printed=True, rider=attack.rider, kinds=kinds
    )


def describe(routine: list[Weapon] | tuple[Weapon, ...]) -> str:
    """Put a routine's damage in words."""
    return joined(
        (
            message("{damage} ({large} against the large)", damage=each.damage, large=each.large)
            if each.large != each.damage
            else each.damage
            for each in routine
        ),
        "/",
    )
