"""The hub's end of the link: a session for each connection, and the order in which they are attended to."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bridge.hub.hello import Session, open_session, turned_away
from bridge.hub.hub import Hub, failure_for
from bridge.hub.slow_commands import Outcome, PutAside
from bridge.server.event_loop import in_a_thread
from bridge.server.link import (
    Close,
    Closed,
    CutOff,
    Done,
    Event,
    Instruction,
    Link,
    Opened,
    Page,
    PageSent,
    Received,
    Send,
)
from bridge.server.rate_limit import RateLimit
from schemas import limits
from schemas.errors import Limit, Refusal

POLICY_VIOLATION, INTERNAL_ERROR = 1008, 1011
TURN_SECONDS = 0.01
"""A longer batch would leave the network's process idle, and then the hub, while each waited for the other."""
SLOW_COMMAND_SECONDS = 0.02


class LinkedPeer:
    __slots__ = ("_link", "_socket")

    def __init__(self, link: Link[Event, Instruction], socket: int) -> None:
        self._link = link
        self._socket = socket

    def send(self, frame: bytes) -> None:
        unsent = self._link.unsent
        if unsent and type(last := unsent[-1]) is Send and last.frame is frame:
            last.others.append(self._socket)
        else:
            self._link.say(Send(self._socket, frame, []))

    def close(self) -> None:
        self._link.say(Close(self._socket, POLICY_VIOLATION, "forbidden"))

    def cut_off(self) -> None:
        self._link.say(CutOff(self._socket))


class Seat(NamedTuple):
    session: Session
    greeting: Iterator[list[bytes]]
    rate_limit: RateLimit
    put_aside: PutAside


class Sessions:
    def __init__(self, link: Link[Event, Instruction], hub: Hub, host_token_hash: bytes, rate: float) -> None:
        self._link = link
        self._hub = hub
        self._host_token_hash = host_token_hash
        self._rate = rate
        self._seats: dict[int, Seat] = {}
        self._tables: dict[int, str] = {}
        """The path that each socket was opened at."""
        self._waiting: dict[str, deque[Event]] = {}
        """By table, in the order of their turns."""
        self._held: dict[str, deque[Event]] = {}
        """Those of the tables that have a slow command under way, or have just had one."""

    async def attend(self) -> None:
        """Until the network's process has ended."""
        while self._waiting or await self._link.wait():
            self._take_turn()
            await asyncio.sleep(0)  # The hub commits.
            self._link.flush()

    def _take_turn(self) -> None:
        self._line_up()
        began = now = time.monotonic()
        while now - began < TURN_SECONDS and self._waiting:
            table, event = self._next_event()
            if answer := self._answer(event):
                self._link.say(answer)
            took, now = time.monotonic() - now, time.monotonic()
            if took > SLOW_COMMAND_SECONDS and table not in self._held:  # The other tables get as long again.
                self._hold(table)
                asyncio.get_running_loop().call_later(took, self._release, table)

    def _hold(self, table: str) -> None:
        self._held[table] = self._waiting.pop(table, deque())

    def _release(self, table: str) -> None:
        if events := self._held.pop(table):
            self._waiting[table] = events
            self._link.stop_waiting()

    def _line_up(self) -> None:
        # One system's rules run faster while they are in the processor's cache. Each table keeps its order.
        for event in sorted(self._link.take(), key=self._system):
            if isinstance(event, Opened):
                self._tables[event.socket] = _table_of(event)
            table = self._tables.get(event.socket, "")
            if isinstance(event, Closed):
                self._tables.pop(event.socket, None)
            lines = self._held if table in self._held else self._waiting
            lines.setdefault(table, deque()).append(event)

    def _next_event(self) -> tuple[str, Event]:
        """Tables take turns, so one with many connections gets no more than another."""
        table = next(iter(self._waiting))
        events = self._waiting.pop(table)
        if len(events) > 1:
            self._waiting[table] = events
        return table, events.popleft()

    def _system(self, event: Event) -> str:
        return seat.session.system if (seat := self._seats.get(event.socket)) else ""

    def _answer(self, event: Event) -> Instruction | None:
        socket = event.socket
        try:
            if isinstance(event, Opened):
                self._open(event)
            if not (seat := self._seats.get(socket)):
                pass
            elif isinstance(event, Received):
                seat.session.receive(event.frame, seat.rate_limit.arrive(), seat.put_aside)
            elif isinstance(event, Closed):
                self._leave(socket)
            elif isinstance(event, Opened | PageSent) and (frames := next(seat.greeting, None)) is not None:
                return Page(socket, frames, seat.session.frame_limit)
        except Refusal as refusal:
            self._leave(socket)
            self._hub.log.info("turned away", code=refusal.code)
            self._link.say(Send(socket, turned_away(refusal), []))
            self._link.say(Close(socket, POLICY_VIOLATION, refusal.code))
        except sqlite3.DatabaseError as error:
            self._leave(socket)
            self._hub.log.error("the database could not be read", reason=str(error))
            self._link.say(Send(socket, turned_away(failure_for(error)), []))
            self._link.say(Close(socket, INTERNAL_ERROR))
        except Exception as error:
            self._leave(socket)
            self._hub.log.error("connection failed", exc_info=error)
            self._link.say(Close(socket, INTERNAL_ERROR))
        return None if isinstance(event, Closed) else Done(socket)

    def _open(self, event: Opened) -> None:
        if event.hello is None:
            raise Limit(f"No `hello` came within {limits.HELLO_SECONDS} seconds.")
        peer = LinkedPeer(self._link, event.socket)
        session = open_session(self._hub, self._host_token_hash, event.path, event.hello, peer)
        rate_limit = RateLimit(self._rate, self._hub.machine.clock)
        put_aside = partial(self._put_aside, _table_of(event))
        self._seats[event.socket] = Seat(session, session.greeting(), rate_limit, put_aside)

    def _put_aside(self, table: str, work: Callable[[], object], go_on: Callable[[Outcome], None]) -> None:
        def done(outcome: Outcome) -> None:
            self._release(table)
            go_on(outcome)

        self._hold(table)
        in_a_thread(work, done)

    def _leave(self, socket: int) -> None:
        if seat := self._seats.pop(socket, None):
            seat.session.leave()


def _table_of(event: Opened) -> str:
    return event.path.rstrip("/")
