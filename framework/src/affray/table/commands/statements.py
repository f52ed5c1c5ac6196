"""What a game master says of somebody, "Ann takes 3 damage", as the line that it stands for."""

import re
from collections.abc import Sequence

from affray.engine.model.tracks import Fate
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold
from affray.table.commands.conditions import known_conditions
from affray.table.commands.names import Names, phrases
from affray.table.commands.set_values import fate_called
from affray.table.commands.verbs import read_verb, verbs
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import Keyword

_OF_POINTS = {
    "hurt": Keyword("takes|loses (an amount of damage)"),
    "heal": Keyword("regains|recovers (hit points)"),
}
_OF_CONDITIONS = {
    "unmark": Keyword("is no longer|are no longer (a condition)"),
    "mark": Keyword("is|are (a condition)"),
}


_FATES = {
    Keyword("dies|die|is killed|are killed|is slain|are slain"): Fate.DEAD,
    Keyword("surrenders|surrender|gives up|give up"): Fate.SURRENDERED,
    Keyword("has fled|have fled"): Fate.FLED,
}


def as_a_line(loaded: LoadedFight, words: Sequence[str]) -> str | None:
    """Return the line for words that begin with a name, unless they are no such statement.

    A condition must be one that the rules know, so that "Ann is next" invents none.
    """
    (who, *_), said = Names(loaded.state).leading(words)
    whom = re.sub(rf"{re.escape(' '.join(said))}$", "", " ".join(words))
    if fate := _fate(" ".join(said)):
        # A game may have an action of that name.
        return None if read_verb(verbs(loaded, who), said) else f"set {whom}{fate}"  # not shown
    for verb, rest in phrases(said):
        lines = [line for line, keyword in (_OF_POINTS | _OF_CONDITIONS).items() if verb in keyword]
        if not (lines and rest):
            continue
        if lines[0] in _OF_POINTS:
            fits = bool(re.match(r"[dD]?[0-9]", rest[0]))
        else:
            known = known_conditions(loaded, who)
            fits = any(fold(phrase) in known for phrase, _ in phrases(rest))
            if not (fits or read_verb(verbs(loaded, who), said)) and lines[0] == "mark":
                raise AffrayError(
                    message(
                        'The rules know no condition "{text}". To invent it, say "mark {who} {text}".',
                        who=who.name,
                        text=" ".join(rest),
                    )
                )
        if fits:
            return f"{lines[0]} {whom}{' '.join(rest)}"
    return None


def _fate(said: str) -> Fate | None:
    """Return the fate that "dies" or "is dead" states."""
    bare = _OF_CONDITIONS["mark"].removed(said)
    if bare != said and (named := fate_called(bare)):
        return named
    return next((fate for keyword, fate in _FATES.items() if said in keyword), None)
