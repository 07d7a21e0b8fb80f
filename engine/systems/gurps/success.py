"""The success roll: 3d6, at or under a target."""

from collections.abc import Sequence
from functools import lru_cache

from engine.dice import THREE_D6
from engine.rules.narration import Roll
from engine.rules.table import Table
from schemas.combatant import Combatant
from schemas.plays import Modifier


@lru_cache
def successes(target: int) -> range:
    """3 and 4 always succeed; 17 and 18 always fail."""
    return range(3, min(max(target, 4), 16) + 1)


@lru_cache
def criticals(target: int) -> range:
    """3 and 4; 5 at a target of 15 or more; 6 at 16 or more."""
    return range(3, min(max(target - 10, 4), 6) + 1)


@lru_cache
def fumbles(target: int) -> range:
    """17 and 18, and any failure by 10 or more."""
    return range(min(max(target + 10, 5), 17), 19)


def modified(score: int, modifiers: Sequence[Modifier]) -> int:
    for modifier in modifiers:
        score += modifier.value
    return score


def add_modifier(modifiers: list[Modifier], new: Modifier) -> None:
    """A rule has one modifier on a roll, even if it applies to both fighters."""
    for index, old in enumerate(modifiers):
        if old.rule == new.rule:
            modifiers[index] = Modifier(new.rule, old.value + new.value, f"{old.label} and {new.label}")
            return
    modifiers.append(new)


def itemised(modifiers: Sequence[Modifier]) -> str:
    """Modifiers as a GM reads them out after a score: ", leg -2, medium shield -3"."""
    return "".join([f", {modifier.label} {modifier.value:+}" for modifier in modifiers]) if modifiers else ""


def success_roll(table: Table, name: str, who: Combatant, score: int, modifiers: Sequence[Modifier] = ()) -> Roll[bool]:
    target = modified(score, modifiers)
    good = successes(target)
    return table.roll(name, THREE_D6, who, lambda total: total in good, modifiers=modifiers, target=target, under=True)
