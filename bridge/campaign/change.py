"""Something that has happened at the table, before it is written down and told."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from bridge.campaign.outbox import Sender
from engine.resolution import Resolution
from engine.rulebook import Rulebook
from schemas.journal import Cause, Revision, TurnOrder, WhoseTurn
from schemas.plays import Command, CommandId, Step
from schemas.replies import Dropped


class Comeback(Struct):
    """A combatant that a correction brings back."""

    left_in: int
    players: Sequence[str]


class Rewrite(Struct, kw_only=True):
    """What a correction does to the entries before it."""

    undoes: list[int]
    reinstates: list[int] = []
    replayed: list[int] = []
    uncertain: list[int] = []
    """Those played again that came to a roll or a choice that was new to them."""
    dropped: list[Dropped] = []
    called_off: list[int] = []
    """Plays that were given up, perhaps only for what is now corrected. They have no dice to be played again with."""
    revisions: dict[int, Revision] = {}
    comebacks: dict[str, Comeback] = {}
    injuries: dict[str, int] = {}


class Change(Struct, kw_only=True):
    kind: str
    by: str | None
    command: Any
    causes: Sequence[Cause]
    resolution: Resolution
    remarks: Sequence[Step] = ()
    """Steps about no one in particular, for the whole table."""
    asides: Sequence[Step] = ()
    """Steps for the GM alone."""
    book: Rulebook | None = None
    turn: WhoseTurn | None = None
    attack: CommandId | None = None
    closes: str | None = None
    order: TurnOrder | None = None
    volley: str | None = None
    trusted: bool = True
    rewrite: Rewrite | None = None

    @property
    def undoable(self) -> bool:
        """Whether a bare `undo` may pick it."""
        return self.kind in ("attack", "act", "harm", "heal") or bool(
            self.rewrite and self.rewrite.replayed and self.command.replay
        )

    @classmethod
    def of(cls, sender: Sender, command: Command, resolution: Resolution, **more: Any) -> "Change":
        kind = str(command.__struct_config__.tag)
        return cls(
            kind=kind, by=sender.person.name, command=command, causes=sender.causes, resolution=resolution, **more
        )
