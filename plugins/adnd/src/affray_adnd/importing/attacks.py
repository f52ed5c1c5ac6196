"""A block's attacks and damage, wherever it has put them, in the notation that a sheet reads."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from affray import message
from affray_adnd.damage_notation import MAX_ATTACKS, NOTHING, ROLLED, split
from affray_adnd.importing.blocks import FIELDS, squeezed
from affray_adnd.importing.characters import weapon_in
from affray_adnd.importing.names import singular
from affray_adnd.labels import label
from affray_adnd.stat_block import read_figures

ANY_WEAPON = "1d6"

_OR = r",? ?\b(?:and/or|or|ou)\b"
_AND = r"[,;&/]|\b(?:and|et)\b|(?:\+|\bplus\b|(?<=\)) )(?= ?(?:\d+ ?x? ?)?[^\W\d]{3}[^(+]*\(| ?\d+ (?!hp)[^\W\d])"
_ATTACK = re.compile(
    r"(?:(?P<count>\d{1,2})(?P<up_to>(?: ?- ?|d)\d{1,2}|\+)?(?![\dd]) ?(?:x ?(?!\d))?)?"
    r"(?P<name>[^\W\d](?<!\bd(?=\d))(?:[^\d(+:]|(?<=[^\W\d])-)*?)? ?(?:\(?x ?(?P<times>\d)\)?)?[ :]*"
    rf"(?:\((?P<inside>(?:[^()]|\([^()]*\))*+)\)?|(?P<dice>{ROLLED}(?:(?! ?\+ ?\D).)*?))?"
    r" ?(?:\(?x ?(?P<after>\d)\)?)?(?: ?(?:\+|\bplus\b) ?(?P<more>\D.*))?"
)
_WEAPON = r"(?:\d+ ?x? ?)?\(?(?:by |as |per |par |selon )?(?:l')?(?:weapon|wpn|arme)s?(?: type)?"
_BY_WEAPON = re.compile(rf"(?i){_WEAPON}(?: ?\(?[+-] ?\d+)?(?: \(each)?\)?")
_NO_BLOW = re.compile(
    r"(?i)(?:gaze|breath|spell|magic|special|regard|souffle|sort|song|wail|shriek|hug|below|charm)"
)
_SHOT = re.compile(r"bow\b|sling|thrown|hurl|missile|rock|boulder|spikes|breath|spit|lightning")
A_LIMB = re.compile(
    r"(?i)claw|bite|beak|talon|sting|tentacle|hoo[fv]|gore|tusk|horn|fist|tail|pincer|wing|feeler|head|jaw|slam"
    r"|kick|griffe|morsure|bec|serre|dard|piq[uû]re|sabot|corne|queue|pince|poing"
)
_A_NUMBER = re.compile(r"\d{1,2}(?:[.,]5|/[12])?")
_NO_NUMBER = re.compile(
    r"(?i)[+-]?inf(?:init[eyé]|ini)?|nan|null|true|false|var(?:ies|iable)|many|several|plusieurs"
)
_NO_BONUS = (
    r"(?i:levels?\b|points? (?:of )?[a-z]+ [a-z]|/r|per r|hug|constr|squee|swallow|crush|hold|rend|rake)"
)
# Patterns, and what each is written as before anything is read.
_IN_BOTH = (
    (r'"(\w+)"', r"\1"),
    (r"(?i)(?<=\d) ?\([+-]\d{1,2} (?:to hit|au toucher)\)", ""),
    # Adventurer Conqueror King gives the roll to hit after an attack, and the kind of damage in braces.
    (r" ?\{[A-Z!]{1,4}\}| \d\d?\+(?=\))", ""),
    (r"^- (.*) -$", r"\1"),
    (r"(?i)(?:\b(?:from|de) )?(?<![\w+-])(\d+) (?:to|à|a) (\d+)\b", r"\1-\2"),
    (rf"(?<=\d), (?=(?:{ROLLED},? )+or \d)", " or "),
    (r"[][]|(?<=\d)\*+(?!\d)|(?<=\d) ?(?:hp|hit points?)\b|\bjust ", ""),
    # What is drained, or done in later rounds, is no bonus to the dice.
    (rf"(?<=\d) ?\+ ?(?=(?:{ROLLED}|\d+) ?{_NO_BONUS})", " plus "),
    (r"(\dd\d+)(?=[a-z]{3})", r"\1 "),
    (r"/(?=(?i:round|rd|rnd|day|turn|HD|level)\b)|(?<=[\ds])/(?=(?:touch|hit|head)$)", " per "),
    (r" or (br?eath|gaze|spell)([,/].*)", r"\2 or \1"),
)
_IN_ATTACKS = (
    # A bonus to hit, which the hit dice give.
    (r"(?<=\()[+-]\d{1,2}(?: to hit)?[,;] ?| ?\([+-]\d{1,2}\)(?!\d| ?\()", ""),
    # "claws d4 & d4"
    (rf"\b([a-z]+) ({ROLLED}) (?:&|and|/) \2(?![\d+-])", r"2 \1 (\2)"),
    (r"(?i),? ?\(?(?<![\d)] )(?<![\d)])[+-]\d{1,2}(?: to hit)?\)?(?=,? ?(?:\(|\d*d\d))", ""),
    (r"^[+-]\d{1,2}(?: to hit)?[,;:]? (?=\w)", ""),
    (r"(?i)^att |\b[a-z]+: (?=\d x)|,? \(see below\)$|(?:,| \+) see below(?=\)?$)", ""),
    (r"(?i)^weapon, usually |\btouch and (?=[a-z]+ \()", ""),
    (r"^(\d+) or (\d+)(?= x? ?[^\W\d])", r"\1-\2"),
    # "3 or 1 (2 claws, bite or weapon)"
    (r"^\d+ or \d+ \(([^()]* or [^()]*)\)$", r"\1"),
    (r"^(\d+) \(([a-z]+)\) \(", r"\1 \2 ("),
    (r"(^|, )([^\W\d]+) \((\d)\) ?\(", r"\1\3 \2 ("),
    (r"^(\d [a-z]+), ((?:\d )?[a-z]+), or ", r"\1 or \2 or "),
    # Where a plus joins attacks, a stroke parts the choices.
    (r"^(.*\)\+\w[^/]*\))/(?=\w)", r"\1 or "),
    (r"(?<=\))/(?=(?:wpn|weapon|breath|spells?|magic|charm|trample|gaze)\b)", " or "),
    (r"(?<=\)) ?\+ ?(?=\d ?x|[a-z]+ ?\()", ", "),
    # The stroke in "1 x tusk/bite (2d4)" parts two names of one attack.
    (r"(\d x? ?[^\W\d]+)(?:/[^\W\d]+)+(?= ?\([^/)]*\))", r"\1"),
)
_IN_DAMAGE = ((rf"({ROLLED}) ?x ?(\d)(?!\d) ?", r"\1 (x\2) "),)


class Attack(NamedTuple):
    """One part of a routine: `2 claws (1d4 + poison)`."""

    number: int
    name: str
    damage: str = ""

    @property
    def one(self) -> "Attack":
        """One of them."""
        return self._replace(
            number=1, name=singular(self.name, french=False) if self.number > 1 else self.name
        )

    def __str__(self) -> str:
        return squeezed(f"{self.number} {self.name} " + f"({self.damage})" * bool(self.damage))


class Reading(NamedTuple):
    """What some attacks come to."""

    keys: dict[str, Any]
    specials: list[str]
    """The other choices, and whatever is no blow."""
    doubts: list[str]


@lru_cache(maxsize=4096)
def read(attacks: str, damage: str, *, armed: bool) -> Reading:
    """Read the two fields. Those that make no routine give one attack, and a doubt."""
    reading = Reading({}, [], [])
    try:
        if re.search(r"\d-\d+ d\d", attacks + damage) or _NO_NUMBER.fullmatch(attacks):
            raise ValueError(damage)
        _read(*_evened(attacks, damage), reading, armed=armed)
        read_figures(reading.keys, reading.doubts)
    except ValueError:
        if re.fullmatch(r"[\d\W d]+", damage) and _A_NUMBER.fullmatch(attacks or "1"):
            raise
        printed = f"{attacks} {damage}".strip()
        dice = re.search(rf"(?:^|\(|, |: )({ROLLED})(?! ?(?:years?|rounds?|turns?))", damage or attacks)
        number = re.match(r"([1-9])\b(?![-d])", attacks)
        keys = {"attacks": number[1] if number else "1", "damage": dice[1] if dice else "0"}
        doubt = message('"{text}" is not understood: {attacks} × {damage} is assumed', text=printed, **keys)
        return Reading(keys, [damage or attacks] * (damage != keys["damage"]), [doubt])
    return reading


def _evened(attacks: str, damage: str) -> tuple[str, str]:
    """Take out what says nothing of the routine, and put each text under the right key."""
    for pattern, written in (*_IN_BOTH, *_IN_ATTACKS):
        attacks = re.sub(pattern, written, attacks)
    for pattern, written in (*_IN_BOTH, *_IN_DAMAGE):
        damage = re.sub(pattern, written, damage)
    attacks, damage = (each if NOTHING.fullmatch(each) else each.strip(" .") for each in (attacks, damage))
    last = re.search(rf"(?i)(?<=[\d)]), (?!{_WEAPON}|or |and |ou )([^\d,/]*)$", damage)
    if last and last[1] not in attacks:
        # What has no dice comes with the attack before it.
        damage = f"{damage[: last.start()]} + {last[1]}"
    listed = re.fullmatch(r"(\d+) ?\(([^()]*)\)", attacks)
    if listed and not damage and (re.match(ROLLED, listed[2]) or not A_LIMB.search(listed[2])):
        return listed[1], listed[2]
    if not damage and re.match(rf"\d*d\d+(?![\d]| [a-z]+s?\b.*\()|{ROLLED}/", attacks):
        return "", attacks
    return re.sub(rf"(?:^|(?<= or ))(\d+) ?\((?!{ROLLED})([^()]+)\)", _named, attacks), damage


def _named(found: re.Match[str]) -> str:
    """Write `3 (2 claws, bite)` as the attacks that it lists."""
    parts = [_attack(each) for each in split(split(found[2], _OR)[0], _AND)]
    if all(parts) and sum(each.number for each in parts if each) == int(found[1]):
        return found[2]
    return f"{found[1]} {found[2].lstrip('0123456789 ')}" if len(parts) == 1 else found[1]


def _attack(text: str) -> Attack | None:
    found = _ATTACK.fullmatch(text)
    if not found or not (found["count"] or found["name"]):
        return None
    name = re.sub(r"(?i) ?\b(?:with|each|attacks?)\b", "", found["name"] or "").strip(" -").lower()
    damage = " + ".join(filter(None, [found["inside"] or found["dice"], found["more"]]))
    return Attack(int(found["count"] or found["times"] or found["after"] or 1), name, damage)


def _read(attacks: str, damage: str, reading: Reading, *, armed: bool) -> None:
    keys = reading.keys
    if NOTHING.fullmatch(attacks) or attacks == "0":
        keys["attacks"] = "0"
        reading.specials.extend([damage] * bool(damage.strip("0") and not NOTHING.fullmatch(damage)))
        if re.fullmatch(ROLLED, damage):
            reading.doubts.append(message('#AT "{text}" is read as {attacks}', text=attacks, attacks=0))
        return
    printed = damage if damage and _A_NUMBER.fullmatch(attacks) else f"{attacks} {damage}".strip()
    if (per := re.search(r"\b(?:per|par) (?:head|tail|tentacle|tête)", printed)) and not re.match(
        "[2-9]|1\\d", attacks
    ):
        reading.doubts.append(
            message(
                '"{text}" is counted once, not {per_head}: set attacks to the number',
                text=printed,
                per_head=per[0],
            )
        )
    if attacks and not _A_NUMBER.fullmatch(attacks) and _read_named(attacks, damage, reading):
        return
    if _A_NUMBER.fullmatch(attacks):
        keys["attacks"] = re.sub(r"^([012])[.,]5$", lambda half: f"{2 * int(half[1]) + 1}/2", attacks)
    if re.search(ROLLED, damage) or re.match(r"\d", damage) or NOTHING.fullmatch(damage):
        _read_damage(damage, reading)
    elif armed and (not damage or _BY_WEAPON.match(damage)):
        return
    elif weapon := weapon_in(damage) or weapon_in(attacks):
        keys["weapons"] = [weapon[0]]
        if weapon[1].name not in printed.lower().replace("sword", " sword").replace("  ", " "):
            reading.doubts.append(
                message(
                    '"{text}" gives no dice: those of a {weapon} are used',
                    text=printed,
                    weapon=label(weapon[1].name),
                )
            )
    elif _BY_WEAPON.search(damage or attacks) or not (damage or re.search(r"\(\D", attacks)):
        bonus = re.search(r"(?i)(?:weapon|arme)(?: type)? ?\(?(\+ ?\d+)(?! to hit|\d)", printed)
        keys["damage"] = ANY_WEAPON + (bonus[1].replace(" ", "") if bonus else "")
        reading.doubts.append(message("no damage is given: {dice} is assumed", dice=keys["damage"]))
    else:
        keys["damage"] = "0"
        reading.specials.append(damage or re.sub(r"^[\d x]+", "", attacks))
        reading.doubts.append(
            message('"{text}" gives no dice: it is read as an attack for no damage', text=printed)
        )


def _read_damage(damage: str, reading: Reading) -> None:
    """Give the sheet the damage as it is printed, without the choices that it would leave out."""
    keys = reading.keys
    choices = split(damage, _OR)
    if (
        len(choices) > 1
        and re.match(ROLLED, choices[0])
        and not any(re.search(r"\d", each) for each in choices[1:])
    ):
        reading.specials.extend(each for each in choices[1:] if not _BY_WEAPON.match(each))
        damage = choices[0]
    parts = split(damage, "/")
    if (
        "attacks" not in keys
        and (len(parts) > 2 or (len(parts) == 2 and parts[0] == parts[1]))
        and "(x" not in damage
    ):
        keys["attacks"] = str(len(parts))
    keys["damage"] = damage


def _read_named(attacks: str, damage: str, reading: Reading) -> bool:
    """Read attacks that have names. Tell whether their dice were found; if not, only their number is set."""
    choices = [_routine(each, reading) for each in split(attacks, _OR)]
    if not choices or not all(choices):
        raise ValueError(attacks)
    if all(map(_has_dice, choices[0])) and not {*re.findall(ROLLED, damage)} <= {
        *re.findall(ROLLED, attacks)
    }:
        reading.doubts.append(
            message(
                '{field} "{text}" is a second figure, and is left out', field=FIELDS["damage"], text=damage
            )
        )
    printed = re.sub(r"\s", "", f"{attacks}|{damage}")
    choices = _paired_by_name(choices, damage, reading) or _paired_in_order(choices, damage, reading)
    usual = max(choices, key=lambda routine: (_is_melee(routine), any(map(_has_dice, routine))))
    blows = [each for each in usual if _is_a_blow(each, usual)]
    total = sum(each.number for each in blows)
    others = [each for routine in choices for each in routine if each not in blows]
    if total > MAX_ATTACKS:
        raise ValueError(attacks)
    if any(not each.name for each in others) or re.search(r"\)/[^\W\d]", attacks):
        reading.doubts.append(message('#AT "{text}" is read as {attacks}', text=attacks, attacks=total))
    for each in others:
        _set_aside(each, reading)
    if not any(_has_dice(each) or (each.damage and each.name) for each in blows):
        reading.keys["attacks"] = str(total)
        reading.doubts.extend(
            [message('#AT "{text}" is read as {attacks}', text=attacks, attacks=0)] * (not total)
        )
        return not total
    dice = (re.match(rf"(?:{ROLLED}|\d*)(?: ?\+ ?\d*d\d+)?", each.damage) for each in blows)
    if any(each and each[0].replace(" ", "") not in printed for each in dice):
        raise ValueError(printed)
    named = all(each.name for each in blows)
    reading.keys["attacks"] = (
        ", ".join(f"{each.number} {each.name}" for each in blows) if named else str(total)
    )
    reading.keys["damage"] = "/".join(
        dice for each in blows for dice in _dice_of(each, reading, alone=total == 1)
    )
    return True


def _routine(text: str, reading: Reading) -> list[Attack]:
    """Read one choice of attacks, or return nothing if some part is not understood."""
    routine = []
    for part in split(text, _AND):
        if not (attack := _attack(part)):
            return []
        if re.match(r"\d+(?: ?- ?|d)\d+|\d+\+$", part):
            reading.doubts.append(
                message('#AT "{text}" is read as {attacks}', text=part, attacks=attack.number)
            )
        if "(" not in part and attack.damage and not _has_dice(attack):
            # "1 bite + poison"
            reading.specials.extend(split(attack.damage, r"\+"))
            attack = attack._replace(damage="")
        routine.append(attack)
    return routine


def _parts(damage: str) -> list[str]:
    between = rf"[/,;&]|\b(?:and|et)\b|(?<=[a-z]{{3}}) \+ ?(?={ROLLED} \w)"
    return [each for part in split(damage, between) for each in _repeated(part)]


def _name_of(attack: Attack) -> str:
    """Return a pattern for an attack's name as it may stand beside its damage."""
    stem = re.sub(r"(?:e?s|ves|f|er)$", "", attack.name.rpartition(" ")[2])
    return rf"(?i)\(?(?:\b(?:per|each|by|all) )?\b{re.escape(stem or '?')}\w{{0,3}}\b:?\)?"


def _with_damage(attack: Attack, part: str) -> Attack:
    if _has_dice(attack):
        return attack
    bare = squeezed(re.sub(r"\b(?:each|points?|pts?)\b(?! \w)", "", re.sub(_name_of(attack), "", part)))
    bare = " ".join(word for word in bare.split() if word.lower() not in attack.name.split())
    return attack._replace(
        damage=" + ".join(filter(None, [re.sub(r"^\((.*)\)$", r"\1", bare), attack.damage]))
    )


def _paired_by_name(choices: list[list[Attack]], damage: str, reading: Reading) -> list[list[Attack]]:
    """Give each attack the damage that has its name, as in `1d4 claw, 2d6 bite`, if the usual ones all have one."""
    parts = [part for each in split(damage, _OR) for part in _parts(each) if not _BY_WEAPON.match(part)]
    called = {
        each: [part for part in parts if re.search(_name_of(each), part)] for one in choices for each in one
    }
    if not all(len(set(called[each])) == 1 for each in choices[0]) or len({*map(_name_of, choices[0])}) < len(
        choices[0]
    ):
        return []
    taken = [found[0] for found in called.values() if found]
    reading.specials.extend(dict.fromkeys(part for part in parts if part not in taken))
    return [
        [_with_damage(each, called[each][0]) if called[each] else each for each in one] for one in choices
    ]


def _paired_in_order(choices: list[list[Attack]], damage: str, reading: Reading) -> list[list[Attack]]:
    """Give each choice of attacks the choice of damage in its place, and each attack the dice in its own."""
    one_blow = [[each.number for each in routine] for routine in choices] == [[1]]
    listed = split(damage, f"{_OR}|," if one_blow and re.search(_OR, damage) else _OR)
    damages = [
        each
        for place, each in enumerate(listed)
        if not _BY_WEAPON.fullmatch(each) or (not place and choices[1:])
    ]
    if len(damages) == 1:
        choices = sorted(
            choices, key=lambda one: not one[0].name and one[0].number != len(_parts(damages[0]))
        )
    elif len(choices) == 1:
        damages.sort(
            key=lambda each: len(_parts(each)) not in (len(choices[0]), sum(one.number for one in choices[0]))
        )
    reading.specials.extend(left := damages[len(choices) :])
    if any(re.match(ROLLED, each) for each in left):
        reading.doubts.append(message('damage "{text}" is read as {damage}', text=damage, damage=damages[0]))
    for place, (routine, text) in enumerate(zip(choices, damages, strict=False)):
        parts = _parts(text)
        parts = (
            parts[:-1]
            if len(parts) > sum(each.number for each in routine) and _BY_WEAPON.match(parts[-1])
            else parts
        )
        single = [each.one for each in routine for _ in range(each.number)]
        if len(parts) == len(single) and len(set(parts)) > 1:
            routine = single
        elif len(set(parts)) == 1 and len(parts) in (1, len(single)):
            parts = parts[:1] * len(routine)
        if len(parts) == len(routine) and not any(map(_has_dice, routine)):
            choices[place] = [_with_damage(each, part) for each, part in zip(routine, parts, strict=True)]
        elif place or any(map(_has_dice, routine)):
            reading.specials.extend(
                [text] * (re.sub(r"\D", "", text) not in re.sub(r"\D", "", str([*map(str, routine)])))
            )
    return choices


def _repeated(part: str) -> list[str]:
    found = re.fullmatch(rf"(\d) ?x ?({ROLLED}.*)|(.+?) ?\(?x ?(\d)(?!\d)\)?(.*)", part)
    return [found[2] or found[3] + found[5]] * int(found[1] or found[4]) if found else [part]


def _has_dice(attack: Attack) -> bool:
    return bool(re.match(rf"{ROLLED}|\d+(?! ?(?:'|%|ft))\b", attack.damage))


def _is_melee(routine: list[Attack]) -> bool:
    return any(_has_dice(each) and not _SHOT.search(each.name) for each in routine)


def _is_a_blow(attack: Attack, routine: list[Attack]) -> bool:
    """Tell an attack of the routine from a gaze, a breath, or a shot that is listed beside it."""
    if len(routine) == 1:
        return (
            attack.name == "special"
            or not _NO_BLOW.search(attack.name)
            or (_has_dice(attack) and "breath" not in attack.name)
        )
    return not (
        _NO_BLOW.match(attack.name.rpartition(" ")[2]) or (_SHOT.search(attack.name) and _is_melee(routine))
    )


def _set_aside(attack: Attack, reading: Reading) -> None:
    """Keep an attack that is not of the usual routine: as a weapon to shoot with, or as an ability."""
    weapon = weapon_in(attack.name, whole=True)
    if weapon and not weapon[1].melee and re.fullmatch(rf"(?:{ROLLED})?", attack.damage):
        table = {"name": weapon[1].name} | ({"damage": attack.damage} if attack.damage else {})
        if all(each["name"] != table["name"] for each in reading.keys.get("weapons", ())):
            reading.keys.setdefault("weapons", []).append(table)
    elif attack.damage.lower() in ("", attack.name, "special", "see below", "-"):
        reading.specials.extend([attack.name] * bool(attack.name and not _BY_WEAPON.fullmatch(attack.name)))
    else:
        reading.specials.append(str(attack).removeprefix("1 "))


def _dice_of(attack: Attack, reading: Reading, *, alone: bool) -> list[str]:
    """Return the damage of each of some attacks: dice first, and nothing that would be read as a further attack."""
    damage, *others = split(attack.damage, f"{_OR}|;") or [""]
    reading.specials.extend(f"{attack.name} ({each})" for each in others if not _BY_WEAPON.match(each))
    if any(re.fullmatch(ROLLED, each) for each in others):
        reading.doubts.append(
            message('damage "{text}" is read as {damage}', text=attack.damage, damage=damage)
        )
    listed = split(damage, rf"[,/](?= ?(?:{ROLLED}|\d+(?:/|$)))")
    if len(listed) == attack.number > 1 or (alone and re.fullmatch(rf"{ROLLED}/{ROLLED}", damage)):
        return listed
    dice = re.sub(r"^(\d)d(\d+) ?[x*] ?10$", r"\g<1>0d\2", listed[0]) if listed else ""
    if listed and dice != damage:
        reading.doubts.append(message('damage "{text}" is read as {damage}', text=damage, damage=dice))
    words = squeezed(re.sub(r"[()]", " ", re.sub(r"[,/&]|\b(?:and|et)\b", " plus ", dice)))
    if _has_dice(attack):
        return [words] * attack.number
    if weapon := weapon_in(attack.name) or weapon_in(damage):
        words = weapon[1].damage + f"{weapon[1].plus:+}" * bool(weapon[1].plus)
    elif _BY_WEAPON.match(attack.name) or _BY_WEAPON.match(damage):
        bonus = re.search(r"\+ ?\d+(?! to hit|\d)", damage)
        words = ANY_WEAPON + (bonus[0].replace(" ", "") if bonus else "")
        reading.doubts.append(message("no damage is given: {dice} is assumed", dice=words))
    else:
        if words.lower() in ("", "special", "see below") or re.search(r"\d", words):
            doubt = message('"{text}" gives no dice: it is read as an attack for no damage', text=str(attack))
            reading.doubts.append(doubt)
        words = f"0 plus {words}" if words and not NOTHING.fullmatch(words) else "0"  # not shown
    return [words] * attack.number
