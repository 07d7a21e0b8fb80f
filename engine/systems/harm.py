"""The last step of a blow, in systems where damage comes straight off hit points."""

from typing import Any

from engine.ruleset import Rule
from engine.system import Blow
from engine.table import Table
from schemas.plays import Through


def land(blow: Blow, damage: int, table: Table, cite: Rule[Any]) -> None:
    defender = blow.defender
    falls = defender.hp > 0 and defender.felled_by(damage)
    blow.injure(damage)
    blow.through = Through(damage, location=blow.location)
    if not damage:
        table.say(defender, "{who} loses no hit points.", cite)
    elif falls:
        table.say(defender, "{who} [loses {injury}, is at {hp} and ]falls.", cite, injury=damage, hp=defender.hp)
    else:
        table.say(defender, "{who} is hurt[: {injury} lost, {hp} left].", cite, injury=damage, hp=defender.hp)
