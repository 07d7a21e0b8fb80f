"""The dice and the table of a forecast, where nothing is given, asked or read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from engine.dice import Dice
from engine.rules.narration import Line, Roll
from engine.rules.ruleset import Choice
from engine.rules.table import A, Matters, Reading, SilentTable
from schemas.combatant import Combatant
from schemas.plays import Modifier

NOTHING_TO_HIDE = nullcontext()

Chance = Callable[[], float]
"""Gives a number from 0 up to, but not including, 1."""


class ByRule:
    """A driver that asks nobody, and draws a whole roll at once."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self._shared_name: str | None = None
        self._shared_total: int | None = None

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        is_shared = self._shared_name is not None and name.partition("#")[0] == self._shared_name
        if is_shared and self._shared_total is not None:
            return self._shared_total
        outcomes = dice.outcomes
        total = outcomes[int(self.chance() * len(outcomes))] if outcomes else dice.roll_each(self._below)
        if is_shared:
            self._shared_total = total
        return total

    @contextmanager
    def rolling_once(self, name: str) -> Iterator[None]:
        """Inside it, every roll of that name is the first one again."""
        self._shared_name, self._shared_total = name, None
        try:
            yield
        finally:
            self._shared_name = None

    def asks(self, who: Combatant, choice: str, matters: Matters) -> bool:
        return False

    def choose(self, candidates: Sequence[Combatant]) -> Combatant:
        return candidates[int(self.chance() * len(candidates))]

    def _below(self, bound: int) -> int:
        return int(self.chance() * bound)


class ForecastTable(SilentTable):
    """It keeps no record of rolls and choices, as nobody will resume or correct these fights."""

    def roll(
        self,
        name: str,
        dice: Dice,
        who: Combatant,
        reading: Reading | None = None,
        *,
        modifiers: Sequence[Modifier] = (),
        target: int | None = None,
        under: bool = False,
        against: Combatant | None = None,
        private_dice: bool = False,
    ) -> Roll[Any]:
        total = natural = self._driver.roll(name, dice, reading)
        if modifiers and not under:
            for modifier in modifiers:
                total += modifier.value
        read = reading(natural) if reading else natural
        return Roll(name, dice, who, natural, read, total, target, modifiers, under, against, private_dice, False)

    def unseen(self, who: Combatant) -> Any:
        return NOTHING_TO_HIDE

    def ask(
        self,
        choice: Choice,
        who: Combatant,
        options: Mapping[A, str | Line],
        *,
        automatic: A,
        matters: Matters,
        barred: Mapping[A, Line] | None = None,
    ) -> A:
        return next(iter(options)) if len(options) == 1 else automatic
