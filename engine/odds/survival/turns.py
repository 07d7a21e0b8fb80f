"""What happens in a round of a duel: everyone has a turn, and only the attacker strikes."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec import structs, to_builtins

from engine.fight import tactics
from engine.odds.situation import Situation
from engine.odds.survival.aftermath import DefenderHasFallen, stopping_at_a_fall
from engine.odds.survival.states import States, encode
from engine.rules.conditions import miss_a_turn
from engine.rules.system import ROUND_STARTED
from engine.rules.uses import spend_a_use
from engine.running.scene import Scene
from schemas.combatant import Combatant, Weapon
from schemas.errors import Illegal
from schemas.plays import Act, Attack

TURN_MISSED, TURN_USED = MARKS = "duel: turn missed", "duel: turn used"
"""The sheets are all that is carried from blow to blow, so these go in the attacker's `spent` until its turn ends."""


class Turns:
    """An attack that names a weapon is made with that alone. Otherwise the attacker fights as it would by rule."""

    def __init__(self, situation: Situation, states: States, spared: Collection[str]) -> None:
        """Whatever a blow does to those who are `spared` is taken back."""
        self._attack, self._states, self._spared = situation.attack, states, spared
        self._subscribers = stopping_at_a_fall(situation.book, states)
        self._at_first = situation.sheets[self._attack.attacker].state
        self.unworn: set[str] = set()
        """Those of them to whom some blow did something."""
        routine, weapon = self._at_first.routine, self._attack.weapon
        self._named = weapon if isinstance(weapon, dict) else None
        self.most_blows = max(1, len(routine) if self._named is None else routine.count(self._named.get("name", "")))
        self.one_blow_a_round = self.most_blows == 1
        """As far as the fight has been followed."""

    def start_round(self, scene: Scene) -> None:
        for who in self._states.ids:
            scene.guarded(scene.table.publish, ROUND_STARTED, scene.enter(who))

    def stand_ready(self, who: str, scene: Scene) -> None:
        """The whole turn of someone who does not strike."""
        if self._begin(who, scene) != TURN_MISSED:
            scene.guarded(scene.turn_ends, scene.enter(who))

    def begin_attackers_turn(self, scene: Scene) -> None:
        mark = self._begin(self._attack.attacker, scene)
        if mark:
            scene.enter(self._attack.attacker).spent.append(mark)

    def end_attackers_turn(self, scene: Scene) -> None:
        attacker = scene.enter(self._attack.attacker)
        if TURN_MISSED not in attacker.spent:
            scene.guarded(scene.turn_ends, attacker)
        attacker.spent = [what for what in attacker.spent if what not in MARKS]

    def strike(self, number: int, scene: Scene) -> None:
        """The attacker's blow of that number, counting from 0, if it has one this turn."""
        attacker = scene.enter(self._attack.attacker)
        may_strike = not attacker.helpless and not any(mark in attacker.spent for mark in MARKS)
        attack = self._next_attack(attacker, number) if may_strike else None
        if not attack:
            self.one_blow_a_round = False
            return
        assert isinstance(attack.weapon, dict)
        for weapon in attacker.weapons:
            if (weapon.uses or weapon.recharge) and weapon.name == attack.weapon.get("name"):
                if weapon.is_spent:
                    self.one_blow_a_round = False
                    return
                spend_a_use(attacker, weapon, scene.table)
        try:
            self._play(attack, scene)
        except Illegal:
            self.one_blow_a_round = False
            raise

    def _begin(self, who: str, scene: Scene) -> str | None:
        """Start a turn, and do the upkeep. Returns a mark, if that leaves no time for a blow."""
        state = scene.enter(who)
        # A GM may well ask about a foe that has been killed.
        is_recalled = who == self._at_first.id and self._at_first.out_of_the_fight
        if not (state.has_a_turn or is_recalled):
            scene.guarded(miss_a_turn, state, scene.table)
            return TURN_MISSED
        scene.start_turn(who)
        for act in self._upkeep(who, scene):
            if self._try(act, scene) and scene.book.system.upkeep_takes_the_turn:
                return TURN_USED
        return None

    def _upkeep(self, who: str, scene: Scene) -> Iterator[Act]:
        """An attacker who is kept to one weapon fetches it when all have been thrown, whatever else is in hand."""
        for action in scene.book.upkeep:
            if tactics.is_due(action, scene.enter(who)):
                yield Act(id=action.name, actor=who, action=action.name)
        if self._named and who == self._attack.attacker:
            for weapon in scene.enter(who).weapons:
                if weapon.name == self._named.get("name") and weapon.was_thrown and not weapon.usable:
                    yield Act(id="fetch", actor=who, action="ready-weapon", details={"weapon": weapon.name})

    def _try(self, act: Act, scene: Scene) -> bool:
        """An action that is refused changes nothing."""
        before = self._states.of(scene.cast.copies)
        try:
            scene.play(act)
        except Illegal:
            scene.cast.copies = self._states.copies(before)
            return False
        return True

    def _play(self, attack: Attack, scene: Scene) -> None:
        before = {who: encode(scene.enter(who)) for who in self._spared}
        scene.table.subscribers = self._subscribers
        with suppress(DefenderHasFallen):
            scene.play(attack)
        for who, sheet in before.items():
            if encode(scene.enter(who)) != sheet:
                self.unworn.add(who)
                scene.cast.copies[who] = scene.book.system.decode(sheet)

    def _next_attack(self, attacker: Combatant, number: int) -> Attack | None:
        if self._named is not None:
            return self._with_named_weapon(attacker)
        weapon = self._weapon_by_rule(attacker, number)
        return structs.replace(self._attack, weapon=to_builtins(weapon)) if weapon else None

    def _weapon_by_rule(self, attacker: Combatant, number: int) -> Weapon | None:
        routine = tactics.routine_of(attacker)
        weapons = routine if number else tactics.weapons_for_turn(attacker)
        if weapons != routine:  # A breath has taken the routine's place.
            attacker.spent.append(TURN_USED)
        return weapons[number] if number < len(weapons) and weapons[number].can_strike else None

    def _with_named_weapon(self, attacker: Combatant) -> Attack:
        """The attack, with whatever the fight has done to its weapon."""
        assert self._named is not None
        for fresh, worn in zip(self._at_first.weapons, attacker.weapons, strict=False):
            if fresh != worn and fresh.name == worn.name == self._named.get("name"):
                before = to_builtins(fresh)
                wear = {field: value for field, value in to_builtins(worn).items() if value != before[field]}
                return structs.replace(self._attack, weapon=self._named | wear)
        return self._attack
