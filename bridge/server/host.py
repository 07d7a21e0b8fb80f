"""The host's connection, which manages campaigns."""

import sqlite3
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from websockets.asyncio.server import ServerConnection

from bridge.campaign.configuring import notices
from bridge.campaign.outbox import HOST, Sender, encode, refused, reply
from bridge.founding import found_campaign
from bridge.frames import command_id, command_type, read_object
from bridge.journal import Ledger
from bridge.server.hub import Hub
from bridge.setups import samples
from schemas import host
from schemas.commands import Ping
from schemas.errors import Failed, Invalid, Refusal
from schemas.plays import Command
from schemas.replies import Message, Pong
from schemas.validation import validated


async def attend_host(hub: Hub, socket: ServerConnection) -> None:
    hub.flush()
    systems = [
        host.SystemSummary(name, system.base.title, system.base.summary, samples()[name].description)
        for name, system in hub.library.systems.items()
    ]
    greeting = host.HostWelcome("host", version("shieldwall"), systems, hub.journal.campaigns(), notices(hub.library))
    await socket.send(encode(greeting), text=True)
    while True:
        frame, sender = await socket.recv(decode=False), Sender(HOST)
        try:
            data = read_object(frame)
            sender.id = command_id(data)
            answer = reply(_carry_out(hub, data))
        except Refusal as refusal:
            answer = refused(refusal, sender)
        await socket.send(answer.answer(sender), text=True)


def _carry_out(hub: Hub, data: dict[str, Any]) -> Message:
    kind = command_type(data, HOST_ROUTES)
    shape, handler = HOST_ROUTES[kind]
    command = validated(data, shape)
    hub.flush()  # The host's changes are rare, so each has a transaction of its own.
    try:
        message = handler(hub, command)
    except sqlite3.Error as error:
        raise Failed(f"The bridge could not save ({error}). Nothing changed.") from None
    hub.log.info("host command", type=kind, id=command.id)
    return message


def _list(hub: Hub, command: Command) -> Message:
    return host.Campaigns(hub.journal.campaigns())


def _create(hub: Hub, command: host.CreateCampaign) -> Message:
    """A client that lost its connection sends the same command again, and must not get a second campaign."""
    earlier = hub.last_created
    if not (earlier and earlier[0] == command and hub.journal.ledger(earlier[1].campaign)):
        with hub.journal.transaction():
            created = found_campaign(hub.journal, command)
        earlier = hub.last_created = (command, created)
    return earlier[1]


def _rename(hub: Hub, command: host.RenameCampaign) -> Message:
    with hub.journal.transaction():
        _ledger(hub, command.campaign).rename(command.name)
    if room := hub.rooms.get(command.campaign):
        hub.settled(room).name = command.name
    return _list(hub, command)


def _delete(hub: Hub, command: host.DeleteCampaign) -> Message:
    with hub.journal.transaction():
        hub.journal.delete(_ledger(hub, command.campaign))
    if room := hub.rooms.get(command.campaign):
        hub.close_room(room, "This campaign has been deleted.")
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
