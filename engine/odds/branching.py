"""Playing something once for every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from engine.dice import Dice
from engine.dice.model import Weights
from engine.odds.distribution import Distribution
from engine.odds.shortcuts import Afresh, Summed
from engine.odds.symbolic_int import SymbolicInt
from engine.odds.totals import Rolled
from engine.scene import NoDice
from engine.table import Reading
from schemas.errors import Failed, Limit

T = TypeVar("T", bound=Hashable)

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


class Path(NamedTuple):
    """The totals rolled so far, and the chance of rolling them or any that the rules take to be the same."""

    totals: tuple[int, ...] = ()
    ways: int = 1
    out_of: int = 1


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


class Following(NoDice):
    """The driver for odds. It rolls `totals`, then whatever `fork` says, and leaves every choice to the rules."""

    def __init__(self, totals: Iterable[int], fork: Callable[[Unrolled], int], *, shortcuts: bool) -> None:
        self._totals, self._fork, self._shortcuts = iter(totals), fork, shortcuts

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
        for total in self._totals:
            return total
        return self._fork(unrolled())


def every_way(
    run: Callable[[Following], T], budget: Budget, known: dict[Hashable, Distribution[T]] | None = None
) -> Distribution[T]:
    """At a new roll, a run goes on by the first branch and leaves the others for later runs.

    `known` gathers what follows each roll that starts `Afresh`. Questions that measure the same thing may share it.
    """
    budget.spend(1)
    try:
        return _onward([Path()], run, budget, {} if known is None else known, shortcuts=True)
    except Failed:  # A rule that is simply broken fails again.
        return _onward([Path()], run, budget, {}, shortcuts=False)


def _onward(
    paths: list[Path],
    run: Callable[[Following], T],
    budget: Budget,
    known: dict[Hashable, Distribution[T]],
    *,
    shortcuts: bool,
) -> Distribution[T]:
    path, waiting, shares = Path(), paths[::-1], []

    def fork(roll: Unrolled) -> int:
        nonlocal path
        if roll.afresh:
            raise roll
        path, *others = branches(path, roll, budget)
        waiting.extend(reversed(others))
        return path.totals[-1]

    while waiting:
        path = waiting.pop()
        try:
            result = run(Following(path.totals, fork, shortcuts=shortcuts))
        except Unrolled as roll:
            if (key := (roll.afresh, roll.sheets or path)) not in known:
                known[key] = _onward(branches(Path(path.totals), roll, budget), run, budget, known, shortcuts=True)
            out_of = path.out_of * known[key].out_of
            shares += [(result, path.ways * ways, out_of) for result, ways in known[key].ways.items()]
        else:
            shares.append((result, path.ways, path.out_of))
    return Distribution.of(shares)


def branches(path: Path, roll: Unrolled, budget: Budget) -> list[Path]:
    """The paths on from a roll: one for each result that the rules can tell apart, by the first total that gives it."""
    firsts: dict[Hashable, int] = {}
    ways: dict[Hashable, int] = defaultdict(int)
    for reading, (total, weight) in zip(roll.readings, roll.weights.items(), strict=True):
        firsts.setdefault(reading, total)
        ways[reading] += weight
    # Paying for the other runs in advance makes a refusal quick.
    budget.spend(len(roll.weights) / READINGS_PER_RUN + len(firsts) - 1)
    out_of = path.out_of * sum(ways.values())
    return [Path((*path.totals, total), path.ways * ways[reading], out_of) for reading, total in firsts.items()]
