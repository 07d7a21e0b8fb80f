"""Turn plain data into records, or into an error that names the field and the fix."""

from collections.abc import Iterator, Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from schemas.base import MAX_NUMBER
from schemas.errors import Invalid, Refusal, quoted, unknown

T = TypeVar("T")


def validated(data: object, kind: type[T], path: str = "") -> T:
    """`data` as a `kind`. `path` is where it sits in the command, for the error."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise _diagnose(data, kind, path) or Invalid(f"`{path}`: {error}" if path else str(error)) from None


def without_nulls(data: Any, kind: Any) -> Any:
    """`data` less every null, so that defaults return. A null in an unknown field stays, to be reported."""
    for option in _alternatives(kind) if isinstance(data, dict | list) and data else ():
        if isinstance(data, dict) and _is_record(option):
            kinds = _field_kinds(option)
            return {
                name: without_nulls(value, kinds.get(name))
                for name, value in data.items()
                if value is not None or name not in kinds
            }
        if isinstance(data, dict) and get_origin(option) is dict:
            return {key: without_nulls(value, get_args(option)[1]) for key, value in data.items() if value is not None}
        if isinstance(data, list) and get_origin(option) is list:
            return [without_nulls(item, get_args(option)[0]) for item in data]
    return data


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


@cache
def _field_kinds(kind: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(kind)}


def _diagnose(data: object, kind: Any, path: str) -> Refusal | None:
    """Find the innermost value that does not fit."""
    try:
        msgspec.convert(data, kind)
    except msgspec.ValidationError:
        pass
    else:
        return None
    for option in _alternatives(kind):
        if isinstance(data, dict) and _is_record(option):
            return _diagnose_record(data, option, path)
        for part, part_kind, part_path in _parts(data, option, path):
            if problem := _diagnose(part, part_kind, part_path):
                return problem
    return _mismatch(data, inspect.type_info(kind), path)


def _alternatives(kind: Any) -> Iterator[Any]:
    if get_origin(kind) is Annotated:
        yield from _alternatives(get_args(kind)[0])
    elif get_origin(kind) in (Union, UnionType):
        for option in get_args(kind):
            yield from _alternatives(option)
    else:
        yield kind


def _parts(data: object, kind: Any, path: str) -> Iterator[tuple[object, Any, str]]:
    if isinstance(data, dict) and get_origin(kind) is dict:
        key_kind, value_kind = get_args(kind)
        for key, value in data.items():
            yield key, key_kind, path
            yield value, value_kind, _within(path, key)
    elif isinstance(data, list) and get_origin(kind) in (list, Sequence):
        for index, item in enumerate(data):
            yield item, get_args(kind)[0], f"{path}[{index}]"


def _diagnose_record(data: dict[str, object], kind: type[msgspec.Struct], path: str) -> Refusal | None:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    for name in data:
        if name not in fields and name != kind.__struct_config__.tag_field:
            refusal = unknown("field", name, fields, field=path or None)
            refusal.field = _within(path, name)
            return refusal
    for name, field in fields.items():
        if name not in data and field.required:
            return Invalid(f"`{_within(path, name)}` is missing. Add it.", field=_within(path, name))
        if name in data and (problem := _diagnose(data[name], field.type, _within(path, name))):
            return problem
    return None


def _mismatch(data: object, kind: inspect.Type, path: str) -> Refusal:
    options = list(plain_types(kind))
    words = [value for option in options if isinstance(option, inspect.LiteralType) for value in option.values]
    if words and isinstance(data, str):
        return unknown("value", data, map(str, words), field=path)
    wanted = " or ".join(dict.fromkeys(_in_words(option, data) for option in options))
    return Invalid(f"{f'`{path}`' if path else 'This'} must be {wanted}, not {quoted(data)}.", field=path or None)


def plain_types(kind: inspect.Type) -> Iterator[inspect.Type]:
    """The types that a field may hold, apart from null."""
    if isinstance(kind, inspect.Metadata):
        yield from plain_types(kind.type)
    elif isinstance(kind, inspect.UnionType):
        for option in kind.types:
            yield from plain_types(option)
    elif not isinstance(kind, inspect.NoneType):
        yield kind


def _in_words(kind: inspect.Type, given: object) -> str:
    match kind:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            bounds = {"from": kind.ge, "above": kind.gt, "up to": kind.le, "below": kind.lt}
            # The limit on all numbers is worth naming only to someone who has passed it.
            is_huge = isinstance(given, int | float) and not abs(given) <= MAX_NUMBER
            unsaid = (None,) if is_huge else (None, MAX_NUMBER, -MAX_NUMBER)
            return " ".join(
                [number, *(f"{word} {bound:,.16g}" for word, bound in bounds.items() if bound not in unsaid)]
            )
        case inspect.StrType(max_length=None):
            return "text"
        case inspect.StrType():
            return f"text of {kind.min_length or 0} to {kind.max_length:,} characters"
        case inspect.LiteralType():
            return f"one of {', '.join(map(str, kind.values))}"
        case inspect.CollectionType(min_length=int(least), max_length=int(most)) if least:
            return f"a list of {least:,} values" if least == most else f"a list of {least:,} to {most:,} values"
        case inspect.CollectionType():
            return f"a list of at most {kind.max_length:,}" if kind.max_length else "a list"
        case inspect.DictType(max_length=int(most)):
            return f"an object of at most {most:,} entries"
        case _:
            return "an object"


def _within(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
