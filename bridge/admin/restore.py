"""Bringing in an exported campaign. All of it is checked before any can be opened, as the file may have been edited."""

import json
import re
import time
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count, pairwise
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

import msgspec
from msgspec import Struct

from bridge.campaign.campaign import Campaign
from bridge.campaign.commands.tokens import admit
from bridge.campaign.waiting import Play
from bridge.library.plugins import installed_library
from bridge.machine import Machine
from bridge.storage import Journal
from bridge.storage.archive import begin_restoring, history_writes
from engine.rules.system import System
from engine.sheets.stored import stored_sheet
from schemas.archive import ARCHIVE_VERSION, Archive, ArchivedEntry
from schemas.errors import Invalid, Refusal
from schemas.host import Created
from schemas.journal import UndoData
from schemas.replies import Changed, Resolved

CHUNK_BYTES = 2**20
ENTRY_START = re.compile(rb'\{"seq":\d{1,16},"undoable":')
"""Text cannot hold this, as its quotes would be escaped."""
LONGEST_ENTRY_START = 40
ENTRY_END = re.compile(rb",\Z")
FILE_END = re.compile(rb'\](?:,"checksum":"(?P<checksum>[0-9a-f]{8})")?\s*\}\Z')
LONGEST_END = 100

_read_archived = msgspec.json.Decoder(ArchivedEntry).decode
_read_entry = msgspec.json.Decoder(Resolved | Changed).decode


class _Label(Struct):
    shieldwall_campaign: int | None = None


def import_file(journal: Journal, path: Path) -> tuple[str, Created]:
    """The campaign's name, and its id and token. Entries are read as they are stored, so any length will do."""
    with path.open("rb") as file:
        return import_stream(journal, file, str(path))


def import_stream(journal: Journal, file: BinaryIO, called: str) -> tuple[str, Created]:
    pieces = _split_before_entries(file)
    head = next(pieces).removeprefix(BOM_UTF8)
    if b'"shieldwall_campaign"' not in head:  # Another program has put its fields in another order.
        head += b"".join(pieces)
    first = next(pieces, None)
    archive = parse_archive(head + b"]}" if first else head, called)
    if first is None:
        _check_checksum(head.rstrip(), 0, called)
    entries = _parsed(chain([first], pieces), crc32(head), called) if first else ()
    return archive.name, import_campaign(journal, archive, entries)


def parse_archive(data: bytes, called: str) -> Archive:
    with _blaming(f"{called} is not a whole exported campaign"):
        text = data.decode(json.detect_encoding(data))
        version = msgspec.json.decode(text, type=_Label).shieldwall_campaign
    if version is None:
        raise Invalid(f"{called} is not an exported campaign. For characters and rosters, use `shieldwall import`.")
    if version > ARCHIVE_VERSION:
        raise Invalid(
            f"{called} is from a newer Shieldwall (version {version}; this one reads {ARCHIVE_VERSION}). Upgrade."
        )
    with _blaming(f"{called} is damaged"):
        return msgspec.json.decode(text, type=Archive)


def import_campaign(journal: Journal, archive: Archive, more_entries: Iterable[ArchivedEntry] = ()) -> Created:
    """It is a new campaign, with an id and a GM's token of its own, so nothing is ever overwritten."""
    library = installed_library()
    with _blaming("The export's rules cannot be played"):
        system = library.rulebook(archive.setup).system
    sheets = _checked_sheets(archive, system)
    with _blaming("One of the export's waiting attacks is damaged"):
        for play in archive.waiting:
            Play.restored(0, play, library)
    with journal.transaction():
        journal.delete_abandoned_imports()
        ledger = begin_restoring(journal, archive, sheets)
        ledger.set_ready(ready=False)
    try:
        for write in history_writes(
            ledger, archive.receipts, _checked_entries(chain(archive.entries, more_entries), system)
        ):
            began = time.monotonic()
            with journal.transaction():
                write()
            journal.make_way(time.monotonic() - began)
        with journal.transaction():
            ledger.set_ready(ready=True)
            campaign = Campaign(ledger, library, [], Machine())
            name = next(name for name in _names_for_a_gm() if name not in campaign.people)
            return Created(campaign.id, admit(campaign, name, "gm"))
    except BaseException:
        with journal.transaction():
            journal.delete(ledger)
        raise


def _split_before_entries(file: BinaryIO) -> Iterator[bytes]:
    """A file that some other program has laid out afresh comes in one piece."""
    rest = bytearray()
    while chunk := file.read(CHUNK_BYTES):
        searched, start = max(len(rest) - LONGEST_ENTRY_START, 1), 0
        rest += chunk
        for found in [match.start() for match in ENTRY_START.finditer(rest, searched)]:
            yield bytes(rest[start:found])
            start = found
        del rest[:start]
    yield bytes(rest)


def _parsed(pieces: Iterator[bytes], checksum: int, called: str) -> Iterator[ArchivedEntry]:
    """`checksum` is that of all that came before. It is checked last, as any other check says more of what is wrong."""
    for piece, following in pairwise(chain(pieces, [b""])):
        text = piece.rstrip()
        with _blaming(f"{called} is damaged" if following else f"{called} is not a whole exported campaign"):
            ending = (ENTRY_END if following else FILE_END).search(text, len(text) - LONGEST_END)
            if not ending:
                raise ValueError("it stops in the middle of an entry")
            entry = _read_archived(text[: ending.start()])
        yield entry
        if following:
            checksum = crc32(piece, checksum)
        else:
            _check_checksum(text, checksum, called)


def _check_checksum(last_piece: bytes, so_far: int, called: str) -> None:
    """A file that some other program has indented ends otherwise, and cannot be checked."""
    ending = FILE_END.search(last_piece, len(last_piece) - LONGEST_END)
    if ending and ending["checksum"] and int(ending["checksum"], 16) != crc32(last_piece[: ending.start()], so_far):
        raise Invalid(
            f"{called} is damaged: it has changed since it was exported. Nothing was imported. "
            'If you changed it yourself, delete the "checksum" at its end, with the comma before it.'
        )


def _checked_entries(entries: Iterable[ArchivedEntry], system: System) -> Iterator[ArchivedEntry]:
    seq = 0
    for entry in entries:
        seq = seq + 1 if seq else max(entry.seq, 1)
        with _blaming(f"The export's entry {seq} is damaged"):
            _check_entry(entry, seq, system)
        yield entry


def _checked_sheets(archive: Archive, system: System) -> dict[str, bytes]:
    sheets = {}
    for number, sheet in enumerate(archive.combatants, start=1):
        with _blaming(f"The export's combatant {number} is damaged"):
            if (checked := stored_sheet(system, bytes(sheet))).state.id in sheets:
                raise ValueError(f"an earlier one has the id {checked.state.id!r} too")
        sheets[checked.state.id] = checked.encoded
    return sheets


def _check_entry(entry: ArchivedEntry, seq: int, system: System) -> None:
    gm, party = _read_entry(entry.gm), _read_entry(entry.party)
    before = msgspec.json.decode(entry.backstory, type=UndoData).before
    if {entry.seq, gm.seq, party.seq} != {seq}:
        raise ValueError("entries must be numbered in order, with no gaps")
    if before.keys() != gm.combatants.keys():
        raise ValueError("its combatants before and after are not the same")
    for sheet in (*before.values(), *map(msgspec.json.encode, gm.combatants.values())):
        if bytes(sheet) != b"null":
            stored_sheet(system, bytes(sheet))


def _names_for_a_gm() -> Iterator[str]:
    """A player may have been given the usual one."""
    yield "GM"
    yield from (f"GM {number}" for number in count(2))


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError, Refusal) as error:
        raise Invalid(f"{what}: {str(error).rstrip('.')}. Nothing was imported.") from None
