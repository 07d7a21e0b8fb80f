"""All the rooms, and the rule that binds them: nothing is sent until it is on disk.

Commands are carried out as they arrive, in one transaction. Once a pass of the event loop that transaction is
committed, and only then are the outboxes emptied.
"""

import asyncio
import sqlite3
import time
from collections.abc import Coroutine
from typing import Any

from websockets import CloseCode

from bridge import limits
from bridge.campaign import waiting
from bridge.campaign.dispatch import ROUTES, handle
from bridge.campaign.outbox import Job, Notice, Sender, encode, refused
from bridge.campaign.state import Campaign
from bridge.journal import Journal, Ledger
from bridge.server.client import Client
from bridge.server.logs import Log
from bridge.server.room import Room
from bridge.server.workers import Workers
from engine.rulebook import Library
from schemas.errors import Failed, Forbidden, Limit, Refusal
from schemas.host import CreateCampaign, Created
from schemas.journal import Person
from schemas.plays import CommandId
from schemas.replies import Progress

RETRY_SECONDS = 5
"""How long a prompt's clock waits after its automatic answer could not be stored."""


class Hub:
    def __init__(self, journal: Journal, library: Library, log: Log) -> None:
        self.journal = journal
        self.library = library
        self.log = log
        self.rooms: dict[str, Room] = {}
        self.workers = Workers()
        self.last_created: tuple[CreateCampaign, Created] | None = None
        self._loop = asyncio.get_running_loop()
        self._batch: dict[Room, None] = {}
        self._to_log: list[tuple[Log, str | None, CommandId | None, Refusal | None]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def room(self, campaign_id: str, ledger: Ledger) -> Room:
        if campaign_id not in self.rooms:
            self.rooms[campaign_id] = Room(campaign_id, ledger, self.library, self.log)
        return self.rooms[campaign_id]

    def command(self, room: Room, sender: Sender, data: dict[str, Any]) -> None:
        try:
            campaign = self._enlist(room)
            if not (person := room.current(sender.person)):
                return  # Its token ended earlier in this batch, and it is about to be told so.
            sender.person = person
            refusal = handle(campaign, sender, data)
        except Exception as error:
            self._abandon(error, room, sender)
            return
        kind = data.get("type")
        kind = kind if isinstance(kind, str) and kind in ROUTES else None
        self._to_log.append((room.log, kind, sender.id, refusal))

    def refuse(self, room: Room, sender: Sender, refusal: Refusal) -> None:
        """Answer in turn a frame that never became a command."""
        self._join_batch(room)
        room.outbox.append(refused(refusal, sender))

    def settled(self, room: Room) -> Campaign:
        """The campaign, with all that it holds committed and sent."""
        try:
            campaign = self._enlist(room)
        except Exception as error:
            raise self._abandon(error, room) from None
        self.flush()
        if not room.holds(campaign):
            raise Failed("This campaign cannot be opened just now. Try again.")
        return campaign

    def flush(self) -> None:
        if not self._batch:
            return
        try:
            self.journal.commit()
        except sqlite3.Error as error:
            self._abandon(error)
            return
        batch, self._batch = self._batch, {}
        for room in batch:
            for item in room.outbox:
                if isinstance(item, Notice):
                    room.deliver(item)
                elif isinstance(item, Job):
                    self._start(room, item)
                else:
                    self._dismiss_holder(room, item.person)
            room.outbox.clear()
            self._wind(room, room.next_deadline())
        self._log_commands()

    def leave(self, room: Room, client: Client) -> None:
        room.leave(client)
        if not room.clients:
            self._wind(room, room.next_deadline())

    def close_room(self, room: Room, reason: str) -> None:
        room.closed = True
        if room.clock:
            room.clock.cancel()
        for client in [*room.clients]:
            self._dismiss(room, client, reason)
        del self.rooms[room.id]

    def _log_commands(self) -> None:
        """After the answers have gone, so that nobody waits on the log, and only of what was stored."""
        for log, kind, command, refusal in self._to_log:
            if refusal is None:
                log.info("command", type=kind, id=command)
            else:
                log.info("refused", type=kind, id=command, code=refusal.code, exc_info=refusal.__cause__)
        self._to_log.clear()

    def _enlist(self, room: Room) -> Campaign:
        self._join_batch(room)
        self.journal.begin()
        return room.campaign()

    def _join_batch(self, room: Room) -> None:
        if not self._batch:
            self._loop.call_soon(self.flush)
        self._batch[room] = None

    def _abandon(self, error: Exception, at: Room | None = None, sender: Sender | None = None) -> Failed:
        """Take back the whole batch, so that memory and disk agree, and tell each sender that nothing changed."""
        (at or self).log.error("batch abandoned", exc_info=error)
        cause = f"could not save ({error})" if isinstance(error, sqlite3.Error) else "met a fault, which is in its log"
        failure = Failed(f"The bridge {cause}. Nothing changed.")
        self.journal.rollback()
        self._to_log.clear()
        batch, self._batch = self._batch, {}
        for room in batch:
            senders = [item.answers for item in room.outbox if isinstance(item, Notice | Job) and item.answers]
            if room is at and sender and not any(sender is other for other in senders):
                senders.append(sender)
            had_clock = room.clock or room.next_deadline()
            room.outbox.clear()
            room.forget()
            for other in senders:
                room.deliver(refused(failure, other))
            self._wind(room, time.monotonic() + RETRY_SECONDS if had_clock and room.clients else None)
        return failure

    def _wind(self, room: Room, deadline: float | None) -> None:
        """Set a room's one clock: for its next prompt to run out, or else for it to leave memory."""
        if room.clock:
            room.clock.cancel()
            room.clock = None
        if room.closed:
            return
        if deadline:
            room.clock = self._loop.call_later(deadline - time.monotonic(), self._time_up, room)
        elif not room.clients:
            room.clock = self._loop.call_later(limits.IDLE_SECONDS, self._unload, room)

    def _time_up(self, room: Room) -> None:
        try:
            waiting.expire(self._enlist(room))
        except Exception as error:
            self._abandon(error, room)

    def _unload(self, room: Room) -> None:
        self.flush()
        if not (room.clients or room.closed or room.next_deadline()):
            self.close_room(room, "")
            room.log.info("unloaded")

    def _dismiss_holder(self, room: Room, person: Person) -> None:
        for client in [client for client in room.clients if client.person.token_hash == person.token_hash]:
            self._dismiss(room, client, "This token has been revoked or replaced. Ask the GM for a new one.")

    def _dismiss(self, room: Room, client: Client, reason: str) -> None:
        sender = Sender(client.person)
        client.send(refused(Forbidden(reason), sender).answer(sender))
        room.leave(client)
        self._spawn(client.socket.close(CloseCode.POLICY_VIOLATION, "forbidden"))

    def _start(self, room: Room, job: Job) -> None:
        if room.jobs < limits.ODDS_JOBS_PER_CAMPAIGN:
            room.jobs += 1
            self._spawn(self._work(room, job))
        elif job.answers:
            room.deliver(refused(Limit("Too many odds are being worked out. Try again in a moment."), job.answers))

    async def _work(self, room: Room, job: Job) -> None:
        sender, results = job.answers, list[Any]()
        try:
            for part in job.parts:
                if sender and sender.id is not None and isinstance(sender.connection, Client) and job.parts[1:]:
                    sender.connection.send(encode(Progress(sender.id, len(results), len(job.parts))))
                async with room.turn_to_work:
                    if (sender and sender.connection not in room.clients) or (job.wanted and not job.wanted()):
                        return
                    results.append(await self.workers.do(part))
            self.flush()
            notice = job.finish(results)
        except Refusal as refusal:
            notice = refused(refusal, sender) if sender else None
        except Exception as error:
            room.log.error("odds failed", exc_info=error)
            failure = Failed("The odds could not be worked out. The bridge's log says why.")
            notice = refused(failure, sender) if sender else None
        finally:
            room.jobs -= 1
        if notice:
            notice.answers = sender
            room.deliver(notice)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
