"""Reminds the game master of what a foe's sheet holds and no rule plays, when it comes to matter."""

from affray.engine.contexts.base import Context
from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import Track
from affray.engine.plugins.host import HOST
from affray.messages import joined

AS_IT_ACTS = HOST.track("reminded_as_it_acts", False)
AS_IT_IS_HURT = HOST.track("reminded_as_it_is_hurt", False)

NOT_PLAYED = HOST.wording(
    "not_played",
    "Not played, and yours to apply for {who}: {what}.",
    secret=True,
    several="Not played, and yours to apply for {who}: {what}.",
)


def remind(ctx: Context, who: Combatant, occasion: Track[bool]) -> None:
    """Remind the game master, once for each occasion. Players keep track of their own sheets."""
    if not ctx.narrated or not (what := ctx.scene.not_played(who)) or who.side in ctx.scene.players:
        return
    if not ctx.get(who, occasion):
        ctx.set(who, occasion, True)
        ctx.say(NOT_PLAYED, who=who, what=joined(what, "; "))
