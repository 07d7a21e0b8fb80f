"""Whose work the `d20` rulesets play, where several share a source."""

from engine import Source

SHIELDS_AND_HELM = Source(
    "Rulings On Shields and Helm For Your Old School Fantasy Campaigns (21 August 2015)",
    "a blogger whom our copy does not name, building on rules by Talysman the Ur-Beatle",
)
