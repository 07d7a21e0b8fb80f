"""Reading what was stored while other plug-ins were installed."""

from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, structs

from engine.rules.system import System
from schemas.combatant import Combatant, Sheet
from schemas.plays import Attack
from schemas.setup import Settings


def stored_sheet(system: System, encoded: bytes) -> Sheet:
    """It is encoded afresh, so that it shows any field that has been added since."""
    state = None
    if b'"set_aside"' not in encoded:
        with suppress(msgspec.ValidationError):
            state = system.decode(encoded)
    state = state or stored_combatant(system, msgspec.json.decode(encoded, type=Settings))
    return Sheet(state, msgspec.json.encode(state))


def stored_combatant(system: System, stored: Settings) -> Combatant:
    """A missing plug-in's fields are set aside, and those of one that has come back are taken out again."""
    sheet = dict(stored)
    if shield := sheet.get("shield"):
        sheet["shield"] = _fitted(shield, system.shield)
    for name, kind in (("spares", system.shield), ("weapons", system.weapon)):
        if isinstance(items := sheet.get(name), list):
            sheet[name] = [_fitted(item, kind) for item in items]
    return msgspec.convert(_fitted(sheet, system.combatant), system.combatant)


def stored_attack(system: System, stored: Settings) -> Attack:
    """An attack, less whatever only a missing plug-in would have read."""
    attack = _fitted(stored | {"weapon": _fitted(stored.get("weapon"), system.weapon)}, system.attack)
    attack.pop("set_aside", None)
    return msgspec.convert(attack, system.attack)


def _fitted(stored: Any, record: type[Struct]) -> Any:
    if not isinstance(stored, dict):
        return stored
    values = {**stored.get("set_aside", {}), **stored}
    values.pop("set_aside", None)
    types = _field_types(record)
    # A value stops fitting when its plug-in changes the field's type, or a new built-in field takes the name.
    misfits = [name for name, value in values.items() if name not in types or not _fits(value, types[name])]
    set_aside = {name: values.pop(name) for name in sorted(misfits)}
    return values | {"set_aside": set_aside} if set_aside else values


@cache
def _field_types(record: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(record)}


def _fits(value: object, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return False
    return True
