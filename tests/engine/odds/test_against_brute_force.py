"""These also catch a rule whose reading hides something that it, or a later rule, goes on to use."""

from fractions import Fraction

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from engine.odds import compare, odds_of
from engine.odds.branching import Budget, every_way
from schemas.errors import Illegal
from tests.support import strategies
from tests.support.brute_force import brute_curves, brute_odds, every_roll, near
from tests.support.fights import fight
from tests.support.situations import situation
from tests.support.tiers import only_d20_is_quick

# Brute force tries every total of every roll, so it needs few of them.
DAMAGE = {"d20": ["1d8", "1d4", "2d6"], "opposed": ["1d2"], "gurps3": ["1d3x5", "1d4"], "gurps4": ["1d3x9", "1d4"]}
FEWER_DICE = {"opposed": {"attack": "2d8"}}
GIVEN = {"attack": 10, "defence": 12, "guard": 11, "guard#2": 11, "hit-location": 9, "death": 11, "knockdown": 12}
"""In the fourth edition, all but two of these are given."""
GIVEN_IN_A_RUSH = {"attack": 10, "evade": 14, "defence": 14, "shove": 8, "stand": 12}
"""In the third edition, two of these are given. All five would make a million ways."""
LINE_RULES = {"d20": ["shield-wall", "shield-ally"], "gurps4": ["gurps4-shield-wall"]}


@st.composite
def duels(draw, system):
    setup = draw(strategies.setups(system))
    attacker, defender = (draw(strategies.combatants(system, who)) for who in "ab")
    weapon = attacker["weapons"][0] | {"damage": draw(st.sampled_from(DAMAGE[system])), **FEWER_DICE.get(system, {})}
    attacker["weapons"] = [weapon]
    rulesets = {name: {} if switch is True else switch for name, switch in setup["rulesets"].items()}
    command = draw(strategies.attacks(system, [attacker, defender]))
    line = draw(st.sampled_from(["", "", "cb", "cbd"])) if system in LINE_RULES else ""
    beside = {who: draw(strategies.combatants(system, who)) for who in line if who != "b"}
    rulesets |= {name: {} for name in LINE_RULES[system]} if line else {}
    if line and draw(st.booleans()):
        command["choices"] = {"guard": True}
    if system == "gurps4":
        free = draw(st.sets(st.sampled_from(sorted(GIVEN)), min_size=2, max_size=2))
        command["rolls"] = {name: total for name, total in GIVEN.items() if name not in free}
        command["rolls"] |= {f"death#{again}": 10 for again in (2, 3, 4)}
    if system == "gurps3" and weapon.get("mode") == "rush":
        given = draw(st.sets(st.sampled_from(sorted(GIVEN_IN_A_RUSH)), min_size=2, max_size=2))
        command["rolls"] = {name: total for name, total in GIVEN_IN_A_RUSH.items() if name in given}
    try:
        table = fight(system, rulesets, setup["options"], a=attacker, b=defender, **beside)
        if line:
            table.form(*line)
        table.turns_tracked = draw(st.booleans())
        asked = situation(table, **command | {"attacker": "a", "defender": "b", "weapon": weapon["name"]})
        odds_of(asked)
    except Illegal:
        reject()
    return asked


def merged_rolls(run):
    return every_way(run, Budget(10**6, "")).chances(lambda result: result).items()


@pytest.mark.parametrize("system", strategies.SYSTEMS)
@settings(max_examples=40)
@given(data=st.data())
def test_merged_odds_equal_brute_force_and_sum_to_one(system, data):
    asked = data.draw(duels(system))
    odds = odds_of(asked)
    assert odds == brute_odds(asked)
    assert sum(map(Fraction, odds.outcomes.values())) == sum(map(Fraction, odds.injury.values())) == 1


@pytest.mark.parametrize("system", strategies.SYSTEMS)
@settings(max_examples=6)
@given(data=st.data())
def test_merging_rolls_hides_no_change_to_any_sheet(system, data):
    asked = data.draw(duels(system))

    def sheets(scene):
        return tuple(sheet.encoded for sheet in scene.changes().values())

    merged = dict(merged_rolls(lambda driver: sheets(asked.followed(driver))))
    for scene, chance in every_roll(asked.played):
        merged[sheets(scene)] -= chance
    assert not any(merged.values())


@pytest.mark.parametrize("system", only_d20_is_quick(strategies.SYSTEMS))
@settings(max_examples=25)
@given(data=st.data())
def test_a_comparison_equals_playing_out_every_state_in_full(system, data):
    asked = data.draw(duels(system).filter(lambda duel: duel.defender.shield and duel.defender.shield.working))
    try:
        result = compare(asked, "", 3)
    except Illegal:  # Upkeep may ready a shield that rules the attack out.
        reject()
    if result.unworn:  # It says that it has not followed those neighbours' shields.
        reject()
    assert (result.defender.curve, result.shield.curve) == near(brute_curves(asked, 3, merged_rolls))
