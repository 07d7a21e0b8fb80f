"""One campaign's entries, and the sheets that follow from them.

A new entry goes into its commit's batch, and a blow writes nothing else. Every so often the latest entries are packed
into a block, and only then are the sheets and receipts that they imply written out.

A damaged batch or block is passed over. That leaves a gap in the numbers, which is read as entries of the kind `lost`.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping

from msgspec.json import encode
from msgspec.structs import replace

from bridge.storage.batches import Batches, Recent
from bridge.storage.blocks import (
    BLOCK_BYTES,
    BLOCK_ENTRIES,
    Block,
    Span,
    StoredEntry,
    in_blocks,
    lost_entry,
    opened,
    packed_span,
    sheets_in,
    undone_in,
)
from bridge.storage.checksums import Labelled, checked, unless_malformed, with_checksum
from bridge.storage.receipts import Receipts
from bridge.storage.records import Records
from schemas import limits


class Entries:
    def __init__(self, database: sqlite3.Connection, batches: Batches, key: int) -> None:
        self.key = key
        self.records = Records(database, key)
        self.receipts = Receipts(database, batches, key)
        self._database = database
        self._batches = batches

    def append(self, entry: StoredEntry, sheets: Mapping[str, bytes]) -> None:
        """`sheets` are the new ones in its GM's copy."""
        recent = self._recent()
        if len(recent.entries) >= BLOCK_ENTRIES or recent.size >= BLOCK_BYTES:
            self.pack()
        self._batches.append(self.key, entry, sheets)

    def pack(self) -> None:
        recent = self._recent()
        if recent.last:
            self.extend_span(Span(self.first_seq(), recent.last))
        for block in in_blocks(recent.entries):
            self.save_block(block)
        for who, sheet in recent.sheets.items():
            if sheet != b"null":
                self.records.update(f"sheet/{who}", sheet)
        self.receipts.save((cause, entry.seq) for entry in recent.entries for cause in entry.causes)
        self._batches.release(self.key)

    def save_block(self, block: Block) -> None:
        stored = with_checksum(self.key, f"{block.first}-{block.last}", block.entries)
        query = "INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?)"
        self.extend_span(Span(block.first, block.last))
        self._database.execute(query, (self.key, block.last, block.departures, stored))
        for seq, by in block.undone.items():
            self.mark_undone([seq], by)

    def extend_span(self, more: Span) -> None:
        """These entries count as packed from now on. Any that no block holds are lost."""
        span = packed_span(self._database, self.key)
        if more.last > span.last:
            self.records.write("span", encode(Span(span.first if span.last else more.first, more.last)))

    def sheets(self) -> dict[str, bytes]:
        """One that is damaged is taken from the last entry that changed it."""
        stored = self.records.of_kind("sheet")
        newer = {who: sheet for who, sheet in self._recent().sheets.items() if sheet != b"null"}
        sheets = {who: newer.get(who) or sheet or self._sheet_from_entries(who) for who, sheet in stored.items()}
        return {who: sheet for who, sheet in sheets.items() if sheet}

    def first_seq(self) -> int:
        """Foundry's module once kept only a campaign's later entries."""
        return packed_span(self._database, self.key).first

    def last_seq(self) -> int:
        return self._recent().last or packed_span(self._database, self.key).last

    def entry(self, seq: int) -> StoredEntry | None:
        return next(self.entries_after(seq - 1, 1), None)

    def entries_after(self, seq: int, limit: int = 2**53) -> Iterator[StoredEntry]:
        """Those numbered from `seq + 1` to `seq + limit`."""
        last = min(seq + limit, self.last_seq())
        expected = max(seq + 1, self.first_seq())
        for group in self._sound_entries(expected, last):
            for entry in self._marked([entry for entry in group if expected <= entry.seq <= last]):
                yield from map(lost_entry, range(expected, entry.seq))
                yield entry
                expected = entry.seq + 1
        yield from map(lost_entry, range(expected, last + 1))

    def entries_with_departures(self) -> Iterator[StoredEntry]:
        for block in self._sound_blocks("AND departures IS NOT 0"):
            yield from (entry for entry in opened(block.value) if entry.departures)
        yield from (entry for entry in self._recent().entries if entry.departures)

    def lost_entries(self) -> list[Span]:
        """It checks every block, and opens none."""
        sound = [_span_of(block) for block in self._sound_blocks()]
        sound += [Span(entry.seq, entry.seq) for entry in self._recent().entries]
        lost, expected, end = [], self.first_seq(), self.last_seq() + 1
        for span in [*sound, Span(end, end)]:
            if span.first > expected:
                lost.append(Span(expected, span.first - 1))
            expected = max(expected, span.last + 1)
        return lost

    def latest_first(self, last: int, limit: int = 2**53) -> Iterator[StoredEntry]:
        """Back from the one numbered `last`. Each block is opened once, and only when it is reached."""
        first = max(self.first_seq(), last - limit + 1)
        query = "SELECT max(last) FROM blocks WHERE campaign = ? AND last < ?"
        while last >= first:
            (before_its_block,) = self._database.execute(query, (self.key, last)).fetchone()
            after = max(int(before_its_block or 0), first - 1)
            yield from reversed([*self.entries_after(after, last - after)])
            last = after

    def latest_undoable(self) -> StoredEntry | None:
        within_reach = self.latest_first(self.last_seq(), limits.ENTRIES_BEHIND_A_CORRECTION)
        return next((entry for entry in within_reach if entry.undoable and not entry.undone_by), None)

    def mark_undone(self, seqs: Iterable[int], by: int | None) -> None:
        """With None, they stand again."""
        for seq in seqs:
            if by:
                self.records.write(_undone_name(seq), encode(by))
            else:
                self.records.delete(_undone_name(seq))

    def _recent(self) -> Recent:
        return self._batches.recent[self.key]

    def _sound_blocks(self, condition: str = "", *values: int) -> Iterator[Labelled]:
        query = f"SELECT rowid FROM blocks WHERE campaign = ? {condition} ORDER BY last"
        for row in self._database.execute(query, (self.key, *values)).fetchall():
            block = None
            with unless_malformed():
                found = self._database.execute("SELECT entries FROM blocks WHERE rowid = ?", row).fetchone()
                block = checked(found and found[0])
            if block and block.campaign == self.key:
                yield block

    def _sound_entries(self, first: int, last: int) -> Iterator[list[StoredEntry]]:
        """A block at a time, and then the recent ones. The first and last groups may hold more than was asked for."""
        for block in self._sound_blocks("AND last >= ?", first) if first <= last else ():
            yield opened(block.value)
            if _span_of(block).last >= last:
                return
        yield self._recent().entries

    def _sheet_from_entries(self, who: str) -> bytes | None:
        sheets = (sheets_in(entry.gm).get(who) for entry in self.latest_first(self.last_seq()))
        latest = next(filter(None, sheets), None)
        return None if latest == b"null" else latest

    def _marked(self, entries: list[StoredEntry]) -> list[StoredEntry]:
        marks = self.records.between(_undone_name(entries[0].seq), _undone_name(entries[-1].seq)) if entries else {}
        if not marks:
            return entries
        return [replace(entry, undone_by=self._undone_by(entry.seq, marks)) for entry in entries]

    def _undone_by(self, seq: int, marks: Mapping[str, bytes | None]) -> int | None:
        name = _undone_name(seq)
        if name not in marks:
            return None
        if mark := marks[name]:
            return int(mark)
        # The mark is damaged, but it is there, and the entry that made it says so too.
        later = (entry for group in self._sound_entries(seq, self.last_seq()) for entry in group)
        return max((entry.seq for entry in later if seq in undone_in(entry.gm)), default=self.last_seq())


def _undone_name(seq: int) -> str:
    """They sort as their numbers do."""
    return f"undone/{seq:016}"


def _span_of(block: Labelled) -> Span:
    return Span(*map(int, block.name.split("-")))
