"""The line `award`: which foes count, who shares, and what each gains."""

from affray import (
    BODIES,
    BODIES_AT_FIRST,
    FATE,
    FIGHT,
    LEFT_AS,
    Combatant,
    Context,
    Fate,
    RefusedError,
    Side,
    fold,
    is_reserve,
    joined,
    message,
)
from affray_adnd.classes.turning import DESTROYED
from affray_adnd.experience.request import Request, group_of, read_request
from affray_adnd.experience.tables import PRIME_REQUISITES, PRIME_SCORE, SHARES, next_threshold
from affray_adnd.experience.totals import ASSUMED, TOTALS, WRITTEN, experience, settle
from affray_adnd.experience.worth import value_of
from affray_adnd.game import ENTANGLED, HELPLESS, SYSTEM, WEBBED, current_sheet, first_condition, plugin
from affray_adnd.labels import label
from affray_adnd.sheet import AdndSheet

COUNTED = plugin.track("counted", 0)
"""How many of a foe's bodies an award has counted."""
ADDED = plugin.track("points_added", frozenset[str]())
"""On the fight: the game master's own awards so far, each as its points and those who shared them."""

WORTH = plugin.wording("xp_worth", "{foes}: {points:,} xp.", aside="{source}", secret=True)
NO_WORTH = plugin.wording("xp_none", "{foes}: no xp.", aside="{reason}", secret=True)
EXTRA = plugin.wording("xp_extra", "Treasure and the like: {points:,} xp.", secret=True)
SHARED = plugin.wording("xp_shared", "{points:,} xp to share among {sharers}.", secret=True)
GAINS = plugin.wording("xp_gained", "{who} gains {points:,} xp.", aside="{totals}")
NO_SHARE = plugin.wording("xp_no_share", "No share for the dead: {who}.", secret=True)
MAY_TRAIN = plugin.wording(
    "may_train", "{who} may train for level {level} as {name}.", aside="it takes 1d3 weeks", vague=""
)


@experience.line("award")
def award(ctx: Context, text: str) -> None:
    """Share out the experience for the beaten foes. Also "award 500 gp", "award 200 to Ann", "award without orc3"."""
    asked = read_request(ctx, text)
    sides = _winning_sides(ctx, asked)
    sharers = _sharers(ctx, sides, asked)
    # A reward for some, such as "award 200 to Pip", leaves the foes for a plain award.
    personal = bool(asked.points and (asked.to or asked.each))
    _refuse_a_repeat(ctx, asked, sharers)
    earned = 0 if personal else _count_the_foes(ctx, sides, asked)
    if not (total := earned + asked.points):
        return
    if earned and asked.points:
        ctx.say(EXTRA, points=asked.points)
    shares = {who: SHARES[_role(who) or "character"] for who in sharers}
    if not asked.each and len(sharers) > 1:
        ctx.say(SHARED, points=total, sharers=sharers)
    for who, share in shares.items():
        _gain(ctx, who, total if asked.each else total * share // sum(shares.values()))


def _fate(ctx: Context, who: Combatant) -> Fate:
    """Return somebody's fate or, if they have been removed, the one that they had."""
    fate = ctx.get(who, FATE)
    return ctx.get(who, LEFT_AS) if fate is Fate.REMOVED else fate


def _role(who: Combatant) -> str | None:
    if who.system != SYSTEM:
        return "character"
    sheet = who.sheet(AdndSheet)
    return sheet.role or ("character" if sheet.levels else None)


def _winning_sides(ctx: Context, asked: Request) -> set[Side]:
    """Return the sides that earn: those named, or else the players', or else the only one that has characters."""
    ours = [who for who in ctx.scene.combatants if who.system == SYSTEM and who.sheet(AdndSheet).levels]
    sides = {who.side for who in asked.to} or set(ctx.scene.players) or {who.side for who in ours}
    if not (asked.to or ctx.scene.players) and len(sides) != 1:
        raise RefusedError(message('Say which side earns it: "award to SIDE".'))
    return sides


def _sharers(ctx: Context, sides: set[Side], asked: Request) -> list[Combatant]:
    """Return the living characters and followers, and whoever else is named."""
    whole_side = any(all(who in asked.to for who in _members(ctx, side)) for side in sides)
    by_name = asked.counted + ([] if whole_side and len(asked.to) > 1 else asked.to)
    sharers, dead = [], []
    for who in (who for who in ctx.scene.combatants if who.side in sides and who not in asked.left_out):
        present = ctx.get(who, FATE) is not Fate.REMOVED and not is_reserve(ctx, who)
        due = (
            present
            and _role(who)
            and not ctx.has(who, BODIES_AT_FIRST, 2)
            and (not asked.to or who in asked.to)
        )
        if who in by_name or (due and _fate(ctx, who) is not Fate.DEAD):
            sharers.append(who)
        elif due:
            dead.append(who)
    if not sharers:
        raise RefusedError(message('No living character is there to share it. Name some: "award to NAME".'))
    if dead:
        ctx.say(NO_SHARE, who=dead)
    return sharers


def _members(ctx: Context, side: Side) -> list[Combatant]:
    return [who for who in ctx.scene.combatants if who.side is side]


def _refuse_a_repeat(ctx: Context, asked: Request, sharers: list[Combatant]) -> None:
    if not asked.points:
        return
    added, this = (
        ctx.get(FIGHT, ADDED),
        joined([str(asked.points), *(fold(who.name) for who in sharers)], ","),
    )
    if this in added and not asked.anyway:
        raise RefusedError(
            message(
                '{points:,} xp have been awarded already. To give as many again, end the line with "anyway".',
                points=asked.points,
            )
        )
    ctx.set(FIGHT, ADDED, added | {str(this)})


def _count_the_foes(ctx: Context, sides: set[Side], asked: Request) -> int:
    """Tell what each group of foes is worth, mark them as counted, and return the sum."""
    holds_the_field = any(ctx.allies(side) for side in sides)
    foes = [who for who in ctx.scene.combatants if who.side not in sides]
    worths: dict[tuple[str, str], dict[Combatant, int]] = {}
    nothing: dict[str, list[Combatant]] = {}
    for who in foes:
        if ctx.get(who, COUNTED) >= ctx.get(who, BODIES_AT_FIRST):
            continue
        bodies = _bodies_beaten(ctx, who, asked, holds_the_field) - ctx.get(who, COUNTED)
        bodies -= 0 if who in asked.counted else ctx.get(who, DESTROYED)
        value = value_of(ctx, who)
        reason = _why_nothing(ctx, who, asked, bodies)
        if reason is None and value:
            ctx.add(who, COUNTED, bodies)
            worths.setdefault((group_of(ctx, who), value.source), {})[who] = value.points * bodies
        elif reason is None or ctx.get(who, FATE) is not Fate.REMOVED:
            nothing.setdefault(reason or message("the sheet gives neither xp nor hd"), []).append(who)
    if not worths and not asked.points and any(ctx.has(who, COUNTED) for who in foes):
        raise RefusedError(message('The experience for this fight has been awarded. "undo" takes it back.'))
    if not (worths or nothing or asked.points):
        raise RefusedError(message("No foe has been beaten."))
    for (_, source), each in worths.items():
        ctx.say(WORTH, foes=list(each), points=sum(each.values()), source=source)
    for reason, those in nothing.items():
        ctx.say(NO_WORTH, foes=those, reason=reason)
    return sum(sum(each.values()) for each in worths.values())


def _bodies_beaten(ctx: Context, who: Combatant, asked: Request, holds_the_field: bool) -> int:
    """Count a foe's bodies that are killed or felled or, if the party holds the field, routed or captured."""
    fate, mustered = _fate(ctx, who), ctx.get(who, BODIES_AT_FIRST)
    overcome = fate is not Fate.STANDING or first_condition(ctx, who, (*HELPLESS, WEBBED, ENTANGLED))
    if who in asked.counted or fate in (Fate.DEAD, Fate.DOWN) or (overcome and holds_the_field):
        return mustered
    return max(mustered - ctx.get(who, BODIES), 0)


def _why_nothing(ctx: Context, who: Combatant, asked: Request, bodies: int) -> str | None:
    if who in asked.left_out:
        return message("left out")
    if who not in asked.counted and is_reserve(ctx, who):
        return message("summoned")
    if bodies > 0:
        return None
    return message("destroyed by turning" if ctx.has(who, DESTROYED) else "not beaten")


def _gain(ctx: Context, who: Combatant, points: int) -> None:
    """Divide somebody's share among their classes, each with any bonus for its prime requisites."""
    if who.system != SYSTEM or not who.sheet(AdndSheet).levels:
        ctx.say(GAINS, who=who, points=points, totals=message("no total is kept"))
        return
    assumed = not (ctx.has(who, ASSUMED) or ctx.has(who, TOTALS[0]))
    settle(ctx, who)
    sheet, gained, notes, ready = current_sheet(ctx, who), 0, [], []
    for track, (each, level) in zip(TOTALS, sheet.levels, strict=False):
        part = points // len(sheet.levels)
        bonus = part // 10 if _is_gifted(who.sheet(AdndSheet), each.name) else 0
        ctx.add(who, track, part + bonus)
        gained, total = gained + part + bonus, ctx.get(who, track)
        note = message("{total:,} as {name}", total=total, name=label(each.name))
        notes.append(message("{total}, with 10 % more", total=note) if bonus else note)
        if total >= (next_threshold(each.name, level) or total + 1):
            ready.append((each.name, level + 1))
    if assumed and not ctx.get(who, WRITTEN) and any(level > 1 for _, level in sheet.levels):
        notes.append(message("counted from the least for the level"))
    ctx.say(GAINS, who=who, points=gained, totals=joined(notes, "; "))
    for name, level in ready:
        ctx.say(MAY_TRAIN, who=who, name=label(name), level=level)


def _is_gifted(sheet: AdndSheet, name: str) -> bool:
    scores = [getattr(sheet.abilities, ability) for ability in PRIME_REQUISITES.get(name, ())]
    return min(scores, default=0) >= PRIME_SCORE
