"""How a round by message grows with the players and the map."""

from collections.abc import Iterator

from benchmarks.measuring import Figure, side_by_side
from rulesets.atlas.generation.realms import choose_realms
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.model.edits import new_owner, put_owner
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.messages.choices import round_choices
from rulesets.campaign.messages.inbox import take_in
from rulesets.campaign.messages.resolving import resolve_round
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.views.fog import view_of
from rulesets.games import library


def club(game: str, players: int, provinces: int) -> tuple[Campaign, list[str]]:
    """A new campaign, and each player's message with one order of each usual kind."""
    book = rulebook_for(game, None, library)
    map = generate(Recipe(provinces=provinces, seed=1), book.ruleset, game)
    founders = []
    for lands in choose_realms(map, players, book.game.starting_lands, 1):
        map = put_owner(map, owner := new_owner(map, f"Ruler {len(founders) + 1}"))
        founders.append(Founder(owner, lands))
    campaign = found("Club", book, map, founders, {}, seed=1)
    views = (view_of(campaign, player) for player in campaign.players)
    return campaign, [round_choices(view.known, campaign.tag).example for view in views]


def a_round(campaign: Campaign, messages: list[str]) -> None:
    campaign, receipts = take_in(campaign, messages)
    assert all(receipt.message and receipt.message.lines for receipt in receipts)
    resolve_round(campaign, answer_routine=True)


def scaling(game: str) -> Figure:
    large, small = club(game, 20, 1000), club(game, 2, 100)
    one_large, ten_small = side_by_side(
        lambda: a_round(*large), lambda: [a_round(*small) for _run in range(10)]
    )
    title = f"A round of {game} by message: 20 players on 1,000 provinces, against 2 on 100"
    return Figure(title, one_large, ten_small / 10, at_most=12)


def figures() -> Iterator[Figure]:
    yield from map(scaling, ("conquest", "realms", "elements"))
