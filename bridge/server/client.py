"""One connection that has said hello."""

from websockets.asyncio.server import ServerConnection, broadcast

from bridge import limits
from schemas.commands import Hello
from schemas.journal import Person


class Client:
    __slots__ = ("_held", "_held_bytes", "hello", "person", "socket")

    def __init__(self, socket: ServerConnection, person: Person, hello: Hello) -> None:
        self.socket = socket
        self.person = person
        self.hello = hello
        self._held: list[bytes] | None = []
        """Live messages, kept back until the welcome and any missed entries have gone."""
        self._held_bytes = 0

    def send(self, frame: bytes) -> None:
        """Never waits. A reader that has fallen too far behind is cut off, and can catch up with `since`."""
        # A welcome may be of any size, and is no sign of falling behind.
        unread = self.socket.transport.get_write_buffer_size() if self._held is None else self._held_bytes
        if unread > limits.UNREAD_BYTES:
            self.socket.transport.abort()
        elif self._held is None:
            broadcast((self.socket,), frame, text=True)
        else:
            self._held.append(frame)
            self._held_bytes += len(frame)

    def go_live(self) -> None:
        held, self._held, self._held_bytes = self._held or [], None, 0
        for frame in held:
            self.send(frame)
