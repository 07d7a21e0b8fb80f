from shieldwall_brace import rules

from engine.testing import Fight


def test_bracing_halves_one_blow_a_fight():
    fight = Fight("d20", {rules: {"uses": 1}})
    fight.put("orc", hp=5, weapons=[{"name": "axe", "damage": "1d6"}])
    fight.put("brand", hp=30, shield={})

    def injury():
        return fight.attack("orc", "brand", rolls={"attack": 15, "damage": 6}, choices={"brace": True}).injury

    assert [injury(), injury()] == [3, 6]
    fight.end_combat()
    assert injury() == 3
