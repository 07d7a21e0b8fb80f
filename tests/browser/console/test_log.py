from playwright.sync_api import expect


def hit_brand(table, damage):
    rolls = {"attack": 15, "damage": damage}
    table.gm.do("attack", attacker="ogre", defender="brand", weapon="club", rolls=rolls, choices={"splinter": False})


def test_undo_puts_things_back_and_stays_marked_after_a_reload(ford, as_gm):
    hit_brand(ford, 5)
    gm = as_gm(ford)
    gm.press("Undo", gm.latest)
    expect(gm.card("Brand")).to_contain_text("8/8")
    gm.page.reload()
    expect(gm.entries.nth(1)).to_contain_text("undone")
    expect(gm.entries.nth(1).get_by_role("button", name="Undo")).to_have_count(0)


def test_undo_asks_before_taking_later_entries_with_it(ford, as_gm):
    hit_brand(ford, 5)
    ford.gm.do("harm", combatant="brand", amount=1)
    gm = as_gm(ford)
    gm.press("Undo", gm.entries.nth(1))
    expect(gm.dialog).to_contain_text("Brand is harmed")
    gm.submit("Cancel")
    assert ford.state()["brand"]["hp"] == 2
    gm.press("Undo", gm.entries.nth(1))
    gm.submit("Undo them all")
    expect(gm.card("Brand")).to_contain_text("8/8")


def test_redo_corrects_a_roll_and_then_a_choice(ford, as_gm):
    hit_brand(ford, 5)
    gm = as_gm(ford)
    gm.press("Redo with…", gm.latest)
    gm.dialog.get_by_label("Damage roll").fill("9")
    gm.press("Redo")
    expect(gm.error_beside("Damage roll")).to_contain_text("1d6+2 gives 3 to 8")
    gm.dialog.get_by_label("Damage roll").fill("3")
    gm.submit("Redo")
    expect(gm.card("Brand")).to_contain_text("5/8")

    gm.press("Redo with…", gm.latest)
    gm.dialog.get_by_label("Splinter").select_option("Yes")
    gm.submit("Redo")
    expect(gm.card("Brand")).to_contain_text("Wooden shield, destroyed")
    expect(gm.card("Brand")).to_contain_text("8/8")


def test_a_step_explains_its_rule(ford, as_gm):
    hit_brand(ford, 5)
    gm = as_gm(ford)
    gm.press("Rule: Attack")
    expect(gm.dialog).to_contain_text("add the attack bonus")


def test_a_long_log_is_read_a_page_at_a_time(ford, as_gm):
    for _ in range(60):
        last = ford.gm.do("harm", combatant="ogre", amount=1)["seq"]
    gm = as_gm(ford)
    expect(gm.entries).to_have_count(40)
    gm.press("Show earlier")
    expect(gm.entries).to_have_count(last)
    expect(gm.page.get_by_role("button", name="Show earlier")).to_be_hidden()
