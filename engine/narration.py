"""The one place where secrets are kept: rules say a thing once, and each audience hears its own version."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from engine.dice import Dice
from engine.faults import rule_failed
from schemas.combatant import Combatant
from schemas.errors import Illegal, Invalid, Refusal
from schemas.plays import Modifier, RollReport, Step
from schemas.references import STRANGER

T = TypeVar("T")

NUMBERS = frozenset({int, bool, float, Fraction})
CLAUSE = re.compile(r"\[([^\]]*)\]")
PLACEHOLDER = re.compile(r"\{(\w+)[^}]*\}")


class Roll(Struct, Generic[T]):
    """A roll that has been made. It is true when its reading is."""

    name: str
    dice: Dice
    who: Combatant
    natural: int
    """For telling only, if the roll has a reading: odds let one total stand for all that read the same."""
    reading: T
    total: int
    target: int | None
    modifiers: Sequence[Modifier]
    against: Combatant | None
    private_dice: bool
    given: bool
    """Someone rolled it at the table."""
    unseen: bool = False

    def __bool__(self) -> bool:
        return bool(self.reading)

    @property
    def as_seen(self) -> int:
        """The adds of dice that are a score on a sheet are as secret as any other bonus."""
        return self.dice.bare(self.natural) if self.private_dice else self.natural


class Secret(Struct):
    """A value that only those who may read all its owners' sheets are told."""

    value: object
    owners: tuple[Combatant, ...]


class Unnamed(Struct):
    """The name of a weapon, which would give away its hidden owner."""

    name: str
    owner: Combatant


def secret(value: object, *owners: Combatant) -> Secret:
    """Tag a value that belongs to someone other than the line's subject, or that is not a number."""
    return Secret(value, owners)


def seen(number: float | Fraction) -> str:
    """Tag a number that the whole table may know, such as a rule's own threshold."""
    return str(number)


def name_as_seen(name: str, unseen: Iterable[str]) -> str:
    """A roll's or choice's name, numbered as if the `unseen` ones before it had not been: `guard#2` may be `guard`."""
    stem, _, use = name.partition("#")
    if not use.isdecimal():
        return name
    number = int(use) - sum(other.partition("#")[0] == stem for other in unseen)
    return f"{stem}#{number}" if number > 1 else stem


class Wording(Struct):
    """A line as the GM is told it, and what in it others may not be."""

    text: str
    told: dict[str, Any]
    """What fills each placeholder."""
    names: list[tuple[str, Combatant, str]]
    """Each placeholder that would give someone away, with that someone, and what fills it if they are hidden."""
    secrets: list[tuple[str, Combatant | None, int | None]]
    """Each that is from a sheet, with whose, and anything that fills it for those who cannot read that sheet."""


class Line(Struct):
    """One sentence about `who`, not yet told to anyone.

    In `values`, text, dice and rolls are public; numbers, and lists of them, are `who`'s secrets; and anything else is
    the GM's. For an audience that may not know a value, a `[clause]` that holds it is left out, and elsewhere it
    becomes a question mark.
    """

    rule: str
    who: Combatant
    template: str
    values: dict[str, Any]
    wording: Wording | None = None
    """Once that has been worked out."""
    unseen: bool = False
    """It is the GM's alone."""

    def word(self) -> Wording:
        """The values are sorted out once, for all audiences."""
        who = self.who
        told: dict[str, Any] = {"who": who.name, **self.values}
        names = [("who", who, STRANGER)]
        secrets: list[tuple[str, Combatant | None, int | None]] = []
        for key, value in self.values.items():
            if (kind := type(value)) is str:  # `match` on classes is far slower.
                pass
            elif kind in NUMBERS:
                secrets.append((key, who, None))
            elif kind is Roll:
                told[key] = value.natural
                if value.private_dice:
                    secrets.append((key, value.who, value.as_seen))
            elif kind is Secret:
                told[key] = value.value
                for owner in value.owners:
                    secrets.append((key, owner, None))
            elif kind is Unnamed:
                told[key] = value.name
                names.append((key, value.owner, "Weapon" if value.name[0].isupper() else "weapon"))
            elif isinstance(value, Combatant):
                told[key] = value.name
                names.append((key, value, STRANGER))
            elif kind is not Dice:
                secrets.append((key, who if _is_list_of_numbers(value) else None, None))
        self.wording = Wording(_without(self.template, ()).format_map(told), told, names, secrets)
        return self.wording


class SecretRefusal(Refusal):
    """A refusal whose reason may hold secrets."""

    def __init__(self, line: Line, field: str | None = None) -> None:
        super().__init__(GM.text(line), field=field, rule=line.rule if self.code == "illegal" else None)
        self.line = line


class Barred(SecretRefusal, Illegal):
    """A rule forbids it."""


class Impossible(SecretRefusal, Invalid):
    """A total that the dice cannot give."""


class Audience:
    """The GM, who is told everything."""

    def knows(self, who: Combatant) -> bool:
        return True

    def reads(self, who: Combatant) -> bool:
        return True

    def text(self, line: Line) -> str:
        return (line.wording or line.word()).text

    def steps(self, lines: Sequence[Line]) -> list[Step]:
        steps = []
        try:
            for line in lines:
                if (self is GM or not line.unseen) and (text := self.text(line)):
                    steps.append(Step(line.rule, text))
        except Exception as error:
            raise rule_failed(line.rule, error) from error
        return steps

    def reports(self, rolls: Sequence[Roll[Any]]) -> list[RollReport]:
        return [*map(self.report, rolls)]

    def report(self, roll: Roll[Any]) -> RollReport:
        return RollReport(
            roll.name, roll.natural, roll.given, roll.dice.text, roll.who.id, roll.total, roll.target, [*roll.modifiers]
        )

    def reason(self, refusal: Refusal) -> str:
        if isinstance(refusal, SecretRefusal):
            return self.text(refusal.line) or "That is not allowed."
        return f"{refusal.message} {refusal.detail}" if refusal.detail and self is GM else refusal.message


GM = Audience()


class Party(Audience):
    """The players, who read their own sheets and see of others only what the eye would."""

    def __init__(self, controlled: Iterable[str] = (), *, open_sheets: bool = False) -> None:
        self.controlled = frozenset(controlled)
        self.open_sheets = open_sheets

    def includes(self, who: Combatant) -> bool:
        return who.party or who.id in self.controlled

    def knows(self, who: Combatant) -> bool:
        return not who.hidden

    def reads(self, who: Combatant) -> bool:
        return not who.hidden and (self.open_sheets or who.party or who.id in self.controlled)

    def text(self, line: Line) -> str:
        wording = line.wording or line.word()
        told = wording.told
        withheld: tuple[str, ...] = ()
        for key, who, name in wording.names:
            if who.hidden:
                told = told | {key: name}
        for key, owner, number in wording.secrets:
            if owner and self.reads(owner):
                pass
            elif number is None:
                withheld += (key,)
            else:
                told = told | {key: number}
        if told is wording.told and not withheld:
            return wording.text
        text = _without(line.template, withheld).format_map(told)
        return f"S{text[1:]}" if text.startswith(STRANGER) else text

    def reports(self, rolls: Sequence[Roll[Any]]) -> list[RollReport]:
        reports = []
        unseen: list[str] = []
        for roll in rolls:
            if roll.unseen:
                unseen.append(roll.name)
            else:
                reports.append(report := self.report(roll))
                if unseen:
                    report.name = name_as_seen(roll.name, unseen)
        return reports

    def report(self, roll: Roll[Any]) -> RollReport:
        who, dice = roll.who, roll.dice
        if not self.reads(who):
            # The dice of a roll against a target are the rule's own. Any others, such as damage, come from the sheet.
            public = roll.target is not None and not (roll.private_dice or dice.adds or dice.bonus)
            known = None if who.hidden else who.id
            return RollReport(roll.name, roll.as_seen, roll.given, dice.text if public else None, known)
        if roll.against and not self.reads(roll.against):
            return RollReport(roll.name, roll.natural, roll.given, dice.text, who.id, roll.total)
        return GM.report(roll)


def _is_list_of_numbers(value: object) -> bool:
    return isinstance(value, list | tuple | range) and NUMBERS.issuperset(map(type, value))


@lru_cache(maxsize=4096)
def _without(template: str, withheld: tuple[str, ...]) -> str:
    def clause(match: re.Match[str]) -> str:
        return "" if any(key in withheld for key in PLACEHOLDER.findall(match[1])) else match[1]

    return PLACEHOLDER.sub(lambda match: "?" if match[1] in withheld else match[0], CLAUSE.sub(clause, template))
