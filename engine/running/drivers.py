"""Where a play's rolls and choices come from: its command, and then a driver, which supplies the rest."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice, Randomness, parse_dice
from engine.rules.narration import Party
from engine.rules.table import Matters, Reading
from schemas.answers import NO_ANSWERS, Answers
from schemas.combatant import Combatant
from schemas.plays import PlayCommand


class NoDice:
    """For bookkeeping, which has nothing to roll or ask."""

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        raise RuntimeError(f"nothing may be rolled here, and `{name}` was")

    def asks(self, who: Combatant, choice: str, matters: Matters) -> bool:
        return False


class Live(Struct, frozen=True):
    """For real play: it rolls what is missing, and asks whoever wants to be asked."""

    randomness: Randomness
    party: Party | None
    """Without a party, nobody is asked."""

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        return dice.roll(self.randomness)

    def asks(self, who: Combatant, choice: str, matters: Matters) -> bool:
        if self.party is None:
            return False
        order = who.orders.get(choice) or who.decide or ("ask" if self.party.includes(who) else "auto")
        if order == "when-it-matters":
            return matters() if callable(matters) else matters
        return order == "ask"


def answers_in(command: PlayCommand) -> Answers:
    """What a command itself gives of its rolls and choices."""
    if not (command.rolls or command.choices or command.ask_rolls or command.dice):
        return NO_ANSWERS
    answers = replace(Answers.of(command.rolls, command.choices), ask_rolls=command.ask_rolls)
    return with_dice(answers, command.dice)


def with_dice(answers: Answers, formulas: Mapping[str, str | int]) -> Answers:
    """Note what a tabletop rolled each total with."""
    for name, formula in formulas.items():
        answers = answers.with_roll(name, dice=parse_dice(formula, f"dice.{name}").text)
    return answers
