import json
import tomllib
from importlib.metadata import version
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.browser import answered
from tests.support.server import shieldwall

INITIATIVE = "initiativeStore.state"
GAME = "state.game.reactive"
OGRE_THEN_BRAND = [{"localId": 3}, {"localId": 1}]


@pytest.mark.quick
def test_the_download_has_what_planarally_asks_of_a_mod(tmp_path):
    assert shieldwall("download", "planarally", cwd=tmp_path).returncode == 0
    with ZipFile(tmp_path / "shieldwall-planarally.pam") as package:
        assert {"index.js", "index.css", "shared/connection.js"} <= {*package.namelist()}
        manifest = tomllib.loads(package.read("mod.toml").decode())["mod"]
    assert {*manifest} == {"apiSchema", "tag", "name", "version", "author", "shortDescription", "description"}
    assert manifest["version"] == version("shieldwall")


def test_the_defenders_player_is_asked_and_the_shield_shows_what_came_of_it(table, dm, pat):
    dm.choose("Brand", "Attack Brand…")
    dm.panel.get_by_label("With").select_option(label="Ogre: club")
    dm.panel.get_by_text("Aim, modifiers and more").click()
    dm.panel.get_by_label("Modifier").fill("twenty")
    dm.press("Attack")
    expect(dm.panel.get_by_role("alert")).to_contain_text("Modifier")

    table.gm.do("attack", attacker="ogre", defender="brand", rolls={"attack": 18, "damage": 5})
    pat.page.reload()
    with answered(pat.page):
        pat.panel.get_by_role("button", name="Splinter it").click()
    for seat in (dm, pat):
        seat.sees("Brand", "HP 8", "Wooden shield, destroyed 0")
    dm.press("Undo")
    pat.sees("Brand", "HP 8", "Wooden shield 1")

    pat.choose("Brand", "Brand’s actions…")
    pat.panel.get_by_label("Action", exact=True).select_option(label="Drop shield")
    pat.press("Do it")
    dm.sees("Brand", "HP 8", "Wooden shield, dropped 1")
    pat.choose("Ogre", "Brand: attack with sword")
    assert table.gm.expect("resolved", attacker="brand", defender="ogre")["weapon"] == "sword"


def test_a_foes_numbers_reach_neither_planarallys_server_nor_the_player(table, dm, pat):
    links = dm.sent
    assert len(links) == 4
    assert "ogre" not in json.dumps(links)

    dm.page.evaluate("systems.trackers.update(3, 'shieldwall/hp', {value: 13}, {server: true})")
    dm.sees("Ogre", "HP 13")
    assert table.state()["ogre"]["hp"] == 13
    assert "13 left" in dm.reads("Ogre is harmed")[-1]
    assert "13" not in pat.reads("Ogre is harmed")[-1]
    pat.sees("Ogre")
    copied = "() => { const shape = {}; systems.trackers.toServerShape(3, shape); return shape.trackers }"
    assert dm.page.evaluate(copied) == dm.page.evaluate("systems.trackers.export(3)") == []

    table.gm.do("put", combatant={"id": "orc", "hidden": True, "conditions": [{"name": "wet", "rounds": 2}]})
    dm.sees("Orc", "HP 3", "Wooden shield 1", "Wet 2")
    pat.sees("Orc")
    assert dm.sent == [*links, {"token": 4, "changes": {"visible": False}}]
    assert pat.sent == []


def test_a_name_is_not_read_as_markdown(table, dm):
    table.gm.do("put", combatant={"id": "imp", "name": "![Imp](x) *", "hp": 1})
    assert dm.reads("Imp")[-1].startswith(r"\!\[Imp\]\(x\) \* ")


def test_turns_follow_the_initiative_list_through_a_change_of_map(table, dm):
    def turn_reaches(actor):
        while True:
            entry = table.gm.expect("changed")
            if entry.get("turn"):
                assert entry["turn"]["actor"] == actor
                return table.connect(table.gm_token).welcome["round"]

    def open_map(**initiative):
        dm.change(GAME, boardInitialized=False)
        dm.change(INITIATIVE, **initiative)
        dm.change(GAME, boardInitialized=True)
        dm.sees("Ogre", "HP 19")

    dm.change(INITIATIVE, locationData=OGRE_THEN_BRAND)
    dm.change(INITIATIVE, isActive=True)
    assert turn_reaches("ogre") == dm.page.evaluate(f"{INITIATIVE}.roundCounter") == 1
    dm.change(INITIATIVE, turnCounter=1)
    assert turn_reaches("brand") == 1
    # When a player ends the round, the DM's browser hears of it in two steps.
    dm.page.evaluate(f"change({INITIATIVE}, {{roundCounter: 2}}); change({INITIATIVE}, {{turnCounter: 0}})")
    assert turn_reaches("ogre") == 2

    open_map(isActive=False, roundCounter=1, turnCounter=1)  # It has a list left over from an old fight.
    open_map(isActive=True, roundCounter=3, turnCounter=1)
    assert turn_reaches("brand") == 3
    dm.change(INITIATIVE, isActive=False)
    turn_reaches(None)
    assert sum("Ogre joins" in message for message in dm.reads("Ogre joins")) == 1


def test_another_campaign_gets_nothing_of_this_ones(table, dm):
    dm.change(GAME, isConnected=False)
    dm.page.evaluate("history.pushState(null, '', '/game/dm/Keep')")
    dm.change(GAME, isConnected=True)
    expect(dm.panel).to_have_count(0)
    assert dm.page.evaluate("menuOf(3)") == []
    dm.sees("Ogre")

    dm.page.evaluate("mod.events.init()")
    expect(dm.panel).to_contain_text("click to connect")
    dm.pair(table.pairing("wrong"))
    expect(dm.panel.get_by_role("alert")).to_contain_text("replaced or revoked")
