from dataclasses import replace

import pytest
from msgspec import structs

from engine.odds import compare, compare_with_advice, with_rulebook
from engine.testing import Fight
from schemas.answers import Answers
from schemas.odds import Lifetime
from tests.support import curses
from tests.support.brute_force import brute_curves, near
from tests.support.fights import fight, refused
from tests.support.house_rules import HouseFight
from tests.support.icepool_questions import ogre_fight, ogre_fight_in_icepool, our_curves
from tests.support.situations import situation

FIST = {"damage": "1"}


def coin_toss(rulesets=(), **defender):
    """Half the blows land on a defender with a shield."""
    return fight("d20", rulesets, a={"hp": 9}, b={"hp": 1, "ac": 10, "shield": {}, **defender})


def test_the_mean_counts_whoever_outlasts_the_horizon_as_lasting_that_long():
    result = compare(situation(coin_toss(), FIST), "plain", 3)
    assert (result.label, result.horizon) == ("plain", 3)
    assert result.defender == Lifetime(mean=1.75, median=1, curve=[1, 0.5, 0.25, 0.125])


def test_a_median_beyond_the_horizon_is_not_guessed():
    assert compare(situation(coin_toss(hp=9), FIST), "", 3).defender == Lifetime(3, None, [1, 1, 1, 1])


def test_a_shield_is_in_use_until_it_breaks_or_its_bearer_falls():
    unbreakable = compare(situation(coin_toss(), FIST), "", 3)
    assert (unbreakable.shield, unbreakable.shield_broken) == (unbreakable.defender, 0)
    splintered = compare(situation(coin_toss(["splinter-chance"], hp=9), FIST, choices={"splinter": True}), "", 2)
    assert (splintered.shield.curve, splintered.shield_broken) == ([1, 0.5, 0.25], 0.75)


def test_no_shield_has_no_lifetime():
    assert compare(situation(coin_toss(shield=None), FIST), "", 3).shield is None


def test_every_blow_is_rolled_afresh():
    assert compare(situation(coin_toss(), FIST, rolls={"attack": 20}), "", 2).defender.curve == [1, 0.5, 0.25]


@pytest.mark.parametrize(("carry", "unhit"), [("dropped", 0.5), ("unready", 0.5), ("slung", 0.45), ("stowed", 0.45)])
def test_upkeep_picks_a_shield_up_unless_it_was_put_away(carry, unhit):
    assert compare(situation(coin_toss(shield={"carry": carry}), FIST), "", 1).defender.curve == [1, unhit]


def test_an_attacker_who_is_kept_to_a_javelin_fetches_it_though_an_axe_is_in_hand():
    axe = {"name": "axe", "skill": 12, "damage": "1"}
    weapons = [axe | {"name": "javelin", "mode": "thrown", "count": 1}, axe]
    table = fight("gurps3", a={"hp": 9, "weapons": weapons}, b={"hp": 2})
    asked = situation(table, "javelin", result="hit", choices={"defence": "none"})
    assert compare(asked, "", 3).defender.curve == [1, 1, 1, 0]


def test_a_shield_that_must_be_raised_is_raised_before_every_blow():
    table = coin_toss(["shield-hardness"], shield={"hardness": 0})
    assert compare(situation(table, FIST), "", 2).defender.curve == [1, 0.5, 0.25]


def test_an_attacker_whose_weapon_is_stuck_loses_blows_until_it_is_free():
    rulesets = ["gurps3-shields", "gurps3-shield-damage", "gurps3-stuck-weapons"]
    hook = {"name": "hook", "skill": 10, "damage": "5", "type": "cut", "barbed": True}
    table = fight("gurps3", rulesets, a={"hp": 9, "st": 8, "weapons": [hook]}, b={"hp": 1, "shield": {}})
    hits, sticks = 4 / 216, 104 / 216 * 1 / 2
    second = (1 - hits - sticks) * hits  # Pulling it free takes the turn.
    result = compare(situation(table), "", 2)
    assert (result.defender.curve, result.unit) == (pytest.approx([1, 1 - hits, 1 - hits - second]), "rounds")


def test_a_block_comes_back_each_turn():
    table = fight("gurps4", a={"hp": 9}, b={"hp": 1, "block": 8, "shield": {}})
    result = compare(situation(table, {"damage": "1d"}, result="hit"), "", 3)
    assert result.defender.curve == [1, 0.5, 0.25, 0.125]


def test_a_choice_that_is_forbidden_from_the_start_is_refused():
    table = fight("gurps4", a={"hp": 9}, b={"hp": 1, "block": 8, "dodge": 8})
    with refused("illegal", match="no shield"):
        compare(situation(table, {"damage": "1d"}, result="hit", choices={"defence": "block"}), "", 3)


def test_progress_is_told_round_by_round():
    done = []
    compare(situation(coin_toss(), FIST), "", 3, done.append)
    assert done == [1 / 3, 2 / 3, 1]


@pytest.mark.parametrize("horizon", [0, 201])
def test_the_horizon_is_bounded(horizon):
    with refused("invalid", match="horizon"):
        compare(situation(coin_toss(), FIST), "", horizon)


def test_a_fallen_defender_is_refused():
    with refused("illegal", match="fallen already"):
        compare(situation(coin_toss(hp=0), FIST), "", 3)


def test_work_past_the_budget_is_refused(monkeypatch):
    monkeypatch.setattr("engine.odds.survival.duel.RUNS_FOR_A_FIGHT", 100)
    with refused("limit", match="shorter horizon"):
        compare(situation(coin_toss(hp=500), {"damage": "1d20"}), "", 30)


def test_a_plug_in_may_do_anything_with_hit_points_and_wear():
    table = Fight("d20", {curses.rules: {}})
    table.put("a", hp=9, attack_bonus=2, weapons=[{"name": "claw", "damage": "1d3"}])
    table.put("b", hp=8, shield={})
    result = compare(situation(table), "", 6)
    assert (result.defender.curve, result.shield.curve) == near(brute_curves(situation(table), 6))


def test_the_same_fight_can_be_put_under_other_rules():
    plain, splintering = coin_toss(hp=4), coin_toss(["splinter-chance"], hp=4)
    moved = with_rulebook(situation(plain, {"damage": "1d6"}), splintering.book)
    assert compare(moved, "", 5) == compare(situation(splintering, {"damage": "1d6"}), "", 5)
    with refused("invalid", match="for gurps4, and the fight is d20"):
        with_rulebook(moved, fight("gurps4").book)


def guarded():
    """Any blow fells the defender, unless the neighbour splinters a shield for him."""
    table = coin_toss(["splinter-classic", "shield-ally"], shield=None)
    table.put("c", hp=5, shield={})
    table.form("b", "c")
    return situation(table, FIST, result="hit")


def test_a_neighbours_shield_is_used_up():
    result = compare(guarded(), "", 3)
    assert (result.defender.curve, result.unworn) == ([1, 1, 0, 0], [])


def test_a_neighbour_whose_wear_takes_too_long_to_follow_stays_fresh_and_is_named(monkeypatch):
    monkeypatch.setattr("engine.odds.survival.duel.RUNS_FOR_FOLLOWING_NEIGHBOURS", 1)
    result = compare(guarded(), "", 3)
    assert (result.defender.curve, result.unworn) == ([1, 1, 1, 1], ["c"])


def test_a_stun_wears_off_though_the_table_tracks_no_turns():
    table = fight("gurps4", a={"hp": 9}, b={"hp": 1, "dodge": 10, "stunned": True})
    curve = compare(situation(table, {"damage": "1d"}, result="hit"), "", 2).defender.curve
    assert curve[2] / curve[1] == pytest.approx((20 / 216 + 1 / 2) / 2)


def test_someone_who_fights_on_below_zero_is_followed_until_he_collapses():
    table = fight("gurps4", a={"hp": 9}, b={"hp": -1, "max_hp": 10})
    assert compare(situation(table, {"damage": "1d"}, result="miss"), "", 2).defender.curve == [1, 0.5, 0.25]


def test_with_no_horizon_a_tough_defender_is_followed_until_the_answer_settles():
    result = compare(situation(coin_toss(hp=90), FIST), "")
    assert result.defender.mean == pytest.approx(180, abs=0.01)
    assert (result.horizon, result.unit) == (len(result.defender.curve) - 1, "blows")


def test_with_no_horizon_a_short_fight_still_has_thirty_rounds_and_an_endless_one_ends():
    assert compare(situation(coin_toss(), FIST), "").horizon == 30
    assert compare(situation(coin_toss(), FIST, result="miss"), "").defender == Lifetime(1000, None, [1] * 1001)


def test_a_fight_that_takes_too_long_to_settle_gives_what_it_has(monkeypatch):
    monkeypatch.setattr("engine.odds.survival.curves.RUNS_FOR_SETTLING", 30)
    result = compare(situation(coin_toss(hp=90), FIST), "")
    assert (30 <= result.horizon < 90, result.defender.curve[-1]) == (True, 1)


CLAW, BITE = {"name": "claw", "damage": "1"}, {"name": "bite", "damage": "2"}
BREATH = {"name": "breath", "damage": "10"}


def rounds_to_fall(table, weapon=None):
    """Every blow hits."""
    asked = situation(table, weapon or table["a"].weapons[0].name, result="hit")
    if weapon is None:
        asked = replace(asked, attack=structs.replace(asked.attack, weapon=None))
    return compare(asked, "").defender.mean


def ghoul(rulesets=(), more=(), **defender):
    attacker = {"hp": 9, "weapons": [CLAW, BITE, *more], "routine": ["claw", "claw", "bite"]}
    return fight("d20", rulesets, a=attacker, b={"hp": 24, "shield": {"hardness": 5}, **defender})


def test_the_attacker_plays_its_routine_or_else_the_named_weapons_part_in_it():
    assert [rounds_to_fall(ghoul(), weapon) for weapon in (None, "claw", "bite")] == [6, 12, 12]


def test_a_shield_blocks_once_a_round():
    assert rounds_to_fall(ghoul(["shield-hardness"]), "claw") == 24


def test_a_breath_takes_the_routines_place_while_it_lasts():
    assert rounds_to_fall(ghoul(more=[BREATH | {"uses": 2}])) == 3
    assert rounds_to_fall(ghoul(more=[BREATH | {"recharge": 4}], hp=20)) == 1 + 1 + 1 / 2 + 1 / 4
    assert rounds_to_fall(ghoul(more=[BREATH | {"recharge": 4}], hp=20), "breath") == pytest.approx(3)


def test_a_helpless_attacker_misses_its_turns():
    table = ghoul()
    table.put("a", conditions=[{"name": "held", "rounds": 2}])
    assert rounds_to_fall(table) == 8


def test_an_attacker_who_is_helpless_for_good_is_refused_and_a_fallen_one_is_not():
    table = ghoul()
    table.put("a", hp=0)
    assert rounds_to_fall(table) == 6
    table.put("a", conditions=[{"name": "asleep"}])
    with refused("illegal", match="is asleep"):
        rounds_to_fall(table)


def test_paralysis_takes_the_shield_away_until_it_wears_off():
    touch = {"name": "touch", "damage": "1", "inflicts": {"condition": "paralysed", "rounds": 2}}
    table = coin_toss(hp=2)
    assert compare(situation(table, touch), "", 2).defender.curve == pytest.approx([1, 1, 1 - 0.5 * 0.55])
    touch["inflicts"]["rounds"] = 1  # His turn comes before the next blow.
    assert compare(situation(table, touch), "", 2).defender.curve == [1, 1, 0.75]


def test_a_house_rule_for_the_start_of_a_round_is_played():
    rule = {"when": "round-starts", "then": [{"do": "heal", "amount": 1}]}
    book = HouseFight(system="d20", rule=rule, b={"hp": 9}).table.campaign.book
    asked = with_rulebook(situation(coin_toss(hp=4), {"damage": "2"}, result="hit"), book)
    assert compare(asked, "").defender.mean == 3


@pytest.mark.slow
def test_advice_is_within_a_hundredth_of_the_exact_answer():
    asked = replace(ogre_fight("margin"), answers=Answers())
    tried = {way.value: way.mean for way in compare_with_advice(asked, "").tried}
    for answer in ("block", "dodge-retreat"):
        exact = compare(replace(asked, answers=Answers.of(choices={"defence": answer})), "").defender.mean
        assert tried[answer] == pytest.approx(exact, rel=0.01)


@pytest.mark.slow
def test_the_ogres_fight_agrees_with_icepool():
    assert our_curves(ogre_fight("any-success"), 4) == near(ogre_fight_in_icepool("any-success", 4))
