"""One round of a fight that repeats the same attack: the blow, then the upkeep before the next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from msgspec import structs, to_builtins

from engine.odds.branching import Budget, Spread, every_way
from engine.odds.situation import Situation
from engine.scene import Scene, encode
from engine.sheets import Sheet
from engine.table import Answers, Driver
from schemas.combatant import Combatant
from schemas.errors import Illegal
from schemas.plays import Act, Attack

State = tuple[bytes, bytes]
"""The attacker's sheet and the defender's."""


class Rounds:
    """Where each state of the fight can lead."""

    def __init__(self, situation: Situation, budget: Budget) -> None:
        self.situation = situation
        self.budget = budget
        self.pair = (situation.attack.attacker, situation.attack.defender)
        self.upkeep = [action for action, _ in situation.book.actions.values() if action.upkeep]
        choices = situation.answers.choices
        self.at_first = Answers(choices=choices)
        self.later = Answers(choices=choices, settled=list(choices))

    def defender(self, state: State) -> Combatant:
        return self.situation.book.system.decode(state[1])

    def first(self) -> Spread[State]:
        """The first blow is as the situation has it, so whatever is wrong with that is reported."""
        opening = replace(self.situation, answers=self.at_first)
        return every_way(lambda driver: self._state(opening.played(driver)), self.budget)

    def next(self, state: State) -> Spread[State]:
        sheets = {who: self._sheet(encoded) for who, encoded in zip(self.pair, state, strict=True)}
        return every_way(lambda driver: self._round(dict(sheets), driver), self.budget)

    def _round(self, sheets: dict[str, Sheet], driver: Driver) -> State:
        def step(play: Callable[[Scene], None], answers: Answers) -> None:
            scene = Scene(self.situation.book, sheets, answers, driver, turns_tracked=self.situation.turns_tracked)
            with suppress(Illegal):  # What cannot be done, such as a blow with a broken sword, changes nothing.
                play(scene)
                sheets.update({who: Sheet(state, encode(state)) for who, state in scene.cast.items()})

        for who in reversed(self.pair):
            if self.situation.turns_tracked:
                step(lambda scene: scene.start_turn(who), self.later)  # noqa: B023
            for action in self.upkeep:
                if not action.when or action.when(sheets[who].state):
                    step(lambda scene: scene.play(Act(id=0, actor=who, action=action.name)), self.later)  # noqa: B023
        step(lambda scene: scene.play(self._rearmed(sheets[self.pair[0]].state)), self.later)
        return sheets[self.pair[0]].encoded, sheets[self.pair[1]].encoded

    def _rearmed(self, attacker: Combatant) -> Attack:
        """The attack, with what the fight has done to its weapon."""
        attack = self.situation.attack
        assert isinstance(attack.weapon, dict)
        for fresh, worn in zip(self.situation.sheets[attacker.id].state.weapons, attacker.weapons, strict=False):
            if fresh != worn and fresh.name == worn.name == attack.weapon.get("name"):
                before = to_builtins(fresh)
                wear = {field: value for field, value in to_builtins(worn).items() if value != before[field]}
                return structs.replace(attack, weapon=attack.weapon | wear)
        return attack

    def _sheet(self, encoded: bytes) -> Sheet:
        return Sheet(self.situation.book.system.decode(encoded), encoded)

    def _state(self, scene: Scene) -> State:
        return encode(scene.cast[self.pair[0]]), encode(scene.cast[self.pair[1]])
