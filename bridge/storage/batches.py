"""The latest entries of every campaign, which are in no block yet.

A commit writes all its new entries as one compressed row of `batches`, whichever campaigns they are from. Those rows
are read once, and kept in memory. A row is deleted when all its entries have been packed into blocks.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bridge.storage.blocks import StoredEntry, compressed, decompressed, sheets_in
from schemas.plays import CommandId

Batch = dict[int, list[StoredEntry]]
"""Entries by their campaign's key."""

_read_batch = msgspec.msgpack.Decoder(Batch).decode


@dataclass(slots=True)
class Recent:
    """One campaign's latest entries, and what follows from them."""

    entries: list[StoredEntry] = field(default_factory=list)
    size: int = 0
    sheets: dict[str, bytes] = field(default_factory=dict)
    receipts: dict[tuple[str, CommandId], tuple[int, int | None]] = field(default_factory=dict)
    """An entry's number and a checksum, by sender and id."""
    batches: list[int] = field(default_factory=list)
    """The rows that hold the entries."""
    highest_ids: dict[tuple[str, type], Any] = field(default_factory=dict)
    """Among the older receipts, each sender's highest number and highest text, once it has been looked up."""

    def add(self, entry: StoredEntry, sheets: Mapping[str, bytes]) -> None:
        self.entries.append(entry)
        self.size += entry.size
        self.sheets.update(sheets)
        for cause in entry.causes:
            self.receipts[cause.sender, cause.id] = entry.seq, cause.checksum


class Batches:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.appended = 0
        """How many entries there have been, whether or not they were kept."""
        self._execute = database.execute
        self.forget()

    def forget(self) -> None:
        """What is in memory may have been rolled back, or overtaken by another process."""
        self._recent: defaultdict[int, Recent] | None = None
        self._unsaved: Batch = {}
        self._needed_by: dict[int, int] = {}
        """For each row, how many campaigns have yet to pack their entries in it."""

    @property
    def recent(self) -> defaultdict[int, Recent]:
        """By campaign."""
        if self._recent is None:
            self._recent = self._read()
        return self._recent

    def append(self, campaign: int, entry: StoredEntry, sheets: Mapping[str, bytes]) -> None:
        self.recent[campaign].add(entry, sheets)
        self._unsaved.setdefault(campaign, []).append(entry)
        self.appended += 1

    def receipts_changed(self, campaign: int) -> None:
        if self._recent and campaign in self._recent:
            self._recent[campaign].highest_ids.clear()

    def save(self) -> None:
        """Call it before every commit."""
        if batch := self._unsaved:
            key = self._execute("INSERT INTO batches (entries) VALUES (?)", (compressed(batch),)).lastrowid or 0
            self._unsaved, self._needed_by[key], recent = {}, len(batch), self.recent
            for campaign in batch:
                recent[campaign].batches.append(key)

    def release(self, campaign: int) -> None:
        """Its recent entries are in a block now."""
        self._unsaved.pop(campaign, None)
        for key in self.recent.pop(campaign).batches:
            self._needed_by[key] -= 1
            if not self._needed_by[key]:
                del self._needed_by[key]
                self._execute("DELETE FROM batches WHERE key = ?", (key,))

    def last_packed(self, campaign: int) -> int:
        """The number of the last entry that is in a block."""
        query = "SELECT coalesce(max(last), 0) FROM blocks WHERE campaign = ?"
        return int(self._execute(query, (campaign,)).fetchone()[0])

    def _read(self) -> defaultdict[int, Recent]:
        recent, self._needed_by = defaultdict[int, Recent](Recent), {}
        packed: dict[int, int] = {}
        for key, row in self._execute("SELECT key, entries FROM batches ORDER BY key"):
            for campaign, entries in _read_batch(decompressed(row)).items():
                if campaign not in packed:
                    packed[campaign] = self.last_packed(campaign)
                if entries[0].seq > packed[campaign]:
                    self._needed_by[key] = self._needed_by.get(key, 0) + 1
                    recent[campaign].batches.append(key)
                    for entry in entries:
                        recent[campaign].add(entry, sheets_in(entry.gm))
        return recent
