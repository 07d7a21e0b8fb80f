"""Sheets and attacks for the `gurps4` system."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from engine.systems.gurps.sheets import GurpsAttack, GurpsCombatant, GurpsShield, GurpsWeapon, Location
from schemas.base import PLAYED, PLAYERS_MAY_SAY, VISIBLE, Count, Measure, Positive, about
from schemas.setup import CampaignOptions

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "fat", "tox"]
BodyPart = Literal[Location, "eye", "neck"]
Tolerance = Literal["unliving", "homogenous", "diffuse"]
AllOutAttack = Literal["determined", "strong", "double"]
AllOutDefence = Literal["block", "parry", "dodge", "double"]
Penalty = Annotated[int, Meta(ge=0, le=100)]


class Figures(Struct, frozen=True):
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
WITHOUT_A_BRAIN = {"skull": "torso", "brain": "torso", "eye": "face"}


class Gurps4Shield(GurpsShield, kw_only=True):
    db: Annotated[
        Annotated[int, Meta(ge=0, le=20)] | None, about("Defence bonus. Unset: 2, or 3 for a force shield.")
    ] = None
    dr: Annotated[Count | None, about("Damage resistance. Unset: that of the stock shield with this DB.")] = None
    hp: Annotated[Positive | None, about("Full hit points. Unset: those of the stock shield with this DB.")] = None
    weight: Annotated[Measure | None, about("In pounds. Unset: that of the stock shield with this DB.")] = None
    buckler: Annotated[bool, VISIBLE, about("It is held in the hand, and not strapped on.")] = False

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
        return super().glance() | {"size": self.size}


class Gurps4Weapon(GurpsWeapon, kw_only=True):
    type: Annotated[DamageType | None, about("Unset: as its damage says, or else crushing.")] = None
    mode: Annotated[
        Literal["swing", "thrust", "thrown", "missile", "unarmed", "slam", "bash", "rush"] | None,
        about("How it attacks. Unset: a missile if it is a firearm, or else as its damage and type suggest."),
    ] = None
    firearm: Annotated[bool, about("It fires bullets or beams, which can only be dodged.")] = False
    fencing: Annotated[bool, about("A fencing weapon, which parries often and retreats well.")] = False
    unbalanced: Annotated[bool, about("It cannot parry in the turn that it attacks.")] = False

    @property
    def known_mode(self) -> str | None:
        return self.mode or ("missile" if self.firearm else None)

    @property
    def can_strike(self) -> bool:
        """Only a person can say how fast a slam is."""
        needs_a_velocity = self.damage is None and self.mode in ("slam", "rush")
        return super().can_strike and not needs_a_velocity


class Gurps4Combatant(GurpsCombatant, kw_only=True):
    dr_at: Annotated[dict[BodyPart, Count], about("Armour where it differs from `dr`, without the skull's own 2.")] = {}
    injury_tolerance: Annotated[Tolerance | None, about("What it is, if not living flesh.")] = None
    no_brain: Annotated[bool, about("A blow to its skull or eye does no extra harm.")] = False
    no_vitals: Annotated[bool, about("A blow to its vitals or groin is one to the torso.")] = False
    hard_to_kill: Annotated[Penalty, about("Added to its rolls against death.")] = 0
    high_pain_threshold: Annotated[bool, about("It feels no shock, and is harder to knock down.")] = False
    all_out: Annotated[
        Literal["attack", AllOutDefence] | None, PLAYED, VISIBLE, about("Its All-Out Attack or Defence this turn.")
    ] = None
    shock: Annotated[Count, PLAYED, about("The penalty to its attacks this turn.")] = 0
    fresh_injury: Annotated[Count, PLAYED, about("Hit points lost towards next turn's shock.")] = 0
    recovering: Annotated[bool, PLAYED, about("Its stun ends when its next turn starts.")] = False
    mortally_wounded: Annotated[bool, PLAYED, about("It failed a roll against death by 1 or 2.")] = False
    shield: Gurps4Shield | None = None
    spares: Sequence[Gurps4Shield] = []
    weapons: Sequence[Gurps4Weapon] = []

    @property
    def fences(self) -> bool:
        return bool(self.weapons) and self.weapons[0].fencing

    def wounded_as(self, location: str) -> str:
        """The location whose wounding and knockdown apply, given the organs that it lacks."""
        if self.no_brain and location in WITHOUT_A_BRAIN:
            return WITHOUT_A_BRAIN[location]
        return "torso" if self.no_vitals and location in ("vitals", "groin") else location

    @property
    def hp_per_shock(self) -> int:
        return max(self.max_hp // 10, 1)


class Gurps4Attack(GurpsAttack, kw_only=True, tag="attack"):
    """One blow."""

    location: Annotated[Literal[BodyPart, "random"], PLAYERS_MAY_SAY, about("Where it is aimed.")] = "torso"
    deceptive: Annotated[Penalty, PLAYERS_MAY_SAY, about("Each point is -2 to hit, and -1 to the defence.")] = 0
    all_out: Annotated[AllOutAttack | None, PLAYERS_MAY_SAY, about("An All-Out Attack, which leaves no defence.")] = (
        None
    )
    feint: Annotated[Penalty, about("What a feint takes off the defence.")] = 0
    velocity: Annotated[
        Annotated[float, Meta(gt=0, le=1_000)] | None, about("The yards a second of a slam or shield rush.")
    ] = None


class Gurps4Options(CampaignOptions, kw_only=True):
    injury_effects: Annotated[
        bool, about("Play shock, knockdown, stun, reeling, collapse and death rolls. Off if the tabletop does.")
    ] = True
