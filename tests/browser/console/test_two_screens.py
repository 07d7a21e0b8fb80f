"""A small laptop and a phone on its side, with a table of twenty and a GURPS character who has eight attacks."""

import pytest
from playwright.sync_api import expect

from tests.support.console import SIDEWAYS_PHONE, SMALL_LAPTOP, wound_everyone
from tests.support.programs import ROOT, node_with

SERIOUS_FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
CUT_OFF = """[...document.querySelectorAll("button, label, select, nav a")]
    .filter((one) => one.checkVisibility() && !one.matches(".skip, .pick") && one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.textContent)"""


def crowded_table(bridge):
    table = bridge.campaign("gurps4", sample=True)
    stock = table.gm.do("catalogue")["stock"]
    weapons = [{"name": name, **weapon} for name, weapon in stock["weapons"].items()][:7]
    table.gm.do("put", combatant={"id": "aldric", "weapons": weapons})
    for number in range(1, 19):
        goblin = {"id": f"Goblin {number}", "encounter": "The warren" if number > 16 else None}
        table.gm.do("put", combatant=stock["combatants"]["goblin"] | goblin)
    table.gm.do("turn", actor="aldric")
    return table


def each_screen(table, gm):
    """Shows each in turn, and yields its name."""
    gm.pick("Goblin 1")
    expect(gm.attack_bar).not_to_contain_text("Working out")
    yield "table"
    table.gm.do("attack", attacker="orc", defender="aldric", weapon="axe", rolls={"attack": 10})
    expect(gm.prompt).to_contain_text("Take about")
    gm.page.evaluate("document.getAnimations().forEach((one) => one.finish())")
    yield "question"
    gm.press("Decide for me")
    gm.menu("Aldric")
    yield "menu"
    gm.press("Edit…")
    yield "sheet"
    gm.submit("Cancel")
    for number in range(1, 17):  # The Forecast tab would play this whole crowd, many times.
        table.gm.do("remove", combatant=f"Goblin {number}")
    wound_everyone(table)
    for tab in gm.page.get_by_role("navigation").get_by_role("link").all_text_contents()[1:]:
        gm.tab(tab)
        yield tab
    gm.page.goto(gm.page.url.rpartition("/")[0] + "/start")
    expect(gm.page.get_by_text("Who is in the party?")).to_be_visible()
    yield "party"
    gm.page.goto(table.bridge.link)
    gm.page.get_by_role("button", name="New campaign").wait_for()
    yield "front"
    gm.press("New campaign")
    yield "new campaign"
    gm.dialog.get_by_label("Name").fill("Tuesdays")
    gm.submit("Create")
    expect(gm.page.get_by_text("Which shield rules?")).to_be_visible()
    yield "shield rules"
    gm.page.goto(f"{table.bridge.address}/manual/console.md")
    yield "manual"


@pytest.mark.parametrize("device", [SMALL_LAPTOP, SIDEWAYS_PHONE | {"color_scheme": "dark"}], ids=["laptop", "phone"])
def test_every_screen_fits_and_axe_finds_no_serious_fault(bridge, as_gm, device):
    node_with("axe-core")
    table = crowded_table(bridge)
    gm, faults = as_gm(table, device), []
    for screen in each_screen(table, gm):
        if not gm.page.evaluate("'axe' in window"):
            gm.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
        found = gm.page.evaluate(SERIOUS_FAULTS) + gm.page.evaluate(CUT_OFF) + ["too wide"] * gm.scrolls_sideways()
        faults += [f"{screen}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("device", [SMALL_LAPTOP, SIDEWAYS_PHONE], ids=["laptop", "phone"])
def test_eight_attacks_leave_most_of_the_height_for_the_cards(bridge, as_gm, device):
    gm = as_gm(crowded_table(bridge), device)
    gm.pick("Goblin 16")
    expect(gm.attack_bar.locator(".weapon")).to_have_count(8)
    gm.page.mouse.wheel(0, 2000)
    expect(gm.card("Goblin 16")).to_be_in_viewport(ratio=1)
    turns, attack = gm.page.locator(".turns").bounding_box(), gm.attack_bar.bounding_box()
    bottom = device["viewport"]["height"] if attack["x"] > 0 else attack["y"]
    assert bottom - (turns["y"] + turns["height"]) > device["viewport"]["height"] / 2
