"""Random presses in two GM tabs and on a phone, with outages and reloads, which must change nothing that is shown."""

from random import Random
from time import monotonic

import pytest
from playwright.sync_api import expect

from tests.support.server import PATIENCE

STEPS = 70
LONGEST_RETRY_SECONDS = 3
PRESSABLE = ".pick, .weapon, .quick button, .turns button, .prompt button, .entry footer button, .guide button, .menu"
PRESS = """([selector, chance]) => {
    const within = document.querySelector("dialog[open]");
    const controls = [...(within?.querySelectorAll("button") ?? document.querySelectorAll(selector))];
    const weighted = controls.flatMap((one) => Array(one.matches(".weapon, .option") ? 6 : 1).fill(one));
    weighted[Math.floor(chance * weighted.length)]?.click();
}"""
SHOWN = """(told) => ({
    hp: Object.fromEntries([...document.querySelectorAll(".card")].map(
        (card) => [card.ariaLabel, card.querySelector("[data-gauge=HP] b")?.textContent ?? null])),
    fallen: [...document.querySelectorAll(".card[data-down]")].map((card) => card.ariaLabel).sort(),
    turn: document.querySelector(".card[data-turn]")?.ariaLabel ?? null,
    questions: document.querySelectorAll(".prompt").length,
    undone: told.filter((seq) => document.querySelector(`[aria-label="Entry ${seq}"][data-undone]`)),
    told: told.filter((seq) => document.querySelector(`[aria-label="Entry ${seq}"]`)),
})"""


TABLE_IN_WORDS = """[...document.querySelectorAll(".turn, .particulars, .card > .tags, .quick, .prompt h2, .waiting")]
    .map((part) => part.textContent).sort()"""
# Clicks, and then follows the command that the click sent, if any, until its result or its reason is on the screen.
PRESS_AND_WATCH = f"""async (chosen) => {{
    const {{ send }} = WebSocket.prototype;
    let answer;
    WebSocket.prototype.send = function (frame) {{
        const {{ id, type }} = JSON.parse(frame);
        if (type === "odds") return send.call(this, frame);
        this.addEventListener("message", ({{ data }}) => JSON.parse(data).cause === id && (answer = JSON.parse(data)));
        send.call(this, frame);
    }};
    ({PRESS})(chosen);
    WebSocket.prototype.send = send;
    await bridgeHasAnswered();
    return answer ?? null;
}}"""


def test_every_press_ends_in_a_result_or_a_reason_that_stays(bridge, as_gm):
    chance, table = Random(4), bridge.campaign("gurps4", options={"prompt_seconds": 3600}, sample=True)
    table.gm.do("put", combatant={"id": "orc", "stunned": True})
    table.gm.do("put", combatant={"id": "ogre", "status": "unconscious"})
    gm, reasons = as_gm(table), 0
    for _ in range(2 * STEPS):
        answer = gm.page.evaluate(PRESS_AND_WATCH, [PRESSABLE, chance.random()]) or {"type": None}
        if answer["type"] == "error":
            reasons += 1
            table.gm.do("invite", name="Someone whose arrival redraws the page")
            gm.page.evaluate("bridgeHasAnswered()")
            plain_words = max(answer["message"].split("`")[::2], key=len).strip()
            expect(gm.page.locator(".error, .toast").filter(has_text=plain_words).last).to_be_visible()
        elif answer["type"] == "prompt":
            expect(gm.prompt.first).to_be_visible()
        elif answer["type"] == "resolved":
            expect(gm.page.locator(f"[aria-label='Entry {answer['seq']}']")).to_be_attached()
    assert reasons > 0


def is_told(entry):
    return any(step["rule"] != "table.turn" for step in entry["steps"])


def as_the_bridge_has_it(client):
    welcome, history = client.welcome, client.do("history", limit=200)
    # A player's page may hold more: entries that it was told before someone in them was hidden.
    sheets, told = welcome["combatants"], sorted(entry["seq"] for entry in history["entries"] if is_told(entry))
    return {
        "hp": {sheet["name"]: str(sheet["hp"]) if "hp" in sheet else None for sheet in sheets.values()},
        "fallen": sorted(sheet["name"] for sheet in sheets.values() if sheet.get("fallen")),
        "turn": sheets.get(welcome["turn"]["actor"], {}).get("name"),
        "questions": len(welcome["prompts"]),
        "undone": [seq for seq in told if seq in history["undone"]],
        "told": told,
    }


def shown_once_settled(tab, truth):
    deadline = monotonic() + PATIENCE
    while (shown := tab.page.evaluate(SHOWN, truth["told"])) != truth and monotonic() < deadline:
        tab.page.evaluate("document.querySelector('.log > button:not([hidden])')?.click()")
        tab.page.wait_for_timeout(100)
    return shown


@pytest.mark.parametrize(("seed", "system"), [(1, "d20"), (2, "gurps4"), (3, "opposed")])
def test_every_page_ends_up_agreeing_with_the_bridge(bridge, visit, seed, system):
    chance, table = Random(seed), bridge.campaign(system, options={"prompt_seconds": 3600}, sample=True)
    player = table.gm.do("invite", name="Ann", combatants=[next(iter(table.state()))])["token"]
    seats = [("gm", table.gm_token), ("gm", table.gm_token), ("player", player)]
    tabs = [visit(f"{bridge.address}/#campaign={table.id}&{role}={token}", cuttable=True) for role, token in seats]
    for tab in tabs:
        tab.page.on("dialog", lambda leaving: leaving.accept())
        expect(tab.attack_bar).to_be_visible()

    for _ in range(STEPS):
        tab, fate = chance.choice(tabs), chance.random()
        if fate < 0.08:
            tab.network.cut()
        elif fate < 0.25:
            tab.network.mend()
        elif fate < 0.28:
            tab.page.reload()
        for _ in range(3):
            tab.page.evaluate(PRESS, [PRESSABLE, chance.random()])

    for tab in tabs:
        if not tab.network.up:
            tab.network.mend()
        tab.skip(LONGEST_RETRY_SECONDS)
    for tab in tabs:
        expect(tab.page.locator(".campaign")).to_be_visible()
        expect(tab.page.locator("[aria-busy], .toast.pending")).to_have_count(0)
        expect(tab.outage).to_have_count(0)
    assert table.connect(table.gm_token).welcome["seq"] > 10
    for tab, (_, token) in zip(tabs, seats, strict=True):
        truth = as_the_bridge_has_it(table.connect(token))
        assert shown_once_settled(tab, truth) == truth
        before = tab.caught_up().page.evaluate(TABLE_IN_WORDS)
        tab.page.reload()
        expect(tab.page.locator(".campaign")).to_be_visible()  # The presses may have left nobody to attack.
        assert tab.caught_up().page.evaluate(TABLE_IN_WORDS) == before
