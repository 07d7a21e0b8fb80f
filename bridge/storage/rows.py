"""The rows of a journal that holds one campaign, for keeping them somewhere other than in SQLite's file."""

from collections.abc import Iterable
from typing import NamedTuple

from bridge.storage.database import Journal
from bridge.storage.ledger import Ledger

ONLY_CAMPAIGN = 1
TABLES = {
    "records": (("name",), "value"),
    "batches": (("last",), "entries"),
    "blocks": (("last", "departures"), "entries"),
}
"""Each with its plain columns, and the one that holds the value."""


class Row(NamedTuple):
    table: str
    number: int
    columns: tuple[object, ...]

    def value_in(self, journal: Journal) -> bytes:
        query = f"SELECT {TABLES[self.table][1]} FROM {self.table} WHERE rowid = ?"
        return bytes(journal.database.execute(query, (self.number,)).fetchone()[0])


def rows_of(journal: Journal) -> dict[Row, bytes | None]:
    """Each with its value, if that can change. A batch's and a block's never do."""
    rows: dict[Row, bytes | None] = {}
    for table, (columns, _) in TABLES.items():
        query = f"SELECT rowid, {'value' if table == 'records' else 'NULL'}, {', '.join(columns)} FROM {table}"
        rows |= {Row(table, row[0], row[2:]): row[1] for row in journal.database.execute(query)}
    return rows


def restore_rows(journal: Journal, rows: Iterable[tuple[Row | None, bytes]]) -> Ledger:
    """Fill an empty journal. A row of None is one whose place is damaged."""
    database, all_fit = journal.database, True
    for row, value in rows:
        all_fit &= row is not None and _insert(journal, row, value)
    database.execute("INSERT INTO campaigns VALUES (?, '')", (ONLY_CAMPAIGN,))
    (ledger,) = journal.ledgers()
    database.execute("UPDATE campaigns SET id = ?", (ledger.identity().id,))
    if not all_fit:
        ledger.records.mark_damaged("unknown")
    ledger.save_receipts_from_entries()
    return ledger


def _insert(journal: Journal, row: Row, value: bytes) -> bool:
    columns, value_column = TABLES.get(row.table, ((), ""))
    if not columns or len(columns) != len(row.columns):
        return False
    names = ("rowid", "campaign", *columns, value_column)
    query = f"INSERT OR IGNORE INTO {row.table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    return journal.database.execute(query, (row.number, ONLY_CAMPAIGN, *row.columns, value)).rowcount == 1
