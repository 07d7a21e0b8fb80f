"""Stat blocks in each book's style. The monsters are made up."""

import re
import textwrap

import pytest

from bridge.importers import plain_book, read_combatants
from schemas.errors import Invalid

BLOCKS = {
    "ose": """\
### Crypt Gnawer
Grey things that wait in tombs.

| Armour Class | 6 [13] |
| --- | --- |
| Hit Dice | 2* (9hp) |
| Attacks | [2 × claw (1d3 + paralysis), 1 × bite (1d4 + 1)] or breath |
| THAC0 | 18 [+1] |
| Saving Throws | D12 W13 P14 B15 S16 (2) |
| Morale | 9 |

* **Elders:** One in twenty is an elder, who saves as: D10 W11 P12 B13 S14 (4).
""",
    "module": "Gate guards (2): AC 6, HD 1, hp 4 each, #AT 1, D 1-10+2, Save NM, ML 7. Each has a spear and shield.",
    "basic fantasy": """\
Barrow Ox
Armor Class: 17
Hit Dice: 12 (+10)
No. of Attacks: 2 hooves, 1 gore or 1 breath
Damage: 1d4 hoof, 3d6 gore, 4d6 breath
Save As: Fighter: 12
""",
    "labyrinth lord": """\
Moss Bear
No. Enc.: 1d3 (1d6)
Armor Class: 6
Hit Dice: 4
Attacks: 3 (2 claws, bite)
Damage: 1d4/1d4/1d8
Save: F2
""",
    "swords & wizardry": "Hill Scout: HD 2; AC 7[12]; Atk hunting bow x2 (1d6+1) or hatchet (1d6); Save 16; CL/XP 2/30",
    "ad&d": """\
Fen Troll
CLIMATE/TERRAIN: Marsh
INTELLIGENCE: Low (7)
ARMOR CLASS: 4
HIT DICE: 5+2
THAC0: 15
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 1-4/1-4/2-12
SPECIAL DEFENSES: Regeneration
""",
    "osric": """\
REED LURKER
FREQUENCY Rare
ARMOUR CLASS 2 [18]
HIT DICE 3
MELEE ATTACKS 2 fins (1d6 blunt) and 1 bite (2d4)
""",
    "shadowdark": """\
Toll Knifer
AC 14 (leather + shield), HP 21, ATK 2 stiletto (close/near) +6 (2d4 + toxin) or 1 sling (far) -1 (1d4), MV near, \
S +1 D +3 C +1 I +0 W +1 Ch +0, AL C, LV 5

Toxin: DC 12 CON or paralyzed 1d4 rounds.
""",
    "dcc": "Ditch Robber: Init +2; Atk hanger +2 melee (1d6+1) or thrown hatchet +3 missile fire (1d6); AC 14; HD 2d8;"
    " MV 30'; Act 2d20; SV Fort +1, Ref +2, Will +0; AL C.",
    "5e": """\
Cinder Drake
Large dragon, unaligned
Armor Class 16
Hit Points 60 (8d10 + 16)
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 14 (+2) 6 (−2) 10 (+0) 8 (−1)
Saving Throws Dex +3, Con +4
Actions
Multiattack. The drake makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 9 (1d10 + 4) piercing damage and 3 (1d6) fire damage
Claw (Upright Form Only). Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 12 (1d6 + 2) slashing damage.
Cinder Breath (Recharge 5-6). Each creature in a 30-foot cone must make a DC 13 Dexterity saving throw, taking 14 \
(4d6) fire damage on a failed save, or half as much damage on a successful one.
""",
    "5e revised": """\
### Salt Crone

_Medium Fey (Lesser Coven),_
_Typically Neutral Evil_

**AC** 15 **Initiative** +1 (11) <br>
**HP** 19 (3d8 + 6) <br>

#### Traits

**_Ghost Lamp._** She never puts it down.
The lamp has AC 13, HP 12, and Resistance to Fire.

#### Actions

**_Multiattack._** The crone makes two attacks, using Rake or Spit in any combination.

**_Rake._** _Melee Attack Roll:_ +4, reach 5 ft. _Hit:_ 6 (1d8 + 2) Slashing damage. \
_Constitution Saving Throw:_ DC 11. _Failure:_ The target has the Paralyzed condition until the end of its next turn.
""",
}
PARALYSIS = {"condition": "paralysed", "save": "paralysis"}
FIGURES = {
    "ose": ("Crypt Gnawer", 9, 13, 1, "claw 1d3, claw 1d3, bite 1d4+1"),
    "module": ("Gate guards 1", 4, 12, 0, "spear 1-10+2"),
    "basic fantasy": ("Barrow Ox", 54, 17, 10, "hoof 1d4, hoof 1d4, gore 3d6"),
    "labyrinth lord": ("Moss Bear", 18, 13, 3, "claw 1d4, claw 1d4, bite 1d8"),
    "swords & wizardry": ("Hill Scout", 9, 12, 2, "hunting bow 1d6+1, hunting bow 1d6+1"),
    "ad&d": ("Fen Troll", 24, 15, 4, "weapon 1-4, weapon 1-4, weapon #2 2-12"),
    "osric": ("REED LURKER", 13, 18, 2, "fin 1d6, fin 1d6, bite 2d4"),
    "shadowdark": ("Toll Knifer", 21, 12, 6, "stiletto 2d4, stiletto 2d4"),
    "dcc": ("Ditch Robber", 9, 14, 2, "hanger 1d6+1, hanger 1d6+1"),
    "5e": ("Cinder Drake", 60, 16, 6, "Bite 1d10+1d6+4, Claw 1d6+2, Claw 1d6+2"),
    "5e revised": ("Salt Crone", 19, 15, 4, "Rake 1d8+2, Rake 1d8+2"),
}
GURPS = """\
Bog Strangler
ST: 14 HP: 16 Speed: 6.25
DX: 12 Will: 11 Move: 6
IQ: 8 Per: 12
HT: 12 FP: 12 SM: 0
Dodge: 9 Parry: 10 DR: 2
Claw (14): 1d+1 cutting. Reach C.
Glaive (13): 2d+3 cutting or 1d+3 impaling. Reach 1-3.
Grapple (12): No damage, but it holds on.
Traits: Hard to Kill 2; Injury Tolerance (No Brain; No Neck; Unliving); Night Vision 5; Regeneration (Fast).
"""


def read(text, system="d20", **options):
    return read_combatants("pasted.txt", text, plain_book(system), **options)


def one(text):
    return read(text).combatants[0]


def figures(sheet):
    damage = {weapon["name"]: weapon["damage"] for weapon in sheet["weapons"]}
    routine = ", ".join(f"{name} {damage[name]}" for name in sheet.get("routine") or [*damage][:1])
    return sheet["name"], sheet["hp"], sheet["ac"], sheet["attack_bonus"], routine


def weapon(style, name):
    return next(weapon for weapon in one(BLOCKS[style])["weapons"] if weapon["name"] == name)


@pytest.mark.parametrize("style", BLOCKS)
def test_each_books_style(style):
    assert figures(one(BLOCKS[style])) == FIGURES[style]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("order", [1, -1])
def test_blocks_from_several_books_are_told_apart(gap, order):
    entries = read(gap.join(block.strip() for block in [*BLOCKS.values()][::order])).entries
    assert [figures(entry.sheets[0]) for entry in entries] == [*FIGURES.values()][::order]


@pytest.mark.parametrize("style", ["module", "swords & wizardry", "shadowdark", "dcc", "5e", "basic fantasy"])
def test_a_page_may_wrap_a_block_anywhere(style):
    for width in range(28, 90):
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in BLOCKS[style].splitlines())
        assert one("\n".join(lines)) == one(BLOCKS[style]), width


@pytest.mark.parametrize("style", [*BLOCKS, "gurps"])
def test_every_word_is_read_or_listed(style):
    """Wherever a strange word or strange dice are put, the preview shows them, or the block is refused."""
    text, system = (GURPS, "gurps4") if style == "gurps" else (BLOCKS[style], "d20")
    for gap in re.finditer(r"\s+|$", text):
        for stranger in ("zyx", "7d97"):
            try:
                imported = read(f"{text[: gap.start()]} {stranger}{text[gap.start() :]}", system, try_each=False)
            except Invalid:
                continue
            drafts = [entry.draft for entry in imported.entries]
            shown = str([(draft.sheet, [*draft.left_out], draft.unused, draft.assumptions) for draft in drafts])
            assert stranger in shown, f"{text[max(0, gap.start() - 30) : gap.start()]} {stranger}"


def test_what_attacks_do_besides_damage():
    assert weapon("ose", "claw") == {"name": "claw", "damage": "1d3", "inflicts": PARALYSIS, "natural": True}
    assert "inflicts" not in weapon("ose", "bite")
    assert weapon("shadowdark", "stiletto")["inflicts"] == {"condition": "paralysed", "rounds": 2, "dc": 12}
    assert weapon("5e revised", "Rake")["inflicts"] == {"condition": "paralysed", "rounds": 1, "dc": 11}
    breath = {"damage": "4d6", "kind": "breath", "save": "half"}
    assert weapon("basic fantasy", "breath") == {"name": "breath", "targets": 2, **breath}
    assert weapon("5e", "Cinder Breath") == {"name": "Cinder Breath", "targets": 3, "recharge": 5, "dc": 13, **breath}


def test_an_attack_keeps_its_own_bonus():
    own = [weapon("5e", "Claw"), weapon("dcc", "thrown hatchet"), weapon("shadowdark", "sling")]
    assert [(one["attack_bonus"], one.get("mode")) for one in own] == [(4, None), (3, "missile"), (-1, "missile")]


def test_saves_initiative_and_shields():
    sheets = {style: one(block) for style, block in BLOCKS.items()}
    breath = {"ose": 15, "module": 17, "basic fantasy": 12, "labyrinth lord": 15, "swords & wizardry": 16}
    assert {style: sheets[style]["saves"]["breath"] for style in breath} == breath
    bonuses = {"5e": (1, 3), "dcc": (2, 2), "shadowdark": (3, 3)}
    assert {style: (sheets[style]["initiative_bonus"], sheets[style]["save_bonus"]) for style in bonuses} == bonuses
    assert {style: sheet["shield"]["ac"] for style, sheet in sheets.items() if "shield" in sheet} == {
        "module": 1,
        "shadowdark": 2,
    }


def test_what_is_not_played_is_named_in_its_own_words():
    assert one(BLOCKS["ose"])["left_out"] == ["breath, which has no dice", "Elders"]
    assert one(BLOCKS["ad&d"])["left_out"] == ["Regeneration"]
    assert "12 is not the average of 1d6+2. The dice are used." in read(BLOCKS["5e"]).assumptions


@pytest.mark.parametrize(
    ("attacks", "damage", "routine", "left_out"),
    [
        ("1 bite", "1 + venom", "bite 1", ["bite: + venom"]),
        ("1 tongue, 1 bite", "tongue hold, 2d4 bite", "bite 2d4", ["1 tongue (tongue hold)"]),
        ("1 bite", "1d4 + 1d4/round", "bite 1d4", ["bite: + 1d4/round"]),
        ("1 bite, 1 sting or 2 talons, 1 sting", "2d8 bite, 1d6 sting, 1d10 talon", "bite 2d8, sting 1d6", None),
        ("2 claws/1 bite or 1 weapon", "1d4/1d4/2d4", "claw 1d4, claw 1d4, bite 2d4", ["1 weapon"]),
        ("2 claws (1d3) 1 beak (2d4)", "", "claw 1d3, claw 1d3, beak 2d4", None),
        ("1 fist (1d8 blunt plus 2d6 fire)", "", "fist 1d8+2d6", None),
        ("2", "1-6", "weapon 1-6, weapon 1-6", None),
        ("3 (1d8/1d8/3d10)", "", "weapon 1d8, weapon 1d8, weapon #2 3d10", None),
        ("1 × talons or beak (1d2)", "", "talons or beak 1d2", None),
        ("+1 longsword (1d8+1)", "", "+1 longsword 1d8+1", None),
        ("1 jaw (1d6) or 1d4 sparks", "", "jaw 1d6", ["1d4 sparks"]),
    ],
)
def test_lists_of_attacks(attacks, damage, routine, left_out):
    sheet = one(f"Thing\nAC: 5\nHD: 1\nAttacks: {attacks}\n" + (damage and f"Damage: {damage}"))
    assert (figures(sheet)[-1], sheet.get("left_out")) == (routine, left_out)


@pytest.mark.parametrize(
    ("words", "routine"),
    [
        ("It makes two claw attacks and one bite attack.", "Claw Claw Bite"),
        ("It can use its Howl. It then makes two attacks: one with its bite and one with its claws.", "Bite Claw"),
        ("It makes three melee attacks or two ranged attacks.", "Bite Bite Bite"),
        ("It makes two attacks, only one of which can be a bite attack.", "Bite Claw"),
        ("It makes one Bite attack and two other attacks, using Claw or Bite in any combination.", "Bite Claw Claw"),
        ("It makes as many bite attacks as it has heads.", ""),
    ],
)
def test_multiattack(words, routine):
    sheet = one(re.sub(r"(?<=Multiattack\. ).*", words, BLOCKS["5e"]))
    assert (sheet.get("routine", []), "Multiattack" in sheet.get("left_out", [])) == (routine.split(), not routine)


@pytest.mark.parametrize(
    ("printed", "hp"), [("4 / 6 / 10 (18 / 27 / 45hp)", 18), ("4 to 9 (7hp per HD)", 28), ("4-9", 18)]
)
def test_of_a_choice_of_hit_dice_the_first_is_taken_aloud(printed, hp):
    imported = read(f"Eel\nArmour Class 6 [13]\nHit Dice {printed}\n")
    assert (imported.combatants[0]["hp"], printed in imported.left_out[0]) == (hp, True)


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        (
            "In the corner lurk 2 rats (AC 7, HD 1/2, hp 2 each, D 1-3). With them is a wererat (AC 7, HD 3, D 1-4).",
            [("rats 1", 2, 12), ("rats 2", 2, 12), ("wererat", 13, 12)],
        ),
        ("Imp (1) [AL C, MV 60' (20'), AC 7, HD 1d4 hp, #AT 1, DG 1d4, SV 0 human, ML 6]", [("Imp", 2, 12)]),
        ("2 Men: AC 12, HD 2, Dam 1d8, Ml 7 HP 9 ☐☐☐☐☐ ☐☐☐☐ 3 ☐☐☐", [("Men 1", 9, 12), ("Men 2", 3, 12)]),
        ("Hound\nArmor Class: 7 No. Appearing: 2-12\nHit Dice: 2 + 2* Save As: Fighter: 1", [("Hound", 11, 12)]),
        ("Imp\nSmall Fiend, Evil\nArmor Class\n15\nHit Points\n7 (2d6)\nSpeed\n30 ft.", [("Imp", 7, 15)]),
        ("Mire Imp Small fiend, evil Armor Class 15 Hit Points 7 (2d6) Speed 30 ft.", [("Mire Imp", 7, 15)]),
        ("Crab\nARMOUR CLASS Usually 7 [13]\nHIT DICE 10 (body); 15hp (each leg)", [("Crab", 45, 13)]),
        ("Treasure Hunter: AC 6, HD 1", [("Treasure Hunter", 4, 13)]),
    ],
)
def test_other_layouts(text, monsters):
    assert [(one["name"], one["hp"], one["ac"]) for one in read(text).combatants] == monsters


@pytest.mark.parametrize("name", ["AL-MI’RAJ", "Al-mi'raj", "Gear Golem", "ATTACK DOG", "Treasure Mimic", "Mr Bones"])
@pytest.mark.parametrize("first", ["FREQUENCY Rare\n", "Frequency Rare\n", "Alignment Neutral\n", ""])
def test_a_name_may_begin_with_the_word_of_a_label(name, first):
    block = f"{first}ARMOUR CLASS 7 [13]\nHIT DICE 1\nMELEE ATTACKS 1 horn (1d4)\n"
    text = f"Orc\n{block}Orcs are nasty.\nLanguages\nThey speak their own and no other.\n{name}\n{block}"
    assert [sheet["name"] for sheet in read(text).combatants] == ["Orc", name]


def test_two_monsters_side_by_side_are_known_by_the_values_that_they_share():
    with pytest.raises(Invalid, match="several monsters"):
        read("MOTH\nPALE DUSKY\nSIZE Small Small\nARMOUR CLASS 8, see below 8, see below\nHIT DICE 1d2 hp 1d4 hp\n")


def test_a_gurps_character_in_running_text():
    text = "Guard\nST 11 [10]; DX 11 [20]; IQ 10; HT 11.\nDamage 1d-1/1d+1; HP 12; Dodge 8.\nTraits: DR 1; Luck."
    (sheet,) = read(text, "gurps4").combatants
    assert [sheet.get(field) for field in ("st", "hp", "dr", "weapons", "left_out")] == [11, 12, 1, None, ["Luck"]]


def test_monsters_side_by_side_are_read_only_where_the_columns_have_walls():
    table = "Ant\n| | Red | Black |\n| AC | 17 | 15 |\n| HD | 4 | 2 |\n| Damage | 2d6 bite | 1d10 bite |\n"
    assert [(one["name"], one["hp"], one["ac"]) for one in read(table).combatants] == [
        *[("Ant, Red", 18, 17), ("Ant, Black", 9, 15)]
    ]
    with pytest.raises(Invalid, match="several monsters"):
        read(table.replace("|", ""))


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Mire Imp\nAC 16, touch 13, flat-footed 14\nhp 6 (1d10+1)\nMelee knife +2 (1d4)", "Pathfinder or"),
        ("Mire Imp\nAC 16; Fort +5, Ref +7, Will +3\nHP 6\nMelee knife +8", "Pathfinder 2nd"),
        ("Mire Imp\nPace: 6; Parry: 5; Toughness: 4", "Savage Worlds"),
        ("Mire Imp\n4 HP, 1 Armor, 8 STR, 12 DEX, 8 WIL, knife (d6)", "Cairn"),
    ],
)
def test_another_games_block_is_refused_in_one_line(text, game):
    with pytest.raises(Invalid, match=rf"^This seems to be a stat block for {game}[^\n]*$"):
        read(text)


def test_a_printed_gurps_block():
    (sheet,) = read(GURPS, "gurps4").combatants
    scores = {"st": 14, "dx": 12, "ht": 12, "hp": 16, "speed": 6.25, "dodge": 9, "parry": 10, "dr": 2}
    assert sheet.items() >= (scores | {"injury_tolerance": "unliving", "no_brain": True, "hard_to_kill": 2}).items()
    assert [(one["name"], one["skill"], one["damage"], one["type"], one["reach"]) for one in sheet["weapons"]] == [
        ("Claw", 14, "1d+1", "cut", 0),
        ("Glaive (cutting)", 13, "2d+3", "cut", 3),
        ("Glaive (impaling)", 13, "1d+3", "imp", 3),
    ]
    assert sheet["left_out"] == ["Grapple", "No Neck", "Regeneration (Fast)"]


def test_a_column_headed_attack_is_the_bonus():
    assert one("Name,HP,AC,Attack,Damage\nReaver,15,13,5,1d12+3\n")["attack_bonus"] == 5


def test_a_trackers_export():
    text = """[{"Name": "Bully", "HP": {"Value": 16, "Notes": "(3d8+3)"}, "AC": {"Value": 13, "Notes": "(shield)"},
        "Actions": [{"Name": "Cudgel", "Content": "Melee Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1) cold damage."}]}]"""
    (sheet,) = read_combatants("export.json", text, plain_book("d20")).combatants
    assert (figures(sheet), sheet["shield"]) == (("Bully", 16, 11, 3, "Cudgel 1d6+1"), {"ac": 2})


def test_a_trait_is_no_weapon():
    burst = "Last Gasp. Each creature near it must make a DC 11 Dexterity saving throw, taking 7 (2d6) fire damage."
    sheet = one(BLOCKS["5e"].replace("Actions\n", f"\n{burst}\nActions\n"))
    assert ([weapon["name"] for weapon in sheet["weapons"]], "Last Gasp" in sheet["left_out"]) == (
        ["Bite", "Claw", "Cinder Breath"],
        True,
    )
