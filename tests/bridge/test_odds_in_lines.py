"""What a player's odds may tell of the others in a line."""

import pytest

from tests.support.skirmish import ALLY, HERO, ORC, hit

RULES = {"shield-wall": True, "shield-ally": True, "splinter-classic": True}
SPARRING = {"attacker": "rival", "defender": "hero"}
RIVAL = HERO | {"id": "rival", "name": "Rival"}
KNIGHT = {"hp": 12, "block": 9, "dodge": 8, "shield": {}}
MACE = {"name": "mace", "skill": 12, "damage": "1d+2", "type": "cr"}


def d20_line(bridge, neighbour, rules=RULES):
    """The player has the hero, at 4 hit points, and a rival to spar with."""
    table = bridge.campaign("d20", rules, {"prompt_seconds": 0}, [ORC, HERO | {"hp": 4}, RIVAL])
    if neighbour is not None:
        table.gm.do("put", combatant=ALLY | neighbour)
        table.gm.do("form", line=["ally", "hero"])
    return table, table.player("Ann", "hero", "rival")


def figures(client, **attack):
    return {name: value for name, value in client.do("odds", **attack).items() if name != "cause"}


def prompt_odds(table, player, **attack):
    table.gm.do("attack", **attack)
    return player.expect("prompt-odds")["odds"], table.gm.expect("prompt-odds")["odds"]


def test_a_players_odds_leave_out_a_hidden_neighbour_and_the_gms_do_not(bridge):
    (alone, ann_alone), (table, ann) = d20_line(bridge, None), d20_line(bridge, {"hidden": True})
    assert figures(ann, **SPARRING) == figures(ann_alone, **SPARRING) == figures(alone.gm, **SPARRING)
    assert [figures(client, **SPARRING)["outcomes"]["hit"] for client in (ann, table.gm)] == ["3/10", "1/4"]


def test_a_prompts_odds_leave_out_a_hidden_neighbour_and_the_gms_do_not(bridge):
    alone, _ = prompt_odds(*d20_line(bridge, None), **hit())
    players, gms = prompt_odds(*d20_line(bridge, {"hidden": True}), **hit())
    assert players == alone
    assert [[option["falls"] for option in odds] for odds in (players, gms)] == [["0", "1"], ["0", "0"]]


def test_the_wall_of_a_neighbour_in_plain_sight_counts_until_he_falls(bridge):
    table, ann = d20_line(bridge, {}, {"shield-wall": True})
    assert figures(ann, **SPARRING)["outcomes"]["hit"] == "1/4"
    table.gm.do("harm", combatant="ally", amount=20)
    assert figures(ann, **SPARRING)["outcomes"]["hit"] == "3/10"


def test_odds_that_rest_on_the_numbers_of_the_gms_neighbour_are_withheld(bridge):
    rules = {"shield-ally": True, "shield-hardness": True}
    table, ann = d20_line(bridge, {"shield": {"hardness": 3}}, rules)
    table.gm.do("act", actor="ally", action="raise")
    assert ann.send("odds", **SPARRING)["code"] == "forbidden"
    table.gm.do("put", combatant={"id": "ally", "party": True})
    assert figures(ann, **SPARRING) == figures(table.gm, **SPARRING)


def gurps_line(bridge, line, **others):
    cast = [{"id": "orc", "hp": 9, "weapons": [MACE]}, KNIGHT | {"id": "hero", "party": True}]
    cast += [KNIGHT | {"id": who} | fields for who, fields in others.items()]
    table = bridge.campaign("gurps4", {"gurps4-shield-wall": True}, {"prompt_seconds": 0}, cast)
    table.gm.do("form", line=line)
    return table, table.player("Ann", "hero", *others.keys() & {"friend"})


@pytest.mark.parametrize("neighbour", [{"hidden": True}, {"hidden": True, "block": 14}, {"block": 14}])
def test_a_neighbour_who_has_had_his_chance_changes_no_odds(bridge, neighbour):
    blow = {"attacker": "orc", "defender": "hero", "rolls": {"attack": 10, "guard": 17}}
    alone, _ = prompt_odds(*gurps_line(bridge, ["hero"]), **blow)
    assert prompt_odds(*gurps_line(bridge, ["other", "hero"], other=neighbour), **blow)[0] == alone


def test_a_guard_who_is_asked_after_a_hidden_one_gets_the_same_odds(bridge):
    blow = {"attacker": "orc", "defender": "hero", "rolls": {"attack": 10}}
    first, _ = prompt_odds(*gurps_line(bridge, ["hero", "friend"], friend={}), **blow)
    second, _ = prompt_odds(*gurps_line(bridge, ["shade", "hero", "friend"], friend={}, shade={"hidden": True}), **blow)
    assert first == second
    assert first[0]["expected_injury"] != first[1]["expected_injury"]


def injuries(odds):
    return {option["value"]: option["expected_injury"] for option in odds}


@pytest.mark.parametrize(("decide", "unguarded"), [("ask", "6"), ("when-it-matters", "6"), ("auto", "0")])
def test_odds_count_on_the_other_neighbour_only_if_nobody_has_to_be_asked(bridge, decide, unguarded):
    left, right = (ALLY | {"id": who, "party": True} for who in ("left", "right"))
    cast = [ORC, HERO | {"hp": 4, "shield": None}, left, right | {"decide": decide}]
    table = bridge.campaign("d20", RULES, {"prompt_seconds": 0}, cast)
    table.gm.do("form", line=["left", "hero", "right"])
    for odds in prompt_odds(table, table.player("Ann", "left", "hero"), **hit(6)):
        assert injuries(odds) == {True: "0", False: unguarded}


def test_the_defenders_own_odds_do_not_count_on_a_neighbour_who_may_say_no(bridge):
    players, gms = prompt_odds(*d20_line(bridge, {"party": True}), **hit(6))
    assert injuries(players) == injuries(gms) == {True: "0", False: "6"}


def test_leaving_a_blow_to_the_defender_has_the_same_odds_whoever_is_asked_next(bridge):
    blow = {"attacker": "orc", "defender": "hero", "rolls": {"attack": 10}}
    alone, _ = prompt_odds(*gurps_line(bridge, ["friend", "hero"], friend={}), **blow)
    line = gurps_line(bridge, ["friend", "hero", "other"], friend={}, other={"party": True, "block": 14})
    assert prompt_odds(*line, **blow)[0] == alone
