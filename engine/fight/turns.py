"""Rounds and turns. In a round, everyone who can act has one turn, however the order changes meanwhile."""

from collections.abc import Collection, Iterable
from itertools import filterfalse

from msgspec.structs import replace

from engine.fight.scene import FightScene
from engine.fight.state import Move
from engine.rules.conditions import miss_a_turn
from engine.rules.system import ROLLING_INITIATIVE, ROUND_STARTED, Initiative
from schemas.combatant import Combatant
from schemas.commands import NextTurn, SetTurnOrder, StartTurn
from schemas.errors import Illegal
from schemas.journal import Struck, TurnOrder, WhoseTurn
from schemas.plays import Command

MOST_ROUNDS_SKIPPED = 100
"""While everyone who is left is helpless."""

MOST_BLOWS_NOTED = 200
"""In one turn. A table that never moves the turn on would otherwise note them without end."""


def next_turn(scene: FightScene, command: NextTurn, move: Move) -> None:
    move_on(scene)


def move_on(scene: FightScene) -> None:
    """Go to the first in the order who has not had their turn. One who is passed over has had theirs."""
    scene.table.rule = "table.turn"
    had = _end_turn(scene)
    if scene.turn.actor is not None and _give_a_turn(scene, had):
        return
    for _ in range(MOST_ROUNDS_SKIPPED):
        _start_round(scene, scene.turn.round + 1)
        if scene.turn.rolled_every_round and scene.turn.round > 1:
            scene.order = _rolled_order(scene)
        will_recover = any(_is_helpless_for_now(scene.cast.peek(who)) for who in scene.in_order())
        if _give_a_turn(scene, set()):
            return
        if not will_recover:
            break
    raise Illegal("Nobody is left standing to take a turn.")


def jump_to(scene: FightScene, command: StartTurn, move: Move) -> None:
    """Those before the actor in the order have then had their turn, and those after have not."""
    scene.at_the_table(command.actor)
    scene.table.rule = "table.turn"
    ids, turn, had = scene.in_order(), scene.turn, _have_had_their_turn(scene)
    earlier = ids[: ids.index(command.actor)]
    goes_again = turn.actor is None or command.actor in had or (command.actor == turn.actor and not turn.set_aside)
    round_ = command.round or turn.round + goes_again
    steps_back = round_ < turn.round or (round_ == turn.round and goes_again)
    if not steps_back:
        had = _end_turn(scene)
        if round_ > turn.round:
            _miss_turns(scene, [who for who in ids if who not in had and turn.actor is not None])
            _start_round(scene, round_)
            had = set()
        _miss_turns(scene, [who for who in earlier if who not in had and turn.actor is not None])
    delaying = [who for who in scene.turn.delaying if who not in earlier and not steps_back]
    scene.set_turn(replace(scene.turn, round=round_, delaying=delaying))
    _begin_turn(scene, command.actor, earlier)


def set_order(scene: FightScene, command: SetTurnOrder, move: Move) -> None:
    """A list wins over the numbers of those in it. Equal numbers, and those without one, stay as they were."""
    if command.roll:
        roll_initiative(scene)
    ids = scene.in_order()
    numbers = scene.order.initiative | command.initiative
    initiative = {who: number for who, number in numbers.items() if number is not None and who in scene.cast.sheets}
    if command.initiative:
        ids.sort(key=lambda who: (who not in initiative, -initiative.get(who, 0)))
    first = [who for who in command.order if who in ids]
    rearrange(scene, TurnOrder([*dict.fromkeys([*first, *ids])], initiative))


def roll_initiative(scene: FightScene) -> None:
    rearrange(scene, _rolled_order(scene))


def rearrange(scene: FightScene, order: TurnOrder) -> None:
    """An actor who is moved later before doing anything is delaying, and takes the same turn at the new place."""
    turn, had, was = scene.turn, _have_had_their_turn(scene), scene.in_order()
    scene.order = order
    if turn.actor is None:
        return
    if turn.actor in was and not (turn.acted or turn.set_aside):
        overtakers = {*_before(turn.actor, scene.in_order())} - {*_before(turn.actor, was)} - had
        if overtakers:
            turn = replace(turn, set_aside=True, delaying=[*turn.delaying, turn.actor])
    _set_turn(scene, turn, had)


def join_the_order(scene: FightScene, arrivals: Collection[str]) -> None:
    """They come last, so they have a turn in this round. An earlier namesake's place is not theirs."""
    turn, had = scene.turn, _have_had_their_turn(scene) - {*arrivals}
    initiative = {who: number for who, number in scene.order.initiative.items() if who not in arrivals}
    ids = scene.in_order()
    scene.order = TurnOrder(sorted(ids, key=lambda who: who in arrivals), initiative)
    if turn.actor is not None:
        _set_turn(scene, turn, had)


def leave_the_order(scene: FightScene, leaving: Collection[str], *, for_good: bool = True) -> None:
    """A newcomer who gets one of their ids inherits neither their place nor their turn."""
    turn, had = scene.turn, _have_had_their_turn(scene)
    initiative = {who: number for who, number in scene.order.initiative.items() if who not in leaving}
    scene.order = TurnOrder([who for who in scene.in_order() if who not in leaving], initiative)
    if for_good:
        scene.cast.gone = (*scene.cast.gone, *leaving)
    if turn.actor is not None:
        delaying = [who for who in turn.delaying if who not in leaving]
        turn = replace(turn, set_aside=turn.set_aside or turn.actor in leaving, delaying=delaying)
        _set_turn(scene, turn, had - {*leaving})
    if any(who in leaving for who, _ in turn.shields_lost):
        scene.turn = replace(scene.turn, shields_lost=[one for one in turn.shields_lost if one[0] not in leaving])


def note_acting(scene: FightScene, who: str, blow: Struck | None = None) -> None:
    turn = scene.turn
    if turn.actor != who or (turn.acted and not blow):
        return
    if who in turn.delaying:  # They have thought better of it.
        turn = replace(turn, set_aside=False, delaying=[other for other in turn.delaying if other != who])
    blows = [*turn.blows, blow][:MOST_BLOWS_NOTED] if blow else turn.blows
    scene.turn = replace(turn, acted=True, blows=blows)


def end_combat(scene: FightScene, command: Command, move: Move) -> None:
    scene.table.rule = "table.shields-lost"
    for who, shield in scene.turn.shields_lost:
        bearer = scene.cast.find(who)
        if bearer:
            scene.table.say(bearer, "{who} lost the {shield} in this fight.", shield=shield)
    scene.table.rule = "table.end-combat"
    scene.set_turn(WhoseTurn())
    scene.end_combat()


def _is_helpless_for_now(who: Combatant) -> bool:
    return not who.out_of_the_fight and any(one.helpless and (one.rounds or one.ends) for one in who.conditions)


def _rolled_order(scene: FightScene) -> TurnOrder:
    everyone = [*map(scene.enter, scene.in_order())]
    party, foes = [*filter(scene.in_party, everyone)], [*filterfalse(scene.in_party, everyone)]
    rolled = scene.table.publish(ROLLING_INITIATIVE, Initiative(everyone, party, foes))
    scene.turn = replace(scene.turn, rolled_every_round=rolled.every_round)
    numbers = scene.order.initiative if rolled.numbers is None else {**rolled.numbers}
    return TurnOrder([who.id for who in rolled.order], numbers)


def _have_had_their_turn(scene: FightScene) -> set[str]:
    """Apart from the present actor."""
    turn = scene.turn
    if turn.had_turn is not None or turn.actor is None:
        return {*(turn.had_turn or ())}
    scene.read_order = True  # `in_order` will not do, as the actor may have just been sent away from the table.
    return {*_before(turn.actor, [*dict.fromkeys([*scene.order.listed, *scene.cast.sheets])])}


def _set_turn(scene: FightScene, turn: WhoseTurn, had: Collection[str]) -> None:
    """Who has had a turn is written down only when the order does not tell."""
    ids = scene.in_order()
    had_turn = [who for who in ids if who in had]
    order_tells = turn.actor in ids and not turn.set_aside and had_turn == _before(turn.actor, ids)
    scene.set_turn(replace(turn, had_turn=None if order_tells else had_turn))


def _before(who: str | None, ids: list[str]) -> list[str]:
    return ids[: ids.index(who)] if who is not None and who in ids else []


def _end_turn(scene: FightScene) -> set[str]:
    """Returns all who have now had theirs."""
    turn, had = scene.turn, _have_had_their_turn(scene)
    if turn.actor is None or turn.set_aside or turn.actor not in scene.cast.sheets:
        return had
    scene.turn_ends(scene.enter(turn.actor))
    return had | {turn.actor}


def _start_round(scene: FightScene, number: int) -> None:
    scene.set_turn(replace(scene.turn, round=number, delaying=[]))
    scene.table.turns_tracked = True
    if ROUND_STARTED in scene.table.subscribers:
        for who in scene.in_order():
            scene.table.publish(ROUND_STARTED, scene.enter(who))


def _give_a_turn(scene: FightScene, had: set[str]) -> bool:
    """Returns whether anyone was left to take one."""
    for who in scene.in_order():
        if who not in had:
            if scene.cast.peek(who).has_a_turn:
                _begin_turn(scene, who, had)
                return True
            _miss_turns(scene, [who])
            had.add(who)
    return False


def _begin_turn(scene: FightScene, who: str, had: Collection[str]) -> None:
    turn = scene.turn
    delaying = [other for other in turn.delaying if other != who]
    _set_turn(scene, replace(turn, actor=who, acted=False, set_aside=False, delaying=delaying, blows=[]), had)
    scene.table.say(scene.enter(who), "It is {who}'s turn.")
    if who not in turn.delaying:
        scene.start_turn(who)


def _miss_turns(scene: FightScene, ids: Iterable[str]) -> None:
    """A missed turn still counts towards the end of a condition."""
    for who in ids:
        if any(not condition.derived for condition in scene.cast.peek(who).conditions):
            miss_a_turn(scene.enter(who), scene.table)
