"""Shields in the third-edition house variant. Importing each part declares its rules."""

from engine.rulesets.gurps3_shields import guard, hindrance, make
from engine.rulesets.gurps3_shields.ruleset import SOURCE, basic_pd, rules

__all__ = ["SOURCE", "basic_pd", "guard", "hindrance", "make", "rules"]
