"""A campaign's entries as records, each entry with its receipts.

A new one is `entry/SEQ`. Where all are kept, each full hundred then becomes one compressed `block/NUMBER`.
"""

import zlib
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby

from msgspec import Struct
from msgspec.json import decode, encode

from bridge.embedded.events import Changes
from bridge.storage import Ledger
from bridge.storage.archive import archived
from schemas.archive import Archive, ArchivedEntry
from schemas.journal import Cause

BLOCK = 100
KINDS = ("block/", "entry/")

Receipt = tuple[Cause, int | None]
WithReceipts = tuple[ArchivedEntry, list[Receipt]]


class _Marks(Struct):
    undoes: list[int] = []
    reinstates: list[int] = []


class EntryRecords:
    def __init__(self, kept: int | None, keys: Iterable[str] = (), last: int = 0) -> None:
        """`keys` are those in the store, and `last` is its latest entry."""
        self._kept, self._last = kept, last
        self._loose = {int(key.removeprefix("entry/")) for key in keys if key.startswith("entry/")}

    def changes(self, ledger: Ledger) -> tuple[Archive, Changes]:
        """With the export that they were taken from, which lacks only the entries that need no saving."""
        last = ledger.last_seq()
        dropped, in_blocks = (max(0, last - self._kept), 0) if self._kept else (0, last - last % BLOCK)
        archive = _since(ledger, max(dropped, self._last), dropped, in_blocks)
        stale = {seq for seq in self._loose if seq <= max(dropped, in_blocks)}
        changes: Changes = dict.fromkeys(f"entry/{seq}" for seq in stale)
        self._loose, self._last = self._loose - stale, last

        receipts: dict[int | None, list[Receipt]] = defaultdict(list)
        for receipt in archive.receipts:
            receipts[receipt[1]].append(receipt)
        for number, entries in groupby(archive.entries, lambda entry: (entry.seq - 1) // BLOCK):
            records = {entry.seq: (entry, receipts[entry.seq]) for entry in entries}
            if number * BLOCK < in_blocks:
                changes[f"block/{number}"] = b64encode(zlib.compress(encode([*records.values()]))).decode()
            else:
                changes |= {f"entry/{seq}": encode(record).decode() for seq, record in records.items()}
                self._loose.update(records)
        return archive, changes


def stored_entries(stored: Mapping[str, str]) -> list[WithReceipts]:
    blocks = (zlib.decompress(b64decode(block)) for block in numbered(stored, "block/"))
    older = [entry for block in blocks for entry in decode(block, type=list[WithReceipts])]
    return older + [decode(record, type=WithReceipts) for record in numbered(stored, "entry/")]


def numbered(stored: Mapping[str, str], prefix: str) -> list[str]:
    numbers = sorted(int(key.removeprefix(prefix)) for key in stored if key.startswith(prefix))
    return [stored[f"{prefix}{number}"] for number in numbers]


def _since(ledger: Ledger, after: int, dropped: int, in_blocks: int) -> Archive:
    """The new entries, back to the earliest that an undo among them has marked, and to the start of its block."""
    archive = archived(ledger, after)
    marks = [decode(entry.gm, type=_Marks) for entry in archive.entries]
    earlier = max(dropped, min([after, *(seq - 1 for mark in marks for seq in (*mark.undoes, *mark.reinstates))]))
    if earlier < in_blocks:
        earlier -= earlier % BLOCK
    return archived(ledger, earlier) if earlier < after else archive
