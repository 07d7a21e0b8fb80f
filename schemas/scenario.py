"""A fight as a file: a set-up, its combatants, and the GM's commands."""

from schemas.base import Name, Record
from schemas.setup import Settings, Switches


class Scenario(Record, kw_only=True):
    name: Name | None = None
    description: str = ""
    system: Name
    options: Settings = {}
    rulesets: Switches = {}
    combatants: list[Settings] = []
    commands: list[Settings] = []
