"""What every order has in common, and the form by which a user gives one."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from pydantic import ValidationError

from rulesets.campaign.model.state import GAME_MASTER, Player
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.files.validation import explain
from rulesets.forms import Input
from rulesets.language import _, format_list
from rulesets.problems import Refusal
from rulesets.values import Frozen


class Order(Frozen):
    """A change to a campaign. Unless it is `for_players`, only the game master gives it."""

    #: Marked with `N_`. It also names the undo step.
    title: ClassVar[str]
    #: Empty: any.
    phases: ClassVar[tuple[str, ...]] = ()
    for_players: ClassVar[bool] = False
    #: Whether it can still be given when the campaign is over.
    after_the_end: ClassVar[bool] = False

    #: In whose name it is given.
    player: Player | None = GAME_MASTER

    @classmethod
    def why_not_now(cls, world: World[Any], player: Player | None) -> str:
        """Why this kind of order is out of turn. Empty if it is not."""
        if any(player in (None, q.player, q.asker) for q in world.state.questions):
            return _("An open question must be answered first.")
        if cls.phases and world.state.phase not in cls.phases:
            titles = {phase.id: phase.title for phase in world.book.game.phases()}
            quoted = (_("“{text}”").format(text=titles[phase]) for phase in cls.phases)
            phases = format_list(quoted, either=True)
            message = _("“{order}” is possible only in the phase {phases}.")
            return message.format(order=_(cls.title), phases=phases)
        return ""

    @classmethod
    def form(
        cls, player: Player | None, *inputs: Input, title: str = "", hint: str = "", **given: Any
    ) -> "Form":
        return Form(title or _(cls.title), cls, player, inputs, given, hint, given.get("province"))

    def require_sender(self, sender: Player | None) -> None:
        """Refuses an order that is not the sender's to give. The game master may act for anyone."""
        if not self.for_players and {sender, self.player} != {GAME_MASTER}:
            message = _("Only the game master can give the order “{order}”.")
            raise Refusal(message.format(order=_(self.title)))
        if sender not in (GAME_MASTER, self.player):
            raise Refusal(_("A player can give orders only in their own name."))

    def give(self, draft: WorldDraft[Any]) -> None:
        if reason := self.why_not_now(draft, self.player):
            raise Refusal(reason)
        self.carry_out(draft)

    @abstractmethod
    def carry_out(self, draft: WorldDraft[Any]) -> None:
        """Changes the draft and records at least one entry, or raises a `Refusal`."""


@dataclass(frozen=True)
class Form:
    """An order that can be given now, and what must be filled in."""

    title: str
    makes: type[Order]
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
    #: Whether it is shown before it is given, even if there is nothing to fill in.
    confirmed: bool = False

    @property
    def is_shown_first(self) -> bool:
        return self.confirmed or bool(self.inputs)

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

    def order(self, values: Mapping[str, Any] | None = None) -> Order:
        """Makes the order from the values. Inputs that have none keep their `start`."""
        filled = {input.key: input.start for input in self.inputs} | dict(values or {})
        try:
            return self.makes.model_validate({**filled, **self.given, "player": self.player})
        except ValidationError as error:
            raise Refusal(explain(error)[0]) from error
