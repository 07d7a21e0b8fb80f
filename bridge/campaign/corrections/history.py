"""The entries that still stand, each as it was last played."""

from dataclasses import dataclass
from functools import cached_property

import msgspec
from msgspec import Raw, Struct

from bridge.campaign.plays.play import rolled_with
from bridge.storage import Ledger, StoredEntry
from schemas import limits
from schemas.base import Answer
from schemas.errors import Limit
from schemas.journal import Revision, UndoData
from schemas.plays import Answers, RollReport

PLAYS = ("attack", "act", "turn", "harm")
PARTS = ("attacker", "defender", "actor", "target")
"""The fields in which a play names who is in it."""
READ_EVERYONE = ("end-combat", "configure", "load-preset")


class GmCopy(Struct):
    kind: str
    combatants: dict[str, Raw]
    rolls: list[RollReport]
    by: str | None = None
    choices: dict[str, Answer] = {}
    volley: str | None = None
    undoes: list[int] = []
    reinstates: list[int] = []
    replayed: list[int] = []
    injuries: dict[str, int] = {}


@dataclass
class Past:
    """A stored entry, opened."""

    seq: int
    told: GmCopy
    undo_data: UndoData

    @classmethod
    def of(cls, stored: StoredEntry) -> "Past":
        undo_data = msgspec.json.decode(stored.undo_data, type=UndoData)
        return cls(stored.seq, msgspec.json.decode(stored.gm, type=GmCopy), undo_data)

    @property
    def kind(self) -> str:
        return self.told.kind

    @property
    def is_correction(self) -> bool:
        return self.kind in ("undo", "redo")

    @cached_property
    def version(self) -> Revision:
        """As it was first played, until a correction's revision is put here."""
        data = self.undo_data
        reads = None if data.read_everyone or self.kind in READ_EVERYONE else [*data.shown, *data.not_found]
        sheets = (data.before, self.told.combatants)
        return Revision(data.command, self._answers(), reads, *sheets, data.setup, data.turn, data.order)

    def _answers(self) -> Answers:
        told, data, given = self.told, self.undo_data, self.undo_data.command
        if self.kind not in PLAYS:
            return Answers()
        return Answers(
            rolls=given.get("rolls", {}) | {roll.name: roll.natural for roll in told.rolls},
            rolled=rolled_with(given.get("dice", {})) | {roll.name: roll.dice for roll in told.rolls if roll.dice},
            bridges=[roll.name for roll in told.rolls if roll.given is False],
            choices=given.get("choices", {}) | told.choices,
            by_rule=data.by_rule,
            modifiers=data.modifiers,
            counted=data.counted,
        )


def standing_since(ledger: Ledger, seq: int) -> list[Past]:
    """That entry and the later ones, less those that have been undone, with corrections and cancellations."""
    if ledger.last_seq() - seq > limits.ENTRIES_BEHIND_A_CORRECTION:
        raise Limit(f"That is more than {limits.ENTRIES_BEHIND_A_CORRECTION:,} entries ago. Edit the sheets instead.")
    entries = {stored.seq: Past.of(stored) for stored in ledger.entries_after(seq - 1) if not stored.undone_by}
    for entry in entries.values():
        for revised, revision in entry.undo_data.revisions.items():
            if revised in entries:
                entries[revised].version = revision
    return [*entries.values()]
