"""The page of every field of a sheet or an attack."""

from collections.abc import Iterator, Sequence
from functools import partial

import msgspec
from msgspec import inspect

from docs.rules.markdown import Listing, Row, names, sections_by_system
from engine.rules.fields import added_fields, kind_of
from engine.rules.system import System
from engine.running.library import Library
from schemas.plays import PlayCommand

OPENING = """\
# The fields of sheets and attacks

These are the names that a [roster](importing.md#rosters), a [scenario](command-line.md#scenarios), a
[client](protocol.md) or a [plug-in](plugins.md) uses. A system has the fields under "Every system", and those under its
own name. A field that names a ruleset is played only while that ruleset is on, but the sheet keeps it either way."""
KINDS = ("combatant", "shield", "weapon", "attack")


def page(library: Library) -> list[str]:
    headings = ["Field", "Default", "Meaning", "Ruleset"]
    listings = [Listing(kind.capitalize(), headings, partial(_fields, kind)) for kind in KINDS]
    return [OPENING, *sections_by_system(listings, library)]


def _fields(kind: str, system: System, library: Library) -> Iterator[Row]:
    owners = {
        f"`{field.encode_name}`": f"[{ruleset.title}](rules/{system.id}.md#{ruleset.id})"
        for ruleset in library.rulesets_for(system.id).values()
        for record in ruleset.fields
        if kind_of(record) == kind
        for field in added_fields(record)
    }
    for row in described(getattr(system, kind), PlayCommand.__struct_fields__ if kind == "attack" else ()):
        yield *row, owners.get(row[0], "")


def described(record: type, leave_out: Sequence[str] = ()) -> Iterator[tuple[str, str, str]]:
    """Each field's name, default and meaning."""
    info = inspect.type_info(record)
    for field in info.fields if isinstance(info, inspect.StructType) else ():
        if field.name not in (*leave_out, "set_aside"):
            default = field.default_factory() if callable(field.default_factory) else field.default
            shown = "" if default in (None, msgspec.NODEFAULT) else f"`{msgspec.json.encode(default).decode()}`"
            yield f"`{field.encode_name}`", shown, " ".join(_meaning(field.type))


def _meaning(kind: inspect.Type) -> Iterator[str]:
    match kind:
        case inspect.Metadata(extra_json_schema=schema):
            if description := (schema or {}).get("description"):
                yield description
            if (schema or {}).get("readOnly"):
                yield "Play keeps it up to date."
            yield from _meaning(kind.type)
        case inspect.UnionType():
            for option in kind.types:
                yield from _meaning(option)
        case inspect.LiteralType():
            yield f"One of {names(kind.values)}."
