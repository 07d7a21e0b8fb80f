"""Adding fights up into figures, each with its margin."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt

from engine.forecast.simulation import MOST_ROUNDS, Result, Simulation
from engine.forecast.words import idle_turns, in_a_sentence
from schemas.errors import Illegal
from schemas.forecasting import Figure, ForecastResult, Risk

Z = 1.96
"""Standard errors on either side of a mean, for a 95% interval."""

ENOUGH_TO_GIVE_UP = 200
CHECK_THE_WEAPONS = "Check that the weapons are ready, can hit, and do enough damage."

Key = str | tuple[str, str]
"""A figure's name, with a combatant's id if it is theirs alone."""


@dataclass
class Tally:
    fights: int = 0
    sums: Counter[Key] = field(default_factory=Counter)
    squares: Counter[Key] = field(default_factory=Counter)
    idle_turns: Counter[str] = field(default_factory=Counter)

    def count(self, result: Result) -> None:
        self.fights += 1
        self.sums[result.ending] += 1
        self.sums["any_falls"] += bool(result.fallen)
        for who in result.fallen:
            self.sums["falls", who] += 1
        self._measure("rounds", result.rounds)
        self._measure("shields_lost", sum(result.shields_lost.values()))
        for who, lost in result.shields_lost.items():
            self._measure(("shields_lost", who), lost)

    def include(self, other: "Tally") -> None:
        self.fights += other.fights
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        self.idle_turns.update(other.idle_turns)

    def check_it_can_end(self, fights_wanted: int) -> None:
        if self.sums["undecided"] == self.fights >= min(fights_wanted, ENOUGH_TO_GIVE_UP):
            advice = " ".join(idle_turns([self.idle_turns], self.fights)) or CHECK_THE_WEAPONS
            raise Illegal(f"This fight cannot end: neither side is ever beaten in {MOST_ROUNDS} rounds. {advice}")

    @property
    def headline_chances(self) -> list[float]:
        return [self._chance(key).mean for key in ("any_falls", "beaten")]

    def result(self, label: str, names: Mapping[str, str], scale: int) -> ForecastResult:
        """`names` are the party's, by id. Its sentence tells of so many fights of `scale`."""
        any_falls, wipe, undecided = map(self._chance, ("any_falls", "beaten", "undecided"))
        return ForecastResult(
            label=label,
            fights=self.fights,
            sentence=in_a_sentence(any_falls.mean, wipe.mean, undecided.mean, self.fights, scale),
            wins=self._chance("won"),
            wipe=wipe,
            undecided=undecided,
            any_falls=any_falls,
            rounds=self._average("rounds"),
            shields_lost=self._average("shields_lost"),
            combatants={
                who: Risk(name, self._chance(("falls", who)), self._average(("shields_lost", who)))
                for who, name in names.items()
            },
        )

    def _measure(self, key: Key, value: int) -> None:
        if value:
            self.sums[key] += value
            self.squares[key] += value * value

    def _chance(self, key: Key) -> Figure:
        """The margin is Agresti and Coull's, which allows that what has not happened yet still may."""
        trials = self.fights + Z * Z
        share = (self.sums[key] + Z * Z / 2) / trials
        return Figure(self.sums[key] / self.fights, Z * sqrt(share * (1 - share) / trials))

    def _average(self, key: Key) -> Figure:
        mean = self.sums[key] / self.fights
        variance = max(0.0, self.squares[key] - mean * self.sums[key]) / max(1, self.fights - 1)
        return Figure(mean, Z * sqrt(variance / self.fights))


def tally_of(simulation: Simulation, fights: int) -> Tally:
    tally = Tally(idle_turns=simulation.idle_turns)
    for _ in range(fights):
        tally.count(simulation.play())
    return tally
