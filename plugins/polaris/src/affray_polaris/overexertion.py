"""Effort makes a wound worse. The game says which wounds it can; when, and the test, are ours."""

from affray import NOBODY, Context, Moment, message
from affray_polaris.body import CRITICAL, LIGHT, MODERATE, SERIOUS, WOUNDS
from affray_polaris.d20 import attempt
from affray_polaris.sheet import sheet_of
from affray_polaris.state import alive
from affray_polaris.system import plugin
from affray_polaris.wounds import aggravate, worst_wounds

MODIFIERS = {LIGHT: +7, MODERATE: +5, SERIOUS: +3, CRITICAL: 0}

overexertion = plugin.rule(
    "overexertion",
    "A sprint, a charge, a fight before a wound has healed, or two days without rest may worsen it.",
)

MENDING = plugin.track("mending", False)
"""Has wounds from before this fight or from before today, and has not fought with them yet."""

STRAINS = plugin.wording("strains", "The effort tears at the wound to {actor}'s {location}.")
BEARS_UP = plugin.wording("bears_up", "The wound to {actor}'s {location} stands the effort.")


def exert(ctx: Context) -> None:
    """Have an effort of the actor's try their worst wound, once the steps already queued are over."""
    if ctx.uses(overexertion):
        ctx.then(strain(), target=NOBODY)


def fight_on_old_wounds(ctx: Context) -> None:
    """The actor attacks. The first time since their wounds began to mend, that is an effort."""
    if ctx.get(ctx.actor, MENDING):
        exert(ctx)


@plugin.step(always=True)
def strain(ctx: Context) -> None:
    me = ctx.actor
    ctx.set(me, MENDING, False)
    if not (alive(ctx, me) and (worst := worst_wounds(ctx, me))):
        return
    location = max(worst, key=worst.__getitem__)
    if (severity := worst[location]) not in MODIFIERS:
        return
    reason = message("{wound} wound", wound=WOUNDS[severity].label)
    given = [overexertion.modifier(MODIFIERS[severity], reason)] if MODIFIERS[severity] else []
    if attempt(ctx, me, "overexertion", sheet_of(me).levels["CON"], given=given):
        ctx.say(BEARS_UP, location=location)
    else:
        ctx.say(STRAINS, location=location)
        aggravate(ctx, location, severity)


@overexertion.at(Moment.OPENING, each=True)
def come_wounded(ctx: Context) -> None:
    # Later, because what a character carries from the last fight is not yet in place.
    ctx.later(note_old_wounds(), Moment.OPENING)


@plugin.step()
def note_old_wounds(ctx: Context) -> None:
    if worst_wounds(ctx, ctx.actor):
        ctx.set(ctx.actor, MENDING, True)
