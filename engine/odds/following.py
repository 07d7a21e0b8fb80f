"""The driver for odds, which takes each run of the rules along one way that the dice can fall."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, Self

from engine.dice import Dice
from engine.dice.model import Weights
from engine.odds.checkpoint import Checkpoint
from engine.odds.shortcuts import Afresh, Summed
from engine.odds.symbolic_int import SymbolicInt
from engine.odds.totals import Rolled
from engine.scene import NoDice, Scene
from engine.table import Reading

Play = Callable[[Scene], Callable[[], None] | None]
"""It may stop half way, and return what plays the rest."""


class Unrolled(BaseException):
    """A roll that a run has no total for. It is no `Exception`, so that a rule cannot catch it by accident."""

    def __init__(self, weights: Weights, reading: Reading | None, afresh: Hashable = None) -> None:
        self.weights = weights
        # Read now, while the rule is still speaking, so that it is named if its reading fails.
        self.readings = [*map(reading, weights)] if reading else [*weights]
        self.afresh = afresh
        """If it starts `Afresh`: all but the sheets that still matters."""
        self.sheets: Hashable = None
        """As they now are, if whoever ran it can say."""


class HalfWay(NamedTuple):
    totals: list[int]
    scene: Scene
    checkpoint: Checkpoint
    rest: Callable[[], None]


class Following(NoDice):
    """It serves for any number of runs of the same play, and leaves every choice to the rules."""

    scene: Scene

    def __init__(self, *, shortcuts: bool) -> None:
        self._shortcuts = shortcuts
        self._half_way: HalfWay | None = None

    def follow(self, totals: Iterable[int], fork: Callable[[Unrolled], int]) -> Self:
        """Have the next run roll `totals`, and then whatever `fork` says."""
        self._totals, self._used, self._fork = [*totals], 0, fork
        return self

    def play(self, new_scene: Callable[[], Scene], play: Play, watching: Iterable[object] = ()) -> Scene:
        """A run that goes through the same first half as an earlier one starts from there.

        `watching` are objects outside the scene that a run changes.
        """
        if (half := self._half_way) and self._totals[: len(half.totals)] == half.totals != self._totals:
            half.checkpoint.rewind()
            self.scene, self._used = half.scene, len(half.totals)
            half.rest()
            return self.scene
        scene = self.scene = new_scene()
        if rest := play(scene):
            if self._shortcuts and scene.book.system.conclude and self._used < len(self._totals):  # A second visit.
                self._half_way = HalfWay(self._totals[: self._used], scene, Checkpoint(scene, watching), rest)
            rest()
        return scene

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> Any:
        if self._shortcuts and isinstance(reading, Summed):
            return SymbolicInt(Rolled(self._decide, dice))
        if self._shortcuts and isinstance(reading, Afresh):
            reading.forget_the_rest()
            return self._next(lambda: Unrolled(dice.weights, None, (name, dice, reading.summary())))
        return self._next(lambda: Unrolled(dice.weights, reading))

    def example(self, total: int) -> int:
        """Once the run is over: what a total that it left undecided is likely to have been."""
        self._fork = lambda roll: max(roll.weights, key=roll.weights.__getitem__)
        return int(total)

    def _decide(self, weights: Callable[[], Weights], reading: Reading | None) -> int:
        return self._next(lambda: Unrolled(weights(), reading))

    def _next(self, unrolled: Callable[[], Unrolled]) -> int:
        if self._used == len(self._totals):
            self._totals.append(self._fork(unrolled()))
        self._used += 1
        return self._totals[self._used - 1]
