"""What a reader hands over, before the engine has checked it."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from schemas.errors import Refusal
from schemas.setup import Settings

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
PUNCTUATION = re.compile(rf"[\s{re.escape(string.punctuation)}]+")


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


def one_line(text: str) -> str:
    """Text without the line breaks, odd spaces and control characters that pasting brings along."""
    return " ".join(unicodedata.normalize("NFC", CONTROLS.sub(" ", text)).split())


def slug(name: str) -> str:
    """An id that is easy to type, in whatever script the name is."""
    return PUNCTUATION.sub("-", name.lower()).strip("-") or name


def number_repeats(items: list[Settings], field: str, joiner: str) -> None:
    """Tell apart items whose `field` is the same, since `put` would merge them."""
    seen = Counter[str]()
    for item in items:
        seen[item[field]] += 1
        if seen[item[field]] > 1:
            item[field] += f"{joiner}{seen[item[field]]}"


def listed(names: Iterable[str]) -> str:
    *others, last = dict.fromkeys(names)
    return f"{', '.join(others)} and {last}" if others else last
