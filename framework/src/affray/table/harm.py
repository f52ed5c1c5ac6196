"""The lines by which the game master hurts and heals."""

import re
from collections.abc import Sequence

from affray import hookspecs
from affray.dice.expression import bounds
from affray.dice.notation import parse
from affray.engine.agenda import Entry
from affray.engine.blows import recover, suffer
from affray.engine.context import Context
from affray.engine.host import HOST
from affray.engine.questions import Question
from affray.engine.roster import NOBODY, Combatant
from affray.engine.values import Blow, Recovery
from affray.errors import AffrayError
from affray.table.names import Names
from affray.table.sitting import Sitting

SAVES = HOST.wording("saves", "{target} saves.")
FAILS = HOST.wording("fails_to_save", "{target} fails to save.")

NOTHING = HOST.wording("nothing", "That comes to nothing.")

DIRECT = frozenset(["direct"])
MAX_POINTS = 1_000_000

_SAVE = re.compile(
    r"[, ]+saves?\b(?: (?:vs\.?|against))?(.*?)[, ]*(?:for )?(half|halves|none|negates)?$", re.IGNORECASE
)


def hurt(sitting: Sitting, words: Sequence[str]) -> None:
    """Deal damage by the targets' own rules, with no roll to hit and no armour, and perhaps a save each."""
    text, save = " ".join(words), None
    if found := _SAVE.search(text):
        text, save = text[: found.start()], (found[1].strip(), (found[2] or "half").lower().startswith("hal"))
    targets, amount = _read(sitting, text.split(), "hurt")
    sitting.at_once([Entry(by_decree(amount, targets, False, save), NOBODY, NOBODY)])


def heal(sitting: Sitting, words: Sequence[str]) -> None:
    """Heal by the targets' own rules."""
    targets, amount = _read(sitting, words, "heal")
    sitting.at_once([Entry(by_decree(amount, targets, True, None), NOBODY, NOBODY)])


def _read(sitting: Sitting, words: Sequence[str], verb: str) -> tuple[tuple[Combatant, ...], str]:
    targets, rest = Names(sitting.state).leading(words)
    if not rest:
        raise AffrayError(f'Say how much: "{verb} {targets[0].name} 6", or "{verb} {targets[0].name} 1d8".')
    amount = " ".join(rest).removeprefix("for ")
    low, high = bounds(parse(amount))
    if high < 0 or low > MAX_POINTS:
        raise AffrayError(f"One can {verb} from 0 to {MAX_POINTS:,} points, and not {amount}.")
    return tuple(targets), amount


@HOST.step()
def by_decree(
    ctx: Context, amount: str, targets: tuple[Combatant, ...], healing: bool, save: tuple[str, bool] | None
) -> None:
    """Some are hurt or healed because the game master says so. One roll serves for all."""
    term = parse(amount)
    points = term if isinstance(term, int) else max(ctx.roll(amount, "healing" if healing else "damage"), 0)
    if not points:
        ctx.say(NOTHING)
    for who in targets if points else ():
        if healing:
            ctx.then(recover(Recovery(points, tags=DIRECT)), target=who)
        elif save is None:
            ctx.then(suffer(Blow(points, DIRECT)), target=who)
        elif ctx.standing(who) or len(targets) == 1:
            ctx.then(save_against(points, *save), target=who)


@HOST.step()
def save_against(ctx: Context, points: int, against: str, halves: bool) -> None:
    """The target saves by their own rules or, if those have no saves, as the game master says."""
    saved = hookspecs.save(ctx, ctx.target, against)
    if saved is None:
        question = Question("choice", ctx.target, "Does the save succeed?", ("yes", "no"))
        saved = not ctx.unattended and ctx._ask(question) == "yes"
        ctx.say(SAVES if saved else FAILS)
    if points := points // 2 * halves if saved else points:
        ctx.then(suffer(Blow(points, DIRECT)))
