"""The Mod script, in a stand-in sandbox, with the real extension."""

import pytest
from playwright.sync_api import expect

from tests.support.roll20 import GM, token

BRAND, OGRE = token("Brand")["token_id"], token("Ogre")["token_id"]
MOD_SECONDS = 5
"""How long the extension waits for the script."""
OBJECTS = {
    BRAND: {"type": "graphic", "name": "Brand", "represents": "sheet", "bar3_value": "8"},
    OGRE: {"type": "graphic", "name": "Ogre", "bar3_value": "17"},
    "aldric": {"type": "graphic", "name": "Aldric", "controlledby": "Pat"},
    "odd": {"type": "graphic", "name": "[[1d20]] @{x|hp}\n/w gm 🛡", "controlledby": "all"},
    "sheet": {"type": "character", "controlledby": "Alex,Pat"},
}


def switch_on(game, expected, number="3"):
    popup = game.popup()
    popup.get_by_label("Mod script").select_option(number)
    expect(popup.locator("#mod-status")).to_contain_text(expected)
    popup.close()


@pytest.fixture
def install(unpacked):
    def install(game):
        script = "([mod, objects]) => (roll20.save('mod', mod), roll20.save('objects', objects))"
        game.page.evaluate(script, [(unpacked / "roll20/mod.js").read_text(), OBJECTS])
        switch_on(game, "has answered")
        return game

    return install


@pytest.fixture
def paid(game, install):
    return install(game)


def bar(game, token_id):
    game.settle()
    return game.page.evaluate("id => roll20.load('objects')[id].bar3_value", token_id)


def strike(game, player):
    return game.macro(player, "Attack-With", "Brand", "Ogre", dice=[19, 4], damage_dice="1d8+1")


@pytest.mark.parametrize("sender", ["Pat", GM])
def test_a_blow_is_played_once_and_moves_the_bar_by_its_injury(paid, sender):
    strike(paid, sender)
    paid.wait_for(None, "Brand attacks Ogre")
    assert (bar(paid, OGRE), paid.hp("ogre"), bar(paid, BRAND)) == ("13", 15, "8")
    expect(paid.page.locator(".message:visible", has_text="shieldwall mod")).to_have_count(0)


def test_the_bar_moves_once_however_often_it_is_told_and_back_on_undo(paid):
    strike(paid, "Pat")
    paid.wait_for(GM, "Ogre has 15")
    assert bar(paid, OGRE) == "13"
    paid.say(GM, paid.page.evaluate("roll20.log.find(one => one.content.startsWith('!shieldwall bar')).content"))
    paid.stop_worker()
    paid.page.reload()
    assert bar(paid, OGRE) == "13"
    paid.macro(GM, "Undo")
    paid.wait_for(None, "takes back")
    assert bar(paid, OGRE) == "17"


def test_editing_a_sheet_leaves_the_bar_alone(paid):
    strike(paid, "Pat")
    paid.wait_for(GM, "Ogre has 15")
    paid.table.gm.do("put", combatant={"id": "ogre", "hp": 13})
    paid.table.gm.do("harm", combatant="ogre", amount=1)
    assert bar(paid, OGRE) == "12"


def test_a_player_acts_only_for_a_token_that_they_control(paid):
    strike(paid, "Sam")
    paid.wait_for("Sam", "You do not control that token")
    paid.macro("Sam", "Attack", {"token_id": "made-up", "token_name": "Brand"}, "Ogre", dice=[19])
    paid.wait_for("Sam", "not in this game")
    assert paid.blows() == []


def test_a_token_goes_by_its_real_name_which_stays_text(paid):
    paid.macro("Sam", "Attack", {"token_id": "odd", "token_name": "Brand"}, "Ogre", dice=[19])
    paid.wait_for(GM, "Who is the token “[[1d20]] @{x|hp} /w gm 🛡”?")
    assert (paid.blows(), paid.faults()) == ([], [])


def test_a_player_cannot_speak_for_the_mod_or_to_it(paid):
    request = '{"id":"x","speaker":"Sam","text":"shieldwall act --action drop --by brand","rolls":[],'
    request += '"tokens":[{"id":"brand","name":"Brand","controlled":true}]}'
    paid.say("Sam", "!shieldwall hello mine")
    paid.say("Sam", f"!shieldwall bar x {OGRE} 3 -10")
    paid.say("Sam", f"/w gm shieldwall mod mine {request.encode('utf-16-be').hex()}", **{"as": "Shieldwall"})
    assert bar(paid, OGRE) == "17"
    assert paid.table.state()["brand"]["shield"]["carry"] == "ready"


def test_a_defence_that_the_mod_vouches_for_needs_no_confirming(play, install):
    game = install(play("gurps4"))
    game.macro(GM, "Attack", "Orc", "Aldric", dice=[9])
    game.wait_for("Pat", "Dodge")
    game.macro("Pat", "Defend", {"token_id": "aldric", "token_name": "Aldric"}, dice=[6], defence="dodge")
    assert "Defence roll 6" in game.wait_for(None, "Orc attacks Aldric")["text"]


def test_a_mod_that_is_switched_on_but_missing_is_reported_and_lets_nothing_through(game):
    switch_on(game, "has not answered")
    with game.skipping(MOD_SECONDS):
        strike(game, "Pat")
        game.wait_for("Pat", "The Mod script has not answered")
    assert game.blows() == []


def test_a_mod_that_starts_late_is_greeted_and_a_refused_macro_stays_refused(game, unpacked):
    switch_on(game, "has not answered")
    with game.skipping(MOD_SECONDS):
        macro = strike(game, "Pat")
        game.wait_for("Pat", "nothing was done")
    script = "([mod, objects]) => (roll20.save('mod', mod), roll20.save('objects', objects), roll20.runMod('ready'))"
    game.page.evaluate(script, [(unpacked / "roll20/mod.js").read_text(), OBJECTS])
    expect(game.popup().locator("#mod-status")).to_contain_text("has answered")
    game.page.evaluate("message => roll20.runMod('chat:message', message)", macro)
    game.settle()
    assert game.blows() == []
    game.macro("Pat", "Attack", "Brand", "Ogre", dice=[2])
    game.wait_for(None, "Brand attacks Ogre")


def test_a_mod_that_crashes_swallows_no_macro(paid):
    paid.page.evaluate("roll20.save('mod', '')")
    with paid.skipping(MOD_SECONDS):
        strike(paid, "Pat")
        strike(paid, "Sam")
        for player in ("Pat", "Sam"):
            paid.wait_for(player, "nothing was done")
    expect(paid.popup().locator("#mod-status")).to_contain_text("has not answered")
    assert len(paid.seen(GM, "Restart it")) == 1


@pytest.mark.parametrize(
    ("link", "changed", "expected"),
    [("attribute", "attribute", {"current": "13", "workersRan": True}), ("hp", "sheet", {"hp": 13})],
)
def test_a_linked_bar_is_changed_through_its_sheet(paid, link, changed, expected):
    ogre = {"type": "graphic", "name": "Ogre", "represents": "sheet", "bar4_value": "17", "bar4_link": link}
    objects = OBJECTS | {OGRE: ogre, "attribute": {"type": "attribute"}}
    paid.page.evaluate("objects => roll20.save('objects', objects)", objects)
    switch_on(paid, "has answered", "4")
    strike(paid, GM)
    paid.wait_for(GM, "Ogre has 15")
    paid.settle()
    assert paid.page.evaluate("roll20.load('objects')")[changed].items() >= expected.items()


def test_undoing_an_edit_leaves_the_bar_alone(paid):
    strike(paid, "Pat")
    paid.wait_for(GM, "Ogre has 15")
    paid.table.gm.do("undo", seq=paid.table.gm.do("put", combatant={"id": "ogre", "hp": 5})["seq"])
    assert bar(paid, OGRE) == "13"


def test_the_mod_says_which_defence_the_gurps_sheet_rolled(play, install):
    game = install(play("gurps4")).read_sheets()
    game.macro(GM, "Attack", "Orc", "Aldric", dice=[9])
    game.wait_for("Pat", "Dodge")
    fields = {"character": "Aldric", "type": "Defense Roll", "skill": "Old Faithful", "total": 6, "against": 10}
    game.roll("Pat", "skillRoll", defenseType=2, **fields)
    game.wait_for(None, "Aldric tries to parry")
