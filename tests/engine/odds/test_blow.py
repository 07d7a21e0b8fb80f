from engine.odds import odds_of
from engine.testing import Fight
from tests.support import curses
from tests.support.fights import fight, refused
from tests.support.situations import situation

SWORD = {"damage": "1d8"}


def duel(**defender):
    return fight("d20", ["splinter-chance"], a={"hp": 9}, b={"hp": 8, "ac": 10, "shield": {}, **defender})


def test_choices_are_automatic_even_for_someone_who_would_be_asked():
    odds = odds_of(situation(duel(decide="ask"), SWORD))
    assert odds.outcomes == {"miss": "1/2", "hit": "1/2"}
    assert (odds.shield_destroyed, odds.falls) == ("1/16", "0")


def test_given_rolls_and_choices_stand():
    odds = odds_of(situation(duel(), SWORD, rolls={"damage": 8}, choices={"splinter": False}))
    assert (odds.injury, odds.expected_injury, odds.falls) == ({"0": "1/2", "8": "1/2"}, "4", "1/2")


def test_a_roll_that_would_be_asked_for_goes_every_way():
    assert odds_of(situation(duel(), SWORD, ask_rolls=["damage"])) == odds_of(situation(duel(), SWORD))


def test_a_blow_with_nothing_to_roll_is_certain():
    odds = odds_of(situation(duel(), SWORD, result="miss"))
    assert (odds.outcomes, odds.injury, odds.shield_destroyed) == ({"miss": "1"}, {"0": "1"}, "0")


def test_what_was_lost_already_is_not_lost_to_this_blow():
    odds = odds_of(situation(duel(hp=0, shield={"condition": "destroyed"}), SWORD))
    assert (odds.shield_destroyed, odds.falls) == ("0", "0")


def test_an_answer_that_the_rules_forbid_is_refused():
    with refused("illegal", match="no answer to `splinter`"):
        odds_of(situation(duel(), SWORD, choices={"splinter": "maybe"}))


def test_work_past_the_budget_is_refused(monkeypatch):
    monkeypatch.setattr("engine.odds.blow.RUNS_FOR_A_BLOW", 12)
    assert odds_of(situation(duel(hp=99), SWORD)).expected_injury == "9/4"
    with refused("limit", match="more than 12 runs"):
        odds_of(situation(duel(hp=99), {"damage": "1d12"}))


def test_a_plug_in_gets_odds_with_no_work_of_its_own():
    table = Fight("d20", {curses.rules: {}})
    table.put("a", hp=9, attack_bonus=2)
    table.put("b", hp=8)
    assert odds_of(situation(table, {"damage": "1d2"}, result="hit")).injury == {"0": "2/3", "1": "1/6", "2": "1/6"}
