"""Ready-made things for a GM to pick from."""

from functools import partial

from msgspec.structs import asdict

from engine.rules.system import Stock
from engine.systems.gurps.stock import kit
from engine.systems.gurps4.sheets import STOCK_FIGURES
from schemas.setup import Settings

WEAPONS: dict[str, Settings] = {
    "broadsword": {"skill": 12, "damage": "sw+1", "type": "cut", "mode": "swing", "weight": 3},
    "rapier": {"skill": 12, "damage": "thr+1", "type": "imp", "mode": "thrust", "weight": 2.75, "fencing": True},
    "knife": {"skill": 12, "damage": "thr", "type": "imp", "mode": "thrust", "weight": 1},
    "axe": {"skill": 12, "damage": "sw+2", "type": "cut", "mode": "swing", "weight": 4, "unbalanced": True},
    "maul": {"skill": 12, "damage": "sw+4", "type": "cr", "weight": 12, "two_handed": True, "unbalanced": True},
    "spear": {"skill": 12, "damage": "thr+2", "type": "imp", "mode": "thrust", "weight": 4, "item": "spear"},
    "thrown spear": {
        "skill": 12,
        "damage": "thr+3",
        "type": "imp",
        "mode": "thrown",
        "weight": 4,
        "item": "spear",
        "count": 1,
    },
    "javelin": {"skill": 12, "damage": "thr+1", "type": "imp", "mode": "thrown", "weight": 2, "count": 2},
    "bow": {"skill": 12, "damage": "thr+1", "type": "imp", "mode": "missile", "two_handed": True},
    "pistol": {"skill": 12, "damage": "2d+2", "type": "pi", "mode": "missile", "firearm": True},
    "tree trunk": {"skill": 12, "damage": "sw+2", "type": "cr", "mode": "swing", "weight": 70},
    "punch": {"skill": 12, "damage": "thr-1", "type": "cr", "mode": "unarmed"},
    "shield bash": {"skill": 12, "damage": "thr", "type": "cr", "mode": "bash"},
    "shield rush": {"skill": 12, "type": "cr", "mode": "rush"},
    "slam": {"type": "cr", "mode": "slam"},
}
_kit = partial(kit, WEAPONS)
STOCK = Stock(
    shields={
        **{f"{size} shield": asdict(STOCK_FIGURES[size]) for size in ("light", "small", "medium", "large")},
        **{f"{size} buckler": asdict(STOCK_FIGURES[size]) | {"buckler": True} for size in ("light", "small", "medium")},
        "force shield": {"db": 3, "dr": 100, "force": True},
    },
    weapons=WEAPONS,
    combatants={
        "guard": {"st": 11, "hp": 11, "dr": 2, "block": 9, "parry": 9, "dodge": 8} | _kit("medium shield", "spear"),
        "goblin": {"st": 9, "hp": 9, "dr": 1, "block": 8, "parry": 8, "dodge": 8} | _kit("light buckler", "knife"),
        "orc": {"st": 13, "hp": 14, "dr": 2, "block": 9, "parry": 9, "dodge": 8} | _kit("medium shield", "axe"),
        "ogre": {"st": 20, "hp": 25, "dr": 2, "dodge": 7} | _kit(None, "tree trunk"),
        "skeleton": {"st": 9, "hp": 9, "dr": 2, "block": 8, "parry": 8, "dodge": 9}
        | {"injury_tolerance": "unliving", "high_pain_threshold": True}
        | _kit("small shield", "broadsword"),
    },
)
