"""A whole campaign as one JSON file, to keep or to move to another bridge. It holds no token."""

from msgspec import UNSET, Raw, UnsetType

from schemas.base import Count, Name, Record
from schemas.commands import Controlled, Seq
from schemas.journal import Cause, StoredPlay, TurnOrder, WhoseTurn
from schemas.setup import Setup

ARCHIVE_VERSION = 3
"""The file's own version, which owes nothing to the database's format. Earlier ones only lack some fields."""


class ArchivedEntry(Record, kw_only=True):
    seq: Seq
    undoable: bool
    undone_by: Seq | None
    backstory: Raw
    gm: Raw
    party: Raw


class Archive(Record, kw_only=True):
    shieldwall_campaign: int
    name: Name
    setup: Setup
    turn: WhoseTurn | Name | None
    round: Count = 0
    """Before version 3, this went with a `turn` that was only an id."""
    turn_order: TurnOrder = TurnOrder()
    players: dict[Name, Controlled]
    combatants: list[Raw]
    waiting: list[StoredPlay]
    receipts: list[tuple[Cause, Seq | None]]
    """The command ids that have been acted on, so that a tabletop that sends one again changes nothing."""
    entries: list[ArchivedEntry]
    checksum: str | UnsetType = UNSET
    """The CRC-32 of the file's bytes up to the end of `entries`, in hexadecimal. Before version 3 there was none."""
