"""Ending a duel's blow early, once it has felled the defender. How badly they fall changes none of a duel's figures."""

from typing import Any

from engine.odds.survival.states import States
from engine.rules.bus import Moment
from engine.rules.system import Blow
from engine.rules.table import Table
from engine.running.rulebook import Rulebook, Subscriber


class DefenderHasFallen(BaseException):
    """Stops a run. It is no `Exception`, so that a rule cannot catch it by accident."""


def stopping_at_a_fall(book: Rulebook, states: States) -> dict[Moment[Any], list[Subscriber]]:
    """The book's subscribers, and one that stops the run. If a ruleset has a part in the aftermath, all is played."""

    def stop_if_fallen(blow: Blow, table: Table, options: None) -> None:
        if states.has_fallen(table.find(states.ids[0])):
            raise DefenderHasFallen

    system, subscribers = book.system, book.subscribers
    rules = [rule for moment in system.aftermath for rule, _, _ in subscribers.get(moment, ())]
    if not rules or not all(rule.startswith(f"{system.id}.") for rule in rules):
        return subscribers
    first = system.aftermath[0]
    return subscribers | {first: [(system.id, stop_if_fallen, None), *subscribers.get(first, ())]}
