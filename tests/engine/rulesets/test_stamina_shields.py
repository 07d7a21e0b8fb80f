import pytest

from tests.support.fights import fight, refused

AXE = {"attack": "3d20", "damage": "2d8"}


def duel(size="heavy", skill=7, stamina=12, options=None, **shield):
    sheet = {"hp": 20, "defence": "2d6", "stamina": stamina, "shield_skills": {size: skill}}
    sheet["shield"] = {"size": size, **shield}
    return fight("opposed", {"stamina-shields": options or {}}, raider=sheet, maren=sheet)


def strike(table, attack, **choices):
    rolls = {"attack": attack, "defence": 7, "shield": 4, "damage": 9}
    return table.attack("raider", "maren", AXE, rolls=rolls, choices=choices)


@pytest.mark.parametrize(
    ("size", "sides", "drains"),
    [("light", 4, (5, 3, 0, 0)), ("heavy", 6, (10, 7, 5, 0)), ("tower", 8, (20, 15, 10, 5))],
)
@pytest.mark.parametrize(("skill", "row"), [(1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (15, 3), (16, 4), (19, 4)])
def test_skill_and_size_set_the_dice_and_the_drain(size, sides, drains, skill, row):
    one_to_spare = drains[row - 1] + 1
    blow = strike(duel(size, skill, one_to_spare), 12)
    assert (blow.rolls["shield"].dice, blow.outcome) == (f"{row}d{sides}", "defended")
    assert strike(duel(size, skill, one_to_spare - 1), 12).outcome == "hit"


def test_the_defence_goes_back_to_the_tabletop_with_the_shield_and_stamina_in_it():
    defence = strike(duel(), 13).rolls["defence"]
    assert (defence.natural, defence.total) == (7, 13)
    assert [(one.rule, one.value) for one in defence.modifiers] == [
        ("stamina-shields.dice", 4),
        ("stamina-shields.spend", 2),
    ]


def test_an_untrained_shield_gives_nothing_and_drains_as_at_skill_one():
    table = duel(skill=0)
    blow = strike(table, 8)
    assert (blow.outcome, "shield" in blow.rolls, "stamina-shields.training" in blow.cites) == ("hit", False, True)
    assert table["maren"].notes == ["The shield drains 10 stamina, which leaves 2 to use."]
    assert not any("skill" in step.text for step in blow.party_steps)


@pytest.mark.parametrize(
    ("stamina", "attack", "outcome", "left"),
    [
        (12, 11, "defended", 12),
        (12, 16, "defended", 7),
        (12, 17, "hit", 12),
        (40, 18, "defended", 33),
        (40, 19, "hit", 40),
    ],
)
def test_left_to_itself_it_spends_the_least_that_skill_and_usable_stamina_allow(stamina, attack, outcome, left):
    table = duel(stamina=stamina)
    blow = strike(table, attack)
    assert (blow.outcome, table["maren"].stamina, "spend" in blow.questions) == (outcome, left, left < stamina)


def test_the_bearer_is_told_when_the_drain_is_what_stops_the_spending():
    assert "stamina-shields.drain" in strike(duel(), 17).cites


@pytest.mark.parametrize(("points", "outcome"), [(0, "hit"), (2, "hit"), (3, "defended"), (5, "defended")])
def test_the_bearer_may_spend_any_amount_up_to_the_limit(points, outcome):
    table = duel()
    assert (strike(table, 14, spend=points).outcome, table["maren"].stamina) == (outcome, 12 - points)


def test_spending_past_the_limit_is_refused():
    with refused(rule="stamina-shields.spend"):
        strike(duel(), 14, spend=6)


@pytest.mark.parametrize("action", ["equip", "ready"])
def test_equipping_needs_the_drain_in_hand_by_either_name(action):
    with refused(rule="stamina-shields.equip"):
        duel(stamina=6, carry="stowed").act("maren", action)
    table = duel(stamina=7, carry="stowed")
    table.act("maren", action)
    assert (table["maren"].shield.carry, table["maren"].stamina) == ("ready", 7)


@pytest.mark.parametrize(("action", "carry"), [("unequip", "stowed"), ("knock-away", "dropped")])
def test_removing_the_shield_ends_dice_and_drain_at_once(action, carry):
    table = duel()
    table.act("maren", action)
    assert (table["maren"].shield.carry, table["maren"].notes, strike(table, 8).outcome) == (carry, [], "hit")


def test_a_tower_shield_needs_the_gms_consent():
    table = duel("tower", stamina=30, carry="stowed")
    with refused(rule="stamina-shields.tower"):
        table.act("maren", "equip", by_gm=False)
    table.put("maren", tower_consent=True)
    table.act("maren", "equip", by_gm=False)
    table.act("raider", "equip")
    assert table["maren"].shield.carry == table["raider"].shield.carry == "ready"


def test_the_gm_sets_a_tower_shields_penalties():
    table = duel("tower", options={"tower_attack_penalty": 2, "tower_move_penalty": 3})
    assert strike(table, 13).rolls["attack"].total == 11
    assert "Tower shield: -3 to move." in table["raider"].notes
