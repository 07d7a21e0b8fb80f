"""Something that has happened at the table, before it is written down and told."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from bridge.campaign.waiting import PartOf
from engine.fight.resolution import Resolution
from engine.running.rulebook import Rulebook
from schemas.accounts import Replayed
from schemas.journal import Cause, Version
from schemas.plays import CommandId, Step
from schemas.replies import Dropped, Revised

UNDONE_BY_DEFAULT = ("attack", "act", "harm", "heal", "condition", "clear", "rest", "start-encounter")


class Comeback(Struct):
    """A combatant that a correction brings back."""

    left_in: int
    players: Sequence[str]
    merged: bool = False
    """The namesake whose place it takes has become one with it, so that one's players stay too."""


class Rewrite(Struct, kw_only=True):
    """What a correction does to the entries before it."""

    undoes: list[int] = []
    reinstates: list[int] = []
    replayed: list[int] = []
    uncertain: list[int] = []
    """Those played again that came to a roll or a choice that was new to them."""
    dropped: list[Dropped] = []
    called_off: list[int] = []
    """Plays that were given up, perhaps only for what is now corrected. They have no dice to be played again with."""
    revised: list[Revised] = []
    replays: list[Replayed] = []
    versions: dict[int, list[Version]] = {}
    left_out: dict[str, list[str]] = {}
    comebacks: dict[str, Comeback] = {}
    injuries: dict[str, int] = {}
    hp_changes: dict[str, int] = {}


class Change(Struct, kw_only=True):
    kind: str
    by: str | None
    command: Any
    """As it was meant."""
    causes: Sequence[Cause]
    resolution: Resolution
    remarks: Sequence[Step] = ()
    """Steps about no one in particular, for the whole table."""
    asides: Sequence[Step] = ()
    """Steps for the GM alone."""
    attack: CommandId | None = None
    closes: str | None = None
    part_of: PartOf | None = None
    trusted: bool = True
    began_under: Rulebook | None = None
    rewrite: Rewrite | None = None

    @property
    def undoable(self) -> bool:
        """Whether a bare `undo` may pick it."""
        played_again = bool(self.rewrite and self.rewrite.revised and self.command.replay)
        is_a_part = bool(self.part_of) and self.kind != "cancel"
        return played_again or is_a_part or self.kind in UNDONE_BY_DEFAULT
