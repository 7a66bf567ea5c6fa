"""A player of any game who fills in forms at random, and gives those orders that are legal."""

from collections.abc import Iterator
from typing import Any

from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Question
from rulesets.campaign.players.commander import Commander, Suggestion
from rulesets.campaign.players.playing import allows
from rulesets.campaign.views.offers import Offers
from rulesets.forms import Input
from rulesets.problems import Refusal

_TRIES = 4


class RandomPlayer(Commander[Any]):
    """Gives one general order in each phase, and one for each force and each empty province."""

    def orders(self) -> Iterator[Suggestion]:
        world = self.world
        posts = [id for id, force in world.all_forces() if force.owner == self.player]
        for province in (None, *sorted([*posts, *set(world.lands(self.player)) - set(posts)])):
            offers = Offers(self.known)
            forms = offers.forms(None) if province is None else offers.orders_at(province)
            # An order that only names something would waste the move.
            forms = [f for f in forms if not f.inputs or any(i.kind != "text" for i in f.inputs)]
            forms = [form for form in forms if form.inputs] or forms
            if forms and (order := self._legal(forms)):
                yield Suggestion(order, "")

    def answer(self, question: Question) -> Suggestion:
        order = self._legal(Offers(self.known).questions()[:1])
        return Suggestion(order, "") if order else super().answer(question)

    def _legal(self, forms: list[Form]) -> Order | None:
        for form in self.random.choices(forms, k=_TRIES):
            try:
                order = form.order({input.key: self._value(input) for input in form.inputs})
            except Refusal:
                continue
            if allows(self.known, order):
                return order
        return None

    def _value(self, input: Input) -> Any:
        random = self.random
        match input.kind:
            case "choice" | "province":
                return random.choice(
                    [o.id for o in input.options] or list(self.world.map.provinces)
                )
            case "counts" if not input.default or random.random() < 0.5:
                options = [option for option in input.options if option.most]
                some = random.sample(options, min(len(options), random.randint(1, 3)))
                return {option.id: random.randint(1, min(option.most, 5)) for option in some}
            case "switch":
                return random.random() < 0.5
            case "text" | "lines":
                return input.start or "Random"
        return input.start
