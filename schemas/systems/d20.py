"""Sheets, attacks and options for the `d20` system."""

from typing import Annotated, Any, Literal

from schemas.base import FEW, Count, Number, about
from schemas.combatant import Combatant, Item, Shield, Weapon
from schemas.plays import Attack
from schemas.setup import CampaignOptions

Material = Literal["leather", "wicker", "cloth", "wood", "bone", "metal", "bronze", "iron", "steel"]


class D20Shield(Shield, kw_only=True):
    ac: Annotated[Count, about("How much it improves armour class.")] = 1
    magic: Annotated[Number, about("Its magic bonus.")] = 0
    material: Material = "wood"
    size: Literal["normal", "tower"] = "normal"

    def glance(self) -> dict[str, Any]:
        return super().glance() | {"size": self.size, "material": self.material}


class D20Weapon(Weapon, kw_only=True):
    material: Material = "metal"
    magic: Annotated[Number, about("Only ranks its material: put the bonus in the damage.")] = 0
    mode: Literal["melee", "missile", "bash"] = "melee"


class Helm(Item, kw_only=True):
    material: Material = "metal"


class D20Combatant(Combatant, kw_only=True):
    ac: Annotated[Number, about("Armour class, without the shield.")] = 10
    attack_bonus: Number = 0
    thac0: Annotated[Number, about("Used with descending armour class.")] = 19
    fighter: bool = False
    helm: Helm | None = None
    shield: D20Shield | None = None
    spares: Annotated[list[D20Shield], FEW] = []
    weapons: Annotated[list[D20Weapon], FEW] = []

    @property
    def ready_shield(self) -> D20Shield | None:
        return self.shield if self.shield and self.shield.usable else None

    def glance(self) -> dict[str, Any]:
        return super().glance() | {"helm": self.helm and self.helm.glance()}


class D20Attack(Attack, kw_only=True, tag="attack"):
    """One blow."""


class D20Options(CampaignOptions, kw_only=True):
    armour_class: Annotated[
        Literal["ascending", "descending"], about("How the sheets give armour class. Descending uses THAC0.")
    ] = "ascending"
    criticals: Annotated[Literal["none", "double-damage", "double-dice"], about("What a natural 20 does.")] = "none"
    naturals: Annotated[
        bool | None, about("A natural 20 always hits and a natural 1 always misses. Unset: on when criticals are.")
    ] = None
