"""Going back to the middle of a blow, which costs far less than playing up to there again."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, compress, repeat
from operator import is_not
from typing import Any

from msgspec import Struct, structs

from engine.dice import Dice
from engine.house_rules.offer import Effect
from engine.odds.contents import parts
from engine.odds.hidden import Hidden
from engine.odds.shortcuts import NoShortcut
from engine.odds.symbolic_int import SymbolicInt
from engine.ruleset import Rule
from engine.scene import Scene
from engine.table import Table

UNCHANGING = ("subscribers", "sheets")
"""What a table and a cast hold, but no rule changes."""

SAFE = (Struct, tuple, frozenset, float, range, Fraction, Dice, Rule, Effect, Table, Hidden, SymbolicInt)
"""These cannot change, or else are put back. An object of a plug-in's own class might do neither."""


class Checkpoint:
    """All that rules can change in a scene. It is put back in place, so whatever holds a part of it still does."""

    def __init__(self, scene: Scene, also: Iterable[object] = ()) -> None:
        """The attributes of those in `also` are put back too."""
        self._attributes = [(vars(holder), vars(holder).copy()) for holder in (scene.table, scene.cast, *also)]
        self._blow = blow = scene.blow
        assert blow is not None
        self._blow_was = {"__class__": type(blow), **structs.asdict(blow)}
        """`Afresh` takes fields away and changes the class, so all of it is put back."""
        self._records: list[Struct] = []
        self._fields: list[tuple[Struct, str, object]] = []
        self._empty: list[Any] = []
        self._filled: list[tuple[Any, Any]] = []
        found = parts(blow)
        for held, _ in self._attributes:
            found += [value for name, value in held.items() if type(value) in (list, dict) and name not in UNCHANGING]
        seen = {id(blow)}
        for value in found:
            if id(value) not in seen:
                seen.add(id(value))
                self._note(value)
                found += parts(value)
        self._values = [value for _, _, value in self._fields]

    def rewind(self) -> None:
        for attributes, were in self._attributes:
            attributes.clear()
            attributes.update(were)
        for field, value in self._blow_was.items():
            setattr(self._blow, field, value)
        now = chain.from_iterable(map(structs.astuple, self._records))
        for record, field, value in compress(self._fields, map(is_not, now, self._values)):
            setattr(record, field, value)
        for container in filter(None, self._empty):
            container.clear()
        for container, contents in self._filled:
            container.clear()
            (container.extend if type(contents) is list else container.update)(contents)

    def _note(self, value: object) -> None:
        if isinstance(value, (list, dict, set)):
            if value:
                self._filled.append((value, value.copy()))
            else:
                self._empty.append(value)
        elif isinstance(value, Struct) and not value.__struct_config__.frozen:
            self._records.append(value)
            self._fields += zip(repeat(value), value.__struct_fields__, structs.astuple(value))
        elif not isinstance(value, SAFE):
            raise NoShortcut
