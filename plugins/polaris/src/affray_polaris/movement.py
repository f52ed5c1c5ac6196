"""The four paces, and acting while moving."""

from collections.abc import Mapping
from math import inf

from affray import Combatant, Context, Modifier, Occasion, Order, approach, hooks, message, withdraw, within
from affray_polaris import tables
from affray_polaris.body import LEGS
from affray_polaris.labels import labels
from affray_polaris.limbs import lacking
from affray_polaris.sheet import sheet_of
from affray_polaris.state import GRAPPLED, PACE, PACES_LOST, PRONE, SLOWED, STUNNED, UNCONSCIOUS
from affray_polaris.system import Options, plugin
from affray_polaris.tables import PACES

GAITS = {"crawl": "slow", "walk": "medium", "run": "fast", "sprint": "maximum"}
PACE_WORDS = {pace: pace for pace in PACES} | {f"{pace} pace": pace for pace in PACES}  # not shown
SHORT_MOVE = 3

# fmt: off
KINDS_OF_ACTION: dict[str, dict[str, int | None]] = {  # None: impossible.
    "precision": {"slow": -3, "medium": -5, "fast":  -7, "maximum": None},
    "balance":   {"slow":  0, "medium": -5, "fast": -10, "maximum": None},
    "stealth":   {"slow":  0, "medium": -5, "fast": -10, "maximum": None},
    "vigilance": {"slow":  0, "medium": -3, "fast":  -5, "maximum":   -7},
}
SWIMMING: dict[str, Mapping[int, tuple[float, ...]]] = {
    "human":             tables.HUMAN_SWIMMING,
    "amphibious mutant": tables.HUMAN_SWIMMING,
    "techno-hybrid":     tables.TECHNO_HYBRID_SWIMMING,
    "natural hybrid":    tables.ON_FOOT,
    "geno-hybrid":       tables.ON_FOOT,
    "sea creature":      tables.ON_FOOT,
}
# fmt: on
KINDS = labels(KINDS_OF_ACTION)

paces = plugin.rule("paces", "Four paces, from COO and Athletics, on foot or swimming.", essential=True)
on_the_move = plugin.rule("on_the_move", "Acting while moving is harder, by pace and by kind of action.")

CLOSES = plugin.wording(
    "closes",
    "{actor} closes with {target}, at {pace} pace.",
    several="{actor} close with {target}, at {pace} pace.",
)
ADVANCES = plugin.wording(
    "advances",
    "{actor} moves {metres} m towards {target}, at {pace} pace.",
    several="{actor} move {metres} m towards {target}, at {pace} pace.",
    public="metres",
)
WITHDRAWS = plugin.wording(
    "withdraws",
    "{actor} falls back {metres} m, at {pace} pace.",
    several="{actor} fall back {metres} m, at {pace} pace.",
    public="metres",
)
ROOTED = plugin.wording("rooted", "{actor} cannot move.")


def best_pace(ctx: Context, who: Combatant, wanted: str) -> str:
    """Return the pace wanted or the best that is left below it, or nothing for one who cannot move."""
    if ctx.has(who, GRAPPLED):
        return ""
    allowed = min(PACES.index(wanted) + 1, len(PACES) - ctx.get(who, PACES_LOST))
    if ctx.has(who, PRONE) or lacking(ctx, who, *LEGS):
        allowed = min(allowed, 1)
    elif ctx.has(who, STUNNED):
        allowed = min(allowed, 2)
    return PACES[allowed - 1] if allowed > 0 else ""


@paces.on(hooks.movement)
def metres_a_round(ctx: Context, who: Combatant, gait: str) -> float:
    wanted = GAITS.get(gait, gait)
    pace, sheet = best_pace(ctx, who, wanted if wanted in PACES else "medium"), sheet_of(who)
    if not pace:
        return 0
    table = SWIMMING[sheet.genotype] if ctx.options(Options).underwater else tables.ON_FOOT
    metres = tables.metres(table, sheet.attributes.COO, pace)
    if pace == "maximum":
        # An untrained sprinter is still no slower than at a run.
        fast = tables.metres(table, sheet.attributes.COO, "fast")
        metres = max(tables.metres(table, sheet.levels["athletics"].level, pace), fast)
    return metres / 2 if ctx.has(who, SLOWED) else metres


def _set_off(ctx: Context, wanted: str, most: float) -> tuple[str, float]:
    pace = best_pace(ctx, ctx.actor, wanted)
    ctx.set(ctx.actor, PACE, pace)
    if not pace:
        ctx.say(ROOTED)
    return pace, min(hooks.movement(ctx, ctx.actor, pace) or 0, most) if pace else 0


def advance(ctx: Context, wanted: str, most: float = inf) -> bool:
    """Move the actor towards the target, and tell whether that ends in contact."""
    pace, metres = _set_off(ctx, wanted, most)
    if not pace:
        return within(ctx, ctx.actor, ctx.target)
    arrived = approach(ctx, ctx.actor, ctx.target, metres)
    ctx.say(CLOSES if arrived else ADVANCES, metres=metres, pace=pace)
    return arrived


def give_ground(ctx: Context, wanted: str, most: float = inf) -> None:
    """Move the actor towards its own end of the field."""
    pace, metres = _set_off(ctx, wanted, most)
    if pace:
        withdraw(ctx, ctx.actor, metres)
        ctx.say(WITHDRAWS, metres=metres, pace=pace)


def cannot_move(ctx: Context, order: Order) -> str | None:
    """Refuse a move to one who has no pace left."""
    if ctx.has(ctx.actor, UNCONSCIOUS):
        return message("the unconscious cannot move")
    return None if best_pace(ctx, ctx.actor, "slow") else message("a wound or a grapple allows no movement")


def too_fast(kind: str | None, pace: str | None) -> str | None:
    """Refuse a kind of action at a pace that makes it impossible."""
    kind, pace = kind or "", pace or ""
    impossible = KINDS_OF_ACTION.get(kind, {}).get(pace, 0) is None
    return (
        message("{kind} is impossible at {pace} pace", kind=message(kind), pace=message(pace))
        if impossible
        else None
    )


@on_the_move.modifies("to hit", "test")
def moving(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    for kind, penalties in KINDS_OF_ACTION.items():
        if kind in occasion.tags and (penalty := penalties.get(pace := ctx.get(who, PACE))):
            return on_the_move.modifier(penalty, message("moving at {pace} pace", pace=message(pace)))
    return None
