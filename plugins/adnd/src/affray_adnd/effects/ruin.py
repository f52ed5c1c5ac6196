"""Effects that cost their victim a weapon, a shield or armour: rust, acid, a blade that breaks, and disarming."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from affray import Attack, Blow, Combatant, Context, Modifier, Occasion, Order, hooks, inflict, message
from affray_adnd.casting import roll_formula
from affray_adnd.defence import ARMOUR_CLASS, in_hand, strip
from affray_adnd.effects.conditions import threat
from affray_adnd.formulas import Formula
from affray_adnd.game import plugin
from affray_adnd.gear import FIST, Weapon
from affray_adnd.labels import declare_labels, label, labels
from affray_adnd.power import Effect, Percent, Power, Use, as_list, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.to_hit import weapon_of

NO_METAL = frozenset(["none", "leather", "padded", "club", "staff"])
UNARMOURED = 10

RUINED = {
    "armour": plugin.condition("armour ruined", lasting=True),
    "shield": plugin.condition("shield ruined", lasting=True),
    "weapon": plugin.condition("weapon ruined", lasting=True),
}
DISARMED = plugin.condition("disarmed")
BROKEN = plugin.track("broken", frozenset[str](), lasting=True)
"""The names of somebody's ruined weapons. They count for as long as the condition does."""
DROPPED = plugin.track("dropped_weapon", "")

declare_labels(RUINED)

IS_RUINED = plugin.wording("ruined", "{target}'s {gear} is ruined.")
SURVIVES = plugin.wording("not_ruined", "{target}'s {gear} comes to no harm.")
DROPS = plugin.wording("disarmed", "{target} loses hold of the {weapon}.", aside="for a round")

ruined_gear = plugin.rule(
    "ruined_gear",
    "Ruined armour and shields do not count. One who has lost a weapon takes the next on the sheet, or fists.",
    topic="ruined gear",
)


def _is_lost(ctx: Context, who: Combatant, weapon: Weapon) -> bool:
    if ctx.has(who, RUINED["weapon"]) and weapon.name in ctx.get(who, BROKEN):
        return True
    return ctx.has(who, DISARMED) and weapon.name == ctx.get(who, DROPPED)


def usable(ctx: Context, who: Combatant, weapon: Weapon) -> Weapon:
    """Return a weapon or, if somebody has lost it, the one that they strike with instead."""
    if not _is_lost(ctx, who, weapon):
        return weapon
    spares = who.sheet(AdndSheet).weapons
    return next((each for each in spares if each.melee and not _is_lost(ctx, who, each)), FIST)


def _held(ctx: Context, who: Combatant) -> Weapon | None:
    """Return the weapon in somebody's hand, unless it is a part of their body or a bow."""
    weapon = usable(ctx, who, in_hand(ctx, who))
    carried = weapon in who.sheet(AdndSheet).weapons or weapon.speed is not None
    return weapon if carried and weapon.melee and weapon.name != FIST.name else None


BLADES = ("sword", "dagger", "scimitar")
"""The weapons that have no haft."""


@effect("ruin")
class Ruin(Effect):
    """Destroys the first of some `gear` that the victim has. Each plus takes `per_plus` off the `chance`."""

    gear: Annotated[
        tuple[Literal["armour", "shield", "weapon"], ...], BeforeValidator(as_list), Field(min_length=1)
    ] = ("weapon",)
    metal: bool = False
    wood: bool = False
    """Only a weapon with a wooden haft is at risk."""
    chance: Percent = 100
    per_plus: Annotated[int, Field(ge=0, le=100)] = 0
    if_magic: Annotated[int, Field(ge=0, le=100)] = 0
    """What any magic takes off the chance, besides its plus."""

    def _at_risk(self, ctx: Context, who: Combatant) -> tuple[str, str, int] | None:
        """Return the sort, the name and the plus of the piece that it would ruin."""
        sheet = who.sheet(AdndSheet)
        for sort in self.gear:
            piece = {"armour": sheet.armour, "shield": sheet.shield, "weapon": _held(ctx, who)}[sort]
            if not piece or piece.name == "none" or (sort != "weapon" and ctx.has(who, RUINED[sort])):
                continue
            if self.wood and (sort != "weapon" or any(word in piece.name for word in BLADES)):
                continue
            if not (self.metal and piece.name in NO_METAL):
                return sort, sort if sort == "shield" else piece.name, max(piece.plus, 0)
        return None

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return who.system == plugin.name and self._at_risk(ctx, who) is not None

    def apply(self, ctx: Context, use: Use) -> None:
        who = ctx.target
        if not (found := self._at_risk(ctx, who)):
            return
        sort, name, plus = found
        chance = self.chance - plus * self.per_plus - self.if_magic * bool(plus)
        if chance < 100 and (chance <= 0 or not ctx.check("d100", message("ruin"), chance, under=True)):
            ctx.say(SURVIVES, gear=label(name))
            return
        if sort == "weapon":
            before = ctx.get(who, BROKEN) if ctx.has(who, RUINED[sort]) else frozenset()
            ctx.set(who, BROKEN, before | {name})
        ctx.set(who, RUINED[sort], 1)
        ctx.say(IS_RUINED, gear=label(name))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return 2 * threat(who) * self.chance / 100

    def describe(self) -> str:
        gear = labels(self.gear)
        what = (
            message("ruins {gear:or} of metal", gear=gear)
            if self.metal
            else message("ruins {gear:or}", gear=gear)
        )
        return (
            message("{effect} ({percent} %)", effect=what, percent=self.chance) if self.chance < 100 else what
        )


@effect("disarm")
class Disarm(Effect):
    """The victim is without the weapon in hand for some rounds."""

    rounds: Annotated[Formula, Field(min_length=1)] = "1"

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return who.system == plugin.name and not ctx.has(who, DISARMED) and _held(ctx, who) is not None

    def apply(self, ctx: Context, use: Use) -> None:
        rounds = roll_formula(ctx, use.power, self.rounds, message("duration"))
        if (weapon := _held(ctx, ctx.target)) and inflict(ctx, ctx.target, DISARMED, rounds):
            ctx.set(ctx.target, DROPPED, weapon.name)
            ctx.say(DROPS, weapon=label(weapon.name))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return threat(who) / 2

    def describe(self) -> str:
        return message("disarms")


@ruined_gear.on(hooks.attack, first=True)
def with_what_is_left(ctx: Context, attack: Attack) -> Sequence[Blow] | None:
    me = ctx.actor
    if not (ctx.has(me, RUINED["weapon"]) or ctx.has(me, DISARMED)) or "melee" not in attack.tags:
        return None
    weapon = weapon_of(me, attack)
    if (spare := usable(ctx, me, weapon)) is weapon:
        return None
    return hooks.attack(
        ctx, Attack(spare.name, attack.tags | {"unarmed"} if spare is FIST else attack.tags, spare)
    )


@ruined_gear.on(hooks.refusal)
def no_such_weapon_now(ctx: Context, order: Order) -> str | None:
    weapon = ctx.actor.sheet(AdndSheet).arms.get(order.get("weapon", ""))
    return message("that weapon is lost") if weapon and _is_lost(ctx, ctx.actor, weapon) else None


@ruined_gear.on(hooks.adjust)
def in_tatters(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose != ARMOUR_CLASS:
        return
    if ctx.has(who, RUINED["shield"]):
        strip(modifiers, "shield")
    if ctx.has(who, RUINED["armour"]) and (worn := who.sheet(AdndSheet).worn_ac) is not None:
        modifiers.append(ruined_gear.modifier(UNARMOURED - worn, RUINED["armour"].name))
