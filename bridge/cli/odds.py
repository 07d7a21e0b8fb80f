"""`shieldwall odds` and `shieldwall compare`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bridge.cli.options import AsJson, print_json
from schemas.errors import Invalid, Refusal

if TYPE_CHECKING:
    from engine.odds import Situation
    from schemas.odds import Survival

ScenarioFile = Annotated[Path, typer.Argument(help="A scenario. Its last `attack` or `odds` command is the question.")]


def odds(scenario: ScenarioFile, as_json: AsJson = False) -> None:
    """Show the exact odds of one blow."""
    from engine.odds import odds_of

    situation = _situation_in(scenario)
    chances = odds_of(situation)
    if as_json:
        print_json(chances)
        return
    import rich

    from bridge.cli.odds_tables import blow_chart

    rich.print(blow_chart(_title(situation), chances))


def compare(
    scenario: ScenarioFile,
    presets: Annotated[list[str], typer.Argument(help="Shipped presets, files, or `current`: the scenario's rules.")],
    horizon: Annotated[int, typer.Option(help="How many blows to follow.")] = 30,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the survival curves here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how many blows a defender and their shield last, under each preset."""
    import rich

    from bridge.cli.odds_svg import survival_svg
    from bridge.cli.odds_tables import comparison_table

    situation = _situation_in(scenario)
    results = _follow([_contender(situation, preset) for preset in presets], horizon)
    if svg:
        svg.write_text(survival_svg(_title(situation), results), encoding="utf-8")
    if as_json:
        print_json({"results": results})
    else:
        rich.print(comparison_table(_title(situation), results))


def _situation_in(file: Path) -> Situation:
    """The file's last blow, with the commands before it played."""
    from bridge.campaign.forecasts import proposed
    from bridge.campaign.outbox import HOST, Sender
    from bridge.scenarios import Playthrough, load_scenario
    from schemas.validation import validated

    scenario = load_scenario(file)
    blows = [index for index, command in enumerate(scenario.commands) if command.get("type") in ("attack", "odds")]
    if not blows:
        raise Invalid(f"{file} has no blow to ask about. Add an `odds` command with an `attacker` and a `defender`.")
    try:
        playthrough = Playthrough.of(scenario)
        for command in scenario.commands[: blows[-1]]:
            playthrough.insist(command)
        campaign, question = playthrough.campaign, scenario.commands[blows[-1]]
        attack = validated(question | {"type": "attack", "id": "odds"}, campaign.book.system.attack)
        return proposed(campaign, Sender(HOST), attack).situation()
    except Refusal as refusal:
        refusal.message = f"{file}: {refusal.message}"
        raise


def _contender(situation: Situation, name_or_path: str) -> tuple[str, Situation]:
    from bridge.plugins import installed_library
    from bridge.setups import load_preset, with_preset
    from engine.odds import under

    if name_or_path == "current":
        return "The scenario's rules", situation
    preset = load_preset(name_or_path)
    try:
        book = with_preset(installed_library(), situation.book.setup, preset)
        return preset.name or Path(name_or_path).stem, under(situation, book)
    except Refusal as refusal:
        refusal.message = f"{name_or_path}: {refusal.message}"
        raise


def _follow(contenders: list[tuple[str, Situation]], horizon: int) -> list[Survival]:
    from rich.console import Console
    from rich.progress import Progress

    import engine.odds

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Following the fights", total=horizon * len(contenders))
        return [
            engine.odds.compare(situation, label, horizon, lambda blow: progress.advance(task))
            for label, situation in contenders
        ]


def _title(situation: Situation) -> str:
    attack = situation.attack
    weapon = attack.weapon.get("name") if isinstance(attack.weapon, dict) else None
    title = f"{situation.sheets[attack.attacker].state.name} attacks {situation.defender.name}"
    return f"{title} with the {weapon}" if weapon else title
