"""Ready-made things for a GM to pick from, in each edition."""

from collections.abc import Mapping
from functools import partial

from engine.system import Stock
from schemas.setup import Settings
from schemas.systems.gurps4 import STOCK_FIGURES


def _kit(armoury: Mapping[str, Settings], shield: str | None, *weapons: str) -> Settings:
    held = [{"name": name, **armoury[name]} for name in weapons]
    return {"weapons": held, **({"shield": {"stock": shield}} if shield else {})}


THIRD_WEAPONS: dict[str, Settings] = {
    "broadsword": {"skill": 12, "damage": "sw+1", "type": "cut", "mode": "swing", "weight": 3},
    "shortsword": {"skill": 12, "damage": "thr", "type": "imp", "mode": "thrust", "weight": 2},
    "greatsword": {"skill": 12, "damage": "sw+3", "type": "cut", "weight": 7, "reach": 2, "two_handed": True},
    "axe": {"skill": 12, "damage": "sw+2", "type": "cut", "mode": "swing", "weight": 4},
    "mace": {"skill": 12, "damage": "sw+3", "type": "cr", "mode": "swing", "weight": 5},
    "great club": {"skill": 12, "damage": "sw+3", "type": "cr", "mode": "swing", "weight": 15, "reach": 2},
    "spear": {"skill": 12, "damage": "thr+2", "type": "imp", "mode": "thrust", "weight": 4},
    "javelin": {"skill": 12, "damage": "thr+1", "type": "imp", "mode": "thrown", "weight": 2},
    "pilum": {"skill": 12, "damage": "thr+3", "type": "imp", "mode": "thrown", "weight": 5, "sticks": True},
    "bow": {"skill": 12, "damage": "thr+1", "type": "imp", "mode": "missile", "two_handed": True},
    "pistol": {"skill": 12, "damage": "2d+2", "type": "bullet", "mode": "missile"},
    "shield bash": {"skill": 12, "mode": "bash"},
    "shield rush": {"skill": 12, "mode": "rush"},
}
_kit3 = partial(_kit, THIRD_WEAPONS)
THIRD_EDITION = Stock(
    shields={
        "buckler": {"size": "buckler"},
        "small shield": {"size": "small"},
        "medium shield": {"size": "medium"},
        "large shield": {"size": "large"},
        "pavise": {"size": "pavise", "carry": "planted"},
        "steel buckler": {"size": "buckler", "material": "steel"},
        "wicker shield": {"size": "medium", "material": "wicker"},
        "spiked shield": {"size": "medium", "boss": "spiked"},
        "riot shield": {"size": "large", "material": "plastic"},
        "force shield": {"size": "large", "force": True},
        "barrel lid": {"size": "improvised", "pd": 2, "dr": 2, "hp": 12},
    },
    weapons=THIRD_WEAPONS,
    combatants={
        "guard": {"st": 11, "hp": 11, "dr": 2, "block": 6, "parry": 6, "dodge": 5} | _kit3("medium shield", "spear"),
        "raider": {"st": 13, "hp": 12, "dr": 1, "block": 7, "parry": 6, "dodge": 5}
        | _kit3("small shield", "axe", "javelin"),
        "legionary": {"st": 12, "hp": 12, "dr": 3, "block": 7, "parry": 6, "dodge": 4}
        | _kit3("large shield", "shortsword", "pilum"),
        "archer": {"st": 11, "hp": 10, "dodge": 5} | _kit3("pavise", "bow"),
        "ogre": {"st": 20, "hp": 20, "dr": 2, "dodge": 5} | _kit3(None, "great club"),
    },
)

FOURTH_WEAPONS: dict[str, Settings] = {
    "broadsword": {"skill": 12, "damage": "sw+1", "type": "cut", "mode": "swing", "weight": 3},
    "rapier": {"skill": 12, "damage": "thr+1", "type": "imp", "mode": "thrust", "weight": 2.75},
    "knife": {"skill": 12, "damage": "thr", "type": "imp", "mode": "thrust", "weight": 1},
    "axe": {"skill": 12, "damage": "sw+2", "type": "cut", "mode": "swing", "weight": 4},
    "maul": {"skill": 12, "damage": "sw+4", "type": "cr", "mode": "swing", "weight": 12, "two_handed": True},
    "spear": {"skill": 12, "damage": "thr+2", "type": "imp", "mode": "thrust", "weight": 4},
    "bow": {"skill": 12, "damage": "thr+1", "type": "imp", "mode": "missile", "two_handed": True},
    "pistol": {"skill": 12, "damage": "2d+2", "type": "pi", "mode": "missile", "firearm": True},
    "tree trunk": {"skill": 12, "damage": "sw+2", "type": "cr", "mode": "swing", "weight": 70},
    "punch": {"skill": 12, "damage": "thr-1", "type": "cr", "mode": "unarmed"},
    "shield bash": {"skill": 12, "damage": "thr", "type": "cr", "mode": "bash"},
}
_kit4 = partial(_kit, FOURTH_WEAPONS)
FOURTH_EDITION = Stock(
    shields={
        **{f"{size} shield": STOCK_FIGURES[size]._asdict() for size in ("light", "small", "medium", "large")},
        **{
            f"{size} buckler": STOCK_FIGURES[size]._asdict() | {"buckler": True}
            for size in ("light", "small", "medium")
        },
        "force shield": {"db": 3, "dr": 100, "force": True},
    },
    weapons=FOURTH_WEAPONS,
    combatants={
        "guard": {"st": 11, "hp": 11, "dr": 2, "block": 9, "parry": 9, "dodge": 8} | _kit4("medium shield", "spear"),
        "goblin": {"st": 9, "hp": 9, "dr": 1, "block": 8, "parry": 8, "dodge": 8} | _kit4("light buckler", "knife"),
        "orc": {"st": 13, "hp": 14, "dr": 2, "block": 9, "parry": 9, "dodge": 8} | _kit4("medium shield", "axe"),
        "ogre": {"st": 20, "hp": 25, "dr": 2, "dodge": 7} | _kit4(None, "tree trunk"),
    },
)
