"""The work behind odds, on plain data, so that it can be done in another process."""

from msgspec import Struct

from bridge.plugins import installed_library
from engine.odds import Situation, compare, odds_of, option_odds, under
from engine.sheets import Sheet
from engine.telling import GM, Party
from schemas.odds import Chances, OptionOdds, Survival
from schemas.plays import Answers, Attack
from schemas.setup import Setup


class Case(Struct):
    setup: Setup
    sheets: dict[str, bytes]
    attack: Attack
    answers: Answers
    turns_tracked: bool

    def situation(self) -> Situation:
        book = installed_library().rulebook(self.setup)
        sheets = {who: Sheet(book.system.decode(sheet), sheet) for who, sheet in self.sheets.items()}
        return Situation(book, sheets, self.attack, self.answers, self.turns_tracked)


def chances(case: Case) -> Chances:
    return odds_of(case.situation())


def options(
    case: Case, controlled: list[str], open_sheets: bool
) -> tuple[list[OptionOdds] | None, list[OptionOdds] | None]:
    """The GM's odds and the party's."""
    situation = case.situation()
    for_party = option_odds(situation, Party(controlled, open_sheets=open_sheets))
    return for_party or option_odds(situation, GM), for_party


def survival(case: Case, setup: Setup, label: str, horizon: int) -> Survival:
    return compare(under(case.situation(), installed_library().rulebook(setup)), label, horizon)
