"""A GURPS blow that a neighbour may guard, over real sockets."""

import json

HEROES = [
    {"id": "warden", "hp": 12, "block": 11, "shield": {}, "party": True},
    {"id": "mage", "hp": 9, "dodge": 8, "party": True},
    {"id": "orc", "hp": 12, "weapons": [{"name": "axe", "skill": 12, "damage": "2d cut"}]},
]
BLOW = {"attacker": "orc", "defender": "mage"}


def wall(bridge, **warden):
    rulesets = {"gurps4-shield-wall": True, "gurps4-shield-damage": True}
    table = bridge.campaign("gurps4", rulesets, {}, [HEROES[0] | warden, *HEROES[1:]])
    table.gm.do("form", line=["warden", "mage"])
    return table


def test_the_neighbours_player_is_asked_and_the_odds_count_on_them(bridge):
    table = wall(bridge)
    player = table.player("Player", "warden")
    assert table.gm.do("odds", **BLOW, result="hit")["outcomes"]["shield"] == "23/108"
    asked = table.gm.do("attack", **BLOW, rolls={"attack": 10, "guard": 11})
    assert (asked["choice"], asked["who"], asked["options"][0]["label"]) == ("guard", "warden", "Block 13 for mage")
    assert player.do("answer", choices={"guard": True})["outcome"] == "defended"


def test_players_learn_nothing_of_a_hidden_one(bridge):
    table = wall(bridge, party=False, hidden=True, decide="ask")
    player = table.player("Player", "mage")
    table.gm.do("attack", **BLOW, rolls={"attack": 10, "guard": 12, "damage": 12})
    told = table.gm.do("answer", choices={"guard": True})
    assert (told["outcome"], told["combatants"]["warden"]["shield"]["damage"]) == ("shield", 7)
    assert player.expect("resolved")["outcome"] == "defended"
    heard = json.dumps([message for message in player.heard if message["type"] != "welcome"])
    assert "does not reach mage" in heard
    assert "warden" not in heard
    assert "guard" not in heard


def test_a_neighbour_in_sight_is_asked_as_if_no_hidden_one_stood_on_the_left(bridge):
    table = wall(bridge)
    table.gm.do("put", combatant=HEROES[0] | {"id": "shade", "party": False, "hidden": True, "decide": "ask"})
    table.gm.do("form", line=["shade", "mage", "warden"])
    player = table.player("Player", "warden")
    assert table.gm.do("attack", **BLOW, rolls={"attack": 10, "guard": 5})["who"] == "shade"
    assert table.gm.do("answer", choices={"guard": False})["choice"] == "guard#2"
    assert player.expect("prompt")["choice"] == "guard"
    assert player.do("answer", choices={"guard": True})["outcome"] == "defended"
