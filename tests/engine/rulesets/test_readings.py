"""The `d20` and `opposed` rules read their rolls coarsely, and that changes no odds."""

import pytest

from engine.odds import odds_of
from tests.support.brute_force import brute_odds
from tests.support.fights import fight
from tests.support.situations import situation


@pytest.mark.parametrize(("give", "material"), [("none", "wood"), ("shield", "steel"), ("left-arm", None)])
def test_with_every_d20_ruleset(give, material):
    rulesets = ["helms", "sacrifice", "shield-absorb", "shield-hardness", "splinter-classic"]
    shield = material and {"material": material, "raised": True, "hardness": 1}
    defender = {"hp": 1, "ac": 17, "fighter": True, "helm": {}, "shield": shield}
    table = fight("d20", rulesets, {"criticals": "double-damage"}, a={"hp": 5}, b=defender)
    blow = situation(table, {"damage": "1d6-1"}, choices={"sacrifice": give})
    assert odds_of(blow) == brute_odds(blow)


def test_with_stamina_shields():
    defender = {"hp": 3, "defence": "1d4", "stamina": 7, "shield_skills": {"light": 3}, "shield": {}}
    table = fight("opposed", ["stamina-shields"], a={"hp": 5}, b=defender)
    blow = situation(table, {"attack": "1d12", "damage": "1d4-2"})
    assert odds_of(blow) == brute_odds(blow)
