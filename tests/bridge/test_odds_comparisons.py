"""The `compare` command, on a real bridge."""

import pytest

from tests.support.skirmish import ORC

AT_HERO = {"attacker": "orc", "defender": "hero"}
OGRE = {"attacker": "ogre", "defender": "aldric"}
CLASSIC = 'system = "d20"\n[rulesets]\nsplinter-classic = true'


def means(reply):
    return [result["defender"]["mean"] for result in reply["results"]]


def test_every_kind_of_preset_is_compared_and_nothing_changes(table):
    before = table.connect(table.gm_token).welcome
    presets = ["current", "none", "splinter-classic", {"text": CLASSIC, "name": "mine.toml"}, {"system": "d20"}]
    reply = table.gm.do("compare", attack=AT_HERO, presets=presets)
    current, none, shipped, file, blank = means(reply)
    assert none == blank < current < shipped == file
    assert [result["label"] for result in reply["results"]][1::2] == ["No shield rules", "mine.toml"]
    assert [table.gm.expect("progress")["done"] for _ in presets] == [0, 1, 2, 3, 4]
    assert table.connect(table.gm_token).welcome == before


def test_a_preset_of_house_rules_is_played_on_top_of_the_campaigns(table):
    current, soaking = table.gm.do("compare", attack=AT_HERO, presets=["current", "house-soak-one"])["results"]
    assert soaking["defender"]["mean"] > current["defender"]["mean"]
    assert [choice["name"] for choice in soaking["choices"]] == ["splinter"]


@pytest.mark.parametrize(
    ("preset", "words"),
    [({"text": "system ="}, "not valid TOML"), ({"text": CLASSIC, "system": "d20"}, "system"), ("nome", "preset")],
)
def test_a_bad_preset_is_refused_with_its_cause(table, preset, words):
    refusal = table.gm.send("compare", attack=AT_HERO, presets=[preset])
    assert (refusal["code"], words in refusal["message"]) == ("invalid", True)


def test_it_says_what_was_chosen_and_what_would_do_better(bridge):
    gm = bridge.campaign("gurps4", sample=True).gm
    asked = {"presets": ["gurps4-cover-any-success"], "horizon": 6}
    [dodging] = gm.do("compare", attack=OGRE, advice=True, **asked)["results"]
    [blocking] = gm.do("compare", attack=OGRE | {"choices": {"defence": "block"}}, **asked)["results"]
    [automatic], [fixed] = dodging["choices"], blocking["choices"]
    assert (automatic["fixed"], automatic["answers"][0]) == (False, {"value": "dodge", "share": 1})
    assert (fixed["fixed"], fixed["answers"][0]["value"], blocking["better"]) == (True, "block", None)
    assert {"name": "defence", "value": "block", "mean": blocking["defender"]["mean"]} in dodging["better"]
    assert "none" not in [way["value"] for way in dodging["better"]]


def test_with_no_attack_it_finds_one_on_which_the_rules_differ(bridge):
    """Only a fighter can splinter a shield under this rule, and the first with a shield is none."""
    shielded = [{"id": who, "hp": 4, "party": True, "shield": {}, "fighter": who == "b"} for who in "ab"]
    gm = bridge.campaign("d20", combatants=[ORC, *shielded]).gm
    presets = ["none", "house-fighters-splinter"]
    reply = gm.do("compare", presets=presets)
    assert reply["picked"] == {"attacker": "orc", "defender": "b", "weapon": "axe"}
    assert reply["results"] == gm.do("compare", attack=reply["picked"], presets=presets)["results"]


def test_with_no_attack_and_nobody_armed_it_says_so(bridge):
    gm = bridge.campaign("d20", combatants=[{"id": who, "hp": 4} for who in "ab"]).gm
    assert "one of them with a weapon" in gm.send("compare", presets=["current"])["message"]


def test_an_attack_with_no_weapon_is_the_routine(bridge):
    weapons = [{"name": "claw", "damage": "1"}, {"name": "bite", "damage": "2"}]
    ghoul = {"id": "ghoul", "hp": 9, "weapons": weapons, "routine": ["claw", "claw", "bite"]}
    gm = bridge.campaign("d20", combatants=[ghoul, {"id": "hero", "hp": 8, "party": True}]).gm
    attack = {"attacker": "ghoul", "defender": "hero", "result": "hit"}
    [result] = gm.do("compare", attack=attack, presets=["current"])["results"]
    assert (result["defender"]["mean"], result["unit"]) == (2, "rounds")
    assert gm.do("compare", presets=["current"], horizon=1)["picked"]["weapon"] is None


def test_rough_advice_is_the_same_advice(bridge):
    gm = bridge.campaign("opposed", sample=True).gm
    asked = {"attack": {"attacker": "raider", "defender": "maren"}, "presets": ["current"], "advice": True}
    exact, rough = (gm.do("compare", **asked, rough=rough)["results"][0] for rough in (False, True))
    assert rough["tried"] == exact["tried"] != []
    assert rough["defender"]["mean"] == pytest.approx(exact["defender"]["mean"], rel=0.02)
