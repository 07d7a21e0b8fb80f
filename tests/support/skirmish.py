"""A small d20 fight that many of the bridge's tests share."""

ORC = {
    "id": "orc",
    "name": "Orc",
    "hp": 731,
    "ac": 13,
    "attack_bonus": 2,
    "weapons": [{"name": "axe", "damage": "1d8"}],
}
HERO = {
    "id": "hero",
    "name": "Hero",
    "hp": 20,
    "ac": 14,
    "shield": {"material": "wood"},
    "weapons": [{"name": "sword", "damage": "1d8"}],
}
ALLY = HERO | {"id": "ally", "name": "Ally"}


def skirmish(bridge, **options):
    return bridge.campaign("d20", {"splinter-chance": True}, {"prompt_seconds": 0, **options}, [ORC, HERO, ALLY])


def hit(damage=6, defender="hero", attacker="orc", **fields):
    """A blow that hits. If the shield is splintered, it stops half."""
    rolls = {"attack": 18, "damage": damage, "splinter": 6}
    return {"attacker": attacker, "defender": defender, "rolls": rolls, **fields}


def types(messages):
    return [message["type"] for message in messages]
