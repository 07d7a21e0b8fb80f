"""The page of every moment, fact and effect that a house rule can name."""

from collections.abc import Iterator

from bridge.library.house_rules import facts_added_by
from docs.rules.markdown import Listing, Row, names, sections_by_system
from engine.house_rules.slots import COMPARISONS, Slots, every_slots, moments_of, owners_at
from engine.house_rules.wording import menu_words
from engine.rules.system import System
from engine.running.library import Library

OPENING = f"""\
# The names in house rules

This page lists every moment, fact and effect, for writing a [house rule in a file](house-rules.md#rules-in-files). The
console's form offers the same things in words. A system has those under "Every system", and those under its own name.

- `self` is the rule's owner, and `shield` is their shield. Most facts are [fields](fields.md) of the same name.
- In a blow, a fact that is marked † can be asked of others too. Write `foe` or `foe_shield` for the other fighter. In a
  neighbour's rule, write `ally` or `ally_shield` for the defender.
- A fact that ends in `.NAME` takes a name of your own there, as in `shield.counter.dents`.
- A fact or an effect can be used at any moment, unless the column "Only at" says otherwise.

| Kind of fact | Its `test` |
| --- | --- |
| Yes or no | None is needed. Give `value = false` to test for no. |
| Number | {names(COMPARISONS["number"])}. It can also be an amount, or a roll's target. |
| Word | {names(COMPARISONS["word"])} |
| List | {names(COMPARISONS["words"])} |"""

OTHERS = {"self": ("foe", "ally"), "shield": ("foe_shield", "ally_shield")}
KINDS = {"yes-no": "Yes or no", "number": "Number", "counter": "Number", "word": "Word", "words": "List"}
SLOTS = {
    "amount": "`amount`",
    "counter": "`counter`",
    "text": "`text`",
    "condition": "`condition`",
    "duration": "`lasts`",
}


def page(library: Library) -> list[str]:
    listings = [
        Listing("Moments", ["`when`", "It comes", "`whose`"], _moments),
        Listing("Facts", ["`fact`", "What it is", "Kind", "Only at"], _facts),
        Listing("Effects", ["`do`", "The owner will", "It takes", "Only at"], _effects),
    ]
    return [OPENING, *sections_by_system(listings, library)]


def _moments(system: System, library: Library) -> Iterator[Row]:
    for name, when in moments_of(system).items():
        yield f"`{name}`", _sentence(when.words), names(owners_at(when))


def _facts(system: System, library: Library) -> Iterator[Row]:
    everywhere = every_slots(system)
    rulesets = {
        name: ruleset.id for ruleset in library.rulesets_for(system.id).values() for name in facts_added_by([ruleset])
    }
    facts = {name: fact for slots in reversed(everywhere) for name, fact in slots.facts.items()}
    for name, fact in sorted(facts.items()):
        holder, _, field = name.partition(".")
        if any(holder in others for others in OTHERS.values()):
            continue
        of_others_too = any(f"{other}.{field}" in facts for other in OTHERS.get(holder, ()))
        words = fact.label.replace("the defender's", "the owner's") if holder in OTHERS else fact.label
        meaning = [_sentence(words.replace("the defender ", "the owner ") if holder in OTHERS else words)]
        if fact.values:
            meaning.append(f"One of {names(fact.values)}.")
        if name in rulesets:
            meaning.append(f"From `{rulesets[name]}`.")
        where = _where(system, [slots for slots in everywhere if name in slots.facts])
        written = f"{name}.NAME" if fact.kind == "counter" else name
        yield f"`{written}`{'†' if of_others_too else ''}", " ".join(meaning), KINDS[fact.kind], where


def _effects(system: System, library: Library) -> Iterator[Row]:
    everywhere = every_slots(system)
    effects = {name: effect for slots in reversed(everywhere) for name, effect in slots.effects.items()}
    for name, effect in sorted(effects.items()):
        takes = ", ".join(slot for need, slot in SLOTS.items() if need in effect.needs)
        where = _where(system, [slots for slots in everywhere if name in slots.effects])
        yield f"`{name}`", _sentence(menu_words(effect)), takes, where


def _where(system: System, offered: list[Slots]) -> str:
    moments = moments_of(system)
    at = [name for name, when in moments.items() if any(slots.when is when for slots in offered)]
    owners = [*dict.fromkeys(slots.whose for slots in offered)]
    if len(at) == len(moments):
        return ""
    where = "Any blow" if at == [name for name, when in moments.items() if when.in_a_blow] else names(at)
    return where if len(owners) >= len(owners_at(offered[0].when)) else f"{where}, for the {' or '.join(owners)}"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}{'' if words.endswith('…') else '.'}"
