import re

import pytest
from playwright.sync_api import expect

from tests.support.console import PHONE, wound_everyone


def opened(gm):
    gm.tab("Compare")
    expect(answer(gm)).to_contain_text("lasts")
    return gm


def compare_only(table, gm, horizon, *presets):
    """Aldric against the ogre. Each tick starts a comparison, so they are wounded until all is chosen."""
    sheets = table.state()
    wound_everyone(table)
    opened(gm).unfold("Rules to compare")
    for box in gm.page.get_by_role("checkbox").all()[1:4]:
        box.uncheck()
    gm.page.get_by_label("Attacker").select_option("Ogre")
    gm.page.get_by_label("Defender").select_option("Aldric")
    for preset in presets:
        gm.page.get_by_label(preset).check()
    gm.caught_up()
    for who, sheet in sheets.items():
        table.gm.do("put", combatant={"id": who, "hp": sheet["hp"]})
    with gm.pressing():
        gm.page.get_by_label("Follow for").select_option(horizon)


def answer(gm):
    return gm.page.get_by_role("main").get_by_role("status")


def lasts(gm, rules):
    return gm.page.get_by_role("row", name=rules).get_by_role("cell").first


def mean(table, preset, horizon=None, **attack):
    [result] = table.gm.do("compare", attack=attack, presets=[preset], horizon=horizon)["results"]
    return f"{result['defender']['mean']:.1f}"


@pytest.mark.parametrize("system", ["d20", "gurps3", "gurps4", "opposed"])
def test_every_sample_opens_on_a_difference_and_says_what_it_is(bridge, as_gm, system):
    gm = opened(as_gm(bridge.campaign(system, sample=True), PHONE))
    expect(answer(gm)).to_have_text(re.compile(r"lasts [\d.+]+ (blows|rounds) under “.+”,? and [\d.+]+ under “.+”\.$"))
    expect(lasts(gm, "No shield rules")).to_have_text(re.compile(r"^\d"))
    assert not gm.scrolls_sideways()


def test_it_says_what_was_chosen_and_offers_a_choice_that_does_better(bridge, as_gm):
    table = bridge.campaign("gurps4", sample=True)
    table.gm.do("load-preset", name="gurps4-cover-any-success")
    gm = as_gm(table)
    compare_only(table, gm, "10 rounds")
    expect(gm.page.get_by_text("Defence: always dodge.", exact=True)).to_be_visible()
    gm.press("Try it: Defence: always block")
    blocking = mean(table, "current", 10, attacker="ogre", defender="aldric", choices={"defence": "block"})
    expect(lasts(gm, "This campaign's rules")).to_have_text(f"{blocking}+")
    expect(gm.page.get_by_label("Defence", exact=True)).to_have_value("Always block")
    expect(gm.page.get_by_text("Chosen automatically")).to_have_count(0)


def test_it_shows_wounds_and_says_when_the_automatic_choice_hides_a_difference(bridge, as_gm):
    table = bridge.campaign("gurps4", sample=True)
    table.gm.do("load-preset", name="gurps4-cover-margin")
    table.gm.do("harm", combatant="aldric", amount=1)
    for who in ("mirela", "orc"):
        table.gm.do("remove", combatant=who)
    gm = as_gm(table)
    compare_only(table, gm, "5 rounds", "Cover on any success")
    expect(answer(gm)).to_contain_text("under each. But with “Defence: always block", timeout=60_000)
    expect(gm.page.get_by_role("heading", name="against Aldric, who has 13 of 14 hit points")).to_be_visible()


def test_figures_are_marked_stale_once_the_rules_change(ford, as_gm):
    gm = opened(as_gm(ford))
    gm.tab("Rules")
    ford.gm.do("configure", rulesets=dict.fromkeys(ford.gm.welcome["rulesets"], False))
    gm.tab("Compare")
    expect(answer(gm)).to_contain_text("out of date")
    gm.press("Compare again")
    expect(lasts(gm, "This campaign's rules")).to_have_text(mean(ford, "none", attacker="ogre", defender="brand"))
    expect(answer(gm)).to_contain_text("Brand lasts")


def test_a_file_is_compared_without_being_loaded_and_a_bad_one_fails_alone(ford, as_gm, tmp_path):
    gm = opened(as_gm(ford))
    gm.unfold("Rules to compare")
    before = ford.connect(ford.gm_token).welcome["seq"]
    for name, text in [("bad.toml", "system = "), ("mine.toml", 'system = "d20"\nrulesets.splinter-chance = true')]:
        (tmp_path / name).write_text(text, "utf-16")
        with gm.page.expect_file_chooser() as chooser:
            gm.press("Add a preset file…")
        chooser.value.set_files(tmp_path / name)
    expect(lasts(gm, "bad.toml")).to_contain_text("not valid TOML")
    preset = {"system": "d20", "rulesets": {"splinter-chance": True}}
    expect(lasts(gm, "mine.toml")).to_have_text(mean(ford, preset, attacker="ogre", defender="brand"))
    assert ford.connect(ford.gm_token).welcome["seq"] == before


def test_it_follows_the_table_as_combatants_come_and_go(bridge, as_gm):
    table = bridge.campaign("d20", combatants=[{"id": "Ann", "hp": 4}])
    gm = as_gm(table)
    gm.tab("Compare")
    expect(gm.page.get_by_text("It takes two")).to_be_visible()
    table.gm.do("put", combatant={"id": "Rat", "hp": 2})
    expect(answer(gm)).to_contain_text("Rat has no weapon")
    table.gm.do("put", combatant={"id": "Rat", "weapons": [{"name": "bite", "damage": "1d4"}]})
    gm.press("Compare again")
    expect(answer(gm)).to_contain_text("make no difference")
