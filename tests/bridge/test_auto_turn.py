"""One command plays the foes' turns."""

import pytest

from tests.support.sides import CLAWS, HERO, seated

ORC = {"hp": 9, "weapons": CLAWS[:1], "tactics": "weakest"}
HIT = {"attack": 19, "damage": 3}
FIRE = {"name": "fire", "damage": "4d6", "kind": "breath", "save": "half", "dc": 30, "recharge": 6, "targets": 2}


def hit_points(table):
    return {who: sheet["hp"] for who, sheet in table.state().items() if sheet["party"]}


def test_it_waits_for_a_player_goes_on_after_a_restart_and_is_undone_as_one(bridge):
    table = seated(
        bridge, "d20", {"splinter-classic": True}, one=ORC, two=ORC, ann=HERO | {"decide": "ask", "shield": {}}
    )
    table.gm.do("auto-turn", rolls=HIT)
    assert "already" in table.gm.send("auto-turn")["message"]
    bridge.restart()
    gm = table.gm = table.connect(table.gm_token)
    gm.do("answer", choices={"splinter": True})
    assert gm.expect("changed", turn={"tracked": True, "actor": "ann", "attacks_left": ["claw"]})
    assert hit_points(table) == {"ann": 17}
    assert gm.do("auto-turn")["reasons"] == {"ann": "It is ann's turn."}
    assert gm.do("undo")["turn"] == {"tracked": False, "actor": None}
    assert (hit_points(table), table.state()["ann"]["shield"]["condition"]) == ({"ann": 20}, "intact")


def test_a_foe_whose_routine_is_forbidden_attacks_once_with_another_weapon_until_that_is_corrected(bridge):
    weapons = [{"name": "bash", "damage": "1d4", "mode": "bash"}, *CLAWS[:1], {"name": "kick", "damage": "1d4"}]
    table = seated(bridge, orc=ORC | {"weapons": weapons, "routine": ["bash"] * 2, "shield": {}}, ann=HERO)
    loss = table.gm.do("put", combatant={"id": "orc", "shield": None})["seq"]
    assert table.gm.do("auto-turn", rolls=HIT)["reasons"] == {}
    assert (table.gm.expect("resolved")["weapon"], hit_points(table)) == ("claw", {"ann": 17})
    table.gm.do("undo", seq=loss, replay=True)
    assert hit_points(table) == {"ann": 14}


def test_the_die_that_was_rolled_for_a_forbidden_attack_serves_for_the_other_weapon(bridge):
    weapons = [{"name": "bash", "damage": "1d20", "mode": "bash"}, *CLAWS[:1]]
    gm = seated(bridge, orc=ORC | {"weapons": weapons}, ann=HERO).gm
    gm.do("auto-turn", rolls_for={"orc": {"attack": 19, "damage": 20}})
    attack, damage = gm.expect("resolved")["rolls"]
    assert (attack["natural"], attack["given"], damage["given"]) == (19, True, False)


@pytest.mark.parametrize("system", ["gurps3", "gurps4"])
def test_a_foe_that_has_thrown_its_javelins_goes_on_with_its_axe(bridge, system):
    axe = {"name": "axe", "skill": 12, "damage": "1d"}
    raider = {"hp": 9, "weapons": [axe | {"name": "javelin", "mode": "thrown", "count": 2}, axe]}
    gm, used = seated(bridge, system, raider=raider, ann={"hp": 20, "party": True}).gm, []
    for _ in range(4):
        gm.do("turn", actor="raider")
        gm.do("auto-turn", rolls={"attack": 14})
        used.append(gm.expect("resolved")["weapon"])
    assert used == ["javelin", "javelin", "axe", "axe"]


def test_a_foe_picks_up_its_sword_and_leaves_its_javelin_lying(bridge):
    knife = {"name": "knife", "skill": 12, "damage": "1d"}
    weapons = [knife | {"name": "javelin", "mode": "thrown", "count": 1}, knife | {"name": "sword"}, knife]
    table = seated(bridge, "gurps4", raider={"hp": 9, "weapons": weapons}, ann={"hp": 20, "party": True})
    table.gm.do("attack", attacker="raider", defender="ann", weapon="javelin", rolls={"attack": 14})
    table.gm.do("put", combatant={"id": "raider", "weapons": [{"name": "sword", "carry": "dropped"}]})
    table.gm.do("auto-turn")
    assert [weapon["carry"] for weapon in table.state()["raider"]["weapons"]] == ["dropped", "ready", "ready"]


def test_a_horde_is_played_in_parts_and_each_can_be_undone(bridge):
    table = seated(bridge, ann=HERO | {"hp": 1000})
    gm = table.gm
    gm.do("import", filename="horde.csv", text="name,hp,weapon,damage\nRat,4,bite,1d6", count=210)
    gm.do("turn", actor="rat-1")
    first = gm.do("auto-turn", rolls=HIT)
    assert (len(first["blows"]), "play their turns again" in first["reasons"]["rat-201"]) == (200, True)
    assert (gm.do("auto-turn", rolls=HIT)["reasons"], hit_points(table)) == ({}, {"ann": 1000 - 210 * 3})
    gm.do("undo")
    assert hit_points(table) == {"ann": 1000 - 200 * 3}


def test_calling_off_a_blow_stops_it_and_the_next_press_takes_up_the_routine_where_it_was(bridge):
    table = seated(bridge, orc=ORC | {"routine": ["claw"] * 3}, ann=HERO)
    gm = table.gm
    gm.do("auto-turn", rolls_for={"orc": HIT}, ask_rolls=["*"])
    gm.do("cancel", prompt=gm.expect("prompt")["prompt"])
    assert len(gm.do("auto-turn", rolls=HIT)["blows"]) == 2
    assert hit_points(table) == {"ann": 11}


def test_a_breath_comes_before_the_routine_and_is_rolled_and_corrected_once_for_all_whom_it_catches(bridge):
    drake = ORC | {"weapons": [*CLAWS, FIRE], "routine": ["claw", "bite"]}
    table = seated(
        bridge, drake=drake, ann=HERO | {"hp": 60}, bob=HERO | {"hp": 50, "behind": True}, cy=HERO | {"hp": 70}
    )
    gm = table.gm
    gm.do("auto-turn")
    first, second = gm.expect("resolved"), gm.expect("resolved")
    assert (first["defender"], second["defender"], first["injury"]) == ("bob", "ann", second["injury"])
    gm.do("redo", seq=first["seq"], rolls={"damage": 4}, replay=True)
    assert hit_points(table) == {"ann": 56, "bob": 46, "cy": 70}
    gm.do("turn", actor="drake", rolls={"recharge": 5})
    assert [blow["defender"] for blow in gm.do("auto-turn", rolls=HIT)["blows"]] == ["ann", "ann"]


def test_the_rest_of_a_routine_goes_to_the_target_and_not_to_whoever_was_also_caught(bridge):
    tail = {"name": "tail", "damage": "1d4", "targets": 2}
    table = seated(bridge, drake=ORC | {"weapons": [tail, *CLAWS], "routine": ["tail", "claw"]}, ann=HERO, bob=HERO)
    assert [blow["defender"] for blow in table.gm.do("auto-turn", rolls=HIT)["blows"]] == ["ann", "bob", "ann"]


def test_a_foe_who_is_delaying_has_one_turn_and_the_next_foe_follows(bridge):
    table = seated(bridge, one=ORC, two=ORC, three=ORC, ann=HERO)
    table.gm.do("next-turn")
    table.gm.do("turn-order", order=["two", "one"])
    assert [blow["attacker"] for blow in table.gm.do("auto-turn", rolls=HIT)["blows"]] == ["two", "one", "three"]


def test_the_gm_picks_a_target_and_plays_one_foe(bridge):
    table = seated(
        bridge, one=ORC | {"routine": ["claw"] * 2}, two=ORC, ann=HERO, bob=HERO | {"hp": 30, "behind": True}
    )
    table.gm.do("auto-turn", rolls=HIT, targets={"one": "bob"}, only_this_turn=True)
    assert hit_points(table) == {"ann": 20, "bob": 24}
    assert table.connect(table.gm_token).welcome["turn"]["actor"] == "two"


def test_a_correction_lets_the_later_foes_pick_again(bridge):
    table = seated(bridge, one=ORC, two=ORC, ann=HERO | {"hp": 3}, bob=HERO)
    table.gm.do("auto-turn", rolls=HIT)
    assert hit_points(table) == {"ann": 0, "bob": 17}
    table.gm.do("redo", seq=table.gm.expect("resolved")["seq"], rolls={"damage": 1}, replay=True)
    assert hit_points(table) == {"ann": -1, "bob": 20}


def test_a_roll_that_the_dice_cannot_give_changes_nothing(bridge):
    table = seated(bridge, one=ORC | {"weapons": CLAWS[1:]}, two=ORC, ann=HERO)
    assert table.gm.send("auto-turn", rolls={"attack": 19, "damage": 8})["field"] == "rolls.damage"
    assert (hit_points(table), table.connect(table.gm_token).welcome["turn"]["tracked"]) == ({"ann": 20}, False)


def test_it_says_who_could_do_nothing(bridge):
    assert "nobody to attack" in seated(bridge, orc=ORC).gm.send("auto-turn")["message"]
    assert seated(bridge, slug={"hp": 5}, ann=HERO).gm.do("auto-turn")["reasons"] == {
        "slug": "slug has no weapon that is ready."
    }


def test_upkeep_is_free_in_d20_and_takes_the_turn_in_gurps(bridge):
    dropped = ORC | {"weapons": [CLAWS[0] | {"carry": "dropped"}], "spares": [{}]}
    table = seated(bridge, orc=dropped, ann=HERO)
    assert (len(table.gm.do("auto-turn")["blows"]), table.state()["orc"]["shield"]) == (1, None)

    axe = {"name": "axe", "skill": 12, "damage": "1d cut", "carry": "dropped"}
    gm = seated(
        bridge,
        "gurps4",
        orc={"hp": 9, "weapons": [axe], "posture": "prone"},
        ann={"hp": 30, "party": True, "decide": "auto"},
    ).gm
    blows = []
    for _ in range(3):
        blows.append(len(gm.do("auto-turn")["blows"]))
        gm.do("next-turn")
    assert blows == [0, 0, 1]


def test_a_correction_that_changes_the_round_plays_a_foes_blow_once(bridge):
    table = seated(bridge, ann=HERO, orc=ORC)
    gm = table.gm
    mistake = gm.do("turn", actor="ann")["seq"]
    gm.do("turn", actor="ann")
    gm.do("turn", actor="orc")
    gm.do("auto-turn", rolls=HIT, only_this_turn=True)
    gm.do("undo", seq=mistake, replay=True)
    assert hit_points(table) == {"ann": 17}


def test_a_correction_that_gives_the_party_the_turn_leaves_it_with_them(bridge):
    table = seated(bridge, orc=ORC | {"routine": ["claw"] * 2}, ann=HERO, bob=HERO)
    gm = table.gm
    gm.do("turn", actor="bob")
    mistake = gm.do("end-combat")["seq"]
    gm.do("auto-turn", rolls=HIT, only_this_turn=True)
    assert gm.do("undo", seq=mistake, replay=True)["turn"]["actor"] == "bob"
    assert hit_points(table) == {"ann": 20, "bob": 20}


def test_an_earlier_attack_catches_nobody_who_comes_within_reach_after_it(bridge):
    sweeping = ORC | {"weapons": [CLAWS[0] | {"targets": 2}], "routine": ["claw"] * 2}
    table = seated(bridge, orc=sweeping, ann=HERO | {"hp": 6}, bob=HERO | {"behind": True})
    table.gm.do("auto-turn", rolls=HIT)
    assert hit_points(table) == {"ann": 0, "bob": 17}


def test_a_weapon_that_is_thrown_at_several_gives_no_attack_with_the_next_weapon(bridge):
    pilum = {"name": "pilum", "skill": 12, "damage": "1", "mode": "thrown", "count": 1, "targets": 2}
    orc = ORC | {"weapons": [pilum, {"name": "sword", "skill": 12, "damage": "1"}]}
    hero = {"hp": 20, "party": True, "decide": "auto"}
    table = seated(bridge, "gurps4", orc=orc, ann=hero, bob=hero)
    table.gm.do("auto-turn", rolls={"attack": 10})
    assert hit_points(table) == {"ann": 19, "bob": 20}


def test_a_slam_whose_speed_nobody_has_given_is_passed_over_for_the_next_weapon(bridge):
    orc = ORC | {"weapons": [{"name": "slam", "mode": "slam"}, {"name": "club", "skill": 12, "damage": "2"}]}
    table = seated(bridge, "gurps4", orc=orc, ann={"hp": 20, "party": True, "decide": "auto"})
    table.gm.do("auto-turn", rolls={"attack": 10})
    assert hit_points(table) == {"ann": 18}
