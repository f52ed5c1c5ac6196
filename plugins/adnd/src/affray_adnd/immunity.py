"""What a creature's nature, and lasting spells, do to its numbers and to the blows that it takes."""

from math import inf, prod
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from affray import (
    MATERIALS,
    PHYSICAL,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Occasion,
    Track,
    hooks,
    kind_called,
    message,
)
from affray_adnd import seams
from affray_adnd.defence import ARMOUR_CLASS
from affray_adnd.game import SYSTEM, plugin
from affray_adnd.hit_points import SLAYING
from affray_adnd.labels import label, labels
from affray_adnd.power import Effect, Influence, Kinds, Percent, Power, as_list, effect, kind_of
from affray_adnd.sheet import AdndSheet

plugin.value(Influence)

INFLUENCES = plugin.track("influences", tuple[Influence, ...](), lasting=True)
"""Those that spells and abilities have left on somebody. Each holds while the condition of its name does."""
WARDS = plugin.track("wards", tuple[Influence, ...](), lasting=True)
"""Those that are resistances. They are kept apart, so that the simulator branches only on the sort it needs."""

resistances = plugin.rule(
    "resistances",
    "A creature may take no damage of some kinds, or half, or double, and be proof against some conditions.",
    topic="resistances",
)
modifiers = plugin.rule(
    "influences", "An ability or a spell may add to rolls to hit, damage, saves and armour class."
)


def _material(word: Any) -> Any:
    return kind_called(word) or word if isinstance(word, str) else word


@effect("needs weapon")
class NeedsWeapon(Effect):
    """Weapons and claws do no harm, unless they have a plus or are of some material."""

    plus: Annotated[int, Field(ge=0, le=10)] = 0
    materials: Annotated[
        frozenset[Annotated[Literal["silver", "iron"], BeforeValidator(_material)]], BeforeValidator(as_list)
    ] = frozenset()

    only_always: ClassVar[bool] = True

    def met_by(self, blow: Blow) -> bool:
        """Tell whether a weapon's blow is good enough."""
        plus = self.plus or (not self.materials)
        return bool(self.materials & blow.kinds) or 0 < plus <= max(blow.plus, "magic" in blow.kinds)

    def describe(self) -> str:
        plus = self.plus or int(not self.materials)
        sorts = [*labels(sorted(self.materials)), *[f"+{plus}"] * bool(plus)]
        return message("harmed only by {sorts:or} weapons", sorts=sorts)


@effect("proof")
class Proof(Effect):
    """An immunity, or half damage, that has exceptions."""

    against: Annotated[Kinds, Field(min_length=1)]
    unless: Kinds = frozenset()
    below_plus: Annotated[int, Field(ge=1, le=10)] | None = None
    below_level: Annotated[int, Field(ge=1, le=10)] | None = None
    half: bool = False
    chance: Percent = 100

    only_always: ClassVar[bool] = True

    def influence(self, name: str) -> Influence:
        # It has no figures, but tells the rules that this creature does not take every blow alike.
        return Influence(name)

    def stops(self, nature: frozenset[str], plus: int = 0, level: int = 0) -> bool:
        """Tell whether it counts against something of some kinds, with a weapon's plus or a spell's level."""
        strong = plus >= (self.below_plus or inf) or level >= (self.below_level or inf)
        return bool(self.against & nature) and not self.unless & nature and not strong

    def describe(self) -> str:
        kinds = labels(sorted(self.against))
        what = message("immune to {kinds:, }", kinds=kinds)
        if self.half:
            what = message("half damage from {kinds:, }", kinds=kinds)
        elif self.chance < 100:
            what = message("immune to {kinds:, } {percent} % of the time", kinds=kinds, percent=self.chance)
        but = labels(sorted(self.unless))
        but += [message("weapons of +{plus} or more", plus=self.below_plus)] if self.below_plus else []
        but += (
            [message("spells of level {level} or more", level=self.below_level)] if self.below_level else []
        )
        return message("{immunity}, except {exceptions}", immunity=what, exceptions=but) if but else what


def _sure_proofs(ctx: Context, who: Combatant) -> list[Proof]:
    return [
        each for each in who.sheet(AdndSheet).always(Proof) if each.chance == 100 and ctx.uses(resistances)
    ]


def proof_against(ctx: Context, who: Combatant, power: Power) -> bool:
    """Tell whether somebody is spared the whole of a spell or an ability."""
    for each in _sure_proofs(ctx, who):
        if each.stops(power.nature, level=getattr(power, "level", 0)) and not each.half:
            return True
    return immune_to(ctx, who, power.nature)


def influences(
    ctx: Context, who: Combatant, sort: Track[tuple[Influence, ...]] = WARDS
) -> tuple[Influence, ...]:
    """Return somebody's own influences, and those of one sort that have been left on them and still hold."""
    if who.system != SYSTEM:
        return ()
    own = who.sheet(AdndSheet).influences
    if not (left := ctx.get(who, sort)):
        return own
    return own + tuple(each for each in left if ctx.has(who, ctx.condition(who, each.name)))


def immune_to(ctx: Context, who: Combatant, kinds: frozenset[str]) -> bool:
    """Tell whether somebody is always proof against one of some kinds."""
    return bool(kinds) and who.system == SYSTEM and bool(seams.immune(ctx, who, kinds))


@resistances.on(seams.immune)
def by_nature(ctx: Context, who: Combatant, kinds: frozenset[str]) -> bool | None:
    for each in influences(ctx, who):
        if each.chance == 100 and each.immune & kinds:
            return True
    return None


def rolls_immunity(ctx: Context, who: Combatant, kinds: frozenset[str]) -> bool:
    """Roll for an immunity that holds only some of the time, such as an elf's to sleep."""
    chance = max((each.chance for each in influences(ctx, who) if each.immune & kinds), default=100)
    if chance == 100 or not ctx.uses(resistances):
        return False
    return ctx.check("d100", message("resistance"), chance, under=True, by=who).passed


@resistances.on(hooks.resists)
def proof_against_a_condition(
    ctx: Context, who: Combatant, effect: Track[int] | Fate, rounds: int | None
) -> bool | None:
    if isinstance(effect, Fate) or not influences(ctx, who):
        return None
    return immune_to(ctx, who, frozenset([kind_of(effect.name)])) or None


def wounds_as_a_weapon(blow: Blow) -> bool:
    """Tell a sword, even a burning one, from a flame or a spell."""
    elements = blow.kinds - PHYSICAL - MATERIALS - {"magic"}
    return blow.by_weapon and (not elements or bool(blow.kinds & PHYSICAL))


def nature_of(blow: Blow) -> frozenset[str]:
    """Return all the words by which a resistance may name a blow."""
    if not wounds_as_a_weapon(blow):
        return blow.kinds | {"spells"} if blow.source == "spell" else blow.kinds
    ways = ["missiles"] * ("missile" in blow.tags) + ["melee weapons"] * ("melee" in blow.tags)
    mundane = ["mundane weapons"] * (not blow.plus and "magic" not in blow.kinds)
    mundane += ["mundane missiles"] * bool(mundane and "missile" in blow.tags)
    return (blow.kinds & (PHYSICAL | MATERIALS)).union(["weapons"], ways, mundane)


def _magic_enough(who: Combatant, blow: Blow) -> bool:
    needs = (each.plus for each in who.sheet(AdndSheet).always(NeedsWeapon))
    return max(blow.plus, "magic" in blow.kinds) >= max((1, *needs))


def share_felt(ctx: Context, who: Combatant, blow: Blow) -> float:
    """Return how much of a blow somebody's resistances let through: 0, 1/2, 1 or 2."""
    if not (borne := influences(ctx, who)) or not ctx.uses(resistances):
        return 1
    nature = nature_of(blow)
    # A spell of this game's has met any proof against spells already, by its name and its level.
    kinds = nature | blow.kinds if "foreign" in blow.tags else (nature | blow.kinds) - {"spells"}
    proofs = [each for each in _sure_proofs(ctx, who) if each.stops(kinds, blow.plus)]
    if immune_to(ctx, who, nature) or not all(each.half for each in proofs):
        return 0
    # Silver is the poor substitute for magic, so a weapon that is both is not held to silver's half.
    lesser = nature - MATERIALS if _magic_enough(who, blow) else nature
    halved, doubled = any(each.half & lesser for each in borne), any(each.double & nature for each in borne)
    return (1 + doubled) / (1 + (halved or bool(proofs)))


def harmless(blow: Blow) -> Blow:
    """Return a blow with nothing left of it."""
    return blow._replace(amount=0, tags=blow.tags - {SLAYING})


@resistances.on(hooks.reduce)
def by_kind(ctx: Context, blow: Blow) -> Blow | None:
    share = share_felt(ctx, ctx.target, blow)
    if share == 1:
        return None
    return blow._replace(amount=int(blow.amount * share)) if share else harmless(blow)


@modifiers.modifies("to hit", "damage", "save", "morale", ARMOUR_CLASS)
def while_it_holds(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    if not (borne := influences(ctx, who, INFLUENCES)):
        return None
    found = []
    for each in borne:
        saves = each.saves if not each.against or each.against & occasion.tags else 0
        figures = {"to hit": each.to_hit, "damage": each.damage, "save": saves, ARMOUR_CLASS: -each.ac}
        if occasion.purpose == "damage" and each.dealt != 100:
            found.append(modifiers.modifier(each.damage, label(each.name), "spell", times=each.dealt / 100))
        elif value := -each.morale if occasion.purpose == "morale" else figures.get(occasion.purpose):
            found.append(modifiers.modifier(value, label(each.name), "spell"))
    return found


@modifiers.on(seams.move_factor)
def faster_or_slower(ctx: Context, who: Combatant) -> float | None:
    borne = influences(ctx, who, INFLUENCES)
    return prod(each.move / 100 for each in borne) if borne else None
