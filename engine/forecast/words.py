"""A forecast's findings, as a GM would say them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from engine.running.rulebook import Rulebook
from schemas.combatant import Combatant
from schemas.forecasting import Figure, ForecastResult

NEVER_PLAYED = "Morale, movement, healing, and spells that are not on a sheet as weapons."
BY_RULE = "Choices: everyone takes each rule's automatic answer, and nobody takes up a spare shield during a fight."
MOST_NAMES = MOST_REASONS = 3
STALEMATES_WORTH_TELLING = 0.1


def scale_for(chances: Iterable[float]) -> int:
    """A forecast tells all its chances on one scale, so that the rarer thing never has the bigger number."""
    return 10 if all(chance in (0, 1) or 0.095 <= chance < 0.95 for chance in chances) else 100


def in_a_sentence(any_falls: float, wipe: float, undecided: float, fights: int, scale: int) -> str:
    falls, wiped_out = _how_often(any_falls, scale), _how_often(wipe, scale)
    if falls[0].isdigit() and wiped_out[0].isdigit() and any_falls:
        wiped_out = wiped_out.split()[0]
    first = f"Someone falls in {falls}" if any_falls else f"Nobody fell in {_fights(fights)}"
    second = f"the party is wiped out in {wiped_out}" if wipe else "the party was never wiped out"
    sentences = [f"{first}, and {second}."]
    if wipe > any_falls:
        those = "Some of those" if any_falls else "Those"
        sentences.append(f"{those} end with the whole party helpless, and nobody fallen.")
    if undecided >= STALEMATES_WORTH_TELLING:
        sentences.append(f"Neither side is beaten in {_how_often(undecided, scale)}.")
    return " ".join(sentences)


def verdict(results: Sequence[ForecastResult]) -> str | None:
    if len(results) < 2:
        return None
    harsher = [[f"“{other.label}”" for other in results if _is_kinder(one, other)] for one in results]
    best, than = max(zip(results, harsher, strict=True), key=lambda pair: (len(pair[1]), -pair[0].wipe.mean))
    if not than:
        return "No set of rules is clearly kinder to the party than another: the margins overlap."
    if len(than) == len(results) - 1 > 1:
        return f"The party is safest under “{best.label}”."
    return f"The party is safer under “{best.label}” than under {_listed(than, 'or')}."


def not_played(everyone: Iterable[Combatant], books: Sequence[Rulebook]) -> list[str]:
    """What the system leaves out, then what every forecast does, and then what imports left out of these sheets."""
    bearers = defaultdict[tuple[str, ...], list[str]](list)
    for who in everyone:
        if who.left_out:
            bearers[(*who.left_out,)].append(who.name)
    actions = ", ".join(dict.fromkeys(label for book in books for label in _actions_never_taken(book)))
    return [
        *dict.fromkeys(gap for book in books for gap in book.system.missing_from_a_fight(book.options)),
        NEVER_PLAYED,
        BY_RULE,
        *([f"Actions that someone must choose to take: {actions}."] if actions else []),
        *(f"{_some_of(names)}: {'; '.join(things)}" for things, names in bearers.items()),
    ]


def idle_turns(under_each_preset: Iterable[Counter[str]], fights: int) -> list[str]:
    """Why someone starts most fights with no attack to make. Their sheet is then the likely cause, and not the dice."""
    usual = {reason for reasons in under_each_preset for reason, turns in reasons.items() if 2 * turns > fights}
    return [f"Some turns pass with no attack. {reason}" for reason in sorted(usual)[:MOST_REASONS]]


def _actions_never_taken(book: Rulebook) -> list[str]:
    """Only those that a ruleset or a house rule adds, as those make it look weaker than it is."""
    added = [action for action, _ in book.actions.values() if action not in book.system.base.actions]
    return [action.label for action in added if not (action.gm_only or action in book.upkeep)]


def _is_kinder(one: ForecastResult, other: ForecastResult) -> bool:
    pairs = (one.wipe, other.wipe), (one.any_falls, other.any_falls)
    return any(_is_below(*pair) for pair in pairs) and not any(_is_below(theirs, ours) for ours, theirs in pairs)


def _is_below(one: Figure, other: Figure) -> bool:
    return one.mean + one.margin < other.mean - other.margin


def _how_often(chance: float, scale: int) -> str:
    if chance == 1:
        return "every fight"
    if chance < 0.005:
        return "fewer than 1 fight of 100"
    return f"{_fights(min(max(1, round(chance * scale)), scale - 1))} of {scale}"


def _fights(count: int) -> str:
    return f"{count:,} fight{'s' * (count != 1)}"


def _some_of(names: list[str]) -> str:
    return _listed(names if len(names) <= MOST_NAMES else [names[0], f"{len(names) - 1} others"])


def _listed(names: list[str], joined_by: str = "and") -> str:
    return f"{', '.join(names[:-1])} {joined_by} {names[-1]}" if names[1:] else names[0]
