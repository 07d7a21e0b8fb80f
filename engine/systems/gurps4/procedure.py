"""GURPS 4th edition, where a shield's DB adds to every defence. Importing each part declares its rules."""

from functools import partial  # noqa: I001 - the parts are in the order of the manual

from engine.rules.system import System
from engine.systems.gurps.blow import AFTERMATH
from engine.systems.gurps.edition import NOBODY_PASSES_OUT
from engine.systems.gurps.procedure import resolve
from engine.systems.gurps4 import attacking, slam, manoeuvres, shields, defending, wounding, pain, dying
from engine.systems.gurps4.blow import Gurps4Blow
from engine.systems.gurps4.edition import EDITION, base
from engine.systems.gurps4.sheets import Gurps4Attack, Gurps4Combatant, Gurps4Shield, Gurps4Weapon
from engine.systems.gurps4.stock import STOCK

__all__ = [
    "EDITION",
    "SYSTEM",
    "Gurps4Blow",
    "attacking",
    "defending",
    "dying",
    "manoeuvres",
    "pain",
    "shields",
    "slam",
    "wounding",
]

SYSTEM = System(
    base=base,
    combatant=Gurps4Combatant,
    shield=Gurps4Shield,
    weapon=Gurps4Weapon,
    attack=Gurps4Attack,
    blow=Gurps4Blow,
    resolve=partial(resolve, EDITION),
    stock=STOCK,
    package=__package__,
    says_who_can_attack=True,
    upkeep_takes_the_turn=True,
    missing_from_a_fight=lambda options: [] if options.injury_effects else [NOBODY_PASSES_OUT],
    aftermath=AFTERMATH,
    older_options={"injury_effects": False},
)
