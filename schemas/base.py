"""The base record and the bounded scalars that every schema is built from."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_NUMBER = 1_000_000
MAX_NAME = 200
MAX_LIST = 100


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    """A misspelt field is an error, never ignored."""


def about(description: str) -> Meta:
    """Describe a field for the manual and the console's forms."""
    return Meta(description=description)


Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Measure = Annotated[float, Meta(ge=0, le=MAX_NUMBER)]
InSix = Annotated[int, Meta(ge=0, le=6)]
Sides = Annotated[int, Meta(ge=1, le=100)]
DiceText = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, extra_json_schema={"format": "dice"})] | Count
Answer = bool | Number | Name

FEW = Meta(max_length=MAX_LIST)
PLAYED = Meta(extra_json_schema={"readOnly": True})
"""Marks a field that play keeps up to date, so that forms leave it out."""
