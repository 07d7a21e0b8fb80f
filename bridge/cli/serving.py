"""`shieldwall serve` and `shieldwall download`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import quote

import typer

from bridge.cli.options import Data
from schemas import limits
from schemas.errors import Invalid

if TYPE_CHECKING:
    from bridge.server.serve import Ready


def serve(
    data: Data = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones and computers on your network connect.")] = False,
    tls_cert: Annotated[Path | None, typer.Option(metavar="PEM", help="A certificate, for https and wss.")] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="PEM", help="Its private key.")] = None,
    new_link: Annotated[bool, typer.Option("--new-link", help="Make the printed link anew; the old one ends.")] = False,
    rate_limit: Annotated[
        float, typer.Option(min=0, help="Commands a second from one connection. 0 lifts the limit.")
    ] = limits.COMMANDS_A_SECOND,
) -> None:
    """Run the bridge and its web console, and print the link to open."""
    from bridge.server.network_process import Endpoint
    from bridge.server.serve import ServeOptions, run
    from bridge.storage.data_dir import DataDir

    if tls_key and not tls_cert:
        raise Invalid("--tls-key needs --tls-cert too.")
    endpoint = Endpoint("0.0.0.0" if lan else host, port, tls_cert, tls_key)
    run(ServeOptions(DataDir(data), endpoint, rate_limit, new_link), _announce)


def _announce(ready: "Ready") -> None:
    lines = [f"Shieldwall is ready. Open {ready.link}", "That link manages every campaign, so keep it to yourself."]
    if ready.exposed:
        lines.append(f"Others can reach it at {', '.join(ready.addresses) or 'this computer’s address'}.")
        lines.append("Anyone on the network can load the page, but needs an invitation to see or change a campaign.")
        if ready.link.startswith("http:"):
            lines.append("The traffic is not encrypted, so use this only on a network that you trust.")
    typer.echo("\n".join([*lines, "Ctrl-C stops it."]))


def download(
    platform: Annotated[Literal["foundry", "roll20"], typer.Argument()],
    to: Annotated[Path | None, typer.Option(metavar="FILE", help="[default: shieldwall-PLATFORM.zip]")] = None,
    standalone: Annotated[
        bool, typer.Option("--standalone", help="Put the bridge inside it, to play with no server. Needs npm and uv.")
    ] = False,
    release: Annotated[
        str | None,
        typer.Option(metavar="URL", help="For Foundry: the web folder that will hold the zip and its module.json."),
    ] = None,
) -> None:
    """Write the Foundry module or the Roll20 extension as a zip."""
    from bridge.embedded.runtime import runtime_files
    from bridge.server.downloads import bundle, manifest

    if release and platform != "foundry":
        raise Invalid("--release is for Foundry alone: a browser extension's manifest holds no address.")
    if release and not release.startswith(("https://", "http://")):
        raise Invalid("--release must be a web address, starting with https://.")
    path = to or Path(f"shieldwall-{platform}.zip")
    folder = release and release.rstrip("/")
    addresses = {"manifest": f"{folder}/module.json", "download": f"{folder}/{quote(path.name)}"} if folder else {}
    path.write_bytes(bundle(platform, addresses, runtime_files() if standalone else {}))
    typer.echo(f"Wrote {path}")
    if release:
        (beside := path.with_name("module.json")).write_bytes(manifest(platform, addresses))
        typer.echo(f"Wrote {beside}\nPublish both in {folder}/")
