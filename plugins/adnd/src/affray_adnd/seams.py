"""The hooks that AD&D adds for its modules. Answer one with `@rule.on(seams.damage_dice)`."""

from typing import NamedTuple

from affray import Attack, Blow, Call, Check, Combatant, Context, Recovery, every_answer, first_answer
from affray_adnd.gear import Weapon
from affray_adnd.power import Power
from affray_adnd.spell_list import Spell

# How many attacks, and when.


@first_answer("actor")
def attacks_per_round(ctx: Context, weapon: Weapon) -> int | None:
    """Return how many times the actor makes their melee routine on the target this round. The default is 1."""


@first_answer("actor")
def missile_rate(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> float | None:
    """Return the actor's rate of fire, such as 2 or 1/2, in place of the weapon's."""


@first_answer("actor")
def rate_of_fire(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> int | None:
    """Return how many shots the actor has this round. The default is 1, and 0 spends the turn loading."""


@first_answer("actor")
def cannot_shoot(ctx: Context, weapon: Weapon, named: str) -> str | None:
    """Say why the actor has nothing to shoot from a weapon, or none of the ammunition that is `named`."""


@every_answer("actor")
def more_attacks(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    """Edit this round's melee or missile attacks in place: add the off hand, double them, drop some."""


@first_answer("actor")
def schedule_attack(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    """Queue `swing(attack)` for another time, and return True. Attacks are numbered from 1."""


@first_answer("actor")
def stray(ctx: Context, attack: Attack) -> Combatant | None:
    """Return whom a missile flies at in place of the target."""


# One attack.


class Naturals(NamedTuple):
    """The natural rolls from which an attack always hits, and up to which it always misses."""

    sure: int | None = None
    hopeless: int | None = None


@first_answer("who")
def attack_base(ctx: Context, who: Combatant) -> int | None:
    """Return the roll with which somebody hits AC 0, in place of the sheet's."""


@first_answer("actor")
def naturals(ctx: Context, attack: Attack) -> Naturals | None:
    """Return the rolls that hit or miss whatever is needed. By default there are none."""


@first_answer("target")
def avoids(ctx: Context, tags: frozenset[str], magical: bool) -> bool | None:
    """Return True, and say so, if the target escapes an attack that has hit, or an area's damage."""


@first_answer("actor")
def damage_dice(ctx: Context, attack: Attack, weapon: Weapon, dice: str) -> str | None:
    """Return the dice to roll in place of the weapon's, which are `dice` against this target."""


@first_answer("actor")
def counts_as_magic(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> bool | None:
    """Return True if a plain weapon of the actor's harms those whom only +1 weapons harm."""


@every_answer("actor")
def attacked(ctx: Context, attack: Attack, roll: Check) -> None:
    """Hear of a roll to hit, once it has been told."""


@first_answer("actor")
def riders(ctx: Context, attack: Attack, weapon: Weapon, roll: Check | None) -> Call | None:
    """Return a step that is to follow the damage of a hit. There is no `roll` against the helpless."""


@first_answer("target")
def meets_charge(ctx: Context) -> bool | None:
    """Queue a blow at the charging actor, ahead of the actor's own, and return True."""


@first_answer("actor")
def leaves_melee(ctx: Context, onward: Call) -> bool | None:
    """Queue the blows that the actor draws by walking off to the target, and then `onward`. Return True if any."""


# Harm and healing.


@first_answer("who")
def immune(ctx: Context, who: Combatant, kinds: frozenset[str]) -> bool | None:
    """Return True if somebody is proof against one of some kinds, conditions or spells."""


@every_answer("target")
def harmed(ctx: Context, blow: Blow) -> None:
    """Hear that the target has lost hit points."""


@first_answer("target")
def falls(ctx: Context, blow: Blow) -> bool | None:
    """Settle the fate of a target whom a blow leaves at 0 hit points or fewer, and return True.

    With no answer they die.
    """


@every_answer("who")
def died(ctx: Context, who: Combatant) -> None:
    """Hear that somebody has been killed."""


@first_answer("target")
def revives(ctx: Context, recovery: Recovery) -> bool | None:
    """Settle what becomes of a fallen target who has just been healed, and return True.

    With no answer they stand up, if they have a hit point.
    """


@every_answer("target")
def time_passes(ctx: Context, recovery: Recovery) -> None:
    """Let `recovery.minutes` go by for the target."""


@every_answer("target")
def failed_save(ctx: Context, category: str) -> None:
    """Hear that the target has failed a saving throw."""


# Spells.


@first_answer("actor")
def spell_as_cast(ctx: Context, spell: Spell) -> Spell | None:
    """Return a changed copy of one of the actor's spells, such as a cure that reaches more."""


@first_answer("actor")
def spoiled(ctx: Context, spell: Spell) -> bool | None:
    """Return True if what befell the actor earlier in the round costs the spell that is now begun."""


@first_answer("who")
def keeps_spell(ctx: Context, who: Combatant, spell: Spell) -> bool | None:
    """Hear that a blow or the like is about to spoil somebody's spell, and return True if it does not."""


@first_answer("actor")
def time_spell(ctx: Context, spell: Spell, finish: Call) -> bool | None:
    """Queue `finish` for when the spell takes effect, and return True. With no answer it does at once."""


@first_answer("actor")
def spell_targets(ctx: Context, spell: Spell, others: tuple[Combatant, ...]) -> bool | None:
    """Find those whom a spell reaches, queue `touch_with` for each, and return True."""


@first_answer("target")
def intercepts(ctx: Context, power: Power) -> bool | None:
    """Settle what the actor's spell or ability does to the target, ahead of any immunity, and return True."""


@first_answer("actor")
def spell_effect(ctx: Context, spell: Spell) -> bool | None:
    """Do to the target what a spell does, once any save that negates it has failed, and return True."""


# Movement.


@first_answer("fight")
def range_inch(ctx: Context) -> float | None:
    """Return the metres in an inch of range. The default is 10 feet."""


@first_answer("who")
def move_rate(ctx: Context, who: Combatant) -> float | None:
    """Return somebody's move in inches. The default is the sheet's, or 12."""


@every_answer("who")
def move_factor(ctx: Context, who: Combatant) -> float | None:
    """Return a number by which somebody's move is multiplied."""


@first_answer("who")
def burden(ctx: Context, who: Combatant) -> float | None:
    """Return the share of a move that somebody's load leaves, for rules that ask how laden they are."""
