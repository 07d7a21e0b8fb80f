"""Finding the ids of other combatants in a record, by the fields whose type is `Reference`."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from msgspec import UNSET, Struct, inspect, structs

from schemas.base import GM_ONLY, fields_marked

R = TypeVar("R", bound=Struct)

STRANGER = "someone"

Rename = Callable[[str], str]
Rewrite = Callable[[Any, Rename], Any]
"""Renames every reference in a value of one type. A value that holds none is returned itself."""


def references_in(record: Struct) -> list[str]:
    found: list[str] = []
    if not _referring_fields(type(record)):
        return found

    def note(who: str) -> str:
        found.append(who)
        return who

    _renamed(record, note)
    return found


def without_references(record: R) -> R:
    """The party's copy of a record, which names nobody else. If it names nobody as it is, that is the record itself."""
    return _renamed(record, lambda who: STRANGER)


def _renamed(record: R, rename: Rename) -> R:
    changes = {}
    for name, rewrite in _referring_fields(type(record)):
        if (value := getattr(record, name)) and (new := rewrite(value, rename)) != value:
            changes[name] = new
    return structs.replace(record, **changes) if changes else record


@cache
def _referring_fields(record: type[Struct]) -> list[tuple[str, Rewrite]]:
    rewrites = {field.name: _rewrite_for(inspect.type_info(field.type)) for field in structs.fields(record)}
    rewrites |= dict.fromkeys(fields_marked(record, GM_ONLY), lambda value, rename: UNSET)
    return [(name, rewrite) for name, rewrite in rewrites.items() if rewrite]


def _rewrite_for(kind: inspect.Type) -> Rewrite | None:
    match kind:
        case inspect.Metadata(extra_json_schema={"format": "combatant"}):
            return lambda value, rename: rename(value) if isinstance(value, str) else value
        case inspect.Metadata():
            return _rewrite_for(kind.type)
        case inspect.UnionType():
            return next(filter(None, map(_rewrite_for, kind.types)), None)
        case inspect.StructType() if _referring_fields(kind.cls):
            return lambda value, rename: value and _renamed(value, rename)
        case inspect.CollectionType() if item := _rewrite_for(kind.item_type):
            return lambda items, rename: items and type(items)([item(one, rename) for one in items])
        case inspect.DictType() if any(parts := [_rewrite_for(kind.key_type), _rewrite_for(kind.value_type)]):
            key, value = [part or (lambda same, rename: same) for part in parts]
            return lambda items, rename: items and {key(k, rename): value(v, rename) for k, v in items.items()}
    return None
