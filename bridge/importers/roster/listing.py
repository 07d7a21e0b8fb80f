"""A roster written as TOML or JSON."""

from typing import Any

from bridge.importers.draft import listed
from bridge.importers.roster.spelling import key
from bridge.importers.roster.tables import Roster, Table, check_rows
from schemas.base import Name
from schemas.errors import Invalid, quoted
from schemas.validation import validated

SHAPE = "A roster is a list of combatants, each with fields such as `name` and `hp`"
LISTS = ("combatants", "combatant", "monsters", "creatures", "characters", "results")


def from_listing(document: object, assumptions: list[str]) -> Roster:
    """A list of combatants or a single one, bare or under `combatants`, where they may be keyed by id instead."""
    rest: dict[str, Any] = dict(document) if isinstance(document, dict) else {"combatants": document}
    labels = {label.strip().casefold(): label for label in rest}
    system = rest.pop(labels["system"]) if "system" in labels else None
    roster = Roster([], None if system is None else validated(system, Name, "system"))
    label = next((labels[name] for name in LISTS if name in labels), None)
    entries = _as_list(rest.pop(label)) if label else [rest] if rest else []
    check_rows(len(entries))
    if label and rest:
        assumptions.append(f"Only the combatants are imported, not {listed(map(quoted, rest))}.")
    for position, entry in enumerate(entries, start=1):
        if isinstance(entry, dict):
            roster.tables.append(Table.of_one(f"Combatant {position}", entry))
        else:
            roster.problems.append(f"{SHAPE}, but number {position} is {quoted(entry)}.")
    return roster


def _as_list(entries: object) -> list[Any]:
    if isinstance(entries, list):
        return entries
    if not isinstance(entries, dict):
        raise Invalid(f"{SHAPE}, not {quoted(entries)}.")
    if any(key(label) in ("id", "name") and not isinstance(entries[label], dict) for label in entries):
        return [entries]
    return [{"id": who} | entry if isinstance(entry, dict) else entry for who, entry in entries.items()]
