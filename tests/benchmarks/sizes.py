"""The campaigns on which features are timed, and the table in which their times are printed."""

from collections import defaultdict
from itertools import count, cycle, islice
from statistics import median
from typing import NamedTuple


class Size(NamedTuple):
    extras: int
    entries: int
    crowd: int
    """How many stand in a line, strike in a volley, or are played again by a correction."""

    def __str__(self):
        return f"{self.extras:,} extras"


SMALL, LARGE, HUGE = Size(20, 1_000, 5), Size(200, 10_000, 50), Size(1_900, 20_000, 50)
AT_ONCE = 100
_hit_points = count(500)


def roster(rows):
    """Each is unlike the last, so that importing it changes everyone."""
    sheet = f"{next(_hit_points)},11,2,8,9,medium shield,axe,12,1d+1 cut"
    lines = [f"Extra {row},{sheet}" for row in range(rows)]
    return "\n".join(["name,hp,st,dr,dodge,block,shield,weapon,skill,damage", *lines, ""])


def long_campaign(bridge, size):
    """The `gurps4` sample, and extras who have been fighting one another."""
    table = bridge.campaign("gurps4", sample=True)
    gm, places, attack_rolls = table.gm, cycle(range(size.extras - 1)), cycle(range(7, 15))
    gm.do("import", filename="roster.csv", text=roster(size.extras))
    for _ in range(size.entries // AT_ONCE):
        for place in islice(places, AT_ONCE):
            pair = {"attacker": f"extra-{place}", "defender": f"extra-{place + 1}"}
            gm.post("attack", **pair, rolls={"attack": next(attack_rolls)})
        assert all(message["type"] == "resolved" for message in gm.drain())
        gm.heard.clear()
    return table


def wounding_volley(crowd):
    attackers = [f"extra-{1 + row}" for row in range(crowd)]
    return {"attackers": attackers, "defenders": ["extra-0"], "rolls": {"attack": 10, "defence": 16, "damage": 4}}


def print_table(columns, title="Milliseconds"):
    """Each column is its heading and its labelled figures. Of those with one label, the median is shown."""
    rows = defaultdict(lambda: {heading: [] for heading in columns})
    for heading, figures in columns.items():
        for label, figure in figures:
            rows[label][heading].append(figure)
    print(f"| {title} |", " | ".join(map(str, columns)), "|")
    print("|---" * (1 + len(columns)) + "|")
    for label, cells in rows.items():
        print("|", label, "|", " | ".join(_rounded(median(cell)) if cell else "" for cell in cells.values()), "|")
    print()


def _rounded(figure):
    return f"{figure:,.{1 if figure < 10 else 0}f}"
