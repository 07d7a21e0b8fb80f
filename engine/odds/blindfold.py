"""Keeping a combatant's numbers out of odds that are for someone who may not know them."""

from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec import Struct

from engine.scene import Scene
from engine.table import Driver, Table


class Peeked(BaseException):
    """A rule used a hidden number. It is no `Exception`, so that the rule cannot catch it by accident."""


class Hidden:
    """Stands in for a number. It can be put in a step, as odds tell no steps, but any other use stops the run."""

    def _peek(self, *others: object) -> NoReturn:
        raise Peeked

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _peek
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __index__ = __float__ = _peek
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _peek


class Blindfolded(Table):
    """A table at which every number on the strangers' sheets is hidden from the moment that `choice` is made."""

    def __init__(self, scene: Scene, driver: Driver, choice: str, strangers: Sequence[str]) -> None:
        super().__init__(scene.book, scene.table.answers, driver, turns_tracked=scene.table.turns_tracked)
        self._choice = choice
        self._strangers = [scene.enter(who) for who in strangers]

    def ask(self, *arguments: Any, **keywords: Any) -> Any:
        answer = super().ask(*arguments, **keywords)
        if self._choice in self.chosen:
            _hidden(self._strangers)
        return answer


def _hidden(value: Any) -> Any:
    """Records, lists and maps are changed in place, as rules may be holding them."""
    match value:
        case bool():
            pass
        case int() | float():
            return Hidden()
        case Struct():
            for field in value.__struct_fields__:
                setattr(value, field, _hidden(getattr(value, field)))
        case list():
            value[:] = map(_hidden, value)
        case dict():
            value.update({key: _hidden(item) for key, item in value.items()})
    return value
