"""Sheets, attacks and options for the `d20` system."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from schemas.base import FEW, PLAYED, Count, Name, Number, Positive, about
from schemas.combatant import Combatant, Item, Shield, Weapon
from schemas.plays import Attack
from schemas.setup import CampaignOptions

Metal = Literal["metal", "bronze", "iron", "steel"]
Material = Literal["leather", "wicker", "cloth", "wood", "bone", Metal]
Limb = Literal["left-arm", "right-arm", "left-leg", "right-leg"]
Vital = Literal["head", "torso"]
SmallPart = Literal["eyes", "fingers", "toes", "nose", "tongue"]
Location = Literal[Vital, "throat", Limb, SmallPart]

MOST_WOUNDS = 3
TWO_HANDED_SWORDS = ("two-handed sword", "two handed sword", "greatsword", "great sword", "zweihander", "claymore")


class D20Shield(Shield, kw_only=True):
    ac: Annotated[Count, about("How much it improves armour class.")] = 1
    magic: Annotated[Number, about("Its magic bonus.")] = 0
    material: Annotated[Material, about("What it is made of.")] = "wood"
    size: Annotated[Literal["normal", "tower", "buckler"], about("A tower shield can stop a giant's blow.")] = "normal"
    hardness: Annotated[Count | None, about("Comes off a blocked blow. Unset: usual for its make.")] = None
    hp: Annotated[Positive | None, about("Its own hit points when whole. Unset: usual for its make.")] = None
    raised: Annotated[bool, PLAYED, about("Its bearer has raised it.")] = False
    pluses_lost: Annotated[Count, about("How much of its magic bonus splintering has used up.")] = 0

    @property
    def plus(self) -> int:
        """The magic bonus that it has left."""
        return max(self.magic - self.pluses_lost, min(self.magic, 0))

    def glance(self) -> dict[str, Any]:
        return super().glance() | {"size": self.size, "material": self.material, "raised": self.raised}


class D20Weapon(Weapon, kw_only=True):
    material: Annotated[Material, about("What it is made of.")] = "metal"
    magic: Annotated[Number, about("Only ranks its material: put the bonus in the damage.")] = 0
    mode: Annotated[Literal["melee", "missile", "bash"], about("A bash strikes with the shield.")] = "melee"
    natural: Annotated[bool, about("Claws, teeth or horns, which count as bone.")] = False
    two_handed: Annotated[bool, about("It needs both arms.")] = False
    greatsword: Annotated[bool | None, about("It is a two-handed sword. Unset: as its name says.")] = None
    great_blow: Annotated[bool | None, about("It strikes like a giant. Unset: as its damage suggests.")] = None

    @property
    def is_greatsword(self) -> bool:
        if self.greatsword is None:
            return any(name in self.called.casefold() for name in TWO_HANDED_SWORDS)
        return self.greatsword


class Armour(Item, kw_only=True):
    """A helm, or the armour of the torso or of one limb."""

    material: Annotated[Material, about("What it is made of.")] = "metal"
    magic: Annotated[Number, about("Only ranks its material: put the bonus in the armour class.")] = 0


class D20Combatant(Combatant, kw_only=True):
    ac: Annotated[Number, about("Armour class, without the shield.")] = 10
    attack_bonus: Annotated[Number, about("Added to its attack rolls.")] = 0
    thac0: Annotated[Number, about("The roll that hits AC 0, when armour class is descending.")] = 19
    fighter: Annotated[bool, about("It is a fighter, who may sacrifice things to stop a blow.")] = False
    helm: Annotated[Armour | None, about("Its helm, if it wears one.")] = None
    armour: Annotated[Material | None, about("What its body armour is made of. Unset: it has none to give up.")] = None
    pieces: Annotated[
        dict[Literal["torso", Limb], Armour], PLAYED, about("Each piece of its armour that has been given up.")
    ] = {}
    intelligent: Annotated[bool, about("It aims for a foe's bare head or torso.")] = False
    aims_at: Annotated[Location | None, about("Where it always goes for: a crow the eyes, a wolf the throat.")] = None
    exposed: Annotated[list[SmallPart], FEW, about("Small parts that it has put in harm's way.")] = []
    left_handed: Annotated[bool, about("Its weapon is in the left hand, and its shield on the right arm.")] = False
    wounds: Annotated[
        dict[Name, Annotated[int, Meta(ge=0, le=MOST_WOUNDS)]],
        FEW,
        PLAYED,
        about("Wounds, by body part or natural weapon."),
    ] = {}
    bandaged: Annotated[list[Name], FEW, PLAYED, about("The wounded parts that have been bandaged.")] = []
    shield: Annotated[D20Shield | None, about("The shield in use.")] = None
    spares: Annotated[list[D20Shield], FEW, about("Other shields that it carries.")] = []
    weapons: Annotated[list[D20Weapon], FEW, about("What it attacks with.")] = []

    @property
    def ready_shield(self) -> D20Shield | None:
        return self.shield if self.shield and self.shield.usable else None

    @property
    def worn_helm(self) -> Armour | None:
        """The helm, if it is on the head and working."""
        return self.helm if self.helm and self.helm.usable else None

    def glance(self) -> dict[str, Any]:
        return super().glance() | {"helm": self.helm and self.helm.glance()}


class D20Attack(Attack, kw_only=True, tag="attack"):
    """One blow."""

    location: Annotated[Location | None, about("Where it is aimed, if anywhere.")] = None


class D20Options(CampaignOptions, kw_only=True):
    armour_class: Annotated[
        Literal["ascending", "descending"], about("How the sheets give armour class. Descending uses THAC0.")
    ] = "ascending"
    criticals: Annotated[Literal["none", "double-damage", "double-dice"], about("What a natural 20 does.")] = "none"
    naturals: Annotated[
        bool | None, about("A bare 20 hits and a bare 1 misses, whatever the target. Unset: on when criticals are.")
    ] = None
