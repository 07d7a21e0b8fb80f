import pytest

from tests.support import gurps
from tests.support.gurps import CLUB, defended, told


def duel(options=None, a=None, weapon=None, **shield):
    rulesets = {"gurps4-shield-damage": {}, "gurps4-heavy-blocks": options or {}}
    weapons = [{"name": "sword", **(weapon or {})}]
    return gurps.duel("gurps4", rulesets, a=a, parry=9, weapons=weapons, shield=shield)


def meet(table, defence, weight, roll=8, breakage=6, **weapon):
    return defended(table, defence, CLUB | {"weight": weight, **weapon}, roll, {"damage": 1, "breakage": breakage})


@pytest.mark.parametrize(
    ("buckler", "weight", "outcome", "carry"),
    [
        (False, 40, "defended", "ready"),
        (False, 40.5, "hit", "unready"),
        (True, 20, "defended", "ready"),
        (True, 21, "hit", "dropped"),
    ],
)
def test_a_shield_blocks_twice_basic_lift_and_a_buckler_once(buckler, weight, outcome, carry):
    table = duel(buckler=buckler)
    assert (meet(table, "block", weight).outcome, table["b"].shield.carry) == (outcome, carry)


@pytest.mark.parametrize(
    ("mode", "options", "st"),
    [
        ("unarmed", {}, 400),
        ("slam", {}, 40),
        ("rush", {}, 40),
        ("unarmed", {"unarmed_weight": 1}, 40),
        ("slam", {"slam_weight": 2}, 20),
    ],
)
def test_a_body_weighs_by_its_st(mode, options, st):
    outcomes = [meet(duel(options, {"st": st + more}), "block", None, mode=mode).outcome for more in (0, 1)]
    assert outcomes == ["defended", "hit"]


def test_a_bash_weighs_what_the_shield_does():
    assert meet(duel(a={"shield": {"db": 3}}, buckler=True), "block", None, mode="bash").outcome == "hit"


@pytest.mark.parametrize(
    ("cover", "rolls"), [("margin", [10, 11]), ("any-success", [*range(3, 12)]), ("inverted", [3, 4])]
)
def test_the_rolls_on_which_an_overwhelmed_block_gives_cover(cover, rolls):
    outcomes = {roll: meet(duel({"cover": cover}), "block", 41, roll).outcome for roll in range(3, 19)}
    assert outcomes == {roll: "shield" if roll in rolls else "hit" for roll in range(3, 19)}


def test_a_failed_roll_loses_the_shield_too():
    table = duel()
    meet(table, "block", 41, roll=14)
    assert table["b"].shield.carry == "unready"


def test_the_automatic_defence_avoids_what_must_fail_and_the_prompt_says_why():
    question = meet(duel(), None, 41).questions["defence"]
    assert question.automatic == "dodge"
    assert "too heavy" in question.options["block"].values["caution"]


def test_the_party_hears_neither_the_weight_nor_the_limit():
    assert not {"41", "40"} & set(told(meet(duel(), "block", 41).party_steps).split())


@pytest.mark.parametrize(
    ("weapon", "weight", "outcome", "carry"),
    [
        ({}, 20, "defended", "ready"),
        ({}, 21, "hit", "dropped"),
        ({"two_handed": True}, 40, "defended", "ready"),
        ({"two_handed": True}, 41, "hit", "unready"),
        ({"mode": "unarmed"}, 21, "hit", "ready"),
    ],
)
def test_a_parry_fails_over_basic_lift(weapon, weight, outcome, carry):
    table = duel(weapon=weapon)
    assert (meet(table, "parry", weight).outcome, table["b"].weapons[0].carry) == (outcome, carry)


def test_db_does_not_save_a_parry_that_must_fail():
    assert meet(duel(), "parry", 21, roll=10).outcome == "hit"


@pytest.mark.parametrize(
    ("weight", "quality", "ways"),
    [(6, "good", 2), (7.9, "good", 2), (8, "good", 3), (6, "cheap", 4), (6, "fine", 1), (8, "very-fine", 1)],
)
def test_a_weapon_breaks_by_the_multiple_and_its_quality_and_the_parry_holds(weight, quality, ways):
    for roll, condition in ((ways, "destroyed"), (ways + 1, "intact")):
        table = duel(weapon={"weight": 2, "quality": quality})
        blow = meet(table, "parry", weight, breakage=roll)
        assert (blow.outcome, table["b"].weapons[0].condition) == ("defended", condition)


@pytest.mark.parametrize(("weight", "roll"), [(5.9, 8), (6, 12)])
def test_a_lighter_blow_or_a_failed_roll_risks_nothing(weight, roll):
    assert "breakage" not in meet(duel(weapon={"weight": 2, "quality": "cheap"}), "parry", weight, roll).rolls


@pytest.mark.parametrize(("weight", "outcome"), [(14, "defended"), (16, "hit")])
def test_the_parry_fails_when_the_odds_are_over_six_in_six(weight, outcome):
    assert meet(duel(weapon={"weight": 2}), "parry", weight).outcome == outcome
