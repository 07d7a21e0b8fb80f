import pytest

from tests.support import gurps
from tests.support.fights import refused
from tests.support.gurps import ARROW, SWING, attack, defended, hit, to_defend, to_hit

RULESETS = ["gurps3-shields", "gurps3-shield-damage", "gurps3-shield-attacks"]
BASH, RUSH = {"mode": "bash"}, {"mode": "rush"}


def duel(own=None, **b):
    basher = {"st": 13, "shield_skill": 12, "bladed_shield_skill": 11, "shield": own or {}}
    return gurps.duel("gurps3", RULESETS, a=basher, parry=9, **b)


def rush(table, run_up=False, **rolls):
    return attack(table, RUSH, "none", {"attack": 10, "evade": 10, "shove": 10, "stand": 10} | rolls, run_up=run_up)


@pytest.mark.parametrize(
    ("shield", "target"), [({}, 12), ({"boss": "bladed"}, 11), ({"boss": "spiked", "familiar": False}, 11)]
)
def test_a_shield_attack_rolls_against_its_skill(shield, target):
    assert to_hit(duel(shield), BASH) == target


@pytest.mark.parametrize("lack", [{"shield_skill": None}, {"shield": {"carry": "slung"}}])
def test_it_needs_the_skill_and_a_ready_shield(lack):
    table = duel()
    table.put("a", **lack)
    with refused(rule="gurps3-shield-attacks.skill"):
        attack(table, BASH)


@pytest.mark.parametrize(
    ("shield", "dice", "injury"),
    [
        ({}, "1d6", 4),
        ({"size": "buckler"}, "1d6-1", 4),
        ({"boss": "spiked"}, "1d6+1", 4),
        ({"boss": "bladed"}, "1d6", 8),
    ],
)
def test_a_bash_takes_its_damage_from_st_and_the_shield(shield, dice, injury):
    blow = hit(duel(shield), BASH, 4)
    assert (blow.rolls["damage"].dice, blow.injury) == (dice, injury)


def test_a_bash_reaches_only_the_front_and_shield_side_and_cannot_be_parried():
    assert to_hit(duel(), BASH, foe_at="shield-side") == 12
    with refused(rule="gurps3-shield-attacks.bash"):
        attack(duel(), BASH, foe_at="weapon-side")
    with refused(rule="gurps3-shield-attacks.bash"):
        defended(duel(), "parry", BASH)


def test_a_rush_is_parried_at_minus_two_by_a_weapon_over_two_pounds():
    assert to_defend(duel(weapons=[{"name": "sword", "weight": 2.5}]), "parry", RUSH) == 7
    with refused(rule="gurps3-shield-attacks.defences"):
        defended(duel(weapons=[{"name": "sword", "weight": 2}]), "parry", RUSH)


@pytest.mark.parametrize(("boss", "target", "block"), [("spiked", 12, 9), ("bladed", 13, 7)])
def test_a_boss_costs_pd_against_hand_weapons_only(boss, target, block):
    table = duel(shield={"boss": boss})
    assert (to_hit(table), to_hit(table, ARROW), to_defend(table, "block")) == (target, 11, block)


def test_a_boss_counts_before_doubling_and_pd_stops_at_nothing():
    assert to_hit(duel(shield={"boss": "spiked"}), SWING) == 10
    assert to_hit(duel(shield={"boss": "bladed", "size": "buckler"}), SWING) == 14


def test_a_small_shield_cannot_rush():
    with refused(rule="gurps3-shield-attacks.rush"):
        rush(duel({"size": "small"}))


@pytest.mark.parametrize(("evade", "outcome"), [(10, "hit"), (9, "miss")])
def test_a_rush_connects_on_a_tie_of_dx_whatever_the_foes_pd(evade, outcome):
    blow = rush(duel(shield={}), evade=evade)
    assert (blow.outcome, blow.injury) == (outcome, 0)


@pytest.mark.parametrize(
    ("shove", "postures"), [(14, ["standing", "prone"]), (15, ["standing", "standing"]), (16, ["prone", "standing"])]
)
def test_the_loser_of_the_contest_of_st_falls(shove, postures):
    table = duel()
    rush(table, shove=shove)
    assert [table[who].posture for who in "ab"] == postures


@pytest.mark.parametrize(
    ("size", "run_up", "target"), [("small", False, 15), ("small", True, 17), ("medium", False, 13)]
)
def test_a_run_up_helps_and_the_foes_shield_hinders(size, run_up, target):
    assert rush(duel(shield={"size": size}), run_up).rolls["shove"].target == target


def test_a_spiked_rush_does_damage():
    assert rush(duel({"boss": "spiked"}), damage=7).injury == 7


def test_aiming_at_a_shield_adds_its_basic_pd_and_only_a_block_saves_it():
    table = duel(style="closed", shield={})
    assert to_hit(table, SWING, location="shield") == 17
    assert defended(table, "block", SWING, location="shield").outcome == "defended"
    blow = defended(table, "block", SWING, 8, {"damage": 5}, location="shield")
    assert (blow.outcome, table["b"].shield.damage) == ("shield", 2)
    with refused(rule="gurps3-shield-attacks.target-shield"):
        defended(table, "dodge", SWING, location="shield")


def test_a_rush_cannot_be_aimed_at_a_shield():
    with refused(rule="gurps3-shield-attacks.target-shield"):
        attack(duel(shield={}), RUSH, location="shield")


def test_there_must_be_a_shield_to_aim_at():
    with refused(rule="gurps3-shield-attacks.target-shield"):
        to_hit(duel(), location="shield")
