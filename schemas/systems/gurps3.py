"""Sheets and attacks for the `gurps3` system."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from schemas.base import FEW, PLAYED, Count, DiceText, Measure, Name, Positive, Record, about
from schemas.setup import CampaignOptions
from schemas.systems.gurps import Arc, GurpsAttack, GurpsCombatant, GurpsShield, GurpsWeapon, Location, Score, Strength

Size = Literal["improvised", "buckler", "small", "medium", "large", "pavise", "pavis"]
Style = Literal["normal", "open", "closed"]
WeaponKind = Literal["sword", "knife", "spear", "polearm", "club", "other"]
OneOrTwo = Annotated[int, Meta(ge=1, le=2)]


class Material(Record, kw_only=True):
    dr: Annotated[Count, about("Its damage resistance.")]
    hit_points: Annotated[float, Meta(gt=0, le=1_000), about("It multiplies a wooden shield's hit points.")] = 1
    weight: Annotated[float, Meta(ge=0, le=1_000), about("It multiplies a wooden shield's weight.")] = 1
    repairable: Annotated[bool, about("A shield made of it can be repaired.")] = True


class StuckWeapon(Record, kw_only=True):
    name: Annotated[Name, about("What it is called.")]
    weight: Annotated[Measure, about("In pounds.")] = 0
    reach: Annotated[Count, about("In hexes.")] = 1
    deliberate: Annotated[bool, about("It was made to stick, and never falls out.")] = False
    pulled: Annotated[Count, about("Turns spent so far on pulling it out.")] = 0
    mark: Annotated[Count, about("Tells it from others, if its wielder let go of it.")] = 0


class Lodging(Record, kw_only=True):
    """Where a weapon that was let go is stuck."""

    bearer: Annotated[Name, about("The id of the shield's bearer. Players are told only `someone`.")]
    mark: Annotated[Count, about("Its mark among the weapons stuck there.")]


class Caught(Record, kw_only=True):
    """A weapon that is stuck in a shield while its wielder holds on."""

    weapon: Annotated[StuckWeapon, about("What stays in the shield if it is let go.")]
    bearer: Annotated[Name, about("The id of the shield's bearer. Players are told only `someone`.")]
    shield: Annotated[Count, about("The mark of the shield that holds it.")] = 0
    kind: Annotated[WeaponKind, about("The weapon's shape.")]
    barbed: Annotated[bool, about("It has barbs or hooks.")]
    penetrated: Annotated[bool, about("It went right through.")]


class Gurps3Shield(GurpsShield, kw_only=True):
    size: Annotated[Size, about("It sets PD and hit points.")] = "medium"
    material: Annotated[Name, about("Such as wood, thin-steel, wicker, or one of the campaign's own.")] = "wood"
    boss: Annotated[Literal["plain", "spiked", "bladed"], about("What stands out from its face.")] = "plain"
    familiar: Annotated[bool, about("Its bearer is used to its spike.")] = True
    heft: Annotated[int, Meta(ge=-100, le=100), about("Points of minimum ST above or below normal.")] = 0
    min_st: Annotated[Strength | None, about("The ST that it takes to use without strain.")] = None
    as_cover: Annotated[bool, about("A pavise that is carried as moving cover, and not wielded.")] = False
    pd: Annotated[OneOrTwo, about("Improvised only: its passive defence.")] = 1
    dr: Annotated[OneOrTwo, about("Improvised only: its damage resistance.")] = 1
    hp: Annotated[Positive, about("Improvised only: its total hit points.")] = 12
    one_blow: Annotated[Positive | None, about("Improvised only: what penetrates. Unset: a quarter of `hp`.")] = None
    long: Annotated[bool, about("Improvised only: it is long and thin, so it parries and cannot block.")] = False
    stuck: Annotated[list[StuckWeapon], FEW, PLAYED, about("The weapons stuck in it.")] = []
    mark: Annotated[Count, PLAYED, about("Tells it from its bearer's others, once it has caught a weapon.")] = 0
    off_balance: Annotated[bool, PLAYED, about("Stuck weapons dragged it aside at its last block.")] = False
    seconds_held: Annotated[Count, PLAYED, about("Turns of strain since it last cost fatigue.")] = 0

    def __post_init__(self) -> None:
        if self.material in ("thin-aluminum", "aluminum", "thick-aluminum"):
            self.material = self.material.replace("aluminum", "aluminium")
        if self.size == "pavis":
            self.size = "pavise"

    @property
    def called(self) -> str:
        return self.size if self.size in ("buckler", "pavise") else f"{self.size} shield"

    @property
    def is_cover(self) -> bool:
        """A pavise to shelter behind, and not to wield."""
        return self.size == "pavise" and self.working and (self.carry == "planted" or (self.as_cover and self.usable))

    def glance(self) -> dict[str, Any]:
        stuck = [{"name": weapon.name} for weapon in self.stuck]
        return super().glance() | {"size": self.size, "material": self.material, "boss": self.boss, "stuck": stuck}


class Gurps3Weapon(GurpsWeapon, kw_only=True):
    type: Annotated[
        Literal["cr", "cut", "imp", "bullet", "beam"] | None, about("Unset: as its damage says, or else crushing.")
    ] = None
    mode: Annotated[
        Literal["swing", "thrust", "thrown", "missile", "bash", "rush"] | None,
        about("How it attacks. Unset: as its damage and type suggest."),
    ] = None
    kind: Annotated[WeaponKind | None, about("Its shape; a staff is a club. Unset: as its name suggests.")] = None
    barbed: Annotated[bool, about("It has barbs or hooks, which catch in a shield.")] = False
    sticks: Annotated[bool | None, about("It is made to stick. Unset: a pilum or a throwing axe is.")] = None
    explosion: Annotated[DiceText | None, about("The dice of an explosive bullet's blast.")] = None
    left_in: Annotated[Lodging | None, PLAYED, about("The shield that it was left in when it was let go.")] = None


class Gurps3Combatant(GurpsCombatant, kw_only=True):
    pd: Annotated[Count, about("The passive defence of its armour, which adds to every defence.")] = 0
    style: Annotated[Style, about("How it holds its shield.")] = "normal"
    bladed_shield_skill: Annotated[Score | None, about("Its skill at attacking with a bladed shield.")] = None
    stick_skill: Annotated[Score | None, about("Shortsword or Axe/Mace skill, to parry with a long object.")] = None
    armoury: Annotated[Score | None, about("Armoury or craft skill, to repair a shield.")] = None
    fatigue: Annotated[Count, about("The fatigue that it has lost.")] = 0
    caught: Annotated[dict[Name, Caught], FEW, PLAYED, about("Its weapons that are stuck in a shield, by name.")] = {}
    marks: Annotated[Count, PLAYED, about("The last mark given to one of its shields, or to a weapon in one.")] = 0
    shield: Annotated[Gurps3Shield | None, about("The shield in use.")] = None
    spares: Annotated[list[Gurps3Shield], FEW, about("Its other shields.")] = []
    weapons: Annotated[list[Gurps3Weapon], FEW, about("The first is the one in hand, and parries.")] = []

    @property
    def ready_shield(self) -> Gurps3Shield | None:
        shield = self.shield
        return shield if shield and shield.usable and not shield.is_cover else None

    def naming_nobody(self) -> Self | None:
        caught = {weapon: replace(held, bearer="someone") for weapon, held in self.caught.items()}
        weapons = [
            replace(weapon, left_in=replace(weapon.left_in, bearer="someone")) if weapon.left_in else weapon
            for weapon in self.weapons
        ]
        return replace(self, caught=caught, weapons=weapons) if caught or weapons != self.weapons else None

    @property
    def shields(self) -> list[Gurps3Shield]:
        """The one in use, then the spares."""
        return [self.shield, *self.spares] if self.shield else self.spares


class Gurps3Attack(GurpsAttack, kw_only=True, tag="attack"):
    """One blow."""

    location: Annotated[Location | Literal["shield", "random"], about("Where it is aimed.")] = "chest"
    foe_at: Annotated[Arc, about("The side of the attacker that the defender is on, for a bash.")] = "front"
    close_combat: Annotated[bool, about("The two are in close combat.")] = False
    shield_between: Annotated[bool, about("In close combat, the defender keeps the shield between them.")] = False
    run_up: Annotated[bool, about("A rush has a run-up.")] = False


class Gurps3Options(CampaignOptions, kw_only=True):
    materials: Annotated[dict[Name, Material], FEW, about("Your own shield materials, by name.")] = {}
