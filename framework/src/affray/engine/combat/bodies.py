"""A combatant that stands for many bodies: what reaches several of them, and what all of them do."""

from affray import hookspecs
from affray.engine.contexts.base import Context
from affray.engine.model.agenda import Call
from affray.engine.model.tracks import BODIES
from affray.engine.plugins.host import HOST


@HOST.step()
def on_each_body(ctx: Context, call: Call, number: int | None = None) -> None:
    """A step reaches so many of the target's bodies, or all. For an individual it is simply run."""
    if not (ctx.has(ctx.target, BODIES, 2) and hookspecs.reach_bodies(ctx, call, number)):
        ctx.then(call)


@HOST.step()
def by_each_body(ctx: Context, call: Call) -> None:
    """All of the actor's bodies take a step, such as a spell's effect. For an individual it is simply run."""
    if not (ctx.has(ctx.actor, BODIES, 2) and hookspecs.act_together(ctx, call)):
        ctx.then(call)
