import pytest

from tests.support import gurps
from tests.support.fights import refused
from tests.support.gurps import ARROW, SWING, THRUST, defended, on_shield, to_defend, to_hit

RULESETS = ["gurps3-shields", "gurps3-shield-damage", "gurps3-stuck-weapons"]
AXE = SWING | {"name": "axe", "weight": 4}
JAVELIN = THRUST | {"name": "javelin", "mode": "thrown", "weight": 2}
PILUM = JAVELIN | {"name": "pilum", "weight": 6}


def duel(*thrown, **shield):
    table = gurps.duel("gurps3", RULESETS, a={"weapons": [AXE], "parry": 9, "dodge": 5}, shield=shield)
    for weapon in thrown:
        on_shield(table, weapon, 4)
    return table


def stuck(table):
    return [weapon.name for weapon in table["b"].shield.stuck]


def with_axe_caught(**shield):
    table = duel(**shield)
    on_shield(table, AXE, 10, recover=11)
    return table


@pytest.mark.parametrize(
    ("weapon", "damage", "target"),
    [
        ({}, 10, 10),
        ({}, 9, 12),
        ({"name": "broadsword"}, 10, 14),
        ({"name": "quarterstaff"}, 9, 16),
        ({"name": "broadsword", "barbed": True}, 10, 10),
    ],
)
def test_a_hand_weapon_comes_free_on_a_st_roll(weapon, damage, target):
    for roll, caught in ((target, False), (target + 1, True)):
        table = duel()
        on_shield(table, SWING | weapon, damage, recover=roll)
        assert bool(table["a"].caught) == caught


@pytest.mark.parametrize(("shield", "damage"), [({}, 3), ({"force": True}, 10), ({"damage": 40}, 10)])
def test_nothing_sticks_in_a_shield_that_is_unharmed_or_destroyed(shield, damage):
    assert "recover" not in on_shield(duel(**shield), AXE, damage).rolls


def test_a_stuck_weapon_neither_attacks_nor_parries_until_it_is_freed():
    table = with_axe_caught()
    with refused(rule="gurps3-stuck-weapons.stick"):
        table.attack("b", "a", SWING, result="hit", choices={"defence": "parry"})
    table.act("a", "recover", rolls={"recover": 11})
    with refused(rule="gurps3-stuck-weapons.stick"):
        to_hit(table, AXE)
    table.act("a", "recover", rolls={"recover": 10})
    assert to_hit(table, AXE) == 8


def test_it_comes_free_with_no_roll_once_the_shield_is_destroyed():
    table = with_axe_caught(damage=26)
    on_shield(table, ARROW, 10)
    table.act("a", "recover")
    assert not table["a"].caught


def test_a_weapon_that_is_let_go_is_left_in_the_shield():
    table = with_axe_caught()
    assert to_defend(table, "block") == 9
    table.act("a", "let-go")
    assert (stuck(table), table["a"].weapons[0].carry, to_defend(table, "block")) == (["axe"], "dropped", 7)


@pytest.mark.parametrize(
    "weapon", [ARROW, JAVELIN | {"name": "throwing knife"}, JAVELIN | {"weight": 0.5}, JAVELIN | {"type": "cr"}]
)
def test_small_and_blunt_missiles_are_not_left(weapon):
    assert stuck(duel(weapon)) == []


@pytest.mark.parametrize(("weight", "reach", "block"), [(3, 1, 8), (4, 1, 7), (2, 2, 7)])
def test_the_burden_is_by_weight_or_reach_whichever_is_more(weight, reach, block):
    table = duel(JAVELIN | {"weight": weight, "reach": reach})
    assert to_defend(table, "block") == block
    assert f"{15 + weight} lb" in table["b"].notes[0]


def test_at_minus_three_the_shield_must_be_readied_between_blocks_but_keeps_its_pd():
    table = duel(PILUM)
    table.turn("a")
    defended(table, "block")
    table.turn("b")
    assert to_hit(table) == 11
    with refused(rule="gurps3-stuck-weapons.slow"):
        defended(table, "block")
    table.act("b", "ready")
    assert to_defend(table, "block") == 6
    table.end_combat()
    assert table["b"].shield.carry == "ready"


@pytest.mark.parametrize(("weight", "tracked"), [(5, True), (6, False)])
def test_but_not_at_minus_two_or_outside_turns(weight, tracked):
    table = duel(PILUM | {"weight": weight})
    table.turns_tracked = tracked
    defended(table, "block")
    assert table["b"].shield.carry == "ready"


def test_each_accidental_weapon_falls_out_on_ten_or_less_and_a_pilum_never():
    table = duel(PILUM, JAVELIN, JAVELIN | {"name": "spear"})
    table.turn("b", {"fall-out": 11, "fall-out#2": 10})
    assert stuck(table) == ["pilum", "javelin"]


def test_a_weapon_made_to_stick_needs_no_roll():
    table = duel()
    assert "gurps3-stuck-weapons.deliberate" in on_shield(table, AXE | {"sticks": True}, 4).cites
    assert list(table["a"].caught) == ["axe"]


@pytest.mark.parametrize(("puller", "carry"), [("a", "ready"), ("b", "dropped")])
def test_pulling_out_takes_two_turns_for_a_friend_or_on_the_ground(puller, carry):
    table = duel(PILUM)
    table.put("b", shield={"carry": carry})
    table.act(puller, "pull-out", target="b")
    assert stuck(table) == ["pilum"]
    table.act(puller, "pull-out", target="b")
    assert stuck(table) == []


def test_nobody_pulls_a_weapon_from_the_shield_on_their_own_arm():
    with refused(rule="gurps3-stuck-weapons.pull-out"):
        duel(PILUM).act("b", "pull-out")
