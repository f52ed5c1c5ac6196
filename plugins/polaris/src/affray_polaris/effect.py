"""The Polaris effect: mastering it, shaping it, paying for it, and what happens when control is lost."""

from affray import (
    NOBODY,
    Blow,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    deal,
    inflict,
    last_round,
    message,
)
from affray_polaris.body import BODY
from affray_polaris.d20 import attempt
from affray_polaris.damage import Impact
from affray_polaris.incidents import INCIDENTS, PHENOMENA
from affray_polaris.sheet import Character, sheet_of
from affray_polaris.shock import Durations, shock_test
from affray_polaris.state import ACTIONS, BUSY, SLOWED, alive, alive_on_the_field
from affray_polaris.system import plugin
from affray_polaris.weapons import GUNS_DEAD, GUNS_FAIL

SHAPING_ROUNDS = 3
BACKLASH = Durations("1d6 rounds", "1d6 minutes", "1d6 minutes")

effect = plugin.rule("polaris_effect", "Master the effect, shape it, test the power, and take the shock.")
incidents = plugin.rule("incidents", "Losing hold of the Polaris effect rolls an incident on a d100.")

DISTURBED = plugin.condition("disturbed")
"""It holds the size of the penalty."""
DAZZLED = plugin.condition("dazzled")
ON_METAL = plugin.condition("on metal")
CONDITIONS = {"no action": BUSY, "half speed": SLOWED, "guns fail": GUNS_FAIL, "glare": DAZZLED}

MASTERS = plugin.wording(
    "masters", "{actor} masters the Polaris effect.", aside="{rounds:round|rounds} to shape"
)
LOSES_HOLD = plugin.wording("loses_hold", "{actor} loses hold of the Polaris effect.")
_SUCCESS = "margin {margin}, modifier {modifier:+}"
UNLEASHES = plugin.wording("unleashes", "{actor} unleashes {power}.", aside=_SUCCESS)
UNLEASHES_AT = plugin.wording("unleashes_at", "{actor} unleashes {power} on {target}.", aside=_SUCCESS)
FIZZLES = plugin.wording("fizzles", "{actor}'s {power} fizzles.")
INCIDENT = plugin.wording("incident", "Incident: {text}")
LASTS = plugin.wording("lasts", "It lasts {rounds:round|rounds}.", vague="")
STRAY_POWER = plugin.wording(
    "stray_power", "The game master picks the power. Its margin is {margin}.", secret=True
)
PHENOMENON = plugin.wording("phenomenon", "It is a {name}.")


@effect.action(
    "unleash",
    aim="anyone",
    aliases=["polaris"],
    options={"power": lambda who: list(sheet_of(who).powers), "control": ["uncontrolled"], "hasten": int},
    once=True,
    any_game=True,
)
def unleash(ctx: Context, order: Order) -> None:
    """Use a Polaris power. `hasten` caps the success spent to shape it sooner; `uncontrolled` is instant."""
    me, sheet = ctx.actor, sheet_of(ctx.actor)
    power = order.get("power") or next(iter(sheet.powers))
    if order.get("control"):
        ctx.then(release(power, -5, False))
    elif result := attempt(ctx, me, "Polaris mastery", sheet.levels["polaris_mastery"]):
        spent = min(result.modifier, order.get("hasten", SHAPING_ROUNDS), SHAPING_ROUNDS)
        rounds, call = SHAPING_ROUNDS - spent, release(power, result.modifier - spent, True)
        ctx.say(MASTERS, rounds=rounds)
        if rounds:
            inflict(ctx, me, BUSY, rounds)
            ctx.later(call, Moment.AFTER_ENEMY, rounds=last_round(ctx, me, rounds))
        else:
            ctx.then(call)
    else:
        ctx.say(LOSES_HOLD)
        ctx.then(incident(0, result.margin, 0))


@unleash.refuses
def powerless(ctx: Context, order: Order) -> str | None:
    powers = sheet_of(ctx.actor).powers
    if not powers:
        return message("the sheet has no powers")
    if len(powers) > 1 and not order.get("power"):
        return message("name the power: {powers:, }", powers=list(powers))
    return message("another task is not finished") if ctx.has(ctx.actor, BUSY) else None


@plugin.step(always=True, label="{actor} unleashes {0}")
def release(ctx: Context, power: str, to_shock: int, controlled: bool) -> None:
    level = sheet_of(ctx.actor).levels.get(power)
    if not (level and ctx.standing(ctx.actor)):
        return
    if result := attempt(ctx, ctx.actor, "power", level, ctx.target):
        ctx.say(
            UNLEASHES_AT if ctx.target else UNLEASHES,
            power=power,
            margin=result.margin,
            modifier=result.modifier,
        )
    else:
        ctx.say(FIZZLES, power=power)
    if result or controlled:
        ctx.then(backlash(to_shock))
    else:
        ctx.then(incident(20 if result.catastrophe else 10, result.margin, to_shock))


@plugin.step(always=True)
def backlash(ctx: Context, modifier: int) -> None:
    if alive(ctx, ctx.actor):
        shock_test(
            ctx, BACKLASH, [effect.modifier(modifier, message("the Polaris effect"))] if modifier else []
        )


@plugin.step(always=True)
def incident(ctx: Context, bonus: int, margin: int, to_shock: int) -> None:
    if ctx.uses(incidents):
        raised = [incidents.modifier(bonus, message("uncontrolled"))] if bonus else []
        number = ctx.look_up("d100", message("incident"), {number: number for number in INCIDENTS}, raised)
        ctx.say(INCIDENT, text=INCIDENTS[number].text)
        ctx.then(spread(number, margin))
        to_shock += INCIDENTS[number].shock
    ctx.then(backlash(to_shock))


@plugin.step(always=True)
def spread(ctx: Context, number: int, margin: int) -> None:
    row, rounds = INCIDENTS[number], 0
    if row.also == "random power":
        ctx.say(STRAY_POWER, margin=margin)
    elif row.also == "phenomenon":
        ctx.say(PHENOMENON, name=ctx.look_up("d10", message("phenomenon"), PHENOMENA))
    elif row.penalty or row.also in (*CONDITIONS, "lasts"):
        rounds = int(row.rounds) if row.rounds.isdigit() else ctx.roll(row.rounds, message("rounds"))
        # A mild pressure has a length of its own, apart from what it does to those who give way.
        ctx.say(LASTS, rounds=ctx.roll("1d6", message("rounds")) if row.also == "mild pressure" else rounds)
    victims = ctx.everyone().only(ctx.actor) if row.user else ctx.everyone()
    (victims.and_fallen() if row.damage else victims).each_target(afflict(number, rounds))


def _pressure_proof(sheet: Character) -> bool:
    return sheet.genotype != "human" or any(piece.diving for piece in sheet.armour)


@plugin.step(always=True)
def afflict(ctx: Context, number: int, rounds: int) -> None:
    """An incident reaches the target. One of another game feels only its damage."""
    row, who = INCIDENTS[number], ctx.target
    if not alive_on_the_field(ctx, who):
        return
    native, user = who.has(Character), who is ctx.actor
    if "pressure" in row.also and native and _pressure_proof(sheet_of(who)):
        return
    spared = (row.also == "metal" and not ctx.has(who, ON_METAL)) or (row.also == "haemorrhage" and not user)
    if row.damage and not spared:
        tags = frozenset(["internal" if row.also in ("pressure", "haemorrhage") else "area"])
        impact, kinds = Impact(BODY if row.also == "pressure" else ""), frozenset(row.kind.split())
        ctx.then(deal(Blow(ctx.roll(row.damage, message("damage")), tags, impact, kinds, source="power")))
    if not native or (row.also == "haemorrhage" and user):
        return
    if row.also == "mild pressure" and attempt(ctx, who, "will", sheet_of(who).levels["VOL"]):
        return
    if row.also in CONDITIONS:
        inflict(ctx, who, CONDITIONS[row.also], rounds)
    elif row.also == "guns dead":
        ctx.set(who, GUNS_DEAD, 1)
    if row.penalty:
        penalty = row.penalty if isinstance(row.penalty, int) else ctx.roll(row.penalty, message("penalty"))
        ctx.add(who, DISTURBED, penalty)
        ctx.later(settle(penalty), Moment.END, rounds=last_round(ctx, who, rounds), actor=who, target=NOBODY)


@plugin.step(always=True)
def settle(ctx: Context, penalty: int) -> None:
    ctx.set(ctx.actor, DISTURBED, max(ctx.get(ctx.actor, DISTURBED) - penalty, 0))


@incidents.modifies(*ACTIONS)
def disturbed(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    found = []
    if penalty := ctx.get(who, DISTURBED):
        found.append(incidents.modifier(-penalty, message("Polaris incident")))
    by_sight = occasion.purpose in ("to hit", "defence", "first aid") or occasion.tags & {
        "vigilance",
        "precision",
    }
    if by_sight and ctx.has(who, DAZZLED):
        found.append(incidents.modifier(-5, message("glare")))
    return found
