"""The plain runner: each fight played by the real steps, with no narration."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.contexts.questions import Question, StopToAsk, lacking
from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import Holder, Side
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate, Track
from affray.engine.runner import play, winner
from affray.sim import ending

FATES = list(Fate)
COUNTS = len(FATES) + 3
SAMPLE = 4


class Batch(NamedTuple):
    """Some fights with consecutive seeds."""

    endings: Sequence[int]
    counts: Counter[int]
    """How many fights had each ending."""
    first_seeds: dict[int, int]
    """The lowest seed with each ending."""
    fates: list[list[int]]
    """For each combatant: how often it ended with each fate, its members mustered and left, and how often it fell."""


def play_plainly(
    first: State, focus: Side, seeds: range, written: set[tuple[Track[Any], Holder]] | None = None
) -> Batch:
    """Play a fight from one state for each seed. The values that the first few change are added to `written`."""
    fates = [[0] * COUNTS for _ in first.scene.combatants]
    endings = []
    for seed in seeds:
        endings.append(tally(state := played_out(first, seed), focus, fates))
        if written is not None and seed - seeds.start < SAMPLE:
            written.update(changed_in(state))
    return Batch(endings, Counter(endings), dict(zip(reversed(endings), reversed(seeds), strict=True)), fates)


def changed_in(state: State) -> list[tuple[Track[Any], Holder]]:
    """Return each track and holder whose value is not the default."""
    return [
        (track, holder)
        for track, values in state.tracks.items()
        for holder in values
        if values[holder] != track.default
    ]


def added(fates: list[list[int]], more: list[list[int]]) -> list[list[int]]:
    """Add up two tables of combatants' counts."""
    return [list(map(sum, zip(*rows, strict=True))) for rows in zip(fates, more, strict=True)]


def played_out(first: State, seed: int) -> State:
    """Return the state in which one fight ends."""
    state = first.copy(seed)
    try:
        play(SilentContext(state), "end")
    except StopToAsk as stop:
        raise lacking(stop.question.who.name, stop.question.about) from None
    return state


def tally(state: State, focus: Side, fates: list[list[int]]) -> int:
    """Count each combatant's fate, and return the fight's ending. The dying of a beaten side count as dead."""
    scene, fallen, dead = state.scene, 0, 0
    for who, counts in zip(scene.combatants, fates, strict=True):
        fate, fell = state.read(who, FATE), who in state.fell
        if fate is Fate.DOWN and len(state.sides_standing) <= 1 and not state.standing[who.side]:
            fate = Fate.DEAD if any(state.read(who, track) for track in scene.rulebook.fatal) else fate
        counts[FATES.index(fate)] += 1
        counts[-1] += fell
        if (troops := scene.rulebook.troops) and troops.out_of:
            counts[-3] += state.read(who, troops.out_of)
            counts[-2] += state.read(who, troops)
        if who.side is focus:
            fallen, dead = fallen + fell, dead + (fate is Fate.DEAD)
    victor = winner(state)
    return ending.pack(scene.sides.index(victor) + 1 if victor else 0, state.round, fallen, dead)


class _UntilFirstDie(InteractiveContext):
    """Stops at the first step that rolls a die."""

    def __init__(self, state: State) -> None:
        super().__init__(state, self)
        self.unattended = True
        self.overrides: list[RollOverride] = []

    def run(self, entry: Entry) -> None:
        # Dice already rolled for a waiting step are rolled afresh in each simulated fight.
        fell = set(self.state.fell)
        try:
            super().run(entry._replace(kept=()))
        except StopToAsk:
            self.state.fell = fell
            raise

    def face(self, question: Question, ctx: InteractiveContext) -> int:
        raise StopToAsk(question)


def play_until_first_die(state: State) -> None:
    """Play the beginning that every seed shares, once for all of them."""
    with suppress(StopToAsk):
        play(_UntilFirstDie(state), "end")
