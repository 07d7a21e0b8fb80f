import re

import pytest
from playwright.sync_api import expect

from tests.support.console import PHONE
from tests.support.sides import HERO, TOUCH, seated


def test_a_forecast_answers_in_a_sentence_can_be_stopped_and_shows_a_fight(ford, as_gm):
    ford.gm.do("put", combatant={"id": "slug", "name": "Slug", "hp": 9, "encounter": "Cellar"})
    gm = as_gm(ford, PHONE)
    gm.tab("Forecast")
    answer = gm.page.get_by_role("main").get_by_role("status")
    expect(answer).to_contain_text(re.compile(r"This campaign's rules: Someone falls in .+, and the party "))
    gm.page.get_by_role("button", name=re.compile("Stop|Forecast again")).click()
    expect(gm.page.get_by_role("row", name="Brand falls")).to_contain_text(re.compile(r"\d+% ± \d"))
    assert not gm.scrolls_sideways()

    gm.page.get_by_role("button", name="Read a fight under No shield rules").click()
    expect(gm.page.get_by_role("dialog")).to_contain_text(re.compile("Round 1.*Initiative.*attacks"))
    gm.page.keyboard.press("Escape")

    gm.unfold("Choose the foes")
    gm.page.get_by_label("Cellar").click()
    expect(answer).to_contain_text("Slug has no weapon.")


@pytest.mark.parametrize("where", ["in a forecast", "at the table"])
def test_a_save_that_the_party_lacks_is_asked_for(bridge, as_gm, where):
    table = seated(bridge, ghoul={"hp": 4, "weapons": [TOUCH | {"name": "touch"}]}, ann=HERO | {"saves": {}})
    table.gm.do("next-turn")
    gm = as_gm(table)
    if where == "in a forecast":
        gm.tab("Forecast")
        gm.press("Give the number…")
    else:
        gm.press("Play the foes’ turns")
    gm.dialog.get_by_label("ann’s save against paralysis").fill("13")
    gm.submit("Save")
    assert table.state()["ann"]["saves"] == {"paralysis": 13}
    if where == "in a forecast":
        expect(gm.page.get_by_role("row", name="ann falls")).to_be_visible()
