"""Copying all that is sound from a database whose own structure is damaged, into a new one.

All campaigns share SQLite's header, schema, pages and indexes. None of those is trusted here: each value says whose it
is and what it is. What cannot be read is marked as damaged, so that its campaign tells of the loss in the usual way.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from bridge.storage.blocks import Span, departures_flag, opened
from bridge.storage.checksums import checked
from bridge.storage.database import CAMPAIGN_TABLES, Journal, connect
from bridge.storage.ledger import IDENTITY_COPIES, Identity
from bridge.storage.migrations import FORMAT, HIGHEST_LIKELY_FORMAT, format_of
from bridge.storage.pages import PAGE_BYTES, last_columns
from bridge.storage.receipts import is_sound
from bridge.storage.records import Records
from schemas.errors import Failed

WRITE_VERSION, PAGE_COUNT = 18, slice(28, 32)
"""Places in SQLite's header."""
UNREADABLE = (sqlite3.Error, UnicodeDecodeError)
"""The second is an error whose message quotes the damage."""
NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PERM", "SQLITE_READONLY")

Row = tuple[Any, ...]


def needs_salvage(file: Path) -> bool:
    """Whether SQLite's own structure is damaged. One that is plainly in another format is not looked into."""
    if not (file.exists() and file.stat().st_size):
        return False
    try:
        with closing(connect(file)) as database, closing(Journal()) as empty:
            found, has_its_tables = format_of(database), _schema(database) >= _schema(empty.database)
            if found != FORMAT:
                return has_its_tables and not 0 < found <= HIGHEST_LIKELY_FORMAT
            is_intact = has_its_tables and _is_intact(database)
    except UNREADABLE as error:
        return _is_damage(error)
    with file.open("rb") as header:
        return not is_intact or header.read(100)[WRITE_VERSION] > 2  # SQLite would refuse every write.


def salvage(damaged: Path, new: Path) -> None:
    """The damaged file is only copied."""
    Journal(new).close()
    copy_with_log(damaged, copy := new.with_name("damaged"))
    _replace_first_page(copy, like=new)
    with closing(connect(copy)) as source, closing(Journal(new)) as journal, journal.transaction():
        _Salvage(source, copy, journal).copy_all()
        records = journal.database.execute("SELECT value FROM records")
        if not any(checked(stored) for (stored,) in records):  # An older format has no checksums, so it ends here.
            raise Failed(f"{damaged} cannot be opened: it is damaged, or is no database. Go back to a backup.")
    copy.unlink()


def copy_with_log(file: Path, copy: Path) -> None:
    """Byte for byte, with the write-ahead log that holds its latest commits."""
    shutil.copyfile(file, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{file}-wal", f"{copy}-wal")


def _replace_first_page(file: Path, like: Path) -> None:
    """It holds the header and the schema, and every database in this format has its tables start on the same pages."""
    page = bytearray(like.read_bytes()[:PAGE_BYTES])
    page[PAGE_COUNT] = bytes(4)  # SQLite then goes by the size of the file.
    for _ in ("so that the log can be read", "and over any copy of it that the log held"):
        with file.open("r+b") as start:
            start.write(page)
        with suppress(*UNREADABLE), closing(connect(file)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _schema(database: sqlite3.Connection) -> set[Row]:
    return {*database.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")}


def _is_intact(database: sqlite3.Connection, table: str | None = None) -> bool:
    """One table with its indexes, or else the whole file."""
    check = f"PRAGMA integrity_check({table})" if table else "PRAGMA integrity_check"
    try:
        return bool(database.execute(check).fetchone()[0] == "ok")
    except UNREADABLE as error:
        if _is_damage(error):
            return False
        raise


def _is_damage(error: Exception) -> bool:
    """A busy, full or failing disk says nothing of the file."""
    return not getattr(error, "sqlite_errorname", "").startswith(NOT_DAMAGE)


def _table_of(name: str) -> str:
    """Where a value with this name belongs."""
    return "batches" if name == "batch" else "blocks" if name[0].isdigit() else "records"


class _Salvage:
    def __init__(self, source: sqlite3.Connection, file: Path, journal: Journal) -> None:
        self._source = source
        self._file = file
        self._journal = journal
        self._execute = journal.database.execute

    def copy_all(self) -> None:
        self._copy_records()
        self._copy_campaigns()
        self._copy_blocks()
        self._copy_batches()
        self._copy_receipts()
        self._mark_unlisted_records()
        self._drop_rows_of_no_campaign()

    def _copy_records(self) -> None:
        """The table and its index each list them, so one that either has lost is known to be lost."""
        listed = self._scan("SELECT rowid, campaign, name FROM records", "campaign", "name")
        places = {number: (campaign, name) for number, campaign, name in listed}
        for number, stored, *columns in self._rows("records", "value, campaign, name"):
            if not (record := checked(stored)):
                places.setdefault(number, tuple(columns))
                continue
            place = record.campaign, record.name
            if places.pop(number, place) != place and record.name.startswith("sheet/"):
                stored = b""  # It could not be found by its name, so it may be out of date. The log has it too.
            self._execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (number, *place, stored))
        for number, place in places.items():
            self._execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?, x'')", (number, *place))

    def _copy_campaigns(self) -> None:
        ids: dict[int, str] = dict(self._scan("SELECT key, id FROM campaigns NOT INDEXED", "key"))
        for (key,) in self._execute("SELECT DISTINCT campaign FROM records").fetchall():
            records = Records(self._journal.database, key)
            identity = next(filter(None, (records.read(copy, Identity) for copy in IDENTITY_COPIES)), None)
            if campaign := identity.id if identity else ids.get(key):
                self._execute("INSERT OR IGNORE INTO campaigns VALUES (?, ?)", (key, campaign))
        if _is_intact(self._source, "campaigns"):  # One with no record left is still listed, as damaged.
            self._journal.database.executemany("INSERT OR IGNORE INTO campaigns VALUES (?, ?)", ids.items())

    def _copy_blocks(self) -> None:
        for _, stored in self._rows("blocks", "entries"):
            if block := checked(stored):
                entries = opened(block.value)
                row = block.campaign, entries[-1].seq, departures_flag(entries), stored
                self._execute("INSERT OR IGNORE INTO blocks VALUES (?, ?, ?, ?)", row)
        listed = self._scan("SELECT campaign, last FROM blocks", "campaign", "last")
        for ledger in self._journal.ledgers():
            if "span" in ledger.records.damaged():  # Only the index now knows whether its last blocks are missing.
                ends = [last for campaign, last in listed if campaign == ledger.key and isinstance(last, int)]
                ledger.extend_span(Span(1, max(ends, default=0)))

    def _copy_batches(self) -> None:
        for _, stored, *columns in self._rows("batches", "entries, campaign, last"):
            batch = checked(stored)
            row = (batch.campaign, opened(batch.value)[-1].seq, stored) if batch else (*columns, b"")
            self._execute("INSERT OR IGNORE INTO batches VALUES (NULL, ?, ?, ?)", row)
        if not _is_intact(self._source, "batches"):  # It has no index to tell whether rows are missing, or whose.
            for ledger in self._journal.ledgers():
                ledger.records.mark_damaged("latest-entries")

    def _copy_receipts(self) -> None:
        rows = self._scan("SELECT * FROM receipts", "campaign", "sender", "id")
        sound = [*filter(is_sound, rows)]
        self._journal.database.executemany("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, ?, ?, ?)", sound)
        if len(sound) < len(rows) or not _is_intact(self._source, "receipts"):
            for ledger in self._journal.ledgers():
                ledger.save_receipts_from_entries()

    def _mark_unlisted_records(self) -> None:
        """With gaps in both the table and its index, as in a file that is cut short, a loss may leave no trace."""
        for listing in ("NOT INDEXED", "ORDER BY campaign, name"):
            with suppress(*UNREADABLE, MemoryError):
                self._source.execute(f"SELECT campaign, name FROM records {listing}").fetchall()
                return
        for ledger in self._journal.ledgers():
            ledger.records.mark_damaged("unlisted")

    def _drop_rows_of_no_campaign(self) -> None:
        """A new campaign could be given that key, and the rows with it."""
        for table in (*CAMPAIGN_TABLES, "batches"):
            self._execute(f"DELETE FROM {table} WHERE campaign NOT IN (SELECT key FROM campaigns)")

    def _rows(self, table: str, columns: str) -> list[Row]:
        """In order. Each has its number and then the columns, or only the first if it is from a page and sound."""
        rows = {row[0]: row for row in self._scan(f"SELECT rowid, {columns} FROM {table} NOT INDEXED", "rowid")}
        if not _is_intact(self._source, table):
            rows |= {number: (number, stored) for found_in, number, stored in self._from_pages if found_in == table}
        return [rows[number] for number in sorted(rows)]

    @cached_property
    def _from_pages(self) -> list[tuple[str, int, bytes]]:
        values = ((number, stored, checked(stored)) for number, stored in last_columns(self._file.read_bytes()))
        return [(_table_of(value.name), number, stored) for number, stored, value in values if value]

    def _scan(self, select: str, *order: str) -> set[Row]:
        """From both ends, as SQLite stops at a damaged page."""
        rows = set[Row]()
        for direction in ("ASC", "DESC"):
            with suppress(*UNREADABLE, MemoryError):
                rows.update(self._source.execute(f"{select} ORDER BY {', '.join(f'{by} {direction}' for by in order)}"))
        return rows
