"""The orders that a chronicle holds. Given again from the same start, they lead to the same end."""

from rulesets.campaign.orders.kinds import read_order


def recorded_orders(campaign):
    entries = (entry for round in range(campaign.round) for entry in campaign.entries(round + 1))
    return [read_order(campaign.book, entry.order) for entry in entries if entry.order]
