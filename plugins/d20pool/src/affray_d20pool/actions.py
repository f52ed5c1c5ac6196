"""The orders that a line can give.

In a turn, each but `assign` is the default assignment bent to one end. With `now`, it is one die rolled
for the occasion, and the turn's own dice are left alone.
"""

from collections.abc import Iterable

from affray import NOBODY, Combatant, Context, Order, RefusedError, choose_foe, joined, message
from affray_d20pool import vocabulary as words
from affray_d20pool.attacks import attacks, weapon_or_spell
from affray_d20pool.default_assignment import assign, weapon_against
from affray_d20pool.flasks import POISONS, poison, potions
from affray_d20pool.game import plugin
from affray_d20pool.grapple import grapple
from affray_d20pool.hand import DICE, SUCCESSES, five_dice, unspent
from affray_d20pool.legality import hard_tasks, highest_face, lacking, objection, obstacle
from affray_d20pool.moving import movement
from affray_d20pool.prone import prone
from affray_d20pool.reading import UnreadableError, read, write
from affray_d20pool.sheet import Character
from affray_d20pool.shifts import cannot_concentrate, shifts
from affray_d20pool.skills import skills_by_spelling, title
from affray_d20pool.spells import spells, too_costly_or_too_small, unfit_target, which_spell
from affray_d20pool.spending import CANNOT_USE, resolve, settle_task
from affray_d20pool.turn import STAGE, Stage, follow, follow_default, order_uses_turn_dice, wait_again
from affray_d20pool.uses import Outlook, Use, Verb, spoken
from affray_d20pool.vocabulary import KEYWORDS

SUGGESTION = plugin.wording("suggestion", 'A suggestion: "{actor} {line}".', vague="")
OUT_OF_TURN = plugin.wording(
    "out_of_turn", '{actor} cannot assign out of turn: give the line without "now".', vague=""
)
TRIES = plugin.wording("tries", "{actor} puts five dice into {skill}.")

NO_DICE = message('no dice are on the table: "next" goes on to the turn, and rolls them')


def _aliases(verb: Verb, *more: str) -> Iterable[str]:
    return (*words.VERBS[verb], *more)


def _weapons(who: Combatant) -> Iterable[str]:
    return [weapon.label for weapon in who.sheet(Character).weapons]


def _spells(who: Combatant) -> Iterable[str]:
    return [spell.label for spell in who.sheet(Character).spells]


def _skills(who: Combatant) -> dict[str, str]:
    return {KEYWORDS.get(name, name): skill for name, skill in skills_by_spelling().items()} | {
        skill: skill for skill in who.sheet(Character).added_skills
    }


def _shifts(who: Combatant) -> dict[str, str]:
    return {KEYWORDS.get(word, word): "concentrate" for word in words.CONCENTRATE}


def _consents(who: Combatant) -> dict[str, str]:
    return {KEYWORDS.get(word, word): "willing" for word in words.WILLING}


def _do(ctx: Context, wish: Use) -> None:
    if not order_uses_turn_dice(ctx):
        resolve(ctx, wish)
    elif wish.target and wish.target.side is not ctx.actor.side and ctx.standing(wish.target):
        follow_default(ctx, wish, wish.target)
    else:
        follow_default(ctx, wish, choose_foe(ctx))


@five_dice.action("assign", aim="nobody", aliases=["spend"], options={"dice": str}, once=True)
def assign_dice(ctx: Context, order: Order) -> None:
    """Spend the dice on the table: "assign 3 7 strike thug1, 9 dodge". Alone, wait to see the next dice."""
    if order_uses_turn_dice(ctx):
        ctx.then(follow(read(ctx, order.get("dice"))))
    else:
        ctx.say(OUT_OF_TURN)


@assign_dice.refuses
def illegal(ctx: Context, order: Order) -> str | None:
    """Refuse an assignment that cannot be read, or that the rules forbid. The dice stay as they are."""
    line = order.get("dice", "")
    if ctx.get(ctx.actor, STAGE) is not Stage.WAITING:
        return NO_DICE if line else None
    try:
        return objection(Outlook(ctx), read(ctx, line))
    except UnreadableError as error:
        return str(error)


@assign_dice.offers
def words_to_assign_with(ctx: Context) -> dict[str, Iterable[str]]:
    """Offer the dice on the table, and what this character can do with them."""
    if ctx.get(ctx.actor, STAGE) is not Stage.WAITING:
        return {}
    sheet, outlook = ctx.actor.sheet(Character), Outlook(ctx)
    uses = ["attack", *(weapon.skill for weapon in sheet.weapons), "dodge", "wrestle", "walk", "run", "back"]
    uses += [verb.value for verb in (Verb.STAND, Verb.ESCAPE, Verb.DRINK) if not lacking(outlook, Use(verb))]
    uses += ["poison"] * outlook.has(POISONS)
    casts = [joined((spoken(Verb.CAST), spell.label), " ") for spell in sheet.spells]
    offered = [
        spoken(word) if word in words.VERBS else KEYWORDS.get(word, word)
        for word in (*uses, *casts, *sheet.skills)
    ]
    return {
        message("Dice"): [str(face) for face in unspent(ctx).values()],
        message("Use"): list(dict.fromkeys(offered)),
        message("Then"): [
            ",",
            KEYWORDS["else"],
            *[KEYWORDS["concentrate"]] * (not cannot_concentrate(outlook)),
        ],
    }


@five_dice.action("suggest", aliases=["suggestion"], once=True, any_game=True)
def suggest_assignment(ctx: Context, order: Order) -> None:
    """Show the default assignment of the dice on the table, and go on waiting."""
    line = write(ctx, assign(ctx, Use(Verb.ATTACK, target=order.target), order.target))
    line = message("assign {steps}", steps=line) if line else message("pass")
    ctx.say(SUGGESTION, line=line, about=order.target)
    if order_uses_turn_dice(ctx):
        wait_again(ctx)


@suggest_assignment.refuses
def nothing_to_suggest(ctx: Context, order: Order) -> str | None:
    """Refuse until the dice are rolled."""
    return None if ctx.get(ctx.actor, STAGE) is Stage.WAITING else NO_DICE


@attacks.action(
    "attack",
    aliases=_aliases(Verb.ATTACK, "strike"),
    options={"weapon": _weapons, "shift": _shifts},
    any_game=True,
)
def attack(ctx: Context, order: Order) -> None:
    """Aim the default assignment at a foe. With "now", roll one attack die, or walk if out of reach."""
    foe, weapon = order.target, order.get("weapon", "")
    if order_uses_turn_dice(ctx):
        follow_default(ctx, Use(Verb.ATTACK, what=weapon, target=foe), foe)
        return
    weapon = weapon or weapon_against(ctx, foe)
    if Outlook(ctx).reaches(foe, weapon_or_spell(ctx.actor, weapon).range):
        resolve(ctx, Use(Verb.ATTACK, what=weapon, target=foe, concentrate=bool(order.get("shift"))))
    else:
        resolve(ctx, Use(Verb.WALK, target=foe))


@attack.refuses
def no_concentration(ctx: Context, order: Order) -> str | None:
    """Refuse Concentration to those who lack it."""
    if order.get("shift") and not (ctx.uses(shifts) and ctx.actor.sheet(Character).concentrates):
        return cannot_concentrate(Outlook(ctx))
    return None


@attacks.action("shoot", aliases=["straight shot"], any_game=True)
def shoot(ctx: Context, order: Order) -> None:
    """Attack with the first weapon that has a range."""
    weapon = next(weapon for weapon in ctx.actor.sheet(Character).weapons if weapon.range)
    attack.perform(ctx, Order.to("attack", order.target, weapon=weapon.name))


@shoot.refuses
def nothing_to_shoot(ctx: Context, order: Order) -> str | None:
    """Refuse those who have only melee weapons."""
    armed = any(weapon.range for weapon in ctx.actor.sheet(Character).weapons)
    return None if armed else message("no weapon on the sheet has a range")


@shifts.action("dodge", aim="nobody", aliases=_aliases(Verb.DODGE))
def dodge(ctx: Context, order: Order) -> None:
    """Put every die that succeeds into Dodge."""
    _do(ctx, Use(Verb.DODGE))


@grapple.action("wrestle", aliases=_aliases(Verb.WRESTLE))
def wrestle(ctx: Context, order: Order) -> None:
    """Close with a foe, and put every die that succeeds into a hold."""
    _do(ctx, Use(Verb.WRESTLE, target=order.target))


@grapple.action("escape", aim="nobody", aliases=_aliases(Verb.ESCAPE), once=True)
def escape(ctx: Context, order: Order) -> None:
    """Break free of a hold, and fight on with the other dice."""
    _do(ctx, Use(Verb.ESCAPE))


@prone.action("stand", aim="nobody", aliases=_aliases(Verb.STAND), once=True)
def stand(ctx: Context, order: Order) -> None:
    """Stand up, and fight on with the other dice."""
    _do(ctx, Use(Verb.STAND))


@stand.refuses
def not_prone(ctx: Context, order: Order) -> str | None:
    """Refuse those who are on their feet."""
    return lacking(Outlook(ctx), Use(Verb.STAND))


@movement.action("advance", aliases=_aliases(Verb.WALK), any_game=True)
def advance(ctx: Context, order: Order) -> None:
    """Walk and run towards a foe, and do nothing else."""
    _do(ctx, Use(Verb.WALK, target=order.target))


@movement.action("withdraw", aim="nobody", aliases=words.WITHDRAW)
def withdraw(ctx: Context, order: Order) -> None:
    """Walk and run back with every die."""
    _do(ctx, Use(Verb.WALK))


@potions.action("drink", aim="nobody", aliases=_aliases(Verb.DRINK), once=True)
def drink(ctx: Context, order: Order) -> None:
    """Drink a potion, and fight on with the other dice."""
    _do(ctx, Use(Verb.DRINK))


@drink.refuses
def no_potion(ctx: Context, order: Order) -> str | None:
    """Refuse those who have none."""
    return lacking(Outlook(ctx), Use(Verb.DRINK))


def _poisoning(ctx: Context, order: Order) -> Use:
    return Use(Verb.POISON, what=weapon_or_spell(ctx.actor, order.get("weapon", "")).name)


@poison.action("poison", aim="nobody", aliases=_aliases(Verb.POISON), options={"weapon": _weapons}, once=True)
def poison_weapon(ctx: Context, order: Order) -> None:
    """Poison a weapon, and fight on with the other dice."""
    _do(ctx, _poisoning(ctx, order))


@poison_weapon.refuses
def no_poison(ctx: Context, order: Order) -> str | None:
    """Refuse those who have none."""
    return lacking(Outlook(ctx), _poisoning(ctx, order))


def _casting(order: Order) -> Use:
    willing = bool(order.get("consent"))
    return Use(Verb.CAST, what=order.get("spell"), target=order.target, others=order.others, willing=willing)


@spells.action(
    "cast",
    aim="anyone",
    aliases=_aliases(Verb.CAST),
    options={"spell": _spells, "consent": _consents},
    once=True,
    several=True,
    any_game=True,
)
def cast(ctx: Context, order: Order) -> None:
    """Cast a spell, and fight on with the other dice. Name several targets to choose an area's victims."""
    spell = ctx.actor.sheet(Character).spell[order.get("spell")]
    target = order.target or (choose_foe(ctx, melee=not spell.range) if spell.harmful else ctx.actor)
    _do(ctx, _casting(order)._replace(target=target))


def _heal(ctx: Context, order: Order) -> Order:
    """Return the order to cast the healing spell that is named, or the actor's only one."""
    healing = [name for name, spell in ctx.actor.sheet(Character).spell.items() if spell.heal]
    if not healing:
        raise RefusedError(message("no spell of healing is known"))
    chosen = order.get("spell") or healing[1:]
    return order if chosen else order._replace(options=(*order.options, ("spell", healing[0])))


cast.shorthand("heal", _heal)


@cast.refuses
def no_spell(ctx: Context, order: Order) -> str | None:
    """Refuse a spell that is not named, not paid for or aimed at too many."""
    sheet = ctx.actor.sheet(Character)
    if (spell := sheet.spell.get(order.get("spell"))) is None:
        return which_spell(sheet)
    if spell.harmful and order.target and not ctx.standing(order.target):
        return message("the target is out of the fight")
    # The range is left for the turn, whose dice may close it.
    return unfit_target(ctx, spell, _casting(order)) or too_costly_or_too_small(
        Outlook(ctx), spell, 1 + len(order.others)
    )


def _task(order: Order) -> Use:
    return Use(Verb.TASK, what=order.get("skill"), needs=order.get("needs", 1))


@hard_tasks.action(
    "task", aim="nobody", aliases=["test"], options={"skill": _skills, "needs": int}, once=True
)
def task(ctx: Context, order: Order) -> None:
    """Put all five dice into one skill, of which the game master needs one, two or three to succeed."""
    me, wish = ctx.actor, _task(order)
    if order_uses_turn_dice(ctx):
        follow_default(ctx, wish, NOBODY)
    elif reason := obstacle(Outlook(ctx), wish):
        ctx.say(CANNOT_USE, skill=title(wish.what), reason=reason)
    else:
        highest = highest_face(Outlook(ctx), wish)
        ctx.set(me, SUCCESSES, ctx.successes(DICE, 20, message("five dice"), highest, under=True))
        ctx.say(TRIES, skill=title(wish.what))
        ctx.then(settle_task(wish.what, wish.needs))


@task.refuses
def no_task(ctx: Context, order: Order) -> str | None:
    """Refuse a task with no skill, or one that is too hard."""
    if not order.get("skill"):
        return message('say which skill, as in "task lockpicking needs 2"')
    return lacking(Outlook(ctx), _task(order))
