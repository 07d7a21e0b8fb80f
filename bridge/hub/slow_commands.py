"""Commands with a slow part that only reads the table, which is done in a thread while other tables play.

Such a command is run as any other is. When it comes to that part it stops, having changed nothing. Once the thread has
the outcome, the command is run again from the top, and this time goes past.
"""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from typing import Any

from bridge.campaign.campaign import Campaign
from bridge.campaign.outbox import Sender
from bridge.hub.hub import Hub
from bridge.hub.room import Room

MAY_BE_SLOW = ("import", "load-preset", "undo", "redo", "answer")
"""An answer may be to a correction's question."""

SlowPart = Callable[[Campaign], object]
Outcome = Callable[[], object]
"""It returns what the slow part returned, or raises what it raised."""
PutAside = Callable[[Callable[[], object], Callable[[Outcome], None]], None]
"""Does the first in a thread, and calls the second with its outcome. Until then the table is given no command."""


class _Stopped(BaseException):
    """It is no `Exception`, so that it is not taken for a fault."""

    def __init__(self, part: SlowPart) -> None:
        self.part = part


class SlowCommand:
    def __init__(self, hub: Hub, room: Room, sender: Sender, data: dict[str, Any], put_aside: PutAside) -> None:
        self._hub = hub
        self._room = room
        self._sender = sender
        self._data = data
        self._put_aside = put_aside
        self._outcomes: list[Outcome] = []

    def run(self) -> None:
        campaign = self._room.in_memory
        if not campaign:
            self._hub.command(self._room, self._sender, self._data)
            return
        campaign.take_slow_work = partial(self._take, campaign, iter(self._outcomes), self._changes())
        try:
            self._hub.command(self._room, self._sender, self._data)
        except _Stopped as stopped:
            self._start(campaign, stopped.part)
        finally:
            campaign.take_slow_work = None

    def _take(
        self, campaign: Campaign, outcomes: Iterator[Outcome], changes: tuple[int, int], part: SlowPart
    ) -> object:
        if outcome := next(outcomes, None):
            return outcome()
        if self._changes() == changes:
            raise _Stopped(part)
        return part(campaign)  # It is too late to start again.

    def _changes(self) -> tuple[int, int]:
        return self._hub.journal.rows_written, len(self._room.outbox)

    def _start(self, campaign: Campaign, part: SlowPart) -> None:
        self._hub.flush()  # The thread sees only what is committed.
        twin = copy(campaign)
        twin.take_slow_work = None
        reading = self._hub.journal.for_another_thread(campaign.ledger)

        def work() -> object:
            with reading as ledger:
                twin.ledger = ledger
                return part(twin)

        self._room.is_being_read = True
        self._put_aside(work, partial(self._go_on, campaign))

    def _go_on(self, campaign: Campaign, outcome: Outcome) -> None:
        self._room.is_being_read = False
        self._outcomes = [*self._outcomes, outcome] if self._room.holds(campaign) else []
        if not self._room.closed:
            self.run()
