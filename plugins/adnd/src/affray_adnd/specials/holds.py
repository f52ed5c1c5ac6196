"""Attacks with rules of their own: hugs, coils, rakes, swallowing, blood drain, webs and summoning."""

from collections.abc import Callable

from affray import message
from affray_adnd.specials.creature import Creature, Reading, Table, effect, power
from affray_adnd.specials.names import SUMMONS
from affray_adnd.specials.terms import Terms

HUG_ROLL = 18
STIRGE_SATED = 12


def hold(terms: Terms, creature: Creature) -> Reading | None:
    """Read an ability that follows a hit, and is neither a poison nor the like."""
    name = terms.take("hold")
    if not name:
        return None
    found = _HOLDS[name](terms, creature)
    terms.take_all("damage", "extra", "hit")
    return Reading((power(name, "hit", found.pop("effect"), **found),)) if found else None


def _own_damage(creature: Creature, attacks: list[int | str]) -> str:
    """Return the damage of the attack that takes hold."""
    place = attacks[-1] if attacks else 0
    dice = creature.routine[place - 1].damage if creature.routine and isinstance(place, int) else ""
    return "" if dice == "0" else dice


def _each_round(terms: Terms, usual: str) -> str:
    """Take the damage that a hold does each round."""
    terms.take("each round")
    return str(terms.take_or("amount", usual, message("{dice} a round", dice=usual)))


def _hug(terms: Terms, creature: Creature) -> Table | None:
    """A hug follows a paw's roll of 18, or two paws that hit. An owlbear holds on, and a bear lets go."""
    amount = terms.take_or("amount", "2d6", message("{dice} damage", dice="2d6"))
    both = bool(terms.take("both"))
    terms.take("limb", "claw")
    natural = (
        None
        if both
        else terms.take_or("natural", HUG_ROLL, message("a roll of {roll} or more", roll=HUG_ROLL))
    )
    terms.take("if")
    lasting = terms.take("each round") or not creature.is_a("bear, werebear") or creature.is_a("owl")
    terms.implied += [message("it does not hold on")] * (not lasting)
    paws = list(creature.attacks) or ([1, 2] if len(creature.routine) > 2 and not both else [])
    squeeze = effect("squeeze", amount=amount, at_once=True, escape=True)
    return {
        "effect": squeeze if lasting else effect("damage", amount=amount),
        "natural": natural,
        "both": both,
        "attacks": paws,
    }


def _constriction(terms: Terms, creature: Creature) -> Table | None:
    attacks = creature.attacks_with(terms.take("limb") or "sting", terms)
    amount = _each_round(terms, _own_damage(creature, attacks))
    # An attack that is printed with its dice has dealt the first round's damage already.
    squeeze = effect("squeeze", amount=amount, at_once=amount != _own_damage(creature, attacks), escape=True)
    return {"effect": squeeze, "attacks": attacks, "natural": terms.take("natural")} if amount else None


def _blood_drain(terms: Terms, creature: Creature) -> Table | None:
    attacks = creature.attacks_with(terms.take("limb") or "bite", terms)
    sated = terms.take("total")
    amount = _each_round(terms, _own_damage(creature, attacks))
    if not sated and creature.is_a("stirge"):
        sated = STIRGE_SATED
        terms.implied.append(message("sated at {hp} hp", hp=sated))
    return (
        {"effect": effect("squeeze", amount=amount, busy=True, sated=sated), "attacks": attacks}
        if amount
        else None
    )


def _rake(terms: Terms, creature: Creature) -> Table | None:
    """Two more attacks when both forepaws hit."""
    amounts = terms.take_all("amount")
    if len(amounts) > 1 and amounts[0] == "2":
        amounts = amounts[1:]
    if not amounts and creature.routine:
        amounts = [{"lion": "1d6+1", "tiger": "2d4"}.get(cat, "") for cat in sorted(creature.words)]
        amounts = [next(filter(None, amounts), creature.routine[0].damage)]
        terms.assumed.append(message("{dice} for each claw", dice=amounts[0]))
    terms.take_all("both", "or")
    terms.take("limb", "claw")
    if len(amounts) not in (1, 2) or len(creature.routine) < 2:
        return None
    return {"effect": effect("attacks", damage=(amounts * 2)[:2]), "both": True}


def _rend(terms: Terms, creature: Creature) -> Table | None:
    terms.take("both")
    terms.take("limb", "claw")
    amount = terms.take_or("amount", "1d6", message("{dice} damage", dice="1d6"))
    return {"effect": effect("damage", amount=amount), "both": True} if len(creature.routine) > 1 else None


def _swallow(terms: Terms, creature: Creature) -> Table | None:
    natural = terms.take_or("natural", 20, message("a roll of {roll}", roll=20))
    rounds = terms.take("deadline")
    if rounds:
        terms.take("die")
        terms.take("kind", "death")
    amount = terms.take("amount") if terms.take("each round") else None
    return {
        "kinds": ["acid"] * bool(amount and terms.take("kind", "acid")),
        "effect": effect("swallow", rounds=rounds, amount=amount),
        "natural": natural,
        "attacks": creature.attacks_with(terms.take("limb") or "bite", terms),
    }


_HOLDS: dict[str, Callable[[Terms, Creature], Table | None]] = {
    "hug": _hug,
    "constriction": _constriction,
    "blood drain": _blood_drain,
    "rake": _rake,
    "rend": _rend,
    "swallow": _swallow,
}


def web(terms: Terms, creature: Creature) -> Reading | None:
    """Read a spider's web."""
    if not terms.take("web"):
        return None
    terms.take_all("throw", "range")
    keys = {"range": (terms.take("length") or 10) / 10, "touch": True, "uses": terms.take("uses") or None}
    return Reading((power("web", "action", effect("web", thin=True), **keys),))


def summoning(terms: Terms, creature: Creature) -> Reading | None:
    """Read the calling of a creature of the bestiary, or of the summoner's kin."""
    if not terms.take("summon") or not (sort := terms.take("sort")):
        return None
    if terms.has("or") and terms.has("sort"):
        terms.set_aside("or", "sort")
    count = terms.take("amount") or (
        "1" if sort == "kin" else terms.take_or("amount", "1d6", message("{dice} of them", dice="1d6"))
    )
    uses = terms.take_or("uses", 1, message("{uses:use|uses} a day", uses=1))
    called = effect("summon", name=sort, count=count, delay=terms.take("deadline") or terms.take("delay"))
    keys = {"targets": "self", "uses": uses or None, "chance": terms.take("percent")}
    return Reading((power(SUMMONS.get(sort, sort), "action", called, **keys),))
