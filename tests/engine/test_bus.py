from itertools import permutations

import pytest

from engine import Ruleset
from engine.systems.d20 import DAMAGE_LANDING, HIT
from engine.testing import Fight
from tests.support.fights import refused


def ruleset(name, handler=None, moment=HIT, **order):
    rules = Ruleset(name, system="d20", title=name, summary=name)
    rules.rule("speaks", "It speaks.").on(moment, **order)(
        handler or (lambda blow, table, options: table.say(blow.attacker, "{who} is heard."))
    )
    return rules


def duel(*rulesets):
    table = Fight("d20", {rules: {} for rules in rulesets})
    table.put("a", hp=9)
    table.put("b", hp=9)
    return table


def speakers(table):
    steps = table.attack("a", "b", {"damage": "1d6"}, result="hit", rolls={"damage": 4}).steps
    return [step.rule.removesuffix(".speaks") for step in steps if step.rule.endswith(".speaks")]


@pytest.mark.parametrize("installed", list(permutations(range(3))))
def test_before_and_after_set_the_order_however_rulesets_were_installed(installed):
    rulesets = [ruleset("ant", after=["bee.speaks"]), ruleset("bee"), ruleset("cat", before=["bee", "absent"])]
    assert speakers(duel(*(rulesets[index] for index in installed))) == ["cat", "bee", "ant"]


def test_unordered_rulesets_go_by_id():
    assert speakers(duel(ruleset("bee"), ruleset("ant"))) == ["ant", "bee"]


def test_a_circle_is_refused_by_name():
    with refused(match="(ant|bee).speaks before (ant|bee).speaks"):
        duel(ruleset("ant", before=["bee"]), ruleset("bee", before=["ant"]))


def test_a_moment_that_has_passed_skips_its_later_subscribers():
    absorbs = ruleset("ant", lambda blow, table, options: blow.absorb(9), DAMAGE_LANDING)
    later = ruleset("bee", moment=DAMAGE_LANDING)
    assert (speakers(duel(later)), speakers(duel(absorbs, later))) == (["bee"], [])


def test_a_rule_that_raises_is_named_and_changes_nothing():
    def crash(blow, table, options):
        blow.defender.hp = 1
        raise KeyError

    table = duel(ruleset("ant", crash))
    with refused("failed", rule="ant.speaks"):
        speakers(table)
    assert table["b"].hp == 9


def test_the_test_kit_catches_a_rule_that_keeps_state_outside_the_sheets():
    calls = []

    def count(blow, table, options):
        calls.append(blow)
        blow.defender.hp -= len(calls)

    with pytest.raises(AssertionError, match="outside the sheets"):
        speakers(duel(ruleset("ant", count)))
