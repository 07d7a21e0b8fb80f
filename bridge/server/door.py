"""A connection's life: its hello, its welcome and catching up, and then each frame that it sends."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from bridge import limits
from bridge.campaign.outbox import HOST, Sender, encode, refused
from bridge.campaign.reading import welcome
from bridge.frames import check_depth, command_id, read_object
from bridge.server.client import Client
from bridge.server.host import attend_host
from bridge.server.hub import Hub
from bridge.server.pace import Pace
from bridge.server.room import Room
from bridge.server.web import path_of
from bridge.tokens import hashed
from schemas.commands import PROTOCOL, Hello
from schemas.errors import Forbidden, Invalid, Limit, Refusal
from schemas.validation import validated

CATCH_UP_PAGE = 200
OVERSIZE_ALLOWANCE = 2
"""A frame up to this many times the limit is refused in words. A bigger one closes the socket."""


@dataclass
class Door:
    hub: Hub
    host_token_hash: bytes
    rate: float
    addresses: list[str] = field(default_factory=list)

    async def attend(self, socket: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            try:
                await self._admit(socket, await _hello(socket))
            except Refusal as refusal:
                self.hub.log.info("turned away", code=refusal.code)
                sender = Sender(HOST)
                await socket.send(refused(refusal, sender).answer(sender), text=True)
                await socket.close(CloseCode.POLICY_VIOLATION, refusal.code)
            except ConnectionClosed:
                raise
            except Exception as error:
                self.hub.log.error("connection failed", exc_info=error)
                await socket.close(CloseCode.INTERNAL_ERROR)

    async def _admit(self, socket: ServerConnection, hello: Hello) -> None:
        assert socket.request
        path, token_hash = path_of(socket.request), hashed(hello.token.strip())
        hello.token = ""
        is_host = secrets.compare_digest(token_hash, self.host_token_hash)
        if path == "/host":
            if not is_host:
                raise Forbidden("This is not the host's token. Open the link that `shieldwall serve` printed.")
            return await attend_host(self.hub, socket)
        self.hub.flush()
        campaign_id = path.removeprefix("/ws/").rstrip("/")
        ledger = self.hub.journal.ledger(campaign_id)
        person = ledger and (HOST if is_host else ledger.holder_of(token_hash))
        if not (ledger and person):  # One answer for both, so that a stranger cannot find out which ids exist.
            raise Forbidden("That token does not open this campaign. Ask the GM for a new link or pairing string.")
        room = self.hub.room(campaign_id, ledger)
        if (
            sum(client.person.token_hash == person.token_hash for client in room.clients)
            >= limits.CONNECTIONS_PER_TOKEN
        ):
            raise Limit(f"One token can have at most {limits.CONNECTIONS_PER_TOKEN} connections. Close some tabs.")
        client = Client(socket, person, hello)
        try:
            await self._welcome(room, client)
            await self._listen(room, client)
        finally:
            self.hub.leave(room, client)
            room.log.info("left", role=person.role)

    async def _welcome(self, room: Room, client: Client) -> None:
        hello, person, socket = client.hello, client.person, client.socket
        socket.protocol.max_message_size = OVERSIZE_ALLOWANCE * _frame_limit(client)
        message = welcome(self.hub.settled(room), person, party_view=hello.party_view)
        room.join(client)
        room.log.info("joined", role=person.role)
        if person.role == "gm":
            message.addresses = self.addresses
        if hello.writer:
            message.writer = room.is_writer(client)
        seq, last = message.seq if hello.since is None else hello.since, message.seq
        await socket.send(encode(message), text=True)
        del message
        while seq < last and client in room.clients:
            campaign, for_party = self.hub.settled(room), person.role == "player" or hello.party_view
            entries = campaign.ledger.entries_after(seq, min(CATCH_UP_PAGE, last - seq))
            for notice in [campaign.recalled(entry, for_party=for_party) for entry in entries]:
                await socket.send(notice.copy_for(person, party_view=hello.party_view) or b"", text=True)
            seq += CATCH_UP_PAGE
            await asyncio.sleep(0)
        client.go_live()

    async def _listen(self, room: Room, client: Client) -> None:
        pace, most = Pace(self.rate), _frame_limit(client)
        while True:
            self._take(room, client, await client.socket.recv(decode=False), pace, most)
            if (seconds := pace.rest()) is not None:
                await asyncio.sleep(seconds)

    def _take(self, room: Room, client: Client, frame: bytes, pace: Pace, most: int) -> None:
        pace.arrive()
        if client not in room.clients:
            return
        sender = Sender(client.person, None, client)
        try:
            data = read_object(frame)
            sender.id = command_id(data)
            pace.check()
            if len(frame) > most:
                raise Limit(f"That is too big: a message can be at most {most // 1024:,} KiB.")
            if frame.count(b"{") + frame.count(b"[") > limits.NESTING:
                check_depth(data)
        except Refusal as refusal:
            self.hub.refuse(room, sender, refusal)
        else:
            self.hub.command(room, sender, data)


async def _hello(socket: ServerConnection) -> Hello:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            data = read_object(await socket.recv(decode=False))
    except TimeoutError:
        raise Limit(f"No `hello` came within {limits.HELLO_SECONDS} seconds.") from None
    if data.get("type") != "hello" or not isinstance(data.get("token"), str):
        raise Forbidden('The first frame must be {"type": "hello", "protocol": 1, "token": "..."}.')
    if (hello := validated(data, Hello)).protocol != PROTOCOL:
        raise Invalid(f"This bridge speaks protocol {PROTOCOL}. Update whichever side is older.", field="protocol")
    return hello


def _frame_limit(client: Client) -> int:
    return limits.GM_FRAME_BYTES if client.person.role == "gm" else limits.PLAYER_FRAME_BYTES
