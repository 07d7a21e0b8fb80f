"""A faulty plug-in harms nobody else."""

import json
from pathlib import Path

import pytest

from tests.support.hardship import until, with_limits
from tests.support.plugins import with_rulesets
from tests.support.server import Bridge, shieldwall
from tests.support.skirmish import HERO, ORC, hit

FAULTS = Path(__file__).parent / "homebrew" / "faults.py"
IN_A_BLOW = [
    "typo-in-a-step",
    "unclosed-brace",
    "typo-in-a-label",
    "typo-in-a-refusal",
    "step-about-an-id",
    "label-that-is-a-number",
    "answer-that-cannot-be-sent",
    "automatic-answer-not-on-offer",
    "text-for-hit-points",
    "new-id",
    "half-a-point",
    "unknown-condition",
    "location-that-is-no-text",
    "number-for-a-note",
    "blabs-an-attribute",
    "modifier-with-no-label",
    "modifier-that-is-a-number",
    "quits",
]


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return with_rulesets(tmp_path_factory.mktemp("faults"), FAULTS)


@pytest.fixture(scope="module")
def bridge(tmp_path_factory, env):
    with Bridge(tmp_path_factory.mktemp("bridge"), env=env) as running:
        yield running


def playing(bridge, *rulesets, seconds=0):
    cast = [ORC, HERO | {"party": True}]
    return bridge.campaign("d20", dict.fromkeys(rulesets, True), {"prompt_seconds": seconds}, cast)


@pytest.mark.parametrize("fault", IN_A_BLOW)
def test_it_fails_one_command_and_names_the_rule_while_another_campaign_plays_on(bridge, fault):
    table, other = playing(bridge, fault), playing(bridge)
    before = table.state()
    sent = [(table.gm.post("attack", **hit(6)), other.gm.post("attack", **hit(1))) for _ in range(10)]
    failures = [table.gm.answer_to(ours) for ours, _ in sent]
    assert {(failure.get("code"), failure.get("rule")) for failure in failures} == {("failed", f"{fault}.slip")}
    assert {other.gm.answer_to(theirs)["type"] for _, theirs in sent} == {"resolved"}
    assert table.state() == before
    table.gm.do("configure", rulesets={fault: False})
    assert table.gm.do("attack", **hit(6))["injury"] == 6


def test_a_typo_at_the_start_of_a_turn_fails_that_turn(bridge):
    failure = playing(bridge, "typo-in-a-turn").gm.send("turn", actor="hero")
    assert (failure["code"], failure["rule"]) == ("failed", "typo-in-a-turn.slip")


def test_a_typo_after_a_prompt_leaves_the_prompt_open_to_another_answer(bridge):
    table = playing(bridge, "typo-after-a-prompt")
    player = table.player("Ann", "hero")
    prompt = table.gm.do("attack", **hit(6))["prompt"]
    failure = player.send("answer", prompt=prompt, choices={"typo-after-a-prompt": True})
    assert (failure["rule"], "homebrew.py" in failure["message"]) == ("typo-after-a-prompt.slip", False)
    assert player.do("answer", prompt=prompt, choices={"typo-after-a-prompt": False})["injury"] == 6


def test_a_typo_in_the_automatic_answer_calls_the_attack_off_when_time_runs_out(bridge):
    gm = playing(bridge, "typo-after-a-prompt", seconds=1).gm
    gm.do("attack", **hit(6))
    bridge.skip(1)
    assert "typo-after-a-prompt.slip" in gm.expect("changed", kind="cancel")["steps"][-1]["text"]


def test_odds_name_the_rule_too(bridge):
    failure = playing(bridge, "quits").gm.send("odds", **hit(6))
    assert (failure["code"], failure["rule"]) == ("failed", "quits.slip")


def test_the_gm_the_log_and_run_are_given_the_message_and_the_line(tmp_path, env):
    line = 1 + next(index for index, text in enumerate(FAULTS.read_text().splitlines()) if "{damgae}." in text)
    scenario = {"system": "d20", "rulesets": {"typo-in-a-step": True}, "combatants": [ORC, HERO]}
    (tmp_path / "fight.json").write_text(json.dumps(scenario | {"commands": [{"type": "attack", **hit(6)}]}))
    ran = shieldwall("run", tmp_path / "fight.json", env=env)
    with Bridge(tmp_path, env=env) as bridge:
        failure = playing(bridge, "typo-in-a-step").gm.send("attack", **hit(6))
        bridge.stop()
    for told in (failure["message"], bridge.log(), " ".join((ran.stdout + ran.stderr).split())):
        assert all(words in told for words in ("typo-in-a-step.slip", "damgae", "homebrew.py", f", line {line}")), told


def test_any_value_in_a_step_is_secret_unless_it_is_known_to_be_public(bridge):
    table = playing(bridge, "blabs")
    player = table.player("Ann", "hero")
    assert "[731, 13]" in json.dumps(table.gm.do("attack", **hit(6))["steps"])
    assert {"rule": "blabs.slip", "text": "Orc has ? ? ? ? ?."} in player.expect("resolved")["steps"]


@pytest.mark.parametrize(
    ("rulesets", "name"), [(["copycat", "shield-hardness"], "'shield-block'"), (["usurper"], "'stow'")]
)
def test_a_clash_of_names_is_reported_and_cannot_be_switched_on(bridge, rulesets, name):
    gm = playing(bridge).gm
    refusal = gm.send("configure", rulesets=dict.fromkeys(rulesets, True))
    assert (refusal["code"], name in refusal["message"]) == ("illegal", True)
    assert any(rulesets[0] in notice and name in notice for notice in gm.welcome["notices"])


def test_an_order_that_names_no_rule_of_an_installed_ruleset_is_reported_and_ignored(bridge):
    gm = playing(bridge, "misordered").gm
    (notice,) = [notice for notice in gm.welcome["notices"] if "misordered.slip" in notice]
    assert ("helms.svae" in notice, "helms.save" in notice) == (True, True)
    assert gm.do("attack", **hit(6))["injury"] == 5


def test_an_order_that_goes_round_in_a_circle_is_refused(bridge):
    refusal = playing(bridge).gm.send("configure", rulesets={"circular": True, "splinter-classic": True})
    assert (refusal["code"], "circular.slip" in refusal["message"]) == ("illegal", True)


def test_a_rule_that_loops_fails_its_own_command_and_play_goes_on(tmp_path):
    with Bridge(tmp_path, env=with_rulesets(tmp_path, FAULTS) | with_limits(tmp_path, RULE_SECONDS=0.5)) as bridge:
        table, other = playing(bridge, "loops"), playing(bridge)
        stuck = table.gm.post("attack", **hit(6))
        until(lambda: "looping" in bridge.log())
        assert other.gm.do("attack", **hit(6))["injury"] == 6
        failure = table.gm.answer_to(stuck)
        assert (failure["code"], failure["rule"], "still running" in failure["message"]) == (
            "failed",
            "loops.slip",
            True,
        )
        assert table.gm.do("harm", combatant="hero", amount=3)["combatants"]["hero"]["hp"] == 17
        assert "still running" in table.gm.send("odds", **hit(6))["message"]


def test_ctrl_c_stops_a_bridge_whose_rule_loops_and_nothing_is_lost(tmp_path):
    env = with_rulesets(tmp_path, FAULTS)
    with Bridge(tmp_path, env=env | with_limits(tmp_path, STUCK_SECONDS=0.001, RULE_SECONDS=600)) as bridge:
        table = playing(bridge, "loops")
        table.gm.do("harm", combatant="hero", amount=3)
        table.gm.post("attack", **hit(6))
        until(lambda: "looping" in bridge.log())
        bridge.stop()
        assert "in loops" in bridge.log()
        bridge.start()
        assert table.state()["hero"]["hp"] == 17
