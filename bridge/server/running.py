"""Starting the bridge, and stopping it cleanly."""

import asyncio
import errno
import gc
import signal
import ssl
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from websockets.asyncio.server import serve

from bridge import limits
from bridge.campaign.configuring import notices
from bridge.home import Address, Home
from bridge.journal import Journal
from bridge.plugins import installed_library
from bridge.server.door import OVERSIZE_ALLOWANCE, Door
from bridge.server.hub import Hub
from bridge.server.logs import make_log
from bridge.server.web import respond
from bridge.tokens import hashed
from schemas.errors import Failed

CLOSE_SECONDS = 2
GARBAGE_THRESHOLD = 20_000
"""One batch makes more objects than the default allows between collections, and frees them all by itself."""


@dataclass(frozen=True)
class Settings:
    home: Home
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


def run(settings: Settings, on_ready: Callable[[Ready], None]) -> None:
    with settings.home.locked(), closing(settings.home.journal()) as journal, suppress(KeyboardInterrupt):
        if sys.platform == "win32":
            asyncio.run(_serve(settings, journal, on_ready))
        else:
            import uvloop

            _allow_connections()
            uvloop.run(_serve(settings, journal, on_ready))


async def _serve(settings: Settings, journal: Journal, on_ready: Callable[[Ready], None]) -> None:
    hub = Hub(journal, installed_library(), make_log())
    token = settings.home.host_token(renew=settings.new_link)
    door, tls = Door(hub, hashed(token), settings.rate), _tls(settings)
    try:
        server = await serve(
            door.attend,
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
    stopping = asyncio.Event()
    if sys.platform != "win32":
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
    bound, port = server.sockets[0].getsockname()[:2]
    everywhere, exposed = ip_address(bound).is_unspecified, not ip_address(bound).is_loopback
    secure, local = "s" if tls else "", _with_port("localhost" if everywhere else bound, port)
    hosts = _network_addresses() if everywhere else [bound] if exposed else []
    door.addresses = [f"http{secure}://{_with_port(host, port)}" for host in hosts]
    certificate = str(settings.certificate.resolve()) if settings.certificate else None
    settings.home.announce(Address(f"ws{secure}://{local}", certificate))
    for notice in notices(hub.library):
        hub.log.warning(notice)
    gc.freeze()  # What is loaded by now lives for ever, so collections need not look at it again.
    gc.set_threshold(GARBAGE_THRESHOLD)
    on_ready(Ready(f"http{secure}://{local}/#host={token}", door.addresses, exposed))
    try:
        await stopping.wait()
    finally:
        hub.flush()
        server.close()
        with suppress(TimeoutError):  # A browser's spare connection, on which nothing was ever said, must not hold us.
            await asyncio.wait_for(server.wait_closed(), CLOSE_SECONDS)
        hub.flush()
        hub.workers.stop()
        hub.log.info("stopped")


def _tls(settings: Settings) -> ssl.SSLContext | None:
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
