"""Effects on the body: temporary hit points, greater strength, and a wound that leaves a few points."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from affray import Blow, Combatant, Context, Modifier, Occasion, deal, hooks, message, suffer
from affray_adnd import seams
from affray_adnd.casting import mean_of, roll_formula
from affray_adnd.effects.conditions import A_BOON, enchant, foes_bring, lasting
from affray_adnd.effects.damage import blow_of
from affray_adnd.enchantments import BOLSTERED, PROOF_AGAINST_FIRE, PROOF_AGAINST_LIGHTNING
from affray_adnd.formulas import Formula, checked_formula
from affray_adnd.game import HP, MAX_HP, STRENGTH_GAINED, STRENGTHENED, current_sheet, plugin
from affray_adnd.hit_points import SLAYING, count_hit_points
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.to_hit import bonuses

AS_MANY_AGAIN, HALF_THE_LOST = "hp", "half the lost"

# By the kind of damage that they take, with "" for any: the condition, and the points that count while it holds.
POOLS = {
    "fire": (PROOF_AGAINST_FIRE, plugin.track("points_against_fire", 0, lasting=True)),
    "lightning": (PROOF_AGAINST_LIGHTNING, plugin.track("points_against_lightning", 0, lasting=True)),
    "": (BOLSTERED, plugin.track("temporary_hp", 0, lasting=True)),
}

GAINS = plugin.wording(
    "bolstered", "{target} has {points:temporary hit point|temporary hit points}.", secret=True
)
ABSORBED = plugin.wording(
    "absorbed", "The magic on {target} takes {amount} damage.", aside="{left:point|points} of it left"
)
STRONGER = plugin.wording("stronger", "{target}'s strength is now {score}.", secret=True)

temporary_hit_points = plugin.rule(
    "temporary_hit_points",
    "Temporary hit points are lost first, and do not add up.",
    topic="temporary hit points",
)


def _amount(text: str) -> str:
    return text if text in (AS_MANY_AGAIN, HALF_THE_LOST) else checked_formula(text)


@effect("temporary hit points")
class TemporaryHitPoints(Effect):
    """Points that are lost before any others: to any damage, or to one kind."""

    amount: Annotated[str, BeforeValidator(lambda given: _amount(str(given))), Field(min_length=1)]
    rounds: Formula = ""
    against: Literal["", "fire", "lightning"] = ""

    def _points(self, ctx: Context, power: Power, who: Combatant) -> int:
        if self.amount not in (AS_MANY_AGAIN, HALF_THE_LOST):
            return roll_formula(ctx, power, self.amount, message("temporary hit points"))
        count_hit_points(ctx, who)
        return ctx.get(who, HP) if self.amount == AS_MANY_AGAIN else ctx.gap((who, MAX_HP), (who, HP)) // 2

    def apply(self, ctx: Context, use: Use) -> None:
        who, (condition, pool) = ctx.target, POOLS[self.against]
        points = max(
            self._points(ctx, use.power, who), ctx.get(who, pool) if ctx.has(who, condition) else 0, 0
        )
        if enchant(ctx, use.power, condition.name, rounds=self.rounds):
            ctx.set(who, pool, points)
            if not self.against:
                ctx.say(GAINS, points=points)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        if who.side is not ctx.actor.side or ctx.has(who, POOLS[self.against][0]):
            return 0
        if self.against:
            return 3 * A_BOON * foes_bring(ctx, frozenset([self.against]))
        if self.amount == HALF_THE_LOST:
            return A_BOON * ctx.exceeds((who, MAX_HP), (who, HP), 4 * A_BOON)
        return 2 * A_BOON if self.amount == AS_MANY_AGAIN else mean_of(ctx, power, self.amount) / 2

    def describe(self) -> str:
        if self.against:
            what = message("takes {amount} points of {kind}", amount=self.amount, kind=label(self.against))
        elif self.amount == AS_MANY_AGAIN:
            what = message("doubles hit points")
        elif self.amount == HALF_THE_LOST:
            what = message("lends half of the lost hit points")
        else:
            what = message("{amount} temporary hit points", amount=self.amount)
        return lasting(what, self.rounds)


@temporary_hit_points.on(hooks.damage, first=True)
def lost_first(ctx: Context, blow: Blow) -> bool | None:
    who = ctx.target
    for kind, (condition, pool) in POOLS.items():
        if not (ctx.has(who, condition) and ctx.has(who, pool)) or (kind and kind not in blow.kinds):
            continue
        if not blow.amount or SLAYING in blow.tags:
            return None
        taken = blow.amount if ctx.has(who, pool, blow.amount) else ctx.get(who, pool)
        ctx.add(who, pool, -taken)
        ctx.say(ABSORBED, amount=taken, left=pool.of(who))
        if taken < blow.amount:
            ctx.then(suffer(blow._replace(amount=blow.amount - taken)))
        elif not kind:
            seams.harmed(ctx, blow)
        return True
    return None


@effect("strength")
class Strength(Effect):
    """STR rises `by` so much or, with no such formula, straight `to` a score. It never passes `to`."""

    by: Formula = ""
    to: Annotated[int, Field(ge=3, le=25)] = 18
    rounds: Formula = ""

    def _room(self, who: Combatant) -> int:
        return self.to - who.sheet(AdndSheet).abilities.strength

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return who.system == plugin.name and self._room(who) > 0

    def apply(self, ctx: Context, use: Use) -> None:
        who, gain = ctx.target, self._room(ctx.target)
        if self.by:
            gain = min(gain, roll_formula(ctx, use.power, self.by, message("strength gained")))
        gain = max(gain, ctx.get(who, STRENGTH_GAINED) if ctx.has(who, STRENGTHENED) else 0)
        if enchant(ctx, use.power, STRENGTHENED.name, rounds=self.rounds):
            ctx.set(who, STRENGTH_GAINED, gain)
            ctx.say(STRONGER, score=current_sheet(ctx, who).abilities.strength)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        if who.side is not ctx.actor.side or ctx.has(who, STRENGTHENED):
            return 0
        sheet = who.sheet(AdndSheet)
        gain = min(self._room(who), int(mean_of(ctx, power, self.by or "25")))
        better = sum(sheet.weakened(0, -gain).strength_bonus) - sum(sheet.strength_bonus)
        return better * bool(sheet.fighter_level or not sheet.levels)

    def describe(self) -> str:
        if self.by:
            return lasting(
                message("STR +{points}, up to {score}", points=self.by, score=self.to), self.rounds
            )
        return lasting(message("STR {score}", score=self.to), self.rounds)


@bonuses.modifies("damage")
def stronger_than_printed(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    weapon = occasion.about
    if not (ctx.has(who, STRENGTHENED) and weapon and weapon.printed and not weapon.launched):
        return None
    more = current_sheet(ctx, who).strength_bonus[1] - who.sheet(AdndSheet).strength_bonus[1]
    return bonuses.modifier(more, message("STR"), "str") if more > 0 else None


@effect("harm")
class Harm(Effect):
    """Takes all the hit points but a few."""

    all_but: Formula = "1d4"

    def apply(self, ctx: Context, use: Use) -> None:
        count_hit_points(ctx, ctx.target)
        left = roll_formula(ctx, use.power, self.all_but, message("hit points left"))
        ctx.then(deal(blow_of(use.power, max(ctx.get(ctx.target, HP) - left, 0))))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return max((points for points in (10, 20, 40, 80) if ctx.has(who, HP, points)), default=0)

    def describe(self) -> str:
        return message("takes all hit points but {amount}", amount=self.all_but or "0")
