"""Playing something once for every way that its dice can fall, depth first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

from msgspec import Struct

from engine.dice import Dice
from engine.table import Driver, Reading
from schemas.combatant import Combatant
from schemas.errors import Limit

T = TypeVar("T", bound=Hashable)
K = TypeVar("K", bound=Hashable)

READINGS_PER_RUN = 100
"""Reading this many totals costs about as much as one run."""


class Budget:
    """Work is counted in runs and not in seconds, so that a question gets the same answer on every machine."""

    def __init__(self, runs: int, advice: str) -> None:
        self.left: float = runs
        self.complaint = f"Exact odds would take more than {runs:,} runs of the rules. {advice}"

    def spend(self, runs: float) -> None:
        self.left -= runs
        if self.left < 0:
            raise Limit(self.complaint)


class Spread(Struct, Generic[T]):
    """Results, each with its number of ways out of `out_of`."""

    ways: dict[T, int]
    out_of: int

    @classmethod
    def of(cls, shares: Sequence[tuple[T, int, int]]) -> "Spread[T]":
        """From results, each with its ways and what they are out of."""
        common = lcm(*{out_of for _, _, out_of in shares})
        totals: dict[T, int] = defaultdict(int)
        for result, ways, out_of in shares:
            totals[result] += ways * (common // out_of)
        return cls(totals, common)

    def then(self, step: Callable[[T], "Spread[K]"]) -> "Spread[K]":
        """What comes of following every result with `step`."""
        sequels = [(ways, step(result)) for result, ways in self.ways.items()]
        if len(sequels) == 1:
            return sequels[0][1]
        common = lcm(*{sequel.out_of for _, sequel in sequels})
        totals: dict[K, int] = defaultdict(int)
        for ways, sequel in sequels:
            ways *= common // sequel.out_of
            for result, further in sequel.ways.items():
                totals[result] += ways * further
        return Spread(totals, self.out_of * common)

    def mapped(self, aspect: Callable[[T], K]) -> "Spread[K]":
        totals: dict[K, int] = defaultdict(int)
        for result, ways in self.ways.items():
            totals[aspect(result)] += ways
        return Spread(totals, self.out_of)

    def chances(self, aspect: Callable[[T], K]) -> dict[K, Fraction]:
        return {key: Fraction(ways, self.out_of) for key, ways in self.mapped(aspect).ways.items()}

    def mean(self, measure: Callable[[T], int]) -> Fraction:
        """The mean of a measure; of a yes or no, that is its chance."""
        return Fraction(sum([measure(result) * ways for result, ways in self.ways.items()]), self.out_of)


def branches(dice: Dice, reading: Reading | None) -> list[tuple[int, int]]:
    """One total for each result that the rule can tell apart, and the ways to that result."""
    if reading is None:
        return list(dice.weights.items())
    stand_ins: dict[Hashable, int] = {}
    merged: dict[int, int] = defaultdict(int)
    for total, ways in dice.weights.items():
        merged[stand_ins.setdefault(reading(total), total)] += ways
    return list(merged.items())


class Explorer:
    """The driver for odds. It repeats the last run's rolls as far as a fork with a branch left, and takes that."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.forks: list[list[tuple[int, int, int]]] = []
        """The branches left at each roll, the present one last: a total, and the ways so far out of how many."""
        self.depth = 0

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        if self.depth == len(self.forks):
            ways_so_far, out_of = self.share()
            out_of *= sum(dice.weights.values())
            self.forks.append([(total, ways * ways_so_far, out_of) for total, ways in branches(dice, reading)])
            self.budget.spend(len(self.forks[-1]) - 1 + len(dice.weights) / READINGS_PER_RUN)
        self.depth += 1
        return self.forks[self.depth - 1][-1][0]

    def asks(self, who: Combatant, choice: str, matters: bool) -> bool:
        return False

    def share(self) -> tuple[int, int]:
        """The chance of the present run, as ways out of how many."""
        return self.forks[-1][-1][1:] if self.forks else (1, 1)

    def advance(self) -> bool:
        """Make ready for the next run, if there is one."""
        self.depth = 0
        while self.forks and len(self.forks[-1]) == 1:
            self.forks.pop()
        if self.forks:
            self.forks[-1].pop()
        return bool(self.forks)


def every_way(run: Callable[[Driver], T], budget: Budget) -> Spread[T]:
    budget.spend(1)
    explorer = Explorer(budget)
    shares = [(run(explorer), *explorer.share())]
    while explorer.advance():
        shares.append((run(explorer), *explorer.share()))
    return Spread.of(shares)
