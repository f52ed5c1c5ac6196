"""Spells that keep an attacker off: a sanctuary, and a ward that some sorts of creature cannot touch."""

from typing import Annotated

from pydantic import Field

from affray import REACH, Attack, Blow, Combatant, Context, choose_foe, hooks, message, strike
from affray_adnd import seams
from affray_adnd.effects.conditions import A_BOON, lasting
from affray_adnd.effects.wards import Lasting
from affray_adnd.enchantments import KEPT_OFF_BY_AURA, SANCTUARY, in_an_aura, wards
from affray_adnd.game import SYSTEM, plugin
from affray_adnd.immunity import INFLUENCES, influences
from affray_adnd.labels import labels
from affray_adnd.power import Influence, Names, Power, effect
from affray_adnd.saves import saving_throw
from affray_adnd.sorts import is_of
from affray_adnd.to_hit import weapon_of

KEPT_OFF = plugin.wording("kept_off", "{actor} cannot get at {target}.")


@effect("hedge")
class Hedge(Lasting):
    """Creatures of some sorts cannot attack the bearer with their own bodies."""

    bars: Annotated[Names, Field(min_length=1)]

    def influence(self, name: str) -> Influence:
        return Influence(name, bars=self.bars)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        if self._is_on(ctx, power, who):
            return 0
        foe = ctx.foes(who).nearest(who)
        return 3 * A_BOON * (bool(foe) and is_of(ctx, foe, self.bars))

    def describe(self) -> str:
        return lasting(message("keeps off {sorts:/}", sorts=labels(sorted(self.bars))), self.rounds)


def _is_barred(ctx: Context, attack: Attack) -> bool:
    bars = KEPT_OFF_BY_AURA if in_an_aura(ctx, ctx.target) else frozenset()
    for each in influences(ctx, ctx.target, INFLUENCES):
        bars |= each.bars
    if not bars or "melee" not in attack.tags:
        return False
    return weapon_of(ctx.actor, attack).speed is None and is_of(ctx, ctx.actor, bars)


def _overlooks(ctx: Context) -> bool:
    """Tell whether the target is in sanctuary, and the actor fails the save to single them out."""
    return ctx.has(ctx.target, SANCTUARY) and not saving_throw(ctx, ctx.actor, "spell")


@wards.on(hooks.attack, first=True)
def turn_to_another(ctx: Context, attack: Attack) -> list[Blow] | None:
    who = ctx.target
    if who.system != SYSTEM or not (_is_barred(ctx, attack) or _overlooks(ctx)):
        return None
    ctx.say(KEPT_OFF)
    if "turned" not in attack.tags:
        melee = "melee" in attack.tags
        near = ctx.foes().without(who).lacking(SANCTUARY).within(REACH, ctx.actor if melee else who)
        if other := choose_foe(ctx, near, melee=melee):
            ctx.then(strike(attack._replace(tags=attack.tags | {"turned"})), target=other)
    return []


@wards.on(seams.avoids)
def overlooked_by_another_game(ctx: Context, tags: frozenset[str], magical: bool) -> bool | None:
    if "foreign" not in tags or "area" in tags or not _overlooks(ctx):
        return None
    ctx.say(KEPT_OFF)
    return True


@wards.on(seams.intercepts)
def overlooked_by_a_caster(ctx: Context, power: Power) -> bool | None:
    aimed = power.trigger == "action" and power.targets == "foe" and ctx.actor.side is not ctx.target.side
    if not (aimed and _overlooks(ctx)):
        return None
    ctx.say(KEPT_OFF)
    return True
