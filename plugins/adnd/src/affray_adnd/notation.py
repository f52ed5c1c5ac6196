"""The figures of a stat block as modules print them. Whatever is left out or in doubt goes in the `notes`."""

import re
from typing import Any, NamedTuple

from affray import fold, look_up, message, table_row
from affray_adnd.damage_notation import NOTHING, split
from affray_adnd.labels import labels
from affray_adnd.tables import CLASSES, SAVES, HitDice, Saves

MAX_HIT_DICE = 100
MAX_HIT_POINTS = 10_000
MAX_COPIES = 2_000

_UNSTATED = re.compile(r"variable|sp[eé]cial|see below|(by|varies|depends|selon)\b\D*|n/a", re.IGNORECASE)


# Hit points, least and most, that some fraction of a hit die rolls.
_SMALL_DICE = {
    (1, 2): HitDice(0.25),
    (1, 4): HitDice(0.5),
    (1, 6): HitDice(0),
    (0, 7): HitDice(1, -1),
    (1, 7): HitDice(1, -1),
    (1, 8): HitDice(1),
}


def _first_number(label: str, text: str, notes: list[str], least: int, most: int) -> int | None:
    """Take the first number. An ascending figure in square brackets says the same again."""
    if _UNSTATED.fullmatch(text):
        notes.append(message('{field} "{text}" gives no figure', field=label, text=text))
        return None
    found = re.search(r"(?<![\w.])[-+]?\d+(?![\w]|\.\d)", text)
    # "2+2" is hit dice, typed in the wrong place.
    if not found or not least <= int(found[0]) <= most or re.fullmatch(r"\d+ ?\+ ?\d+", text):
        raise ValueError(
            message(
                '"{text}" is not a whole number from {least} to {most}', text=text, least=least, most=most
            )
        )
    if re.sub(r" ?\[[-+]?\d+\]", "", text) != found[0]:
        notes.append(
            message('{field} "{text}" is read as {number}', field=label, text=text, number=int(found[0]))
        )
    return int(found[0])


def read_ac(text: str, notes: list[str]) -> int | None:
    """Read `6`, `-3 [23]` or `5 (4 with shield)`."""
    ac = _first_number(message("AC"), text, notes, -20, 30)
    if ac is not None and ac > 10:
        notes.append(
            message(
                "AC {ac} is worse than no armour; if it is an ascending figure, give {ac_instead}",
                ac=ac,
                ac_instead=20 - ac,
            )
        )
    return ac


def read_thac0(text: str, notes: list[str]) -> int | None:
    """Read `19` or `18 [+1]`."""
    return _first_number(message("THAC0"), text, notes, -20, 30)


def read_resistance(text: str, notes: list[str]) -> int:
    """Read magic resistance: `25%` or `Standard`."""
    if NOTHING.fullmatch(text) or fold(text) in ("standard", "std", "normal", "normale"):
        return 0
    if not any(map(str.isdigit, text)):
        notes.append(message('magic resistance "{text}" is for the game master to apply', text=text))
        return 0
    return _first_number(message("magic resistance"), re.sub(" ?%", "", text), notes, 0, 200) or 0


def read_hit_dice(text: str, notes: list[str]) -> tuple[HitDice | None, str]:
    """Read `4+1`, `1-1`, `1/2` or `9 (40 hit points)`. Also return any hit points that are given there."""
    if _UNSTATED.fullmatch(text):
        notes.append(message('HD "{text}" gives no figure', text=text))
        return None, ""
    unit = r" ?(?:hp|hit points?|pv|points? de vie)"
    if points := re.fullmatch(
        rf"(\d{{1,4}})(?: ?(?:-|to|à) ?(\d{{1,4}})|d(\d{{1,2}})([+-]\d)?)?{unit}", text, re.I
    ):
        low, high = int(points[1]), int(points[2] or points[1])
        if points[3]:
            low, high = low + int(points[4] or 0), low * int(points[3]) + int(points[4] or 0)
        if (low, high) in _SMALL_DICE:
            notes.append(
                message('HD "{text}" is read as {dice} HD', text=text, dice=str(_SMALL_DICE[low, high]))
            )
            return _SMALL_DICE[low, high], ""
        hp = max((low + high) // 2, 1)
        dice = HitDice(min(round(hp / 4.5), MAX_HIT_DICE) if hp > 4 else 0.5)
        notes.append(
            message('HD "{text}" is read as {hp} hp, fighting as {dice} HD', text=text, hp=hp, dice=str(dice))
        )
        return dice, str(hp)
    given = re.search(rf"\((?:(\d+){unit}|{unit} ?(\d+))\)", text, re.IGNORECASE)
    bare = text.replace(given[0] if given else "*", "").replace("*", "").strip()
    bare = re.sub(r"(?i)(?<=\d) ?(?:hd|hit dice|dv)$|(?<=^\d)d8(?=$|[+-]\d+$)", "", bare)
    bare = re.sub(r"^0[.,](5|25)0?$", lambda part: "1/2" if part[1] == "5" else "1/4", bare)
    found = re.match(r"(?:1/([2-8])|(0\.5|\d+))(?![\w.])(?: ?([+-]) ?(\d+)(?![\dd]| ?-))?(?: ?hp)?", bare)
    if not found or float(found[2] or 0) > MAX_HIT_DICE or int(found[4] or 0) > MAX_HIT_DICE:
        raise ValueError(
            message(
                '"{text}" is not hit dice such as 3, 4+1, 1-1 or 1/2, of at most {most}',
                text=text,
                most=MAX_HIT_DICE,
            )
        )
    dice = HitDice(
        1 / int(found[1]) if found[1] else float(found[2]), int(f"{found[3] or ''}{found[4] or 0}")
    )
    a_range = -dice.plus > dice.dice >= 1
    if a_range:
        dice = HitDice(dice.dice)
    if a_range or found.end() < len(bare):
        notes.append(message('HD "{text}" is read as {dice}', text=text, dice=str(dice)))
    return dice, (given[1] or given[2]) if given else ""


def read_hit_points(text: str) -> tuple[int, ...]:
    """Read `5`, `12 each`, or a list such as `2, 3x3, 5`, where 3x3 is three creatures of 3."""
    points: list[int] = []
    for part in split(
        re.sub(r"\(?\b(each|ea|apiece|chacune?)\b\)?", "", text, flags=re.I), r",|\b(?:and|et)\b"
    ) or [""]:
        part = re.sub(r"^(\d+) ?\(x ?(\d+)\)$", r"\2x\1", part)
        found = re.fullmatch(r"(?:(\d{1,4}) ?x ?)?(\d{1,5})", part)
        if not found or not 1 <= int(found[2]) <= MAX_HIT_POINTS or not int(found[1] or 1):
            raise ValueError(
                message(
                    '"{text}" is not hit points from 1 to {most:,}, or a list of them',
                    text=text,
                    most=MAX_HIT_POINTS,
                )
            )
        points += [int(found[2])] * int(found[1] or 1)
        if len(points) > MAX_COPIES:
            raise ValueError(message("a list holds at most {most:,} hit point totals", most=MAX_COPIES))
    return tuple(points)


def read_move(text: str, notes: list[str]) -> float | None:
    """Read a rate in inches: `9"`, `9`, `90ft` and `27 m` are the same."""
    if NOTHING.fullmatch(text) or fold(text) == "cantmove":
        return 0
    if _UNSTATED.fullmatch(text):
        notes.append(message('move "{text}" gives no figure', text=text))
        return None
    found = re.search(rf"(?<![\d-]){_RATE}", text)
    if not found:
        raise ValueError(message('"{text}" is not a move such as 9", 90 ft or 27 m', text=text))
    inches = _inches(found[1], found[2])
    if inches > 100:
        raise ValueError(
            message(
                '"{text}" is over the limit of 100"; for feet, write "{number} ft"',
                text=text,
                number=found[1],
            )
        )
    flight = read_flight(text)
    # The Basic game adds the rate in a fight, which is a third: 120' (40').
    thirds = re.fullmatch(r"(\d{1,4})['`] ?\((\d{1,4})['`]\)", text)
    plain = (thirds and int(thirds[1]) == 3 * int(thirds[2])) or (
        flight and re.fullmatch(r'\d+" ?/ ?\d+"', text)
    )
    if found[0].strip() != text and not plain:
        notes.append(
            message(
                'move "{text}" is read as {move:g}", and {flight:g}" flying',
                text=text,
                move=inches,
                flight=flight,
            )
            if flight
            else message('move "{text}" is read as {move:g}"', text=text, move=inches)
        )
    return inches


_RATE = r"(\d{1,4}(?:\.\d+|,\d\d?(?= ?m\b))?)(?!\d) ?(\"|'|`|ft\b|feet\b|m\b)?"
_FLYING = r"\b(?:fl|fly|flying|flight|vol|volant)\b"


def read_flight(text: str) -> float | None:
    """Read the flying rate of a move, in inches: `9"/15"`, `9, Fl 24 (C)`, `150ft flying` or `vol 45 m`."""
    before = re.search(rf"{_FLYING}\.? ?:? ?{_RATE}", text, re.IGNORECASE)
    after = re.search(rf"(?<![\d.]){_RATE} ?(?:\([^()]{{1,8}}\) ?)?\(?(?:en )?{_FLYING}", text, re.IGNORECASE)
    # Two slashes are swimming. In feet, a slash before a third of the rate gives the rate in a fight.
    slashed = re.search(rf"(?<!/)(?<!/ )/ ?{_RATE}(?![^,;/]{{0,8}}(?:sw|nage|burrow|climb|web))", text)
    if not (found := before or after or slashed):
        return None
    inches = _inches(found[1], found[2])
    first = re.match(_RATE, text)
    if (
        found is slashed
        and first
        and found[2] not in (None, '"')
        and abs(_inches(first[1], found[2]) - 3 * inches) < 0.01
    ):
        return None
    return inches if 0 < inches <= 100 else None


def _inches(number: str, unit: str | None) -> float:
    return float(number.replace(",", ".")) / {"'": 10, "`": 10, "ft": 10, "feet": 10, "m": 3}.get(
        unit or "", 1
    )


# fmt: off
_SIZES = {
    "T": "T", "tiny": "T", "S": "S", "small": "S", "P": "S", "petit": "S", "petite": "S",
    "M": "M", "medium": "M", "man-sized": "M", "moyen": "M", "moyenne": "M",
    "L": "L", "large": "L", "grand": "L", "grande": "L", "H": "H", "huge": "H", "E": "H", "énorme": "H",
    "G": "G", "gargantuan": "G", "gigantic": "G", "titanesque": "G",
}
# fmt: on


def read_size(text: str, notes: list[str], *, french: bool = False) -> str:
    """Read `L`, `M (6' tall)` or `Man-sized`. In French, G is grand and T the largest."""
    word = re.split(r"[ (,/]|(?<=^\w)-", text)[0]
    if french and word.upper() in ("G", "T"):
        return {"G": "L", "T": "G"}[word.upper()]
    if feet := re.match(r"(\d{1,3}) ?(?:'|ft)", text):
        size = "S" if int(feet[1]) < 5 else "M" if int(feet[1]) <= 7 else "L"
        notes.append(message('size "{text}" is read as {size}', text=text, size=size))
        return size
    size = look_up(word, _SIZES, message("size"))
    if re.sub(r" ?\(.*", "", text) != word:
        notes.append(message('size "{text}" is read as {size}', text=text, size=size))
    return size


class Morale(NamedTuple):
    """A morale rating, and the dice that must not exceed it. With no dice, it is never checked."""

    score: int
    dice: str = "d100"
    relative: bool = False
    """The score is added to what the hit dice give."""


def is_basic(armour_class: object, saves: object) -> bool:
    """Tell a block of the Basic game, by `AC 7 [12]`, whose figures add up to 19, or by saves `D12 W13 P14`."""
    both = re.match(r"(-?\d{1,3}) ?\[(\d{1,3})\]", str(armour_class))
    return bool((both and int(both[1]) + int(both[2]) == 19) or re.match(r"D ?\d+,? W ?\d+,? P", str(saves)))


def read_morale(text: str, notes: list[str], *, edition: object = None, basic: bool = False) -> Morale:
    """Read `55%`, `+10%`, `Steady (11-12)`, `8 on 2d6` or `N/A`."""
    if re.match(r"n/a|nil|never|fearless$", text, re.IGNORECASE):
        return Morale(0, "")
    if found := re.fullmatch(r"(\d{1,3}) on (2d6|2d10|d100)", text):
        return Morale(int(found[1]), found[2])
    if not (found := re.search(r"(?<!\d)([+-]?)(\d{1,3})(?!\d) ?(%?)", text)):
        raise ValueError(
            message('"{text}" is not morale such as 55%, +10%, "Steady (12)", "8 on 2d6" or N/A', text=text)
        )
    if basic and (basic_score := re.match(r"(\d|1[0-2])\b(?! ?%)", text)):
        notes.append(message('morale "{text}" is read as {score} on 2d6', text=text, score=basic_score[1]))
        return Morale(int(basic_score[1]), "2d6")
    score = int(found[1] + found[2])
    percent = found[1] or found[3] or score > 20
    morale = Morale(score, relative=bool(found[1])) if percent else Morale(score, "2d10")
    plain = found[0].strip() == text
    if (plain and not percent and edition != 2) or not (plain or re.fullmatch(r"[^\d]+\(\d+\)", text)):
        notes.append(
            message('morale "{text}" is read as {score} on {dice}', text=text, score=score, dice=morale.dice)
        )
    return morale


# fmt: off
CLASS_LETTERS = {
    "F": "fighter", "G": "fighter", "P": "paladin", "R": "ranger", "C": "cleric", "MU": "magic-user",
    "M": "magic-user", "I": "illusionist", "T": "thief", "V": "thief", "A": "assassin",
}
SAVE_NAMES = {
    "death": "death", "poison": "death", "paralysis": "death",
    "petrification": "petrification", "petrify": "petrification", "polymorph": "petrification",
    "wand": "wand", "rod": "wand", "staff": "wand", "breath": "breath", "spell": "spell",
}
# fmt: on
_BASIC_LETTERS = {"D": "death", "W": "wand", "P": "petrification", "B": "breath", "S": "spell"}


def read_class(text: str) -> dict[str, Any]:
    """Read `C5`, `F/MU 4/5`, `F4/MU5` or `cleric 5`, and nothing else."""
    name = rf"(?:{'|'.join(CLASS_LETTERS)}|(?i:{'|'.join(CLASSES)}))"
    one = rf"({name}(?:/{name}){{0,2}}) ?(\d\d?(?:/\d\d?){{0,2}})"
    if not text or not re.fullmatch(rf"{one}(?:/{one}){{0,2}}", text):
        return {}
    names, levels = ("/".join(each).split("/") for each in zip(*re.findall(one, text), strict=True))
    if len(names) > 3 or len(levels) not in (1, len(names)) or max(map(int, levels)) > 50:
        return {}
    classes = "/".join(CLASS_LETTERS.get(each, each.lower()) for each in names)
    return {"class": classes, "level": int(levels[0]) if len(levels) == 1 else "/".join(levels)}


def read_saves(text: str, notes: list[str]) -> Saves:
    """Read `F2`, `NM`, one number for all, five numbers, or five named numbers."""
    if fold(text) == "nm":
        return SAVES["fighter"][0]
    if (one := re.fullmatch(r"(\d\d?)\+?(?: ?\(.*\))?", text)) and 1 <= int(one[1]) <= 30:
        notes.append(
            message('save "{text}" is read as {number} against everything', text=text, number=one[1])
        )
        return Saves(*[int(one[1])] * len(Saves._fields))
    pairs = re.findall(r"([^\W\d][^\d:,;/]*?)?:? ?(\d+)", re.sub(r" ?\([^()]*\)$", "", text))
    if len(pairs) == 1 and pairs[0][0]:
        groups = {key: name for key, name in CLASS_LETTERS.items() if name in SAVES}
        return table_row(
            SAVES[look_up(pairs[0][0], groups | {name: name for name in SAVES}, message("class"))],
            int(pairs[0][1]),
        )
    if len(pairs) == 5 and all(1 <= int(number) <= 30 for _, number in pairs):
        if not any(name for name, _ in pairs):
            notes.append(
                message('saves "{text}" are read as {saves:, }', text=text, saves=labels(Saves._fields))
            )
            return Saves(*(int(number) for _, number in pairs))
        saves = {
            look_up(name, SAVE_NAMES | _BASIC_LETTERS, message("save")): int(number) for name, number in pairs
        }
        if len(saves) == 5:
            return Saves(**saves)
    raise ValueError(
        message(
            '"{text}" is not saves such as F2, one number, or five numbers for {saves:, }',
            text=text,
            saves=labels(Saves._fields),
        )
    )
