from tests.support.skirmish import hit


def moves_to(table):
    entry = table.gm.do("next-turn")
    return entry["turn"]["actor"], entry["round"]


def test_the_order_and_the_round_last_through_removals_undo_and_a_restart(own_bridge):
    table = own_bridge.campaign(combatants=[{"id": who, "hp": 5} for who in ("orc", "12", "hero", "ally")])
    assert [moves_to(table) for _ in range(2)] == [("orc", 1), ("12", 1)]
    removal = table.gm.do("remove", combatant="12")["seq"]
    assert moves_to(table) == ("hero", 1)
    assert table.gm.do("undo", seq=removal)["order"] == ["orc", "12", "hero", "ally"]
    table.gm.do("harm", combatant="ally", amount=5)
    own_bridge.restart()
    table.gm = table.connect(table.gm_token)
    assert [moves_to(table) for _ in range(2)] == [("orc", 2), ("12", 2)]
    assert table.gm.do("end-combat")["round"] == 0


def test_nobody_goes_twice_when_the_actor_is_sent_to_wait_in_an_encounter(table):
    assert [moves_to(table) for _ in range(2)] == [("orc", 1), ("hero", 1)]
    table.gm.do("put", combatant={"id": "hero", "encounter": "Cave"})
    assert [moves_to(table) for _ in range(2)] == [("ally", 1), ("orc", 2)]


def test_initiative_sorts_and_players_are_told_only_the_order_of_those_they_see(table):
    player = table.player("Ann", "hero")
    sorting = table.gm.do("turn-order", initiative={"ally": 17, "orc": 3.5})
    assert (sorting["order"], sorting["initiative"]) == (["ally", "orc", "hero"], {"ally": 17, "orc": 3.5})
    assert table.gm.do("turn-order", order=["hero"])["order"] == ["hero", "ally", "orc"]
    table.gm.do("put", combatant={"id": "orc", "hidden": True})
    welcome = table.connect(player.token).welcome
    assert (welcome["order"], welcome["initiative"]) == (["hero", "ally"], {})
    assert "orc" not in str(player.do("history"))


def test_the_next_turn_leaves_a_players_question_open(table):
    player = table.player("Ann", "hero")
    table.gm.do("attack", **hit(ask_rolls=["attack", "damage"]))
    table.gm.do("next-turn")
    assert player.do("answer", choices={"splinter": False})["injury"] == 6


def test_every_roll_can_be_asked_for_and_each_says_whose_it_was(table):
    prompt = table.gm.do("attack", attacker="orc", defender="hero", choices={"splinter": True}, ask_rolls=["*"])
    asked = [prompt["roll"], table.gm.do("answer", rolls={"attack": 19})["roll"]]
    asked.append(table.gm.do("answer", automatic=True)["roll"])
    rolls = table.gm.do("answer", rolls={"splinter": 2})["rolls"]
    assert (asked, [roll["given"] for roll in rolls]) == (["attack", "damage", "splinter"], [True, False, True])
