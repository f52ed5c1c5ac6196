"""Effects that deal damage, and the one that is only announced."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, WrapValidator

from affray import PHYSICAL, Attack, Blow, Combatant, Context, Moment, Setting, deal, message
from affray_adnd.casting import level_for, mean_of, roll_formula
from affray_adnd.damage_notation import only_dice
from affray_adnd.effects.regeneration import stays_wounded_by
from affray_adnd.effects.susceptibility import damage_felt
from affray_adnd.formulas import Formula, as_time, at_level, checked_formula
from affray_adnd.game import MAX_HP, plugin
from affray_adnd.gear import Weapon
from affray_adnd.hit_points import count_hit_points
from affray_adnd.immunity import share_felt
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, Words, as_list, effect
from affray_adnd.routines import MELEE, swing
from affray_adnd.sheet import AdndSheet
from affray_adnd.targets import ANNOUNCED, effect_at, power_of

FULL_HIT_POINTS = "hp"
LASTING_WOUND = 3
"""How many times more a wound is worth to the tactic, if its victim regenerates all others."""

NO_BEARING = plugin.wording("no_bearing", "It has no bearing on the fight.")
RAKES = plugin.wording("rakes", "{actor} follows up with its {name}.")


def _amount(text: str) -> str:
    return FULL_HIT_POINTS if text.strip().lower() == FULL_HIT_POINTS else checked_formula(text)


def blow_of(power: Power, amount: int) -> Blow:
    """Return the blow that a spell or an ability deals."""
    tags = frozenset(["spell"] * power.magical + ["area"] * (power.targets in ("area", "cone")))
    source = "spell" if power.magical else "weapon" if power.kinds & PHYSICAL else "power"
    return Blow(amount, tags, kinds=power.kinds, source=source)


@effect("damage")
class Damage(Effect):
    """Damage, of the ability's kinds."""

    amount: Annotated[str, BeforeValidator(lambda given: _amount(str(given))), Field(min_length=1)]
    rounds: Formula = ""

    any_game: ClassVar[bool] = True
    can_be_halved: ClassVar[bool] = True

    def rolled(self, ctx: Context, power: Power) -> int:
        """Roll it."""
        if self.amount != FULL_HIT_POINTS:
            return roll_formula(ctx, power, self.amount, message("damage"))
        count_hit_points(ctx, ctx.actor)
        return ctx.get(ctx.actor, MAX_HP)

    def apply(self, ctx: Context, use: Use) -> None:
        power = use.power
        first = next(each for each in power.all_effects if isinstance(each, Damage))
        amount = use.damage if power.rolls_once and first is self else self.rolled(ctx, power)
        amount = max(amount // 2, min(amount, 1)) if use.halved else amount
        ctx.then(deal(blow_of(power, damage_felt(ctx, power, amount, saved=use.halved))))
        if self.rounds and (rounds := roll_formula(ctx, power, self.rounds, message("duration"))) > 1:
            ctx.later(
                keep_hurting(label(power.name), use.place, rounds - 1, use.halved), Moment.END, rounds=1
            )

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        sheet = ctx.actor.sheet(AdndSheet)
        if self.amount == FULL_HIT_POINTS:
            mean = sheet.hp[0] if sheet.hp else 4.5 * level_for(ctx, power)
        else:
            mean = mean_of(ctx, power, self.amount)
        blow = blow_of(power, 1)
        lasting = LASTING_WOUND if stays_wounded_by(who, blow) else 1
        return mean * min(mean_of(ctx, power, self.rounds or "1"), 3) * share_felt(ctx, who, blow) * lasting

    def describe(self) -> str:
        if self.amount == FULL_HIT_POINTS:
            dealt = message("damage equal to its hit points")
        else:
            dealt = message("damage {amount}", amount=self.amount)
        return (
            message("{damage} a round for {time}", damage=dealt, time=as_time(self.rounds))
            if self.rounds
            else dealt
        )


@plugin.step(always=True, label="{actor}'s {0} goes on")
def keep_hurting(ctx: Context, name: str, place: int, rounds: int, halved: bool) -> None:
    """The damage that the actor has left on the target is dealt again."""
    power, damage = power_of(ctx, name), effect_at(ctx, name, place)
    if not (power and isinstance(damage, Damage) and ctx.standing(ctx.target)):
        return
    ctx.then(deal(blow_of(power, damage.rolled(ctx, power) // (1 + halved))))
    if rounds > 1:
        ctx.later(keep_hurting(name, place, rounds - 1, halved), Moment.END, rounds=1)


@effect("attacks")
class Attacks(Effect):
    """Further attacks at once, such as a cat's rake."""

    damage: Annotated[
        tuple[Annotated[str, BeforeValidator(only_dice)], ...],
        BeforeValidator(as_list),
        Field(min_length=1, max_length=20),
    ]

    any_game: ClassVar[bool] = True

    def apply(self, ctx: Context, use: Use) -> None:
        if ctx.standing(ctx.target):
            ctx.say(RAKES, name=label(use.power.name))
        for dice in self.damage:
            weapon = Weapon(use.power.name, dice, dice, printed=True)
            ctx.then(swing(Attack(weapon.name, MELEE | {"free", "follow-up"}, weapon)))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return sum(at_level(dice, 1).mean for dice in self.damage) / 2

    def describe(self) -> str:
        return message("attacks {damage:/}", damage=self.damage)


def _as_given(text: str, check: Callable[[str], str]) -> str:
    """Keep a text that is a message, which the check alone would make plain."""
    checked = check(text)
    return text if text == checked else checked


@effect("nothing")
class Nothing(Effect):
    """Nothing that bears on a fight. It does not count as not played."""

    any_game: ClassVar[bool] = True

    def apply(self, ctx: Context, use: Use) -> None:
        ctx.say(NO_BEARING)

    def describe(self) -> str:
        return message("no bearing on a fight")


@effect("announce")
class Announce(Effect):
    """Something that the game master must apply."""

    text: Annotated[Words, WrapValidator(_as_given)]

    any_game: ClassVar[bool] = True
    can_be_halved: ClassVar[bool] = True

    def apply(self, ctx: Context, use: Use) -> None:
        text = self.describe()
        ctx.say(ANNOUNCED, effect=message("{effect} (halved)", effect=text) if use.halved else text)

    def not_played(self, setting: Setting) -> str:
        return self.describe()

    def describe(self) -> str:
        return label(self.text)
