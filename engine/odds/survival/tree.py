"""The ways that one step of a fight can go, learnt by running the rules only where no earlier run can stand in."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from msgspec import Struct, convert

from engine.odds.branching import Budget, Path, branches
from engine.odds.following import Following, Unrolled
from engine.odds.situation import Situation
from engine.odds.survival.states import Rest, State, States
from engine.odds.symbolic_int import Span, SymbolicInt, formula
from engine.running.scene import Scene
from schemas.answers import KnownChoice
from schemas.base import Answer
from schemas.errors import Failed, Illegal

StateChange = tuple[Rest | None, int, int, int, int]
"""The rest after a step, or None if it is as before; then a `formula` for the hit points and one for the wear."""

Made = tuple[str, Answer, tuple[Answer, ...]]
"""A choice's name, its answer, and the answers on offer."""

Happening = Callable[[Scene], None]
"""One step of a fight, such as a blow."""

REFUSED: StateChange = (None, 1, 0, 1, 0)
LOOKUPS_PER_RUN = 100


class Continuation(Struct):
    """What follows a branch, for a span of hit points and one of wear: some choices, then a move or a roll."""

    least_hp: float
    most_hp: float
    least_wear: float
    most_wear: float
    choices: list[Made]
    given: list[KnownChoice]
    """What the fight had been told to answer to each of those. With other answers, something else may follow."""
    move: StateChange | None
    onward: list[Branch]


class Branch(NamedTuple):
    totals: tuple[int, ...]
    chance: float
    continuations: list[Continuation]
    """Those seen so far."""


class Fork(NamedTuple):
    """Some branches, with rolls that lead to them and the chance of getting there."""

    branches: list[Branch]
    rolled: tuple[int, ...]
    chance: float


@dataclass(eq=False)
class Tree:
    """One step, such as a blow or picking up a shield. Unless it is `strict`, a step that is refused does nothing."""

    situation: Situation
    states: States
    budget: Budget
    play: Happening
    strict: bool
    shortcuts: bool
    roots: dict[Rest, list[Continuation]]
    shared: dict[Hashable, list[Branch]]
    """The branches of each roll that starts `DependsOnlyOn`, by all that still matters at it."""
    _runner: Runner | None = None

    def root(self, rest: Rest) -> Fork:
        return Fork([Branch((), 1, self.roots.setdefault(rest, []))], (), 1)

    def continuations(
        self, state: State, start: Fork, by_wear: list[Fork] | None = None
    ) -> Iterator[tuple[Continuation, float]]:
        """All that can follow `start` in a state, each with its chance of being reached.

        Given the list `by_wear`, a branch that depends on the wear is added to that, and not followed.
        """
        (_, hp, wear), forks = state, [start]
        while forks:
            later: dict[int, Fork] = {}
            for onward, rolled, reached in forks:
                self.budget.spend(len(onward) / LOOKUPS_PER_RUN)
                for branch in onward:
                    totals, chance, known = branch
                    for continuation in known:
                        if (
                            continuation.least_hp <= hp <= continuation.most_hp
                            and continuation.least_wear <= wear <= continuation.most_wear
                            and (not continuation.choices or continuation.given == self.given(continuation.choices))
                        ):
                            break
                    else:
                        continuation = self._learn(state, rolled + totals, known)
                    if by_wear is not None and (continuation.least_wear, continuation.most_wear) != (-inf, inf):
                        by_wear.append(Fork([branch], rolled, reached))
                        continue
                    yield continuation, reached * chance
                    if continuation.onward:
                        so_far = later[key].chance if (key := id(continuation.onward)) in later else 0
                        later[key] = Fork(continuation.onward, rolled + totals, so_far + reached * chance)
            forks = [*later.values()]

    def given(self, choices: list[Made]) -> list[KnownChoice]:
        return [self.situation.answers.choice(name) for name, _, _ in choices]

    def _learn(self, state: State, totals: tuple[int, ...], known: list[Continuation]) -> Continuation:
        if known or not totals:  # A branch's first run is paid for.
            self.budget.spend(1)
        if not self._runner or self._runner.state != state:
            self._runner = Runner(self, state, SymbolicInt)
        try:
            self._runner.learn(totals, known)
        except Failed:  # A plug-in may need real integers. If it is simply broken, it fails again.
            Runner(self, state, Span.exactly).learn(totals, known)
        return known[-1]


class AlreadyKnown(BaseException):
    """Stops a run. It is no `Exception`, so that a rule cannot catch it by accident."""


class Runner(Following):
    """Runs of the rules from one state."""

    scene: Scene

    def __init__(self, tree: Tree, state: State, number: Callable[[Span], Any]) -> None:
        super().__init__(shortcuts=tree.shortcuts)
        self._tree, self.state, self._number = tree, state, number
        self._hp, self._wear = Span(state[1]), Span(state[2])

    def learn(self, totals: tuple[int, ...], known: list[Continuation]) -> None:
        """Add a continuation to `known`, and one to the first branch of every roll that follows."""
        self.follow(totals, self._branch)
        self._known, self._choices_noted = known, 0
        with suppress(AlreadyKnown):
            self._add(self._move() if self._played() else REFUSED, [])

    def _next(self, unrolled: Callable[[], Unrolled]) -> int:
        total = super()._next(unrolled)
        self._choices_noted = len(self.scene.table.chosen)
        return total

    def _branch(self, roll: Unrolled) -> int:
        tree, key = self._tree, roll.afresh and (roll.afresh, self._move())
        if key in tree.shared:
            self._add(None, tree.shared[key])
            raise AlreadyKnown
        onward = [Branch(totals, ways / out_of, []) for totals, ways, out_of in branches(Path(), roll, tree.budget)]
        if key:
            tree.shared[key] = onward
        self._add(None, onward)
        self._known = onward[0].continuations
        return onward[0].totals[0]

    def _add(self, move: StateChange | None, onward: list[Branch]) -> None:
        hp, wear, table = self._hp, self._wear, self.scene.table
        made = [*table.chosen.items()][self._choices_noted :]
        choices = [(name, answer, tuple(table.offered[name])) for name, answer in made]
        if choices:  # An answer that is symbolic must not outlive its run.
            self.scene.guarded(convert, choices, list[Made])
        given = self._tree.given(choices)
        self._known.append(Continuation(hp.low, hp.high, wear.low, wear.high, choices, given, move, onward))

    def _move(self) -> StateChange:
        rest, hp, wear = self._tree.states.of(self.scene.cast.copies)
        return rest, *formula(hp, self._hp), *formula(wear, self._wear)

    def _new_scene(self) -> Scene:
        for span in (self._hp, self._wear):
            span.low, span.high = -inf, inf
        scene = self._tree.situation.scene(self)
        scene.cast.copies = self._tree.states.copies((self.state[0], self._number(self._hp), self._number(self._wear)))
        return scene

    def _played(self) -> bool:
        try:
            self.scene = self._new_scene()
            self._tree.play(self.scene)
        except Illegal:
            if self._tree.strict:
                raise
            return False
        return True
