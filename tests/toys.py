"""Toy plugins, which use nothing but the host's public names."""

from affray import (
    ENGAGES,
    FATE,
    Attack,
    Blow,
    Clock,
    Dice,
    Fate,
    Model,
    Moment,
    Order,
    Plugin,
    Sheet,
    approach,
    choose_foe,
    cover,
    deal,
    declare,
    declared,
    hooks,
    inflict,
    strike,
    take_turn,
    within,
)

# brawl: a whole small system. Sides roll for initiative, and a d20 must reach the target's guard.


class Brawler(Sheet):
    guard: int | None = 11
    grit: int = 10
    punch: Dice = "1d6"
    padding: int = 0

    def summary(self):
        return f"guard {self.guard}"


class BrawlOptions(Model):
    pace: int = 10


brawl = Plugin("brawl", "Fists in a tavern.", sheet=Brawler, options=BrawlOptions)

FULL_GRIT = brawl.track("full_grit", 0)
GRIT = brawl.track("grit", 0, shown=True, out_of=FULL_GRIT, health=True)
DAZED = brawl.condition("dazed")

FIRST = brawl.wording("first", "{sides} to start.")
HITS = brawl.wording("hits", "{actor} hits {target}.")
MISSES = brawl.wording("misses", "{actor} misses {target}.")
HURT = brawl.wording("hurt", "{target} takes {amount:point|points}.", aside="{left} left")
FALLS = brawl.wording("falls", "{target} falls.")
HEALED = brawl.wording("healed", "{target} regains {gained}.")
CLOSES = brawl.wording("closes", "{actor} closes on {target}.")
REELS = brawl.wording("reels", "{actor} reels.")

order = brawl.rule("order", "A d6 a side; higher first.", topic="initiative")
fists = brawl.rule("fists", "A d20 must reach the guard.", essential=True)
grit = brawl.rule("grit", "Out at no grit.", topic="being hurt", essential=True)
rush = brawl.rule("rush", "+2 to hit on a rush.", topic="rushing")
dirty = brawl.rule("dirty", "Tricks.")


@order.on(hooks.initiative)
def roll_for_sides(ctx):
    rolls = {side: ctx.roll("d6", "initiative", by=side) for side in ctx.sides}
    for side, rolled in rolls.items():
        ctx.allies(side).each(take_turn(), Moment.TURN, tick=-rolled)
    ctx.say(FIRST, sides=[side for side, rolled in rolls.items() if rolled == max(rolls.values())])
    return True


@grit.at(Moment.OPENING, each=True)
def take_heart(ctx):
    for track in (GRIT, FULL_GRIT):
        ctx.set(ctx.actor, track, ctx.actor.sheet(Brawler).grit)


@fists.on(hooks.tactic)
def punch_somebody(ctx):
    foe = choose_foe(ctx)
    return Order("attack", foe) if foe else None


@fists.on(hooks.movement)
def pace(ctx, who, gait):
    return ctx.options(BrawlOptions).pace


@fists.action("attack", any_game=True, aliases=["punch"], options={"style": ["rush", "left hook"]})
def attack(ctx, order):
    """Close, or throw a punch."""
    if within(ctx, ctx.actor, order.target):
        ctx.set(ctx.actor, ENGAGES, order.target)
        ctx.then(strike(Attack("fist", frozenset(["melee", order.get("style", "plain")]))))
    else:
        approach(ctx, ctx.actor, order.target, hooks.movement(ctx, ctx.actor, "walk"))
        ctx.say(CLOSES)


@fists.on(hooks.attack)
def roll_to_hit(ctx, attack):
    me, foe = ctx.actor, ctx.target
    bonuses = ctx.modifiers("to hit", me, foe, tags=attack.tags)
    hit = ctx.check("d20", "to hit", ctx.stat(foe, Brawler, "guard"), bonuses)
    if not hit:
        ctx.say(MISSES)
        return []
    amount = ctx.roll(me.sheet(Brawler).punch, "damage", ctx.modifiers("damage", me, foe, after=hit))
    ctx.say(HITS)
    return [Blow(max(amount, 1))]


@grit.on(hooks.mitigate)
def padding(ctx, blow):
    return blow._replace(amount=max(blow.amount - ctx.target.sheet(Brawler).padding, 0))


@grit.on(hooks.damage)
def lose_grit(ctx, blow):
    ctx.add(ctx.target, GRIT, -blow.amount)
    ctx.say(HURT, amount=blow.amount, left=GRIT.of(ctx.target))
    if not ctx.has(ctx.target, GRIT) and ctx.standing(ctx.target):
        ctx.set(ctx.target, FATE, Fate.DOWN)
        ctx.say(FALLS)
    return True


@grit.on(hooks.recovery)
def regain_grit(ctx, recovery):
    who = ctx.target
    gained = min(recovery.points + recovery.minutes // 60, ctx.gap((who, FULL_GRIT), (who, GRIT)))
    ctx.add(who, GRIT, gained)
    if ctx.has(who, GRIT) and ctx.get(who, FATE) is Fate.DOWN:
        ctx.set(who, FATE, Fate.STANDING)
    ctx.say(HEALED, gained=gained)
    return True


@rush.modifies("to hit")
def rushing(ctx, who, occasion):
    return rush.modifier(2, "rushing") if "rush" in occasion.tags else None


@dirty.action("daze", options={"rounds": int}, once=True)
def daze(ctx, order):
    """Cost somebody their next turns."""
    inflict(ctx, order.target, DAZED, order.get("rounds", 1))


@daze.refuses
def out_of_reach(ctx, order):
    return None if within(ctx, ctx.actor, order.target) else "the target is out of reach"


@dirty.on(hooks.turn)
def reel(ctx):
    if ctx.has(ctx.actor, DAZED):
        ctx.say(REELS)
        return True
    return None


@dirty.action("cut", once=True)
def cut(ctx, order):
    """Make somebody bleed 3 a round."""
    ctx.later(bleed(3), Moment.END, actor=order.target)


@brawl.step(always=True, label="{actor} bleeds {0}")
def bleed(ctx, amount):
    if ctx.standing(ctx.actor):
        ctx.then(deal(Blow(amount)))
        ctx.later(bleed(amount), Moment.END, rounds=1)


@dirty.action("bomb", options={"area": int})
def bomb(ctx, order):
    """Deal 1 to all in an area."""
    cover(ctx, order.target, order.get("area", 12), deal(Blow(1)))


# house: replaces one topic, and adds a rule.

house = Plugin("house", requires=["brawl"])
wild_rush = house.rule("wild_rush", "+5 to hit on a rush.", topic="rushing")
criticals = house.rule("criticals", "A natural 20 doubles the damage.")


@wild_rush.modifies("to hit")
def rushing_wildly(ctx, who, occasion):
    return wild_rush.modifier(5, "rushing wildly") if "rush" in occasion.tags else None


@criticals.modifies("damage")
def double(ctx, who, occasion):
    return criticals.modifier(0, "natural 20", times=2) if occasion.after.shows(20) else None


# mob: changes only how a blow is suffered, for combatants of any system.


class Mob(Sheet):
    members: int = 0


mob = Plugin("mob", part=Mob)
MEMBERS = mob.track("members", 0, shown=True)
THINNED = mob.wording("thinned", "{target} loses {lost}.")
mobs = mob.rule("mobs", "Each 2 points of a blow fell one member of a mob.")


@mobs.at(Moment.OPENING, each=True)
def muster(ctx):
    ctx.set(ctx.actor, MEMBERS, ctx.actor.sheet(Mob).members)


@mobs.on(hooks.damage)
def thin(ctx, blow):
    if not ctx.target.sheet(Mob).members:
        return None
    ctx.add(ctx.target, MEMBERS, -(blow.amount // 2))
    ctx.say(THINNED, lost=blow.amount // 2)
    if not ctx.has(ctx.target, MEMBERS):
        ctx.set(ctx.target, FATE, Fate.DOWN)
    return True


# fencing: a second system, with declarations, segments, opposed rolls, a pool, a table and a question.


class Fencer(Sheet):
    skill: int = 12
    speed: int = 3


fencing = Plugin("fencing", sheet=Fencer)
TOUCHES = {place: fencing.track(place, 0) for place in ("mask", "jacket")}
fencing.boxes("touches", {place: {"taken": (track, 2)} for place, track in TOUCHES.items()})
TOUCHED = fencing.wording("touched", "{target} is touched on the {place}.")
PARRIED = fencing.wording("parried", "{target} parries.")

SEGMENTS = Clock(6, "segment {}".format, tuple(f"segment {number}" for number in range(1, 7)))
tempo = fencing.rule("tempo", "Declare; then act on the segment of one's speed.", clock=SEGMENTS)
blades = fencing.rule("blades", "The higher success wins.", essential=True)


@tempo.on(hooks.initiative)
def declare_first(ctx):
    ctx.everyone().each(declare(), Moment.DECLARE)
    ctx.everyone().each(find_segment(), Moment.PRIORITY)
    return True


@fencing.step()
def find_segment(ctx):
    speed = ctx.actor.sheet(Fencer).speed if ctx.actor.has(Fencer) else 4
    ctx.later(take_turn(), Moment.TURN, tick=speed + 2 * (declared(ctx, ctx.actor).action == "flurry"))


@blades.on(hooks.tactic)
def lunge_at_somebody(ctx):
    foe = choose_foe(ctx)
    return Order("lunge", foe) if foe else None


@blades.action("lunge")
def lunge(ctx, order):
    """One opposed roll."""
    ctx.then(strike(Attack("foil")))


@blades.action("flurry")
def flurry(ctx, order):
    """Five dice: each 3 or less is a touch."""
    for _ in range(ctx.successes(5, 20, "flurry", 3, under=True)):
        ctx.then(deal(Blow(1)))


@blades.on(hooks.attack)
def oppose(ctx, attack):
    mine = ctx.check("d20", "lunge", ctx.actor.sheet(Fencer).skill, under=True)
    if mine and ctx.choose(ctx.target, "Parry the lunge?", ["parry", "take it"], "parry") == "parry":
        theirs = ctx.check("d20", "parry", ctx.target.sheet(Fencer).skill, under=True, by=ctx.target)
        if theirs and theirs.natural >= mine.natural:
            ctx.say(PARRIED)
            return []
    return [Blow(1)] if mine else []


@blades.on(hooks.damage)
def touch(ctx, blow):
    place = ctx.look_up("d6", "place", {1: "mask", 3: "jacket"})
    ctx.add(ctx.target, TOUCHES[place], 1)
    ctx.say(TOUCHED, place=place)
    if ctx.has(ctx.target, TOUCHES[place], 2):
        ctx.set(ctx.target, FATE, Fate.DOWN)
    return True


@blades.on(hooks.recovery)
def catch_breath(ctx, recovery):
    return True


TOYS = {plugin.name: plugin for plugin in (brawl, house, mob, fencing)}
