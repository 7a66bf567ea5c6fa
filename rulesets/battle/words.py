"""What a game calls those who fight in its battles."""

from collections.abc import Callable
from dataclasses import dataclass

from rulesets.army.model.muster import count_models
from rulesets.language import N_, format_number, ngettext


@dataclass(frozen=True)
class Words:
    """A game's words for the parts of a battle. They are marked with `N_`."""

    army: str
    #: The headings above the squads' names and above their sizes.
    squad: str
    models: str
    count: Callable[[int], str]
    #: For an expected `{number}`, which need not be whole.
    mean: str
    empty_hint: str
    add_hint: str
    edit_hint: str
    search_hint: str


def _count_fighters(count: int) -> str:
    return ngettext("{count} fighter", "{count} fighters", count).format(count=format_number(count))


ARMIES = Words(
    army=N_("Army"),
    squad=N_("Squad"),
    models=N_("Models"),
    count=count_models,
    mean=N_("{number} models"),
    empty_hint=N_("Drop a roster here, or add a squad below."),
    add_hint=N_("Add a squad from the catalogue."),
    edit_hint=N_("Select a squad to equip or change it."),
    search_hint=N_("Search for a squad"),
)
PARTIES = Words(
    army=N_("Party"),
    squad=N_("Fighter"),
    models=N_("Count"),
    count=_count_fighters,
    mean=N_("{number} fighters"),
    empty_hint=N_("Drop a roster here, or add a fighter below."),
    add_hint=N_("Add a fighter from the catalogue."),
    edit_hint=N_("Select a fighter to equip or change."),
    search_hint=N_("Search for a fighter"),
)
