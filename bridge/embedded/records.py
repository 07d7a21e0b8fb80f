"""What a browser stores: the rows of the same tables as a server has, each as a text under a key.

A key is a row's table and its plain columns, such as `blocks/7/100/0`. The text is its checksummed value, compressed,
in base 64. Rows are read back as they are, so damage is found and contained just as it is on a server. The receipts
are not stored, as they follow from the entries.
"""

from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import quote, unquote

from msgspec.json import encode

from bridge.embedded.events import Changes
from bridge.embedded.older_records import are_older, restore_older
from bridge.storage import Journal, Ledger
from bridge.storage.blocks import compressed, decompressed
from bridge.storage.migrations import FORMAT, HIGHEST_LIKELY_FORMAT
from bridge.storage.receipts import WithSeq
from bridge.storage.rows import Row, restore_rows, rows_of
from schemas.errors import Failed
from schemas.journal import Cause

REPEATS_KEPT = 200


class Records:
    """Knows what the store holds, and so what must change in it."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._rows: dict[Row, bytes | None] = {}
        self._campaign: str | None = None
        self._repeats: deque[WithSeq] = deque(maxlen=REPEATS_KEPT)
        """The latest commands that changed nothing."""

    def restore(self, journal: Journal, stored: Mapping[str, str]) -> Ledger:
        self._keys = {*stored}
        with journal.transaction():
            if are_older(stored):
                ledger = restore_older(journal, stored)
                self._repeats.extend(receipt for receipt in ledger.receipts.all_sound() if receipt[1] is None)
                return ledger
            ledger = _restore(journal, stored)
            self._repeats.extend(ledger.records.read("repeats", list[WithSeq]) or [])
            ledger.receipts.save(self._repeats)
        self._rows = rows_of(journal)
        is_as_we_would_store_it = self._keys == {"id", "format", *map(_key_of, self._rows)}
        self._campaign = stored["id"] if is_as_we_would_store_it else None
        return ledger

    def note_command(self, ledger: Ledger, cause: Cause) -> None:
        found = ledger.find_receipt(cause)
        if found and found.seq is None:
            receipt = (Cause(cause.sender, cause.id, found.checksum), None)
            if receipt not in self._repeats:
                self._repeats.append(receipt)

    def changes(self, journal: Journal, ledger: Ledger) -> Changes:
        """What to store, so that the store holds the campaign as it now stands."""
        changes: Changes = {}
        if self._campaign != ledger.id:  # It is new, or converted, or has taken another's place.
            changes = dict.fromkeys(self._keys) | {"id": ledger.id, "format": _format_record(FORMAT)}
            self._campaign, self._rows = ledger.id, {}
        elif rows_of(journal) == self._rows:
            # A command that changed nothing costs no save. If it comes again before the next, it still changes nothing.
            return {}
        with journal.transaction():
            ledger.records.write("repeats", encode([*self._repeats]))
        rows = rows_of(journal)
        changes |= {_key_of(row): None for row in self._rows.keys() - rows.keys()}
        for row, value in rows.items():
            if row not in self._rows or self._rows[row] != value:
                changes[_key_of(row)] = _as_text(row.value_in(journal))
        self._rows = rows
        for key, record in changes.items():
            (self._keys.discard if record is None else self._keys.add)(key)
        return changes

    def forget_campaign(self) -> None:
        self._repeats.clear()


def _restore(journal: Journal, stored: Mapping[str, str]) -> Ledger:
    newer = [
        found for found in range(FORMAT + 1, HIGHEST_LIKELY_FORMAT + 1) if stored.get("format") == _format_record(found)
    ]
    if newer:
        raise Failed(f"The stored campaign is from a newer Shieldwall (format {newer[0]}). Upgrade.")
    rows = [(_row_of(key), _as_value(text)) for key, text in stored.items() if key not in ("id", "format")]
    try:
        return restore_rows(journal, rows)
    except Failed:
        raise Failed("The stored campaign is too damaged to open. It has been left as it is.") from None


def _format_record(number: int) -> str:
    """It is said twice, so that damage is not taken for a newer format."""
    return f"{number}/{number}"


def _key_of(row: Row) -> str:
    return "/".join(quote(str(part), safe="") for part in (row.table, row.number, *row.columns))


def _row_of(key: str) -> Row | None:
    with suppress(ValueError):
        table, number, *columns = map(unquote, key.split("/"))
        return Row(table, int(number), tuple(columns))
    return None


def _as_text(value: bytes) -> str:
    return b64encode(compressed(value)).decode()


def _as_value(text: str) -> bytes:
    """What cannot be read is left empty, and then fails its check."""
    with suppress(ValueError):
        return decompressed(b64decode(text))
    return b""
