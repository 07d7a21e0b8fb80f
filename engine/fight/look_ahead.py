"""Finding out which rolls a play may come to, by playing it with made-up dice and choices."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from hashlib import blake2s
from typing import Any

from engine.dice import Dice
from engine.fight.play import carry_out
from engine.fight.scene import FightScene
from engine.fight.state import Move, TableState
from engine.rules.ruleset import Choice
from engine.rules.table import Matters, Reading, SilentTable
from schemas.combatant import Combatant
from schemas.errors import Refusal

TRIES = 32


class Guessing:
    """A driver whose dice depend only on their names and the try, so that the same question gets the same answer."""

    def __init__(self, attempt: int) -> None:
        self._attempt = attempt

    def pick(self, name: str, among: int) -> int:
        return int.from_bytes(blake2s(f"{self._attempt} {name}".encode(), digest_size=4).digest()) % among

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        return dice.totals[self.pick(name, len(dice.totals))]

    def asks(self, who: Combatant, choice: str, matters: Matters) -> bool:
        return False


class GuessingTable(SilentTable):
    def __init__(self, guessing: Guessing, rollers: dict[str, set[str]], *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._guessing = guessing
        self._rollers = rollers

    def ask(self, choice: Choice, who: Combatant, options: Mapping[Any, Any], **keywords: Any) -> Any:
        guess = [*options][self._guessing.pick(choice.name, len(options))]
        return super().ask(choice, who, options, **keywords | {"automatic": guess})

    def _given_roll(self, name: str, dice: Dice, who: Combatant) -> int | None:
        self._rollers[name].add(who.id)
        given = self.answers.roll(name).total
        return given if given in dice.totals else None


def rolls_ahead(table: TableState, move: Move) -> dict[str, set[str]]:
    """The rolls that a move may come to, each with those who would make it. One on an unlikely path may be missed."""
    rollers = defaultdict[str, set[str]](set)
    for guessing in map(Guessing, range(TRIES)):
        with suppress(Refusal):
            carry_out(FightScene(table, move, guessing, partial(GuessingTable, guessing, rollers)), move)
    return dict(rollers)
