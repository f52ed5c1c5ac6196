"""Whom the tactic attacks."""

from collections.abc import Iterator

from affray import hookspecs
from affray.engine.combat.conditions import fell
from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import ALOFT, FLANKING, HIDDEN, QUARRY, REAR, Fate
from affray.engine.model.values import Order
from affray.engine.plugins.host import HOST
from affray.engine.space.distances import REACH, within
from affray.engine.space.frontage import BLOWS_FACED, FRONT_LINE, LINE, has_room, most_attackers, surrounded

HAS_MET_IMMUNITY = HOST.track("has_met_immunity", False)
PROVED_IMMUNE = HOST.track("proved_immune", False)

GIVES_UP = HOST.wording(
    "cannot_harm",
    "{actor} can harm none of the foes, and leaves the fight.",
    several="{actor} can harm none of the foes, and leave the fight.",
)


def note_immunity(ctx: Context) -> None:
    """The actor's blow has done nothing to a foe of another game, whose immunities no tactic can know beforehand."""
    ctx.set(ctx.actor, HAS_MET_IMMUNITY, True)
    ctx.set(ctx.target, PROVED_IMMUNE, True)


def choose_foe(ctx: Context, among: Crowd | None = None, *, melee: bool = True) -> Combatant:
    """Choose the actor's target by its tactic (`same`, `random` or `weakest`), or `NOBODY`.

    For `melee`, foes in contact come before others, the front rank before the rear, and those whom there is
    room to strike before the rest. The hidden are chosen only when no other foe stands.
    """
    me, foes = ctx.actor, ctx.foes() if among is None else among
    if some_hidden := _some_are_hidden(ctx) if ctx.overlooking_hidden is None else ctx.overlooking_hidden:
        foes = foes.where(HIDDEN, False)
    if has_learnt := ctx.get(me, HAS_MET_IMMUNITY) and bool(foes.where(PROVED_IMMUNE, False)):
        foes = foes.where(PROVED_IMMUNE, False)
    if me.targeting == "same":
        quarry = ctx.get(me, QUARRY)
        kept = ctx.standing(quarry) and quarry.side is not me.side
        if (
            kept
            and ((among is None and not (some_hidden or has_learnt)) or foes.only(quarry))
            and (not melee or _worth_following(ctx, quarry, foes))
        ):
            return quarry
    crowds = _by_preference(ctx, foes) if melee else iter([foes])
    foe = next(filter(None, (_pick(ctx, crowd) for crowd in crowds)), NOBODY)
    if melee and foe and surrounded(ctx, me, foe):
        free = foes.lacking(BLOWS_FACED, most_attackers(ctx, me, foe))
        foe = next(filter(None, (_pick(ctx, crowd) for crowd in _by_preference(ctx, free))), foe)
    if foe and me.targeting == "same":
        ctx.set(me, QUARRY, foe)
    return foe


def _some_are_hidden(ctx: Context) -> bool:
    """Tell whether the actor has both foes who are hidden and foes who are not."""
    return bool(ctx.foes().where(HIDDEN, True) and ctx.foes().where(HIDDEN, False))


def tactics_order(ctx: Context) -> Order | None:
    """Ask the tactic what the actor does. It knows of hidden foes only when no other stands."""
    if ctx.get(ctx.actor, HAS_MET_IMMUNITY) and ctx.foes() and not ctx.foes().where(PROVED_IMMUNE, False):
        if fell(ctx, ctx.actor, Fate.FLED):
            ctx.say(GIVES_UP)
        return None
    ctx.overlooking_hidden = _some_are_hidden(ctx)
    try:
        return hookspecs.tactic(ctx)
    finally:
        ctx.overlooking_hidden = None


def _by_preference(ctx: Context, foes: Crowd) -> Iterator[Crowd]:
    me = ctx.actor
    reachable = foes if ctx.has(me, ALOFT) else foes.lacking(ALOFT)
    near = reachable.within(REACH, me)
    if ctx.get(me, FLANKING):
        yield near.where(FLANKING, False).where(REAR, True)
    if ctx.scene.encounter.narrow:
        yield near.where(LINE, FRONT_LINE)
    for crowd in (near, reachable):
        yield crowd.where(REAR, False)
        yield crowd
    yield foes.having(ALOFT)


def _pick(ctx: Context, crowd: Crowd) -> Combatant:
    foe = crowd.pick()
    if foe and ctx.actor.targeting == "weakest" and (health := ctx.rulebook.plugins[foe.system].health):
        # Health means nothing across systems, so the pick has settled which one to compare in.
        return crowd.of_system(foe.system).least(health)
    return foe


def _worth_following(ctx: Context, quarry: Combatant, foes: Crowd) -> bool:
    if within(ctx, ctx.actor, quarry):
        return has_room(ctx, ctx.actor, quarry)
    return not foes.within(REACH, ctx.actor) and not ctx.has(quarry, ALOFT)
