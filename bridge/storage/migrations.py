"""Bringing a database to the present format, in one transaction, so that an interruption leaves the old intact."""

import sqlite3
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from bridge.storage.batches import Batches
from bridge.storage.checksums import is_malformed
from bridge.storage.older_formats import UNREADABLE, copy_campaigns
from schemas.errors import Failed

FORMAT = 4
RELEASED_FORMATS = (1, 3)
HIGHEST_LIKELY_FORMAT = 99
"""A higher number is taken for damage, and not for a newer release."""
TOO_DAMAGED = (
    "The data from an earlier Shieldwall is too damaged to convert, and has been left as it is. That version may still "
    "open it: export each campaign there, and import it here with a new --data. Or go back to a backup."
)


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def is_outdated(file: Path) -> bool:
    """Whether opening it would convert it."""
    if file.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as database:  # Opening it says what is wrong.
            return 0 < format_of(database) < FORMAT
    return False


def migrate(database: sqlite3.Connection, batches: Batches) -> None:
    database.execute("BEGIN IMMEDIATE")
    with database:
        found = format_of(database)  # Another process may have got here first.
        if found == 0:
            _create_tables(database)
        elif found in RELEASED_FORMATS:
            try:
                _convert(database, batches, found)
            except (*UNREADABLE, sqlite3.DatabaseError) as error:
                if isinstance(error, UNREADABLE) or is_malformed(error):
                    raise Failed(TOO_DAMAGED) from error
                raise
        elif found < FORMAT:
            raise Failed(f"This data is in format {found}, which no release of Shieldwall has written.")
        database.execute(f"PRAGMA user_version = {FORMAT}")
    if found in RELEASED_FORMATS:
        with suppress(sqlite3.OperationalError):  # It only saves room, and needs room to do so.
            database.execute("VACUUM")


def _create_tables(database: sqlite3.Connection) -> None:
    for statement in files(__package__).joinpath("tables.sql").read_text().split(";"):
        database.execute(statement)


def _convert(database: sqlite3.Connection, batches: Batches, found: int) -> None:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    tables = [name for (name,) in database.execute(query)]
    for table in tables:
        database.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    _create_tables(database)
    copy_campaigns(database, batches, found)
    for table in tables:
        database.execute(f"DROP TABLE old_{table}")
