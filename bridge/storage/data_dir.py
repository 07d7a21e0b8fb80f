"""The data folder: the database, the host's key, and the lock that a running bridge holds."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import gettempdir
from time import strftime
from typing import NamedTuple

import msgspec
import platformdirs
from msgspec import Struct

from bridge.storage import Journal
from bridge.storage.atomic_write import atomic_write, scratch_folder
from bridge.storage.damage import RESTART, warnings_about
from bridge.storage.migrations import is_outdated
from bridge.storage.salvage import copy_with_log, needs_salvage, salvage
from bridge.storage.tokens import new_token
from schemas.errors import Failed, Invalid


class InUse(Failed):
    """A bridge is serving this data."""


class Address(Struct):
    """Where the command line finds the running bridge."""

    socket: str
    certificate: str | None


class Backup(NamedTuple):
    campaigns: int
    warnings: list[str]


class DataDir:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or platformdirs.user_data_path("shieldwall", appauthor=False)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.database = self.folder / "shieldwall.sqlite3"
        self._key = self.folder / "host.key"
        self._address = self.folder / "running.json"

    def journal(self) -> Journal:
        """Older data is converted and a damaged file is replaced, but never under a bridge that is playing from it."""
        if needs_salvage(self.database):
            with self._alone(f"{self.database} is damaged. {RESTART}"):
                self._replace_damaged_file()
        if not is_outdated(self.database):
            return Journal(self.database)
        with self._alone(
            f"An older Shieldwall is running on {self.folder}. Stop it, so that its data can be converted."
        ):
            return Journal(self.database)

    @contextmanager
    def reading(self) -> Iterator[Journal]:
        """The data at one moment. If it is older or damaged, it is read through a copy, and left as it is."""
        if is_outdated(self.database) or needs_salvage(self.database):
            with scratch_folder(Path(gettempdir())) as scratch, closing(self._copied_to(scratch).journal()) as journal:
                yield journal
        else:
            with closing(Journal(self.database)) as journal, journal.snapshot():
                yield journal

    def back_up(self, folder: Path) -> Backup:
        """Make a new data folder, in the format that this one has, and check all that it holds."""
        if not self.database.exists():
            raise Invalid(f"There are no campaigns in {self.folder}. Check --data.")
        with atomic_write(folder) as unfinished, self._copied_to(unfinished).reading() as journal:
            ledgers = journal.ledgers()
            return Backup(len(ledgers), warnings_about(ledgers))

    @contextmanager
    def locked(self, *, briefly: bool = False) -> Iterator[None]:
        """Be the only one to change the campaigns that exist. The system frees the lock if we die.

        Others wait for one who holds it `briefly`, so that only a bridge is ever found holding it.
        """
        from filelock import FileLock, Timeout

        with FileLock(self.folder / "queue.lock") as queue:
            try:
                held = FileLock(self.folder / "serve.lock").acquire(timeout=0)
            except Timeout:
                raise InUse(
                    f"Shieldwall is already running on {self.folder}. Stop it, or give another --data."
                ) from None
            if not briefly:
                queue.release()
            with held:
                yield

    def host_token(self, *, renew: bool = False) -> str:
        """Kept as it is, for its owner alone to read, so that the link stays the same from one evening to the next."""
        kept = self._key.read_bytes().strip() if self._key.exists() else b""
        if kept and kept.isascii() and not renew:
            return kept.decode()
        token = new_token()
        with open(self._key, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(token)
        return token

    def announce(self, address: Address) -> None:
        self._address.write_bytes(msgspec.json.encode(address))

    def address(self) -> Address:
        return msgspec.json.decode(self._address.read_bytes(), type=Address)

    @contextmanager
    def _alone(self, if_a_bridge_is_running: str) -> Iterator[None]:
        try:
            with self.locked(briefly=True):
                yield
        except InUse:
            raise Failed(if_a_bridge_is_running) from None

    def _copied_to(self, folder: Path) -> "DataDir":
        """A copy of one moment. A running bridge is not held up."""
        copy = DataDir(folder)
        if needs_salvage(self.database):
            salvage(self.database, copy.database)
            _warn(f"Warning: {self.database} is damaged, so only what is sound in it has been read. Check the disk.")
        else:
            with closing(sqlite3.connect(self.database)) as source, closing(sqlite3.connect(copy.database)) as target:
                source.backup(target)
        return copy

    def _replace_damaged_file(self) -> None:
        if not needs_salvage(self.database):
            return  # Another process got here first.
        kept = self.folder / f"damaged-{strftime('%Y-%m-%d-%H%M%S')}.sqlite3"
        with scratch_folder(self.folder) as scratch:
            salvage(self.database, new := scratch / "new")
            copy_with_log(self.database, kept)
            for log in ("wal", "shm"):
                Path(f"{self.database}-{log}").unlink(missing_ok=True)
            new.replace(self.database)
        _warn(
            f"Warning: the database was damaged. What was sound is saved, and the old file is {kept}. Check the disk."
        )
        with closing(Journal(self.database)) as journal:
            for line in warnings_about(journal.ledgers()) or ["Nothing was lost."]:
                _warn(line)


def _warn(line: str) -> None:
    print(line, file=sys.stderr)
