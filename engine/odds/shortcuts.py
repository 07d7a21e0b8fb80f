"""Readings with which a system's procedure spares odds most of their runs. In play they change nothing.

Neither can make odds wrong. If some rule cannot work under one, the odds are worked out again without.
"""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from engine.system import Blow


class Summed(Struct, frozen=True):
    """For totals that are only added up and compared, as in a contest. Odds then branch on each comparison."""

    reading: Callable[[int], int] = lambda total: total

    def __call__(self, total: int) -> int:
        return self.reading(total)


class Afresh(Struct, frozen=True):
    """For a roll after which only the sheets and the blow's `kept` fields matter. Odds then follow it only once."""

    blow: Blow
    kept: tuple[str, ...]

    def __call__(self, total: int) -> int:
        return total

    def forget_the_rest(self) -> None:
        """A rule that does read another field then fails, and does not go unnoticed."""
        for field in _others(type(self.blow), self.kept):
            delattr(self.blow, field)

    def summary(self) -> str:
        """All that is kept but the two sheets."""
        return repr([getattr(self.blow, field, None) for field in self.kept if field not in ("attacker", "defender")])


@cache
def _others(blow: type[Blow], kept: tuple[str, ...]) -> list[str]:
    return [field for field in blow.__struct_fields__ if field not in kept]
