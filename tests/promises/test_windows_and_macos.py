"""What Windows and macOS do differently, as far as it can be imitated on any system."""

import asyncio
import errno
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from bridge import machine
from bridge.server import listener
from bridge.server.network_process import linked_sockets
from tests.support.server import PATIENCE


def test_after_its_socket_is_closed_under_it_the_bridge_listens_again_and_keeps_its_connections(monkeypatch):
    class Listening(socket.socket):
        """As Windows leaves it after a failed accept: closed, with the event loop none the wiser."""

        def fail(self):
            asyncio.get_running_loop().remove_reader(self)
            self.close()

    async def echo(connection):
        async for frame in connection:
            await connection.send(frame)

    async def listen_on(port):
        opened.append(end := Listening())
        end.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        end.bind(("127.0.0.1", port))
        return await serve(echo, sock=end)

    async def play():
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(loop, "_stop_serving", socket.socket.close)  # All that Windows's loop does.
        listening = listener.Listener(await listen_on(0), listen_on)
        url, first = f"ws://127.0.0.1:{listening.port}", listening.server
        async with asyncio.timeout(PATIENCE), connect(url, proxy=None) as earlier:
            opened[0].fail()
            while listening.server is first:
                await asyncio.sleep(0.01)
            async with connect(url, proxy=None) as later:
                for client in (earlier, later):
                    await client.send("here")
                    assert await client.recv() == "here"
        listening.close()

    opened = []
    monkeypatch.setattr(listener, "CHECK_SECONDS", 0.01)
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one.
        thread.submit(asyncio.run, play()).result()


def test_a_link_that_is_tcp_holds_no_write_back(monkeypatch):
    def tcp_pair():
        with socket.create_server(("127.0.0.1", 0)) as server:
            return socket.create_connection(server.getsockname()), server.accept()[0]

    monkeypatch.setattr(socket, "socketpair", tcp_pair)
    for end in linked_sockets():
        with end:
            assert end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_mac_volume_that_cannot_sync_fully_is_synced_as_far_as_it_can_be(monkeypatch, tmp_path):
    def refuse(descriptor, request):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(machine, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=refuse, F_FULLFSYNC=51))
    with (tmp_path / "file").open("w") as file:
        machine.sync_file(file.fileno())
    with pytest.raises(OSError, match="Bad file descriptor"):  # Only the plain sync looks at it.
        machine.sync_file(2**20)
