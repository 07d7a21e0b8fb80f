"""The table as rules see it: the only way that they reach dice, people and each other."""

from __future__ import annotations

import typing
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar, overload

import msgspec
from msgspec import Struct

from engine.dice import Dice, parse_dice
from engine.rules.narration import GM, Audience, Barred, Impossible, Line, Roll, secret, seen
from engine.rules.wording import name_as_seen
from schemas.answers import Answers
from schemas.base import Answer
from schemas.combatant import Combatant, Weapon
from schemas.errors import Illegal, quoted
from schemas.plays import EVERY_ROLL, Modifier

if TYPE_CHECKING:
    from engine.rules.bus import Moment
    from engine.rules.ruleset import Choice, Rule
    from engine.running.cast import Cast
    from engine.running.rulebook import Rulebook

S = TypeVar("S")
T = TypeVar("T", bound=Hashable)
A = TypeVar("A", bound=Answer)

Reading = Callable[[int], Hashable]
Matters = bool | Callable[[], bool]
"""Whether a blow could fell someone. A function is called only for one who has asked to be prompted just then."""


class Question(Struct):
    """What a play needs before it can go on: a choice among `options`, or a roll of `dice`."""

    name: str
    name_as_seen: str
    """What players know it as."""
    who: Combatant
    text: str
    options: dict[Answer, Line] = {}
    automatic: Answer | None = None
    dice: Dice | None = None

    def name_for(self, audience: Audience) -> str:
        return self.name if audience is GM else self.name_as_seen


class Paused(BaseException):
    """Stops a play. It is no `Exception`, so that a rule cannot catch it by accident."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Driver(Protocol):
    """Supplies what the answers lack: live dice, a test's script, or every branch in turn for odds."""

    def roll(self, name: str, dice: Dice, reading: Reading | None) -> int: ...

    def asks(self, who: Combatant, choice: str, matters: Matters) -> bool: ...


class Table:
    def __init__(self, book: Rulebook, cast: Cast, answers: Answers, driver: Driver, *, turns_tracked: bool) -> None:
        self.book = book
        self.answers = answers
        self.turns_tracked = turns_tracked
        self.rule = book.system.id
        """The rule now speaking, which steps, modifiers and refusals cite unless told otherwise."""
        self.rolls: list[Roll[Any]] = []
        self.chosen: dict[str, Answer] = {}
        self.offered: dict[str, list[Answer]] = {}
        self.lines: list[Line] = []
        self.by_rule: list[str] = []
        self.misfits: dict[str, int] = {}
        """Totals that were given, and could not be used."""
        self.subscribers = book.subscribers
        self._weapons: dict[str, list[Combatant]] = {}
        self._cast = cast
        self._driver = driver
        self._times_rolled: dict[str, int] = {}
        self._times_asked: dict[str, int] = {}
        self._unseen_choices: frozenset[str] = frozenset()

    def publish(self, moment: Moment[S], subject: S) -> S:
        """Let every subscribed rule have its turn at `subject`."""
        if moment not in self.subscribers:
            return subject
        publisher, lasts_while = self.rule, moment.lasts_while
        for self.rule, handler, options in self.subscribers[moment]:  # noqa: B020 - each speaks in turn
            if lasts_while and not lasts_while(subject):
                break
            handler(subject, self, options)
        self.rule = publisher
        return subject

    def find(self, who: str | None) -> Any:
        """Any combatant by id, to read or change, or None if they have left. The play then depends on them."""
        return None if who is None else self._cast.find(who)

    def stored(self, who: Combatant) -> Any:
        """The sheet as it was before this command, to read, or None for a newcomer."""
        return (sheet := self._cast.sheets.get(who.id)) and sheet.state

    def everyone(self) -> list[Any]:
        """All who are at the table, by id. The play then depends on every one, so `find` is better where it will do."""
        return [who for who in self._cast.everyone() if not who.encounter]

    @contextmanager
    def unseen(self, who: Combatant) -> Iterator[None]:
        """While `who` is hidden, every step and roll that any rule makes inside this is the GM's alone."""
        lines, rolls, choices = len(self.lines), len(self.rolls), len(self.chosen)
        try:
            yield
        finally:
            for line in self.lines[lines:]:
                line.only_with += (who,)
            for roll in self.rolls[rolls:]:
                roll.only_with += (who,)
            if who.hidden:
                self._unseen_choices = self._unseen_choices.union([*self.chosen][choices:])

    def plays(self, rule: Rule[Any]) -> bool:
        """Whether a rule is on in this campaign."""
        return rule.id in self.book.rule_ids

    def say(self, who: Combatant, template: str, /, cite: Rule[Any] | None = None, **values: object) -> None:
        """Add a step to the result. `Line` explains the template; never build one from a user's text."""
        line = Line(cite.id if cite else self.rule, who, template, values, self._weapons)
        line.sentence()  # At once, so that a faulty template fails in its own rule, before anything has changed.
        self.lines.append(line)

    def tell(self, line: Line) -> None:
        """`say`, for a line that was made earlier."""
        self.lines.append(self._worded(line))

    def line(self, who: Combatant, template: str, /, cite: Rule[Any] | None = None, **values: object) -> Line:
        """A sentence to use later: an option's label, or the reason that one is barred."""
        return Line(cite.id if cite else self.rule, who, template, values, self._weapons)

    def note_weapons(self, weapon: Weapon, attacker: Combatant, defender: Combatant) -> None:
        """From here on, a step that names a weapon of either fighter's keeps whose it is."""
        self._weapons = {weapon.called.casefold(): [attacker]}
        for who in (attacker, defender):
            for held in who.weapons:
                self._weapons.setdefault(held.called.casefold(), []).append(who)

    def refuse(self, who: Combatant, template: str, /, cite: Rule[Any] | None = None, **values: object) -> NoReturn:
        """Forbid the whole command."""
        raise Barred(self.line(who, template, cite, **values))

    def modifier(self, value: int, label: str, cite: Rule[Any] | None = None) -> Modifier:
        if not isinstance(label, str):
            raise TypeError(f"a modifier's label must be text, not {label!r}")
        return Modifier(cite.id if cite else self.rule, value, label)

    def spend(self, who: Combatant, what: str) -> None:
        """Put a once-a-turn thing in `who.spent` until their next turn. Nothing runs out while turns are untracked."""
        if self.turns_tracked and what not in who.spent:
            who.spent.append(what)

    @overload
    def roll(
        self,
        name: str,
        dice: Dice,
        who: Combatant,
        reading: Callable[[int], T],
        *,
        modifiers: Sequence[Modifier] = ...,
        target: int | None = ...,
        under: bool = ...,
        against: Combatant | None = ...,
        private_dice: bool = ...,
    ) -> Roll[T]: ...

    @overload
    def roll(
        self, name: str, dice: Dice, who: Combatant, *, modifiers: Sequence[Modifier] = ..., private_dice: bool = ...
    ) -> Roll[int]: ...

    def roll(
        self,
        name: str,
        dice: Dice,
        who: Combatant,
        reading: Reading | None = None,
        *,
        modifiers: Sequence[Modifier] = (),
        target: int | None = None,
        under: bool = False,
        against: Combatant | None = None,
        private_dice: bool = False,
    ) -> Roll[Any]:
        """Have `who` roll. `reading` turns the dice's own total into all that the rule needs to know of it.

        The rest is for the record: `modifiers` are already in the `target` of a roll `under` it, and otherwise add
        to the total; `against` is whoever else's numbers are in the target; `private_dice` are a score on a sheet.
        """
        name = _numbered(name, self._times_rolled)
        answers = self.answers
        natural = self._given_roll(name, dice, who) if answers.rolls or answers.ask_rolls else None
        given = natural is not None and not answers.roll(name).rolled_by_bridge
        if natural is None:
            natural = self._driver.roll(name, dice, reading)
        total = natural
        for modifier in () if under else modifiers:
            total += modifier.value
        read = reading(natural) if reading else natural
        roll = Roll(name, dice, who, natural, read, total, target, modifiers, under, against, private_dice, given)
        self.rolls.append(roll)
        return roll

    def has_nothing_to_roll(self, name: str, dice: Dice) -> bool:
        """A tabletop that has asked for the roll by name may yet say what its dice are."""
        return dice.is_nothing and name not in self.answers.ask_rolls

    def chance(self, name: str, who: Combatant, ways: int, *, in_: int = 6) -> Roll[bool]:
        """Roll one die, which succeeds on `ways` or less."""
        return self.roll(name, parse_dice(f"1d{in_}"), who, lambda face: face <= ways, target=ways, under=True)

    def ask(
        self,
        choice: Choice,
        who: Combatant,
        options: Mapping[A, str | Line],
        *,
        automatic: A,
        matters: Matters,
        barred: Mapping[A, Line] | None = None,
    ) -> A:
        """Have `who` pick one of `options`, a label for each value.

        `matters` is for those who asked to be prompted only when the blow could fell them. `barred` gives the reason
        for answers that someone might expect to be allowed.
        """
        if len(options) == 1:
            (only,) = options
            wanted = self.answers.choice(choice.name).answer
            if choice.name not in self._times_asked and wanted not in (None, only):
                self._passed_over(choice.name, who, wanted, barred)
            return only
        name = _numbered(choice.name, self._times_asked)
        known = self.answers.choice(name)
        given = known.answer
        # In Python, True == 1; a player who says 1 to a yes-or-no question has not said yes.
        offered = given is not None and any(given == value and type(given) is type(value) for value in options)
        if given is not None and not offered and not known.made_earlier:
            if barred and given in barred:
                raise Barred(barred[typing.cast("A", given)])
            allowed = ", ".join(str(value).lower() for value in options)
            raise Illegal(f"{quoted(given)} is no answer to `{name}`. Choose from: {allowed}.", rule=self.rule)
        if not offered and not known.by_rule and self._driver.asks(who, choice.name, matters):
            if automatic not in msgspec.convert([*options], list[Answer]):
                raise ValueError(f"the automatic answer to `{name}` is not one of its options")
            labels: dict[Answer, Line] = {
                value: self.line(who, "{label}", label=label) if isinstance(label, str) else self._worded(label)
                for value, label in options.items()
            }
            called = name_as_seen(name, self._unseen_choices)
            raise Paused(Question(name, called, who, choice.question, labels, automatic))
        if given is not None and not offered:
            self._passed_over(name, who, given, barred)
        if known.timed_out:
            self._remark(who, "table.timeout", "Time ran out, so {who}'s choice was made by rule.")
        answer = self.chosen[name] = typing.cast("A", given) if offered else automatic
        if not offered or known.by_rule:
            self.by_rule.append(name)
        self.offered[name] = [*options]
        return answer

    def confirm(
        self, choice: Choice, who: Combatant, yes: str | Line, no: str | Line, *, automatic: bool, matters: Matters
    ) -> bool:
        """`ask`, for yes or no."""
        return self.ask(choice, who, {True: yes, False: no}, automatic=automatic, matters=matters)

    def _worded(self, line: Line) -> Line:
        line.sentence()
        return line

    def _given_roll(self, name: str, dice: Dice, who: Combatant) -> int | None:
        known, ask_rolls = self.answers.roll(name), self.answers.ask_rolls
        fits = known.dice in (None, dice.text) and (known.only_for is None or who.id in known.only_for)
        given = known.total if fits else None
        misfit = known.misfit if fits or known.total is None or known.rolled_by_bridge else known.total
        if misfit is not None:
            self.misfits[name] = misfit
            template = (
                "The {name} roll that was given does not fit[: it was {given}, and this needs {who} to roll {dice}]."
            )
            self._remark(who, "table.dice", template, name=name, dice=secret(dice, who), given=misfit)
        if given is None:
            if name in ask_rolls or (EVERY_ROLL in ask_rolls and not known.rolled_by_bridge):
                unseen = [roll.name for roll in self.rolls if any(one.hidden for one in roll.only_with)]
                called = name_as_seen(name, unseen)
                raise Paused(Question(name, called, who, f"Roll {called}.", dice=dice))
            return None
        if given not in dice.totals:
            steps = f", in steps of {dice.times}" if dice.times > 1 else ""
            span = secret(f"{dice} gives {dice.totals[0]} to {dice.totals[-1]}{steps}", who)
            line = self.line(
                who, "`rolls.{name}` cannot be {given}[: {span}].", name=name, given=seen(given), span=span
            )
            raise Impossible(line, field=f"rolls.{name}")
        return given

    def _passed_over(self, name: str, who: Combatant, given: Answer | None, barred: Mapping[Any, Line] | None) -> None:
        """Say that an answer which was given cannot be used."""
        self._remark(
            who,
            "table.choice",
            "{who}'s answer to {name}, {given}, is not possible now.",
            name=name,
            given=str(given).lower(),
        )
        if barred and (reason := barred.get(given)):
            self._remark(reason.who, "table.choice", reason.template, **reason.values)

    def _remark(self, who: Combatant, rule: str, template: str, /, **values: object) -> None:
        """A step that is the table's own, and no rule's."""
        self.tell(Line(rule, who, template, values, self._weapons))


class SilentTable(Table):
    """For runs that nobody reads, such as those of odds. Rules cannot tell it from any other."""

    def say(self, who: Combatant, template: str, /, cite: Rule[Any] | None = None, **values: object) -> None:
        pass

    def tell(self, line: Line) -> None:
        pass

    def note_weapons(self, weapon: Weapon, attacker: Combatant, defender: Combatant) -> None:
        pass

    def _worded(self, line: Line) -> Line:
        return line


def _numbered(name: str, uses: dict[str, int]) -> str:
    use = uses[name] = uses.get(name, 0) + 1
    return name if use == 1 else f"{name}#{use}"
