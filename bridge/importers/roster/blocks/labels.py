"""The labels that each game's books put before a value."""

import re
from collections.abc import Sequence
from typing import NamedTuple

NUMBER = r"[-+]? ?[\d½¼]"
WORDS = r"\S"
DAMAGE = r"d?\d|by weapon|\w+ \(?\d+[d-]\d"
UNUSED = "unused"
"""For a label whose value has no part in a fight."""
SPECIAL = "special"
"""For a label whose value is read along with the block's prose."""


class Label(NamedTuple):
    heading: str
    """The roster's column that its value belongs in."""
    spellings: str
    value_starts: str = NUMBER
    """Without a colon, it is a label only if this follows."""


class Labels:
    def __init__(self, labels: Sequence[Label], openers: Sequence[str], needed: Sequence[set[str]]) -> None:
        self.openers = openers
        """The headings that can come straight after a name."""
        self.needed = needed
        """A block has all the headings of one of these."""
        self._labels = labels
        spellings = "|".join(f"({label.spellings})" for label in labels)
        whole_word = rf"(?<![\w/'’#])(?:{spellings})(?![a-z'’/]|-[a-z]{{2}})"
        self.pattern = re.compile(rf"{whole_word}(?P<colon>\.? ?[:=|][ |]*)?\.? ?", re.I)
        self._starts = [re.compile(label.value_starts, re.I) for label in labels]

    def spelling(self, found: re.Match[str]) -> str:
        return found[self._index(found) + 1]

    def heading(self, found: re.Match[str]) -> str:
        return self._labels[self._index(found)].heading

    def value_follows(self, found: re.Match[str]) -> bool:
        return bool(self._starts[self._index(found)].match(found.string, found.end()))

    def _index(self, found: re.Match[str]) -> int:
        return next(index for index, group in enumerate(found.groups()) if group)


D20 = Labels(
    [
        Label("ac", r"Armou?r Class|A?AC"),
        Label("hit dice", r"Hit Di[c]?e|HD"),
        Label("hp", r"Hit Points|HP"),
        Label("thac0", r"THAC[0OØ]"),
        Label("attack bonus", r"Attack Bonus|To[- ]Hit(?=:)|B?AB|BHB"),
        Label("initiative bonus", r"Init(?:iative)?"),
        Label("action dice", r"Act(?:ion Di[c]?e)?", r"\d+d\d"),
        Label(UNUSED, r"Attack/Defen[cs]e Modes|Attack pattern"),
        Label("missile attacks", r"(?:Missile|Ranged) Attacks", r"\d|none|nil"),
        Label("attacks", r"(?:# ?|No\.? (?:of )?|Number of )?(?:Attacks?|Att?k?s?(?<!\bat))|#AT|Melee Attacks", WORDS),
        Label("damage per attack", r"Damage(?: ?/ ?Attacks?| per Attack)?|Dmg|Dam|Dg", DAMAGE),
        Label("damage per attack", r"D(?=:? ?\d+[d-]\d|:? \d+(?:[,;/).]|$| \+| \()|:? by weapon)", WORDS),
        Label("saves", r"Saving Throws?|Saves?(?: As)?|SV", r"\d|[A-Z]{1,2} ?\d|[\w-]+:? [-+]?\d|N[MH]|Normal"),
        Label(SPECIAL, r"Special(?: Attacks?| Defen[cs]es?| Abilities| Qualities)?|S[ADP]|Magic Resistance|MR", WORDS),
        Label(SPECIAL, r"Equipment|Gear|Crit", WORDS),
        Label("abilities", r"(?-i:S)(?= [-+]\d+,? D [-+]\d)"),
        Label("name", r"Name(?=:)", WORDS),
        Label(UNUSED, r"MV|Move(?:ment)?|AL|Alignment|TT|Treasure(?: Type)?|Hoard Class|Frequency|Size|SZ", WORDS),
        Label(UNUSED, r"Intelligence|Loot|Morale|No\.? (?:Appearing|Enc(?:ountered)?)", WORDS),
        Label(UNUSED, r"Number Appearing|Encountered|Senses", WORDS),
        Label(UNUSED, r"Speed|ML|(?:CL/|Challenge Level/)?XP|Experience|NA|LV|Level|Lair Chance|% in Lair"),
    ],
    openers=("ac", "hit dice", "hp", "initiative bonus"),
    needed=[{"ac", "hit dice"}, {"ac", "hp"}, {"ac", "attacks", "saves"}, {"hit dice", "attacks"},
            {"hit dice", "damage per attack"}, {"ac", "damage per attack"}],
)  # fmt: skip

GURPS = Labels(
    [
        *(Label(score.lower(), score) for score in ("ST", "DX", "HT", "HP", "Dodge", "Parry", "Block", "DR")),
        Label("pd and dr", r"PD ?/ ?DR"),
        Label("speed and dodge", r"(?:Speed|Move) ?/ ?Dodge"),
        Label("speed", r"(?:Basic )?Speed"),
        Label("damage", r"Damage|Dmg"),
        Label(UNUSED, r"IQ|Will|Per|FP|SM|BL|(?:Basic |Air |Ground |Water )?Move|Size|Weight|Wt"),
    ],
    openers=("st",),
    needed=[{"st", "dx", "ht"}],
)
