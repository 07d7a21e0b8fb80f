"""Where one step of a fight can take each state, with the rules run only where no earlier run can stand in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from engine.odds.branching import Budget, Following, Path, Unrolled, branches
from engine.odds.situation import Situation
from engine.odds.sliding import Sliding, Span, formula
from engine.odds.spread import Spread
from engine.scene import Scene
from engine.table import Driver
from schemas.combatant import Combatant
from schemas.errors import Failed, Illegal
from schemas.plays import Answers

Rest = tuple[bytes, bytes]
"""The attacker's sheet and the defender's, with the defender's hit points and the shield's wear put at 0."""

State = tuple[Rest, int, int]
"""The rest, the hit points and the wear."""

Move = tuple[Rest, int, int, int, int]
"""The rest after a step, then a `formula` for its hit points and one for its wear."""

LOOKUPS_PER_RUN = 100

encode = msgspec.json.Encoder(enc_hook=int).encode


class Sequel(Struct):
    """What follows a path, for a span of hit points and one of wear: a move, or else a roll's branches."""

    hp: Span
    wear: Span
    move: Move | None = None
    onward: list[Node] = []


class Node(NamedTuple):
    path: Path
    sequels: list[Sequel]
    """Those seen so far."""


@dataclass(frozen=True, eq=False)
class Stage:
    """One step, such as a blow or picking up a shield. Unless it is `strict`, a step that is refused does nothing."""

    situation: Situation
    play: Callable[[Scene], None]
    answers: Answers
    budget: Budget
    strict: bool = False
    _roots: dict[Rest, Node] = field(default_factory=lambda: defaultdict(lambda: Node(Path(), [])))

    def __call__(self, state: State) -> Spread[State]:
        rest, hp, wear = state
        nodes, shares = [self._roots[rest]], []
        for path, sequels in nodes:
            for sequel in sequels:
                if sequel.hp.low <= hp <= sequel.hp.high and sequel.wear.low <= wear <= sequel.wear.high:
                    break
            else:
                sequels.append(sequel := self._learn(state, path))
            if sequel.move:
                after, hp_scale, hp_offset, wear_scale, wear_offset = sequel.move
                reached = after, hp * hp_scale + hp_offset, wear * wear_scale + wear_offset
                shares.append((reached, path.ways, path.out_of))
            else:
                nodes += sequel.onward
        self.budget.spend(len(nodes) / LOOKUPS_PER_RUN)
        return Spread.of(shares)

    def _learn(self, state: State, path: Path) -> Sequel:
        self.budget.spend(1)
        try:
            return self._sequel(state, path, Sliding)
        except Failed:  # A plug-in may need real integers. If it is simply broken, it fails again.
            return self._sequel(state, path, Span.exactly)

    def _sequel(self, state: State, path: Path, number: Callable[[Span], Any]) -> Sequel:
        rest, hp, wear = state[0], Span(state[1]), Span(state[2])
        run = partial(self._run, (rest, number(hp), number(wear)))
        try:
            after, hp_after, wear_after = run(Following(path))
        except Unrolled as roll:
            return Sequel(hp, wear, onward=[Node(branch, []) for branch in branches(path, roll, run, self.budget)])
        return Sequel(hp, wear, (after, *formula(hp_after, hp), *formula(wear_after, wear)))

    def _run(self, state: State, driver: Driver) -> State:
        (rest, hp, wear), book = state, self.situation.book
        attacker, defender = map(book.system.decode, rest)
        set_totals(defender, hp, wear)
        scene = Scene(book, {}, self.answers, driver, turns_tracked=self.situation.turns_tracked)
        scene.cast = {attacker.id: attacker, defender.id: defender}
        try:
            self.play(scene)
        except Illegal:
            if self.strict:
                raise
            return state
        return state_of(attacker, defender)


def state_of(attacker: Combatant, defender: Combatant) -> State:
    """Take two working copies apart."""
    hp, wear = defender.hp, defender.shield.damage if defender.shield else 0
    set_totals(defender, 0, 0)
    return (encode(attacker), encode(defender)), hp, wear


def set_totals(defender: Combatant, hp: int, wear: int) -> None:
    defender.hp = hp
    if defender.shield:
        defender.shield.damage = wear
