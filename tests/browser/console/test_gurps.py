"""Retreats, manoeuvres and the state of a body."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def skirmish(bridge):
    return bridge.campaign("gurps4", sample=True)


def test_a_retreat_is_a_switch_and_the_odds_follow_it(skirmish, as_player):
    player = as_player(skirmish, "aldric")
    asked = skirmish.gm.do("attack", attacker="orc", defender="aldric", weapon="axe", rolls={"attack": 10})
    labels = {option["value"]: option["label"] for option in asked["options"]}
    dodge = player.prompt.get_by_role("button", name="Dodge")
    expect(player.prompt.locator(".option")).to_have_count(4)
    expect(dodge).to_contain_text("Take about")
    standing = dodge.locator(".odds").text_content()
    player.prompt.get_by_role("switch", name="Retreat").check()
    expect(dodge.locator("b")).to_have_text(labels["dodge-retreat"])
    expect(dodge.locator(".odds")).not_to_have_text(standing)
    player.press("Decide for me")
    expect(player.prompt.get_by_role("alert")).to_contain_text("cannot be told to retreat")
    player.click(dodge)
    assert skirmish.gm.expect("resolved")["choices"]["defence"] == "dodge-retreat"


def test_a_card_shows_the_state_of_the_body_even_to_foes(skirmish, as_gm, as_player):
    state = {"stunned": True, "posture": "kneeling", "crippled": ["leg"], "shock": 2}
    skirmish.gm.do("put", combatant={"id": "orc", **state})
    skirmish.gm.do("put", combatant={"id": "ogre", "status": "unconscious"})
    gm, player = as_gm(skirmish), as_player(skirmish, "aldric")
    expect(gm.card("Orc").locator(".tag")).to_have_text(["Stunned", "Kneeling"])
    expect(gm.card("Orc").get_by_text("Shock")).to_have_text("Shock: -2 to attacks this turn.")
    expect(gm.card("Orc").get_by_text("crippled")).to_have_text("Crippled: leg.")
    expect(player.card("Orc").locator(".tag")).to_have_text(["Stunned", "Kneeling", "Leg crippled"])
    expect(player.card("Ogre")).to_contain_text("Unconscious")


def test_a_card_offers_what_is_needed_now_and_nothing_that_would_be_refused(bridge, as_gm):
    table = bridge.campaign("gurps3", sample=True)
    shield = {"damage": 3, "stuck": [{"name": "pilum"}]}
    table.gm.do("put", combatant={"id": "marcus", "posture": "prone", "shield": shield})
    table.gm.do("turn", actor="marcus", rolls={"fall-out": 18})
    gm = as_gm(table)
    offered = gm.card("Marcus").locator(".quick button")
    expect(offered).to_have_text(["Stand up", "Drop shield, to pull it out"])
    gm.press("Stand up")
    gm.press("Drop shield, to pull it out")
    expect(offered.filter(has_text="Pull a weapon out")).to_be_visible()


def test_a_player_defends_all_out_and_then_attacks_all_out(skirmish, as_player):
    skirmish.gm.do("turn", actor="aldric")
    player = as_player(skirmish, "aldric")
    player.press("All-Out Defence…", player.card("Aldric"))
    player.submit("Dodge")
    expect(player.card("Aldric")).to_contain_text("All-Out Defence: dodge")
    skirmish.gm.do("turn", actor="aldric")
    player.pick("Ogre")
    player.attack_bar.get_by_label("Deceptive").fill("1")
    player.attack_bar.get_by_label("All out").select_option("Determined")
    player.strike("Broadsword")
    modifiers = skirmish.gm.expect("resolved")["rolls"][0]["modifiers"]
    assert {modifier["value"] for modifier in modifiers} >= {-2, 4}
    expect(player.card("Aldric")).to_contain_text("All-Out Attack")


def test_an_all_out_attack_is_not_carried_into_the_next_round(skirmish, as_player):
    skirmish.gm.do("turn", actor="orc")
    player = as_player(skirmish, "aldric")
    player.pick("Ogre")
    all_out = player.attack_bar.get_by_label("All out")
    all_out.select_option("Determined")
    skirmish.gm.do("turn", actor="aldric")
    expect(player.card("Aldric")).to_contain_text("Their turn")
    expect(all_out).to_have_value("Determined")
    skirmish.gm.do("next-turn")
    expect(all_out).not_to_have_value("Determined")


def test_one_who_is_conscious_below_zero_is_not_called_fallen(skirmish, as_player):
    skirmish.gm.do("put", combatant={"id": "orc", "hp": -1})
    skirmish.gm.do("put", combatant={"id": "aldric", "hp": -1})
    player = as_player(skirmish, "aldric")
    player.pick("Orc")
    expect(player.card("Aldric")).to_contain_text("May collapse")
    expect(player.card("Orc").locator(".tag")).to_have_count(0)
    expect(player.attack_bar).not_to_contain_text("Fallen")
    skirmish.gm.do("put", combatant={"id": "orc", "status": "unconscious"})
    expect(player.attack_bar).to_contain_text("Fallen: Orc")


def test_a_line_has_a_gap_for_the_prone_and_none_for_one_who_fights_on_below_zero(skirmish, as_player):
    skirmish.gm.do("form", line=["orc", "ogre"])
    skirmish.gm.do("put", combatant={"id": "orc", "posture": "prone"})
    skirmish.gm.do("put", combatant={"id": "ogre", "hp": -1})
    gaps = as_player(skirmish, "aldric").page.get_by_role("figure").locator(".gap")
    expect(gaps).to_have_text(["Gap: Orc"])
    skirmish.gm.do("put", combatant={"id": "orc", "posture": "standing"})
    expect(gaps).to_have_count(0)
