"""Which spell or ability is worth using, and on whom."""

from collections.abc import Iterator

from affray import (
    FATE,
    NOBODY,
    REACH,
    REAR,
    Combatant,
    Context,
    Fate,
    Order,
    engaged,
    first_allowed,
    foreign,
    refused,
    traced_apart,
    within,
)
from affray_adnd.abilities import is_ready, ready_actions
from affray_adnd.casting import SEGMENTS, mean_of, spell_of, spells_left, tactics_use
from affray_adnd.effects.conditions import ROUNDS_THAT_MATTER
from affray_adnd.effects.healing import Cure, Heal
from affray_adnd.effects.lingering import Repeat
from affray_adnd.effects.prayers import CHANTING
from affray_adnd.game import (
    DYING,
    FOOT,
    HELPLESS,
    HP,
    MAX_HP,
    PETRIFIED,
    POISONED,
    SYSTEM,
    first_condition,
    plugin,
)
from affray_adnd.power import Power, When
from affray_adnd.routines import active_foes, awake
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_list import Spell
from affray_adnd.targets import (
    can_affect,
    cost_of,
    count_for,
    effects_on,
    endangered,
    has_a_save,
    resistance_to,
)

BADLY_HURT = 8
"""A healer cures a friend who has fewer hit points than this, and has lost half as many."""
LANDS = {"none": 1, "negates": 0.6, "halves": 0.8}
"""The share of its worth that a power is taken to have, by its save."""
HITS = 0.5
IN_AN_AREA = 2
"""How many an area is taken to catch, unless it would catch a throng."""
A_THRONG = 4
ON_ONESELF = 1.5
"""How many times more a helpful spell must do for a friend than for its caster, to be cast on the friend."""

SORT = plugin.track("sort", "")
"""What settles which spells can touch somebody: hit dice, being a person, and immunities."""


def worth_of(ctx: Context, power: Power, who: Combatant) -> float:
    """Return about how many hit points one of the actor's spells or abilities is worth, used on somebody."""
    if not (power.tactic and can_affect(ctx, power, who)):
        return 0
    playing = (each for each in effects_on(ctx, power, who) if each.crosses() or not foreign(ctx.actor, who))
    worth = sum(each.worth(ctx, power, who) * _how_often(power, each.when) for each in playing)
    if worth <= 0 or not power.hostile:
        return worth * power.chance / 100
    reached = IN_AN_AREA if power.targets != "foe" else _how_many(ctx, power, who)
    worth *= reached * mean_of(ctx, power, power.shots or "1") * (HITS if power.touch else 1)
    repeats = (
        mean_of(ctx, power, each.times)
        for each in power.all_effects
        if isinstance(each, Repeat) and each.every == 1
    )
    worth *= min(next(repeats, 1), ROUNDS_THAT_MATTER)
    worth *= LANDS[power.save] if has_a_save(ctx, power, who) else 1
    return worth * power.chance / 100 * max(1 - resistance_to(ctx, power, who) / 100, 0)


def _how_many(ctx: Context, power: Power, who: Combatant) -> float:
    """Return how many like somebody a spell for a number of foes is taken to reach."""
    count = mean_of(ctx, power, count_for(ctx, power, who))
    if power.costs == "hp":
        # Reading the hit points would have the simulator branch on every total.
        return float(not ctx.has(who, HP, int(count) + 1))
    return min(count if power.costs == "one" else count // max(cost_of(ctx, power, who), 1), IN_AN_AREA)


def _how_often(power: Power, when: When | None) -> float:
    """Return how often an effect acts, for each victim who fails the save."""
    if when and when.face and power.die:
        return (when.face[1] - when.face[0] + 1) / power.die
    return 1 / LANDS["negates"] - 1 if when and when.saved else 1


def worth_of_blows(ctx: Context, foe: Combatant) -> float:
    """Return about what the actor's round of melee is worth, with all that its hits bring."""
    sheet = ctx.actor.sheet(AdndSheet)
    riders = [power for power in sheet.triggers.get("hit", ()) if is_ready(ctx, ctx.actor, power)]
    free = sum(worth_of(ctx, power, foe) for power in ready_actions(ctx, ctx.actor) if power.free)
    return free + HITS * (sheet.mean_damage + sum(worth_of(ctx, power, foe) for power in riders))


def _order(power: Power, target: Combatant) -> Order:
    if isinstance(power, Spell):
        return tactics_use("cast", power, target, "spell")
    return tactics_use("use", power, target, "ability")


def powers_left(ctx: Context) -> list[Power]:
    """Return the spells and abilities that the actor has left, the highest spell first."""
    me = ctx.actor
    spells = [spell_of(ctx, name) for name in spells_left(ctx, me)] if me.sheet(AdndSheet).spells else []
    return [*ready_actions(ctx, me), *spells]


def heals(power: Power) -> bool:
    """Tell whether a spell or an ability can give a friend hit points."""
    return power.targets != "self" and any(isinstance(each, Heal) for each in power.all_effects)


def undoes(power: Power, name: str) -> bool:
    """Tell whether a spell or an ability ends a condition."""
    return any(isinstance(each, Cure) and name in each.conditions for each in power.all_effects)


@traced_apart
def tend(ctx: Context) -> Order | None:
    """A character with the means undoes poison and stone, cures or binds the dying, and cures the badly hurt."""
    sheet = ctx.actor.sheet(AdndSheet)
    if not sheet.levels:
        return None
    fallen = ctx.allies().and_fallen()
    for condition, fate in ((POISONED, Fate.DEAD), (PETRIFIED, Fate.DOWN)):
        able = any(undoes(spell, condition.name) for spell in sheet.spells)
        if able and (friend := fallen.having(condition).where(FATE, fate).nearest(ctx.actor)):
            orders = [_order(power, friend) for power in powers_left(ctx) if undoes(power, condition.name)]
            if order := first_allowed(ctx, *orders):
                return order
    if not any(map(heals, (*sheet.spells, *sheet.powers))):
        return None
    cures = list(filter(heals, powers_left(ctx)))
    if friend := fallen.having(DYING).least(HP):
        return first_allowed(
            ctx, *(_order(power, friend) for power in reversed(cures)), Order("bind", friend)
        )
    if not cures:
        return None
    friend = ctx.allies().of_system(SYSTEM).least(HP)
    if not ctx.has(friend, HP, BADLY_HURT) and ctx.exceeds((friend, MAX_HP), (friend, HP), BADLY_HURT // 2):
        return first_allowed(
            ctx, *(_order(power, friend) for power in cures if can_affect(ctx, power, friend))
        )
    return None


@traced_apart
def best_power(ctx: Context, foe: Combatant, to_beat: float) -> Order | None:
    """Use the spell or ability that is worth most, if that is more than the actor's blows are."""
    me = ctx.actor
    if ctx.has(me, CHANTING) and not engaged(ctx, me):
        return first_allowed(ctx, Order("chant"))
    if first_condition(ctx, foe, HELPLESS):
        foe = active_foes(ctx).nearest(me) or foe
    aims = [
        (power, victim_of(ctx, power, foe) if power.hostile else _friend_for(ctx, power))
        for power in powers_left(ctx)
        if power.tactic
    ]
    worths = [(worth_aimed(ctx, power, target), power, target) for power, target in aims]
    for worth, power, target in sorted(worths, key=lambda each: -each[0]):
        if worth <= to_beat:
            break
        order = _order(power, target)
        if is_timely(ctx, power, target if power.hostile else foe) and refused(ctx, order) is None:
            return order
    return None


@traced_apart
def _friend_for(ctx: Context, power: Power) -> Combatant:
    """Return who gains most by a helpful spell: its caster, or the nearest friend of the front rank."""
    me = ctx.actor
    if power.targets != "ally" or not isinstance(power, Spell) or heals(power):
        return me
    friend = ctx.allies().of_system(SYSTEM).without(me).where(REAR, False).nearest(me)
    return friend if friend and worth_of(ctx, power, friend) > worth_of(ctx, power, me) * ON_ONESELF else me


@traced_apart
def worth_aimed(ctx: Context, power: Power, target: Combatant) -> float:
    """Return its worth when it is centred on somebody, which is more in a throng."""
    worth = worth_of(ctx, power, target)
    if worth > 0 and power.hostile and power.targets in ("area", "cone"):
        caught = awake(endangered(ctx, power, target).on_side(target.side).where(FATE, Fate.STANDING))
        return worth * (A_THRONG / IN_AN_AREA if caught.at_least(A_THRONG) else 1)
    return worth


def usable_on(ctx: Context, foe: Combatant, *, only_areas: bool = False) -> Iterator[Order]:
    """Yield orders for the spells and abilities that would affect a foe or its friends, once they are in range."""
    for power in powers_left(ctx):
        if power.tactic and power.hostile and (power.targets in ("area", "cone") or not only_areas):
            target = victim_of(ctx, power, foe)
            if worth_of(ctx, power, target) > 0 and is_timely(ctx, power, target):
                yield _order(power, target)


@traced_apart
def victim_of(ctx: Context, power: Power, foe: Combatant) -> Combatant:
    """Return the actor's foe, or else the best of another sort if a spell or an ability is wasted on that one."""
    if worth_of(ctx, power, foe) > 0:
        return foe
    # One of each sort is tried, so that the simulator does not branch on every member of a crowd.
    best, most = foe, 0.0
    for sort in ctx.survey(_sorts_of_foes):
        other = active_foes(ctx).where(SORT, sort).nearest(ctx.actor) if sort != _sort_of(foe) else NOBODY
        if other and (worth := worth_of(ctx, power, other)) > most:
            best, most = other, worth
    return best


def _sorts_of_foes(allies: list[Combatant], foes: list[Combatant]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_sort_of(who) for who in foes if who.system == SYSTEM))


def _sort_of(who: Combatant) -> str:
    if who.system != SYSTEM:
        return who.system
    sheet = who.sheet(AdndSheet)
    immune = sorted(kind for each in sheet.influences for kind in each.immune)
    return " ".join([str(sheet.hit_dice), *["person"] * sheet.person, *immune])


def has_powers(who: Combatant) -> bool:
    """Tell whether somebody has a spell, or an ability that takes an action."""
    sheet = who.sheet(AdndSheet)
    return bool(sheet.spells) or "action" in sheet.triggers


@plugin.step()
def note_sort(ctx: Context) -> None:
    """The actor's sort is put on a track, by which a crowd can be narrowed."""
    ctx.set(ctx.actor, SORT, _sort_of(ctx.actor))


@traced_apart
def is_timely(ctx: Context, power: Power, foe: Combatant) -> bool:
    """An area must spare the user's friends. A helpful spell is cast before its caster is in a melee."""
    me = ctx.actor
    if isinstance(power, Spell) and power.segments > SEGMENTS:
        return False
    if power.targets == "foes":
        return within(ctx, me, foe, max(power.radius * FOOT, REACH))
    if power.targets in ("area", "cone"):
        friends = endangered(ctx, power, foe).on_side(me.side).where(REAR, False)
        return not any(can_affect(ctx, power, friend) for friend in friends)
    if power.hostile or not isinstance(power, Spell):
        return True
    return not (engaged(ctx, me) or (power.unengaged and within(ctx, me, foe)))
