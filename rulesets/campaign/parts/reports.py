"""How a game words its campaigns. All that is returned is in the user's language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from rulesets.campaign.model.listed_army import ListedArmy
from rulesets.campaign.model.naming import force_text, force_title
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.model.world import S, World
from rulesets.forms import Cell, Table
from rulesets.language import _


@dataclass(frozen=True)
class Row(Sequence[Cell]):
    """The cells of one row, and what it stands for."""

    cells: Sequence[Cell]
    province: int | None = None
    #: What can be done with it; the first is the usual thing.
    forms: Sequence[Form] = ()

    def __getitem__(self, at: Any) -> Any:
        return self.cells[at]

    def __len__(self) -> int:
        return len(self.cells)


@dataclass(frozen=True)
class CampaignTable(Table):
    """A table whose rows lead to provinces and orders."""

    rows: Sequence[Row] = ()
    #: Such as adding a row.
    forms: Sequence[Form] = ()
    #: Whether it belongs in a turn report.
    reported: bool = True


@dataclass(frozen=True)
class Task:
    """Something that is still to do in this phase."""

    text: str
    player: int | None = None
    province: int | None = None
    #: Play cannot go on without it.
    required: bool = False


def force_table(world: World[Any], viewer: Player | None) -> CampaignTable:
    """Lists the forces by owner and province: the viewer's first, and the neutrals last."""
    owners = [*sorted(world.state.seats, key=lambda player: player != viewer), None]
    forces = sorted(
        world.all_forces(), key=lambda found: (owners.index(found[1].owner), world.place(found[0]))
    )
    rows = [
        Row(
            [
                world.name(force.owner),
                world.place(province),
                force_title(world, force),
                force_text(world, force),
                world.book.strength(force) if force.squads else "",
            ],
            province,
        )
        for province, force in forces
    ]
    columns = [_("Owner"), _("Province"), _("Force"), _("Units"), _("Strength")]
    return CampaignTable(_("Forces"), columns, rows, id="forces", empty=_("No troops are known."))


@dataclass(frozen=True)
class Reports(Generic[S]):
    """A game's texts and tables. Each function gets only what the viewer knows."""

    #: By the `kind` and the `term` of the game's own chronicle entries, marked with `N_`.
    sentences: Mapping[str, str] = field(default_factory=dict)
    terms: Mapping[str, str] = field(default_factory=dict)
    date: Callable[[World[S]], str] = lambda _world: ""
    #: For these players, who may act now.
    tasks: Callable[[World[S], Sequence[Player]], Iterable[Task]] = lambda *_any: ()
    tables: Callable[[World[S], Player | None], Iterable[CampaignTable]] = lambda world, viewer: [
        force_table(world, viewer)
    ]
    #: Lines about a province.
    details: Callable[[World[S], Player | None, int], Iterable[str]] = lambda *_any: ()
    #: The list that was handed in for an army that is only so many points.
    army_list: Callable[[World[S], Force], ListedArmy | None] = lambda *_any: None
    #: Whether a province is so well worth having that the map gives it a star.
    is_starred: Callable[[World[S], int], bool] = lambda *_any: False
    #: Why the public map shows no owners, if it does not, marked with `N_`.
    public_caption: str = ""
