"""Whom an order would reach."""

from collections import Counter
from contextlib import suppress
from time import process_time

from affray.engine.contexts.narrating import NarratingContext
from affray.engine.contexts.questions import StopToAsk
from affray.engine.model.agenda import Entry, Moment, time_of
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.state import State
from affray.engine.runner import begin_tick, blaming, finish
from affray.table.commands.orders import act_now, read_orders
from affray.table.loaded_fight import LoadedFight

TRIALS, SECONDS = 20, 0.25
"""An order is tried so many times, or as often as fits in that time."""


class _Watching(NarratingContext):
    """Notes those whom an actor's steps are aimed at, and tell something of."""

    def __init__(self, state: State, actor: Combatant) -> None:
        super().__init__(state)
        self._watched, self.reached = actor, set[str]()

    def run(self, entry: Entry) -> None:
        self.events = []
        super().run(entry)
        if entry.actor is self._watched and any(entry.target.id in each["involves"] for each in self.events):
            self.reached.add(entry.target.name)


def reach_of(loaded: LoadedFight, line: str) -> dict[str, float]:
    """Return, by name, how often an order reaches somebody when it is tried on copies of the fight.

    An area picks its victims by the rules' own code, so this holds for any game's.
    """
    who, order = next(iter(read_orders(loaded, line.split()).items()))
    counts, trials, deadline = Counter[str](), 0, process_time() + SECONDS
    while trials < TRIALS and (not trials or process_time() < deadline):
        state = loaded.state.copy(trials := trials + 1)
        state.stack = [Entry(act_now(order._replace(target=NOBODY)), who, order.target)]
        state.agenda, state.time = [], time_of(state.round, Moment.BETWEEN)
        ctx = _Watching(state, who)
        with blaming(state.scene.rulebook), suppress(StopToAsk):
            finish(ctx)
            # A grenade bursts in the next round.
            while state.agenda and state.agenda[0].time <= time_of(state.round + 1, Moment.BETWEEN):
                if ctx.reached - {order.target.name, who.name}:
                    break
                begin_tick(state)
                finish(ctx)
        counts.update(ctx.reached)
    return {each.name[:]: counts[each.name] / trials for each in loaded.scene.combatants if counts[each.name]}
