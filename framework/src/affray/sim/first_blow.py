"""The exact odds of an action's first blow, found by following the real rules down every branch."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from affray.engine.agenda import Entry, Moment, time_of
from affray.engine.blows import deal, strike, suffer
from affray.engine.live import LiveContext
from affray.engine.questions import StopToAsk, lacking
from affray.engine.roster import NOBODY, Combatant
from affray.engine.runner import begin_tick, blaming, finish
from affray.engine.state import State
from affray.engine.tracks import FATE, POSITION, Fate
from affray.engine.values import Modifier
from affray.errors import AffrayError
from affray.sim.branching import branches
from affray.sim.openings import Plugins, Source, opening, plugins_of, state_of
from affray.table.hands import Hands
from affray.table.orders import act_now, read_orders
from affray.table.sitting import Sitting

MAX_BRANCHES = 300_000
MAX_MOVES = 50


@dataclass(frozen=True)
class ActionOdds:
    """What comes of an action's first blow."""

    actor: str
    target: str | None
    hit: float
    fells: float
    damage: dict[int, float]
    """The points that the target suffers, after armour; 0 for a miss."""
    mean: float
    needs: int | None
    """Of the actor's first check, as are the modifiers. Where they vary, the likeliest."""
    modifiers: list[Modifier]
    moves: int
    """The turns that the actor spends in closing first."""


class _Seen(NamedTuple):
    """What has come of the action on one branch."""

    floor: int = -1
    """Once the first blow has begun, the depth of the stack at which it is over."""
    victim: Combatant = NOBODY
    damage: int = 0
    check: tuple[str, int, tuple[Modifier, ...]] | None = None
    moves: int = 0
    stood_at: int = 0


class _World(NamedTuple):
    state: State
    seen: _Seen
    chance: float


def action_odds(source: Source, line: str, *, plugins: Plugins = None) -> ActionOdds:
    """Return the odds of an order such as "Aldric attack orc3", from an encounter's opening or a fight as it is.

    Whatever the opening rolls for the target, such as its hit points, is followed too. Surprise is left out.
    """
    plugins = plugins_of(source, plugins)
    state = state_of(opening(source, plugins), plugins)
    words = line.split()
    try:
        with blaming(state.scene.rulebook):
            return _Enquiry(state, words[1:] if words[:1] == ["now"] else words).odds()
    except StopToAsk as stop:
        raise lacking(stop.question.who.name, stop.question.about) from None


class _Enquiry:
    def __init__(self, state: State, words: list[str]) -> None:
        self.branches = 0
        ordering = {
            each.step for rule in state.scene.rulebook.active if rule.ordering for each in rule.appointments
        }
        pending = [entry for entry in (*state.stack[::-1], *state.agenda) if entry.call.step not in ordering]
        self.to_open = pending if state.time <= time_of(0, Moment.OPENING) else []
        state.stack, state.agenda, state.time = [], [], time_of(state.round, Moment.BETWEEN)
        self.first = state

        sample = LiveContext(state.copy(0))
        sample.state.stack += self.to_open[::-1]
        finish(sample)
        orders = read_orders(Sitting(sample.state, Hands()), words)
        if len(orders) > 1:
            raise AffrayError("The odds are of one combatant's action. Name one.")
        [(self.actor, self.order)] = orders.items()

    def odds(self) -> ActionOdds:
        worlds, ended = [self._acting(world) for world in self._opened()], []
        while worlds:
            going: list[_World] = []
            for world in worlds:
                if self._is_over(world):
                    ended.append(world)
                else:
                    going += self._stepped(world)
            worlds = _merged([self._closer(world) for world in going])
        return self._report(ended)

    def _opened(self) -> list[_World]:
        """Run the opening: down every branch for the target and the fight, and by a seed for the others."""
        worlds = [_World(self.first, _Seen(), 1.0)]
        for entry in self.to_open:
            for world in worlds:
                world.state.stack.append(entry)
                if entry.actor and entry.actor is not self.order.target:
                    finish(LiveContext(world.state))
            while any(world.state.stack for world in worlds):
                worlds = _merged([each for world in worlds for each in self._branched(world)])
        return worlds

    def _acting(self, world: _World) -> _World:
        world.state.agenda = []
        world.state.stack = [
            Entry(act_now(self.order._replace(target=NOBODY)), self.actor, self.order.target)
        ]
        return world._replace(seen=world.seen._replace(stood_at=world.state.read(self.actor, POSITION)))

    def _closer(self, world: _World) -> _World:
        """Take what the action has left for later in the round or, if it only moved, do it again."""
        state, seen, _ = world
        while seen.floor < 0 and not state.stack and state.agenda and state.agenda[0].time <= state.time:
            begin_tick(state)
        moved = state.read(self.actor, POSITION) != seen.stood_at
        if seen.floor < 0 and not state.stack and moved and seen.moves < MAX_MOVES:
            return self._acting(world._replace(seen=seen._replace(moves=seen.moves + 1)))
        return world

    @staticmethod
    def _is_over(world: _World) -> bool:
        return len(world.state.stack) <= max(world.seen.floor, 0)

    def _stepped(self, world: _World) -> Iterator[_World]:
        state, seen, _ = world
        entry = state.stack[-1]
        step, target = entry.call.step, entry.target
        aimed = target is self.order.target if self.order.target else target.side is not self.actor.side
        if entry.actor is self.actor and aimed:
            if seen.floor < 0 and step in (strike, deal, suffer):
                seen = seen._replace(floor=len(state.stack) - 1)
            if step is suffer and seen.victim in (NOBODY, target):
                seen = seen._replace(victim=target, damage=seen.damage + max(entry.call.args[0].amount, 0))
        return self._branched(world._replace(seen=seen))

    def _branched(self, world: _World) -> Iterator[_World]:
        if not world.state.stack:
            yield world
            return
        entry = world.state.stack.pop()
        for branch in branches(world.state, entry):
            self.branches += 1
            if self.branches > MAX_BRANCHES:
                raise AffrayError(
                    f"That action has more than {MAX_BRANCHES:,} branches. Simulate it instead."
                )
            seen = world.seen
            if seen.floor >= 0 and seen.check is None and branch.checks and entry.actor is self.actor:
                seen = seen._replace(check=branch.checks[0])
            yield _World(branch.state, seen, world.chance * branch.chance)

    def _report(self, ended: list[_World]) -> ActionOdds:
        if all(world.seen.floor < 0 for world in ended):
            raise AffrayError(f'"{self.order.action}" strikes no blow here, so it has no odds to hit.')
        damage: defaultdict[int, float] = defaultdict(float)
        ways: defaultdict[_Seen, float] = defaultdict(float)
        hit = fells = 0.0
        for state, seen, chance in ended:
            damage[seen.damage] += chance
            ways[_Seen(check=seen.check, moves=seen.moves)] += chance * (seen.floor >= 0)
            hit += chance * bool(seen.victim)
            fells += chance * (bool(seen.victim) and state.read(seen.victim, FATE) is not Fate.STANDING)
        likeliest = max(ways, key=ways.__getitem__)
        _, needs, modifiers = likeliest.check or ("", None, ())
        mean = sum(points * chance for points, chance in damage.items())
        target = self.order.target.name if self.order.target else None
        return ActionOdds(
            self.actor.name,
            target,
            min(hit, 1.0),
            min(fells, 1.0),
            dict(sorted(damage.items())),
            mean,
            needs,
            list(modifiers),
            likeliest.moves,
        )


def _merged(worlds: list[_World]) -> list[_World]:
    """Join the branches that have come to the same state, so that a chain of steps does not multiply them."""
    if len(worlds) < 2:
        return worlds
    merged: dict[Hashable, _World] = {}
    for world in worlds:
        state = world.state
        tracks = frozenset(
            (track, frozenset(values.items())) for track, values in state.tracks.items() if values
        )
        key = (world.seen, tracks, tuple(state.stack), tuple(state.agenda))
        merged[key] = world._replace(chance=world.chance + merged[key].chance) if key in merged else world
    return list(merged.values())
