"""One connection that has said hello."""

from collections.abc import Iterable

from websockets.asyncio.server import ServerConnection, broadcast

from bridge import limits
from schemas.commands import Hello
from schemas.journal import Person


class Client:
    __slots__ = ("held", "held_bytes", "hello", "person", "socket")

    def __init__(self, socket: ServerConnection, person: Person, hello: Hello) -> None:
        self.socket = socket
        self.person = person
        self.hello = hello
        self.held: list[bytes] | None = []
        """Live messages, kept back until the welcome and any missed entries have gone."""
        self.held_bytes = 0

    def send(self, frame: bytes) -> None:
        send_to((self,), frame)

    def go_live(self) -> None:
        held, self.held, self.held_bytes = self.held or [], None, 0
        for frame in held:
            self.send(frame)


def send_to(clients: Iterable[Client], frame: bytes) -> None:
    """Never waits. A reader that has fallen too far behind is cut off, and can catch up with `since`."""
    live = []
    for client in clients:
        # A welcome may be of any size, and is no sign of falling behind.
        unread = client.socket.transport.get_write_buffer_size() if client.held is None else client.held_bytes
        if unread > limits.UNREAD_BYTES:
            client.socket.transport.abort()
        elif client.held is None:
            live.append(client.socket)
        else:
            client.held.append(frame)
            client.held_bytes += len(frame)
    broadcast(live, frame, text=True)
