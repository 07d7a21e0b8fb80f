"""What a reader hands over, before the engine has checked it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from schemas.errors import Refusal
from schemas.setup import Settings


@dataclass(frozen=True)
class Draft:
    sheet: Settings
    """As `put` takes it, but perhaps without an id."""
    place: str
    """Where the GM will find it in the file, such as "Row 4"."""
    count: int = 1


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start any refusal with the place in the file that it is about."""
    try:
        yield
    except Refusal as problem:
        message = problem.message.replace("`combatant.", "`").replace(" in `combatant`", "")
        raise type(problem)(f"{place}: {message}", rule=problem.rule) from None


def slug(name: str) -> str:
    """An id that is easy to type, in whatever script the name is."""
    return re.sub(r"[\s!-/:-@\[-`{-~]+", "-", unicodedata.normalize("NFC", name).lower()).strip("-") or name


def listed(names: Iterable[str]) -> str:
    *others, last = dict.fromkeys(names)
    return f"{', '.join(others)} and {last}" if others else last
