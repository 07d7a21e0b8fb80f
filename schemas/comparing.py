"""Comparing how long a defender lasts under different rules."""

from typing import Annotated

from msgspec import Meta, Struct

from schemas.base import Name, Record, about
from schemas.commands import GmCommand
from schemas.odds import Horizon, Survival
from schemas.replies import Message
from schemas.setup import Settings


class Compare(GmCommand, kw_only=True, tag="compare"):
    """How long a defender and their shield last against a repeated attack, under each preset."""

    attack: Annotated[
        Settings | None,
        about("An attack's fields. With no `weapon`, it is the routine. Unset: one on which the presets differ."),
    ] = None
    presets: Annotated[
        list[Name | Settings],
        Meta(min_length=1, max_length=8),
        about(
            "Each is `current` for the campaign's own rules, `none` for no shield rules, a shipped preset's name, "
            "a whole preset, or a preset file as `{text}`."
        ),
    ]
    horizon: Annotated[Horizon | None, about("Unset: until the answer has settled.")] = None
    advice: Annotated[bool, about("Also try the other answers to each choice. It takes a fight for each.")] = False
    rough: Annotated[bool, about("With `advice`, for a client that has the exact curves already.")] = False


class PresetText(Record):
    """A preset file. `name` is for one that gives itself none."""

    text: str
    name: Name | None = None


class Matchup(Struct):
    attacker: str
    defender: str
    weapon: Annotated[str | None, about("Null for the attacker's routine.")]


class Comparison(Message, tag="comparison"):
    """How long the defender and the shield last, under each preset in turn."""

    results: list[Survival]
    picked: Annotated[Matchup | None, about("The attack that was compared, if none was given.")] = None
