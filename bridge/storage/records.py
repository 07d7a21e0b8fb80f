"""One campaign's small values, each under a name such as `turn` or `sheet/orc`."""

import sqlite3
from contextlib import suppress
from typing import TypeVar

import msgspec

from bridge.storage.checksums import checked, with_checksum

T = TypeVar("T")

Found = dict[str, bytes | None]
"""Values by name, oldest first. None is one that is damaged."""


class Records:
    def __init__(self, database: sqlite3.Connection, campaign: int) -> None:
        self._execute = database.execute
        self._campaign = campaign

    def read(self, name: str, shape: type[T]) -> T | None:
        """None if it is absent or damaged."""
        return decoded(self._select("AND name = ?", name).get(name), shape)

    def between(self, first: str, last: str) -> Found:
        return self._select("AND name BETWEEN ? AND ?", first, last)

    def of_kind(self, kind: str) -> Found:
        """By the part of each name that follows `kind/`."""
        prefix = f"{kind}/"
        found = self.between(*_names_of(kind))
        return {name.removeprefix(prefix): value for name, value in found.items() if name.startswith(prefix)}

    def count(self, kind: str) -> int:
        query = "SELECT count(*) FROM records WHERE campaign = ? AND name BETWEEN ? AND ?"
        return int(self._execute(query, (self._campaign, *_names_of(kind))).fetchone()[0])

    def damaged(self) -> list[str]:
        return [name for name, value in self._select("").items() if value is None]

    def write(self, name: str, value: bytes) -> None:
        query = "INSERT INTO records VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
        self._execute(query, (self._campaign, name, with_checksum(self._campaign, name, value)))

    def mark_damaged(self, name: str) -> None:
        self._execute("INSERT OR REPLACE INTO records VALUES (NULL, ?, ?, x'')", (self._campaign, name))

    def update(self, name: str, value: bytes) -> None:
        """Does nothing if there is no such record."""
        query = "UPDATE records SET value = ? WHERE campaign = ? AND name = ?"
        self._execute(query, (with_checksum(self._campaign, name, value), self._campaign, name))

    def delete(self, name: str) -> None:
        self._execute("DELETE FROM records WHERE campaign = ? AND name = ?", (self._campaign, name))

    def next_number(self) -> int:
        """The row number that the next new record will have, so no other record has it."""
        return int(self._execute("SELECT coalesce(max(rowid), 0) + 1 FROM records").fetchone()[0])

    def _select(self, condition: str, *values: str) -> Found:
        query = f"SELECT name, value FROM records WHERE campaign = ? {condition} ORDER BY rowid"
        found: Found = {}
        for name, stored in self._execute(query, (self._campaign, *values)):
            record = checked(stored)
            if record is None:
                found[str(name)] = None
            elif record.campaign != self._campaign:
                continue
            elif record.name == name:
                found[name] = record.value
            else:  # It can no longer be found by its name, so it may be out of date.
                found.setdefault(record.name, None)
        return found


def decoded(value: bytes | None, shape: type[T]) -> T | None:
    """A value that was damaged in an older format has been given a checksum as it was, and may fail only here."""
    if value is not None:
        with suppress(ValueError):
            return msgspec.json.decode(value, type=shape)
    return None


def _names_of(kind: str) -> tuple[str, str]:
    """They lie between these two, as `0` is the character after `/`."""
    return f"{kind}/", f"{kind}0"
