"""What a tabletop needs in order to pass on other people's dice and wishes."""

import pytest

from tests.support.skirmish import HERO, hit, skirmish


def roll(entry, name):
    return next(roll for roll in entry["rolls"] if roll["name"] == name)


def test_a_roll_made_with_the_right_dice_stands_however_they_are_spelt(bridge):
    entry = skirmish(bridge).gm.do("attack", **hit(7, dice={"attack": "d20cs>20", "damage": "1d8 + 0[STR]"}))
    assert (roll(entry, "attack")["natural"], roll(entry, "damage")["natural"]) == (18, 7)


def test_a_roll_made_with_other_dice_is_made_afresh(bridge):
    entry = skirmish(bridge).gm.do("attack", **hit(108, dice={"damage": "1d8+100"}))
    assert roll(entry, "damage")["natural"] <= 8


def test_a_correction_that_reaches_a_roll_still_knows_its_dice(bridge):
    table = skirmish(bridge)
    miss = table.gm.do("attack", **hit(rolls={"attack": 1, "damage": 108}, dice={"damage": "1d8+100"}))
    entry = table.gm.do("redo", seq=miss["seq"], rolls={"attack": 18})
    assert roll(entry, "damage")["natural"] <= 8


def test_a_defence_rolled_with_other_dice_is_made_afresh(bridge):
    table = bridge.campaign("gurps4", sample=True)
    table.gm.do("attack", attacker="orc", defender="aldric", rolls={"attack": 10})
    reply = table.gm.do("defence", defender="aldric", kind="dodge", rolls={"defence": 1}, dice={"defence": "1"})
    assert roll(reply, "defence")["natural"] >= 3


def test_dice_that_cannot_be_read_are_named(bridge):
    assert skirmish(bridge).gm.send("attack", **hit(dice={"damage": "lots"}))["field"] == "dice.damage"


def test_an_action_for_a_player_cannot_be_one_of_the_gms(bridge):
    table = bridge.campaign("d20", {"shield-hardness": True}, combatants=[HERO | {"shield": {"damage": 1}}])
    assert table.gm.send("act", actor="hero", action="repair", for_player=True)["code"] == "forbidden"


@pytest.mark.parametrize(("for_player", "answer"), [(True, "error"), (False, "changed")])
def test_an_action_for_a_player_does_not_carry_the_gms_consent(bridge, for_player, answer):
    guard = {"id": "guard", "hp": 9, "stamina": 99, "shield_skills": {"tower": 11}}
    table = bridge.campaign("opposed", {"stamina-shields": True})
    table.gm.do("put", combatant=guard | {"shield": {"size": "tower", "carry": "stowed"}})
    assert table.gm.send("act", actor="guard", action="ready", for_player=for_player)["type"] == answer


def test_a_tabletop_is_told_when_the_party_may_read_less(bridge):
    table = skirmish(bridge, open_sheets=True)
    tabletop = table.connect(table.gm_token, party_view=True)
    assert tabletop.welcome["party_combatants"]["orc"]["hp"] == 731
    table.gm.do("configure", options={"open_sheets": False})
    assert "hp" not in tabletop.expect("party-sheets")["combatants"]["orc"]
    assert table.gm.drain() == []
