"""The three kinds of study: simulate, compare and balance."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import TypedDict, Unpack
from uuid import uuid4

from affray.dice.generator import MAX_SEED, fresh_seed
from affray.engine.model.encounter import MAX_COMBATANTS, Encounter
from affray.engine.plugins.plugin import Plugin
from affray.errors import AffrayError
from affray.messages import message
from affray.sim.dispatch import Run, dispatch
from affray.sim.ending import Ending
from affray.sim.openings import Plugins, Source, opening, plugins_of, state_of, with_and_without
from affray.sim.results import Difference, Interval, Results, Stakes, difference, is_precise, results_of
from affray.sim.supplies import supplies_used
from affray.sim.worker import Job
from affray.spelling import match, name_key
from affray.table.history.stored import Snapshot, section

USUAL_FIGHTS, MAX_FIGHTS = 10_000, 10**10
FINEST = 1e-5
MAX_JOBS = 1024


class StudyOptions(TypedDict, total=False):
    """How a study is run. `jobs`, `executor`, `fast` and `progress` do not change the result."""

    seed: int | None
    """The first fight's seed. By default, a new one."""
    side: str | None
    """The side that the study is about. By default, the players' or else the first."""
    precision: float | None
    """Stop once every side's chance is known to within so much either way, such as 0.02."""
    seconds: float | None
    """Stop after about so long."""
    jobs: int | None
    """Cores to use or, with an executor, how many workers it has. By default the compiled kernel uses them all."""
    executor: Executor | None
    fast: bool | None
    """Whether to trace the rules. By default, whenever it would finish sooner."""
    progress: Callable[[int], None] | None
    """Called with the number of fights played so far."""
    stop_when: Callable[[int], bool] | None
    """Given the number of fights so far, says whether to end early. The result is then marked as `interrupted`."""
    plugins: Plugins


@dataclass(frozen=True)
class Comparison:
    """The same fights with and without a rule or a plugin. A difference is the result with it minus that without."""

    compared: str
    with_it: Results
    without_it: Results
    wins: dict[str, Difference]
    rounds: Difference
    deaths: Difference
    """In the chance of `Results.any_death`."""
    wipe_outs: Difference


@dataclass(frozen=True)
class Trial:
    """A side's chance against `count` of a foe."""

    count: int
    chance: float
    interval: Interval
    any_death: float
    wipe_out: float


@dataclass(frozen=True)
class Balance:
    """How many of a foe leave a side nearest to a wanted chance."""

    foe: str
    wanted: float
    count: int
    results: Results
    trials: list[Trial]


def simulate(
    source: Source, fights: int | None = None, *, supplies: bool = False, **options: Unpack[StudyOptions]
) -> Results:
    """Play an encounter many times, or go on many times from a fight as it stands.

    It plays 10,000 unless given a number of `fights`, a `precision` or `seconds`. The first reached ends it.
    Ctrl-C gives the result so far, marked as `interrupted`. `supplies` replays a sample, to see what is used up.
    """
    plugins = plugins_of(source, options.get("plugins"))
    beginning = opening(source, plugins)
    results = _study([beginning], plugins, fights, options)[1][0]
    if not supplies or results.interrupted:
        return results
    state = state_of(beginning, plugins)
    side = next(side for side in state.scene.sides if side.name == results.side)
    return replace(
        results, supplies=supplies_used(state, side, range(results.seed, results.seed + results.fights))
    )


def compare(
    source: Source, name: str, fights: int | None = None, **options: Unpack[StudyOptions]
) -> Comparison:
    """Play the same seeds with and without a named rule, or a plugin."""
    plugins = plugins_of(source, options.get("plugins"))
    name, *beginnings = with_and_without(source, name, plugins)
    run, (with_it, without_it) = _study(beginnings, plugins, fights, options)
    pairs = [(Ending.unpack(one), Ending.unpack(other), count) for (one, other), count in run.pairs.items()]
    wins = {
        side: difference(
            ((one.winner == place) - (other.winner == place), count) for one, other, count in pairs
        )
        for place, side in enumerate(with_it.wins, 1)
    }
    rounds = difference((one.rounds - other.rounds, count) for one, other, count in pairs)
    stakes = Stakes.of(state_of(beginnings[0], plugins), list(wins).index(with_it.side))
    any_death, wipe_out = (
        difference((happened(one) - happened(other), count) for one, other, count in pairs)
        for happened in (stakes.any_death, stakes.wipe_out)
    )
    return Comparison(name, with_it, without_it, wins, rounds, any_death, wipe_out)


def balance(
    encounter: Encounter, foe: str, chance: float, fights: int | None = None, **options: Unpack[StudyOptions]
) -> Balance:
    """Find how many of a foe leave a side with the chance of winning nearest to a wanted one."""
    if not 0 < chance < 1:
        raise AffrayError(message("The wanted chance lies between 0 and 100 %."))
    plugins = plugins_of(encounter, options.get("plugins"))
    first = opening(encounter, plugins)
    sides, entrants = section(first, "side"), section(first, "entrant")
    names = dict.fromkeys(entrant["name"] for entrant in entrants.values())
    alike = [name for name in names if name_key(name) == name_key(foe)]
    foe = alike[0] if len(alike) == 1 else match(foe, names, message("combatant"))
    copies = [who for who in section(first, "who").values() if entrants[who["entrant"]]["name"] == foe]
    if len({who["entrant"] for who in copies}) > 1:
        raise AffrayError(
            message(
                'Several [[combatant]] tables are named "{foe}". Give the one to vary its own name.', foe=foe
            )
        )
    others = [name for number, name in sides.items() if number != copies[0]["side"]]
    side = match(options.get("side") or others[0], sides.values(), message("side"))
    if side not in others:
        raise AffrayError(
            message("{foe} fights for {side}. Name one of that side's foes.", foe=foe, side=side)
        )
    seed = options.get("seed")
    options = {**options, "side": side, "seed": fresh_seed() if seed is None else seed}
    most = MAX_COMBATANTS - len(section(first, "who")) + len(copies)

    tried: dict[int, Results] = {}
    # The side has the wanted chance against `low` of them, and not against `high`.
    low, high, count = 0, most + 1, len(copies)
    while high - low > 1:
        tried[count] = _study([opening(encounter, plugins, {foe: count})], plugins, fights, options)[1][0]
        if tried[count].interrupted:
            break
        low, high = (count, high) if tried[count].wins[side] >= chance else (low, count)
        count = min(2 * low, most) if high > most else (low + high) // 2
    candidates = [count for count in (low, high) if count in tried] or list(tried)
    best = min(candidates, key=lambda count: abs(tried[count].wins[side] - chance))
    trials = [
        Trial(count, each.wins[side], each.intervals[side], each.any_death.chance, each.wipe_out.chance)
        for count, each in sorted(tried.items())
    ]
    interrupted = any(results.interrupted for results in tried.values())
    return Balance(foe, chance, best, replace(tried[best], interrupted=interrupted), trials)


def _study(
    beginnings: list[Snapshot], plugins: Mapping[str, Plugin], fights: int | None, options: StudyOptions
) -> tuple[Run, list[Results]]:
    seed, jobs = options.get("seed"), options.get("jobs")
    seed = fresh_seed() if seed is None else seed
    precision, seconds = options.get("precision"), options.get("seconds")
    if precision is not None and not FINEST <= precision < 0.5:
        raise AffrayError(message("A precision is from 0.001 to under 50 points."))
    if seconds is not None and not 0 < seconds < inf:
        raise AffrayError(message("A time limit is a finite number of seconds, above 0."))
    if fights is None:
        fights = MAX_FIGHTS if precision or seconds else USUAL_FIGHTS
    if not 1 <= fights <= MAX_FIGHTS:
        raise AffrayError(message("A study has from 1 to {max_fights:,} fights.", max_fights=MAX_FIGHTS))
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise AffrayError(message("A study has from 1 to {max_jobs:,} jobs.", max_jobs=MAX_JOBS))
    if not 0 <= seed <= MAX_SEED - fights + 1:
        raise AffrayError(message("Every fight's seed must be from 0 to {max_seed}.", max_seed=MAX_SEED))
    if beginnings[0]["outcome"]["over"]:
        raise AffrayError(
            message("The fight is over. Give an encounter file, or undo to where it was still open.")
        )
    sides = list(section(beginnings[0], "side").values())
    focus = sides.index(
        match(options.get("side") or [*beginnings[0]["players"], *sides][0], sides, message("side"))
    )
    run = dispatch(
        Job(uuid4().hex, tuple(beginnings), plugins, focus),
        range(seed, seed + fights),
        jobs=jobs,
        executor=options.get("executor"),
        fast=options.get("fast"),
        progress=options.get("progress"),
        stop_when=options.get("stop_when"),
        seconds=seconds,
        enough=partial(is_precise, precision) if precision else None,
    )
    studied = zip(run.tallies, beginnings, strict=True)
    return run, [
        results_of(run, tally, state_of(beginning, plugins), seed, focus) for tally, beginning in studied
    ]
