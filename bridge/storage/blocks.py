"""Entries as they are stored, and the compressed blocks that hold all but the latest."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from schemas.journal import Cause

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

BLOCK_ENTRIES = 100
BLOCK_BYTES = 2**19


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


class Block(NamedTuple):
    first: int
    last: int
    departures: bool
    entries: bytes
    undone: dict[int, int]


class _Sides(Struct):
    kind: str | None = None
    combatants: dict[str, Raw] = {}


_encode = msgspec.msgpack.Encoder().encode
_read_sides = msgspec.json.Decoder(_Sides).decode
_compressor = zstd.ZstdCompressor(level=1)
decompressed = zstd.decompress
read_entries = msgspec.msgpack.Decoder(list[StoredEntry]).decode


def compressed(entries: object) -> bytes:
    return _compressor.compress(_encode(entries), _compressor.FLUSH_FRAME)


def opened(block: bytes) -> list[StoredEntry]:
    return read_entries(decompressed(block))


def as_block(entries: Sequence[StoredEntry]) -> Block:
    undone = {entry.seq: entry.undone_by for entry in entries if entry.undone_by}
    departures = any(entry.departures for entry in entries)
    return Block(entries[0].seq, entries[-1].seq, departures, compressed(entries), undone)


def in_blocks(entries: Iterable[StoredEntry]) -> Iterator[Block]:
    """Entries that come from an older database or an export, as blocks."""
    group: list[StoredEntry] = []
    size = 0
    for entry in entries:
        group.append(entry)
        size += entry.size
        if len(group) == BLOCK_ENTRIES or size >= BLOCK_BYTES:
            yield as_block(group)
            group, size = [], 0
    if group:
        yield as_block(group)


def sheets_in(gm: bytes) -> dict[str, bytes]:
    """The new sheets in the GM's copy of an entry. Whoever left in it has `null`."""
    return {who: bytes(sheet) for who, sheet in _read_sides(gm).combatants.items()}


def may_have_departures(gm: bytes) -> bool:
    told = _read_sides(gm)
    return told.kind in ("undo", "redo") or any(bytes(sheet) == b"null" for sheet in told.combatants.values())
