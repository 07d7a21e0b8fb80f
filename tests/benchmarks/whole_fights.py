"""A whole fight's commands through each interface, at two sizes: `python -m tests.benchmarks.whole_fights`."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.console import STOPWATCH, TIMED
from tests.benchmarks.embedded import STORES, TimedTab
from tests.benchmarks.features import TimedClient, milliseconds
from tests.benchmarks.forecasts import FIGHTER, GOBLIN
from tests.benchmarks.sizes import print_table
from tests.support.browser import launch_options
from tests.support.console import DESK
from tests.support.embedded import Site, standalone
from tests.support.server import live_bridge, shieldwall

RULES = {"splinter-classic": True}
FOES_FIRST = {"initiative": 1, "initiative#2": 6}
FORECAST = {"type": "forecast", "encounters": ["Cave"], "presets": ["current", "none"]}
FIRST_FIGURES, WHOLE_FORECAST = "A forecast's first figures", "The whole forecast, under two sets of rules"
START, FOES, UNDO, REST = "Start an encounter", "Play the foes' turns", "Undo that", "Rest"
VOLLEY, CONDITION = "A volley of six foes' routines", "Give a condition"
FIGHT = {
    START: {"type": "start-encounter", "encounter": "Cave", "roll": True, "rolls": FOES_FIRST},
    FOES: {"type": "auto-turn"},
    UNDO: {"type": "undo"},
    VOLLEY: {
        "type": "volley",
        "attackers": [f"goblin-{number}" for number in range(6)],
        "defenders": ["hero-0"],
        "routine": True,
    },
    CONDITION: {"type": "condition", "combatant": "hero-1", "name": "asleep"},
    REST: {"type": "rest"},
}


def cast(scale):
    party = [FIGHTER | {"id": f"hero-{number}", "party": True, "decide": "auto"} for number in range(4 * scale)]
    return party + [GOBLIN | {"id": f"goblin-{number}", "encounter": "Cave"} for number in range(6 * scale)]


def commands(gm):
    """For any `gm` that has `timed`."""

    def timed(command):
        return gm.timed(command["type"], **{name: value for name, value in command.items() if name != "type"})

    yield FIRST_FIGURES, timed(FORECAST | {"fights": 1})  # It starts a worker.
    yield WHOLE_FORECAST, timed(FORECAST)
    for label, command in FIGHT.items():
        yield label, timed(command)


def by_socket(scale):
    with TemporaryDirectory() as folder, live_bridge(folder, "--rate-limit", "0") as bridge:
        yield from commands(TimedClient(bridge.campaign("d20", RULES, {}, cast(scale)).gm))


def by_command_line(scale):
    """A command of the fight is timed as the last of a scenario's."""
    scenario = {"system": "d20", "rulesets": RULES, "combatants": cast(scale), "commands": []}
    with TemporaryDirectory() as folder:
        file = Path(folder, "cave.json")

        def timed(command, *options):
            file.write_text(json.dumps(scenario))
            return milliseconds(lambda: shieldwall(command, file, *options).check_returncode())

        forecast = ["forecast", *FORECAST["presets"], "--encounters", "Cave"]
        yield FIRST_FIGURES, timed(*forecast, "--fights", "1")
        yield WHOLE_FORECAST, timed(*forecast)
        for label, command in FIGHT.items():
            scenario["commands"].append(command)
            yield label, timed("run")


def by_console(browser, scale):
    with TemporaryDirectory() as folder, live_bridge(folder) as bridge, browser.new_context(**DESK) as context:
        table = bridge.campaign("d20", RULES, {"initiative": "listed"}, cast(scale))
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(f"{bridge.address}/#campaign={table.id}&gm={table.gm_token}")
        page.evaluate("opened")

        def timed(act, ready="logged() && !one('button[aria-busy]')"):
            return page.evaluate(TIMED % (act, ready))

        yield FIRST_FIGURES, (first := timed("press('forecast', 'nav a')", "one('.figures')"))
        yield WHOLE_FORECAST, first + timed("", "one('button', 'Forecast again')")
        timed("press('table', 'nav a')", "one('.card')")
        yield START, timed("press('Start Cave')")
        table.gm.do("turn", actor="goblin-0")
        timed("", "one('button', 'Play the foes')")
        yield FOES, timed("press('Play the foes')")
        yield UNDO, timed("press('Undo all')")
        timed("press('End combat')")
        foes = f"for (const name of {FIGHT[VOLLEY]['attackers']}) pick(name, true)"
        timed(f"one('button', 'Clear')?.click(); {foes}", "one('button', 'Now the target')")
        timed("press('Now the target'); pick('hero-0')", "one('.weapon')")
        yield VOLLEY, timed("press('', '.weapon')")
        timed("one('[aria-label=\"More for hero-1\"]').click()", "one('dialog')")
        yield CONDITION, timed("press('Asleep', 'dialog button')")
        yield REST, timed("press('Rest the party')")


def embedded(browser, site, scale):
    with browser.new_context() as context:
        tab = TimedTab(context, site.address)
        tab.timed_start(STORES["IndexedDB"])
        for who in tab.run("return [...connection.table.combatants.keys()]"):  # It starts with the sample.
            tab.do("remove", combatant=who)
        tab.do("load-preset", name="splinter-classic")
        for sheet in cast(scale):
            tab.do("put", combatant=sheet)
        yield from commands(tab)


if __name__ == "__main__":
    with (
        Site(standalone("foundry")) as site,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options()) as chromium,
    ):
        for scale in (1, 10):
            columns = {
                "Socket": by_socket(scale),
                "Command line": by_command_line(scale),
                "Console": by_console(chromium, scale),
                "In a browser": embedded(chromium, site, scale),
            }
            print_table(columns, f"Milliseconds, with {10 * scale} combatants")
