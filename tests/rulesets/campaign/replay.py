"""The orders that a chronicle holds. Given again from the same start, they lead to the same end."""

from collections.abc import Iterator

from rulesets.campaign.campaign import Campaign
from rulesets.campaign.orders import battles, events, order, overrides
from rulesets.campaign.orders.order import Order


def recorded_orders(campaign: Campaign) -> Iterator[Order]:
    shared = (vars(module).values() for module in (battles, events, order, overrides))
    kinds = {
        kind.__name__: kind
        for group in (*shared, campaign.book.game.orders)
        for kind in group
        if isinstance(kind, type) and issubclass(kind, Order)
    }
    for round in range(1, campaign.round + 1):
        for entry in campaign.entries(round):
            if entry.order:
                values = dict(entry.order)
                yield kinds[values.pop("is")].model_validate(values)
