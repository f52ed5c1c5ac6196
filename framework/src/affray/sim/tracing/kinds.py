"""Kinds: combatants with the same side, targeting and sheets are of one. A set of kinds is the bits of an int."""

from collections.abc import Callable, Hashable
from functools import cache

from affray.engine.model.combatants import Combatant, Side
from affray.engine.model.scene import Scene


class Kinds:
    """The kinds of one scene, and which of them give a rule the same answers."""

    def __init__(self, scene: Scene) -> None:
        self.examples: list[Combatant] = []
        self._similar: dict[Hashable, list[int]] = {}
        for who in scene.combatants:
            if self.kind_of(who) < 0:
                self._similar.setdefault(_outline(who), []).append(len(self.examples))
                self.examples.append(who)
        self.number = len(self.examples)
        self.all = (1 << self.number) - 1
        self.no_combatant = 1 << self.number
        """Stands in a set for the other holders of tracks: sides, the fight and nobody."""
        self.on_side: dict[Side, int] = dict.fromkeys(scene.sides, 0)
        for kind, who in enumerate(self.examples):
            self.on_side[who.side] |= 1 << kind
        self._answers: dict[Hashable, list[object]] = {}
        self.alike: list[dict[Hashable, int]] = [{} for _ in self.examples]
        """For each kind, by question, the kinds that answer as it does."""

    def kind_of(self, who: Combatant) -> int:
        """Return the kind of somebody in this scene or another, or -1."""
        similar = self._similar.get(_outline(who), ())
        return next((kind for kind in similar if _same(self.examples[kind].sheets, who.sheets)), -1)

    def compare(self, kind: int, question: Hashable, ask: Callable[[Combatant], object]) -> int:
        """Fill in `alike` for one kind and question, and return it."""
        if question not in self._answers:
            self._answers[question] = [_answer(ask, who) for who in self.examples]
        answers = self._answers[question]
        alike = sum(1 << other for other, answer in enumerate(answers) if _same(answer, answers[kind]))
        for other in self.listed(alike):
            self.alike[other][question] = alike
        return alike

    @staticmethod
    @cache
    def listed(kinds: int) -> list[int]:
        """Return the kinds in a set."""
        return [kind for kind in range(kinds.bit_length()) if kinds >> kind & 1]


def _outline(who: Combatant) -> Hashable:
    """Sheets need not be hashable, so their simple values narrow the search, and equality settles it."""
    fields = (getattr(sheet, name) for sheet in who.sheets for name in type(sheet).model_fields)
    return who.side.name, who.system, who.targeting, *(each for each in fields if isinstance(each, int | str))


def _answer(ask: Callable[[Combatant], object], who: Combatant) -> object:
    try:
        return ask(who)
    except Exception:  # The rule meets the same error if ever it asks this of one of that kind.
        return object()


def _same(one: object, other: object) -> bool:
    """Tell whether two values are equal and of one class, down through tuples and lists."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, tuple | list) and isinstance(other, tuple | list):
        return len(one) == len(other) and all(map(_same, one, other))
    return (one == other) is True
