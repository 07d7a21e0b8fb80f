"""Sharing a text's passages out among its monsters, and finding the name of each."""

import re
from dataclasses import dataclass, field

from bridge.importers.roster.blocks.fields import Field, Passage
from bridge.importers.roster.blocks.labels import Labels

LONGEST_NAME = 60
MOST_LINES_INTERRUPTING = 3
SECTION = re.compile(r"(?:(?:bonus|legendary|lair|mythic) )?(?:actions|reactions|traits)|description", re.I)
SIZE_AND_KIND = re.compile(
    r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\b.{0,40}\b(?:aberration|beast|celestial|construct|dragon|elemental"
    r"|fey|fiend|giant|humanoid|monstrosit(?:y|ie)|ooze|plant|undead)s?\b(?: ?[,(].*)?",
    re.I,
)
NAME_AND_SIZE = re.compile(rf"(?P<name>.{{1,60}}?) (?P<prose>(?i:{SIZE_AND_KIND.pattern}))")
LABELLED = re.compile(r"[^:.]{1,30}(?::| \|) \S")
NO_NAME = re.compile(rf"^{LABELLED.pattern}|^\(|[a-z)]{{4}}\. |\dd\d")
FIFTH_EDITION_HP = re.compile(r"\d+ ?\(\d+ ?d ?\d")
MET_IN_PROSE = re.compile(r"(?P<prose>.*\s(?:an? |(?=\d)))(?P<name>(?:\d+ )?[^\W\d]+(?:[ -][^\W\d]+){0,2})")
PLAIN_WORDS = re.compile(r"[^\W\d]+(?:[ '’,-]+[^\W\d]+)+")
USUAL_VALUE = re.compile(
    r"(?:none|nil|any|[lnc][nge]?|neutral|law(?:ful)?|chao(?:s|tic)|tiny|small|medium|large|huge|[sm]|man-sized)\b",
    re.I,
)
SENTENCE = re.compile(r"\b(?:has|have|is|are|with|as|can)\b|[a-z]{3}[.:] \w")


@dataclass
class Group:
    """One monster's part of the text."""

    first: int
    last: int
    """Indexes of the passages that hold its statistics."""
    fields: list[Field] = field(default_factory=list)
    line: int = 0
    name: str = ""
    introduction: list[str] = field(default_factory=list)
    """What stands before and among its statistics."""
    prose: list[str] = field(default_factory=list)
    """The lines after them. An empty one is a gap."""

    @property
    def headings(self) -> set[str]:
        return {one.heading for one in self.fields}

    def value(self, heading: str) -> str:
        return next((one.value for one in self.fields if one.heading == heading), "")

    @property
    def is_fifth_edition(self) -> bool:
        return bool(FIFTH_EDITION_HP.match(self.value("hp"))) and not self.headings & {"hit dice", "attacks"}


def groups(passages: list[Passage], labels: Labels) -> list[Group]:
    passages = [
        Passage(one.lines, one.text, []) if _only_seems_labelled(passages, index, labels) else one
        for index, one in enumerate(passages)
    ]
    monsters: list[Group] = []
    for group in _runs(passages):
        is_whole = any(needed <= group.headings for needed in labels.needed)
        if is_whole and not _is_mentioned_in_passing(group, passages, bool(monsters)):
            monsters.append(group)
    start = 0
    for index, group in enumerate(monsters):
        title = _take_name(group, passages, start)
        # What comes before a name is the last monster's, if there is one.
        if index:
            monsters[index - 1].prose += _lines(passages[start:title])
        else:
            group.introduction[:0] = _lines(passages[:title])
        for passage in passages[group.first : group.last + 1]:
            group.prose += [passage.after, ""] if passage.has_statistics else _lines([passage])
        start = group.last + 1
    if monsters:
        monsters[-1].prose += _lines(passages[start:])
    return monsters


def _only_seems_labelled(passages: list[Passage], index: int, labels: Labels) -> bool:
    """A name above a block may begin with a label's word, as Gear Golem and Attack Dog do."""
    passage, text = passages[index], passages[index].text
    below = passages[index + 1] if index + 1 < len(passages) else None
    if len(passage.fields) != 1 or not (below and below.fields and not below.before):
        return False
    follows_statistics = index > 0 and passages[index - 1].has_statistics
    is_set_off = passage.lines[0].is_heading or (passage.lines[0].follows_a_gap and not below.lines[0].follows_a_gap)
    return bool(
        (is_set_off or not follows_statistics)
        and (below.fields[0].heading in labels.openers or _may_begin_a_block(below.fields[0]))
        and PLAIN_WORDS.fullmatch(text[: LONGEST_NAME + 1])
        and (text.istitle() or text.isupper())
        and not _may_begin_a_block(passage.fields[0])
    )


def _may_begin_a_block(first: Field) -> bool:
    """As AD&D's frequency does, or a size or an alignment."""
    return first.label.casefold() == "frequency" or bool(USUAL_VALUE.match(first.value))


def _runs(passages: list[Passage]) -> list[Group]:
    runs: list[Group] = []
    for index, passage in enumerate(passages):
        if not passage.has_statistics:
            continue
        if not (runs and _goes_on(runs[-1], passages[runs[-1].last + 1 : index], passage)):
            runs.append(Group(index, index, line=passage.lines[0].number))
        runs[-1].last = index
        runs[-1].fields += passage.fields
    return runs


def _goes_on(run: Group, between: list[Passage], passage: Passage) -> bool:
    """A block may be interrupted, by a label that is not known or by the top of a page."""
    first = passage.fields[0]
    if passage.before or (first.is_read and first.heading in run.headings):
        return False
    if not between:
        return True
    if run.is_fifth_edition or any(first.label == one.label for one in run.fields):
        return False
    prose = [one for one in between if not LABELLED.match(one.text)]
    if len(prose) > MOST_LINES_INTERRUPTING or any(
        one.lines[0].is_heading or SECTION.fullmatch(one.text) for one in prose
    ):
        return False
    has_begun = bool(run.headings & {"ac", "hit dice", "st"})
    return (has_begun and first.is_read) or not any(
        one.text[0].isupper() and _could_be_a_name(one.text) for one in prose
    )


def _is_mentioned_in_passing(group: Group, passages: list[Passage], follows_a_monster: bool) -> bool:
    """Prose gives the AC and hit points of a web or a lamp, or those of a leader."""
    passage = passages[group.first]
    name = _trimmed(passage.before)
    can_fight = bool(group.headings & {"attacks", "damage per attack", "dx"})
    if len(name) > LONGEST_NAME or SENTENCE.search(name):
        return not (
            can_fight and (MET_IN_PROSE.fullmatch(name) or passage.before.endswith(":") or not follows_a_monster)
        )
    if can_fight or "hit dice" in group.headings or group.is_fifth_edition or not follows_a_monster:
        return False
    is_in_a_sentence = passage.before.endswith("(") or not passages[group.first - 1].text.endswith((".", ")"))
    if passage.before:
        return passage.before.endswith("(") or name[:1].islower()
    above = passages[group.first - 1].text
    return is_in_a_sentence and not (_could_be_a_name(above) or SIZE_AND_KIND.fullmatch(above))


def _take_name(group: Group, passages: list[Passage], start: int) -> int:
    """Give it its name and introduction, and return the index at which its text starts."""
    if before := _trimmed(passages[group.first].before):
        met = MET_IN_PROSE.fullmatch(before) if SENTENCE.search(before) or before.count(" ") > 4 else None
        met = (group.is_fifth_edition and NAME_AND_SIZE.fullmatch(before)) or met
        group.name, group.introduction = (met["name"], [met["prose"]]) if met else (before, [])
        if len(group.name) > 2 * LONGEST_NAME:
            group.name, group.introduction = "", [before]
        return group.first
    title = None if "name" in group.headings else _title(passages, range(group.first - 1, start - 1, -1))
    if title is None:
        return group.first
    group.name, group.line = _trimmed(passages[title].text), passages[title].lines[0].number
    group.introduction = _lines(passages[title + 1 : group.first])
    return title


def _title(passages: list[Passage], upwards: range) -> int | None:
    for index in upwards[:3]:
        if SIZE_AND_KIND.fullmatch(text := passages[index].text) and "," in text and index - 1 in upwards:
            upwards = range(index - 1, upwards.stop, -1)
            break
    candidates = [index for index in upwards if not SECTION.fullmatch(passages[index].text)]
    for index in candidates:
        is_a_heading = passages[index].lines[0].is_heading and len(passages[index].text) <= 2 * LONGEST_NAME
        if is_a_heading or _is_named(passages, index):
            return index
    return None


def _is_named(passages: list[Passage], index: int) -> bool:
    """The first line of a sentence is no name, and nor is the last."""
    passage, below = passages[index], passages[index + 1]
    is_cut_short = below.text[0].islower() and not (below.lines[0].follows_a_gap or below.fields)
    is_plain = passage.text.istitle() or passage.text.isupper()
    is_an_ending = passage.text[0].islower() and index > 0 and not passage.lines[0].follows_a_gap
    if passage.has_statistics or is_an_ending or (is_cut_short and not is_plain):
        return False
    return _could_be_a_name(passage.text)


def _could_be_a_name(text: str) -> bool:
    if len(text) > LONGEST_NAME or text.endswith((".", ",", ";", "!", "?")) or NO_NAME.search(text):
        return False
    words = re.findall(r"[^\W\d][\w'’-]*", re.sub(r"\(.*\)", "", text))
    small = [word for word in words if word.islower() and word not in ("of", "the", "and", "or")]
    is_whole = text.count("(") == text.count(")")
    return bool(words) and is_whole and len(small) <= 2 and not (text[0].islower() and len(words) > 2)


def _trimmed(name: str) -> str:
    return name.strip(" :;,.([|—–-")


def _lines(passages: list[Passage]) -> list[str]:
    lines = [line for passage in passages for line in passage.lines]
    return [text for line in lines for text in ([""] * line.follows_a_gap + [line.text])]
