"""The default assignment: what the tactic does with five dice, and what a player is offered on request."""

from math import pi, sqrt

from affray import (
    ALOFT,
    BODIES,
    REACH,
    Combatant,
    Context,
    Order,
    choose_foe,
    foreign,
    has_room,
    hooks,
    in_area,
    out_of_reach_above,
    width_at,
)
from affray_d20pool.attacks import weapon_or_spell
from affray_d20pool.figures import SQUARE_SIDE
from affray_d20pool.flasks import POTIONS
from affray_d20pool.game import plugin
from affray_d20pool.grapple import GRAPPLED, STRUGGLE, is_held
from affray_d20pool.hand import BAND, HAND
from affray_d20pool.health import HP
from affray_d20pool.legality import assume_success, highest_face, is_attack, lacking, obstacle
from affray_d20pool.moving import stride
from affray_d20pool.prone import is_prone
from affray_d20pool.sheet import Character, Spell
from affray_d20pool.shifts import best_concentration, cannot_concentrate
from affray_d20pool.spells import MANA
from affray_d20pool.uses import Assignment, Outlook, Use, Verb

default_assignment = plugin.rule(
    "default_assignment",
    "Those with no orders get free, get up, heal, close and attack, and keep a die for Dodge.",
    topic="tactics",
)

ATTACKS_BEFORE_GUARD = 2
"""No good die is held back for Dodge until so many attack."""
BADLY_HURT = 3
"""Healing is sought at a third of full hit points."""


@default_assignment.on(hooks.tactic)
def fight_somebody(ctx: Context) -> Order | None:
    """Aim the default assignment at a foe."""
    foe = choose_foe(ctx, melee=not ctx.actor.sheet(Character).weapons[0].range)
    return Order("attack", foe) if foe else None


def dice_kept_to_dodge(attacking: int, dodging: int, guard: int) -> int:
    """Return how many dice go to Dodge that could attack, given how many would succeed at each."""
    return min(guard, dodging, max(attacking - ATTACKS_BEFORE_GUARD, 0))


def weapon_against(ctx: Context, foe: Combatant) -> str:
    """Choose a weapon: the first for melee where that can strike, else the first in range, else the first."""
    weapons = ctx.actor.sheet(Character).weapons
    if len(weapons) > 1 and foe:
        shot = tuple(weapon for weapon in weapons if weapon.range)
        above = out_of_reach_above(ctx, foe, ctx.actor)
        if shot and (above or not has_room(ctx, ctx.actor, foe)):
            weapons = shot
        for weapon in sorted(weapons, key=lambda weapon: bool(weapon.range)):
            if Outlook(ctx).reaches(foe, weapon.range):
                return weapon.name
    return weapons[0].name


def out_of_melee_reach(ctx: Context, foe: Combatant) -> bool:
    """Tell whether a foe is in the air or surrounded. A place in a line is worth trying for: one may be free."""
    me = ctx.actor
    return not has_room(ctx, me, foe) and (ctx.has(foe, ALOFT) or width_at(ctx, me) is None)


def assign(ctx: Context, wish: Use, foe: Combatant) -> Assignment:
    """Assign the actor's dice: to a wish as far as they allow, and for the rest against a foe."""
    plan = _Plan(ctx)
    plan.get_up()
    plan.break_free()
    match wish.verb:
        case Verb.TASK:
            plan.put(wish, plan.left)
        case Verb.WALK:
            plan.travel(wish.target, REACH)
        case Verb.DODGE:
            plan.put(wish, plan.good_for(wish))
        case Verb.WRESTLE:
            plan.travel(foe, REACH)
            plan.put(wish, plan.good_for(wish))
        case Verb.ATTACK:
            plan.heal()
            plan.fight(foe, wish.what, close=bool(wish.what) or not plan.blast(foe))
        case _:
            if wish.verb is Verb.CAST and wish.target:
                plan.travel(wish.target, weapon_or_spell(ctx.actor, wish.what).range or REACH)
            if is_attack(ctx, wish):
                plan.put(wish, plan.good_for(wish)[:1])
            else:
                plan.chore(wish)
            plan.fight(foe, "", close=wish.verb is not Verb.CAST)
    return tuple(plan.steps)


class _Plan:
    """An assignment in the making. Low dice are the precious ones, so each chore takes the highest it can."""

    def __init__(self, ctx: Context) -> None:
        self.ctx, self.me, self.sheet = ctx, ctx.actor, ctx.actor.sheet(Character)
        self.outlook = Outlook(ctx)
        self.left = [place for place, die in enumerate(HAND) if ctx.has(self.me, die)]
        self.steps: list[Use] = []

    def good_for(self, use: Use, shift: int = 0) -> list[int]:
        """Return the dice left that would succeed at a use, lowest first."""
        highest = highest_face(self.outlook, use) + shift
        for number, place in enumerate(self.left):
            if highest < 20 and self.ctx.has(self.me, HAND[place], highest + 1):
                return self.left[:number]
        return self.left[:]

    def good_for_some(self, use: Use) -> list[int]:
        """Return the dice left to a body of troops whose bands have faces that succeed at a use."""
        return [place for place in self.left if place * BAND < highest_face(self.outlook, use)]

    def put(self, use: Use, dice: list[int]) -> bool:
        """Give dice to a use, if there are any and nothing forbids it."""
        if not dice or obstacle(self.outlook, use):
            return False
        self.steps.append(step := use._replace(dice=tuple(dice)))
        self.left = [place for place in self.left if place not in dice]
        assume_success(self.outlook, step)
        return True

    def chore(self, use: Use) -> bool:
        """Give a use the highest die that succeeds at it."""
        return not lacking(self.outlook, use) and self.put(use, self.good_for(use)[-1:])

    def get_up(self) -> None:
        if is_prone(self.ctx, self.me):
            self.chore(Use(Verb.STAND))

    def break_free(self) -> None:
        if is_held(self.outlook):
            needed, escape = self.outlook.get(GRAPPLED) - self.outlook.get(STRUGGLE), Use(Verb.ESCAPE)
            good = self.good_for(escape)
            if len(good) >= needed:
                self.put(escape, good[-max(needed, 1) :])
            elif len(good) == needed - 1:
                self.stake(escape, good)

    def stake(self, use: Use, sure: list[int]) -> bool:
        """Give a use some sure dice and one that only Concentration could save, if there is one."""
        if cannot_concentrate(self.outlook):
            return False
        good = self.good_for(use)
        staked = self.good_for(use, best_concentration(self.ctx))[len(good) :][:1]
        return bool(staked) and self.put(use._replace(concentrate=True), sure + staked)

    def heal(self) -> None:
        cures = [Use(Verb.CAST, what=spell.name, target=self.me) for spell in self.sheet.spells if spell.heal]
        cures += [Use(Verb.DRINK)] * self.outlook.has(POTIONS)
        if cures and not self.outlook.has(HP, (self.sheet.hp or 0) // BADLY_HURT + 1):
            any(map(self.chore, cures))

    def travel(self, to: Combatant, reach: float) -> None:
        """Walk or run until somebody is within a reach or, with nobody to go to, back with every die."""
        walk, run = Use(Verb.WALK, target=to), Use(Verb.RUN, target=to)
        while not (to and self.outlook.reaches(to, reach)):
            # Running spends a good die, which is worth it only while the bad ones would not get there.
            spare = max(len(self.left) - len(self.good_for(run)), 1)
            short = not (to and self.outlook.reaches(to, reach + spare * stride(self.ctx, Verb.WALK)))
            if not ((short and self.chore(run)) or self.chore(walk)):
                return

    def fight(self, foe: Combatant, weapon: str, *, close: bool) -> None:
        """Attack and guard with what is left. One who has cast a spell does not `close` to do so."""
        if not foe:
            return
        weapon = weapon or weapon_against(self.ctx, foe)
        attack, dodge = Use(Verb.ATTACK, what=weapon, target=foe), Use(Verb.DODGE)
        reach = self.sheet.weapon[weapon].range
        waits = not reach and out_of_melee_reach(self.ctx, foe)
        if close and not waits:
            self.travel(foe, reach or REACH)
        if self.sheet.poisons and len(self.good_for(attack)) < len(self.left):
            self.chore(Use(Verb.POISON, what=weapon))

        may_dodge = not is_held(self.outlook) and not obstacle(self.outlook, dodge)
        if not (waits or obstacle(self.outlook, attack)):
            troops = self.ctx.has(self.me, BODIES, 2)
            attacking = self.good_for_some(attack) if troops else self.good_for(attack)
            # Dodge turns too little of a foreigner's one large blow to be worth an attack, unless the sheet asks.
            # Troops would all give up a die where only some of their members would.
            guard = (self.sheet.guard or 0) if troops or foreign(self.me, foe) else self.sheet.dice_for_dodge
            if may_dodge and guard:
                dodging = [place for place in self.good_for(dodge) if place in attacking]
                kept = dice_kept_to_dodge(len(attacking), len(dodging), guard)
                attacking = [place for place in attacking if place not in dodging[len(dodging) - kept :]]
            if not self.stake(attack, attacking):
                self.put(attack, attacking)
        if not (may_dodge and self.put(dodge, self.good_for(dodge))):
            self.wrestle(foe)

    def blast(self, foe: Combatant) -> bool:
        """Cast the first harmful spell that can be cast, unless its area would catch a friend."""
        for spell in self.sheet.spells:
            if not (spell.harmful and self.outlook.has(MANA, spell.cost)):
                continue
            cast = Use(Verb.CAST, what=spell.name, target=foe)
            if not self.endangers_friends(spell, foe) and self.put(cast, self.good_for(cast)[:1]):
                return True
        return False

    def endangers_friends(self, spell: Spell, foe: Combatant) -> bool:
        """Tell whether a spell's area could catch a friend, standing or fallen."""
        radius = sqrt(spell.squares / pi) * SQUARE_SIDE
        return bool(spell.squares > 1 and in_area(self.ctx, foe, radius).on_side(self.me.side))

    def wrestle(self, foe: Combatant) -> None:
        """A trained wrestler puts what is left into a hold."""
        if "wrestle" in self.sheet.skills and not is_held(self.outlook):
            hold = Use(Verb.WRESTLE, target=foe)
            self.put(hold, self.good_for(hold))
