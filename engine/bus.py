"""The event bus: systems publish moments, and rules subscribe to them in a stated order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any, Generic, TypeVar

from schemas.errors import Illegal

S = TypeVar("S")


@dataclass(frozen=True, eq=False)
class Moment(Generic[S]):
    """A point in a procedure. Its subscribers are handed an `S`, and may change it."""

    name: str
    lasts_while: Callable[[S], bool] | None = None
    """Later subscribers are skipped once this is false."""


@dataclass(frozen=True, eq=False)
class Subscription:
    rule: str
    moment: Moment[Any]
    handler: Callable[[Any, Any, Any], None]
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    @property
    def ruleset(self) -> str:
        return self.rule.partition(".")[0]

    def precedes(self, other: "Subscription") -> bool:
        """`before` and `after` name rules, or whole rulesets."""
        return self is not other and any(
            name in names
            for names, named in ((self.before, other), (other.after, self))
            for name in (named.rule, named.ruleset)
        )


def in_order(subscriptions: Iterable[Subscription]) -> list[Subscription]:
    """One moment's subscribers, as `before` and `after` demand, and otherwise in the order given."""
    waiting = list(subscriptions)
    earlier = {later: {first for first in waiting if first.precedes(later)} for later in waiting}
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as error:
        circle = " before ".join(subscription.rule for subscription in error.args[1])
        raise Illegal(f"These rules cannot be put in order: {circle}.") from None
    ordered: list[Subscription] = []
    while waiting:
        ordered.append(next(one for one in waiting if earlier[one].isdisjoint(waiting)))
        waiting.remove(ordered[-1])
    return ordered
