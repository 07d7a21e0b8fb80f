"""Trying other fights than the one asked about: with other choices, or between another pair."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from engine.odds.situation import Situation
from engine.odds.survival.curves import Progress
from engine.odds.survival.duel import Duel, compare
from schemas.errors import Illegal, Invalid, Limit
from schemas.odds import OtherChoice, Survival
from schemas.plays import Attack

CLEARLY_LONGER = 1.1
MOST_ANSWERS_TRIED = 12
ROUNDS_TO_TELL_BY = 5
PLAIN_DIFFERENCE = 0.05
"""Between two curves."""


def compare_with_advice(
    situation: Situation,
    label: str,
    horizon: int | None = None,
    progress: Progress | None = None,
    *,
    rough: bool = False,
) -> Survival:
    """`compare`, and then the fight again with each other answer to each choice as a standing order.

    With no horizon those other fights are followed roughly, which gives their means to within about 2%. With
    `rough`, so is the first.
    """
    tell = progress or (lambda share: None)
    duel = Duel(situation, horizon)
    result = duel.followed(label, situation.answers, lambda share: tell(share / 2), rough=rough and not horizon)
    others = [
        (choice.name, answer.value)
        for choice in result.choices
        for answer in choice.answers
        if answer.share < 1 and answer.value != situation.answers.choice(choice.name).answer
    ][:MOST_ANSWERS_TRIED]
    tried = []
    for done, (name, value) in enumerate(others):
        tell((1 + done / len(others)) / 2)
        answers = situation.answers.with_choice(name, answer=value)
        with suppress(Illegal, Limit):  # It cannot always be given, or makes the fight too long to follow.
            mean = duel.followed("", answers, rough=horizon is None).defender.mean
            tried.append(OtherChoice(name, value, mean))
    tried.sort(key=lambda choice: -choice.mean)
    better = [choice for choice in tried if choice.mean >= result.defender.mean * CLEARLY_LONGER]
    return structs.replace(result, tried=tried, better=better)


def most_telling(contenders: Sequence[Situation], attacks: Sequence[Attack]) -> Attack:
    """The first attack on which the contenders' rules plainly differ, or else the one on which they differ most."""
    best, most = attacks[0], -1.0
    for attack in attacks:
        with suppress(Illegal, Invalid, Limit):
            if (difference := _difference([replace(one, attack=attack) for one in contenders])) > most:
                best, most = attack, difference
        if most >= PLAIN_DIFFERENCE:
            break
    return best


def _difference(contenders: Sequence[Situation]) -> float:
    first, most = None, 0.0
    for situation in contenders:
        result = compare(situation, "", ROUNDS_TO_TELL_BY)
        first = first or result
        most = max(most, *(abs(a - b) for a, b in zip(first.defender.curve, result.defender.curve, strict=True)))
        if most >= PLAIN_DIFFERENCE:
            break
    return most
