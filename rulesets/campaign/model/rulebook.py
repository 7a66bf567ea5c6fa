"""The rulesets of one campaign, and the code of their games."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Protocol, TypeVar

from rulesets.army.model.catalogue import Unit
from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import CarriedRuleset, RulesetChoice
from rulesets.battle.battle import Battle
from rulesets.battle.encounter.game import EncounterGame
from rulesets.battle.engagement import Engagement, engage
from rulesets.battle.game import game_in
from rulesets.campaign.model.game import CampaignGame
from rulesets.campaign.model.state import ROSTER_MARK, Force, Listing, Tally
from rulesets.language import _, format_list
from rulesets.problems import Refusal

P = TypeVar("P")


class Library(Protocol):
    """The module `rulesets.games.library`, which this package may not import."""

    def ruleset_for(self, choice: RulesetChoice) -> Ruleset: ...
    def army_game_ids(self) -> list[str]: ...
    def carried(self, choice: RulesetChoice) -> str | CarriedRuleset: ...
    def game_module(self, ruleset: Ruleset, part: str) -> ModuleType | None: ...


@dataclass(frozen=True)
class Rulebook:
    choice: str | CarriedRuleset
    #: The ruleset whose rosters are the armies. `None`: the game's own units.
    armies: str | CarriedRuleset | None
    library: Library = field(compare=False)

    @cached_property
    def ruleset(self) -> Ruleset:
        return self.library.ruleset_for(self.choice)

    @cached_property
    def army_ruleset(self) -> Ruleset:
        return self.library.ruleset_for(self.armies or self.choice)

    @cached_property
    def game(self) -> CampaignGame:
        module = self.library.game_module(self.ruleset, "campaign")
        if module is None:
            message = _("{game} has no rules for campaigns.")
            raise Refusal(message.format(game=self.ruleset.title))
        game: CampaignGame = module.GAME
        return game

    def part(self, kind: type[P]) -> P:
        """The game's rules for one concern, such as `Turns`, or else the defaults."""
        return next((part for part in self.game.parts if isinstance(part, kind)), None) or kind()

    def engage(self, battle: Battle) -> Engagement:
        ruleset = self.library.ruleset_for(battle.ruleset)
        game = game_in(self.library.game_module(ruleset, "battle"))
        return engage(battle, game, self.library.ruleset_for)

    @property
    def logs_name_gear(self) -> bool:
        """Whether its battles' logs say what a roster's model strikes with, secret or not."""
        module = self.library.game_module(self.army_ruleset, "battle")
        return module is not None and isinstance(game_in(module), EncounterGame)

    def catalogue_of(self, force: Force) -> Ruleset:
        return self.army_ruleset if force.listing else self.ruleset

    def unit(self, key: str) -> Unit | None:
        """Finds a unit by its key in a tally."""
        ruleset = self.army_ruleset if key.startswith(ROSTER_MARK) else self.ruleset
        return ruleset.units.get(key.removeprefix(ROSTER_MARK))

    @property
    def resources(self) -> Mapping[str, str]:
        return self.part(Economy).resources(self)

    @property
    def currency(self) -> str:
        """The title of what units are paid in."""
        return self.resources[self.game.currency]

    @cached_property
    def exchange_rate(self) -> int:
        return self.part(Economy).exchange_rate(self)

    def price(self, unit: str) -> int:
        """The price of one of the game's own units, in what the treasury counts."""
        return math.ceil(self.ruleset.units[unit].points * self.exchange_rate)

    def roster_price(self, squads: Iterable[Squad]) -> int:
        return math.ceil(sum(outfit_of(s, self.army_ruleset).cost(s.count) for s in squads))

    def strength(self, force: Force) -> int:
        if force.listing:
            return self.roster_price(force.squads)
        return sum(squad.count * self.price(squad.unit) for squad in force.squads)

    def roster_of(self, force: Force) -> Roster:
        choice = (self.armies or self.choice) if force.listing else self.choice
        listing = dict(force.listing or Listing())
        return Roster(name=force.name, ruleset=choice, squads=force.squads, **listing)

    def describe(self, units: Tally) -> str:
        """The units in words: `2 Infantry and 1 General`."""
        counted = [
            unit.counted(count) if (unit := self.unit(key)) else f"{count} {key}"
            for key, count in units.items()
            if count
        ]
        return format_list(counted) or _("no units")


@dataclass(frozen=True)
class Economy:
    """The part of a game that says what players have and pay with."""

    #: Their titles, by their keys in a stock.
    resources: Callable[[Rulebook], Mapping[str, str]] = lambda book: {
        book.game.currency: _("Points")
    }
    #: What one point of the game's own catalogue is in the treasury.
    exchange_rate: Callable[[Rulebook], int] = lambda _book: 1


def rulebook_for(choice: RulesetChoice, armies: RulesetChoice | None, library: Library) -> Rulebook:
    """Makes the rulebook of a campaign. It carries any home-brew, so it needs no other file."""
    book = Rulebook(library.carried(choice), library.carried(armies) if armies else None, library)
    takes_rosters = book.game.takes_rosters
    if armies and not takes_rosters:
        message = _("{game} is played with its own units only.")
        raise Refusal(message.format(game=book.ruleset.title))
    if armies and not fields_armies(book.army_ruleset, library):
        message = _("The rosters of {game} cannot be the armies of a campaign.")
        raise Refusal(message.format(game=book.army_ruleset.title))
    return book


def has_campaigns(ruleset: Ruleset, library: Library) -> bool:
    return library.game_module(ruleset, "campaign") is not None


def fields_armies(ruleset: Ruleset, library: Library) -> bool:
    """Whether its rosters can stand in for a game's own units: it fights, and prices troops."""
    fights = library.game_module(ruleset, "battle") is not None
    return fights and not ruleset.own_profiles and not has_campaigns(ruleset, library)
