"""Using an item: drinking a potion, reading a scroll, pointing a wand and throwing a flask."""

from collections.abc import Callable

from affray import (
    FATE,
    ORDER,
    Attack,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Occasion,
    Order,
    by_each_body,
    deal,
    message,
    within,
)
from affray_adnd.casting import (
    aimed_at,
    all_named,
    get_within_reach,
    out_of_range,
    roll_formula,
    start_casting,
    take_aim,
)
from affray_adnd.game import FOOT, HELPLESS, SILENCED, current_sheet, first_condition, plugin
from affray_adnd.gear import Weapon
from affray_adnd.items.item import DEVICES, USED_UP, Item, ItemPower, least_level
from affray_adnd.items.names import item_names
from affray_adnd.labels import declare_labels, label, labels
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import show_oneself
from affray_adnd.targets import ANNOUNCED, can_affect, find_targets
from affray_adnd.to_hit import MISSES, roll_to_hit

FURTHEST_THROW = 60
"""In feet."""
THIEVES_READ_FROM = {"thief": 10, "assassin": 12}
RINGS_FAIL = 20
"""The percentage of uses, for a dwarf, a gnome or a halfling."""

FLASK = Weapon("", "", "", melee=False, launched=True, printed=True)
_THROW = Attack("", frozenset(["missile", "thrown", "flask"]))

USED = plugin.track("used", tuple[str, ...](), lasting=True)
"""The day's uses of limited abilities and items, each under its name or pool."""

declare_labels(["item"])

# Players see what sort of thing a foe uses, and not which.
DRINKS = plugin.wording("drinks", "{actor} drinks the {item}.", vague="{actor} drinks a potion.")
GIVES = plugin.wording(
    "gives_potion",
    "{actor} gives {target} the {item} to drink.",
    vague="{actor} gives {target} a potion to drink.",
)
READS = plugin.wording("reads", "{actor} reads the {item}.", vague="{actor} reads a scroll.")
THROWS = plugin.wording(
    "throws_flask", "{actor} throws the {item} at {target}.", vague="{actor} throws a flask at {target}."
)
USES = plugin.wording("uses_item", "{actor} uses the {item}.", vague="{actor} uses an item.")
USES_ON = plugin.wording(
    "uses_item_on", "{actor} uses the {item} on {target}.", vague="{actor} uses an item on {target}."
)
SPLASHES = plugin.wording("splashes", "The flask breaks beside {target}.")
BURNS_ON = plugin.wording("burns_on", "The flask's contents go on burning {target}.")
FIZZLES = plugin.wording("fizzles", "Nothing comes of it.")
BACKFIRES = plugin.wording("backfires", "The scroll backfires.", aside="the game master says how")
EMPTY = plugin.wording("item_empty", "{actor}'s {item} has no charge left.", vague="")

items = plugin.rule(
    "items", "Using an item takes the round, and spends a dose, a spell or its charges.", topic="items"
)
flasks = plugin.rule(
    "flasks",
    "A flask is at -2 to hit for each 10 feet after the first. One that misses splashes.",
    topic="flasks",
)
mishaps = plugin.rule(
    "mishaps",
    "A scroll above its reader's level may fail, and so may a ring on a dwarf, a gnome or a halfling.",
    topic="failing items",
)


def _sort_of(order: Order) -> str:
    return "scroll" if order.action == "read" else "potion"


def _meant(ctx: Context, order: Order) -> list[str]:
    """Return the names of what an order can mean: the one that it names, or else all that are left."""
    sheet = ctx.actor.sheet(AdndSheet)
    if name := order.get("item"):
        return [name] if name in sheet.item_uses else []
    sort = _sort_of(order)
    fit = (item for item in sheet.items if item.sort == sort and ctx.has(ctx.actor, item.supply.left))
    return [item.name if item.name in sheet.item_uses else item.functions[0].name for item in fit]


def _target(ctx: Context, power: ItemPower | None, order: Order) -> Combatant:
    return aimed_at(ctx, power, order) if power else order.target or ctx.actor


def _cost(item: Item, power: ItemPower | None) -> int:
    return (
        power.cost
        if power
        else int(
            item.sort in (*USED_UP, "ammunition") and (item.sort not in DEVICES or bool(item.supply.unit))
        )
    )


def _reads_as_a_thief(sheet: AdndSheet, item: Item, power: ItemPower | None) -> bool:
    able = any(sheet.level_as(name) >= level for name, level in THIEVES_READ_FROM.items())
    return (
        able
        and item.sort == "scroll"
        and not item.serves(sheet.classes)
        and bool(power and power.caster != "cleric")
    )


def cannot_use_item(ctx: Context, order: Order) -> str | None:
    """Say why the actor cannot use an item as ordered."""
    me, sheet, meant = ctx.actor, current_sheet(ctx, ctx.actor), _meant(ctx, order)
    if not ctx.uses(items):
        return message("no active rule allows it")
    if not (meant or order.get("item") or any(item.sort == _sort_of(order) for item in sheet.items)):
        return message("no scroll is carried") if order.action == "read" else message("no potion is carried")
    if len(meant) != 1:
        return (
            message("say which: {abilities:, }", abilities=labels(meant))
            if meant
            else message("there is none left")
        )
    item, power = sheet.item_uses[meant[0]]
    if not ctx.has(me, item.supply.left, max(_cost(item, power), 1)) and not (power and power.needs):
        some = ctx.has(me, item.supply.left)
        return message("too little of it is left") if some else message("there is none left")
    target = _target(ctx, power, order)
    # A potion works on whoever drinks it.
    user = target if item.sort == "potion" and power and not power.hostile else me
    classes = user.sheet(AdndSheet).classes if user.system == me.system else ()
    if not (item.serves(classes) or _reads_as_a_thief(sheet, item, power)):
        return message("it serves only a {classes:or}", classes=labels(item.users))
    if item.sort in ("scroll", *DEVICES) and ctx.has(me, SILENCED):
        return message("no spell can be spoken in silence")
    if not power:
        return message("it works by being carried") if item.passive or item.gives or item.weapon else None
    if power.needs and not ctx.has(me, ctx.condition(me, power.needs)):
        return message("it is only for one who is {condition}", condition=label(power.needs))
    if power.uses and ctx.get(me, USED).count(power.name) >= power.uses:
        return message("{ability} is spent for now", ability=label(power.name))
    if item.sort == "flask":
        return _cannot_throw(ctx, target)
    if item.sort == "potion" and ctx.get(target, FATE) is Fate.DEAD:
        return message("the target is dead")
    return out_of_range(ctx, power, order)


def _cannot_throw(ctx: Context, target: Combatant) -> str | None:
    if not target or ctx.get(target, FATE) in (Fate.DEAD, Fate.FLED, Fate.REMOVED):
        return message("the target is out of the fight")
    if within(ctx, ctx.actor, target, FURTHEST_THROW * FOOT):
        return None
    return message("a flask carries only {reach:.0f} m", reach=FURTHEST_THROW * FOOT)


def use_item(ctx: Context, order: Order) -> None:
    """Have the actor use an item."""
    me, (name, *_) = ctx.actor, _meant(ctx, order)
    _, power = me.sheet(AdndSheet).item_uses[name]
    target = take_aim(ctx, power, order) if power else _target(ctx, power, order)
    if power:
        get_within_reach(ctx, power, target)
    # "Throw oil" is an order to shoot, which would otherwise stand until every flask was gone.
    if (given := ctx.get(me, ORDER)) and given.get("item") == name:
        ctx.set(me, ORDER, None)
    ctx.then(set_off_item(name, order.others), target=target)


def _action(name: str, sort: str, aliases: list[str]) -> Callable[[Callable[[Context, Order], None]], None]:
    def declare(perform: Callable[[Context, Order], None]) -> None:
        options = {"item": item_names(lambda item: item.sort == sort)}
        items.action(
            name,
            aim="anyone",
            aliases=aliases,
            options=options,
            once=True,
            several=sort == "scroll",
            any_game=True,
        )(perform).refuses(cannot_use_item)

    return declare


@_action("drink", "potion", ["quaff", "give", "absorb"])
def drink(ctx: Context, order: Order) -> None:
    """Drink a potion or, with a name, give it to a friend to drink, even a fallen one."""
    use_item(ctx, order)


@_action("read", "scroll", [])
def read(ctx: Context, order: Order) -> None:
    """Cast a spell from a scroll."""
    use_item(ctx, order)


@plugin.step()
def set_off_item(ctx: Context, name: str, others: tuple[Combatant, ...]) -> None:
    """The actor spends one use of an item on the target, and on any `others` who were named."""
    me, sheet = ctx.actor, current_sheet(ctx, ctx.actor)
    if name not in sheet.item_uses:
        return
    item, power = sheet.item_uses[name]
    alone, drunk = ctx.target is me and not others, item.sort == "potion" and not (power and power.hostile)
    told = {"scroll": READS, "flask": THROWS}.get(item.sort, USES if alone else USES_ON)
    ctx.say((DRINKS if alone else GIVES) if drunk else told, item=label(name), target=all_named(ctx, others))
    thief = ctx.uses(mishaps) and _reads_as_a_thief(sheet, item, power)
    if thief and ctx.check("d4", message("failure"), 1, under=True):
        ctx.say(FIZZLES)
        return
    _spend(ctx, item, power)
    if item.note or (item.remarks and not power):
        ctx.say(ANNOUNCED._replace(secret=True), effect=item.name)
    if power and not (ctx.uses(mishaps) and _fails(ctx, item, power, thief)):
        _take_effect(ctx, item, power, others)


def _spend(ctx: Context, item: Item, power: ItemPower | None) -> None:
    me, cost = ctx.actor, _cost(item, power)
    if cost and ctx.has(me, item.supply.left, cost):
        ctx.use_up(me, item.supply, cost)
        if ctx.narrated and item.supply.unit == "charges" and not ctx.has(me, item.supply.left):
            ctx.say(EMPTY, item=item.name)
    if power and power.uses:
        ctx.set(me, USED, tuple(sorted((*ctx.get(me, USED), power.name))))


def chance_to_fail(sheet: AdndSheet, item: Item, power: ItemPower) -> int:
    """Return the percentage chance that an item fails somebody of its class."""
    if item.sort == "ring":
        return RINGS_FAIL * (sheet.race in ("dwarf", "gnome", "halfling"))
    own = sheet.level_as(power.caster) if item.sort == "scroll" else 0
    return own and 5 * max(least_level(power) - own, 0)


def _fails(ctx: Context, item: Item, power: ItemPower, thief: bool) -> bool:
    chance = 5 if thief else chance_to_fail(current_sheet(ctx, ctx.actor), item, power)
    if not (chance and ctx.check("d100", message("failure"), chance, under=True)):
        return False
    backfires = thief or (
        item.sort == "scroll" and ctx.check("d100", message("backfire"), chance, under=True)
    )
    ctx.say(BACKFIRES if backfires else FIZZLES)
    return True


def _take_effect(ctx: Context, item: Item, power: ItemPower, others: tuple[Combatant, ...]) -> None:
    if item.sort == "scroll":
        start_casting(ctx, power, others)
        return
    if power.hostile:
        show_oneself(ctx)
    if item.sort == "flask":
        ctx.then(by_each_body(throw_flask(power.name)))
    else:
        find_targets(ctx, power, others)


@plugin.step()
def throw_flask(ctx: Context, name: str) -> None:
    """The actor's flask hits the target, or splashes them."""
    me, who = ctx.actor, ctx.target
    if not (power := me.sheet(AdndSheet).item_powers.get(name)):
        return
    still = within(ctx, me, who) and (not ctx.standing(who) or first_condition(ctx, who, HELPLESS))
    if still or roll_to_hit(ctx, _THROW, FLASK):
        find_targets(ctx, power, ())
        if power.burns:
            ctx.later(scald(label(name), False), Moment.END, rounds=1)
    elif power.splash and ctx.uses(flasks):
        ctx.then(scald(name, True))
    else:
        ctx.say(MISSES)


@plugin.step(always=True, label="{actor}'s {0} goes on")
def scald(ctx: Context, name: str, splash: bool) -> None:
    """The actor's flask splashes the target, or burns them for a second round."""
    who, power = ctx.target, ctx.actor.sheet(AdndSheet).item_powers.get(name)
    if not power or ctx.get(who, FATE) not in (Fate.STANDING, Fate.DOWN):
        return
    ctx.say(SPLASHES if splash else BURNS_ON)
    if can_affect(ctx, power, who):
        amount = roll_formula(ctx, power, power.splash if splash else power.burns, message("damage"))
        ctx.then(deal(Blow(amount, kinds=power.kinds, source="power")))


@flasks.modifies("to hit")
def far_to_throw(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "flask" not in occasion.tags:
        return None
    beyond = sum(not within(ctx, who, occasion.other, feet * FOOT) for feet in range(10, FURTHEST_THROW, 10))
    return flasks.modifier(-2 * beyond, message("range"), "range") if beyond else None
