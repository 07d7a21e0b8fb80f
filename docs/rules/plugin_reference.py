"""The page of every moment that a plug-in can subscribe to, and of what its rule is handed."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from inspect import getsource, isclass
from typing import Any

from docs.rules.markdown import names, table
from engine import Blow, Combatant, Deed, Moment

OPENING = """\
# Moments and their subjects

This page lists every moment that a [plug-in's](plugins.md) rule can subscribe to, with the module to import it from.
The rule is handed the moment's subject, and an action is handed a `Deed`. Stages are listed in the order that they run.
The values of combatants, shields, weapons and attacks are under [fields](fields.md)."""
MODULES = {
    "engine": "Every system",
    "engine.systems.d20": "d20",
    "engine.systems.opposed": "Opposed rolls",
    "engine.systems.gurps": "Both GURPS editions",
    "engine.systems.gurps3": "GURPS 3e",
    "engine.systems.gurps4": "GURPS 4e",
}


def page() -> list[str]:
    return [OPENING, *_sections()]


def _sections() -> Iterator[str]:
    listed: list[object] = [Any, Combatant]
    for name, title in MODULES.items():
        module = import_module(name)
        public = {key: value for key in module.__all__ if (value := getattr(module, key)) not in listed}
        moments = {key: moment for moment in _subjects() for key, value in public.items() if value is moment}
        blows = [value for value in public.values() if isclass(value) and issubclass(value, Blow)]
        handed = [*([Deed] if name == "engine" else []), *blows, *map(_subject, moments.values())]
        records: list[Any] = [record for record in dict.fromkeys(handed) if record not in listed]
        listed += [*moments.values(), *records]
        if moments or records:
            yield f"## {title} (`{name}`)"
        yield from table(["Moment", "When", "Subject", "Stages"], [_row(*pair, blows) for pair in moments.items()])
        for record in records:
            parent = f", which extends `{record.__base__.__name__}`" if issubclass(record.__base__, Blow) else ""
            yield f"**`{record.__name__}`**{parent}. {_one_line(record.__doc__)}".strip()
            yield from table(["Field or method", "Type", "Meaning"], list(_members(record)))


def _subject(moment: Moment[Any]) -> Any:
    return _subjects()[moment]


@cache
def _subjects() -> dict[Moment[Any], Any]:
    """The type in `Moment[...]`, and the order of the moments, are kept only in the source."""
    for name in MODULES:
        import_module(name)
    return {
        getattr(module, moment): getattr(module, subject)
        for name, module in sorted(sys.modules.items())
        if name.startswith("engine.")
        for moment, subject in re.findall(r"^(\w+) = Moment\[(\w+)\]", getsource(module), re.MULTILINE)
    }


def _row(name: str, moment: Moment[Any], blows: Sequence[type]) -> list[str]:
    subject = _subject(moment)
    loosely = "The combatant" if Blow in blows else "The blow"
    when = moment.name[0].upper() + moment.name[1:]
    return [f"`{name}`", when, loosely if subject is Any else f"`{subject.__name__}`", names(moment.stages)]


def _members(record: type) -> Iterator[tuple[str, str, str]]:
    """A field's docstring is kept only in the source."""
    (definition,) = ast.parse(getsource(record)).body
    assert isinstance(definition, ast.ClassDef)
    for node, after in zip(definition.body, [*definition.body[1:], None], strict=True):
        match node:
            case ast.AnnAssign(target=ast.Name(id=name)):
                doc = ast.literal_eval(after.value) if isinstance(after, ast.Expr) else ""
                yield f"`{name}`", f"`{ast.unparse(node.annotation)}`", _one_line(doc)
            case ast.FunctionDef(name=name, returns=ast.expr() as returns) if not name.startswith("_"):
                is_property = isinstance(vars(record)[name], property)
                call = "" if is_property else f"({', '.join(argument.arg for argument in node.args.args[1:])})"
                kind = f"`{ast.unparse(returns)}`" + (", read only" if is_property else "")
                yield f"`{name}{call}`", kind, _one_line(ast.get_docstring(node))


def _one_line(doc: str | None) -> str:
    return " ".join((doc or "").split())
