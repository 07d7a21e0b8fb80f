"""Copying campaigns from the tables of formats 1 and 3, which have been renamed `old_...`.

Those had no checksums. What cannot be read at all is left out or marked as damaged, so that all the rest opens.
"""

import sqlite3
from collections import defaultdict
from contextlib import suppress

import msgspec

from bridge.storage.batches import Batches
from bridge.storage.blocks import (
    Span,
    StoredEntry,
    decompressed,
    in_blocks,
    may_have_departures,
    opened,
    sheets_in,
)
from bridge.storage.ledger import Identity, Ledger
from schemas.journal import Cause, Person, WhoseTurn
from schemas.setup import Setup

UNREADABLE = (ValueError, TypeError, OverflowError, sqlite3.IntegrityError)
"""Damage can change even the type of what SQLite hands back."""


class _Sheet(msgspec.Struct):
    id: str
    hp: int


_read_shared_batch = msgspec.msgpack.Decoder(dict[int, list[StoredEntry]]).decode


def copy_campaigns(database: sqlite3.Connection, batches: Batches, found: int) -> None:
    database.execute("INSERT INTO campaigns SELECT key, id FROM old_campaigns")
    latest, all_were_read = _format_3_batches(database) if found == 3 else ({}, True)
    for (key,) in database.execute("SELECT key FROM campaigns").fetchall():
        ledger = Ledger(database, batches, key)
        if not all_were_read:
            ledger.records.mark_damaged("latest-entries")
        _copy_heading(database, ledger, found)
        _copy_table(database, ledger)
        query = f"SELECT sender, id, {'checksum' if found == 3 else 'NULL'}, seq FROM old_receipts WHERE campaign = ?"
        with suppress(*UNREADABLE):
            ledger.receipts.save((Cause(*cause), seq) for *cause, seq in database.execute(query, (key,)))
        if found == 3:
            _copy_format_3_entries(database, ledger, latest.get(key, []))
        else:
            _copy_format_1_entries(database, ledger)


def _copy_heading(database: sqlite3.Connection, ledger: Ledger, found: int) -> None:
    """Format 1 had no round and no turn order, and it finished each import in one transaction."""
    later_columns = "round, turn_order, ready" if found == 3 else "turn IS NOT NULL, NULL, 1"
    query = f"SELECT id, name, created, setup, turn, {later_columns} FROM old_campaigns WHERE key = ?"
    campaign, name, created, setup, actor, round_, order, ready = database.execute(query, (ledger.key,)).fetchone()
    with suppress(*UNREADABLE):
        ledger.set_identity(Identity(campaign, name, created, msgspec.json.decode(setup, type=Setup)))
        ledger.set_ready(ready=ready)
    ledger.set_turn(WhoseTurn(actor, round_))
    if order:
        _copy_json(ledger, "order", order)


def _copy_table(database: sqlite3.Connection, ledger: Ledger) -> None:
    def rows(columns: str, table: str) -> sqlite3.Cursor:
        return database.execute(f"SELECT {columns} FROM old_{table} WHERE campaign = ? ORDER BY rowid", (ledger.key,))

    for who, sheet in rows("id, sheet", "sheets"):
        _copy_json(ledger, f"sheet/{who}", sheet, _Sheet)
    for (play,) in rows("play", "plays"):
        _copy_json(ledger, f"play/{ledger.records.next_number()}", play)
    for name, role, token_hash, combatants in rows("name, role, token_hash, combatants", "people"):
        try:
            ledger.save_person(Person(name, role, token_hash, msgspec.json.decode(combatants, type=frozenset[str])))
        except UNREADABLE:
            ledger.records.mark_damaged(f"person/{name}")


def _copy_json(ledger: Ledger, name: str, value: bytes, shape: type = object) -> None:
    try:
        msgspec.json.decode(value, type=shape)
    except UNREADABLE:
        ledger.records.mark_damaged(name)
    else:
        ledger.records.write(name, value)


def _copy_format_1_entries(database: sqlite3.Connection, ledger: Ledger) -> None:
    """Each was a row of plain JSON."""
    query = "SELECT seq, backstory, gm, party, undoable, undone_by FROM old_entries WHERE campaign = ? ORDER BY seq"
    entries, last = list[StoredEntry](), 0
    for last, undo_data, gm, party, undoable, undone_by in database.execute(query, (ledger.key,)):
        with suppress(*UNREADABLE):
            departures = may_have_departures(gm)
            entries.append(StoredEntry(last, undo_data, gm, party, bool(undoable), departures, (), undone_by))
    ledger.extend_span(Span(1, last))
    for block in in_blocks(filter(_is_readable, entries)):
        ledger.save_block(block)


def _copy_format_3_entries(database: sqlite3.Connection, ledger: Ledger, latest: list[StoredEntry]) -> None:
    query = "SELECT first, last, entries FROM old_blocks WHERE campaign = ? ORDER BY last"
    for first, last, entries in database.execute(query, (ledger.key,)):
        with suppress(*UNREADABLE):
            ledger.extend_span(Span(first, last))
            sound = [entry for entry in opened(entries) if first <= entry.seq <= last and _is_readable(entry)]
            for block in in_blocks(sound):
                ledger.save_block(block)
    packed = ledger.last_seq()
    for entry in filter(_is_readable, latest):
        if entry.seq > packed:
            with suppress(*UNREADABLE):
                ledger.append(entry, sheets_in(entry.gm))
    ledger.pack()
    ledger.extend_span(Span(1, max((entry.seq for entry in latest), default=0)))
    for seq, by in database.execute("SELECT seq, undone_by FROM old_undone WHERE campaign = ?", (ledger.key,)):
        ledger.mark_undone([seq], by)


def _is_readable(entry: StoredEntry) -> bool:
    """Any other is left out, and so is read as lost."""
    try:
        for part in (entry.undo_data, entry.gm, entry.party):
            msgspec.json.decode(part, type=dict)
    except UNREADABLE:
        return False
    return True


def _format_3_batches(database: sqlite3.Connection) -> tuple[dict[int, list[StoredEntry]], bool]:
    """The latest entries by campaign, and whether all could be read. A row that could not may have been anyone's."""
    latest, all_were_read = defaultdict[int, list[StoredEntry]](list), True
    for (row,) in database.execute("SELECT entries FROM old_batches ORDER BY key"):
        try:
            for campaign, entries in _read_shared_batch(decompressed(row)).items():
                latest[campaign] += entries
        except UNREADABLE:
            all_were_read = False
    return latest, all_were_read
