"""What the sheets and attacks of the two GURPS editions share."""

from collections.abc import Sequence
from typing import Annotated, Literal, Protocol, TypeVar

from msgspec import Meta

from schemas.base import FEW, PLAYED, SCAR, VISIBLE, Count, DiceText, Measure, Name, Reference, about
from schemas.combatant import Combatant, Shield, Weapon
from schemas.plays import Attack

Arc = Literal["front", "shield-side", "weapon-side", "back"]
DefenceKind = Literal["block", "parry", "dodge"]
Posture = Literal["standing", "crouching", "kneeling", "sitting", "crawling", "supine", "prone", "lying"]
Location = Literal[
    "torso", "chest", "shoulder", "abdomen", "vitals", "groin", "head", "face", "brain", "skull",
    "arm", "weapon-arm", "shield-arm", "shield-elbow", "hand", "shield-hand", "leg", "foot",
]  # fmt: skip
Status = Literal["conscious", "unconscious", "dead"]

ON_FOOT = ("standing", "crouching")
LYING = ("supine", "prone", "lying")
RANGED = ("thrown", "missile")
WITH_A_SHIELD = ("bash", "rush")
WEAPONLESS = ("unarmed", "slam", *WITH_A_SHIELD)
MODE_BY_TYPE = {"imp": "thrust", **dict.fromkeys(["bullet", "beam", "pi-", "pi", "pi+", "pi++"], "missile")}
CERTAIN_DEATH = -5
"""A multiple of full hit points."""

Score = Annotated[int, Meta(ge=-100, le=1_000)]
Strength = Annotated[int, Meta(ge=1, le=5_000)]


class GurpsShield(Shield, kw_only=True):
    force: Annotated[bool, about("A force shield, which takes no damage.")] = False

    @property
    def on_arm(self) -> bool:
        """It works, and is held or strapped on, whether or not it is ready."""
        return self.carry in ("ready", "unready") and self.working


class GurpsWeapon(Weapon, kw_only=True):
    damage: Annotated[DiceText | None, about("Such as 2d+1, sw+2 cut, or 3d(2) with an armour divisor.")] = None
    skill: Annotated[Score | None, about("The wielder's skill with it.")] = None
    type: str | None = None
    mode: str | None = None
    weight: Annotated[Measure | None, about("In pounds.")] = None
    reach: Annotated[Count, about("In hexes.")] = 1
    two_handed: Annotated[bool, about("It is held in both hands.")] = False
    item: Annotated[Name | None, about("Weapons with the same `item` are ways of using one object.")] = None
    count: Annotated[Count | None, about("How many are carried to throw. Unset: they never run out.")] = None
    throws: Annotated[Count, PLAYED, about("How many have been thrown, and not picked up.")] = 0

    @property
    def known_mode(self) -> str | None:
        """How it attacks, if that does not have to be guessed from its damage."""
        return self.mode

    @property
    def ranged(self) -> bool:
        return (self.known_mode or MODE_BY_TYPE.get(self.type or "")) in RANGED

    @property
    def is_melee(self) -> bool:
        return not self.ranged

    @property
    def was_thrown(self) -> bool:
        return self.throws > 0

    @property
    def can_be_readied(self) -> bool:
        return self.working and (self.carry != "ready" or self.was_thrown)


OwnWeapon = TypeVar("OwnWeapon", bound=GurpsWeapon, covariant=True)


class Armed(Protocol[OwnWeapon]):
    """Lets a type checker see that a combatant's weapons are of that combatant's own kind."""

    @property
    def weapons(self) -> Sequence[OwnWeapon]: ...


class GurpsCombatant(Combatant, kw_only=True):
    st: Annotated[Strength, about("Strength.")] = 10
    dx: Annotated[Score, about("Dexterity.")] = 10
    ht: Annotated[Score, about("Health.")] = 10
    speed: Annotated[Measure | None, about("Basic Speed, which sets the order of turns. Unset: from DX and HT.")] = None
    dr: Annotated[Count, about("The damage resistance of its armour.")] = 0
    block: Annotated[Score | None, about("Block, without the shield's bonus. Unset: from `shield_skill`.")] = None
    parry: Annotated[Score | None, about("Parry with the first weapon, without the shield's bonus.")] = None
    dodge: Annotated[Score | None, about("Dodge, without the shield's bonus.")] = None
    shield_skill: Annotated[Score | None, about("Shield or Buckler skill.")] = None
    parries_missiles: Annotated[bool, about("It is trained to parry arrows and the like.")] = False
    retreats: Annotated[bool, about("It has room to give ground, so its automatic defence retreats.")] = False
    retreated_from: Annotated[Reference | None, PLAYED, about("Whom it has retreated from since its last turn.")] = None
    parries: Annotated[Count, PLAYED, about("The parries that it has tried since its last turn.")] = 0
    status: Annotated[Status, VISIBLE, SCAR, about("The unconscious and the dead neither defend nor act.")] = (
        "conscious"
    )
    stunned: Annotated[bool, VISIBLE, SCAR, about("It is stunned.")] = False
    posture: Annotated[Posture, VISIBLE, SCAR, about("How it stands or lies; `lying` counts as prone.")] = "standing"
    crippled: Annotated[list[Name], FEW, PLAYED, VISIBLE, about("Its crippled limbs.")] = []
    shield: GurpsShield | None = None
    spares: Sequence[GurpsShield] = []
    weapons: Sequence[GurpsWeapon] = []

    def __post_init__(self) -> None:
        if self.past_saving:
            self.status = "dead"

    @property
    def past_saving(self) -> bool:
        return self.hp <= CERTAIN_DEATH * self.max_hp

    @property
    def standing(self) -> bool:
        return self.has_a_turn and self.posture in ON_FOOT and not self.encounter

    @property
    def out_of_the_fight(self) -> bool:
        """The conscious fight on below 0 hit points."""
        return self.status != "conscious"

    @property
    def is_dead(self) -> bool:
        return self.status == "dead"

    @property
    def incapacity(self) -> str | None:
        """Why it can do nothing, in a word."""
        return self.helpless if self.status == "conscious" else self.status

    @property
    def basic_speed(self) -> float:
        return (self.dx + self.ht) / 4 if self.speed is None else self.speed

    @property
    def parries_unarmed(self) -> bool:
        return bool(self.weapons) and self.weapons[0].mode == "unarmed"

    def felled_by(self, injury: int) -> bool:
        return self.status != "conscious" or self.hp - injury <= 0

    def usages(self: Armed[OwnWeapon], name: str | None) -> list[OwnWeapon]:
        """The weapon of this name, and then the other ways of using the same object. Empty if it has no such weapon."""
        for weapon in self.weapons:
            if weapon.name == name:
                return [weapon, *(it for it in self.weapons if it is not weapon and it.item and it.item == weapon.item)]
        return []

    def fall(self) -> None:
        if self.posture not in LYING:
            self.posture = "prone"


class GurpsAttack(Attack, kw_only=True, tag="attack"):
    arc: Annotated[Arc, about("The side of the defender that the blow comes from.")] = "front"
    location: str = "torso"
    counted: Annotated[
        Literal["nothing", "location", "everything"],
        about("What the weapon's skill has counted already: the location's penalty, or every modifier of the rules."),
    ] = "nothing"
