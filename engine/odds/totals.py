"""Totals of dice that stay undecided until a rule compares them, and are then decided only as far as it needs.

3d8 against 2d6 and 2d6 more can fall 2,662 ways. A rule that asks only whether the difference is over 0 takes two runs.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any

from engine.dice import Dice
from engine.dice.model import Weights
from engine.odds.symbolic_int import Span, SymbolicInt
from engine.rules.table import Reading

Decide = Callable[[Callable[[], Weights], Reading | None], int]
"""Branches as a roll of those weights would. They are asked for only if the run has no total to follow."""


class Total(Span):
    """It is somewhere from `low` to `high`."""

    low: int
    high: int

    def __init__(self, decide: Decide, low: int, high: int) -> None:
        self._decide, self.low, self.high = decide, low, high
        self.part_of: Sum | None = None
        """A sum that has been compared, so that this total's own weights no longer tell its chances."""

    def below(self, limit: int) -> bool:
        if self.low < limit <= self.high:
            self.make_independent()
            if self._decide(self.weights, limit.__gt__) < limit:
                self.high = min(self.high, limit - 1)
            else:
                self.low = max(self.low, limit)
        return self.high < limit

    def exactly(self) -> int:
        if self.low < self.high:
            self.make_independent()
            self.low = self.high = self._decide(self.weights, None)
        return self.low

    def add(self, ours: SymbolicInt, theirs: SymbolicInt) -> Any:
        return SymbolicInt(Sum(self._decide, ours, theirs)) if isinstance(theirs.span, Total) else ours + int(theirs)

    def weights(self) -> Weights:
        if self.low == self.high:
            return {self.low: 1}
        return {total: ways for total, ways in self._at_first.items() if self.low <= total <= self.high}

    def make_independent(self) -> None:
        if self.part_of:
            self.part_of.take_apart()

    @property
    def _at_first(self) -> Weights:
        raise NotImplementedError


class Rolled(Total):
    def __init__(self, decide: Decide, dice: Dice) -> None:
        super().__init__(decide, dice.totals[0], dice.totals[-1])
        self._dice = dice

    @property
    def _at_first(self) -> Weights:
        return self._dice.weights


class Sum(Total):
    """Making one decides nothing, so a sum that is only for telling costs no run."""

    def __init__(self, decide: Decide, first: SymbolicInt, second: SymbolicInt) -> None:
        (least, most), (also_least, also_most) = first.bounds(), second.bounds()
        super().__init__(decide, least + also_least, most + also_most)
        self._terms = first, second
        self._parts: tuple[Any, Any] = first.span, second.span
        self._compared = False

    def make_independent(self) -> None:
        super().make_independent()
        if not self._compared:
            for part in self._parts * 2:  # Twice, as the second may be a sum that takes in the first.
                part.make_independent()
            for part in self._parts:
                part.part_of = self
            self._compared = True

    def take_apart(self) -> None:
        """Decide the sum, and then how its terms came to that."""
        total, (first, second) = self.exactly(), self._values()
        possible = {value: ways * second[total - value] for value, ways in first.items() if total - value in second}
        value = self._decide(lambda: possible, None)
        for term, part, known in zip(self._terms, self._parts, (value, total - value), strict=True):
            part.low = part.high = (known - term.offset) // term.scale
            part.part_of = None

    @cached_property
    def _at_first(self) -> Weights:
        first, second = self._values()
        sums: dict[int, int] = defaultdict(int)
        for value, ways in first.items():
            for other, other_ways in second.items():
                sums[value + other] += ways * other_ways
        return sums

    def _values(self) -> list[Weights]:
        return [
            {term.scale * total + term.offset: ways for total, ways in part.weights().items()}
            for term, part in zip(self._terms, self._parts, strict=True)
        ]
