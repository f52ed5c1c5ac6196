"""Numbers that stay in the kernel. A tree branches on one only as far as the rule looks at it.

`hp - damage > 0` costs one branch in two, and not one for each pair of values.
"""

import operator
from collections.abc import Callable
from math import ceil, floor, inf, isfinite
from typing import Any, TypeGuard

from affray.sim.kernel import ops
from affray.sim.tracing.recorder import Recorder
from affray.sim.tracing.trees import WINDOW

WIDEST_WINDOW = 128


class NumberSlot:
    """A slot that holds a number, with the limits that this path has found for it."""

    __slots__ = ("high", "low", "place", "recorder")

    def __init__(self, recorder: Recorder, place: int, low: float = -inf, high: float = inf) -> None:
        self.recorder, self.place, self.low, self.high = recorder, place, low, high

    def at_least(self, number: int) -> bool:
        """Tell whether it reaches a number, and branch if that is not yet known."""
        if self.low < number <= self.high:
            sides = self.recorder.take_back_die(self.place)
            op = (ops.CHECK, self.place, sides, number) if sides else (ops.AT_LEAST, self.place, number)
            if self.recorder.decide(op):
                self.low = number
            else:
                self.high = number - 1
        return self.low >= number

    def value(self) -> int:
        """Branch on all that it can be."""
        if self.low < self.high:
            low = int(self.low) if self.low > -inf else 0
            width = int(min(self.high - low + 1, WIDEST_WINDOW)) if low <= self.high < inf else WINDOW
            self.low = self.high = self.recorder.branch((ops.VALUE, self.place), low, width)
        return int(self.low)

    def number(self) -> int:
        """Return what a rule is given."""
        return Number(self, 1, 0) if self.recorder.lazy and self.low < self.high else self.value()  # type: ignore[return-value]


class Number:
    """A multiple of what a slot holds, plus a constant. It passes for an `int`, and becomes one when it must."""

    __slots__ = ("factor", "plus", "slot")

    def __init__(self, slot: NumberSlot, factor: int, plus: int) -> None:
        self.slot, self.factor, self.plus = slot, factor, plus

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int

    def __index__(self) -> int:
        return self.slot.value() * self.factor + self.plus

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__index__(), name)

    def _limits(self) -> list[float]:
        return sorted(end * self.factor + self.plus for end in (self.slot.low, self.slot.high))

    def in_a_slot(self, other: "Number | None" = None, divisor: int = 1) -> NumberSlot:
        """Return a slot that holds just this number, or its sum with another, or its quotient."""
        if (self.factor, self.plus, divisor) == (1, 0, 1) and other is None:
            return self.slot
        recorder, (low, high) = self.slot.recorder, self._limits()
        second = (0, ops.ZERO, self.plus)
        if other is not None:
            low, high = map(operator.add, (low, high), other._limits())
            second = (other.factor, other.slot.place, self.plus + other.plus)
        place = recorder.new_slot()
        recorder.effect(ops.SUM, place, self.factor, self.slot.place, *second, divisor)
        return NumberSlot(recorder, place, *(end // divisor if isfinite(end) else end for end in (low, high)))

    def _reaches(self, number: int) -> bool:
        if self.factor > 0:
            return self.slot.at_least(-((self.plus - number) // self.factor))
        return not self.slot.at_least((number - self.plus) // self.factor + 1)

    def _compared(
        self, other: Any, rounded: Callable[[Any], int], step: int, whole: Callable[..., Any]
    ) -> Any:
        """Tell whether it reaches another number, which is rounded and then raised by `step`."""
        if type(other) is Number:
            return self - other >= step
        if isinstance(other, int | float) and isfinite(other):
            return self._reaches(rounded(other) + step)
        return whole(self.__index__(), other)

    def __ge__(self, other: Any) -> Any:
        return self._compared(other, ceil, 0, operator.ge)

    def __gt__(self, other: Any) -> Any:
        return self._compared(other, floor, 1, operator.gt)

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __eq__(self, other: object) -> bool:
        if type(other) is Number:
            return other is self or bool(self - other == 0)
        if isinstance(other, int | float):
            return bool(self >= other and not self > other)
        return other is not None and not isinstance(other, str) and self.__index__() == other

    def __hash__(self) -> int:
        return hash(self.__index__())

    def __bool__(self) -> bool:
        return self._reaches(1) or not self._reaches(0)

    def __add__(self, other: Any) -> Any:
        me, other = settled(self), settled(other)
        if type(me) is not Number:
            return me + other
        if type(other) is Number:
            return self.in_a_slot(other).number()
        if isinstance(other, int):
            return Number(self.slot, self.factor, self.plus + other)
        return self.__index__() + other

    def __mul__(self, other: Any) -> Any:
        if type(other) in (int, bool):
            return Number(self.slot, self.factor * other, self.plus * other) if other else 0
        return self.__index__() * other

    def __floordiv__(self, other: Any) -> Any:
        if type(other) is int and other > 0 and type(settled(self)) is Number:
            return self if other == 1 else self.in_a_slot(divisor=other).number()
        return self.__index__() // other

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return self if self._reaches(0) else -self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __radd__(self, other: Any) -> Any:
        return self + other

    def __rmul__(self, other: Any) -> Any:
        return self * other

    def __floor__(self) -> "Number":
        return self

    __ceil__ = __trunc__ = __pos__ = __floor__


def is_lazy(number: object) -> TypeGuard[Number]:
    """Tell a number that is in the kernel from a real one."""
    return type(number) is Number


def settled(number: Any) -> Any:
    """Return a number as an `int` if this path has found what it is, and otherwise as it is."""
    return int(number) if type(number) is Number and number.slot.low == number.slot.high else number


def _as_an_int(function: Callable[..., Any], *, reflected: bool = False) -> Callable[..., Any]:
    if reflected:
        return lambda self, other: function(other, self.__index__())
    return lambda self, *others: function(self.__index__(), *others)


for _name in ("truediv", "mod", "pow", "lshift", "rshift", "and", "or", "xor", "divmod"):
    _function = getattr(operator, f"__{_name}__", divmod)
    setattr(Number, f"__{_name}__", _as_an_int(_function))
    setattr(Number, f"__r{_name}__", _as_an_int(_function, reflected=True))
for _function in (int, float, str, repr, format, round, operator.invert):
    setattr(Number, f"__{_function.__name__}__", _as_an_int(_function))
Number.__rfloordiv__ = _as_an_int(operator.floordiv, reflected=True)  # type: ignore[attr-defined]
