"""One campaign's entries, and the sheets and receipts that follow from them.

A new entry goes into its commit's batch, and a blow writes nothing else. Every so often the latest entries are packed
into a block, and only then are the sheets and receipts that they imply written out.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bridge.storage.batches import Batches, Recent
from bridge.storage.blocks import BLOCK_BYTES, BLOCK_ENTRIES, Block, StoredEntry, as_block, opened
from schemas.journal import Cause
from schemas.plays import CommandId

SAVE_RECEIPT = "INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?, ?)"


class Receipt(NamedTuple):
    seq: int | None
    """The entry that the command came to. One that changed nothing has none."""
    checksum: int | None


class Entries:
    def __init__(self, database: sqlite3.Connection, batches: Batches, key: int) -> None:
        self.key = key
        self._database = database
        self._execute = database.execute
        self._batches = batches

    def append(self, entry: StoredEntry, sheets: Mapping[str, bytes]) -> None:
        """`sheets` are the new ones in its GM's copy."""
        recent = self._recent()
        if len(recent.entries) >= BLOCK_ENTRIES or recent.size >= BLOCK_BYTES:
            self.pack()
        self._batches.append(self.key, entry, sheets)

    def pack(self) -> None:
        recent, key = self._recent(), self.key
        if recent.entries:
            self.save_block(as_block(recent.entries))
            sheets = [(sheet, key, who) for who, sheet in recent.sheets.items() if sheet != b"null"]
            self._database.executemany("UPDATE sheets SET sheet = ? WHERE campaign = ? AND id = ?", sheets)
            receipts = [(key, *cause, *receipt) for cause, receipt in recent.receipts.items()]
            self._database.executemany(SAVE_RECEIPT, receipts)
        self._batches.release(key)

    def save_block(self, block: Block) -> None:
        self._execute("INSERT INTO blocks VALUES (?, ?, ?, ?, ?)", (self.key, *block[:-1]))
        for seq, by in block.undone.items():
            self.mark_undone([seq], by)

    def sheets(self) -> dict[str, bytes]:
        newer = self._recent().sheets
        rows = self._execute("SELECT id, sheet FROM sheets WHERE campaign = ? ORDER BY rowid", (self.key,))
        return {who: newer.get(who, sheet) for who, sheet in rows}

    def first_seq(self) -> int:
        """A campaign that was kept with a tabletop's world has only its later entries."""
        row = self._execute("SELECT first FROM blocks WHERE campaign = ? ORDER BY last LIMIT 1", (self.key,)).fetchone()
        recent = self._recent().entries
        return int(row[0]) if row else recent[0].seq if recent else 1

    def last_seq(self) -> int:
        recent = self._recent().entries
        return recent[-1].seq if recent else self._batches.last_packed(self.key)

    def entry(self, seq: int) -> StoredEntry | None:
        return next((entry for entry in self.entries_after(seq - 1, 1) if entry.seq == seq), None)

    def entries_after(self, seq: int, limit: int = 2**53) -> Iterator[StoredEntry]:
        """Those numbered from `seq + 1` to `seq + limit`."""
        key, last = self.key, seq + limit
        query = "SELECT last, entries FROM blocks WHERE campaign = ? AND last > ? ORDER BY last LIMIT 1"
        while seq < last and (block := self._execute(query, (key, seq)).fetchone()):
            yield from self._marked([entry for entry in opened(block[1]) if seq < entry.seq <= last])
            seq = block[0]
        yield from self._marked([entry for entry in self._recent().entries if seq < entry.seq <= last])

    def entries_with_departures(self) -> Iterator[StoredEntry]:
        blocks = self._execute(
            "SELECT entries FROM blocks WHERE campaign = ? AND departures ORDER BY last", (self.key,)
        )
        for (block,) in blocks:
            yield from (entry for entry in opened(block) if entry.departures)
        yield from (entry for entry in self._recent().entries if entry.departures)

    def latest_undoable(self) -> StoredEntry | None:
        first, last, step = self.first_seq(), self.last_seq(), 1
        while last >= first:
            for entry in reversed([*self.entries_after(last - step, step)]):
                if entry.undoable and not entry.undone_by:
                    return entry
            last, step = last - step, min(4 * step, BLOCK_ENTRIES)
        return None

    def mark_undone(self, seqs: Iterable[int], by: int | None) -> None:
        """With None, they stand again."""
        for seq in seqs:
            if by:
                self._execute("INSERT OR REPLACE INTO undone VALUES (?, ?, ?)", (self.key, seq, by))
            else:
                self._execute("DELETE FROM undone WHERE campaign = ? AND seq = ?", (self.key, seq))

    def find_receipt(self, cause: Cause) -> Receipt | None:
        """What came of the command with this id, if one has been seen."""
        recent, sender = self._recent(), cause.sender
        if receipt := recent.receipts.get((sender, cause.id)):
            return Receipt(*receipt)
        if (kind := (sender, type(cause.id))) not in recent.highest_ids:
            recent.highest_ids[kind] = self._highest_id(*kind)
        if (highest := recent.highest_ids[kind]) is None or cause.id > highest:
            return None  # Most clients count upwards, and are spared the search.
        query = "SELECT seq, checksum FROM receipts WHERE campaign = ? AND sender = ? AND id = ?"
        row = self._execute(query, (self.key, sender, cause.id)).fetchone()
        return row and Receipt(*row)

    def receipts(self, after: int) -> list[tuple[Cause, int | None]]:
        """Those of the commands that came to later entries, or all of them if `after` is 0."""
        if after:
            return [(cause, entry.seq) for entry in self.entries_after(after) for cause in entry.causes]
        newer = self._recent().receipts
        rows = self._execute("SELECT sender, id, seq, checksum FROM receipts WHERE campaign = ?", (self.key,))
        every = [
            *(row for row in rows if row[:2] not in newer),
            *((*cause, *receipt) for cause, receipt in newer.items()),
        ]
        every.sort(key=lambda row: (row[0], isinstance(row[1], str), row[1]))
        return [(Cause(sender, command, checksum), seq) for sender, command, seq, checksum in every]

    def save_receipts(self, receipts: Iterable[tuple[Cause, int | None]]) -> None:
        """For commands whose entry, if they have one, is not being appended."""
        rows = [(self.key, cause.sender, cause.id, seq, cause.checksum) for cause, seq in receipts]
        self._database.executemany(SAVE_RECEIPT, rows)
        self._batches.receipts_changed(self.key)

    def _highest_id(self, sender: str, kind: type[CommandId]) -> CommandId | None:
        """SQLite puts every number before any text."""
        query = (
            f"SELECT max(id) FROM receipts WHERE campaign = ? AND sender = ? AND id {'>=' if kind is str else '<'} ''"
        )
        highest: CommandId | None = self._execute(query, (self.key, sender)).fetchone()[0]
        return highest

    def _recent(self) -> Recent:
        return self._batches.recent[self.key]

    def _marked(self, entries: list[StoredEntry]) -> list[StoredEntry]:
        if not entries:
            return entries
        query = "SELECT seq, undone_by FROM undone WHERE campaign = ? AND seq BETWEEN ? AND ?"
        undone = dict(self._execute(query, (self.key, entries[0].seq, entries[-1].seq)))
        return [replace(entry, undone_by=undone.get(entry.seq)) for entry in entries]
