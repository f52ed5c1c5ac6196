"""Hit points: rolling them, losing them and getting them back."""

from affray import (
    BODIES_AT_FIRST,
    FATE,
    Blow,
    Combatant,
    Context,
    Fate,
    Moment,
    Recovery,
    Track,
    fell,
    hooks,
    lift,
    message,
)
from affray_adnd import seams
from affray_adnd.formulas import at_level
from affray_adnd.game import ASLEEP, DOZING, DYING, HELPLESS, HP, MAX_HP, PETRIFIED, STUNNED, plugin
from affray_adnd.labels import remark
from affray_adnd.sheet import AdndSheet

SLAYING = "slaying"
"""A blow with this tag kills, whatever its amount."""

UNCOUNTED = plugin.track("uncounted", 0, lasting=True)
"""The sheet gave neither hit points nor hit dice when its bearer joined."""
SUBDUAL = plugin.track("subdual", 0, lasting=True)
"""How much of the damage taken is temporary, and comes back at a point an hour."""
BRUISES = plugin.track("bruises", 0, lasting=True)
"""The same, at a point a round once time is let pass."""
ODD_MINUTES = plugin.track("odd_minutes", 0, lasting=True)
"""What has passed of the hour that will bring back the next point of subdual."""
KNOCKED_OUT = plugin.condition("knocked out", lasting=True)

NOTED = plugin.wording("noted", "About {actor}: {notes}.", secret=True)
ROLLED = plugin.wording("hit_points", "{actor} has {hp:hit point|hit points}.", secret=True)
EACH_HAS = plugin.wording(
    "members_hit_points", "{actor}: each member has {hp:hit point|hit points}.", secret=True
)
TAKES = plugin.wording(
    "takes",
    "{target} takes {amount} damage.",
    several="{target} take {amount} damage each.",
    aside="{hp} of {most} hp left",
)
TAKES_SOME_TEMPORARY = plugin.wording(
    "takes_temporary",
    "{target} takes {amount} damage, {temporary} of it temporary.",
    aside="{hp} of {most} hp left",
    public="temporary",
)
DIES = plugin.wording("dies", "{who} dies.", several="{who} die.")
SUBDUED = plugin.wording("knocked_out", "{target} is knocked out.", several="{target} are knocked out.")
WAKES = plugin.wording("wakes", "{target} wakes.", several="{target} wake.")
REGAINS = plugin.wording(
    "regains",
    "{target} regains {gained:hit point|hit points}.",
    aside="{hp} of {most} hp",
    vague="{target} is healed.",
)
PAST_HEALING = plugin.wording("past_healing", "{target} is dead, and past healing.")
STONE_STAYS = plugin.wording("stone_stays", "{target} is stone, and does not heal.")
GETS_UP = plugin.wording("gets_up", "{who} gets up.")

hit_points = plugin.rule(
    "hit_points",
    "Damage comes off hit points, which are rolled if not given. Nobody stands at 0.",
    topic="hit points",
    essential=True,
)


@hit_points.at(Moment.OPENING, each=True)
def take_the_field(ctx: Context) -> None:
    sheet = ctx.actor.sheet(AdndSheet)
    if sheet.notes:
        ctx.say(NOTED, notes=remark(sheet.notes))
    if sheet.hp:
        ctx.set(ctx.actor, MAX_HP, sheet.hp[0])
        ctx.set(ctx.actor, HP, sheet.hp[0])
    elif sheet.hit_dice and ctx.has(ctx.actor, BODIES_AT_FIRST, 2):
        # One roll of the hit dice must not decide for a whole company.
        mean = sum(at_level(dice, 0).mean for dice in sheet.hit_point_rolls)
        _gain(ctx, ctx.actor, max(int(mean + 0.5), 1))
        ctx.say(EACH_HAS, hp=HP.of(ctx.actor))
    elif sheet.hit_dice:
        for place, dice in enumerate(sheet.hit_point_rolls, 1):
            ctx.then(roll_hit_points(dice, place == len(sheet.hit_point_rolls)))
    else:
        ctx.set(ctx.actor, UNCOUNTED, 1)


@plugin.step()
def roll_hit_points(ctx: Context, dice: str, last: bool) -> None:
    """The actor gains the hit points of one roll."""
    _gain(ctx, ctx.actor, max(ctx.roll(dice, message("hit points")), 1))
    if last:
        ctx.say(ROLLED, hp=HP.of(ctx.actor))


def _gain(ctx: Context, who: Combatant, points: int) -> None:
    ctx.add(who, MAX_HP, points)
    ctx.add(who, HP, points)


def count_hit_points(ctx: Context, who: Combatant) -> None:
    """Make sure that somebody who joined with no hit points has some, by asking if need be."""
    if not ctx.has(who, UNCOUNTED):
        return
    sheet = who.sheet(AdndSheet)
    if ctx.has(who, HP):
        ctx.copy(who, MAX_HP, (who, HP))
    elif sheet.hit_dice and not sheet.hp:
        _gain(
            ctx,
            who,
            sum(max(ctx.roll(dice, message("hit points"), by=who), 1) for dice in sheet.hit_point_rolls),
        )
    else:
        _gain(ctx, who, ctx.stat(who, AdndSheet, "hp")[0])
    ctx.set(who, UNCOUNTED, 0)


@hit_points.on(hooks.damage, last=True)
def take_damage(ctx: Context, blow: Blow) -> bool:
    wound(ctx, blow)
    return True


def wound(ctx: Context, blow: Blow, temporary: int = 0, kind: Track[int] = SUBDUAL) -> None:
    """Take a blow off the target's hit points. So much of it is `temporary`, and cannot kill."""
    who = ctx.target
    if ctx.has(who, PETRIFIED) and "direct" not in blow.tags:
        return
    if SLAYING in blow.tags:
        if ctx.get(who, FATE) is not Fate.DEAD and fell(ctx, who, Fate.DEAD):
            _tell_of_death(ctx, who)
        return
    if not blow.amount:
        return
    count_hit_points(ctx, who)
    ctx.add(who, HP, -blow.amount)
    if temporary:
        ctx.add(who, kind, temporary)
    told = TAKES_SOME_TEMPORARY if temporary else TAKES
    ctx.say(told, amount=blow.amount, temporary=temporary, hp=HP.of(who), most=MAX_HP.of(who))
    if ctx.has(who, HP):
        _wake(ctx)
    elif _has_temporary(ctx, who) and ctx.has(who, HP, 1 - ctx.get(who, SUBDUAL) - ctx.get(who, BRUISES)):
        knock_out(ctx)
    else:
        _leave_only_the_real(ctx, who)
        if not seams.falls(ctx, blow._replace(amount=blow.amount - temporary) if temporary else blow):
            die(ctx, who)
    seams.harmed(ctx, blow)


def _leave_only_the_real(ctx: Context, who: Combatant) -> None:
    """Temporary damage never kills, so it does not count on the way down from 0."""
    for kind in (BRUISES, SUBDUAL):
        if ctx.has(who, kind):
            ctx.add(who, HP, ctx.get(who, kind))
            ctx.set(who, kind, 0)


def _has_temporary(ctx: Context, who: Combatant) -> bool:
    return ctx.has(who, SUBDUAL) or ctx.has(who, BRUISES)


def _wake(ctx: Context) -> None:
    for sleep in (ASLEEP, DOZING):
        if ctx.has(ctx.target, sleep):
            lift(ctx, ctx.target, sleep)
            ctx.say(WAKES)


def knock_out(ctx: Context) -> None:
    """Fell the target without harm to their life. They get up when healing leaves them a hit point."""
    if ctx.standing(ctx.target):
        ctx.set(ctx.target, FATE, Fate.DOWN)
        ctx.set(ctx.target, KNOCKED_OUT, 1)
        ctx.say(SUBDUED)


def die(ctx: Context, who: Combatant) -> None:
    """Kill somebody."""
    if ctx.get(who, FATE) is not Fate.DEAD:
        ctx.set(who, FATE, Fate.DEAD)
        _tell_of_death(ctx, who)


def _tell_of_death(ctx: Context, who: Combatant) -> None:
    ctx.say(DIES, who=who)
    for condition in (DYING, KNOCKED_OUT, DOZING, STUNNED, *HELPLESS):
        if ctx.has(who, condition):
            lift(ctx, who, condition)
    seams.died(ctx, who)


@hit_points.on(hooks.recovery, last=True)
def recover_hit_points(ctx: Context, recovery: Recovery) -> bool:
    if recovery.minutes:
        seams.time_passes(ctx, recovery)
    elif ctx.get(ctx.target, FATE) is Fate.DEAD:
        ctx.say(PAST_HEALING)
    elif ctx.has(ctx.target, PETRIFIED):
        ctx.say(STONE_STAYS)
    else:
        heal(ctx, recovery)
    return True


def heal(ctx: Context, recovery: Recovery) -> None:
    """Give the target hit points, up to their full total. Real wounds close before temporary ones."""
    who = ctx.target
    count_hit_points(ctx, who)
    full, now = (who, MAX_HP), (who, HP)
    gained = recovery.points if ctx.exceeds(full, now, recovery.points) else max(ctx.gap(full, now), 0)
    if recovery.minutes and not gained:
        return
    ctx.add(who, HP, gained)
    ctx.say(REGAINS, gained=gained, hp=HP.of(who), most=MAX_HP.of(who))
    if _has_temporary(ctx, who):
        missing = max(ctx.gap(full, now), 0)
        ctx.set(who, SUBDUAL, min(ctx.get(who, SUBDUAL), missing))
        ctx.set(who, BRUISES, min(ctx.get(who, BRUISES), missing - ctx.get(who, SUBDUAL)))
    if ctx.has(who, DYING) and ctx.standing(who):
        lift(ctx, who, DYING)
    down = ctx.get(who, FATE) is Fate.DOWN and not ctx.has(who, PETRIFIED)
    if down and (ctx.has(who, KNOCKED_OUT) or not seams.revives(ctx, recovery)):
        get_up(ctx, who)


def get_up(ctx: Context, who: Combatant) -> None:
    """Put somebody who is down back on their feet, if they have a hit point."""
    if ctx.has(who, HP) and ctx.get(who, FATE) is Fate.DOWN and not ctx.has(who, PETRIFIED):
        ctx.set(who, FATE, Fate.STANDING)
        ctx.set(who, KNOCKED_OUT, 0)
        ctx.set(who, DYING, 0)
        ctx.say(GETS_UP, who=who)


@hit_points.on(seams.time_passes, first=True)
def temporary_damage_fades(ctx: Context, recovery: Recovery) -> None:
    hours, minutes = divmod(ctx.get(ctx.target, ODD_MINUTES) + recovery.minutes, 60)
    ctx.set(ctx.target, ODD_MINUTES, minutes if ctx.has(ctx.target, SUBDUAL, hours + 1) else 0)
    for kind, points in ((BRUISES, recovery.minutes), (SUBDUAL, hours)):
        if points := min(points, ctx.get(ctx.target, kind)):
            ctx.add(ctx.target, kind, -points)
            heal(ctx, recovery._replace(points=points))
