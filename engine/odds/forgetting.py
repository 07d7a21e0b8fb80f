"""Taking a rule at its word when it says that the rest of a blow depends on only some of its fields."""

from functools import cache
from typing import NoReturn

from msgspec import json

from engine.rules.readings import DependsOnlyOn
from engine.rules.system import Blow

encode = json.Encoder(enc_hook=repr).encode


class NoShortcut(BaseException):
    """A shortcut will not do. It is no `Exception`, so that no default in `getattr`, and no `except`, can hide it."""


def forget_the_rest(reading: DependsOnlyOn) -> bytes:
    """A rule that does read another field then stops the run. Returns all that is kept but the two sheets."""
    blow = reading.blow
    forgetful, others, kept = _forgetful(type(blow), reading.fields)
    for field in others:
        delattr(blow, field)
    blow.__class__ = forgetful
    return encode([getattr(blow, field) for field in kept])


@cache
def _forgetful(blow: type[Blow], needed: tuple[str, ...]) -> tuple[type[Blow], list[str], list[str]]:
    """A kind of blow that notices, the fields to take from it, and the rest but the sheets."""

    def stop(self: Blow, field: str) -> NoReturn:
        raise NoShortcut

    others = [field for field in blow.__struct_fields__ if field not in needed]
    kept = [field for field in blow.__struct_fields__ if field not in (*others, "attacker", "defender")]
    return type(blow.__name__, (blow,), {"__getattr__": stop}), others, kept
