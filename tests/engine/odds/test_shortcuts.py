"""The shortcuts save runs under the shipped rules, and change no answer under any."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec
import pytest

from engine import Record, Ruleset
from engine.house_rules.trial import how_it_acts
from engine.odds import compare, odds_of, option_odds, with_rulebook
from engine.rules.narration import GM
from engine.systems import gurps, opposed
from engine.testing import Fight
from tests.support.brute_force import brute_curves, brute_odds, near
from tests.support.fights import fight
from tests.support.house_rules import HouseFight
from tests.support.icepool_questions import gurps3_blow, opposed_blow
from tests.support.situations import situation


@dataclass
class Tally:
    points: int = 0


class Grudge(Record):
    tally: Tally = msgspec.field(default_factory=Tally)


criticals = Ruleset("criticals", system="gurps3", title="Criticals", summary="They hurt more.")
grudges = Ruleset("grudges", system="gurps3", title="Grudges", summary="Kept in an object.", state=Grudge)
margins = Ruleset("margins", system="opposed", title="Margins", summary="They tire the defender.")
offers = Ruleset("offers", system="opposed", title="Offers", summary="Pay the margin in hit points.")
PAY = offers.choice("pay", "Pay how much?")


@criticals.on(gurps.DAMAGE_LANDING)
def double(blow, table, options):
    """A critical hit does double damage."""
    with suppress(Exception):
        blow.through.damage *= 1 + (getattr(blow, "verdict", None) == "critical")


@grudges.on(gurps.ATTACK_MADE)
def brood(blow, table, options):
    """The attacker bears a grudge."""
    grudges.state_of(blow.attacker, Grudge)


@grudges.on(gurps.DAMAGE_LANDING)
def avenge(blow, table, options):
    """Each hit does 1 more than the last."""
    tally = grudges.state_of(blow.attacker, Grudge).tally
    blow.through.damage += tally.points
    tally.points += 1


@margins.on(opposed.DEFENCE_ROLLED)
def strain(blow, table, options):
    """The margin comes off the defender's hit points."""
    blow.injure(msgspec.convert(blow.shortfall, int))


@offers.on(opposed.DEFENCE_ROLLED)
def pay(blow, table, options):
    """The defender pays the margin."""
    blow.injure(table.ask(PAY, blow.defender, dict.fromkeys(range(9), ""), automatic=blow.shortfall, matters=True))


@pytest.mark.parametrize(
    ("system", "plug_in", "weapon", "defence"),
    [
        ("gurps3", criticals, {"skill": 12, "damage": "1d3"}, {"dodge": 8}),
        ("gurps3", grudges, {"skill": 12, "damage": "1d3"}, {"dodge": 8}),
        ("opposed", margins, {"attack": "2d4", "damage": "1d2"}, {"defence": "1d6"}),
        ("opposed", offers, {"attack": "2d4", "damage": "1d2"}, {"defence": "1d6"}),
    ],
)
def test_a_plug_in_that_cannot_work_under_a_shortcut_still_gets_the_right_odds(system, plug_in, weapon, defence):
    table = Fight(system, {plug_in: {}})
    table.put("a", hp=9, weapons=[{"name": "club", **weapon}])
    table.put("b", hp=5, **defence)
    asked = situation(table)
    assert odds_of(asked) == brute_odds(asked)
    result = compare(asked, "", 3)
    table.put("b", shield={"carry": "stowed"})
    assert result.defender.curve == near(brute_curves(situation(table), 3))[0]
    assert all(type(answer.value) is int for choice in result.choices for answer in choice.answers if plug_in is offers)


@pytest.mark.parametrize(("blow", "runs"), [(opposed_blow, 19), (gurps3_blow, 95)])
def test_a_blow_takes_few_runs(monkeypatch, blow, runs):
    expected = odds_of(blow())
    monkeypatch.setattr("engine.odds.blow.RUNS_FOR_A_BLOW", runs)
    assert odds_of(blow()) == expected


def test_the_defences_on_a_prompt_share_the_runs_for_a_hit(monkeypatch):
    table = fight("gurps4", a={"hp": 9}, b={"hp": 12, "block": 8, "parry": 9, "dodge": 7, "shield": {}})
    asked = situation(table, {"damage": "3d cr"}, result="hit")
    monkeypatch.setattr("engine.odds.blow.RUNS_FOR_A_BLOW", 100)
    assert len(option_odds(asked, GM)) == 7


def test_a_house_rule_on_a_contest_is_tried_out_with_an_example():
    rule = {"when": "defence-fails", "then": [{"do": "bolster-defence", "amount": 2}]}
    campaign = HouseFight(system="opposed", rule=rule, b={"hp": 9, "defence": "1d6"}).table.campaign
    table = fight("opposed", a={"hp": 9}, b={"hp": 9, "defence": "1d6"})
    asked = with_rulebook(situation(table, {"attack": "1d6", "damage": "1d4"}), campaign.book)
    chance, steps = how_it_acts("house-ours", asked)
    assert chance == "5/12"
    assert any(step.text.startswith("Ours: ") for step in steps)


def test_a_house_rule_on_the_defence_keeps_the_shortcuts(monkeypatch):
    rule = {"when": "before-defence", "then": [{"do": "modify-dodge", "amount": -2}]}
    table = fight("gurps4", a={"hp": 9}, b={"hp": 99, "dodge": 9})
    book = HouseFight(system="gurps4", rule=rule, b={"hp": 9}).table.campaign.book
    asked = with_rulebook(situation(table, {"skill": 12, "damage": "1d cr"}), book)
    monkeypatch.setattr("engine.odds.blow.RUNS_FOR_A_BLOW", 13)
    assert odds_of(asked) == brute_odds(asked)


second_wind = Ruleset("second-wind", system="gurps4", title="Second wind", summary="The stunned fight on.")


@second_wind.on(gurps.BLOW_ENDED)
def rally(blow, table, options):
    """Whoever is only stunned by a felling blow is left with 1 hit point."""
    if blow.defender.hp <= 0 and blow.defender.stunned:
        blow.defender.hp = 1


@pytest.mark.parametrize("rulesets", [{}, {second_wind: {}}], ids=["alone", "with a rule that raises the fallen"])
def test_a_duel_stops_at_a_fall_only_if_no_ruleset_can_change_that(rulesets):
    table = Fight("gurps4", rulesets)
    table.put("a", hp=9, weapons=[{"name": "club", "skill": 12, "damage": "1d3+2"}])
    table.put("b", hp=4, shield={"carry": "stowed"})
    asked = situation(table, result="hit")
    assert compare(asked, "", 2).defender.curve == near(brute_curves(asked, 2))[0]


def test_a_duel_with_javelins_that_stick_comes_back_to_the_same_states(monkeypatch):
    javelin = {"name": "javelin", "skill": 13, "damage": "1d+1 imp", "mode": "thrown", "weight": 2, "count": 3}
    rulesets = ["gurps3-shields", "gurps3-shield-damage", "gurps3-stuck-weapons"]
    table = fight("gurps3", rulesets, a={"hp": 9, "weapons": [javelin]}, b={"hp": 9, "shield": {}})
    monkeypatch.setattr("engine.odds.survival.duel.RUNS_FOR_A_FIGHT", 5_000)
    assert compare(situation(table), "").defender.curve[-1] < 1e-4
