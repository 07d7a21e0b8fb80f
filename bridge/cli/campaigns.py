"""`shieldwall campaign ...` and `shieldwall backup`."""

from contextlib import closing
from pathlib import Path
from time import strftime
from typing import TYPE_CHECKING

import click

from bridge.cli.options import PATH, data_option, json_option, machine, print_json

if TYPE_CHECKING:
    from schemas.host import Created

campaign_group = click.Group("campaign", help="Start, list, export and import campaigns.")


@campaign_group.command()
@click.argument("name")
@click.option("--system", required=True, help="d20, gurps3, gurps4 or opposed.")
@click.option("--sample", is_flag=True, help="Begin with the system's sample fight.")
@data_option
@json_option
def new(name: str, system: str, sample: bool, data: Path | None, as_json: bool) -> None:
    """Start a campaign, whether or not the bridge is running."""
    from bridge.admin.create import create_campaign
    from bridge.storage.data_dir import DataDir
    from schemas.host import CreateCampaign
    from schemas.validation import validated

    command = validated({"id": "new", "name": name, "system": system, "sample": sample}, CreateCampaign)
    with closing(DataDir(data).journal()) as journal, journal.transaction():
        created = create_campaign(journal, command, machine())
    _hand_over(created, f"Started {name}.", as_json=as_json)


@campaign_group.command("list")
@data_option
@json_option
def list_campaigns(data: Path | None, as_json: bool) -> None:
    """Show each campaign's id, system and name."""
    from bridge.storage.data_dir import DataDir

    with (home := DataDir(data)).reading() as journal:
        campaigns = journal.campaigns()
    if as_json:
        print_json(campaigns)
    else:
        lines = [f"{campaign.id}  {campaign.system:8} {campaign.name}" for campaign in campaigns]
        click.echo("\n".join(lines) or f"No campaigns yet in {home.folder}. `shieldwall campaign new` starts one.")


@campaign_group.command()
@click.argument("campaign", help="Its id or name.")
@click.option("--to", type=PATH, metavar="FILE", help="[default: NAME-DATE-TIME.json]")
@data_option
def export(campaign: str, to: Path | None, data: Path | None) -> None:
    """Write a campaign and its history to a file, with no tokens. The bridge may be running."""
    from bridge.cli.send_command import find_campaign
    from bridge.importers.draft import slug
    from bridge.storage.archive import archive_in_pieces
    from bridge.storage.atomic_write import atomic_write, write_to_disk
    from bridge.storage.damage import warnings_about
    from bridge.storage.data_dir import DataDir

    with DataDir(data).reading() as journal:
        ledger = find_campaign(journal, campaign)
        name = ledger.heading().name
        path = to or Path(f"{_dated(slug(f'campaign {name:.40}'))}.json")
        with atomic_write(path) as unfinished:
            write_to_disk(unfinished, archive_in_pieces(ledger), machine().sync)
        warnings = warnings_about([ledger])
    click.echo(f"Wrote {name} to {path}\nIt holds the GM's secrets, so keep it from your players.")
    _warn(warnings)


@campaign_group.command("import")
@click.argument("file", type=PATH, help="What `campaign export` wrote.")
@data_option
@json_option
def import_(file: Path, data: Path | None, as_json: bool) -> None:
    """Add an exported campaign as a new one. The bridge may be running."""
    from bridge.admin.restore import import_file
    from bridge.storage.data_dir import DataDir

    with closing(DataDir(data).journal()) as journal:
        name, created = import_file(journal, file)
    news = f"Imported {name}. Earlier links do not open it: invite your players and pair your tabletop again."
    _hand_over(created, news, as_json=as_json)


@click.command()
@click.option("--to", type=PATH, metavar="DIR", help="[default: shieldwall-backup-DATE-TIME]")
@data_option
def backup(to: Path | None, data: Path | None) -> None:
    """Copy every campaign to a new folder. The bridge may be running."""
    from bridge.storage.data_dir import DataDir

    folder = to or Path(_dated("shieldwall-backup"))
    campaigns, warnings = DataDir(data).back_up(folder)
    click.echo(f"Backed up {campaigns} campaign{'s' * (campaigns != 1)} to {folder}")
    click.echo(f'To play from it: shieldwall serve --data "{folder.resolve()}"')
    _warn(warnings)


def _warn(warnings: list[str]) -> None:
    for line in warnings:
        click.echo(line, err=True)


def _dated(name: str) -> str:
    return f"{name}-{strftime('%Y-%m-%d-%H%M%S')}"


def _hand_over(created: "Created", news: str, *, as_json: bool) -> None:
    if as_json:
        print_json({"campaign": created.campaign, "gm_token": created.gm_token})
    else:
        click.echo(f"{news}\nCampaign id: {created.campaign}\nGM's token:  {created.gm_token}")
        click.echo("The token is shown only now. The link that `shieldwall serve` prints opens it without one.")
