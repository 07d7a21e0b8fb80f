"""Each campaign's latest entries, which are in no block yet.

A commit adds one row to `batches` for each campaign that has new entries. The rows are read once, and kept in memory.
They are deleted when their entries are packed into a block.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bridge.storage.blocks import BLOCK_ENTRIES, StoredEntry, opened, packed, packed_span, sheets_in
from bridge.storage.checksums import checked, with_checksum
from schemas.plays import CommandId


@dataclass(slots=True)
class Recent:
    """One campaign's latest entries, and what follows from them."""

    entries: list[StoredEntry] = field(default_factory=list)
    last: int = 0
    """The number of the latest, even if that one is lost. It is 0 if there are none."""
    size: int = 0
    sheets: dict[str, bytes] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)
    receipts: dict[tuple[str, CommandId], tuple[int, int | None]] = field(default_factory=dict)
    """An entry's number and a checksum, by sender and id."""
    highest_ids: dict[tuple[str, type], Any] = field(default_factory=dict)
    """Among the older receipts, each sender's highest number and highest text, once it has been looked up."""

    def add(self, entry: StoredEntry, sheets: Mapping[str, bytes]) -> None:
        self.entries.append(entry)
        self.last = entry.seq
        self.size += entry.size
        self.sheets.update(sheets)
        for cause in entry.causes:
            self.receipts[cause.sender, cause.id] = entry.seq, cause.checksum


class Batches:
    def __init__(self, database: sqlite3.Connection, known: Mapping[int, Recent] | None = None) -> None:
        """With `known`, it is for those campaigns alone, and reads nothing."""
        self.appended = 0
        """How many entries there have been, whether or not they were kept."""
        self._database = database
        self._recent = defaultdict(Recent, known) if known else None
        self._unsaved: dict[int, list[StoredEntry]] = {}

    def forget(self) -> None:
        """What is in memory may have been rolled back, or overtaken by another process."""
        self._recent, self._unsaved = None, {}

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
        for campaign, entries in self._unsaved.items():
            row = (campaign, entries[-1].seq, with_checksum(campaign, "batch", packed(entries)))
            added = self._database.execute("INSERT INTO batches VALUES (NULL, ?, ?, ?)", row)
            self.recent[campaign].rows.append(added.lastrowid or 0)
        self._unsaved = {}

    def release(self, campaign: int) -> None:
        """Its recent entries are in a block now, or it is being deleted."""
        self._unsaved.pop(campaign, None)
        rows = self.recent.pop(campaign, Recent()).rows
        self._database.executemany("DELETE FROM batches WHERE key = ?", [(key,) for key in rows])

    def _read(self) -> defaultdict[int, Recent]:
        by_campaign = defaultdict[int, Recent](Recent)
        sound, damaged_last = defaultdict[int, list[StoredEntry]](list), dict[int, Any]()
        query = "SELECT key, campaign, last, entries FROM batches ORDER BY key"
        for key, campaign, last, stored in self._database.execute(query):
            batch = checked(stored)
            by_campaign[batch.campaign if batch else campaign].rows.append(key)
            if batch:
                sound[batch.campaign] += opened(batch.value)
                damaged_last.pop(batch.campaign, None)
            else:
                damaged_last[campaign] = last
        for campaign, entries in sound.items():
            for entry in sorted(entries, key=lambda entry: entry.seq):
                by_campaign[campaign].add(entry, sheets_in(entry.gm))
        # Clients have seen the numbers of the lost entries, so those must not be used again.
        for campaign, last in damaged_last.items():
            before = by_campaign[campaign].last or packed_span(self._database, campaign).last
            is_likely = isinstance(last, int) and before < last <= before + BLOCK_ENTRIES
            by_campaign[campaign].last = last if is_likely else before + 1
        return by_campaign
