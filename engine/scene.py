"""Running rules: on working copies, so that a play that pauses or fails has changed nothing."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from engine.dice import Dice
from engine.rulebook import Rulebook
from engine.ruleset import Deed
from engine.sheets import Sheet, merged
from engine.system import COMBAT_ENDED, DESCRIBED, SHEET_SAVED, TURN_STARTED, Blow
from engine.table import Driver, Paused, Question, Reading, Table
from engine.telling import Barred, Line
from schemas.base import Name
from schemas.combatant import Combatant, Weapon
from schemas.errors import Failed, Illegal, Invalid, Limit, Refusal, unknown
from schemas.plays import Act, Answers, Attack
from schemas.setup import Settings
from schemas.validation import validated, without_nulls

encode = msgspec.json.Encoder().encode


class NoDice:
    """The driver for bookkeeping, which has nothing to roll or ask."""

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        raise RuntimeError(f"nothing may be rolled here, and `{name}` was")

    def asks(self, who: Combatant, choice: str, matters: bool) -> bool:
        return False


class Scene:
    """One run of one command. Call one of its plays, then read `question`, or else `changes`."""

    def __init__(
        self,
        book: Rulebook,
        sheets: Mapping[str, Sheet],
        answers: Answers | None = None,
        driver: Driver | None = None,
        *,
        turns_tracked: bool = False,
    ) -> None:
        self.book = book
        self.sheets = sheets
        self.table = Table(book, answers or Answers(), driver or NoDice(), turns_tracked=turns_tracked)
        self.cast: dict[str, Combatant] = {}
        self.blow: Blow | None = None
        self.question: Question | None = None

    def enter(self, who: str) -> Combatant:
        """The working copy of a combatant."""
        if who not in self.cast:
            self.cast[who] = self.book.system.decode(self.sheets[who].encoded)
        return self.cast[who]

    def play(self, command: Attack | Act, *, by_gm: bool = True) -> None:
        """Resolve an action, or an attack that has been `armed`."""
        try:
            if isinstance(command, Attack):
                self._guarded(self._attack, command)
            else:
                self._guarded(self._act, command, by_gm)
        except Paused as pause:
            self.question = pause.question

    def put(self, changes: Settings) -> Combatant:
        who = validated(changes.get("id"), Name, "combatant.id")
        self.cast[who] = merged(self.book, self.sheets.get(who), changes)
        self._guarded(self.table.publish, SHEET_SAVED, self.cast[who])
        return self.cast[who]

    def start_turn(self, who: str) -> None:
        self.enter(who).spent.clear()
        self._guarded(self.table.publish, TURN_STARTED, self.enter(who))

    def end_combat(self) -> None:
        for who in self.sheets:
            self.enter(who).spent.clear()
            self._guarded(self.table.publish, COMBAT_ENDED, self.enter(who))

    def changes(self, *, describe: Iterable[str] = ()) -> dict[str, Sheet]:
        """The new sheets of those who changed. Those in `describe` get fresh notes even if nothing else has."""
        stale = {self.enter(who).id for who in describe}
        changed = {}
        for who, state in self.cast.items():
            before = self.sheets.get(who)
            if before and state == before.state and who not in stale:
                continue
            self._guarded(self._describe, state)
            encoded = encode(state)
            if not before or encoded != before.encoded:
                changed[who] = self._sealed(encoded)
        return changed

    def answers_so_far(self) -> Answers:
        """The answers, with every roll and choice that this run reached fixed in them."""
        table, answers = self.table, self.table.answers
        return msgspec.structs.replace(
            answers,
            rolls=answers.rolls | {roll.name: roll.natural for roll in table.rolls},
            rolled=answers.rolled | {roll.name: roll.dice.text for roll in table.rolls},
            choices=answers.choices | table.chosen,
            settled=sorted({*answers.settled, *table.chosen}),
        )

    def _attack(self, attack: Attack) -> None:
        system = self.book.system
        attacker, defender = self.enter(attack.attacker), self.enter(attack.defender)
        weapon = validated(attack.weapon, system.weapon, "weapon")
        as_declared = msgspec.structs.replace(weapon)
        if not weapon.usable:
            state = weapon.carry if weapon.working else weapon.condition
            template = "{who} cannot attack with the {weapon}: it is {state}."
            raise Barred(Line(f"{system.id}.weapons", attacker, template, {"weapon": weapon.called, "state": state}))
        self.blow = system.blow(attack=attack, attacker=attacker, defender=defender, weapon=weapon)
        system.resolve(self.blow, self.table, self.book.options)
        if weapon != as_declared:
            _write_back(attacker, as_declared, weapon)

    def _act(self, act: Act, by_gm: bool) -> None:
        if act.action not in self.book.actions:
            raise unknown("action", act.action, self.book.actions, field="action")
        action, options = self.book.actions[act.action]
        details = validated(act.details, action.details, "details")
        self.table.rule = action.rule
        deed = Deed(self.enter(act.actor), self.enter(act.target or act.actor), details, by_gm, self._find)
        action.handler(deed, self.table, options)

    def _find(self, who: str) -> Combatant | None:
        return self.enter(who) if who in self.sheets else None

    def _describe(self, state: Combatant) -> None:
        state.notes, state.gauges = [], {}
        state.actions = [
            name for name, (action, _) in self.book.actions.items() if not action.when or action.when(state)
        ]
        self.table.publish(DESCRIBED, state)

    def _sealed(self, encoded: bytes) -> Sheet:
        """Reading the sheet back proves that what is stored will load."""
        try:
            return Sheet(self.book.system.decode(encoded), encoded)
        except msgspec.ValidationError as error:
            raise Limit(f"That would take a sheet out of range: {error}") from None

    def _guarded(self, run: Callable[..., object], *arguments: Any) -> None:
        try:
            run(*arguments)
        except Refusal:
            raise
        except Exception as error:
            rule = self.table.rule
            raise Failed(f"The rule {rule} failed ({type(error).__name__}), so nothing changed.", rule=rule) from error


def armed(book: Rulebook, attack: Attack, attacker: Combatant) -> Attack:
    """The attack with its weapon written out in full, so that no later change to the sheet alters the blow."""
    if attack.attacker == attack.defender:
        raise Illegal("A combatant cannot attack itself. Use `harm` for that.", field="defender")
    on_sheet = {weapon.name or "": weapon for weapon in attacker.weapons}
    weapon = attack.weapon
    if weapon is None:
        if len(on_sheet) != 1:
            raise Invalid("`weapon` is missing. Name one of the attacker's, or describe one.", field="weapon")
        (weapon,) = on_sheet
    if isinstance(weapon, dict):
        known = on_sheet.get(name) if isinstance(name := weapon.get("name"), str) else None
        weapon = (msgspec.to_builtins(known) if known else {}) | without_nulls(weapon, book.system.weapon)
    elif weapon in on_sheet:
        weapon = msgspec.to_builtins(on_sheet[weapon])
    else:
        raise unknown("weapon", weapon, on_sheet, field="weapon")
    return msgspec.structs.replace(attack, weapon=weapon)


def _write_back(attacker: Combatant, before: Weapon, after: Weapon) -> None:
    """Carry what the blow did to the weapon over to the sheet's own copy."""
    for weapon in attacker.weapons:
        if weapon.name == before.name:
            for field in after.__struct_fields__:
                if getattr(after, field) != getattr(before, field):
                    setattr(weapon, field, getattr(after, field))
