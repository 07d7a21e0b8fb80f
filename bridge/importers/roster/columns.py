"""Which field of a sheet each of a spreadsheet's headings means."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from msgspec import Struct, inspect

from bridge.importers.roster.spelling import fields_of, key
from schemas.errors import Invalid, quoted, unknown

NESTED = (inspect.StructType, inspect.CollectionType, inspect.DictType)
SHORTHANDS = {
    "damage": "weapondamage", "skill": "weaponskill", "damagetype": "weapontype", "reach": "weaponreach",
    "weapondamagetype": "weapontype", "weapondmg": "weapondamage", "weapons": "weapon",
    "db": "shielddb", "shieldbonus": "shieldac", "buckler": "shieldbuckler", "spareshield": "spare",
}  # fmt: skip
UNIT = re.compile(r"\((lbs?\.?|pounds)\)", re.I)
NUMBERED = re.compile(r"(?P<before>\D+)(?P<number>\d{1,2})(?P<after>\D*)")


class Column(NamedTuple):
    field: str
    part: str | None = None
    """The item that the field belongs to, such as `shield` or `weapons`."""
    number: int | None = None
    """Which of them, where the part is a list."""


@cache
def headings(combatant: type[Struct]) -> dict[str, Column]:
    """Every heading that a system's rosters may have, as the manual spells it."""
    columns = {"count": Column("count"), "system": Column("system")}
    own = {}
    for name, (kind, *_) in fields_of(combatant).values():
        item = kind.item_type if isinstance(kind, inspect.CollectionType) else kind
        if isinstance(item, inspect.StructType):
            noun, number = (name, None) if item is kind else (name.removesuffix("s"), 1)
            columns[noun] = Column("name", name, number)
            fields = [field for field, (of, *_) in fields_of(item.cls).values() if not isinstance(of, NESTED)]
            stock = ["stock"] if noun in ("shield", "spare") else []
            columns |= {f"{noun} {field}": Column(field, name, number) for field in fields + stock}
        elif not isinstance(kind, NESTED):
            own[name] = Column(name)
    return {heading.replace("_", " "): column for heading, column in (columns | own).items()}


def column_for(heading: str, combatant: type[Struct]) -> Column | None:
    """None for a column of the GM's own, such as XP. One that looks like a slip for one of ours is refused."""
    known = headings(combatant)
    by_key = {key(name): column for name, column in known.items()}

    def find(letters: str) -> Column | None:
        return by_key.get(letters) or by_key.get(SHORTHANDS.get(letters, ""))

    letters = key(UNIT.sub("", heading))
    if column := find(letters):
        return column
    if (parts := NUMBERED.fullmatch(letters)) and (column := find(parts["before"] + parts["after"])) and column.number:
        return column._replace(number=int(parts["number"]))
    if letters.startswith(("shield", "weapon")) and not letters.endswith("notes"):
        raise unknown("column", heading, known)
    if close := get_close_matches(heading[:200].casefold(), known, n=1, cutoff=0.75):
        raise Invalid(f"Unknown column {quoted(heading)}. Did you mean {close[0]!r}? If not, rename or delete it.")
    return None
