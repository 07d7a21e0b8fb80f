"""What each answer to a prompt is worth, by what its chooser may know."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from engine.odds.blow import blow_budget, ending
from engine.odds.branching import Budget, every_way
from engine.odds.contents import parts
from engine.odds.distribution import Distribution
from engine.odds.following import Following
from engine.odds.hidden import SecretUsed
from engine.odds.secrecy import SecretKeepingTable, faults_as_secrets
from engine.odds.situation import Situation
from engine.rules.narration import Audience, Party
from engine.rules.ruleset import Choice
from engine.rules.table import Matters, SilentTable, Table
from engine.running.drivers import Live, NoDice
from schemas.answers import Answers
from schemas.combatant import Combatant, Item
from schemas.odds import OptionOdds

T = TypeVar("T")
Asks = Callable[[Combatant, str, Matters], bool]


class Cost(NamedTuple):
    injury: int
    falls: bool
    loses_item: bool


class AsksEveryone(NoDice):
    def asks(self, who: Combatant, choice: str, matters: Matters) -> bool:
        return True


class NotingChoosers(SilentTable):
    choosers: tuple[Combatant, ...] = ()
    """Who made each of `chosen`."""

    def ask(self, choice: Choice, who: Combatant, *arguments: Any, **keywords: Any) -> Any:
        answer = super().ask(choice, who, *arguments, **keywords)
        self.choosers += (who,) * (len(self.chosen) - len(self.choosers))
        return answer


class PromisingNothing(SecretKeepingTable):
    """Odds cannot promise that another person will step in, so a bystander who has yet to be asked says no."""

    def __init__(self, undecided: Asks, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._undecided = undecided

    def confirm(self, choice: Choice, who: Combatant, yes: Any, no: Any, *, automatic: bool, matters: Matters) -> bool:
        automatic = automatic and not self._undecided(who, choice.name, matters)
        return super().confirm(choice, who, yes, no, automatic=automatic, matters=matters)


def option_odds(situation: Situation, audience: Audience, party: Party | None = None) -> list[OptionOdds] | None:
    """The odds of each answer to the open choice, or None if nothing honest can be shown to `audience`.

    `party` tells who would be asked their choices. Without one, nobody else would.
    """
    asked = situation.played(AsksEveryone(), NotingChoosers)
    question, table = asked.question, asked.table
    if not (question and question.options and audience.reads(question.who) and audience.reads(situation.defender)):
        return None
    assert isinstance(table, NotingChoosers)

    def takes_part(who: Combatant) -> bool:
        return audience.knows(who) or who.id in situation.attack.named

    def undecided(who: Combatant, choice: str, matters: Matters) -> bool:
        bystander = who.id not in (question.who.id, *situation.attack.named)
        return bystander and Live(lambda below: 0, party).asks(who, choice, matters)

    # Only what the blow has reached is kept: a tabletop may have sent the damage early.
    rolls = [(roll.name, roll.natural) for roll in table.rolls if takes_part(roll.who)]
    made = [choice for choice, who in zip(table.chosen.items(), table.choosers, strict=True) if takes_part(who)]
    totals = _renumbered(rolls)
    known_rolls = {
        name: structs.replace(table.answers.roll(name), total=totals.get(name), dice=None, only_for=None)
        for name in (*table.answers.rolls, *totals)
    }
    budget, known, odds = blow_budget(), dict[Hashable, Distribution[Cost]](), []
    try:
        with faults_as_secrets(situation, audience):
            for value in question.options:
                choices = _renumbered([*made, (question.name, value)])
                answers = structs.replace(Answers.of(choices=choices).with_choices_made_earlier(), rolls=known_rolls)
                table_for = partial(PromisingNothing, undecided, audience)
                odds.append(_worth(question.who, replace(situation, answers=answers), table_for, budget, known))
    except SecretUsed:
        return None
    return odds


def _renumbered(uses: Iterable[tuple[str, T]]) -> dict[str, T]:
    """As the table would name them, had there been no others: `guard#2` is `guard` if the first was an unseen one's."""
    counts, named = Counter[str](), {}
    for numbered, value in uses:
        counts[name := numbered.partition("#")[0]] += 1
        named[name if counts[name] == 1 else f"{name}#{counts[name]}"] = value
    return named


def _worth(
    chooser: Combatant,
    situation: Situation,
    table_for: Callable[..., Table],
    budget: Budget,
    known: dict[Hashable, Distribution[Cost]],
) -> OptionOdds:
    """Of the last of the situation's choices."""
    *_, (choice, value) = situation.answers.chosen.items()
    lost = _items_lost(chooser)

    def run(driver: Following) -> Cost:
        scene = situation.followed(driver, partial(table_for, choice))
        if choice not in scene.table.chosen:  # It comes up only because of someone whom the audience does not know of.
            raise SecretUsed
        end = ending(scene, situation.defender)
        return Cost(end.injury, end.falls, _items_lost(scene.enter(chooser.id)) > lost)

    costs = every_way(run, budget, known)
    return OptionOdds(
        value,
        expected_injury=str(costs.mean(lambda cost: cost.injury)),
        falls=str(costs.mean(lambda cost: cost.falls)),
        loses_item=str(costs.mean(lambda cost: cost.loses_item)),
    )


def _items_lost(value: object) -> int:
    """How many items are dropped or have stopped working, anywhere on a sheet."""
    if isinstance(value, Item):
        return value.carry == "dropped" or not value.working
    return sum(map(_items_lost, filter(None, parts(value))))
