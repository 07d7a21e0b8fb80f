from pathlib import Path

from playwright.sync_api import expect

from tests.support.characters import character, saved
from tests.support.console import PHONE

WORKBOOK = Path(__file__).parents[2] / "bridge" / "importers" / "workbooks" / "ford.xlsx"
AS_DROPPED = """(files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
}"""
PRESET = 'system = "d20"\n[rulesets]\nhelms = true\n'


def drop(gm, files, on=None):
    (on or gm.page.get_by_role("main")).dispatch_event(
        "drop", {"dataTransfer": gm.page.evaluate_handle(AS_DROPPED, files)}
    )


def choose(gm, file):
    with gm.page.expect_file_chooser() as chooser:
        gm.press("Import…")
    chooser.value.set_files(file)


def test_the_preview_shows_what_would_change_and_changes_nothing(bridge, as_gm):
    table = bridge.campaign("d20", combatants=[{"id": "orc", "name": "Orc", "hp": 8}])
    gm = as_gm(table)
    drop(gm, {"foes.csv": "Name,HP,AC,Shield,Count,XP\nOrc,14,15,wooden,,10\n<b>Imp,5,12,,2,5\n"})
    for words in ("2 to add, 1 to overwrite", "Overwrites Orc: HP 8 → 14", "Adds <b>Imp 1 and <b>Imp 2", "'XP'"):
        expect(gm.dialog).to_contain_text(words)
    gm.dialog.get_by_label("These scores include the shield").check()
    expect(gm.dialog).to_contain_text("HP 14, AC 14")
    assert table.state()["orc"]["hp"] == 8
    gm.submit("Import")
    expect(gm.page.get_by_role("status").filter(has_text="2 combatants added, 1 combatant updated.")).to_be_visible()
    assert [table.state()["orc"][field] for field in ("hp", "max_hp", "ac")] == [14, 14, 14]
    expect(gm.latest).to_contain_text("joins the table")
    expect(gm.latest).not_to_contain_text("Added:")


def test_a_pasted_stat_line_can_be_mended_and_added_beside_its_namesake(bridge, as_gm):
    table = bridge.campaign("d20", combatants=[{"id": "orc", "name": "Orc", "hp": 8}])
    gm = as_gm(table, PHONE)
    gm.press("Paste…")
    gm.dialog.get_by_label("Text").fill("AC 6 [13], HD 1 (4hp)")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("It has no name")
    gm.dialog.get_by_label("Text").fill("Orc: AC 6 [13], HD 1 (4hp), Att 1 x axe (1d6), THAC0 19 [0]")
    gm.dialog.get_by_label("Add them as new").check()
    expect(gm.dialog).to_contain_text("Adds Orc 1.")
    assert not gm.scrolls_sideways()
    gm.submit("Import")
    assert {who: sheet["hp"] for who, sheet in table.state().items()} == {"orc": 8, "orc-1": 4}


def test_each_dropped_file_has_its_own_result(bridge, as_gm):
    gm = as_gm(bridge.campaign("d20"))
    files = {"a.csv": "", "b.toml": PRESET, "c.csv": "Name,HP\nA,x\nB,y\n", "d.csv": "Name,HP\nWolf,9\n"}
    drop(gm, files)
    expect(gm.panel("d.csv")).to_contain_text("1 to add")
    gm.press("Import", gm.dialog)
    expect(gm.panel("d.csv")).to_contain_text("Imported.")
    expect(gm.panel("a.csv")).to_contain_text("The file is empty.")
    expect(gm.panel("b.toml")).to_contain_text("This is a preset")
    expect(gm.panel("c.csv").get_by_role("alert").last).to_contain_text("Row 3 ('B')")


def test_a_preview_is_corrected_and_two_files_that_share_a_name_both_arrive(bridge, as_gm):
    table = bridge.campaign("d20")
    gm = as_gm(table)
    blocks = "Orc: AC 6, HD 1, Att 2 × axe (1d6 + rust)\nOoze: AC 8, HD: lots, D 1-4\nRat: AC 9, HD: few, D 1-2\n"
    drop(gm, {"a.txt": blocks})
    expect(gm.dialog).to_contain_text("1 to add, 2 to correct or skip")
    expect(gm.dialog).to_contain_text("Left out: axe: + rust")
    drop(gm, {"b.csv": "Name,HP\nOrc,20\n"}, on=gm.dialog)
    expect(gm.panel("b.csv")).to_contain_text("Adds Orc 1.")
    gm.dialog.get_by_label("They join").select_option("A prepared encounter")
    gm.dialog.get_by_label("Encounter", exact=True).fill("Cave")
    gm.dialog.get_by_role("listitem", name="Rat").get_by_role("button", name="Skip").click()
    gm.dialog.get_by_role("listitem", name="Ooze").get_by_label("HP").press_sequentially("30")
    expect(gm.panel("a.txt")).to_contain_text("2 to add, 1 skipped")
    gm.submit("Import")
    assert {who: (sheet["hp"], sheet["encounter"]) for who, sheet in table.state().items()} == {
        "orc": (4, "Cave"),
        "ooze": (30, "Cave"),
        "orc-1": (20, "Cave"),
    }


def test_a_preset_dropped_on_the_rules_is_loaded(bridge, as_gm):
    gm = as_gm(bridge.campaign("d20"))
    gm.tab("Rules")
    expect(gm.page.locator(".campaign")).to_have_attribute("data-tab", "rules")
    drop(gm, {"helms.toml": PRESET})
    expect(gm.page.get_by_text("Preset loaded.")).to_be_visible()


def test_a_chosen_workbook_imports(bridge, as_gm):
    gm = as_gm(bridge.campaign("d20"))
    choose(gm, WORKBOOK)
    expect(gm.dialog).to_contain_text("3 to add")
    gm.submit("Import")
    expect(gm.card("Björn")).to_contain_text("14/14")


def test_a_character_with_a_big_portrait_imports(bridge, as_gm):
    gm = as_gm(bridge.campaign("gurps4"))
    hild = saved(character(profile={"name": "Hild", "portrait": "QUJD" * 1_700_000}))
    choose(gm, {"name": "hild.gcs", "mimeType": "application/json", "buffer": hild})
    expect(gm.dialog).to_contain_text("1 to add")
    gm.submit("Import")
    expect(gm.card("Hild")).to_contain_text("14/14")
