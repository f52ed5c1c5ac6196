"""Values as the trees keep them: hashable, and with marks in place of the combatants and numbers of one fight."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from operator import is_
from typing import Any, NamedTuple

from affray.engine.model.agenda import Step
from affray.engine.model.combatants import FIGHT, NOBODY, Combatant, Side
from affray.engine.model.tracks import Track
from affray.engine.plugins.rule import Rule
from affray.engine.plugins.sheets import Model
from affray.messages import Message

PLAIN = frozenset([str, int, type(None), Message, Track, Step, Rule])


class Passed(NamedTuple):
    """Marks the combatant or the number that is passed in one place."""

    position: int
    mark: str = "passed"


class AtRow(NamedTuple):
    """Marks one combatant in particular."""

    row: int
    mark: str = "at row"


class Built(NamedTuple):
    """Marks a container that has marks in it, or that can be changed and so must be made anew."""

    of: type
    parts: tuple[Any, ...]


class Leaf:
    """Marks an object that is slow to hash. Equal objects have one mark."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value


class Template(NamedTuple):
    """A value with marks in it."""

    value: Any
    classes: tuple[type, ...]
    """Those of its parts, which tell 1 from 1.0, and one named tuple from an equal one of another class."""


class NotPassableError(Exception):
    """A value cannot be handed from one tree to another."""


class Leaves:
    """Makes templates, and keeps the marks that they share."""

    def __init__(self) -> None:
        self._by_identity: dict[int, tuple[object, Leaf]] = {}
        self._by_value: dict[Hashable, Leaf] = {}

    def __len__(self) -> int:
        return len(self._by_identity)

    def template(self, value: object, mark: Callable[[Any], Any]) -> Template:
        """Make a value's template. `mark` is asked about each part that may not be a constant."""
        classes: list[type] = []
        by_identity = self._by_identity

        def part(value: Any) -> Any:
            of = type(value)
            if of is bool or of is float:
                classes.append(of)
                return value
            if issubclass(of, tuple | list | frozenset | set | dict):
                classes.append(of)
                items = value.items() if of is dict else value
                if PLAIN.issuperset(map(type, items)):
                    return value if issubclass(of, tuple | frozenset) else Built(of, tuple(items))
                if issubclass(of, frozenset | set):
                    # A set's own order would differ from one run of a path to the next.
                    return Built(of, tuple(sorted(map(part, sorted(items, key=_slots_in)), key=repr)))
                parts = tuple([each if type(each) in PLAIN else part(each) for each in items])
                same = issubclass(of, tuple) and all(map(is_, parts, value))
                return value if same else Built(of, parts)
            if of in PLAIN or value is NOBODY or value is FIGHT or issubclass(of, Enum | type):
                return value
            if known := by_identity.get(id(value)):
                return known[1]
            return self._leaf(value) if issubclass(of, Model) else mark(value)

        return Template(part(value), tuple(classes))

    def _leaf(self, value: object) -> Leaf:
        try:
            leaf = self._by_value.setdefault((type(value), value), Leaf(value))
        except TypeError:
            raise NotPassableError from None
        self._by_identity[id(value)] = (value, leaf)
        return leaf

    def constant(self, value: object) -> Template | None:
        """Return the template of a value that is the same in every fight, or else None."""
        try:
            return self.template(value, _refuse)
        except NotPassableError:
            return None


def _slots_in(value: object) -> list[int]:
    if isinstance(value, tuple):
        return [slot for each in value for slot in _slots_in(each)]
    return [getattr(value, "place", 0)] if isinstance(value, Combatant) else []


def _refuse(value: object) -> object:
    if type(value) is Side:
        return value
    raise NotPassableError


def filled(value: Any, passed: Sequence[object], at_row: Callable[[int], object]) -> Any:
    """Put combatants and numbers back in place of a template's marks."""
    of = type(value)
    if of is Built:
        parts = [each if type(each) in PLAIN else filled(each, passed, at_row) for each in value.parts]
        return tuple.__new__(value.of, parts) if issubclass(value.of, tuple) else value.of(parts)
    if of is Passed:
        return passed[value.position]
    if of is Leaf:
        return value.value
    return at_row(value.row) if of is AtRow else value
