"""A roster saved from a spreadsheet: a header somewhere near the top, and then a combatant a row."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bridge.importers.draft import Draft, listed, located
from bridge.importers.roster.columns import Column, column_for
from bridge.importers.roster.entry import drafted
from bridge.importers.roster.spelling import NO, YES, is_blank, key
from engine.rulebook import Rulebook
from schemas.errors import Invalid, Refusal, quoted
from schemas.setup import Settings

SEPARATORS = ",;\t|"
MOST_ROWS_ABOVE_HEADER = 50
TOTALS = ("total", "totals", "grandtotal", "subtotal")


class Spreadsheet:
    def __init__(self, text: str) -> None:
        separator, self._header_row = _find_header(text)
        (_, self._header), *rows = islice(_rows(text, separator), self._header_row - 1, None)
        self._rows = [(row, cells) for row, cells in rows if any(cells) and cells != self._header]
        self.system = self._named_system()

    def drafts(self, book: Rulebook, assumptions: list[str]) -> list[Draft]:
        with located(f"Row {self._header_row}"):
            columns = self._columns(book)
        used = {index for _, cells in self._rows for index, cell in enumerate(cells) if cell}
        if unread := [index for index in range(len(self._header)) if index in used and index not in columns]:
            names = listed(
                quoted(self._header[index]) if self._header[index] else f"number {index + 1}" for index in unread
            )
            assumptions.append(f"Columns that {book.system.id} has no use for are left out: {names}.")
        width = max(index for index, heading in enumerate(self._header, start=1) if heading)
        drafts = []
        for row, cells in self._rows:
            if key(next(filter(None, cells))) in TOTALS:
                assumptions.append(f"Row {row} is a total, so it is left out.")
                continue
            if any(cells[width:]):
                raise Invalid(f"Row {row} has more cells than the header. Add a heading, or put quotes round a comma.")
            entry = _entry({column: cells[index] for index, column in columns.items() if index < len(cells)})
            drafts.append(drafted(entry, f"Row {row}", book, assumptions))
        return drafts

    def _named_system(self) -> str | None:
        indexes = [index for index, heading in enumerate(self._header) if key(heading) == "system"]
        named = {
            cell.lower() for index in indexes for _, cells in self._rows for cell in cells[index : index + 1] if cell
        }
        if len(named) > 1:
            raise Invalid(f"A roster is for one system, and this one names {listed(map(quoted, sorted(named)))}.")
        return named.pop() if named else None

    def _columns(self, book: Rulebook) -> dict[int, Column]:
        indexes: dict[Column, int] = {}
        for index, heading in enumerate(self._header):
            if column := column_for(heading, book.system.combatant):
                if column in indexes:
                    both = f"{quoted(self._header[indexes[column]])} and {quoted(heading)}"
                    raise Invalid(f"The columns {both} mean the same. Rename or delete one.")
                indexes[column] = index
        return {index: column for column, index in indexes.items()}


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Rows numbered as the spreadsheet numbers them."""
    # Strict reading reports a quote that is never closed, which would otherwise swallow the rows after it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    row = 0
    try:
        for row, cells in enumerate(reader, start=1):
            yield row, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise Invalid(f"Row {row + 1} cannot be read ({error}). Check its quotation marks.") from None


def _find_header(text: str) -> tuple[str, int]:
    """The separator and row that show the columns which every roster needs: who it is, and hit points."""
    found = []
    for separator in SEPARATORS:
        with suppress(Refusal):
            for row, cells in islice(_rows(text, separator, strict=False), MOST_ROWS_ABOVE_HEADER + 1):
                keys = set(map(key, cells))
                if keys & {"name", "id"}:
                    found.append((bool(keys & {"hp", "maxhp"}), len(keys), -row, separator))
    if not found:
        raise Invalid("No row is a header with a Name column. Put one, such as Name,HP,Shield, above the combatants.")
    *_, row, separator = max(found)
    return separator, -row


def _entry(cells: dict[Column, str]) -> Settings:
    """A row's cells, nested as they would be in a TOML or JSON roster."""
    entry: Settings = {}
    items: dict[tuple[str, int], Settings] = {}
    for column, cell in cells.items():
        if column.part is None:
            entry[column.field] = cell
        elif cell:
            items.setdefault((column.part, column.number or 0), {})[column.field] = cell
    entry.pop("system", None)
    for (part, number), item in sorted(items.items()):
        answer = item.get("name", "").casefold()
        if (
            answer in NO
            or (answer and is_blank(answer))
            or all(is_blank(cell) or key(cell) in NO for cell in item.values())
        ):
            continue
        if answer in YES:
            del item["name"]
        entry[part] = [*entry.get(part, ()), item] if number else item
    return entry
