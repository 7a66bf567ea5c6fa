"""How a campaign's rounds and history grow."""

import random
from collections.abc import Iterator

from benchmarks.measuring import Figure, side_by_side
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.model.edits import new_owner, put_owner
from rulesets.campaign.campaign import Campaign, concluded, give
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.model.order import Order
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.model.state import squads_of
from rulesets.campaign.orders.basic import EndTurn
from rulesets.campaign.orders.battles import ResolveBattle
from rulesets.campaign.parts.battles import due_battles
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign
from rulesets.campaign.views.fog import view_of
from rulesets.files.source import parse_source
from rulesets.games import library
from rulesets.games.realms.phases.levies import Levy
from rulesets.games.realms.phases.marching import March
from rulesets.problems import Refusal

PLAYERS = 8
ORDERS = 100
ROUNDS = 200


def large_campaign(provinces: int = 1000) -> Campaign:
    """Realms in its first levy phase, with 8 players and two units for each province."""
    book = rulebook_for("realms", None, library)
    map = generate(Recipe(provinces=provinces, sea_share=0), book.ruleset, "realms")
    founders = []
    west_to_east = sorted(map.provinces, key=lambda id: map.provinces[id].shape.bounds[0])
    for first in range(0, provinces, provinces // PLAYERS):
        lands = west_to_east[first : first + provinces // 10]
        map = put_owner(map, owner := new_owner(map, f"Ruler {len(founders) + 1}"))
        founders.append(Founder(owner, lands))
    values = {"garrisons": False, "last_round": 0, "last_standing": False}
    campaign = found("Large", book, map, founders, values, seed=1)
    draft = campaign.draft()
    for id in map.provinces:
        draft.add_loose(id, draft.owner(id), squads_of({"infantry": 1, "archers": 1}))
    return concluded(campaign, draft).but(dawn=draft.state)


def a_round(campaign: Campaign, orders: int, dice: random.Random) -> tuple[Campaign, list[Order]]:
    """So many levies and marches, and whatever else it takes to reach the next round."""
    given: list[Order] = []
    round, left = campaign.round, orders
    quotas = {"levy": orders // 5 // PLAYERS, "move": orders // PLAYERS}

    def attempt(order: Order) -> bool:
        nonlocal campaign
        try:
            campaign = give(campaign, order, order.player)
        except Refusal:
            return False
        given.append(order)
        return True

    while campaign.round == round:
        view, world = view_of(campaign), campaign.world
        for province in due_battles(world):
            while province in due_battles(campaign.world) and attempt(
                ResolveBattle(province=province)
            ):
                pass
        for task in view.tasks() if view.phase.id == "progress" else ():
            attempt(view.offers.forms(task.province)[0].order())
        if not world.acting:
            attempt(view.offers.endings()[-1].order())
            continue
        player = world.acting[0]
        lands = world.lands(player)
        quota = min(left, quotas.get(view.phase.id, left if view.phase.id == "second_move" else 0))
        for province in dice.sample(lands, len(lands)):
            if not quota:
                break
            target = dice.choice(sorted(campaign.map.neighbours(province)))
            done = attempt(
                Levy(player=player, province=province, units={"infantry": 2})
                if view.phase.id == "levy"
                else March(player=player, force=f"{province}/{player}/0", target=target)
            )
            while campaign.state.questions:
                attempt(view_of(campaign).offers.questions()[0].order())
            quota, left = quota - done, left - done
        attempt(EndTurn(player=player))
    assert not left
    return campaign, given


def replay(campaign: Campaign, orders: list[Order]) -> None:
    for order in orders:
        campaign = give(campaign, order, order.player)


def opened(data: bytes) -> Campaign:
    return load_campaign(parse_source(data), library)


def scaling(small: Campaign) -> Figure:
    large = large_campaign(10_000)
    few = a_round(small, ORDERS, random.Random(1))[1]
    many = a_round(large, 10 * ORDERS, random.Random(1))[1]
    # Ten small rounds in one go, since a short run more often escapes a busy machine's other work.
    one_large, ten_small = side_by_side(
        lambda: replay(large, many), lambda: [replay(small, few) for _run in range(10)], repeats=3
    )
    times = one_large, ten_small / 10
    return Figure("A round with ten times the provinces, units and orders", *times, at_most=12)


def figures() -> Iterator[Figure]:
    small = large_campaign()
    yield scaling(small)

    new = dump_campaign(small)
    campaign, dice = small, random.Random(1)
    for _round in range(ROUNDS):
        campaign = a_round(campaign, ORDERS, dice)[0]
    old = dump_campaign(campaign)
    growth = (len(old) - len(new)) / ROUNDS / 1000
    yield Figure("What a round of 100 orders adds to the file", growth, 20, at_most=1, unit="kB")
    opening, jump, fresh = side_by_side(
        lambda: opened(old), lambda: view_of(campaign, None, 1), lambda: opened(new)
    )
    yield Figure("Opening after 200 rounds, against new", opening, fresh, at_most=3)
    yield Figure("Jumping back 200 rounds, against opening new", jump, fresh, at_most=3)
