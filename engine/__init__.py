"""The rules engine: pure and synchronous. These names are all that a ruleset needs, beside its system's moments."""

from engine.bus import Moment
from engine.dice import D6, D20, THREE_D6, Dice, parse_dice
from engine.ruleset import Choice, Deed, Rule, Ruleset, Source
from engine.system import COMBAT_ENDED, DESCRIBED, SHEET_SAVED, TAKING_UP, TURN_STARTED, Blow, TakingUp
from engine.table import Table
from engine.telling import Line, Roll, secret, seen
from schemas.base import Count, InSix, Record, about
from schemas.combatant import Combatant, Gauge
from schemas.setup import RulesetOptions

__all__ = [
    "COMBAT_ENDED",
    "D6",
    "D20",
    "DESCRIBED",
    "SHEET_SAVED",
    "TAKING_UP",
    "THREE_D6",
    "TURN_STARTED",
    "Blow",
    "Choice",
    "Combatant",
    "Count",
    "Deed",
    "Dice",
    "Gauge",
    "InSix",
    "Line",
    "Moment",
    "Record",
    "Roll",
    "Rule",
    "Ruleset",
    "RulesetOptions",
    "Source",
    "Table",
    "TakingUp",
    "about",
    "parse_dice",
    "secret",
    "seen",
]
