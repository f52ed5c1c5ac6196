"""Attacks that are a way of reaching a foe and a harm done: a paralysing touch, a petrifying gaze, a fiery breath."""

from typing import Any, NamedTuple

from affray import message
from affray_adnd.labels import label
from affray_adnd.specials import ways
from affray_adnd.specials.creature import Creature, Reading, Table, effect, given, power
from affray_adnd.specials.labels import ATTACK
from affray_adnd.specials.names import of_kind
from affray_adnd.specials.terms import Term, Terms
from affray_adnd.specials.vocabulary import ELEMENTS

WEAK_POISON = 2
DRAGON_FEAR_UP_TO = 4


class _Harm(NamedTuple):
    name: str
    against: str
    effect: str
    condition: str = ""
    rounds: str = ""
    mental: bool = False


# fmt: off
_HARMS = {
    #                      name             save against     effect       condition    rounds
    "paralysis":     _Harm("paralysis",     "paralysis",     "condition", "paralysed", "3d4x10"),
    "sleep":         _Harm("sleep",         "spell",         "condition", "asleep",    "3d4x10", mental=True),
    "slowed":        _Harm("slowness",      "spell",         "condition", "slowed",    "6"),
    "blinded":       _Harm("blindness",     "spell",         "condition", "blinded",   "1d12"),
    "stunned":       _Harm("stunning",      "paralysis",     "condition", "stunned",   "1d4"),
    "disease":       _Harm("disease",       "poison",        "condition", "diseased"),
    "petrification": _Harm("petrification", "petrification", "petrify"),
    "fear":          _Harm("fear",          "spell",         "rout",  mental=True),
    "charm":         _Harm("charm",         "spell",         "charm", mental=True),
    "death":         _Harm("death",         "death",         "slay"),
    "poison":        _Harm("poison",        "poison",        "slay"),
}
# fmt: on
_KINDS = ("poison", "paralysis", "sleep", "disease", "fear", "death", *ELEMENTS)
"""Those that an ability must name for an immunity to stop it."""


def attack(terms: Terms, creature: Creature) -> Reading | None:
    """Read an attack. A breath with a choice of kinds is an ability for each, and they share their uses."""
    if _is_suffered(terms, creature):
        return None
    kinds = terms.values("kind")
    choice = terms.values("way") == ["breath"] and len(kinds) > 1 and terms.adjacent("or", "kind")
    if not choice or terms.adjacent("save", "or") or terms.adjacent("against", "or"):
        found = _attack(terms, creature)
        return Reading((found,)) if found else None
    terms.take_all("kind")
    shared, left, breaths = terms.left, [], []
    for kind in kinds:
        terms.left = [*shared, Term("kind", kind), Term("save")]
        if not (found := _attack(terms, creature)):
            return None
        left.append(terms.left)
        breaths.append(
            found
            | {"name": of_kind(_HARMS[kind].name if kind in _HARMS else kind, "breath"), "pool": "breath"}
        )
    terms.left = [term for term in left[0] if all(term in each for each in left)]
    return Reading(tuple(breaths))


def _is_suffered(terms: Terms, creature: Creature) -> bool:
    """Tell whether a clause may be of what the creature suffers: "takes 2d6 from fire", "killed by poison"."""
    if creature.attacks or terms.has("way", "limb", "attackers", "save", "no save"):
        return False
    if terms.says(r"^(?:it )?(?:takes?|suffers?|subit)\b|\bfrom\b|(?:ed|slain) by\b|\bit$"):
        return True
    # Of "acid does 1-6 damage", only the label tells whose acid it is.
    return creature.label != ATTACK and terms.says(r"\w (?:do|does|causes?|inflicts?|deals?|inflige|fait) \d")


def _attack(terms: Terms, creature: Creature) -> Table | None:
    if len(terms.values("way")) > 1 and "sight" in terms.values("way"):
        terms.take("way", "sight")
    way, limb = terms.take("way"), terms.take("limb")
    if way in (None, "touch") and not limb and not creature.attacks and terms.take("attackers"):
        way = "struck"
    stated = bool(way or limb or creature.attacks or terms.has("save", "no save", "duration"))
    if not way and not limb and creature.is_a("dragon") and terms.has("gas", "shape") and terms.has("kind"):
        way, stated = "breath", True
    if not way and not limb and not creature.attacks and terms.values("kind")[:1] == ["fear"]:
        way = "aura" if terms.has("radius") else "sight"
    # A bolt or a cone with dice of its own goes as a breath does.
    blast = terms.values("shape")[0] if not stated and terms.has("shape") and terms.has("amount") else ""
    way = way or ("breath" if blast else "touch")
    keys = ways.reach(terms, creature, way)
    harm = _stench(terms) if way == "stench" else _harm(terms, creature, way, stated=stated)
    if not harm or (limb and way != "touch") or (creature.attacks and way != "touch"):
        return None
    kind = harm.pop("kind", "")
    keys |= harm
    if way == "breath":
        keys |= ways.breath(terms, creature, kind, keys)
        if terms.has("gas") or kind not in ("", *ELEMENTS):
            keys["kinds"] = [*keys["kinds"], "gas"]
    elif way == "touch":
        limb = limb or (
            "sting" if kind == "poison" and not _fangs(creature) else "bite" if kind == "poison" else None
        )
        keys |= {"attacks": creature.attacks_with(limb, terms), "natural": terms.take("natural")}
    elif way == "spikes":
        keys |= ways.volley(terms, creature)
    elif way == "gaze":
        keys["kinds"] = [*keys.get("kinds", ()), "gaze"]
    if blast:
        keys |= {"name": of_kind(kind, "bolt" if blast == "line" else blast), "against": "spell"}
    elif way not in ("touch", "struck", "sight", "aura"):
        keys["name"] = way
    if keys["trigger"] != "hit" and way not in ("spit", "rocks", "spikes"):
        terms.take("all")
    if keys["trigger"] in ("action", "hit"):
        keys |= given({"uses": terms.take("uses") or None, "every": terms.take("every")})
        keys["chance"] = terms.take("percent")
    keys |= _save(terms, keys, kind)
    if not terms.has("signed"):
        terms.take_all("hit")
    terms.take_all("gas", *["only"] * bool(creature.attacks))
    return power(keys.pop("name"), keys.pop("trigger"), *keys.pop("effects"), **keys)


def _fangs(creature: Creature) -> bool:
    """Tell whether a creature's poison is in its bite, and not in its last attack."""
    return creature.is_a("spider, snake, naga, couatl, ettercap") or (
        any("bite" in each.name for each in creature.routine)
        and not any(word in each.name for each in creature.routine for word in ("sting", "tail"))
    )


def _harm(terms: Terms, creature: Creature, way: str, *, stated: bool) -> Table | None:
    """Read what an attack does, and give it the save that such attacks have."""
    kinds = terms.values("kind")
    if "drain" in kinds or terms.has("strength") or (terms.has("levels") and not kinds):
        return _drain(terms) if way == "touch" else None
    poisonous = terms.take("kind", "poison")
    dies = terms.take("die") or terms.take("kind", "death")
    if dies and way == "touch" and terms.values("against") == ["poison"]:
        poisonous = "poison"
    kind = terms.take("kind") or poisonous or ("death" if dies else "")
    by_breath = way == "breath" and kind in ("", "poison") and not dies
    if (
        kind in ELEMENTS
        or by_breath
        or way in ("rocks", "spikes")
        or (kind in ("", "poison") and terms.has("amount"))
    ):
        return None if dies or (poisonous and kind != "poison") else _damage(terms, creature, way, kind)
    if kind not in _HARMS or (dies and kind not in ("poison", "death")):
        return None
    # With no more said, these may as well be spells.
    if not stated and not poisonous and kind in ("sleep", "slowed", "blinded", "stunned", "charm", "death"):
        return None
    harm = _HARMS[kind]
    if kind == "fear" and not terms.has("flee"):
        # "Fear or paralysis" is a choice, and "fear (save or be paralysed)" is not.
        frozen = (terms.has("save") or not terms.has("or")) and terms.take("kind", "paralysis")
        if frozen or creature.is_a("mummy"):
            harm = harm._replace(effect="condition", condition="paralysed", rounds="1d4")
            terms.implied += [message("paralysis")] * (not frozen)
    keys: Table = {"kind": "poison" if poisonous else kind, "name": "poison" if poisonous else harm.name}
    keys |= {"save": "negates", "against": "poison" if poisonous else harm.against, "mental": harm.mental}
    keys["kinds"] = [each for each in dict.fromkeys((poisonous, kind)) if each in _KINDS]
    keys["effects"] = [harm.effect]
    if harm.condition:
        said = message(
            "a duration of {dice} turns" if "x" in harm.rounds else "a duration of {dice} rounds",
            dice=harm.rounds.removesuffix("x10"),
        )
        rounds = terms.take_or("duration", harm.rounds, said) if harm.rounds else terms.take("duration")
        keys["effects"] = [effect("condition", name=harm.condition, rounds=rounds)]
    elif harm.mental:
        terms.set_aside("duration")
    if kind == "fear":
        terms.take("flee")
        if creature.is_a("dragon") and way != "breath" and not terms.has("up to"):
            keys["up_to"] = DRAGON_FEAR_UP_TO
            terms.implied.append(
                message("only on those of up to {level} levels or hit dice", level=DRAGON_FEAR_UP_TO)
            )
    if terms.has("up to"):
        keys["up_to"] = terms.take("up to")
    if harm.effect == "slay" and terms.has("deadline"):
        keys["effects"] = [effect("slay", delay=terms.take("deadline"))]
    if terms.has("elves") and (
        terms.take("except") or terms.take("guard", "immune") or terms.adjacent("elves", "only")
    ):
        terms.take_all("elves", "only")
        keys["spares"] = ["elf"]
    elif kind == "paralysis" and not terms.take("elves too") and creature.is_a("ghoul, lacedon"):
        keys["spares"] = ["elf"]
        terms.implied.append(message("elves are spared"))
    return keys


def _damage(terms: Terms, creature: Creature, way: str, kind: str) -> Table | None:
    """Read damage. Only a breath and a rock have an amount that goes without saying."""
    if way == "breath":
        own = "L" if creature.is_a("hell hound") else "hp"
        said = message("damage equal to its hit dice" if own == "L" else "damage equal to its hit points")
        amount = "hp" if terms.take("own hp") else terms.take_or("amount", own, said)
        if not kind:
            kind = creature.element
            terms.assumed.append(
                message("{kind}, to which it is immune", kind=label(kind))
                if kind
                else message("damage of no kind")
            )
    elif way == "rocks":
        said = message("{dice} damage", dice="2d8")
        amount = terms.take_or("amount", "2d8", said) if kind in ("", "blunt") else None
        kind = "blunt"
        terms.take("throw")
    elif way == "spikes":
        amount, kind = terms.take("amount") if kind in ("", "piercing") else None, "piercing"
    else:
        amount = terms.take("amount") if kind or way in ("spit", "struck") or creature.attacks else None
    if not amount:
        return None
    terms.take_all("damage", "extra")
    saved = way == "breath" or kind == "poison"
    rounds = terms.take("duration") if way != "aura" and terms.has("each round") else None
    if rounds:
        terms.take("each round")
    return {
        "kind": kind,
        "name": kind or "extra damage",
        "kinds": [kind] if kind else [],
        "effects": [effect("damage", amount=amount, rounds=rounds)],
        "save": "halves" if saved else None,
        "against": "poison" if kind == "poison" else "spell" if way in ("touch", "struck") else "breath",
    } | ({"once": False} if way == "aura" and (terms.take("each round") or kind in ELEMENTS) else {})


def _drain(terms: Terms) -> Table | None:
    """Read a loss of levels or of strength, which allows no save unless it says so."""
    drains = terms.take("kind", "drain")
    if terms.says(r"chill\w* touch"):
        terms.take("kind", "cold")
    keys = {"against": "spell", "name": "energy drain"}
    if terms.take("strength"):
        if not drains and not terms.has("signed") and not terms.has("save"):
            return None
        lost = terms.values("signed")
        amount = (
            str(-terms.take("signed"))
            if lost and lost[0] < 0 and not terms.has("save")
            else terms.take("amount")
        )
        drain = effect("drain", strength=amount or "1", rounds=terms.take("duration"))
        return keys | {"name": "strength drain", "effects": [drain]}
    levels = terms.take("levels") or (terms.take("guard", "double") and 2) or terms.take("amount") or 1
    if not str(levels).isdecimal():
        return None
    return keys | {"effects": [effect("drain", levels=int(levels))]}


def _stench(terms: Terms) -> Table:
    terms.take("retch")
    penalty = -2
    if terms.adjacent("signed", "hit"):
        penalty = terms.take("signed", next(a.value for a in reversed(terms.left) if a.tag == "signed"))
        terms.take("hit")
    damage = penalty if terms.take("damage") else None
    retching = effect(
        "modifier", name="retching", rounds=terms.take("duration") or "10", to_hit=penalty, damage=damage
    )
    return {"save": "negates", "against": "poison", "kinds": ["poison"], "effects": [retching]}


def _save(terms: Terms, keys: Table, kind: str) -> Table:
    """Let what the text says of the save replace what such attacks have."""
    if terms.take("no save"):
        return {"save": None, "against": None}
    save: Any = keys.get("save")
    wounds = any(isinstance(each, dict) and each["effect"] == "damage" for each in keys["effects"])
    if terms.has("save", "against", "negates"):
        if wounds and terms.take("guard", "half"):
            save = "halves"
        elif (
            terms.take("negates")
            or not save
            or any(terms.adjacent(tag, "or") for tag in ("save", "against", "signed"))
        ):
            save = "negates"
        terms.take_all("save", "or")
    if not save:
        return {"against": None}
    bonus = terms.take("signed") if not terms.adjacent("signed", "hit") else None
    if kind == "poison" and terms.take("weak") and bonus is None:
        bonus = WEAK_POISON
        terms.assumed.append(message("{bonus:+} to the save", bonus=bonus))
    terms.take("extra")
    return {"save": save, "against": terms.take("against") or keys["against"], "save_bonus": bonus}
