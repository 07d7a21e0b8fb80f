"""A test kit for rulesets: scripted dice, no server, and a check that every prompt resumes to the same result."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.dice import Dice
from engine.fight.play import play
from engine.fight.resolution import Resolution
from engine.fight.roster import edit_for
from engine.fight.state import Move, TableState
from engine.rules.narration import GM, Party
from engine.rules.ruleset import Ruleset
from engine.rules.table import Matters, Question, Reading
from engine.running.library import Library
from schemas.answers import NO_ANSWERS, Answers
from schemas.base import Answer
from schemas.combatant import Combatant
from schemas.commands import EndCombat, Form, Harm, Heal, StartTurn
from schemas.errors import Invalid
from schemas.plays import Act, Command, Outcome, PlayCommand, RollReport, Step, Through
from schemas.setup import Settings, Setup
from schemas.validation import validated


@dataclass(frozen=True)
class Result:
    rolls: dict[str, RollReport]
    steps: list[Step]
    party_steps: list[Step]
    questions: dict[str, Question]
    """Every choice that a player would have been asked, in order."""
    outcome: Outcome | None = None
    injury: int = 0
    location: str | None = None
    through: Through | None = None

    @property
    def cites(self) -> set[str]:
        """The ids of the rules that the steps and modifiers cite."""
        modifiers = [modifier for roll in self.rolls.values() for modifier in roll.modifiers or ()]
        return {step.rule for step in self.steps} | {modifier.rule for modifier in modifiers}


@dataclass(frozen=True)
class Scripted:
    """A driver that rolls only what the test has written down."""

    rolls: Mapping[str, int]
    asking: bool = False

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        if name not in self.rolls:
            raise Invalid(f"The rules rolled `{name}` ({dice}), which the test does not give.", field=f"rolls.{name}")
        return self.rolls[name]

    def asks(self, who: Combatant, choice: str, matters: Matters) -> bool:
        return self.asking


class Fight:
    """A campaign in miniature. Refusals are raised, as `schemas.errors.Refusal`."""

    def __init__(self, system: str, rulesets: Mapping[Ruleset[Any], Settings], options: Settings | None = None) -> None:
        switches: dict[str, bool | Settings] = {ruleset.id: settings for ruleset, settings in rulesets.items()}
        # The built-in rulesets are installed, as in any bridge, so that the sheets have their fields.
        built_in = [
            entry.load() for entry in entry_points(group="shieldwall.rulesets") if entry.module.startswith("engine.")
        ]
        systems = [entry.load() for entry in entry_points(group="shieldwall.systems", name=system)]
        library = Library(systems, [*chain(*built_in), *rulesets])
        self.table = TableState(library, library.configured(Setup(system=system), options or {}, switches))

    def __getitem__(self, who: str) -> Any:
        return self.table.sheets[who].state

    def put(self, who: str, /, **fields: object) -> None:
        self.play(edit_for(self.table, [{"id": who, **fields}]))

    def attack(self, attacker: str, defender: str, weapon: str | Settings | None = None, /, **fields: object) -> Result:
        """`fields` are the attack command's: `rolls`, `choices` and the rest."""
        data = {"id": "test", "attacker": attacker, "defender": defender, "weapon": weapon, **fields}
        return self.play(validated(data, self.table.book.system.attack))

    def act(self, actor: str, action: str, /, *, by_gm: bool = True, **fields: object) -> Result:
        return self.play(validated({"id": "test", "actor": actor, "action": action, **fields}, Act), by_gm=by_gm)

    def turn(self, actor: str, rolls: Mapping[str, int] | None = None) -> Result:
        return self.play(StartTurn(id="test", actor=actor, rolls=dict(rolls or {})))

    def form(self, *line: str) -> Result:
        return self.play(Form(id="test", line=[*line]))

    def harm(self, who: str, amount: int, rolls: Mapping[str, int] | None = None) -> Result:
        return self.play(Harm(id="test", combatant=who, amount=amount, rolls=dict(rolls or {})))

    def heal(self, who: str, amount: int) -> Result:
        return self.play(Heal(id="test", combatant=who, amount=amount))

    def end_combat(self) -> Result:
        return self.play(EndCombat(id="test"))

    def play(self, command: Command, *, by_gm: bool = True) -> Result:
        given = Answers.of(command.rolls, command.choices) if isinstance(command, PlayCommand) else NO_ANSWERS
        move = Move(command, given, by_gm)
        straight = play(self.table, move, Scripted({}))
        resumed, questions = self._with_pauses(move, straight.chosen)
        if _comparable(resumed) != _comparable(straight):
            raise AssertionError("pausing at each prompt gave another result: a rule keeps state outside the sheets")
        self.table = self.table.copy()
        self.table.apply(straight)
        return _result(straight, questions)

    def _with_pauses(self, move: Move, chosen: Mapping[str, Answer]) -> tuple[Resolution, dict[str, Question]]:
        answers, questions = NO_ANSWERS, dict[str, Question]()
        while True:
            run = play(self.table, replace(move, answers=answers), Scripted(move.answers.totals, asking=True))
            question = run.question
            if not question or question.name not in chosen:
                return run, questions
            questions[question.name] = question
            answers = msgspec.json.decode(msgspec.json.encode(run.answers_so_far()), type=Answers)
            answers = answers.with_choice(question.name, answer=chosen[question.name])


def _comparable(run: Resolution) -> object:
    """All but who rolled the dice, and what was said of answers that only one of the two runs was given."""
    result = _result(run, {})
    rolls = [replace(roll, given=None) for roll in result.rolls.values()]
    steps = [step for step in (*result.steps, *result.party_steps) if not step.rule.startswith("table.")]
    return rolls, steps, result.outcome, result.injury, result.location, result.through, run.sheets


def _result(run: Resolution, questions: dict[str, Question]) -> Result:
    told, blow = (
        ({roll.name: roll.report() for roll in run.rolls}, GM.steps(run.lines), Party().steps(run.lines)),
        run.blow,
    )
    if blow is None:
        return Result(*told, questions)
    return Result(*told, questions, blow.outcome, blow.injury, blow.location, blow.through)
