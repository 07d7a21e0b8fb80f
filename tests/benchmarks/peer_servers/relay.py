"""A bare python-socketio room relay on aiohttp and uvloop: no rules and no storage."""

import socket

import socketio
import uvloop
from aiohttp import web

relay = socketio.AsyncServer(async_mode="aiohttp")


@relay.event
async def join(client, room):
    await relay.enter_room(client, room)
    await relay.emit("sync", to=client)


@relay.event
async def blow(client, room, payload):
    await relay.emit("update", payload, to=room)


app = web.Application()
relay.attach(app)
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
web.run_app(app, sock=listener, print=None, access_log=None, loop=uvloop.new_event_loop())
