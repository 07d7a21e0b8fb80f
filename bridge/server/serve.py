"""Starting the bridge, and stopping it cleanly."""

import asyncio
import faulthandler
import signal
import socket
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from ipaddress import ip_address

from bridge.campaign.commands.rules import notices
from bridge.hub.hub import Hub
from bridge.library.plugins import installed_library
from bridge.machine import Machine
from bridge.server.disk import JournalDisk
from bridge.server.event_loop import loading_is_over, run_loop
from bridge.server.link import CannotListen, Event, Instruction, Link, Listening, Stop
from bridge.server.logs import LogWriter, make_log
from bridge.server.network_process import Endpoint, network_process
from bridge.server.sessions import Sessions
from bridge.server.stuck_rules import stop_stuck_rules
from bridge.server.workers import ProcessWorkers
from bridge.storage import Journal
from bridge.storage.data_dir import Address, DataDir
from bridge.storage.tokens import hashed
from schemas import limits
from schemas.errors import Failed

NETWORK_GONE = "The process that holds the connections has ended, so the bridge has stopped. Nothing is lost."


@dataclass(frozen=True)
class ServeOptions:
    home: DataDir
    endpoint: Endpoint
    machine: Machine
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
        closing(settings.home.journal()) as journal,
        settings.home.locked(),
        closing(LogWriter()) as writer,
        network_process(settings.endpoint) as end,
        suppress(KeyboardInterrupt),
    ):
        run_loop(_serve(settings, journal, writer, end, on_ready))


async def _serve(
    settings: ServeOptions, journal: Journal, writer: LogWriter, end: socket.socket, on_ready: Callable[[Ready], None]
) -> None:
    log, workers = make_log(writer), ProcessWorkers()
    machine = settings.machine
    scheduler = machine.clock.scheduler(asyncio.get_running_loop())
    hub = Hub(journal, installed_library(), log, machine, scheduler, workers, JournalDisk(journal, machine.sync))
    token = settings.home.host_token(renew=settings.new_link)
    _pack(journal)
    link = await Link[Event, Instruction](Event).open(end)
    ready = _announce(settings, await _listening(link), token)
    hub.addresses = ready.addresses
    for notice in notices(hub.library):
        log.warning(notice)
    stopping = _on_ctrl_c(hub, link)
    stop_stuck_rules()
    loading_is_over()
    on_ready(ready)
    try:
        await Sessions(link, hub, hashed(token), settings.rate).attend()
    finally:
        hub.flush()
        workers.stop()
        _pack(journal)
        log.info("stopped")
    if not stopping.is_set():
        raise Failed(NETWORK_GONE)


def _pack(journal: Journal) -> None:
    """It saves room. And should a block be lost, its campaign can tell, which it cannot of its latest batch."""
    with suppress(sqlite3.Error), journal.transaction():
        journal.pack_all()


async def _listening(link: Link[Event, Instruction]) -> Listening:
    match await link.wait() and link.heard.pop(0):
        case Listening() as listening:
            return listening
        case CannotListen(reason=reason):
            raise Failed(reason)
    raise Failed(NETWORK_GONE)


def _announce(settings: ServeOptions, listening: Listening, token: str) -> Ready:
    bound, port, certificate = listening.host, listening.port, settings.endpoint.certificate
    everywhere, exposed = ip_address(bound).is_unspecified, not ip_address(bound).is_loopback
    secure, local = "s" if certificate else "", _with_port("localhost" if everywhere else bound, port)
    hosts = _network_addresses() if everywhere else [bound] if exposed else []
    settings.home.announce(Address(f"ws{secure}://{local}", str(certificate.resolve()) if certificate else None))
    addresses = [f"http{secure}://{_with_port(host, port)}" for host in hosts]
    return Ready(f"http{secure}://{local}/#host={token}", addresses, exposed)


def _on_ctrl_c(hub: Hub, link: Link[Event, Instruction]) -> asyncio.Event:
    """If a rule loops, the event loop never hears of the signal. The process then says where it is stuck, and ends.

    That loses nothing, as nobody is told of a change until it is on disk.
    """
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop() -> None:
        faulthandler.cancel_dump_traceback_later()
        hub.flush()
        link.say(Stop(0))

    def on_signal(number: int, frame: object) -> None:
        if not stopping.is_set():
            stopping.set()
            faulthandler.dump_traceback_later(limits.STUCK_SECONDS, exit=True)
            loop.call_soon_threadsafe(stop)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    return stopping


def _with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _network_addresses() -> list[str]:
    import ifaddr

    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
