"""Starting the bridge, and stopping it cleanly."""

import asyncio
import errno
import faulthandler
import gc
import signal
import sqlite3
import ssl
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from pathlib import Path

from websockets.asyncio.server import serve

from bridge.campaign.commands.rules import notices
from bridge.hub.hub import Hub
from bridge.library.plugins import installed_library
from bridge.server.connection import OVERSIZE_ALLOWANCE, attend
from bridge.server.disk import JournalDisk
from bridge.server.logs import LogWriter, make_log
from bridge.server.web import respond
from bridge.server.workers import ProcessWorkers
from bridge.storage import Journal
from bridge.storage.data_dir import Address, DataDir
from bridge.storage.tokens import hashed
from schemas import limits
from schemas.errors import Failed

CLOSE_SECONDS = 2
STUCK_SECONDS = 3
GARBAGE_THRESHOLD = 20_000
"""One batch makes more objects than the default allows between collections, and frees them all by itself."""


@dataclass(frozen=True)
class ServeOptions:
    home: DataDir
    host: str
    port: int
    certificate: Path | None = None
    key: Path | None = None
    rate: float = limits.COMMANDS_A_SECOND
    new_link: bool = False


@dataclass(frozen=True)
class Ready:
    link: str
    """The host's."""
    addresses: list[str]
    """Where others can reach the bridge. Empty if it listens on this computer alone."""
    exposed: bool


def run(settings: ServeOptions, on_ready: Callable[[Ready], None]) -> None:
    with (
        settings.home.locked(),
        closing(settings.home.journal()) as journal,
        closing(LogWriter()) as writer,
        suppress(KeyboardInterrupt),
    ):
        if sys.platform == "win32":
            asyncio.run(_serve(settings, journal, writer, on_ready))
        else:
            import uvloop

            _allow_connections()
            uvloop.run(_serve(settings, journal, writer, on_ready))


async def _serve(
    settings: ServeOptions, journal: Journal, writer: LogWriter, on_ready: Callable[[Ready], None]
) -> None:
    log, workers = make_log(writer), ProcessWorkers()
    hub = Hub(journal, installed_library(), log, asyncio.get_running_loop(), workers, JournalDisk(journal))
    token = settings.home.host_token(renew=settings.new_link)
    tls = _tls(settings)
    try:
        server = await serve(
            partial(attend, hub, hashed(token), settings.rate),
            settings.host,
            settings.port,
            ssl=tls,
            process_request=respond,
            compression=None,  # It costs twice the CPU and three times the memory.
            max_size=OVERSIZE_ALLOWANCE * limits.PLAYER_FRAME_BYTES,
            open_timeout=limits.HELLO_SECONDS,
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            backlog=1024,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failed(f"Port {settings.port} is in use. Stop whatever has it, or give another --port.") from None
        raise Failed(f"Cannot listen on {settings.host}:{settings.port}: {error.strerror or error}.") from None
    stopping = _on_ctrl_c()
    bound, port = server.sockets[0].getsockname()[:2]
    everywhere, exposed = ip_address(bound).is_unspecified, not ip_address(bound).is_loopback
    secure, local = "s" if tls else "", _with_port("localhost" if everywhere else bound, port)
    hosts = _network_addresses() if everywhere else [bound] if exposed else []
    hub.addresses = [f"http{secure}://{_with_port(host, port)}" for host in hosts]
    certificate = str(settings.certificate.resolve()) if settings.certificate else None
    settings.home.announce(Address(f"ws{secure}://{local}", certificate))
    with suppress(sqlite3.Error), journal.transaction():  # It only saves room.
        journal.pack_all()
    for notice in notices(hub.library):
        log.warning(notice)
    gc.freeze()  # What is loaded by now lives for ever, so collections need not look at it again.
    gc.set_threshold(GARBAGE_THRESHOLD)
    on_ready(Ready(f"http{secure}://{local}/#host={token}", hub.addresses, exposed))
    try:
        await stopping.wait()
    finally:
        faulthandler.cancel_dump_traceback_later()
        hub.flush()
        server.close()
        with suppress(TimeoutError):  # A browser's spare connection, on which nothing was ever said, must not hold us.
            await asyncio.wait_for(server.wait_closed(), CLOSE_SECONDS)
        hub.flush()
        workers.stop()
        log.info("stopped")


def _on_ctrl_c() -> asyncio.Event:
    """If a rule loops, the event loop never hears of the signal. The process then says where it is stuck, and ends.

    That loses nothing, as nobody is told of a change until it is on disk.
    """
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(number: int, frame: object) -> None:
        if not stopping.is_set():
            faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True)
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return stopping


def _tls(settings: ServeOptions) -> ssl.SSLContext | None:
    if not settings.certificate:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    # Tickets arrive as a client is writing, which now and then hangs the threaded one that our command line uses.
    context.num_tickets = 0
    try:
        context.load_cert_chain(settings.certificate, settings.key)
    except OSError as error:
        raise Failed(f"--tls-cert and --tls-key must be a PEM certificate and its key: {error.strerror}.") from None
    return context


def _with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _network_addresses() -> list[str]:
    import ifaddr

    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def _allow_connections() -> None:
    """Most systems start a program with room for only a few hundred sockets."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = limits.CONNECTIONS + 200
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))
