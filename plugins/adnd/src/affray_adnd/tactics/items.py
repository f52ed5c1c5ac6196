"""When an item is worth using up."""

from affray import FATE, Combatant, Context, Fate, Order, engaged, first_allowed, traced_apart, within
from affray_adnd.casting import mean_of, tactics_use
from affray_adnd.effects.damage import blow_of
from affray_adnd.effects.healing import Heal
from affray_adnd.effects.regeneration import stays_wounded_by
from affray_adnd.game import FOOT, HELPLESS, HP, MAX_HP, PETRIFIED, POISONED, SYSTEM, first_condition
from affray_adnd.items.item import Item, ItemPower
from affray_adnd.sheet import AdndSheet
from affray_adnd.tactics.powers import HITS, is_timely, undoes, worth_aimed, worth_of_blows
from affray_adnd.tactics.weapons import has_weapon_to_harm

MUCH_BETTER = 1.5
"""How many times better than a round of blows an item must be."""
HARD = {"charges": 0.5, "": 1.0}
"""A fight is worth charges, or something that is used only once, when the foes have this share of a side's levels."""
GOOD_THROW = 20
"""In feet."""
WORTH_KILLING = 5
"""Nothing is spent on one foe who has fewer hit points."""


def _order(power: ItemPower, target: Combatant) -> Order:
    return tactics_use("use", power, target, "item")


def _left(ctx: Context) -> list[tuple[Item, ItemPower]]:
    uses = ctx.actor.sheet(AdndSheet).item_uses.values()
    return [
        (item, power)
        for item, power in uses
        if power and power.tactic and ctx.has(ctx.actor, item.supply.left, max(power.cost, 1))
    ]


def _under(ctx: Context, who: Combatant, share: float) -> bool:
    """Tell whether somebody is down to a share of the hit points that their sheet leads one to expect."""
    sheet = who.sheet(AdndSheet)
    full = sheet.hp[0] if sheet.hp else 4.5 * (sheet.rating or 1)
    return not ctx.has(who, HP, int(full * share) + 1) and ctx.exceeds(
        (who, MAX_HP), (who, HP), int(full * share)
    )


@traced_apart
def save_a_life(ctx: Context) -> Order | None:
    """Undo a friend's poison or stone, or heal oneself at a quarter of one's hit points."""
    me, powers = ctx.actor, ctx.actor.sheet(AdndSheet).item_powers.values()
    for condition, fate in ((POISONED, Fate.DEAD), (PETRIFIED, Fate.DOWN)):
        fallen = ctx.allies().and_fallen().having(condition).where(FATE, fate)
        if any(undoes(each, condition.name) for each in powers) and (friend := fallen.nearest(me)):
            orders = (_order(power, friend) for _, power in _left(ctx) if undoes(power, condition.name))
            if order := first_allowed(ctx, *orders):
                return order
    if not any(_heals(ctx, each) for each in powers) or not _under(ctx, me, 1 / 4):
        return None
    # The strongest that would not be half wasted.
    strongest = sorted(((_heals(ctx, power), power) for _, power in _left(ctx)), key=lambda each: -each[0])
    fit = (power for mean, power in strongest if mean and ctx.exceeds((me, MAX_HP), (me, HP), int(mean / 2)))
    return first_allowed(ctx, *(_order(power, me) for power in fit))


def _heals(ctx: Context, power: ItemPower) -> float:
    return sum(
        mean_of(ctx, power, each.amount or "20") for each in power.all_effects if isinstance(each, Heal)
    )


def _is_hard(allies: list[Combatant], foes: list[Combatant], share: float) -> bool:
    """Tell whether the foes, as they were listed, have a share of the allies' levels."""
    ours, theirs = (
        sum((who.system == SYSTEM and who.sheet(AdndSheet).rating) or 1 for who in side)
        for side in (allies, foes)
    )
    return theirs / ours >= share


@traced_apart
def best_item(ctx: Context, foe: Combatant) -> Order | None:
    """Use the item that is worth most, if it beats blows by much, and the fight is hard or blows are no use."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if first_condition(ctx, foe, HELPLESS):
        return None
    armed = has_weapon_to_harm(ctx, foe)
    shots = max((each.mean * each.shots * HITS for each in sheet.missiles if not each.melee), default=0)
    to_beat = max(worth_of_blows(ctx, foe), shots) * armed
    worths = []
    for item, power in _left(ctx):
        if _is_called_for(ctx, item, power, foe, armed) and not _heals(ctx, power):
            worth = worth_aimed(ctx, power, foe if power.hostile else me) * (
                HITS if item.sort == "flask" else 1
            )
            # What is drunk before the melee costs no blows.
            bar = to_beat * (MUCH_BETTER if power.cost else 1) if power.hostile or engaged(ctx, me) else 0
            worths += [(worth, power)] * (worth > bar)
    best_first = (power for _, power in sorted(worths, key=lambda each: -each[0]))
    timely = (power for power in best_first if not power.hostile or is_timely(ctx, power, foe))
    return first_allowed(ctx, *(_order(power, foe if power.hostile else me) for power in timely))


def _is_called_for(ctx: Context, item: Item, power: ItemPower, foe: Combatant, armed: bool) -> bool:
    me = ctx.actor
    if item.sort == "flask" and not within(ctx, me, foe, GOOD_THROW * FOOT):
        return False
    if not power.cost or (power.hostile and (not armed or stays_wounded_by(foe, blow_of(power, 1)))):
        return True
    if power.targets == "foe" and foe.system == SYSTEM and not ctx.has(foe, HP, WORTH_KILLING):
        return False
    if ctx.survey(_is_hard, HARD["charges" if item.supply.unit == "charges" else ""]):
        return True
    return power.hostile and (
        _under(ctx, me, 1 / 2) or bool(ctx.allies().and_fallen().where(FATE, Fate.DOWN))
    )
