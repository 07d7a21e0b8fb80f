"""Weapons that stick in a shield. Importing each part declares its rules."""

from engine.rulesets.gurps3_stuck_weapons import bite, burden
from engine.rulesets.gurps3_stuck_weapons.ruleset import rules

__all__ = ["bite", "burden", "rules"]
