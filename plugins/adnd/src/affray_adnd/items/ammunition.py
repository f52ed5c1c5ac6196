"""Counted ammunition, and arrows that are magical or silver."""

from collections.abc import Sequence

from affray import Attack, Blow, Check, Combatant, Context, Recovery, given_order, hooks, message
from affray_adnd import seams
from affray_adnd.effects.wards import weapon_too_weak
from affray_adnd.game import plugin
from affray_adnd.gear import Weapon
from affray_adnd.items.item import Item
from affray_adnd.labels import label
from affray_adnd.sheet import AdndSheet
from affray_adnd.to_hit import blow_with, weapon_of

SHOT = "shot: "
"""Begins the tag that names an attack's ammunition."""
_MISSILE = frozenset(["missile"])

LYING_ABOUT = plugin.track("lying_about", tuple[tuple[str, int], ...](), lasting=True)
"""The ammunition that can be picked up again, each name with its number in halves."""

RUNS_OUT = plugin.wording("runs_out", "{actor} has nothing left for the {weapon}.", vague="")
LOOSES = plugin.wording("looses", "{actor} uses one of the {item}.", vague="", detail=True)
PICKS_UP = plugin.wording("picks_up", "{target} recovers ammunition: {item} ×{n}.", vague="")

ammunition = plugin.rule(
    "ammunition",
    "A shot spends what the sheet counts. Afterwards half of the misses are recovered, and all that was thrown.",
    topic="ammunition",
)


def loaded(weapon: Weapon, item: Item | None) -> Weapon:
    """Return a launcher with the plus and the material of its ammunition added."""
    if not (item and item.special and item.weapon):
        return weapon
    damage = (weapon.damage, weapon.large)
    # A printed figure takes no plus, so the arrow's own goes into its dice.
    if weapon.printed and item.weapon.plus:
        damage = (f"{weapon.damage}{item.weapon.plus:+}", f"{weapon.large}{item.weapon.plus:+}")
    plus, kinds = weapon.plus + item.weapon.plus, weapon.kinds | item.weapon.kinds
    return weapon._replace(damage=damage[0], large=damage[1], plus=plus, kinds=kinds)


def _fitting(who: Combatant, weapon: Weapon) -> list[Item]:
    sheet = who.sheet(AdndSheet)
    if not (sheet.items and weapon.shots):
        return []
    last = weapon.name.rpartition(" ")[2].replace("longbow", "bow").replace("shortbow", "bow")
    fit = [each for each in sheet.items if last in each.fits and (weapon.launched or weapon.name == last)]
    return sorted(fit, key=lambda each: (each.special, each.weapon.plus if each.weapon else 0))


def _is_left(ctx: Context, item: Item) -> bool:
    return not item.counted or ctx.has(ctx.actor, item.supply.left)


def _choice(ctx: Context, weapon: Weapon, foe: Combatant) -> tuple[Item | None, bool]:
    """Return what the actor shoots next, if the sheet names it, and whether there is anything to shoot.

    It is what the order names, or else the plainest that can harm the foe.
    """
    if not (fit := _fitting(ctx.actor, weapon)) or not ctx.uses(ammunition):
        return None, True
    left = [each for each in fit if _is_left(ctx, each)]
    order = given_order(ctx) if any(each.special for each in fit) else None
    if named := next((each for each in left if order and each.name == order.get("item")), None):
        return named, True
    # With no count of plain ones, there are always enough.
    options: list[Item | None] = [*[None] * all(each.special for each in fit), *left]
    for each in options:
        shot = loaded(weapon, each)
        if not (
            foe and weapon_too_weak(ctx, foe, blow_with(ctx.actor, Attack(shot.name, _MISSILE), shot, 1))
        ):
            return each, True
    return (options[0], True) if options else (None, False)


def as_shot(ctx: Context, weapon: Weapon, foe: Combatant) -> Weapon:
    """Return a weapon as the actor would load it against a foe."""
    return loaded(weapon, _choice(ctx, weapon, foe)[0]) if weapon.launched else weapon


@ammunition.on(seams.cannot_shoot)
def out_of_ammunition(ctx: Context, weapon: Weapon, named: str) -> str | None:
    if named and not any(each.name == named and _is_left(ctx, each) for each in _fitting(ctx.actor, weapon)):
        return message("there is none left for the {weapon}", weapon=label(weapon.name))
    fit = _fitting(ctx.actor, weapon)
    if all(each.special for each in fit) or any(_is_left(ctx, each) for each in fit):
        return None
    return message("there is none left for the {weapon}", weapon=label(weapon.name))


@ammunition.on(hooks.attack, first=True)
def spend_a_missile(ctx: Context, attack: Attack) -> Sequence[Blow] | None:
    me = ctx.actor
    if not me.sheet(AdndSheet).items or "missile" not in attack.tags or _shot_with(attack):
        return None
    weapon = weapon_of(me, attack)
    item, able = _choice(ctx, weapon, ctx.target)
    if not able:
        ctx.say(RUNS_OUT, weapon=label(weapon.name))
        return []
    if not item:
        return None
    if item.counted:
        ctx.use_up(me, item.supply)
    if item.special:
        ctx.say(LOOSES, item=item.name)
    return hooks.attack(ctx, Attack(attack.weapon, attack.tags | {SHOT + item.name}, loaded(weapon, item)))


def _shot_with(attack: Attack) -> str:
    return next((tag.removeprefix(SHOT) for tag in attack.tags if tag.startswith(SHOT)), "")


@ammunition.on(seams.attacked)
def where_it_falls(ctx: Context, attack: Attack, roll: Check) -> None:
    # Nothing is picked up within a fight, so the simulator need not know.
    if ctx.narrated and (name := _shot_with(attack)):
        lying = dict(ctx.get(ctx.actor, LYING_ABOUT))
        lying[name] = lying.get(name, 0) + (2 if "thrown" in attack.tags else int(not roll))
        ctx.set(ctx.actor, LYING_ABOUT, tuple(sorted(lying.items())))


@ammunition.on(seams.time_passes)
def pick_up(ctx: Context, recovery: Recovery) -> None:
    who = ctx.target
    if not (recovery.minutes and (lying := dict(ctx.get(who, LYING_ABOUT)))):
        return
    ctx.set(who, LYING_ABOUT, ())
    for item in who.sheet(AdndSheet).items:
        if item.counted and (number := lying.get(item.name, 0) // 2):
            ctx.add(who, item.supply.left, number)
            ctx.say(PICKS_UP, item=item.name, n=number)
