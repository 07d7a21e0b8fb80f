"""Odds and comparisons, laid out for a terminal."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rich import box
from rich.bar import Bar
from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from schemas.odds import Chances, Lifetime, Survival

OUTCOMES = {"miss": "Miss", "defended": "Defended", "shield": "Strikes the shield", "hit": "Hit"}
MILESTONES = (1, 2, 3, 5, 10, 20, 30, 50, 100)
BAR_WIDTH = 30
UNSEEN = 0.005
"""A share that outlasts the horizon and is smaller than this is not worth a warning."""


def percent(chance: float | Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def blow_chart(title: str, chances: Chances) -> Group:
    return Group(
        Text(title, style="bold"),
        _bars("Outcome", {OUTCOMES[outcome]: chance for outcome, chance in chances.outcomes.items()}),
        _bars("Injury", chances.injury),
        Text(f"Expected injury   {float(Fraction(chances.expected_injury)):.2f}"),
        Text(f"Defender falls    {percent(Fraction(chances.falls))}"),
        Text(f"Shield destroyed  {percent(Fraction(chances.shield_destroyed))}"),
    )


def comparison_table(title: str, results: Sequence[Survival]) -> Group:
    """One column a set-up."""
    horizon = results[0].horizon
    columns = [Column(Text(one.label), justify="right", overflow="fold") for one in results]
    table = Table(Column(no_wrap=True), *columns, box=box.SIMPLE)
    _add_lifetimes(table, "Defender", "standing", [one.defender for one in results], horizon)
    if any(one.shield for one in results):
        # One preset's rules may count a worn shield as broken from the start.
        gone = Lifetime(0, 0, [0] * (horizon + 1))
        _add_lifetimes(table, "Shield", "in use", [one.shield or gone for one in results], horizon)
        table.add_row("  broken in the fight", *(percent(one.shield_broken) for one in results))
    notes = ["Blows count misses too, and the last one. A shield is in use until it breaks or its bearer falls."]
    if any(one.defender.curve[-1] >= UNSEEN for one in results):
        notes.append(f"+ Some fights outlast {horizon} blows, so the true mean is higher. Raise --horizon to see it.")
    return Group(Text(title, style="bold"), table, *(Text(note, style="dim") for note in notes))


def _bars(heading: str, chances: Mapping[str, str]) -> Table:
    table = Table(heading, Column("Chance", justify="right"), "", Column("Exactly", overflow="fold"), box=box.SIMPLE)
    likeliest = max(map(Fraction, chances.values()))
    for name, exact in chances.items():
        bar = Bar(1, 0, float(Fraction(exact) / likeliest), width=BAR_WIDTH, color="cyan")
        table.add_row(name, percent(Fraction(exact)), bar, exact)
    return table


def _add_lifetimes(table: Table, subject: str, lasting: str, lifetimes: Sequence[Lifetime], horizon: int) -> None:
    table.add_section()
    table.add_row(Text(subject, style="bold"))
    table.add_row("  mean blows", *(f"{one.mean:.2f}{'+' * (one.curve[-1] >= UNSEEN)}" for one in lifetimes))
    table.add_row(
        "  median blows", *(f"over {horizon}" if one.median is None else str(one.median) for one in lifetimes)
    )
    for blows in (*(blows for blows in MILESTONES if blows < horizon), horizon):
        table.add_row(f"  {lasting} after {blows}", *(percent(one.curve[blows]) for one in lifetimes))
