"""Blows that strike a third-edition shield. Importing each part declares its rules."""

from engine.rulesets.gurps3_shield_damage import strike, toughness, upkeep
from engine.rulesets.gurps3_shield_damage.ruleset import rules

__all__ = ["rules", "strike", "toughness", "upkeep"]
