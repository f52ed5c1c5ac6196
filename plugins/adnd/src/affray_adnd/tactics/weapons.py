"""Which weapon is worth using on a foe, and which foe is worth attacking."""

from affray import (
    ALOFT,
    REACH,
    REAR,
    Attack,
    Combatant,
    Context,
    Order,
    choose_foe,
    first_allowed,
    has_room,
    traced_apart,
)
from affray_adnd.effects.regeneration import regeneration_of, stays_wounded_by
from affray_adnd.effects.ruin import usable
from affray_adnd.effects.wards import weapon_too_weak
from affray_adnd.game import HELPLESS, SWALLOWED, SYSTEM, first_condition
from affray_adnd.gear import Weapon
from affray_adnd.immunity import NeedsWeapon, influences, share_felt
from affray_adnd.items.ammunition import as_shot
from affray_adnd.routines import MELEE, active_foes
from affray_adnd.sheet import AdndSheet
from affray_adnd.to_hit import blow_with, with_any_spell

_MISSILE = frozenset(["missile"])


def any_weapon_will_do(ctx: Context, foe: Combatant) -> bool:
    """Tell whether one weapon is as good as another against a foe."""
    if foe.system != SYSTEM:
        return True
    return not (influences(ctx, foe) or foe.sheet(AdndSheet).always(NeedsWeapon) or regeneration_of(foe))


def _effect_of(ctx: Context, weapon: Weapon, foe: Combatant) -> float:
    """Return how much a point of the actor's damage with a weapon counts against a foe."""
    weapon = as_shot(ctx, usable(ctx, ctx.actor, weapon), foe)
    blow = blow_with(ctx.actor, Attack(weapon.name, MELEE if weapon.melee else _MISSILE), weapon, 1)
    blow = with_any_spell(ctx, weapon, blow)
    if weapon_too_weak(ctx, foe, blow):
        return 0
    return share_felt(ctx, foe, blow) * (2 if stays_wounded_by(foe, blow) else 1)


def can_harm(ctx: Context, weapon: Weapon, foe: Combatant) -> bool:
    """Tell whether the actor's blows with a weapon would do a foe any harm."""
    return any_weapon_will_do(ctx, foe) or _effect_of(ctx, weapon, foe) > 0


def best_weapon(ctx: Context, foe: Combatant) -> str | None:
    """Return the name of the actor's best melee weapon against a foe: empty for the usual, None if none harms."""
    sheet = ctx.actor.sheet(AdndSheet)
    if any_weapon_will_do(ctx, foe):
        return ""
    worths = {"": sum(_effect_of(ctx, each, foe) * each.mean for each in sheet.routine)}
    if all(_effect_of(ctx, each, foe) == 1 for each in sheet.routine) and not regeneration_of(foe):
        return ""
    worths |= {each.name: _effect_of(ctx, each, foe) * each.mean for each in sheet.weapons if each.melee}
    best = max(worths, key=worths.__getitem__)
    changes = best and _effect_of(ctx, sheet.arms[best], foe) > max(
        (_effect_of(ctx, each, foe) for each in sheet.routine), default=0
    )
    return best if changes else "" if worths[""] else None


def shot_at(ctx: Context, foe: Combatant) -> Order | None:
    """Return an order to shoot at a foe, if a missile can harm them. A hand weapon is thrown only at a flier."""
    missiles = ctx.actor.sheet(AdndSheet).missiles
    fit = (each for each in missiles if (not each.melee or ctx.has(foe, ALOFT)) and can_harm(ctx, each, foe))
    return first_allowed(ctx, *(Order.to("shoot", foe, weapon=each.name) for each in fit))


def has_weapon_to_harm(ctx: Context, foe: Combatant) -> bool:
    """Tell whether any weapon of the actor's would harm a foe."""
    sheet = ctx.actor.sheet(AdndSheet)
    return any_weapon_will_do(ctx, foe) or any(
        _effect_of(ctx, each, foe) for each in (*sheet.routine, *sheet.weapons, *sheet.missiles)
    )


@traced_apart
def pick_foe(ctx: Context) -> Combatant:
    """Choose a foe, passing over the swallowed, the helpless while others fight, and those whom no weapon harms."""
    me, foe = ctx.actor, choose_foe(ctx)
    if foe and ctx.has(foe, SWALLOWED):
        foe = choose_foe(ctx, ctx.foes().lacking(SWALLOWED))
    if foe and first_condition(ctx, foe, HELPLESS) and (other := choose_foe(ctx, active_foes(ctx))):
        foe = other if has_room(ctx, me, other) else foe
    if not foe or has_weapon_to_harm(ctx, foe):
        return foe
    others = ctx.foes().lacking(SWALLOWED).without(foe)
    crowds = (others.within(REACH, me).where(REAR, False), others)
    fit = [each for crowd in crowds for each in crowd if has_weapon_to_harm(ctx, each)]
    return next((each for each in fit if has_room(ctx, me, each)), fit[0] if fit else foe)
