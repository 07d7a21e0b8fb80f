"""A GURPS blow on its way, and the moments at which rules may change it."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

from msgspec import field

from engine.dice import Dice
from engine.rules.bus import Moment
from engine.rules.narration import Line
from engine.rules.ruleset import Rule
from engine.rules.system import Blow
from engine.rules.table import Table
from engine.systems.gurps.active_defence import ActiveDefence
from engine.systems.gurps.sheets import RANGED, DefenceKind, GurpsAttack, GurpsCombatant, GurpsWeapon
from engine.systems.gurps.success import add_modifier
from schemas.combatant import Combatant
from schemas.plays import Modifier, Through

Verdict = Literal["miss", "shield", "hit", "critical"]

SHIELD_ARCS = ("front", "shield-side")
UNDIVIDED = Fraction(1)
TYPES_IN_WORDS = {
    "cr": "crushing", "cut": "cutting", "imp": "impaling", "pi-": "small piercing", "pi": "piercing",
    "pi+": "large piercing", "pi++": "huge piercing", "burn": "burning", "cor": "corrosion", "fat": "fatigue",
    "tox": "toxic", "bullet": "bullet", "beam": "beam",
}  # fmt: skip


class Wound(NamedTuple):
    """What some damage would do at one location."""

    dr: int
    past_armour: int
    multiplier: float | Fraction
    injury: int
    """Before any limit, such as a limb's."""
    lost: int
    cripples: bool


class GurpsBlow(Blow, kw_only=True):
    attack: GurpsAttack
    attacker: GurpsCombatant
    defender: GurpsCombatant
    weapon: GurpsWeapon

    called: str = "weapon"
    mode: str = "swing"
    type: str = "cr"
    dice: Dice | None = None
    damage_bonus: Modifier | None = None
    """Added after the roll."""
    harmless: bool = False
    """It does no damage, so needs no dice."""
    divisor: Fraction = UNDIVIDED
    blast: Dice | None = None
    """The dice of its explosion."""
    dodge_only: bool = False
    counted_throw: bool = False
    """It uses up one of the attacker's weapons."""

    skill: int | None = None
    cite: Rule[Any] | None = None
    """The rule that says what is rolled against, if not the system's own."""
    modifiers: list[Modifier] = []
    modified_by: Combatant | None = None
    """Whoever else has a hand in those."""
    pd: int = 0
    """How much of the modifiers is the defender's shield: a roll that fails only by this strikes it."""
    at_shield: bool = False
    wants_roll: bool = False
    """A rule will read the next two. Odds must then follow every total of the dice, so they are otherwise unset."""
    natural: int | None = None
    """What the attack's dice showed."""
    margin: int | None = None
    """How far that was under its target. Below 0, it was over."""
    verdict: Verdict | None = None

    block: ActiveDefence = field(default_factory=lambda: ActiveDefence("block"))
    parry: ActiveDefence = field(default_factory=lambda: ActiveDefence("parry"))
    dodge: ActiveDefence = field(default_factory=lambda: ActiveDefence("dodge"))
    chosen: DefenceKind | None = None
    defenceless: Line | None = None
    """Why the defender has no defence at all."""
    no_retreat: Line | None = None
    retreating: bool = False
    intercepted: bool = False
    """Someone else has met the blow, and it has done to them all that it will."""

    wound: Wound | None = None

    @property
    def defences(self) -> tuple[ActiveDefence, ActiveDefence, ActiveDefence]:
        return self.block, self.parry, self.dodge

    @property
    def defence(self) -> ActiveDefence:
        """The one that was chosen."""
        return self.block if self.chosen == "block" else self.parry if self.chosen == "parry" else self.dodge

    @property
    def ranged(self) -> bool:
        return self.mode in RANGED

    @property
    def type_in_words(self) -> str:
        return TYPES_IN_WORDS[self.type]

    def note_modifier_from(self, other: Combatant) -> None:
        """The attack's modifiers hold something of someone else's, so only those who can read both are told them."""
        if other is not self.attacker and not (self.modified_by and self.modified_by.hidden):
            self.modified_by = other

    def modify(self, table: Table, value: int, label: str, cite: Rule[Any] | None = None) -> None:
        """Change the attack roll's target."""
        if value:
            add_modifier(self.modifiers, table.modifier(value, label, cite))

    def fells(self, wound: Wound, location: str) -> bool:
        """Whether such a wound could fell the defender."""
        return self.defender.felled_by(wound.lost)

    def divided(self, dr: int) -> int:
        """What is left of a DR after the weapon's armour divisor."""
        return dr * self.divisor.denominator // self.divisor.numerator

    def reach_bearer(self, damage: int, location: str) -> None:
        """Send damage on to meet the defender's armour."""
        self.location = location
        self.through = Through(damage, self.type, location, None if self.divisor == 1 else float(self.divisor))


# Each edition's rules take its own kind of blow, so these are typed where they are handled.
ATTACK_DECLARED = Moment[Any](
    "before anything is rolled: refuse the attack, or say what it is",
    stages=("weapon", "guard", "hindrance", "manoeuvre"),
)
ATTACK_MODIFIED = Moment[Any](
    "the attack is about to be rolled: add modifiers",
    stages=("size", "style", "boss", "carry", "posture", "location", "situation"),
)
ATTACK_ATTEMPTED = Moment[Any](
    "give the `verdict`, in place of the usual attack roll", lasts_while=lambda blow: blow.verdict is None
)
ATTACK_MADE = Moment[Any]("the attack has its `verdict`, hit or miss: settle what it cost the attacker")
DEFENCES_OFFERED = Moment[Any](
    "the defences have been scored: modify and bar them, by what the attack is",
    stages=("usual", "bearer", "instead", "attack"),
)
INTERCEPTING = Moment[Any](
    "the defender is about to choose: someone else may meet the blow first",
    lasts_while=lambda blow: not blow.intercepted,
)
DEFENCE_CHOSEN = Moment[Any](
    "the defence is about to be rolled: add the `bands` that will matter", stages=("bands", "adjust")
)
DEFENCE_ROLLED = Moment[Any](
    "the defence has been rolled: change the outcome", stages=("break", "sweep", "rescue", "shield")
)
DEFENCE_FAILED = Moment[Any]("the defender's own first defence has not stopped the blow")
SHIELD_STRUCK = Moment[Any]("the blow lands on the shield")
HIT = Moment[Any]("the blow lands on the defender, and damage is not yet rolled")
DAMAGE_LANDING = Moment[Any](
    "damage has reached the defender, and has yet to meet armour: change `through.damage`",
    stages=("add", "absorb", "choose"),
)
WOUND_WEIGHED = Moment[Any]("the `wound` has been worked out, and is about to be told: explain it")
CRIPPLED = Moment[Any]("the blow has crippled the limb at its `location`")
WOUND_TAKEN = Moment[Any](
    "the defender has taken the `wound`, which may be of 0", stages=("knockback", "shock", "doom", "death", "knockdown")
)
BLOW_ENDED = Moment[Any]("the blow is over, hit or miss")
AFTERMATH = WOUND_TAKEN, BLOW_ENDED
