"""Tests that the game master calls for, and what armour does to them."""

from affray import Combatant, Context, Modifier, Moment, Occasion, Order, fold, foreign, hooks, message
from affray_polaris import french
from affray_polaris.d20 import Result, attempt, luck_level, tests
from affray_polaris.gear import BULK
from affray_polaris.movement import KINDS, PACE_WORDS, best_pace, too_fast
from affray_polaris.overexertion import exert
from affray_polaris.preparations import WORDS
from affray_polaris.sheet import sheet_of
from affray_polaris.state import PACE
from affray_polaris.system import plugin
from affray_polaris.tables import ATHLETIC_SKILLS, DIFFICULTIES, STRENUOUS_SKILLS

KIND_OF_SKILL = {"acrobatics": "balance", "stealth": "stealth", "observation": "vigilance"}
FRENCH = french.ATTRIBUTES | french.SKILLS | {"chance": "luck"}

bulk = plugin.rule("bulk", "Armour hinders athletic tests, and all physical ones if its wearer is too weak.")
breath = plugin.rule("breath", "Breath can be held for (CON + VOL) / 2 rounds.")

HOLDING_BREATH = plugin.condition("holding breath")

TESTED = plugin.wording(
    "tested", "{who} tests {skill}: {outcome}.", aside="margin {margin}, modifier {modifier:+}"
)
PREVAILS = plugin.wording("prevails", "{who} prevails.")
STALEMATE = plugin.wording("stalemate", "Neither {actor} nor {target} prevails.")
BREATHES_IN = plugin.wording("breathes_in", "{actor} takes a deep breath.", aside="{rounds:round|rounds}")
BREATHLESS = plugin.wording("breathless", "{actor} is out of breath.")


def testable(who: Combatant) -> dict[str, str]:
    """Return each word for what somebody can test, with its label."""
    names = {key: level.name for key, level in sheet_of(who).levels.items()} | {"luck": message("luck")}
    return {name: name for name in names.values()} | {word: names[key] for word, key in FRENCH.items()}


def _key(who: Combatant, label: str) -> str:
    return next((key for key in sheet_of(who).levels if fold(key) == fold(label)), "luck")


@tests.action(
    "test",
    aim="anyone",
    once=True,
    options={
        "skill": testable,
        "resisted": lambda who: {
            message("versus {skill}", skill=word): name for word, name in testable(who).items()
        },
        "difficulty": list(DIFFICULTIES),
        "kind": {f"for {kind}": kind for kind in KINDS},  # not shown
        "pace": PACE_WORDS,
        "haste": WORDS["haste"],
        "delay": int,
        "bonus": int,
        "penalty": int,
    },
)
def call_for_test(ctx: Context, order: Order) -> None:
    """Test a skill, an attribute or Luck. With a target it is opposed, by the same or `versus` another."""
    if pace := order.get("pace"):
        ctx.set(ctx.actor, PACE, pace)
    difficulty = order.get("difficulty")
    given = [tests.modifier(DIFFICULTIES[difficulty], message(difficulty))] if difficulty else []
    if extra := order.get("bonus", 0) - order.get("penalty", 0):
        given.append(tests.modifier(extra, message("circumstances")))
    mine = _test(ctx, ctx.actor, order.get("skill"), order.get("kind"), given, order.get("haste"))
    if order.get("skill") in STRENUOUS_SKILLS:
        exert(ctx)
    if order.target:
        theirs = _test(ctx, order.target, order.get("resisted", order.get("skill")), None, [])
        ours, others = (result.margin if result else -1 for result in (mine, theirs))
        if ours == others:
            ctx.say(STALEMATE)
        else:
            ctx.say(PREVAILS, who=ctx.actor if ours > others else order.target)


def _test(
    ctx: Context,
    who: Combatant,
    skill: str,
    kind: str | None,
    given: list[Modifier],
    haste: str | None = None,
) -> Result:
    if (skill := _key(who, skill)) == "luck":
        level, purpose = luck_level(ctx, who), "luck"
    else:
        level, purpose = sheet_of(who).levels[skill], "test"
    tags = frozenset([skill, kind or KIND_OF_SKILL.get(skill, skill), haste or skill])
    result = attempt(ctx, who, purpose, level, tags=tags, given=given)
    if result:
        outcome = message("a critical success" if result.critical else "a success")
    else:
        outcome = message("a catastrophe" if result.catastrophe else "a failure")
    ctx.say(
        TESTED, who=who, skill=level.name, outcome=outcome, margin=result.margin, modifier=result.modifier
    )
    return result


@call_for_test.refuses
def nothing_to_test(ctx: Context, order: Order) -> str | None:
    skill, other = order.get("skill"), order.target
    if not skill:
        return message('name a skill or an attribute, as in "test athletics hard"')
    if other is ctx.actor or (order.get("resisted") and not other):
        return message("an opposed test needs somebody else as its target")
    resisted = order.get("resisted", skill)
    if other and not foreign(ctx.actor, other) and fold(resisted) not in map(fold, testable(other)):
        return message("the target has no {skill}", skill=resisted)
    if (pace := order.get("pace")) and best_pace(ctx, ctx.actor, pace) != pace:
        return message("{pace} pace is out of the question just now", pace=message(pace))
    return too_fast(
        order.get("kind") or KIND_OF_SKILL.get(skill), order.get("pace", ctx.get(ctx.actor, PACE))
    )


@tests.on(hooks.save)
def save(ctx: Context, who: Combatant, against: str) -> bool:
    """The game has no saving throws: test the attribute or skill named, or else Luck."""
    skill = next((name for word, name in testable(who).items() if fold(word) == fold(against)), "luck")
    return bool(_test(ctx, who, skill, None, []))


@bulk.modifies("test", "to hit", "defence")
def weighed_down(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    sheet, athletic, found = sheet_of(who), bool(occasion.tags & ATHLETIC_SKILLS), []
    if athletic and (worst := min((BULK[each.bulk] - each.cumbersome for each in sheet.armour), default=0)):
        found.append(bulk.modifier(worst, message("bulky armour")))
    if sheet.strength_lacking and (athletic or occasion.purpose != "test"):
        found.append(bulk.modifier(-sheet.strength_lacking, message("too weak for the armour")))
    return found


@breath.action("hold breath", aim="nobody", once=True)
def hold_breath(ctx: Context, order: Order) -> None:
    """Take a deep breath, and have the game master told when it runs out. Give it with `now`."""
    rounds = sheet_of(ctx.actor).breath
    ctx.set(ctx.actor, HOLDING_BREATH, 1)
    ctx.cancel(run_out_of_breath, ctx.actor)
    ctx.later(run_out_of_breath(), Moment.END, rounds=rounds)
    ctx.say(BREATHES_IN, rounds=rounds)


@plugin.step(always=True)
def run_out_of_breath(ctx: Context) -> None:
    if ctx.has(ctx.actor, HOLDING_BREATH):
        ctx.set(ctx.actor, HOLDING_BREATH, 0)
        ctx.say(BREATHLESS)
