"""Carrying the chance of every state through one step of a fight."""

from bisect import bisect_right
from collections import defaultdict
from math import inf

from msgspec import Struct

from engine.odds.survival.states import ENDS, Chances, Row
from engine.odds.survival.tree import Fork, Made, StateChange, Tree

SUMS_PER_RUN = 500
MOVES_KEPT_PER_RUN = 10
STATES_KEPT_PER_RUN = 100
"""Charging for what is kept bounds the memory."""


class WearRange(Struct):
    """Moves from one row, and the wear for which they all hold."""

    least_wear: float
    most_wear: float
    moves: list[tuple[Row, int, int, float]]
    """The row that each leads to, a `formula` for the wear, and its chance."""
    choices: dict[Made, float]


class Part(Struct):
    """Some of the ways on from a row. Each roll of damage breaks a shield at another wear, so they are kept apart."""

    start: Fork
    wear_ranges: list[WearRange]
    """Those seen so far."""


class Transitions:
    def __init__(self, tree: Tree, choices: defaultdict[Made, float]) -> None:
        """`choices` is added to: it is how many times each is expected to have been made."""
        self._tree, self._choices = tree, choices
        self._parts: dict[Row, list[Part]] = {}
        self._certain: dict[Row, Row] = {end: end for end in ENDS}
        """The rows that the step takes whole to one other, or leaves as they are, as starting a turn mostly does."""

    def __call__(self, now: Chances) -> Chances:
        """It uses up `now`."""
        later: Chances = defaultdict(lambda: defaultdict(float))
        for row in now.keys() & self._certain.keys():
            by_wear, to = now.pop(row), self._certain[row]
            if later.setdefault(to, by_wear) is not by_wear:
                into = later[to]
                for wear, chance in by_wear.items():
                    into[wear] += chance
        for row, by_wear in now.items():
            if by_wear:
                sums = self._carry(row, sorted(by_wear.items()), later)
                self._tree.budget.spend(sums / SUMS_PER_RUN + len(by_wear) / STATES_KEPT_PER_RUN)
        return later

    def _carry(self, row: Row, by_wear: list[tuple[int, float]], later: Chances) -> int:
        """Returns how many sums it took."""
        wears, chances = zip(*by_wear, strict=True)
        sums = 0
        for part in self._parts.get(row) or self._new_parts(row, wears[0]):
            first = 0
            while first < len(wears):
                alike = self._wear_range(row, wears[first], part)
                end = bisect_right(wears, alike.most_wear, first)
                total, states = sum(chances[first:end]), by_wear[first:end]
                first = end
                sums += len(states) * len(alike.moves)
                for made, share in alike.choices.items():
                    self._choices[made] += total * share
                for to, scale, offset, share in alike.moves:
                    into = later[to]
                    if scale == 0:
                        into[offset] += total * share
                    elif scale == 1:  # Most of a long fight's time goes here.
                        for wear, chance in states:
                            into[wear + offset] += chance * share
                    else:
                        for wear, chance in states:
                            into[wear * scale + offset] += chance * share
        return sums

    def _new_parts(self, row: Row, wear: int) -> list[Part]:
        root = self._tree.root(row[0])
        by_wear: list[Fork] = []
        whatever_the_wear = self._new_wear_range(row, wear, root, by_wear)
        match whatever_the_wear:
            case WearRange(moves=[(to, 1, 0, 1)]) if not whatever_the_wear.choices:
                self._certain[row] = to
        self._parts[row] = [Part(root, [whatever_the_wear]), *(Part(fork, []) for fork in by_wear)]
        return self._parts[row]

    def _wear_range(self, row: Row, wear: int, part: Part) -> WearRange:
        for wear_range in part.wear_ranges:
            if wear_range.least_wear <= wear <= wear_range.most_wear:
                return wear_range
        part.wear_ranges.append(wear_range := self._new_wear_range(row, wear, part.start))
        return wear_range

    def _new_wear_range(self, row: Row, wear: int, start: Fork, by_wear: list[Fork] | None = None) -> WearRange:
        (rest, hp), least, most = row, -inf, inf
        moves: dict[StateChange, float] = defaultdict(float)
        choices: dict[Made, float] = defaultdict(float)
        for continuation, chance in self._tree.continuations((rest, hp, wear), start, by_wear):
            least, most = max(least, continuation.least_wear), min(most, continuation.most_wear)
            for made in continuation.choices:
                choices[made] += chance
            if continuation.move:
                moves[continuation.move] += chance
        merged: dict[tuple[Row, int, int], float] = defaultdict(float)
        for (after, hp_scale, hp_offset, scale, offset), chance in moves.items():
            to = self._tree.states.row(rest if after is None else after, hp * hp_scale + hp_offset)
            merged[(to, 0, 0) if to in ENDS else (to, scale, offset)] += chance
        self._tree.budget.spend(len(merged) / MOVES_KEPT_PER_RUN)
        return WearRange(least, most, [(*move, chance) for move, chance in merged.items()], choices)
