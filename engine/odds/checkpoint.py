"""Going back to the middle of a blow, which costs far less than playing up to there again."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from msgspec import Struct, structs

from engine.odds.contents import parts
from engine.scene import Scene

UNCHANGING = ("answers", "subscribers", "sheets")
"""What a table and a cast hold, but no rule changes."""


class Checkpoint:
    """All that rules can change in a scene. It is put back in place, so whatever holds a part of it still does."""

    def __init__(self, scene: Scene, also: Iterable[object] = ()) -> None:
        """The attributes of those in `also` are put back too."""
        self._attributes = [(vars(holder), vars(holder).copy()) for holder in (scene.table, scene.cast, *also)]
        self._records: list[object] = [scene.blow]
        self._fields = ["__class__"]  # `Afresh` changes it.
        self._values: list[object] = [type(scene.blow)]
        self._empty: list[Any] = []
        self._filled: list[tuple[Any, Any]] = []
        found: list[Any] = [scene.blow]
        found += [value for held, _ in self._attributes for name, value in held.items() if name not in UNCHANGING]
        seen = set()
        for value in found:
            if id(value) not in seen:
                seen.add(id(value))
                self._note(value)
                found += parts(value)

    def rewind(self) -> None:
        for attributes, were in self._attributes:
            attributes.clear()
            attributes.update(were)
        deque(map(setattr, self._records, self._fields, self._values), maxlen=0)  # A loop would take twice as long.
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
            self._fields += value.__struct_fields__
            self._values += structs.astuple(value)
            self._records += [value] * len(value.__struct_fields__)
