"""An imported combatant as a short stat block, for a GM to check against the file."""

from schemas.setup import Settings

INITIALS = frozenset({"hp", "st", "dx", "ht", "dr", "db", "pd", "ac", "thac0"})


def summary(sheet: Settings) -> str:
    lines = [sheet["name"], _figures(sheet)]
    for label, field in (("Shield", "shield"), ("Spare", "spares"), ("Helm", "helm"), ("Weapon", "weapons")):
        held = sheet.get(field)
        for item in [held] if isinstance(held, dict) else held or ():
            described = " - ".join(filter(None, [item.get("name") or item.get("stock"), _figures(item)]))
            lines.append(f"{label}: {described or 'yes'}")
    return "\n  ".join(lines)


def _figures(record: Settings) -> str:
    return ", ".join(
        _figure(field, value)
        for field, value in record.items()
        if field not in ("id", "name", "stock") and isinstance(value, str | int | float) and value is not False
    )


def _figure(field: str, value: str | float) -> str:
    label = " ".join(word.upper() if word in INITIALS else word for word in field.split("_"))
    return label if value is True else f"{label} {value:g}" if isinstance(value, float) else f"{label} {value}"
