"""The d20 test: margins, criticals and catastrophes, and the Luck that can change them."""

from collections.abc import Sequence
from typing import Any

from affray import NOBODY, Check, Combatant, Context, Modifier, Moment, Order, Roll, joined, message, total
from affray_polaris.sheet import Character, Level, sheet_of
from affray_polaris.state import LUCK
from affray_polaris.system import STARTING_LUCK, Options, plugin
from affray_polaris.tables import margin_modifier

CATASTROPHE = 15
LUCK_FLOOR = 3

tests = plugin.rule(
    "tests", "Roll a d20 at or under the chance. The die is the margin of success.", essential=True
)
luck = plugin.rule("luck", "Luck buys +5 on a test or a lesser wound, and comes back with catastrophes.")

LUCKY = plugin.condition("lucky")

TRUSTS = plugin.wording(
    "trusts_to_luck", "{actor} trusts to luck for the next test.", aside="Luck {left}", vague=""
)
REGAINS = plugin.wording("regains_luck", "{who} gains a point of Luck.", aside="Luck {left}", vague="")
REROLLS = plugin.wording("rerolls", "{who} escapes a catastrophe, and rolls again.")


def signed(modifier: Modifier) -> str:
    """Write a modifier as a term of a sum: "-5 rushing"."""
    return message("{value:+} {reason}", value=modifier.value, reason=modifier.reason)


class Result:
    """How a test came out. It is true if it succeeded."""

    def __init__(
        self, check: Check, basis: Sequence[Modifier], mastery: int, second_die: Roll | None, *, lucky: bool
    ) -> None:
        self.check, self._basis = check, basis
        self._mastery, self._second_die, self._lucky = mastery, second_die, lucky

    @property
    def reckoning(self) -> str:
        """How the chance was reached, in words, if it is not just the skill."""
        skill, *others = self._basis
        level = message("{skill} {level}", skill=skill.reason, level=skill.value)
        return joined([level, *map(signed, others)]) if others else ""

    def __bool__(self) -> bool:
        return self.check.passed

    @property
    def critical(self) -> bool:
        """Whether it succeeded with the very number needed, or with a 20 where the chance is higher."""
        return bool(self) and not self._lucky and self.check.at_least(min(self.check.needs, 20))

    @property
    def margin(self) -> int:
        """Of a success, the die; of a failure, the die less the chance."""
        if not self:
            return self.check.natural - self.check.needs + (self._second_die.total if self._second_die else 0)
        return 0 if self._lucky else self.check.natural + self._mastery * self.critical

    def margin_reaches(self, margin: int) -> bool:
        """Tell whether it succeeded by so much or more."""
        if not self or self._lucky:
            return bool(self) and margin <= 0
        return self.check.at_least(margin - self._mastery * self.critical)

    @property
    def modifier(self) -> int:
        """The success modifier, or the failure modifier as a negative number."""
        return margin_modifier(self.margin) * (1 if self else -1)

    @property
    def catastrophe(self) -> bool:
        """Whether it failed by 15 or more."""
        if self._second_die:
            return self._second_die.at_least(self.check.needs + CATASTROPHE - 20)
        return not self and self.check.at_least(self.check.needs + CATASTROPHE)


def roll_under(
    ctx: Context,
    who: Combatant,
    purpose: str,
    level: Level,
    modifiers: Sequence[Modifier] = (),
    *,
    lucky: bool = False,
) -> Result:
    """Roll the die against a level and modifiers that are already gathered."""
    basis = [tests.modifier(level.level, level.name), *modifiers]
    check = ctx.check("d20", message(purpose), total(basis), under=True, basis=basis, by=who)
    fumbled = not check and not lucky and check.at_least(20)
    second_die = ctx.throw("d20", message("critical failure"), by=who) if fumbled else None
    return Result(check, basis, level.mastery, second_die, lucky=lucky)


def attempt(
    ctx: Context,
    who: Combatant,
    purpose: str,
    level: Level,
    other: Combatant = NOBODY,
    *,
    tags: frozenset[str] = frozenset(),
    about: Any = None,
    given: Sequence[Modifier] = (),
) -> Result:
    """Make a character's test, with every rule's modifiers and with Luck."""
    modifiers = ctx.modifiers(purpose, who, other, tags=tags, about=about, given=given)
    if lucky := ctx.has(who, LUCKY):
        ctx.set(who, LUCKY, 0)
        modifiers.append(luck.modifier(5, message("Luck")))
    if "half chance" in tags and (chance := level.level + total(modifiers)) > 0:
        modifiers.append(tests.modifier(chance // 2 - chance, message("chance halved")))
    result = roll_under(ctx, who, purpose, level, modifiers, lucky=lucky)
    if result.catastrophe and ctx.uses(luck):
        question = message("A catastrophe. Accept it for a point of Luck, or reroll?")
        if ctx.choose(who, question, [message("accept"), message("reroll")], "accept") == "reroll":
            ctx.say(REROLLS, who=who)
            return roll_under(ctx, who, purpose, level, modifiers, lucky=lucky)
        ctx.then(regain_luck(), actor=who, target=NOBODY)
    return result


def luck_level(ctx: Context, who: Combatant) -> Level:
    """Return somebody's Luck, to be tested. A combatant of another game has the campaign's."""
    level = ctx.get(who, LUCK) if who.has(Character) else STARTING_LUCK[ctx.options(Options).campaign]
    return Level.attribute(message("Luck"), level)


@tests.at(Moment.OPENING, each=True)
def start_with_luck(ctx: Context) -> None:
    given = sheet_of(ctx.actor).luck
    ctx.set(ctx.actor, LUCK, STARTING_LUCK[ctx.options(Options).campaign] if given is None else given)


@plugin.step(always=True)
def regain_luck(ctx: Context) -> None:
    if not ctx.has(ctx.actor, LUCK, 15):
        ctx.add(ctx.actor, LUCK, 1)
        ctx.say(REGAINS, who=ctx.actor, left=LUCK.of(ctx.actor))


@luck.action("luck", aim="nobody", aliases=["chance"], once=True)
def trust_to_luck(ctx: Context, order: Order) -> None:
    """Spend a point of Luck: +5 on the next test, with no margin and no critical. Give it with `now`."""
    ctx.add(ctx.actor, LUCK, -1)
    ctx.set(ctx.actor, LUCKY, 1)
    ctx.say(TRUSTS, left=LUCK.of(ctx.actor))


@trust_to_luck.refuses
def out_of_luck(ctx: Context, order: Order) -> str | None:
    if ctx.has(ctx.actor, LUCKY):
        return message("a point is already spent on the next test")
    return None if ctx.has(ctx.actor, LUCK, LUCK_FLOOR + 1) else message("Luck of 3 or less cannot be spent")
