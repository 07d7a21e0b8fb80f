"""Many attacking one, or one attacking many."""

import re
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

from schemas import limits
from schemas.base import Name, about
from schemas.plays import Attack, CommandId, PlayCommand, Rolls
from schemas.replies import Message

Ids = Annotated[list[Name], Meta(min_length=1)]

DAMAGE = "damage"
"""The roll that the blows of a volley may share."""


def rolls_key(attacker: str, number: int) -> str:
    """What `rolls_for` calls the blow of that number in a routine: `ghoul`, and then `ghoul#2`."""
    return attacker if number == 1 else f"{attacker}#{number}"


def attacker_in(key: str) -> str:
    """The reverse of `rolls_key`."""
    return re.sub(r"#\d+$", "", key)


class Volley(PlayCommand, kw_only=True, tag="volley"):
    """A blow for each pair, in order. One of the lists has a single id. It takes the other fields of an `attack`."""

    attackers: Ids
    defenders: Ids
    rolls_for: Annotated[
        dict[Name, Rolls], Meta(max_length=limits.VOLLEY), about("Rolls for the one blow that each of the many is in.")
    ] = {}
    routine: Annotated[
        bool, about("Each attacker plays its whole routine. Several defenders take its blows in turn.")
    ] = False


class AutoTurn(PlayCommand, kw_only=True, tag="auto-turn"):
    """Play the foes' turns by rule, until a party member's turn has begun. `rolls` are for every blow."""

    gm_only = True

    rolls_for: Annotated[
        dict[Name, Rolls],
        Meta(max_length=limits.COMBATANTS),
        about("Rolls for a foe's first blow, or as `id#2` its second."),
    ] = {}
    targets: Annotated[
        dict[Name, Name], Meta(max_length=limits.COMBATANTS), about("Whom a foe attacks, in place of its tactics.")
    ] = {}
    only_this_turn: Annotated[bool, about("Stop when the next turn has begun, whoever's it is.")] = False


@cache
def volley_of(attack: type[Attack]) -> type[Volley]:
    """The command in a system that has this kind of attack."""
    fields = [
        (field.name, field.type, msgspec.field(default=field.default, default_factory=field.default_factory))  # type: ignore[call-overload]
        for field in structs.fields(attack)
        if field.name not in ("attacker", "defender", "use", "move_on", *Volley.__struct_fields__)
    ]
    name, namespace = f"{attack.__name__}Volley", {"__doc__": Volley.__doc__}
    return msgspec.defstruct(name, fields, bases=(Volley,), namespace=namespace, kw_only=True)  # type: ignore[return-value]


class VolleyBlow(Struct):
    attack: Annotated[CommandId, about("The id that its own messages carry.")]
    attacker: str
    defender: str


class VolleyStarted(Message, tag="volley"):
    """Each blow has been played, asked about or queued, and has messages of its own."""

    volley: Annotated[str, about("What its entries carry, and `undo` takes.")]
    blows: list[VolleyBlow]
    skipped: Annotated[list[str], about("Those of the many who had no blow.")]
    reasons: Annotated[dict[str, str], about("Why each of them had none.")]
