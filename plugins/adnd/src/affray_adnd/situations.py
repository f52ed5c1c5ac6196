"""The situations that help or hinder a blow, and the conditions that cost a turn."""

from affray import (
    Attack,
    Blow,
    Check,
    Combatant,
    Context,
    Fate,
    Modifier,
    Occasion,
    Order,
    engaging,
    fell,
    foreign,
    hooks,
    lift,
    message,
)
from affray_adnd import seams
from affray_adnd.defence import ARMOUR_CLASS, strip
from affray_adnd.enchantments import SANCTUARY, SEES_INVISIBLE, SEES_TRULY, SENSES_MAGIC, STAYS_INVISIBLE
from affray_adnd.game import (
    BLINDED,
    HELPLESS,
    HIDING,
    INVISIBLE,
    PRONE,
    STUNNED,
    UNABLE,
    first_condition,
    plugin,
)
from affray_adnd.hit_points import SLAYING
from affray_adnd.routines import awake
from affray_adnd.sheet import AdndSheet
from affray_adnd.to_hit import roll_damage, roll_to_hit, tell_of_attack, weapon_of

# fmt: off
COVER = {
    plugin.condition("nine-tenths cover"):         -10,
    plugin.condition("three-quarters cover"):      -7,
    plugin.condition("half cover"):                -4,
    plugin.condition("quarter cover"):             -2,
}
CONCEALMENT = {
    plugin.condition("full concealment"):           -4,
    plugin.condition("three-quarters concealment"): -3,
    plugin.condition("half concealment"):           -2,
    plugin.condition("quarter concealment"):        -1,
}
# fmt: on
_SHELTERS = ((tuple(COVER), COVER, "cover"), (tuple(CONCEALMENT), CONCEALMENT, "concealment"))
GROUNDED = (PRONE, STUNNED)
_EASY_MARKS = {PRONE: message("prone target"), STUNNED: message("stunned target")}
UNSEEN = (INVISIBLE, HIDING)
SEEING = (SEES_INVISIBLE, SEES_TRULY)

LOSES_TURN = plugin.wording(
    "loses_turn",
    "{actor} is {condition}, and does nothing.",
    several="{actor} are {condition}, and do nothing.",
)
SLAYS = plugin.wording("slays", "{actor} finishes off {target}, who is {condition}.")
CANNOT_MISS = plugin.wording("cannot_miss", "{actor} cannot miss {target}, who is {condition}.")
APPEARS = plugin.wording("appears", "{actor} comes into sight.")
LEAVES_SANCTUARY = plugin.wording("leaves_sanctuary", "{actor}'s sanctuary ends.")
STANDS = plugin.wording("stands", "{actor} stands up.", several="{actor} stand up.")

conditions = plugin.rule(
    "conditions", "Those who are held, asleep, stunned, surprised or the like lose their turns."
)
from_behind = plugin.rule(
    "from_behind", "An attack from behind is at +2, against no shield or DEX.", topic="rear attacks"
)
grounded = plugin.rule("grounded", "A prone or stunned target is hit at +4.", topic="grounded targets")
off_guard = plugin.rule(
    "off_guard", "The prone and the stunned have no shield or DEX.", topic="grounded defence"
)
helpless = plugin.rule(
    "helpless",
    "The helpless are killed outright by an unengaged attacker, and take maximum damage from any other.",
    topic="helpless targets",
)
unseen = plugin.rule(
    "unseen",
    "A target who cannot be seen is at -4, until attacking. The invisible save at +4.",
    topic="unseen targets",
)
cover = plugin.rule("cover", "Cover is -2 to -10 to hit, and concealment -1 to -4.", topic="cover")


@conditions.on(hooks.turn, first=True)
def lose_the_turn(ctx: Context) -> bool | None:
    if condition := first_condition(ctx, ctx.actor, UNABLE):
        ctx.say(LOSES_TURN, condition=condition.name)
        return True
    return None


@conditions.on(hooks.refusal)
def unable(ctx: Context, order: Order) -> str | None:
    condition = first_condition(ctx, ctx.actor, HELPLESS)
    return (
        message("being {condition} prevents it", condition=condition.name)
        if condition and order.action != "save"
        else None
    )


@conditions.action("stand", aim="nobody", aliases=["get up", "stand up"], once=True)
def stand(ctx: Context, order: Order) -> None:
    """Get up from the ground."""
    lift(ctx, ctx.actor, PRONE)
    ctx.say(STANDS)


@stand.refuses
def not_prone(ctx: Context, order: Order) -> str | None:
    return None if ctx.has(ctx.actor, PRONE) else message("only the prone need to")


@from_behind.modifies("to hit")
def rear_attack(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return from_behind.modifier(2, message("from behind"), "behind") if "behind" in occasion.tags else None


@from_behind.on(hooks.adjust)
def back_turned(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if "behind" in occasion.tags and occasion.purpose == ARMOUR_CLASS:
        strip(modifiers, "shield", "dex")


@grounded.modifies("to hit")
def easy_mark(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    condition = first_condition(ctx, occasion.other, GROUNDED)
    return grounded.modifier(4, _EASY_MARKS[condition]) if condition else None


@off_guard.on(hooks.adjust)
def cannot_dodge(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose == ARMOUR_CLASS and len(modifiers) > 1 and first_condition(ctx, who, GROUNDED):
        strip(modifiers, "shield", "dex")


@helpless.on(hooks.attack)
def cannot_miss(ctx: Context, attack: Attack) -> list[Blow] | None:
    return strike_the_helpless(ctx, attack)


def strike_the_helpless(ctx: Context, attack: Attack, *, can_miss: bool = False) -> list[Blow] | None:
    """Settle a melee attack if its target is helpless: death, or the most damage from one who is beset."""
    condition = first_condition(ctx, ctx.target, HELPLESS)
    if not condition or "melee" not in attack.tags:
        return None
    weapon = weapon_of(ctx.actor, attack)
    if can_miss:
        tell_of_attack(ctx, attack, weapon, roll := roll_to_hit(ctx, attack, weapon))
        if not roll:
            return []
    blow = roll_damage(ctx, attack, weapon, most=True)
    if awake(engaging(ctx, ctx.actor)) or "subdue" in attack.tags:
        if not can_miss:
            ctx.say(CANNOT_MISS, condition=condition.name)
        return [blow]
    ctx.say(SLAYS, condition=condition.name)
    if foreign(ctx.actor, ctx.target):
        fell(ctx, ctx.target, Fate.DEAD)
        return []
    return [blow._replace(tags=blow.tags | {SLAYING})]


@unseen.modifies("to hit")
def cannot_see(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    unseen_foe = first_condition(ctx, occasion.other, UNSEEN) and not first_condition(ctx, who, SEEING)
    if ctx.has(who, BLINDED) or unseen_foe:
        senses = unseen_foe and ctx.has(who, SENSES_MAGIC) and not ctx.has(who, BLINDED)
        return unseen.modifier(
            -2 if senses and ctx.has(occasion.other, INVISIBLE) else -4, message("unseen target")
        )
    return None


@unseen.modifies("save")
def hard_to_aim_at(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (occasion.other and ctx.has(who, INVISIBLE)) or first_condition(ctx, occasion.other, SEEING):
        return None
    return unseen.modifier(4, INVISIBLE.name)


def show_oneself(ctx: Context) -> None:
    """End the actor's sanctuary, invisibility or hiding. One who is invisible by nature stays so."""
    if ctx.has(ctx.actor, SANCTUARY):
        lift(ctx, ctx.actor, SANCTUARY)
        ctx.say(LEAVES_SANCTUARY)
    for condition in UNSEEN:
        if (
            ctx.has(ctx.actor, condition)
            and condition.name not in ctx.actor.sheet(AdndSheet).natural_conditions
            and not ctx.has(ctx.actor, STAYS_INVISIBLE)
        ):
            lift(ctx, ctx.actor, condition)
            ctx.say(APPEARS)


@unseen.on(seams.attacked)
def give_oneself_away(ctx: Context, attack: Attack, roll: Check) -> None:
    show_oneself(ctx)


def shelter(ctx: Context, who: Combatant) -> list[Modifier]:
    """Return the penalties to hit somebody: for their best cover, and their best concealment."""
    return [
        cover.modifier(penalties[degree], degree.name, tag)
        for degrees, penalties, tag in _SHELTERS
        if (degree := first_condition(ctx, who, degrees))
    ]


@cover.modifies("to hit")
def sheltered(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    return shelter(ctx, occasion.other)
