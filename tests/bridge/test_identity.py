"""Secrecy and control belong to one combatant, and not to its id."""

import json
import re

import pytest

from tests.support.mirror import table_after, whole_history
from tests.support.skirmish import HERO, hit, skirmish

WOLF = {"id": "wolf", "name": "Greyfang", "hp": 917}
WOLF_AGAIN = {"filename": "wolf.csv", "text": "Id,Name,HP,Weapon,Damage\nwolf,Greyfang,30,bite,1d6\n"}


@pytest.mark.parametrize("clearing", ["remove", "undo"])
@pytest.mark.parametrize("secrecy", ["hidden", "closed"])
def test_clearing_away_a_monster_reveals_nothing(own_bridge, secrecy, clearing):
    table = skirmish(own_bridge, open_sheets=True)
    player = table.player("Ann", "hero")
    arrival = table.gm.do("put", combatant=WOLF)["seq"]
    table.gm.do("attack", **hit(defender="wolf", attacker="hero"))
    if secrecy == "hidden":
        table.gm.do("put", combatant={"id": "wolf", "hidden": True})
    else:
        table.gm.do("configure", options={"open_sheets": False})
    table.gm.do("remove", combatant="wolf") if clearing == "remove" else table.gm.do("undo", seq=arrival, cascade=True)
    table.gm.do("put", combatant={"id": "wolf", "name": "Pup", "hp": 2, "party": True})
    told = json.dumps(whole_history(player))
    own_bridge.restart()
    assert json.dumps(whole_history(table.connect(player.token))) == told
    assert ("Pup" in told, "917" in told, "911" in told) == (True, False, False)
    assert secrecy == "closed" or "Greyfang" not in told


def test_control_ends_with_the_combatant_and_comes_back_with_it(table):
    table.gm.do("put", combatant=WOLF)
    player = table.player("Ann", "wolf")
    removal = table.gm.do("remove", combatant="wolf")
    assert removal["names"] == {"wolf": "Greyfang"}
    enemy = table.gm.do("put", combatant={"id": "wolf", "hp": 431})["seq"]
    assert player.send("act", actor="wolf", action="drop")["code"] == "forbidden"
    assert "431" not in json.dumps([*player.heard, table.connect(player.token).welcome])
    assert table.gm.do("undo", seq=removal["seq"], cascade=True)["undoes"] == [removal["seq"], enemy]
    welcome = table.connect(player.token).welcome
    assert (welcome["controls"], welcome["combatants"]["wolf"]["hp"]) == (["wolf"], 917)
    assert "431" not in json.dumps([entry["combatants"] for entry in whole_history(player)])


def test_an_ambush_shows_nothing_until_it_is_rolled_and_then_no_weapon_or_dice(bridge):
    giant = {"id": "giant", "hp": 36, "hidden": True, "weapons": [{"name": "giant's club", "damage": "2d8"}]}
    table = bridge.campaign(combatants=[giant, HERO])
    player = table.player("Ann", "hero")
    player.drain()
    table.gm.do("attack", attacker="giant", defender="hero", ask_rolls=["attack", "damage"])
    table.gm.do("answer", rolls={"attack": 19})
    assert (player.drain(), table.connect(player.token).welcome["waiting"]) == ([], [])
    table.gm.do("answer", rolls={"damage": 9})
    told = json.dumps(player.expect("resolved"))
    assert [secret for secret in ("giant", "club", "2d8") if secret in told] == []


def test_a_player_with_dice_gives_only_their_own_rolls(bridge):
    sword = {"name": "sword", "skill": 14, "damage": "2d+3"}
    cast = [{"id": who, "hp": 20, "dodge": 8, "weapons": [sword]} for who in ("hero", "orc")]
    table = bridge.campaign("gurps4", options={"player_dice": True}, combatants=cast)
    player = table.player("Ann", "hero")
    assert (
        player.send("attack", attacker="hero", defender="orc", rolls={"attack": 9, "defence": 18})["code"]
        == "forbidden"
    )
    table.gm.do("attack", attacker="orc", defender="hero", rolls={"attack": 9})
    refusal = player.send("answer", choices={"defence": "dodge"}, rolls={"defence": 15, "damage": 1})
    assert (refusal["code"], "2d" in refusal["message"]) == ("forbidden", False)
    assert player.do("answer", choices={"defence": "dodge"}, rolls={"defence": 5})["outcome"] == "defended"


def test_an_import_that_comes_to_overwrite_its_namesake_takes_the_later_blows(table):
    table.gm.do("put", combatant=WOLF)
    player = table.player("Ann", "wolf")
    removal = table.gm.do("remove", combatant="wolf")["seq"]
    table.gm.do("import", **WOLF_AGAIN)
    table.gm.do("attack", **hit(6, "wolf"))
    correction = table.gm.do("undo", seq=removal, replay=True)
    assert (correction["undoes"], table.state()["wolf"]["hp"]) == ([removal], 24)
    assert table.connect(player.token).welcome["controls"] == ["wolf"]


def test_an_import_that_comes_to_be_an_arrival_takes_the_later_entries(table):
    arrival = table.gm.do("put", combatant=WOLF)["seq"]
    table.gm.do("import", **WOLF_AGAIN)
    table.gm.do("attack", **hit(6, "hero", "wolf", choices={"splinter": False}))
    table.gm.do("remove", combatant="wolf")
    correction = table.gm.do("undo", seq=arrival, replay=True)
    assert (correction["undoes"], table.state()["hero"]["hp"], "wolf" in table.state()) == ([arrival], 14, False)


SECRECY = {"hidden": {"hidden": True}, "foe": {}, "party": {"party": True}}


@pytest.mark.parametrize("how", ["cascade", "replay"])
@pytest.mark.parametrize("second", SECRECY)
@pytest.mark.parametrize("first", SECRECY)
def test_each_namesake_keeps_its_own_secrets_as_one_comes_back_in_the_others_place(table, first, second, how):
    player = table.player("Bob", "ally")
    table.gm.do("put", combatant=WOLF | SECRECY[first])
    removal = table.gm.do("remove", combatant="wolf")["seq"]
    pup = {"id": "wolf", "name": "Pup", "hp": 431, "party": False, "hidden": False, "replace": True}
    table.gm.do("put", combatant=pup | SECRECY[second])
    table.gm.do("attack", **hit(6, "wolf", choices={"splinter": False}))
    correction = table.gm.do("undo", seq=removal, **{how: True})["seq"]
    secrets = {"917|911": first, "431|425": second}
    if how == "replay" and second == "party":  # They have become one, whose whole past the party may read.
        secrets = {}

    def check():
        player.drain()
        latecomer = table.connect(player.token)
        assert table_after(player.welcome, player.heard) == table_after(latecomer.welcome)
        told = json.dumps([player.heard, whole_history(latecomer)])
        assert [hp for hp, was in secrets.items() if was != "party" and re.search(rf"\b({hp})\b", told)] == []

    check()
    if how == "replay":
        table.gm.do("undo", seq=correction)
        check()


@pytest.mark.parametrize(
    ("secrecy", "kind", "fields"),
    [
        ({"hidden": True}, "put", {"combatant": {"id": "wolf", "hidden": False}}),
        ({"encounter": "Den"}, "start-encounter", {"encounter": "Den"}),
    ],
)
def test_undoing_an_entrance_takes_the_foe_off_the_players_screens(table, secrecy, kind, fields):
    player = table.player("Bob", "ally")
    table.gm.do("put", combatant=WOLF | secrecy)
    table.gm.do("undo", seq=table.gm.do(kind, **fields)["seq"])
    player.drain()
    assert [*table_after(player.welcome, player.heard)["combatants"]] == ["orc", "hero", "ally"]
    assert "wolf" not in json.dumps(whole_history(player))


def test_a_party_members_import_that_comes_to_overwrite_a_hidden_foe_tells_nothing_of_it(table):
    player = table.player("Bob", "ally")
    table.gm.do("put", combatant=WOLF | {"hidden": True})
    removal = table.gm.do("remove", combatant="wolf")["seq"]
    table.gm.do("import", **WOLF_AGAIN)
    table.player("Ann", "wolf")
    table.gm.do("undo", seq=removal, replay=True)
    assert "917" not in json.dumps([player.drain(), whole_history(player)])


@pytest.mark.parametrize("invited", ["before", "after"])
def test_namesakes_who_become_one_keep_the_players_of_both(table, invited):
    table.gm.do("put", combatant=WOLF)
    player = table.player("Ann", "wolf") if invited == "before" else None
    removal = table.gm.do("remove", combatant="wolf")["seq"]
    table.gm.do("import", **WOLF_AGAIN)
    player = player or table.player("Ann", "wolf")
    correction = table.gm.do("undo", seq=removal, replay=True)["seq"]
    assert table.connect(player.token).welcome["controls"] == ["wolf"]
    table.gm.do("undo", seq=correction)
    assert table.connect(player.token).welcome["controls"] == ["wolf"] * (invited == "after")
