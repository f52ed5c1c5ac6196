"""Two effects that continue from round to round: a chant, and a spiritual weapon."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from affray import (
    NOBODY,
    Attack,
    Blow,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    choose_foe,
    message,
    strike,
    within,
)
from affray_adnd import seams
from affray_adnd.casting import mean_of, reach_of, roll_formula, spells
from affray_adnd.damage_notation import only_dice
from affray_adnd.effects.conditions import A_BOON, BECOMES, ROUNDS_THAT_MATTER, lasting
from affray_adnd.enchantments import AGAINST_CHANT, CHANT
from affray_adnd.formulas import Formula
from affray_adnd.game import current_sheet, plugin
from affray_adnd.gear import Weapon
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.targets import power_of

CHANTING = plugin.condition("chanting")
CHANTED = plugin.track("chanted", 0, each_round=True)

BETTER_BY = plugin.track("better_by", 0)
"""How much better than its caster a conjured attacker hits."""

CHANTS = plugin.wording("chants", "{actor} keeps up the chant.")
CHANT_ENDS = plugin.wording("chant_ends", "{who}'s chant ends.")


@effect("spiritual weapon")
class SpiritualWeapon(Effect):
    """A weapon that fights on by itself. With no `thac0`, it hits as its caster does."""

    rounds: Formula = ""
    damage: Annotated[str, BeforeValidator(only_dice)] = "1d6"
    large: Annotated[str, BeforeValidator(only_dice)] | None = None
    plus: Annotated[int, Field(ge=1, le=10)] = 1
    """What it counts as, against those whom only magic weapons harm."""
    thac0: Annotated[int, Field(ge=1, le=25)] | None = None

    any_game: ClassVar[bool] = True

    def apply(self, ctx: Context, use: Use) -> None:
        ctx.then(
            hammer_blow(label(use.power.name), roll_formula(ctx, use.power, self.rounds, message("duration")))
        )

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return (
            mean_of(ctx, power, self.damage) * 0.6 * min(mean_of(ctx, power, self.rounds), ROUNDS_THAT_MATTER)
        )

    def describe(self) -> str:
        return lasting(message("spiritual weapon"), self.rounds)


@plugin.step(label="{actor}'s {0} strikes")
def hammer_blow(ctx: Context, name: str, rounds: int) -> None:
    """The actor's spiritual weapon strikes at the target or at another foe in range."""
    power = power_of(ctx, name)
    how = (
        next((each for each in power.all_effects if isinstance(each, SpiritualWeapon)), None)
        if power
        else None
    )
    if not (power and how):
        return
    foe, reach = ctx.target, reach_of(ctx, power)
    if not (ctx.standing(foe) and within(ctx, ctx.actor, foe, reach)):
        foe = choose_foe(ctx, ctx.foes().within(reach, ctx.actor), melee=False)
    if foe:
        weapon = Weapon(name, how.damage, how.large or how.damage, plus=how.plus)
        ctx.then(strike(Attack(name, conjured(ctx, how.thac0), weapon)), target=foe)
    if rounds > 1:
        ctx.later(hammer_blow(name, rounds - 1), Moment.AFTER_ENEMY, rounds=1, target=foe)


def conjured(ctx: Context, thac0: int | None) -> frozenset[str]:
    """Return the tags of an attack by something that the actor has conjured, and note how well it hits."""
    own = current_sheet(ctx, ctx.actor).attack_base
    ctx.set(ctx.actor, BETTER_BY, own - thac0 if own and thac0 else 0)
    return frozenset(["spell", "conjured"])


@spells.modifies("to hit")
def by_its_own_skill(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    better = ctx.get(who, BETTER_BY) if "conjured" in occasion.tags else 0
    return spells.modifier(better, message("own bonus")) if better else None


@effect("chant")
class Chant(Effect):
    """Aids friends and hinders foes, for as long as the caster does nothing else."""

    def reach(self, ctx: Context, power: Power, others: tuple[Combatant, ...]) -> bool:
        ctx.set(ctx.actor, CHANTING, 1)
        ctx.later(keep_chanting(), Moment.END, rounds=1)
        return False

    def apply(self, ctx: Context, use: Use) -> None:
        condition = CHANT if ctx.target.side is ctx.actor.side else AGAINST_CHANT
        ctx.set(ctx.target, condition, 1)
        ctx.say(BECOMES, condition=condition.name)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return A_BOON

    def describe(self) -> str:
        return message("chant")


@spells.action("chant", aim="nobody")
def go_on_chanting(ctx: Context, order: Order) -> None:
    """Keep up a chant. It ends in a round spent otherwise, or with a wound."""
    ctx.set(ctx.actor, CHANTED, 1)
    ctx.say(CHANTS)


@go_on_chanting.refuses
def no_chant(ctx: Context, order: Order) -> str | None:
    return None if ctx.has(ctx.actor, CHANTING) else message("the spell must be cast first")


@plugin.step(always=True)
def keep_chanting(ctx: Context) -> None:
    """The actor's chant goes on for another round, if this one was spent on it."""
    if ctx.has(ctx.actor, CHANTED) and ctx.has(ctx.actor, CHANTING):
        ctx.set(ctx.actor, CHANTED, 0)
        ctx.later(keep_chanting(), Moment.END, rounds=1)
    else:
        _end_chant(ctx, ctx.actor)


@spells.on(seams.harmed)
def chant_broken(ctx: Context, blow: Blow) -> None:
    _end_chant(ctx, ctx.target)


def _end_chant(ctx: Context, who: Combatant) -> None:
    if not ctx.has(who, CHANTING):
        return
    ctx.set(who, CHANTING, 0)
    ctx.cancel(keep_chanting, who)
    ctx.say(CHANT_ENDS, who=who)
    if not ctx.allies(who).having(CHANTING):
        ctx.allies(who).and_fallen().having(CHANT).each(out_of_earshot(True), target=NOBODY)
        ctx.foes(who).and_fallen().having(AGAINST_CHANT).each(out_of_earshot(False), target=NOBODY)


@plugin.step()
def out_of_earshot(ctx: Context, friend: bool) -> None:
    """A chant no longer aids or hinders the actor."""
    ctx.set(ctx.actor, CHANT if friend else AGAINST_CHANT, 0)
