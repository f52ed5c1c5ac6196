"""What is peculiar in a creature's attacks: bonuses at certain times, sure hits, many heads, and slowness."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from affray import (
    REACH,
    Attack,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    hooks,
    joined,
    message,
    take_turn,
)
from affray_adnd import seams
from affray_adnd.abilities import abilities
from affray_adnd.enchantments import bears
from affray_adnd.game import HP, MAX_HP, plugin
from affray_adnd.gear import FIST, Weapon, weapon_called
from affray_adnd.labels import label, labels
from affray_adnd.power import Bonus, Effect, Name, as_list, effect
from affray_adnd.routines import active_foes, swing
from affray_adnd.seams import Naturals
from affray_adnd.sheet import AdndSheet

IN_SUNLIGHT = plugin.condition("in sunlight")
ANY_WEAPON = "weapon"
"""Among `attacks`, it stands for every weapon of the game's table."""

Names = Annotated[tuple[Name, ...], BeforeValidator(as_list), Field(max_length=20)]

_OCCASIONS = {
    "charge": message("at the charge"),
    "dive": message("in a dive"),
    "missile": message("with a missile"),
    "melee": message("in melee"),
}


@effect("attack bonus")
class AttackBonus(Effect):
    """A bonus or a penalty to some of a creature's attacks, at certain times."""

    attacks: Names = ()
    during: Literal["charge", "dive", "missile", "melee"] | None = None
    bearer_is: Names = ()
    target_is: Names = ()
    on_roll: Annotated[int, Field(ge=2, le=20)] | None = None

    to_hit: Bonus = 0
    damage: Bonus = 0
    times: Annotated[int, Field(ge=1, le=10)] = 1
    sure: bool = False
    fails: bool = False
    adds_hp: bool = False

    only_always: ClassVar[bool] = True

    def holds(self, ctx: Context, who: Combatant, foe: Combatant, weapon: str, tags: frozenset[str]) -> bool:
        """Tell whether it counts for one attack."""
        armed = ANY_WEAPON in self.attacks and weapon_called(weapon) not in (None, FIST)
        if "spell" in tags or (self.attacks and weapon not in self.attacks and not armed):
            return False
        return (self.during is None or self.during in tags) and all(
            not names or any(bears(ctx, each, ctx.condition(each, name)) for name in names)
            for each, names in ((who, self.bearer_is), (foe, self.target_is))
        )

    def describe(self) -> str:
        parts = (
            (self.to_hit, message("{bonus:+} to hit", bonus=self.to_hit)),
            (self.damage, message("{bonus:+} to damage", bonus=self.damage)),
            (self.times > 1, message("damage × {times}", times=self.times)),
            (self.sure, message("cannot miss")),
            (self.fails, message("cannot hit")),
            (self.adds_hp, message("adds its hit points to the damage")),
        )
        limits = (
            (self.attacks, message("with attack {attacks:or}", attacks=labels(self.attacks))),
            (self.during, _OCCASIONS.get(self.during or "", "")),
            (self.bearer_is, message("while {conditions:or}", conditions=labels(self.bearer_is))),
            (self.target_is, message("on one who is {conditions:or}", conditions=labels(self.target_is))),
            (self.on_roll, message("on {roll} or more", roll=self.on_roll or 0)),
        )
        what, when = (joined(words for given, words in each if given) for each in (parts, limits))
        return message("{name} ({effect})", name=what, effect=when) if when else what


@abilities.modifies("to hit", "damage")
def by_bonus(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    if not (powers := who.sheet(AdndSheet).triggers.get("always")):
        return None
    found, weapon, roll = [], occasion.about.name if occasion.about else "", occasion.after
    for power in powers:
        for each in power.all_effects:
            if not (
                isinstance(each, AttackBonus) and each.holds(ctx, who, occasion.other, weapon, occasion.tags)
            ):
                continue
            if occasion.purpose == "to hit":
                found += [abilities.modifier(each.to_hit, label(power.name))] * bool(each.to_hit)
            elif not each.on_roll or (roll is not None and roll.shows(each.on_roll, 20)):
                extra = each.damage + (max(ctx.get(who, HP), 0) if each.adds_hp else 0)
                if extra or each.times > 1:
                    found.append(abilities.modifier(extra, label(power.name), times=each.times))
    return found


@abilities.on(seams.naturals, first=True)
def sure_or_hopeless(ctx: Context, attack: Attack) -> Naturals | None:
    me = ctx.actor
    for each in me.sheet(AdndSheet).always(AttackBonus):
        if (each.sure or each.fails) and each.holds(ctx, me, ctx.target, attack.weapon, attack.tags):
            return Naturals(hopeless=20) if each.fails else Naturals(1)
    return None


@effect("heads")
class Heads(Effect):
    """Each attack is a head's, which dies with its share of the hit points. Only so many reach one foe."""

    most: Annotated[int, Field(ge=1, le=20)] = 4
    mortal: bool = True
    """Without this, no attack is lost to wounds: they are an elephant's tusks and feet."""

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        if not self.mortal:
            return message("at most {most} attacks on one foe", most=self.most)
        return message("its heads die one by one, and at most {most} attack one foe", most=self.most)


@abilities.on(seams.more_attacks, last=True)
def living_heads(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if not any(each.mortal for each in sheet.always(Heads)) or not attacks or "melee" not in attacks[0].tags:
        return
    heads, full = len(sheet.routine), ctx.get(me, MAX_HP)
    alive = sum(ctx.has(me, HP, full * head // heads + 1) for head in range(heads))
    del attacks[max(len(attacks) * alive // heads, 1) :]


@abilities.on(seams.schedule_attack, first=True)
def heads_share_out(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    heads = ctx.actor.sheet(AdndSheet).always(Heads)
    if not heads or number <= heads[0].most or "melee" not in attack.tags:
        return None
    ctx.then(_bite_another(attack, (number - 1) // heads[0].most))
    return True


@plugin.step()
def _bite_another(ctx: Context, attack: Attack, nth: int) -> None:
    foe, others = ctx.target, active_foes(ctx).within(REACH, ctx.actor)
    for _ in range(nth):
        others = others.without(foe)
        if not (foe := others.nearest(ctx.actor)):
            return
    ctx.then(swing(attack), target=foe)


@effect("acts last")
class ActsLast(Effect):
    """It has its turn when all others have had theirs."""

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message("always acts last")


@abilities.on(hooks.turn, first=True)
def shuffle_behind(ctx: Context) -> bool | None:
    if not ctx.actor.sheet(AdndSheet).always(ActsLast) or ctx.moment != Moment.TURN:
        return None
    ctx.later(take_turn(), Moment.AFTER_ENEMY)
    return True
