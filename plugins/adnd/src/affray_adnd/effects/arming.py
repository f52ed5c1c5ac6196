"""The effect that enchants the weapon in its bearer's hand."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from affray import Attack, Combatant, Context, Modifier, Occasion, joined, message
from affray_adnd import seams
from affray_adnd.casting import mean_of, spells
from affray_adnd.damage_notation import only_dice
from affray_adnd.effects.conditions import A_BOON, enchant, lasting
from affray_adnd.enchantments import MAGIC_WEAPON
from affray_adnd.formulas import Formula
from affray_adnd.game import SYSTEM, plugin, sheets_of
from affray_adnd.gear import Weapon
from affray_adnd.immunity import NeedsWeapon
from affray_adnd.labels import label
from affray_adnd.power import Bonus, Effect, Power, Use, effect
from affray_adnd.sheet import AdndSheet

Dice = Annotated[str, BeforeValidator(only_dice)]


@plugin.value
class WeaponSpell(NamedTuple):
    """What a spell does to somebody's plain weapons."""

    name: str = ""
    melee: bool = True
    to_hit: int = 0
    bonus: int = 0
    damage: str = ""
    large: str = ""


WEAPON_SPELL = plugin.track("weapon_spell", WeaponSpell(), lasting=True)
"""It counts for as long as the condition holds."""


@effect("enchant weapon")
class EnchantWeapon(Effect):
    """The bearer's plain melee or missile weapons count as +1, and may deal other dice."""

    weapons: Literal["melee", "missile"] = "melee"
    to_hit: Bonus = 0
    bonus: Bonus = 0
    damage: Dice | None = None
    large: Dice | None = None
    rounds: Formula = ""

    def apply(self, ctx: Context, use: Use) -> None:
        if enchant(ctx, use.power, MAGIC_WEAPON.name, rounds=self.rounds):
            dice = (self.damage or "", self.large or self.damage or "")
            spell = WeaponSpell(use.power.name, self.weapons == "melee", self.to_hit, self.bonus, *dice)
            ctx.set(ctx.target, WEAPON_SPELL, spell)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        usual = next(iter(who.sheet(AdndSheet).routine), None)
        if self.weapons != "melee" or not usual or usual.plus > 0 or ctx.has(who, MAGIC_WEAPON):
            return 0
        if ctx.survey(_a_foe_needs_plus_one, of=who):
            return 3 * A_BOON
        return (
            self.to_hit + self.bonus + (mean_of(ctx, power, self.damage) - usual.mean if self.damage else 0)
        )

    def describe(self) -> str:
        parts = (
            MAGIC_WEAPON.name,
            self.to_hit and message("{bonus:+} to hit", bonus=self.to_hit),
            self.bonus and message("{bonus:+} to damage", bonus=self.bonus),
            self.damage and message("damage {amount}", amount=self.damage),
        )
        return lasting(joined(filter(None, parts)), self.rounds)


def _spell_on(
    ctx: Context, who: Combatant, weapon: Weapon | None, tags: frozenset[str]
) -> WeaponSpell | None:
    if not ctx.has(who, MAGIC_WEAPON) or not weapon or weapon.plus > 0 or "spell" in tags:
        return None
    spell = ctx.get(who, WEAPON_SPELL)
    return spell if spell.melee == ("melee" in tags) else None


@spells.on(seams.counts_as_magic)
def enchanted(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> bool | None:
    return bool(_spell_on(ctx, ctx.actor, weapon, tags)) or None


@spells.modifies("to hit", "damage")
def by_the_spell(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    spell = _spell_on(ctx, who, occasion.about, occasion.tags)
    value = spell and (spell.to_hit if occasion.purpose == "to hit" else spell.bonus)
    return spells.modifier(value, label(spell.name), "magic") if spell and value else None


@spells.on(seams.damage_dice)
def other_dice(ctx: Context, attack: Attack, weapon: Weapon, dice: str) -> str | None:
    if not (spell := _spell_on(ctx, ctx.actor, weapon, attack.tags)):
        return None
    large = ctx.target.system == SYSTEM and ctx.target.sheet(AdndSheet).size_step > 0
    return (spell.large if large else spell.damage) or None


def _a_foe_needs_plus_one(allies: list[Combatant], foes: list[Combatant]) -> bool:
    return any(needs.plus == 1 for sheet in sheets_of(foes) for needs in sheet.always(NeedsWeapon))
