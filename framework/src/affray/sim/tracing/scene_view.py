"""The scene as a traced rule sees it. Each thing that it reads becomes a fact that its tree takes for granted.

So another fight, with one more ogre or one rule fewer, keeps every tree that did not depend on the difference.
"""

from collections.abc import Callable, Hashable
from typing import Any

from affray.engine.model.combatants import NOBODY, Side
from affray.engine.plugins.hooks import Hook
from affray.messages import message
from affray.sim.kernel.memory import KernelMemory
from affray.sim.tracing.faults import UntraceableError
from affray.sim.tracing.trees import Root, Trees


class SceneView:
    """What a context uses of the scene. A rule that wants its roster asks `ctx.survey`."""

    def __init__(self, trees: Trees, root: Root) -> None:
        self._trees, self._root = trees, root
        self.sides = tuple(trees.kinds.on_side)
        self.opponents = {
            side: tuple(other for other in self.sides if other is not side) for side in self.sides
        }
        self.opponents[NOBODY.side] = ()
        self.encounter: Any = _PartView(trees, root, "encounter")
        self.rulebook: Any = _PartView(trees, root, "rulebook")
        vars(self.rulebook).update(
            askers=_AskersView(trees, root),
            conditions_of=lambda system: trees.rely(root, (_conditions, system)),
        )

    @property
    def players(self) -> list[Side]:
        """The sides that the players are on, if that is known."""
        return [self.sides[place] for place in self._trees.rely(self._root, (_players,))]

    def __getattr__(self, name: str) -> Any:
        raise UntraceableError(
            message("the step {step} reads the scene's {part}", step=self._root.name, part=name)
        )


class _PartView:
    def __init__(self, trees: Trees, root: Root, part: str) -> None:
        self._trees, self._root, self._part = trees, root, part

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = self._trees.rely(self._root, (_attribute, self._part, name))
        return value


class _AskersView(dict[tuple[Hook[..., Any], str, str], Callable[..., Any]]):
    def __init__(self, trees: Trees, root: Root) -> None:
        self._trees, self._root = trees, root

    def __missing__(self, key: tuple[Hook[..., Any], str, str]) -> Callable[..., Any]:
        self._trees.rely(self._root, (_answers, key))
        asker = self[key] = self._trees.memory.first.scene.rulebook.askers[key]
        return asker


def _attribute(memory: KernelMemory, part: str, name: str) -> object:
    return getattr(getattr(memory.first.scene, part), name)


def _players(memory: KernelMemory) -> list[int]:
    scene = memory.first.scene
    return [scene.sides.index(side) for side in scene.players]


def _conditions(memory: KernelMemory, system: str) -> object:
    return memory.first.scene.rulebook.conditions_of(system)


def _answers(memory: KernelMemory, key: tuple[Hook[..., Any], str, str]) -> object:
    return memory.first.scene.rulebook.askers.answers(*key)


def is_active(memory: KernelMemory, rule: Hashable) -> bool:
    """Tell whether the fight uses a rule."""
    return rule in memory.first.scene.rulebook.active


def ever_so_many(memory: KernelMemory, sides: tuple[int, ...], number: int) -> bool:
    """Tell whether the sides at some rows have so many members, standing or not."""
    first, holders = memory.first, memory.holders
    return sum(len(first.members[side]) for row in sides if isinstance(side := holders[row], Side)) >= number


def surveyed(
    memory: KernelMemory, function: Callable[..., object], side: int, args: tuple[Any, ...]
) -> object:
    """Return what `ctx.survey` gives for the side at a row."""
    holder = memory.holders[side]
    assert isinstance(holder, Side)
    return memory.first.survey(function, holder, args)
