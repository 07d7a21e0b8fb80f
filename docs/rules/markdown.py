"""What the generated pages are written with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.rules.system import System
from engine.running.library import Library

Row = tuple[str, ...]
GROUPS = {
    "Every system": ("d20", "gurps3", "gurps4", "opposed"),
    "d20": ("d20",),
    "Both GURPS editions": ("gurps3", "gurps4"),
    "GURPS 3e": ("gurps3",),
    "GURPS 4e": ("gurps4",),
    "Opposed rolls": ("opposed",),
}


class Listing(NamedTuple):
    """A table that every system has, each with its own rows."""

    title: str
    headings: Sequence[str]
    rows: Callable[[System, Library], Iterable[Row]]


def names(values: Iterable[object]) -> str:
    return ", ".join(f"`{value}`" for value in values)


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """It leaves out a column that is empty in every row, and yields nothing if there are no rows."""
    columns = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    lines = [[row[index].replace("|", r"\|") for index in columns] for row in [headings, *rows]]
    if rows:
        yield "\n".join(f"| {' | '.join(line)} |" for line in [lines[0], ["---"] * len(columns), *lines[1:]])


def sections_by_system(listings: Sequence[Listing], library: Library) -> Iterator[str]:
    """Each row stands once, under the widest group of systems that all have it."""
    unlisted = {
        (listing.title, system.id): [*listing.rows(system, library)]
        for listing in listings
        for system in library.systems.values()
    }
    for group, systems in GROUPS.items():
        yield f"## {group}"
        for title, headings, _ in listings:
            shared = [row for row in unlisted[title, systems[0]] if all(row in unlisted[title, one] for one in systems)]
            for system in systems:
                unlisted[title, system] = [row for row in unlisted[title, system] if row not in shared]
            if shared:
                yield f"### {title}: {group}"
                yield from table(headings, shared)
