"""Stand-ins for numbers that a run must not use."""

from typing import Any, NoReturn


class SecretUsed(BaseException):
    """A rule used a hidden number. It is no `Exception`, so that the rule cannot catch it by accident."""


class Hidden:
    """Stands in for a number. It can be put in a step, as odds tell no steps, but any other use stops the run."""

    def _used(self) -> NoReturn:
        raise SecretUsed

    def _peek(self, *others: object) -> Any:
        self._used()

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _peek
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __index__ = __float__ = _peek
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _peek


HIDDEN = Hidden()


class HiddenHitPoints(Hidden):
    """Anyone can see who has fallen, so these tell whether they are above 0, and nothing else."""

    def __init__(self, hp: int) -> None:
        self._above_zero = hp > 0

    def __gt__(self, *others: object) -> Any:
        return self._above_zero if others == (0,) else self._used()

    def __le__(self, *others: object) -> Any:
        return not self.__gt__(*others)

    def __sub__(self, *others: object) -> Any:
        return self if others == (0,) else self._used()
