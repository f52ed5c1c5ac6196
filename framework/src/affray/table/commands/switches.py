"""The lines that switch a combatant between two ways: `hide`, `reveal`, `orders` and `rolls`."""

from collections.abc import Sequence

from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import (
    HIDDEN,
    PLAYED,
    REAL_DICE,
    Track,
)
from affray.engine.plugins.host import HOST
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import match
from affray.table.commands.names import Names
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import typed_word

CONTROL = HOST.wording("control", "{who}: {how}.", secret=True)
HID = HOST.wording("hid", "Hidden from the players: {who}.", secret=True)
REVEALED = HOST.wording("revealed", "Now in sight: {who}.")


def hide(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Keep somebody out of all that players are shown."""
    loaded.say(HID, who=_set_for_all(loaded, words, HIDDEN, True))


def reveal(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Show somebody to the players from now on."""
    loaded.say(REVEALED, who=_set_for_all(loaded, words, HIDDEN, False))


def _set_for_all(
    loaded: LoadedFight, words: Sequence[str], track: Track[bool], value: bool
) -> list[Combatant]:
    targets = Names(loaded.state).only(words)
    for who in targets:
        loaded.ctx.set(who, track, value)
    return targets


def orders(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Choose who gives somebody's orders."""
    _control(
        loaded,
        words,
        PLAYED,
        {"tactic": message("the tactic gives the orders"), "person": message("a person gives the orders")},
    )


def rolls(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Choose who rolls somebody's dice."""
    _control(
        loaded,
        words,
        REAL_DICE,
        {"auto": message("dice are rolled for them"), "real": message("real dice are asked for")},
    )


def _control(loaded: LoadedFight, words: Sequence[str], track: Track[bool], ways: dict[str, str]) -> None:
    if len(words) < 2:
        raise AffrayError(message("Say whom, and then {ways:or}.", ways=map(typed_word, ways)))
    way = match(words[-1], map(typed_word, ways), message("choice"))
    loaded.say(CONTROL, who=_set_for_all(loaded, words[:-1], track, way == list(ways)[1]), how=ways[way])
