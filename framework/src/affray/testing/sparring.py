"""Sparring: about the smallest whole system. A d20 must reach the target's guard, and blows wear down vigour."""

from typing import Annotated

from pydantic import Field

from affray import (
    ENGAGES,
    FATE,
    Attack,
    Blow,
    Combatant,
    Context,
    Dice,
    Fate,
    Moment,
    Order,
    Plugin,
    Profile,
    Recovery,
    Sheet,
    Soldier,
    approach,
    choose_foe,
    foreign,
    hooks,
    message,
    profile_of,
    strike,
    take_turn,
    within,
)


class Fighter(Sheet):
    """The keys of a `[[combatant]]`. The defaults are the ordinary soldier's."""

    guard: Annotated[int, Field(ge=1, le=20)] = 11
    vigour: Annotated[int, Field(ge=1, le=1000)] = 10
    blow: Dice = "1d6"

    def summary(self) -> str:
        """Return what `status` shows beside the name."""
        return message("guard {guard}, blow {blow}", guard=self.guard, blow=self.blow)


# He hits his twin on 10 faces of 20, for 3.5 on average, and needs 3.3 hits to wear down 10 vigour.
# That is 11.6 points in all, so the last blow wastes 1.6: nine tenths of a round's worth.
SOLDIER = Soldier({}, rounds=6.6, harm=1.75, points=11.6, excess=0.9, run=20)

plugin = Plugin(
    "sparring", "A d20 against guard, and a d6 off vigour.", api=1, sheet=Fighter, soldier=SOLDIER
)

FULL_VIGOUR = plugin.track("full_vigour", 0, lasting=True)
VIGOUR = plugin.track("vigour", 0, shown=True, out_of=FULL_VIGOUR, health=True, lasting=True)

CLOSES = plugin.wording("closes", "{actor} closes on {target}.")
HITS = plugin.wording("hits", "{actor} hits {target}.")
MISSES = plugin.wording("misses", "{actor} misses {target}.")
LOSES = plugin.wording("loses", "{target} loses {amount} vigour.", aside="{left} left")
FALLS = plugin.wording("falls", "{target} falls.")
REGAINS = plugin.wording("regains", "{target} regains {amount} vigour.")

initiative = plugin.rule("initiative", "Each side rolls a d6, and the higher acts first.", topic="initiative")
attacks = plugin.rule("attacks", "A d20 must reach the target's guard.", topic="attacks", essential=True)
vigour = plugin.rule("vigour", "Nobody stands without vigour.", topic="harm", essential=True)


@initiative.on(hooks.initiative)
def roll_initiative(ctx: Context) -> bool:
    for side in ctx.sides:
        roll = ctx.roll("d6", message("initiative"), by=side)
        ctx.allies(side).each(take_turn(), Moment.TURN, tick=-roll)
    return True


@attacks.on(hooks.tactic)
def attack_somebody(ctx: Context) -> Order | None:
    foe = choose_foe(ctx)
    return Order("attack", foe) if foe else None


@attacks.on(hooks.movement)
def pace(ctx: Context, who: Combatant, gait: str) -> float:
    return 20 if gait == "run" else 10


@attacks.action("attack", any_game=True)
def attack(ctx: Context, order: Order) -> None:
    """Close with a foe, or strike one who is in reach."""
    if within(ctx, ctx.actor, order.target):
        ctx.set(ctx.actor, ENGAGES, order.target)
        ctx.then(strike(Attack(tags=frozenset(["melee"]))))
    else:
        approach(ctx, ctx.actor, order.target, hooks.movement(ctx, ctx.actor, "walk") or 0)
        ctx.say(CLOSES)


@attacks.on(hooks.attack)
def roll_to_hit(ctx: Context, attack: Attack) -> list[Blow]:
    me, foe = ctx.actor, ctx.target
    guard = 21 - round(10 / profile_of(ctx, foe).defence) if foreign(me, foe) else foe.sheet(Fighter).guard
    modifiers = ctx.modifiers("to hit", me, foe, tags=attack.tags)
    hit = ctx.check("d20", message("to hit"), min(guard, 20), modifiers)
    if not hit:
        ctx.say(MISSES)
        return []
    amount = ctx.roll(me.sheet(Fighter).blow, message("damage"), ctx.modifiers("damage", me, foe, after=hit))
    ctx.say(HITS)
    return [Blow(max(amount, 1), attack.tags)]


@vigour.at(Moment.OPENING, each=True)
def begin_fresh(ctx: Context) -> None:
    for track in (FULL_VIGOUR, VIGOUR):
        ctx.set(ctx.actor, track, ctx.actor.sheet(Fighter).vigour)


@vigour.on(hooks.damage)
def lose_vigour(ctx: Context, blow: Blow) -> bool:
    who = ctx.target
    ctx.add(who, VIGOUR, -blow.amount)
    ctx.say(LOSES, amount=blow.amount, left=VIGOUR.of(who))
    if not ctx.has(who, VIGOUR) and ctx.standing(who):
        ctx.set(who, FATE, Fate.DOWN)
        ctx.say(FALLS)
    return True


@vigour.on(hooks.recovery)
def regain_vigour(ctx: Context, recovery: Recovery) -> bool:
    who = ctx.target
    missing = ctx.gap((who, FULL_VIGOUR), (who, VIGOUR))
    amount = max(min(recovery.points + recovery.minutes // 60, missing), 0)
    ctx.add(who, VIGOUR, amount)
    ctx.say(REGAINS, amount=amount)
    if ctx.has(who, VIGOUR) and ctx.get(who, FATE) is Fate.DOWN:
        ctx.set(who, FATE, Fate.STANDING)
    return True


@vigour.on(hooks.profile)
def describe(ctx: Context, who: Combatant) -> Profile:
    sheet = who.sheet(Fighter)
    return Profile(defence=10 / (21 - sheet.guard), stamina=sheet.vigour / 10, points=sheet.vigour)
