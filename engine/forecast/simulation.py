"""Playing a forecast's fights once through, on one set of working copies."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from contextlib import nullcontext, suppress
from functools import cache
from typing import Literal

from msgspec import Struct

from engine.fight import tactics
from engine.fight.tactics import Side
from engine.forecast.plan import Fight, Plan
from engine.forecast.table import ByRule, ForecastTable
from engine.rules import equipment
from engine.rules.conditions import miss_a_turn
from engine.rules.ruleset import Action, Deed
from engine.rules.system import ROLLING_INITIATIVE, ROUND_STARTED, Initiative
from engine.rules.table import Table
from engine.rules.uses import spend_a_use
from engine.running.rulebook import Rulebook
from engine.running.scene import Scene
from schemas.combatant import Combatant, Sheet, Weapon
from schemas.errors import Illegal, Invalid
from schemas.plays import Act, Attack
from schemas.volleys import DAMAGE

MOST_ROUNDS = 100
MOST_ACTIONS_TO_READY = 10

Ending = Literal["won", "beaten", "undecided"]


class Result(Struct):
    ending: Ending
    rounds: int
    fallen: list[str]
    """Those of the party who fell."""
    shields_lost: dict[str, int]


class Simulation:
    def __init__(
        self,
        book: Rulebook,
        sheets: Mapping[str, Sheet],
        plan: Plan,
        driver: ByRule,
        table: Callable[..., Table] = ForecastTable,
    ) -> None:
        self.scene = Scene(book, sheets, None, driver, turns_tracked=True, table=table)
        self._plan, self._driver, self._choose = plan, driver, driver.choose
        self._party = self._foes = Side([], is_party=False)
        self._is_over = False
        self.blows = 0
        self.idle_turns = Counter[str]()
        """How often someone could make no attack at their first chance in a fight, by the reason."""
        self._have_had_a_chance: set[str] = set()
        self._refusal = ""
        """Why the latest blow that was passed over was forbidden."""

        @cache
        def attacks(attacker: str, defender: str, weapon: str | None) -> Attack:
            return book.system.attack(id=0, attacker=attacker, defender=defender, weapon=weapon)

        self._attacks = attacks

    def play(self) -> Result:
        """From the sheets as they stand, until a fight is not won."""
        result: Result = self.scene.guarded(self._play_all)
        return result

    def _play_all(self) -> Result:
        self.scene.cast.copies.clear()
        on_their_feet = [who for who in map(self.scene.enter, self._plan.party) if not who.out_of_the_fight]
        result = Result("won", 0, [], dict.fromkeys(self._plan.party, 0))
        for number, fight in enumerate(self._plan.fights):
            party = [*map(self.scene.enter, fight.party)]
            if number:
                self._take_up_spares(party)
            shields = [*map(_working_shields, party)]
            result.rounds += self._fight(fight, party)
            result.fallen += [who.id for who in on_their_feet if who.out_of_the_fight and who.id not in result.fallen]
            if tactics.is_beaten(party):
                result.ending = "beaten"
            elif not self._is_over:
                result.ending = "undecided"
            else:
                shields = _count_the_lost(party, shields, result)
                self.scene.end_combat(party)
            _count_the_lost(party, shields, result)
            if result.ending != "won":
                break
        return result

    def _fight(self, fight: Fight, party: list[Combatant]) -> int:
        """Returns how many rounds were begun."""
        scene, table = self.scene, self.scene.table
        for who in fight.foes:  # The same encounter may be fought twice.
            scene.cast.copies.pop(who, None)
        self._party, self._foes = Side(party, is_party=True), Side([*map(scene.enter, fight.foes)], is_party=False)
        self._is_over, self._have_had_a_chance, ours = False, set(), {*fight.party}
        order = [*map(scene.enter, fight.order)]

        def in_order_of_initiative(order: list[Combatant]) -> Initiative:
            sides = [who for who in order if who.id in ours], [who for who in order if who.id not in ours]
            return table.publish(ROLLING_INITIATIVE, Initiative(order, *sides))

        self.round_begins(fight, 1)
        rolled = in_order_of_initiative(order)
        for round_ in range(1, MOST_ROUNDS + 1):
            if round_ > 1:
                self.round_begins(fight, round_)
            self._start_round(rolled.order)
            if round_ > 1 and rolled.every_round:
                rolled = in_order_of_initiative(rolled.order)
            self._play_turns(rolled.order, ours)
            if self._is_over:
                return round_
        return MOST_ROUNDS

    def _start_round(self, order: list[Combatant]) -> None:
        table = self.scene.table
        if ROUND_STARTED in table.subscribers:
            for member in order:
                table.publish(ROUND_STARTED, member)
            self._look_again(self._party, self._foes)

    def _play_turns(self, order: list[Combatant], ours: Container[str]) -> None:
        for actor in order:
            if self._is_over:
                return
            if actor.has_a_turn:
                self._take_turn(actor, self._foes if actor.id in ours else self._party)
            elif actor.conditions:
                miss_a_turn(actor, self.scene.table)
                if actor.has_a_turn:
                    self._look_again(self._party, self._foes)
        self._look_again(self._party, self._foes)

    def round_begins(self, fight: Fight, number: int) -> None:
        """For a fight that somebody will read."""

    def _take_turn(self, actor: Combatant, enemies: Side) -> None:
        scene = self.scene
        scene.turn_starts(actor)
        may_attack = actor.has_a_turn
        for action in scene.book.upkeep:
            if may_attack and tactics.is_due(action, actor) and self._acts(actor, action):
                may_attack = not scene.book.system.upkeep_takes_the_turn
        if may_attack:
            blows_before = self.blows
            self._attack(actor, enemies)
            if self.blows == blows_before:
                self._try_other_weapons(actor, enemies)
            self._have_had_a_chance.add(actor.id)
        if not self._is_over:
            scene.turn_ends(actor)
        if not actor.has_a_turn:
            self._look_again(self._party, self._foes)

    def _acts(self, actor: Combatant, action: Action) -> bool:
        try:
            self.scene.act(Act(id=0, actor=actor.id, action=action.name), True)
        except Illegal:
            return False
        return True

    def _attack(self, actor: Combatant, enemies: Side) -> None:
        last: Combatant | None = None
        for weapon in tactics.weapons_for_turn(actor):
            if actor.routine and not (weapon.can_strike and actor.has_a_turn):
                continue
            target, blows_before = self._target(actor, enemies, weapon, last), self.blows
            if target is None:
                return
            if weapon.targets == 1:
                self._strike(actor, target, weapon, enemies)
            else:
                self._catch_several(actor, enemies, weapon, target)
            if self.blows > blows_before:
                last = target
                if weapon.uses or weapon.recharge:
                    spend_a_use(actor, weapon, self.scene.table)

    def _try_other_weapons(self, actor: Combatant, enemies: Side) -> None:
        blows_before, reason = self.blows, tactics.why_unarmed(actor) or self._refusal
        for weapon in tactics.other_weapons(actor):
            if target := self._target(actor, enemies, weapon, None):
                self._strike(actor, target, weapon, enemies)
            if self.blows > blows_before:
                return
        if enemies.in_the_fight and actor.id not in self._have_had_a_chance:
            self.idle_turns[reason] += 1

    def _target(self, actor: Combatant, enemies: Side, weapon: Weapon, last: Combatant | None) -> Combatant | None:
        candidates = enemies.within_reach(weapon)
        if last and last.has_a_turn and (not last.behind or any(last is other for other in candidates)):
            return last
        if not candidates:
            return None
        target = tactics.pick_target(actor, candidates, self._choose, in_party=not enemies.is_party)
        if target.has_a_turn:
            return target
        self._look_again(enemies)  # It fell in a blow that was aimed at someone else.
        return self._target(actor, enemies, weapon, None)

    def _catch_several(self, actor: Combatant, enemies: Side, weapon: Weapon, first: Combatant) -> None:
        caught = {first.id}
        with self._driver.rolling_once(DAMAGE) if weapon.hits_all_at_once else nullcontext():
            self._strike(actor, first, weapon, enemies)
            while len(caught) < weapon.targets and weapon.usable and actor.has_a_turn:
                candidates = [who for who in enemies.within_reach(weapon) if who.id not in caught]
                if not candidates:
                    break
                target = tactics.pick_target(actor, candidates, self._choose, in_party=not enemies.is_party)
                caught.add(target.id)
                self._strike(actor, target, weapon, enemies)

    def _strike(self, actor: Combatant, target: Combatant, weapon: Weapon, enemies: Side) -> None:
        scene = self.scene
        attack = self._attacks(actor.id, target.id, weapon.name)
        try:
            scene.strike_with(weapon, attack, actor, target)
        except Illegal as refusal:  # As at the table, a blow that the rules forbid is passed over.
            self._refusal = refusal.message
            return
        except Invalid as lack:
            whose = f"{actor.name} cannot attack {target.name} with the {weapon.called}."
            raise Invalid(f"{whose} {lack.message}", field=lack.field) from None
        self.blows += 1
        if not target.has_a_turn:
            self._look_again(enemies)

    def _look_again(self, *sides: Side) -> None:
        for side in sides:
            side.look_again()
        self._is_over = not (self._party.in_the_fight and self._foes.in_the_fight)

    def _take_up_spares(self, party: list[Combatant]) -> None:
        table = self.scene.table
        for who in party:
            has_a_spare = any(spare.working for spare in who.spares)
            if who.shield and not who.shield.working and has_a_spare and not who.out_of_the_fight:
                with suppress(Illegal):  # A rule may forbid it, as for a useless arm.
                    equipment.swap(Deed(who, who, equipment.WhichSpare(), by_gm=True), table, None)
                    for _ in range(MOST_ACTIONS_TO_READY):
                        if who.shield.readying:
                            equipment.take_up(who, table, by_gm=True)


def _working_shields(who: Combatant) -> int:
    return sum([shield.working for shield in who.shields])


def _count_the_lost(party: list[Combatant], before: list[int], result: Result) -> list[int]:
    """Returns how many work now."""
    now = [*map(_working_shields, party)]
    for who, had, has in zip(party, before, now, strict=True):
        result.shields_lost[who.id] += max(0, had - has)
    return now
