"""A roster written as TOML or JSON."""

from typing import Any

from bridge.importers.draft import Draft, listed
from bridge.importers.roster.entry import drafted
from bridge.importers.roster.spelling import key
from engine.rulebook import Rulebook
from schemas.base import Name
from schemas.errors import Invalid, quoted
from schemas.validation import validated

SHAPE = "A roster is a list of combatants, each with fields such as `name` and `hp`"


class Listing:
    """A list of combatants or a single one, bare or under `combatants`, where they may be keyed by id instead."""

    def __init__(self, document: object) -> None:
        rest: dict[str, Any] = dict(document) if isinstance(document, dict) else {"combatants": document}
        labels = {label.strip().casefold(): label for label in rest}
        system = rest.pop(labels["system"]) if "system" in labels else None
        self.system = None if system is None else validated(system, Name, "system")
        label = labels.get("combatants") or labels.get("combatant")
        self._entries = _as_list(rest.pop(label)) if label else [rest] if rest else []
        self._unread = list(rest) if label else []

    def drafts(self, book: Rulebook, assumptions: list[str]) -> list[Draft]:
        if self._unread:
            assumptions.append(f"Only the combatants are imported, not {listed(map(quoted, self._unread))}.")
        drafts = []
        for position, entry in enumerate(self._entries, start=1):
            if not isinstance(entry, dict):
                raise Invalid(f"{SHAPE}, but number {position} is {quoted(entry)}.")
            drafts.append(drafted(entry, f"Combatant {position}", book, assumptions))
        return drafts


def _as_list(entries: object) -> list[Any]:
    if isinstance(entries, list):
        return entries
    if not isinstance(entries, dict):
        raise Invalid(f"{SHAPE}, not {quoted(entries)}.")
    if any(key(label) in ("id", "name") for label in entries):
        return [entries]
    return [{"id": who} | entry if isinstance(entry, dict) else entry for who, entry in entries.items()]
