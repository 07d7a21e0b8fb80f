"""What every combatant has, whatever the system. Each system's own fields are in `schemas.systems`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from schemas.base import FEW, PLAYED, Count, DiceText, Name, Number, Positive, Record, about

Carry = Literal["ready", "unready", "slung", "hanging", "planted", "stowed", "dropped"]
Condition = Literal["intact", "damaged", "disabled", "destroyed"]
Order = Literal["ask", "when-it-matters", "auto"]


class Item(Record, kw_only=True):
    """A shield, weapon or helm."""

    name: Annotated[Name | None, about("What it is called.")] = None
    carry: Annotated[Carry, about("Where it is.")] = "ready"
    condition: Annotated[Condition, about("A damaged item still works; a disabled one does not.")] = "intact"

    @property
    def working(self) -> bool:
        return self.condition in ("intact", "damaged")

    @property
    def usable(self) -> bool:
        return self.carry == "ready" and self.condition in ("intact", "damaged")

    def drop(self) -> None:
        self.carry = "dropped"

    def destroy(self) -> None:
        self.condition = "destroyed"

    def glance(self) -> dict[str, Any]:
        """What anyone watching could tell."""
        return {"name": self.name, "carry": self.carry, "condition": self.condition}


class Shield(Item, kw_only=True):
    id: Annotated[Name | None, about("A shield with another id is a new shield, with no wear.")] = None
    damage: Annotated[Count, about("The points that it has taken.")] = 0
    readying: Annotated[Count, PLAYED, about("Ready actions spent so far on taking it up.")] = 0

    def wear(self, points: int) -> None:
        self.damage += points
        if self.damage and self.condition == "intact":
            self.condition = "damaged"


class Weapon(Item, kw_only=True):
    damage: Annotated[DiceText | None, about("Dice, such as 1d8+1.")] = None

    @property
    def called(self) -> str:
        return self.name or "weapon"


class Gauge(Record):
    """A bar for a client to draw, such as a shield's remaining points."""

    value: int
    max: int


class Combatant(Record, kw_only=True):
    id: Annotated[Name, about("What commands know it by.")]
    name: Annotated[Name, about("What the table calls it. Unset: its id.")]
    hp: Annotated[Number, about("Hit points now.")]
    max_hp: Annotated[Positive, about("Hit points when unhurt.")]
    decide: Annotated[
        Order | None, about("Who makes its choices. Unset: the party is asked, and everyone else decides by rule.")
    ] = None
    orders: Annotated[dict[Name, Order], FEW, about("Standing orders for single choices; they outrank `decide`.")] = {}
    party: Annotated[bool, about("Players see this sheet, even if none of them controls it.")] = False
    hidden: Annotated[bool, about("Players do not know that it exists.")] = False
    shield: Shield | None = None
    spares: Sequence[Shield] = []
    weapons: Sequence[Weapon] = []
    extras: Annotated[dict[Name, Any], FEW, about("Each plug-in's own state, by ruleset id.")] = {}
    spent: Annotated[list[Name], FEW, PLAYED, about("Once-a-turn things used since its last turn began.")] = []
    notes: Annotated[list[str], PLAYED, about("Limits that the bridge cannot enforce, for the table to see.")] = []
    gauges: Annotated[dict[str, Gauge], PLAYED, about("Bars to draw; `shield` is the shield's points left.")] = {}
    actions: Annotated[list[str], PLAYED, about("The actions that make sense for it now.")] = []

    @property
    def ready_shield(self) -> Shield | None:
        """The shield, if it is on the arm and working."""
        return self.shield if self.shield and self.shield.usable else None

    def felled_by(self, injury: int) -> bool:
        return self.hp - injury <= 0

    def naming_nobody(self) -> Self | None:
        """If the sheet holds the id of another, who may be hidden, then the party's copy of it, which does not."""
        return None

    def glance(self) -> dict[str, Any]:
        """What anyone watching could tell: the party's view of a sheet that is not theirs."""
        return {
            "id": self.id,
            "name": self.name,
            "shield": self.shield and self.shield.glance(),
            "weapons": [weapon.glance() for weapon in self.weapons if weapon.carry != "stowed"],
        }
