"""Readings with which a system's procedure spares odds most of their runs. In play they change nothing.

Neither can make odds wrong. If some rule cannot work under one, the odds are worked out again without.
"""

from collections.abc import Callable
from functools import cache
from typing import NoReturn

from msgspec import Struct

from engine.system import Blow


class NoShortcut(BaseException):
    """A shortcut will not do. It is no `Exception`, so that no default in `getattr`, and no `except`, can hide it."""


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
        """A rule that does read another field then stops the run."""
        blow = self.blow
        forgetful, others = _forgetful(type(blow), self.kept)
        for field in others:
            delattr(blow, field)
        blow.__class__ = forgetful

    def summary(self) -> str:
        """All that is kept but the two sheets."""
        fields = [field for field in self.blow.__struct_fields__ if field in self.kept]
        return repr([getattr(self.blow, field) for field in fields if field not in ("attacker", "defender")])


@cache
def _forgetful(blow: type[Blow], kept: tuple[str, ...]) -> tuple[type[Blow], list[str]]:
    """A kind of blow that notices, and the fields to take from it. Only odds pay for the noticing."""

    def stop(self: Blow, field: str) -> NoReturn:
        raise NoShortcut

    others = [field for field in blow.__struct_fields__ if field not in kept]
    return type(blow.__name__, (blow,), {"__getattr__": stop}), others
