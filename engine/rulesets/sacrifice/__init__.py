"""Giving up a shield, a weapon, armour or a limb to stop a blow, before its damage is known."""

from engine.rulesets.sacrifice import aim, declare, wounds
from engine.rulesets.sacrifice.book import rules

__all__ = ["aim", "declare", "rules", "wounds"]
