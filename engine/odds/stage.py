"""Where one step of a fight can take each state, with the rules run only where no earlier run can stand in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from engine.dice import Dice
from engine.odds.branching import Budget, Spread, branches
from engine.odds.situation import Situation
from engine.odds.sliding import Sliding, Span, formula
from engine.scene import NoDice, Scene
from engine.table import Reading
from schemas.combatant import Combatant
from schemas.errors import Failed, Illegal
from schemas.plays import Answers

Rest = tuple[bytes, bytes]
"""The attacker's sheet and the defender's, with the defender's hit points and the shield's wear put at 0."""

State = tuple[Rest, int, int]
"""The rest, the hit points and the wear."""

LOOKUPS_PER_RUN = 100

encode = msgspec.json.Encoder(enc_hook=int).encode


class Unrolled(BaseException):
    """Stops a run at the first roll that its path does not give."""

    def __init__(self, branches: list[tuple[int, int]]) -> None:
        self.branches = branches


class Following(NoDice):
    def __init__(self, totals: tuple[int, ...]) -> None:
        self._totals = iter(totals)

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        for total in self._totals:
            return total
        raise Unrolled(branches(dice, reading))


class Path(Struct):
    """The totals rolled so far, their chance, and what has been seen to follow them."""

    totals: tuple[int, ...] = ()
    ways: int = 1
    out_of: int = 1
    sequels: list[Sequel] = []


class Sequel(NamedTuple):
    """What follows a path, for a range of hit points and of wear: a roll's branches, or else a result."""

    least_hp: float
    most_hp: float
    least_wear: float
    most_wear: float
    onward: list[Path]
    result: tuple[Rest, int, int, int, int] | None
    """The rest, then a `formula` for hit points and one for wear."""


class Stage:
    """One step, such as a blow or picking up a shield. Unless it is `strict`, a step that is refused does nothing."""

    def __init__(
        self, situation: Situation, play: Callable[[Scene], None], answers: Answers, budget: Budget, *, strict: bool
    ) -> None:
        self._situation, self._play, self._answers, self._budget = situation, play, answers, budget
        self._strict = strict
        self._roots: dict[Rest, Path] = {}
        self._rests: dict[Rest, Rest] = {}

    def __call__(self, state: State) -> Spread[State]:
        rest, hp, wear = state
        shares = []
        paths = [self._roots.get(rest) or self._roots.setdefault(rest, Path())]
        for path in paths:
            for sequel in path.sequels:
                if sequel[0] <= hp <= sequel[1] and sequel[2] <= wear <= sequel[3]:
                    break
            else:
                path.sequels.append(sequel := self._learn(state, path))
            if sequel.result:
                after, hp_scale, hp_offset, wear_scale, wear_offset = sequel.result
                reached = after, hp * hp_scale + hp_offset, wear * wear_scale + wear_offset
                shares.append((reached, path.ways, path.out_of))
            else:
                paths += sequel.onward
        self._budget.spend(len(paths) / LOOKUPS_PER_RUN)
        return Spread.of(shares)

    def _learn(self, state: State, path: Path) -> Sequel:
        self._budget.spend(1)
        try:
            return self._run(state, path, Sliding)
        except Failed:  # A plug-in may need real integers. If it is simply broken, it fails again.
            return self._run(state, path, Span.exactly)

    def _run(self, state: State, path: Path, number: Callable[[Span], Any]) -> Sequel:
        situation, rest, hp, wear = self._situation, state[0], Span(state[1]), Span(state[2])
        attacker, defender = map(situation.book.system.decode, rest)
        set_totals(defender, number(hp), number(wear))
        scene = Scene(situation.book, {}, self._answers, Following(path.totals), turns_tracked=situation.turns_tracked)
        scene.cast = {attacker.id: attacker, defender.id: defender}
        onward, result = [], None
        try:
            self._play(scene)
        except Unrolled as roll:
            out_of = path.out_of * sum([ways for _, ways in roll.branches])
            onward = [Path((*path.totals, total), path.ways * ways, out_of) for total, ways in roll.branches]
        except Illegal:
            if self._strict:
                raise
            result = (rest, 1, 0, 1, 0)
        else:
            rest, hp_after, wear_after = state_of(attacker, defender)
            result = (self._rests.setdefault(rest, rest), *formula(hp_after, hp), *formula(wear_after, wear))
        return Sequel(hp.low, hp.high, wear.low, wear.high, onward, result)


def state_of(attacker: Combatant, defender: Combatant) -> State:
    """Take two working copies apart."""
    hp, wear = defender.hp, defender.shield.damage if defender.shield else 0
    set_totals(defender, 0, 0)
    return (encode(attacker), encode(defender)), hp, wear


def set_totals(defender: Combatant, hp: int, wear: int) -> None:
    defender.hp = hp
    if defender.shield:
        defender.shield.damage = wear
