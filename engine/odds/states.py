"""The state of a fight between two, split so that its two running totals can slide."""

from typing import cast

import msgspec

from engine.odds.blindfold import Hidden
from engine.system import System
from schemas.combatant import Combatant

Rest = tuple[bytes, bytes]
"""The attacker's sheet and the defender's, with the defender's hit points and the shield's wear put at 0."""

State = tuple[Rest, int, int]
"""The rest, the hit points and the wear."""

encode = msgspec.json.Encoder(enc_hook=int).encode


class States(msgspec.Struct, frozen=True):
    """Turns working copies into states, and back."""

    system: System
    forgetful: bool
    """All ruined shields count as equally worn, which saves many states. A rule that looks raises `Peeked`."""

    def of(self, attacker: Combatant, defender: Combatant) -> State:
        """The working copies are spoilt."""
        hp, wear, shield = defender.hp, 0, defender.shield
        defender.hp = 0
        if shield:
            wear = shield.damage if shield.working or not self.forgetful else 0
            shield.damage = 0
        return (encode(attacker), encode(defender)), hp, wear

    def attacker(self, state: State) -> Combatant:
        return self.system.decode(state[0][0])

    def defender(self, state: State) -> Combatant:
        (_, sheet), hp, wear = state
        defender = self.system.decode(sheet)
        defender.hp = hp
        if shield := defender.shield:
            shield.damage = wear if shield.working or not self.forgetful else cast("int", Hidden())
        return defender
