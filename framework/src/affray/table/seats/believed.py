"""A fight in memory that holds only what the players know. A seat's actions are tried on it.

So neither what a seat is offered nor why it is refused can depend on a secret. A rule that reads a foe's sheet, or a
track that the players are not shown, is stopped as it would be for a missing stat.
"""

from typing import Any, NoReturn, TypeVar

from affray.engine.contexts.crowd import Crowd, Filter
from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.model.combatants import FIGHT, NOBODY, Combatant, Holder
from affray.engine.model.state import State
from affray.engine.model.tracks import (
    DECLARED,
    DECLARED_TARGET,
    ENGAGES,
    FATE,
    FLANKING,
    HIDDEN,
    ORDER,
    POSITION,
    REAR,
    SECRET_MARKS,
    SHOWN_ORDER,
    SYSTEM,
    Track,
)
from affray.table.command_runner import CommandRunner
from affray.table.dice_source import DiceSource
from affray.table.loaded_fight import LoadedFight
from affray.table.views.field import Field
from affray.table.views.players import PlayersView

T = TypeVar("T")

_IN_SIGHT = (FATE, POSITION, REAR, FLANKING, SYSTEM, HIDDEN, ENGAGES)
"""What anybody can see of a foe, beside their conditions."""


def believed(runner: CommandRunner, view: PlayersView, field: Field) -> LoadedFight:
    """Load it. The `runner` must be used for nothing else, since the foes in its scene lose their sheets."""
    loaded = runner.load(view.cast_in_sight(), DiceSource())
    state, scene = loaded.state, loaded.scene
    seen = {who["name"]: who for who in view.status()["combatants"]}
    places = {name: place for place, name in enumerate(seen)}
    # The order of joining would tell which copies have been numbered afresh.
    scene.combatants.sort(key=lambda who: places.get(who.name, len(places)))
    own: set[Holder] = {
        FIGHT,
        *scene.players,
        *(who for who in scene.combatants if who.side in scene.players),
    }
    by_name = {who.name: who for who in scene.combatants}
    for who in scene.combatants:
        marks = state.write(who, SECRET_MARKS, frozenset())
        for track in [each for each in state.tracks if each.condition and each.name in marks]:
            state.tracks[track].pop(who, None)
        known = state.write(who, SHOWN_ORDER, ()) or (state.read(who, ORDER),)
        state.write(who, ORDER, known[0] if who.name in seen and seen[who.name]["order"] else None)
        state.write(who, DECLARED, None)
        state.write(who, DECLARED_TARGET, NOBODY)
        if who not in own:
            who.__class__ = _Foe
            state.write(who, ENGAGES, by_name.get(field.stances[who.name].engages, NOBODY))
    for track, values in state.tracks.items():
        for holder in [each for each in values if _is_closed(track) and each not in own]:
            del values[holder]
    loaded.ctx, loaded.believed = _PlayersContext(state, loaded.dice_source, own), True
    return loaded


def _is_closed(track: Track[Any]) -> bool:
    return not (track.condition or track in _IN_SIGHT)


def _stop(holder: Holder) -> NoReturn:
    raise StopToAsk(Question("stat", holder))


class _Foe(Combatant):
    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        return _stop(self) if name in ("sheet", "sheets") else super().__getattribute__(name)


class _PlayersContext(InteractiveContext):
    def __init__(self, state: State, dice_source: DiceSource, own: set[Holder]) -> None:
        super().__init__(state, dice_source)
        self._own = own

    def _check(self, track: Track[Any], *holders: Holder) -> None:
        for holder in holders:
            if holder and holder not in self._own and _is_closed(track):
                _stop(holder)

    def get(self, holder: Holder, track: Track[T]) -> T:
        self._check(track, holder)
        return super().get(holder, track)

    def has(self, holder: Holder, track: Track[int], at_least: int = 1) -> bool:
        self._check(track, holder)
        return super().has(holder, track, at_least)

    def _passing(self, members: list[Combatant], test: Filter) -> list[Combatant]:
        if test.test != "is":
            self._check(test.track, *members)
        return super()._passing(members, test)

    def _least(self, crowd: Crowd, track: Track[int], near: Combatant) -> Combatant:
        self._check(track, *self._members(crowd))
        return super()._least(crowd, track, near)
