"""Defences and other abilities that hold all the time."""

from affray import message, table_row
from affray_adnd.damage_notation import range_to_dice
from affray_adnd.notation import Morale
from affray_adnd.specials.creature import Creature, Reading, Table, effect, power
from affray_adnd.specials.labels import DEFENCE
from affray_adnd.specials.terms import Terms
from affray_adnd.specials.vocabulary import ELEMENTS
from affray_adnd.tables import ATTACK_BASE, SAVES

_WOUNDING = (
    *ELEMENTS,
    "poison",
    "edged",
    "piercing",
    "blunt",
    "missiles",
    "weapons",
    "spells",
    "silver",
    "iron",
    "gas",
)
_WEAPON_KINDS = ("edged", "piercing", "blunt")
_TROLL_DELAY = 3
_DAMAGE = {"half": message("half damage"), "double": message("double damage")}


def needs_weapon(terms: Terms, creature: Creature) -> Reading | None:
    """Read "+1 or better weapon to hit", "silver or magic weapons only" and "immune to normal weapons"."""
    # "+1 to hit" may as well be its own bonus, and "magic weapon" what it carries.
    if terms.has("signed") and not (
        terms.adjacent("signed", "weapon", "better", "magic", "needed")
        or any(terms.adjacent(tag, "signed") for tag in ("weapon", "magic", "or", "only", "needed"))
        or (terms.has("only") and terms.adjacent("hit", "signed"))
    ):
        return None
    if terms.has("plain") and terms.has("weapon") and terms.take("guard", "immune"):
        if terms.has("material") and not terms.take("except"):
            return None
        terms.take_all("plain", "all")
        magic = True
    elif terms.has("hit", "only", "needed", "better") or (terms.has("material") and terms.has("or")):
        magic = False
    else:
        return None
    halved = _halved(terms)
    magic |= bool(terms.take("magic"))
    if not magic and not terms.has("signed") and creature.is_a("lycanthrope, wight, wraith"):
        magic = True
        terms.implied.append(message("magic weapons harm it too"))
    materials, plus = terms.take_all("material"), terms.take("signed")
    if (plus is not None and plus < 1) or not (plus or magic or materials) or terms.has("guard"):
        return None
    if not (plus or materials or terms.has("weapon", "hit")):
        return None
    if "silver" in materials and not halved and not terms.has("full") and creature.is_a("wraith"):
        halved = ["silver"]
        terms.implied.append(message("silver does half damage"))
    if terms.has("hit", "only", "needed"):
        terms.take("full")
    terms.take_all("weapon", "hit", "only", "needed", "better", "or", "damage")
    terms.take("way", "touch")
    needed = effect("needs weapon", plus=plus or (1 if magic else None), materials=materials)
    powers = [power("weapon immunity", "always", needed)]
    powers += [power("half damage", "always", effect("resistance", half=halved))] * bool(halved)
    if terms.says("only|que|seul") and (elements := [each for each in ELEMENTS if terms.take("kind", each)]):
        powers.append(_proof_against_others(terms, elements))
    return Reading(tuple(powers))


def _halved(terms: Terms) -> list[str]:
    """Take the "half" of "silver (half damage) or magic" and of "magic weapons, which do half damage"."""
    place = next((n for n, term in enumerate(terms.left) if term[:2] == ("guard", "half")), 0)
    named = [term for term in terms.left[:place] if term.tag in ("material", "magic", "signed")]
    if not named or not terms.has("hit", "only", "needed"):
        return []
    metals = [term.value for term in named if term.tag == "material"]
    # After "silver or magic", the half may be of both, or of the last alone.
    if 0 < len(metals) < len(named) and (named[-1].tag != "material" or terms.has("which")):
        return []
    terms.take("guard", "half")
    terms.take("which")
    return metals or ["weapons"]


def _proof_against_others(terms: Terms, harming: list[str]) -> Table:
    """Return an immunity to every kind of damage but some, and but weapons."""
    others = [each for each in (*ELEMENTS, "poison", "magic missile") if each not in harming]
    terms.assumed.append(message("spells that deal no damage still work"))
    return power("immunity", "always", effect("resistance", immune=others))


def harming_metal(terms: Terms, creature: Creature) -> Reading | None:
    """Read "silver weapons do full damage", which is an exception to the plus that it needs."""
    metals = terms.take_all("material")
    terms.take_all("weapon", "or")
    return Reading(keys=(("harmed_by", metals),)) if metals and terms.take("full") else None


def harmed_only_by(terms: Terms, creature: Creature) -> Reading | None:
    """Read "harmed only by fire" and "hit only by blunt weapons"."""
    if not (terms.take("only") and terms.take("hit")):
        return None
    kinds = terms.take_all("kind")
    terms.take_all("or", "damage")
    if kinds and set(kinds) < set(_WEAPON_KINDS) and terms.take("weapon"):
        others = [each for each in _WEAPON_KINDS if each not in kinds]
        return Reading((power("immunity", "always", effect("resistance", immune=others)),))
    if not kinds or not set(kinds) <= set(ELEMENTS):
        return None
    immunity = _proof_against_others(terms, kinds)
    immunity["effects"][0]["immune"].append("weapons")
    return Reading((immunity,))


def hard_to_hit(terms: Terms, creature: Creature) -> Reading | None:
    """Read "opponents are at -2 to hit" and "-2 to be hit"."""
    if not terms.says(r"opponent|attacker|foe|enem|adversaire|attaquant|to be hit") or not terms.take("hit"):
        return None
    terms.take_all("attackers", "all")
    penalty = terms.take("signed") or 0
    return (
        Reading((power("hard to hit", "always", effect("modifier", ac=-penalty)),)) if penalty < 0 else None
    )


def as_hit_dice(terms: Terms, creature: Creature) -> Reading | None:
    """Read "attacks as a 4 HD monster", "fights as a 6th-level fighter" and "saves as a 10 HD monster"."""
    if dice := terms.take("fights as"):
        return Reading(keys=(("fights_as", dice),))
    if terms.take("fights like") and (name := terms.take("class")) and (level := terms.take("caster")):
        return Reading(keys=(("thac0", table_row(ATTACK_BASE[name], level)),))
    dice = terms.take("saves as")
    return Reading(keys=(("saves", dice.saves(mindless=False)),)) if dice else None


def resistance(terms: Terms, creature: Creature) -> Reading | None:
    """Read an immunity, a chance of one, or half or double damage."""
    # "Spell immunities" are to some spells, and the block does not say which.
    if not terms.has("kind", "percent") and (
        terms.adjacent("spells", "guard") or terms.adjacent("magic", "guard")
    ):
        return None
    # "Double damage with missiles" is what it deals.
    if terms.says(r"^(?:does|deals?|inflicts?|causes?|inflige)\b|(?:damage|degats) (?:with|avec)\b"):
        return None
    guards = terms.take_all("guard")
    guard = next((each for each in guards if each not in ("resistant", "vulnerable")), guards and guards[0])
    if not guard or set(guards) - {guard, "vulnerable" if guard == "double" else "resistant"}:
        return None
    chance = terms.take("percent") if guard in ("immune", "resistant") else None
    kinds = (
        terms.take_all("kind")
        + ["web"] * bool(terms.take("web"))
        + ["gaze"] * bool(terms.take("way", "gaze"))
    )
    kinds += terms.take_all("against") + ["gas"] * bool(not kinds and terms.take("gas"))
    kinds += terms.take_all("material") if guard != "immune" else []
    if "spell" in kinds or "wand" in kinds or "breath" in kinds:
        return None
    # In "sleep and charm spells" and "edged weapons", the last word adds nothing.
    if terms.take("spells") or (not kinds and not terms.has("weapon") and terms.take("magic")):
        kinds = kinds or ["spells"]
    if set(kinds) <= {"edged", "piercing", "blunt", "missiles", "silver", "iron"} and terms.take("weapon"):
        kinds = kinds or ["weapons"]
    terms.take_all("damage", "all", "or", "versus", *["only"] * (guard == "half"))
    if guard == "half":
        terms.set_aside("none on a save")
    if chance and kinds == ["spells"]:
        return Reading(keys=(("magic_resistance", chance),))
    if chance:
        guard = "immune"
    elif guard in ("resistant", "vulnerable"):
        guard = "half" if guard == "resistant" else "double"
        terms.assumed.append(_DAMAGE[guard])
        if "spells" in kinds or "poison" in kinds:
            return None
    if not kinds or (guard != "immune" and not set(kinds) <= set(_WOUNDING)):
        return None
    name = "resistance" if chance else "immunity" if guard == "immune" else _DAMAGE[guard]
    return Reading((power(name, "always", effect("resistance", **{guard: kinds}, chance=chance)),))


def regeneration(terms: Terms, creature: Creature) -> Reading | None:
    """Read regeneration. A troll's starts late, is barred by fire and acid, and goes on after death."""
    if not terms.take("regeneration") or not (terms.says("regen") or terms.has("each round")):
        return None
    amount = terms.take("amount") or terms.take("signed")
    amount = amount or terms.take_or("amount", "1", message("{hp} hp a round", hp=1))
    barred = terms.take_all("kind") if terms.take_all("except", "barred") else []
    if not set(barred) <= set(ELEMENTS) or str(amount).startswith("-"):
        return None
    rises = terms.take("rises")
    troll = bool(rises or creature.is_a("troll") or {"fire", "acid"} & set(barred))
    terms.take_all("each round", "damage", *["or"] * bool(barred))
    if troll and not creature.is_a("troll"):
        terms.assumed += [message("it starts after {rounds:round|rounds}", rounds=_TROLL_DELAY)] * (
            not terms.has("delay")
        )
        terms.assumed += [message("fire and acid wounds stay")] * (not barred)
        terms.assumed += [message("it rises again")] * (not rises)
    delay = terms.take("delay") or (_TROLL_DELAY if troll else None)
    barred = barred or (["fire", "acid"] if troll else [])
    regenerate = effect("regenerate", amount=str(amount), delay=delay, barred_by=barred, rises=troll)
    return Reading((power("regeneration", "always", regenerate),))


def save_bonus(terms: Terms, creature: Creature) -> Reading | None:
    """Read "+2 to all saves" or "saves at +4 against poison"."""
    # "Poison (save at +2)" is an attack.
    if any(term.tag == "kind" for term in terms.left[:1]):
        return None
    if not terms.take("save") or not (bonus := terms.take("signed")):
        return None
    against = ["spells" if each == "spell" else each for each in terms.take_all("against")]
    if terms.take("versus") or against:
        against += terms.take_all("kind") or ["spells"] * bool(terms.take_all("spells", "magic"))
        terms.take_all("spells", "or")
        if not against or "wand" in against or "breath" in against:
            return None
    terms.take_all("all", "extra")
    return Reading((power("save bonus", "always", effect("modifier", saves=bonus, against=against)),))


def saves_as(terms: Terms, creature: Creature) -> Reading | None:
    """Read "saves as a 9th-level cleric", with any bonus after it."""
    name, level = terms.take("class"), terms.take("caster")
    if not (terms.take("save") and name and level):
        return None
    bonus = terms.take("signed")
    powers = (power("save bonus", "always", effect("modifier", saves=bonus)),) if bonus else ()
    return Reading(powers, (("saves", table_row(SAVES[name], level)),))


def surprise(terms: Terms, creature: Creature) -> Reading | None:
    """Read "surprises on 1-4", "surprised only on 1 in 8" and "never surprised"."""
    if terms.has("surprised") and terms.take("never"):
        return Reading(keys=(("surprised_on", 0),)) if terms.take("surprised") else None
    if terms.has("surprise") and terms.take("guard", "immune"):
        return Reading(keys=(("surprised_on", 0),)) if terms.take("surprise") else None
    key = "surprised_on" if terms.take("surprised") else "surprises_on" if terms.take("surprise") else ""
    # The range 1-4 has been read as dice.
    amount, sides = terms.take("amount") or "", terms.take("sides") or 6
    most = next((n for n in range(1, sides + 1) if amount in (str(n), range_to_dice(1, n))), 0)
    terms.take("only")
    # Among defences, "surprise on 1" is more likely how seldom it is surprised.
    if key == "surprises_on" and most == 1 and creature.label == DEFENCE:
        return None
    if not key or not most or (sides != 6 and key == "surprises_on"):
        return None
    return Reading(keys=((key, most), *([("surprise_die", sides)] if sides != 6 else [])))


def fearlessness(terms: Terms, creature: Creature) -> Reading | None:
    """Read "never checks morale"."""
    return Reading(keys=(("morale", Morale(0, "")),)) if terms.take("fearless") else None


def magic_resistance(terms: Terms, creature: Creature) -> Reading | None:
    """Read "25% magic resistance"."""
    if terms.take("magic resistance") and (percent := terms.take("percent")) and percent <= 200:
        return Reading(keys=(("magic_resistance", percent),))
    return None


def invisibility(terms: Terms, creature: Creature) -> Reading | None:
    """Read the invisibility that needs no spell."""
    # "Invisibility", with no more said, is more often the spell.
    unseen = terms.has("always") or creature.is_a("invisible, pixie, poltergeist, spectral, aerial")
    if not terms.take("invisible", None if unseen else True):
        return None
    terms.take_all("always")
    return Reading((power("invisibility", "always", effect("condition", name="invisible")),))


def flight(terms: Terms, creature: Creature) -> Reading | None:
    """Read "flies", with a speed or without."""
    if not terms.take("flies"):
        return None
    feet, inches = terms.take("length"), terms.take("amount") or ""
    terms.take("length", feet and round(feet / 3, 1))
    speed = feet / 10 if feet else float(inches) if inches.isdecimal() else None
    return None if (inches and not speed) or (speed or 0) > 100 else Reading(keys=(("fly", speed),))


def nature(terms: Terms, creature: Creature) -> Reading | None:
    """Read "undead", "standard undead immunities" and "mindless"."""
    traits = terms.take_all("trait")
    # "Immune to undead" is another thing.
    theirs = terms.says(r"immunit\w+ (?:of|des)\b") or "undead" in creature.words
    if terms.take("usual") or not terms.left or terms.left[0].start or theirs:
        terms.take("guard", "immune")
    terms.take("plain")
    return Reading(keys=(("traits", traits),)) if traits else None


def caster(terms: Terms, creature: Creature) -> Reading | None:
    """Read "spells" and "casts as a 9th-level cleric", which say that a list of spells is to be used."""
    if not terms.take_all("spells", "casts"):
        return None
    terms.take_all("class", "throw")
    level = terms.take("caster")
    return Reading(keys=(("caster_level", level),)) if level is None or 1 <= level <= 50 else None
