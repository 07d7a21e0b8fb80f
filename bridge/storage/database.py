"""The database: its format, its transactions, and the list of campaigns."""

import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path

from bridge.storage.batches import Batches
from bridge.storage.ledger import Identity, Ledger
from bridge.storage.migrations import FORMAT, format_of, migrate
from schemas.errors import Failed
from schemas.host import CampaignSummary
from schemas.setup import Setup

LONGEST_IMPORT_SECONDS = 86_400
CAMPAIGN_TABLES = ("records", "blocks", "receipts")


def connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None)
    database.text_factory = partial(str, encoding="utf-8", errors="replace")  # It may be damaged.
    return database


class Journal:
    """Writes gather in one transaction until `commit`, so that many commands share one trip to the disk."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path, nothing is stored."""
        self._path = path
        self._log_file: int | None = None
        try:
            self.database = connect(path or ":memory:")
            self._batches = Batches(self.database)
            self._prepare()
            self._data_version = self._read_data_version()
        except (sqlite3.Error, UnicodeDecodeError) as error:  # The second is a message that quotes damage.
            raise Failed(f"{path} cannot be opened: {error}.") from None

    @property
    def rows_written(self) -> int:
        return self.database.total_changes + self._batches.appended

    def begin(self) -> None:
        if not self.database.in_transaction:
            self.database.execute("BEGIN IMMEDIATE")
            self._notice_other_writers()

    def commit(self) -> None:
        self._batches.save()
        self.database.commit()

    def rollback(self) -> None:
        self.database.rollback()
        self._batches.forget()

    def defer_syncs(self, sync_file: Callable[[int], None]) -> None:
        """From now on `commit` does not wait for the disk, and is safe from a power cut only after the next `sync`."""
        self.database.execute("PRAGMA synchronous = NORMAL")
        # Each blow rewrites the same few pages, so rarer checkpoints copy less, and hold up fewer blows.
        self.database.execute("PRAGMA wal_autocheckpoint = 4000")
        format_of(self.database)  # Any reading makes the write-ahead log.
        self._sync_file = sync_file
        self._log_file = os.open(f"{self._path}-wal", os.O_RDWR)

    def sync(self) -> None:
        """Wait until every commit so far is on the disk. It may be called from another thread."""
        if self._log_file is not None:
            self._sync_file(self._log_file)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is stored, or none."""
        self.begin()
        try:
            yield
            self.commit()
        except BaseException:
            self.rollback()
            raise
        self.sync()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read everything as it was at one moment, while a running bridge writes on."""
        self.database.execute("BEGIN")
        with self.database:
            self._notice_other_writers()
            yield

    def for_another_thread(self, ledger: Ledger) -> AbstractContextManager[Ledger]:
        """The same campaign, to read while nothing changes it. Commit first, and enter it in that thread."""
        recent = self._batches.recent[ledger.key]

        @contextmanager
        def reading() -> Iterator[Ledger]:
            with closing(connect(str(self._path))) as database:
                yield Ledger(database, Batches(database, known={ledger.key: recent}), ledger.key)

        return reading()

    def make_way(self, seconds: float) -> None:
        """Between two of many transactions, leave a running bridge twice as long as the last one took to get in."""
        if self._path:
            time.sleep(2 * seconds)

    def close(self) -> None:
        if self._log_file is not None:
            os.close(self._log_file)
        self.database.close()

    def ledger(self, campaign: str) -> Ledger | None:
        row = self.database.execute("SELECT key FROM campaigns WHERE id = ?", (campaign,)).fetchone()
        ledger = self._ledger(row[0]) if row else None
        return ledger if ledger and not ledger.importing_since() else None

    def ledgers(self) -> list[Ledger]:
        """The newest first."""
        self._notice_other_writers()
        return [ledger for ledger in self._all_ledgers() if not ledger.importing_since()]

    def campaigns(self) -> list[CampaignSummary]:
        return [ledger.summary() for ledger in self.ledgers()]

    def create(self, name: str, setup: Setup, campaign_id: str | None = None) -> Ledger:
        identity = Identity(campaign_id or secrets.token_hex(6), name, int(time.time()), setup)
        added = self.database.execute("INSERT INTO campaigns (id) VALUES (?)", (identity.id,))
        ledger = self._ledger(added.lastrowid or 0)
        ledger.set_identity(identity)
        return ledger

    def delete_abandoned_imports(self) -> None:
        for ledger in self._all_ledgers():
            began = ledger.importing_since()
            if began and began < time.time() - LONGEST_IMPORT_SECONDS:
                self.delete(ledger)

    def pack_all(self) -> None:
        for ledger in self._all_ledgers():
            if ledger.key in self._batches.recent:
                ledger.pack()

    def delete(self, ledger: Ledger) -> None:
        self._batches.release(ledger.key)
        for table in CAMPAIGN_TABLES:
            self.database.execute(f"DELETE FROM {table} WHERE campaign = ?", (ledger.key,))
        self.database.execute("DELETE FROM campaigns WHERE key = ?", (ledger.key,))

    def shrink(self) -> None:
        """Give the space of what has been deleted back to the disk. Call it outside a transaction."""
        self.database.executescript("PRAGMA incremental_vacuum")
        # The checkpoint would wait for an export or a backup to end, and every table with it. A later one will do.
        with closing(sqlite3.connect(self._path or ":memory:", timeout=0)) as impatient:
            impatient.execute("PRAGMA fullfsync = ON")
            impatient.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _all_ledgers(self) -> list[Ledger]:
        keys = self.database.execute("SELECT key FROM campaigns ORDER BY key DESC").fetchall()
        return [self._ledger(key) for (key,) in keys]

    def _ledger(self, key: int) -> Ledger:
        return Ledger(self.database, self._batches, key)

    def _notice_other_writers(self) -> None:
        if (now := self._read_data_version()) != self._data_version:
            self._data_version = now
            self._batches.forget()

    def _read_data_version(self) -> int:
        """It changes when another connection commits."""
        return int(self.database.execute("PRAGMA data_version").fetchone()[0])

    def _prepare(self) -> None:
        if (found := format_of(self.database)) > FORMAT:
            raise Failed(f"This data is from a newer Shieldwall (format {found}; this one reads {FORMAT}). Upgrade.")
        if found < FORMAT:
            self.database.execute("PRAGMA auto_vacuum = INCREMENTAL")  # It lets `shrink` give space back.
        self.database.execute("PRAGMA journal_mode = WAL")
        self.database.execute("PRAGMA synchronous = FULL")
        self.database.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it.
        self.database.execute("PRAGMA secure_delete = FAST")  # Some builds would blank each page that packing frees.
        # Before SQLite 3.51.3, two processes that checkpoint at once can damage the file. So only a bridge does, and
        # whoever closes it last.
        self.database.execute("PRAGMA wal_autocheckpoint = 0")
        if found < FORMAT:
            migrate(self.database, self._batches)
