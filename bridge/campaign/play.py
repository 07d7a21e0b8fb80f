"""An attack or action on its way to a result, and how its open question is put to each audience."""

import time
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from itertools import count

import msgspec

from bridge.campaign.views import id_for
from engine.dice import parse_dice
from engine.rulebook import Library, Rulebook
from engine.scene import Scene
from engine.table import Question
from engine.telling import Audience
from schemas.journal import Cause, StoredPlay
from schemas.odds import OptionOdds
from schemas.plays import Act, Answers, Attack, Option
from schemas.replies import Prompt


@dataclass(slots=True)
class Asking:
    """An open prompt."""

    id: str
    question: Question
    scene: Scene
    """The run that stopped at the question."""
    deadline: float | None
    number: int = field(default_factory=count().__next__)
    """Later prompts have higher ones."""
    gm_odds: list[OptionOdds] | None = None
    party_odds: list[OptionOdds] | None = None


@dataclass(slots=True, eq=False)
class Play:
    command: Attack | Act
    by: str
    trusted: bool
    """Its sender's word counts for the facts of the situation."""
    book: Rulebook
    """It finishes under the rules that it began with."""
    answers: Answers
    controlled: Container[str]
    """Whom players controlled at the time of the blow."""
    causes: list[Cause]
    """Its own command, and each that has answered it."""
    key: int | None = None
    """Its row in the journal, once it has had to wait."""
    asking: Asking | None = None
    stale: bool = False
    """An entry has touched its cast since it last ran."""
    resumes: StoredPlay | None = field(default=None, repr=False)
    """Set from loading until its first run."""

    @property
    def cast(self) -> tuple[str, str]:
        command = self.command
        if isinstance(command, Attack):
            return command.attacker, command.defender
        return command.actor, command.target or command.actor

    @property
    def defender(self) -> str | None:
        return self.command.defender if isinstance(self.command, Attack) else None

    @property
    def prompt(self) -> str | None:
        return self.asking.id if self.asking else self.resumes.prompt if self.resumes else None

    def stored(self) -> StoredPlay:
        return StoredPlay(
            command=msgspec.to_builtins(self.command),
            by=self.by,
            trusted=self.trusted,
            setup=self.book.setup,
            answers=self.answers,
            controlled=[who for who in self.cast if who in self.controlled],
            causes=self.causes,
            prompt=self.prompt,
            trail=trail(self.asking.scene) if self.asking else [],
        )

    @classmethod
    def restored(cls, key: int, stored: StoredPlay, library: Library) -> "Play":
        book = library.rulebook(stored.setup)
        command = replayable(stored.command, book)
        resumes = stored if stored.prompt else None
        return cls(
            command,
            stored.by,
            stored.trusted,
            book,
            stored.answers,
            stored.controlled,
            stored.causes,
            key,
            resumes=resumes,
        )

    def prompt_for(
        self, audience: Audience, asking: Asking, odds: list[OptionOdds] | None, closes: str | None
    ) -> Prompt:
        question, table, blow = asking.question, asking.scene.table, asking.scene.blow
        return Prompt(
            prompt=asking.id,
            attack=self.command.id,
            who=question.who.id,
            text=question.text,
            rolls=[audience.report(roll) for roll in table.rolls],
            steps=audience.steps(table.lines),
            seconds=asking.deadline and max(0, round(asking.deadline - time.monotonic(), 1)),
            attacker=id_for(audience, blow.attacker) if blow else None,
            defender=id_for(audience, blow.defender) if blow else None,
            choice=None if question.dice else question.name,
            options=[Option(value, audience.text(label)) for value, label in question.options.items()],
            roll=question.name if question.dice else None,
            dice=question.dice.text if question.dice else None,
            odds=odds,
            closes=closes,
        )


def rolled_with(dice: Mapping[str, str | int]) -> dict[str, str]:
    """A tabletop's formulas, spelt as `Answers.rolled` spells dice."""
    return {name: parse_dice(text, f"dice.{name}").text for name, text in dice.items()}


def replayable(command: dict[str, object], book: Rulebook) -> Attack | Act:
    """A stored command, as a record again."""
    return msgspec.convert(command, Act) if command["type"] == "act" else msgspec.convert(command, book.system.attack)


def gist(question: Question) -> list[str]:
    """Two questions are the same if they ask one combatant for one thing, with the same answers on offer."""
    return [question.name, question.who.id, str(question.dice), *map(repr, question.options)]


def trail(scene: Scene) -> list[str]:
    return [*(gist(scene.question) if scene.question else ()), *(line.rule for line in scene.table.lines)]
