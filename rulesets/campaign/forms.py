"""How a game describes its orders and its tables. All texts are in the user's language."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from pydantic import ValidationError

from rulesets.files.validation import explain
from rulesets.forms import Cell, Input, Table
from rulesets.problems import Refusal

if TYPE_CHECKING:
    from rulesets.campaign.orders.order import Order


@dataclass(frozen=True)
class Form:
    """An order that can be given now, and what must be filled in."""

    title: str
    makes: "type[Order]"
    #: Who gives it. `None`: the game master.
    player: int | None = None
    inputs: Sequence[Input] = ()
    #: What the order holds besides the inputs.
    given: Mapping[str, Any] = field(default_factory=dict)
    hint: str = ""
    province: int | None = None
    is_march: bool = False
    #: In a question about a battle: what the odds shown with it assume.
    odds_caption: str = ""

    @property
    def force(self) -> str:
        """The key of the force that it is about, if any."""
        return str(self.given.get("force", ""))

    @property
    def subject(self) -> Hashable:
        """What it is about: the same in every language, and after other orders."""
        chosen = [input.default for input in self.inputs if input.kind == "choice"]
        return self.makes, self.player, self.province, repr((sorted(self.given.items()), chosen))

    def at(self, province: int | None) -> "Form":
        return replace(self, province=province)

    def order(self, values: Mapping[str, Any] | None = None) -> "Order":
        """Inputs that have no value keep their `start`."""
        filled = {input.key: input.start for input in self.inputs} | dict(values or {})
        try:
            return self.makes.model_validate({**filled, **self.given, "player": self.player})
        except ValidationError as error:
            raise Refusal(explain(error)[0]) from error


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
class Phase:
    id: str
    title: str
    hint: str
    acts: Literal["together", "in_turn", "game_master"]


@dataclass(frozen=True)
class Task:
    """Something that is still to do in this phase."""

    text: str
    player: int | None = None
    province: int | None = None
    #: Play cannot go on without it.
    required: bool = False


@dataclass(frozen=True)
class Destination:
    """A province that a force can reach, and what would happen there."""

    #: From the force's province on, both ends included.
    path: tuple[int, ...]
    #: `capture`: it would change owner; `ask`: its owner decides; `unknown`: it may be defended.
    kind: Literal["free", "capture", "battle", "ask", "unknown"]
    text: str
