"""Measures a system's ordinary soldier by duels, so that its author need not guess his figures."""

from collections.abc import Mapping
from copy import copy
from statistics import fmean, median

from affray import hookspecs
from affray.engine.combat.blows import deal, suffer
from affray.engine.combat.cross_system import Profile, Soldier
from affray.engine.combat.turns import PASS
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import Entry
from affray.engine.model.encounter import Encounter
from affray.engine.model.state import State
from affray.engine.model.tracks import ORDER
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Sheet
from affray.engine.runner import play, winner
from affray.errors import AffrayError
from affray.messages import message
from affray.sim.openings import opening, state_of
from affray.sim.studies import simulate

DUELS = 1000
MAX_ROUNDS = 1000
BISECTIONS = 6
"""Steps in the search for `points`, which are sought between a third of the measured harm and three times it."""


class _BlowCounter(SilentContext):
    """Counts the blows that one combatant deals."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.attacker, self.victim = state.scene.combatants
        self.dealt: list[int] = []
        self.suffered: list[int] = []

    def run(self, entry: Entry) -> None:
        step = entry.call.step
        if step in (deal, suffer) and entry[1:3] == (self.attacker, self.victim):
            (self.dealt if step is deal else self.suffered).append(entry.call.args[0].amount)
        super().run(entry)


def measure_soldier(system: str, plugins: Mapping[str, Plugin]) -> tuple[Soldier, str | None]:
    """Return a system's soldier as its rules play him, and the system whose soldier his `points` are tuned against.

    His sheet is that of the system's `Soldier` or, if it has none yet, a sheet with no keys.
    """
    declared = plugins[system].soldier
    sheet = dict(declared.sheet) if declared else {}
    try:
        first = state_of(opening(_duel({system: sheet}, {system: sheet}), plugins), plugins)
    except AffrayError as error:
        raise AffrayError(
            message(
                "The soldier's sheet is not whole: {error} Give the system a Soldier with his keys, and any figures.",
                error=error,
            )
        ) from None
    watched = [_play_duel(first, seed) for seed in range(DUELS)]
    rounds = fmean(ctx.state.round for ctx in watched)
    harms = [sum(ctx.suffered) for ctx in watched]
    harm = fmean(harms) / rounds
    if not harm:
        raise AffrayError(
            message("The soldier of {system} deals no blow, so there is nothing to measure.", system=system)
        )
    pairs = (pair for ctx in watched for pair in zip(ctx.dealt, ctx.suffered, strict=False))
    stopped = [dealt - suffered for dealt, suffered in pairs if suffered]
    ctx = watched[0]
    ctx.actor = ctx.attacker
    soldier = Soldier(
        sheet,
        rounds=round(rounds, 2),
        harm=round(harm, 2),
        points=round(fmean(harms), 1),
        armour=round(median(stopped or [0])),
        excess=round(fmean(map(_wasted, watched)) / harm, 2),
        run=round(hookspecs.movement(ctx, ctx.attacker, "run") or 0, 1),
    )
    soldier = soldier._replace(rolls_to_hit=reads_defence(system, soldier, plugins))
    others = {name: plugin.soldier for name, plugin in plugins.items() if plugin.soldier and name != system}
    if not others or (hookspecs.profile, system) not in first.scene.rulebook.answered:
        return soldier, None
    opponent = min(others, key=lambda name: others[name].rounds)
    return _with_even_points(system, soldier, opponent, plugins), opponent


class _Target(Sheet):
    defence: float = 1


def reads_defence(system: str, soldier: Soldier, plugins: Mapping[str, Plugin]) -> bool:
    """Tell whether a system's own rules make a foreigner with a better `defence` harder to hit."""
    plugin, target = copy(plugins[system]), Plugin("target", sheet=_Target, soldier=Soldier({}, 1, 1, 1))
    plugin.soldier, rule = soldier, target.rule("standing", "Stands still, and feels nothing.")
    rule.on(hookspecs.profile)(lambda ctx, who: Profile(defence=who.sheet(_Target).defence))
    rule.on(hookspecs.damage)(lambda ctx, blow: True)
    both, dealt = {**plugins, system: plugin, target.name: target}, []
    for defence in (1, 4):
        duel = _duel({system: soldier.sheet}, {target.name: {"defence": defence}}).model_copy(
            update={"max_rounds": 40}
        )
        ctx = _BlowCounter(state_of(opening(duel, both), both))
        play(ctx, "end")
        dealt.append(ctx.dealt)
    return dealt[0] != dealt[1]


def _duel(ours: Mapping[str, Mapping[str, object]], theirs: Mapping[str, Mapping[str, object]]) -> Encounter:
    """Return a duel between two sheets, each given under its system's name."""
    tables = tuple(
        dict(sheet) | {"name": side, "side": side, "system": system}
        for side, sheets in (("Our", ours), ("Their", theirs))
        for system, sheet in sheets.items()
    )
    return Encounter(rules=tuple({**ours, **theirs}), combatant=tables, distance=0, max_rounds=MAX_ROUNDS)


def _play_duel(first: State, seed: int) -> _BlowCounter:
    ctx = _BlowCounter(first.copy(seed))
    ctx.set(ctx.victim, ORDER, PASS)
    play(ctx, "end")
    if not winner(ctx.state) and not seed:
        raise AffrayError(
            message(
                "In {max_rounds:,} rounds, the soldier does not fell a twin who stands still.",
                max_rounds=MAX_ROUNDS,
            )
        )
    return ctx


def _wasted(ctx: _BlowCounter) -> int:
    """Return by how much a duel's last blow went past the end of the twin's health, if his system counts any."""
    health = ctx.rulebook.plugins[ctx.victim.system].health
    return max(-ctx.get(ctx.victim, health), 0) if health else 0


def _with_even_points(system: str, soldier: Soldier, opponent: str, plugins: Mapping[str, Plugin]) -> Soldier:
    """Find the `points` with which he wins half of the decided duels with another system's soldier."""
    rival, plugin = plugins[opponent].soldier, copy(plugins[system])
    assert rival is not None
    duel = _duel({system: soldier.sheet}, {opponent: rival.sheet})
    low, high = soldier.points / 3, soldier.points * 3
    for _ in range(BISECTIONS):
        plugin.soldier = soldier._replace(points=(low * high) ** 0.5)
        ours, theirs = simulate(duel, DUELS, seed=0, plugins={**plugins, system: plugin}).wins.values()
        # The more points he is said to have, the more each foreign blow is made to take.
        low, high = (plugin.soldier.points, high) if ours > theirs else (low, plugin.soldier.points)
    return soldier._replace(points=round((low * high) ** 0.5, 1))
