"""Living without an arm or a leg. The game says that the limb is lost for good; the figures are ours."""

from affray import Combatant, Context, Modifier, Occasion, Order, hooks, message
from affray_polaris.body import ARMS, LEFT_ARM, LEGS, RIGHT_ARM
from affray_polaris.gear import SHIELDS, Shield, Weapon
from affray_polaris.sheet import sheet_of
from affray_polaris.state import LOST
from affray_polaris.system import plugin
from affray_polaris.tables import ATHLETIC_SKILLS
from affray_polaris.wounds import wounded

lost_limbs = plugin.rule("lost_limbs", "A lost arm holds nothing, and a lost leg allows only slow pace.")


@lost_limbs.on(wounded)
def touch_the_limb(ctx: Context, location: str, severity: int) -> None:
    """Change nothing, for speed: the simulator traces every attack anew when a track that it reads is first written.

    That costs little at the first scratch, and half the run at the first limb lost.
    """
    if location in LOST:
        ctx.add(ctx.actor, LOST[location], 1)
        ctx.add(ctx.actor, LOST[location], -1)


def lacking(ctx: Context, who: Combatant, *limbs: str) -> int:
    """Count those of some limbs that somebody has lost."""
    return sum(ctx.has(who, LOST[limb]) for limb in limbs) if ctx.uses(lost_limbs) else 0


def can_hold(ctx: Context, who: Combatant, weapon: Weapon) -> bool:
    """Tell whether somebody has the hands that a weapon takes."""
    return not weapon.hands or weapon.hands + lacking(ctx, who, *ARMS) <= len(ARMS)


def shield_of(ctx: Context, who: Combatant) -> Shield | None:
    """Return somebody's shield, unless they lack the arm for it or need that arm for a weapon."""
    size = sheet_of(who).shield
    return SHIELDS[size] if size and not lacking(ctx, who, *ARMS) else None


@lost_limbs.modifies("to hit", "defence", "first aid", "care")
def short_of_an_arm(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if lacking(ctx, who, RIGHT_ARM):
        return lost_limbs.modifier(-5, message("no right arm"))
    if occasion.purpose in ("first aid", "care") and lacking(ctx, who, LEFT_ARM):
        return lost_limbs.modifier(-5, message("no left arm"))
    return None


@lost_limbs.modifies("to hit", "defence", "test")
def short_of_a_leg(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    each = -3 if "melee" in occasion.tags else -5 if occasion.tags & ATHLETIC_SKILLS else 0
    if not (each and (legs := lacking(ctx, who, *LEGS))):
        return None
    return lost_limbs.modifier(each * legs, message("one leg" if legs == 1 else "no legs"))


@lost_limbs.on(hooks.refusal)
def too_few_hands(ctx: Context, order: Order) -> str | None:
    if order.get("hands") and lacking(ctx, ctx.actor, *ARMS):
        return message("that takes two arms")
    by_hand = order.get("grapple") or order.action in ("stabilise", "treat", "reload", "unjam")
    return message("that takes an arm") if by_hand and lacking(ctx, ctx.actor, *ARMS) == len(ARMS) else None
