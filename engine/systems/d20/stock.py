"""Ready-made things for a GM to pick from."""

from engine.rules.system import Stock
from schemas.setup import Settings

WEAPONS: dict[str, Settings] = {
    "sword": {"damage": "1d8"},
    "axe": {"damage": "1d6"},
    "spear": {"damage": "1d6"},
    "dagger": {"damage": "1d4"},
    "club": {"damage": "1d4", "material": "wood"},
    "two-handed sword": {"damage": "1d10", "two_handed": True},
    "bow": {"damage": "1d6", "mode": "missile", "two_handed": True},
    "shield bash": {"damage": "1d4", "mode": "bash"},
    "bite": {"damage": "1d6", "natural": True},
    "ogre's club": {"damage": "1d6+2", "material": "wood"},
    "giant's club": {"damage": "2d8", "material": "wood"},
    "fiery breath": {"damage": "3d6", "kind": "breath", "save": "half"},
    "fireball": {"damage": "6d6", "kind": "spell", "save": "half"},
    "burning oil": {"damage": "1d8", "kind": "blast", "save": "negates"},
}


def _armed(*weapons: str, **sheet: object) -> Settings:
    return {**sheet, "weapons": [{"name": weapon, **WEAPONS[weapon]} for weapon in weapons]}


def _saves(paralysis: int, breath: int, spell: int) -> Settings:
    return {"paralysis": paralysis, "breath": breath, "spell": spell, "blast": breath}


STOCK = Stock(
    shields={
        "wooden shield": {"material": "wood"},
        "steel shield": {"material": "steel"},
        "wicker shield": {"material": "wicker"},
        "buckler": {"material": "steel", "size": "buckler"},
        "tower shield": {"material": "wood", "size": "tower", "ac": 2},
    },
    weapons=WEAPONS,
    combatants={
        "fighter": _armed(
            "sword",
            hp=8,
            ac=14,
            attack_bonus=1,
            saves=_saves(14, 15, 16),
            fighter=True,
            armour="iron",
            helm={},
            shield={},
        ),
        "orc": _armed("axe", hp=5, ac=12, attack_bonus=1, saves=_saves(14, 15, 16), intelligent=True, shield={}),
        "wolf": _armed("bite", hp=9, ac=12, attack_bonus=2, saves=_saves(14, 15, 16), aims_at="throat"),
        "ogre": _armed("ogre's club", hp=19, ac=14, attack_bonus=4, saves=_saves(12, 13, 14)),
        "hill giant": _armed("giant's club", hp=36, ac=15, attack_bonus=7, saves=_saves(10, 10, 12)),
        "young dragon": _armed("bite", "fiery breath", hp=27, ac=16, attack_bonus=5, saves=_saves(12, 13, 14)),
    },
)
