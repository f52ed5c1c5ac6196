"""Which skill a use asks for, what forbids it, and whether a whole assignment is legal."""

from affray import Context, has_room, message, out_of_reach_above, total
from affray_d20pool.attacks import attack_bonuses, weapon_or_spell
from affray_d20pool.flasks import COATED, POISONS, POTIONS, cannot_coat, cannot_drink, poison, potions
from affray_d20pool.game import plugin
from affray_d20pool.grapple import (
    GRAPPLED,
    GRAPPLING,
    OLD_HOLD,
    STRUGGLE,
    VICTIM,
    WAYS_OUT,
    barred_by_grapple,
    best_way_out,
    cannot_seize,
    grapple,
    is_held,
    needs_freedom,
)
from affray_d20pool.hand import HAND, skill_bonuses, skill_number
from affray_d20pool.moving import stride
from affray_d20pool.prone import PRONE, barred_by_lying
from affray_d20pool.sheet import Character
from affray_d20pool.shifts import CONCENTRATED, best_concentration, cannot_concentrate, shifts
from affray_d20pool.skills import SIMPLE_ACTION, title
from affray_d20pool.spells import MANA, cannot_cast, is_simple, spells
from affray_d20pool.uses import Assignment, Outlook, Use, Verb, spoken

simple_actions = plugin.rule(
    "simple_actions", "Any die pays for a 5 m walk, a potion, a poisoning, or a spell on somebody willing."
)
hard_tasks = plugin.rule("hard_tasks", "A task may ask for up to three successful dice on one skill.")
fallbacks = plugin.rule(
    "fallbacks", "Orders may say what to do if a step fails; where they do not, the game master is asked."
)

HARDEST = 3
NO_SKILL = ""

RULE_FOR = {
    Verb.DODGE: shifts,
    Verb.WRESTLE: grapple,
    Verb.ESCAPE: grapple,
    Verb.DRINK: potions,
    Verb.POISON: poison,
    Verb.CAST: spells,
}


def skill_for(outlook: Outlook, use: Use) -> str:
    """Return the skill at which a die must succeed, or `NO_SKILL` if any die will do."""
    ctx = outlook.ctx
    match use.verb:
        case Verb.ATTACK:
            return weapon_or_spell(ctx.actor, use.what).skill
        case Verb.DODGE | Verb.WRESTLE | Verb.RUN:
            return use.verb.value
        case Verb.ESCAPE:
            return best_way_out(ctx)
        case Verb.TASK:
            return use.what
        case Verb.STAND:
            return NO_SKILL
        case Verb.CAST:
            spell = ctx.actor.sheet(Character).spell[use.what]
            if not all(
                is_simple(outlook, spell, who, willing=use.willing) for who in (use.target, *use.others)
            ):
                return spell.skill
    return NO_SKILL if ctx.uses(simple_actions) else SIMPLE_ACTION


def is_attack(ctx: Context, use: Use) -> bool:
    """Tell whether a use is a roll to hit."""
    if use.verb is Verb.CAST:
        return bool(use.target) and ctx.actor.sheet(Character).spell[use.what].harmful
    return use.verb is Verb.ATTACK


def is_struggle(outlook: Outlook, skill: str) -> bool:
    """Tell whether a die counts towards breaking free, which is all that its skill can do in a grapple."""
    return skill in WAYS_OUT and is_held(outlook)


def is_spare(outlook: Outlook, use: Use) -> bool:
    """Tell whether a die was put into an escape that the dice before it have made good."""
    return use.verb is Verb.ESCAPE and bool(use.dice) and not is_held(outlook)


def highest_face(outlook: Outlook, use: Use) -> int:
    """Return the highest face that succeeds at a use, before any shift."""
    ctx, skill = outlook.ctx, skill_for(outlook, use)
    if skill == NO_SKILL:
        return 20
    if is_attack(ctx, use):
        bonuses = attack_bonuses(ctx, weapon_or_spell(ctx.actor, use.what), use.target)
    else:
        bonuses = skill_bonuses(ctx, skill, use.target)
    return skill_number(ctx, ctx.actor, skill) + total(bonuses)


def obstacle(outlook: Outlook, use: Use) -> str | None:
    """Say why the actor cannot spend a die on a use, whatever the die shows."""
    ctx, skill, walking = outlook.ctx, skill_for(outlook, use), use.verb is Verb.WALK
    weapon = ctx.actor.sheet(Character).weapon.get(use.what) if use.verb is Verb.ATTACK else None
    return (
        barred_by_lying(outlook, skill, weapon, walking=walking)
        or barred_by_grapple(outlook, skill, walking=walking)
        or (cannot_concentrate(outlook) if use.concentrate else None)
        or (None if is_struggle(outlook, skill) else lacking(outlook, use))
    )


def lacking(outlook: Outlook, use: Use) -> str | None:
    """Say what a use needs that the actor has not got."""
    ctx = outlook.ctx
    if use.verb in RULE_FOR and not ctx.uses(RULE_FOR[use.verb]):
        return message("the rule {rule} is not in use", rule=RULE_FOR[use.verb].name)
    if (use.verb is Verb.WRESTLE or is_attack(ctx, use)) and not ctx.standing(use.target):
        return (
            message("the target is out of the fight") if use.target else message("there is nobody to wrestle")
        )
    by_hand = use.verb is Verb.WRESTLE or (
        use.verb is Verb.ATTACK and not weapon_or_spell(ctx.actor, use.what).range
    )
    if (
        by_hand
        and out_of_reach_above(ctx, ctx.actor, use.target)
        and not has_room(ctx, ctx.actor, use.target)
    ):
        return message("the target is in the air")
    match use.verb:
        case Verb.ATTACK:
            reach = weapon_or_spell(ctx.actor, use.what).range
            return None if outlook.reaches(use.target, reach) else message("the target is out of reach")
        case Verb.WRESTLE:
            near = outlook.reaches(use.target)
            return cannot_seize(outlook, use.target) if near else message("the target is out of reach")
        case Verb.ESCAPE:
            return message("there is no hold to break")
        case Verb.WALK | Verb.RUN if use.metres > (most := stride(ctx, use.verb)):
            return message(
                "one die runs {most:g} m at most"
                if use.verb is Verb.RUN
                else "one die walks {most:g} m at most",
                most=most,
            )
        case Verb.STAND if not outlook.has(PRONE):
            return message("only somebody prone needs to stand")
        case Verb.DRINK:
            return cannot_drink(outlook)
        case Verb.POISON:
            return cannot_coat(outlook, use.what)
        case Verb.CAST:
            return cannot_cast(outlook, use)
        case Verb.TASK if not 1 <= use.needs <= HARDEST:
            return message("a task asks for 1 to {most} successful dice", most=HARDEST)
        case Verb.TASK if use.needs > 1 and not ctx.uses(hard_tasks):
            return message("a task asks for one die without the rule {rule}", rule=hard_tasks.name)
    return None


def die_by_die(use: Use) -> list[Use]:
    """Part a step into one for each die. Concentration goes to the last, which is the highest."""
    if len(use.dice) < 2:
        return [use]
    return [
        use._replace(dice=(place,), concentrate=use.concentrate and place == use.dice[-1])
        for place in use.dice
    ]


def objection(outlook: Outlook, assignment: Assignment) -> str | None:
    """Say why an assignment is illegal, even if every shift were to fall as well as it could."""
    for step in assignment:
        failed = outlook.fork()
        for use in die_by_die(step):
            if use.dice[0] != step.dice[0] and is_spare(outlook, use):
                break
            if reason := obstacle(outlook, use) or _hopeless(outlook, use):
                return reason
            _suppose_spent(failed, use)
            assume_success(outlook, use)
        if len(step.dice) < step.needs:
            return message(
                "the task asks for {needs} successful dice, and has only {dice}",
                needs=step.needs,
                dice=len(step.dice),
            )
        if step.fallback is not None:
            if not outlook.ctx.uses(fallbacks):
                return message('"else" needs the rule {rule}', rule=fallbacks.name)
            if reason := objection(failed, step.fallback):
                return message("in the fallback, {reason}", reason=reason)
    return None


def _hopeless(outlook: Outlook, use: Use) -> str | None:
    ctx = outlook.ctx
    face, highest = ctx.get(ctx.actor, HAND[use.dice[0]]), highest_face(outlook, use)
    skill, shift = title(skill_for(outlook, use)), best_concentration(ctx) if use.concentrate else 0
    if use.concentrate and not skill:
        return message(
            "any die will do to {verb}, so there is nothing to concentrate on", verb=spoken(use.verb)
        )
    if face - shift <= highest:
        return None
    return message(
        "the {face} cannot succeed at {skill}, which needs {highest} or less, even with Concentration's best of {shift}"
        if shift
        else "the {face} cannot succeed at {skill}, which needs {highest} or less",
        face=face,
        skill=skill,
        highest=highest,
        shift=shift,
    )


def assume_success(outlook: Outlook, step: Use) -> None:
    """Foresee a step whose every die succeeds."""
    for use in die_by_die(step):
        _suppose_spent(outlook, use)
        _suppose_success(outlook, use)


def _suppose_spent(outlook: Outlook, use: Use) -> None:
    """Foresee what a use costs, whether or not it succeeds."""
    ctx = outlook.ctx
    if use.concentrate:
        outlook.suppose(CONCENTRATED, 1)
    if use.verb is Verb.CAST:
        outlook.spend(MANA, ctx.actor.sheet(Character).spell[use.what].cost)
    if ends_old_hold(outlook, use):
        outlook.suppose(GRAPPLING, 0)
        outlook.suppose(OLD_HOLD, 0)


def ends_old_hold(outlook: Outlook, use: Use) -> bool:
    """Tell whether the actor must let go of last turn's victim for a use."""
    return outlook.has(OLD_HOLD) and needs_freedom(
        outlook.ctx, skill_for(outlook, use), walking=use.verb is Verb.WALK
    )


def _suppose_success(outlook: Outlook, use: Use) -> None:
    """Foresee what a successful die changes for the steps after it."""
    ctx = outlook.ctx
    if is_struggle(outlook, skill_for(outlook, use)):
        outlook.suppose(STRUGGLE, outlook.get(STRUGGLE) + 1)
        if outlook.has(STRUGGLE, outlook.get(GRAPPLED)):
            outlook.suppose(GRAPPLED, 0)
        return
    match use.verb:
        case Verb.STAND:
            outlook.suppose(PRONE, 0)
        case Verb.DRINK:
            outlook.spend(POTIONS)
        case Verb.POISON:
            outlook.spend(POISONS)
            outlook.suppose(COATED, outlook.get(COATED) | {use.what})
        case Verb.WRESTLE:
            outlook.suppose(GRAPPLING, 1)
            outlook.suppose(OLD_HOLD, 0)
            outlook.suppose(VICTIM, use.target)
        case Verb.WALK | Verb.RUN:
            outlook.move(use.target, use.metres or stride(ctx, use.verb))
