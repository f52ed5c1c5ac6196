"""The lines by which the game master has the last word."""

from collections.abc import Sequence

from affray.dice.expression import bounds
from affray.dice.notation import parse
from affray.engine.agenda import Entry
from affray.engine.blows import recover, suffer
from affray.engine.context import Context
from affray.engine.host import HOST
from affray.engine.roster import NOBODY
from affray.engine.tracks import PLAYED, REAL_DICE, Track
from affray.engine.values import Blow, Recovery
from affray.errors import AffrayError
from affray.spelling import match
from affray.table.names import Names
from affray.table.sitting import Sitting

CONTROL = HOST.wording("control", "{who}: {how}.")

DIRECT = frozenset(["direct"])
MAX_POINTS = 1_000_000


def hurt(sitting: Sitting, words: Sequence[str]) -> None:
    """Deal damage by the target's own rules, with no roll to hit and no armour."""
    _apply(sitting, words, "hurt", healing=False)


def heal(sitting: Sitting, words: Sequence[str]) -> None:
    """Heal by the target's own rules."""
    _apply(sitting, words, "heal", healing=True)


def _apply(sitting: Sitting, words: Sequence[str], verb: str, *, healing: bool) -> None:
    targets, rest = Names(sitting.state).leading(words)
    if not rest:
        raise AffrayError(f'Say how much: "{verb} {targets[0].name} 6", or "{verb} {targets[0].name} 1d8".')
    amount = " ".join(rest)
    low, high = bounds(parse(amount))
    if high < 0 or low > MAX_POINTS:
        raise AffrayError(f"One can {verb} from 0 to {MAX_POINTS:,} points, and not {amount}.")
    sitting.at_once([Entry(by_decree(amount, healing), NOBODY, who) for who in targets])


@HOST.step()
def by_decree(ctx: Context, amount: str, healing: bool) -> None:
    """The target is hurt or healed because the game master says so."""
    term = parse(amount)
    points = term if isinstance(term, int) else max(ctx.roll(amount, "healing" if healing else "damage"), 0)
    ctx.then(recover(Recovery(points, tags=DIRECT)) if healing else suffer(Blow(points, DIRECT)))


def orders(sitting: Sitting, words: Sequence[str]) -> None:
    """Choose who gives somebody's orders."""
    _control(
        sitting,
        words,
        PLAYED,
        {"tactic": "the tactic gives the orders", "person": "a person gives the orders"},
    )


def rolls(sitting: Sitting, words: Sequence[str]) -> None:
    """Choose who rolls somebody's dice."""
    _control(
        sitting, words, REAL_DICE, {"auto": "dice are rolled for them", "real": "real dice are asked for"}
    )


def _control(sitting: Sitting, words: Sequence[str], track: Track[bool], ways: dict[str, str]) -> None:
    targets, rest = Names(sitting.state).leading(words)
    if not rest:
        raise AffrayError(f"Say which: {' or '.join(ways)}.")
    way = match(" ".join(rest), ways, "choice")
    for who in targets:
        sitting.state.write(who, track, way == list(ways)[1])
    sitting.say(CONTROL, who=targets, how=ways[way])
