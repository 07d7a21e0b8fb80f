"""The state of a fight, with its two running totals split off so that they can be symbolic."""

from collections.abc import Mapping
from typing import Any, NoReturn

import msgspec

from engine.odds.blow import has_fallen
from engine.odds.hidden import Hidden
from engine.rules.system import System
from schemas.base import PLAYED, fields_marked
from schemas.combatant import Combatant

Rest = int
"""The number of one set of sheets, in which the defender's hit points and the shield's wear are put at 0."""

State = tuple[Rest, int, int]
"""The rest, the hit points and the wear."""

Row = tuple[Rest, int]
"""The states that differ only in wear."""

Chances = dict[Row, dict[int, float]]
"""The chance of each state, by row and then by wear."""

ENDS = FALLEN, FALLEN_SHIELDLESS, UNLIKELY, UNLIKELY_SHIELDLESS = (-1, 0), (-2, 0), (-3, 0), (-4, 0)
"""Rows that are followed no further."""

RUINED_WEAR = "the wear of a ruined shield"

encode = msgspec.json.Encoder(enc_hook=int).encode


class ForgottenUsed(BaseException):
    """A rule used a number that was forgotten. It is no `Exception`, so that the rule cannot catch it by accident."""

    def __init__(self, what: str) -> None:
        self.what = what


class Forgotten(Hidden):
    def __init__(self, what: str) -> None:
        self._what = what

    def _used(self) -> NoReturn:
        raise ForgottenUsed(self._what)

    def at_most(self, other: object) -> Any:
        """What is only worked out from it is forgotten too, and is noticed if that is ever used."""
        return self

    __add__ = __floordiv__ = at_most  # type: ignore[assignment]


def forgettable(defender: Combatant) -> frozenset[str]:
    """Numbers that multiply the states, though often no rule looks at them: the shock of one who never attacks."""
    played = fields_marked(type(defender), PLAYED)
    return frozenset([RUINED_WEAR, *(field for field in played if type(getattr(defender, field)) is int)])


def has_shield(who: Combatant) -> bool:
    return who.shield is not None and who.shield.working


class States:
    """Turns working copies into states, and back. `ids` are all whom the fight reads, with the defender first."""

    def __init__(self, system: System, ids: tuple[str, ...], forgotten: frozenset[str], defender: Combatant) -> None:
        self.ids, self._at_first = ids, defender
        self.shielded: set[Row] = {FALLEN, UNLIKELY}
        self._decode = system.decode
        self._ruined_wear: Any = Forgotten(RUINED_WEAR) if RUINED_WEAR in forgotten else None
        self._forgotten = {field: Forgotten(field) for field in forgotten - {RUINED_WEAR}}
        self._rests: dict[tuple[bytes, ...], Rest] = {}
        self._sheets: list[dict[str, bytes]] = []
        self._rows: dict[Row, Row] = {}

    def of(self, copies: Mapping[str, Combatant]) -> State:
        defender, wear = msgspec.structs.replace(copies[self.ids[0]]), 0
        hp, defender.hp = defender.hp, 0
        for field in self._forgotten:
            setattr(defender, field, 0)
        if shield := defender.shield:
            wear = shield.damage if shield.working or self._ruined_wear is None else 0
            defender.shield = msgspec.structs.replace(shield, damage=0)
        sheets = (encode(defender), *[encode(copies[who]) for who in self.ids[1:]])
        if sheets not in self._rests:
            self._rests[sheets] = len(self._sheets)
            self._sheets.append(dict(zip(self.ids, sheets, strict=True)))
        return self._rests[sheets], hp, wear

    def copies(self, state: State) -> dict[str, Combatant]:
        rest, hp, wear = state
        copies = {who: self._decode(sheet) for who, sheet in self._sheets[rest].items()}
        defender = copies[self.ids[0]]
        defender.hp = hp
        for field, stand_in in self._forgotten.items():
            setattr(defender, field, stand_in)
        if shield := defender.shield:
            shield.damage = wear if shield.working or self._ruined_wear is None else self._ruined_wear
        return copies

    def has_fallen(self, defender: Combatant) -> bool:
        return has_fallen(defender, self._at_first)

    def row(self, rest: Rest, hp: int) -> Row:
        """All the rows in which the defender has fallen count as one of two."""
        if (row := (rest, hp)) not in self._rows:
            defender = self.copies((rest, hp, 0))[self.ids[0]]
            if self.has_fallen(defender):
                self._rows[row] = FALLEN if has_shield(defender) else FALLEN_SHIELDLESS
            else:
                self._rows[row] = row
                if has_shield(defender):
                    self.shielded.add(row)
        return self._rows[row]
