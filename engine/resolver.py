"""The engine's entrance: each method plays one command on the sheets as they stand, and returns a `Resolution`.

Nothing here changes its sheets, so a caller is free to try a command out and throw the result away.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, structs, to_builtins

from engine import health, lines
from engine.dice import Randomness
from engine.live import Live
from engine.look_ahead import rolls_ahead
from engine.narration import Barred, Line, Party, secret
from engine.resolution import Resolution
from engine.rulebook import Rulebook
from engine.scene import Scene
from engine.sheets import DERIVED
from engine.stored import stored_combatant
from schemas.combatant import Item, Sheet
from schemas.errors import Failed, Illegal, Refusal
from schemas.plays import Answers, PlayCommand
from schemas.references import references_in
from schemas.setup import Settings


class Resolver(Struct, frozen=True):
    book: Rulebook
    sheets: Mapping[str, Sheet]
    randomness: Randomness
    turns_tracked: bool = False

    def play(
        self,
        command: PlayCommand,
        answers: Answers,
        *,
        asked: Party | None = None,
        by_gm: bool = True,
        book: Rulebook | None = None,
    ) -> Resolution:
        """An attack, action, turn or harm, up to its first open question. `book` is the rules that it began under."""
        for who in command.named:
            if who not in self.sheets:
                raise Illegal("Someone in it has left the table.")
        scene = self._playing(book, answers, asked)
        try:
            scene.play(command, by_gm=by_gm)
            return Resolution.of(scene, {} if scene.question else scene.changes(book=self.book))
        except Refusal as refusal:
            refusal.rolled = {roll.name: (roll.dice.text, roll.natural) for roll in scene.table.rolls}
            if isinstance(refusal, Failed) and refusal.rule == self.book.system.id:
                again = self._playing(book, Resolution.of(scene, {}).answers_so_far(), None)
                _blame_a_rule(again, command, by_gm, refusal)
            raise

    def rolls_ahead(self, command: PlayCommand, answers: Answers) -> dict[str, set[str]]:
        """The rolls that a play may come to, each with those who would make it."""
        return rolls_ahead(partial(Scene, self.book, self.sheets, answers, turns_tracked=self.turns_tracked), command)

    def end_combat(self) -> Resolution:
        scene = structs.replace(self, turns_tracked=False)._scene("end-combat")
        scene.end_combat()
        return Resolution.of(scene, scene.changes())

    def heal(self, who: str, amount: int) -> Resolution:
        scene = self._scene("heal")
        scene.guarded(health.heal, scene.enter(who), amount, scene.table)
        return Resolution.of(scene, scene.changes())

    def put(self, combatants: Iterable[Settings]) -> Resolution:
        scene = self._scene("put")
        for changes in combatants:
            scene.put(changes)
        sheets = scene.changes()
        for who, sheet in sheets.items():
            now, was = sheet.state, self.sheets.get(who)
            if was is None or (was.state.hidden and not now.hidden):
                scene.table.say(now, "{who} joins the table.")
            else:
                fields = ", ".join(_differences(was.state, now)) or "notes"
                scene.table.say(now, "{who}'s sheet has changed[: {fields}].", fields=secret(fields, now))
        return Resolution.of(scene, sheets)

    def remove(self, who: str) -> Resolution:
        scene = self._scene("remove")
        scene.table.say(scene.enter(who), "{who} leaves the table.")
        scene.cast.gone = (who,)
        return Resolution.of(scene, {who: None, **scene.changes()})

    def form(self, line: Sequence[str], *, apart: bool = False) -> Resolution:
        scene = self._scene("form")
        (lines.step_out if apart else lines.form)([*map(scene.enter, line)], scene.table)
        return Resolution.of(scene, scene.changes())

    def join(self, who: str, end: str, side: lines.Side) -> Resolution:
        scene = self._scene("form")
        lines.join(scene.enter(who), scene.enter(end), side, scene.table)
        return Resolution.of(scene, scene.changes())

    def adopt_rules(self, was: Rulebook | None = None) -> Resolution:
        """Check every sheet against these rules, and describe it by them. With `was`, it is converted from those."""
        scene = self._scene("configure")
        for who, sheet in self.sheets.items():
            try:
                converted = (
                    self.book.system.convert_sheet(to_builtins(sheet.state), was.options, self.book.options)
                    if was
                    else {}
                )
                if converted:
                    scene.put({"id": who, **converted})
                else:
                    scene.save(scene.enter(who))
            except Refusal as refusal:
                refusal.message = f"{sheet.state.name} does not fit these rules. {refusal.message}"
                raise
        sheets = scene.changes(describe=self.sheets)
        return structs.replace(Resolution.of(scene, sheets), cast={who: scene.enter(who) for who in sheets}, lines=[])

    def restore(
        self, states: Mapping[str, Settings | None], *, mentioning: Iterable[str] = (), describe_all: bool = False
    ) -> Resolution:
        """Put sheets back as they were stored, or take them away if they are None. Only their notes run any rule."""
        scene = self._scene("undo")
        scene.cast.copies |= {who: stored_combatant(self.book.system, state) for who, state in states.items() if state}
        gone = scene.cast.gone = tuple(
            scene.enter(who).id for who, state in states.items() if not state and who in self.sheets
        )
        restored = scene.changes(describe=self.sheets if describe_all else ())
        for who, sheet in restored.items():
            if who in self.sheets and sheet.state.hp != self.sheets[who].state.hp:
                scene.table.say(sheet.state, "[{who} is now at {hp} hit points.]", hp=sheet.state.hp)
        for who in mentioning:
            scene.cast.find(who)
        return Resolution.of(scene, {**restored, **dict.fromkeys(gone)})

    def call_off(self, command: PlayCommand) -> Resolution:
        """Say that a play will not be finished."""
        scene = self._scene("cancel")
        if command.named and (actor := scene.cast.find(command.named[0])):
            scene.table.say(actor, "{who}'s {what} is called off.", what=in_a_word(command))
        return Resolution.of(scene, {})

    def _playing(self, book: Rulebook | None, answers: Answers | None, asked: Party | None) -> Scene:
        driver = Live(self.randomness, asked)
        return Scene(book or self.book, self.sheets, answers, driver, turns_tracked=self.turns_tracked)

    def _scene(self, command: str) -> Scene:
        """Steps that are no rule's cite the command."""
        scene = self._playing(None, None, None)
        scene.table.rule = f"table.{command}"
        return scene


def in_a_word(command: PlayCommand) -> str:
    return {"act": "action"}.get(kind := str(command.__struct_config__.tag), kind)


def check_still_fighting(sheets: Mapping[str, Sheet], command: PlayCommand) -> None:
    """In a volley, nobody who has fallen attacks or is attacked."""
    for who in command.named:
        if who in sheets and (state := sheets[who].state).out_of_the_fight:
            raise Barred(Line("table.volley", state, "{who} has fallen.", {}))


def _differences(was: Struct, now: Struct, within: str = "") -> Iterator[str]:
    others = (*references_in(was), *references_in(now))  # These ids may be hidden ones.
    for field in now.__struct_fields__:
        old, new, called = getattr(was, field), getattr(now, field), within + field.replace("_", " ")
        if old == new or field in DERIVED:
            continue
        if isinstance(new, Item) and isinstance(old, Item) and old.name == new.name:
            yield from _differences(old, new, f"{called} ")
        elif isinstance(new, Item):
            yield f"a new {new.name or called}"
        elif isinstance(new, bool) or new is None:
            yield called if new else f"no {called}" if new is None else f"not {called}"
        elif (
            isinstance(new, int | float | str) and field not in ("id", "name") and not (old in others or new in others)
        ):
            yield f"{called} {new}" if old is None else f"{called} {old} to {new}"
        else:
            yield called


def _blame_a_rule(scene: Scene, command: PlayCommand, by_gm: bool, failure: Failed) -> None:
    """A bad value is noticed only after its rule has run. Play again, checking after each, and raise at the first."""

    def checked(handler: Any, *arguments: Any) -> None:
        handler(*arguments)
        scene.check()

    scene.table.subscribers = {
        moment: [(rule, partial(checked, handler), options) for rule, handler, options in subscribers]
        for moment, subscribers in scene.table.subscribers.items()
    }
    try:
        scene.play(command, by_gm=by_gm)
        scene.changes()
    except Refusal as named:
        named.rolled = failure.rolled
        raise
