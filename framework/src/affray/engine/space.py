"""Where combatants stand: metres along one axis, a rank, and who engages whom. There is no grid."""

from affray.engine.agenda import Call
from affray.engine.context import Context
from affray.engine.crowd import Crowd
from affray.engine.host import HOST
from affray.engine.roster import NOBODY, Combatant
from affray.engine.tracks import BODIES, CAUGHT, ENGAGES, POSITION, QUARRY, REAR

REACH = 3.0
"""Metres within which two combatants are in contact."""


def distance(ctx: Context, one: Combatant, other: Combatant) -> float:
    """Return the metres between two combatants. `within` is quicker to simulate where it will do."""
    return abs(ctx.gap((one, POSITION), (other, POSITION))) / 100


def within(ctx: Context, one: Combatant, other: Combatant, metres: float = REACH) -> bool:
    """Tell whether two combatants are no further apart than a distance: by default, in contact."""
    here, there, beyond = (one, POSITION), (other, POSITION), round(metres * 100) + 1
    return not (ctx.exceeds(here, there, beyond) or ctx.exceeds(there, here, beyond))


def approach(ctx: Context, who: Combatant, target: Combatant, metres: float) -> bool:
    """Move up to a distance towards somebody, leaving any melee, and tell whether that ends in contact."""
    ctx.set(who, ENGAGES, NOBODY)
    if within(ctx, who, target, metres):
        ctx.copy(who, POSITION, (target, POSITION))
        return True
    ahead = ctx.exceeds((target, POSITION), (who, POSITION))
    ctx.add(who, POSITION, round(metres * 100) * (1 if ahead else -1))
    return within(ctx, who, target)


def withdraw(ctx: Context, who: Combatant, metres: float) -> None:
    """Move a distance towards the side's own end of the field, leaving any melee."""
    ctx.set(who, ENGAGES, NOBODY)
    ctx.add(who, POSITION, round(metres * 100) * who.side.home)


def engaging(ctx: Context, who: Combatant) -> Crowd:
    """Return the foes who are fighting somebody hand to hand."""
    return ctx.foes(who).where(ENGAGES, who).within(REACH, who)


def engaged(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is in a melee, as attacker or as attacked."""
    foe = ctx.get(who, ENGAGES)
    return (ctx.standing(foe) and within(ctx, who, foe)) or bool(engaging(ctx, who))


def choose_foe(ctx: Context, among: Crowd | None = None, *, melee: bool = True) -> Combatant:
    """Choose the actor's target by its tactic (`same`, `random` or `weakest`), or `NOBODY`.

    For `melee`, foes in contact come before others, and the front rank before the rear.
    """
    me, foes = ctx.actor, ctx.foes() if among is None else among
    if me.targeting == "same":
        quarry = ctx.get(me, QUARRY)
        kept = ctx.standing(quarry) and quarry.side is not me.side
        if (
            kept
            and (among is None or among.only(quarry))
            and (not melee or _worth_following(ctx, quarry, foes))
        ):
            return quarry
    crowds = [foes]
    if melee:
        near = foes.within(REACH, me)
        crowds = [near.where(REAR, False), near, foes.where(REAR, False), foes]
    for crowd in crowds:
        if foe := crowd.pick():
            if me.targeting == "same":
                ctx.set(me, QUARRY, foe)
            elif me.targeting == "weakest" and (health := ctx.rulebook.plugins[foe.system].health):
                # Health means nothing across systems, so the pick has settled which one to compare in.
                return crowd.of_system(foe.system).least(health)
            return foe
    return NOBODY


def _worth_following(ctx: Context, quarry: Combatant, foes: Crowd) -> bool:
    return within(ctx, ctx.actor, quarry) or not foes.within(REACH, ctx.actor)


def cover(ctx: Context, centre: Combatant, square_metres: float, call: Call) -> None:
    """Run a step with each victim of an area as its target.

    The area covers one body for each 4 m² (the encounter's `area_per_body`): first the one at its centre,
    then others in contact with that one, at random. The actor and its side's rear rank are spared.
    """
    bodies = max(int(square_metres / ctx.scene.encounter.area_per_body), 1)
    ctx.then(_catch(bodies, call), target=centre)
    ctx.then(_release(), target=NOBODY)


@HOST.step()
def _catch(ctx: Context, bodies: int, call: Call) -> None:
    centre = ctx.target
    if ctx.has(centre, CAUGHT):
        victim = ctx.everyone().within(REACH, centre).lacking(CAUGHT).without(ctx.actor).pick()
    else:
        victim = centre
    if not victim:
        return
    if victim is not centre and victim.side is ctx.actor.side and ctx.get(victim, REAR):
        ctx.set(victim, CAUGHT, 1)
        ctx.then(_catch(bodies, call))
        return
    caught = bodies if ctx.has(victim, BODIES, bodies) else max(ctx.get(victim, BODIES), 1)
    ctx.set(victim, CAUGHT, caught)
    ctx.then(call, target=victim)
    if bodies > caught:
        ctx.then(_catch(bodies - caught, call))


@HOST.step()
def _release(ctx: Context) -> None:
    ctx.everyone().and_fallen().having(CAUGHT).each(_uncatch())


@HOST.step()
def _uncatch(ctx: Context) -> None:
    ctx.set(ctx.actor, CAUGHT, 0)
