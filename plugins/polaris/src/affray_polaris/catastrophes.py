"""What goes wrong when a test in combat fails by 15 or more."""

from affray import BODIES, REACH, Blow, Combatant, Context, Modifier, Moment, Occasion, deal, inflict, message
from affray_polaris.d20 import Result
from affray_polaris.damage import Impact, roll_damage
from affray_polaris.sheet import BARE_HANDS, Character, sheet_of
from affray_polaris.state import ACTIONS, BLINDED, BUSY, PRONE
from affray_polaris.system import plugin
from affray_polaris.weapons import DROPPED, JAMMED, ruin

catastrophes = plugin.rule("catastrophes", "Failing an attack or a defence by 15 rolls a mishap on a d10.")

EXPOSED = plugin.condition("exposed")
CONFUSED = plugin.condition("confused")

BURST_GUN = Blow(0, detail=Impact("right arm"), kinds=frozenset(["fire", "piercing"]), source="weapon")

MISHAP = plugin.wording("catastrophe", "Catastrophe! {actor} fumbles, but comes to no harm.", notable=True)


def risk_catastrophe(ctx: Context, result: Result, who: Combatant, foe: Combatant, weapon: str) -> None:
    """Follow a test in combat with its catastrophe, if it was one."""
    if result.catastrophe and ctx.uses(catastrophes):
        ctx.then(catastrophe(weapon), actor=who, target=foe)


@plugin.step(always=True)
def catastrophe(ctx: Context, name: str) -> None:
    me, weapon = ctx.actor, sheet_of(ctx.actor).arms[name]
    told = MISHAP.template
    # One file's mishap must not disarm, expose or floor a whole unit.
    alone = not ctx.has(me, BODIES, 2)
    match ctx.roll("d10", message("catastrophe")):
        case 1:
            inflict(ctx, me, BUSY, 1)
            told = message("Catastrophe! {actor} is thrown off, and loses the next action.")
        case 2 if alone and weapon.gun:
            ctx.set(me, JAMMED, ctx.get(me, JAMMED) | {name})
            told = message("Catastrophe! {actor} jams the {weapon}.")
        case 2 if alone and name != BARE_HANDS:
            ctx.set(me, DROPPED, 1)
            told = message("Catastrophe! {actor} drops the {weapon}.")
        case 3:
            others = ctx.everyone().without(me).without(ctx.target)
            others = others.within(REACH, me) if weapon.melee else others
            if nearest := others.nearest(ctx.target):
                bystander = others.within(0, nearest).pick()
                tags = frozenset(["melee" if weapon.melee else "missile"])
                ctx.then(roll_damage(name, tags, "", ()), target=bystander)
                told = message("Catastrophe! {actor} catches somebody else.")
        case 4 if weapon.melee and weapon.blade:
            amount = max(ctx.roll(weapon.dice, message("damage")), 0)
            ctx.then(deal(weapon.blow._replace(amount=amount, tags=frozenset(["melee"]))), target=me)
            told = message("Catastrophe! {actor} is cut by the {weapon}.")
        case 5 if alone:
            ctx.add(me, EXPOSED, 1)
            ctx.later(recover_guard(), Moment.END, rounds=1)
            told = message("Catastrophe! {actor} is left wide open.")
        case 6:
            inflict(ctx, me, CONFUSED, 2)
            told = message("Catastrophe! {actor} is confused.")
        case 7 if weapon.gun:
            if alone:
                ruin(ctx, me, weapon)
            ctx.then(deal(BURST_GUN._replace(amount=ctx.roll("2d10", message("damage")))), target=me)
            told = message("Catastrophe! {actor} has the {weapon} blow up.")
        case 8:
            told = message("Catastrophe! {actor} has a device fail, of the game master's choice.")
        case 9:
            inflict(ctx, me, BLINDED, 1)
            told = message("Catastrophe! {actor} is blinded for a round.")
        case 10 if alone:
            ctx.set(me, PRONE, 1)
            told = message("Catastrophe! {actor} trips and falls.")
    ctx.say(MISHAP._replace(template=told), weapon=weapon.label)


@plugin.step(always=True)
def recover_guard(ctx: Context) -> None:
    if ctx.has(ctx.actor, EXPOSED):
        ctx.add(ctx.actor, EXPOSED, -1)


@catastrophes.modifies(*ACTIONS)
def confused(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return catastrophes.modifier(-5, message("confused")) if ctx.has(who, CONFUSED) else None


@catastrophes.modifies("to hit")
def wide_open(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    exposed = occasion.other.has(Character) and ctx.has(occasion.other, EXPOSED)
    return catastrophes.modifier(5, message("target exposed")) if exposed else None
