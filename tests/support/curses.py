"""A plug-in with state of its own and awkward habits, for odds to cope with."""

import msgspec

from engine import D6, Record, Ruleset
from engine.systems.d20 import DAMAGE_LANDING


class Curse(Record):
    hp_when_struck: int = 0


rules = Ruleset("curses", system="d20", title="Curses", summary="Pray, or be drained.", state=Curse)
PRAY = rules.choice("pray", "Pray?")


@rules.on(DAMAGE_LANDING)
def prayer(blow, table, options):
    """A prayer stops the blow if a d6 beats the attacker's attack bonus."""
    if table.confirm(PRAY, blow.defender, "Pray", "Do not", automatic=blow.defender.hp % 2 == 0, matters=True):
        bonus = blow.attacker.attack_bonus
        if table.roll("prayer", D6, blow.defender, lambda face: face > bonus):
            blow.absorb(blow.damage)


@rules.on(DAMAGE_LANDING)
def drain(blow, table, options):
    """A defender struck twice running at the same hit points takes 1 more."""
    curse = rules.state_of(blow.defender, Curse)
    blow.damage += curse.hp_when_struck == blow.defender.hp
    curse.hp_when_struck = msgspec.convert(blow.defender.hp, int)


@rules.on(DAMAGE_LANDING)
def shards(blow, table, options):
    """Any blow ruins a shield, and its shards add their wear to every later one."""
    if shield := blow.defender.ready_shield:
        shield.wear(blow.damage)
        shield.destroy()
    elif blow.defender.shield:
        blow.damage += blow.defender.shield.damage
