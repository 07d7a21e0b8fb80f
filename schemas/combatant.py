"""What every combatant has, whatever the system. Each system's own fields are in its own folder."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal, Protocol, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from schemas.base import (
    FEW,
    GM_ONLY,
    PLAYED,
    VISIBLE,
    WEAR,
    Count,
    DiceText,
    Name,
    Number,
    Positive,
    Record,
    Reference,
    about,
    fields_marked,
)

Carry = Literal["ready", "unready", "slung", "hanging", "planted", "stowed", "dropped"]
ItemCondition = Literal["intact", "damaged", "disabled", "destroyed"]
StandingOrder = Literal["ask", "when-it-matters", "auto"]
SetAside = Annotated[
    dict[str, Any] | UnsetType, PLAYED, GM_ONLY, about("A missing plug-in's fields, kept for its return.")
]
Counters = Annotated[
    Annotated[dict[Name, Count], Meta(max_length=500)] | UnsetType,
    PLAYED,
    about("What house rules have counted, by name."),
]
Tags = Annotated[list[Name], FEW, about("Words of your own, such as a feat or a make, for house rules to test.")]
StartingCounters = Annotated[
    dict[Name, Count], FEW, about("What its house-rule counters start at, by name, such as spell slots.")
]

ShieldType = TypeVar("ShieldType", bound="Shield", covariant=True)


class Seen(Record):
    """Something that players can look at."""

    def glance(self) -> dict[str, Any]:
        """What anyone watching could tell: the fields that are marked `VISIBLE`."""
        return {
            name: value if type(value) is str else _at_a_glance(value)
            for name in _visible_fields(type(self))
            if (value := getattr(self, name)) is not UNSET
        }


@cache
def _visible_fields(record: type[Seen]) -> tuple[str, ...]:
    return fields_marked(record, VISIBLE)


def _at_a_glance(value: object) -> object:
    if type(value) is list:
        return [*map(_at_a_glance, value)]
    return value.glance() if isinstance(value, Seen) else value


class Item(Seen, kw_only=True):
    """A shield, weapon or helm."""

    name: Annotated[Name | None, VISIBLE, about("What it is called.")] = None
    carry: Annotated[Carry, VISIBLE, WEAR, about("Where it is.")] = "ready"
    condition: Annotated[
        ItemCondition, VISIBLE, WEAR, about("A damaged item still works; a disabled one does not.")
    ] = "intact"
    set_aside: SetAside = UNSET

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


class Shield(Item, kw_only=True):
    id: Annotated[Name | None, about("A shield with another id is a new shield, with no wear.")] = None
    damage: Annotated[Count, WEAR, about("The points that it has taken.")] = 0
    readying: Annotated[Count, PLAYED, about("Ready actions spent so far on taking it up.")] = 0
    tags: Tags = []
    starting_counters: StartingCounters = {}
    counters: Counters = UNSET

    def wear(self, points: int) -> None:
        self.damage += points
        if self.damage and self.condition == "intact":
            self.condition = "damaged"


class Weapon(Item, kw_only=True):
    damage: Annotated[DiceText | None, about("Dice, such as 1d8+1.")] = None
    tags: Annotated[list[Name], FEW, about("Words of your own, such as flail, for house rules to test.")] = []
    targets: Annotated[int, Meta(ge=1, le=100), about("How many it catches when its owner is played by rule.")] = 1
    uses: Annotated[Positive | None, about("How often it can be used between rests. Unset: any number of times.")] = (
        None
    )
    used: Annotated[Count, WEAR, about("How many of those uses have gone.")] = 0
    recharge: Annotated[
        Annotated[int, Meta(ge=1, le=6)] | None,
        about("Once used, it comes back on this or more on 1d6, rolled each turn."),
    ] = None
    recharging: Annotated[bool, WEAR, about("It has been used, and has not come back yet.")] = False

    @property
    def called(self) -> str:
        return self.name or "weapon"

    @property
    def is_spent(self) -> bool:
        return self.recharging or (self.uses is not None and self.used >= self.uses)

    @property
    def can_strike(self) -> bool:
        """Someone who is played by rule can attack with it now."""
        return self.usable and not ((self.recharging or self.uses) and self.is_spent)

    @property
    def is_melee(self) -> bool:
        """It cannot reach the back rank."""
        return True

    @property
    def was_thrown(self) -> bool:
        return False

    @property
    def can_be_readied(self) -> bool:
        return self.working and self.carry != "ready"

    @property
    def hits_all_at_once(self) -> bool:
        """In a volley, its `damage` is rolled once for everyone."""
        return False


Ending = Literal["turn-start", "turn-end", "fight-end"]
HELPLESS = frozenset({"paralysed", "paralyzed", "asleep", "held"})


class Condition(Record, kw_only=True, omit_defaults=True):
    """Something that holds for a while, such as paralysis or a raised shield."""

    name: Name
    label: Annotated[Name | None, about("What a card says. Unset: its name.")] = None
    source: Annotated[Name | None, about("The rule that gave it. Unset: the GM did.")] = None
    ends: Annotated[Ending | None, about("At the start or end of its bearer's turn, or with the fight.")] = None
    rounds: Annotated[Positive | None, about("How many of its bearer's turns are left until then.")] = None
    helpless: Annotated[bool, about("Its bearer misses turns, cannot attack, and gets no use of a shield.")] = False
    counting: Annotated[bool, about("The turn that is under way is one of those.")] = False
    secret: Annotated[bool, about("Only those who can read the sheet see it.")] = False
    derived: Annotated[bool, about("It follows another field of the sheet, such as `stunned`.")] = False

    def __post_init__(self) -> None:
        self.helpless = self.helpless or self.name.strip().casefold() in HELPLESS


class Gauge(Record):
    """A bar for a client to draw, such as a shield's remaining points."""

    value: int
    max: int


class Place(Record):
    """Where someone stands in a line, for drawing it. It gives away no hidden neighbour."""

    id: Annotated[str, about("The same for everyone in the line.")]
    place: Annotated[float, about("From the left. A jump of more than 1 is a gap.")]


class Beside(Record):
    left: Reference | None = None
    right: Reference | None = None


class Bearer(Protocol[ShieldType]):
    """Lets a type checker see that a combatant's shields are of that combatant's own kind."""

    @property
    def shield(self) -> ShieldType | None: ...

    @property
    def spares(self) -> Sequence[ShieldType]: ...

    @property
    def conditions(self) -> Sequence[Condition]: ...

    @property
    def helpless(self) -> str | None: ...


class Combatant(Seen, kw_only=True):
    id: Annotated[Name, VISIBLE, about("What commands know it by.")]
    name: Annotated[Name, VISIBLE, about("What the table calls it. Unset: its id.")]
    hp: Annotated[Number, about("Hit points now.")]
    max_hp: Annotated[Positive, about("Hit points when unhurt.")]
    decide: Annotated[
        StandingOrder | None,
        about("Who makes its choices. Unset: the party is asked, and everyone else decides by rule."),
    ] = None
    orders: Annotated[
        dict[Name, StandingOrder], FEW, about("Standing orders for single choices; they outrank `decide`.")
    ] = {}
    party: Annotated[bool, about("Players see this sheet, even if none of them controls it.")] = False
    hidden: Annotated[bool, about("Players do not know that it exists.")] = False
    encounter: Annotated[
        Name | None, about("The encounter that it is prepared for. Until then it is not at the table.")
    ] = None
    routine: Annotated[
        list[Name], FEW, about("The weapons that it attacks with in one turn. Unset: the first that is ready.")
    ] = []
    tactics: Annotated[
        Literal["random", "weakest"] | None,
        about("Whom it attacks when played by rule. Unset: the party picks the weakest, and foes pick at random."),
    ] = None
    behind: Annotated[bool, about("It stands in the back rank, which melee attacks by rule reach last.")] = False
    left_out: Annotated[list[Name], FEW, about("What an import could not read or play. Forecasts list it.")] = []
    shield: Shield | None = None
    spares: Sequence[Shield] = []
    weapons: Sequence[Weapon] = []
    extras: Annotated[dict[Name, Any], FEW, about("Each plug-in's own state, by ruleset id.")] = {}
    spent: Annotated[list[Name], FEW, PLAYED, about("Once-a-turn things used since its last turn began.")] = []
    conditions: Annotated[list[Condition], FEW, PLAYED, about("What holds for a while, and when each ends.")] = []
    tags: Tags = []
    starting_counters: StartingCounters = {}
    counters: Counters = UNSET
    line: Annotated[Place | UnsetType, PLAYED, VISIBLE, about("Its place, if it is in a line.")] = UNSET
    beside: Annotated[Beside | UnsetType, PLAYED, GM_ONLY, about("Who was put next to it in the line.")] = UNSET
    fallen: Annotated[bool | UnsetType, PLAYED, VISIBLE, about("True while it is out of the fight.")] = UNSET
    gap: Annotated[bool | UnsetType, PLAYED, VISIBLE, about("True while it is in a line, but not standing.")] = UNSET
    scores: Annotated[dict[str, int], PLAYED, about("Its armour class or defences as they now stand, by label.")] = {}
    notes: Annotated[list[str], PLAYED, about("Limits that the bridge cannot enforce, for the table to see.")] = []
    gauges: Annotated[dict[str, Gauge], PLAYED, about("Bars to draw; `shield` is the shield's points left.")] = {}
    actions: Annotated[list[str], PLAYED, about("The actions that make sense for it now.")] = []
    set_aside: SetAside = UNSET

    @property
    def ready_shield(self: Bearer[ShieldType]) -> ShieldType | None:
        """The shield, if it is on the arm and working, and its bearer is able to use it."""
        shield = self.shield
        return shield if shield and shield.usable and not (self.conditions and self.helpless) else None

    @property
    def shields(self: Bearer[ShieldType]) -> list[ShieldType]:
        """The one in use, then the spares."""
        return [self.shield, *self.spares] if self.shield else [*self.spares]

    @property
    def out_of_sight(self) -> bool:
        """Players do not know that it exists."""
        return self.hidden or self.encounter is not None

    @property
    def helpless(self) -> str | None:
        """The name of the condition that makes it so."""
        for condition in self.conditions:
            if condition.helpless:
                return condition.label or condition.name
        return None

    @property
    def out_of_the_fight(self) -> bool:
        """It has fallen."""
        return self.hp <= 0

    @property
    def spared_by_volleys(self) -> bool:
        return self.out_of_the_fight

    @property
    def has_a_turn(self) -> bool:
        """It is neither fallen nor helpless, so the turn order stops at it."""
        return not (self.out_of_the_fight or (self.conditions and self.helpless))

    @property
    def standing(self) -> bool:
        """It counts as a neighbour in a line."""
        return self.has_a_turn and not self.encounter

    @property
    def is_dead(self) -> bool:
        """Most systems leave that to the GM."""
        return False

    @property
    def needs_more_than_rest(self) -> bool:
        """A rest of the whole party passes it over."""
        return False

    def felled_by(self, injury: int) -> bool:
        return self.hp - injury <= 0

    def glance(self) -> dict[str, Any]:
        return super().glance() | {
            "conditions": [condition for condition in self.conditions if not condition.secret],
            "shield": self.shield and self.shield.glance(),
            "weapons": [weapon.glance() for weapon in self.weapons if weapon.carry != "stowed"],
        }


class Sheet(Struct, frozen=True):
    """A combatant's state, to read, and its encoding, to store, send and make working copies from."""

    state: Combatant
    encoded: bytes
