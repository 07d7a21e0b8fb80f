"""Entries as they are stored, and the compressed blocks that hold all but the latest."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from bridge.storage.records import Records
from schemas.journal import Cause, UndoData
from schemas.plays import Step
from schemas.replies import Changed

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

BLOCK_ENTRIES = 100
BLOCK_BYTES = 2**19
LOST = "lost"
"""The kind of entry that stands in for a damaged one."""


class StoredEntry(Struct, array_like=True, gc=False):
    seq: int
    undo_data: bytes
    gm: bytes
    party: bytes
    undoable: bool
    """A bare `undo` may pick it."""
    departures: bool
    """A combatant may have left in it, or been brought back."""
    causes: Sequence[Cause] = ()
    undone_by: int | None = None
    """Filled in when it is read."""

    @property
    def size(self) -> int:
        return len(self.undo_data) + len(self.gm) + len(self.party)


class Span(NamedTuple):
    first: int
    last: int


class Block(NamedTuple):
    first: int
    last: int
    departures: int
    entries: bytes
    undone: dict[int, int]


class _Sides(Struct):
    kind: str | None = None
    combatants: dict[str, Raw] = {}
    undoes: list[int] = []


_encode_entries = msgspec.msgpack.Encoder().encode
_read_sides = msgspec.json.Decoder(_Sides).decode
_compressor = zstd.ZstdCompressor(level=1)
_read_entries = msgspec.msgpack.Decoder(list[StoredEntry]).decode


def compressed(data: bytes) -> bytes:
    return _compressor.compress(data, _compressor.FLUSH_FRAME)


def decompressed(data: bytes) -> bytes:
    try:
        return zstd.decompress(data)
    except zstd.ZstdError as error:
        raise ValueError(str(error)) from None


def packed(entries: Sequence[StoredEntry]) -> bytes:
    return compressed(_encode_entries(entries))


def opened(block: bytes) -> list[StoredEntry]:
    return _read_entries(decompressed(block))


def as_block(entries: Sequence[StoredEntry]) -> Block:
    undone = {entry.seq: entry.undone_by for entry in entries if entry.undone_by}
    return Block(entries[0].seq, entries[-1].seq, departures_flag(entries), packed(entries), undone)


def departures_flag(entries: Iterable[StoredEntry]) -> int:
    """Its column has no checksum, and secrets depend on it. So a yes is eight bits, which no one flip makes a no."""
    return 0xFF if any(entry.departures for entry in entries) else 0


def in_blocks(entries: Iterable[StoredEntry]) -> Iterator[Block]:
    """A block has no gaps, so one ends where an entry has been lost."""
    group: list[StoredEntry] = []
    size = 0
    for entry in entries:
        if group and (len(group) == BLOCK_ENTRIES or size >= BLOCK_BYTES or entry.seq != group[-1].seq + 1):
            yield as_block(group)
            group, size = [], 0
        group.append(entry)
        size += entry.size
    if group:
        yield as_block(group)


def packed_span(database: sqlite3.Connection, campaign: int) -> Span:
    """The entries that have been put in blocks. It is a record of its own, so that a missing block is noticed."""
    if span := Records(database, campaign).read("span", Span):
        return span
    (last,) = database.execute("SELECT max(last) FROM blocks WHERE campaign = ?", (campaign,)).fetchone()
    return Span(1, last or 0)


def lost_entry(seq: int) -> StoredEntry:
    """A bare `undo` picks it and is refused, where passing over it would take back something else."""
    step = Step("table.lost", "This entry is lost, as the stored data was damaged.")
    told = msgspec.json.encode(Changed(seq=seq, combatants={}, rolls=[], steps=[step], kind=LOST))
    undo_data = msgspec.json.encode(UndoData({"type": LOST}))
    return StoredEntry(seq, undo_data, told, told, undoable=True, departures=False)


def undone_in(gm: bytes) -> list[int]:
    return _read_sides(gm).undoes


def sheets_in(gm: bytes) -> dict[str, bytes]:
    """The new sheets in the GM's copy of an entry. Whoever left in it has `null`."""
    return {who: bytes(sheet) for who, sheet in _read_sides(gm).combatants.items()}


def may_have_departures(gm: bytes) -> bool:
    told = _read_sides(gm)
    return told.kind in ("undo", "redo") or any(bytes(sheet) == b"null" for sheet in told.combatants.values())
