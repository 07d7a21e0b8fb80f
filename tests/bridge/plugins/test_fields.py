"""A ruleset owns its fields, and a play knows whom it read."""

import json
from pathlib import Path

import pytest

from bridge.library.plugins import installed_library
from engine.sheets.stored import stored_sheet
from tests.support.plugins import with_rulesets
from tests.support.server import Bridge
from tests.support.skirmish import ALLY, HERO, ORC, hit, types

OATHS = Path(__file__).parent / "homebrew" / "oaths.py"
SHADE = {"id": "shade", "name": "Shade", "hp": 9, "hidden": True, "grit": 2}
CAST = [
    ORC | {"weapons": [{"name": "axe", "damage": "1d8", "venom": 2}]},
    HERO | {"protector": "ally", "shield": {"spikes": 1}, "spares": [{"spikes": 3}]},
    ALLY | {"grit": 3},
]


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return with_rulesets(tmp_path_factory.mktemp("oaths"), OATHS, "oaths")


@pytest.fixture(scope="module")
def bridge(tmp_path_factory, env):
    with Bridge(tmp_path_factory.mktemp("bridge"), env=env) as running:
        yield running


def sworn(bridge, **rulesets):
    return bridge.campaign("d20", {"oaths": True, **rulesets}, {"prompt_seconds": 0}, CAST)


@pytest.fixture
def table(bridge):
    return sworn(bridge)


def hit_points(table):
    return {who: sheet["hp"] for who, sheet in table.state().items()}


def test_fields_on_a_combatant_shield_weapon_and_attack_are_played_and_undone(table):
    before = table.state()
    table.gm.do("attack", **hit(6, reckless=True))
    assert hit_points(table) == {"orc": 730, "hero": 14, "ally": 17}
    table.gm.do("undo")
    assert table.state() == before


def test_they_are_checked_listed_and_imported_like_the_systems_own(table):
    refusal = table.gm.send("put", combatant={"id": "hero", "shield": {"spikes": "many"}})
    assert (refusal["code"], refusal["field"]) == ("invalid", "combatant.shield.spikes")
    assert "Who takes blows for it." in json.dumps(table.gm.do("catalogue"))
    imported = table.gm.do("import", filename="foes.csv", text="Name,HP,Grit,Shield spikes\nTroll,20,4,2\n")
    troll = imported["combatants"]["troll"]
    assert (troll["grit"], troll["shield"]["spikes"]) == (4, 2)


def test_a_sheet_keeps_them_while_the_ruleset_is_off(table):
    table.gm.do("configure", rulesets={"oaths": False})
    assert (table.gm.do("attack", **hit(6))["injury"], table.state()["ally"]["grit"]) == (6, 3)


def test_players_see_a_foes_visible_fields_and_say_only_what_is_theirs_to_say(table):
    player = table.player("Ann", "ally")
    foe = player.welcome["combatants"]["hero"]
    assert (foe["shield"]["spikes"], "grit" in foe) == (1, False)
    assert player.send("attack", attacker="ally", defender="orc", uphill=True)["code"] == "forbidden"
    assert player.send("attack", attacker="ally", defender="orc", reckless=True)["type"] == "resolved"


def test_no_reference_tells_players_of_someone_hidden(table):
    player = table.player("Ann", "hero")
    table.gm.do("put", combatant=SHADE)
    for who in ("hero", "orc"):
        table.gm.do("put", combatant={"id": who, "protector": "shade", "rivals": ["shade"]})
    assert table.gm.do("attack", **hit(6, urged_by="shade"))["injury"] == 6
    table.gm.do("undo")
    player.do("history")
    assert "shade" not in json.dumps([player.heard, table.connect(player.token).welcome]).lower()


def test_a_player_cannot_find_someone_hidden_by_naming_them(table):
    table.gm.do("put", combatant=SHADE)
    player = table.player("Ann", "hero")
    told = [player.send("attack", attacker="hero", defender="orc", urged_by=who) for who in ("shade", "nobody")]
    assert told[0]["message"].replace("shade", "nobody") == told[1]["message"]


def test_a_third_combatant_is_asked_and_only_a_change_to_someone_who_was_read_matters(table):
    table.gm.do("put", combatant=SHADE)
    player = table.player("Ann", "ally")
    prompt = table.gm.do("attack", **hit(6))
    assert player.expect("prompt")["who"] == "ally"
    table.gm.do("harm", combatant="shade", amount=1)
    assert "withdrawn" not in types(player.drain())
    table.gm.do("harm", combatant="ally", amount=20)
    assert player.expect("withdrawn")["prompt"] == prompt["prompt"]
    assert table.gm.expect("resolved")["injury"] == 8


def test_a_play_depends_on_someone_that_it_looked_for_and_did_not_find(bridge):
    table = sworn(bridge, helms=True)
    table.gm.do("remove", combatant="ally")
    table.gm.do("put", combatant={"id": "hero", "helm": {}, "hp": 1})
    assert table.gm.do("attack", **hit(1), ask_rolls=["helm-save"])["type"] == "prompt"
    table.gm.do("put", combatant=ALLY | {"grit": 3})
    assert table.gm.expect("resolved")["injury"] == 0


def test_odds_and_comparisons_reach_the_third_combatant(table):
    assert table.gm.do("odds", **hit(6))["injury"] == {"5": "1"}

    def survival():
        attack = {"attacker": "orc", "defender": "hero"}
        return table.gm.do("compare", attack=attack, presets=["current"], horizon=4)["results"]

    protected = survival()
    table.gm.do("put", combatant={"id": "ally", "grit": 0})
    assert survival() != protected


def test_a_prompts_odds_follow_someone_that_only_the_odds_have_read(bridge):
    table = sworn(bridge, **{"splinter-classic": True})
    table.player("Ann", "hero")
    table.gm.do("attack", **hit(6))
    first = table.gm.expect("prompt-odds")
    table.gm.do("put", combatant={"id": "ally", "grit": 5})
    second = table.gm.expect("prompt-odds")
    assert (first["prompt"] == second["prompt"], first != second) == (True, True)


def test_fields_outlast_their_plug_in_and_come_back_with_it(tmp_path, env):
    with Bridge(tmp_path, env=env) as bridge:
        table = sworn(bridge)
        table.gm.do("put", combatant=SHADE)
        table.gm.do("put", combatant={"id": "hero", "rivals": ["shade"]})
        token, before = table.player("Ann", "hero").token, table.state()
        blow = table.gm.do("attack", **hit(6, reckless=True))

        bridge.env = {}
        bridge.restart()
        gm, player = table.connect(table.gm_token), table.connect(token)
        assert gm.do("redo", seq=blow["seq"])["type"] in ("changed", "resolved")
        assert hit_points(table) == {"orc": 731, "hero": 14, "ally": 20, "shade": 9}
        gm.do("undo")
        gm.do("put", combatant={"id": "hero", "ac": 15, "shield": {"magic": 1}})
        gm.do("put", combatant={"id": "hero", "ac": 14, "shield": {"magic": 0}})
        assert gm.do("compare", attack={"attacker": "orc", "defender": "hero"}, presets=["current", "sacrifice"])
        player.drain()
        assert "shade" not in json.dumps(player.heard)

        bridge.env = env
        bridge.restart()
        assert table.state() == before


def test_a_question_that_a_missing_plug_in_asked_holds_nobody_up(tmp_path, env):
    with Bridge(tmp_path, env=env) as bridge:
        table = sworn(bridge)
        table.player("Ann", "ally")
        assert table.gm.do("attack", **hit(6, reckless=True))["type"] == "prompt"
        bridge.env = {}
        bridge.restart()
        assert table.connect(table.gm_token).do("attack", **hit(6))["injury"] == 6


def test_a_value_that_a_newer_version_cannot_read_is_set_aside(tmp_path, env):
    with Bridge(tmp_path, env=env) as bridge:
        table = sworn(bridge)
        bridge.env = with_rulesets(tmp_path, OATHS.read_text().replace("grit: Count = 0", "grit: bool = False"))
        bridge.restart()
        ally = table.state()["ally"]
        assert (ally["grit"], ally["set_aside"]) == (False, {"grit": 3})


def test_a_plug_ins_value_is_set_aside_when_a_built_in_field_has_taken_its_name():
    sheet = {"id": "a", "name": "A", "hp": 5, "max_hp": 5}
    stored = json.dumps(sheet | {"conditions": ["dazed"], "weapons": [{"name": "axe", "uses": "many"}]}).encode()
    read = stored_sheet(installed_library().systems["d20"], stored).state
    assert (read.conditions, read.set_aside) == ([], {"conditions": ["dazed"]})
    assert (read.weapons[0].uses, read.weapons[0].set_aside) == (None, {"uses": "many"})
