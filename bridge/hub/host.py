"""The host's connection, which manages campaigns."""

import sqlite3
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any

from bridge.admin.create import create_campaign
from bridge.campaign.commands.rules import notices
from bridge.campaign.outbox import HOST, Notice, Sender, encode, refused, reply
from bridge.hub.hub import Hub, failure_for
from bridge.hub.platform import Peer
from bridge.hub.slow_commands import PutAside
from bridge.library.presets import samples
from bridge.storage import Ledger
from schemas import host, limits
from schemas.commands import Ping
from schemas.errors import Invalid, Refusal
from schemas.frames import command_id, command_type, read_object
from schemas.plays import Command
from schemas.replies import Message, Pong, Renamed
from schemas.validation import validated

DELETED = "This campaign has been deleted."


class HostSession:
    frame_limit = limits.PLAYER_FRAME_BYTES
    system = ""

    def __init__(self, hub: Hub, peer: Peer) -> None:
        self._hub = hub
        self._peer = peer

    def greeting(self) -> Iterator[list[bytes]]:
        hub = self._hub
        hub.flush()
        described = {name: sample.description for name, sample in samples().items()}
        systems = [
            host.SystemSummary(name, system.base.title, system.base.summary, described.get(name))
            for name, system in hub.library.systems.items()
        ]
        campaigns = hub.journal.campaigns()
        yield [encode(host.HostWelcome("host", version("shieldwall"), systems, campaigns, notices(hub.library)))]

    def receive(self, frame: bytes, refusal: Refusal | None = None, put_aside: PutAside | None = None) -> None:
        sender = Sender(HOST)
        try:
            data = read_object(frame)
            sender.id = command_id(data)
            answer = refused(refusal, sender) if refusal else reply(_carry_out(self._hub, data))
        except Refusal as own:
            answer = refused(own, sender)
        self._peer.send(answer.answer(sender))

    def leave(self) -> None:
        """The hub keeps nothing of the host's connection."""


def _carry_out(hub: Hub, data: dict[str, Any]) -> Message:
    kind = command_type(data, HOST_ROUTES)
    shape, handler = HOST_ROUTES[kind]
    command = validated(data, shape)
    hub.flush()  # The host's changes are rare, so each has a transaction of its own.
    try:
        message = handler(hub, command)
    except sqlite3.Error as error:
        raise failure_for(error) from None
    hub.log.info("host command", type=kind, id=command.id)
    return message


def _list(hub: Hub, command: Command) -> Message:
    return host.Campaigns(hub.journal.campaigns())


def _create(hub: Hub, command: host.CreateCampaign) -> Message:
    """A client that lost its connection sends the same command again, and must not get a second campaign."""
    earlier = hub.last_created
    if not (earlier and earlier[0] == command and hub.journal.ledger(earlier[1].campaign)):
        with hub.journal.transaction():
            created = create_campaign(hub.journal, command, hub.machine)
        earlier = hub.last_created = (command, created)
    return earlier[1]


def _rename(hub: Hub, command: host.RenameCampaign) -> Message:
    with hub.journal.transaction():
        _ledger(hub, command.campaign).rename(command.name)
    if room := hub.rooms.get(command.campaign):
        hub.settled(room).name = command.name
        room.deliver(Notice(frame := encode(Renamed(command.name)), frame))
    return _list(hub, command)


def _delete(hub: Hub, command: host.DeleteCampaign) -> Message:
    with hub.journal.transaction():
        hub.journal.delete(_ledger(hub, command.campaign))
    if room := hub.rooms.get(command.campaign):
        hub.close_room(room, DELETED)
    hub.journal.shrink()
    return _list(hub, command)


def _ledger(hub: Hub, campaign: str) -> Ledger:
    if not (ledger := hub.journal.ledger(campaign)):
        raise Invalid(f"There is no campaign {campaign!r}. It may have been deleted.", field="campaign")
    return ledger


HOST_ROUTES: dict[str, tuple[type[Command], Callable[[Hub, Any], Message]]] = {
    "ping": (Ping, lambda hub, command: Pong()),
    "campaigns": (host.ListCampaigns, _list),
    "create-campaign": (host.CreateCampaign, _create),
    "rename-campaign": (host.RenameCampaign, _rename),
    "delete-campaign": (host.DeleteCampaign, _delete),
}
