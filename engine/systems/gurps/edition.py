"""What an edition supplies to the shared procedure, and the base rules that both have."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from typing import Any

from engine.rules.ruleset import Ruleset
from engine.systems.gurps.blow import Wound
from engine.systems.gurps.strength import StrengthTable

NOTICE = "An unofficial, free aid. GURPS is a trademark of Steve Jackson Games, which does not endorse it."
NOBODY_PASSES_OUT = (
    "Stun, and the rolls to stay conscious. Everyone here fights on until dead, at -5 times their hit points, "
    "so a real fight is shorter and less deadly."
)


@dataclass
class Edition:
    base: Ruleset[Any]
    strength: StrengthTable
    damage_types: Mapping[str, str]
    """The edition's own name for each type that dice notation may give."""
    block_from_skill: Callable[[int], int]
    retreat_bonus: Callable[[Any, str], int]
    """By defender and kind of defence."""
    aim_penalty: Callable[[Any], int]
    """By blow."""
    location_roll: str
    random_locations: Mapping[int, str]
    wound: Callable[[Any, int, str], Wound]
    """By blow, damage and location."""
    summaries: Mapping[str, str]
    """The edition's own part of the text of the rules `location`, `retreat`, `wounding`, `crippling` and `crippled`."""
    never_counted: Container[str] = ()
    """The rules whose modifiers to a defence are added even when a tabletop has counted the rest."""

    def __post_init__(self) -> None:
        rule, own = self.base.rule, self.summaries
        self.attack = rule(
            "attack",
            "Roll 3d6 at or under the weapon's skill, as modified. 3 and 4 always succeed; 17 and 18 always fail.",
        )
        self.modifier = rule("modifier", "The tabletop's own modifier is added to the attack, or to the defence.")
        self.location = rule(
            "location",
            f"""Aiming costs -2 for an arm or leg, -3 for the vitals or groin, -4 for a hand or foot, -5 for the head or
            the shield elbow, and -7 for the brain. {own["location"]} A tabletop that has counted this in the skill
            says so with `counted`.""",
        )
        self.critical = rule(
            "critical", "3 and 4 are critical hits, as is 5 at a target of 15 and 6 at 16. They allow no defence."
        )
        self.defence = rule(
            "defence",
            """The defender may block, parry or dodge, by rolling 3d6 at or under that score, unless the blow comes from
            the back. A block takes a ready shield, and there is one between one of the bearer's turns
            and the next. The first weapon on the sheet parries. Bullets and beams can only be dodged. The automatic
            answer is the defence with the highest target.""",
        )
        self.retreat = rule(
            "retreat",
            f"""Against a melee attack, any defence may be made with a retreat, unless the defender is kneeling, sitting
            or stunned. {own["retreat"]} There is one retreat a turn: later defences against the same foe keep the bonus
            by themselves, and those against others cannot have it.

            Ruling: The bridge cannot see the floor, so the automatic answer retreats only if the sheet has
            `retreats`.""",
        )
        self.damage = rule(
            "damage",
            """Damage is at least 1, or 0 if it is crushing. `thr` and `sw` in a weapon's damage come from ST.

            Ruling: A ST between two rows of the table uses the lower, so that nobody does damage that they have not
            paid for. Past 100, each 10 ST adds a die, as the table's last rows do.""",
        )
        self.wounding = rule("wounding", f"Armour takes off its DR, divided by any armour divisor. {own['wounding']}")
        self.crippling = rule(
            "crippling",
            f"""Injury over half of full hit points cripples an arm or leg, and over a third a hand or foot.
            {own["crippling"]}""",
        )
        self.crippled = rule(
            "crippled",
            f"""A crippled weapon arm or hand drops its weapon, and cannot attack or parry with one. A crippled leg or
            foot puts its owner on the ground until it is mended. {own["crippled"]}""",
        )
        self.blast = rule(
            "blast",
            """An explosive attack ends with a step that gives the dice of its blast, hit or miss. The bridge cannot see
            who stands near, so the GM deals that damage, with `harm`.""",
        )
        self.defence_choice = self.base.choice("defence", "How do you defend?")
