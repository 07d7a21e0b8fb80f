"""Sheets and attacks for the `gurps4` system."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from schemas.base import FEW, Count, Measure, Positive, about
from schemas.systems.gurps import GurpsAttack, GurpsCombatant, GurpsShield, GurpsWeapon, Location

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "fat", "tox"]
Quality = Literal["cheap", "good", "fine", "very-fine"]


class Figures(NamedTuple):
    db: int
    dr: int
    hp: int
    weight: float


STOCK_FIGURES = {
    "light": Figures(db=1, dr=5, hp=20, weight=2),
    "small": Figures(db=1, dr=6, hp=30, weight=8),
    "medium": Figures(db=2, dr=7, hp=40, weight=15),
    "large": Figures(db=3, dr=9, hp=60, weight=25),
    "force": Figures(db=3, dr=100, hp=1, weight=0),
}
SIZE_BY_DB = {0: "light", 1: "small", 2: "medium", None: "medium"}


class Gurps4Shield(GurpsShield, kw_only=True):
    db: Annotated[
        Annotated[int, Meta(ge=0, le=20)] | None, about("Defence bonus. Unset: 2, or 3 for a force shield.")
    ] = None
    dr: Annotated[Count | None, about("Damage resistance. Unset: that of the stock shield with this DB.")] = None
    hp: Annotated[Positive | None, about("Full hit points. Unset: those of the stock shield with this DB.")] = None
    weight: Annotated[Measure | None, about("In pounds. Unset: that of the stock shield with this DB.")] = None
    buckler: Annotated[bool, about("It is held in the hand, and not strapped on.")] = False

    @property
    def size(self) -> str:
        return "force" if self.force else SIZE_BY_DB.get(self.db, "large")

    @property
    def figures(self) -> Figures:
        """Its own numbers, and the stock ones where it has none."""
        stock = STOCK_FIGURES[self.size]
        return Figures(
            stock.db if self.db is None else self.db,
            stock.dr if self.dr is None else self.dr,
            stock.hp if self.hp is None else self.hp,
            stock.weight if self.weight is None else self.weight,
        )

    @property
    def called(self) -> str:
        return "buckler" if self.buckler else "shield"

    def knock_aside(self) -> None:
        """A buckler leaves the hand; a strapped shield only loses its grip."""
        self.carry = "dropped" if self.buckler else "unready"

    def glance(self) -> dict[str, Any]:
        return super().glance() | {"size": self.size, "buckler": self.buckler}


class Gurps4Weapon(GurpsWeapon, kw_only=True):
    type: Annotated[DamageType | None, about("Unset: as its damage says, or else crushing.")] = None
    mode: Annotated[
        Literal["swing", "thrust", "thrown", "missile", "unarmed", "slam", "bash", "rush"] | None,
        about("How it attacks. Unset: as its damage and type suggest."),
    ] = None
    quality: Annotated[Quality, about("A better weapon is less likely to break.")] = "good"
    firearm: Annotated[bool, about("It fires bullets or beams, which can only be dodged.")] = False


class Gurps4Combatant(GurpsCombatant, kw_only=True):
    basic_lift: Annotated[Measure | None, about("In pounds. Unset: ST x ST / 5.")] = None
    shield: Annotated[Gurps4Shield | None, about("The shield in use.")] = None
    spares: Annotated[list[Gurps4Shield], FEW, about("Its other shields.")] = []
    weapons: Annotated[list[Gurps4Weapon], FEW, about("The first is the one in hand, and parries.")] = []

    @property
    def ready_shield(self) -> Gurps4Shield | None:
        return self.shield if self.shield and self.shield.usable else None

    @property
    def lift(self) -> float:
        """Basic Lift, as given or from ST."""
        if self.basic_lift is not None:
            return self.basic_lift
        pounds = self.st * self.st / 5
        return round(pounds) if pounds >= 10 else pounds


class Gurps4Attack(GurpsAttack, kw_only=True, tag="attack"):
    """One blow."""

    location: Annotated[Location, about("Where it is aimed.")] = "torso"
