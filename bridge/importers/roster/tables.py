"""A roster of any kind, as headings and cells that nothing has interpreted yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from schemas.errors import Limit

MOST_ROWS = 11_000


def check_rows(how_many: int) -> None:
    if how_many > MOST_ROWS:
        raise Limit(f"The file has over {MOST_ROWS:,} rows, which is more than one import can take.")


class Row(NamedTuple):
    place: str
    cells: Sequence[Any]
    """A row that was typed by hand may stop short of the last heading."""
    style: str = ""
    """The kind of stat block that it was printed as."""
    unused: Sequence[str] = ()
    """The parts of a stat block that are under no heading."""
    problem: str = ""


class Table(NamedTuple):
    place: str
    """That of its headings."""
    headings: tuple[str, ...]
    rows: list[Row]

    @classmethod
    def of_one(cls, place: str, entry: Mapping[str, Any]) -> "Table":
        return cls(place, tuple(entry), [Row(place, [*entry.values()])])


@dataclass
class Roster:
    tables: list[Table]
    system: str | None = None
    from_spreadsheet: bool = False
    problems: list[str] = field(default_factory=list)
    """Those that are not about one combatant's values."""
