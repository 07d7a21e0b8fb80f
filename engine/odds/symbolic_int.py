"""Numbers that notice how rules use them, so that one run can stand for many.

Hit points and a shield's wear make most of a fight's states, yet rules mostly just add to them and compare them with a
threshold. A run that only found `hp - 5 > 0` goes the same way for every `hp` from 6 up, and takes 5 off each.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from math import ceil, floor, inf
from numbers import Real
from typing import Any


class Span:
    """The values, around the one that a run began with, for which the run so far would have gone the same way."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.low, self.high = -inf, inf

    def below(self, limit: int) -> bool:
        if self.start < limit:
            self.high = min(self.high, limit - 1)
            return True
        self.low = max(self.low, limit)
        return False

    def exactly(self) -> int:
        self.low = self.high = self.start
        return self.start

    def add(self, ours: SymbolicInt, theirs: SymbolicInt) -> Any:
        """A number of this span's, plus one of another's."""
        return int(ours) + theirs


def _on_exact_value(operation: Callable[..., Any], *, reflected: bool = False) -> Callable[..., Any]:
    def method(self: SymbolicInt, *others: object) -> Any:
        return operation(*others, int(self)) if reflected else operation(int(self), *others)

    return method


class SymbolicInt:
    """`scale` times a span's start, plus `offset`. Any use but a sum or a comparison shrinks the span to one value."""

    __slots__ = ("offset", "scale", "span")

    def __init__(self, span: Span, scale: int = 1, offset: int = 0) -> None:
        self.span, self.scale, self.offset = span, scale, offset

    def __index__(self) -> int:
        return self.scale * self.span.exactly() + self.offset

    def bounds(self) -> list[Any]:
        return sorted([self.scale * self.span.low + self.offset, self.scale * self.span.high + self.offset])

    def __add__(self, other: Any) -> Any:
        if isinstance(other, int):
            return SymbolicInt(self.span, self.scale, self.offset + other)
        if not isinstance(other, SymbolicInt):
            return int(self) + other
        if other.span is not self.span:
            return self.span.add(self, other)
        scale, offset = self.scale + other.scale, self.offset + other.offset
        return SymbolicInt(self.span, scale, offset) if scale else offset

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, int) and other:
            return SymbolicInt(self.span, self.scale * other, self.offset * other)
        return int(self) * other

    def __neg__(self) -> Any:
        return SymbolicInt(self.span, -self.scale, -self.offset)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def _below(self, limit: int) -> bool:
        if self.scale < 0:
            return not self.span.below((limit - self.offset) // self.scale + 1)
        return self.span.below(-((self.offset - limit) // self.scale))

    def __lt__(self, other: Any) -> bool:
        return self._below(ceil(other))

    def __le__(self, other: Any) -> bool:
        return self._below(floor(other) + 1)

    def __gt__(self, other: Any) -> bool:
        return not self._below(floor(other) + 1)

    def __ge__(self, other: Any) -> bool:
        return not self._below(ceil(other))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Real | SymbolicInt) and self >= other and self <= other

    def __bool__(self) -> bool:
        return self._below(0) or not self._below(1)

    __radd__, __rmul__ = __add__, __mul__
    __hash__, __str__, __format__ = _on_exact_value(hash), _on_exact_value(str), _on_exact_value(format)
    __repr__ = __str__
    __abs__, __round__, __pow__ = _on_exact_value(abs), _on_exact_value(round), _on_exact_value(pow)
    __truediv__, __rtruediv__ = _on_exact_value(operator.truediv), _on_exact_value(operator.truediv, reflected=True)
    __floordiv__, __rfloordiv__ = _on_exact_value(operator.floordiv), _on_exact_value(operator.floordiv, reflected=True)
    __mod__, __rmod__ = _on_exact_value(operator.mod), _on_exact_value(operator.mod, reflected=True)


def formula(number: int | SymbolicInt, span: Span) -> tuple[int, int]:
    """A run's result as a scale and an offset, to apply to any start in `span`."""
    if isinstance(number, SymbolicInt) and number.span is span:
        return number.scale, number.offset
    return 0, int(number)
