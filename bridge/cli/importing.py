"""`shieldwall import`: show what a character file or roster holds, or put it into a campaign."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from schemas.errors import Invalid

ASSUMPTION = "table.import"


def import_file(
    file: Annotated[Path, typer.Argument(help="A .gcs character, or a .csv, .toml or .json roster.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the combatants as JSON.")] = False,
    system: Annotated[str | None, typer.Option(help="The system of a roster that does not name its own.")] = None,
    count: Annotated[int, typer.Option(help="Make this many of each, numbered.")] = 1,
    campaign: Annotated[str | None, typer.Option(help="Put them into this campaign.")] = None,
    data: Annotated[Path | None, typer.Option(help="The folder that holds your campaigns.")] = None,
) -> None:
    """Read a GURPS Character Sheet file or a roster. Nothing is saved unless you name a campaign."""
    try:
        contents = file.read_bytes()
    except OSError as error:
        raise Invalid(f"Cannot read {file}: {error.strerror}.") from None
    if campaign is None:
        _preview(file.name, contents, system, count, as_json)
    elif system is None:
        _save(file.name, contents, count, campaign, data, as_json)
    else:
        raise Invalid("A campaign has its own system. Leave out --system when you give --campaign.")


def _preview(filename: str, contents: bytes, system: str | None, count: int, as_json: bool) -> None:
    from bridge.importers import plain_book, read_combatants, summary

    imported = read_combatants(filename, contents, plain_book(system) if system else None, count)
    if as_json:
        _print_json(imported.combatants, imported.assumptions)
        return
    print("\n\n".join(map(summary, imported.combatants)))
    _print_assumptions(imported.assumptions)
    print(f"\nNothing is saved yet. Add --campaign and a {imported.system} campaign's name to put it there.")


def _save(filename: str, contents: bytes, count: int, campaign: str, data: Path | None, as_json: bool) -> None:
    from bridge.cli.host import send_as_gm
    from bridge.importers import as_text

    command = {"type": "import", "filename": filename, "text": as_text(filename, contents), "count": count}
    reply = send_as_gm(data, campaign, command)
    changed = list(reply["combatants"].values())
    assumptions = [step["text"] for step in reply["steps"] if step["rule"] == ASSUMPTION]
    if as_json:
        _print_json(changed, assumptions)
        return
    names = ", ".join(combatant["name"] for combatant in changed)
    print(f"Imported into {campaign}: {names}." if changed else f"{campaign} already matches this file.")
    _print_assumptions(assumptions)


def _print_json(combatants: list[dict[str, Any]], assumptions: list[str]) -> None:
    import msgspec

    encoded = msgspec.json.encode(combatants[0] if len(combatants) == 1 else combatants)
    sys.stdout.buffer.write(msgspec.json.format(encoded) + b"\n")
    for assumption in assumptions:
        print(assumption, file=sys.stderr)


def _print_assumptions(assumptions: list[str]) -> None:
    if assumptions:
        print("\nWorth checking:", *assumptions, sep="\n- ")
