"""An id can be used again, so an old entry may be about a combatant who has left. This says which, and as what."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

import msgspec

from bridge.storage import StoredEntry
from schemas.journal import Departure, UndoData


@dataclass
class Stay:
    """A stretch of entries, up to and including `until`, in which an id meant one combatant."""

    until: int
    left_in: int | None = None
    """None if it has been brought back, and is at the table now."""
    departure: Departure | None = None


class Departures:
    def __init__(self, entries: Iterable[StoredEntry], controlled: Container[str]) -> None:
        self._stays = defaultdict[str, list[Stay]](list)
        for entry in entries:
            undo_data = msgspec.json.decode(entry.undo_data, type=UndoData)
            if not (undo_data.departed or undo_data.returned):
                self._infer(undo_data, msgspec.json.decode(entry.gm), controlled)
            self.note(entry.seq, undo_data)

    def note(self, seq: int, undo_data: UndoData) -> None:
        for who, departure in undo_data.departed.items():
            # A correction that brings a namesake back in its place is about the namesake.
            self._stays[who].append(Stay(seq - 1 if who in undo_data.returned else seq))
            for stay in self._stays[who]:
                if stay.left_in is None:
                    stay.left_in, stay.departure = seq, departure
        for who, left_in in undo_data.returned.items():
            for stay in self._stays[who]:
                if stay.left_in == left_in:
                    stay.left_in = stay.departure = None

    def of(self, who: str, seq: int) -> Departure | None:
        """How the combatant that had this id in that entry left, if it has."""
        return next((stay.departure for stay in self._stays.get(who, ()) if stay.until >= seq), None)

    def _infer(self, undo_data: UndoData, told: dict[str, dict[str, object]], controlled: Container[str]) -> None:
        """Format 1 recorded only the sheets, and left a player in control of one who had gone."""
        for who, raw in undo_data.before.items():
            before, after = msgspec.json.decode(raw), told["combatants"][who]
            if before and not after:
                in_party = before["party"] or who in controlled
                undo_data.departed[who] = Departure(
                    "hidden" if before["hidden"] else "party" if in_party else "foe", []
                )
            elif after and not before and "undoes" in told and self._stays[who]:
                undo_data.returned[who] = self._stays[who][-1].until
