"""A campaign that is in memory, and everyone who is connected to it."""

from functools import cached_property

from bridge.campaign.campaign import Campaign, Outbox
from bridge.campaign.outbox import HOST, Notice, encode
from bridge.campaign.plays import queue
from bridge.campaign.work import Work
from bridge.hub.client import Client
from bridge.hub.platform import Log
from bridge.machine import Cancellable, Machine
from bridge.storage import Ledger
from bridge.storage.damage import losses
from engine.running.library import Library
from schemas.journal import Person
from schemas.replies import Presence, Writer


class Room:
    def __init__(self, campaign_id: str, ledger: Ledger, library: Library, log: Log, machine: Machine) -> None:
        self.id = campaign_id
        self.ledger = ledger
        self.log = log.bind(campaign=campaign_id)
        self.outbox: Outbox = []
        self.committed: Outbox = []
        """What has left the outbox, and waits for the disk."""
        self.told_up_to = 0
        self.clients: list[Client] = []
        self.timer: Cancellable | None = None
        self.closed = False
        """It has left memory, or its campaign has been deleted."""
        self.is_being_read = False
        """A thread is doing a command's slow part, so nothing may change the campaign."""
        self._library = library
        self._machine = machine
        self._campaign: Campaign | None = None

    def campaign(self) -> Campaign:
        """Loading may cancel a prompt, so this needs a transaction."""
        if self._campaign is None:
            self._campaign = Campaign(self.ledger, self._library, self.outbox, self._machine)
            queue.settle(self._campaign)
        return self._campaign

    @property
    def in_memory(self) -> Campaign | None:
        return self._campaign

    @cached_property
    def losses(self) -> list[str]:
        """What damage to its stored data has cost. It is looked for once each time that it comes into memory."""
        found = losses(self.ledger)
        for loss in found:
            self.log.error("stored data is damaged", loss=loss)
        return found

    @property
    def seq(self) -> int:
        return self._campaign.seq if self._campaign else self.told_up_to

    def owes_an_answer_to(self, connection: object) -> bool:
        items = (*self.committed, *self.outbox)
        return any(
            isinstance(item, Notice | Work) and item.answers and item.answers.connection is connection for item in items
        )

    def holds(self, campaign: Campaign) -> bool:
        return self._campaign is campaign and not self.closed

    def forget(self) -> None:
        """What is in memory may be ahead of the disk. It will be loaded again."""
        self._campaign = None

    def close(self) -> None:
        self.closed = True
        if self.timer:
            self.timer.cancel()
        self.forget()

    def next_deadline(self) -> float | None:
        return queue.next_deadline(self._campaign) if self._campaign and self._campaign.waiting else None

    def current(self, person: Person) -> Person | None:
        """The token's holder as they are now, or None if the token has ended."""
        now = HOST if person is HOST else self.campaign().people.get(person.name)
        return now if now and now.token_hash == person.token_hash else None

    def deliver(self, notice: Notice) -> None:
        sender = notice.answers
        asker = sender and sender.connection
        if sender and isinstance(asker, Client) and asker in self.clients:
            asker.send(notice.answer(sender, party_view=asker.hello.party_view))
        for client in () if notice.private else self.clients:
            hello = client.hello
            if (
                client is not asker
                and (hello.presence or not notice.presence_only)
                and (frame := notice.copy_for(client.person, party_view=hello.party_view))
            ):
                client.send(frame)

    def join(self, client: Client) -> None:
        self.clients.append(client)
        self._tell_presence()

    def leave(self, client: Client) -> None:
        if client not in self.clients:
            return
        was_writer = self.is_writer(client)
        self.clients.remove(client)
        for heir in self.clients if was_writer else ():
            if heir.hello.writer == client.hello.writer and self.is_writer(heir):
                heir.send(encode(Writer()))
        self._tell_presence()

    def is_writer(self, client: Client) -> bool:
        """Of the GM's connections that gave one `writer` name, the oldest is the one to act for them all."""
        name = client.hello.writer
        rivals = (other for other in self.clients if other.hello.writer == name and other.person.role == "gm")
        return name is not None and next(rivals, None) is client

    def _tell_presence(self) -> None:
        for watcher in self.clients:
            if watcher.hello.presence and watcher.person.role == "gm":
                watcher.send(encode(Presence(sorted({client.person.name for client in self.clients}))))
