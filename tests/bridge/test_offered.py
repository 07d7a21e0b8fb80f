def test_only_the_gm_is_told_which_answers_a_choice_allowed(bridge):
    table = bridge.campaign("d20", sample=True)
    player = table.player("Ann", "brand")
    blow = table.gm.do(
        "attack", attacker="ogre", defender="brand", weapon="club", rolls={"attack": 18}, choices={"splinter": False}
    )
    assert blow["offered"] == {"splinter": [True, False]}
    assert "offered" not in player.expect("resolved")
