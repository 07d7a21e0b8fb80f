"""Something that has happened at the table, before it is written down and told."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from bridge.campaign.outbox import Sender
from engine.rulebook import Rulebook
from engine.scene import Scene
from engine.sheets import Sheet
from schemas.journal import Cause, WhoseTurn
from schemas.plays import Command, CommandId, Step


class Change(Struct, kw_only=True):
    kind: str
    by: str | None
    command: Any
    causes: Sequence[Cause]
    scene: Scene
    """Its cast, rolls, steps and blow."""
    sheets: Mapping[str, Sheet | None]
    """None removes a combatant."""
    remarks: Sequence[Step] = ()
    """Steps about no one in particular, for the whole table."""
    asides: Sequence[Step] = ()
    """Steps for the GM alone."""
    book: Rulebook | None = None
    turn: WhoseTurn | None = None
    attack: CommandId | None = None
    closes: str | None = None
    undoes: Sequence[int] = ()

    @classmethod
    def of(cls, sender: Sender, command: Command, scene: Scene, **more: Any) -> "Change":
        """What a command did in `scene`."""
        kind, sheets = str(command.__struct_config__.tag), more.pop("sheets") if "sheets" in more else scene.changes()
        return cls(
            kind=kind, by=sender.person.name, command=command, causes=sender.causes, scene=scene, sheets=sheets, **more
        )
