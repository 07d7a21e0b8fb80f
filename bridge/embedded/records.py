"""A campaign's export, cut into records so that saving a blow writes only what the blow changed.

`id` is the campaign's. `heading` is the export with its three long lists empty. They are in `combatant/PLACE`,
`repeats` (the latest receipts that came to no entry) and the records of `entry_records`.
"""

import zlib
from collections import deque
from collections.abc import Mapping

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode, encode

from bridge.admin.restore import parse_archive
from bridge.embedded.entry_records import KINDS, EntryRecords, Receipt, numbered, stored_entries
from bridge.embedded.events import Changes
from bridge.storage import Journal, Ledger
from bridge.storage.archive import restored
from schemas.archive import Archive
from schemas.errors import Failed
from schemas.journal import Cause

REPEATS_KEPT = 200


class _Sheet(Struct):
    id: str


class Records:
    """Knows what the store holds, and so what must change in it."""

    def __init__(self, entries_kept: int | None) -> None:
        self._entries_kept = entries_kept
        self._entries = EntryRecords(entries_kept)
        self._keys: set[str] = set()
        self._present: dict[str, str] = {}
        """Every record but the entries'."""
        self._repeats: deque[Receipt] = deque(maxlen=REPEATS_KEPT)

    def restore(self, journal: Journal, stored: Mapping[str, str]) -> Ledger:
        try:
            archive = _joined(stored)
            self._repeats.extend(decode(stored["repeats"], type=list[Receipt]))
            sheets = {decode(sheet, type=_Sheet).id: bytes(sheet) for sheet in archive.combatants}
            with journal.transaction():
                ledger = restored(journal, archive, sheets, stored["id"])
        except (KeyError, ValueError, zlib.error) as error:
            raise Failed(f"The stored campaign is damaged ({error}). It has been left as it is.") from None
        self._keys, self._entries = {*stored}, EntryRecords(self._entries_kept, stored, ledger.last_seq())
        self._present = {key: record for key, record in stored.items() if not key.startswith(KINDS)}
        return ledger

    def note_command(self, ledger: Ledger, cause: Cause) -> None:
        if (found := ledger.find_receipt(cause)) and found.seq is None:
            receipt = (Cause(cause.sender, cause.id, found.checksum), None)
            if receipt not in self._repeats:
                self._repeats.append(receipt)

    def changes(self, ledger: Ledger) -> Changes:
        """What to store, so that the store holds the campaign as it now stands."""
        changes: Changes = {}
        if self._present.get("id") != (campaign := ledger.heading().id):  # Another has taken its place.
            changes, self._present, self._entries = dict.fromkeys(self._keys), {}, EntryRecords(self._entries_kept)
            self._repeats.clear()
        archive, of_entries = self._entries.changes(ledger)
        present = {"id": campaign, "repeats": encode([*self._repeats]).decode(), **_table_records(archive)}
        changes |= dict.fromkeys(self._present.keys() - present.keys()) | of_entries
        changes |= {key: record for key, record in present.items() if self._present.get(key) != record}
        self._present = present
        for key, record in changes.items():
            (self._keys.discard if record is None else self._keys.add)(key)
        return changes


def _table_records(archive: Archive) -> dict[str, str]:
    heading = msgspec.structs.replace(archive, combatants=[], receipts=[], entries=[])
    sheets = {f"combatant/{place}": bytes(sheet).decode() for place, sheet in enumerate(archive.combatants)}
    return {"heading": encode(heading).decode(), **sheets}


def _joined(stored: Mapping[str, str]) -> Archive:
    heading = parse_archive(stored["heading"].encode(), "The stored campaign")
    entries, repeats = stored_entries(stored), decode(stored["repeats"], type=list[Receipt])
    return msgspec.structs.replace(
        heading,
        combatants=[Raw(sheet) for sheet in numbered(stored, "combatant/")],
        receipts=[*repeats, *(receipt for _, receipts in entries for receipt in receipts)],
        entries=[entry for entry, _ in entries],
    )
