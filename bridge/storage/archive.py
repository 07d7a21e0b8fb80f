"""Between a campaign's rows and its archive."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from zlib import crc32

from msgspec import Raw
from msgspec.json import encode

from bridge.storage.blocks import StoredEntry, in_blocks, may_have_departures
from bridge.storage.database import Journal
from bridge.storage.ledger import Ledger
from bridge.storage.tokens import hashed, new_token
from schemas.archive import ARCHIVE_VERSION, Archive, ArchivedEntry
from schemas.journal import Cause, Person, WhoseTurn

RECEIPTS_AT_ONCE = 250


def archive_in_pieces(ledger: Ledger) -> Iterator[bytes]:
    """An `Archive` as JSON, with its checksum. Only a block of entries is in memory at a time."""
    yield (head := encode(_without_entries(ledger)).removesuffix(b"]}"))
    checksum = crc32(head)
    for number, entry in enumerate(ledger.entries_after(0)):
        yield (piece := (b"," if number else b"") + encode(_exported(entry)))
        checksum = crc32(piece, checksum)
    yield b'],"checksum":"%08x"}' % checksum


def restored(journal: Journal, archive: Archive, sheets: Mapping[str, bytes], campaign_id: str | None = None) -> Ledger:
    """A new campaign. `sheets` are the archive's combatants, checked and by id."""
    ledger = begin_restoring(journal, archive, sheets, campaign_id)
    for write in history_writes(ledger, archive.receipts, archive.entries):
        write()
    return ledger


def begin_restoring(
    journal: Journal, archive: Archive, sheets: Mapping[str, bytes], campaign_id: str | None = None
) -> Ledger:
    """A new campaign as it stands, with no history yet."""
    ledger = journal.create(archive.name, archive.setup, campaign_id)
    turn = archive.turn
    ledger.set_turn(turn if isinstance(turn, WhoseTurn) else WhoseTurn(turn, archive.round or int(turn is not None)))
    ledger.set_turn_order(archive.turn_order)
    for who, sheet in sheets.items():
        ledger.add_sheet(who, sheet)
    for name, combatants in archive.players.items():
        # Nobody is given this token. It keeps the player's combatants in the party until they are invited again.
        ledger.save_person(Person(name, "player", hashed(new_token()), frozenset(combatants)))
    for play in archive.waiting:
        ledger.save_play(None, play)
    return ledger


def history_writes(
    ledger: Ledger, receipts: Sequence[tuple[Cause, int | None]], entries: Iterable[ArchivedEntry]
) -> Iterator[Callable[[], None]]:
    """Short writes, with the slow work done between them, so that each can be a transaction that holds nobody up."""
    causes = defaultdict[int | None, list[Cause]](list)
    for cause, seq in receipts:
        causes[seq].append(cause)
    for start in range(0, len(receipts), RECEIPTS_AT_ONCE):
        yield partial(ledger.save_receipts, receipts[start : start + RECEIPTS_AT_ONCE])
    for block in in_blocks(_stored(entry, causes.pop(entry.seq, [])) for entry in entries):
        yield partial(ledger.save_block, block)


def _without_entries(ledger: Ledger) -> Archive:
    heading = ledger.heading()
    return Archive(
        shieldwall_campaign=ARCHIVE_VERSION,
        name=heading.name,
        setup=heading.setup,
        turn=heading.turn,
        turn_order=heading.turn_order,
        players={name: sorted(one.combatants) for name, one in ledger.people().items() if one.role == "player"},
        combatants=[Raw(sheet) for sheet in ledger.sheets().values()],
        waiting=[*ledger.plays().values()],
        receipts=ledger.receipts.all_sound(),
        entries=[],
    )


def _exported(entry: StoredEntry) -> ArchivedEntry:
    return ArchivedEntry(
        seq=entry.seq,
        undoable=entry.undoable,
        undone_by=entry.undone_by,
        backstory=Raw(entry.undo_data),
        gm=Raw(entry.gm),
        party=Raw(entry.party),
    )


def _stored(entry: ArchivedEntry, causes: list[Cause]) -> StoredEntry:
    undo_data, gm, party = map(bytes, (entry.backstory, entry.gm, entry.party))
    return StoredEntry(
        entry.seq, undo_data, gm, party, entry.undoable, may_have_departures(gm), causes, entry.undone_by
    )
