from playwright.sync_api import expect

from tests.support.plugins import with_rulesets
from tests.support.server import Bridge

BRACE = """
from engine import Count, Record, Ruleset, RulesetOptions


class Options(RulesetOptions):
    uses: Count = 1


class State(Record):
    used: Count = 0


rules = Ruleset("brace", system="d20", title="Brace", summary="Brace yourself.", options=Options, state=State)


class Rally(Record):
    vigour: Count = 0


def rally(deed, table, options):
    deed.actor.hp += deed.details.vigour
    table.say(deed.actor, "{who} rallies.")


rules.rule("rally", "Take heart.").action("rally", "Rally", details=Rally, when=lambda who: True)(rally)
"""


def rules_tab(console):
    console.tab("Rules")
    return console


def switch(gm, title):
    return gm.page.get_by_role("switch", name=title, exact=True)


def setup_of(table):
    return table.connect(table.gm_token).welcome


def test_an_exclusion_is_explained_and_settled_in_one_click(ford, as_gm):
    gm = rules_tab(as_gm(ford))
    gm.click(switch(gm, "Splintering, by chance"))
    expect(gm.dialog).to_contain_text("“Shields Shall Be Splintered” cannot be played with it")
    gm.submit("Cancel")
    expect(switch(gm, "Splintering, by chance")).not_to_be_checked()
    gm.click(switch(gm, "Splintering, by chance"))
    gm.submit("Switch on")
    expect(switch(gm, "Shields Shall Be Splintered")).not_to_be_checked()
    assert {"splinter-chance", "splinter-classic"} & {*setup_of(ford)["rulesets"]} == {"splinter-chance"}


def test_needs_are_followed_all_the_way_in_both_directions(bridge, as_gm):
    table = bridge.campaign("gurps3")
    gm = rules_tab(as_gm(table))
    gm.click(switch(gm, "Stuck weapons"))
    gm.submit("Switch on")
    expect(switch(gm, "Shields")).to_be_checked()
    assert {*setup_of(table)["rulesets"]} == {"gurps3-shields", "gurps3-shield-damage", "gurps3-stuck-weapons"}
    gm.click(switch(gm, "Shields"))
    gm.submit("Switch off")
    expect(switch(gm, "Stuck weapons")).not_to_be_checked()
    assert setup_of(table)["rulesets"] == {}


def test_a_ruleset_that_would_do_nothing_alone_offers_what_it_works_with(bridge, as_gm):
    table = bridge.campaign("d20")
    gm = rules_tab(as_gm(table))
    expect(gm.page.get_by_role("switch").first).to_have_accessible_name("Shields Shall Be Splintered")
    gm.click(switch(gm, "Shield an ally"))
    gm.submit("Switch on")
    expect(switch(gm, "Shields Shall Be Splintered")).to_be_checked()
    assert {*setup_of(table)["rulesets"]} == {"shield-ally", "splinter-classic"}


def test_options_and_single_rules(ford, as_gm):
    gm = rules_tab(as_gm(ford))
    gm.click(switch(gm, "Helms"))
    helms = gm.panel("Helms")
    gm.unfold("Options", helms)
    helms.get_by_label("Save chance").fill("7")
    gm.key("Enter")
    expect(gm.error_beside("Save chance")).to_contain_text("up to 6")
    helms.get_by_label("Save chance").fill("3")
    gm.key("Enter")
    expect(gm.latest).to_contain_text("save chance 3")
    expect(helms.get_by_label("Save chance")).to_be_visible()

    splintering = gm.panel("Shields Shall Be Splintered")
    gm.unfold("Its rules", splintering)
    expect(splintering.get_by_role("checkbox", name="Splinter")).to_be_disabled()
    gm.click(splintering.get_by_role("checkbox", name="Magic"))
    expect(gm.latest).to_contain_text("Shields Shall Be Splintered")
    assert setup_of(ford)["rulesets"]["splinter-classic"]["off"] == ["magic"]


def test_a_stock_shield_of_the_gms_own_is_offered_at_once(ford, as_gm):
    gm = rules_tab(as_gm(ford))
    gm.unfold("Campaign options")
    stock = gm.page.get_by_role("group", name="Stock shields")
    stock.get_by_label("New name").fill("barn door")
    gm.key("Enter")
    stock.get_by_label("AC", exact=True).fill("3")
    gm.key("Enter")
    expect(gm.entries.filter(has_text="Campaign options")).to_have_count(2)
    gm.tab("Table")
    gm.menu("Ogre")
    gm.dialog.get_by_label("A new shield").select_option("Barn door")
    gm.submit("Hand it over")
    assert ford.state()["ogre"]["shield"]["ac"] == 3


def test_saved_rules_are_loaded_again_after_a_shipped_preset(ford, as_gm, tmp_path):
    gm = rules_tab(as_gm(ford))
    with gm.page.expect_download() as download:
        gm.press("Save these rules as a file")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    gm.click(gm.panel("Presets").get_by_role("button", name="Shield Block As in"))
    expect(switch(gm, "Shield Block")).to_be_checked()
    with gm.page.expect_file_chooser() as chooser:
        gm.press("Load a file…")
    chooser.value.set_files(saved)
    expect(switch(gm, "Shields Shall Be Splintered")).to_be_checked()
    expect(switch(gm, "Shield Block")).not_to_be_checked()


def test_the_comparison_shows_the_bridges_figures(ford, as_gm):
    gm = as_gm(ford)
    gm.tab("Compare")
    gm.page.get_by_label("Defender").select_option("Orc")
    gm.press("Compare")
    attack = {"attacker": "ogre", "defender": "orc", "weapon": "club"}
    [result] = ford.gm.do("compare", attack=attack, presets=["current"])["results"]
    cells = gm.page.get_by_role("row", name="This campaign's rules").get_by_role("cell")
    expect(cells.first).to_have_text(f"{result['defender']['mean']:.1f}")
    expect(gm.page.get_by_role("img", name="Orc is still standing").locator("polyline")).to_have_count(4)


def test_a_plug_ins_options_state_and_actions_appear_by_themselves(tmp_path, as_gm):
    with Bridge(tmp_path, env=with_rulesets(tmp_path, BRACE, "brace")) as bridge:
        table = bridge.campaign(sample=True)
        gm = rules_tab(as_gm(table))
        gm.click(switch(gm, "Brace"))
        gm.unfold("Options", gm.panel("Brace"))
        gm.page.get_by_label("Uses").fill("4")
        gm.key("Enter")
        expect(gm.latest).to_contain_text("uses 4")

        gm.tab("Table")
        gm.menu("Brand")
        gm.press("Edit…")
        gm.dialog.get_by_role("textbox", name="Used").fill("2")
        gm.submit("Save")
        gm.menu("Brand")
        gm.press("Rally…")
        gm.dialog.get_by_label("Vigour").fill("1")
        gm.submit("Rally")
        brand = table.state()["brand"]
        assert (brand["extras"], brand["hp"]) == ({"brace": {"used": 2}}, 9)


def test_what_is_being_typed_outlasts_other_changes_to_the_rules(ford, as_gm):
    ford.gm.do("configure", rulesets={"helms": True})
    gm = rules_tab(as_gm(ford))
    gm.unfold("Options", gm.panel("Helms"))
    chance = gm.page.get_by_label("Save chance")
    chance.fill("4")
    ford.gm.do("configure", rulesets={"splinter-classic": False, "helms": {"save_chance": 1}})
    expect(switch(gm, "Shields Shall Be Splintered")).not_to_be_checked()
    expect(chance).to_have_value("4")
    expect(chance).to_be_focused()
    gm.click(switch(gm, "Shields Shall Be Splintered"))
    expect(gm.latest).to_contain_text("Shields Shall Be Splintered: on")
    assert setup_of(ford)["rulesets"]["helms"]["save_chance"] == 4
    ford.gm.do("configure", rulesets={"helms": {"save_chance": 2}})
    expect(chance).to_have_value("2")


def test_rules_unticked_during_an_outage_are_all_left_out(ford, as_gm):
    ford.gm.do("configure", rulesets={"helms": True})
    gm = rules_tab(as_gm(ford, cuttable=True))
    gm.unfold("Its rules", helms := gm.panel("Helms"))
    gm.network.cut()
    ticks = helms.get_by_role("checkbox", disabled=False).all()[:2]
    for tick in ticks:
        tick.uncheck()
    expect(gm.toasts.locator(".pending")).to_have_count(2)
    gm.network.mend()
    expect(gm.toasts.locator(".pending")).to_have_count(0)
    assert len(setup_of(ford)["rulesets"]["helms"]["off"]) == 2
    for tick in ticks:
        expect(tick).not_to_be_checked()


def test_descending_armour_class_converts_the_sheets_and_the_stock(ford, as_gm):
    gm = rules_tab(as_gm(ford))
    gm.unfold("Campaign options")
    gm.page.get_by_label("Armour class", exact=True).select_option("Descending")
    expect(gm.entries.filter(has_text="descending")).to_have_count(1)
    gm.tab("Table")
    expect(gm.card("Ogre")).to_contain_text("AC 5")
    gm.press("Add combatant")
    gm.dialog.get_by_label("Start from").select_option("Hill giant")
    gm.submit("Add")
    expect(gm.card("Hill giant")).to_contain_text("AC 4")


def test_a_material_that_is_in_use_stays_listed_when_its_removal_is_refused(bridge, as_gm):
    table = bridge.campaign("gurps3", {"gurps3-shields": True, "gurps3-shield-damage": True})
    table.gm.do("configure", options={"materials": {"horn": {"dr": 2}}})
    table.gm.do("put", combatant={"id": "Wat", "hp": 9, "shield": {"material": "horn"}})
    gm = rules_tab(as_gm(table))
    gm.unfold("Campaign options")
    gm.press("Remove horn")
    expect(gm.toasts).to_contain_text("not done")
    expect(gm.page.get_by_role("button", name="Remove horn")).to_be_visible()


def test_a_bad_stock_shield_is_refused_beside_its_field_and_a_blank_is_its_default(bridge, as_gm):
    table = bridge.campaign("gurps3", {"gurps3-shields": True, "gurps3-shield-damage": True})
    table.gm.do("configure", options={"stock_shields": {"door": {"pd": 2}}})
    gm = rules_tab(as_gm(table))
    gm.unfold("Campaign options")
    gm.unfold("Door")
    gm.page.get_by_role("textbox", name="Material", exact=True).fill("Balsa")
    gm.key("Enter")
    expect(gm.error_beside("Material")).to_contain_text("Balsa")
    gm.page.get_by_role("textbox", name="Material", exact=True).fill("")
    gm.page.get_by_role("textbox", name="PD", exact=True).fill("")
    gm.key("Enter")
    expect(gm.entries.filter(has_text="Campaign options")).to_have_count(2)
    expect(gm.page.locator(".error")).to_have_count(0)
    gm.press("Remove door")
    expect(gm.entries.filter(has_text="Campaign options")).to_have_count(3)
    assert setup_of(table)["options"]["stock_shields"] == {}
