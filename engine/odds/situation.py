"""The question that odds are asked about."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from engine.rulebook import Rulebook
from engine.scene import Scene
from engine.sheets import Sheet
from engine.table import Driver
from schemas.combatant import Combatant
from schemas.errors import Invalid
from schemas.plays import Answers, Attack


@dataclass(frozen=True)
class Situation:
    """An attack that has been `armed`, and all that playing it needs."""

    book: Rulebook
    sheets: Mapping[str, Sheet]
    attack: Attack
    answers: Answers
    turns_tracked: bool

    @property
    def defender(self) -> Combatant:
        """As it stands before the blow."""
        return self.sheets[self.attack.defender].state

    def scene(self, driver: Driver) -> Scene:
        return Scene(self.book, self.sheets, self.answers, driver, turns_tracked=self.turns_tracked)

    def played(self, driver: Driver) -> Scene:
        scene = self.scene(driver)
        scene.play(self.attack)
        return scene


def under(situation: Situation, book: Rulebook) -> Situation:
    """The same attack between the same two, by other rules."""
    ours, theirs = situation.book.system.id, book.system.id
    if ours != theirs:
        raise Invalid(f"These rules are for {theirs}, and the fight is {ours}.", field="system")
    pair = (situation.attack.attacker, situation.attack.defender)
    scene = Scene(book, {})
    for who in pair:
        scene.put(msgspec.json.decode(situation.sheets[who].encoded))
    return replace(situation, book=book, sheets=scene.changes())
