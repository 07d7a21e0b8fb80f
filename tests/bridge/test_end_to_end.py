import json
from urllib.request import ProxyHandler, build_opener

from tests.support.server import Table, shieldwall
from tests.support.skirmish import HERO, ORC, hit, skirmish


def new_campaign(bridge, name):
    made = json.loads(shieldwall("campaign", "new", name, "--system", "d20", "--data", bridge.data, "--json").stdout)
    table = Table(bridge, made["campaign"], made["gm_token"])
    for combatant in (ORC, HERO):
        table.gm.do("put", combatant=combatant)
    return table


def test_a_prompt_survives_a_kill_and_the_splintered_shield_can_be_undone(own_bridge):
    table, other = new_campaign(own_bridge, "One"), new_campaign(own_bridge, "Two")
    table.gm.do("configure", rulesets={"splinter-chance": True})
    player, _ = table.player("Player", "hero"), other.player("Player", "hero")
    assert other.gm.do("attack", **hit())["injury"] == 6

    asked = table.gm.do("attack", **hit(), id="blow")
    prompt = player.expect("prompt")
    assert (prompt["prompt"], prompt["who"], prompt["choice"]) == (asked["prompt"], "hero", "splinter")

    own_bridge.restart()
    player, gm = table.connect(player.token), table.connect(table.gm_token)
    (again,) = player.welcome["prompts"]
    assert [again[field] for field in ("prompt", "attack", "options", "rolls", "steps")] == [
        prompt[field] for field in ("prompt", "attack", "options", "rolls", "steps")
    ]

    for result in (player.do("answer", prompt=again["prompt"], choices={"splinter": True}), gm.expect("resolved")):
        assert (result["attack"], result["injury"]) == ("blow", 3)
        assert result["combatants"]["hero"]["shield"]["condition"] == "destroyed"

    for undone in (gm.do("undo"), player.expect("changed")):
        hero = undone["combatants"]["hero"]
        assert (hero["hp"], hero["shield"]["condition"]) == (20, "intact")


def test_a_repeated_id_gets_its_present_status_across_a_restart(own_bridge):
    table = skirmish(own_bridge)
    table.player("Player", "hero")
    done = table.gm.do("attack", **hit(defender="ally"), id=1)
    asked = table.gm.do("attack", **hit(), id="1")
    table.gm.do("attack", **hit(), id="behind")
    before = table.state()

    own_bridge.restart()
    gm = table.connect(table.gm_token)
    assert gm.do("attack", **hit(defender="ally"), id=1) == done
    assert gm.do("attack", **hit(), id="1")["prompt"] == asked["prompt"]
    assert gm.do("attack", **hit(), id="behind")["type"] == "queued"
    assert table.state() == before


def test_ctrl_c_stops_it_cleanly_and_the_logs_name_commands_but_no_token(own_bridge):
    table = skirmish(own_bridge)
    player = table.player("Player", "hero")
    table.gm.do("attack", **hit(), id="the-blow")
    table.gm.expect("prompt-odds")
    assert build_opener(ProxyHandler({})).open(f"{own_bridge.address}/health").status == 200

    assert own_bridge.stop() == 0
    lines = [json.loads(line) for line in own_bridge.log().splitlines()]
    assert any((line.get("campaign"), line.get("id")) == (table.id, "the-blow") for line in lines)
    assert lines[-1]["event"] == "stopped"
    stored = b"".join(file.read_bytes() for file in own_bridge.data.iterdir()) + own_bridge.log_file.read_bytes()
    assert player.token.encode() not in stored
    assert table.gm_token.encode() not in stored
    assert own_bridge.host_token not in own_bridge.log()
