"""Sheets, attacks and options for the `opposed` system."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from schemas.base import FEW, DiceText, Number, about
from schemas.combatant import Combatant, Shield, Weapon
from schemas.plays import Attack
from schemas.setup import CampaignOptions

Size = Literal["light", "heavy", "tower"]
Skill = Annotated[int, Meta(ge=0, le=99)]


class OpposedShield(Shield, kw_only=True):
    size: Annotated[Size, about("A bigger shield defends better, and drains more stamina.")] = "light"

    def glance(self) -> dict[str, Any]:
        return super().glance() | {"size": self.size}


class OpposedWeapon(Weapon, kw_only=True):
    attack: Annotated[DiceText | None, about("The dice that it attacks with, such as 3d6.")] = None


class OpposedCombatant(Combatant, kw_only=True):
    defence: Annotated[DiceText | None, about("The dice that it defends with, such as 2d6.")] = None
    stamina: Annotated[Number, about("Its pool of stamina, before the shield's drain.")] = 0
    shield_skills: Annotated[dict[Size, Skill], about("Its skill with each size of shield.")] = {}
    tower_consent: Annotated[bool, about("The GM lets it equip a tower shield.")] = False
    shield: Annotated[OpposedShield | None, about("The shield in use.")] = None
    spares: Annotated[list[OpposedShield], FEW, about("Other shields that it carries.")] = []
    weapons: Annotated[list[OpposedWeapon], FEW, about("What it attacks with.")] = []

    @property
    def ready_shield(self) -> OpposedShield | None:
        return self.shield if self.shield and self.shield.usable else None


class OpposedAttack(Attack, kw_only=True, tag="attack"):
    """One blow."""


class OpposedOptions(CampaignOptions, kw_only=True):
    ties: Annotated[Literal["defender", "attacker"], about("Who wins when the totals are equal.")] = "defender"
