"""Effects that change their bearer's numbers, or keep blows off; and the one that ends spells."""

from typing import Annotated, ClassVar

from pydantic import Field

from affray import FATE, Blow, Combatant, Context, Fate, Moment, Track, hooks, joined, lift, message
from affray_adnd.casting import level_for, spoil
from affray_adnd.effects.conditions import (
    A_BOON,
    ENCHANTED_BY,
    ENCHANTER,
    enchant,
    foes_bring,
    lasting,
    worth_disabling,
)
from affray_adnd.enchantments import (
    AURA,
    DISPELLED,
    GLOBES,
    HASTED,
    MIRRORED,
    STAYS_INVISIBLE,
    WARDED,
    WREATHED,
)
from affray_adnd.formulas import Formula
from affray_adnd.game import CHARMED, SYSTEM, plugin
from affray_adnd.immunity import INFLUENCES, WARDS, NeedsWeapon, harmless, wounds_as_a_weapon
from affray_adnd.labels import label, labels
from affray_adnd.power import Bonus, Effect, Influence, Kinds, Names, Percent, Power, Use, Words, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.targets import UNAFFECTED

Share = Annotated[int, Field(ge=0, le=1000)]
"""A percentage."""

WORTH_DISPELLING = (HASTED, MIRRORED, STAYS_INVISIBLE, WREATHED, *GLOBES)
"""On a foe, as the tactic sees it."""

DISPELS = plugin.wording("dispels", "{target} is no longer {conditions}.")
SPELLS_HOLD = plugin.wording("spells_hold", "The magic on {target} holds.")

weapon_immunity = plugin.rule(
    "weapon_immunity",
    "Some creatures are harmed only by magic, silver or iron weapons. Monsters of 4 hit dice or more count as magic.",
    topic="weapon immunity",
)


class Lasting(Effect):
    """An influence, which holds while the condition of its name does."""

    name: Words = ""
    rounds: Formula = ""

    kept_in: ClassVar[Track[tuple[Influence, ...]]] = INFLUENCES
    can_be_halved: ClassVar[bool] = True

    def _called(self, power: Power) -> str:
        return self.name.lower() or message("under {spell}", spell=label(power.title))

    def apply(self, ctx: Context, use: Use) -> None:
        who, name = ctx.target, self._called(use.power)
        before = use.power.all_effects[: use.place]
        shared = self._is_on(ctx, use.power, who) and any(
            each.when in (None, self.when)
            and name == (each._called(use.power) if isinstance(each, Lasting) else getattr(each, "name", ""))
            for each in before
        )
        if not self._is_on(ctx, use.power, who):
            # What an earlier spell of the name left must not come back with this one.
            for track in (INFLUENCES, WARDS):
                ctx.set(who, track, tuple(each for each in ctx.get(who, track) if each.name != name))
        borne, influence = ctx.get(who, self.kept_in), self.influence(name)
        if influence:
            influence = self.as_cast(ctx, use.power, influence)
        if not (shared or enchant(ctx, use.power, name, rounds=self.rounds, halved=use.halved)):
            return
        if influence and influence not in borne:
            # In order of name, so that the simulator sees the same set as the same value.
            ctx.set(who, self.kept_in, tuple(sorted((*borne, influence), key=lambda each: each.name)))

    def as_cast(self, ctx: Context, power: Power, influence: Influence) -> Influence:
        """Return its influence as the actor gives it."""
        return influence

    def _is_on(self, ctx: Context, power: Power, who: Combatant) -> bool:
        return ctx.has(who, ctx.condition(who, self._called(power)))


@effect("modifier")
class Modifiers(Lasting):
    """Bonuses or penalties. A positive one helps."""

    to_hit: Bonus = 0
    damage: Bonus = 0
    saves: Bonus = 0
    ac: Bonus = 0
    against: Kinds = frozenset()
    move: Share = 100
    dealt: Share = 100
    morale: Annotated[int, Field(ge=-100, le=100)] = 0
    per_level: bool = False
    """`to_hit` is for each level of the user."""

    def as_cast(self, ctx: Context, power: Power, influence: Influence) -> Influence:
        return influence._replace(to_hit=self.to_hit * level_for(ctx, power)) if self.per_level else influence

    def influence(self, name: str) -> Influence:
        figures = (self.to_hit, self.damage, self.saves, self.ac, self.against)
        return Influence(name, *figures, move=self.move, dealt=self.dealt, morale=self.morale)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        points = self.to_hit + self.damage + self.ac + self.saves / 2 * (not self.against)
        points += (self.dealt - 100) / 10
        if not points or self._is_on(ctx, power, who):
            return 0
        return min(points, A_BOON) if who.side is ctx.actor.side else -points / 10 * worth_disabling(ctx, who)

    def describe(self) -> str:
        saves = message("{bonus:+} to saves", bonus=self.saves)
        if self.against:
            saves = message(
                "{bonus:+} to saves against {kinds}", bonus=self.saves, kinds=labels(sorted(self.against))
            )
        parts = (
            (self.to_hit and not self.per_level, message("{bonus:+} to hit", bonus=self.to_hit)),
            (self.per_level, message("{bonus:+} to hit for each level", bonus=self.to_hit)),
            (self.damage, message("{bonus:+} to damage", bonus=self.damage)),
            (self.saves, saves),
            (self.ac > 0, message("AC {points} better", points=self.ac)),
            (self.ac < 0, message("AC {points} worse", points=-self.ac)),
            (self.move != 100, message("{percent} % of the move", percent=self.move)),
            (self.dealt != 100, message("deals {percent} % of its damage", percent=self.dealt)),
            (self.morale, message("{bonus:+} to morale", bonus=self.morale)),
        )
        what = joined(words for given, words in parts if given) or message("no effect")
        named = message("{name} ({effect})", name=label(self.name), effect=what) if self.name else what
        return lasting(named, self.rounds)


@effect("resistance")
class Resistance(Lasting):
    """Immunity, half damage or double damage, by kind."""

    immune: Kinds = frozenset()
    half: Kinds = frozenset()
    double: Kinds = frozenset()
    chance: Percent = 100

    kept_in: ClassVar[Track[tuple[Influence, ...]]] = WARDS

    def influence(self, name: str) -> Influence:
        return Influence(name, immune=self.immune, half=self.half, double=self.double, chance=self.chance)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        wanted = who.side is ctx.actor.side and foes_bring(ctx, self.immune | self.half)
        return 3 * A_BOON if wanted and not self._is_on(ctx, power, who) else 0

    def describe(self) -> str:
        immune, half, double = (labels(sorted(kinds)) for kinds in (self.immune, self.half, self.double))
        proof = message("immune to {kinds:, }", kinds=immune)
        if self.chance < 100:
            proof = message("immune to {kinds:, } {percent} % of the time", kinds=immune, percent=self.chance)
        parts = (
            (immune, proof),
            (half, message("half damage from {kinds:, }", kinds=half)),
            (double, message("double damage from {kinds:, }", kinds=double)),
        )
        return joined([words for given, words in parts if given], "; ")


def weapon_too_weak(ctx: Context, who: Combatant, blow: Blow) -> bool:
    """Tell whether a blow is of a weapon that is not good enough to harm somebody."""
    needs = who.sheet(AdndSheet).always(NeedsWeapon) if who.system == SYSTEM else ()
    if not needs or not ctx.uses(weapon_immunity):
        return False
    return wounds_as_a_weapon(blow) and not all(each.met_by(blow) for each in needs)


@weapon_immunity.on(hooks.reduce)
def not_good_enough(ctx: Context, blow: Blow) -> Blow | None:
    return harmless(blow) if weapon_too_weak(ctx, ctx.target, blow) else None


@plugin.step(always=True)
def aura_returns(ctx: Context) -> None:
    """The actor, a paladin whose ward was dispelled, has it again."""
    ctx.set(ctx.actor, AURA, 1)


@effect("dispel")
class Dispel(Effect):
    """Ends the spells on the target: 50 %, +5 for each level above their caster and -2 for each below."""

    conditions: Names = frozenset()
    """If there are any, it ends no others."""

    def apply(self, ctx: Context, use: Use) -> None:
        who = ctx.target
        if not self.conditions:
            spoil(ctx, who)
        left = dict.fromkeys(
            ctx.condition(who, each.name) for each in ctx.get(who, INFLUENCES) + ctx.get(who, WARDS)
        )
        natural = who.sheet(AdndSheet).natural_conditions
        ended = [each for each in (*DISPELLED, *left) if ctx.has(who, each) and each.name not in natural]
        ended = [each for each in dict.fromkeys(ended) if each.name in self.conditions or not self.conditions]
        aura = not self.conditions and ctx.has(who, AURA)
        if not (ended or aura):
            if use.power.targets == "foe":
                ctx.say(UNAFFECTED)
            return
        level = level_for(ctx, use.power)
        above = level - (ctx.get(who, ENCHANTED_BY) or level)
        chance, own = 50 + above * (5 if above > 0 else 2), ctx.get(who, ENCHANTER) is ctx.actor and not aura
        if not (own or ctx.check("d100", message("dispel magic"), chance, under=True)):
            ctx.say(SPELLS_HOLD)
            return
        for condition in ended:
            lift(ctx, who, condition)
        if aura:
            ctx.set(who, AURA, 0)
            ctx.later(
                aura_returns(),
                Moment.END,
                rounds=int(ctx.moment is Moment.BETWEEN or not ctx.round),
                actor=who,
            )
            ended = list(dict.fromkeys([*ended, WARDED]))
        if CHARMED in ended and ctx.get(who, FATE) is Fate.SURRENDERED:
            ctx.set(who, FATE, Fate.STANDING)
        ctx.say(DISPELS, conditions=[label(condition.name) for condition in ended])

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        boons = (each for each in WORTH_DISPELLING if each.name in self.conditions or not self.conditions)
        natural = who.sheet(AdndSheet).natural_conditions
        found = sum(ctx.has(who, each) and each.name not in natural for each in boons)
        return found * A_BOON * (who.side is not ctx.actor.side)

    def describe(self) -> str:
        return message("dispels magic")
