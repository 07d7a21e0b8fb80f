"""A roster as text: cells with commas or tabs between them, or else stat blocks."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from bridge.importers.draft import listed
from bridge.importers.roster.blocks import from_stat_blocks
from bridge.importers.roster.spreadsheet import NO_HEADER, Grid, Header, find_header, from_grids
from bridge.importers.roster.tables import Roster, check_rows
from schemas.errors import Invalid, Limit, Refusal, quoted

SEPARATORS = ",;\t|"
MOST_COLUMNS = 16_384
"""As many as a spreadsheet can have."""
MOST_CELLS, MOST_FILLED_CELLS = 12_000_000, 1_000_000
"""In the rows that hold something. One stray cell far to the right gives every row thousands of empty ones."""
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def from_text(text: str, assumptions: list[str]) -> Roster:
    found = []
    for separator in SEPARATORS:
        if header := find_header(_rows_as_far_as_they_go(text, separator)):
            found.append((header, separator))
    if not any(header.has_hit_points for header, _ in found) and (blocks := from_stat_blocks(text)).tables:
        return blocks
    if not found:
        raise Invalid(
            f"{NO_HEADER} A stat block needs its AC and its hit points or hit dice, or in GURPS its ST, DX and HT."
        )
    header, separator = max(found)
    roster = from_grids({"Row": (_grid(text, separator, header), header)}, assumptions)
    _check_short_rows(roster, assumptions, ends_in_mid_line=text[-1] not in "\r\n")
    return roster


def _grid(text: str, separator: str, header: Header) -> Grid:
    grid, size, filled = {}, 0, 0
    for number, cells in enumerate(_rows(text, separator), start=1):
        if any(cells) or number <= -header.rows_from_top:
            grid[number] = cells
            size, filled = size + len(cells), filled + len(cells) - cells.count("")
            check_rows(len(grid))
            if size > MOST_CELLS or filled > MOST_FILLED_CELLS:
                raise Limit("The file has too many cells to import. Keep only the combatants' rows and columns.")
    return grid


def _rows_as_far_as_they_go(text: str, separator: str) -> Iterator[list[str]]:
    with suppress(Refusal):
        yield from _rows(text, separator, strict=False)


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[list[str]]:
    read = separators = 0

    def lines() -> Iterator[str]:
        """A row is measured before it is split, as its cells take far more memory than its text."""
        nonlocal separators
        for line in LINE.finditer(text):
            separators += line[0].count(separator)
            if separators > 2 * MOST_COLUMNS:  # Some may be inside quotation marks.
                advice = "Check its quotation marks, and put each combatant on a line of its own."
                raise Limit(f"Row {read + 1} has over {MOST_COLUMNS:,} cells. {advice}")
            yield line[0]

    try:
        # Strict reading reports a quote that is never closed, which would otherwise swallow the rows after it.
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=strict):
            read, separators = read + 1, 0
            is_markdown_rule = separator == "|" and not "".join(cells).strip("-: ")
            yield [] if is_markdown_rule else [cell.strip() for cell in cells]
    except csv.Error as error:
        raise Invalid(f"Row {read + 1} cannot be read ({error}). Check its quotation marks.") from None


def _check_short_rows(roster: Roster, assumptions: list[str], *, ends_in_mid_line: bool) -> None:
    """People who type a roster leave off empty cells. A row that alone lacks what the others have was cut off."""
    [(_, headings, rows)] = roster.tables
    short = [row for row in rows if len(row.cells) < len(headings)]
    if len(short) == 1:
        row = short[0]
        place, cells = row.place, row.cells
        others = [other.cells[len(cells)] for other in rows if other is not row]
        if (ends_in_mid_line and row is rows[-1]) or all(cell[:1].isdigit() for cell in others):
            roster.problems.append(
                f"{place} stops before {quoted(headings[len(cells)])}, as if it were cut off."
                " If the rest is meant to be empty, type a comma for each empty cell."
            )
            return
    if short:
        assumptions.append(f"Missing cells are taken as empty in {listed((row.place for row in short), 10)}.")
