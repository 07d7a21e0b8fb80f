"""Which weapon an attack is made with."""

import msgspec

from engine.running.rulebook import Rulebook
from schemas.combatant import Combatant, Weapon
from schemas.errors import Illegal, Invalid, unknown
from schemas.plays import Attack
from schemas.validation import validated, without_nulls


class MissingWeapon(Invalid):
    def __init__(self, attacker: Combatant, name: str) -> None:
        on_sheet = [weapon.called for weapon in attacker.weapons]
        super().__init__(unknown("weapon", name, on_sheet, field="weapon").message, field="weapon")
        self.in_hindsight = f"{attacker.name} has no {name}."
        """For a weapon that was on the sheet until a correction, and so is no slip of anyone's."""


def weapon_for(book: Rulebook, attack: Attack, attacker: Combatant) -> Weapon:
    """A copy, for the blow to work on."""
    if isinstance(attack.weapon, dict):
        return validated(with_weapon(book, attack, attacker).weapon, book.system.weapon, "weapon")
    _check_not_itself(attack)
    return msgspec.structs.replace(_from_the_sheet(attacker, attack.weapon))


def with_weapon(book: Rulebook, attack: Attack, attacker: Combatant) -> Attack:
    """The attack with its weapon written out in full, so that no later change to the sheet alters the blow."""
    _check_not_itself(attack)
    given = attack.weapon
    if not isinstance(given, dict):
        return msgspec.structs.replace(attack, weapon=msgspec.to_builtins(_from_the_sheet(attacker, given)))
    known = next((weapon for weapon in attacker.weapons if (weapon.name or "") == given.get("name")), None)
    own = msgspec.to_builtins(known) if known else {}
    if "type" in given and "damage" in given:  # Null then leaves the type to the damage that is given.
        own.pop("type", None)
    return msgspec.structs.replace(attack, weapon=own | without_nulls(given, book.system.weapon))


def _check_not_itself(attack: Attack) -> None:
    if attack.attacker == attack.defender:
        raise Illegal("A combatant cannot attack itself. Use `harm` for that.", field="defender")


def _from_the_sheet(attacker: Combatant, name: str | None) -> Weapon:
    """The name may be left out if there is only one."""
    weapons = attacker.weapons
    if name is not None:
        for weapon in weapons:
            if (weapon.name or "") == name:
                return weapon
        raise MissingWeapon(attacker, name)
    if not weapons:
        raise Invalid(
            f"{attacker.name} has no weapon. Add one to the sheet, or give one for this blow.", field="weapon"
        )
    if len(weapons) > 1:
        names = ", ".join(weapon.name or "" for weapon in weapons)
        raise Invalid(f"Say which weapon {attacker.name} uses: {names}.", field="weapon")
    return weapons[0]
