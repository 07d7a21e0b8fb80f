"""Forecasts, through the socket and the command line."""

import json
import re
from statistics import fmean, stdev
from xml.etree import ElementTree

import pytest

from engine.forecast.words import in_a_sentence
from tests.support.mirror import is_entry
from tests.support.programs import ROOT
from tests.support.server import shieldwall
from tests.support.sides import FIRE, HERO, SIDES, seated

SURE = {"hp": 1, "attack_bonus": 0, "weapons": [{"name": "club", "damage": 5}]}
LISTED = {"initiative": "listed"}


def within(figure, wanted):
    return abs(figure["mean"] - wanted) <= 2 * figure["margin"]


def test_a_duel_comes_out_as_the_sums_say(bridge):
    """Each hits 11 times in 20 and fells the other, so whoever strikes first wins 20 times in 29."""
    table = seated(bridge, options=LISTED, ann=SURE | {"party": True}, orc=SURE)
    before = table.state()
    found = table.gm.do("forecast", fights=2000, seed=1)
    (result,) = found["results"]
    assert within(result["wins"], 20 / 29)
    assert within(result["rounds"], 1 / (1 - 0.45**2))
    assert result["sentence"] == "Someone falls in 3 fights of 10, and the party is wiped out in 3."
    assert (result["undecided"]["mean"], result["undecided"]["margin"] > 0) == (0, True)
    so_far = table.gm.expect("forecast-so-far")
    assert (so_far["done"] < so_far["of"] == 2000, so_far["results"][0]["fights"]) == (True, so_far["done"])
    assert table.gm.do("forecast", fights=2000, seed=1)["results"] == found["results"]
    assert table.state() == before


def test_it_calls_rules_kinder_only_beyond_the_margins_and_says_what_it_leaves_out(bridge):
    ann = SURE | {"party": True, "shield": {}}
    gm = seated(bridge, options=LISTED, ann=ann, orc=SURE | {"left_out": ["Petrifying gaze"]}).gm
    assert "margins overlap" in gm.do("forecast", presets=["none", "current"], fights=200)["verdict"]
    found = gm.do("forecast", presets=["none", "splinter-classic"], fights=500)
    assert found["verdict"] == "The party is safer under “Shields Shall Be Splintered” than under “No shield rules”."
    assert found["not_played"][-1] == "orc: Petrifying gaze"
    hunkering = gm.do("forecast", presets=["house-hunker"], fights=10)
    assert "Actions that someone must choose to take: Hunker down." in hunkering["not_played"]


def test_encounters_are_fought_in_turn_with_a_spare_shield_taken_up_between_them(bridge):
    ann = {
        "hp": 1,
        "ac": -50,
        "party": True,
        "attack_bonus": 50,
        "shield": {},
        "spares": [{}],
        "weapons": SURE["weapons"],
    }
    orc = SURE | {"hp": 6, "encounter": "Gate"}
    gm = seated(bridge, "d20", {"splinter-classic": True}, LISTED | {"naturals": False}, ann=ann, orc=orc).gm
    twice, thrice = (gm.do("forecast", encounters=["Gate"] * times, fights=20)["results"][0] for times in (2, 3))
    assert [(one["wins"]["mean"], one["shields_lost"]["mean"], one["rounds"]["mean"]) for one in (twice, thrice)] == [
        (1, 2, 4),
        (0, 2, 5),
    ]
    fight = gm.do("example-fight", encounters=["Gate", "Gate"])
    assert ([one["title"] for one in fight["rounds"]], fight["ending"]) == (
        ["Gate, round 1", "Gate, round 2"] * 2,
        "The party wins.",
    )
    assert "ann reaches for a spare shield." in str(fight["rounds"][1])


def test_an_ally_who_is_prepared_for_an_encounter_fights_in_it(bridge):
    giant = SURE | {"hp": 99, "attack_bonus": 50, "party": True, "encounter": "Gate"}
    gm = seated(
        bridge,
        ann=HERO | {"weapons": [{"name": "feather", "damage": 0}]},
        giant=giant,
        orc=SURE | {"encounter": "Gate"},
    ).gm
    (result,) = gm.do("forecast", encounters=["Gate"], fights=50)["results"]
    assert (result["wins"]["mean"], [*result["combatants"]]) == (1, ["ann", "giant"])


def test_a_routine_passes_over_a_weapon_that_is_broken_or_spent(bridge):
    weapons = [
        {"name": "axe", "damage": 99, "condition": "destroyed"},
        {"name": "sting", "damage": 0, "recharge": 6},
        {"name": "claw", "damage": 0},
    ]
    gm = seated(bridge, ann=HERO, orc={"hp": 9, "weapons": weapons, "routine": ["axe", "sting", "claw"]}).gm
    assert gm.do("forecast", fights=50)["results"][0]["wins"]["mean"] == 1


def test_a_large_battle_is_played_fewer_times_unless_told_otherwise(bridge):
    gm = seated(bridge, ann=SURE | {"party": True}).gm
    gm.do("import", filename="horde.csv", text="name,hp,weapon,damage\nOrc,1,club,5", count=499)
    gm.post("forecast")
    assert gm.expect("forecast-so-far")["of"] == 200
    gm.do("stop-forecast")


def test_it_says_why_the_party_is_wiped_out_more_often_than_anyone_falls(bridge):
    ghoul = {"hp": 99, "weapons": [{"name": "touch", "inflicts": {"condition": "paralysed"}}]}
    (result,) = seated(bridge, ann=HERO, ghoul=ghoul).gm.do("forecast", fights=20)["results"]
    assert result["sentence"].endswith("every fight. Those end with the whole party helpless, and nobody fallen.")


@pytest.mark.parametrize(
    ("falls", "wipe", "undecided", "ending"),
    [
        (0.2, 0.005, 0, "20 fights of 100, and the party is wiped out in 1."),
        (0.2, 0.3, 0, "wiped out in 30. Some of those end with the whole party helpless, and nobody fallen."),
        (0, 0, 0.9, "never wiped out. Neither side is beaten in 90 fights of 100."),
    ],
)
def test_its_sentence_hides_no_rare_wipe_and_no_stalemate(falls, wipe, undecided, ending):
    assert in_a_sentence(falls, wipe, undecided, 4000, 100).endswith(ending)


@pytest.mark.parametrize(
    ("system", "options", "says_so"),
    [("gurps3", {}, True), ("gurps4", {"injury_effects": False}, True), ("gurps4", {}, False)],
)
def test_it_says_first_if_nobody_can_pass_out(bridge, system, options, says_so):
    sheet = {"hp": 10, "weapons": [{"name": "sword", "skill": 14, "damage": "2d"}]}
    gm = seated(bridge, system, options=options, ann=sheet | {"party": True}, orc=sheet).gm
    assert ("until dead" in gm.do("forecast", fights=5)["not_played"][0]) == says_so


BASH = {"name": "bash", "damage": 99, "mode": "bash"}


def test_someone_whose_attack_is_forbidden_uses_another_weapon(bridge):
    ann = SURE | {"party": True, "weapons": [BASH, *SURE["weapons"]]}
    found = seated(bridge, options=LISTED, ann=ann, orc=SURE).gm.do("forecast", fights=500, seed=1)
    assert within(found["results"][0]["wins"], 20 / 29)
    assert "no attack" not in found["not_played"][-1]


def test_it_says_why_even_if_the_first_turn_goes_on_standing_up_and_the_fight_cannot_end(bridge):
    greatsword = {"name": "greatsword", "skill": 14, "damage": "2d", "two_handed": True}
    ann = {"hp": 9, "party": True, "posture": "prone", "shield": {"stock": "large shield"}, "weapons": [greatsword]}
    orc = {"hp": 9, "weapons": [{"name": "feather", "skill": 9, "damage": 0}]}
    gm = seated(bridge, "gurps3", {"gurps3-shields": True}, ann=ann, orc=orc).gm
    assert gm.send("forecast", fights=3)["message"].endswith("greatsword in both hands with a large shield ready.")


def test_a_weapon_that_shatters_on_its_first_target_catches_no_second(bridge):
    rule = {"title": "Brittle", "when": "damage-lands", "then": [{"do": "break-foe-weapon"}]}
    orc = {"hp": 1, "attack_bonus": 50, "weapons": [{"name": "flail", "damage": 99, "targets": 2}]}
    hero = HERO | {"attack_bonus": 50}
    gm = seated(bridge, options=LISTED | {"naturals": False}, orc=orc, ann=hero, bob=hero).gm
    gm.do("configure", house_rules={"house-brittle": rule}, rulesets={"house-brittle": True})
    assert gm.do("forecast", fights=5)["results"][0]["wins"]["mean"] == 1


def test_an_attack_that_is_forbidden_picks_no_target_for_the_next(bridge):
    bow = {"name": "bow", "damage": 99, "mode": "missile"}
    orc = {"hp": 1, "attack_bonus": 50, "weapons": [BASH, bow], "routine": ["bash", "bow"], "tactics": "weakest"}
    party = {"ann": HERO | {"attack_bonus": 50}, "bob": HERO | {"hp": 1, "behind": True}}
    gm = seated(bridge, options=LISTED | {"naturals": False}, orc=orc, **party).gm
    risks = gm.do("forecast", fights=10)["results"][0]["combatants"]
    assert (risks["ann"]["falls"]["mean"], risks["bob"]["falls"]["mean"]) == (0, 1)


@pytest.mark.parametrize(
    ("weapon", "reason"),
    [
        (BASH, "ann has no ready, working shield to bash with."),
        ({"name": "axe", "damage": 9, "condition": "destroyed"}, "ann has no weapon that is ready."),
    ],
)
def test_it_says_why_someone_stands_by(bridge, weapon, reason):
    gm = seated(bridge, options=LISTED, ann=HERO | {"weapons": [weapon]}, orc=SURE).gm
    assert gm.do("forecast", fights=20)["not_played"][-1] == f"Some turns pass with no attack. {reason}"


def test_a_forecast_that_is_stopped_answers_with_what_it_has(bridge):
    gm = seated(bridge, ann=HERO, orc=SURE | {"hp": 30}).gm
    asked = gm.post("forecast", fights=100_000)
    gm.expect("forecast-so-far")
    gm.do("stop-forecast")
    assert 0 < gm.expect("forecast", cause=asked)["results"][0]["fights"] < 100_000


@pytest.mark.parametrize(
    ("sheets", "fields", "words"),
    [
        ({"orc": SURE}, {}, "The party has nobody on it."),
        ({"ann": HERO, "orc": SURE | {"encounter": "Gate"}}, {}, "name a prepared encounter"),
        ({"ann": HERO, "orc": SURE | {"encounter": "Gate"}}, {"encounters": ["Gates"]}, "Gate"),
        ({"ann": HERO, "orc": SURE | {"hp": 0}}, {}, "beaten already"),
        ({"ann": HERO, "orc": {"hp": 5}}, {}, "orc has no weapon."),
        ({"ann": HERO | {"hp": 9999}, "orc": SURE | {"hp": 9999}}, {}, "cannot end"),
        ({"ann": HERO, "orc": SURE}, {"fights": 10**6}, "fights"),
        ({"ann": HERO | {"saves": {}}, "orc": {"hp": 50, "weapons": [FIRE | {"dc": None}]}}, {}, "no saving throw"),
        ({"ann": HERO, "orc": {"hp": 50, "weapons": [{"name": "axe"}]}}, {}, "orc cannot attack ann with the axe."),
    ],
)
def test_a_forecast_that_makes_no_sense_says_why(bridge, sheets, fields, words):
    assert words in seated(bridge, **sheets).gm.send("forecast", **fields)["message"]


def test_the_command_line_prints_figures_and_draws_them(tmp_path):
    cast = [SURE | {"id": "ann", "name": "[bold]<Ann>", "party": True}, SURE | {"id": "orc"}]
    (tmp_path / "duel.json").write_text(json.dumps({"system": "d20", "combatants": cast}))
    printed = shieldwall("forecast", tmp_path / "duel.json", "none", "--fights", "200", "--svg", tmp_path / "duel.svg")
    assert ("Someone falls in" in printed.stdout, "[bold]<Ann> falls" in printed.stdout) == (True, True)
    assert "[bold]<Ann> falls" in ElementTree.parse(tmp_path / "duel.svg").getroot().itertext()


def test_the_manuals_example_runs():
    (line,) = re.findall(
        r"^shieldwall (forecast .*) --svg", (ROOT / "docs/forecasts.md").read_text("utf-8"), re.MULTILINE
    )
    command, file, *rest = line.split()
    found = json.loads(shieldwall(command, ROOT / file, *rest, "--json", "--fights", "300", "--seed", "1").stdout)
    assert [result["shields_lost"]["mean"] > 0 for result in found["results"]] == [False, True]


def played_by_rule(table, sheets):
    """One fight through the socket. `auto-turn` plays only foes, so the sides are swapped for the party's turns."""
    gm, party = table.gm, [who for who, sheet in sheets.items() if sheet.get("party")]
    gm.do("turn-order", roll=True)
    swapped, state = False, table.state()

    def is_beaten(side):
        return all(
            state[who].get("fallen") or any(one.get("helpless") for one in state[who]["conditions"]) for who in side
        )

    turn = gm.do("next-turn")["turn"]
    while not (is_beaten(party) or is_beaten(sheets.keys() - party)):
        if (turn["actor"] in party) != swapped:
            swapped = not swapped
            for who in sheets:
                gm.do("put", combatant={"id": who, "party": (who in party) != swapped})
        gm.do("auto-turn", only_this_turn=True)
        for entry in filter(is_entry, gm.heard):
            state, turn = state | entry["combatants"], entry.get("turn", turn)
        gm.heard.clear()
    lost = sum(state[who]["shield"]["condition"] in ("disabled", "destroyed") for who in party)
    return {"wipe": is_beaten(party), "any_falls": any(state[who].get("fallen") for who in party), "shields_lost": lost}


@pytest.mark.slow
@pytest.mark.parametrize("system", SIDES)
def test_its_figures_agree_with_the_same_fights_played_through_the_socket(bridge, system):
    rulesets, hero, foe = SIDES[system]
    hero, foe = (
        hero | {"party": True, "decide": "auto", "tactics": "weakest"},
        foe | {"decide": "auto", "tactics": "random"},
    )
    sheets = {"ann": hero, "bob": hero, "foe": foe}
    (forecast,) = seated(bridge, system, rulesets, **sheets).gm.do("forecast", fights=2000)["results"]
    fights = []
    for number in range(64):
        bridge.order("seed", f"{system} {number}")
        fights.append(played_by_rule(seated(bridge, system, rulesets, **sheets), sheets))
        bridge.hang_up()
    assert 0.1 < forecast["wipe"]["mean"] < 0.9
    for name in ("wipe", "any_falls", "shields_lost"):
        values = [int(fight[name]) for fight in fights]
        assert (
            abs(fmean(values) - forecast[name]["mean"]) <= 3 * stdev(values) / 8 + 2 * forecast[name]["margin"] + 0.01
        ), name
