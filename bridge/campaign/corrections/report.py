"""What a replay came to, as one change with its explanation."""

from collections import Counter
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from bridge.campaign.campaign import Campaign
from bridge.campaign.change import Change, Comeback, Rewrite
from bridge.campaign.corrections.history import GmCopy, PastMove
from bridge.campaign.corrections.replay import PlayedAgain, Replay
from bridge.campaign.corrections.targets import GoneBack, named
from engine.fight.restoring import restore
from engine.rules.narration import GM
from schemas.accounts import Replayed
from schemas.commands import Redo, Undo
from schemas.errors import Illegal
from schemas.journal import Version
from schemas.plays import Step
from schemas.replies import Dropped, Revised

NAMING_FIELDS = ("attacker", "defender", "actor", "target", "combatant")
EDITS = ("edit", "put", "import")


@dataclass
class Outcome:
    replay: Replay
    dropped: list[tuple[PastMove, str]] = field(default_factory=list)
    """Each with the reason."""
    not_added: list[PastMove] = field(default_factory=list)
    """Parts that are possible now, in a correction that is to play nothing again."""


def as_change(campaign: Campaign, command: Undo | Redo, back: GoneBack, outcome: Outcome) -> Change:
    wanted, was = outcome.replay.new.table, campaign.book
    if was.system.convert_sheet({}, was.options, wanted.book.options) and any(play.defender for play in campaign.plays):
        raise Illegal("That would convert the sheets under an attack that waits. Answer or cancel it first.")
    rewrite = _rewrite(command, back, outcome)
    # Whoever the party saw in those entries, it sees in this one.
    entries = [back.history.entries[seq] for seq in (*rewrite.undoes, *rewrite.replayed) if seq in back.history.entries]
    shown = {who for entry in entries for who in entry.undo_data.shown} & campaign.sheets.keys()
    run = restore(campaign.table, wanted, mentioning=sorted(shown))
    rewrite.called_off = _called_off(back, run.sheets.keys())
    return Change(
        kind=str(command.__struct_config__.tag),
        by=None,
        command=command,
        causes=[],
        resolution=replace(
            run, cast={who: state for who, state in run.cast.items() if who in shown or who in run.sheets}
        ),
        remarks=[Step("table.undo", text) for text in _remarks(command, back, rewrite)],
        asides=[Step("table.replay", text) for text in _asides(outcome, rewrite)],
        rewrite=rewrite,
    )


def _rewrite(command: Undo | Redo, back: GoneBack, outcome: Outcome) -> Rewrite:
    replay, first = outcome.replay, back.targets[0].entry
    taken_back = [] if isinstance(command, Redo) else back.targets
    gone = [*taken_back, *(move for move, _ in outcome.dropped)]
    rewrite = Rewrite(
        undoes=sorted(move.seq for move in gone if not move.version.added),
        replayed=[one.move.seq for one in replay.played if not one.move.version.added],
        uncertain=sorted({one.move.seq for one in replay.played if _came_to_something_new(one)}),
        dropped=[Dropped(move.seq, reason) for move, reason in outcome.dropped if not move.version.added],
        revised=[*map(_revised, replay.played)],
        replays=[Replayed(one.move.seq, _heading(one), one.account) for one in replay.played],
        versions={seq: replay.standing[seq] for seq in sorted(replay.revised)},
        injuries=_net_change(gone, replay.played, _lost, lambda told: told.injuries),
        hp_changes=_net_change(gone, replay.played, _gained, lambda told: told.hp_changes),
    )
    for move in taken_back if command.replay else [*gone, *outcome.not_added]:
        if move.version.volley and move.version.part:
            rewrite.left_out.setdefault(move.version.volley, []).append(move.version.part)
    if first.is_correction:
        rewrite.undoes, rewrite.reinstates = [*rewrite.undoes, *first.told.reinstates], first.told.undoes
    for who, left_in in replay.new.left_in.items():
        if left_in and who in replay.new.table.sheets:
            departure = back.history.entries[left_in].undo_data.departed.get(who)
            rewrite.comebacks[who] = Comeback(left_in, departure.players if departure else [], replay.has_merged(who))
    return rewrite


def _revised(one: PlayedAgain) -> Revised:
    run = one.run
    revised = Revised(one.move.seq, GM.reports(run.rolls), run.chosen, run.offered)
    if one.move.version.added:
        revised.part, revised.is_new = one.move.key, one.was is None
        steps = GM.steps(run.lines)
        in_words = f"{run.blow.attacker.name} attacks {run.blow.defender.name}" if run.blow else None
        revised.title = in_words or (steps[0].text if steps else "A turn")
    return revised


def _heading(one: PlayedAgain) -> str:
    if one.was is None:
        return "This was passed over before, and now happens."
    return "What was added now goes like this." if one.was.added else f"Entry {one.move.seq} now goes like this."


def _came_to_something_new(one: PlayedAgain) -> bool:
    run = one.run
    new_roll = any(run.given.roll(roll.name).total != roll.natural for roll in run.rolls)
    return new_roll or any(not run.given.choice(name).by_rule for name in run.by_rule)


def _net_change(
    gone: list[PastMove],
    played: list[PlayedAgain],
    of_a_move: Callable[[Version], dict[str, int]],
    of_a_correction: Callable[[GmCopy], dict[str, int]],
) -> dict[str, int]:
    """Points by combatant: those of the moves as they now go, less those of the moves as they went."""
    net = Counter[str]()
    for move in gone:
        net.subtract(of_a_correction(move.entry.told) if move.entry.is_correction else of_a_move(move.version))
    for one in played:
        net.subtract(of_a_move(one.was) if one.was else {})
        net.update(of_a_move(one.move.version))
    return {who: points for who, points in net.items() if points}


def _lost(version: Version) -> dict[str, int]:
    """Hit points lost to a blow."""
    return (
        {who: -points for who, points in _gained(version).items()}
        if (version.command or {}).get("type") == "attack"
        else {}
    )


def _gained(version: Version) -> dict[str, int]:
    """By play alone. An edit that is played again may hide the change from the sheets, but a tabletop needs it."""
    if (version.command or {}).get("type") in (None, *EDITS):
        return {}
    sheets = {
        who: [msgspec.json.decode(side[who]) for side in (version.before, version.after)] for who in version.before
    }
    return {who: now["hp"] - was["hp"] for who, (was, now) in sheets.items() if was and now}


def _called_off(back: GoneBack, changed: Set[str]) -> list[int]:
    """What the bridge itself gave up. A volley's blow needs no mention, as it is played if it can be."""
    return [
        entry.seq
        for entry in back.history.entries.values()
        if entry.seq > back.targets[0].seq
        and entry.kind == "cancel"
        and entry.told.by is None
        and entry.undo_data.part is None
        and not changed.isdisjoint(map(entry.undo_data.command.get, NAMING_FIELDS))
    ]


def _remarks(command: Undo | Redo, back: GoneBack, rewrite: Rewrite) -> Iterator[str]:
    targets, dropped = sorted({move.seq for move in back.targets}), [one.seq for one in rewrite.dropped]
    beside = "a blow that was added beside " if command.part else ""
    if isinstance(command, Redo):
        yield f"The GM corrects {beside}{named(targets)}."
    taken_back = [*([] if isinstance(command, Redo) else targets), *([] if command.replay else dropped)]
    if taken_back:
        yield f"The GM takes back {beside}{named(sorted(taken_back))}."
    later = [seq for seq in rewrite.replayed if seq not in targets]
    if later:
        yield f"Played again: {named(later)}."
    if dropped and command.replay:
        yield f"No longer possible, and dropped: {named(dropped)}."


def _asides(outcome: Outcome, rewrite: Rewrite) -> Iterator[str]:
    """These are for the GM, as a reason may hold a secret."""
    for move, reason in outcome.dropped:
        what = f"A blow that was added beside entry {move.seq}" if move.version.added else f"Entry {move.seq}"
        yield f"{what} is dropped. {reason}"
    if outcome.not_added:
        yield f"The volley of {named(sorted({move.seq for move in outcome.not_added}))} still passes someone over."
    if rewrite.called_off:
        yield f"Still called off: {named(rewrite.called_off)}. Play anew what can now happen."
