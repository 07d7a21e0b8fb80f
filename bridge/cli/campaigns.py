"""`shieldwall campaign ...`"""

from contextlib import closing
from typing import Annotated

import typer

from bridge.cli.options import AsJson, Data, print_json

app = typer.Typer(help="Start and list campaigns.", no_args_is_help=True)


@app.command()
def new(
    name: str,
    system: Annotated[str, typer.Option(help="d20, gurps3, gurps4 or opposed.")],
    sample: Annotated[bool, typer.Option("--sample", help="Begin with the system's sample fight.")] = False,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Start a campaign, whether or not the bridge is running."""
    from bridge.founding import found_campaign
    from bridge.home import Home
    from schemas.host import CreateCampaign
    from schemas.validation import validated

    command = validated({"id": "new", "name": name, "system": system, "sample": sample}, CreateCampaign)
    with closing(Home(data).journal()) as journal, journal.transaction():
        created = found_campaign(journal, command)
    if as_json:
        print_json({"campaign": created.campaign, "gm_token": created.gm_token})
    else:
        typer.echo(f"Started {name}.\nCampaign id: {created.campaign}\nGM's token:  {created.gm_token}")
        typer.echo("The token is shown only now. The link that `shieldwall serve` prints opens it without one.")


@app.command("list")
def list_campaigns(data: Data = None, as_json: AsJson = False) -> None:
    """Show each campaign's id, system and name."""
    from bridge.home import Home

    with closing(Home(data).journal()) as journal:
        campaigns = journal.campaigns()
    if as_json:
        print_json(campaigns)
    else:
        lines = [f"{campaign.id}  {campaign.system:8} {campaign.name}" for campaign in campaigns]
        typer.echo("\n".join(lines) or "No campaigns yet. `shieldwall campaign new` starts one.")
