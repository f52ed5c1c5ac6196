"""Saving throws."""

from affray import (
    NOBODY,
    SAVING_AGAINST,
    AffrayError,
    Call,
    Check,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    hooks,
    in_english,
    message,
    profile_of,
    suggest,
    table_row,
)
from affray_adnd import seams, tables
from affray_adnd.game import SYSTEM, current_sheet, plugin
from affray_adnd.labels import declare_labels, label, labels
from affray_adnd.notation import SAVE_NAMES
from affray_adnd.sheet import AdndSheet

SAVES = plugin.wording("saves", "{who} saves against {category}.", several="{who} save against {category}.")
FAILS = plugin.wording(
    "fails_save", "{who} fails to save against {category}.", several="{who} fail to save against {category}."
)
SURVIVES_SHOCK = plugin.wording("system_shock", "{actor} survives the system shock roll.")
FAILS_SHOCK = SURVIVES_SHOCK._replace(template=message("{actor} fails the system shock roll."))

declare_labels(["against", "kind"])

saving_throws = plugin.rule(
    "saves", "A d20 must reach the number for the class and level.", topic="saving throws", essential=True
)
hardiness = plugin.rule(
    "hardiness",
    "WIS counts against mental attacks; the CON of dwarves, gnomes and halflings against magic and poison.",
)
dodging = plugin.rule(
    "dodging", "DEX counts on a save against what can be dodged, as it does on armour class."
)


def roll_save(
    ctx: Context,
    who: Combatant,
    against: str,
    tags: frozenset[str] = frozenset(),
    given: tuple[Modifier, ...] = (),
) -> Check:
    """Roll somebody's save against "poison", "breath", "spell" and so on. The actor is its cause."""
    category = SAVE_NAMES[against]
    if who.system == SYSTEM:
        numbers = current_sheet(ctx, who).saving_throws or ctx.stat(who, AdndSheet, "hd")
        cause = NOBODY if ctx.actor is who else ctx.actor
        modifiers = ctx.modifiers("save", who, cause, tags=tags | {against}, about=category, given=given)
    else:
        # Somebody of another game saves as a fighter with a level for each soldier's worth of stamina.
        numbers = table_row(tables.SAVES["fighter"], max(round(profile_of(ctx, who).stamina), 1))
        modifiers = list(given)
    needs = getattr(numbers, category)
    return ctx.check(
        "d20",
        message("save"),
        needs,
        modifiers,
        basis=[saving_throws.modifier(needs, label(category))],
        by=who,
    )


def saving_throw(
    ctx: Context,
    who: Combatant,
    against: str,
    tags: frozenset[str] = frozenset(),
    given: tuple[Modifier, ...] = (),
) -> Check:
    """Roll somebody's save, and tell of it."""
    roll = roll_save(ctx, who, against, tags, given)
    ctx.say(SAVES if roll else FAILS, who=who, category=label(against))
    return roll


@plugin.step()
def save(
    ctx: Context,
    against: str,
    if_failed: Call | None,
    if_saved: Call | None,
    tags: frozenset[str],
    bonus: int = 0,
    reason: str = "",
) -> None:
    """The target rolls a saving throw, and one of two steps follows. What calls for it may add a `bonus`."""
    given = (saving_throws.modifier(bonus, label(reason)),) if bonus else ()
    saved = saving_throw(ctx, ctx.target, against, tags, given)
    if not saved and ctx.target.system == SYSTEM:
        seams.failed_save(ctx, against)
    if outcome := if_saved if saved else if_failed:
        ctx.then(outcome)


@saving_throws.on(hooks.save)
def save_by_decree(ctx: Context, who: Combatant, against: str) -> bool:
    # The first word is enough: "breath weapon", "souffle de dragon".
    word = (against.lower().split() or ["spell"])[0]
    if not (name := in_english(word, SAVE_NAMES) or in_english(word.removesuffix("s"), SAVE_NAMES)):
        raise AffrayError(
            message('There is no save against "{name}".', name=against) + suggest(against, labels(SAVE_NAMES))
        )
    return saving_throw(ctx, who, name, ctx.get(who, SAVING_AGAINST)).passed


@saving_throws.action(
    "save",
    aim="nobody",
    options={
        "against": [*labels(SAVE_NAMES), message("system shock")],
        "kind": [message("mental"), *labels(["fire", "lightning", "cold"])],
    },
    once=True,
)
def roll_a_save(ctx: Context, order: Order) -> None:
    """Roll a saving throw, against spells unless another is named: "now Ann save poison"."""
    against, tags = order.get("against", "spell"), frozenset(filter(None, [order.get("kind")]))
    if against != "system shock":
        ctx.then(save(against, None, None, tags), target=ctx.actor)
        return
    chance = table_row(tables.SYSTEM_SHOCK, ctx.actor.sheet(AdndSheet).abilities.constitution)
    survives = ctx.check("d100", message("system shock"), chance, under=True)
    ctx.say(SURVIVES_SHOCK if survives else FAILS_SHOCK)


@dodging.modifies("save")
def out_of_the_way(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "dodged" not in occasion.tags:
        return None
    by_dex = table_row(tables.DEX_ARMOUR_CLASS, who.sheet(AdndSheet).abilities.dexterity)
    return dodging.modifier(-by_dex, message("DEX"))


@hardiness.modifies("save")
def mind_and_body(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    sheet, bonuses = who.sheet(AdndSheet), []
    if "mental" in occasion.tags:
        bonuses.append(
            hardiness.modifier(table_row(tables.WIS_MENTAL_SAVES, sheet.abilities.wisdom), message("WIS"))
        )
    covered = occasion.about in ("wand", "spell") or ("poison" in occasion.tags and sheet.race != "gnome")
    if covered and sheet.race in ("dwarf", "gnome", "halfling"):
        bonuses.append(
            hardiness.modifier(
                table_row(tables.CON_DWARF_SAVES, sheet.abilities.constitution), message("CON")
            )
        )
    return [bonus for bonus in bonuses if bonus.value]
