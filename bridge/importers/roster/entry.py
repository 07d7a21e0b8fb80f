"""One entry of a roster as a draft, with the stock shields and weapons that it names filled in."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta

from bridge.importers.draft import Draft, located
from bridge.importers.roster.spelling import key, number, respelt
from engine.dice import parse_damage
from engine.rulebook import Rulebook
from schemas.errors import Invalid, Refusal, quoted, unknown
from schemas.setup import Settings
from schemas.validation import validated

SHIELDED_SCORES = frozenset({"ac", "block", "parry", "dodge"})
HowMany = Annotated[int, Meta(ge=1)]


def drafted(entry: Settings, place: str, book: Rulebook, assumptions: list[str]) -> Draft:
    if name := next((value for label, value in entry.items() if key(label) == "name"), None):
        place = f"{place} ({quoted(name)})"
    with located(place):
        sheet = respelt(entry, book.system.combatant)
        count = sheet.pop("count", 1)
        count = validated(number(count, "count") if isinstance(count, str) else count, HowMany, "count")
        if sheet.get("hp") is None and sheet.get("max_hp") is None:
            raise Invalid("It has no hit points. Add `hp`.")
        for shield in _objects([sheet.get("shield")]) + _objects(sheet.get("spares")):
            _stock_shield(shield, book)
        if sheet.get("shield") == {}:
            assumptions.append(f"A shield that is only marked as there is the usual one for {book.system.id}.")
        if sheet.get("shield") is not None and not SHIELDED_SCORES.isdisjoint(sheet):
            assumptions.append("AC and defence scores are read as being without the shield, whose bonus play adds.")
        for weapon in _objects(sheet.get("weapons")):
            _stock_weapon(weapon, book, assumptions)
    return Draft(sheet, place, count)


def _objects(items: Any) -> list[Settings]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _among(name: object, stock: Iterable[str], noun: str = "") -> str | None:
    """The stock name that `name` means: `Medium` will do for `medium shield`."""
    by_key = {key(known): known for known in stock}
    return by_key.get(key(str(name))) or by_key.get(key(f"{name}{noun}"))


def _stock_shield(shield: Settings, book: Rulebook) -> None:
    """A name that is a stock shield's brings the figures that the roster leaves out."""
    field = "stock" if "stock" in shield else "name"
    if stock := _among(shield.get(field), book.stock_shields, "shield"):
        if field == "stock" or not book.stock_shields[stock].keys() <= shield.keys():
            del shield[field]
            shield["stock"] = stock
    elif shield.keys() == {"name"}:
        problem = unknown("stock shield", shield["name"], book.stock_shields)
        raise Invalid(f"{problem.message} For a shield of your own, give its figures too.")


def _stock_weapon(weapon: Settings, book: Rulebook, assumptions: list[str]) -> None:
    _name_the_type(weapon)
    if "damage" in weapon:
        weapon.setdefault("name", "weapon")
    elif stock := _among(weapon.get("name"), book.system.stock.weapons):
        taken = {field: value for field, value in book.system.stock.weapons[stock].items() if field not in weapon}
        weapon |= taken
        if figures := ", ".join(f"{field} {taken[field]}" for field in ("damage", "skill") if field in taken):
            assumptions.append(f"Where no damage is given, {quoted(stock)} is the stock weapon: {figures}.")
    elif weapon.keys() == {"name"}:
        assumptions.append(f"{quoted(weapon['name'])} has no damage yet: give it some before it attacks.")


def _name_the_type(weapon: Settings) -> None:
    """A damage type may be written out, as it may after dice: `Cutting` is `cut`."""
    if isinstance(written := weapon.get("type"), str):
        with suppress(Refusal):  # The sheet's own check names the types that there are.
            weapon["type"] = parse_damage(f"1 {written}").type or written
