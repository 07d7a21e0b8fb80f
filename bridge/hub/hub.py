"""All the rooms, and the rule that binds them: nothing is sent until it is on disk.

Commands are carried out as they arrive, in one transaction. When no more are waiting, that transaction is
committed, and once the disk has it the outboxes are emptied. Meanwhile the next batch can begin.
"""

import sqlite3
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from bridge.campaign.campaign import Campaign
from bridge.campaign.commands.dispatch import ROUTES, handle
from bridge.campaign.outbox import Dismissal, Notice, Sender, refused
from bridge.campaign.plays import queue
from bridge.campaign.work import Work
from bridge.hub.client import Client
from bridge.hub.odds_queue import OddsQueue
from bridge.hub.platform import Disk, Log, Workers
from bridge.hub.room import Room
from bridge.machine import Machine, Scheduler
from bridge.storage import Journal, Ledger
from bridge.storage.checksums import is_malformed
from bridge.storage.damage import RESTART, as_notice, notices_of
from engine.running.library import Library
from schemas import limits
from schemas.errors import Failed, Forbidden, Refusal
from schemas.host import CreateCampaign, Created
from schemas.journal import Person
from schemas.plays import CommandId

FAULT = "The bridge met a fault, which is in its log. Nothing changed."
RETRY_SECONDS = 5
"""How long a prompt's clock waits after its automatic answer could not be stored."""


ONLY_READ = ("ping", "history", "catalogue", "odds", "compare")
"""These wait for no disk, unless their sender's earlier commands do."""

LogLine = tuple[Log, str | None, CommandId | None, Refusal | None]


class Committed(NamedTuple):
    """A batch that waits for the disk."""

    rooms: list[tuple[Room, int, int]]
    """Each with how many of its `committed` items are this batch's, and its latest entry."""
    to_log: list[LogLine]


class Hub:
    def __init__(
        self,
        journal: Journal,
        library: Library,
        log: Log,
        machine: Machine,
        scheduler: Scheduler,
        workers: Workers,
        disk: Disk | None = None,
    ) -> None:
        """Without a `disk`, a commit is all that is waited for."""
        self.journal = journal
        self.library = library
        self.log = log
        self.machine = machine
        self.rooms: dict[str, Room] = {}
        self.addresses: list[str] = []
        """Where others on the network can reach this bridge, if they can."""
        self.last_created: tuple[CreateCampaign, Created] | None = None
        self._scheduler = scheduler
        self._odds = OddsQueue(workers, scheduler, machine.clock, self._commit)
        self._batch: dict[Room, None] = {}
        self._to_log: list[LogLine] = []
        self._disk = disk
        self._unsynced: deque[Committed] = deque()
        self._syncing = False
        self._rows_committed = journal.rows_written

    def room(self, campaign_id: str, ledger: Ledger) -> Room:
        if campaign_id not in self.rooms:
            self.rooms[campaign_id] = Room(campaign_id, ledger, self.library, self.log, self.machine)
        return self.rooms[campaign_id]

    def command(self, room: Room, sender: Sender, data: dict[str, Any]) -> None:
        written, told = self.journal.rows_written, len(room.outbox)
        kind = data.get("type")
        if at_once := kind in ONLY_READ and not room.owes_an_answer_to(sender.connection):
            sender.told_up_to = room.told_up_to
        try:
            campaign = self._enlist(room)
            if not (person := room.current(sender.person)):
                return  # Its token ended earlier in this batch, and it is about to be told so.
            sender.person = person
            refusal = handle(campaign, sender, data)
        except Exception as error:
            if isinstance(error, sqlite3.Error) or self.journal.rows_written != written:
                self._abandon(error, room, sender)
            else:  # Nothing of it is stored, so the rest of the batch can stand.
                room.log.error("command failed", exc_info=error)
                room.forget()
                room.outbox[told:] = [refused(Failed(FAULT), sender)]
            return
        if at_once and len(room.outbox) == told + 1:
            self._dispatch(room, room.outbox.pop())
        kind = kind if isinstance(kind, str) and kind in ROUTES else None
        self._to_log.append((room.log, kind, sender.id, refusal))

    def refuse(self, room: Room, sender: Sender, refusal: Refusal) -> None:
        """Answer in turn a frame that never became a command."""
        self._join_batch(room)
        room.outbox.append(refused(refusal, sender))

    def settled(self, room: Room) -> Campaign:
        """The campaign, with all that it holds committed and sent."""
        try:
            self.flush()  # Alone in its batch, a campaign that cannot be loaded harms no other.
            campaign = self._enlist(room)
        except Refusal as refusal:
            self._abandon(refusal, room)
            raise Failed(f"This campaign cannot be opened. {refusal.message}") from None
        except Exception as error:
            raise self._abandon(error, room) from None
        self.flush()
        if not room.holds(campaign):
            raise Failed("This campaign cannot be opened just now. Try again.")
        return campaign

    def damage_notices(self, room: Room) -> list[str]:
        """Call it with the room settled."""
        if room.losses:
            with suppress(sqlite3.Error), self.journal.transaction():
                return notices_of(room.ledger, room.losses)
        return [*map(as_notice, room.losses)]  # The disk is full, or there are none.

    def flush(self) -> None:
        """Commit, wait for the disk, and send everything."""
        self._commit()
        if self._unsynced:
            self.journal.sync()
            self._send(self._unsynced[-1])

    def leave(self, room: Room, client: Client) -> None:
        room.leave(client)
        if not room.clients:
            self._set_timer(room, room.next_deadline())

    def close_room(self, room: Room, reason: str) -> None:
        room.close()
        for client in [*room.clients]:
            self._dismiss(room, client, Forbidden(reason, field="campaign"))
        del self.rooms[room.id]

    def _commit(self) -> None:
        if not self._batch:
            return
        try:
            self.journal.commit()
        except sqlite3.Error as error:
            self._abandon(error)
            return
        batch = Committed([(room, len(room.outbox), room.seq) for room in self._batch], self._to_log)
        self._batch, self._to_log = {}, []
        for room, _, _ in batch.rooms:
            room.committed += room.outbox
            room.outbox.clear()
            self._set_timer(room, room.next_deadline())
        self._unsynced.append(batch)
        was, self._rows_committed = self._rows_committed, self.journal.rows_written
        if self._disk is None or (was == self._rows_committed and len(self._unsynced) == 1):
            self._send(batch)
        else:
            self._sync()

    def _sync(self) -> None:
        if self._disk and self._unsynced and not self._syncing:
            self._syncing = True
            self._disk.sync(partial(self._synced, self._unsynced[-1]))

    def _synced(self, latest: Committed) -> None:
        self._syncing = False
        self._send(latest)
        self._sync()

    def _send(self, latest: Committed) -> None:
        """That batch and those before it, unless they have gone already."""
        while any(batch is latest for batch in self._unsynced):
            batch = self._unsynced.popleft()
            for room, count, seq in batch.rooms:
                items, room.committed, room.told_up_to = room.committed[:count], room.committed[count:], seq
                for item in items:
                    self._dispatch(room, item)
            for log, kind, command, refusal in batch.to_log:  # After the answers, so that nobody waits on the log.
                if refusal is None:
                    log.info("command", type=kind, id=command)
                else:
                    log.info(
                        "refused",
                        type=kind,
                        id=command,
                        code=refusal.code,
                        rule=refusal.rule,
                        exc_info=refusal.__cause__,
                    )

    def _dispatch(self, room: Room, item: Notice | Work | Dismissal | Failed) -> None:
        if isinstance(item, Notice):
            room.deliver(item)
        elif isinstance(item, Work):
            self._odds.add(room, item)
        elif isinstance(item, Failed):
            room.log.error("rule failed", rule=item.rule, exc_info=item.__cause__)
        else:
            self._dismiss_holder(room, item.person)

    def _enlist(self, room: Room) -> Campaign:
        self._join_batch(room)
        self.journal.begin()
        return room.campaign()

    def _join_batch(self, room: Room) -> None:
        if not self._batch:
            self._scheduler.call_soon(self._commit)
        self._batch[room] = None

    def _abandon(self, error: Exception, at: Room | None = None, sender: Sender | None = None) -> Failed:
        """Take back the whole batch, so that memory and disk agree, and tell each sender that nothing changed."""
        failure = failure_for(error)
        is_foreseen = isinstance(error, sqlite3.DatabaseError | Refusal) and not error.__cause__
        (at or self).log.error("batch abandoned", reason=str(error), exc_info=None if is_foreseen else error)
        self.journal.rollback()
        self._to_log.clear()
        batch, self._batch = self._batch, {}
        for room in batch:
            senders = [item.answers for item in room.outbox if isinstance(item, Notice | Work) and item.answers]
            if room is at and sender and not any(sender is other for other in senders):
                senders.append(sender)
            had_timer = room.timer or room.next_deadline()
            room.outbox.clear()
            room.forget()
            for other in senders:
                room.deliver(refused(failure, other))
            self._set_timer(room, self.machine.clock.now() + RETRY_SECONDS if had_timer and room.clients else None)
        return failure

    def _set_timer(self, room: Room, deadline: float | None) -> None:
        """Set a room's one timer: for its next prompt to run out, or else for it to leave memory."""
        if room.timer:
            room.timer.cancel()
            room.timer = None
        if room.closed:
            return
        if deadline:
            room.timer = self._scheduler.call_later(deadline - self.machine.clock.now(), partial(self._time_up, room))
        elif not room.clients:
            room.timer = self._scheduler.call_later(limits.IDLE_SECONDS, partial(self._unload, room))

    def _time_up(self, room: Room) -> None:
        if room.is_being_read:
            return  # The timer is set again when that command is committed.
        try:
            queue.expire(self._enlist(room))
        except Exception as error:
            self._abandon(error, room)

    def _unload(self, room: Room) -> None:
        self.flush()
        if not (room.clients or room.closed or room.next_deadline()):
            self.close_room(room, "")
            with suppress(sqlite3.Error), self.journal.transaction():  # It only saves room.
                room.ledger.pack()
            room.log.info("unloaded")

    def _dismiss_holder(self, room: Room, person: Person) -> None:
        for client in [client for client in room.clients if client.person.token_hash == person.token_hash]:
            self._dismiss(room, client, Forbidden("This token has been revoked or replaced. Ask the GM for a new one."))

    def _dismiss(self, room: Room, client: Client, reason: Forbidden) -> None:
        sender = Sender(client.person)
        client.send(refused(reason, sender).answer(sender))
        room.leave(client)
        client.peer.close()


def failure_for(error: Exception) -> Failed:
    if is_malformed(error):
        return Failed(f"The database file is damaged. Nothing changed. {RESTART}")
    if isinstance(error, sqlite3.Error):
        return Failed(f"The bridge could not save ({error}). Nothing changed.")
    return Failed(FAULT)
