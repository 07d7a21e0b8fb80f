"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[Path | None, typer.Option("--data", metavar="DIR", help="Where campaigns are kept. [default: yours]")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")]


def print_json(value: object) -> None:
    import msgspec

    typer.echo(msgspec.json.encode(value))
