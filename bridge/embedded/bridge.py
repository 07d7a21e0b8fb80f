"""One campaign's hub, with its journal in memory. It does no input or output: see `events`."""

from contextlib import suppress
from typing import Any

import msgspec

from bridge.campaign.outbox import HOST, Sender, encode, refused, reply
from bridge.embedded.commands import OWN_COMMANDS, ExportCampaign, Exported, ListSystems, Systems, add_campaign
from bridge.embedded.events import Changes, Closed, Effects, Event, Frame, OddsDone, Opening
from bridge.embedded.platform import FaultLog, OddsWorkers, QueuedPeer, Timers
from bridge.embedded.records import Records
from bridge.hub.hello import Session, open_session, turned_away
from bridge.hub.hub import Hub
from bridge.library.plugins import installed_library
from bridge.machine import Machine
from bridge.storage import Journal
from bridge.storage.archive import archive_in_pieces
from bridge.storage.tokens import hashed
from schemas.errors import Refusal
from schemas.frames import command_id, read_object
from schemas.host import Campaigns, CreateCampaign
from schemas.replies import Message
from schemas.validation import validated

TOKEN = "embedded"
"""No secret is needed, as only the GM's own pages can reach the worker."""

_read_event = msgspec.json.Decoder(Event).decode


class EmbeddedBridge:
    def __init__(self, text: str, machine: Machine = Machine()) -> None:  # noqa: B008 - it cannot change
        """Takes an `Opening`, in JSON."""
        opening = msgspec.json.decode(text, type=Opening)
        machine = machine if opening.seed is None else machine.seeded(opening.seed)
        self._machine, self._timers, self._workers = machine, Timers(machine.clock), OddsWorkers()
        self._sessions: dict[str, Session] = {}
        self._frames: list[tuple[str, str | None]] = []
        self._records = Records()
        journal = Journal()
        if opening.stored:
            self._records.restore(journal, opening.stored)
        else:
            add_campaign(journal, validated({"id": "new", **opening.fresh}, CreateCampaign), machine)
        self._play_from(journal)

    def handle(self, text: str) -> str:
        """From an `Event` to its `Effects`, both in JSON."""
        match _read_event(text):
            case Frame(socket, frame) if socket in self._sessions:
                self._receive(socket, frame.encode())
            case Frame(socket, frame):
                self._greet(socket, frame.encode())
            case Closed(socket) if socket in self._sessions:
                self._sessions.pop(socket).leave()
            case OddsDone(job, result):
                self._workers.finish(job, result)
        wake_in = self._timers.run_due()
        effects = encode(Effects(self._changes(), self._frames, self._workers.orders, wake_in))
        self._frames.clear()
        self._workers.orders.clear()
        return effects.decode()

    def _play_from(self, journal: Journal) -> None:
        """A journal here holds one campaign."""
        self._journal, self._rows_saved = journal, -1
        (self._ledger,) = journal.ledgers()
        self._hub = Hub(journal, installed_library(), FaultLog(), self._machine, self._timers, self._workers)

    def _changes(self) -> Changes:
        if self._journal.rows_written == self._rows_saved:
            return {}
        changes = self._records.changes(self._journal, self._ledger)
        self._rows_saved = self._journal.rows_written
        return changes

    def _greet(self, socket: str, hello: bytes) -> None:
        peer = QueuedPeer(socket, self._frames)
        try:
            self._sessions[socket] = open_session(self._hub, hashed(TOKEN), f"/ws/{self._ledger.id}", hello, peer)
            for page in self._sessions[socket].greeting():
                for frame in page:
                    peer.send(frame)
        except Refusal as refusal:
            peer.send(turned_away(refusal))
            peer.close()

    def _receive(self, socket: str, frame: bytes) -> None:
        sender, data = Sender(HOST), {}
        with suppress(Refusal):  # The session refuses such a frame in its own words.
            data = read_object(frame)
            sender.id = command_id(data)
        if sender.id is not None and str(data.get("type")) in OWN_COMMANDS:
            self._own_command(QueuedPeer(socket, self._frames), sender, data)
            return
        self._sessions[socket].receive(frame)
        self._hub.flush()
        for cause in sender.causes:
            self._records.note_command(self._ledger, cause)

    def _own_command(self, peer: QueuedPeer, sender: Sender, data: dict[str, Any]) -> None:
        hub = self._hub
        try:
            answer = reply(self._carry_out(data))
        except Refusal as refusal:
            answer = refused(refusal, sender)
        peer.send(answer.answer(sender))
        if hub is not self._hub:
            self._leave(hub)

    def _carry_out(self, data: dict[str, Any]) -> Message:
        match validated(data, OWN_COMMANDS[data["type"]]):
            case ListSystems():
                return Systems({name: system.base.title for name, system in self._hub.library.systems.items()})
            case ExportCampaign():
                return Exported(b"".join(archive_in_pieces(self._ledger)).decode())
            case replacement:
                journal = Journal()
                add_campaign(journal, replacement, self._machine)
                self._records.forget_campaign()
                self._play_from(journal)
                return Campaigns(journal.campaigns())

    def _leave(self, hub: Hub) -> None:
        """Everyone is cut off without a refusal, so they come back, and are welcomed to the campaign's successor."""
        for socket, session in self._sessions.items():
            self._frames.append((socket, None))
            session.leave()
        self._sessions.clear()
        for room in [*hub.rooms.values()]:
            hub.close_room(room, "")
        hub.journal.close()
