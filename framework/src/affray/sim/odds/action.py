"""The exact odds of an action, and of its first blow, found by following the real rules down every branch."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from math import fsum, inf
from time import process_time
from typing import NamedTuple

from affray import hookspecs
from affray.engine.combat.blows import deal, strike, suffer
from affray.engine.contexts.questions import StopToAsk, lacking
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import Entry, Moment, time_of
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.state import State
from affray.engine.model.tracks import BODIES, BODIES_AT_FIRST, CAUGHT, FATE, POSITION, SUMMED_UP, Fate
from affray.engine.model.values import Modifier
from affray.engine.runner import begin_tick, blaming, finish
from affray.engine.space.areas import _catch
from affray.errors import AffrayError
from affray.messages import message
from affray.sim.odds.branching import Effect, Needs, effects
from affray.sim.odds.cells import Cells, Shared
from affray.sim.openings import Plugins, Source, opening, plugins_of, state_of
from affray.table.commands.orders import act_now, read_orders
from affray.table.dice_source import DiceSource
from affray.table.loaded_fight import LoadedFight
from affray.table.views.not_played import NotPlayed, not_played

MAX_BRANCHES = 100_000
MAX_MOVES = 50


class _TooManyBranchesError(AffrayError):
    pass


class _NoBlowError(AffrayError):
    pass


@dataclass(frozen=True)
class WholeAction:
    """What a whole action does to its target: every blow of the round, and their effects."""

    fells: float
    """The chance that the target is no longer standing."""
    mean: float
    members_lost: dict[int, float] | None = None
    """For an attack between bodies of troops, the chance of each number of losses."""


@dataclass(frozen=True)
class ActionOdds:
    """The exact odds of one order. `action` covers all its blows, and the other fields only the first."""

    actor: str
    target: str | None
    not_played: list[NotPlayed]
    """What the two sheets hold and these odds leave out."""
    action: WholeAction | None
    """None if the whole action has too many branches to follow."""
    hit: float
    fells: float
    damage: dict[int, float]
    """The points that the target suffers, after armour; 0 for a miss."""
    mean: float
    needs: int | None
    """What the actor's first check needs. If it varies, this and `modifiers` are the likeliest."""
    under: bool
    modifiers: list[Modifier]
    moves: int
    """The turns that the actor spends in closing first."""


class _Progress(NamedTuple):
    """What the action has done so far, on one branch."""

    floor: int = -1
    """Once the first blow has begun, the depth of the stack at which it is over."""
    victim: Combatant = NOBODY
    damage: int = 0
    check: Needs | None = None
    tries: int = 0
    stood_at: int = 0
    fells: bool = False
    began: bool = False
    """For the whole action: whether anything has been aimed at a victim. Until then the actor is still closing."""
    between_troops: tuple[Entry, ...] = ()
    """For the whole action: the attacks that are left for `hooks.losses` to work out."""


_Outcomes = dict[_Progress, float]
_MEAN_DAMAGE = _Progress(damage=-1)
"""The key under which the outcomes of a whole action hold its mean damage, instead of a chance for each amount."""


class _Way(NamedTuple):
    """One thing that a step can do. It turns a state's code into `code & kept | written`."""

    effect: Effect
    chance: float
    kept: int
    written: int


def action_odds(source: Source, line: str, *, plugins: Plugins = None, seconds: float = inf) -> ActionOdds:
    """Return the odds of an order such as "Aldric attack orc3", from an encounter's opening or a fight as it is.

    Whatever the opening rolls for the target, such as its hit points, is followed too. Surprise is left out.
    It is refused if it takes more than `seconds` of computing.
    """
    plugins = plugins_of(source, plugins)
    state = state_of(opening(source, plugins), plugins)
    words = line.split()
    try:
        with blaming(state.scene.rulebook):
            return _OddsSearch(state, words[1:] if words[:1] == ["now"] else words, seconds).odds()
    except StopToAsk as stop:
        raise lacking(stop.question.who.name, stop.question.about) from None


class _OddsSearch:
    def __init__(self, state: State, words: list[str], seconds: float) -> None:
        self.branches, self.deadline, self.whole = 0, process_time() + seconds, False
        self.blowless = False
        """The action deals no blow, as a spell of sleep does not, so its own first check is the one to report."""
        self._known: defaultdict[Hashable, Shared[_Outcomes]] = defaultdict(Shared)
        self._steps: defaultdict[Entry, Shared[list[_Way]]] = defaultdict(Shared)
        self._before: dict[Entry, tuple[State, int]] = {}
        """The state in which each attack between troops begins, and its code."""
        self._cells = Cells(state)
        ordering = {
            each.step
            for rule in state.scene.rulebook.active
            if rule.ordering
            for each in rule.scheduled_steps
        }
        pending = [entry for entry in (*state.stack[::-1], *state.agenda) if entry.call.step not in ordering]
        self.to_open = pending if state.time <= time_of(0, Moment.OPENING) else []
        state.stack, state.agenda, state.time = [], [], time_of(state.round, Moment.BETWEEN)
        self.first = self.opened = state

        sample = SilentContext(state.copy(0))
        sample.state.stack += self.to_open[::-1]
        finish(sample)
        orders = read_orders(LoadedFight(sample.state, DiceSource()), words)
        if len(orders) > 1:
            raise AffrayError(message("The odds are of one combatant's action. Name one."))
        [(self.actor, self.order)] = orders.items()
        origins = state.scene.origins
        sorts = groupby(sample.foes(self.actor), lambda who: origins[who].entrant.name)
        self.first_of_each_sort = [next(copies) for _, copies in sorts]

    def odds(self) -> ActionOdds:
        """Return the odds. An order that names nobody and deals no blow is followed on the first foe it can fell."""
        try:
            return self._odds()
        except _NoBlowError:
            action = self.opened.scene.rulebook.actions[self.actor.system].get(self.order.action)
            open_ended = action and action.aim == "anyone" and not self.order.target
            for foe in self.first_of_each_sort if open_ended else ():
                self.order = self.order._replace(target=foe)
                with suppress(_NoBlowError):
                    return self._odds()
            raise

    def _odds(self) -> ActionOdds:
        """Play the fight's opening and then the action. Opening rolls for anyone but the target use a fixed seed."""

        def by_seed(entry: Entry) -> bool:
            return bool(entry.actor) and entry.actor is not self.order.target

        self.first, self.blowless = self.opened.copy(0), False
        self.first.stack += [entry for entry in self.to_open[::-1] if by_seed(entry)]
        finish(SilentContext(self.first))
        self.first.stack += [entry for entry in self.to_open[::-1] if not by_seed(entry)]
        self._cells = Cells(self.first)
        self._steps.clear()
        self._before.clear()
        first_blow, whole = self._follow(whole=False), None
        self.blowless = all(progress.floor < 0 for progress in first_blow)
        with suppress(_TooManyBranchesError):
            outcomes = self._follow(whole=True)
            mean = outcomes.pop(_MEAN_DAMAGE, 0.0)
            whole = self._whole_action(outcomes, mean)
            if self.blowless and whole.fells < 1 - 1e-9:
                first_blow = defaultdict(float)
                for progress, chance in outcomes.items():
                    first_blow[_Progress(check=progress.check, tries=progress.tries)] += chance
        return self._report(first_blow, whole)

    def _whole_action(self, outcomes: _Outcomes, mean_damage: float) -> WholeAction:
        if not self._before:
            return WholeAction(
                min(fsum(chance for progress, chance in outcomes.items() if progress.fells), 1.0),
                mean_damage,
            )
        series: defaultdict[tuple[Entry, ...], float] = defaultdict(float)
        for progress, chance in outcomes.items():
            series[progress.between_troops] += chance
        one_roll = {entry: self._one_roll(entry) for entry in self._before}
        mean, lost = 0.0, defaultdict(float, {0: series.pop((), 0.0)})
        for attacks, chance in series.items():
            ctx = SilentContext(self._before[attacks[0]][0])
            ctx.actor, ctx.target = self.actor, self.order.target
            found = hookspecs.losses(ctx, [(each.call.args[0], one_roll[each]) for each in attacks])
            if found is None:
                raise _TooManyBranchesError
            mean += chance * found[0]
            for number, share in found[1].items():
                lost[number] += chance * share
        mustered, _ = next(iter(self._before.values()))
        fells = lost.get(mustered.read(self.order.target, BODIES), 0.0)
        return WholeAction(fells, mean, {number: lost[number] for number in sorted(lost) if lost[number]})

    def _one_roll(self, entry: Entry) -> dict[int, float]:
        """Return the chance of each amount that one member deals, in an attack between troops."""
        before, code = self._before[entry]
        state, damage = before.copy(0), defaultdict[int, float](float)
        state.stack, self.whole = [entry], False
        self._known.clear()
        begun = _Progress(tries=1, stood_at=state.read(self.actor, POSITION))
        for progress, chance in self._outcomes(state, code, begun)[0].items():
            damage[progress.damage] += chance
        return damage

    def _opens_an_attack_of_troops(self, state: State, entry: Entry) -> bool:
        """Tell a strike by a whole body of troops from that of one of its members, which follows."""
        troops = (
            entry.call.step is strike
            and entry.actor is self.actor
            and state.read(self.actor, BODIES_AT_FIRST) > 1
        )
        return troops and not state.read(self.actor, SUMMED_UP)

    def _follow(self, *, whole: bool) -> _Outcomes:
        self.whole, self.branches = whole, 0
        self._known.clear()
        try:
            return self._outcomes(self.first.copy(0), 0, _Progress())[0]
        except RecursionError:
            raise _TooManyBranchesError(
                message("That action is too long a chain of steps to follow. Simulate it instead.")
            ) from None

    def _outcomes(self, state: State, code: int, progress: _Progress) -> tuple[_Outcomes, int]:
        """Return the outcomes that a state can lead to, and the mask of the cells that they depend on.

        Steps are pure, so states that agree in those cells share the answer, however else they differ.
        The state's tracks are left as they were, and its stack and agenda are used up.
        """
        cells = self._cells
        victim = progress.victim or (self.order.target if self.whole and progress.tries else NOBODY)
        fells = victim is not NOBODY and state.read(victim, FATE) is not Fate.STANDING
        read = cells[victim, FATE]
        if progress.floor < 0 and not progress.began:
            read |= cells[self.actor, POSITION] | cells[None, FATE]
        if self.whole:
            read |= cells[victim, CAUGHT]
            progress = self._queue_rest_of_round(state, progress, victim)
        else:
            progress = self._queue_next(state, progress)
        if not state.stack or len(state.stack) <= progress.floor or (fells and progress.began):
            return {progress._replace(fells=True) if fells else progress: 1.0}, read
        known = self._known[progress, tuple(state.stack), tuple(state.agenda)]
        if found := known.find(code):
            return found[0], found[1] | read

        entry = state.stack.pop()
        if not self._opens_an_attack_of_troops(state, entry):
            progress = self._progress_after(progress, entry, len(state.stack))
        elif self.whole and entry.target is victim and state.read(victim, BODIES_AT_FIRST) > 1:
            self._before.setdefault(entry, (state.copy(0), code))
            attacks = (*progress.between_troops, entry)
            return self._outcomes(state, code, progress._replace(began=True, between_troops=attacks))
        outcomes, read_later = self._outcomes_of_step(state, code, progress, entry)
        return known.keep(code, outcomes, read | read_later)

    def _outcomes_of_step(
        self, state: State, code: int, progress: _Progress, entry: Entry
    ) -> tuple[_Outcomes, int]:
        """Do as `_outcomes` does, for a step that has just been taken off the stack."""
        # Damage is added afterwards, so that states which differ only in it share the rest.
        if dealt := progress.damage:
            progress = progress._replace(damage=0)
        begun = progress.floor >= 0 or self.blowless
        awaits_check = begun and progress.check is None and entry.actor is self.actor
        outcomes: _Outcomes = {}
        stack, agenda = state.stack, state.agenda
        ways, read = self._ways(state, code, entry)
        for (writes, queued, appointments, check), chance, kept, written in ways:
            self._count_a_branch()
            before = [(cell, state.write(*cell, value)) for cell, value in writes]
            state.stack, state.agenda = [*stack, *queued], agenda.copy()
            for each in appointments:
                if isinstance(each, Entry):
                    state.schedule(each)
                else:
                    SilentContext(state).cancel(*each)
            later, read_later = self._outcomes(
                state,
                code & kept | written,
                progress._replace(check=check) if check and awaits_check else progress,
            )
            for cell, value in before:
                state.write(*cell, value)
            read |= read_later
            for outcome, share in later.items():
                outcomes[outcome] = outcomes.get(outcome, 0.0) + chance * share
        if dealt and self.whole:
            outcomes[_MEAN_DAMAGE] = outcomes.get(_MEAN_DAMAGE, 0.0) + dealt
        elif dealt:
            outcomes = {each._replace(damage=each.damage + dealt): share for each, share in outcomes.items()}
        return outcomes, read

    def _ways(self, state: State, code: int, entry: Entry) -> tuple[list[_Way], int]:
        """Return what a step can do, and the mask of what it reads. States that agree in that share one run."""
        known, cells = self._steps[entry], self._cells
        if found := known.find(code):
            return found
        chances, read = effects(state, entry, self._count_a_branch)
        ways = [
            _Way(
                effect,
                chance,
                ~cells.mask(cell for cell, _ in effect.writes),
                sum(cells.code(*write) for write in effect.writes),
            )
            for effect, chance in chances.items()
        ]
        return known.keep(code, ways, cells.mask(read))

    def _queue_next(self, state: State, progress: _Progress) -> _Progress:
        """Refill an empty stack: with the action's later steps, or else with a first or further try at the action."""
        while (
            progress.tries
            and progress.floor < 0
            and not state.stack
            and state.agenda
            and state.agenda[0].time <= state.time
        ):
            begin_tick(state)
        if progress.floor >= 0 or not progress.tries:
            state.agenda = []
        if progress.floor >= 0 or state.stack:
            return progress
        position = state.read(self.actor, POSITION)
        if progress.tries and (position == progress.stood_at or progress.tries > MAX_MOVES):
            return progress
        state.agenda = []
        state.stack = [Entry(act_now(self.order._replace(target=NOBODY)), self.actor, self.order.target)]
        return progress._replace(tries=progress.tries + 1, stood_at=position)

    def _queue_rest_of_round(self, state: State, progress: _Progress, victim: Combatant) -> _Progress:
        """Do as `_queue_next` does, up to the round's last blow at the victim. Blows at others are skipped."""
        if not progress.began:
            return self._queue_next(state, progress)
        while True:
            while state.stack and self._concerns_others(state, state.stack[-1], victim):
                state.stack.pop()
            if state.stack or not state.agenda or state.agenda[0].time > state.time:
                return progress
            begin_tick(state)

    def _concerns_others(self, state: State, entry: Entry, victim: Combatant) -> bool:
        if entry.call.step is _catch:
            return bool(state.read(victim, CAUGHT))
        return (
            bool(victim and entry.target)
            and entry.actor is self.actor
            and entry.target not in (victim, self.actor)
        )

    def _progress_after(self, progress: _Progress, entry: Entry, depth: int) -> _Progress:
        step, target = entry.call.step, entry.target
        if entry.actor is not self.actor or step not in (strike, deal, suffer, _catch):
            return progress
        if target is self.order.target if self.order.target else target.side is not self.actor.side:
            if self.whole:
                progress = progress if progress.began else progress._replace(began=True)
            elif progress.floor < 0 and step is not _catch:
                progress = progress._replace(floor=depth)
            if step is suffer and progress.victim in (NOBODY, target):
                progress = progress._replace(
                    victim=target, damage=progress.damage + max(entry.call.args[0].amount, 0)
                )
        return progress

    def _count_a_branch(self) -> None:
        self.branches += 1
        if self.branches > MAX_BRANCHES:
            raise _TooManyBranchesError(
                message(
                    "That action has more than {max_branches:,} branches. Simulate it instead.",
                    max_branches=MAX_BRANCHES,
                )
            )
        if self.branches % 64 == 1 and process_time() > self.deadline:
            raise _TooManyBranchesError(
                message("That action has too many branches to follow in the time allowed.")
            )

    def _report(self, outcomes: _Outcomes, whole: WholeAction | None) -> ActionOdds:
        damage: defaultdict[int, float] = defaultdict(float)
        ways: defaultdict[_Progress, float] = defaultdict(float)
        for progress, chance in outcomes.items():
            damage[progress.damage] += chance
            if progress.floor >= 0 or progress.check:
                ways[_Progress(check=progress.check, tries=progress.tries)] += chance
        if self.blowless and not (whole and whole.fells):
            raise _NoBlowError(
                message(
                    '"{action}" strikes no blow here, and fells nobody. The odds cover no other effect. '
                    "If it should strike, {actor} may be unable to get within reach.",
                    action=self.order.action,
                    actor=self.actor.name,
                )
            )
        likeliest = max(ways, key=ways.__getitem__, default=_Progress(tries=1))
        needs, under, modifiers = likeliest.check or (None, False, ())
        return ActionOdds(
            actor=self.actor.name,
            target=self.order.target.name if self.order.target else None,
            not_played=not_played(self.first, filter(None, dict.fromkeys([self.actor, self.order.target]))),
            action=whole,
            hit=min(fsum(chance for progress, chance in outcomes.items() if progress.victim), 1.0),
            fells=min(fsum(chance for progress, chance in outcomes.items() if progress.fells), 1.0),
            damage=dict(sorted(damage.items())),
            mean=fsum(points * chance for points, chance in damage.items()),
            needs=needs,
            under=under,
            modifiers=list(modifiers),
            moves=likeliest.tries - 1,
        )
