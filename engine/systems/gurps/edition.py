"""What an edition supplies to the shared procedure, and the base rules that both have."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from engine.ruleset import Ruleset
from engine.systems.gurps.strength import StrengthTable

NOTICE = "An unofficial, free aid. GURPS is a trademark of Steve Jackson Games, which does not endorse it."


@dataclass
class Edition:
    base: Ruleset[Any]
    strength: StrengthTable
    damage_types: Mapping[str, str]
    """The edition's own name for each type that dice notation may give."""
    block_from_skill: Callable[[int], int]
    wounding_multiplier: Callable[[str, str], float]
    """By damage type and location."""
    wounding_summary: str

    def __post_init__(self) -> None:
        rule = self.base.rule
        self.attack = rule(
            "attack",
            "Roll 3d6 at or under the weapon's skill, as modified. 3 and 4 always succeed; 17 and 18 always fail.",
        )
        self.modifier = rule("modifier", "The tabletop's own modifier is added to the attack, or to the defence.")
        self.location = rule(
            "location",
            """Aiming costs -2 for an arm or leg, -3 for the vitals or groin, -4 for a hand or foot, -5 for the head or
            the shield elbow, and -7 for the brain. A tabletop that has counted this in the skill says so with
            `counted`.""",
        )
        self.critical = rule(
            "critical", "3 and 4 are critical hits, as is 5 at a target of 15 and 6 at 16. They allow no defence."
        )
        self.defence = rule(
            "defence",
            """The defender may block, parry or dodge, by rolling 3d6 at or under that score, unless the blow comes from
            the back. A block takes a ready shield on a sound arm, and there is one between one of the bearer's turns
            and the next. The first weapon on the sheet parries. Bullets and beams can only be dodged. The automatic
            answer is the defence with the highest target.""",
        )
        self.damage = rule(
            "damage",
            """Damage is at least 1, or 0 if it is crushing. `thr` and `sw` in a weapon's damage come from ST.

            Ruling: A ST between two rows of the table uses the lower, so that nobody does damage that they have not
            paid for. Past 100, each 10 ST adds a die, as the table's last rows do.""",
        )
        self.wounding = rule(
            "wounding", f"Armour takes off its DR, divided by any armour divisor. {self.wounding_summary}"
        )
        self.crippling = rule(
            "crippling",
            """An arm or leg can lose half of its owner's full hit points to one blow, and a hand or foot a third. A
            bigger wound costs only that much, and cripples it.""",
        )
        self.blast = rule(
            "blast",
            """An explosive attack ends with a step that gives the dice of its blast, hit or miss. The bridge cannot see
            who stands near, so the GM deals that damage, with `harm`.""",
        )
        self.defence_choice = self.base.choice("defence", "How do you defend?")
