import json

import pytest

from tests.support.programs import ROOT
from tests.support.server import shieldwall
from tests.support.skirmish import skirmish

EXAMPLE = ROOT / "docs/examples/the-ford.toml"


def test_run_tells_a_fight_blow_by_blow():
    told = " ".join(shieldwall("run", EXAMPLE).stdout.split())
    assert "Brannoc is asked: Splinter your shield to stop the blow?" in told
    assert told.count("It does 7 damage") == 1
    assert "Brannoc: 4 of 8 hit points; shield intact." in told


def test_a_scenario_saved_with_a_byte_order_mark_and_windows_line_ends_plays_the_same(tmp_path):
    saved = tmp_path / "Ford.TOML"
    saved.write_text(EXAMPLE.read_text(), "utf-8-sig", newline="\r\n")
    assert shieldwall("run", "--json", saved).stdout == shieldwall("run", "--json", EXAMPLE).stdout != ""


def test_rules_lists_each_ruleset_with_its_options_and_rules():
    listed = {entry["id"]: entry for entry in json.loads(shieldwall("rules", "--json").stdout)}
    assert (listed["splinter-chance"]["system"], listed["splinter-chance"]["options"]["full_chance"]) == ("d20", 2)
    assert all(
        rule["id"].startswith(f"{name}.") and rule["summary"] for name in listed for rule in listed[name]["rules"]
    )
    assert "splinter-chance.bash" in shieldwall("rules", "--system", "d20").stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "cannot be read"),
        ("system = ", "not valid TOML"),
        ('{"system": "d20", "comands": []}', "Did you mean 'commands'?"),
        ('system = "d20"\n[[combatants]]\nid = "a"', "`combatant.hp` is missing"),
    ],
)
def test_a_failure_is_one_line_that_names_the_file_and_the_cause(tmp_path, text, words):
    path = tmp_path / "fight.toml"
    if text:
        path.write_text(text)
    failed = shieldwall("run", path)
    (line,) = failed.stderr.splitlines()
    assert (failed.returncode, str(path) in line, words in line) == (1, True, True), line


def test_importing_while_the_bridge_runs_goes_through_it(bridge, tmp_path):
    table, roster = skirmish(bridge), tmp_path / "roster.csv"
    roster.write_text("name,hp\nGoblin,4\n")
    done = shieldwall("import", roster, "--count", 2, "--campaign", table.id, "--data", bridge.data)
    assert done.returncode == 0, done.stderr
    assert [sheet["name"] for sheet in table.gm.expect("changed")["combatants"].values()] == ["Goblin 1", "Goblin 2"]
    assert table.id in shieldwall("campaign", "list", "--data", bridge.data).stdout


def test_a_running_bridge_counts_the_entries_of_a_campaign_that_the_command_line_made(own_bridge):
    host = own_bridge.host()
    skirmish(own_bridge)
    shieldwall("campaign", "new", "Made", "--system", "d20", "--sample", "--data", own_bridge.data)
    made, _ = host.do("campaigns")["campaigns"]
    assert made["seq"] == own_bridge.connect(made["id"], own_bridge.host_token).welcome["seq"] > 0


def test_help_starts_with_serve_and_cuts_no_summary_short():
    commands = shieldwall("--help").stdout.partition("Commands:")[2]
    assert (commands.split()[0], "..." in commands) == ("serve", False)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["download"], "foundry, roll20"),
        (["campaign", "list", "--data", EXAMPLE], "is a file"),
        (["serve", "--port", 0, "--host", "a..b", "--data", "data"], "`a..b` is no address"),
    ],
)
def test_a_mistake_is_named_in_one_line(tmp_path, arguments, said):
    (line,) = shieldwall(*arguments, cwd=tmp_path).stderr.splitlines()
    assert said in line
