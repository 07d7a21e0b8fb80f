"""One run of the rules, on working copies, so that a play that pauses or fails has changed nothing."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, get_args

import msgspec

from engine.rules.bus import Moment
from engine.rules.conditions import expire, show_conditions
from engine.rules.faults import rule_failed
from engine.rules.ruleset import Deed
from engine.rules.system import ACTING, COMBAT_ENDED, DESCRIBED, SHEET_SAVED, TURN_ENDED, TURN_STARTED, Acting, Blow
from engine.rules.table import Driver, Paused, Question, Table
from engine.rules.uses import note_uses, recharge
from engine.running.cast import Cast
from engine.running.drivers import NoDice
from engine.running.rulebook import Rulebook
from engine.sheets.merging import merged
from schemas.answers import NO_ANSWERS, Answers
from schemas.base import Name
from schemas.combatant import Combatant, Ending, Sheet, Weapon
from schemas.errors import Limit, Refusal, unknown
from schemas.plays import Act, Attack, Modifier, Outcome
from schemas.setup import Settings
from schemas.validation import validated

encode = msgspec.json.Encoder().encode

OUTCOMES = get_args(Outcome)


class Scene:
    """Call one of its plays, then read `question`, or else `changes`. Outside the engine, use `play`."""

    def __init__(
        self,
        book: Rulebook,
        sheets: Mapping[str, Sheet],
        answers: Answers | None = None,
        driver: Driver | None = None,
        *,
        turns_tracked: bool = False,
        elsewhere: Collection[str] = (),
        table: Callable[..., Table] = Table,
    ) -> None:
        self.book = book
        self.cast = Cast(sheets, book.system.decode, elsewhere)
        self.enter = self.cast.enter
        self.table = table(book, self.cast, answers or NO_ANSWERS, driver or NoDice(), turns_tracked=turns_tracked)
        self.blow: Blow | None = None
        self.question: Question | None = None

    def play(self, command: Attack | Act, *, by_gm: bool = True) -> None:
        """Play up to the first open question. An attack must have been through `with_weapon`."""
        try:
            if isinstance(command, Attack):
                self.guarded(self.strike, command, validated(command.weapon, self.book.system.weapon, "weapon"))
            else:
                self.guarded(self.act, command, by_gm)
        except Paused as pause:
            self.question = pause.question

    def strike(self, attack: Attack, weapon: Weapon) -> None:
        """`weapon` is a copy. What the blow does to it is carried over to the sheet."""
        attacker, defender = self.enter(attack.attacker), self.enter(attack.defender)
        as_declared = msgspec.structs.replace(weapon)
        self.table.note_weapons(weapon, attacker, defender)
        if not weapon.usable:
            state = weapon.carry if weapon.working else weapon.condition
            self.table.rule = f"{self.book.system.id}.weapons"
            template = "{who} cannot attack with the {weapon}: it is {state}."
            self.table.refuse(attacker, template, weapon=weapon.called, state=state)
        self.strike_with(weapon, attack, attacker, defender)
        assert self.blow
        if self.blow.weapon != as_declared:
            _write_back(attacker, as_declared, self.blow.weapon)

    def strike_with(self, weapon: Weapon, attack: Attack, attacker: Combatant, defender: Combatant) -> None:
        book, table = self.book, self.table
        system = book.system
        self.blow = system.blow(attack=attack, attacker=attacker, defender=defender, weapon=weapon)
        table.rule = system.id
        system.resolve(self.blow, table, book.options)

    def act(self, act: Act, by_gm: bool) -> None:
        if act.action not in self.book.actions:
            raise unknown("action", act.action, self.book.actions, field="action")
        action, options = self.book.actions[act.action]
        details = validated(act.details, action.details, "details")
        self.table.rule = action.rule
        actor = self.enter(act.actor)
        self.table.publish(ACTING, Acting(actor, action))
        if actor.helpless and not action.gm_only:
            self.table.rule = "table.helpless"
            self.table.refuse(actor, "{who} is {helpless}, and cannot act.", helpless=actor.helpless)
        action.handler(
            Deed(self.enter(act.actor), self.enter(act.target or act.actor), details, by_gm), self.table, options
        )

    def put(self, changes: Settings) -> Combatant:
        who = validated(changes.get("id"), Name, "combatant.id")
        return self.save(merged(self.book, self.cast.sheets.get(who), changes))

    def save(self, state: Combatant) -> Combatant:
        """Have the rules check a sheet, and settle what follows from it."""
        self.cast.copies[state.id] = state
        self.guarded(self.table.publish, SHEET_SAVED, state)
        return state

    def start_turn(self, who: str) -> None:
        self.guarded(self.turn_starts, self.enter(who))

    def turn_starts(self, who: Combatant) -> None:
        who.spent.clear()
        if who.conditions or self.book.acts_between_turns:
            self._time_passes(who, "turn-start", TURN_STARTED)
        for weapon in who.weapons:
            if weapon.recharging:
                recharge(who, weapon, self.table)

    def turn_ends(self, who: Combatant) -> None:
        if who.conditions or self.book.acts_between_turns:
            self._time_passes(who, "turn-end", TURN_ENDED)

    def end_combat(self, fighters: Iterable[Combatant] | None = None) -> None:
        for who in self.cast.everyone() if fighters is None else fighters:
            who.spent.clear()
            self.guarded(self._time_passes, who, "fight-end", COMBAT_ENDED)

    def use_rules(self, book: Rulebook) -> None:
        self.book = self.table.book = book
        self.table.subscribers = book.subscribers

    def changes(self, *, describe: Iterable[str] = ()) -> dict[str, Sheet]:
        """The new sheets of those who changed. Those in `describe` get fresh notes even if nothing else has."""
        cast, changed = self.cast, {}
        stale = {self.enter(who).id for who in describe} if describe else set()
        for who, state in [*cast.copies.items()]:
            was = cast.sheets.get(who)
            if not was or who in cast.gone or state != was.state:
                stale.add(who)
                if state.beside or (was and was.state.beside):
                    stale.update(self._beside(who))
        for who, state in [*cast.copies.items()] if stale else ():
            if who in stale and who not in cast.gone:
                sheet = self.guarded(self._described, state)
                if state.id != who:
                    self.guarded(_check_id, who, state)
                if who not in cast.sheets or sheet.encoded != cast.sheets[who].encoded:
                    changed[who] = sheet
        return changed

    def check(self) -> None:
        """Raise if a rule has left a value of the wrong type in the blow or on a sheet."""
        self.check_blow()
        for field in msgspec.structs.fields(self.blow) if self.blow else ():
            if field.type in (int, bool, list[Modifier]):
                msgspec.convert(getattr(self.blow, field.name), field.type)
        for who, state in self.cast.copies.items():
            _check_id(who, state)
            self._sealed(state)

    def guarded(self, run: Callable[..., Any], *arguments: Any) -> Any:
        """Run rules, so that a fault in one is the failure of this command alone."""
        try:
            return run(*arguments)
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            raise rule_failed(self.table.rule, error) from error

    def _time_passes(self, who: Combatant, ending: Ending, moment: Moment[Any]) -> None:
        expire(who, ending, self.table)
        self.table.publish(moment, who)

    def _beside(self, who: str) -> list[str]:
        """Those whose notes may tell of `who`: its neighbours in a line, before this run and after."""
        was, now = self.cast.sheets.get(who), self.enter(who)
        ids = [
            other
            for beside in (was and was.state.beside, now.beside)
            if beside
            for other in (beside.left, beside.right)
        ]
        return [other for other in ids if other and self.cast.find(other)]

    def check_blow(self) -> None:
        if (blow := self.blow) and not (blow.outcome in OUTCOMES and isinstance(blow.injury, int)):
            raise TypeError(f"a blow cannot have the outcome {blow.outcome!r} and the injury {blow.injury!r}")
        if blow and not isinstance(blow.location, str | None):
            raise TypeError(f"a blow cannot have the location {blow.location!r}")

    def _described(self, state: Combatant) -> Sheet:
        table, speaker = self.table, self.table.rule
        state.notes, state.gauges, state.scores, state.actions = [], {}, {}, []
        state.fallen = state.out_of_the_fight or msgspec.UNSET
        state.gap = bool(state.line and not state.standing) or msgspec.UNSET
        is_helpless = state.helpless
        for name, (action, _) in self.book.actions.items():
            table.rule = action.rule
            if (not action.when or action.when(state)) and (action.gm_only or not is_helpless):
                state.actions.append(name)
        table.rule = speaker
        show_conditions(state, table)
        table.publish(DESCRIBED, state)
        note_uses(state)
        return self._sealed(state)

    def _sealed(self, state: Combatant) -> Sheet:
        """Reading the sheet back proves that what is stored will load."""
        encoded = encode(state)
        try:
            return Sheet(self.book.system.decode(encoded), encoded)
        except msgspec.ValidationError as error:
            if " <= " in str(error) or " >= " in str(error):  # Any other misfit is a rule's fault.
                raise Limit(f"That would take a sheet out of range: {error}") from None
            raise


def _check_id(who: str, state: Combatant) -> None:
    if state.id != who:
        raise ValueError("a combatant's id cannot be changed")


def _write_back(attacker: Combatant, before: Weapon, after: Weapon) -> None:
    """Carry what the blow did to the weapon over to the sheet's own copy."""
    for weapon in attacker.weapons:
        if weapon.name == before.name:
            for field in after.__struct_fields__:
                if getattr(after, field) != getattr(before, field):
                    setattr(weapon, field, getattr(after, field))
