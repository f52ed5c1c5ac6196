"""Effects that give a condition, or take the will to fight."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from affray import (
    FATE,
    NOBODY,
    Combatant,
    Context,
    Fate,
    Setting,
    Track,
    fell,
    fold,
    foreign,
    inflict,
    message,
)
from affray_adnd.casting import level_for, mean_of, roll_formula
from affray_adnd.enchantments import CONFUSED, DERANGED, GLOBES, SEES_INVISIBLE, SEES_TRULY
from affray_adnd.formulas import Formula, as_time
from affray_adnd.game import (
    ASLEEP,
    BLINDED,
    CHARMED,
    DISABLING,
    FOOT,
    HELPLESS,
    IN_A_SHELL,
    INVISIBLE,
    NO_SPELLS,
    SYSTEM,
    UNABLE,
    current_sheet,
    first_condition,
    hit_dice_of,
    plugin,
    sheets_of,
)
from affray_adnd.immunity import immune_to
from affray_adnd.labels import label
from affray_adnd.power import Effect, Name, Power, Use, Words, effect, kind_of
from affray_adnd.sheet import AdndSheet
from affray_adnd.tables import HitDice
from affray_adnd.targets import ANNOUNCED, TARGETS_LEFT, UNAFFECTED, level_of, take_targets, touch_with

# How many sleep, of up to so many hit dice.
SLEEPERS = {
    HitDice(1): "4d4",
    HitDice(2): "2d4",
    HitDice(3): "1d4",
    HitDice(4): "1d2",
    HitDice(4, 4): "1d2-1",
}
ROUNDS_THAT_MATTER = 4
"""The tactic takes a fight to be settled in so many rounds."""
A_BOON = 3
"""What the tactic takes a helpful condition to be worth."""

ENCHANTED_BY = plugin.track("enchanted_by", 0, lasting=True)
"""The level of the last caster to leave a spell on somebody."""
ENCHANTER = plugin.track("enchanter", NOBODY)
"""That caster, if it was in this fight."""

BECOMES = plugin.wording("becomes", "{target} is {condition}.", several="{target} are {condition}.")
BECOMES_FOR = plugin.wording(
    "becomes_for",
    "{target} is {condition}.",
    several="{target} are {condition}.",
    aside="for {rounds:round|rounds}",
)
WON_OVER = BECOMES._replace(
    template=message("{target} is charmed, and fights no more."),
    several=message("{target} are charmed, and fight no more."),
)
SLUMBER = plugin.wording("slumber", "The spell can put {number} to sleep.", secret=True)
ROUTED = plugin.wording("routed", "{target} flees in terror.", several="{target} flee in terror.")


def lasting(what: str, rounds: str) -> str:
    """Add to the description of an effect how long it lasts, if a formula says."""
    return message("{effect} for {time}", effect=what, time=as_time(rounds)) if rounds else what


def threat(who: Combatant) -> float:
    """Return about the damage that somebody deals in a round."""
    return max(who.sheet(AdndSheet).mean_damage / 2, 2) if who.system == SYSTEM else 3


def worth_disabling(ctx: Context, who: Combatant, rounds: float = ROUNDS_THAT_MATTER) -> float:
    """Return what it is worth to keep somebody from acting for some rounds."""
    return 0 if first_condition(ctx, who, HELPLESS) else threat(who) * min(rounds, ROUNDS_THAT_MATTER)


def foes_bring(ctx: Context, kinds: frozenset[str]) -> bool:
    """Tell whether a foe was listed with a spell or an ability of some kinds."""
    return bool(ctx.survey(_kinds_dealt_by_foes) & kinds)


def _kinds_dealt_by_foes(allies: list[Combatant], foes: list[Combatant]) -> frozenset[str]:
    return frozenset(kind for sheet in sheets_of(foes) for kind in sheet.kinds_dealt)


def _a_foe_has_spells(allies: list[Combatant], foes: list[Combatant]) -> bool:
    return any(sheet.spells for sheet in sheets_of(foes))


def _worth_to_a_friend(ctx: Context, condition: Track[int]) -> float:
    """A ward against spells, or against the unseen, is worth something only if the foe has such."""
    if condition in (SEES_INVISIBLE, SEES_TRULY):
        return 2 * A_BOON * bool(ctx.foes().having(INVISIBLE))
    if condition in GLOBES or condition is IN_A_SHELL:
        return 3 * A_BOON * ctx.survey(_a_foe_has_spells)
    return A_BOON


def enchant(
    ctx: Context,
    power: Power,
    name: str,
    *,
    rounds: str | None = None,
    halved: bool = False,
    at_most: int | None = None,
) -> bool:
    """Give the target a condition for as long as a spell or an ability lasts, and tell whether it took hold."""
    who, formula = ctx.target, power.rounds if rounds is None else rounds
    lasts = (
        max(roll_formula(ctx, power, formula, message("duration")) // (1 + halved), 1) if formula else None
    )
    if at_most:
        lasts = min(lasts or at_most, at_most)
    if not inflict(ctx, who, condition := ctx.condition(who, name), lasts):
        return False
    if power.magical:
        ctx.set(who, ENCHANTED_BY, level_for(ctx, power))
        ctx.set(who, ENCHANTER, ctx.actor)
    ctx.say(BECOMES_FOR if lasts else BECOMES, condition=label(condition.name), rounds=lasts)
    return True


@effect("condition")
class Condition(Effect):
    """A condition. One that no rule reads is marked all the same, and announced."""

    name: Annotated[Words, Field(min_length=1), AfterValidator(lambda name: name.lower())]
    on_foes: Words = ""
    rounds: Formula = ""

    can_be_halved: ClassVar[bool] = True

    @property
    def kinds(self) -> frozenset[str]:
        return frozenset([kind_of(self.name)])

    def crosses(self) -> bool:
        return fold(self.name) in DISABLING

    def _for(self, ctx: Context, who: Combatant) -> str:
        return self.on_foes if self.on_foes and who.side is not ctx.actor.side else self.name

    def apply(self, ctx: Context, use: Use) -> None:
        name = self._for(ctx, ctx.target)
        given = enchant(ctx, use.power, name, rounds=self.rounds, halved=use.halved)
        if given and ctx.condition(ctx.target, name).invented:
            ctx.say(ANNOUNCED, effect=label(name))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        condition = ctx.condition(who, self._for(ctx, who))
        if condition.invented or ctx.has(who, condition):
            return 0
        if who.side is ctx.actor.side:
            return _worth_to_a_friend(ctx, condition)
        rounds = mean_of(ctx, power, self.rounds) if self.rounds else ROUNDS_THAT_MATTER
        if condition in NO_SPELLS:
            return worth_disabling(ctx, who, rounds) * 2 if who.sheet(AdndSheet).spells else 0
        share = (
            1.5
            if condition in HELPLESS
            else 1
            if condition in (*UNABLE, DERANGED)
            else 0.6
            if condition is CONFUSED
            else 0.4
            if condition is BLINDED
            else 0.3
        )
        return share * worth_disabling(ctx, who, rounds)

    def not_played(self, setting: Setting) -> str | None:
        unknown = [
            name for name in (self.name, self.on_foes) if name and fold(name) not in setting.conditions
        ]
        return message("what being {condition} does", condition=label(unknown[0])) if unknown else None

    def describe(self) -> str:
        return lasting(label(self.name), self.rounds)


@effect("charm")
class Charm(Effect):
    """The victim fights no more."""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["charm"])
    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return ctx.standing(who)

    def apply(self, ctx: Context, use: Use) -> None:
        if fell(ctx, ctx.target, Fate.SURRENDERED):
            ctx.set(ctx.target, CHARMED, 1)
            ctx.set(ctx.target, ENCHANTED_BY, level_for(ctx, use.power))
            ctx.set(ctx.target, ENCHANTER, ctx.actor)
            ctx.say(WON_OVER, condition=CHARMED.name)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return 1.5 * worth_disabling(ctx, who)

    def describe(self) -> str:
        return message("charm")


@effect("rout")
class Rout(Effect):
    """The victim flees the fight."""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["fear"])
    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return ctx.get(who, FATE) is Fate.STANDING and not first_condition(ctx, who, HELPLESS)

    def apply(self, ctx: Context, use: Use) -> None:
        if fell(ctx, ctx.target, Fate.FLED):
            ctx.say(ROUTED)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return worth_disabling(ctx, who)

    def describe(self) -> str:
        return message("puts to flight")


def _row_of(ctx: Context, who: Combatant) -> HitDice | None:
    """Return the row of the sleep table that somebody falls in, or None if the spell cannot touch them."""
    dice = current_sheet(ctx, who).hit_dice if who.system == SYSTEM else HitDice(level_of(ctx, who))
    if not dice or immune_to(ctx, who, Sleep.own_kinds):
        return None
    return next((most for most in SLEEPERS if dice <= most), None)


@effect("sleep")
class Sleep(Effect):
    """Sleep, for as many of the target's companions as their hit dice allow."""

    condition: Name = ASLEEP.name
    rounds: Formula = ""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["sleep"])
    any_game: ClassVar[bool] = True

    def reach(self, ctx: Context, power: Power, others: tuple[Combatant, ...]) -> bool:
        me, centre = ctx.actor, ctx.target
        if not foreign(me, centre):
            hit_dice_of(ctx, centre)
        if (most := _row_of(ctx, centre)) is None:
            ctx.say(UNAFFECTED)
            return True
        number = ctx.roll(SLEEPERS[most], message("sleepers"))
        ctx.set(me, TARGETS_LEFT, number)
        ctx.say(SLUMBER, number=number)
        for each in (centre, *others):
            ctx.then(lull(power.name, *most), target=each)
        if not others:
            near = ctx.allies(centre).within(power.radius * FOOT, centre).without(centre)
            near.each_target(lull(power.name, *most))
        return True

    def apply(self, ctx: Context, use: Use) -> None:
        enchant(ctx, use.power, self.condition, rounds=self.rounds)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        most = _row_of(ctx, who)
        return 1.5 * worth_disabling(ctx, who) * min(mean_of(ctx, power, SLEEPERS[most]), 3) if most else 0

    def describe(self) -> str:
        return lasting(label(self.condition), self.rounds)


@plugin.step()
def lull(ctx: Context, name: str, dice: float, plus: int) -> None:
    """The actor's sleep takes the target, if it has strength left and they are no mightier than its first."""
    like = _row_of(ctx, ctx.target)
    if like and like <= (dice, plus) and ctx.has(ctx.actor, TARGETS_LEFT) and not ctx.has(ctx.target, ASLEEP):
        take_targets(ctx, touch_with(name, 0))
