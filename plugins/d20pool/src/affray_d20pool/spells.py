"""Spells, which are data on the sheet, and areas in squares."""

from affray import (
    BODIES,
    Body,
    Combatant,
    Context,
    Moment,
    Recovery,
    by_each_body,
    cover,
    hooks,
    message,
    recover,
    strike,
)
from affray_d20pool.attacks import attack_with
from affray_d20pool.figures import SQUARE_SIDE
from affray_d20pool.game import plugin
from affray_d20pool.hand import Die
from affray_d20pool.prone import lying_down
from affray_d20pool.sheet import Character, Spell
from affray_d20pool.uses import Outlook, Use

spells = plugin.rule("spells", "A spell has a cost in mana and an effect, both on the sheet.", topic="magic")
squares = plugin.rule("squares", "A square is a square metre, the room that one person needs.")

FULL_MANA = plugin.track("full_mana", 0, lasting=True)
MANA = plugin.track("mana", 0, shown=True, out_of=FULL_MANA, lasting=True)

CASTS = plugin.wording(
    "casts",
    "{actor} casts {spell} on {target}.",
    several="{actor} cast {spell} on {target}.",
    aside="{left} mana left",
)
CASTS_ALONE = plugin.wording(
    "casts_alone", "{actor} casts {spell}.", several="{actor} cast {spell}.", aside="{left} mana left"
)
COVERS = plugin.wording("covers", "The spell covers {area} m².", public="area")
EFFECT = plugin.wording("effect", "{effect}")


@spells.at(Moment.OPENING, each=True)
def gather_mana(ctx: Context) -> None:
    """The actor has all their mana."""
    for track in (MANA, FULL_MANA):
        ctx.set(ctx.actor, track, ctx.actor.sheet(Character).mana)


@squares.on(hooks.body)
def one_square(ctx: Context, who: Combatant) -> Body:
    """Each takes a square in a line."""
    return Body(frontage=SQUARE_SIDE)


def is_simple(outlook: Outlook, spell: Spell, target: Combatant, *, willing: bool) -> bool:
    """Tell whether a spell is on oneself, or on an object or a willing creature within reach."""
    me = outlook.ctx.actor
    if not target:
        return True
    if spell.harmful and spell.squares > 1:
        return False  # The others in the area have not agreed to it.
    consents = willing or target is me or (target.side is me.side and not spell.harmful)
    return consents and outlook.reaches(target)


def which_spell(sheet: Character) -> str:
    """Ask for the spell that an order leaves out."""
    return message(
        "say which spell: {spells:, }" if sheet.spells else "the sheet has no spells",
        spells=[spell.label for spell in sheet.spells],
    )


def too_costly_or_too_small(outlook: Outlook, spell: Spell, targets: int) -> str | None:
    """Say why a spell is too dear, or too small for so many targets: each needs a square."""
    if not outlook.has(MANA, spell.cost):
        return message(
            "{spell} costs {cost} mana, and there is not so much left", spell=spell.label, cost=spell.cost
        )
    room = max(spell.squares, 1) if outlook.ctx.uses(squares) else 1
    return (
        message("{spell} has room for {room} at most", spell=spell.label, room=room)
        if targets > room
        else None
    )


def unfit_target(ctx: Context, spell: Spell, use: Use) -> str | None:
    """Refuse a foe who is said to consent to harm, and a knock-down that the target's game has no rule for."""
    for who in filter(None, (use.target, *use.others)):
        if use.willing and spell.harmful and who.side is not ctx.actor.side:
            return message("a foe is never willing to be harmed")
        if spell.knocks_down and not spell.damage and not lying_down(ctx, who):
            return message("knocking down has no meaning for a combatant of {system}", system=who.system)
    return None


def cannot_cast(outlook: Outlook, use: Use) -> str | None:
    """Say why the actor cannot cast a spell."""
    spell = outlook.ctx.actor.sheet(Character).spell[use.what]
    if reason := too_costly_or_too_small(outlook, spell, 1 + len(use.others)):
        return reason
    if reason := unfit_target(outlook.ctx, spell, use):
        return reason
    in_range = all(outlook.reaches(who, spell.range) for who in (use.target, *use.others) if who)
    return None if in_range else message("the target is beyond the range of {spell}", spell=spell.label)


def pay_for(ctx: Context, spell: Spell) -> None:
    """Spend a spell's mana, whatever comes of it."""
    ctx.add(ctx.actor, MANA, -spell.cost)
    ctx.say(CASTS if ctx.target else CASTS_ALONE, spell=spell.label, left=MANA.of(ctx.actor))


def take_effect(ctx: Context, use: Use, die: Die) -> None:
    """Bring a spell to bear on the victims named or, with only one, on those in its area."""
    spell = ctx.actor.sheet(Character).spell[use.what]
    if spell.effect:
        ctx.say(EFFECT, effect=spell.effect)
    if not ctx.target or not (spell.harmful or spell.heal):
        return
    if ctx.has(ctx.actor, BODIES, 2):
        ctx.then(by_each_body(find_victims(use, die)))
    else:
        find_victims.function(ctx, use, die)


@plugin.step()
def find_victims(ctx: Context, use: Use, die: Die) -> None:
    """One caster's spell harms or heals."""
    spell = ctx.actor.sheet(Character).spell[use.what]
    effect = strike(attack_with(spell, die)) if spell.harmful else mend(str(spell.heal))
    if spell.squares and ctx.uses(squares) and not use.others:
        area = spell.squares * SQUARE_SIDE**2
        ctx.say(COVERS, area=area)
        cover(ctx, ctx.target, area, effect, per_body=SQUARE_SIDE**2)
    else:
        for who in (ctx.target, *use.others):
            ctx.then(effect, target=who)


@plugin.step()
def mend(ctx: Context, dice: str) -> None:
    """The actor's spell heals the target."""
    points = ctx.roll(dice, message("healing"), ctx.modifiers("healing", ctx.actor, ctx.target))
    ctx.then(recover(Recovery(max(points, 0))))
