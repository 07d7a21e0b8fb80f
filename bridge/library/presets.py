"""Presets and sample fights: the ones that ship, and a GM's own files."""

import re
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TypeVar

import msgspec

from bridge.library.plugins import installed_library
from bridge.library.safe_toml import read_toml
from bridge.library.text import decoded, unfenced
from engine.running.presets import NOT_RULES, without_unset
from schemas.errors import Invalid, unknown
from schemas.scenario import Scenario
from schemas.setup import Preset, Setup
from schemas.validation import validated

T = TypeVar("T")


@cache
def shipped_presets() -> dict[str, Preset]:
    found = [
        file for folder in _shipped("presets").values() for file in folder.iterdir() if file.name.endswith(".toml")
    ]
    return _readable({file.name.removesuffix(".toml"): file for file in found}, Preset)


@cache
def samples() -> dict[str, Scenario]:
    """A sample fight for each system, by the system's id."""
    return _readable(_shipped("sample.toml"), Scenario)


def shipped_preset(name: str, system: str | None = None) -> Preset:
    if name not in shipped_presets():
        known = [other for other, preset in shipped_presets().items() if system in (None, preset.system)]
        raise unknown("preset", name, known)
    return shipped_presets()[name]


def load_preset(name_or_path: str | Path) -> Preset:
    path = Path(name_or_path)
    return read_file(path, Preset) if path.suffix or path.is_file() else shipped_preset(str(name_or_path))


def parse_preset(text: str) -> Preset:
    return _parse(unfenced(text.removeprefix("\ufeff")), Preset, "The preset", as_json=False)


def read_file(path: Path, kind: type[T]) -> T:
    """A record from a JSON or TOML file."""
    try:
        text = unfenced(decoded(path.read_bytes()))
    except Invalid as error:
        raise Invalid(f"{path}: {error.message}") from None
    except OSError as error:
        raise Invalid(f"{path} cannot be read: {error.strerror}.") from None
    return _parse(text, kind, str(path), as_json=text.lstrip().startswith("{") or path.suffix.lower() == ".json")


def as_toml(name: str, setup: Setup) -> str:
    """The rules in force, and the GM's stock."""
    written = {id_: rule for id_, rule in setup.house_rules.items() if id_ in setup.rulesets}
    return _toml(
        Preset(
            name=name,
            system=setup.system,
            complete=True,
            options={option: value for option, value in setup.options.items() if option not in NOT_RULES},
            rulesets={id_: options for id_, options in setup.rulesets.items() if id_ not in written},
            house_rules=written,
        )
    )


def house_rule_as_toml(name: str, setup: Setup) -> str:
    if name not in setup.house_rules:
        raise unknown("house rule", name, setup.house_rules, field="house_rule")
    rule = setup.house_rules[name]
    return _toml(Preset(name=rule["title"], system=setup.system, house_rules={name: rule}))


def _toml(preset: Preset) -> str:
    import tomli_w

    said = {name: value for name, value in msgspec.to_builtins(preset).items() if value}
    return tomli_w.dumps(without_unset(said))


def _parse(text: str, kind: type[T], called: str, *, as_json: bool) -> T:
    try:
        data = msgspec.json.decode(text) if as_json else read_toml(text)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"{called} is not valid {'JSON' if as_json else 'TOML'}: {_by_line(error, text)}") from None
    if not data:
        raise Invalid(f"{called} is empty.")
    try:
        return validated(data, kind)
    except Invalid as error:
        raise Invalid(f"{called}: {error.message}", field=error.field) from None


def _by_line(error: Exception, text: str) -> str:
    """The JSON parser says at which byte it stopped, which no editor shows."""

    def line(found: re.Match[str]) -> str:
        return f"(at line {len(text.encode()[: int(found[1]) + 1].splitlines())})"

    return re.sub(r"\(byte (\d+)\)", line, str(error).removeprefix("JSON is malformed: "))


def _shipped(name: str) -> dict[str, Traversable]:
    """The file or folder of that name in each system's package, by the system's id."""
    systems = installed_library().systems.values()
    found = {system.id: files(system.package).joinpath(name) for system in systems if system.package}
    return {system: path for system, path in found.items() if path.is_file() or path.is_dir()}


def _readable(found: dict[str, Traversable], kind: type[T]) -> dict[str, T]:
    """A plug-in's bad file is reported, and takes nobody else's with it."""
    records = {}
    for name, file in sorted(found.items()):
        try:
            records[name] = msgspec.toml.decode(file.read_bytes(), type=kind)
        except ValueError as error:
            installed_library().warnings.append(f"A plug-in's {file.name} cannot be read: {error}")
    return records
