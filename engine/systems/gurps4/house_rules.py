"""What GURPS 4th edition offers to house rules."""

from dataclasses import replace

from engine.systems.gurps.house_rules import offer
from engine.systems.gurps4.procedure import EDITION
from engine.systems.gurps4.sheets import Figures

OFFER = replace(
    offer(EDITION),
    shield_numbers=lambda shield, number: getattr(
        shield.figures if number in Figures.__struct_fields__ else shield, number
    ),
)
