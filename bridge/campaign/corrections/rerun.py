"""Playing one old entry again, on a table that may differ from the one that it was played on."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bridge.campaign.corrections.history import PARTS, PLAYS
from bridge.campaign.corrections.sheet_diff import changed_paths, merged_values, value_at
from bridge.campaign.corrections.state import NULL, Step, TableState
from bridge.campaign.plays.play import stored_command
from bridge.campaign.turn_order import turn_of
from engine.dice import Randomness
from engine.library import Library
from engine.narration import Party
from engine.resolution import Resolution
from engine.resolver import Resolver, check_still_fighting
from engine.rulebook import Rulebook
from schemas.errors import Illegal, Refusal
from schemas.journal import WhoseTurn
from schemas.plays import Answers
from schemas.setup import Settings, Setup


class Rerun(NamedTuple):
    run: Resolution
    command: Settings
    book: Rulebook
    turn: WhoseTurn


def own_answers(step: Step) -> Answers:
    """Its dice and what people chose stand. What a rule chose, it chooses again."""
    answers = step.entry.version.answers
    choices = {name: value for name, value in answers.choices.items() if name not in answers.by_rule}
    return replace(answers, choices=choices, settled=[*choices], ask_rolls=[], replaced={})


def rerun(
    step: Step,
    then: TableState,
    state: TableState,
    answers: Answers,
    library: Library,
    randomness: Randomness,
    asked: Party | None = None,
) -> Rerun:
    """`then` is the table that it was played on, and `state` the one to play it on now."""
    entry, command, book, turn = step.entry, step.entry.version.command, state.book, state.turn
    _check_same_combatants(step, then, state)
    resolver = Resolver(book, state.sheets, randomness, turns_tracked=turn.actor is not None)
    match entry.kind:
        case kind if kind in PLAYS:
            command = _with_todays_weapon(command, then, state) if kind == "attack" else command
            play = stored_command(book, command)
            if entry.told.volley:
                check_still_fighting(state.sheets, play)
            run = resolver.play(play, answers, asked=asked, by_gm=not entry.undo_data.untrusted)
            turn = turn_of(command["actor"], turn, state.order, state.sheets) if kind == "turn" else turn
        case "heal":
            run = resolver.heal(command["combatant"], command["amount"])
        case "remove":
            run = resolver.remove(command["combatant"])
        case "end-combat":
            run, turn = resolver.end_combat(), WhoseTurn()
        case "form" if not entry.undo_data.untrusted:
            run = resolver.form([who for who in command["line"] if who in state.sheets])
        case "put":
            edit = command["combatant"]
            after = msgspec.json.decode(entry.version.after.get(edit["id"], b"{}"))
            converted = book.system.convert_sheet(after, then.book.options, book.options) if after else {}
            run = resolver.put([_less_what_was_so(edit, then.plain(edit["id"])) | converted])
        case _ if entry.undo_data.setup:
            book = _with_same_change(library, state.book.setup, then.book.setup, step.book.setup)
            run = replace(resolver, book=book).adopt_rules(was=state.book)
        case _:  # Its command is not kept whole, as an import's is not, so it makes the changes that it made.
            (after := state.copy()).move(entry.version.before, entry.version.after)
            run = resolver.restore({who: after.plain(who) for who in entry.version.before})
            if entry.version.before and not any(who in after.sheets for who in entry.version.before):
                raise Illegal("Nobody whom it changed is at the table.")
            run = replace(run, lines=[])
    return Rerun(run, command, book, turn)


def behaviour(
    step: Step, then: TableState, state: TableState, answers: Answers, library: Library
) -> tuple[object, object]:
    """How an entry goes on a table, and what it changes there. Any dice that it lacks come up the same every time."""
    try:
        run = rerun(step, then, state, answers, library, lambda bound: 0).run
    except Refusal as refusal:
        return refusal.code, None
    rolls = [(roll.name, roll.natural, roll.total, roll.target) for roll in run.rolls]
    changes: dict[object, object] = {}
    for who, sheet in run.sheets.items():
        after = msgspec.json.decode(sheet.encoded if sheet else NULL)
        changes |= {path: value_at(after, path) for path in changed_paths(who, state.plain(who), after)}
    return (rolls, run.chosen, run.offered, run.blow and (run.blow.outcome, run.blow.injury)), changes


def _check_same_combatants(step: Step, then: TableState, state: TableState) -> None:
    command, version = step.entry.version.command, step.entry.version
    subject = command.get("combatant")
    named = [command.get(field) for field in PARTS]
    for who in filter(None, [*named, subject["id"] if isinstance(subject, dict) else subject]):
        if who in then.sheets and (who not in state.sheets or state.left_in.get(who, 0) != then.left_in.get(who, 0)):
            raise Illegal(f"{then.sheets[who].state.name} is not at the table.")
    for who, was in version.before.items():
        if bytes(was) == NULL and who in state.sheets:
            raise Illegal(f"The id {who!r} is still {state.sheets[who].state.name}'s.")


def _with_todays_weapon(attack: Settings, then: TableState, state: TableState) -> Settings:
    """An attack is stored with its weapon written out. What came from the sheet follows the sheet."""
    weapon, who = attack["weapon"], attack["attacker"]
    was, now = (
        next((own for own in (table.plain(who) or {})["weapons"] if own["name"] == weapon.get("name")), None)
        for table in (then, state)
    )
    if was and not now:
        raise Illegal(f"{state.sheets[who].state.name} has no {was['name']}.")
    if not (was and now):
        return attack
    return attack | {"weapon": now | {name: value for name, value in weapon.items() if was.get(name) != value}}


def _less_what_was_so(edit: Any, was: Any) -> Any:
    """A sheet sync repeats values that it never meant to set, and they must not undo a correction."""
    if (
        not (isinstance(edit, dict) and isinstance(was, dict))
        or edit.get("replace")
        or edit.get("id", was.get("id")) != was.get("id")
    ):
        return edit
    news = {
        name: _less_what_was_so(value, was.get(name))
        for name, value in edit.items()
        if name == "id" or value != was.get(name)
    }
    if isinstance(news.get("weapons"), list):
        by_name = {weapon["name"]: weapon for weapon in was["weapons"]}
        news["weapons"] = [
            {"name": one["name"]} | _less_what_was_so(one, by_name.get(one["name"])) for one in news["weapons"]
        ]
    return news


def _with_same_change(library: Library, setup: Setup, before: Setup, after: Setup) -> Rulebook:
    if setup == before:
        return library.rulebook(after)
    merged = merged_values(*map(msgspec.to_builtins, (setup, after, before)))
    return library.configured(msgspec.convert(merged, Setup), {}, {})
