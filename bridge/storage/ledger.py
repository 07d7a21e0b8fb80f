"""One campaign's rows: its entries, and all that is not in them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, structs
from msgspec.json import encode

from bridge.storage.checksums import unless_malformed
from bridge.storage.entries import Entries
from bridge.storage.receipts import Receipt, WithSeq
from bridge.storage.records import decoded
from schemas.errors import Failed
from schemas.host import CampaignSummary
from schemas.journal import Cause, Person, StoredPlay, TurnOrder, WhoseTurn
from schemas.setup import Setup

IDENTITY_COPIES = ("identity", "spare-identity")
"""Nothing can be played without it, so it is stored twice."""


class Identity(Struct):
    id: str
    name: str
    created: int
    setup: Setup


class Heading(NamedTuple):
    id: str
    name: str
    setup: Setup
    turn: WhoseTurn
    turn_order: TurnOrder


class Ledger(Entries):
    @property
    def id(self) -> str:
        """The one that it is found by."""
        return str(self._database.execute("SELECT id FROM campaigns WHERE key = ?", (self.key,)).fetchone()[0])

    def identity(self) -> Identity:
        for copy in IDENTITY_COPIES:
            if identity := self.records.read(copy, Identity):
                return identity
        raise Failed("Both stored copies of this campaign's rules are damaged. Go back to a backup.")

    def set_identity(self, identity: Identity) -> None:
        for copy in IDENTITY_COPIES:
            self.records.write(copy, encode(identity))

    def heading(self) -> Heading:
        identity = self.identity()
        turn = self.records.read("turn", WhoseTurn) or WhoseTurn()
        order = self.records.read("order", TurnOrder) or TurnOrder()
        return Heading(self.id, identity.name, identity.setup, turn, order)

    def summary(self) -> CampaignSummary:
        with suppress(Failed), unless_malformed():
            identity, combatants = self.identity(), self.records.count("sheet")
            system = identity.setup.system
            return CampaignSummary(self.id, identity.name, system, identity.created, combatants, self.last_seq())
        return CampaignSummary(self.id, "A damaged campaign", "", 0, 0, 0)

    def rename(self, name: str) -> None:
        self.set_identity(structs.replace(self.identity(), name=name))

    def set_up(self, setup: Setup) -> None:
        self.set_identity(structs.replace(self.identity(), setup=setup))

    def set_ready(self, *, ready: bool) -> None:
        """One that is not ready is still being imported."""
        if ready:
            self.records.delete("importing")
        else:
            self.records.write("importing", encode(self.identity().created))

    def importing_since(self) -> int | None:
        with unless_malformed():
            return self.records.read("importing", int)
        return None

    def set_turn(self, turn: WhoseTurn) -> None:
        self.records.write("turn", encode(turn))

    def set_turn_order(self, order: TurnOrder) -> None:
        self.records.write("order", encode(order))

    def add_sheet(self, who: str, sheet: bytes) -> None:
        self.records.write(f"sheet/{who}", sheet)

    def drop_sheet(self, who: str) -> None:
        self.records.delete(f"sheet/{who}")

    def plays(self) -> dict[int, StoredPlay]:
        """In order of arrival."""
        plays = {key: decoded(value, StoredPlay) for key, value in self.records.of_kind("play").items()}
        return {int(key): play for key, play in plays.items() if play}

    def save_play(self, key: int | None, play: StoredPlay) -> int:
        """Returns the key that it is stored under."""
        key = key or self.records.next_number()
        self.records.write(f"play/{key}", encode(play))
        return key

    def drop_play(self, key: int) -> None:
        self.records.delete(f"play/{key}")

    def people(self) -> dict[str, Person]:
        people = (decoded(value, Person) for value in self.records.of_kind("person").values())
        return {person.name: person for person in people if person}

    def holder_of(self, token_hash: bytes) -> Person | None:
        return next((person for person in self.people().values() if person.token_hash == token_hash), None)

    def save_person(self, person: Person) -> None:
        self.records.write(f"person/{person.name}", encode(person, order="deterministic"))

    def drop_person(self, person: Person) -> None:
        self.records.delete(f"person/{person.name}")
        if person.role == "player":  # Whoever is next invited under this name starts with fresh ids.
            self.pack()
            self.receipts.forget(person.id_space)

    def find_receipt(self, cause: Cause) -> Receipt | None:
        return self.receipts.find(cause)

    def save_receipts(self, receipts: Iterable[WithSeq]) -> None:
        self.receipts.save(receipts)

    def save_receipts_from_entries(self) -> None:
        self.receipts.save((cause, entry.seq) for entry in self.entries_after(0) for cause in entry.causes)
