"""What a campaign wants sent or worked out, once what it has written is safely stored."""

from collections.abc import Collection

import msgspec
from msgspec import Struct

from engine.rules.narration import GM, Party, SecretRefusal
from schemas.errors import Refusal
from schemas.journal import Cause, Person
from schemas.plays import CommandId
from schemas.replies import Error, Message, Odds

encode = msgspec.json.Encoder().encode

HOST = Person("Host", "gm", b"")
"""Whoever holds the link that `serve` prints is a GM in every campaign."""


class Sender(Struct):
    """Who sent a command, and on which connection."""

    person: Person
    id: CommandId | None = None
    connection: object = None
    checksum: int | None = None
    told_up_to: int | None = None
    """Set if it is answered ahead of the disk: the last entry that it may be told of."""

    @property
    def is_gm(self) -> bool:
        return self.person.role == "gm"

    @property
    def causes(self) -> list[Cause]:
        return [] if self.id is None else [Cause(self.person.id_space, self.id, self.checksum)]


class Notice(Struct):
    """One message, encoded once for each audience. An audience with no copy is not told."""

    gm: bytes | None
    party: bytes | None = None
    own: bytes | None = None
    """The copy for the players in `owners`, in place of the party's."""
    owners: Collection[str] = ()
    private: bool = False
    """Only the sender is told."""
    answers: Sender | None = None
    unseen: bytes | None = None
    """The answer for a sender whose audience has no copy."""
    party_view_only: bool = False
    """Only GMs who asked for the party's view are told."""
    presence_only: bool = False
    """Only those who asked to hear of people coming and going are told."""

    def copy_for(self, person: Person, *, party_view: bool = False) -> bytes | None:
        if self.party_view_only and not party_view:
            return None
        if person.role == "player":
            return self.own if person.name in self.owners else self.party
        public = self.own or self.party
        return with_field(self.gm, b"party", public) if party_view and self.gm and public else self.gm

    def answer(self, sender: Sender, *, party_view: bool = False) -> bytes:
        """The sender's copy. Only it has `cause`, as two people may well choose the same id."""
        frame = self.copy_for(sender.person, party_view=party_view) or self.unseen
        assert frame, "every command is answered"
        return frame if sender.id is None else with_field(frame, b"cause", encode(sender.id))


class Dismissal(Struct):
    """A token has ended: close the connections that used it."""

    person: Person


def with_field(frame: bytes, name: bytes, value: bytes) -> bytes:
    """An encoded message with one more field."""
    return b'%b,"%b":%b}' % (frame[:-1], name, value)


def reply(message: Message | Odds) -> Notice:
    """A message for the sender alone, whatever their role."""
    frame = encode(message)
    return Notice(frame, frame, private=True)


def refused(refusal: Refusal, sender: Sender, party: Party | None = None) -> Notice:
    error = Error(refusal.code, GM.reason(refusal), refusal.field, refusal.rule, refusal.entries)
    # A GM's errors may suggest the names of hidden combatants, so a tabletop is given only a rule's words to repeat.
    public = (party or Party()).reason(refusal) if isinstance(refusal, SecretRefusal) or not sender.is_gm else None
    public_error = Error(refusal.code, public or "That did not work. The GM has the reason.", error.field, error.rule)
    return Notice(encode(error), encode(public_error), private=True, answers=sender)
