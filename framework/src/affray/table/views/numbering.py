"""The numbers by which players know copies, so that no gap in "Orc 1, Orc 3" gives a hidden one away."""

import re
from collections import defaultdict
from collections.abc import Mapping

from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import HIDDEN, RESERVE_OF
from affray.engine.plugins.host import HOST
from affray.messages import Message, Value, is_name, listed
from affray.table.loaded_fight import LoadedFight

KNOWN_AS = HOST.track("known_as", "")
"""The players' name for somebody, if it is not their own."""
UNSEEN = HOST.track("unseen", False)
"""Has never been shown to the players, and so has no number of theirs yet."""
PROVISIONAL = HOST.track("provisional", False)
"""Has been listed to the players and never told of, before the first round. Their number can still change."""


def stem_and_number(name: str) -> tuple[str, int]:
    """Take a name apart. One with no number is the first of its kind."""
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (name, 1)


def number_for_players(loaded: LoadedFight, *, opening: bool) -> None:
    """Give those who have come into sight the lowest free numbers of their kind."""
    state = loaded.state
    provisional = [who for who in loaded.scene.combatants if opening or state.read(who, PROVISIONAL)]
    public = [] if opening else [event for event in loaded.ctx.events if not event["secret"]]
    told_of = {number for event in public for number in event["involves"]}
    for who in provisional:
        state.write(who, UNSEEN, True)
        state.write(who, KNOWN_AS, "")
        state.write(who, PROVISIONAL, not state.round and who.id not in told_of)
    if not any(state.tracks[UNSEEN].values()):
        return
    kinds: defaultdict[str, list[Combatant]] = defaultdict(list)
    for who in loaded.scene.combatants:
        kinds[stem_and_number(who.name)[0]].append(who)
    for stem, kind in kinds.items():
        unseen = [who for who in kind if state.read(who, UNSEEN)]
        new = [who for who in unseen if not (state.read(who, HIDDEN) or state.read(who, RESERVE_OF))]
        if not new:
            continue
        own = {who: stem_and_number(who.name)[1] for who in kind}
        seen = [state.read(who, KNOWN_AS) or who.name for who in kind if not state.read(who, UNSEEN)]
        free = sorted({*own.values()} - {stem_and_number(name)[1] for name in seen})[: len(new)]
        gaps = iter(sorted({*free} - {own[who] for who in new}))
        for who in new:
            name = who.name if own[who] in free else f"{stem} {next(gaps, own[who])}"
            name = stem if len(new) == 1 < len(unseen) and not seen else name
            state.write(who, KNOWN_AS, "" if name == who.name else name)
            state.write(who, UNSEEN, False)


class Renamer:
    """Puts the players' names for the game master's in a sentence."""

    def __init__(self, known_as: Mapping[str, str]) -> None:
        self._known_as = known_as
        stems = "|".join(map(re.escape, {stem_and_number(name)[0] for name in known_as}))
        self._run = re.compile(rf"(?<!\w)({stems})(?: (\d{{1,4}})(?: to (\d{{1,4}}))?)?(?!\w)")
        self._list = re.compile(rf"{self._run.pattern}(?:(?:, | and ){self._run.pattern})*")

    def __call__(self, text: str) -> str:
        """Return a text with the players' names. A list is written anew, since "Orc 1 to 8" has the numbers too."""
        if not self._known_as:
            return text
        if not isinstance(text, Message):
            return self._list.sub(self._rewritten, text)
        if is_name(text):
            return Message("", self(text[:])[:], None, text.context)
        values = text.values and {name: self._value(each) for name, each in text.values.items()}
        return Message(text.domain, text.template, values, text.context)

    def _value(self, value: Value) -> Value:
        if not isinstance(value, tuple):
            return self(value) if isinstance(value, str) else value
        known = tuple(map(self._value, value))
        all_names = all(is_name(each) and self._run.fullmatch(str(each)) for each in value)
        return (
            tuple(sorted(known, key=lambda name: stem_and_number(str(name))))
            if all_names and known != value
            else known
        )

    def _rewritten(self, found: re.Match[str]) -> str:
        names: list[str] = []
        for stem, first, last in self._run.findall(found[0]):
            names += [f"{stem} {n}" for n in range(int(first), int(last or first) + 1)] if first else [stem]
        known = [self._known_as.get(name, name) for name in names]
        return found[0] if known == names else listed(sorted(known, key=stem_and_number))
