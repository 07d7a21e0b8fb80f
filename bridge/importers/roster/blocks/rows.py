"""Each monster's text as a row of a roster, whose values are then read as any roster's are."""

import re
from collections.abc import Iterator
from itertools import islice

from bridge.importers.roster.blocks.fields import Field, passages
from bridge.importers.roster.blocks.groups import Group, groups
from bridge.importers.roster.blocks.labels import D20, GURPS, SPECIAL, UNUSED
from bridge.importers.roster.blocks.lines import plain_lines
from bridge.importers.roster.blocks.other_games import refuse_other_games
from bridge.importers.roster.tables import Roster, Row, Table, check_rows
from schemas.errors import Limit

MOST_CHARACTERS, MOST_LINES = 1_500_000, 50_000
TOO_LONG = (
    "The file has no header with columns for a name and hit points, and is too long to search for stat blocks."
    " Import it in parts."
)
COUNTED = re.compile(r"(?P<before>\d{1,4})(?: ?[x×])? (?P<name>.+)|(?P<named>.+?) (?:\(|[x×] ?)+(?P<after>\d{1,4})\)?")
EACH_ONES_HP = re.compile(r"\d+(?:(?:, ?| and |, and )\d+)+(?: each)?")
TICK_BOXES = re.compile(r" ?[☐□❑][ ☐□❑]*")
IN_COLUMNS = re.compile(r"-?\d+(?: ?\[\d+\]| \([^()]*\))*(?: -?\d+(?: ?\[\d+\]| \([^()]*\))*)+|.* \| .*")
DICE_IN_COLUMNS = re.compile(r"\d+(?:\+\d+)?(?: \d+(?:\+\d+)?)+")
SAID_TWICE = re.compile(r"(.+?)(?: \1)+")
SIDE_BY_SIDE = "This is a table of several monsters, whose columns cannot be told apart. Give each its own block."


def from_stat_blocks(text: str) -> Roster:
    if len(text) > MOST_CHARACTERS or len(lines := [*islice(plain_lines(text), MOST_LINES + 1)]) > MOST_LINES:
        raise Limit(TOO_LONG)
    refuse_other_games(" ".join(line.text for line in lines))
    for system, labels in (("d20", D20), ("gurps4", GURPS)):
        if found := groups(passages(lines, labels), labels):
            tables = [table for group in found for one in _columns(group) for table in _tables(one, system)]
            check_rows(len(tables))
            return Roster(tables, "gurps3" if any("pd and dr" in group.headings for group in found) else system)
    return Roster([])


def _columns(group: Group) -> Iterator[Group]:
    """A table with walls between its cells may have a column for each of several monsters."""
    width = len(group.value("ac").split(" | "))
    cells = [field.value.split(" | ") for field in group.fields]
    names = next((line.split(" | ")[-width:] for line in group.introduction if line.count(" | ") >= width - 1), [])
    if width == 1 or not names or any(len(row) not in (1, width) for row in cells):
        yield group
        return
    for column, name in enumerate(names):
        fields = [one._replace(value=row[column % len(row)]) for one, row in zip(group.fields, cells, strict=True)]
        whole_name = name if group.name.casefold() in name.casefold() else f"{group.name}, {name}"
        yield Group(group.first, group.last, fields, group.line, whole_name, group.introduction, group.prose)


def _tables(group: Group, system: str) -> Iterator[Table]:
    cells, unused, special = {"name": group.name}, [" ".join(group.introduction)], []
    for field in group.fields:
        if field.heading == UNUSED:
            unused.append(field.text)
        elif field.heading == SPECIAL or cells.get(field.heading):
            special += [field.text, ""]
        else:
            cells[field.heading] = field.value
    cells["actions"] = "\n".join([*special, *group.prose]).strip()
    if counted := COUNTED.fullmatch(cells["name"]):
        cells |= {"name": counted["name"] or counted["named"], "count": counted["before"] or counted["after"]}
    style = _style(group) if system == "d20" else "GURPS"
    problem = SIDE_BY_SIDE if _is_in_columns(group) else ""
    place = f"Line {group.line}"
    for entry in _one_for_each_hp(cells, unused):
        yield Table(place, tuple(entry), [Row(place, [*entry.values()], style, unused, problem)])


def _is_in_columns(group: Group) -> bool:
    """Monsters that stand side by side are alike in much, so several of their values are said twice."""
    if sum(bool(SAID_TWICE.fullmatch(field.value[:200])) for field in group.fields) > 1:
        return True
    return bool(IN_COLUMNS.fullmatch(group.value("ac")[:200]) or DICE_IN_COLUMNS.fullmatch(group.value("hit dice")))


def _one_for_each_hp(cells: dict[str, str], unused: list[str]) -> list[dict[str, str]]:
    if "hp" in cells:
        cells["hp"] = TICK_BOXES.sub(", ", cells["hp"]).strip(", ")
    if not EACH_ONES_HP.fullmatch(cells.get("hp", "")):
        return [cells]
    each = re.findall(r"\d+", cells["hp"])
    check_rows(len(each))
    if cells.get("count", str(len(each))) != str(len(each)):
        unused.append(f"The count of {cells['count']}, as hit points are given for {len(each)}")
    return [cells | {"hp": hp, "count": "1"} for hp in each]


def _style(group: Group) -> str:
    """Books differ in what they leave unsaid, such as the attack bonus that goes with hit dice."""
    ac = re.match(r"\d+", group.value("ac"))
    if "abilities" in group.headings:
        return "Shadowdark"
    if "action dice" in group.headings or group.value("saves").startswith(("Fort", "Ref")):
        return "DCC"
    if group.is_fifth_edition or (not group.headings & {"hit dice", "attacks"} and "Hit:" in "".join(group.prose)):
        return "5e"
    if any(_is_labelled(field, "CL/XP", "Challenge Level/XP") for field in group.fields):
        return "Swords & Wizardry"
    could_ascend = not ac or int(ac[0][:3]) >= 10
    if (
        could_ascend
        and not group.value("ac").startswith("-")
        and any(_is_labelled(field, "Save As") for field in group.fields)
    ):
        return "Basic Fantasy"
    return "old-school"


def _is_labelled(field: Field, *labels: str) -> bool:
    return field.label.casefold() in map(str.casefold, labels)
