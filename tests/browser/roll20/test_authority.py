"""What a player can and cannot do through the chat of a free game."""

import pytest

from tests.support.roll20 import GM


@pytest.mark.parametrize("speaker", ["Pat", "Morgan (GM)", "x): (To GM"])
def test_only_the_gms_own_browser_configures_undoes_or_edits(game, speaker):
    game.macro(GM, "Attack", "Brand", "Ogre", dice=[19])
    game.wait_for(None, "Brand attacks Ogre")
    before = game.table.gm.do("history")
    for request in [
        "undo",
        "rules --off splinter-classic",
        "heal --amount 5 --by ogre",
        "harm --amount 5 --by ogre",
        "turn --by brand",
        "end-combat",
        f"why --entry {before['entries'][-1]['seq']}",
        "link --by brand",
        "whisper --to Pat --by ysolde",
    ]:
        game.say("Pat", f"/w gm shieldwall {request}", **{"as": speaker})
    game.settle()
    assert game.table.gm.do("history")["entries"] == before["entries"]
    assert game.page.evaluate("roll20.log.filter(one => one.content.includes('Only the GM can use')).length") == 9


def test_a_prompt_needs_its_code_which_works_once(game):
    game.macro(GM, "Attack", "Ogre", "Brand", dice=[15])
    question = game.wait_for("Pat", "Splinter it")
    code = question["buttons"]["Splinter it"].split()[-2]
    assert not any(code in message["content"] for message in game.seen("Sam"))
    game.say("Sam", f"/w gm shieldwall press {'0' * len(code)} 1")
    game.wait_for("Sam", "out of date")
    assert game.blows() == []
    game.press("Pat", question, "Splinter it")
    game.wait_for(None, "Ogre attacks Brand")
    game.press("Pat", question, "Take the blow")
    game.wait_for("Pat", "has been used")


def test_the_gms_buttons_work_only_for_the_gm(game):
    game.macro(GM, "Attack", "Ogre", "Brand", dice=[15])
    game.press("Pat", game.wait_for(GM, "Call it off"), "Call it off")
    game.wait_for("Pat", "That button is the GM's")


def test_the_defend_macro_cannot_answer_for_someone_else(play):
    game = play("gurps4")
    game.macro(GM, "Attack", "Orc", "Aldric", dice=[9])
    game.wait_for("Pat", "Dodge")
    game.macro("Sam", "Defend", "Aldric", dice=[18], defence="dodge")
    game.wait_for("Pat", "Is this Aldric's defence?")
    assert not any(message["buttons"] for message in game.seen("Sam"))
    assert game.blows() == []


def test_a_monsters_question_goes_to_the_gm_alone_even_with_open_sheets(play):
    game = play("gurps4")
    game.table.gm.do("configure", options={"open_sheets": True})
    game.table.gm.do("put", combatant={"id": "orc", "decide": "ask"})
    game.macro("Pat", "Attack", "Aldric", "Orc", dice=[9])
    game.wait_for(GM, "Dodge")
    game.macro("Pat", "Defend", "Orc", dice=[18], defence="dodge")
    game.wait_for(GM, "Is this Orc's defence?")
    assert not any(message["buttons"] for message in game.seen("Orc"))


def test_a_player_cannot_read_or_mend_what_is_the_gms(game):
    game.table.gm.do("configure", rulesets={"splinter-classic": False, "shield-hardness": True})
    game.macro("Pat", "Shield", "Orc")
    card = game.wait_for("Pat", "Wooden shield")
    assert (card["text"], card["buttons"]) == ("Orc Shield Wooden shield: intact, ready", {})
    game.table.gm.do("put", combatant={"id": "brand", "shield": {"damage": 2}})
    game.say("Pat", "/w gm shieldwall act --action repair --by brand")
    game.wait_for(GM, "Only the GM may use")
    assert game.table.state()["brand"]["shield"]["damage"] == 2


@pytest.mark.parametrize(
    ("request_", "explanation"),
    [
        ("attack --attack 20 --by brand --at ogre", "needs one inline roll"),
        ("attack --result critical --by brand --at ogre", "takes no --result"),
        ("attack --modifier lots --by brand --at ogre", "must be a whole number"),
        ("attack --by brand", "no target"),
        ("attack", "Select a token first"),
        ("defend --by brand", "Nothing is waiting for Brand"),
        ("constructor", "is no request"),
        ("attack --weapon swrod --by brand --at ogre", "only sword and shield bash"),
    ],
)
def test_a_request_that_cannot_be_played_is_explained(game, request_, explanation):
    game.say("Pat", f"/w gm shieldwall {request_}")
    game.wait_for("Pat", explanation)
    assert game.blows() == []
