"""One connection's life at a campaign: its welcome and catching up, each frame that it sends, and its leaving."""

from collections.abc import Iterator

from bridge.campaign.commands.queries import one_page, welcome
from bridge.campaign.outbox import Sender, encode
from bridge.hub.client import Client
from bridge.hub.hub import Hub
from bridge.hub.room import Room
from bridge.hub.slow_commands import MAY_BE_SLOW, PutAside, SlowCommand
from schemas import limits
from schemas.errors import Limit, Refusal
from schemas.frames import check_depth, command_id, read_object

CATCH_UP_PAGE = 200


class TableSession:
    def __init__(self, hub: Hub, room: Room, client: Client) -> None:
        self.frame_limit = limits.GM_FRAME_BYTES if client.person.role == "gm" else limits.PLAYER_FRAME_BYTES
        self.system = ""
        """The campaign's, once it has been greeted."""
        self._hub = hub
        self._room = room
        self._client = client

    def greeting(self) -> Iterator[list[bytes]]:
        """The welcome, then pages of missed entries, for the caller to send at its own pace. Live messages follow."""
        hub, room, client = self._hub, self._room, self._client
        hello, person = client.hello, client.person
        message = welcome(hub.settled(room), person, party_view=hello.party_view)
        self.system = message.system
        room.join(client)
        room.log.info("joined", role=person.role)
        if person.role == "gm":
            message.addresses = hub.addresses
            message.notices += hub.damage_notices(room)
        if hello.writer:
            message.writer = room.is_writer(client)
        seq, last = message.seq if hello.since is None else hello.since, message.seq
        seq = max(seq, room.ledger.first_seq() - 1)
        yield [encode(message)]
        while seq < last and client in room.clients:
            campaign, for_party = hub.settled(room), person.role == "player" or hello.party_view
            entries = one_page(campaign.ledger.entries_after(seq, min(CATCH_UP_PAGE, last - seq)))
            notices = [campaign.recalled(entry, for_party=for_party) for entry in entries]
            yield [notice.copy_for(person, party_view=hello.party_view) or b"" for notice in notices]
            seq = entries[-1].seq if entries else last
        client.go_live()

    def receive(self, frame: bytes, refusal: Refusal | None = None, put_aside: PutAside | None = None) -> None:
        """Carry out a command, unless the caller has a `refusal` for it. With `put_aside`, it may finish later."""
        room, client = self._room, self._client
        if client not in room.clients:
            return
        sender = Sender(client.person, None, client)
        try:
            data = read_object(frame)
            sender.id = command_id(data)
            if refusal:
                raise refusal
            if len(frame) > self.frame_limit:
                raise Limit(f"That is too big: a message can be at most {self.frame_limit // 1024:,} KiB.")
            if frame.count(b"{") + frame.count(b"[") > limits.NESTING:
                check_depth(data)
        except Refusal as own:
            self._hub.refuse(room, sender, own)
        else:
            if put_aside and data.get("type") in MAY_BE_SLOW:
                SlowCommand(self._hub, room, sender, data, put_aside).run()
            else:
                self._hub.command(room, sender, data)

    def leave(self) -> None:
        self._hub.leave(self._room, self._client)
        self._room.log.info("left", role=self._client.person.role)
