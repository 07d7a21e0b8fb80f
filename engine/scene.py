"""One run of the rules, on working copies, so that a play that pauses or fails has changed nothing."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, get_args

import msgspec

from engine import health
from engine.cast import Cast
from engine.dice import Dice
from engine.faults import rule_failed
from engine.rulebook import Rulebook
from engine.ruleset import Deed
from engine.sheets import merged
from engine.system import ACTING, COMBAT_ENDED, DESCRIBED, SHEET_SAVED, TURN_STARTED, Acting, Blow
from engine.table import Driver, Paused, Question, Reading, Table
from schemas.base import Name
from schemas.combatant import Combatant, Sheet, Weapon
from schemas.commands import Harm, StartTurn
from schemas.errors import Limit, Refusal, unknown
from schemas.plays import NO_ANSWERS, Act, Answers, Attack, Modifier, Outcome, PlayCommand
from schemas.setup import Settings
from schemas.validation import validated

encode = msgspec.json.Encoder().encode

OUTCOMES = get_args(Outcome)


class NoDice:
    """The driver for bookkeeping, which has nothing to roll or ask."""

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int:
        raise RuntimeError(f"nothing may be rolled here, and `{name}` was")

    def asks(self, who: Combatant, choice: str, matters: bool) -> bool:
        return False


class Scene:
    """Call one of its plays, then read `question`, or else `changes`. Outside the engine, use a `Resolver`."""

    def __init__(
        self,
        book: Rulebook,
        sheets: Mapping[str, Sheet],
        answers: Answers | None = None,
        driver: Driver | None = None,
        *,
        turns_tracked: bool = False,
        elsewhere: Collection[str] = (),
        narrates: bool = True,
        table: Callable[..., Table] = Table,
    ) -> None:
        self.book = book
        self.cast = Cast(sheets, book.system.decode, elsewhere)
        self.enter = self.cast.enter
        self.table = table(
            book, self.cast, answers or NO_ANSWERS, driver or NoDice(), turns_tracked=turns_tracked, narrates=narrates
        )
        self.blow: Blow | None = None
        self.question: Question | None = None

    def play(self, command: PlayCommand, *, by_gm: bool = True) -> None:
        """Resolve a command as far as its first open question. An attack must have been through `with_weapon`."""
        try:
            if isinstance(command, Attack):
                self.guarded(self._conclude, self.guarded(self._begin, command))
            elif isinstance(command, Act):
                self.guarded(self._act, command, by_gm)
            elif isinstance(command, Harm):
                self.table.rule = "table.harm"
                self.guarded(health.harm, self.enter(command.combatant), command.amount, self.table)
            elif isinstance(command, StartTurn):
                self.table.rule, self.table.turns_tracked = "table.turn", True
                self.table.say(self.enter(command.actor), "It is {who}'s turn.")
                self.start_turn(command.actor)
        except Paused as pause:
            self.question = pause.question

    def begin(self, attack: Attack) -> Callable[[], None]:
        """Play an attack as far as its system's `conclude`. It returns what plays the rest."""
        return partial(self.guarded, self._conclude, self.guarded(self._begin, attack))

    def put(self, changes: Settings) -> Combatant:
        who = validated(changes.get("id"), Name, "combatant.id")
        state = self.cast.copies[who] = merged(self.book, self.cast.sheets.get(who), changes)
        self.save(state)
        return state

    def save(self, state: Combatant) -> None:
        """Have the rules check a sheet, and settle what follows from it."""
        self.guarded(self.table.publish, SHEET_SAVED, state)

    def start_turn(self, who: str) -> None:
        self.enter(who).spent.clear()
        self.guarded(self.table.publish, TURN_STARTED, self.enter(who))

    def end_combat(self) -> None:
        for who in self.cast.sheets:
            self.enter(who).spent.clear()
            self.guarded(self.table.publish, COMBAT_ENDED, self.enter(who))

    def changes(self, *, describe: Iterable[str] = (), book: Rulebook | None = None) -> dict[str, Sheet]:
        """The new sheets of those who changed, with notes and gauges by `book` if that is not the scene's own.

        Those in `describe` get fresh notes even if nothing else has changed.
        """
        if book and book is not self.book:
            self.book = self.table.book = book
            self.table.subscribers = book.subscribers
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
                if who not in cast.sheets or sheet.encoded != cast.sheets[who].encoded:
                    changed[who] = sheet
        return changed

    def check(self) -> None:
        """Raise if a rule has left a value of the wrong type in the blow or on a sheet."""
        self._check_blow()
        for field in msgspec.structs.fields(self.blow) if self.blow else ():
            if field.type in (int, bool, list[Modifier]):
                msgspec.convert(getattr(self.blow, field.name), field.type)
        for state in self.cast.copies.values():
            self._sealed(state)

    def guarded(self, run: Callable[..., Any], *arguments: Any) -> Any:
        """Run rules, so that a fault in one is the failure of this command alone."""
        try:
            return run(*arguments)
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            raise rule_failed(self.table.rule, error) from error

    def _begin(self, attack: Attack) -> Weapon:
        """Returns the weapon as it was declared."""
        system = self.book.system
        attacker, defender = self.enter(attack.attacker), self.enter(attack.defender)
        weapon = validated(attack.weapon, system.weapon, "weapon")
        as_declared = msgspec.structs.replace(weapon)
        if attacker.hidden or defender.hidden:
            held = [(weapon, attacker), *((own, who) for who in (attacker, defender) for own in who.weapons)]
            self.table.unnamed = {item.called.casefold(): who for item, who in held if who.hidden}
        if not weapon.usable:
            state = weapon.carry if weapon.working else weapon.condition
            self.table.rule = f"{system.id}.weapons"
            self.table.refuse(
                attacker, "{who} cannot attack with the {weapon}: it is {state}.", weapon=weapon.called, state=state
            )
        self.blow = system.blow(attack=attack, attacker=attacker, defender=defender, weapon=weapon)
        system.resolve(self.blow, self.table, self.book.options)
        return as_declared

    def _conclude(self, as_declared: Weapon) -> None:
        blow, book = self.blow, self.book
        assert blow is not None
        if book.system.conclude:
            book.system.conclude(blow, self.table, book.options)
        if blow.weapon != as_declared:
            _write_back(blow.attacker, as_declared, blow.weapon)
        if self.table.narrates:
            self._check_blow()

    def _act(self, act: Act, by_gm: bool) -> None:
        if act.action not in self.book.actions:
            raise unknown("action", act.action, self.book.actions, field="action")
        action, options = self.book.actions[act.action]
        details = validated(act.details, action.details, "details")
        self.table.rule = action.rule
        self.table.publish(ACTING, Acting(self.enter(act.actor), action))
        action.handler(
            Deed(self.enter(act.actor), self.enter(act.target or act.actor), details, by_gm), self.table, options
        )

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

    def _check_blow(self) -> None:
        if (blow := self.blow) and not (blow.outcome in OUTCOMES and isinstance(blow.injury, int)):
            raise TypeError(f"a blow cannot have the outcome {blow.outcome!r} and the injury {blow.injury!r}")
        if blow and not isinstance(blow.location, str | None):
            raise TypeError(f"a blow cannot have the location {blow.location!r}")

    def _described(self, state: Combatant) -> Sheet:
        table, speaker = self.table, self.table.rule
        state.notes, state.gauges, state.scores, state.actions = [], {}, {}, []
        state.fallen = state.out_of_the_fight or msgspec.UNSET
        state.gap = bool(state.line and not state.standing) or msgspec.UNSET
        for name, (action, _) in self.book.actions.items():
            table.rule = action.rule
            if not action.when or action.when(state):
                state.actions.append(name)
        table.rule = speaker
        table.publish(DESCRIBED, state)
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


def _write_back(attacker: Combatant, before: Weapon, after: Weapon) -> None:
    """Carry what the blow did to the weapon over to the sheet's own copy."""
    for weapon in attacker.weapons:
        if weapon.name == before.name:
            for field in after.__struct_fields__:
                if getattr(after, field) != getattr(before, field):
                    setattr(weapon, field, getattr(after, field))
