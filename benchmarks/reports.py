"""What the players' reports cost, and how large a player's page is."""

from collections.abc import Iterable, Iterator
from functools import partial

from benchmarks.measuring import Figure, seconds
from desktop.sheets.atlas.handout import MapOptions
from desktop.sheets.campaign.exports import export_report
from desktop.sheets.campaign.land import Lands
from desktop.sheets.campaign.report import TurnReport
from desktop.sheets.typesetting import pictures_as_pages
from rulesets.atlas.generation.realms import choose_realms
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.model.edits import new_owner, put_owner
from rulesets.audience import Audience
from rulesets.campaign.campaign import Campaign, concluded, give
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.messages.choices import round_choices
from rulesets.campaign.messages.inbox import take_in
from rulesets.campaign.messages.resolving import resolve_round
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.model.state import squads_of
from rulesets.campaign.orders.battles import TypeResult
from rulesets.campaign.parts.battles import due_battles
from rulesets.campaign.views.fog import view_of
from rulesets.games import library
from rulesets.secrecy import known_campaign

PLAYERS, PROVINCES, ROUNDS = 8, 60, 3


def club_campaign(game: str) -> Campaign:
    """A few rounds in, each played with every player's example message."""
    book = rulebook_for(game, None, library)
    map = generate(Recipe(provinces=PROVINCES, seed=1), book.ruleset, game)
    founders = []
    for lands in choose_realms(map, PLAYERS, book.game.starting_lands, 1):
        map = put_owner(map, owner := new_owner(map, f"Ruler {len(founders) + 1}"))
        founders.append(Founder(owner, lands))
    campaign = found("Club", book, map, founders, {}, seed=1)
    for _round in range(ROUNDS):
        known = (view_of(campaign, player).known for player in campaign.players)
        campaign = take_in(campaign, [round_choices(k, campaign.tag).example for k in known])[0]
        round = campaign.round
        while (campaign := _resolved(campaign)).round == round:
            # A battle of more than two sides is not rolled.
            result = TypeResult(
                province=next(iter(due_battles(campaign.world))), losses={}, winner=0
            )
            campaign = give(campaign, result, None)
    return campaign


def empire(campaign: Campaign) -> Campaign:
    """The first player rules half of the land, and has troops in each of those provinces."""
    draft, player = campaign.draft(), next(iter(campaign.players))
    lands = [each for each in campaign.map.provinces.values() if each.kind == "land"]
    for province in sorted(lands, key=lambda each: each.shape.bounds[0])[: len(lands) // 2]:
        draft.enter("owners", province.id, player)
        draft.station(province.id, ())
        draft.add_loose(province.id, player, squads_of({"infantry": 1, "cavalry": 1}))
    return concluded(campaign, draft)


def _resolved(campaign: Campaign) -> Campaign:
    return resolve_round(campaign, roll_battles=True, answer_routine=True).campaign


def reports(campaign: Campaign, players: Iterable[str], ending: str) -> list[bytes]:
    lands = Lands()
    known = (known_campaign(campaign, Audience(player)) for player in players)
    return [export_report(TurnReport(k), ending, MapOptions(), lands=lands) for k in known]


def afresh(campaign: Campaign, players: Iterable[str], ending: str) -> float:
    """The seconds for these reports, without what Typst keeps of its last ten documents."""
    for _document in range(11):
        pictures_as_pages([])
    return seconds(partial(reports, campaign, players, ending))


def figures() -> Iterator[Figure]:
    for game in ("conquest", "realms", "elements"):
        campaign = club_campaign(game)
        players = list(campaign.players.values())
        groups = [players, *([player] for player in players)]
        for ending, kind in ((".html", "web pages"), (".pdf", "PDF reports")):
            rounds = [[afresh(campaign, it, ending) for it in groups] for _repeat in range(2)]
            together, *singly = map(min, *rounds)
            what = f"The {kind} of 8 players of {game}, against the average of one"
            yield Figure(what, together, sum(singly) / PLAYERS, at_most=5)
        largest = max(map(len, reports(campaign, players, ".html"))) / 1000
        yield Figure(f"The largest page of {game}, on 60 provinces", largest, 1000, unit="kB")
        if game == "realms":
            size = len(reports(empire(campaign), players[:1], ".html")[0]) / 1000
            yield Figure("The page of one who rules half of those", size, 1000, unit="kB")
