"""Searching a sheet or a blow, which may have any fields that a plug-in gives it."""

from types import NoneType
from typing import Any

from msgspec import Struct, UnsetType, structs

PLAIN = frozenset([str, int, bool, NoneType, UnsetType])
"""Most of a sheet is of these types, so a search passes over them first."""


def parts(value: Any) -> list[Any]:
    """What a record or a container holds, apart from plain values."""
    if isinstance(value, dict):
        value = value.values()
    elif not isinstance(value, (list, tuple, set)):
        value = structs.astuple(value) if isinstance(value, Struct) else ()
    return [item for item in value if type(item) not in PLAIN]
