"""A grid of cells as a roster: a header somewhere near the top, and then a combatant a row."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from bridge.importers.draft import listed
from bridge.importers.roster.spelling import is_blank, key
from bridge.importers.roster.tables import Roster, Row, Table, check_rows
from schemas.errors import Invalid, quoted

MOST_ROWS_ABOVE_HEADER = 50
FAR_BELOW = 100
NO_HEADER = "No row is a header with a Name column. Put one, such as Name,HP,Shield, above the combatants."
UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]")
TOTAL = re.compile(
    r"\W*((grand|party) )?(sub-?)?(totals?|sums?|summe|summa|somme|gesamt|averages?|avg|mean|Σ)( (of )?hp)?[\W\d]*",
    re.I,
)

Grid = Mapping[int, list[str]]
"""Rows by their numbers, in order. Empty ones may be missing."""


class Header(NamedTuple):
    """The greater is the likelier."""

    has_hit_points: bool
    width: int
    rows_from_top: int
    """Negative, so that the higher of two alike wins."""


def find_header(rows: Iterable[list[str]]) -> Header | None:
    """The row that best shows the columns which every roster needs: who it is, and hit points."""
    found = []
    for index, cells in enumerate(islice(rows, MOST_ROWS_ABOVE_HEADER + 1)):
        if (keys := set(map(key, cells))) & {"name", "id"}:
            found.append(Header(bool(keys & {"hp", "maxhp", "hitdice"}), len(keys), -index))
    return max(found, default=None)


def from_grids(grids: Mapping[str, tuple[Grid, Header]], assumptions: list[str]) -> Roster:
    """Each grid is keyed by what its rows are called, such as "Row"."""
    roster = Roster([], from_spreadsheet=True)
    check_rows(sum(len(grid) for grid, _ in grids.values()))
    for called, (grid, header) in grids.items():
        roster.tables.append(_table(called, grid, -header.rows_from_top, roster.problems, assumptions))
    named = {
        row.cells[index].lower()
        for table in roster.tables
        for index, heading in enumerate(table.headings)
        if key(heading) == "system"
        for row in table.rows
        if any(row.cells[index : index + 1])
    }
    if len(named) > 1:
        raise Invalid(f"A roster is for one system, and this one names {listed(map(quoted, sorted(named)))}.")
    roster.system = named.pop() if named else None
    return roster


def _table(called: str, grid: Grid, top: int, problems: list[str], assumptions: list[str]) -> Table:
    (header_number, header), *below = islice(grid.items(), top, None)
    width = max(index for index, heading in enumerate(header, start=1) if heading)
    name = next(index for index, heading in enumerate(header) if key(heading) in ("name", "id"))
    rows, last = [], header_number
    for number, cells in below:
        place = f"{called} {number}"
        if not any(cells) or cells == header:
            continue
        filled = [cell for cell in cells if cell]
        if not any(cells[:width]) or (number > last + FAR_BELOW and len(filled) == 1):
            assumptions.append(f"{place} has only a stray {quoted(filled[0])}, so it is left out.")
            continue
        if number == header_number + 1 and all(UNIT.fullmatch(cell) or is_blank(cell) for cell in filled):
            assumptions.append(f"{place} has only units, so it is left out.")
            continue
        last = number
        if TOTAL.fullmatch(label := "".join(cells[name : name + 1]) or next(filter(None, cells))):
            assumptions.append(f"{place} ({quoted(label)}) is a total, so it is left out.")
        elif any(cells[len(header) :]):
            problems.append(f"{place} has more cells than the header. Add a heading, or put quotes round a comma.")
        elif any(cells[width:]):
            beyond = listed(quoted(cell) for cell in cells[width:] if cell)
            assumptions.append(f"{place}: {beyond} to the right of the last heading is left out.")
            rows.append(Row(place, cells[:width]))
        else:
            rows.append(Row(place, cells[:width]))
    return Table(f"{called} {header_number}", tuple(header[:width]), rows)
