"""Keeping down the number of states that a fight is followed in."""

from collections import defaultdict

from engine.odds.survival.states import ENDS, UNLIKELY, UNLIKELY_SHIELDLESS, Chances, States

UNFOLLOWED = 5e-10
"""The most that the states too unlikely to follow may add up to, and so the most that a curve can be out by."""
SHARE_FOR_A_ROUND = 1 / 30
"""Of what is left of that."""
ROUGH_GRAIN = 0.01
"""In a rough fight, amounts of wear are gathered until they have this chance."""
RARE = 0.01
"""And a row is dropped if its chance is less than this share of the average row's."""


def set_aside_the_unlikely(now: Chances, states: States) -> None:
    """It is as though nothing more happened in them."""
    allowance = (UNFOLLOWED - now[UNLIKELY][0] - now[UNLIKELY_SHIELDLESS][0]) * SHARE_FOR_A_ROUND
    least = allowance / sum(map(len, now.values()))
    for row in [row for row in now if row not in ENDS]:
        by_wear, end = now[row], UNLIKELY if row in states.shielded else UNLIKELY_SHIELDLESS
        for wear in [wear for wear, chance in by_wear.items() if chance < least]:
            now[end][0] += by_wear.pop(wear)


def roughen(now: Chances) -> None:
    """Gather each row's chances on a few amounts of wear, and share out those of the unlikeliest rows."""
    totals = {row: sum(now[row].values()) for row in now if row not in ENDS}
    standing = sum(totals.values())
    likely = {row: total for row, total in totals.items() if total >= RARE * standing / len(totals)}
    scale = standing / (sum(likely.values()) or 1)
    for row in totals:
        by_wear = now.pop(row)
        if row in likely:
            now[row] = _gathered(by_wear, scale)


def _gathered(by_wear: dict[int, float], scale: float) -> dict[int, float]:
    gathered: dict[int, float] = defaultdict(float)
    chance = weighted = 0.0
    most = max(by_wear, default=0)
    for wear in sorted(by_wear):
        chance, weighted = chance + by_wear[wear], weighted + wear * by_wear[wear]
        if chance >= ROUGH_GRAIN or (wear == most and chance):
            gathered[round(weighted / chance)] += chance * scale
            chance = weighted = 0.0
    return gathered
