import pytest
from playwright.sync_api import expect

from tests.support.console import PHONE, wound_everyone

AWKWARD = "<img src=x onerror=alert(1)><b>" + "W" * 80
UNNAMED_CONTROLS = """[...document.querySelectorAll("input:not([hidden]), select, textarea, button, a")]
    .filter((control) => !(control.ariaLabel || control.labels?.length || control.matches("a, button") && control.text
        || control.matches("button") && control.textContent))
    .map((control) => control.outerHTML)"""


@pytest.mark.parametrize("system", ["d20", "gurps3", "gurps4", "opposed"])
def test_fits_a_phone_labels_its_controls_and_keeps_names_as_text(bridge, as_gm, system):
    table = bridge.campaign(system, sample=True)
    first, second, *_ = table.state().values()
    weapon = first["weapons"][0] | {"name": AWKWARD}
    table.gm.do("put", combatant={"id": first["id"], "name": AWKWARD, "shield": {"name": AWKWARD}, "weapons": [weapon]})
    table.gm.do("invite", name=AWKWARD, combatants=[first["id"]])
    bridge.host().do("rename-campaign", campaign=table.id, name=AWKWARD)
    gm = as_gm(table, PHONE)

    def check(screen):
        gm.page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert not gm.scrolls_sideways(), screen
        assert gm.page.evaluate(UNNAMED_CONTROLS) == [], screen
        assert gm.page.locator("img[src=x]").count() == 0, screen

    gm.menu(AWKWARD)
    check("menu")
    gm.press("Edit…")
    check("sheet")
    gm.submit("Cancel")
    gm.pick(AWKWARD, second["name"])
    expect(gm.weapon(AWKWARD)).to_contain_text(" HP")
    check("table")
    wound_everyone(table)
    for tab in ("Log", "Rules", "Players", "Connect", "Compare"):
        gm.tab(tab)
        expect(gm.page.locator("[aria-current]")).to_have_text(tab.lower())
        check(tab)
    table.gm.do("attack", attacker=first["id"], defender=second["id"], weapon=AWKWARD, ask_rolls=["attack"])
    expect(gm.prompt).to_be_visible()
    check("prompt")
    gm.click(gm.page.get_by_role("link", name="all campaigns"))
    expect(gm.card(AWKWARD)).to_be_visible()
    check("front page")


def test_the_theme_follows_the_device_until_it_is_switched(bridge, visit):
    console = visit(bridge.address, {"color_scheme": "dark"})
    body = console.page.locator("body")
    dark = body.evaluate("(body) => getComputedStyle(body).backgroundColor")
    console.press("Switch between light and dark")
    console.page.reload()
    expect(body).not_to_have_css("background-color", dark)
    console.press("Switch between light and dark")
    expect(body).to_have_css("background-color", dark)
