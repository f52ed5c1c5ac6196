"""Spells that deceive: false images, a blur, a caster who blinks about, and a killer that only its victim sees."""

from typing import Annotated

from pydantic import Field

from affray import Attack, Blow, Check, Combatant, Context, Modifier, Moment, Occasion, lift, message
from affray_adnd import seams
from affray_adnd.casting import lands_on, mean_of, roll_formula, spells
from affray_adnd.effects.conditions import A_BOON, enchant, lasting, worth_disabling
from affray_adnd.effects.healing import CURED
from affray_adnd.effects.prayers import conjured
from affray_adnd.effects.slaying import slay
from affray_adnd.enchantments import BLINKING, BLURRED, MIRRORED, SEES_TRULY, wards
from affray_adnd.formulas import Formula
from affray_adnd.game import ENTRANCED, plugin
from affray_adnd.gear import Weapon
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_list import Spell
from affray_adnd.to_hit import roll_to_hit

BLINK_SPOILS = 25
"""The percentage of a blinking caster's spells that fail."""
KILLERS_THAC0 = 15

IMAGES = plugin.track("images", 0, lasting=True)
"""They count for as long as the condition holds."""
KNOWS_THE_BLUR = plugin.track("knows_the_blur", 0)

DOUBLED = plugin.wording("images", "{target} has {number:image|images}.", public="number")
IMAGE_STRUCK = plugin.wording(
    "image_struck",
    "{actor} strikes an image of {target}, which vanishes.",
    aside="{left} left",
    public="left",
)
BLINKED = plugin.wording("blinked", "{target} blinks away from {actor}'s attack.")
WITHSTANDS = plugin.wording("withstands", "{target} withstands the {name}.")


def _is_aimed(tags: frozenset[str]) -> bool:
    return "area" not in tags and not tags.isdisjoint(("melee", "missile", "conjured"))


@effect("images")
class Images(Effect):
    """Doubles, each as likely to be struck as their bearer."""

    number: Annotated[Formula, Field(min_length=1)] = "1d4"
    rounds: Formula = ""

    def apply(self, ctx: Context, use: Use) -> None:
        number = roll_formula(ctx, use.power, self.number, message("images"))
        if enchant(ctx, use.power, MIRRORED.name, rounds=self.rounds):
            ctx.set(ctx.target, IMAGES, number)
            ctx.say(DOUBLED, number=number)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return 0 if ctx.has(who, MIRRORED) else A_BOON + mean_of(ctx, power, self.number)

    def describe(self) -> str:
        return lasting(message("{number} images", number=self.number), self.rounds)


@wards.on(seams.avoids)
def strikes_an_image(ctx: Context, tags: frozenset[str], magical: bool) -> bool | None:
    who = ctx.target
    if not (ctx.has(who, MIRRORED) and _is_aimed(tags)) or ctx.has(ctx.actor, SEES_TRULY):
        return None
    images = ctx.get(who, IMAGES)
    if not images or ctx.check(f"d{images + 1}", message("which image"), 1, under=True):
        return None
    ctx.set(who, IMAGES, images - 1)
    ctx.say(IMAGE_STRUCK, left=images - 1)
    if images == 1:
        lift(ctx, who, MIRRORED)
    return True


@wards.modifies("to hit")
def through_a_blur(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not ctx.has(occasion.other, BLURRED) or ctx.has(who, SEES_TRULY):
        return None
    return wards.modifier(-2 if ctx.has(who, KNOWS_THE_BLUR) else -4, BLURRED.name, "spell")


@wards.on(seams.attacked)
def get_used_to_it(ctx: Context, attack: Attack, roll: Check) -> None:
    if ctx.has(ctx.target, BLURRED):
        ctx.set(ctx.actor, KNOWS_THE_BLUR, 1)


@wards.on(seams.avoids)
def blinks_in_time(ctx: Context, tags: frozenset[str], magical: bool) -> bool | None:
    who = ctx.target
    if not (ctx.has(who, BLINKING) and _is_aimed(tags)):
        return None
    segment = lands_on(ctx, ctx.actor, who, melee="melee" in tags)
    if not segment or not ctx.check("2d4", message("blink"), segment, under=True, by=who):
        return None
    ctx.say(BLINKED)
    return True


@wards.on(seams.spoiled)
def disoriented(ctx: Context, spell: Spell) -> bool | None:
    blinking = ctx.has(ctx.actor, BLINKING)
    return (blinking and ctx.check("d100", message("blink"), BLINK_SPOILS, under=True).passed) or None


@spells.on(seams.harmed)
def break_the_trance(ctx: Context, blow: Blow) -> None:
    if ctx.has(ctx.target, ENTRANCED) and ctx.standing(ctx.target):
        lift(ctx, ctx.target, ENTRANCED)
        ctx.say(CURED, condition=ENTRANCED.name)


@effect("phantasm")
class Phantasm(Effect):
    """A nightmare that attacks in each round. One whom it hits dies, unless 3d6 is less than their INT."""

    rounds: Annotated[Formula, Field(min_length=1)] = "1"

    def apply(self, ctx: Context, use: Use) -> None:
        ctx.then(haunt(label(use.power.name), roll_formula(ctx, use.power, self.rounds, message("duration"))))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return worth_disabling(ctx, who)

    def describe(self) -> str:
        return lasting(message("a hit kills, unless 3d6 is less than INT"), self.rounds)


@plugin.step(label="{actor}'s {0} strikes")
def haunt(ctx: Context, name: str, rounds: int) -> None:
    """The actor's phantasm attacks the target."""
    who = ctx.target
    if not ctx.standing(who):
        return
    hit = roll_to_hit(ctx, Attack(name, conjured(ctx, KILLERS_THAC0)), Weapon(name, "0", "0"))
    if hit and not ctx.check("3d6", message("INT"), who.sheet(AdndSheet).wits - 1, under=True, by=who):
        slay(ctx)
        return
    ctx.say(WITHSTANDS, name=label(name))
    if rounds > 1:
        ctx.later(haunt(name, rounds - 1), Moment.AFTER_ENEMY, rounds=1)
