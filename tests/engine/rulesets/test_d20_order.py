"""The `d20` rulesets together."""

from tests.support.fights import fight

EVERYTHING = ["helms", "sacrifice", "shield-absorb", "shield-hardness", "splinter-chance"]
ROLLS = {"helm-critical": 1, "absorb": 6, "splinter": 6, "helm-save": 6, "sacrifice": 1}


def strike(damage, result="hit", hp=1, material="wood", **choices):
    brand = {"hp": hp, "fighter": True, "helm": {}, "shield": {"hardness": 0, "material": material, "raised": True}}
    table = fight("d20", EVERYTHING, {"criticals": "double-dice"}, orc={"hp": 5}, brand=brand)
    choices = {"sacrifice": "none", "shield-block": True, "splinter": True, **choices}
    return table.attack(
        "orc", "brand", {"damage": "1d8"}, result=result, rolls={**ROLLS, "damage": damage}, choices=choices
    )


def test_the_rules_meet_a_hit_in_the_stated_order():
    blow = strike(1, "critical")
    assert list(dict.fromkeys(step.rule for step in blow.steps)) == [
        "d20.attack",
        "helms.critical",
        "d20.damage",
        "shield-absorb.one-point",
        "shield-hardness.block",
        "splinter-chance.splinter",
        "helms.save",
    ]
    assert list(blow.questions) == ["sacrifice", "shield-block", "splinter"]


def test_a_shield_that_a_sacrifice_destroyed_takes_no_further_part():
    blow = strike(7, sacrifice="shield")
    assert (blow.injury, list(blow.questions), list(blow.rolls)) == (7, ["sacrifice"], ["damage", "helm-save"])


def test_nothing_more_is_rolled_once_no_damage_is_left():
    assert list(strike(1, sacrifice="helm").rolls) == ["damage", "sacrifice"]
