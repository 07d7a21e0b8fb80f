"""The ids of the commands that a campaign has acted on, so that one which is sent again is not acted on twice."""

import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from bridge.storage.batches import Batches
from bridge.storage.checksums import checksum_of, unless_malformed
from schemas.journal import Cause
from schemas.plays import CommandId

COLUMNS = "campaign, sender, id, seq, command_checksum, row_checksum"

WithSeq = tuple[Cause, int | None]


class Receipt(NamedTuple):
    seq: int | None
    """The entry that the command came to. One that changed nothing has none."""
    checksum: int | None


class Receipts:
    def __init__(self, database: sqlite3.Connection, batches: Batches, campaign: int) -> None:
        self._database = database
        self._batches = batches
        self._campaign = campaign

    def find(self, cause: Cause) -> Receipt | None:
        """What came of the command with this id, if one has been seen."""
        recent, sender = self._batches.recent[self._campaign], cause.sender
        if receipt := recent.receipts.get((sender, cause.id)):
            return Receipt(*receipt)
        if (kind := (sender, type(cause.id))) not in recent.highest_ids:
            recent.highest_ids[kind] = self._highest_id(*kind)
        if (highest := recent.highest_ids[kind]) is None or cause.id > highest:
            return None  # Most clients count upwards, and are spared the search.
        query = f"{COLUMNS} FROM receipts WHERE campaign = ? AND sender = ? AND id = ?"
        row = self._select(query, sender, cause.id).fetchone()
        if not row:
            return None
        return Receipt(*row[3:5]) if is_sound(row) else Receipt(None, None)

    def all_sound(self) -> list[WithSeq]:
        every = {}
        with unless_malformed():
            for row in self._select(f"{COLUMNS} FROM receipts WHERE campaign = ?"):
                if is_sound(row):
                    every[row[1:3]] = row[3:5]
        every |= self._batches.recent[self._campaign].receipts
        in_order = sorted(every.items(), key=lambda item: (item[0][0], isinstance(item[0][1], str), item[0][1]))
        return [(Cause(sender, command, checksum), seq) for (sender, command), (seq, checksum) in in_order]

    def any_damaged(self) -> bool:
        with unless_malformed():
            return not all(map(is_sound, self._select(f"{COLUMNS} FROM receipts WHERE campaign = ?")))
        return True

    def save(self, receipts: Iterable[WithSeq]) -> None:
        """For commands whose entry, if they have one, is not being appended."""
        rows = [(self._campaign, cause.sender, cause.id, seq, cause.checksum) for cause, seq in receipts]
        query = "INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?, ?, ?)"
        self._database.executemany(query, [(*row, checksum_of(row)) for row in rows])
        self._batches.receipts_changed(self._campaign)

    def forget(self, sender: str) -> None:
        self._database.execute("DELETE FROM receipts WHERE campaign = ? AND sender = ?", (self._campaign, sender))

    def _highest_id(self, sender: str, kind: type[CommandId]) -> CommandId | None:
        """SQLite puts every number before any text."""
        of_this_kind = "id >= '' AND id < x''" if kind is str else "id < ''"
        query = f"max(id) FROM receipts WHERE campaign = ? AND sender = ? AND {of_this_kind}"
        highest: CommandId | None = self._select(query, sender).fetchone()[0]
        return highest

    def _select(self, query: str, *values: object) -> sqlite3.Cursor:
        return self._database.execute(f"SELECT {query}", (self._campaign, *values))


def is_sound(row: tuple[Any, ...]) -> bool:
    return bool(row[-1] == checksum_of(row[:-1]))
